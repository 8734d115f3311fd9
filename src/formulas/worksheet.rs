//! A builder for a sheet of formulas. Putting a formula in a cell returns a reference to that cell.

use std::collections::BTreeMap;

use crate::book::model::style::{heading, prose, title};
use crate::book::model::{Align, Formula, Style, StyleId, Value, Worksheet};
use crate::book::{At, Rect, column_letters};
use crate::expr::{Expr, Num, Range, Text, Truth, num, per_axis};
use crate::pixel::Rgb;

/// Which parts of a reference are absolute (`$`). Similar formulas must agree in this to become a shared formula.
#[derive(Clone, Copy)]
pub enum Anchor {
    Both,
    Row,
    Column,
    Neither,
}

struct Content {
    formula: Option<String>,
    value: Value,
}

pub struct FormulaSheet {
    /// Everything but `cells`, `labels` and `formats`, which [`Self::finish`] adds.
    pub worksheet: Worksheet,
    /// Each defined name and its reference.
    pub defined_names: Vec<(String, String)>,
    /// The sheet's name as the prefix of a reference.
    prefix: String,
    cells: BTreeMap<At, Content>,
    labels: BTreeMap<At, String>,
    /// Where ranges overlap, the last one wins.
    formats: Vec<(Rect, Style)>,
    next_named: u32,
    /// The row that is filled down, and the last that it is filled to.
    filled: Option<(u32, u32)>,
}

/// Content starts on this row, under the line that describes the sheet.
pub const TOP: u32 = 2;
pub const AXES: [&str; 2] = ["x", "y"];
/// A working sheet's tab is grey, and its first column is wide enough for a label.
const WORKING_TAB: Rgb = Rgb::hex(0x9F9EA3);
const LABEL_PIXELS: u32 = 130;

/// Such as "step x", or with no name "x".
fn axis_label(name: &str, axis: usize) -> String {
    format!("{name} {}", AXES[axis]).trim_start().to_owned()
}

/// Removes a sheet `prefix` from a formula's references. String literals are left alone.
fn without_prefix(formula: String, prefix: &str) -> String {
    if !formula.contains(prefix) {
        return formula;
    }
    let part = |(index, part): (usize, &str)| if index % 2 == 0 { part.replace(prefix, "") } else { part.to_owned() };
    formula.split('"').enumerate().map(part).collect::<Vec<_>>().join("\"")
}

impl FormulaSheet {
    /// `about` is a one-line description of a working sheet, or empty for a visible one.
    pub fn new(name: &str, about: &'static str) -> Self {
        let mut worksheet = Worksheet::new(name);
        if !about.is_empty() {
            worksheet.tab_colour = Some(WORKING_TAB);
            worksheet.set_widths(0, [LABEL_PIXELS]);
            worksheet.put(At::default(), about, title().font_size(11));
        }
        Self {
            worksheet,
            // None of our sheets' names has an apostrophe, or looks like a cell's address.
            prefix: if name.contains(|c: char| !c.is_ascii_alphanumeric()) {
                format!("'{name}'!")
            } else {
                format!("{name}!")
            },
            defined_names: vec![],
            filled: None,
            cells: BTreeMap::new(),
            labels: BTreeMap::new(),
            formats: vec![],
            next_named: TOP,
        }
    }

    pub fn name(&self) -> &str {
        &self.worksheet.name
    }

    /// Repeats row `index` of a table on so many more `rows`, which must give the same results.
    pub fn fill_down(&mut self, index: usize, rows: usize) {
        let first = TOP + 1 + index as u32;
        self.filled = Some((first, first + rows as u32));
    }

    fn address(at: At, anchor: Anchor) -> String {
        let before_col = if matches!(anchor, Anchor::Both | Anchor::Column) { "$" } else { "" };
        let before_row = if matches!(anchor, Anchor::Both | Anchor::Row) { "$" } else { "" };
        [before_col, &column_letters(at.col), before_row, itoa::Buffer::new().format(at.row + 1)].concat()
    }

    pub fn reference(&self, rect: Rect, anchor: Anchor) -> String {
        let first = self.prefix.clone() + &Self::address(rect.first, anchor);
        if rect.area() == 1 { first } else { format!("{first}:{}", Self::address(rect.last, anchor)) }
    }

