//! The globals substream of an xls workbook: the records before the first sheet.

use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::Arc;

use super::records::{Record, Style, records};
use super::texts;
use crate::book::archive::Archive;
use crate::book::borders::{NO_SIDES, Sides, Strength};
use crate::book::colours::Colours;
use crate::book::{Budget, NumberFormat, parts};
use crate::pixel::Rgb;
use crate::problem::Place;

#[derive(Default)]
pub struct Globals {
    pub has_password: bool,
    pub sheet_starts: Vec<usize>,
    pub colours: Colours,
    pub text_lengths: Vec<usize>,
    pub has_script_font: bool,
    /// Indexed by style.
    pub number_formats: Arc<[NumberFormat]>,
    fills: Vec<Option<Rgb>>,
    sides: Vec<Sides>,
}

impl Globals {
    pub fn read(stream: &[u8], budget: &Budget) -> Self {
        let mut globals = Self::default();
        let mut styles: Vec<Style> = vec![];
        let mut codes = HashMap::new();
        let mut records = records(stream).map(|(record, _)| record).peekable();
        while let Some(record) = records.next() {
            match record {
                Record::Password => globals.has_password = true,
                Record::Sheet { start } => globals.sheet_starts.push(start),
                Record::Palette(own) => globals.colours.set_palette(own),
                Record::ScriptFont => globals.has_script_font = true,
                Record::NumberFormat { id, code } => drop(codes.insert(id, code)),
                Record::Style(style) => styles.push(style),
                Record::StyleExtras(extras) => {
                    if let Some(Style { fill, has_extras: true, .. }) = styles.get_mut(extras.style) {
                        fill.fg = extras.fg.unwrap_or(fill.fg);
                        fill.bg = extras.bg.unwrap_or(fill.bg);
                        fill.gradient = extras.gradient;
                    }
                }
                Record::Theme(first) => {
                    if let Some(themed) = theme(continued(first, &mut records).concat(), budget) {
                        globals.colours.theme = themed.theme;
                    }
                }
                Record::SharedTexts(first) => {
                    globals.text_lengths = texts::lengths(continued(first, &mut records).into_iter());
                }
                _ => {}
            }
        }
        globals.number_formats = styles.iter().map(|style| NumberFormat::of_id(style.number_format, &codes)).collect();
        let colours = &globals.colours;
        for style in styles {
            globals.fills.push(colours.of_fill(&style.fill));
            globals.sides.push(style.borders.map(|(line, colour)| Strength::of_number(line, colours.of_index(colour))));
        }
        globals
    }

    pub fn fill(&self, style: usize) -> Option<Rgb> {
        *self.fills.get(style)?
    }

    pub fn sides(&self, style: usize) -> Sides {
        self.sides.get(style).copied().unwrap_or(NO_SIDES)
    }
}

/// The `first` piece of a long record, and its `CONTINUE` records.
fn continued<'a>(first: &'a [u8], records: &mut Peekable<impl Iterator<Item = Record<'a>>>) -> Vec<&'a [u8]> {
    let mut pieces = vec![first];
    while let Some(&Record::Continued(more)) = records.peek() {
        pieces.push(more);
        records.next();
    }
    pieces
}

/// None for Office's default theme, which a file only names.
fn theme(zipped: Vec<u8>, budget: &Budget) -> Option<Colours> {
    const PART: &str = "theme/theme/theme1.xml";
    let archive = Archive::open(zipped, &Place::default()).ok()?;
    parts::check_size(&archive, PART, budget).ok()?;
    Colours::with_theme(&archive, Some(PART)).ok()
}
