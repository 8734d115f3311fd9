//! A workbook's values, fills and borders and nothing else: for an xlsx copy of another format, and for a link.
//!
//! Links hold these types as JSON, so a field may be added, with a default, but never renamed or removed.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::widths;
use crate::book::borders::Strength;
use crate::book::model::style::{centred, ink_on, plain};
use crate::book::model::{Border, Side, Style, StyleId, Value, Workbook, Worksheet};
use crate::book::{self, At, Book, Rect, SHEET_COLS, SHEET_ROWS, Sheet, same_name};
use crate::pixel::{Palette, Rgb};
use crate::problem::{Place, Result};
use crate::sink::xlsx;
use crate::templates::sheets;

/// What a text file's one sheet is called in a workbook.
pub const FIRST_SHEET: &str = "Sheet1";
const SQUARE_PIXELS: u32 = 24;
/// A sheet with more columns than this is a drawing, and gets square cells. The widest of our tables has seven.
const MAX_TABLE_COLUMNS: u32 = 9;
/// Cells this far past a drawing are square and colour themselves too.
const MARGIN_CELLS: u32 = 20;
/// With more rules than this, a spreadsheet program is slow to draw the sheet.
const MAX_RULES: usize = 128;

#[derive(Deserialize, Serialize)]
pub struct BookCopy {
    sheets: Vec<SheetCopy>,
    /// The workbook's own colours, if `TEXTURES` depends on them.
    #[serde(default)]
    palette: Vec<String>,
}

#[derive(Deserialize, Serialize)]
struct SheetCopy {
    name: String,
    looks: Vec<Look>,
    /// Cells side by side: their row, the first one's column, and the number of each one's look.
    runs: Vec<(u32, u32, Vec<usize>)>,
    widths: BTreeMap<u32, u32>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default)]
struct Look {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fill: Option<String>,
    /// The colour that a conditional format displays, if it differs from the fill.
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<BorderCopy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<BorderCopy>,
}

/// A border's width from 1 to 4, and whether it is dark.
type BorderCopy = (u8, bool);

impl BookCopy {
    /// Sheets that hold our results are left out, unless there are no others.
    pub fn of(book: &Book) -> Result<Self> {
        let has_source = book.names().any(|name| !book.is_output(name));
        let names = book.names().filter(|name| !has_source || !book.is_output(name));
        let whole = Rect::sized(At::default(), SHEET_COLS as usize, SHEET_ROWS as usize);
        let sheets = names.map(|name| Ok((book.sheet(name)?, vec![whole]))).collect::<Result<Vec<_>>>()?;
        Ok(Self::of_ranges(book, &sheets))
    }

    pub fn of_ranges(book: &Book, sheets: &[(&Sheet, Vec<Rect>)]) -> Self {
        let sheets: Vec<SheetCopy> = sheets.iter().map(|(sheet, ranges)| SheetCopy::of(book, sheet, ranges)).collect();
        let has = |name: &str| sheets.iter().any(|copy| same_name(&copy.name, name));
        let palette = book.custom_palette.as_ref().filter(|_| has("TEXTURES") && !has("PALETTE"));
        let palette = palette.iter().flat_map(|palette| palette.colours()).map(Rgb::to_string).collect();
        let mut copied = Self { sheets, palette };
        // In a .cub file only 1 is a wall, which a workbook must be told.
        if book.format == book::Format::Cub {
            let looks = ["wall", "1"].map(|text| Look { text: text.to_owned(), ..Look::default() }).into();
            copied.sheets.push(SheetCopy {
                name: "CONFIG".into(),
                looks,
                runs: vec![(0, 0, vec![0, 1])],
                widths: BTreeMap::new(),
            });
        }
        copied
    }

    pub fn workbook(self) -> Result<Vec<u8>> {
        let colours: Vec<Rgb> = self.palette.iter().filter_map(|colour| Rgb::parse(colour)).collect();
        let palette = Palette::new(colours).ok().map(|palette| sheets::palette(&palette));
        xlsx::write(
            Workbook::of(self.sheets.iter().map(SheetCopy::worksheet).chain(palette)),
            vec![],
            &Place::default(),
        )
    }
}

