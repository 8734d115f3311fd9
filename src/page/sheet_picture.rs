//! The first sheet of a workbook that we write, laid out for the page to draw.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::book::model::{Align, Border, Condition, Rule, Style, Workbook, Worksheet};
use crate::book::package::Visibility;
use crate::book::{At, Rect, number};
use crate::pixel::Rgb;

/// Excel's own, in pixels and in points.
const COLUMN_PIXELS: u32 = 64;
const ROW_PIXELS: u32 = 20;
const FONT_POINTS: u8 = 11;
/// What is laid out of a sheet that is looked at on a screen, and of one that is printed.
const SCREEN_PIXELS: [u32; 2] = [1360, 720];
const PRINT_PIXELS: [u32; 2] = [2400, 2400];

/// Lengths are in pixels.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SheetPicture {
    width: u32,
    height: u32,
    /// Left, top, width, height, the index of its style, and its text.
    cells: Vec<(u32, u32, u32, u32, usize, String)>,
    styles: Vec<CellStyle>,
    /// Where a new printed page starts, across and down.
    page_breaks: [Vec<u32>; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct CellStyle {
    fill: Option<String>,
    ink: String,
    points: u8,
    is_bold: bool,
    is_wrapped: bool,
    /// How far across and down the cell its text is, from 0 to 1.
    anchor: [f32; 2],
    /// Left, right, top and bottom: each a width and a colour.
    borders: [Option<(u8, String)>; 4],
}

/// A row or a column that is in view: its index, where it starts, and its size.
type Line = (u32, u32, u32);

fn lines(count: u32, size_of: impl Fn(u32) -> u32, max_pixels: u32) -> Vec<Line> {
    let sized = (0..count).map(|index| (index, size_of(index))).filter(|&(_, size)| size > 0);
    let placed = sized.scan(0, |end, (index, size)| Some((index, std::mem::replace(end, *end + size), size)));
    placed.take_while(|&(_, start, _)| start < max_pixels).collect()
}

/// The pixels that some lines, from `first` to `last`, take.
fn span(lines: &[Line], first: u32, last: u32) -> u32 {
    lines.iter().filter(|line| (first..=last).contains(&line.0)).map(|line| line.2).sum()
}

fn holds(rule: &Rule, at: At, text: &str) -> bool {
    rule.range.contains(at)
        && match &rule.condition {
            Condition::Equals(value) => value.to_string() == text,
            Condition::Between(low, high) => number(text).is_some_and(|own| (*low..=*high).contains(&own)),
            Condition::Contains(part) => text.contains(part),
            Condition::Formula { .. } | Condition::Scale(_) => false,
        }
}

impl SheetPicture {
    pub fn of(workbook: &Workbook) -> Option<Self> {
        let sheet = workbook.sheets.iter().find(|sheet| sheet.visibility == Visibility::Visible)?;
        let (columns, rows) = lines_in_view(sheet)?;
        let is_in_view = |at: &At| {
            columns.binary_search_by_key(&at.col, |line| line.0).is_ok()
                && rows.binary_search_by_key(&at.row, |line| line.0).is_ok()
        };
        let mut contents = FxHashMap::default();
        for (at, value, style) in sheet.cells.iter().filter(|(at, ..)| is_in_view(at)) {
            contents.insert(*at, (value.to_string(), *style));
        }
        for formula in &sheet.formulas {
            contents.extend(
                formula.cells.places().filter(is_in_view).map(|at| (at, (formula.result.clone(), formula.style))),
            );
        }

        let own_styles: Vec<Style> = sheet.all_styles().collect();
        let (mut cells, mut styles, mut numbers) = (vec![], vec![], FxHashMap::default());
        for (&(row, y, height), &(col, x, width)) in
            rows.iter().flat_map(|row| columns.iter().map(move |col| (row, col)))
        {
            let at = At::new(row, col);
            let (text, style) = contents.remove(&at).unwrap_or_default();
            let (width, height) = match sheet.merged.iter().find(|range| range.contains(at)) {
                Some(range) if range.first != at => continue,
                Some(Rect { last, .. }) => (span(&columns, col, last.col), span(&rows, row, last.row)),
                None => (width, height),
            };
            let mut style = own_styles[sheet.style_index(at, style)];
            if let Some(rule) = sheet.rules.iter().find(|rule| holds(rule, at, &text)) {
                (style.fill, style.font_colour) = (rule.fill.or(style.fill), rule.font_colour.or(style.font_colour));
            }
            // A format's third part is for zero, and its fourth for text.
            let is_formatted_away =
                style.number_format.is_some_and(|format| format == ";;;" || format.ends_with(";;") && text == "0");
            let is_unseen = is_formatted_away || style.font_colour.is_some() && style.font_colour == style.fill;
            let text = if is_unseen { String::new() } else { text };
            if text.is_empty() && style.fill.is_none() && style.borders == [None; 4] {
                continue;
            }
            style.horizontal = style.horizontal.or(number(&text).map(|_| Align::Right));
            let index = *numbers.entry(style).or_insert_with(|| {
                styles.push(CellStyle::of(style));
                styles.len() - 1
            });
            cells.push((x, y, width, height, index, text));
        }
        let starts = |lines: &[Line], breaks: &[u32]| {
            lines.iter().filter(|line| breaks.contains(&line.0)).map(|line| line.1).collect()
        };
        Some(Self {
            width: cells.iter().map(|cell| cell.0 + cell.2).max()?,
            height: cells.iter().map(|cell| cell.1 + cell.3).max()?,
            page_breaks: [starts(&columns, &sheet.print.breaks.1), starts(&rows, &sheet.print.breaks.0)],
            cells,
            styles,
        })
    }
}

fn lines_in_view(sheet: &Worksheet) -> Option<(Vec<Line>, Vec<Line>)> {
    let formulas = sheet.formulas.iter().map(|formula| formula.cells.last);
    let used = Rect::around(sheet.cells.iter().map(|(at, ..)| *at).chain(formulas))?;
    let [max_width, max_height] = if sheet.formulas.is_empty() { PRINT_PIXELS } else { SCREEN_PIXELS };
    let mut hidden = sheet.hidden_rows.clone();
    hidden.sort_unstable();
    let width_of = |col: u32| sheet.column_widths.get(&col).copied().unwrap_or(COLUMN_PIXELS);
    let height_of = |row: u32| match sheet.row_heights.get(&row) {
        _ if hidden.binary_search(&row).is_ok() => 0,
        None if sheet.hides_unused_rows => 0,
        own => own.copied().or(sheet.default_row_height).unwrap_or(ROW_PIXELS),
    };
    Some((lines(used.last.col + 1, width_of, max_width), lines(used.last.row + 1, height_of, max_height)))
}

impl CellStyle {
    fn of(style: Style) -> Self {
        let share = |align: Align| match align {
            Align::Left | Align::Top => 0.0,
            Align::Center | Align::VerticalCenter => 0.5,
            Align::Right | Align::Bottom => 1.0,
        };
        let line = |(border, colour): (Border, Rgb)| match border {
            Border::Hair | Border::Thin => (1, colour.to_string()),
            Border::Medium | Border::Thick => (2, colour.to_string()),
        };
        Self {
            fill: style.fill.map(|fill| fill.to_string()),
            ink: style.font_colour.unwrap_or(Rgb::BLACK).to_string(),
            points: style.font_points.unwrap_or(FONT_POINTS),
            is_bold: style.is_bold,
            is_wrapped: style.is_wrapped,
            anchor: [style.horizontal.unwrap_or(Align::Left), style.vertical.unwrap_or(Align::Bottom)].map(share),
            borders: style.borders.map(|border| border.map(line)),
        }
    }
}
