//! The sheet that a workbook opens on: the screen, two lines on how to play, and the cells to type in.

use rust_xlsxwriter::{ConditionalFormatBlank, Format, FormatAlign, FormatBorder, Workbook, Worksheet};

use super::expr::{Num, Range, Text, Truth};
use super::keys::{Keys, MOST_KEYS};
use super::page::{Anchor, Page};
use crate::author::sheets::colour_by_number;
use crate::book::{At, Rect};
use crate::pixel::{Palette, Size};
use crate::sink::xlsx::ordinary::{self, Typing, Written};
use crate::sink::xlsx::spin_button::SpinButton;

/// The sheet is shown at half size, so that text can be set small enough to fit its cells.
const ZOOM: u16 = 50;
/// The height of a row that people read, before the zoom.
pub const LINE_PIXELS: u32 = 38;
/// The lines of help and the hint are above the screen.
pub const SCREEN_ROW: u32 = 3;
/// The room that the screen has in a small laptop's window, and the side past which its cells look coarse.
const WINDOW_PIXELS: (usize, usize) = (900, 450);
const LARGEST_CELL_PIXELS: usize = 14;
/// Widths of columns, before the zoom.
const MARGIN_PIXELS: u32 = 20;
pub const GAP_PIXELS: u32 = 24;
const CAPTION_PIXELS: u32 = 170;
const NUMBER_PIXELS: u32 = 140;
const SPIN_PIXELS: u32 = 44;
const KEYS_PIXELS: u32 = 130;
/// The lines above the screen are a little lower than others, to leave it more room.
const HELP_LINE_PIXELS: u32 = LINE_PIXELS - 6;
/// At half size this reads as ordinary text.
const PROSE_POINTS: f64 = 19.0;
/// A pixel is three quarters of a point, and letters need a little room.
const POINTS_A_PIXEL: f64 = 0.68;
const SMALLEST_POINTS: f64 = 2.0;

type Decoration = Box<dyn FnOnce(&mut Worksheet) -> Written>;

pub struct Stage {
    pub page: Page,
    pub screen: Rect,
    /// The side of a cell of the screen, before the zoom.
    pub cell_pixels: u32,
    palette: Palette,
    names: Vec<(&'static str, Rect)>,
    cursor: At,
    decorations: Vec<Decoration>,
    /// Whether the screen's rows stay put while those below them scroll.
    is_pinned: bool,
}

pub fn prose() -> Format {
    ordinary::plain().set_font_size(PROSE_POINTS).set_align(FormatAlign::VerticalCenter)
}

/// A cell to type in.
pub fn field() -> Format {
    ordinary::centred()
        .set_font_size(PROSE_POINTS)
        .set_background_color("#FFF4B0")
        .set_border(FormatBorder::Thin)
        .set_border_color("#D1A62A")
}

impl Stage {
    /// The screen starts in column `left`.
    pub fn new(name: &'static str, size: Size, left: u32, palette: &Palette, help: [&str; 2]) -> Self {
        let mut page = Page::new(name, "");
        let screen = Rect::sized(At::new(SCREEN_ROW, left), size.width(), size.height());
        let fitting_pixels = (WINDOW_PIXELS.0 / size.width()).min(WINDOW_PIXELS.1 / size.height());
        let cell_pixels = fitting_pixels.clamp(1, LARGEST_CELL_PIXELS) as u32 * 100 / u32::from(ZOOM);
        page.format(screen, ordinary::plain().set_num_format(";;;"));
        for (row, line) in (0..).zip(help) {
            page.format(Rect::cell(At::new(row, left)), prose());
            page.set(At::new(row, left), line.to_owned());
        }
        Self {
            page,
            screen,
            cell_pixels,
            palette: palette.clone(),
            names: vec![("Screen", screen)],
            cursor: At::default(),
            decorations: vec![],
            is_pinned: false,
        }
    }

    pub fn decorate(&mut self, decoration: impl FnOnce(&mut Worksheet) -> Written + 'static) {
        self.decorations.push(Box::new(decoration));
    }

    /// Names some cells that people type in, and gives them by that name.
    pub fn input(&mut self, name: &'static str, rect: Rect) -> Range<String> {
        self.names.push((name, rect));
        Range { text: name.into(), ..self.page.texts(rect) }
    }

    /// One labelled cell to type a number in, with the cursor on it.
    pub fn number_input(&mut self, name: &'static str, at: At, value: f64) -> Range<String> {
        self.caption(At::new(at.row, at.col - 1), name, FormatAlign::Right);
        self.page.format(Rect::cell(at), field());
        self.page.set(at, value);
        self.decorate(move |sheet| {
            sheet.set_column_width_pixels(at.col as u16 - 1, CAPTION_PIXELS)?;
            sheet.set_column_width_pixels(at.col as u16, NUMBER_PIXELS).map(drop)
        });
        self.cursor = at;
        self.input(name, Rect::cell(at))
    }

    /// One labelled cell for a time of day, in the column of a number's.
    pub fn time_input(&mut self, name: &'static str, at: At) -> Range<String> {
        self.caption(At::new(at.row, at.col - 1), name, FormatAlign::Right);
        self.page.format(Rect::cell(at), field().set_num_format("hh:mm:ss"));
        self.input(name, Rect::cell(at))
    }

