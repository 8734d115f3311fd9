//! A sheet as sparse cells that keep their addresses, whatever file it came from.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::borders::{Borders, NO_SIDES, Sides};
use super::budget::{COPY_THE_PART, Cost};
use super::dense::DenseCells;
use super::{At, Budget, NumberFormat, Rect};
use crate::pixel::Rgb;
use crate::problem::{Message, Place, Problem, Result};
use crate::util::limits;

/// The source of a cell's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Typed,
    Formula,
    /// A formula whose result the file does not store.
    NoResult,
    /// An error value such as `#REF!`.
    Error,
    /// A copy of the first cell of its merged range.
    Merged,
}

/// An index into a sheet's texts. Equal ids mean equal texts, and 0 is the empty text.
pub type TextId = u32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub at: At,
    pub text: TextId,
    /// The cell's own fill, or its row's or column's.
    pub fill: Option<Rgb>,
    /// The fill after conditional formats are applied.
    pub shown: Option<Rgb>,
    pub origin: Origin,
    /// The font size in half points, for xlsx only. Our frames store a colour's number here.
    pub half_points: u8,
    /// An index into the sheet's number formats, or [`DATE_FORMAT`].
    pub number_format: u16,
}

/// For a cell that is known to hold a date or a time, whatever its style.
pub(super) const DATE_FORMAT: u16 = u16::MAX;

impl Cell {
    /// The shown colour, except white, which looks unpainted.
    pub fn paint(self) -> Option<Rgb> {
        self.shown.filter(|&colour| colour != Rgb::WHITE)
    }
}

/// A feature of a sheet that was not read.
#[derive(Clone, Debug)]
pub struct Omission {
    /// None if it could be anywhere.
    pub range: Option<Rect>,
    pub note: String,
    pub is_paint: bool,
}

#[derive(Debug, Default)]
pub struct Sheet {
    place: Place,
    cells: Vec<Cell>,
    /// In place of `cells`, for a large drawing in text.
    dense: DenseCells,
    texts: Vec<Box<str>>,
    /// The text of each formula, in reading order.
    pub(super) formulas: Vec<(At, String)>,
    /// For xlsx only: the cells whose typed text would parse as a number.
    numbers_as_text: Vec<At>,
    pub(super) number_formats: Arc<[NumberFormat]>,
    pub(super) hidden_rows: Vec<Range<u32>>,
    /// Empty for xlsx, where [`Book::scripted_texts`](super::Book::scripted_texts) reads them on demand.
    pub(super) scripted_texts: BTreeMap<At, String>,
    /// The used range that the file declares, blank cells included. It may be far from the truth.
    pub declared: Option<Rect>,
    /// The merged ranges that are too large to fill with copies of their first cell.
    pub(super) oversized_merges: Vec<Rect>,
    /// For xls only: the first of the stray cells, far below the rest, that were not read.
    pub(super) first_stray: Option<At>,
    pub omissions: Vec<Omission>,
    /// Fills that conditional formats give to blank cells. Where two overlap, the later wins.
    pub(super) blank_paint: Vec<(Rect, Rgb)>,
    /// An xlsx's borders are only counted, until [`Book::borders`](super::Book::borders) reads them.
    pub(super) cells_with_borders: usize,
    /// How many different sets of sides its cells have. A plain grid has one.
    pub kinds_of_border: usize,
    pub(super) bordered_ranges: Vec<(Rect, Sides)>,
    pub(super) borders: OnceLock<Option<Borders>>,
    pub budget: Budget,
}

impl Sheet {
    /// A copy with a cell for each blank that a rule paints in a colour that `counts`; none if there is no such blank.
    pub fn with_painted_blanks(&self, counts: impl Fn(Rgb) -> bool) -> Result<Option<Self>> {
        if !self.blank_paint.iter().any(|&(_, paint)| counts(paint)) {
            return Ok(None);
        }
        let mut builder = SheetBuilder::like(self);
        for cell in self.cells() {
            builder.copy_cell(self, cell)?;
        }
        for &(range, paint) in self.blank_paint.iter().rev() {
            let blank = Cell { shown: Some(paint).filter(|&paint| counts(paint)), ..Cell::default() };
            builder.fill(range, blank, "the blank cells that its rules paint", "give the rules smaller ranges")?;
        }
        Ok(Some(builder.finish()))
    }

