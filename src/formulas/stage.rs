//! The sheet that a workbook opens on: the screen, two lines on how to play, and the cells to type in.

use rust_xlsxwriter::{ConditionalFormatBlank, Format, FormatAlign, FormatBorder, Workbook, Worksheet};

use super::expr::{Num, Range, Text, num, text};
use super::page::{Anchor, Page};
use crate::author::sheets::colour_by_number;
use crate::book::{At, Rect};
use crate::pixel::{Palette, Size};
use crate::sink::xlsx::ordinary::{self, Typing, Written};

/// Cells in `Keys`, and keys in all.
pub const MOST_KEYS: usize = 600;
/// The sheet is shown at half size, so that text can be set small enough to fit its cells.
const ZOOM: u16 = 50;
/// The height of a row that people read, before the zoom.
pub const LINE_PIXELS: u32 = 38;
/// The lines of help and the hint are above the screen.
pub const SCREEN_ROW: u32 = 3;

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
    ordinary::plain().set_font_size(19).set_align(FormatAlign::VerticalCenter)
}

/// A cell to type in.
pub fn field() -> Format {
    ordinary::centred()
        .set_font_size(19)
        .set_background_color("#FFF4B0")
        .set_border(FormatBorder::Thin)
        .set_border_color("#D1A62A")
}

impl Stage {
    /// The screen starts in column `left`.
    pub fn new(name: &'static str, size: Size, left: u32, palette: &Palette, help: [&str; 2]) -> Self {
        let mut page = Page::new(name, "");
        let screen = Rect::sized(At::new(SCREEN_ROW, left), size.width(), size.height());
        let cell_pixels = 2 * (450 / size.height()).min(900 / size.width()).clamp(1, 14) as u32;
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
            sheet.set_column_width_pixels(at.col as u16 - 1, 170)?.set_column_width_pixels(at.col as u16, 120).map(drop)
        });
        self.cursor = at;
        self.input(name, Rect::cell(at))
    }

    pub fn caption(&mut self, at: At, caption: &str, align: FormatAlign) {
        self.page.format(Rect::cell(at), prose().set_bold().set_align(align));
        self.page.set(at, caption.to_owned());
    }

    /// The line above the screen that says how things stand. `hints` are tried in order, each with its test.
    pub fn status(&mut self, hints: Vec<(super::expr::Truth, Text)>, otherwise: Text) {
        let at = At::new(SCREEN_ROW - 1, self.screen.first.col);
        self.page.format(Rect::cell(at), prose().set_bold().set_font_color("#B54A32"));
        self.page.put(
            at,
            hints.into_iter().rev().fold(otherwise, |rest, (test, hint)| test.choose(hint, rest)),
            Anchor::Both,
        );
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
            sheet.set_column_width_pixels(rect.first.col as u16, 130).map(drop)
        });
        self.cursor = rect.first;
        self.is_pinned = true;
        let cells = self.input("Keys", rect);
        let mut page = Page::new("Typed", "The keys, joined into one text, cell by cell. The > only marks its start.");
        // Cutting it short keeps a pasted page of text from outgrowing a cell.
        let joined = (0..MOST_KEYS).fold(text(">"), |so_far, index| {
            page.row(index).put(
                "keys so far",
                so_far.and(cells.typed(index + 1, 1).mid(1.0, MOST_KEYS + 1)).mid(1.0, MOST_KEYS + 2),
            )
        });
        let all = page.put(At::new(super::page::TOP + 1, 2), joined.mid(1.0, MOST_KEYS + 2), Anchor::Both);
        let strangers = known.chars().fold(all.clone(), |rest, key| rest.without(&key.to_string()));
        let strangers = page.put(At::new(super::page::TOP + 1, 3), strangers, Anchor::Both);
        page.label(At::new(super::page::TOP, 2), "all keys");
        page.label(At::new(super::page::TOP, 3), "not keys");
        (Keys { all, strangers, known: known.to_owned() }, page)
    }

    /// The size of type that fits a cell of the screen.
    pub fn small_font(&self) -> f64 {
        (f64::from(self.cell_pixels) * 0.68).clamp(2.0, 19.0).round()
    }

    /// Writes this sheet, and then the working sheets.
    pub fn write(self, workbook: &mut Workbook, working: impl IntoIterator<Item = Page>) -> Written {
        let names: Vec<(&str, String)> =
            self.names.iter().map(|&(name, rect)| (name, self.page.reference(rect, Anchor::Both))).collect();
        let sheet = self.page.write(workbook)?;
        let screen = self.screen;
        sheet
            .set_screen_gridlines(false)
            .set_zoom(ZOOM)
            .set_default_row_height_pixels(LINE_PIXELS)
            .set_landscape()
            .set_print_fit_to_pages(1, 1);
        sheet.square_cells(screen, self.cell_pixels)?;
        sheet
            .set_column_range_width_pixels(0, screen.first.col as u16 - 1, 20)?
            .set_column_width_pixels(screen.last.col as u16 + 1, 24)?;
        (0..SCREEN_ROW).try_for_each(|row| sheet.set_row_height_pixels(row, LINE_PIXELS - 6).map(drop))?;
        sheet.set_print_area(screen.first.row, screen.first.col as u16, screen.last.row, screen.last.col as u16)?;
        sheet.set_selection(self.cursor.row, self.cursor.col as u16, self.cursor.row, self.cursor.col as u16)?;
        if self.is_pinned {
            sheet.set_freeze_panes(screen.last.row + 1, 0)?;
        }
        colour_by_number(sheet, screen, &self.palette, true)?;
        self.decorations.into_iter().try_for_each(|decorate| decorate(sheet))?;
        working.into_iter().try_for_each(|page| page.write(workbook).map(drop))?;
        names
            .into_iter()
            .try_for_each(|(name, reference)| workbook.define_name(name, &format!("={reference}")).map(drop))
    }
}

/// What was typed in `Keys`.
pub struct Keys {
    /// All of it, after one mark.
    pub all: Text,
    strangers: Text,
    known: String,
}

impl Keys {
    /// Which of the known keys key number `index` is, from 1; 0 if it is none of them or was not typed.
    pub fn nth(&self, index: usize) -> Num {
        let key = self.all.mid(index + 2, 1);
        self.all.length().above(index + 1).then(text(&*self.known).find(&key).or_on_error(0.0), 0.0)
    }

    pub fn hints(&self) -> Vec<(super::expr::Truth, Text)> {
        let listed: Vec<String> = self.known.chars().map(String::from).collect();
        vec![
            (
                self.strangers.length().above(1.0),
                self.strangers
                    .mid(2.0, 1)
                    .and(&*format!(" is not a key, and is skipped. The keys are {}.", listed.join(" "))),
            ),
            (
                self.all.length().above(MOST_KEYS + 1),
                text(&*format!("Only the first {MOST_KEYS} keys count. Clear them to start again.")),
            ),
        ]
    }

    /// The last few keys, since their own cells are small.
    pub fn echo(&self) -> Text {
        text("Keys: [").and(self.all.mid((self.all.length() - 29.0).max(num(2.0)), 30)).and("]")
    }
}
