//! A tile world in formulas. The map and the textures can be edited; the sprites stay where they are.

use std::collections::BTreeMap;

use rust_xlsxwriter::Workbook;

use super::expr::{Many, Num, Range, all, largest, num, text};
use super::page::{Anchor, Page, TOP};
use super::stage::{Keys, LINE_PIXELS, MOST_KEYS, Stage};
use crate::author::sheets::{TextureGrid, dress_textures, texture_format};
use crate::author::tiles::{code_cells, code_format};
use crate::book::{At, Rect};
use crate::engine::Scene;
use crate::engine::tiles::{Role, Sprite, Tiles, WAYS};
use crate::pixel::Size;
use crate::sink::xlsx::ordinary::Written;

/// In the order of [`WAYS`], and then the keys that do nothing here.
const KEYS: &str = "sadwzcef";
/// What is drawn in front has this much more added to its colour, so that the largest number wins.
const LAYER: f64 = 64.0;

/// The sprites that overlap each tile, by row and column, in the order that they are drawn.
pub fn sprites_by_tile(tiles: &Tiles) -> BTreeMap<[i64; 2], Vec<&Sprite>> {
    let size = tiles.world.size;
    let mut found = BTreeMap::<_, Vec<_>>::new();
    let [width, height] = tiles.map().tiles();
    for sprite in tiles.map().sprites.iter().filter(|sprite| sprite.texture > 0) {
        // One ring of tiles past the map is kept, for sprites that hang over its edge.
        let span = |axis: usize, count: i64| {
            sprite.pos[axis].div_euclid(size).max(-1)..=(sprite.pos[axis] + size - 1).div_euclid(size).min(count)
        };
        for tile in span(1, height).flat_map(|y| span(0, width).map(move |x| [y, x])) {
            found.entry(tile).or_default().push(sprite);
        }
    }
    found
}

struct Art {
    layout: TextureGrid,
    cells: Range<f64>,
    /// How many textures the sheet has room for.
    room: usize,
}

impl Art {
    /// The row and the column above and before a texture's first cell. Texture 0 is a blank one past the last.
    fn corner(&self, texture: &Num) -> [Num; 2] {
        let index = texture.is(0.0).then(self.room, texture - 1.0);
        [(&index / self.layout.per_row).int() * self.layout.size, index.modulo(self.layout.per_row) * self.layout.size]
    }

    /// A cell of the art, raised to a layer unless it is transparent. `MAX` of a reference ignores text.
    fn raised(&self, row: Num, col: Num, layer: f64) -> Num {
        let colour = self.cells.at(row, col).max(0.0);
        colour.above(0.0).then(&colour + layer * LAYER, 0.0).or_on_error(0.0)
    }
}