    /// None for a text file, which has no sheets.
    pub fn name(&self) -> Option<&str> {
        self.place.sheet.as_deref()
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// A cell or a range as a message names it, without the file: such as `LEGEND!C4`.
    pub fn reference(&self, range: impl std::fmt::Display) -> Place {
        Place::default().sheet(self.name().unwrap_or_default()).cell(range)
    }

    /// Every cell with a value or a fill, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        let everywhere = Rect { first: At::default(), last: At::new(u32::MAX, u32::MAX) };
        self.cells.iter().copied().chain(self.dense.within(everywhere))
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len() + self.dense.count()
    }

    pub(super) fn cells_and_texts(&mut self) -> (&mut [Cell], &[Box<str>]) {
        (&mut self.cells, &self.texts)
    }

    pub fn formula(&self, at: At) -> Option<&str> {
        let index = self.formulas.binary_search_by_key(&at, |(at, _)| *at).ok()?;
        Some(&self.formulas[index].1)
    }

    pub fn number_format(&self, cell: Cell) -> &NumberFormat {
        match cell.number_format {
            DATE_FORMAT => &NumberFormat::Date,
            place => self.number_formats.get(usize::from(place)).unwrap_or(&NumberFormat::General),
        }
    }

    pub fn numbers_as_text(&self) -> &[At] {
        &self.numbers_as_text
    }

    pub fn is_row_hidden(&self, row: u32) -> bool {
        self.hidden_rows.iter().any(|rows| rows.contains(&row))
    }

    /// Discards the formula results if all are 0, which some writers store in place of calculating.
    pub(super) fn discard_placeholder_results(&mut self) {
        let mut results = self.cells.iter().filter(|cell| cell.origin == Origin::Formula);
        if results.all(|&cell| self.text(cell) == "0") {
            for cell in self.cells.iter_mut().filter(|cell| cell.origin == Origin::Formula) {
                *cell = Cell { origin: Origin::NoResult, text: 0, ..*cell };
            }
        }
    }

