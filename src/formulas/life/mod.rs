//! Life in formulas. Each generation has its own cells, so there are no circular references.

mod rule_table;

use super::clock::{self, Clock, Run};
use super::playback;
use super::stage::{ScreenSpec, Stage};
use super::worksheet::{Anchor, FormulaSheet, TOP};
use crate::book::model::Workbook;
use crate::book::{At, Rect};
use crate::engine::life::{Join, Life, Painter, Surface};
use crate::expr::{Num, Range, any, num, text};
use crate::pixel::{Rgb, Size};
use crate::templates::life::{board_style, colour_by_state};
pub use rule_table::RuleTable;

/// The screen shares the window with the board.
const ROOM_PIXELS: (usize, usize) = (playback::ROOM_PIXELS.0 / 2, playback::ROOM_PIXELS.1);
/// A pixel is three quarters of a point, and letters need a little room.
const POINTS_PER_PIXEL: f64 = 0.6;
const BOARD_POINTS: (f64, f64) = (2.0, 10.0);

/// The board is the cells of `life.window`, which has the size of the `screen`.
pub fn workbook(
    life: &Life,
    painter: &Painter,
    rule_table: &RuleTable,
    screen: ScreenSpec,
    last: usize,
    fps: f64,
) -> Workbook {
    let size = screen.size;
    let run =
        Run { name: "Generation", noun: "generation", first: 0, step: 1, delays_ms: &vec![1000.0 / fps; last + 1] };
    let highest = life.rule.states() - 1;
    let marks = if highest == 1 { "1".into() } else { format!("1 to {highest}") };
    let help = [
        &*format!("Type {marks} in cells of the right-hand board, or clear them. {}", run.how_to_choose()),
        &*clock::how_to_play(size),
    ];
    let mut stage = playback::stage("Play", screen, ROOM_PIXELS, painter.palette(), help);
    let board = lay_out_board(&mut stage, life, size);
    let clock = Clock::new(&mut stage, &run);

    let about =
        "What a cell becomes. The digits of a row's number, from 0, are its state and then its counts of nine cells.";
    let mut rule_sheet = FormulaSheet::new("Rule", about);
    let lookup = rule_table.lay_out(&mut rule_sheet);
    let ink_of_state = rule_sheet.list("colours", 4, painter.inks().iter().copied().map(f64::from));

    let mut steps = Steps::new(size);
    let join = life.surface.map_or(Join::Nothing, |surface| surface.join);
    for number in 0..=last {
        steps.add(number, |sheet, (x, y), before| match before {
            None => typed_state(&board, x, y, highest),
            Some(at) => {
                let nine = sheet.numbers(Rect::cell(at).grown(1), Anchor::Neither);
                lookup.next(&sheet.number(at, Anchor::Neither), &nine)
            }
        });
        steps.fill_ring(number, join, rule_table.counts_dead_cells());
    }
    let all = steps.sheet.numbers(steps.cells(0).union(steps.cells(last)), Anchor::Both);
    let top = rule_sheet.named("rows above it", &clock.index * steps.rows_each());
    stage.draw(|x, y| ink_of_state.nth(all.at(&top + (y + 1), x + 1) + 1.0));
    let alive = num(size.cells()) - stage.ui.numbers(stage.screen, Anchor::Both).count_of(ink_of_state.values[0]);
    let hint = text(format!("The generation is a whole number from 0 to {last}."));
    stage.status(text("Alive: ").and(alive.to_text()), vec![clock.hint, (clock.is_invalid, hint)]);
    stage.finish([], [clock.sheet, rule_sheet, steps.sheet])
}

/// Adds the editable first generation to the right of the screen.
fn lay_out_board(stage: &mut Stage, life: &Life, size: Size) -> Range<String> {
    let board = Rect::sized(At::new(stage.screen.first.row, stage.screen.last.col + 2), size.width(), size.height());
    let points = (f64::from(stage.cell_pixels) * POINTS_PER_PIXEL).round().clamp(BOARD_POINTS.0, BOARD_POINTS.1);
    let colours: Vec<Rgb> = life.rule.colours();
    stage.ui.format(board, board_style(colours[0]).font_size(points as u8));
    for (at, state) in board.places().zip(life.states()).filter(|&(_, state)| state != 0) {
        stage.ui.set(at, f64::from(state));
    }
    stage.ui.worksheet.set_widths(board.first.col, vec![stage.cell_pixels; board.width()]);
    colour_by_state(&mut stage.ui.worksheet, board, &colours);
    stage.ui.define_name("Board", board)
}

/// Matches the board loader: a number is a state if there are more than two, and any other mark is state 1.
fn typed_state(board: &Range<String>, x: usize, y: usize, highest: usize) -> Num {
    let is_dead = any(["", "0", "."].map(|dead| board.typed(y + 1, x + 1).is(dead)));
    let marked = if highest == 1 { num(1.0) } else { board.typed_number(y + 1, x + 1, 1.0).int().clamp(0.0, highest) };
    is_dead.then(0.0, marked)
}

struct Steps {
    sheet: FormulaSheet,
    size: Size,
}

impl Steps {
    fn new(size: Size) -> Self {
        let about = "Each generation, under the last. The ring round each holds what lies past the edge: nothing, or the far side.";
        Self { sheet: FormulaSheet::new("Steps", about), size }
    }

    /// Rows per generation, including its border.
    fn rows_each(&self) -> usize {
        self.size.height() + 2
    }

    fn cells(&self, generation: usize) -> Rect {
        let first = At::new(TOP + 1, 2).plus(generation * self.rows_each(), 0);
        Rect::sized(first, self.size.width(), self.size.height())
    }

    /// `state` gets a cell's board position, and its address in the previous generation.
    fn add(&mut self, generation: usize, state: impl Fn(&FormulaSheet, (usize, usize), Option<At>) -> Num) {
        let cells = self.cells(generation);
        self.sheet.label(At::new(cells.first.row, 0), &format!("generation {generation}"));
        for at in cells.places() {
            let (x, y) = cells.offset(at);
            let before = generation.checked_sub(1).map(|before| self.cells(before).first.plus(y, x));
            self.sheet.put(at, state(&self.sheet, (x, y), before), Anchor::Neither);
        }
    }

    /// Fills a generation's border with the cells past its edges. `COUNTIF` skips blanks, so some rules need zeros.
    fn fill_ring(&mut self, generation: usize, join: Join, needs_zeros: bool) {
        let surface = Surface { join, width: self.size.width() as u64, height: self.size.height() as u64 };
        let cells = self.cells(generation);
        let ring = cells.grown(1);
        for at in ring.outline() {
            let (x, y) = ring.offset(at);
            match surface.cell_at(x as i64 - 1, y as i64 - 1) {
                Some((x, y)) => {
                    let seen = self.sheet.number(cells.first.plus(y as usize, x as usize), Anchor::Neither);
                    self.sheet.put(at, seen, Anchor::Neither);
                }
                None if needs_zeros => self.sheet.set(at, 0.0),
                None => {}
            }
        }
    }
}
