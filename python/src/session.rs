//! A game in progress.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::frames::{Array, Frames};
use crate::interrupt;

#[pyclass(frozen, module = "sheetcast._native")]
pub struct Session(pub Mutex<sheetcast::Session>);

impl Session {
    /// A game that Ctrl-C has stopped part of the way through a move can still be played.
    fn lock(&self) -> MutexGuard<'_, sheetcast::Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T: Send>(&self, py: Python<'_>, act: impl FnOnce(&mut sheetcast::Session) -> T + Send) -> T {
        py.detach(|| act(&mut self.lock()))
    }
}

#[pymethods]
impl Session {
    fn play(&self, py: Python<'_>, moves: &str) -> PyResult<()> {
        interrupt::run(py, || self.lock().play(moves))
    }

    fn press(&self, py: Python<'_>, key: char) {
        self.with(py, |session| session.press(key));
    }

    fn tick(&self, py: Python<'_>) {
        self.with(py, sheetcast::Session::tick);
    }

    fn answer(&self, py: Python<'_>, text: &str) {
        self.with(py, |session| session.answer(text));
    }

    fn question(&self, py: Python<'_>) -> Option<String> {
        self.with(py, |session| session.question())
    }

    fn numbers(&self, py: Python<'_>) -> Vec<(&'static str, f64)> {
        self.with(py, |session| session.numbers())
    }

    fn recording(&self, py: Python<'_>) -> String {
        self.with(py, |session| session.recording())
    }

    fn frame<'py>(&self, py: Python<'py>, background: Option<[u8; 3]>) -> Array<'py> {
        let mut frames = Frames::new(background);
        self.with(py, |session| frames.push_frame(&session.draw(session.size()), &session.palette()));
        frames.into_array(py)
    }
}