    /// Each text, trimmed, in the order of [`TextId`].
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.texts.iter().map(|text| text.trim())
    }

    pub fn raw_text(&self, cell: Cell) -> &str {
        &self.texts[cell.text as usize]
    }

    /// A cell's value, trimmed. A number reads as it would be typed.
    pub fn text(&self, cell: Cell) -> &str {
        self.raw_text(cell).trim()
    }

    pub fn get(&self, at: At) -> Option<Cell> {
        let index = self.cells.binary_search_by_key(&at, |cell| cell.at).ok();
        index.map(|index| self.cells[index]).or_else(|| self.dense.get(at))
    }

    /// The cell that is `down` rows and `across` columns from `at`.
    pub fn beside(&self, at: At, down: i32, across: i32) -> Option<Cell> {
        self.get(at.moved(down, across)?)
    }

    pub fn text_at(&self, at: At) -> &str {
        self.get(at).map_or("", |cell| self.text(cell))
    }

    /// The cells of each row that has any, to read a table from. A large drawing in text is no table, and gives none.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|a, b| a.at.row == b.at.row)
    }

    pub fn within(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        let mut rest = &self.cells[self.cells.partition_point(|cell| cell.at < rect.first)..];
        let rows = std::iter::from_fn(move || {
            let row = rest.first()?.at.row;
            let (line, below) = rest.split_at(rest.partition_point(|cell| cell.at.row == row));
            rest = below;
            let line = &line[..line.partition_point(|cell| cell.at.col <= rect.last.col)];
            (row <= rect.last.row).then(|| &line[line.partition_point(|cell| cell.at.col < rect.first.col)..])
        });
        rows.flatten().copied().chain(self.dense.within(rect))
    }

    pub fn wrong(&self, at: At, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        self.place.cell(at).wrong(cause, help)
    }

    /// A cell's value. Fails for an error value, or a formula with no stored result.
    pub fn value(&self, cell: Cell) -> Result<&str> {
        match cell.origin {
            Origin::NoResult => {
                let help = "open the workbook in a spreadsheet program and save it, or type the value in";
                Err(self.wrong(cell.at, "this formula has no stored result", help))
            }
            Origin::Error => {
                let cause = format!("this cell shows the error {}", self.text(cell));
                Err(self.wrong(cell.at, cause, "mend its formula, or type a value in"))
            }
            _ => Ok(self.text(cell)),
        }
    }

    /// Fails if `rect` has more cells than a map, board or picture may.
    pub fn check_size(&self, rect: Rect) -> Result<()> {
        let place = self.place.cell(rect);
        let what = format!("a range of {} cells", rect.area());
        let help = "choose a smaller part with `range`";
        if rect.area() > limits::CELLS {
            return Err(place.too_large(what, limits::CELLS, help));
        }
        self.budget
            .check(rect.area() as u64, limits::SPANNED_CELLS_PER_BYTE, "cells")
            .map_err(|excess| excess.at(&place, what, help))
    }

    /// As [`check_size`](Self::check_size), and charges the budget, since all of a workbook's maps are kept at once.
    pub fn charge_map(&self, rect: Rect) -> Result<()> {
        self.check_size(rect)?;
        self.budget.spend(Cost::SpannedCells, rect.area() as u64).map_err(|excess| {
            excess.at(&self.place.cell(rect), "the size of the maps up to this one", "keep fewer in one workbook")
        })
    }

    /// As [`check_size`](Self::check_size), and charges the budget, since a picture may be one of many frames.
    pub fn charge_picture(&self, rect: Rect) -> Result<()> {
        const STEPS_PER_PIXEL: u64 = 4;
        self.check_size(rect)?;
        self.budget.spend(Cost::Steps, rect.area() as u64 * STEPS_PER_PIXEL).map_err(|excess| {
            excess.at(&self.place.cell(rect), "the work of the frames up to this one", "choose a part with `range`")
        })
    }

    /// Charges for a heuristic scan of every cell in `rect`, blank or not. False if that is over budget.
    pub fn can_afford_search(&self, rect: Rect) -> bool {
        const STEPS_PER_CELL: u64 = 8;
        self.check_size(rect).is_ok() && self.budget.spend(Cost::Steps, rect.area() as u64 * STEPS_PER_CELL).is_ok()
    }
}

#[inline]
pub(super) fn check_cell_count(count: usize, place: &Place) -> Result<()> {
    if count <= limits::CELLS {
        return Ok(());
    }
    Err(place.too_large("the number of cells", limits::CELLS, "copy the part you need to a new file"))
}

/// Collects cells in any order.
pub struct SheetBuilder {
    sheet: Sheet,
    known: HashMap<Box<str>, TextId>,
    /// Most cells of a map hold one ASCII character, which needs no hashing.
    known_ascii: [TextId; 128],
}

impl SheetBuilder {
    /// Past this many different texts the sheet is a table of numbers, and looking for repeats does not pay.
    const MAX_SHARED_TEXTS: usize = 1 << 14;

    /// A text no longer than this costs no more than the cell that holds it.
    const SHORT_TEXT_BYTES: usize = 16;

    pub fn new(place: Place, budget: &Budget) -> Self {
        let sheet = Sheet { place, texts: vec!["".into()], budget: budget.clone(), ..Sheet::default() };
        Self { sheet, known: HashMap::new(), known_ascii: [0; 128] }
    }