    /// A constant is stored as one, and anything else as a formula with its result.
    pub fn put<T: Clone + Into<Value>>(&mut self, at: At, expr: Expr<T>, anchor: Anchor) -> Expr<T> {
        let value: Value = expr.value.clone().into();
        debug_assert!(
            !matches!(value, Value::Number(number) if !number.is_finite()),
            "{}!{at} is an error: {}",
            self.name(),
            expr.text
        );
        let is_constant = expr.text.parse::<f64>().is_ok();
        // A reference to the formula's own sheet needs no name.
        let formula = if is_constant { None } else { Some(without_prefix(expr.text, &self.prefix)) };
        self.store(at, formula, value);
        Expr::atom(self.reference(Rect::cell(at), anchor), expr.value)
    }

    /// Makes a `cell` that [`Self::put`] gave hold `other` whenever `test` is true, which it is not yet.
    pub fn override_when<T: Clone + Into<Value>>(&mut self, test: &Truth, cell: &Expr<T>, other: Expr<T>) {
        debug_assert!(!test.value, "cells that use this one have their results already");
        let at = Self::cell_of(cell);
        let Content { formula, value } = &self.cells[&at];
        let usual = Expr::atom(formula.clone().unwrap_or_else(|| value.to_string()), cell.value.clone());
        self.put(at, test.choose(other, usual), Anchor::Both);
    }

    pub fn set(&mut self, at: At, value: impl Into<Value>) {
        self.store(at, None, value.into());
    }

    fn store(&mut self, at: At, formula: Option<String>, value: Value) {
        // A spreadsheet has no −0.
        let value = if let Value::Number(number) = value { Value::Number(number + 0.0) } else { value };
        self.cells.insert(at, Content { formula, value });
    }

    pub fn label(&mut self, at: At, label: &str) {
        self.labels.entry(at).or_insert_with(|| label.to_owned());
    }

    pub fn format(&mut self, rect: Rect, format: Style) {
        self.formats.push((rect, format));
    }

    /// Formats `rect`, and merges it if it is more than one cell.
    pub fn merge(&mut self, rect: Rect, format: Style) {
        if rect.area() > 1 {
            self.worksheet.merged.push(rect);
        }
        self.format(rect, format);
    }

    /// Merges `rect`, and puts a constant in it.
    pub fn write(&mut self, rect: Rect, value: impl Into<Value>, format: Style) {
        self.merge(rect, format);
        self.set(rect.first, value);
    }

    /// Merges `rect`, and puts a formula in it.
    pub fn show<T: Clone + Into<Value>>(&mut self, rect: Rect, expr: Expr<T>, format: Style) -> Expr<T> {
        self.merge(rect, format);
        self.put(rect.first, expr, Anchor::Both)
    }

    pub fn caption(&mut self, at: At, caption: &str, align: Align) {
        self.write(Rect::cell(at), caption, prose().bold().align(align));
    }

    /// Defines a name for `rect`, and returns a range that refers to it by that name.
    pub fn define_name(&mut self, name: &str, rect: Rect) -> Range<String> {
        self.defined_names.push((name.to_owned(), self.reference(rect, Anchor::Both)));
        Range { text: name.into(), ..self.texts(rect) }
    }