pub fn write(workbook: &mut Workbook, tiles: &Tiles, size: Size) -> Written {
    let world = &*tiles.world;
    let tile_map = tiles.map();
    let palette = tiles.palette();
    let help = [
        "Type w a s d in the yellow column to walk up, left, down and right.",
        "Edit the map, which is below on the right, or its textures, on Art.",
    ];
    let mut stage = Stage::new("Play", size, 1, &palette, help);
    let (keys, typed) = stage.keys(KEYS);
    let [width, height] = tile_map.tiles().map(|count| count as usize);
    let map = Rect::sized(At::new(stage.below(), stage.screen.last.col + 4), width, height);
    stage.page.format(map, code_format().set_font_size(11));
    for (at, code) in map.places().zip(&tile_map.codes) {
        stage.page.set(at, f64::from(code.texture * 10 + u32::from(code.is_walkable)));
    }
    let main_colour = |texture: &Option<crate::pixel::Frame>| {
        let pixels = texture.as_ref()?.pixels();
        palette.colour((1..=56).max_by_key(|&colour| pixels.iter().filter(|&&pixel| pixel == colour).count())?)
    };
    let colours: Vec<_> = world.textures[1..].iter().map(main_colour).collect();
    stage.decorate(move |sheet| {
        code_cells(
            sheet.set_column_range_width_pixels(map.first.col as u16, map.last.col as u16, LINE_PIXELS + 10)?,
            map,
            colours.into_iter(),
        )
    });
    let (typed_map, (art_page, art)) = (stage.input("Map", map), art(tiles));

    let mut codes = Page::new(
        "Codes",
        "The map with a ring of nothing round it: each tile's code, and where on Art its texture starts.",
    );
    let ringed = (width + 4, height + 4);
    let under = |index: usize| At::new(TOP, 0).plus(index * (height + 6), 0);
    let inside = |x: usize, y: usize| (2..width + 2).contains(&x) && (2..height + 2).contains(&y);
    let code = codes.block("code", under(0), ringed, |x, y| {
        if inside(x, y) {
            typed_map.typed(y - 1, x - 1).is("").then(0.0, typed_map.typed_number(y - 1, x - 1, -1.0).int())
        } else {
            num(0.0)
        }
    });
    let cell = |page: &Page, x, y| page.number(under(0).plus(y + 1, x), Anchor::Neither);
    let texture = |code: Num| all([code.at_least(0.0), code.below(art.room * 10 + 10)]).then((code / 10.0).int(), 0.0);
    let [art_rows, art_cols] =
        [(0, "rows above its texture"), (1, "columns before its texture")].map(|(axis, label)| {
            let cells: Vec<Num> = (0..ringed.0 * ringed.1)
                .map(|at| art.corner(&texture(cell(&codes, at % ringed.0, at / ringed.0)))[axis].clone())
                .collect();
            codes.block(label, under(axis + 1), ringed, |x, y| cells[y * ringed.0 + x].clone())
        });
    let (overlay_page, overlay, overlay_rows) = overlay(tiles, &art, &mut codes, under(3), ringed);
    let (walk_page, solids_page, [x, y, facing]) = walk(tiles, &keys, &code);

    let mut view = Page::new(
        "View",
        "Where the player and the camera are, and the player's picture with a transparent ring round it.",
    );
    let side = world.size as f64;
    let pos = [view.named("player x", x), view.named("player y", y)];
    let pose = view.block("poses", At::new(TOP, 3), (1, 4), |_, facing| num(world.pose(facing)));
    let pose = view.named("texture", pose.nth(facing));
    let [pose_row, pose_col] = art.corner(&pose);
    let pose_row = view.named("rows above it", pose_row);
    let pose_col = view.named("columns before it", pose_col);
    let tile = art.layout.size;
    let is_picture = |x: usize, y: usize| (1..=tile).contains(&x) && (1..=tile).contains(&y);
    let player = view.block("player", At::new(TOP, 5), (tile + 2, tile + 2), |x, y| {
        if is_picture(x, y) { art.raised(&pose_row + y, &pose_col + x, 2.0) } else { num(0.0) }
    });
    let mut columns = Page::new("Columns", "For each column of the screen: its tile, and its place in that.");
    let mut rows = Page::new("Rows", "For each row of the screen: its tile, and its place in that.");
    let [across, down] = [(0, size.width(), width), (1, size.height(), height)].map(|(axis, cells, count)| {
        let margin = if world.player.is_some() { (cells as i64 / 2 - world.size / 2) as f64 } else { 0.0 };
        let following = (&pos[axis] - margin).min(count as f64 * side - cells as f64).max(0.0);
        let camera =
            view.named(["camera x", "camera y"][axis], world.camera.map_or(following, |fixed| num(fixed[axis] as f64)));
        let line = |index: usize| {
            let mut record = if axis == 0 { columns.column(index) } else { rows.row(index) };
            let pixel = record.put("pixel", &camera + index);
            [
                record.put("tile", ((&pixel / side).int() + 3.0).clamp(1.0, count + 4)),
                record.put("in the tile", pixel.modulo(side) + 1.0),
                record.put("in the player", (&pixel - &pos[axis] + 2.0).clamp(1.0, tile + 2)),
            ]
        };
        (0..cells).map(line).collect::<Vec<_>>()
    });
    stage.draw(|x, y| {
        let ([tile_x, u, player_x], [tile_y, v, player_y]) = (&across[x], &down[y]);
        let ground = art.cells.at(art_rows.at(tile_y, tile_x) + v, art_cols.at(tile_y, tile_x) + u);
        largest(&[ground, overlay.at(overlay_rows.at(tile_y, tile_x) + v, u), player.at(player_y, player_x)])
            .modulo(LAYER)
            .or_on_error(0.0)
    });
    let strangers = (code.many().below(0.0) + Many::from(art.room as f64 * 10.0 + 9.0).below(code.many())).total();
    let hint = text("A cell of the map holds no code. 0121 is texture 12, to walk on; 0120 stops you.");
    stage.status([keys.hints(), vec![(strangers.above(0.0), hint)]].concat(), keys.echo());
    stage.write(workbook, [])?;
    dress_textures(art_page.write(workbook)?, art.layout.range(world.textures.len() - 1), art.layout, &palette)?;
    workbook.define_name("Textures", &format!("={}", art.cells.text))?;
    [typed, walk_page, solids_page, codes, overlay_page, view, columns, rows]
        .into_iter()
        .try_for_each(|page| page.write(workbook).map(drop))
}

/// The textures, laid out as on `TEXTURES`.
fn art(tiles: &Tiles) -> (Page, Art) {
    let mut page = Page::new("Art", "");
    let layout = TextureGrid { size: tiles.world.size as usize, per_row: tiles.world.textures_per_row };
    let range = layout.range(tiles.world.textures.len() - 1);
    page.format(range, texture_format());
    for (index, texture) in tiles.world.textures[1..].iter().enumerate() {
        let places = Rect::sized(
            At::default().plus(index / layout.per_row * layout.size, index % layout.per_row * layout.size),
            layout.size,
            layout.size,
        )
        .places();
        for (at, &colour) in
            places.zip(texture.iter().flat_map(crate::pixel::Frame::pixels)).filter(|(_, colour)| **colour != 0)
        {
            page.set(at, f64::from(colour));
        }
    }
    let cells = page.numbers(Rect { last: range.last.plus(layout.size, 0), ..range }, Anchor::Both);
    (page, Art { layout, cells, room: range.area() / (layout.size * layout.size) })
}