    /// An empty builder for a modified copy of `original`.
    pub fn like(original: &Sheet) -> Self {
        let mut builder = Self::new(original.place.clone(), &original.budget);
        builder.sheet.omissions.clone_from(&original.omissions);
        builder.sheet.number_formats = original.number_formats.clone();
        builder
    }

    pub fn copy_cell(&mut self, original: &Sheet, cell: Cell) -> Result<()> {
        let text = self.intern(original.raw_text(cell));
        self.push_cell(Cell { text, ..cell })
    }

    pub fn place(&self) -> &Place {
        &self.sheet.place
    }

    pub fn omit(&mut self, note: &str) {
        if self.sheet.omissions.iter().all(|known| known.note != note) {
            self.sheet.omissions.push(Omission { range: None, note: note.into(), is_paint: false });
        }
    }

    /// For a format whose conditional formats we do not read. One note covers them all.
    pub fn omit_rules(&mut self) {
        if self.sheet.omissions.iter().all(|known| !known.is_paint) {
            let sheet = Place::default().sheet(self.sheet.name().unwrap_or_default());
            let note = format!("the conditional formats of {sheet} are left out; they are read only from xlsx files");
            self.sheet.omissions.push(Omission { range: None, note, is_paint: true });
        }
    }

    pub fn add_borders(&mut self, range: Rect, sides: Sides) {
        if sides != NO_SIDES {
            self.sheet.bordered_ranges.push((range, sides));
        }
    }

    pub fn intern(&mut self, text: &str) -> TextId {
        let known = match text.as_bytes() {
            [] => return 0,
            &[byte] => Some(self.known_ascii[usize::from(byte)]).filter(|&id| id != 0),
            _ => self.known.get(text).copied(),
        };
        known.unwrap_or_else(|| {
            let id = self.sheet.texts.len() as TextId;
            self.sheet.texts.push(text.into());
            if let &[byte] = text.as_bytes() {
                self.known_ascii[usize::from(byte)] = id;
            } else if self.known.len() < Self::MAX_SHARED_TEXTS {
                self.known.insert(text.into(), id);
            }
            id
        })
    }

    /// Makes room for `more` cells at once, so that a large sheet is not copied as it grows.
    pub fn reserve(&mut self, more: usize) {
        self.sheet.cells.reserve(more);
    }

    /// Fails if `more` cells would take the sheet past the limit.
    pub fn check_room(&self, more: usize) -> Result<()> {
        check_cell_count(self.sheet.cells.len().saturating_add(more), &self.sheet.place)
    }

    /// Charges for copying one cell to all of `range`. Every reader scans a cell's text, so a long text counts as
    /// several cells.
    pub fn pay_for_copies(&self, range: Rect, text: TextId, what: &str, help: &'static str) -> Result<()> {
        let weight = 1 + self.sheet.texts[text as usize].len() / Self::SHORT_TEXT_BYTES;
        self.sheet
            .budget
            .spend(Cost::ImpliedCells, (range.area() as u64).saturating_mul(weight as u64))
            .map_err(|excess| excess.at(&self.sheet.place.cell(range), what, help))
    }

    /// Charges for a copy of `cell` at every address in `range`, and adds them.
    pub(super) fn fill(&mut self, range: Rect, cell: Cell, what: &str, help: &'static str) -> Result<()> {
        self.pay_for_copies(range, cell.text, what, help)?;
        range.places().try_for_each(|at| self.push_cell(Cell { at, ..cell }))
    }

    /// Charges for a text or a formula, which the file may store once and use in many cells.
    pub fn pay_for_text(&self, at: At, bytes: usize) -> Result<()> {
        if bytes <= Self::SHORT_TEXT_BYTES {
            return Ok(());
        }
        self.sheet
            .budget
            .spend(Cost::TextBytes, bytes as u64)
            .map_err(|excess| excess.at(&self.sheet.place.cell(at), "the text up to this cell", COPY_THE_PART))
    }

