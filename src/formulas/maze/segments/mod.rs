//! A segment map in formulas. `SUMPRODUCT` tests every segment at once, for each step and for each ray.

mod doors;
mod table;

use self::doors::OpenedRows;
use self::table::NUMBERS;
use super::level::{Billboard, Camera, FAR, Hit, Level, Move, Player, REACHED_EXIT, Ray, Start, View, WALL};
use crate::engine::game::walk::{self, CELL};
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::NORTH_SOUTH_SHADE;
use crate::engine::maze::geometry::segments::{Role, SHADE_ROUNDING, Segment, Segments, WALK_REACH, walk_radius};
use crate::engine::maze::level::{Kind, Thing};
use crate::expr::integer::{IntExpr, Pool};
use crate::expr::{Array, Num, Range, Text, Truth, all, any, num, per_axis, text};
use crate::formulas::console::Console;
use crate::formulas::emitter::CellEmitter;
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::symbols::SymbolTable;
use crate::formulas::worksheet::{FormulaSheet, Record};

/// Nearness is this over depth, as an integer, so that rounding does not choose between two walls at their joint.
const NEARNESS_STEPS: f64 = (1u64 << 26) as f64;
/// A wall whose ends have a smaller cross product than this is seen edge on, and has no nearness.
const EDGE_ON: f64 = 1e-7;
/// A ray crosses a wall if the product of its ends' signed distances is below this: 0, allowing for rounding.
const TOUCHES_END: f64 = 1e-18;
/// Each exit nests one more `IF` in the status line.
const MAX_EXITS: usize = 16;
const EXIT_REACH: f64 = 0.5;

pub struct SegmentLevel {
    start: Start,
    radius: f64,
    /// None if the map came with no door.
    doors: Option<OpenedRows>,
    things: Vec<Thing>,
    /// Rows in the editable table. `count` also includes the outlines of barrels and one empty row.
    typed_rows: usize,
    count: usize,
    /// The map's own units in one cell.
    unit: f64,
    map: MapSheet,
    symbols: FormulaSheet,
    walls: FormulaSheet,
    seen: FormulaSheet,
}

