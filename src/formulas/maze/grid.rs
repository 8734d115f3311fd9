//! A grid map in formulas.

use rust_xlsxwriter::{FormatAlign, FormatBorder};

use super::start::{corner, find_start};
use super::symbols::{Entry, Symbols};
use super::{Camera, FAR, Hit, Level, Placed, Player};
use crate::author::grid::colour_symbol;
use crate::book::{At, Rect};
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::grid::{Grid, TOUCHING};
use crate::engine::maze::level::Kind;
use crate::engine::maze::rules::STILL_STEPS;
use crate::formulas::expr::{Num, Range, Text, Truth, all, any, num, text};
use crate::formulas::page::{Page, Record, TOP};
use crate::formulas::stage::{SCREEN_ROW, Stage};
use crate::sink::xlsx::ordinary::centred;

/// Things that can be added to the map, beyond those that are on it.
const SPARE_THINGS: usize = 16;
/// In the table of symbols, what blocks the way is 1 and a door is 2.
const DOOR: f64 = 2.0;

pub struct GridLevel {
    size: [usize; 2],
    radius: f64,
    start: ([Num; 2], Num),
    thing_count: usize,
    /// Each cell's row in the table of symbols. This and the other maps have a ring of cells round them.
    rows: Range<f64>,
    /// 0 where one can walk, 1 where not, and for a door a number of its own.
    blocks: Range<f64>,
    /// Each thing's cell number, and [`FAR`] elsewhere.
    things: Range<f64>,
    /// Each wall's surface, from 1, with opened doors left out.
    seen: Range<f64>,
    /// The rows of the start, of the exit and of an unknown symbol.
    marks: [f64; 3],
    symbols: Page,
    cells: Page,
    first: Page,
    rays: Page,
}

impl GridLevel {
    pub fn new(stage: &mut Stage, maze: &Maze, grid: &Grid) -> Self {
        let (level, (width, height)) = (maze.level(), (grid.width, grid.height));
        let wall = |index: usize| {
            grid.square((index % width) as i64, (index / width) as i64)
                .and_then(|square| Some((square.surface()?, square.is_door())))
        };
        let mut meanings: Vec<Entry> = (0..width * height)
            .map(|index| {
                wall(index).map_or(
                    Entry::Floor,
                    |(surface, is_door)| {
                        if is_door { Entry::Door(surface) } else { Entry::Wall(surface) }
                    },
                )
            })
            .collect();
        let index = |pos: glam::DVec2| pos.y as usize * width + pos.x as usize;
        for thing in &level.things {
            meanings[index(thing.pos)] = thing.into();
        }
        // A start that was given by position may be on a thing, which must not be lost.
        if meanings[index(level.start.pos)] == Entry::Floor {
            meanings[index(level.start.pos)] = Entry::Start;
        }
        let symbols = Symbols::new(maze, meanings.iter().copied());
        let typed = lay_out_map(stage, &symbols, &meanings, width);
        let blocking = |meaning| match meaning {
            Entry::Wall(_) | Entry::Thing(Kind::Barrel, _) => 1.0,
            Entry::Door(_) => DOOR,
            _ => 0.0,
        };
        let surface = |meaning| {
            if let Entry::Wall(surface) | Entry::Door(surface) = meaning { f64::from(surface) + 1.0 } else { 0.0 }
        };
        let sprite = |meaning| if let Entry::Thing(_, sprite) = meaning { sprite as f64 } else { -1.0 };
        let (table, lookup) = symbols.table(&[("blocks", &blocking), ("surface", &surface), ("sprite", &sprite)]);
        let row_of = |wanted: &dyn Fn(Entry) -> bool| {
            symbols.0.iter().position(|known| wanted(known.1)).map_or(0.0, |index| index as f64 + 1.0)
        };
        let marks = [
            row_of(&|m| m == Entry::Start),
            row_of(&|m| matches!(m, Entry::Thing(Kind::Exit, _))),
            lookup.count as f64,
        ];

        let mut cells = Page::new(
            "Cells",
            "The map four times over, each with a ring round it: its symbols' rows, what blocks the way, its things, and what a ray can hit.",
        );
        let ringed = (width + 2, height + 2);
        let inside = |x: usize, y: usize| (1..=width).contains(&x) && (1..=height).contains(&y);
        let rows = cells.block("row of Symbols", corner(0, height), ringed, |x, y| {
            if inside(x, y) { lookup.row(&typed.typed(y, x)) } else { num(1.0) }
        });
        let field = |name: &str| table.field(name, lookup.count);
        let number = |x: usize, y: usize| y * ringed.0 + x;
        let [blocking, sprites] = ["blocks", "sprite"].map(field);
        let blocks = cells.block("blocks", corner(1, height), ringed, |x, y| {
            let kind = blocking.nth(own(&rows, 0, height, x, y));
            if inside(x, y) { kind.is(DOOR).then(number(x, y), &kind) } else { num(1.0) }
        });
        let things = cells.block("things", corner(2, height), ringed, |x, y| {
            if inside(x, y) {
                sprites.nth(own(&rows, 0, height, x, y)).below(0.0).then(FAR, number(x, y))
            } else {
                num(FAR)
            }
        });
        let (first, start) = find_start(maze, &rows, &field("surface"), marks[0], [width, height]);
        let rays = Page::new(
            "Rays",
            "A column for each ray, and a row for each grid line that it can cross: the depth of the first wall so far.",
        );
        let radius = (level.radius * STILL_STEPS).round() / STILL_STEPS;
        let thing_count = level.things.len() + SPARE_THINGS;
        Self {
            size: [width, height],
            radius,
            start,
            thing_count,
            seen: rows.clone(),
            rows,
            blocks,
            things,
            marks,
            symbols: table,
            cells,
            first,
            rays,
        }
    }

