//! How a chart is cut into pages. It prints at its own size, since shrinking it to fit would shrink its digits.

use crate::pixel::Size;

pub const MARGIN_INCHES: f64 = 0.4;
/// The short and long sides that both A4 and Letter have inside those margins, at 96 pixels to an inch.
const PAPER_PIXELS: [usize; 2] = [712, 972];
/// Programs print a column up to a tenth wider than its nominal width.
const WIDTH_PERCENT: usize = 91;
/// The width of the ruler down the side, and the height of the one along the top.
pub const RULER_PIXELS: [usize; 2] = [26, 16];
/// A narrow grid's header is wider than it. This still fits on an upright page.
pub const MIN_HEADER_PIXELS: usize = 560;
/// A small grid gets larger cells, up to this size.
const MAX_CELL_PIXELS: usize = 64;
/// However tall a key is, a page has room for this much of the grid.
const MIN_ROOM_PIXELS: usize = 200;

#[derive(Clone, Copy)]
pub struct Pages {
    pub is_landscape: bool,
    pub cell_pixels: usize,
    /// The cells across and down each page, and the pages across and down.
    pub cells: [usize; 2],
    counts: [usize; 2],
    /// The height under the header, and how much of that the last page leaves free.
    pub room_pixels: usize,
    pub spare_pixels: usize,
}

impl Pages {
    /// The fewest pages, with the largest cells. `header` gives its height over so many cells of so many pixels.
    pub fn new(size: Size, min_cell_pixels: usize, header: impl Fn(usize, usize) -> usize) -> Self {
        let sizes = (min_cell_pixels..=MAX_CELL_PIXELS).rev();
        let all = sizes.flat_map(|pixels| [false, true].map(|is_landscape| (pixels, is_landscape)));
        let with_rulers_if_needed = |(pixels, is_landscape)| {
            let cut = |rulers| Self::cut(size, pixels, is_landscape, rulers, &header);
            Some(cut([0, 0])).filter(|pages| !pages.has_rulers()).unwrap_or_else(|| cut(RULER_PIXELS))
        };
        all.map(with_rulers_if_needed).min_by_key(Self::count).expect("there is a size")
    }

    fn cut(
        size: Size,
        cell_pixels: usize,
        is_landscape: bool,
        rulers: [usize; 2],
        header: impl Fn(usize, usize) -> usize,
    ) -> Self {
        let [width, height] = if is_landscape { [PAPER_PIXELS[1], PAPER_PIXELS[0]] } else { PAPER_PIXELS };
        let even = |cells: usize, room: usize| {
            let count = cells.div_ceil(room / cell_pixels);
            (cells.div_ceil(count), count)
        };
        let (across, _) = even(size.width(), width * WIDTH_PERCENT / 100 - rulers[0]);
        // A page has room for its header, or that would run into the next one's.
        let across = across.max(MIN_HEADER_PIXELS / cell_pixels).min(size.width());
        let room_pixels = height.saturating_sub(rulers[1] + header(across, cell_pixels)).max(MIN_ROOM_PIXELS);
        let (down, pages_down) = even(size.height(), room_pixels);
        let (cells, counts) = ([across, down], [size.width().div_ceil(across), pages_down]);
        Self { is_landscape, cell_pixels, cells, counts, room_pixels, spare_pixels: room_pixels - down * cell_pixels }
    }

    pub fn count(&self) -> usize {
        self.counts[0] * self.counts[1]
    }

    pub fn has_rulers(&self) -> bool {
        self.count() > 1
    }
}
