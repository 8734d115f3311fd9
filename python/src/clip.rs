//! Pictures that wait to be written.

use pyo3::prelude::*;
use sheetcast::Size;

use crate::problems::exception;

/// Getting the GIL back can take 5 ms, so it is kept for a picture that is copied in a fiftieth of that.
const MAX_BYTES_WITH_GIL: usize = 1 << 18;

#[pyclass(module = "sheetcast._native")]
#[derive(Default)]
pub struct Clip(pub sheetcast::Clip);

#[pymethods]
impl Clip {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn push(&mut self, py: Python<'_>, height: usize, width: usize, channels: usize, bytes: &[u8]) -> PyResult<()> {
        let size = Size::new(width, height).map_err(exception)?;
        let mut push = || if channels == 3 { self.0.push_rgb(size, bytes) } else { self.0.push_rgba(size, bytes) };
        if bytes.len() > MAX_BYTES_WITH_GIL { py.detach(push) } else { push() }.map_err(exception)
    }
}
