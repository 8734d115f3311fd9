//! A workbook under construction, as plain data. Starters, importers, the compiler and the page all build one.
//!
//! `sink::xlsx` writes it as a file, and [`Workbook::to_book`] lets a loader read it directly.

mod features;
mod reading;
pub mod style;
mod value;
mod worksheet;
pub mod wrapping;

pub use features::{Axis, Condition, Image, Rule, ScatterChart, SpinButton, Validation};
pub use style::{Align, Border, Side, Style};
pub use value::Value;
pub use worksheet::{Formula, StyleId, Worksheet};

/// Excel opens a downloaded file in Protected View, where nothing can be typed.
pub const ENABLE_EDITING: &str = "If Excel offers Enable Editing, click it first.";

#[derive(Default)]
pub struct Workbook {
    pub sheets: Vec<Worksheet>,
    /// Each defined name and its reference.
    pub names: Vec<(String, String)>,
    /// Hides row numbers and column letters on every sheet.
    pub hides_headings: bool,
}

impl Workbook {
    pub fn of(sheets: impl IntoIterator<Item = Worksheet>) -> Self {
        Self { sheets: sheets.into_iter().collect(), ..Self::default() }
    }
}
