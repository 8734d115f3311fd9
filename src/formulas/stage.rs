//! The sheet that a workbook opens on: the screen, the status line, and the input cells.
//!
//! All sizes are at a zoom of 100, since Google Sheets may ignore any other.

use super::worksheet::{Anchor, FormulaSheet};
use crate::book::model::style::{prose, unseen};
use crate::book::model::{Align, Condition, Rule, Style, Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::expr::{Num, Range, Text, Truth, text};
use crate::pixel::{Palette, Rgb, Size};
use crate::templates::sheets::colour_by_number;

/// The height of a row of text.
pub const LINE_PIXELS: u32 = 21;
pub const GAP_PIXELS: u32 = 10;
/// Past this side, a screen's cells look coarse.
const MAX_CELL_PIXELS: usize = 24;
/// Prefixes a hint, and turns the status line red.
const WARNING: &str = "⚠";

/// The requested screen.
#[derive(Clone, Copy)]
pub struct ScreenSpec {
    pub size: Size,
    /// The side of a cell. By default the screen fits a small laptop.
    pub cell_pixels: Option<usize>,
}

/// A visible sheet under construction, with its defined names.
pub struct UiSheet {
    pub sheet: FormulaSheet,
    names: Vec<(String, Rect)>,
}

pub struct Stage {
    pub ui: UiSheet,
    pub screen: Rect,
    /// The side of a cell of the screen.
    pub cell_pixels: u32,
    pub cursor: Rect,
}

/// The style of an input cell.
pub fn field() -> Style {
    prose().boxed(Rgb::hex(0xD1A62A)).font_size(11).fill(Rgb::hex(0xFFF4B0))
}

impl UiSheet {
    pub fn new(name: &str) -> Self {
        Self::of(FormulaSheet::new(name, ""))
    }

    pub fn of(mut sheet: FormulaSheet) -> Self {
        (sheet.worksheet.hides_grid_lines, sheet.worksheet.default_row_height) = (true, Some(LINE_PIXELS));
        Self { sheet, names: vec![] }
    }

    pub fn worksheet(&mut self) -> &mut Worksheet {
        &mut self.sheet.worksheet
    }

    /// Defines a name for `rect`, and returns a range that refers to it by that name.
    pub fn name(&mut self, name: &str, rect: Rect) -> Range<String> {
        self.names.push((name.to_owned(), rect));
        Range { text: name.into(), ..self.sheet.texts(rect) }
    }

    /// Formats `rect`, and merges it if it is more than one cell.
    pub fn merge(&mut self, rect: Rect, format: Style) {
        if rect.area() == 1 { self.sheet.format(rect, format) } else { self.sheet.merge(rect, format) }
    }

    pub fn write(&mut self, rect: Rect, words: &str, format: Style) {
        self.merge(rect, format);
        self.sheet.set(rect.first, words.to_owned());
    }

    pub fn caption(&mut self, at: At, caption: &str, align: Align) {
        self.write(Rect::cell(at), caption, prose().bold().align(align));
    }

    fn add_to(self, workbook: &mut Workbook) {
        workbook
            .names
            .extend(self.names.into_iter().map(|(name, rect)| (name, self.sheet.reference(rect, Anchor::Both))));
        workbook.sheets.push(self.sheet.finish());
    }
}

impl Stage {
    /// The screen starts at `corner`, under the status line, and by default just fits a `room` of so many pixels.
    pub fn new(name: &str, spec: ScreenSpec, corner: At, room: (usize, usize), palette: &Palette) -> Self {
        let size = spec.size;
        let mut ui = UiSheet::new(name);
        let screen = Rect::sized(corner, size.width(), size.height());
        let fitting = (room.0 / size.width()).min(room.1 / size.height()).clamp(1, MAX_CELL_PIXELS);
        let cell_pixels = spec.cell_pixels.unwrap_or(fitting) as u32;
        ui.sheet.format(screen, unseen());
        ui.name("Screen", screen);
        let sheet = ui.worksheet();
        sheet.square_cells(screen, cell_pixels);
        sheet.set_widths(screen.last.col + 1, [GAP_PIXELS]);
        sheet.print_landscape(1);
        sheet.print.area = Some(screen);
        colour_by_number(sheet, screen, palette, true);
        Self { ui, screen, cell_pixels, cursor: Rect::cell(At::default()) }
    }

    /// Sets the status line above the screen: `summary`, and then the first of the `hints` whose test is true.
    pub fn status(&mut self, summary: Text, hints: Vec<(Truth, Text)>) {
        let cell = Rect::cell(At::new(self.screen.first.row - 1, self.screen.first.col));
        let warn = |rest, (test, hint): (Truth, Text)| test.choose(text(&*format!("     {WARNING} ")).and(hint), rest);
        let line = summary.and(hints.into_iter().rev().fold(text(""), warn));
        self.ui.sheet.format(cell, prose().bold());
        self.ui.sheet.put(cell.first, line, Anchor::Both);
        self.ui.name("Status", cell);
        let has_hint = Rule {
            range: cell,
            condition: Condition::Contains(WARNING),
            fill: None,
            font_colour: Some(Rgb::hex(0xC0281A)),
        };
        self.ui.worksheet().rules.push(has_hint);
    }

    /// LibreOffice repaints only the rows in which a cell has changed, and leaves a stale line at their edge. So each
    /// row gets an invisible `number` that changes with every picture.
    pub fn repaint_with(&mut self, number: &Num) {
        let beside = Rect::sized(At::new(self.screen.first.row, self.screen.last.col + 1), 1, self.screen.height());
        self.ui.sheet.format(beside, unseen());
        for at in beside.places() {
            self.ui.sheet.put(at, number.clone(), Anchor::Neither);
        }
    }

    pub fn draw(&mut self, mut pixel: impl FnMut(usize, usize) -> Num) {
        for at in self.screen.places() {
            let (x, y) = self.screen.offset(at);
            self.ui.sheet.put(at, pixel(x, y), Anchor::Neither);
        }
    }

    /// Builds the workbook: this sheet, the other visible ones, and then the hidden working sheets.
    pub fn finish(
        mut self,
        shown: impl IntoIterator<Item = UiSheet>,
        working: impl IntoIterator<Item = FormulaSheet>,
    ) -> Workbook {
        let mut workbook = Workbook { hides_headings: true, ..Workbook::default() };
        self.ui.worksheet().selection = Some(self.cursor);
        for ui in [self.ui].into_iter().chain(shown) {
            ui.add_to(&mut workbook);
        }
        workbook.sheets.extend(working.into_iter().map(|sheet| Worksheet { is_hidden: true, ..sheet.finish() }));
        workbook
    }
}
