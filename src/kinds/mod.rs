//! The kinds of scene. Each file joins one kind's reader, engine and formulas to the commands.

mod games;
mod life;
mod loaded;
mod matching;
mod maze;
mod pictures;
mod tiles;

pub use life::last_generation;
pub use loaded::{Contents, Loaded, Request, Work};
pub use maze::is_board_without_levels;

use crate::load::Reading;
use crate::problem::Result;
use crate::settings::{Command, InputKind};
use loaded::SceneKind;

/// A workbook is of the first kind that claims it, and a map if none does.
const KINDS: &[SceneKind] = &[tiles::KIND, matching::KIND, life::KIND, pictures::KIND, maze::KIND];

/// Reads an input as the kind that it is said to be, or that it seems.
pub fn read(contents: Contents, command: Command, reading: &mut Reading<'_>) -> Result<Box<dyn Loaded>> {
    let is_life = matches!(contents, Contents::Pattern(_)) || command == Command::Life;
    let mut told = reading.settings.kind.or(is_life.then_some(InputKind::Life));
    if matches!(contents, Contents::Pictures(_)) {
        if let Some(kind) = told.filter(|&kind| kind != InputKind::Picture) {
            let cause = format!("this is a picture, and cannot be read as {kind}");
            return Err(reading.book.place.wrong(cause, "use render or export, without --as"));
        }
        told = Some(InputKind::Picture);
    }
    let fits = |kind: &&SceneKind| match told {
        Some(told) => kind.words.contains(&told),
        None => (kind.claims)(reading.book, reading.settings),
    };
    let kind = KINDS.iter().find(fits).expect("every word has a kind, and the last kind claims any workbook");
    reading.summary.kind = if let [only] = kind.words { Some(*only) } else { told };
    (kind.read)(contents, command, reading)
}
