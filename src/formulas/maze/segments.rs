//! A segment map in formulas. `SUMPRODUCT` tests every segment at once, for each step and for each ray.

use rust_xlsxwriter::{FormatAlign, FormatBorder};

use super::doors::OpenedRows;
use super::symbols::{Entry, Symbols};
use super::{Camera, FAR, Hit, Level, Placed, Player};
use crate::book::{At, Rect};
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::segments::{Role, STILL_REACH, Segment, Segments, still_radius};
use crate::engine::maze::level::{Kind, Thing};
use crate::formulas::expr::{Many, Num, Text, Truth, all, num, text};
use crate::formulas::page::{Page, Record};
use crate::formulas::stage::{Stage, prose};

/// Empty rows in the table, for walls to be added in.
const SPARE_ROWS: usize = 20;
/// Nearness is this over depth, in whole numbers, so that rounding does not choose between two walls at their joint.
const NEARNESS_STEPS: f64 = (1u64 << 26) as f64;

pub struct SegmentLevel {
    start: [Num; 2],
    radius: f64,
    /// None if the map came with no door.
    doors: Option<OpenedRows>,
    things: Vec<Thing>,
    /// Rows in the table that people edit; then all the rows, with the outlines of barrels and one that is empty.
    typed_rows: usize,
    count: usize,
    symbols: Page,
    walls: Page,
    seen: Page,
}

impl SegmentLevel {
    pub fn new(stage: &mut Stage, maze: &Maze, segments: &Segments) -> Self {
        let level = maze.level();
        let (obstacles, drawn): (Vec<&Segment>, Vec<&Segment>) =
            segments.list.iter().partition(|segment| segment.role == Role::Obstacle);
        let meaning = |segment: &&Segment| {
            if segment.role == Role::Wall { Entry::Wall(segment.surface) } else { Entry::Door(segment.surface) }
        };
        let symbols = Symbols::new(maze, drawn.iter().map(meaning));
        let typed_rows = drawn.len() + SPARE_ROWS;
        let header = At::new(stage.below(), stage.screen.last.col + 4);
        let map = Rect::sized(header.plus(1, 0), 5, typed_rows);
        for (col, name) in (0..).zip(["X1", "Y1", "X2", "Y2", "Wall"]) {
            stage.caption(header.plus(0, col), name, FormatAlign::Center);
        }
        stage.page.format(
            map,
            prose().set_align(FormatAlign::Center).set_border(FormatBorder::Thin).set_border_color("#C8C8C8"),
        );
        for (index, segment) in drawn.iter().enumerate() {
            let ends = [segment.a.x, segment.a.y, segment.b.x, segment.b.y]
                .map(|cells| format!("{:.11e}", cells * level.unit).parse().unwrap_or(0.0));
            (0..).zip(ends).for_each(|(col, value): (usize, f64)| stage.page.set(map.first.plus(index, col), value));
            symbols.set(&mut stage.page, map.first.plus(index, 4), meaning(segment));
        }
        stage.decorate(move |sheet| {
            sheet
                .set_column_width_pixels(map.first.col as u16 - 1, 24)?
                .set_column_range_width_pixels(map.first.col as u16, map.last.col as u16, 130)
                .map(drop)
        });
        let typed = stage.input("Map", map);
        let surface =
            |meaning| f64::from(if let Entry::Wall(surface) | Entry::Door(surface) = meaning { surface } else { 0 });
        let is_door = |meaning| f64::from(u8::from(matches!(meaning, Entry::Door(_)) && segments.has_doors));
        let (table, lookup) = symbols.table(&[("surface", &surface), ("is a door", &is_door)]);

        let mut walls = Page::new(
            "Walls",
            "Each row of the table, in wall heights: its ends, its direction and length, and where its texture starts. Barrels follow.",
        );
        let mut before: Option<[Num; 7]> = None;
        let mut fixed_ends: Vec<[f64; 4]> = obstacles.iter().map(|o| [o.a.x, o.a.y, o.b.x, o.b.y]).collect();
        // `OpenedRows` needs a last row that is no wall.
        fixed_ends.push([0.0; 4]);
        let count = typed_rows + fixed_ends.len();
        for index in 0..count {
            let mut row = walls.row(index);
            let obstacle = index.checked_sub(typed_rows).map(|extra| fixed_ends[extra]);
            let given = |col: usize| {
                obstacle.map_or_else(|| typed.typed_number(index + 1, col + 1, FAR), |ends| num(ends[col] * level.unit))
            };
            let given =
                [0, 1, 2, 3].map(|col| row.put(["typed X1", "typed Y1", "typed X2", "typed Y2"][col], given(col)));
            let missing = row.put(
                "missing",
                given.iter().map(|value| value.abs().at_least(FAR).count()).reduce(|a, b| a + b).unwrap_or(num(0.0)),
            );
            let [ax, ay, bx, by] = [0, 1, 2, 3]
                .map(|col| row.put(["ax", "ay", "bx", "by"][col], missing.is(0.0).then(&given[col] / level.unit, 0.0)));
            let length = row.put("length", ((&bx - &ax) * (&bx - &ax) + (&by - &ay) * (&by - &ay)).sqrt());
            let [ux, uy] = [("ux", &bx - &ax), ("uy", &by - &ay)]
                .map(|(name, rise)| row.put(name, length.above(0.0).then(rise / &length, 0.0)));
            row.put("across", &ux * &ay - &uy * &ax);
            row.put("middle", &ux * &ax + &uy * &ay + &length / 2.0);
            let half = row.put("half", &length / 2.0);
            row.put("half squared", &half * &half);
            let symbol = row.put(
                "row of Symbols",
                if obstacle.is_some() { num(1.0) } else { lookup.row(&typed.typed(index + 1, 5)) },
            );
            row.put("surface", table.field("surface", lookup.count).nth(&symbol));
            let door = if let Some(Role::Door(door)) = drawn.get(index).map(|segment| segment.role) {
                door as usize
            } else {
                index
            };
            let blocks = row.put(
                "blocks",
                length
                    .above(0.0)
                    .then(table.field("is a door", lookup.count).nth(&symbol).is(1.0).then(door + 2, 1.0), 0.0),
            );
            let from_origin = &ax * &ux + &ay * &uy;
            let offset = before.as_ref().map_or(from_origin.clone(), |[x, y, vx, vy, blocked, length, offset]| {
                all([x.is(&ax), y.is(&ay), blocked.is(1.0), (vx * &ux + vy * &uy).above(0.7)])
                    .then(offset + length, &from_origin)
            });
            let offset = row.put("offset", offset);
            before = Some([bx, by, ux, uy, blocks, length, offset]);
        }
        let doors = segments.has_doors.then(|| OpenedRows::new(&mut walls, count));
        let seen = Page::new(
            "Seen",
            "Each wall from the camera: how far ahead and to the right its ends are, and its nearness as p + q × a ray's slope.",
        );
        let start = maze.state.player.pose.pos.to_array().map(num);
        let radius = still_radius(level.radius);
        Self { start, radius, doors, things: level.things.clone(), typed_rows, count, symbols: table, walls, seen }
    }