    /// Appends a labelled value to the list in the first two columns.
    pub fn named<T: Clone + Into<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        let at = At::new(self.next_named, 0);
        self.next_named += 1;
        self.label(at, label);
        self.put(at.plus(0, 1), expr, Anchor::Both)
    }

    pub fn named_xy(&mut self, name: &str, pair: [Num; 2]) -> [Num; 2] {
        per_axis(|axis| self.named(&axis_label(name, axis), pair[axis].clone()))
    }

    /// A labelled column of numbers at the top of the sheet.
    pub fn list(&mut self, label: &str, col: u32, numbers: impl IntoIterator<Item = f64>) -> Range<f64> {
        let numbers = Vec::from_iter(numbers);
        self.block(label, At::new(TOP, col), (1, numbers.len()), |_, index| numbers[index].into())
    }

    /// Labelled *x* and *y* columns, from column `col`.
    pub fn list_xy(&mut self, name: &str, col: u32, pairs: &[[f64; 2]]) -> [Range<f64>; 2] {
        per_axis(|axis| self.list(&axis_label(name, axis), col + axis as u32, pairs.iter().map(|pair| pair[axis])))
    }

    /// A labelled rectangle of numbers that starts under `corner`, from a function of column and row.
    pub fn block(
        &mut self,
        label: &str,
        corner: At,
        (width, height): (usize, usize),
        mut cell: impl FnMut(usize, usize) -> Num,
    ) -> Range<f64> {
        self.label(corner, label);
        let rect = Rect::sized(corner.plus(1, 0), width, height);
        for at in rect.places() {
            let (x, y) = rect.offset(at);
            self.put(at, cell(x, y), Anchor::Neither);
        }
        self.numbers(rect, Anchor::Both)
    }

    /// Cells that are blank or hold text count as 0.
    pub fn numbers(&self, rect: Rect, anchor: Anchor) -> Range<f64> {
        let number = |at| match self.cells.get(&at) {
            Some(Content { value: Value::Number(number), .. }) => *number,
            _ => 0.0,
        };
        Range { text: self.reference(rect, anchor), width: rect.width(), values: rect.places().map(number).collect() }
    }

    /// A labelled column of texts at the top of the sheet.
    pub fn list_texts(&mut self, label: &str, col: u32, texts: &[String]) -> Range<String> {
        self.label(At::new(TOP, col), label);
        let rect = Rect::sized(At::new(TOP + 1, col), 1, texts.len());
        for (at, text) in rect.places().zip(texts) {
            self.set(at, text.as_str());
        }
        self.texts(rect)
    }

    /// A labelled column at the top of the sheet, which no formula of this builder reads back.
    pub fn constants(&mut self, label: &str, col: u32, values: impl Iterator<Item = Value>) {
        self.label(At::new(TOP, col), label);
        self.worksheet.cells.extend((TOP + 1..).zip(values).map(|(row, value)| (At::new(row, col), value, None)));
    }

    /// A text that is too long for a formula, under a label at the top of the sheet.
    pub fn constant(&mut self, label: &str, col: u32, text: String) -> Text {
        self.list_texts(label, col, &[text]).at(1.0, 1.0)
    }

    pub fn number(&self, at: At, anchor: Anchor) -> Num {
        let cell = self.numbers(Rect::cell(at), anchor);
        Expr::atom(cell.text, cell.values[0])
    }

    pub fn texts(&self, rect: Rect) -> Range<String> {
        let text = |at| self.cells.get(&at).map(|cell| cell.value.to_string()).unwrap_or_default();
        Range {
            text: self.reference(rect, Anchor::Both),
            width: rect.width(),
            values: rect.places().map(text).collect(),
        }
    }

    /// Row `index` of a table whose headers are along the top, positioned after any fields that it has.
    pub fn row(&mut self, index: usize) -> Record<'_> {
        let mut at = At::new(TOP + 1, 0).plus(index, 0);
        while self.cells.contains_key(&at) {
            at = at.plus(0, 1);
        }
        Record { sheet: self, at, is_column: false }
    }

    /// Column `index` of a table whose headers are down the left.
    pub fn column(&mut self, index: usize) -> Record<'_> {
        Record { sheet: self, at: At::new(TOP, 1).plus(0, index), is_column: true }
    }

    /// The address in a reference that [`Self::put`] returned.
    pub fn cell_of<T>(cell: &Expr<T>) -> At {
        let address = cell.text.rsplit('!').next().unwrap_or_default().replace('$', "");
        At::parse(&address).expect("it is a reference")
    }

    /// A table's column, from its first row down to the cell that [`Self::put`] gave.
    pub fn column_down_to<T>(cell: &Expr<T>) -> Rect {
        let last = Self::cell_of(cell);
        Rect { first: At::new(TOP + 1, last.col), last }
    }

    pub fn header_over<T>(&self, cell: &Expr<T>) -> &str {
        self.labels.get(&At::new(TOP, Self::cell_of(cell).col)).map_or("", |header| header)
    }

    fn first_under(&self, header: &str) -> At {
        let at = self.labels.iter().find(|(_, label)| *label == header).map(|(at, _)| *at);
        debug_assert!(at.is_some(), "{} has no field {header}", self.name());
        at.unwrap_or_default().plus(1, 0)
    }

    /// The first `count` rows under a header.
    pub fn field(&self, header: &str, count: usize) -> Range<f64> {
        self.field_rows(header, 0..count)
    }

    /// The 0-based `rows` under a header.
    pub fn field_rows(&self, header: &str, rows: std::ops::Range<usize>) -> Range<f64> {
        self.numbers(Rect::sized(self.first_under(header).plus(rows.start, 0), 1, rows.len()), Anchor::Both)
    }

    /// Row `index` under a header.
    pub fn cell(&self, header: &str, index: usize) -> Num {
        self.number(self.first_under(header).plus(index, 0), Anchor::Column)
    }

    pub fn finish(self) -> Worksheet {
        let Self { mut worksheet, cells, labels, formats, filled, .. } = self;
        for (at, label) in labels {
            worksheet.put(at, label, heading());
        }
        let styles: Vec<(Rect, StyleId)> =
            formats.into_iter().map(|(rect, style)| (rect, worksheet.style_id(style))).collect();
        for &(rect, style) in &styles {
            let blanks = rect.places().filter(|at| !cells.contains_key(at));
            worksheet.cells.extend(blanks.map(|at| (at, Value::Empty, style)));
        }
        let last_filled = filled.map(|(_, last)| At::new(last, 0));
        let corners = styles.iter().map(|(rect, _)| rect.last).chain([At::default()]).chain(last_filled);
        worksheet.ignores_numbers_as_text = Rect::around(cells.keys().copied().chain(corners));
        for (at, Content { formula, value }) in cells {
            let style = styles.iter().rfind(|(rect, _)| rect.contains(at)).and_then(|&(_, style)| style);
            if let Some(text) = formula {
                let last_row = filled.filter(|&(first, _)| first == at.row).map_or(at.row, |(_, last)| last);
                let cells = Rect { first: at, last: At::new(last_row, at.col) };
                worksheet.formulas.push(Formula { cells, text, result: value.to_string(), style });
            } else {
                worksheet.cells.push((at, value, style));
            }
        }
        worksheet
    }
}

