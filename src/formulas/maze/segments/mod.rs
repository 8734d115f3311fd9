//! A segment map in formulas. `SUMPRODUCT` tests every segment at once, for each step and for each ray.

mod doors;
mod table;

use self::doors::OpenedRows;
use self::table::{NUMBERS, Walls};
use super::level::{Camera, FAR, Hit, Level, Move, Placed, Player, Ray, Start, WALL};
use super::symbols::{Meaning, Symbols};
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::NORTH_SOUTH_SHADE;
use crate::engine::maze::geometry::segments::{Role, SHADE_ROUNDING, STILL_REACH, Segment, Segments, still_radius};
use crate::engine::maze::level::{Kind, Thing};
use crate::formulas::expr::{Many, Num, Range, Text, Truth, all, any, num, per_axis, text};
use crate::formulas::page::{Page, Record};
use crate::formulas::stage::Stage;

/// Nearness is this over depth, in whole numbers, so that rounding does not choose between two walls at their joint.
const NEARNESS_STEPS: f64 = (1u64 << 26) as f64;
/// A wall whose ends make less area than this with the camera is seen edge on, and has no nearness.
const EDGE_ON: f64 = 1e-7;
/// A ray crosses a wall if the sides that its ends are on multiply to less than this: to 0, but for rounding.
const TOUCHES_END: f64 = 1e-18;
/// Each exit nests one more `IF` in the status line.
const MOST_EXITS: usize = 16;
const EXIT_REACH: f64 = 0.5;

pub struct SegmentLevel {
    start: Start,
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
        let symbols = Symbols::new(maze, drawn.iter().map(|segment| table::meaning(segment)));
        let typed = table::lay_out(stage, &symbols, &drawn, level.unit);
        let surface = |meaning: Meaning| f64::from(meaning.surface().unwrap_or(0));
        let is_door = |meaning| f64::from(matches!(meaning, Meaning::Door { .. }) && segments.has_doors);
        let symbols = symbols.table(&[("surface", &surface), ("is a door", &is_door)]);
        let Walls { page: mut walls, count, .. } = Walls::new(&typed, &drawn, &obstacles, &symbols, level.unit);
        let seen = Page::new(
            "Seen",
            "Each wall from the camera: how far ahead and to the right its ends are, and its nearness as p + q × a ray's slope.",
        );
        let pose = maze.state.player.pose;
        Self {
            start: Start { pos: pose.pos.to_array().map(num), first_heading: pose.heading, turns: num(0.0) },
            radius: still_radius(level.radius),
            doors: segments.has_doors.then(|| OpenedRows::new(&mut walls, count)),
            things: level.things.clone(),
            typed_rows: typed.height(),
            count,
            symbols: symbols.page,
            walls,
            seen,
        }
    }

    fn of_walls(&self, field: &str) -> Range<f64> {
        self.walls.field(field, self.count)
    }

    fn of_seen(&self, field: &str) -> Range<f64> {
        self.seen.field(field, self.typed_rows)
    }

    /// For each segment, 1 if it is within `reach` of a point.
    fn within(&self, [x, y]: &[Num; 2], reach: f64) -> Many {
        let each = |field: &str| self.of_walls(field).many();
        let from_middle = each("ux") * x + each("uy") * y - each("middle");
        let is_past_end = from_middle.squared().at_least(each("half squared"));
        let past_end = from_middle.abs() - each("half");
        let aside = each("ux") * y - each("uy") * x - each("across");
        (aside.squared() + is_past_end * past_end.squared()).below(reach * reach)
    }

    /// The row of the nearest wall that a ray crosses, and whether it missed them all.
    fn nearest_wall(&self, column: &mut Record<'_>, slope: &Num) -> (Num, Truth) {
        let each = |field: &str| self.of_seen(field).many();
        let side_a = each("a right") - each("a ahead") * slope;
        let side_b = each("b right") - each("b ahead") * slope;
        let is_crossed = (side_a * side_b).below(TOUCHES_END);
        let nearness = each("q") * slope + each("p");
        let nearest = column.put("nearness", (&is_crossed * &nearness).largest().int());
        // Of the walls that are as near as that, the earliest in the table wins, as in the renderer.
        let from_end = (is_crossed * nearness.at_least(&nearest) * each("rows to the end")).largest();
        let is_missed = nearest.below(1.0);
        (column.put("row of Walls", is_missed.then(1.0, num(self.typed_rows + 1) - from_end)), is_missed)
    }
}

impl Level for SegmentLevel {
    fn start(&self) -> Start {
        self.start.clone()
    }