    fn all(&self, field: &str) -> Many {
        self.walls.field(field, self.count).many()
    }

    /// For each segment, 1 if it is within `reach` of a point.
    fn within(&self, [x, y]: &[Num; 2], reach: f64) -> Many {
        let (ux, uy) = (self.all("ux"), self.all("uy"));
        let from_middle = &ux * x + &uy * y - self.all("middle");
        let is_past_end = from_middle.squared().at_least(self.all("half squared"));
        let past_end = from_middle.abs() - self.all("half");
        let aside = &ux * y - &uy * x - self.all("across");
        (aside.squared() + is_past_end * past_end.squared()).below(reach * reach)
    }
}

impl Level for SegmentLevel {
    fn start(&self) -> ([Num; 2], Num) {
        (self.start.clone(), num(0.0))
    }

    fn key(
        &self,
        row: &mut Record<'_>,
        player: &Player,
        uses: Truth,
        step: [Num; 2],
        ahead: [Num; 2],
    ) -> ([Num; 2], Text) {
        let solid = match self.doors.as_ref().and_then(|doors| doors.still_shut(row, &self.walls)) {
            Some(is_shut) => is_shut * self.all("blocks"),
            None => self.all("blocks"),
        };
        let moved = |way: &[Num; 2], share: f64| [0, 1].map(|axis| &player.pos[axis] + &way[axis] * share);
        let in_way = ((self.within(&moved(&step, 0.5), self.radius) + self.within(&moved(&step, 1.0), self.radius))
            * &solid)
            .total();
        let goes = row.put("goes", all([step[0].is(0.0), step[1].is(0.0)]).then(0.0, in_way.is(0.0).then(1.0, 0.0)));
        let pos = [0, 1].map(|axis| row.put(["x", "y"][axis], &player.pos[axis] + &step[axis] * &goes));
        let Some(doors) = &self.doors else { return (pos, player.open.clone()) };
        // In cells of their own, because a look-up inside `SUMPRODUCT` is worked out as an array.
        let hand = [0, 1].map(|axis| row.put(["hand x", "hand y"][axis], &player.pos[axis] + &ahead[axis]));
        let in_reach = self.within(&hand, STILL_REACH);
        let door = row.put("door", uses.then((in_reach * solid).largest(), 0.0));
        doors.record(row, &self.walls, &door);
        (pos, row.put("open", door.above(1.0).choose(player.open.and(door.spelt()).and("|"), player.open.clone())))
    }