    /// The cell of a ringed map that holds a place.
    fn at(map: &Range<f64>, x: &Num, y: &Num) -> Num {
        map.at(y.int() + 2.0, x.int() + 2.0)
    }

    /// The surface, from 1, of the ringed map's `cell` along `axis`, at the place `beside` along the other.
    fn seen_at(&self, axis: usize, cell: &Num, beside: &Num) -> Num {
        let beside = (beside.int() + 2.0).clamp(1.0, self.size[1 - axis] + 2);
        if axis == 0 { self.seen.at(beside, cell) } else { self.seen.at(cell, beside) }
    }
}

/// A plain reference to one cell of one of the maps on `Cells`.
fn own(map: &Range<f64>, index: usize, height: usize, x: usize, y: usize) -> Num {
    Num::atom(format!("Cells!{}", corner(index, height).plus(y + 1, x)), map.values[y * map.width + x])
}

/// The map beside the screen, with a key to its symbols after it.
fn lay_out_map(stage: &mut Stage, symbols: &Symbols, meanings: &[Entry], width: usize) -> Range<String> {
    let map = Rect::sized(At::new(SCREEN_ROW, stage.screen.last.col + 4), width, meanings.len() / width);
    stage.caption(
        At::new(SCREEN_ROW - 1, map.first.col),
        "Map: 1 to 9 are walls, P is you, D a door, X the exit",
        FormatAlign::Left,
    );
    stage.page.format(
        map,
        centred()
            .set_font_size(stage.small_font())
            .set_border(FormatBorder::Hair)
            .set_border_color("#C8C8C8")
            .set_background_color("#F4F0E4"),
    );
    for (at, &meaning) in map.places().zip(meanings) {
        symbols.set(&mut stage.page, at, meaning);
    }
    let (pixels, colours): (u32, Vec<_>) =
        (stage.cell_pixels, symbols.0.iter().filter_map(|known| Some((known.0.clone(), known.2?))).collect());
    stage.decorate(move |sheet| {
        sheet.set_column_width_pixels(map.first.col as u16 - 1, 24)?.set_column_range_width_pixels(
            map.first.col as u16,
            map.last.col as u16,
            pixels + pixels / 4,
        )?;
        (map.first.row..=map.last.row).try_for_each(|row| sheet.set_row_height_pixels(row, pixels).map(drop))?;
        colours.iter().try_for_each(|(symbol, colour)| colour_symbol(sheet, map, symbol, *colour))
    });
    stage.input("Map", map)
}