    fn make_move(&self, row: &mut Record<'_>, player: &Player, Move { step, ahead, uses }: Move) -> Player {
        let solid = match self.doors.as_ref().and_then(|doors| doors.still_shut(row, &self.walls)) {
            Some(is_shut) => is_shut * self.of_walls("blocks").many(),
            None => self.of_walls("blocks").many(),
        };
        let touched_at =
            |share: f64| self.within(&per_axis(|axis| &player.pos[axis] + &step[axis] * share), self.radius);
        let in_way = ((touched_at(0.5) + touched_at(1.0)) * &solid).total();
        let stands_still = all([step[0].is(0.0), step[1].is(0.0)]);
        let goes = row.put("goes", stands_still.then(0.0, in_way.is(0.0).flag()));
        let pos = row.put_xy("", per_axis(|axis| &player.pos[axis] + &step[axis] * &goes));
        let Some(doors) = &self.doors else { return Player { pos, open: player.open.clone() } };
        // In cells of their own, because a look-up inside `SUMPRODUCT` is worked out as an array.
        let hand = row.put_xy("hand", per_axis(|axis| &player.pos[axis] + &ahead[axis]));
        let door = row.put("door", uses.then((self.within(&hand, STILL_REACH) * solid).largest(), 0.0));
        doors.record(row, &self.walls, &door);
        let opened = player.open.and(door.spelt()).and("|");
        Player { pos, open: row.put("open", door.above(WALL).choose(opened, player.open.clone())) }
    }

    fn look(&mut self, camera: &Camera) -> Vec<Placed> {
        let [fx, fy] = &camera.forward;
        for index in 0..self.typed_rows {
            let own = |field: &str| self.walls.cell(field, index);
            let mut row = self.seen.row(index);
            let mut from_camera = |end: &str| {
                let dx = own(&format!("{end}x")) - &camera.pos[0];
                let dy = own(&format!("{end}y")) - &camera.pos[1];
                let ahead = row.put(&format!("{end} ahead"), &dx * fx + &dy * fy);
                (ahead, row.put(&format!("{end} right"), &dy * fx - &dx * fy))
            };
            let (a_ahead, a_right) = from_camera("a");
            let (b_ahead, b_right) = from_camera("b");
            let cross = row.put("cross", &a_ahead * &b_right - &a_right * &b_ahead);
            let shows = all([camera.open.lacks(&own("blocks")), cross.abs().above(EDGE_ON)]);
            row.put("p", shows.then((&b_right - &a_right) / &cross * NEARNESS_STEPS, 0.0));
            row.put("q", shows.then((&a_ahead - &b_ahead) / &cross * NEARNESS_STEPS, 0.0));
            row.put("rows to the end", num(self.typed_rows - index));
        }
        let placed = |thing: &Thing| Placed { pos: thing.pos.to_array().map(num), sprite: num(thing.sprite) };
        self.things.iter().map(placed).collect()
    }

    fn cast(&mut self, column: &mut Record<'_>, Ray { slope, .. }: &Ray, _: &Camera) -> Hit {
        let (wall, is_missed) = self.nearest_wall(column, slope);
        let seen = |field: &str| self.of_seen(field).nth(&wall);
        let own = |field: &str| self.of_walls(field).nth(&wall);
        let depth = column.put("depth", is_missed.then(FAR, num(NEARNESS_STEPS) / (seen("p") + seen("q") * slope)));
        let side_a = seen("a right") - seen("a ahead") * slope;
        let side_b = seen("b right") - seen("b ahead") * slope;
        let share = column.put("share of the wall", (&side_a / (&side_a - side_b)).or_on_error(0.0));
        let runs_forward = any([own("ux").above(0.0), all([own("ux").is(0.0), own("uy").above(0.0)])]);
        let on_door = runs_forward.then(&share, num(1.0) - &share);
        let on_wall = (own("offset") + &share * own("length")) * seen("cross").sign();
        let along = column.put("along the wall", own("blocks").above(WALL).then(on_door, on_wall));
        let shade = (own("ux").abs() * f64::from(NORTH_SOUTH_SHADE) + SHADE_ROUNDING).int();
        Hit { depth, along, surface: own("surface"), shade }
    }

    fn hints(&self, camera: &Camera) -> Vec<(Truth, Text)> {
        let missing = self.of_walls("missing");
        let half_filled = num(self.count) - missing.count_of(0.0) - missing.count_of(NUMBERS as f64);
        let mut hints = vec![(half_filled.above(0.0), text("A row of the table lacks a number, and is left out."))];
        for exit in self.things.iter().filter(|thing| thing.kind == Kind::Exit).take(MOST_EXITS) {
            let [dx, dy] = per_axis(|axis| &camera.pos[axis] - exit.pos[axis]);
            hints.push(((&dx * &dx + &dy * &dy).below(EXIT_REACH * EXIT_REACH), text("You reached the exit!")));
        }
        hints
    }

    fn pages(self: Box<Self>) -> Vec<Page> {
        vec![self.symbols, self.walls, self.seen]
    }
}
