//! Tables with named columns, wherever they are on a sheet.

use std::collections::BTreeSet;

use super::{At, Cell, Rect, Sheet, number};
use crate::problem::{Diagnostic, Message, Place, Problem, Result, quoted};

/// How many cells of a row are searched for headers.
const MAX_HEADERS: usize = 200;

/// Normalises a header for comparison: `X 1`, `x_1` and `X1 (m)` are all `x1`.
pub fn header_key(text: &str) -> String {
    let bare = text.split(['(', '[']).next().unwrap_or_default();
    bare.to_lowercase()
        .replace("color", "colour")
        .replace("neighbor", "neighbour")
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect()
}

pub struct Table<'a> {
    pub sheet: &'a Sheet,
    /// Each column's name, as the caller spells it, and its index on the sheet.
    columns: Vec<(&'static str, u32)>,
    pub header_row: Option<u32>,
    /// The rows under the header.
    body: Rect,
}

impl<'a> Table<'a> {
    /// The table under the first row that has at least `min` of `names`.
    pub fn with_header(sheet: &'a Sheet, area: Option<Rect>, names: &[&'static str], min: usize) -> Option<Self> {
        let area = area.or_else(|| Rect::around(sheet.cells().map(|cell| cell.at)))?;
        let keys: Vec<String> = names.iter().map(|name| header_key(name)).collect();
        sheet.rows().filter(|row| row[0].at.row >= area.first.row).take(100).find_map(|row| {
            let mut headers: Vec<_> =
                row.iter().copied().take(MAX_HEADERS).filter(|cell| area.contains(cell.at)).collect();
            // Every map is asked whether it is a table, and its rows are mostly digits and signs.
            headers.retain(|&cell| sheet.text(cell).contains(char::is_alphabetic));
            let key_of = |cell: Cell| (header_key(sheet.text(cell)), cell.at.col);
            let headers: Vec<(String, u32)> = headers.into_iter().map(key_of).collect();
            let place = |key: &String| headers.iter().find(|(header, _)| header == key).map(|&(_, col)| col);
            let columns: Vec<_> =
                names.iter().zip(&keys).filter_map(|(&name, key)| Some((name, place(key)?))).collect();
            let first = At::new(row[0].at.row + 1, area.first.col);
            let body = Rect { first, last: At::new(area.last.row.max(first.row), area.last.col) };
            let body = if first.row > area.last.row { Rect::cell(At::new(u32::MAX - 1, 0)) } else { body };
            (columns.len() >= min).then_some(Self { sheet, columns, header_row: Some(row[0].at.row), body })
        })
    }

    /// A table with no header, whose columns come in the order of `names` from the left of `body`.
    pub fn by_position(sheet: &'a Sheet, body: Rect, names: &[&'static str]) -> Self {
        Self { sheet, columns: names.iter().copied().zip(body.first.col..).collect(), header_row: None, body }
    }

    /// The table on a sheet that holds nothing else: by its header, or failing that by position.
    /// Fails if the header lacks one of the first `required` names.
    pub fn on(sheet: &'a Sheet, names: &[&'static str], required: usize) -> Result<Self> {
        let table = Self::with_header(sheet, None, names, required.min(2)).unwrap_or_else(|| {
            let used = Rect::around(sheet.cells().filter(|cell| cell.text != 0).map(|cell| cell.at));
            Self::by_position(sheet, used.unwrap_or(Rect::cell(At::default())), names)
        });
        table.require(&names[..required])?;
        Ok(table)
    }

    /// Adds the optional columns in `names` that the header has. A table with no header gains none.
    pub fn with_more(mut self, names: &[&'static str]) -> Self {
        let header = self.sheet.rows().find(|cells| Some(cells[0].at.row) == self.header_row).unwrap_or_default();
        for &name in names {
            let cell = header.iter().copied().find(|&cell| header_key(self.sheet.text(cell)) == header_key(name));
            self.columns.extend(cell.map(|cell| (name, cell.at.col)));
        }
        self
    }

    pub fn require(&self, names: &[&'static str]) -> Result<()> {
        let Some(missing) = names.iter().find(|name| self.column(name).is_none()) else { return Ok(()) };
        let at = At::new(self.header_row.unwrap_or(0), self.columns.first().map_or(0, |column| column.1));
        let help = format!("this row needs the headers {}", names.join(", "));
        Err(self.sheet.wrong(at, format!("the table has no column {missing}"), help))
    }

    pub fn column(&self, name: &str) -> Option<u32> {
        self.columns.iter().find(|column| column.0 == name).map(|column| column.1)
    }

    /// The range of each column, including its header.
    pub fn ranges(&self) -> impl Iterator<Item = Rect> {
        let top = self.header_row.unwrap_or(self.body.first.row);
        self.columns
            .iter()
            .map(move |&(_, col)| Rect { first: At::new(top, col), last: At::new(self.body.last.row, col) })
    }

    /// A warning for each column with values and a header that is not one of ours, since that may be misspelt. Among or
    /// just after our columns, the header may also have been cleared.
    pub fn unknown_columns(&self) -> impl Iterator<Item = Diagnostic> {
        let header = self.sheet.rows().find(|cells| Some(cells[0].at.row) == self.header_row).unwrap_or_default();
        let is_in_use =
            |col: u32| self.rows().any(|row| row.cells.iter().any(|cell| cell.at.col == col && cell.text != 0));
        let ours = || self.columns.iter().map(|&(_, col)| col);
        let adjacent = ours().min().unwrap_or(0)..=ours().max().unwrap_or(0) + 1;
        let headed = header.iter().filter(|cell| cell.text != 0).map(|cell| cell.at.col);
        let all: BTreeSet<u32> = headed.take(MAX_HEADERS).chain(adjacent.take(MAX_HEADERS)).collect();
        let unknown = all.into_iter().filter(move |&col| ours().all(|own| own != col) && is_in_use(col));
        unknown.filter_map(|col| {
            let at = At::new(self.header_row?, col);
            Some(self.sheet.place().cell(at).warning(match self.sheet.text_at(at) {
                "" => "this column has no header, and is ignored".into(),
                name => format!("the column {} has no meaning, and is ignored", quoted(name)),
            }))
        })
    }

    /// The rows that have a value in one of the table's columns, without repeats of the header.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows =
            self.sheet.rows().filter(|cells| (self.body.first.row..=self.body.last.row).contains(&cells[0].at.row));
        rows.map(|cells| Row { table: self, cells }).filter(|row| {
            let is_header = |&(name, _): &(&str, u32)| row.text(name).eq_ignore_ascii_case(name);
            self.columns.iter().any(|(name, _)| row.has(name)) && !self.columns.iter().take(2).all(is_header)
        })
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table<'a>,
    cells: &'a [Cell],
}

impl<'a> Row<'a> {
    pub fn sheet(self) -> &'a Sheet {
        self.table.sheet
    }

    /// The address of this row's cell in a column, even if that cell is blank.
    pub fn at(self, name: &str) -> At {
        At::new(self.cells[0].at.row, self.table.column(name).unwrap_or(self.cells[0].at.col))
    }

    pub fn cell(self, name: &str) -> Option<Cell> {
        let col = self.table.column(name)?;
        self.cells.binary_search_by_key(&col, |cell| cell.at.col).ok().map(|index| self.cells[index])
    }

    pub fn has_column(self, name: &str) -> bool {
        self.table.column(name).is_some()
    }

    pub fn has(self, name: &str) -> bool {
        !self.text(name).is_empty() || self.cell(name).is_some_and(|cell| cell.origin == super::Origin::NoResult)
    }

    pub fn text(self, name: &str) -> &'a str {
        self.cell(name).map_or("", |cell| self.table.sheet.text(cell))
    }

    /// As [`Self::text`], but fails for a formula with no result.
    pub fn value(self, name: &str) -> Result<&'a str> {
        self.cell(name).map_or(Ok(""), |cell| self.table.sheet.value(cell))
    }

    pub fn number(self, name: &str) -> Result<f64> {
        let text = self.value(name)?;
        number(text).ok_or_else(|| match text {
            "" => self.wrong(name, format!("{name} is empty"), "type a number, or clear the whole row"),
            _ => self.wrong(name, format!("{name} is {}, which is not a finite number", quoted(text)), "type a number"),
        })
    }

    /// A number in a range; none if the cell is empty.
    pub fn number_within(self, name: &str, min: f64, max: f64) -> Result<Option<f64>> {
        if !self.has(name) {
            return Ok(None);
        }
        let number = self.number(name)?;
        if (min..=max).contains(&number) {
            return Ok(Some(number));
        }
        Err(self.wrong(name, format!("{name} is {number}"), format!("type a number from {min} to {max}")))
    }

    /// The location of this row's cell in a column, without the file: such as `LEGEND!C4`.
    pub fn place(self, name: &str) -> Place {
        self.table.sheet.reference(self.at(name))
    }

    pub fn wrong(self, name: &str, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        self.table.sheet.wrong(self.at(name), cause, help)
    }
}
