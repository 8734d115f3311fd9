//! Reading an xlsx or xlsm sheet: values through calamine, and paint from the sheet's own XML.

use std::cell::RefCell;
use std::io::Cursor;

use calamine::{DataRef, Reader};

use super::address::{SHEET_COLS, SHEET_ROWS};
use super::archive::Bytes;
use super::conditions::{self, Condition};
use super::fills::Fills;
use super::lines::LineFills;
use super::package::{Package, SheetEntry};
use super::sheet::SheetBuilder;
use super::xml::{self, Step, Tag};
use super::{At, Cell, Origin, Rect, Sheet};
use crate::guard::guarded;
use crate::limits;
use crate::problem::{Place, Result};

pub struct Xlsx {
    pub package: Package,
    pub fills: Fills,
    values: RefCell<calamine::Xlsx<Cursor<Bytes>>>,
}

impl Xlsx {
    pub fn open(package: Package) -> Result<Self> {
        let (archive, fills) = (&package.archive, Fills::read(&package)?);
        if let Some(strings) = package.part("sharedStrings") {
            archive.verify(strings, limits::PART_BYTES)?;
        }
        let values = guarded(|| calamine::Xlsx::new(Cursor::new(archive.bytes().clone())));
        let values = RefCell::new(values.map_err(|error| archive.place.damaged(error))?);
        Ok(Self { package, fills, values })
    }

    pub fn sheet(&self, entry: &SheetEntry) -> Result<Sheet> {
        let place = self.package.archive.place.sheet(&entry.name);
        let mut paint = Paint::default();
        let source = self.package.archive.stream(&entry.link.part, limits::SHEET_BYTES)?;
        xml::walk(source, &place, |step| paint.take(step, &self.fills, &place))?;
        let mut builder = SheetBuilder::new(place.clone());
        guarded(|| self.read_values(&entry.name, &paint, &mut builder)).map_err(|error| place.damaged(error))??;
        paint.lines.spread(&mut builder)?;
        builder.merge(&paint.merged)?;
        let mut sheet = builder.finish();
        sheet.declared = paint.declared;
        conditions::apply(&mut sheet, paint.conditions);
        Ok(sheet)
    }

    fn read_values(
        &self,
        name: &str,
        paint: &Paint,
        into: &mut SheetBuilder,
    ) -> Result<Result<()>, calamine::XlsxError> {
        let mut workbook = self.values.borrow_mut();
        let mut reader = workbook.worksheet_cells_reader(name)?;
        let (mut styles, mut scratch) = (paint.cells.iter(), String::new());
        while let Some(cell) = reader.next_cell_with_formula()? {
            let at = At::new(cell.pos.0, cell.pos.1);
            let origin = match (&cell.value, &cell.formula) {
                (DataRef::Error(_), _) => Origin::Error,
                (DataRef::Empty, Some(_)) => Origin::NoResult,
                (_, Some(_)) => Origin::Formula,
                (_, None) => Origin::Typed,
            };
            let style = styles.next().map_or(0, |&style| usize::from(style));
            let (fill, half_points) = (
                self.fills.of_style.get(style).copied().flatten(),
                self.fills.half_points_of_style.get(style).copied().unwrap_or(0),
            );
            // A blank cell is kept for now if it may stand against its row's or column's fill.
            let matters =
                cell.value != DataRef::Empty || fill.is_some() || origin != Origin::Typed || !paint.lines.is_empty();
            let text = into.intern(spelt(&cell.value, &mut scratch));
            if matters && let Err(problem) = into.push_cell(Cell { at, text, fill, shown: fill, origin, half_points }) {
                return Ok(Err(problem));
            }
            if let Some(formula) = cell.formula {
                into.push_formula(at, formula);
            }
        }
        Ok(Ok(()))
    }
}

/// A value as it would be typed. `scratch` holds the text if the value has none of its own.
pub fn spelt<'a>(value: &'a DataRef<'_>, scratch: &'a mut String) -> &'a str {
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

/// All that decides how a sheet is coloured.
#[derive(Default)]
struct Paint {
    /// The style of each `<c>`, in the file's order, which is the order that calamine gives them in.
    cells: Vec<u16>,
    lines: LineFills,
    merged: Vec<Rect>,
    conditions: Vec<Condition>,
    declared: Option<Rect>,
    next_row: u32,
    ranges: Vec<Rect>,
    in_rule: bool,
    in_formula: bool,
}

impl Paint {
    fn take(&mut self, step: Step<'_>, fills: &Fills, place: &Place) -> Result<()> {
        match step {
            Step::Open(tag) => self.open(tag, fills),
            Step::Close("cfRule") => self.in_rule = false,
            Step::Close("formula") => self.in_formula = false,
            Step::Close("conditionalFormatting") => self.ranges.clear(),
            Step::Text(text) if self.in_formula => {
                let formula = self.conditions.last_mut().and_then(|condition| condition.formulas.last_mut());
                formula.into_iter().for_each(|formula| formula.push_str(text));
            }
            _ => {}
        }
        if self.cells.len() > limits::CELLS {
            return Err(place.too_large("the number of cells", limits::CELLS, "copy the part you need to a new file"));
        }
        Ok(())
    }

    fn open(&mut self, tag: Tag<'_>, fills: &Fills) {
        let fill = |name| *fills.of_style.get(tag.parsed::<usize>(name)?)?;
        let text = |name| tag.get(name).unwrap_or_default();
        match (tag.name(), self.conditions.last_mut().filter(|_| self.in_rule)) {
            ("c", _) => self.cells.push(tag.parsed("s").unwrap_or(0)),
            ("row", _) => {
                let row = tag.parsed::<u32>("r").map_or(self.next_row, |row| row.saturating_sub(1)).min(SHEET_ROWS - 1);
                self.next_row = row + 1;
                self.lines.rows.extend(fill("s").map(|fill| (row, fill)));
            }
            ("col", _) => {
                let column = |name| tag.parsed::<u32>(name).unwrap_or(1).clamp(1, SHEET_COLS) - 1;
                self.lines.columns.extend(fill("style").map(|fill| (column("min"), column("max"), fill)));
            }
            ("dimension", _) => self.declared = tag.with("ref", Rect::parse),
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
            ("cfvo", Some(condition)) => condition.points.push((text("type"), tag.parsed("val").unwrap_or(0.0))),
            ("color", Some(condition)) => condition.colours.extend(fills.colour(|name| tag.get(name))),
            _ => {}
        }
    }
}
