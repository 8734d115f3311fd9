//! A stage that is played with keys: their column on the left, then the screen, and then a panel of help and a plan.
//!
//! The screen's rows stay put, and the keys below them scroll. Beside the screen, rows are merged into lines that can
//! be read.

mod completion;
mod keys;
mod plan;

use rust_xlsxwriter::{Format, FormatAlign};

pub use self::keys::{KeySet, Lines};
pub use self::plan::{PLAYER_COLOUR, on_plan};
use super::expr::{Num, Range};
use super::page::Anchor;
use super::stage::{GAP_PIXELS, Stage, field, prose};
use crate::book::{At, Rect};
use crate::pixel::{Palette, Size};
use crate::sink::xlsx::ordinary::Typing;

/// The room for the screen. With the status line it is 472 pixels high, which leaves six lines of keys under it in
/// LibreOffice at 1366×768, and is about all that Excel shows there. No more than that can be frozen.
const ROOM_PIXELS: (usize, usize) = (704, 448);
/// A line is at least this high.
const LEAST_LINE_PIXELS: u32 = 18;
const STATUS_PIXELS: u32 = 24;
const NUMBER_PIXELS: u32 = 40;
const KEYS_PIXELS: u32 = 116;
const PANEL_COLUMNS: usize = 17;
const PANEL_COLUMN_PIXELS: u32 = 21;
/// Of a column before the keys, which is there only so that a cell keeps its address.
const SLIVER_PIXELS: u32 = 1;

pub struct Console {
    pub stage: Stage,
    /// The keys' column. The lines' numbers are left of it.
    keys_col: u32,
    rows_a_line: usize,
    /// Lines beside the screen, and those that the panel has used.
    lines: usize,
    used_lines: usize,
}

impl Console {
    /// The keys are in column `keys_col`, which is not the first.
    pub fn new(size: Size, keys_col: u32, palette: &Palette) -> Self {
        let mut stage = Stage::new("Play", size, At::new(1, keys_col + 2), ROOM_PIXELS, palette);
        let (screen, pixels) = (stage.screen, stage.cell_pixels);
        let rows_a_line = LEAST_LINE_PIXELS.div_ceil(pixels) as usize;
        let lines = ROOM_PIXELS.1 / (rows_a_line * pixels as usize);
        let rows = (lines * rows_a_line).max(size.height());
        let panel = Rect::sized(At::new(screen.first.row, screen.last.col + 2), PANEL_COLUMNS, rows);
        stage.surface.decorate(move |sheet| {
            sheet.square_cells(Rect::sized(screen.first, 1, rows), pixels)?;
            sheet.set_column_range_width_pixels(panel.first.col as u16, panel.last.col as u16, PANEL_COLUMN_PIXELS)?;
            sheet.set_row_height_pixels(0, STATUS_PIXELS)?.set_freeze_panes(panel.last.row + 1, 0).map(drop)
        });
        for col in 0..keys_col - 1 {
            stage.surface.widen(col, SLIVER_PIXELS);
        }
        for (col, pixels) in (keys_col - 1..).zip([NUMBER_PIXELS, KEYS_PIXELS, GAP_PIXELS]) {
            stage.surface.widen(col, pixels);
        }
        stage.surface.caption(At::new(0, keys_col), "Keys", FormatAlign::Center);
        Self { stage, keys_col, rows_a_line, lines, used_lines: 0 }
    }

    /// The rows of a line, as cells of one column. The last beside the screen takes any rows that are left over.
    fn line(&self, index: usize, col: u32) -> Rect {
        let top = At::new(self.stage.screen.first.row, col);
        let beside = (self.lines * self.rows_a_line).max(self.stage.screen.height());
        match index + 1 {
            number if number < self.lines => Rect::sized(top.plus(index * self.rows_a_line, 0), 1, self.rows_a_line),
            number if number == self.lines => {
                Rect { first: top.plus(index * self.rows_a_line, 0), last: top.plus(beside - 1, 0) }
            }
            _ => Rect::cell(top.plus(beside + index - self.lines, 0)),
        }
    }

    /// Some columns of the panel, on its next line but `skipped`.
    fn in_panel(&self, skipped: usize, columns: std::ops::Range<usize>) -> Rect {
        let left = self.stage.screen.last.col + 2;
        let [first, last] =
            [columns.start, columns.end - 1].map(|col| self.line(self.used_lines + skipped, left + col as u32));
        first.union(last)
    }

    /// Takes a line of the panel for a caption and one cell, which has that name.
    fn labelled(&mut self, name: &str, format: Format) -> At {
        let (caption, cell) = (self.in_panel(0, 0..3), self.in_panel(0, 3..9));
        self.stage.surface.say(caption, name, prose().set_bold());
        self.stage.surface.join(cell, format.set_align(FormatAlign::Left));
        self.used_lines += 1;
        cell.first
    }

    pub fn show_number(&mut self, name: &str, number: Num) {
        let at = self.labelled(name, prose().set_bold());
        self.stage.surface.page.put(at, number, Anchor::Both);
        self.stage.surface.name(name, Rect::cell(at));
    }

    pub fn ask_number(&mut self, name: &str, number: f64) -> Range<String> {
        let at = self.labelled(name, field());
        self.stage.surface.page.set(at, number);
        self.stage.surface.name(name, Rect::cell(at))
    }

    /// Fills the rest of the panel, and adds how to go back and how to start again.
    pub fn help(&mut self, lines: &[&str]) {
        let again =
            "Ctrl+Z takes back a line. To start again, choose Keys in the Name Box, at the top left, and press Delete.";
        let rest = self.in_panel(0, 0..PANEL_COLUMNS).union(self.in_panel(self.lines - self.used_lines - 1, 0..1));
        let words = [lines, &[again]].concat().join("\n");
        self.stage.surface.say(rest, &words, prose().set_text_wrap().set_align(FormatAlign::Top).set_font_size(9));
    }
}