impl Level for GridLevel {
    fn start(&self) -> ([Num; 2], Num) {
        self.start.clone()
    }

    fn key(
        &self,
        row: &mut Record<'_>,
        player: &Player,
        uses: Truth,
        step: [Num; 2],
        ahead: [Num; 2],
    ) -> ([Num; 2], Text) {
        let mut pos = player.pos.clone();
        for axis in 0..2 {
            let from = pos[axis].clone();
            let sign = step[axis].sign();
            let is_blocked = |offset: f64| {
                let next = &from + &sign;
                let beside = &pos[1 - axis] + offset;
                player.open.lacks(&if axis == 0 {
                    Self::at(&self.blocks, &next, &beside)
                } else {
                    Self::at(&self.blocks, &beside, &next)
                })
            };
            // How far the player's edge is from the next line of cells.
            let room = ((from.int() + 0.5 - &from) * &sign + (0.5 - self.radius)).max(0.0);
            let stopped = any([is_blocked(-self.radius), is_blocked(self.radius - 0.5 / STILL_STEPS)])
                .then(room.min(step[axis].abs()) * &sign, &step[axis]);
            pos[axis] = row.put(["x", "y"][axis], &from + step[axis].is(0.0).then(0.0, stopped));
        }
        let opened = [1.0, 2.0].map(|steps| {
            let door =
                Self::at(&self.blocks, &(&pos[0] + &ahead[0] * steps), &(&pos[1] + &ahead[1] * steps)).or_on_error(0.0);
            door.above(1.0).choose(door.spelt().and("|"), text(""))
        });
        let open = row.put("open", uses.choose(player.open.and(&opened[0]).and(&opened[1]), player.open.clone()));
        (pos, open)
    }

    fn look(&mut self, camera: &Camera) -> Vec<Placed> {
        let ([width, height], count) = (self.size, self.marks[2] as usize);
        let [surfaces, sprites] = ["surface", "sprite"].map(|name| self.symbols.field(name, count));
        self.seen = self.cells.block("surface", corner(3, height), (width + 2, height + 2), |x, y| {
            let block = own(&self.blocks, 1, height, x, y);
            let surface = surfaces.nth(own(&self.rows, 0, height, x, y));
            if (1..=width).contains(&x) && (1..=height).contains(&y) {
                block.is(0.0).then(0.0, camera.open.lacks(&block).then(surface, 0.0))
            } else {
                num(0.0)
            }
        });
        self.first.block("things' cells", At::new(TOP, 9), (1, self.thing_count), |_, rank| {
            self.things.small(rank + 1).or_on_error(FAR)
        });
        let placed = (0..self.thing_count).map(|rank| {
            let number = self.first.cell("things' cells", rank);
            let cell = [number.modulo(width + 2), (&number / (width + 2)).int()];
            let sprite = number.below(FAR).then(sprites.nth(self.rows.at(&cell[1] + 1.0, &cell[0] + 1.0)), -1.0);
            (cell.map(|cell| number.below(FAR).then(cell - 0.5, 0.0)), sprite)
        });
        placed.collect()
    }

