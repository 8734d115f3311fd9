//! A Python file object as a `Write`.

use std::io::{self, Write};

use pyo3::prelude::*;
use pyo3::types::PyBytes;

pub struct Stream {
    file: Py<PyAny>,
    /// What the file raised, which says more than the library can.
    pub error: Option<PyErr>,
}

impl Stream {
    pub fn new(file: Py<PyAny>) -> Self {
        Self { file, error: None }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = Python::attach(|py| {
            let count = self.file.bind(py).call_method1("write", (PyBytes::new(py, bytes),))?;
            // A raw file may take only some. Many file-like objects take all, and return nothing.
            Ok(count.extract::<usize>().map_or(bytes.len(), |count| count.min(bytes.len())))
        });
        written.map_err(|error| {
            self.error.get_or_insert(error);
            io::ErrorKind::Other.into()
        })
    }

    /// The file is its owner's to flush.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
