//! A colour-by-number, to print.

mod header;
mod pages;
mod regions;

use std::collections::BTreeMap;

pub use self::header::Heading;
use self::header::{Header, KeyEntry};
use self::pages::{MARGIN_INCHES, Pages, RULER_PIXELS};
use self::regions::Regions;
use crate::book::model::style::{centred, prose};
use crate::book::model::wrapping::{line_pixels, lines_of};
use crate::book::model::{Align, Border, Side, Style, Value, Worksheet};
use crate::book::{At, Rect};
use crate::pixel::{Frame, Palette, Rgb};
use crate::problem::counted;
use crate::quiz::Item;
use crate::quiz::sums::Sums;
use crate::util::random::Rng;

/// Nothing is printed smaller.
const MIN_POINTS: u8 = 8;
/// At that size, two digits fit in the first, and a short sum on two lines in the second.
const MIN_NUMBER_PIXELS: usize = 18;
const MIN_SUM_PIXELS: usize = 30;
/// Small enough to vanish under a crayon.
const POINTS_PER_PIXEL: f64 = 0.4;
const LIST_POINTS: u8 = 11;
/// What a small laptop's window has.
const WINDOW_PIXELS: (usize, usize) = (1240, 540);
const MIN_ZOOM: usize = 50;
/// Every line of this many is bold, on a chart with rulers.
const BOLD_EVERY: usize = 10;
const RULING: Rgb = Rgb::hex(0x808080);
const INK: Rgb = Rgb::hex(0x404040);
/// Fewer regions than this are over too soon.
const MIN_REGIONS: usize = 24;

/// Every colour of `palette` is in the frame.
pub struct Chart<'a> {
    pub sheet_name: &'a str,
    pub frame: &'a Frame,
    pub palette: &'a Palette,
    pub colour_names: &'a [String],
    pub heading: Heading<'a>,
}

pub struct Printed {
    pub sheet: Worksheet,
    pub pages: usize,
    /// Each question that is asked, by its index, with its colour's.
    pub asked: BTreeMap<usize, usize>,
}

impl Chart<'_> {
    fn header(&self, task: &'static str, entry: impl Fn(u8) -> (Value, String)) -> Header<'_> {
        let entry = |((number, &colour), name): ((u8, &Rgb), &String)| {
            let (label, detail) = entry(number);
            KeyEntry { colour, label, name: name.clone(), detail }
        };
        Header {
            heading: self.heading,
            task,
            key: (1..).zip(self.palette.colours()).zip(self.colour_names).map(entry).collect(),
        }
    }

    /// A number in each cell.
    pub fn of_numbers(&self) -> Printed {
        let count = |number: u8| self.frame.pixels().iter().filter(|&&own| own == number).count();
        let header = self.header("", |number| (f64::from(number).into(), counted(count(number), "cell")));
        let pages = Pages::new(self.frame.size(), MIN_NUMBER_PIXELS, |cells, pixels| header.height(cells, pixels));
        let (mut sheet, grid) = self.sheet(&header, &pages);
        let points = ((pages.cell_pixels as f64 * POINTS_PER_PIXEL).round() as u8).max(MIN_POINTS);
        for (at, &number) in grid.places().zip(self.frame.pixels()) {
            let (x, y) = grid.offset(at);
            let mut style = centred().boxed(RULING).font_size(points).font_colour(INK);
            for (side, line) in [(Side::Left, x), (Side::Right, x + 1), (Side::Top, y), (Side::Bottom, y + 1)] {
                if pages.has_rulers() && line % BOLD_EVERY == 0 {
                    style = style.border(side, Some((Border::Medium, Rgb::BLACK)));
                }
            }
            sheet.put(at, Value::unless_zero(number), style);
        }
        Printed { sheet, pages: pages.count(), asked: BTreeMap::new() }
    }

    /// A question in each region, and the answers in the key. `is_pool` is as for [`Sums::new`].
    pub fn of_sums(&self, items: &[Item], is_pool: bool, seed: u64) -> Printed {
        const TASK: &str = "Answer the question in each shape. Find the answer in the key, and colour the whole shape.";
        let wanted = items.iter().filter(|item| !(is_pool && item.is_drawn)).count().max(MIN_REGIONS);
        let mut key_pixels = 0;
        // The key's height decides the pages, which cut the regions, which decide the key. A taller key settles it.
        let (regions, sums, header, pages) = loop {
            let pages = Pages::new(self.frame.size(), MIN_SUM_PIXELS, |_, _| key_pixels);
            let regions = Regions::at_least(wanted, self.frame, pages.cells);
            let sums = Sums::new(items, is_pool, &regions.colours, &mut Rng::new(seed));
            let header = self.header(TASK, |number| (Value::Empty, sums.answers[usize::from(number) - 1].join(",  ")));
            let needed = header.height(pages.cells[0], pages.cell_pixels);
            if needed <= key_pixels {
                break (regions, sums, header, pages);
            }
            key_pixels = needed;
        };
        let (mut sheet, grid) = self.sheet(&header, &pages);
        let mut listed = vec![];
        let style_at = |cell: usize| regions.outlined(cell, centred().font_colour(INK));
        grid.places().enumerate().for_each(|(cell, at)| sheet.put(at, Value::Empty, style_at(cell)));
        for (region, &index) in sums.asked.iter().enumerate() {
            let (cell, room) = regions.middle_of(region);
            let text = &items[index].question.text;
            let (text, (points, is_wrapped)) = match regions::lettering(text, room, pages.cell_pixels) {
                Some(lettering) => (text.clone(), lettering),
                None => {
                    listed.extend((!listed.contains(&index)).then_some(index));
                    (
                        format!("Q{}", listed.iter().take_while(|&&own| own != index).count() + 1),
                        (MIN_POINTS + 1, false),
                    )
                }
            };
            sheet.put(grid.at(cell), text, Style { is_wrapped, ..style_at(cell).font_size(points) });
        }
        let texts: Vec<&str> = listed.iter().map(|&index| &*items[index].question.text).collect();
        let more_pages = put_list(&mut sheet, &texts, grid, &pages);
        let asked = sums.asked.into_iter().zip(regions.colours).collect();
        Printed { sheet, pages: pages.count() + more_pages, asked }
    }

    /// A sheet with all but the grid's cells, and where those go.
    fn sheet(&self, header: &Header<'_>, pages: &Pages) -> (Worksheet, Rect) {
        let mut sheet = Worksheet { hides_grid_lines: true, ..Worksheet::new(self.sheet_name) };
        let (size, pixels, [across, down]) = (self.frame.size(), pages.cell_pixels, pages.cells);
        let rulers = u32::from(pages.has_rulers());
        let lefts = (0..size.width()).step_by(across).map(|x| rulers + x as u32);
        let headers = lefts.clone().map(|left| header.put(&mut sheet, left, across, pixels));
        let headers = headers.reduce(Rect::union).expect("there is a page");
        let grid = Rect::sized(At::new(headers.last.row + 1 + rulers, rulers), size.width(), size.height());
        sheet.square_cells(Rect { first: grid.first, last: grid.union(headers).last }, pixels as u32);
        if pages.has_rulers() {
            put_rulers(&mut sheet, grid);
            sheet.print.titles_to = Some(At::new(grid.first.row - 1, 0));
        }
        sheet.print.breaks =
            ((grid.first.row..=grid.last.row).step_by(down).skip(1).collect(), lefts.skip(1).collect());
        sheet.print.is_landscape = pages.is_landscape;
        sheet.print.margin_inches = Some(MARGIN_INCHES);
        sheet.print.area = Some(Rect { first: At::default(), last: grid.union(headers).last });
        sheet.ignores_numbers_as_text = sheet.print.area;
        let (width, height) = (size.width() * pixels, size.height() * pixels + header.height(across, pixels));
        sheet.zoom_percent =
            Some((100 * WINDOW_PIXELS.0 / width).min(100 * WINDOW_PIXELS.1 / height).clamp(MIN_ZOOM, 100) as u16);
        (sheet, grid)
    }
}