    fn look(&mut self, camera: &Camera) -> Vec<Placed> {
        let ([x, y], [fx, fy]) = (&camera.pos, &camera.forward);
        for index in 0..self.typed_rows {
            let own = |field: &str| self.walls.cell(field, index);
            let mut row = self.seen.row(index);
            let [[a_ahead, a_right], [b_ahead, b_right]] = ["a", "b"].map(|end| {
                let (dx, dy) = (own(&format!("{end}x")) - x, own(&format!("{end}y")) - y);
                [
                    row.put(&format!("{end} ahead"), &dx * fx + &dy * fy),
                    row.put(&format!("{end} right"), &dy * fx - &dx * fy),
                ]
            });
            let cross = row.put("cross", &a_ahead * &b_right - &a_right * &b_ahead);
            let shows = all([camera.open.lacks(&own("blocks")), cross.abs().above(1e-7)]);
            row.put("p", shows.then((&b_right - &a_right) / &cross * NEARNESS_STEPS, 0.0));
            row.put("q", shows.then((&a_ahead - &b_ahead) / &cross * NEARNESS_STEPS, 0.0));
            row.put("rows to the end", num(self.typed_rows - index));
        }
        self.things.iter().map(|thing| (thing.pos.to_array().map(num), num(thing.sprite))).collect()
    }

    fn cast(&mut self, column: &mut Record<'_>, _: usize, slope: &Num, _: &[Num; 2], _: &Camera) -> Hit {
        let field = |name: &str| self.seen.field(name, self.typed_rows);
        let [sides_a, sides_b] =
            ["a", "b"].map(|end| field(&format!("{end} right")).many() - field(&format!("{end} ahead")).many() * slope);
        let is_crossed = (sides_a * sides_b).below(1e-18);
        let nearness = field("q").many() * slope + field("p").many();
        let nearest = column.put("nearness", (&is_crossed * &nearness).largest().int());
        // Of the walls that are as near as that, the earliest in the table wins, as in the renderer.
        let place = (is_crossed * nearness.at_least(&nearest) * field("rows to the end").many()).largest();
        let is_missed = nearest.below(1.0);
        let wall = column.put("row of Walls", is_missed.then(1.0, num(self.typed_rows + 1) - place));
        let seen = |name: &str| field(name).nth(&wall);
        let own = |name: &str| self.walls.field(name, self.count).nth(&wall);
        let depth = column.put("depth", is_missed.then(FAR, num(NEARNESS_STEPS) / (seen("p") + seen("q") * slope)));
        let [side_a, side_b] =
            ["a", "b"].map(|end| seen(&format!("{end} right")) - seen(&format!("{end} ahead")) * slope);
        let share = column.put("share of the wall", (&side_a / (&side_a - side_b)).or_on_error(0.0));
        let runs_forward =
            crate::formulas::expr::any([own("ux").above(0.0), all([own("ux").is(0.0), own("uy").above(0.0)])]);
        let on_wall = (own("offset") + &share * own("length")) * seen("cross").sign();
        let along = column.put(
            "along the wall",
            own("blocks").above(1.0).then(runs_forward.then(&share, num(1.0) - &share), on_wall),
        );
        Hit { depth, along, surface: own("surface"), shade: (own("ux").abs() * 2.0 + 0.499).int() }
    }

    fn hints(&self, camera: &Camera) -> Vec<(Truth, Text)> {
        let missing = self.walls.field("missing", self.count);
        let faulty = num(self.count) - missing.count_of(0.0) - missing.count_of(4.0);
        let mut hints = vec![(faulty.above(0.0), text("A row of the table lacks a number, and is left out."))];
        for exit in self.things.iter().filter(|thing| thing.kind == Kind::Exit).take(16) {
            let [dx, dy] = [0, 1].map(|axis| &camera.pos[axis] - exit.pos[axis]);
            hints.push(((&dx * &dx + &dy * &dy).below(0.25), text("You reached the exit!")));
        }
        hints
    }

    fn pages(self: Box<Self>) -> Vec<Page> {
        vec![self.symbols, self.walls, self.seen]
    }
}
