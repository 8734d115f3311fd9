//! What `render` and `export` draw of any scene that has a player.

use super::loaded::Request;
use crate::book::Naming;
use crate::engine::game::question::ASKING;
use crate::engine::moves::{Action, Move, Script, TICKS_PER_SECOND};
use crate::engine::playback::Playback;
use crate::engine::turns::Play;
use crate::engine::{Game, TourEnd};
use crate::export::{Film, Numbers};
use crate::formulas::Edition;
use crate::pixel::Size;
use crate::problem::{Diagnostics, Result, message, quoted};
use crate::settings::{Command, MAX_TURN_LIMIT, Settings, on};
use crate::sink::FrameSpec;
use crate::util::limits;

const SPIN_SECONDS: f64 = 2.0;
/// More keys than this would bury the other notes.
const MAX_KEYS_NOTED: usize = 1000;

pub fn film<G: Game>(game: G, size: Size, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film> {
    let settings = request.settings;
    let script = script(&game, size, request, diagnostics);
    let ticks = script.ticks() as f64;
    let spec = FrameSpec::new(size, game.palette(), Naming::Frames);
    let ticks_per_frame = ticks_per_frame(&game, settings);
    let mut playback = Playback::new(game, script.clone());
    if request.command != Command::Export {
        return Ok(Film::still(playback.at(ticks), size));
    }
    if on(settings.spin) {
        return Ok(spin(playback.at(ticks), spec, settings)?.made_by(script));
    }
    // `span` ticks pass in every `frames` frames.
    let (count, span, frames) = match settings.frames {
        Some(count) => (count, ticks, (count - 1).max(1) as f64),
        None => ((ticks / ticks_per_frame - 1e-9).ceil() as u64 + 1, ticks_per_frame, 1.0),
    };
    let moment = move |number: u64| playback.at((number - 1) as f64 * span / frames);
    Ok(Film::of_states(spec, Numbers::chosen(1, count, settings)?, settings.fps(), moment).made_by(script))
}

pub fn edition(play: &Play, settings: &Settings) -> Edition {
    Edition { turns: turn_limit(play, settings), is_sealed: on(settings.sealed) }
}

/// The turns that a compiled game holds.
fn turn_limit(play: &Play, settings: &Settings) -> usize {
    /// Room to explore even a small game.
    const MIN_TURNS: usize = 300;
    /// Steps and turns are smaller among segments. A tour of a level of Doom takes a few hundred.
    const LATTICE_TURNS: usize = 800;
    const ROUNDING: usize = 100;
    settings.turn_limit.unwrap_or_else(|| {
        if play.board.lattice.is_some() {
            return LATTICE_TURNS;
        }
        let tour = play.tour(MAX_TURN_LIMIT as u64 / 2);
        // With rules, a save code holds only the level, so a level that is too hard to search must have room.
        let is_unsolved = play.board.has_rules() && matches!(tour.end, TourEnd::Barred(_));
        let tour = if is_unsolved { MAX_TURN_LIMIT / 4 } else { tour.script.ticks() as usize };
        ((2 * tour + ROUNDING / 2) / ROUNDING * ROUNDING).clamp(MIN_TURNS, MAX_TURN_LIMIT)
    })
}

fn ticks_per_frame(game: &impl Game, settings: &Settings) -> f64 {
    if game.is_turn_based() { 1.0 } else { f64::from(TICKS_PER_SECOND) / settings.fps() }
}

/// In real time `right 90` is a quarter turn, so in a turn-based game it is likely a mistake.
pub fn note_degrees(settings: &Settings, unit: &str, diagnostics: &mut Diagnostics) {
    const MIN_DEGREES: f64 = 15.0;
    let is_in_degrees =
        |step: &&Move| matches!(step.action, Action::Left | Action::Right) && step.amount >= Some(MIN_DEGREES);
    if let Some(step) = settings.moves.iter().flatten().find(is_in_degrees) {
        diagnostics.note(message!("with `game` a number repeats a key, so \"{step}\" is that many {unit}"));
    }
}

/// The moves, and then a tour if one is asked for or `export` has nothing else to show.
fn script<G: Game>(game: &G, size: Size, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Script {
    let settings = request.settings;
    let mut script = game.script(settings.moves.as_deref().unwrap_or_default());
    note_answers(game, &script, diagnostics);
    let says_how_to_move = settings.moves.is_some() || on(settings.spin) || settings.tour.is_some();
    let is_unasked = request.command == Command::Export && !says_how_to_move;
    if !on(settings.tour) && !is_unasked {
        return script;
    }
    let is_capped = is_unasked && request.is_for_workbook && settings.frames.is_none() && !on(settings.flipbook);
    let (max_ticks, note) = if is_capped {
        let max_frames = (limits::COMFORTABLE_CELLS / size.cells() as u64).max(2) * settings.every.unwrap_or(1);
        let note = "the tour ends at 2 million cells, where a workbook gets slow; for all of it use `tour`, with \
                    `flipbook`, `every` or `@numbered`";
        (((max_frames - 1) as f64 * ticks_per_frame(game, settings)) as u64, note)
    } else {
        (limits::TICKS, "the tour ends at the limit of 24 hours")
    };
    let tour = Playback::new(game.clone(), script.clone()).at(f64::INFINITY).tour(max_ticks);
    if tour.script.ticks() >= max_ticks {
        diagnostics.note(note);
    }
    if let Some(end) = tour.end.note() {
        diagnostics.note(end);
    }
    if let Some(keys) = tour.keys.filter(|keys| (1..=MAX_KEYS_NOTED).contains(&keys.len())) {
        diagnostics.note(format!("its keys are {keys}"));
    }
    script.append(tour.script);
    script
}

/// A frame cannot show a question, so a note tells of each answer that did not open anything, and of one that is due.
fn note_answers<G: Game>(game: &G, script: &Script, diagnostics: &mut Diagnostics) {
    let asked = |game: &G| {
        let (story, prompt) = game.prompt().filter(|(_, prompt)| prompt.stage == ASKING)?;
        Some((prompt.question, quoted(&story.question(prompt.question)?.text)))
    };
    let mut answers = script.answers().peekable();
    if answers.peek().is_none() && !game.prompt().is_some_and(|(story, _)| story.has_questions()) {
        return;
    }
    let mut game = game.clone();
    for input in script.clone().inputs() {
        if let Some((marks, answer)) = input.answer.and_then(|marks| Some((marks, Move::of_answer(answers.next()?)))) {
            match asked(&game) {
                Some((number, _)) if marks.is_right_for(number) => {}
                Some((_, text)) => diagnostics.note(format!("{answer} is a wrong answer to {text}")),
                None => diagnostics.note(format!("{answer} comes when no question is asked; e asks one")),
            }
        }
        game.step(input);
    }
    if let Some((_, text)) = asked(&game) {
        diagnostics.note(format!("the moves end at the question {text}; its answer goes in [square brackets]"));
    }
}

/// One full turn on the spot.
fn spin<G: Game>(game: G, spec: FrameSpec, settings: &Settings) -> Result<Film> {
    if game.turned(0.0).is_none() {
        let cause = "only a grid or segment map, without `game`, has a camera to turn";
        return Err(settings.wrong("spin", cause, "use `moves` or `tour`"));
    }
    let count = settings.frames.unwrap_or((SPIN_SECONDS * settings.fps()).ceil() as u64);
    let turned = move |number| game.turned(360.0 * (number - 1) as f64 / count as f64).unwrap_or_else(|| game.clone());
    Ok(Film::of_states(spec, Numbers::chosen(1, count, settings)?, settings.fps(), turned))
}
