//! The kinds of scene. Each file joins one kind's reader, engine and formulas to the commands.

mod choice;
mod games;
mod life;
mod loaded;
mod matching;
mod maze;
mod pictures;
mod tiles;

pub use life::last_generation;
pub use loaded::{Loaded, Request};
pub use pictures::{is_repainted, repainted};

use crate::engine::game::Mode;
use crate::import::picture::Pictures;
use crate::load::life::listed_pattern;
use crate::load::picture::{Purpose, painted, purpose};
use crate::load::{Contents, Reading, quiz, rules};
use crate::problem::{Fault, Message, Problem, Result};
use crate::settings::{Command, InputKind, MapView};
use loaded::SceneKind;

/// Scene types are tried in this order, and the earlier of two candidates that fit alike wins.
const KINDS: &[SceneKind] = &[tiles::KIND, matching::KIND, maze::KIND, life::KIND, pictures::KIND];

const USE_OF_A_QUIZ: &str = "it is for `@mystery questions`";

/// Loads an input as the kind that was asked for, or else as the detected kind.
pub fn read(contents: Contents, command: Command, reading: &mut Reading<'_>) -> Result<Box<dyn Loaded>> {
    let listed = match contents {
        Contents::Cells => listed_pattern(command == Command::Life, reading)?,
        _ => None,
    };
    let contents = listed.map_or(contents, |pattern| Contents::Pattern(pattern.into()));
    let is_life = matches!(contents, Contents::Pattern(_)) || command == Command::Life;
    let wants_art = purpose(command, reading.options) != Purpose::Frames && choice::may_be_art(KINDS, reading);
    let forced_kind =
        reading.options.input.kind.or(is_life.then_some(InputKind::Life)).or(wants_art.then_some(InputKind::Picture));
    let input_kind = match (&contents, forced_kind) {
        (Contents::Cells, _) => {
            choice::choose(KINDS, forced_kind, reading).map_err(|problem| as_quiz(reading).unwrap_or(problem))?
        }
        (Contents::Pattern(_), _) => InputKind::Life,
        (_, None | Some(InputKind::Picture)) => InputKind::Picture,
        (_, Some(kind)) => {
            let cause = format!("this is a picture, and cannot be read as {kind}");
            return Err(reading.book.place.wrong(cause, "leave out `as`, and take its frames"));
        }
    };
    reading.summary.kind = Some(input_kind);
    reading.summary.mode = mode_of(input_kind, reading)?;
    let kind = KINDS.iter().find(|kind| kind.input_kinds.contains(&input_kind)).expect("every word has a kind");
    let loaded = (kind.read)(contents, command, reading);
    if input_kind != InputKind::Picture
        && let Some(problem) = as_quiz(reading)
    {
        if loaded.is_err() {
            reading.diagnostics.notes.clear();
            return Err(problem);
        }
        reading.diagnostics.note(Message::from("this looks like a table of questions; ") + USE_OF_A_QUIZ);
    }
    let is_unclear = loaded.as_ref().is_err_and(|problem| problem.fault() == Fault::Ambiguous);
    if is_unclear && forced_kind.is_none() && reading.options.input.sheet.is_none() {
        choice::suggest_other_sheets(KINDS, reading);
    }
    loaded
}

/// An input's pictures, in their own colours. `run` is the name of the frames to take, if it has several.
pub fn exact_pictures(contents: Contents, run: Option<&str>, reading: &mut Reading<'_>) -> Result<Pictures> {
    if let Some(run) = run {
        return painted::read_run(reading, run);
    }
    if matches!(contents, Contents::Cells) {
        choice::choose(KINDS, Some(InputKind::Picture), reading)?;
    }
    pictures::exact(contents, reading)
}

/// A compiled walk has no questions, rules or view from above, so a game with any of them is compiled in turns.
fn mode_of(kind: InputKind, reading: &Reading<'_>) -> Result<Mode> {
    let mode = reading.options.game.mode_for(kind);
    let needs_turns = match kind {
        _ if mode != Mode::Walk => false,
        InputKind::Grid if reading.options.map.view == MapView::Top => true,
        InputKind::Grid | InputKind::Tiles => {
            rules::table(reading.book)?.is_some() || quiz::has_questions(reading.book)
        }
        InputKind::Segments => quiz::has_questions(reading.book),
        _ => false,
    };
    Ok(if needs_turns { Mode::Turns } else { mode })
}

/// The problem to report if the input's sheet has a quiz's headers.
fn as_quiz(reading: &Reading<'_>) -> Option<Problem> {
    let sheet = reading.sheet.filter(|sheet| quiz::has_headers(sheet))?;
    Some(sheet.place().wrong("this is a table of questions, and no map", USE_OF_A_QUIZ))
}