    fn cast(&mut self, column: &mut Record<'_>, x: usize, _: &Num, ray: &[Num; 2], camera: &Camera) -> Hit {
        let mut rays = std::mem::replace(&mut self.rays, Page::new("", ""));
        let pos = &camera.pos;
        let mut lines = rays.column(x);
        let nudges = [0, 1].map(|axis| lines.put(["nudge x", "nudge y"][axis], ray[axis].sign() * TOUCHING));
        // Through a corner, a ray meets an x line beside the cell that it is leaving, and a y line beside either.
        let surface_at = |axis: usize, cell: &Num, beside: Num| match axis {
            0 => self.seen_at(0, cell, &(beside - &nudges[1])),
            _ => {
                let before = self.seen_at(1, cell, &(&beside - &nudges[0]));
                before.above(0.0).then(&before, self.seen_at(1, cell, &(beside + &nudges[0])))
            }
        };
        let depths = [0, 1].map(|axis| {
            let name = ["x", "y"][axis];
            let step = lines.put(&format!("{name} step"), ray[axis].below(0.0).then(-1.0, 1.0));
            let per_cell = lines.put(
                &format!("depth per {name} line"),
                ray[axis].abs().below(1e-9).then(1e9, num(1.0) / ray[axis].abs()),
            );
            let gap = lines.put(
                &format!("to the first {name} line"),
                ray[axis].below(0.0).then(&pos[axis] - pos[axis].int(), pos[axis].int() + 1.0 - &pos[axis]),
            );
            let own = lines.put(&format!("own {name} cell"), pos[axis].int() + 2.0);
            let mut nearest = num(FAR);
            for line in 0..self.size[axis] {
                let depth = (&gap + line) * &per_cell;
                let cell = (&own + &step * (line + 1)).clamp(1.0, self.size[axis] + 2);
                let beside = &pos[1 - axis] + &ray[1 - axis] * &depth;
                let is_hit = match axis {
                    0 => surface_at(0, &cell, beside).above(0.0),
                    _ => (self.seen_at(1, &cell, &(&beside - &nudges[0]))
                        + self.seen_at(1, &cell, &(beside + &nudges[0])))
                    .above(0.0),
                };
                let here = is_hit.then(depth, FAR);
                nearest = lines.put(
                    &format!("{name} line {}", line + 1),
                    if line == 0 { here } else { nearest.below(FAR).then(&nearest, here) },
                );
            }
            nearest
        });
        let is_x = column.put("is an x line", depths[0].at_most(&depths[1] + TOUCHING).then(1.0, 0.0));
        let depth = column.put("depth", is_x.is(1.0).then(&depths[0], &depths[1]));
        let point = [0, 1].map(|axis| {
            column.put(["hit x", "hit y"][axis], depth.below(FAR).then(&pos[axis] + &ray[axis] * &depth, 0.0))
        });
        let cell = |axis: usize| ((&point[axis] + ray[axis].sign() / 2.0).int() + 2.0).clamp(1.0, self.size[axis] + 2);
        let surface = column.put(
            "surface",
            (is_x.is(1.0).then(surface_at(0, &cell(0), point[1].clone()), surface_at(1, &cell(1), point[0].clone()))
                - 1.0)
                .max(0.0),
        );
        let along = column
            .put("along the wall", is_x.is(1.0).then(&point[1] * ray[0].sign(), num(0.0) - &point[0] * ray[1].sign()));
        self.rays = rays;
        Hit { depth, along, surface, shade: is_x.is(1.0).then(0.0, 2.0) }
    }

    fn hints(&self, camera: &Camera) -> Vec<(Truth, Text)> {
        let [start, exit, unknown] = self.marks;
        let has_start = self.rows.count_of(start).value > 0.0;
        let too_many = self.things.small(self.thing_count + 1).or_on_error(FAR).below(FAR);
        vec![
            (
                self.rows.count_of(unknown).above(0.0),
                text("The map has a symbol with no meaning, which counts as floor."),
            ),
            (self.rows.count_of(start).above(1.0), text("The map has more than one P. The first counts.")),
            (
                all([self.rows.count_of(start).is(0.0), num(f64::from(u8::from(has_start))).is(1.0)]),
                text("The map has no P. Type one where you want to start."),
            ),
            (too_many, text(&*format!("Only the first {} things on the map are drawn.", self.thing_count))),
            (Self::at(&self.rows, &camera.pos[0], &camera.pos[1]).is(exit), text("You reached the exit!")),
        ]
    }

    fn pages(self: Box<Self>) -> Vec<Page> {
        vec![self.symbols, self.cells, self.first, self.rays]
    }
}