impl SheetCopy {
    fn of(book: &Book, sheet: &Sheet, ranges: &[Rect]) -> Self {
        let is_kept = |at: At| ranges.iter().any(|range| range.contains(at));
        let hex = |colour: Option<Rgb>| colour.map(|colour| colour.to_string());
        let mut cells: BTreeMap<At, Look> = BTreeMap::new();
        for cell in sheet.cells().filter(|cell| is_kept(cell.at)) {
            let shown = hex(cell.shown.filter(|_| cell.shown != cell.fill));
            let text = sheet.raw_text(cell).to_owned();
            cells.insert(cell.at, Look { text, fill: hex(cell.fill), shown, ..Look::default() });
        }
        let line = |line: &Strength| (line.width() > 0).then_some((line.width(), line.is_dark()));
        for borders in book.borders(sheet).iter() {
            // A line under or after a range is the top or the left of a cell outside it.
            for (&at, above) in
                borders.above.iter().filter(|&(&at, _)| is_kept(at) || at.moved(-1, 0).is_some_and(is_kept))
            {
                cells.entry(at).or_default().top = line(above);
            }
            for (&at, before) in
                borders.before.iter().filter(|&(&at, _)| is_kept(at) || at.moved(0, -1).is_some_and(is_kept))
            {
                cells.entry(at).or_default().left = line(before);
            }
        }
        let name = sheet.name().unwrap_or_default().to_owned();
        let mut widths = widths::needed(sheet);
        widths.retain(|col, _| ranges.iter().any(|range| (range.first.col..=range.last.col).contains(col)));
        let mut copy = Self { name, looks: vec![], runs: vec![], widths };
        let mut numbers = HashMap::new();
        for (at, look) in cells {
            let number = *numbers.entry(look).or_insert_with_key(|look: &Look| {
                copy.looks.push(look.clone());
                copy.looks.len() - 1
            });
            match copy.runs.last_mut() {
                Some((row, col, run)) if At::new(*row, *col + run.len() as u32) == at => run.push(number),
                _ => copy.runs.push((at.row, at.col, vec![number])),
            }
        }
        copy
    }

    /// Each cell with the index of its look. Links are untrusted, so out-of-range cells are dropped.
    fn cells(&self) -> impl Iterator<Item = (At, usize)> {
        let runs = self.runs.iter().filter(|(row, col, _)| *row < SHEET_ROWS && *col < SHEET_COLS);
        runs.flat_map(|(row, first, run)| (*first..SHEET_COLS).zip(run).map(|(col, &look)| (At::new(*row, col), look)))
            .filter(|&(_, look)| look < self.looks.len())
    }

    /// Conditional formats to recreate: each text that was coloured by one and has the same colour everywhere.
    fn rules(&self) -> BTreeMap<&str, Rgb> {
        let colour = |look: &Look| Rgb::parse(look.shown.as_ref().or(look.fill.as_ref())?);
        let ruled = self.looks.iter().filter(|look| look.shown.is_some() && !look.text.is_empty());
        let mut rules: BTreeMap<&str, Rgb> =
            ruled.filter_map(|look| Some((&*look.text, colour(look)?))).take(MAX_RULES).collect();
        // Conditional formats ignore case.
        rules.retain(|text, own| {
            let mut same_text = self.looks.iter().filter(|look| look.text.eq_ignore_ascii_case(text));
            same_text.all(|look| colour(look) == Some(*own)) && !text.contains(['"', '=']) && text.len() < 32
        });
        rules
    }

    fn worksheet(&self) -> Worksheet {
        let mut sheet = Worksheet::new(if self.name.is_empty() { FIRST_SHEET } else { &self.name });
        let Some(used) = Rect::around(self.cells().map(|(at, _)| at)) else { return sheet };
        let last = At::new(used.last.row + MARGIN_CELLS, used.last.col + MARGIN_CELLS);
        let room =
            Rect { first: At::default(), last: At::new(last.row.min(SHEET_ROWS - 1), last.col.min(SHEET_COLS - 1)) };
        let is_drawing =
            used.last.col >= MAX_TABLE_COLUMNS || self.looks.iter().all(|look| look.text.chars().count() <= 2);
        if is_drawing {
            sheet.set_widths(0, vec![SQUARE_PIXELS; room.width()]);
            sheet.default_row_height = Some(SQUARE_PIXELS);
        }
        sheet.column_widths.extend(self.widths.range(..SHEET_COLS));
        let rules = self.rules();
        let mut styled = |look: &Look| sheet.style_id(look.style(rules.contains_key(&*look.text), is_drawing));
        let looks: Vec<(Value, StyleId)> =
            self.looks.iter().map(|look| (Value::typed(&look.text), styled(look))).collect();
        sheet.cells.extend(self.cells().map(|(at, look)| (at, looks[look].0.clone(), looks[look].1)));
        for (text, colour) in rules {
            sheet.colour_by_value(room, Value::typed(text), colour);
        }
        sheet
    }
}

impl Look {
    fn style(&self, has_rule: bool, is_drawing: bool) -> Style {
        let fill = if has_rule { self.fill.as_ref() } else { self.shown.as_ref().or(self.fill.as_ref()) };
        let fill = fill.and_then(|fill| Rgb::parse(fill));
        let style = if is_drawing && self.text.chars().count() <= 4 { centred() } else { plain() };
        let style = style.border(Side::Top, self.top.map(border)).border(Side::Left, self.left.map(border));
        Style { fill, font_colour: fill.map(ink_on), ..style }
    }
}

fn border((width, is_dark): BorderCopy) -> (Border, Rgb) {
    let line = match width {
        0 | 1 => Border::Hair,
        2 => Border::Thin,
        3 => Border::Medium,
        _ => Border::Thick,
    };
    (line, if is_dark { Rgb::BLACK } else { Rgb::hex(0xC0C0C0) })
}
