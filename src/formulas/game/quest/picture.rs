//! The view of a tile world's game: for each tile in it, the ground, what stands there, and who.

use crate::book::{At, Rect};
use crate::engine::calc::{IntMap, Number, first_of};
use crate::engine::tiles::Quest;
use crate::engine::turns::board::{Field, Tables};
use crate::engine::turns::keys::WAYS;
use crate::engine::turns::show;
use crate::formulas::expr::whole::Pool;
use crate::formulas::expr::{Num, Range, largest, num, per_axis};
use crate::formulas::game::running::Running;
use crate::formulas::symbols::SymbolTable;
use crate::formulas::worksheet::{Anchor, FormulaSheet, Record, TOP};
use crate::pixel::{Frame, Size};

/// What is in front has this much more added to its colour, so that the largest number wins.
const LAYER: f64 = 64.0;

/// Pictures one under another, after a blank one.
struct Stack {
    pictures: Vec<Frame>,
    side: usize,
}

impl Stack {
    /// The rows above a picture, which is added if it is new.
    fn rows_above(&mut self, picture: Option<Frame>) -> f64 {
        let Some(picture) = picture else { return 0.0 };
        let index = self.pictures.iter().position(|known| *known == picture).unwrap_or(self.pictures.len());
        if index == self.pictures.len() {
            self.pictures.push(picture);
        }
        ((index + 1) * self.side) as f64
    }

    /// Each layer has its own columns of the sheet. Transparent cells stay blank.
    fn write(&self, page: &mut FormulaSheet, layer: usize) -> Range<f64> {
        let corner = At::new(TOP, 0).plus(0, layer * (self.side + 1));
        for (index, picture) in (1..).zip(&self.pictures) {
            let cells = Rect::sized(corner.plus(index * self.side, 0), self.side, self.side);
            for (at, &colour) in cells.places().zip(picture.pixels()).filter(|&(_, &colour)| colour != 0) {
                page.set(at, f64::from(colour) + layer as f64 * LAYER);
            }
        }
        page.numbers(Rect::sized(corner, self.side, self.side * (self.pictures.len() + 2)), Anchor::Both)
    }
}

/// A column or a row of the screen: its tile among those in view, and its pixel in that, both from 1.
struct ScreenLine {
    tile: Num,
    pixel: Num,
}

pub struct Picture {
    pub pages: Vec<FormulaSheet>,
    /// For the ground, the things and the people: the art, and the rows above each tile's picture in it.
    layers: [(Range<f64>, Range<f64>); 3],
    /// Above 0 for a tile with more than ground.
    crowded: Range<f64>,
    lines: [Vec<ScreenLine>; 2],
}

/// The first pixel on the screen along an axis, where the screen has so many `cells`.
fn camera(quest: &Quest, game: &Running<'_>, axis: usize, cells: usize) -> Num {
    let side = quest.world.size;
    let centred = &game.player.cell[axis] * side as f64 - (cells as i64 / 2 - side / 2) as f64;
    let following = centred.min(&game.player.size[axis] * side as f64 - cells).max(0.0);
    quest.world.camera.map_or(following, |fixed| num(fixed[axis] as f64))
}

impl Picture {
    pub fn new<'a>(pool: &'a Pool, quest: &Quest, size: Size, game: &mut Running<'a>, table: &mut SymbolTable) -> Self {
        let (world, side) = (&*quest.world, quest.world.size as usize);
        let [mut grounds, mut things, mut people] = [(); 3].map(|()| Stack { pictures: vec![], side });
        let mut page = FormulaSheet::new(
            "View",
            "For each tile in view: its place, and the rows on Art above each of its pictures.",
        );
        let by_texture: Vec<f64> = world.textures.iter().map(|texture| grounds.rows_above(texture.clone())).collect();
        let poses: Vec<f64> = (0..WAYS).map(|way| people.rows_above(world.textures[quest.pose(way)].clone())).collect();
        let (by_texture, poses) = (page.list("by texture", 3, &by_texture), page.list("by way", 4, &poses));
        // The player's own symbol has no figure.
        let mut by_piece = |header: &str, stack: &mut Stack, textures: &dyn Fn(usize) -> Vec<usize>| {
            let rows = (0..quest.figures.len()).map(|piece| stack.rows_above(world.stacked(&textures(piece))));
            table.add(header, rows.chain([0.0]), 0.0)
        };
        let at_first = by_piece("rows above it", &mut things, &|piece| quest.figures[piece].textures.clone());
        let once_gone = by_piece("above what is left", &mut things, &|piece| quest.figures[piece].remains.clone());
        let foes = by_piece("above the enemy", &mut people, &|piece| vec![quest.figures[piece].foe]);

