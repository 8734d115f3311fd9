//! The top of each page of a chart: its title, a line for a name, and the key.

use super::pages::MIN_HEADER_PIXELS;
use crate::book::model::style::{prose, remark, swatch, title};
use crate::book::model::wrapping::{line_pixels, lines_of, text_pixels};
use crate::book::model::{Align, Border, Side, Value, Worksheet};
use crate::book::{At, Rect};
use crate::pixel::Rgb;

const TITLE_POINTS: u8 = 13;
const NAME_PIXELS: usize = 220;
const KEY_POINTS: u8 = 10;
const SWATCH_PIXELS: usize = 22;
/// A longer name, or list of answers, wraps.
const MAX_TEXT_PIXELS: [usize; 2] = [180, 260];
const PADDING_PIXELS: usize = 6;
const RULING: Rgb = Rgb::hex(0x808080);

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub title: &'a str,
    pub pupil: Option<&'a str>,
}

pub struct KeyEntry {
    pub colour: Rgb,
    /// What stands on its colour.
    pub label: Value,
    pub name: String,
    /// Its count of cells, or its answers.
    pub detail: String,
}

pub struct Header<'a> {
    pub heading: Heading<'a>,
    /// A line that says what to do. It may be empty.
    pub task: &'static str,
    pub key: Vec<KeyEntry>,
}

/// In the grid's columns, and in pixels for heights.
struct Layout {
    columns: usize,
    name_columns: usize,
    /// Of an entry's swatch, name and detail.
    entry_columns: [usize; 3],
    entries_across: usize,
    /// Of the title, the task, each row of the key, and a gap.
    heights: Vec<usize>,
}

impl Header<'_> {
    /// How many columns it spans, over so many cells of so many pixels.
    pub fn columns(cells: usize, pixels: usize) -> usize {
        cells.max(MIN_HEADER_PIXELS / pixels)
    }

    fn layout(&self, cells: usize, pixels: usize) -> Layout {
        let (columns, name_columns) = (Self::columns(cells, pixels), NAME_PIXELS.div_ceil(pixels));
        let [names, details] = [0, 1].map(|part| {
            let widest =
                self.key.iter().map(|entry| text_pixels([&entry.name, &entry.detail][part], KEY_POINTS) as usize).max();
            (widest.unwrap_or(0) + 2 * PADDING_PIXELS).min(MAX_TEXT_PIXELS[part]).div_ceil(pixels)
        });
        let swatches = SWATCH_PIXELS.div_ceil(pixels);
        let entries_across = (columns / (swatches + names + details)).max(1);
        let details = (columns / entries_across).saturating_sub(swatches + names).max(1);
        let height =
            |text: &str, columns: usize, points: u8| lines_of(text, columns * pixels, points) * line_pixels(points);
        let of_entry =
            |entry: &KeyEntry| height(&entry.name, names, KEY_POINTS).max(height(&entry.detail, details, KEY_POINTS));
        let key_rows =
            self.key.chunks(entries_across).map(|row| row.iter().map(of_entry).max().unwrap_or(0) + PADDING_PIXELS / 2);
        let title = height(self.heading.title, columns - name_columns, TITLE_POINTS + 1) + PADDING_PIXELS;
        let task =
            if self.task.is_empty() { PADDING_PIXELS } else { height(self.task, columns, KEY_POINTS) + PADDING_PIXELS };
        let heights = [title, task].into_iter().chain(key_rows).chain([PADDING_PIXELS]).collect();
        Layout { columns, name_columns, entry_columns: [swatches, names, details], entries_across, heights }
    }

    pub fn height(&self, cells: usize, pixels: usize) -> usize {
        self.layout(cells, pixels).heights.iter().sum()
    }

    /// Writes it from the column `left`, and returns its cells.
    pub fn put(&self, sheet: &mut Worksheet, left: u32, cells: usize, pixels: usize) -> Rect {
        let Layout { columns, name_columns, entry_columns, entries_across, heights } = self.layout(cells, pixels);
        let span = |row: usize, first: usize, count: usize| Rect::sized(At::new(0, left).plus(row, first), count, 1);
        sheet.row_heights.extend((0..).zip(heights.iter().map(|&height| height as u32)));
        sheet.put_merged(span(0, 0, columns - name_columns), self.heading.title, title().wrapped());
        let line = prose().align(Align::Bottom).wrapped().border(Side::Bottom, Some((Border::Thin, RULING)));
        let name = format!("Name:  {}", self.heading.pupil.unwrap_or_default());
        sheet.put_merged(span(0, columns - name_columns, name_columns), name, line);
        sheet.put_merged(span(1, 0, columns), self.task, remark().wrapped());
        let [swatches, names, details] = entry_columns;
        for (index, entry) in self.key.iter().enumerate() {
            let (row, first) = (2 + index / entries_across, index % entries_across * (swatches + names + details));
            let words = prose().wrapped().align(Align::Left);
            sheet.put_merged(
                span(row, first, swatches),
                entry.label.clone(),
                swatch(entry.colour).boxed(RULING).bold(),
            );
            sheet.put_merged(span(row, first + swatches, names), &*entry.name, words.bold().align(Align::Center));
            sheet.put_merged(span(row, first + swatches + names, details), &*entry.detail, words);
        }
        span(0, 0, columns).union(span(heights.len() - 1, 0, 1))
    }
}