impl From<Value> for f64 {
    fn from(value: Value) -> Self {
        if let Value::Number(number) = value { number } else { 0.0 }
    }
}

impl From<Value> for String {
    fn from(value: Value) -> Self {
        value.to_string()
    }
}

/// One row, or one column, of a table being filled in field by field.
pub struct Record<'a> {
    sheet: &'a mut FormulaSheet,
    at: At,
    is_column: bool,
}

impl Record<'_> {
    /// The rows above this one, `width` fields wide from `header`. `None` on the first row.
    pub fn earlier(&self, header: &str, width: usize) -> Option<Range<f64>> {
        let rows = (self.at.row - TOP - 1) as usize;
        if rows == 0 {
            return None;
        }
        let cells = Rect::sized(self.sheet.first_under(header), width, rows);
        // The headers are text, which is ignored, and including them means that the range is never a single cell.
        let from = FormulaSheet::address(At::new(TOP, cells.first.col), Anchor::Both);
        let text = format!("{from}:{}", FormulaSheet::address(cells.last, Anchor::Column));
        Some(Range { text, ..self.sheet.numbers(cells, Anchor::Both) })
    }

    /// The cell above the one that is put next.
    pub fn above_next<T: From<Value>>(&self) -> Expr<T> {
        let at = At::new(self.at.row - 1, self.at.col);
        let value = self.sheet.cells.get(&at).map_or(Value::Number(0.0), |cell| cell.value.clone());
        Expr::atom(self.sheet.reference(Rect::cell(at), Anchor::Column), value.into())
    }

    pub fn put<T: Clone + Into<Value>>(&mut self, header: &str, expr: Expr<T>) -> Expr<T> {
        let at = self.at;
        if self.is_column {
            self.at = at.plus(1, 0);
            self.sheet.label(At::new(at.row, 0), header);
            self.sheet.put(at, expr, Anchor::Row)
        } else {
            self.at = at.plus(0, 1);
            self.sheet.label(At::new(TOP, at.col), header);
            self.sheet.put(at, expr, Anchor::Column)
        }
    }

    /// Puts a user's text, which may be too long for a formula, as a constant.
    pub fn put_text(&mut self, header: &str, text: &str) -> Text {
        let at = self.at;
        let cell = self.put(header, num(0.0));
        self.sheet.set(at, text);
        Expr::atom(cell.text, text.to_owned())
    }

    pub fn put_xy(&mut self, name: &str, pair: [Num; 2]) -> [Num; 2] {
        per_axis(|axis| self.put(&axis_label(name, axis), pair[axis].clone()))
    }
}
