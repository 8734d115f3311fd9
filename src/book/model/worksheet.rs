//! One sheet of a workbook model.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::features::{Condition, Image, Rule, ScatterChart, SpinButton, Validation};
use super::style::{Style, heading, plain};
use super::value::Value;
use crate::book::package::Visibility;
use crate::book::{At, Rect};
use crate::pixel::Rgb;

/// An index into [`Worksheet::styles`]. With none, a cell has its column's style.
pub type StyleId = Option<u32>;

pub struct Formula {
    /// One cell, or some of a column. The formula is filled down from the first, and all have the same result.
    pub cells: Rect,
    /// Without its `=`.
    pub text: String,
    pub result: String,
    pub style: StyleId,
}

/// Sizes are in pixels.
#[derive(Default)]
pub struct Worksheet {
    pub name: String,
    pub styles: Vec<Style>,
    pub style_ids: FxHashMap<Style, u32>,
    /// Of two cells at one address, the later wins.
    pub cells: Vec<(At, Value, StyleId)>,
    /// Top to bottom within each column. A formula overrides any other cell at its address.
    pub formulas: Vec<Formula>,
    /// Rows of colour numbers from A1, with 0 for a blank. A WAD's art is too many cells to keep one by one.
    pub bitmap: Vec<Vec<u8>>,
    pub merged: Vec<Rect>,
    pub column_widths: BTreeMap<u32, u32>,
    /// Applies to the range's columns.
    pub column_style: Option<(Rect, Style)>,
    pub row_heights: BTreeMap<u32, u32>,
    pub default_row_height: Option<u32>,
    pub hidden_rows: Vec<u32>,
    pub hides_unused_rows: bool,
    pub rules: Vec<Rule>,
    pub validations: Vec<(Rect, Validation)>,
    /// Where Excel is told to show no green triangle for a number that is text, and for a formula unlike its neighbours.
    pub ignores_numbers_as_text: Option<Rect>,
    pub ignores_uneven_formulas: Option<Rect>,
    pub chart: Option<ScatterChart>,
    pub images: Vec<Image>,
    pub spin_button: Option<SpinButton>,
    pub visibility: Visibility,
    pub is_protected: bool,
    pub tab_colour: Option<Rgb>,
    pub hides_grid_lines: bool,
    pub zoom_percent: Option<u16>,
    pub frozen_rows: u32,
    pub selection: Option<Rect>,
    pub print: PrintSetup,
}

#[derive(Default)]
pub struct PrintSetup {
    pub is_landscape: bool,
    /// Fits the sheet to one page wide and this many tall; 0 for no limit.
    pub pages_down: Option<u16>,
    pub area: Option<Rect>,
    /// Setting this also centres the sheet horizontally.
    pub margin_inches: Option<f64>,
    /// The rows and the columns that start a new page.
    pub breaks: (Vec<u32>, Vec<u32>),
    /// The rows and the columns up to this cell are printed on every page.
    pub titles_to: Option<At>,
}

impl Worksheet {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// A sheet with a table's headers frozen along its top.
    pub fn with_headers(name: impl Into<String>, headers: &[&str]) -> Self {
        let mut sheet = Self { frozen_rows: 1, ..Self::new(name) };
        for (col, &header) in (0..).zip(headers) {
            sheet.put(At::new(0, col), header, heading());
        }
        sheet
    }

    pub fn style_id(&mut self, style: Style) -> StyleId {
        Some(*self.style_ids.entry(style).or_insert_with(|| {
            self.styles.push(style);
            self.styles.len() as u32 - 1
        }))
    }

    /// The default style, the columns' style, and then [`Self::styles`].
    pub fn all_styles(&self) -> impl Iterator<Item = Style> {
        let of_columns = self.column_style.map_or(plain(), |(_, style)| style);
        [plain(), of_columns].into_iter().chain(self.styles.iter().copied())
    }

    /// The index in [`Self::all_styles`] of the style that a cell shows.
    pub fn style_index(&self, at: At, style: StyleId) -> usize {
        let is_in = |(columns, _): (Rect, Style)| (columns.first.col..=columns.last.col).contains(&at.col);
        style.map_or(usize::from(self.column_style.is_some_and(is_in)), |id| 2 + id as usize)
    }

    /// The cells of [`Self::bitmap`] that are not blank.
    pub fn bitmap_cells(&self) -> impl Iterator<Item = (At, u8)> {
        let rows = (0..).zip(&self.bitmap);
        let cells =
            rows.flat_map(|(row, colours)| (0..).zip(colours).map(move |(col, &colour)| (At::new(row, col), colour)));
        cells.filter(|&(_, colour)| colour != 0)
    }

    pub fn put(&mut self, at: At, value: impl Into<Value>, style: Style) {
        let style = self.style_id(style);
        self.cells.push((at, value.into(), style));
    }

    /// Merges `cells`, if they are more than one, and puts a value in them.
    pub fn put_merged(&mut self, cells: Rect, value: impl Into<Value>, style: Style) {
        cells.places().skip(1).for_each(|at| self.put(at, Value::Empty, style));
        self.put(cells.first, value, style);
        self.merged.extend((cells.area() > 1).then_some(cells));
    }

    /// Gives a cell a value, and leaves it its column's style.
    pub fn set(&mut self, at: At, value: impl Into<Value>) {
        self.cells.push((at, value.into(), None));
    }

    pub fn set_row<V: Into<Value>>(&mut self, first: At, values: impl IntoIterator<Item = V>) {
        for (across, value) in values.into_iter().enumerate() {
            self.set(first.plus(0, across), value);
        }
    }

    /// Puts texts down a column.
    pub fn put_lines<V: Into<Value>>(&mut self, first: At, lines: impl IntoIterator<Item = V>, style: Style) {
        for (down, line) in lines.into_iter().enumerate() {
            self.put(first.plus(down, 0), line, style);
        }
    }

    /// Puts texts down a column, and hides their rows.
    pub fn put_hidden_lines(&mut self, first: At, lines: Vec<String>) {
        self.hidden_rows.extend((first.row..).take(lines.len()));
        self.put_lines(first, lines, plain());
    }

    /// Sets the widths of consecutive columns.
    pub fn set_widths(&mut self, first_col: u32, widths: impl IntoIterator<Item = u32>) {
        self.column_widths.extend((first_col..).zip(widths));
    }

    pub fn square_cells(&mut self, range: Rect, side: u32) {
        self.set_widths(range.first.col, std::iter::repeat_n(side, range.width()));
        self.row_heights.extend((range.first.row..=range.last.row).map(|row| (row, side)));
    }

    /// Prints in landscape, one page wide and `pages_down` tall.
    pub fn print_landscape(&mut self, pages_down: u16) {
        (self.print.is_landscape, self.print.pages_down) = (true, Some(pages_down));
    }

    pub fn add_rule(&mut self, range: Rect, condition: Condition, fill: Rgb, font_colour: Rgb) {
        self.rules.push(Rule { range, condition, fill: Some(fill), font_colour: Some(font_colour) });
    }

    /// Makes the cells of `range` that hold `value` show `fill`.
    pub fn colour_by_value(&mut self, range: Rect, value: impl Into<Value>, fill: Rgb) {
        self.add_rule(range, Condition::Equals(value.into()), fill, super::style::ink_on(fill));
    }
}
