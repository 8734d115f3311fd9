//! `new escape`, and a class's own copies of any game that asks questions.

use std::sync::Arc;

use super::class::{Class, KeyRow};
use super::job::{BuiltInput, Job};
use super::questions;
use crate::book::model::Workbook;
use crate::export::Output;
use crate::load::quiz::{self, Bank, Selection};
use crate::platform;
use crate::problem::{Diagnostics, Message, Place, Result, counted, message};
use crate::settings::{Command, Settings};
use crate::templates;

/// A seed that is short enough to type again.
const FRESH_SEEDS: u64 = 1_000_000;

/// The job's questions, or else the examples of `new quiz`.
fn bank(job: &Job, diagnostics: &mut Diagnostics) -> Result<Bank> {
    match questions::bank(job, diagnostics)? {
        Some(bank) => Ok(bank),
        None => {
            diagnostics.note("it asks the examples of `@new quiz`; give your own with `questions`");
            quiz::of_book(&templates::quiz::starter().to_book(&Place::default())?, "", diagnostics)
        }
    }
}

fn selection(settings: &Settings, diagnostics: &mut Diagnostics) -> Selection {
    let selection = questions::selection(settings, platform::fresh_seed() % FRESH_SEEDS);
    if settings.seed.is_none() {
        let seed = selection.seed;
        diagnostics
            .note(message!("the seed is {seed}; ") + Message::setting("seed", seed) + " makes these rooms again");
    }
    selection
}

fn rooms(bank: &Bank, selection: Selection, settings: &Settings) -> Result<Workbook> {
    Ok(templates::escape::workbook(&bank.select(selection)?, settings.title.as_deref(), selection.seed))
}

/// The workbook to edit.
pub fn source(job: &Job, settings: &Settings, diagnostics: &mut Diagnostics) -> Result<Workbook> {
    let bank = bank(job, diagnostics)?;
    rooms(&bank, selection(settings, diagnostics), settings)
}

/// Compiles a pupil's game, and returns their lines of the key.
fn compile(job: &Job, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<Vec<KeyRow>> {
    let input = job.load_for(Some(output), diagnostics)?;
    let outcome = job.run_loaded(input, output.clone(), diagnostics, &|_, _| {})?;
    Ok(outcome.questions.iter().map(|question| KeyRow::of(question, "")).collect())
}

/// Gives each pupil a sealed game, since a workbook to edit would hold the answers.
pub fn rooms_for_class(
    job: &Job,
    class: &Class<'_, '_>,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Result<String> {
    let bank = bank(job, diagnostics)?;
    // With a fixed default, the key can be written again.
    let selections = class.selections(questions::selection(settings, 0));
    let doors = counted(bank.select(selections[0])?.len(), "door");
    let write = |index: usize, _: &str, output: &Output<'_>, diagnostics: &mut Diagnostics| {
        let mut game = Job::of(Command::Compile, "the escape room");
        game.built_input = Some(BuiltInput::Workbook(Arc::new(rooms(&bank, selections[index], settings)?)));
        // The table's notes have been given, and would come again with other addresses.
        let mut own = Diagnostics::default();
        let rows = compile(&game, output, &mut own)?;
        diagnostics.warnings.append(&mut own.warnings);
        Ok(rows)
    };
    class.write(&format!("a compiled escape room of {doors}"), None, write, diagnostics)
}

/// Compiles a game for each pupil, with numbers of their own in its templates.
pub fn games_for_class(job: &Job, class: &Class<'_, '_>, diagnostics: &mut Diagnostics) -> Result<String> {
    let (mut loaded, settings, summary) = job.load(diagnostics)?;
    if !loaded.turns().is_some_and(|play| play.board.story.has_questions()) {
        let help = "add the columns Asks and Answer, or leave out `pupils`";
        return Err(
            Place::file(&job.input).wrong("this game asks no questions, so one file suits the whole class", help)
        );
    }
    if !summary.is_random {
        diagnostics.note("no question is a template like {a=2..9}, so every pupil gets the same game");
    }
    let selections = class.selections(questions::selection(&settings, 0));
    let write = |index: usize, _: &str, output: &Output<'_>, diagnostics: &mut Diagnostics| {
        let own = if summary.is_random { job.with("seed", selections[index].seed)? } else { job.clone() };
        compile(&own, output, diagnostics)
    };
    class.write("a game", None, write, diagnostics)
}
