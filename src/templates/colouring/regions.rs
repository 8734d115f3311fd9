//! The shapes of a colour-by-sums: connected cells of one colour, each of which holds one question.

use crate::book::model::wrapping::{line_pixels, lines_of, text_pixels};
use crate::book::model::{Border, Side, Style};
use crate::pixel::{Frame, Rgb};

/// Large regions are cut along squares of these sides, until there are enough.
const CUTS: [usize; 7] = [usize::MAX, 8, 6, 4, 3, 2, 1];
/// The sizes of a question's letters, the best first.
const POINTS: [u8; 3] = [11, 9, 8];
const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
const OUTLINE: Rgb = Rgb::hex(0x303030);

pub struct Regions {
    width: usize,
    /// By cell. A transparent one has none.
    region_of: Vec<Option<usize>>,
    /// By region: its cells, and its colour from 0.
    cells: Vec<Vec<usize>>,
    pub colours: Vec<usize>,
}

impl Regions {
    /// The fewest regions that are at least `wanted`, if the picture has so many cells. None crosses a page's edge.
    pub fn at_least(wanted: usize, frame: &Frame, page_cells: [usize; 2]) -> Self {
        let mut all = CUTS.into_iter().map(|side| Self::new(frame, page_cells, side));
        all.find(|regions| regions.cells.len() >= wanted).unwrap_or_else(|| Self::new(frame, page_cells, 1))
    }

    fn new(frame: &Frame, [across, down]: [usize; 2], side: usize) -> Self {
        let (width, pixels) = (frame.width(), frame.pixels());
        let mut regions = Self { width, region_of: vec![None; pixels.len()], cells: vec![], colours: vec![] };
        let kind = |cell: usize| {
            let (x, y) = (cell % width, cell / width);
            (pixels[cell], [x / across, y / down, x / side, y / side])
        };
        for first in (0..pixels.len()).filter(|&cell| pixels[cell] > 0) {
            if regions.region_of[first].is_some() {
                continue;
            }
            let (mut cells, mut unvisited) = (vec![], vec![first]);
            while let Some(cell) = unvisited.pop() {
                if kind(cell) == kind(first) && regions.region_of[cell].is_none() {
                    regions.region_of[cell] = Some(regions.cells.len());
                    cells.push(cell);
                    unvisited.extend(SIDES.into_iter().filter_map(|side| regions.beside(cell, side)));
                }
            }
            regions.cells.push(cells);
            regions.colours.push(usize::from(pixels[first]) - 1);
        }
        regions
    }

    fn beside(&self, cell: usize, side: Side) -> Option<usize> {
        match side {
            Side::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Side::Right => Some(cell + 1).filter(|next| next % self.width > 0),
            Side::Top => cell.checked_sub(self.width),
            Side::Bottom => Some(cell + self.width).filter(|&next| next < self.region_of.len()),
        }
    }

    /// The next cell on a side, if it is of the same region.
    fn alike_beside(&self, cell: usize, side: Side) -> Option<usize> {
        self.beside(cell, side).filter(|&next| self.region_of[next] == self.region_of[cell])
    }

    /// `style`, with a line on each side of a cell where its region ends.
    pub fn outlined(&self, cell: usize, style: Style) -> Style {
        let edges =
            SIDES.into_iter().filter(|&side| self.region_of[cell].is_some() && self.alike_beside(cell, side).is_none());
        edges.fold(style, |style, side| style.border(side, Some((Border::Thin, OUTLINE))))
    }

    /// The cell with the most of its region round it, and over how many cells a centred text may spread from there.
    pub fn middle_of(&self, region: usize) -> (usize, usize) {
        let reach = |cell: usize| {
            let [left, right, top, bottom] = SIDES.map(|side| {
                std::iter::successors(self.alike_beside(cell, side), |&next| self.alike_beside(next, side)).count()
            });
            (left.min(right), top.min(bottom))
        };
        let middle = self.cells[region].iter().copied().max_by_key(|&cell| reach(cell)).expect("a region has a cell");
        (middle, 2 * reach(middle).0 + 1)
    }
}

/// The size at which a text fits in a run of cells, and whether it must wrap within one; none if it cannot fit.
pub fn lettering(text: &str, cells: usize, cell_pixels: usize) -> Option<(u8, bool)> {
    const PADDING_PIXELS: usize = 2;
    let fits = |text: &str, cells: usize, points: u8| {
        text_pixels(text, points) as usize + PADDING_PIXELS <= cells * cell_pixels
    };
    let on_one_line = POINTS.into_iter().find(|&points| fits(text, cells, points) && !text.contains('\n'));
    let wraps = |&points: &u8| {
        text.split_whitespace().all(|word| fits(word, 1, points))
            && lines_of(text, cell_pixels, points) * line_pixels(points) <= cell_pixels
    };
    on_one_line.map(|points| (points, false)).or(POINTS.into_iter().find(wraps).map(|points| (points, true)))
}