    pub fn push(&mut self, at: At, text: &str, fill: Option<Rgb>, origin: Origin) -> Result<()> {
        self.pay_for_text(at, text.len())?;
        let text = self.intern(text);
        self.push_cell(Cell { at, text, fill, shown: fill, origin, ..Cell::default() })
    }

    /// Gives the cell that was pushed last the number format of a style.
    pub(super) fn set_last_format(&mut self, style: usize, is_date: bool) {
        if let Some(cell) = self.sheet.cells.last_mut() {
            cell.number_format = if is_date { DATE_FORMAT } else { style as u16 };
        }
    }

    pub(super) fn note_number_as_text(&mut self, at: At) {
        self.sheet.numbers_as_text.push(at);
    }

    pub(super) fn hide_rows(&mut self, rows: Range<u32>) {
        match self.sheet.hidden_rows.last_mut().filter(|last| last.end == rows.start) {
            Some(last) => last.end = rows.end,
            None => self.sheet.hidden_rows.push(rows),
        }
    }

    pub fn push_cell(&mut self, cell: Cell) -> Result<()> {
        self.check_room(1)?;
        self.sheet.cells.push(cell);
        Ok(())
    }

    /// Adds the next row of a sheet that has only such rows, with a cell for each ASCII character but a space.
    pub fn push_dense_row(&mut self, line: &str) -> Result<()> {
        // There are fewer ASCII characters than a byte has values, so each id fits.
        let id = |at: usize| if line.as_bytes()[at] == b' ' { 0 } else { self.intern(&line[at..=at]) as u8 };
        let row = (0..line.len()).map(id).collect();
        self.sheet.dense.push_row(row);
        check_cell_count(self.sheet.cell_count(), &self.sheet.place)
    }

    /// The cells so far, in insertion order.
    pub fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.sheet.cells
    }

    pub fn push_formula(&mut self, at: At, formula: String) -> Result<()> {
        self.pay_for_text(at, formula.len())?;
        self.sheet.formulas.push((at, formula));
        Ok(())
    }

    /// The cells so far, in row-major order. Of two at one address, the earlier wins.
    pub fn sorted(&mut self) -> &Sheet {
        if !self.sheet.cells.is_sorted_by(|a, b| a.at < b.at) {
            self.sheet.cells.sort_by_key(|cell| cell.at);
            self.sheet.cells.dedup_by_key(|cell| cell.at);
        }
        &self.sheet
    }

    /// Makes every cell of each merged range repeat the range's first, unless the range is huge.
    pub fn merge(&mut self, ranges: &[Rect]) -> Result<()> {
        if ranges.is_empty() {
            return Ok(());
        }
        self.sorted();
        let mut firsts: Vec<(Rect, Cell)> = vec![];
        for &range in ranges {
            let Some(first) = self.sheet.get(range.first) else { continue };
            if range.area() > limits::MERGED_CELLS {
                self.sheet.oversized_merges.push(range);
            } else {
                self.pay_for_copies(range, first.text, "what merged cells cover", "unmerge the largest ranges")?;
                firsts.push((range, first));
            }
        }
        self.check_room(firsts.iter().fold(0, |sum: usize, (range, _)| sum.saturating_add(range.area())))?;
        let copies = firsts.iter().flat_map(|&(range, first)| {
            range.places().skip(1).map(move |at| Cell { at, origin: Origin::Merged, ..first })
        });
        self.sheet.cells.splice(0..0, copies.collect::<Vec<_>>());
        Ok(())
    }

    pub fn finish(mut self) -> Sheet {
        self.sorted();
        self.sheet.cells.retain(|cell| cell.text != 0 || cell.shown.is_some() || cell.origin == Origin::NoResult);
        let sides: BTreeSet<Sides> = self.sheet.bordered_ranges.iter().map(|&(_, sides)| sides).collect();
        self.sheet.kinds_of_border = sides.len();
        self.sheet.formulas.sort_by_key(|(at, _)| *at);
        self.sheet
    }
}
