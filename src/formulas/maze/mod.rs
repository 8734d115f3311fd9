//! The raycaster in formulas. A grid and a segment table each supply the walk and the rays; the picture is shared.

mod doors;
mod grid;
mod picture;
mod segments;
mod start;
mod symbols;

use rust_xlsxwriter::Workbook;

use super::expr::{Num, Range, Text, Truth, num, text};
use super::page::{Page, TOP};
use super::stage::{Keys, MOST_KEYS, Stage};
use crate::book::At;
use crate::engine::Scene;
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::{Walls, direction};
use crate::engine::maze::rules::STILL_STEPS;
use crate::pixel::Size;
use crate::sink::xlsx::ordinary::Written;

const KEYS: &str = "wsadzcef";
const USE_KEY: f64 = 7.0;
/// A turn is 15°.
const HEADINGS: usize = 24;
/// The depth of a ray that hits nothing, and the mark for an empty place in a list.
const FAR: f64 = 1e12;
/// The list of what does not block the way: 0 is the floor, and opened doors are added.
const NOTHING_OPEN: &str = "|0|";

/// Where the player is after some keys.
#[derive(Clone)]
struct Player {
    pos: [Num; 2],
    /// Turns to the right of the first heading, from 0 to 23.
    turns: Num,
    open: Text,
}

struct Camera {
    pos: [Num; 2],
    forward: [Num; 2],
    open: Text,
}

/// What a column's ray meets.
struct Hit {
    depth: Num,
    along: Num,
    surface: Num,
    shade: Num,
}

/// A thing's place and sprite, from 0. The sprite is −1 where the list has no thing.
type Placed = ([Num; 2], Num);

/// A kind of map, as formulas.
trait Level {
    /// Where the player starts, and how many turns from the first heading.
    fn start(&self) -> ([Num; 2], Num);
    /// The player after a key whose step is `step`. `ahead` is half a cell forward.
    fn key(
        &self,
        row: &mut super::page::Record<'_>,
        player: &Player,
        uses: Truth,
        step: [Num; 2],
        ahead: [Num; 2],
    ) -> ([Num; 2], Text);
    /// Works out what depends on the camera but not on the column. Gives the things.
    fn look(&mut self, camera: &Camera) -> Vec<Placed>;
    fn cast(
        &mut self,
        column: &mut super::page::Record<'_>,
        x: usize,
        slope: &Num,
        ray: &[Num; 2],
        camera: &Camera,
    ) -> Hit;
    fn hints(&self, camera: &Camera) -> Vec<(Truth, Text)>;
    fn pages(self: Box<Self>) -> Vec<Page>;
}

pub fn write(workbook: &mut Workbook, maze: &Maze, size: Size) -> Written {
    let help = [
        "Type keys in the yellow column: w s walk, a d turn, z c sidestep, e opens a door.",
        "Clear them to go back. Edit the map, and the view follows.",
    ];
    let mut stage = Stage::new("Play", size, 1, &maze.palette(), help);
    let (keys, typed) = stage.keys(KEYS);
    let mut level: Box<dyn Level> = match &maze.level().walls {
        Walls::Grid(walls) => Box::new(grid::GridLevel::new(&mut stage, maze, walls)),
        Walls::Segments(walls) => Box::new(segments::SegmentLevel::new(&mut stage, maze, walls)),
    };
    let mut view = Page::new(
        "Camera",
        "Where the keys have left the player; and for each of the 24 headings, its direction and a step along it.",
    );
    let first_heading = if maze.level().is_heading_guessed && matches!(maze.level().walls, Walls::Grid(_)) {
        90.0
    } else {
        maze.state.player.pose.heading
    };
    let way = |turns: usize| direction(first_heading + 15.0 * turns as f64);
    let mut table = |label: &str, col: u32, value: &dyn Fn(usize) -> f64| {
        view.block(label, At::new(TOP, col), (1, HEADINGS), |_, turns| num(value(turns)))
    };
    let directions =
        [0, 1].map(|axis| table(["forward x", "forward y"][axis], 3 + axis as u32, &|turns| way(turns)[axis]));
    let steps = [0, 1].map(|axis| {
        table(["step x", "step y"][axis], 5 + axis as u32, &|turns| {
            (way(turns)[axis] * STILL_STEPS / 2.0).round() / STILL_STEPS
        })
    });
    let bearings = view.block("turns from ahead, by key", At::new(TOP, 8), (1, KEYS.len() + 1), |_, key| {
        num([-1.0, 0.0, 12.0, -1.0, -1.0, 18.0, 6.0, -1.0, -1.0][key])
    });

    let (walk_page, player) = walk(&*level, &keys, &steps, &bearings);
    let camera = Camera {
        pos: [0, 1].map(|axis| view.named(["x", "y"][axis], player.pos[axis].clone())),
        forward: [0, 1]
            .map(|axis| view.named(["forward x", "forward y"][axis], directions[axis].nth(&player.turns + 1.0))),
        open: view.named("open", player.open),
    };
    let picture_pages = picture::draw(&mut stage, maze, size, &mut *level, &camera);
    stage.status([keys.hints(), level.hints(&camera)].concat(), keys.echo());
    stage.write(workbook, [typed, walk_page, view].into_iter().chain(level.pages()).chain(picture_pages))
}

fn walk(level: &dyn Level, keys: &Keys, steps: &[Range<f64>; 2], bearings: &Range<f64>) -> (Page, Player) {
    let mut page = Page::new(
        "Walk",
        "A row for each key: the heading, the step, and where that ends. Positions are whole numbers of 1/4096 cell.",
    );
    let (pos, turns) = level.start();
    let mut player = Player { pos, turns, open: text(NOTHING_OPEN) };
    for index in 0..MOST_KEYS {
        let mut row = page.row(index);
        let key = row.put("key", keys.nth(index));
        let turns = row.put("turns", (&player.turns + key.is(4.0).count() - key.is(3.0).count()).modulo(HEADINGS));
        let bearing = bearings.nth(&key + 1.0);
        let step = [0, 1].map(|axis| {
            row.put(
                ["step x", "step y"][axis],
                bearing.below(0.0).then(0.0, steps[axis].nth((&turns + &bearing).modulo(HEADINGS) + 1.0)),
            )
        });
        let (pos, open) =
            level.key(&mut row, &player, key.is(USE_KEY), step, steps.each_ref().map(|steps| steps.nth(&turns + 1.0)));
        player = Player { pos, turns, open };
    }
    (page, player)
}