/// Grey, so that a ruler's number is not taken for a colour's.
fn put_rulers(sheet: &mut Worksheet, grid: Rect) {
    let style = |number: usize| Style {
        is_bold: number.is_multiple_of(BOLD_EVERY),
        ..centred().font_size(MIN_POINTS).fill(Rgb::hex(0xE4E4E4))
    };
    sheet.set_widths(0, [RULER_PIXELS[0] as u32]);
    sheet.row_heights.insert(grid.first.row - 1, RULER_PIXELS[1] as u32);
    // Three digits are wider than a cell, so past 99 they spread over the empty cells beside every fifth.
    for number in 1..=grid.width() {
        let label = if number < 100 {
            (number as f64).into()
        } else if number % 5 == 0 {
            number.to_string().into()
        } else {
            Value::Empty
        };
        sheet.put(At::new(grid.first.row - 1, number as u32), label, style(number));
    }
    for (number, row) in (1..).zip(grid.first.row..=grid.last.row) {
        sheet.put(At::new(row, 0), number as f64, style(number));
    }
}

/// Lists the questions that are too long for their regions, under the grid. Returns how many pages that adds.
fn put_list(sheet: &mut Worksheet, texts: &[&str], grid: Rect, pages: &Pages) -> usize {
    const PADDING_PIXELS: usize = 8;
    let columns = Header::columns(pages.cells[0], pages.cell_pixels);
    let lines: Vec<String> = (1..).zip(texts).map(|(number, text): (usize, _)| format!("Q{number}.  {text}")).collect();
    let height = |line: &String| {
        lines_of(line, columns * pages.cell_pixels, LIST_POINTS) * line_pixels(LIST_POINTS) + PADDING_PIXELS
    };
    let heights: Vec<usize> = lines.iter().map(height).collect();
    let has_own_page = heights.iter().sum::<usize>() > pages.spare_pixels;
    let (mut added, mut room) = (0, if has_own_page { 0 } else { usize::MAX });
    for ((row, line), height) in (grid.last.row + 1..).zip(lines).zip(heights) {
        if height > room {
            sheet.print.breaks.0.push(row);
            (added, room) = (added + 1, pages.room_pixels);
        }
        room = room.saturating_sub(height);
        let cells = Rect::sized(At::new(row, grid.first.col), columns, 1);
        sheet.put_merged(cells, line, prose().wrapped().font_size(LIST_POINTS).align(Align::Left));
        sheet.row_heights.insert(row, height as u32);
        sheet.print.area = sheet.print.area.map(|area| area.union(cells));
    }
    added
}
