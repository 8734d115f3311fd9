//! Reading an xlsx or xlsm sheet: values through calamine, and formatting from the sheet's XML.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use calamine::{DataRef, Reader, XlsxError};

use super::address::{SHEET_COLS, SHEET_ROWS};
use super::blank_cells;
use super::budget::Cost;
use super::components::add_to_runs;
use super::conditions::{self, Condition};
use super::contents;
use super::fills::Fills;
use super::lines::LineFills;
use super::package::{Package, SheetEntry};
use super::parts::unpacked_size;
use super::sheet::{DATE_FORMAT, SheetBuilder, check_cell_count};
use super::xml::{self, Step, Tag};
use super::{At, Budget, Cell, Origin, Rect, Sheet};
use crate::problem::{Place, Result};
use crate::util::cancel;
use crate::util::guard::guarded;
use crate::util::limits;
use crate::util::threads::{both, cores, lock};

/// Up to this size, reading a sheet takes less time than starting a thread.
const SHORT_SHEET_BYTES: u64 = 32_000;

/// A larger sheet is only streamed. This holds a frame of 1920×1080.
const MAX_BUFFERED_BYTES: u64 = 64 << 20;

type Values = calamine::Xlsx<contents::ContentsReader>;

pub struct Xlsx {
    pub package: Package,
    pub fills: Fills,
    /// Opened when the first sheet is read. A workbook that is only replaced has none read.
    values: Mutex<Option<Values>>,
    pub budget: Budget,
    /// For each sheet, whether it has been read and charged to the budget.
    is_paid: Vec<AtomicBool>,
    /// By position, each sheet that was read and can be edited in memory.
    pub editable_sheets: Mutex<BTreeMap<usize, EditableSheet>>,
}

/// What an edit in memory needs to know of a sheet, besides its cells.
#[derive(Default)]
#[cfg_attr(not(feature = "page"), allow(dead_code))]
pub struct EditableSheet {
    pub conditions: Vec<Condition>,
    /// Its formulas and merged ranges.
    pub fixed: Vec<Rect>,
}

impl Xlsx {
    pub fn open(package: Package, budget: &Budget) -> Result<Self> {
        let archive = &package.archive;
        let fills = Fills::read(&package)?;
        if let Some(strings) = package.part("sharedStrings") {
            archive.verify(strings, limits::PART_BYTES, &archive.place)?;
        }
        let is_paid = package.sheets.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(Self {
            package,
            fills,
            values: Mutex::default(),
            budget: budget.clone(),
            is_paid,
            editable_sheets: Mutex::default(),
        })
    }

    pub fn sheet(&self, position: usize) -> Result<Sheet> {
        cancel::check();
        let entry = &self.package.sheets[position];
        let archive = &self.package.archive;
        let fills = &self.fills;
        let part = &entry.rel.part;
        let place = archive.place.sheet(&entry.name);
        let was_paid = self.is_paid[position].load(Ordering::Relaxed);
        let budget = if was_paid { self.budget.renewed() } else { self.budget.clone() };
        budget.spend_on_sheet(unpacked_size(archive, part), &place)?;
        let mut builder = SheetBuilder::new(place.clone(), &budget);
        let mut formats = Formatting { budget, ..Formatting::default() };
        let blank_places = if unpacked_size(archive, part) <= MAX_BUFFERED_BYTES {
            self.read_blank_cells(entry, &mut formats)?
        } else {
            archive.verify(part, limits::SHEET_BYTES, &place)?;
            None
        };
        let places = match blank_places {
            Some(places) => {
                builder.reserve(formats.cells.len());
                places
            }
            None => self.read_cells(entry, &mut formats, &mut builder)?,
        };
        formats.fill_cells(&places, fills, &mut builder)?;
        formats.lines.paint_into(&mut builder)?;
        builder.merge(&formats.merged)?;
        formats.hidden_rows.iter().for_each(|&row| builder.hide_rows(row..row + 1));
        let mut sheet = builder.finish();
        if self.package.is_uncalculated {
            sheet.discard_placeholder_results();
        }
        sheet.number_formats = fills.number_formats.clone();
        sheet.declared = formats.declared;
        let borders = || formats.cells.iter().filter_map(|&style| *fills.border_of_style.get(usize::from(style))?);
        sheet.cells_with_borders = borders().count();
        sheet.kinds_of_border = borders().collect::<BTreeSet<_>>().len();
        conditions::apply(&mut sheet, &mut formats.conditions)?;
        if cfg!(feature = "page") {
            lock(&self.editable_sheets).extend(formats.into_editable(&places).map(|editable| (position, editable)));
        }
        self.is_paid[position].store(true, Ordering::Relaxed);
        Ok(sheet)
    }