    /// It stands right of its cell, as high as the lines of help.
    pub fn spin_button(&mut self, button: SpinButton) {
        let at = button.cell.plus(0, 1);
        self.decorate(move |sheet| {
            sheet.set_column_width_pixels(at.col as u16, SPIN_PIXELS + MARGIN_PIXELS)?;
            button.insert(sheet, at, (SPIN_PIXELS, 2 * HELP_LINE_PIXELS))
        });
    }

    pub fn caption(&mut self, at: At, caption: &str, align: FormatAlign) {
        self.page.format(Rect::cell(at), prose().set_bold().set_align(align));
        self.page.set(at, caption.to_owned());
    }

    /// The line above the screen that says how things stand. `hints` are tried in order, each with its test.
    pub fn status(&mut self, hints: Vec<(Truth, Text)>, otherwise: Text) {
        let at = At::new(SCREEN_ROW - 1, self.screen.first.col);
        self.page.format(Rect::cell(at), prose().set_bold().set_font_color("#B54A32"));
        let line = hints.into_iter().rev().fold(otherwise, |rest, (test, hint)| test.choose(hint, rest));
        self.page.put(at, line, Anchor::Both);
        self.names.push(("Status", Rect::cell(at)));
    }

    pub fn draw(&mut self, mut pixel: impl FnMut(usize, usize) -> Num) {
        for at in self.screen.places() {
            let (x, y) = self.screen.offset(at);
            self.page.put(at, pixel(x, y), Anchor::Neither);
        }
    }

    /// The first row below the screen, where rows are high enough to read.
    pub fn below(&self) -> u32 {
        self.screen.last.row + 1
    }

    /// The column of keys, right of the screen, and the sheet that joins them into one text.
    pub fn keys(&mut self, known: &str) -> (Keys, Page) {
        let rect = Rect::sized(At::new(SCREEN_ROW, self.screen.last.col + 2), 1, MOST_KEYS);
        self.caption(At::new(SCREEN_ROW - 1, rect.first.col), "Keys", FormatAlign::Center);
        // As text, so that a key after a minus or an equals sign is not taken for a formula.
        let format = field().set_num_format("@");
        let beside_screen = Rect::sized(rect.first, 1, self.screen.height().min(MOST_KEYS));
        self.page.format(rect, format.clone());
        self.page.format(beside_screen, format.set_font_size(self.small_font()));
        self.decorate(move |sheet| {
            let used = ConditionalFormatBlank::new().invert().set_format(Format::new().set_background_color("#FFD84A"));
            sheet.rule(rect, &used)?;
            sheet.set_column_width_pixels(rect.first.col as u16, KEYS_PIXELS).map(drop)
        });
        self.cursor = rect.first;
        self.is_pinned = true;
        Keys::new(&self.input("Keys", rect), known)
    }

    /// The column in which a map starts: past the keys, and a gap.
    pub fn map_column(&self) -> u32 {
        self.screen.last.col + 4
    }

    /// The size of type that fits a cell of the screen.
    pub fn small_font(&self) -> f64 {
        (f64::from(self.cell_pixels) * POINTS_A_PIXEL).clamp(SMALLEST_POINTS, PROSE_POINTS).round()
    }

    /// Writes this sheet, and then the working sheets.
    pub fn write(self, workbook: &mut Workbook, working: impl IntoIterator<Item = Page>) -> Written {
        let references: Vec<String> =
            self.names.iter().map(|&(_, rect)| self.page.reference(rect, Anchor::Both)).collect();
        let sheet = self.page.write(workbook)?;
        lay_out(sheet, self.screen, self.cell_pixels)?;
        sheet.set_selection(self.cursor.row, self.cursor.col as u16, self.cursor.row, self.cursor.col as u16)?;
        if self.is_pinned {
            sheet.set_freeze_panes(self.screen.last.row + 1, 0)?;
        }
        colour_by_number(sheet, self.screen, &self.palette, true)?;
        for decorate in self.decorations {
            decorate(sheet)?;
        }
        for page in working {
            page.write(workbook)?;
        }
        for ((name, _), reference) in self.names.into_iter().zip(references) {
            workbook.define_name(name, &format!("={reference}"))?;
        }
        Ok(())
    }
}

/// Sizes the rows and columns, and makes the screen one printed page.
fn lay_out(sheet: &mut Worksheet, screen: Rect, cell_pixels: u32) -> Written {
    let Rect { first, last } = screen;
    sheet.set_screen_gridlines(false).set_zoom(ZOOM).set_default_row_height_pixels(LINE_PIXELS);
    sheet.square_cells(screen, cell_pixels)?;
    sheet.set_column_range_width_pixels(0, first.col as u16 - 1, MARGIN_PIXELS)?;
    sheet.set_column_width_pixels(last.col as u16 + 1, GAP_PIXELS)?;
    for row in 0..SCREEN_ROW {
        sheet.set_row_height_pixels(row, HELP_LINE_PIXELS)?;
    }
    sheet.set_landscape().set_print_fit_to_pages(1, 1);
    sheet.set_print_area(first.row, first.col as u16, last.row, last.col as u16).map(drop)
}
