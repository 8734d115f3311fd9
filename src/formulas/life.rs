//! Life in formulas. Every generation has cells of its own, so nothing refers to itself.

use rust_xlsxwriter::Workbook;

use super::clock::{self, Clock, Run};
use super::expr::{Num, Range, any, text};
use super::page::{Anchor, Page, TOP};
use super::player;
use super::stage::Stage;
use crate::author::life::{board_format, light_marks};
use crate::book::{At, Rect};
use crate::engine::Scene;
use crate::engine::life::{Edge, Life};
use crate::pixel::Size;
use crate::sink::xlsx::ordinary::Written;

/// The table of the rule has so many rows for a dead cell, and then those for a live one.
const ROWS_FOR_DEAD: usize = 10;
const MOST_NEIGHBOURS: usize = 8;
/// The screen shares the window with the board.
const ROOM_PIXELS: (usize, usize) = (player::ROOM_PIXELS.0 / 2, player::ROOM_PIXELS.1);
/// A pixel is three quarters of a point, and letters need a little room.
const POINTS_A_PIXEL: f64 = 0.6;
const BOARD_POINTS: (f64, f64) = (2.0, 10.0);

/// The board is the cells of `life.window`, which has this `size`.
pub fn write(workbook: &mut Workbook, life: &Life, size: Size, last: usize, fps: f64) -> Written {
    let run =
        Run { name: "Generation", noun: "generation", first: 0, step: 1, delays_ms: &vec![1000.0 / fps; last + 1] };
    let help = [
        &*format!("Type 1 in cells of the right-hand board, or clear them. {}", run.how_to_choose()),
        &*clock::how_to_play(size),
    ];
    let mut stage = player::stage("Play", size, ROOM_PIXELS, &life.palette(), help);
    let board = lay_out_board(&mut stage, life, size);
    let clock = Clock::new(&mut stage, &run);

    let mut rule_page = Page::new(
        "Rule",
        "What a cell becomes, by its live neighbours: first for a dead cell with 0 to 9 of them, then for a live one.",
    );
    let fate = |counts: u16, neighbours: usize| f64::from(counts >> neighbours & 1);
    let births = (0..ROWS_FOR_DEAD).map(|neighbours| fate(life.rule.birth, neighbours));
    let survivals = (0..=MOST_NEIGHBOURS).map(|neighbours| fate(life.rule.survival, neighbours));
    let rule = rule_page.list(&life.rule.to_string(), 3, &births.chain(survivals).collect::<Vec<_>>());

    let mut steps = Steps::new(size);
    for number in 0..=last {
        steps.add(number, &board, &rule);
        if life.edge() == Edge::Wrap {
            steps.wrap(number);
        }
    }
    let all = steps.page.numbers(steps.cells(0).union(steps.cells(last)), Anchor::Both);
    let top = rule_page.named("rows above it", &clock.index * steps.rows_each());
    stage.draw(|x, y| all.at(&top + (y + 1), x + 1).is(1.0).then(f64::from(life.live), f64::from(life.dead)));
    let alive = stage.surface.page.numbers(stage.screen, Anchor::Both).count_of(life.live.into());
    let hint = text(&*format!("The generation is a whole number from 0 to {last}."));
    stage.status(text("Alive: ").and(alive.spelt()), vec![clock.hint, (clock.is_astray, hint)]);
    stage.write(workbook, [], [clock.page, rule_page, steps.page])
}

/// The first generation, to be edited, right of the screen.
fn lay_out_board(stage: &mut Stage, life: &Life, size: Size) -> Range<String> {
    let board = Rect::sized(At::new(stage.screen.first.row, stage.screen.last.col + 2), size.width(), size.height());
    let points = (f64::from(stage.cell_pixels) * POINTS_A_PIXEL).round().clamp(BOARD_POINTS.0, BOARD_POINTS.1);
    stage.surface.page.format(board, board_format().set_font_size(points));
    for streak in life.streaks() {
        for x in (streak.x..streak.x + streak.length).filter(|&x| life.window.contains(x, streak.y)) {
            let at = board.first.plus((streak.y - life.window.top) as usize, (x - life.window.left) as usize);
            stage.surface.page.set(at, 1.0);
        }
    }
    let pixels = stage.cell_pixels;
    stage.surface.decorate(move |sheet| {
        sheet.set_column_range_width_pixels(board.first.col as u16, board.last.col as u16, pixels)?;
        light_marks(sheet, board)
    });
    stage.surface.name("Board", board)
}

struct Steps {
    page: Page,
    size: Size,
}

impl Steps {
    fn new(size: Size) -> Self {
        let about = "Each generation, under the last. The ring round each holds what lies past the edge: nothing, or the far side.";
        Self { page: Page::new("Steps", about), size }
    }

    /// With its ring.
    fn rows_each(&self) -> usize {
        self.size.height() + 2
    }

    fn cells(&self, generation: usize) -> Rect {
        let first = At::new(TOP + 1, 2).plus(generation * self.rows_each(), 0);
        Rect::sized(first, self.size.width(), self.size.height())
    }

    fn add(&mut self, generation: usize, board: &Range<String>, rule: &Range<f64>) {
        let cells = self.cells(generation);
        self.page.label(At::new(cells.first.row, 0), &format!("generation {generation}"));
        for at in cells.places() {
            let (x, y) = cells.offset(at);
            let cell = match generation {
                0 => any(["", "0", "."].map(|dead| board.typed(y + 1, x + 1).is(dead))).then(0.0, 1.0),
                _ => self.after(self.cells(generation - 1).first.plus(y, x), rule),
            };
            self.page.put(at, cell, Anchor::Neither);
        }
    }

    /// What the cell `at` becomes.
    fn after(&self, at: At, rule: &Range<f64>) -> Num {
        let around = self.page.numbers(Rect::sized(At::new(at.row - 1, at.col - 1), 3, 3), Anchor::Neither);
        // The sum has counted the cell itself once already.
        rule.nth(around.sum() + self.page.number(at, Anchor::Neither) * (ROWS_FOR_DEAD - 1) + 1.0)
    }

    /// Fills a generation's ring from its far sides.
    fn wrap(&mut self, generation: usize) {
        let (width, height) = (self.size.width(), self.size.height());
        let first = self.cells(generation).first;
        let ring = Rect::sized(At::new(first.row - 1, first.col - 1), width + 2, height + 2);
        for at in ring.outline() {
            let (x, y) = ring.offset(at);
            let far_side = first.plus((y + height - 1) % height, (x + width - 1) % width);
            self.page.put(at, self.page.number(far_side, Anchor::Neither), Anchor::Neither);
        }
    }
}