        let screen = [size.width(), size.height()];
        let camera = page.named_xy("camera", per_axis(|axis| camera(quest, game, axis, screen[axis])));
        let first_tile = page.named_xy("first tile", per_axis(|axis| (&camera[axis] / side).int()));
        let in_view = screen.map(|cells| cells.div_ceil(side) + 1);
        let mut corner = At::new(TOP, 6);
        let mut block = |page: &mut FormulaSheet, label: &str, cell: &dyn Fn(usize, usize) -> Num| {
            let (range, first) = (page.block(label, corner, (in_view[0], in_view[1]), cell), corner.plus(1, 0));
            corner = first.plus(in_view[1] + 1, 0);
            let cells: Vec<Num> = Rect::sized(first, in_view[0], in_view[1])
                .places()
                .map(|at| page.number(at, Anchor::Neither))
                .collect();
            (range, move |x: usize, y: usize| cells[y * in_view[0] + x].clone())
        };
        let (_, place_of) = block(&mut page, "place", &|x, y| {
            game.player.place_of(game.board, &[&first_tile[0] + x, &first_tile[1] + y])
        });
        let textures = game.columns.places.field("texture", game.board.layout.places());
        let (workspace, now) = (game.columns.on(pool, &mut game.turns.now_page), &game.turns.now);
        let (ground_rows, _) =
            block(&mut page, "ground", &|x, y| by_texture.nth(textures.nth(place_of(x, y) + 1.0) + 1.0));
        let (thing_rows, thing_at) = block(&mut page, "thing", &|x, y| {
            let place = pool.whole(place_of(x, y));
            let row = (workspace.look_up(Field::Piece, place) + 1).expr();
            show::is_gone(&workspace, now, place).expr().then(once_gone.nth(&row), at_first.nth(&row))
        });
        let (people_rows, person_at) = block(&mut page, "person", &|x, y| {
            let place = pool.whole(place_of(x, y));
            let foe = workspace.look_up(Field::Species, now.row_of(now.level, now.crowd.get(place)));
            let [player, foe] =
                [poses.nth((now.facing + 1).expr()), foes.nth((foe + 1).expr())].map(|rows| pool.whole(rows));
            first_of([(place.is(now.place), player), (place.above(0) & now.crowd.has(place), foe)], 0).expr()
        });
        let (crowded, _) = block(&mut page, "either", &|x, y| thing_at(x, y) + person_at(x, y));

        let line = |mut record: Record<'_>, axis: usize, index: usize| {
            let pixel = &camera[axis] + index;
            ScreenLine {
                tile: record.put("tile", (&pixel / side).int() - &first_tile[axis] + 1.0),
                pixel: record.put("in the tile", pixel.modulo(side) + 1.0),
            }
        };
        let mut columns =
            FormulaSheet::new("Columns", "For each column of the screen: its tile, and its place in that.");
        let mut rows = FormulaSheet::new("Rows", "For each row of the screen: its tile, and its place in that.");
        let lines = [
            (0..screen[0]).map(|x| line(columns.column(x), 0, x)).collect(),
            (0..screen[1]).map(|y| line(rows.row(y), 1, y)).collect(),
        ];
        let mut art = FormulaSheet::new(
            "Art",
            "The ground, the things and the people, as palette numbers, raised so that the nearest wins.",
        );
        let layers = [
            (grounds.write(&mut art, 0), ground_rows),
            (things.write(&mut art, 1), thing_rows),
            (people.write(&mut art, 2), people_rows),
        ];
        Self { pages: vec![page, columns, rows, art], layers, crowded, lines }
    }

    pub fn colour(&self, x: usize, y: usize) -> Num {
        let (across, down) = (&self.lines[0][x], &self.lines[1][y]);
        let colours = self
            .layers
            .each_ref()
            .map(|(art, rows)| art.at(rows.at(&down.tile, &across.tile) + &down.pixel, &across.pixel));
        // Adding 0 makes a number of a blank.
        self.crowded.at(&down.tile, &across.tile).is(0.0).then(&colours[0] + 0.0, largest(&colours).modulo(LAYER))
    }
}
