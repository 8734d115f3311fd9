//! What the page's form for a mystery picture shows.

use std::path::Path;

use serde::Serialize;

use super::messages::Note;
use super::preview::FrameInfo;
use super::products::Order;
use crate::commands::mystery;
use crate::engine::game::question::Question;
use crate::load::quiz;
use crate::problem::{Diagnostics, Place, Result, Topic};
use crate::vfs::{Files, GivenFiles};

/// A hundred questions take far less, and a larger file is not worth opening twice.
const MAX_QUIZ_BYTES: usize = 1 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Quiz {
    /// Each question, its answers and any hint, as they would be typed.
    rows: Vec<Vec<String>>,
    notes: Vec<Note>,
}

/// `is_pair` says that two columns were pasted, which need no headers.
pub fn quiz(name: &str, bytes: Vec<u8>, is_pair: bool) -> Result<Quiz> {
    let mut diagnostics = Diagnostics::default();
    let row = |question: &Question| {
        let hint = Some(question.hint.clone()).filter(|hint| !hint.is_empty());
        [question.text.clone(), question.answer_cell()].into_iter().chain(hint).collect()
    };
    let rows =
        quiz::read(bytes.into(), &Place::file(Path::new(name)), &mut diagnostics)?.questions().map(row).collect();
    diagnostics.notes.retain(|note| !is_pair || note.topic != Topic::NoHeaders);
    Ok(Quiz { rows, notes: Note::all(diagnostics.notes) })
}

/// The names in a list of pupils.
pub fn pupils(name: &str, bytes: Vec<u8>) -> Result<Vec<String>> {
    let pupils = quiz::pupils::read(bytes.into(), &Place::file(Path::new(name)), &mut Diagnostics::default())?;
    Ok(pupils.into_iter().map(|pupil| pupil.name).collect())
}

/// Whether a file's first sheet has the headers of a table of questions.
pub fn is_quiz(path: &Path, files: &GivenFiles) -> bool {
    let bytes = files.read(path).ok().filter(|bytes| bytes.len() <= MAX_QUIZ_BYTES);
    let Some(Ok(book)) = bytes.map(|bytes| quiz::open(bytes, &Place::file(path))) else { return false };
    book.names().next().is_some_and(|name| book.sheet(name).is_ok_and(quiz::has_headers))
}

/// The picture as it is once every answer is right.
pub fn picture(order: &Order, files: &GivenFiles) -> Result<(FrameInfo, Vec<u8>)> {
    let (frame, palette, _) = mystery::picture(&order.job(files)?, None, &mut Diagnostics::default())?;
    Ok(FrameInfo::of(&frame, &palette))
}
