//! The module `sheetcast._native`: the library's calls, for the Python code beside it to build on.

mod clip;
mod frames;
mod interrupt;
mod job;
mod problems;
mod session;
mod stream;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{clip::Clip, job::Job, session::Session};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| sheetcast::cli::main(words));
        // Rust does this at the end of a program of its own, and likewise ignores a failure.
        let _ = std::io::stdout().flush();
        (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
    }
}
