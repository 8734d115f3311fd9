//! Whether a game can be won, and a way that wins it.

use serde::Serialize;

use super::call::Call;
use super::messages::Note;
use super::preview::{Corners, Player};
use super::source::Source;
use crate::engine::TourEnd;
use crate::problem::{Diagnostic, Diagnostics, Result};
use crate::vfs::GivenFiles;

/// In turns, far more than a workbook holds. In real time, about half an hour.
const MAX_TICKS: u64 = 100_000;

#[derive(PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Won,
    /// The way is open, but the tour lost a fight.
    Fights,
    /// Nothing in the game would win it.
    Endless,
    /// The notes say why.
    NotWon,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    outcome: Outcome,
    notes: Vec<Note>,
    /// As far as the tour got.
    way: Vec<Player>,
}

/// A map of cells is judged in turns, as its workbook will play. None if the input is no game.
pub fn of(call: &Call, has_cells: bool, files: &GivenFiles) -> Result<Option<Verdict>> {
    let mut call = call.clone();
    call.flags.extend(has_cells.then(|| ("game".into(), "yes".into())));
    let (source, Some(mut loaded)) = Source::read(call.clone(), false, files, &mut Diagnostics::default())? else {
        return Ok(None);
    };
    let dead_end = loaded.turns().and_then(|play| play.dead_end());
    let Some(way) = loaded.live(&source.settings)?.way(MAX_TICKS) else { return Ok(None) };
    let mut notes = vec![];
    if !way.end.is_win() && way.end != TourEnd::Farthest {
        let (_, loaded) = Source::read(call, false, files, &mut Diagnostics::default())?;
        notes.extend(loaded.iter().flat_map(|loaded| loaded.warnings()));
    }
    let outcome = match way.end {
        TourEnd::Exit | TourEnd::Ending => Outcome::Won,
        TourEnd::Farthest | TourEnd::Nowhere => Outcome::Endless,
        TourEnd::Killed | TourEnd::Stuck if notes.is_empty() => Outcome::Fights,
        _ => Outcome::NotWon,
    };
    if outcome == Outcome::NotWon && notes.is_empty() {
        notes.extend(way.end.note().map(Diagnostic::warning));
    }
    notes.extend(dead_end.filter(|_| outcome == Outcome::Won).map(Diagnostic::warning));
    let corners = Corners::of(&source.summary);
    let way = way.spots.into_iter().filter_map(|spot| corners.player(spot)).collect();
    Ok(Some(Verdict { outcome, notes: Note::all(notes), way }))
}
