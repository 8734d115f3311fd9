//! A stage with keyboard input: help on the left, then the screen, then a panel with a minimap (the "plan").
//!
//! Those rows are frozen, and the column of keys scrolls below them. The panel merges screen rows into lines tall
//! enough for text.

mod completion;
mod keys;
mod plan;
mod question;

pub use self::keys::{KeySet, Lines};
pub use self::plan::{PLAYER_COLOUR, UNSEEN_ON_PLAN, on_plan};
use super::stage::{GAP_PIXELS, ScreenSpec, Stage, WARNING_COLOUR, field};
use super::worksheet::Anchor;
use crate::book::model::style::prose;
use crate::book::model::{Align, ENABLE_EDITING, Style};
use crate::book::{At, Rect};
use crate::expr::{Num, Range, Text, num, text};
use crate::pixel::Palette;

/// With more frozen, a laptop's browser, or Excel at 150% scaling, has no room left for the keys.
const MAX_FROZEN_PIXELS: u32 = 340;
/// The room for the screen.
const ROOM_PIXELS: (usize, usize) = (704, (MAX_FROZEN_PIXELS - STATUS_PIXELS) as usize);
/// A line is at least this high.
const MIN_LINE_PIXELS: u32 = 18;
const STATUS_PIXELS: u32 = 20;
const NUMBER_PIXELS: u32 = 40;
const KEYS_PIXELS: u32 = 116;
const PANEL_COLUMNS: usize = 17;
const PANEL_COLUMN_PIXELS: u32 = 21;
/// The width of a spacer column before the keys, which exists only so that a cell keeps its address.
const SLIVER_PIXELS: u32 = 1;

const TYPING_HELP: [&str; 3] = [
    ENABLE_EDITING,
    "Ctrl+Z takes back a line. To start again, choose Keys in the Name Box, at the top left, and press Delete.",
    "Type keys in the yellow column, line under line, and press Enter. ↓",
];
const SAVING_HELP: [&str; 4] = [
    "↑ Save code. To play on:",
    "1. Write it down. Do not paste it: it is a formula.",
    "2. Choose Keys in the Name Box, at the top left, and press Delete.",
    "3. Type it alone on line 1, and keys under it. ↓",
];

pub struct Console {
    pub stage: Stage,
    /// The keys' column. Line numbers are in the column to its left.
    keys_col: u32,
    /// The number of rows beside the screen: at least the screen's height.
    rows: usize,
    rows_per_line: usize,
    /// The number of lines in the panel.
    lines: usize,
    used_lines: usize,
}

impl Console {
    /// The keys are in column `keys_col`, which is not the first.
    pub fn new(spec: ScreenSpec, keys_col: u32, palette: &Palette) -> Self {
        let mut stage = Stage::new("Play", spec, At::new(1, keys_col + 2), ROOM_PIXELS, palette);
        let (screen, pixels) = (stage.screen, stage.cell_pixels);
        let rows = (ROOM_PIXELS.1 / pixels as usize).max(screen.height());
        let rows_per_line = MIN_LINE_PIXELS.div_ceil(pixels) as usize;
        let panel = Rect::sized(At::new(screen.first.row, screen.last.col + 2), PANEL_COLUMNS, rows);
        // Even at a pixel a cell, a very tall screen would leave no room to scroll in.
        let is_frozen = spec.cell_pixels.is_some() || screen.height() <= ROOM_PIXELS.1;
        let sheet = &mut stage.ui.worksheet;
        sheet.square_cells(Rect::sized(screen.first, 1, rows), pixels);
        sheet.set_widths(panel.first.col, [PANEL_COLUMN_PIXELS; PANEL_COLUMNS]);
        sheet.set_widths(0, (1..keys_col).map(|_| SLIVER_PIXELS).chain([NUMBER_PIXELS, KEYS_PIXELS, GAP_PIXELS]));
        sheet.row_heights.insert(0, STATUS_PIXELS);
        sheet.frozen_rows = if is_frozen { panel.last.row + 1 } else { 0 };
        Self { stage, keys_col, rows, rows_per_line, lines: rows / rows_per_line, used_lines: 0 }
    }

    /// Some of the `rows` in the room above the keys.
    fn above_keys(&self, rows: std::ops::Range<usize>) -> Rect {
        Rect::sized(At::new(self.stage.screen.first.row, self.keys_col - 1).plus(rows.start, 0), 2, rows.len())
    }

    pub fn write_typing_help(&mut self) {
        self.stage.ui.write(self.above_keys(0..self.rows), TYPING_HELP.join("\n\n"), typing_help_style());
    }

    /// Like [`Self::write_typing_help`], but while there is a `code`, shows that and what to do with it.
    pub fn show_save_code(&mut self, code: &Text) {
        // One text in a formula holds only 255 characters, so each paragraph is its own.
        let line_feed = num(f64::from(b'\n')).character();
        let add = |all: Text, paragraph: &&str| all.and(&line_feed).and(&line_feed).and(*paragraph);
        let joined = |paragraphs: &[&str]| paragraphs[1..].iter().fold(text(paragraphs[0]), add);
        let (usual, saving) = (joined(&TYPING_HELP), joined(&SAVING_HELP));
        // The help needs a little over half of the room.
        let code_rows = self.rows * 2 / 5;
        let (for_code, for_help) = (self.above_keys(0..code_rows), self.above_keys(code_rows..self.rows));
        let ui = &mut self.stage.ui;
        ui.show(for_code, code.clone(), typing_help_style().bold().font_colour(WARNING_COLOUR));
        ui.define_name("Save", Rect::cell(for_code.first));
        ui.show(for_help, code.length().above(0.0).choose(saving, usual), typing_help_style());
    }

    /// The cells in `columns` of the panel, `skipped` lines below its next free line.
    fn in_panel(&self, skipped: usize, columns: std::ops::Range<usize>) -> Rect {
        let corner = At::new(self.stage.screen.first.row, self.stage.screen.last.col + 2);
        let first = corner.plus((self.used_lines + skipped) * self.rows_per_line, columns.start);
        Rect::sized(first, columns.len(), self.rows_per_line)
    }

    fn line_pixels(&self) -> usize {
        self.rows_per_line * self.stage.cell_pixels as usize
    }

    /// Uses the panel's next line for the caption `name` and a value cell, which it returns.
    fn labelled(&mut self, name: &str, format: Style) -> At {
        let (caption, cell) = (self.in_panel(0, 0..3), self.in_panel(0, 3..9));
        self.stage.ui.write(caption, name, prose().bold());
        self.stage.ui.merge(cell, format.align(Align::Left));
        self.used_lines += 1;
        cell.first
    }

    pub fn show_number(&mut self, name: &str, number: Num) {
        let at = self.labelled(name, prose().bold());
        self.stage.ui.put(at, number, Anchor::Both);
        self.stage.ui.define_name(name, Rect::cell(at));
    }

    pub fn number_input(&mut self, name: &str, number: f64) -> Range<String> {
        let at = self.labelled(name, field());
        self.stage.ui.set(at, number);
        self.stage.ui.define_name(name, Rect::cell(at))
    }

    /// Fills the rest of the panel.
    pub fn help(&mut self, lines: &[&str]) {
        let rest = self.in_panel(0, 0..PANEL_COLUMNS).union(self.in_panel(self.lines - self.used_lines - 1, 0..1));
        self.stage.ui.write(rest, lines.join("\n"), help_style().align(Align::Top));
    }
}

fn help_style() -> Style {
    prose().wrapped().font_size(9)
}

fn typing_help_style() -> Style {
    help_style().align(Align::Bottom).align(Align::Left).indent(1)
}