impl SegmentLevel {
    pub fn new(maze: &Maze, segments: &Segments) -> Self {
        let level = maze.level();
        let (obstacles, drawn): (Vec<&Segment>, Vec<&Segment>) =
            segments.list.iter().partition(|segment| segment.role == Role::Obstacle);
        let mut alphabet = maze.state.world.alphabet.clone();
        let numbers: Vec<u32> = drawn.iter().map(|segment| alphabet.number("", table::meaning(segment))).collect();
        alphabet.name_the_rest();
        let keyed = super::symbols::of(maze, &alphabet);
        let mut symbols = SymbolTable::new(&keyed);
        let meanings = || alphabet.symbols.iter().map(|symbol| symbol.meaning);
        symbols.add("surface", meanings().map(|meaning| f64::from(meaning.surface.unwrap_or(0))), 0.0);
        let is_door = meanings().map(|meaning| f64::from(meaning.kind == Kind::Door && segments.has_doors));
        symbols.add("is a door", is_door, 0.0);

        let mut map = MapSheet::new(0, "The walls");
        let rows: Vec<(&Segment, &str)> =
            drawn.iter().zip(numbers).map(|(&segment, number)| (segment, &*keyed[number as usize].text)).collect();
        let typed = table::lay_out(&mut map, &rows, level.unit);
        map.key(keyed.iter().zip(meanings()).filter_map(|(symbol, meaning)| meaning.surface.map(|_| symbol)));
        let (mut walls, count) = table::walls_sheet(&typed, &drawn, &obstacles, &symbols, level.unit);
        let about = "Each wall from the camera: how far ahead and to the right its ends are, and its nearness as p + q × a ray's slope.";
        let seen = FormulaSheet::new("Seen", about);
        let pose = maze.state.player.pose;
        Self {
            start: Start { pos: pose.pos.to_array().map(num), first_heading: pose.heading, turns: num(0.0) },
            radius: walk_radius(level.radius),
            doors: segments.has_doors.then(|| OpenedRows::new(&mut walls, count)),
            things: level.things.clone(),
            typed_rows: typed.height(),
            count,
            unit: level.unit,
            map,
            symbols: symbols.sheet,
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
    fn within(&self, [x, y]: &[Num; 2], reach: f64) -> Array {
        let each = |field: &str| self.of_walls(field).array();
        let from_middle = each("ux") * x + each("uy") * y - each("middle");
        let is_past_end = from_middle.squared().at_least(each("half squared"));
        let past_end = from_middle.abs() - each("half");
        let aside = each("ux") * y - each("uy") * x - each("across");
        (aside.squared() + is_past_end * past_end.squared()).below(reach * reach)
    }

    /// The row of the nearest wall that a ray crosses, and whether it missed them all.
    fn nearest_wall(&self, column: &mut Record<'_>, slope: &Num) -> (Num, Truth) {
        let each = |field: &str| self.of_seen(field).array();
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
            Some(is_shut) => is_shut * self.of_walls("blocks").array(),
            None => self.of_walls("blocks").array(),
        };
        let pool = &Pool::default();
        let is_touching = |halves: [IntExpr<'_>; 2]| {
            let point = halves.map(|halves| halves.expr() / (2 * CELL) as f64);
            pool.boolean((self.within(&point, self.radius) * &solid).sum_product().above(0.0))
        };
        let [from, step] = [player.pos.clone(), step].map(|pair| pair.map(|part| pool.integer(part)));
        let pos = walk::step_whole(&mut CellEmitter { pool, sink: row }, from, step, is_touching).map(IntExpr::expr);
        let Some(doors) = &self.doors else { return Player { pos, open: player.open.clone() } };
        // In separate cells, because a look-up inside `SUMPRODUCT` is evaluated as an array.
        let hand = row.put_xy("hand", per_axis(|axis| (&player.pos[axis] + &ahead[axis]) / CELL as f64));
        let door = row.put("door", uses.then((self.within(&hand, WALK_REACH) * solid).largest(), 0.0));
        doors.record(row, &self.walls, &door);
        let opened = player.open.and(door.to_text()).and("|");
        Player { pos, open: row.put("open", door.above(WALL).choose(opened, player.open.clone())) }
    }

    fn show_player(&mut self, _: &mut Console, camera: &Camera, _: Num) {
        let [x, y] = per_axis(|axis| (&camera.pos[axis] * self.unit + 0.5).int().to_text());
        self.map
            .set_subtitle(text("You are near ").and(x).and(", ").and(y).and(". Edit the walls, and the view follows."));
    }

    fn status_suffix(&self, camera: &Camera) -> Text {
        let exits = self.things.iter().filter(|thing| thing.kind == Kind::Exit).take(MAX_EXITS);
        exits.fold(text(""), |elsewhere, exit| {
            let [dx, dy] = per_axis(|axis| &camera.pos[axis] - exit.pos[axis]);
            (&dx * &dx + &dy * &dy).below(EXIT_REACH * EXIT_REACH).choose(text(REACHED_EXIT), elsewhere)
        })
    }

    fn hints(&self) -> Vec<(Truth, Text)> {
        let missing = self.of_walls("missing");
        let first_with = |count: usize| missing.position(count).if_error(FAR);
        let first = (2..NUMBERS).fold(first_with(1), |first, count| first.min(first_with(count)));
        let row = (&first + f64::from(self.map.next_grid(1, 1).first.row + 1)).to_text();
        let hint = self.map.place(text("row ").and(row)).and(": this wall lacks a number, and is left out.");
        vec![(first.below(FAR), hint)]
    }

    fn sheets(self: Box<Self>) -> (FormulaSheet, Vec<FormulaSheet>) {
        (self.map.ui, vec![self.symbols, self.walls, self.seen])
    }
}

impl View for SegmentLevel {
    fn look(&mut self, camera: &Camera) -> Vec<Billboard> {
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
        let placed = |thing: &Thing| Billboard { pos: thing.pos.to_array().map(num), sprite: num(thing.sprite) };
        self.things.iter().map(placed).collect()
    }

    fn cast(&mut self, column: &mut Record<'_>, Ray { slope, .. }: &Ray, _: &Camera) -> Hit {
        let (wall, is_missed) = self.nearest_wall(column, slope);
        let seen = |field: &str| self.of_seen(field).nth(&wall);
        let own = |field: &str| self.of_walls(field).nth(&wall);
        let depth = column.put("depth", is_missed.then(FAR, num(NEARNESS_STEPS) / (seen("p") + seen("q") * slope)));
        let side_a = seen("a right") - seen("a ahead") * slope;
        let side_b = seen("b right") - seen("b ahead") * slope;
        let share = column.put("share of the wall", (&side_a / (&side_a - side_b)).if_error(0.0));
        let runs_forward = any([own("ux").above(0.0), all([own("ux").is(0.0), own("uy").above(0.0)])]);
        let on_door = runs_forward.then(&share, num(1.0) - &share);
        let on_wall = (own("offset") + &share * own("length")) * seen("cross").sign();
        let along = column.put("along the wall", own("blocks").above(WALL).then(on_door, on_wall));
        let shade = (own("ux").abs() * f64::from(NORTH_SOUTH_SHADE) + SHADE_ROUNDING).int();
        Hit { depth, along, surface: own("surface"), shade }
    }
}
