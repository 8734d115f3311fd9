//! The XML of a frame sheet. Only the few bytes that name each cell's style differ between frames.

use super::edits::escaped;
use crate::book::{At, Rect, column_letters};
use crate::pixel::Size;
use crate::sink::spec::FrameSpec;

/// The pixels that a small laptop's window has for cells.
const WINDOW_PIXELS: (f64, f64) = (1240.0, 540.0);
const MAX_CELL_PIXELS: f64 = 24.0;
/// In per cent. A cell of this many pixels, at this zoom, is one pixel on the screen.
const MIN_ZOOM: u32 = 10;
const CELL_PIXELS: u32 = 100 / MIN_ZOOM;
const POINTS_PER_PIXEL: f64 = 0.75;
/// Printing shrinks a sheet to fit but never enlarges it. So a frame is made at least this large, which is nine tenths
/// of the printable area of A4 or Letter.
const PAGE_PIXELS: (usize, usize) = (960, 640);
const HEADER_POINTS: f64 = 14.0;
/// A spreadsheet's largest font size.
const MAX_POINTS: f64 = 409.0;
/// Column widths are stored in this many steps per digit width.
const WIDTH_STEPS: u32 = 256;

/// A cell size and a zoom at which a frame fits the window.
#[derive(Clone, Copy)]
pub struct Fit {
    pub cell_pixels: u32,
    pub zoom: u32,
}

impl Fit {
    pub fn of(width: usize, height: usize) -> Self {
        let fit = (WINDOW_PIXELS.0 / width as f64).min(WINDOW_PIXELS.1 / height as f64).min(MAX_CELL_PIXELS);
        // Whole pixels on screen keep every cell the same size. Zoom stops at 10%, so past that the cells shrink.
        match fit as u32 {
            0 => Self { cell_pixels: ((fit * f64::from(CELL_PIXELS)) as u32).max(1), zoom: MIN_ZOOM },
            whole => Self { cell_pixels: CELL_PIXELS, zoom: MIN_ZOOM * whole },
        }
    }

    /// Larger cells at a lower zoom, if that is needed to fill a page. On the screen they look the same.
    fn filling_page(self, size: Size) -> Self {
        let wanted_pixels = pixels_to_fill_page(size);
        let pixels_times_zoom = self.cell_pixels * self.zoom;
        let largest = pixels_times_zoom / MIN_ZOOM;
        let is_enough = |&pixels: &u32| f64::from(pixels) >= wanted_pixels && pixels_times_zoom.is_multiple_of(pixels);
        let cell_pixels = (self.cell_pixels..largest).find(is_enough).unwrap_or(largest);
        Self { cell_pixels, zoom: pixels_times_zoom / cell_pixels }
    }
}

/// The cell size at which a frame fills a page in the better orientation.
fn pixels_to_fill_page(size: Size) -> f64 {
    let (long, short) = (size.width().max(size.height()), size.width().min(size.height()));
    (PAGE_PIXELS.0 as f64 / long as f64).min(PAGE_PIXELS.1 as f64 / short as f64)
}

/// The XML that follows the cells.
fn page_setup(spec: &FrameSpec, cell_pixels: u32) -> String {
    let orientation = if spec.size.width() >= spec.size.height() { "landscape" } else { "portrait" };
    let (top_inches, header_inches) = if spec.header.is_some() { (0.8, 0.4) } else { (0.4, 0.0) };
    let header = spec.header.as_ref().map(|header| {
        // A header is shrunk along with its page.
        let points =
            (HEADER_POINTS * f64::from(cell_pixels) / pixels_to_fill_page(spec.size)).clamp(HEADER_POINTS, MAX_POINTS);
        format!("<headerFooter><oddHeader>{}</oddHeader></headerFooter>", escaped(&format!("&C&{points:.0}{header}")))
    });
    format!(
        "<printOptions horizontalCentered=\"1\" verticalCentered=\"1\"/>\
         <pageMargins left=\"0.4\" right=\"0.4\" top=\"{top_inches}\" bottom=\"0.4\" header=\"{header_inches}\" footer=\"0\"/>\
         <pageSetup orientation=\"{orientation}\"/>{}",
        header.unwrap_or_default()
    )
}

