//! A command, its input and its settings.

use std::io::BufWriter;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sheetcast::Rgb;

use crate::clip::Clip;
use crate::frames::{Array, Frames};
use crate::interrupt;
use crate::problems::{Note, exception, notes};
use crate::session::Session;
use crate::stream::Stream;

/// Each write to a file object takes the GIL, so they are few and large.
const BUFFER_BYTES: usize = 1 << 20;

#[pyclass(frozen, module = "sheetcast._native")]
pub struct Job(sheetcast::Job);

#[pymethods]
impl Job {
    /// `files` are read from memory, and any others from the disk.
    #[new]
    fn new(
        command: &str,
        input: PathBuf,
        settings: Vec<(String, String)>,
        files: Vec<(PathBuf, PyBackedBytes)>,
        clip: Option<PyRef<'_, Clip>>,
    ) -> PyResult<Self> {
        let mut job = match command {
            "render" => sheetcast::Job::render(input),
            "export" => sheetcast::Job::export(input),
            "life" => sheetcast::Job::life(input),
            "compile" => sheetcast::Job::compile(input),
            "mystery" => sheetcast::Job::mystery(input),
            "new" => sheetcast::Job::starter(&input.to_string_lossy()),
            _ => return Err(PyValueError::new_err(format!("there is no command {command}"))),
        };
        for (name, value) in settings {
            job = job.set(&name, value).map_err(exception)?;
        }
        for (name, bytes) in files {
            job = job.with_file(name, &*bytes);
        }
        if let Some(clip) = clip {
            job = job.with_clip(&clip.0);
        }
        Ok(Self(job.with_disk()))
    }

    fn check_output(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        interrupt::run(py, || self.0.check_output(path))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<Note>> {
        Ok(notes(&interrupt::run(py, || self.0.save(path))?))
    }

    fn save_into(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<Note>> {
        Ok(notes(&interrupt::run(py, || self.0.save_into(path))?))
    }

    /// With a `workbook`, writes a copy of it with the result added.
    fn write(&self, py: Python<'_>, file: Py<PyAny>, format: &str, workbook: Option<&[u8]>) -> PyResult<Vec<Note>> {
        let mut stream = Stream::new(file);
        let written = interrupt::run(py, || {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, &mut stream);
            let written = match workbook {
                Some(workbook) => self.0.write_into(workbook, &mut out),
                None => self.0.write_to(&mut out, format),
            };
            // A whole file has been flushed, and the start of a failed one is not wanted.
            let _ = out.into_parts();
            written
        });
        stream.error.map_or_else(|| Ok(notes(&written?)), Err)
    }

    /// Draws at most `limit` frames.
    fn frames<'py>(
        &self,
        py: Python<'py>,
        limit: usize,
        background: Option<[u8; 3]>,
    ) -> PyResult<(Array<'py>, Vec<Note>)> {
        let mut frames = Frames::new(background);
        let found = interrupt::run(py, || {
            let film = self.0.film()?;
            let (palette, found) = (film.palette().clone(), notes(film.notes()));
            film.frames().take(limit).for_each(|frame| frames.push_frame(&frame, &palette));
            Ok(found)
        })?;
        Ok((frames.into_array(py), found))
    }

    fn pictures<'py>(&self, py: Python<'py>, background: Option<[u8; 3]>) -> PyResult<(Array<'py>, Vec<Note>)> {
        let mut frames = Frames::new(background);
        let found = interrupt::run(py, || {
            self.0.read_pictures(|size, cells| frames.push(size.width(), cells.iter().copied()))
        })?;
        Ok((frames.into_array(py), notes(&found)))
    }

    fn palette(&self) -> PyResult<Option<Vec<(u8, u8, u8)>>> {
        let colours = self.0.palette().map_err(exception)?;
        Ok(colours.map(|colours| colours.into_iter().map(|Rgb(r, g, b)| (r, g, b)).collect()))
    }

    fn session(&self, py: Python<'_>) -> PyResult<(Session, Vec<Note>)> {
        let session = interrupt::run(py, || self.0.session())?;
        let found = notes(session.notes());
        Ok((Session(session.into()), found))
    }
}
