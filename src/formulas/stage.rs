//! The sheet that a workbook opens on: the screen, a line that says how things stand, and the cells to type in.
//!
//! All sizes are at a zoom of 100, since Google Sheets may ignore any other.

use rust_xlsxwriter::{ConditionalFormatText, ConditionalFormatTextRule, Format, FormatAlign, FormatBorder, Worksheet};

use super::expr::{Num, Range, Text, Truth, text};
use super::page::{Anchor, Page};
use crate::author::sheets::colour_by_number;
use crate::book::{At, Rect};
use crate::pixel::{Palette, Size};
use crate::sink::xlsx::ordinary::{self, Typing, Written};
use crate::sink::xlsx::program::FormulaBook;

/// The height of a row that people read.
pub const LINE_PIXELS: u32 = 21;
pub const GAP_PIXELS: u32 = 10;
/// Past this side, a screen's cells look coarse.
const LARGEST_CELL_PIXELS: usize = 24;
/// It starts a hint, and turns the status line red.
const WARNING: &str = "⚠";

type Decoration = Box<dyn FnOnce(&mut Worksheet) -> Written>;

/// The screen that was asked for.
#[derive(Clone, Copy)]
pub struct ScreenSpec {
    pub size: Size,
    /// The side of a cell. With none, it is as large as suits a small laptop.
    pub cell_pixels: Option<usize>,
}

/// A sheet that people see, as it is filled in.
pub struct Surface {
    pub page: Page,
    names: Vec<(String, Rect)>,
    decorations: Vec<Decoration>,
}

pub struct Stage {
    pub surface: Surface,
    pub screen: Rect,
    /// The side of a cell of the screen.
    pub cell_pixels: u32,
    pub cursor: Rect,
}

pub fn prose() -> Format {
    ordinary::plain().set_align(FormatAlign::VerticalCenter)
}

/// The font is small, or LibreOffice would make the rows higher.
fn unseen() -> Format {
    ordinary::plain().set_num_format(";;;").set_font_size(1)
}

/// A cell to type in.
pub fn field() -> Format {
    let ruled = prose().set_border(FormatBorder::Thin).set_border_color("#D1A62A");
    ruled.set_font_size(11).set_background_color("#FFF4B0")
}

impl Surface {
    pub fn new(name: &str) -> Self {
        Self::of(Page::new(name, ""))
    }

    pub fn of(page: Page) -> Self {
        Self { page, names: vec![], decorations: vec![] }
    }

    pub fn decorate(&mut self, decoration: impl FnOnce(&mut Worksheet) -> Written + 'static) {
        self.decorations.push(Box::new(decoration));
    }

    /// Names some cells, and gives them by that name.
    pub fn name(&mut self, name: &str, rect: Rect) -> Range<String> {
        self.names.push((name.to_owned(), rect));
        Range { text: name.into(), ..self.page.texts(rect) }
    }

    /// Gives some cells a format, and makes one of them if they are several.
    pub fn join(&mut self, rect: Rect, format: Format) {
        if rect.area() == 1 { self.page.format(rect, format) } else { self.page.merge(rect, format) }
    }

    pub fn say(&mut self, rect: Rect, words: &str, format: Format) {
        self.join(rect, format);
        self.page.set(rect.first, words.to_owned());
    }

    pub fn caption(&mut self, at: At, caption: &str, align: FormatAlign) {
        self.say(Rect::cell(at), caption, prose().set_bold().set_align(align));
    }

    pub fn widen(&mut self, col: u32, pixels: u32) {
        self.decorate(move |sheet| sheet.set_column_width_pixels(col as u16, pixels).map(drop));
    }

    pub fn write(self, book: &mut FormulaBook) -> Written {
        for (name, rect) in &self.names {
            book.workbook.define_name(name, &format!("={}", self.page.reference(*rect, Anchor::Both)))?;
        }
        let sheet = self.page.write(book)?;
        sheet.set_screen_gridlines(false).set_default_row_height_pixels(LINE_PIXELS);
        self.decorations.into_iter().try_for_each(|decorate| decorate(sheet))
    }
}

impl Stage {
    /// The screen starts at `corner`, under the status line, and by default just fits a `room` of so many pixels.
    pub fn new(name: &str, spec: ScreenSpec, corner: At, room: (usize, usize), palette: &Palette) -> Self {
        let size = spec.size;
        let mut surface = Surface::new(name);
        let screen = Rect::sized(corner, size.width(), size.height());
        let fitting = (room.0 / size.width()).min(room.1 / size.height()).clamp(1, LARGEST_CELL_PIXELS);
        let cell_pixels = spec.cell_pixels.unwrap_or(fitting) as u32;
        surface.page.format(screen, unseen());
        surface.name("Screen", screen);
        let colours = palette.clone();
        surface.decorate(move |sheet| {
            let Rect { first, last } = screen;
            sheet.square_cells(screen, cell_pixels)?;
            sheet.set_column_width_pixels(last.col as u16 + 1, GAP_PIXELS)?;
            sheet.set_landscape().set_print_fit_to_pages(1, 1);
            sheet.set_print_area(first.row, first.col as u16, last.row, last.col as u16)?;
            colour_by_number(sheet, screen, &colours, true)
        });
        Self { surface, screen, cell_pixels, cursor: Rect::cell(At::default()) }
    }

    /// The line above the screen: how things stand, and after it the first of the `hints` whose test holds.
    pub fn status(&mut self, standing: Text, hints: Vec<(Truth, Text)>) {
        let cell = Rect::cell(At::new(self.screen.first.row - 1, self.screen.first.col));
        let warn = |rest, (test, hint): (Truth, Text)| test.choose(text(&*format!("     {WARNING} ")).and(hint), rest);
        let line = standing.and(hints.into_iter().rev().fold(text(""), warn));
        self.surface.page.format(cell, prose().set_bold());
        self.surface.page.put(cell.first, line, Anchor::Both);
        self.surface.name("Status", cell);
        self.surface.decorate(move |sheet| {
            let has_hint = ConditionalFormatText::new().set_rule(ConditionalFormatTextRule::Contains(WARNING.into()));
            sheet.rule(cell, &has_hint.set_format(Format::new().set_font_color("#C0281A")))
        });
    }

    /// LibreOffice paints only the rows in which a cell has changed, and leaves a line of the old picture at their edge.
    /// So each row gets an unseen `number` that changes with every picture.
    pub fn repaint_with(&mut self, number: &Num) {
        let beside = Rect::sized(At::new(self.screen.first.row, self.screen.last.col + 1), 1, self.screen.height());
        self.surface.page.format(beside, unseen());
        for at in beside.places() {
            self.surface.page.put(at, number.clone(), Anchor::Neither);
        }
    }

    pub fn draw(&mut self, mut pixel: impl FnMut(usize, usize) -> Num) {
        for at in self.screen.places() {
            let (x, y) = self.screen.offset(at);
            self.surface.page.put(at, pixel(x, y), Anchor::Neither);
        }
    }

    /// Writes this sheet, the others that people see, and then the working sheets, which are hidden.
    pub fn write(
        mut self,
        book: &mut FormulaBook,
        shown: impl IntoIterator<Item = Surface>,
        working: impl IntoIterator<Item = Page>,
    ) -> Written {
        let Rect { first, last } = self.cursor;
        self.surface.decorate(move |sheet| {
            sheet.set_selection(first.row, first.col as u16, last.row, last.col as u16).map(drop)
        });
        for surface in [self.surface].into_iter().chain(shown) {
            surface.write(book)?;
        }
        for page in working {
            page.write(book)?.set_hidden(true);
        }
        Ok(())
    }
}
