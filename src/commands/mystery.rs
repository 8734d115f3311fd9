//! `mystery`: a lesson, and beside it the teacher's key.

use std::collections::HashMap;
use std::path::Path;

use super::class::{Class, KEY_ENDING, KeyRow};
use super::job::Job;
use super::questions;
use crate::book::{Cell, Sheet};
use crate::export::Output;
use crate::formulas::mystery::{self, LESSON_SHEET, Version};
use crate::load::quiz;
use crate::pixel::{Frame, Palette};
use crate::problem::{Diagnostics, Fault, Place, Problem, Result, counted, printable};
use crate::quiz::{Item, Mystery};
use crate::scene_types::Request;
use crate::settings::{Settings, on};

/// In Oklab, where white is 1 and silver is 0.8.
const FAINT_LIGHTNESS: f32 = 0.8;
/// A shorter picture name could match a word of the lesson's name by chance.
const MIN_SPOILER_NAME: usize = 3;

/// Returns a short description of the output.
pub fn make(job: &Job, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<String> {
    if !output.is_one_workbook() {
        return Err(Output::not_one_workbook());
    }
    let no_questions = || {
        Problem::call("a mystery picture needs questions", "give `questions` a table of them; `@new quiz` writes one")
    };
    let bank = questions::bank(job, diagnostics)?.ok_or_else(no_questions)?;
    let class = Class::of(job, output, diagnostics)?;
    let place = Place::file(&job.input);
    let (picture, palette, settings) = picture(job, Some(output), diagnostics)?;
    if palette.colours().iter().all(|colour| colour.lab().x > FAINT_LIGHTNESS) {
        diagnostics
            .note("the picture is too faint to see well on a white sheet; try a bolder one, or `background black`");
    }
    let selection = questions::selection(&settings, 0);
    let items = bank.draw(selection)?;
    let what = format!("{} and a picture of {}", counted(items.len(), "question"), picture.size());
    let title = settings.title.as_deref();
    let mystery =
        Mystery { items: &items, picture: &picture, palette: &palette, seed: selection.seed, title, pupil: None };
    if let Some(class) = class {
        let selections = class.selections(selection);
        let write_one = |index: usize, name: &str, output: &Output<'_>, diagnostics: &mut Diagnostics| {
            let (items, seed) = (&bank.draw(selections[index])?, selections[index].seed);
            write(
                &Mystery { items, seed, pupil: Some(name), ..mystery },
                &[(Version::Lesson, output)],
                &place,
                diagnostics,
            )?;
            Ok(items.iter().map(|item| KeyRow::of(&item.question, "")).collect())
        };
        return class.write(&what, Some((&picture, &palette)), write_one, diagnostics);
    }
    if output.is_into {
        check_host(job, output, &items, on(settings.key_only))?;
    }
    if on(settings.key_only) {
        if output.is_file() {
            diagnostics.note("only the key is written; if the questions have changed, make the lesson again too");
        }
        write(&mystery, &[(Version::Key, output)], &place, diagnostics)?;
        return Ok(format!("the teacher's key to {what}"));
    }
    note_spoiler_name(&job.input, &output.path, diagnostics);
    let Some(key) = output.beside(KEY_ENDING, job.disk.clone()) else {
        return write(&mystery, &[(Version::Lesson, output)], &place, diagnostics).map(|()| what);
    };
    write(&mystery, &[(Version::Lesson, output), (Version::Key, &key)], &place, diagnostics)?;
    Ok(format!("{what}; the teacher's key is {}", printable(&key.path.to_string_lossy())))
}

/// Fails if the workbook to write into would then reveal a lesson's answers.
fn check_host(job: &Job, output: &Output<'_>, items: &[Item], is_key: bool) -> Result<()> {
    let Some(host) = output.old_book() else { return Ok(()) };
    let mut sheets = host.names().filter(|&name| name != LESSON_SHEET).filter_map(|name| host.sheet(name).ok());
    let cause = if is_key {
        host.has(LESSON_SHEET).then(|| "this workbook holds a lesson, which its key would give away".to_owned())
    } else if job.disk.is_input(&output.path) {
        Some("this workbook holds the answers or the picture, which pupils would see".into())
    } else {
        let spoiler = sheets.find(|sheet| reveals_answers(sheet, items)).filter(|_| !output.force);
        spoiler.and_then(Sheet::name).map(|name| format!("the sheet {name} holds answers, which pupils would see"))
    };
    let help = "write to `@new-workbook`, or into one without that";
    cause.map_or(Ok(()), |cause| Err(output.place().problem(Fault::Refused, cause, help)))
}

/// Whether a sheet is a question table, or has one of the questions in a row with its answer, as a key does.
fn reveals_answers(sheet: &Sheet, items: &[Item]) -> bool {
    let first_line = |text: &str| text.lines().next().unwrap_or_default().trim().to_owned();
    let answers: HashMap<String, &[String]> =
        items.iter().map(|Item { question, .. }| (first_line(&question.text), &question.answers[..])).collect();
    let is_answered = |cells: &[Cell]| {
        let mut asked = cells.iter().filter_map(|&cell| answers.get(&first_line(sheet.text(cell))));
        asked.any(|right| cells.iter().any(|&cell| right.iter().any(|answer| answer == sheet.text(cell))))
    };
    quiz::has_headers(sheet) || sheet.rows().any(is_answered)
}

/// Where `--key-only` writes. It never overwrites a lesson, which is the file that pupils get.
pub fn key_output<'a>(job: &Job, output: Output<'a>) -> Output<'a> {
    let holds_lesson = output.old_book().is_some_and(|book| book.has(LESSON_SHEET));
    output.beside(KEY_ENDING, job.disk.clone()).filter(|_| holds_lesson).unwrap_or(output)
}

/// The finished picture, and the settings that hold for it.
pub fn picture(
    job: &Job,
    output: Option<&Output<'_>>,
    diagnostics: &mut Diagnostics,
) -> Result<(Frame, Palette, Settings)> {
    let (loaded, settings, _) = job.load_for(output, diagnostics)?;
    let request = Request::of_one_frame(&settings, Place::file(&job.input));
    let (frame, palette) = loaded.film(&request, diagnostics)?.first_frame(&request.place)?;
    Ok((frame, palette, settings))
}

/// No file appears until all are ready, so a lesson is never left beside another's key.
fn write(
    mystery: &Mystery<'_>,
    files: &[(Version, &Output<'_>)],
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let mut ready = vec![];
    for &(version, output) in files {
        let workbook = mystery::workbook(mystery, version, place)?;
        let mut writer = output.workbook("mystery", mystery.palette)?;
        writer.write_sheets(workbook)?;
        ready.push(writer.finish(diagnostics)?);
    }
    ready.into_iter().try_for_each(|file| file.commit())
}

fn note_spoiler_name(picture: &Path, lesson: &Path, diagnostics: &mut Diagnostics) {
    let [picture, lesson] =
        [picture, lesson].map(|path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase());
    let mut words = lesson.split(|c: char| !c.is_alphanumeric());
    if picture.len() >= MIN_SPOILER_NAME && words.any(|word| word == picture) {
        diagnostics.note("the lesson's name has the picture's in it, which may give it away");
    }
}