    /// Like [`Self::read_cells`] but many times as fast. None, with nothing read, unless every cell is blank.
    fn read_blank_cells(&self, entry: &SheetEntry, formats: &mut Formatting) -> Result<Option<Vec<Rect>>> {
        let archive = &self.package.archive;
        let place = archive.place.sheet(&entry.name);
        let xml = archive.read_for(&entry.rel.part, MAX_BUFFERED_BYTES, &place)?;
        let (mut places, mut styles) = (vec![], vec![]);
        let skeleton = blank_cells::split(&xml, |at, style| {
            add_to_runs(&mut places, at);
            styles.push(style);
        });
        let Some(skeleton) = skeleton else { return Ok(None) };
        formats.cells = styles;
        xml::walk(&skeleton[..], &place, |step| formats.handle(step, &self.fills, &place))?;
        Ok(Some(places))
    }

    /// Adds the values to `builder`, and all else to `formats`. Returns the addresses of all cells, as horizontal runs.
    ///
    /// The part must have been read or verified already, because calamine has no limits.
    fn read_cells(
        &self,
        entry: &SheetEntry,
        formats: &mut Formatting,
        builder: &mut SheetBuilder,
    ) -> Result<Vec<Rect>> {
        let (archive, part) = (&self.package.archive, &entry.rel.part);
        let place = archive.place.sheet(&entry.name);
        let mut values = lock(&self.values);
        let values = match &mut *values {
            Some(values) => values,
            unopened => {
                let opened = guarded(|| calamine::Xlsx::new(archive.contents().reader()));
                unopened.insert(opened.map_err(|error| archive.place.damaged(error))?)
            }
        };
        let (places, walked) = both(
            if unpacked_size(archive, part) > SHORT_SHEET_BYTES { cores() } else { 1 },
            || guarded(|| read_values(values, &entry.name, builder)),
            || {
                xml::walk(archive.stream(part, limits::SHEET_BYTES)?, &place, |step| {
                    formats.handle(step, &self.fills, &place)
                })
            },
        );
        walked?;
        places.map_err(|error| place.damaged(error))?
    }
}

/// Adds the cells that have values. Returns the addresses of all cells, blank or not, as horizontal runs.
fn read_values(workbook: &mut Values, sheet: &str, into: &mut SheetBuilder) -> Result<Result<Vec<Rect>>, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    let mut places = Vec::<Rect>::new();
    let mut scratch = String::new();
    // The formatting pass refuses a sheet with more cells.
    for _ in 0..=limits::CELLS {
        let Some(cell) = reader.next_cell_with_formula()? else { break };
        let at = At::new(cell.pos.0, cell.pos.1);
        add_to_runs(&mut places, at);
        let origin = match (&cell.value, &cell.formula) {
            (DataRef::Error(_), _) => Origin::Error,
            (DataRef::Empty, Some(_)) => Origin::NoResult,
            (DataRef::Empty, None) => continue,
            (_, Some(_)) => Origin::Formula,
            (_, None) => Origin::Typed,
        };
        let text = value_text(&cell.value, &mut scratch);
        if let Err(problem) = into.push(at, text, None, origin) {
            return Ok(Err(problem));
        }
        let is_text = matches!(cell.value, DataRef::String(_) | DataRef::SharedString(_));
        if is_text && origin == Origin::Typed && text.parse::<f64>().is_ok() {
            into.note_number_as_text(at);
        }
        // The formatting pass sets the style.
        into.set_last_format(0, is_date(&cell.value));
        if let Some(Err(problem)) = cell.formula.map(|formula| into.push_formula(at, formula)) {
            return Ok(Err(problem));
        }
    }
    Ok(Ok(places))
}

