//! The box in the panel that shows a game's question.

use super::{Console, PANEL_COLUMN_PIXELS, PANEL_COLUMNS};
use crate::book::model::style::{prose, unseen};
use crate::book::model::wrapping::{line_pixels, lines_of};
use crate::book::model::{Align, Condition, Rule};
use crate::book::{At, Rect, column_letters};
use crate::engine::game::question::{ASKING, RIGHT, WRONG};
use crate::expr::{Num, Text};
use crate::pixel::Rgb;

/// The largest that fits is used.
const FONT_POINTS: [u8; 4] = [12, 11, 9, 8];
/// The box's least height, one that leaves room for a plan of five lines, and the most that the panel can spare.
const MIN_PIXELS: usize = 100;
const USUAL_PIXELS: usize = 140;
const MAX_PIXELS: usize = 220;
const PADDING_PIXELS: usize = 24;
const FILLS: [(i64, Rgb); 3] = [(ASKING, Rgb::hex(0xFFF4B0)), (WRONG, Rgb::hex(0xFFD9D2)), (RIGHT, Rgb::hex(0xB7EBBE))];

impl Console {
    /// The box is large enough for each of `texts`, and its colour tells the question's `stage`.
    pub fn show_question(&mut self, shown: Text, stage: &Num, texts: &[String]) {
        let width = PANEL_COLUMNS * PANEL_COLUMN_PIXELS as usize - PADDING_PIXELS;
        let height = |points: u8| {
            texts.iter().map(|text| lines_of(text, width, points)).max().unwrap_or(1) * line_pixels(points)
        };
        let points = FONT_POINTS.into_iter().find(|&points| height(points) <= USUAL_PIXELS).unwrap_or(FONT_POINTS[3]);
        let lines = height(points).clamp(MIN_PIXELS, MAX_PIXELS).div_ceil(self.line_pixels());
        let lines = lines.min(self.lines.saturating_sub(self.used_lines + 2)).max(1);
        let cells = self.in_panel(0, 0..PANEL_COLUMNS).union(self.in_panel(lines - 1, 0..1));
        self.used_lines += lines;

        // A conditional format may test only a cell of its own sheet.
        let stage_at = At::new(0, cells.last.col + 1);
        let ui = &mut self.stage.ui;
        ui.show(Rect::cell(stage_at), stage.clone(), unseen());
        let style = prose().wrapped().font_size(points).align(Align::Left).indent(1).boxed(Rgb::hex(0xC8C8CE));
        ui.show(cells, shown, style);
        ui.define_name("Question", Rect::cell(cells.first));
        for (own, fill) in FILLS {
            let condition = Condition::formula(format!("=${}$1={own}", column_letters(stage_at.col)));
            ui.worksheet.rules.push(Rule { range: cells, condition, fill: Some(fill), font_colour: None });
        }
    }
}
