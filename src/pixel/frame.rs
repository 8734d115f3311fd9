//! A frame: one palette number for each cell.

use std::fmt;

use super::colour::Rgb;
use super::palette::{COLOURS, Palette};
use crate::problem::{Problem, Result};
use crate::util::limits;

/// The width and height of a frame, in cells. Neither is 0, and the frame fits on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// Fails if a side is 0 or over 16,383, or if there are more cells than in 8192×8192.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Problem::call(format!("a frame of {width}x{height} has no cells"), "give a size like 96x64"));
        }
        if width.max(height) > limits::FRAME_SIDE || width * height > limits::CELLS {
            let limit = format!("{} cells a side and {} in all", limits::FRAME_SIDE, limits::CELLS);
            let cause = format!("a frame of {width}x{height} is past the limit of {limit}");
            return Err(Problem::call(cause, "give a smaller size"));
        }
        Ok(Self { width, height })
    }

    /// Cells across.
    pub fn width(self) -> usize {
        self.width
    }

    /// Cells down.
    pub fn height(self) -> usize {
        self.height
    }

    /// Splits the rows into bands for parallel work. Most frames are one band.
    pub(crate) fn bands(self) -> Vec<std::ops::Range<usize>> {
        /// A smaller frame is done before another thread is much help.
        const MIN_SHARED_CELLS: usize = 1 << 20;
        const BAND_CELLS: usize = 1 << 18;
        let rows = if self.cells() < MIN_SHARED_CELLS { self.height } else { BAND_CELLS / self.width };
        (0..self.height).step_by(rows).map(|top| top..self.height.min(top + rows)).collect()
    }

    fn check_cells(self, count: usize) -> Result<()> {
        if count == self.cells() {
            return Ok(());
        }
        let cause = format!("a frame of {self} has {} cells, and {count} were given", self.cells());
        Err(Problem::call(cause, "give one value for each cell"))
    }

    /// For a side that is known to fit.
    pub(crate) const fn square(side: usize) -> Self {
        Self { width: side, height: side }
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }
}

impl Default for Size {
    /// 96×64.
    fn default() -> Self {
        Self { width: 96, height: 64 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// One picture. Each cell holds a palette number from 1 to 56, or 0 for transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    size: Size,
    pixels: Vec<u8>,
}

impl Frame {
    /// A transparent frame.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; size.cells()] }
    }

    /// A frame of these palette numbers, row by row from the top left.
    ///
    /// Fails unless there is one for each cell, and none is over 56.
    pub fn from_numbers(size: Size, numbers: impl Into<Vec<u8>>) -> Result<Self> {
        let pixels = numbers.into();
        size.check_cells(pixels.len())?;
        let highest = pixels.iter().copied().max().unwrap_or(0);
        if usize::from(highest) > COLOURS {
            return Err(Problem::call(format!("there is no colour {highest}"), "give 1 to 56, or 0 for transparent"));
        }
        Ok(Self { size, pixels })
    }

    /// A frame of the colours in `palette` that are nearest to these, row by row from the top left. The palette
    /// remembers each colour that it has matched, so keep one for all the frames.
    ///
    /// Fails unless there is one for each cell.
    pub fn from_rgb(size: Size, colours: &[Rgb], palette: &Palette) -> Result<Self> {
        size.check_cells(colours.len())?;
        Ok(Self { size, pixels: colours.iter().copied().map(palette.remembering()).collect() })
    }

    /// Cells across.
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// Cells down.
    pub fn height(&self) -> usize {
        self.size.height
    }

    /// Every cell, row by row from the top left.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Colours one cell. A cell off the frame is ignored, and a number that the palette lacks is transparent.
    pub fn set(&mut self, x: usize, y: usize, colour: u8) {
        if x < self.size.width && y < self.size.height {
            self.pixels[y * self.size.width + x] = in_range(colour);
        }
    }

    /// Colours every cell.
    pub fn fill(&mut self, colour: u8) {
        self.pixels.fill(in_range(colour));
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Makes each cell transparent whose number is above `colours`.
    pub(crate) fn clear_past(&mut self, colours: usize) {
        if colours < COLOURS {
            for cell in &mut self.pixels {
                *cell = if *cell > colours as u8 { 0 } else { *cell };
            }
        }
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [u8] {
        &mut self.pixels
    }

    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.pixels.chunks_exact(self.size.width)
    }

    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, u8> {
        self.pixels.chunks_exact_mut(self.size.width)
    }

    /// Colours the part of a rectangle that is on the frame.
    pub(crate) fn fill_rect(&mut self, (left, top): (i64, i64), (width, height): (i64, i64), colour: u8) {
        let clip = |from: i64, length: i64, max: usize| {
            from.clamp(0, max as i64) as usize..(from + length.max(0)).clamp(0, max as i64) as usize
        };
        let across = clip(left, width, self.size.width);
        for y in clip(top, height, self.size.height) {
            self.pixels[y * self.size.width..][across.clone()].fill(colour);
        }
    }

    /// Lays `other` over this frame, `scale` times enlarged. Its transparent cells let this one show.
    pub(crate) fn overlay(&mut self, other: &Frame, (left, top): (i64, i64), scale: i64) {
        if scale == 1 {
            return self.overlay_unscaled(other, left, top);
        }
        for (y, row) in (0..).zip(other.rows()) {
            for (x, &colour) in (0..).zip(row).filter(|&(_, &colour)| colour != 0) {
                self.fill_rect((left + x * scale, top + y * scale), (scale, scale), colour);
            }
        }
    }

    fn overlay_unscaled(&mut self, other: &Frame, left: i64, top: i64) {
        let (first, end) = (left.max(0), (left + other.width() as i64).min(self.width() as i64));
        if first >= end {
            return;
        }
        for y in top.max(0)..(top + other.height() as i64).min(self.height() as i64) {
            let from = &other.pixels[(y - top) as usize * other.width() + (first - left) as usize..];
            let onto = &mut self.pixels[y as usize * self.size.width..][first as usize..end as usize];
            for (cell, &colour) in onto.iter_mut().zip(from) {
                *cell = if colour == 0 { *cell } else { colour };
            }
        }
    }
}

fn in_range(colour: u8) -> u8 {
    if usize::from(colour) <= COLOURS { colour } else { 0 }
}