pub fn is_date(value: &DataRef<'_>) -> bool {
    matches!(value, DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_))
}

/// A value as it would be typed. `scratch` holds the text if the value has none of its own.
pub fn value_text<'a>(value: &'a DataRef<'_>, scratch: &'a mut String) -> &'a str {
    use std::fmt::Write;
    scratch.clear();
    // Writing to a string cannot fail.
    let _ = match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => return text,
        DataRef::SharedString(text) => return text,
        DataRef::Empty => return "",
        DataRef::Bool(truth) => return if *truth { "TRUE" } else { "FALSE" },
        DataRef::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => write!(scratch, "{}", *number as i64),
        DataRef::Float(number) => write!(scratch, "{number}"),
        DataRef::Int(number) => write!(scratch, "{number}"),
        DataRef::DateTime(time) => write!(scratch, "{}", time.as_f64()),
        DataRef::Error(error) => write!(scratch, "{error}"),
    };
    scratch
}

/// Everything that affects a sheet's colours.
#[derive(Default)]
struct Formatting {
    /// The style of each `<c>`, in the file's order, which is the order that calamine gives them in.
    cells: Vec<u16>,
    lines: LineFills,
    merged: Vec<Rect>,
    /// Which of `cells` have a formula.
    formula_indices: Vec<usize>,
    /// The ranges of array and shared formulas.
    formula_ranges: Vec<Rect>,
    has_table: bool,
    conditions: Vec<Condition>,
    declared: Option<Rect>,
    hidden_rows: Vec<u32>,
    next_row: u32,
    /// The ranges of the rules that are being read.
    ranges: Arc<[Rect]>,
    budget: Budget,
    in_rule: bool,
    in_formula: bool,
}

impl Formatting {
    /// Gives each cell at `places` its fill, adding those that are blank if they matter.
    fn fill_cells(&self, places: &[Rect], fills: &Fills, builder: &mut SheetBuilder) -> Result<()> {
        let mut with_values = 0..builder.cells_mut().len();
        for (at, &style) in places.iter().flat_map(|run| run.places()).zip(&self.cells) {
            let fill = fills.of_style.get(usize::from(style)).copied().flatten();
            let half_points = fills.half_points_of_style.get(usize::from(style)).copied().unwrap_or(0);
            match builder.cells_mut()[with_values.clone()].first_mut().filter(|cell| cell.at == at) {
                Some(cell) => {
                    let number_format = if cell.number_format == DATE_FORMAT { DATE_FORMAT } else { style };
                    *cell = Cell { fill, shown: fill, half_points, number_format, ..*cell };
                    with_values.start += 1;
                }
                // Keep a blank cell for now if it may override its row's or column's fill.
                None if fill.is_some() || !self.lines.is_empty() => {
                    builder.push_cell(Cell { at, fill, shown: fill, half_points, ..Cell::default() })?;
                }
                None => {}
            }
        }
        Ok(())
    }

    /// None if a new cell would take a fill from its row or column, or might be a table's header.
    fn into_editable(self, places: &[Rect]) -> Option<EditableSheet> {
        if self.has_table || !self.lines.is_empty() {
            return None;
        }
        let count = self.formula_indices.last().map_or(0, |last| last + 1);
        let all = places.iter().flat_map(|run| run.places()).take(count).enumerate();
        let formulas = all.filter(|(index, _)| self.formula_indices.binary_search(index).is_ok());
        let fixed = formulas.map(|(_, at)| Rect::cell(at)).chain(self.formula_ranges).chain(self.merged).collect();
        Some(EditableSheet { conditions: self.conditions, fixed })
    }