pub struct Layout {
    pub size: Size,
    pub origin: At,
    /// The style of colour 0; the others follow it, all with as many digits.
    first_style: usize,
    row_points: f64,
    pub head: String,
    pub tail: String,
}

impl Layout {
    /// `digit_pixels` is the width of a digit in the workbook's default font, which column widths are counted in.
    pub fn new(spec: &FrameSpec, [first_style, margin_style]: [usize; 2], digit_pixels: u32, namespace: &str) -> Self {
        let size = spec.size;
        let range = Rect::sized(spec.origin, spec.size.width(), spec.size.height());
        // One cell of margin shows, however far from A1 the frame is.
        let corner = At::new(range.first.row.saturating_sub(1), range.first.col.saturating_sub(1));
        let Fit { cell_pixels, zoom } = Fit::of(size.width() + 1, size.height() + 1).filling_page(size);
        let row_points = f64::from(cell_pixels) * POINTS_PER_PIXEL;
        let width = f64::from(cell_pixels * WIDTH_STEPS / digit_pixels) / f64::from(WIDTH_STEPS);
        // Addresses matter only where the cells hold values.
        let headers = if spec.hidden.is_some() { "" } else { " showRowColHeaders=\"0\"" };
        let margin = (spec.origin == At::B2).then(|| {
            format!("<col min=\"1\" max=\"1\" width=\"{width}\" style=\"{margin_style}\" customWidth=\"1\"/>")
        });
        let margin = margin.unwrap_or_default();
        let head = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n<worksheet xmlns=\"{namespace}\">\
             <sheetPr><pageSetUpPr fitToPage=\"1\"/></sheetPr><dimension ref=\"{range}\"/><sheetViews>\
             <sheetView showGridLines=\"0\"{headers} topLeftCell=\"{corner}\" zoomScale=\"{zoom}\" \
             zoomScaleNormal=\"{zoom}\" workbookViewId=\"0\"/></sheetViews>\
             <sheetFormatPr defaultRowHeight=\"{row_points}\" customHeight=\"1\"/>\
             <cols>{margin}<col min=\"{}\" max=\"{}\" width=\"{width}\" customWidth=\"1\"/></cols><sheetData>",
            1 + u8::from(!margin.is_empty()),
            range.last.col + 1
        );
        let tail = format!("</row></sheetData>{}</worksheet>", page_setup(spec, cell_pixels));
        Self { size, origin: spec.origin, first_style, row_points, head, tail }
    }

    pub fn print_area(&self) -> String {
        let Rect { first, last } = Rect::sized(self.origin, self.size.width(), self.size.height());
        let first = if first == At::B2 { At::new(1, 0) } else { first };
        [first, last].map(|at| format!("${}${}", column_letters(at.col), at.row + 1)).join(":")
    }

    /// A cell's body: its style index, which has the same length for every colour.
    pub fn body(&self, colour: u8) -> String {
        (self.first_style + usize::from(colour)).to_string()
    }

    pub fn row_number(&self, y: usize) -> String {
        (self.origin.row as usize + y + 1).to_string()
    }

    pub fn row_start(&self, y: usize) -> String {
        let before = if y == 0 { "" } else { "</row>" };
        format!("{before}<row r=\"{}\" ht=\"{}\" customHeight=\"1\">", self.row_number(y), self.row_points)
    }

    /// A cell up to its row number.
    pub fn cell_start(&self, x: usize) -> String {
        Self::BEFORE_ADDRESS.to_owned() + &column_letters(self.origin.col + x as u32)
    }

    pub const BEFORE_ADDRESS: &str = "<c r=\"";
    /// What lies between a cell's row number and its body.
    pub const BEFORE_BODY: &str = "\" s=\"";
    /// What ends an empty cell.
    pub const AFTER_BODY: &str = "\"/>";
}
