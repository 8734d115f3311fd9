//! Frames as bytes, for NumPy to shape.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use sheetcast::{Frame, Palette, Rgb};

/// The height, the width, the channels, and the bytes.
pub type Array<'py> = (usize, usize, usize, Bound<'py, PyByteArray>);

pub struct Frames {
    /// What a transparent cell becomes. With none, each cell has a fourth byte for its opacity.
    background: Option<[u8; 3]>,
    height: usize,
    width: usize,
    bytes: Vec<u8>,
}

impl Frames {
    pub fn new(background: Option<[u8; 3]>) -> Self {
        Self { background, height: 0, width: 0, bytes: vec![] }
    }

    pub fn push(&mut self, width: usize, cells: impl ExactSizeIterator<Item = Option<Rgb>>) {
        (self.height, self.width) = (cells.len() / width, width);
        match self.background {
            Some(background) => {
                self.bytes.extend(cells.flat_map(|cell| cell.map_or(background, |Rgb(r, g, b)| [r, g, b])))
            }
            None => self.bytes.extend(cells.flat_map(|cell| cell.map_or([0; 4], |Rgb(r, g, b)| [r, g, b, u8::MAX]))),
        }
    }

    pub fn push_frame(&mut self, frame: &Frame, palette: &Palette) {
        self.push(frame.width(), frame.pixels().iter().map(|&number| palette.colour(number)));
    }

    pub fn into_array(self, py: Python<'_>) -> Array<'_> {
        (self.height, self.width, if self.background.is_some() { 3 } else { 4 }, PyByteArray::new(py, &self.bytes))
    }
}