    fn handle(&mut self, step: Step<'_>, fills: &Fills, place: &Place) -> Result<()> {
        match step {
            Step::Open(tag) => {
                self.pay_for_rules(tag, place)?;
                self.open(tag, fills);
            }
            Step::Close("cfRule") => self.in_rule = false,
            Step::Close("formula") => self.in_formula = false,
            Step::Close("conditionalFormatting") => self.ranges = Arc::default(),
            Step::Text(text) if self.in_formula => {
                let formula = self.conditions.last_mut().and_then(|condition| condition.formulas.last_mut());
                if let Some(formula) = formula {
                    formula.push_str(text);
                }
            }
            _ => {}
        }
        check_cell_count(self.cells.len(), place)
    }

    /// Conditional formats take far more memory than their XML, so each element is charged as several cells.
    fn pay_for_rules(&self, tag: Tag<'_>, place: &Place) -> Result<()> {
        const CELLS_PER_ELEMENT: usize = 12;
        let cells = match tag.name() {
            "conditionalFormatting" => tag.with("sqref", |ranges| Some(ranges.split(' ').count())).unwrap_or(0),
            "cfRule" => CELLS_PER_ELEMENT,
            _ if self.in_rule => CELLS_PER_ELEMENT,
            _ => return Ok(()),
        };
        self.budget
            .spend(Cost::ImpliedCells, cells as u64)
            .map_err(|excess| excess.at(place, "the room for its conditional formats", conditions::FEWER_RULES))
    }

    fn open(&mut self, tag: Tag<'_>, fills: &Fills) {
        let fill = |name| *fills.of_style.get(tag.parsed::<usize>(name)?)?;
        let text = |name| tag.get(name).unwrap_or_default();
        match (tag.name(), self.conditions.last_mut().filter(|_| self.in_rule)) {
            ("c", _) => self.cells.push(tag.parsed("s").unwrap_or(0)),
            ("row", _) => {
                let row = tag.parsed::<u32>("r").map_or(self.next_row, |row| row.saturating_sub(1)).min(SHEET_ROWS - 1);
                self.next_row = row + 1;
                if tag.is_on("hidden") && self.hidden_rows.last() < Some(&row) {
                    self.hidden_rows.push(row);
                }
                self.lines.rows.extend(fill("s").map(|fill| (row, fill)));
            }
            ("col", _) => {
                let column = |name| tag.parsed::<u32>(name).unwrap_or(1).clamp(1, SHEET_COLS) - 1;
                self.lines.columns.extend(fill("style").map(|fill| (column("min"), column("max"), fill)));
            }
            ("dimension", _) => self.declared = tag.with("ref", Rect::parse),
            ("f", None) => {
                self.formula_indices.extend(self.cells.len().checked_sub(1));
                self.formula_ranges.extend(tag.with("ref", Rect::parse));
            }
            ("tablePart", _) => self.has_table = true,
            ("mergeCell", _) => self.merged.extend(tag.with("ref", Rect::parse)),
            ("conditionalFormatting", _) => self.ranges = text("sqref").split(' ').filter_map(Rect::parse).collect(),
            ("cfRule", _) => {
                self.in_rule = true;
                self.conditions.push(Condition {
                    ranges: self.ranges.clone(),
                    priority: tag.parsed("priority").unwrap_or(0),
                    kind: text("type"),
                    operator: text("operator"),
                    text: text("text"),
                    fill: tag.parsed::<usize>("dxfId").and_then(|id| *fills.of_condition.get(id)?),
                    ..Condition::default()
                });
            }
            ("formula", Some(condition)) => {
                self.in_formula = true;
                condition.formulas.push(String::new());
            }
            // An Excel 2010 extension rule has its format inline, and its range after it.
            ("bgColor", Some(condition)) => condition.fill = fills.colour(|name| tag.get(name)),
            ("cfvo", Some(condition)) => condition.points.push((text("type"), tag.parsed("val").unwrap_or(0.0))),
            ("color", Some(condition)) => condition.colours.extend(fills.colour(|name| tag.get(name))),
            _ => {}
        }
    }
}
