//! The sheet that a workbook opens on: the screen, the status line, and the input cells.
//!
//! All sizes are at a zoom of 100, since Google Sheets may ignore any other.

use super::worksheet::{Anchor, FormulaSheet};
use crate::book::model::style::{prose, unseen};
use crate::book::model::{Condition, Rule, Style, Workbook, Worksheet};
use crate::book::package::Visibility;
use crate::book::{At, Rect};
use crate::expr::{Num, Text, Truth, text};
use crate::pixel::{Palette, Rgb, Size};
use crate::templates::sheets::colour_by_number;

/// The height of a row of text.
pub const LINE_PIXELS: u32 = 21;
pub const GAP_PIXELS: u32 = 10;
/// Past this side, a screen's cells look coarse.
const MAX_CELL_PIXELS: usize = 24;
/// Prefixes a hint, and turns the status line red.
const WARNING: &str = "⚠";
pub const WARNING_COLOUR: Rgb = Rgb::hex(0xC0281A);

/// The requested screen.
#[derive(Clone, Copy)]
pub struct ScreenSpec {
    pub size: Size,
    /// The side of a cell. By default the screen fits a small laptop.
    pub cell_pixels: Option<usize>,
}

pub struct Stage {
    pub ui: FormulaSheet,
    pub screen: Rect,
    /// The side of a cell of the screen.
    pub cell_pixels: u32,
}

/// The style of an input cell.
pub fn field() -> Style {
    prose().boxed(Rgb::hex(0xD1A62A)).font_size(11).fill(Rgb::hex(0xFFF4B0))
}

/// A sheet for people to look at and type in.
pub fn ui_sheet(name: &str) -> FormulaSheet {
    let mut sheet = FormulaSheet::new(name, "");
    (sheet.worksheet.hides_grid_lines, sheet.worksheet.default_row_height) = (true, Some(LINE_PIXELS));
    sheet
}

impl Stage {
    /// The screen starts at `corner`, under the status line, and by default just fits a `room` of so many pixels.
    pub fn new(name: &str, spec: ScreenSpec, corner: At, room: (usize, usize), palette: &Palette) -> Self {
        let size = spec.size;
        let mut ui = ui_sheet(name);
        let screen = Rect::sized(corner, size.width(), size.height());
        let fitting = (room.0 / size.width()).min(room.1 / size.height()).clamp(1, MAX_CELL_PIXELS);
        let cell_pixels = spec.cell_pixels.unwrap_or(fitting) as u32;
        ui.format(screen, unseen());
        ui.define_name("Screen", screen);
        let sheet = &mut ui.worksheet;
        sheet.square_cells(screen, cell_pixels);
        sheet.set_widths(screen.last.col + 1, [GAP_PIXELS]);
        sheet.print_landscape(1);
        sheet.print.area = Some(screen);
        colour_by_number(sheet, screen, palette, true);
        Self { ui, screen, cell_pixels }
    }

    /// Sets the status line above the screen: `summary`, and then the first of the `hints` whose test is true.
    pub fn status(&mut self, summary: Text, hints: Vec<(Truth, Text)>) {
        let cell = Rect::cell(At::new(self.screen.first.row - 1, self.screen.first.col));
        let warn = |rest, (test, hint): (Truth, Text)| test.choose(text(format!("     {WARNING} ")).and(hint), rest);
        let line = summary.and(hints.into_iter().rev().fold(text(""), warn));
        self.ui.show(cell, line, prose().bold());
        self.ui.define_name("Status", cell);
        let has_hint = Rule {
            range: cell,
            condition: Condition::Contains(WARNING),
            fill: None,
            font_colour: Some(WARNING_COLOUR),
        };
        self.ui.worksheet.rules.push(has_hint);
    }

    /// LibreOffice repaints only the rows in which a cell has changed, and leaves a stale line at their edge. So each
    /// row gets an invisible `number` that changes with every picture.
    pub fn repaint_with(&mut self, number: &Num) {
        let beside = Rect::sized(At::new(self.screen.first.row, self.screen.last.col + 1), 1, self.screen.height());
        self.ui.format(beside, unseen());
        for at in beside.places() {
            self.ui.put(at, number.clone(), Anchor::Neither);
        }
    }

    pub fn draw(&mut self, mut pixel: impl FnMut(usize, usize) -> Num) {
        for at in self.screen.places() {
            let (x, y) = self.screen.offset(at);
            self.ui.put(at, pixel(x, y), Anchor::Neither);
        }
    }

    /// Builds the workbook: this sheet, the other visible ones, and then the hidden working sheets.
    pub fn finish(
        self,
        shown: impl IntoIterator<Item = FormulaSheet>,
        working: impl IntoIterator<Item = FormulaSheet>,
    ) -> Workbook {
        let mut workbook = Workbook { hides_headings: true, ..Workbook::default() };
        for mut ui in [self.ui].into_iter().chain(shown) {
            workbook.names.append(&mut ui.defined_names);
            workbook.sheets.push(ui.finish());
        }
        workbook
            .sheets
            .extend(working.into_iter().map(|sheet| Worksheet { visibility: Visibility::Hidden, ..sheet.finish() }));
        workbook
    }
}
