//! A text file as a book of one sheet, which holds the level that was asked for.

use std::ops::Range;

use super::arrays::Arrays;
use super::layout::{self, Layout, of_characters, of_rows, plain_emoji};
use super::{arrays, drawings, pairs};
use crate::book::{Book, Format, Sheet, SheetBuilder};
use crate::import::formats::KnownFormat;
use crate::load::drawing::Drawing;
use crate::load::locate::locate;
use crate::load::options::Options;
use crate::load::reading::Summary;
use crate::problem::{Diagnostics, Place, Result, message, quoted};
use crate::settings::InputKind;

pub struct TextFile<'a> {
    pub place: &'a Place,
    pub options: &'a Options,
    pub diagnostics: &'a mut Diagnostics,
    pub summary: &'a mut Summary,
}

impl TextFile<'_> {
    /// `known` is the text's format, if it is a program or a document and not just a map.
    pub fn book(mut self, text: &str, extension: &str, known: Option<&KnownFormat>) -> Result<Book> {
        let builder = SheetBuilder::new(self.place.clone(), &self.summary.budget);
        let (sheet, format) = if extension == "cub" || layout::is_cub(text) {
            (layout::cub_sheet(text, builder)?, Format::Cub)
        } else {
            (self.sheet(&plain_emoji(text), known, builder)?, Format::Text)
        };
        Ok(Book::of_sheets(vec![sheet], format, &self.summary.budget, self.place))
    }

    fn sheet(&mut self, text: &str, known: Option<&KnownFormat>, builder: SheetBuilder) -> Result<Sheet> {
        let input = &self.options.input;
        let may_be_life = input.kind.is_none_or(|kind| kind == InputKind::Life) && input.range.is_none();
        if let Some(pairs) = may_be_life.then(|| pairs::rows(text)).flatten() {
            return of_rows(pairs.into_iter(), builder);
        }
        if let Some(rows) = self.array(text, known.is_some())? {
            return layout::of_array(rows, builder);
        }
        if let Some(known) = known {
            let lines: Vec<&str> = text.lines().collect();
            let levels = drawings::in_source(&lines);
            if !levels.is_empty() {
                return self.drawing(&lines, levels, builder);
            }
            if input.kind.is_none() {
                return Err(known.refusal(self.place));
            }
        }
        let single_spaced = layout::single_spaced(text);
        if single_spaced.is_some() {
            self.diagnostics.note("every second line is blank, so those are left out");
        }
        match layout::of_separated(single_spaced.as_deref().unwrap_or(text), builder)? {
            Layout::Cells(sheet) => self.level_of(*sheet),
            Layout::Characters(lines, builder) => self.drawing(&lines, drawings::levels(&lines), *builder),
        }
    }

    /// The rows of the array that is the map, if there is one. `is_code` is set for a program or a document.
    fn array<'t>(&mut self, text: &'t str, is_code: bool) -> Result<Option<Vec<Vec<&'t str>>>> {
        let input = &self.options.input;
        let Some(Arrays { maps, all_rows }) = arrays::find(text, is_code) else { return Ok(None) };
        let has_no_choice = !is_code && maps.len() < 2 || maps.is_empty() && input.kind.is_some();
        // With `range`, the arrays of a file stand one below another, for it to choose from.
        let is_range_to_choose = input.range.is_some() && input.level.is_none() && !maps.is_empty();
        let all_rows = all_rows.filter(|rows| has_no_choice || is_range_to_choose || is_bare(text, rows));
        if all_rows.is_some() || maps.is_empty() {
            return Ok(all_rows);
        }
        let map = self.choose(maps)?;
        if is_code && self.summary.levels == 1 {
            self.diagnostics.note(format!("took the array on line {} for the map", map.line + 1));
        }
        Ok(Some(map.rows))
    }

    fn drawing(&mut self, lines: &[&str], levels: Vec<Range<usize>>, builder: SheetBuilder) -> Result<Sheet> {
        let rows = self.choose(levels)?;
        let has_text = |at: usize| lines.get(at).is_some_and(|line| !line.trim().is_empty());
        let touches_text = rows.start.checked_sub(1).is_some_and(has_text) || has_text(rows.end);
        if touches_text && !rows.is_empty() && self.summary.levels == 1 {
            let (first, last) = (rows.start + 1, rows.end);
            self.diagnostics.note(format!("took lines {first} to {last} for the drawing, and left out the others"));
        }
        of_characters(&lines[rows], builder)
    }

    /// The map of a CSV that the `level` setting numbers. Its cells keep their addresses.
    fn level_of(&mut self, sheet: Sheet) -> Result<Sheet> {
        let located = self.options.input.level.as_ref().and_then(|_| locate(&Drawing::new(&sheet, |_| false)));
        let Some(located) = located.filter(|located| !located.rivals.is_empty()) else { return Ok(sheet) };
        let mut builder = SheetBuilder::like(&sheet);
        sheet.within(self.choose(located.all())?).try_for_each(|cell| builder.copy_cell(&sheet, cell))?;
        Ok(builder.finish())
    }

    /// The level that the `level` setting numbers, or else the first. `levels` is not empty.
    fn choose<T>(&mut self, mut levels: Vec<T>) -> Result<T> {
        let count = levels.len();
        self.summary.levels = count;
        let index = match &self.options.input.level {
            _ if count == 1 => 0,
            None => {
                self.diagnostics.note(message!("took the first of {count} levels; `level` changes that"));
                0
            }
            Some(level) => {
                let number = level.trim().parse().ok().filter(|number| (1..=count).contains(number));
                let cause = format!("there is no level {}", quoted(level));
                number.ok_or_else(|| self.place.wrong(cause, message!("give `level` a number from 1 to {count}")))? - 1
            }
        };
        Ok(levels.swap_remove(index))
    }
}

/// Whether a text is nothing but one array of numbers, which is then a table like any other.
fn is_bare(text: &str, rows: &[Vec<&str>]) -> bool {
    let is_one_array = rows.split(Vec::is_empty).filter(|array| !array.is_empty()).count() == 1;
    is_one_array && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "[],-".contains(c))
}
