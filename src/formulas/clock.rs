//! Choosing one of a run's frames: by the number that is typed, or by the time.

use super::playback;
use super::stage::Stage;
use super::worksheet::{FormulaSheet, TOP};
use crate::book::At;
use crate::book::model::SpinButton;
use crate::expr::{Num, Range, Text, Truth, all, any, num, text};
use crate::pixel::Size;
use crate::schema::{CLOCK_SHEET, DELAYS_LABEL, SECONDS_PER_DAY};

const MS_PER_DAY: f64 = 1000.0 * SECONDS_PER_DAY;
/// A start within the next hour is waited for. One that is further ahead was yesterday.
const WAITING_MS: f64 = MS_PER_DAY / 24.0;
/// A larger screen takes longer to recalculate than a held key takes to repeat, so it is never painted.
const MAX_CELLS_WITH_F9_HELD: usize = 96 * 64;

/// The numbering and timing of a sequence of frames.
pub struct Run<'a> {
    /// The input cell's name: `Frame` or `Generation`.
    pub name: &'static str,
    /// The word for one frame, in lower case.
    pub noun: &'static str,
    pub first: u64,
    pub step: u64,
    pub delays_ms: &'a [f64],
}

pub struct Clock {
    pub sheet: FormulaSheet,
    /// The 0-based index of the current frame.
    pub index: Num,
    pub number: Num,
    /// The typed number matches no frame, and the clock is not in use.
    pub is_invalid: Truth,
    /// A status hint for when `Start` holds no valid time.
    pub hint: (Truth, Text),
}

pub fn plays_with_f9_held(size: Size) -> bool {
    size.cells() <= MAX_CELLS_WITH_F9_HELD
}

/// A line of help.
pub fn how_to_play(size: Size) -> String {
    let press = if plays_with_f9_held(size) { "hold F9" } else { "tap F9 again and again" };
    // Google Sheets has no key that recalculates, and moves its clock on only once a minute.
    format!(
        "In Excel or LibreOffice it also plays: stamp the time in Start with Ctrl+Shift+semicolon, and {press}. Clear Start to stop."
    )
}

impl Run<'_> {
    pub fn last(&self) -> u64 {
        self.first + (self.delays_ms.len() as u64 - 1) * self.step
    }

    /// A line of help.
    pub fn how_to_choose(&self) -> String {
        format!("Type a {} from {} to {} in {}.", self.noun, self.first, self.last(), self.name)
    }
}

impl Clock {
    /// Adds the frame number and start time inputs to the stage.
    pub fn new(stage: &mut Stage, run: &Run<'_>) -> Self {
        let start_cell = playback::start_cell(stage);
        let button = SpinButton {
            cell: playback::NUMBER_CELL,
            first: run.first,
            last: run.last(),
            step: run.step,
            pixels: playback::SPIN_PIXELS,
        };
        let number_cell = playback::number_cell(stage, run.name, button);

        let about = "Which frame shows: the one that the time since Start has reached, or else the one that was typed, or else one for the time of day.";
        let mut sheet = FormulaSheet::new(CLOCK_SHEET, about);
        let typed = sheet.named("typed number", number_cell.typed_number(1, 1, -1.0));
        let start = sheet.named("typed start", start_cell.typed_number(1, 1, -1.0));
        let has_start = start.at_least(0.0);
        let plays = sheet.named("plays", any([has_start.clone(), number_cell.typed(1, 1).is("")]).flag()).is(1.0);
        // Only the time of day counts, since the stamp has no date.
        let since_start = ((Num::now() - start.max(0.0)).modulo(1.0) * MS_PER_DAY).int();
        let since_start = sheet.named("ms since the start", plays.then(since_start, 0.0));
        let is_waiting = all([has_start, since_start.above(MS_PER_DAY - WAITING_MS)]);
        let (starts_ms, length_ms) = write_timeline(&mut sheet, run.delays_ms);
        let moment = sheet.named("ms into the run", is_waiting.then(0.0, since_start.modulo(length_ms)));

        let by_number = ((&typed - run.first as f64) / run.step as f64).clamp(0.0, run.delays_ms.len() - 1).int();
        let index = sheet.named("frames before it", plays.then(starts_ms.last_at_most(&moment) - 1.0, by_number));
        let number = sheet.named("its number", &index * run.step as f64 + num(run.first as f64));
        stage.repaint_with(&index);
        let is_invalid = (plays.count() + typed.is(&number).count()).is(0.0);
        let is_no_time = all([start.below(0.0), start_cell.typed(1, 1).length().above(0.0)]);
        Self { sheet, index, number, is_invalid, hint: (is_no_time, text("Start takes a time, such as 14:05:30.")) }
    }
}

/// Lists the frames' delays. Returns each frame's start time, and the total duration.
fn write_timeline(sheet: &mut FormulaSheet, delays_ms: &[f64]) -> (Range<f64>, f64) {
    const FIRST_COLUMN: u32 = 3;
    // To the microsecond, which every program saves again unchanged.
    let rounded = |ms: f64| (ms * 1000.0).round() / 1000.0;
    sheet.list(DELAYS_LABEL, FIRST_COLUMN, delays_ms.iter().map(|&ms| rounded(ms)));
    let mut length_ms = 0.0;
    let starts_ms = sheet.block("starts at (ms)", At::new(TOP, FIRST_COLUMN + 1), (1, delays_ms.len()), |_, index| {
        let start_ms = rounded(length_ms);
        length_ms += delays_ms[index];
        num(start_ms)
    });
    (starts_ms, rounded(length_ms).max(1.0))
}