/// For each tile that has sprites on it, a picture of them. Gives those, and for every tile the rows above its own.
fn overlay(
    tiles: &Tiles,
    art: &Art,
    codes: &mut Page,
    corner: At,
    ringed: (usize, usize),
) -> (Page, Range<f64>, Range<f64>) {
    let mut page = Page::new("Overlay", "A blank tile, and then a picture of the sprites on each tile that has any.");
    let by_tile = sprites_by_tile(tiles);
    let size = art.layout.size;
    let listed: Vec<_> = by_tile.iter().collect();
    let pictures = page.block("sprites", At::new(TOP, 0), (size, size * (listed.len() + 1)), |u, row| {
        let Some(&(tile, sprites)) = (row / size).checked_sub(1).map(|index| &listed[index]) else { return num(0.0) };
        let layers = sprites.iter().zip(1..).filter_map(|(sprite, layer)| {
            let [x, y] = [
                tile[1] * size as i64 + u as i64 - sprite.pos[0],
                tile[0] * size as i64 + (row % size) as i64 - sprite.pos[1],
            ];
            let [above, before] = art.corner(&num(sprite.texture)).map(|offset| offset.value + 1.0);
            [x, y]
                .iter()
                .all(|place| (0..size as i64).contains(place))
                .then(|| art.raised(num(above + y as f64), num(before + x as f64), f64::from(layer)))
        });
        match &layers.collect::<Vec<_>>()[..] {
            [] => num(0.0),
            [only] if sprites.len() == 1 => only.clone(),
            layers => largest(layers).above(0.0).then(largest(layers).modulo(LAYER) + LAYER, 0.0),
        }
    });
    let position = |x: usize, y: usize| {
        listed
            .binary_search_by_key(&[y as i64 - 2, x as i64 - 2], |entry| *entry.0)
            .map_or(0, |index| (index + 1) * size)
    };
    let rows = codes.block("rows above its sprites on Overlay", corner, ringed, |x, y| num(position(x, y)));
    (page, pictures, rows)
}

/// Gives the walk's sheet, that of the solid sprites, and where the player ends and which way they face, from 1.
fn walk(tiles: &Tiles, keys: &Keys, code: &Range<f64>) -> (Page, Page, [Num; 3]) {
    let world = &tiles.world;
    let side = tiles.world.size as f64;
    let mut fixed = Page::new("Solids", "What each key does, and where the solid sprites are.");
    let ways = fixed.block("way, by key", At::new(TOP, 0), (1, KEYS.len() + 1), |_, key| {
        num([0.0, 1.0, 2.0, 3.0, 4.0, 2.0, 3.0, 0.0, 0.0][key])
    });
    let steps = [0, 1].map(|axis| {
        fixed.block(["step x", "step y"][axis], At::new(TOP, 1 + axis as u32), (1, 4), |_, way| {
            num(WAYS[way][axis] as f64 * side)
        })
    });
    let solids: Vec<[i64; 2]> = tiles
        .map()
        .sprites
        .iter()
        .filter(|sprite| sprite.role == Role::Solid)
        .map(|sprite| sprite.pos)
        .chain([[-1_000_000; 2]])
        .collect();
    let solids = [0, 1].map(|axis| {
        fixed
            .block(["solid x", "solid y"][axis], At::new(TOP, 4 + axis as u32), (1, solids.len()), |_, index| {
                num(solids[index][axis] as f64)
            })
            .many()
    });
    let mut page = Page::new(
        "Walk",
        "A row for each key: where it leads, whether the player can stand there, and so where they are.",
    );
    let mut pos = tiles.pos.map(|pixel| num(pixel as f64));
    let mut facing = num(1.0);
    for index in 0..MOST_KEYS {
        let mut row = page.row(index);
        let way = row.put("way", ways.nth(keys.nth(index) + 1.0));
        facing = row.put("facing", way.is(0.0).then(&facing, &way));
        let to = [0, 1].map(|axis| row.put(["to x", "to y"][axis], &pos[axis] + steps[axis].nth(&facing)));
        let tile = [0, 1].map(|axis| ((&to[axis] + (world.size / 2) as f64) / side).int());
        let counts = tiles.map().tiles().map(|count| count as f64);
        let is_on_map = all([
            tile[0].at_least(0.0),
            tile[1].at_least(0.0),
            tile[0].below(counts[0]),
            tile[1].below(counts[1]),
            way.above(0.0),
        ]);
        let in_way = ((&solids[0] - &to[0]).abs().below(side) * (&solids[1] - &to[1]).abs().below(side)).total();
        let is_free =
            all([code.at(&tile[1] + 3.0, &tile[0] + 3.0).modulo(10.0).is(1.0), in_way.is(0.0)]).then(1.0, 0.0);
        let goes = row.put("goes", is_on_map.then(if world.player.is_some() { is_free } else { num(1.0) }, 0.0));
        pos = [0, 1].map(|axis| row.put(["x", "y"][axis], goes.is(1.0).then(&to[axis], &pos[axis])));
    }
    let [x, y] = pos;
    (page, fixed, [x, y, facing])
}
