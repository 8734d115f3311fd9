//! `render --numbers`: a colour-by-number, or with questions a colour-by-sums.

use std::path::Path;

use super::class::{Class, KeyRow};
use super::job::Job;
use super::questions;
use crate::book::model::Workbook;
use crate::export::Output;
use crate::import::palette;
use crate::load::quiz::{Bank, Selection};
use crate::pixel::{Frame, Palette, SLOTS, names, slot};
use crate::problem::{Diagnostics, Place, Result, counted, message};
use crate::quiz::{Item, sums};
use crate::settings::{Settings, values};
use crate::sink::FrameSpec;
use crate::sink::spec::{MAX_SHEET_NAME, shortened};
use crate::templates::colouring::{Chart, Heading};

const SHEET: &str = "Numbers";
/// This many cells take seventy pages.
const MAX_CELLS: usize = 320 * 320;
/// With more colours, a photograph falls into too many small shapes.
const COLOURS_FOR_SUMS: usize = 6;
/// Enough draws from templates to find several questions for each answer.
const POOL_QUESTIONS: usize = 200;

/// The picture, as every pupil gets it.
struct Picture {
    frame: Frame,
    spec: FrameSpec,
    colour_names: Vec<String>,
    settings: Settings,
}

/// One pupil's questions.
struct Questions {
    items: Vec<Item>,
    is_pool: bool,
    seed: u64,
}

impl Questions {
    fn of(bank: &Bank, selection: Selection) -> Result<Self> {
        let is_pool = bank.has_templates() && selection.pick.is_none();
        Ok(Self { items: bank.draw_many(selection, POOL_QUESTIONS)?, is_pool, seed: selection.seed })
    }
}

/// Returns a short description of the output.
pub fn make(job: &Job, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<String> {
    let flags = job.settings_over(Settings::default())?;
    let (bank, class) = (questions::bank(job, diagnostics)?, Class::of(job, output, diagnostics)?);
    let selection = questions::selection(&flags, 0);
    let selections = class.as_ref().map_or(vec![selection], |class| class.selections(selection));
    let draw = |selection| bank.as_ref().map(|bank| Questions::of(bank, selection)).transpose();
    let questions: Vec<Option<Questions>> = selections.into_iter().map(draw).collect::<Result<_>>()?;
    let picture =
        Picture::of(&with_a_colour_for_each_answer(job, &flags, &questions, diagnostics)?, output, diagnostics)?;

    let kind = if bank.is_some() { "colour-by-sums" } else { "colour-by-number" };
    let what = format!("a {kind} of {} in {}", picture.spec.size, counted(picture.colour_names.len(), "colour"));
    let Some(class) = class else {
        let (pages, _) = picture.write(questions[0].as_ref(), None, output, diagnostics)?;
        let finished = picture.spec.sheet_name(1)?;
        return Ok(format!(
            "{what}, on {}; the finished picture is the hidden sheet {finished}",
            counted(pages, "page")
        ));
    };
    let write = |index: usize, name: &str, output: &Output<'_>, diagnostics: &mut Diagnostics| {
        picture.write(questions[index].as_ref(), Some(name), output, diagnostics).map(|(_, rows)| rows)
    };
    class.write(&what, Some((&picture.frame, &picture.spec.palette)), write, diagnostics)
}

/// The job, with no more colours than any pupil has different answers.
fn with_a_colour_for_each_answer(
    job: &Job,
    flags: &Settings,
    questions: &[Option<Questions>],
    diagnostics: &mut Diagnostics,
) -> Result<Job> {
    let Some(answers) = questions.iter().flatten().map(|own| sums::groups(&own.items).len()).min() else {
        return Ok(job.clone());
    };
    if answers < 2 {
        let place = Place::file(Path::new(job.flag("questions").unwrap_or_default()));
        return Err(
            place.wrong("all its questions have one answer, which gives one colour", "add some with other answers")
        );
    }
    if flags.colours.is_some_and(|asked| asked > answers) {
        diagnostics
            .note(format!("the questions have {answers} different answers, so there are no more colours than that"));
    }
    job.with("colours", flags.colours.unwrap_or(COLOURS_FOR_SUMS).min(answers))
}

impl Picture {
    fn of(job: &Job, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<Self> {
        let place = Place::file(&job.input);
        let (film, settings) = job.checked_still(output, diagnostics)?;
        let mut spec = film.spec.clone();
        if spec.size.cells() > MAX_CELLS {
            let what = format!("a colour-by-number of {}", spec.size);
            return Err(place.too_large(what, format!("{MAX_CELLS} cells"), "give a smaller `size`"));
        }
        let (mut frame, palette) = film.first_frame(&place)?;
        spec.palette = without_unused_colours(&mut frame, &palette)
            .ok_or_else(|| place.wrong("the picture is wholly transparent", "give another picture"))?;
        let file = settings.palette.as_deref().and_then(values::palette_file);
        let own_names =
            file.map(|path| job.files().read(Path::new(path))).transpose()?.map(|bytes| palette::names(&bytes));
        Ok(Self { colour_names: names(&spec.palette, &own_names.unwrap_or_default()), frame, spec, settings })
    }

    /// Writes a workbook, and returns its count of pages and its lines of the teacher's key. A named pupil's has no
    /// finished picture, since that is in the key.
    fn write(
        &self,
        questions: Option<&Questions>,
        pupil: Option<&str>,
        output: &Output<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Result<(usize, Vec<KeyRow>)> {
        let Self { frame, spec, colour_names, settings } = self;
        let picture_sheet = spec.sheet_name(1)?;
        let sheet_name = &match spec.run_name {
            Some(_) => format!("{} {SHEET}", shortened(&picture_sheet, MAX_SHEET_NAME - SHEET.len() - 1)),
            None => SHEET.to_owned(),
        };
        let usual_title = if questions.is_some() { "Colour by answers" } else { "Colour by number" };
        let heading = Heading { title: settings.title.as_deref().unwrap_or(usual_title), pupil };
        let chart = Chart { sheet_name, frame, palette: &spec.palette, colour_names, heading };
        let printed =
            questions.map_or_else(|| chart.of_numbers(), |own| chart.of_sums(&own.items, own.is_pool, own.seed));
        let mut rows = vec![];
        if let Some(Questions { items, is_pool, .. }) = questions {
            let is_left_out = |index: usize| !(*is_pool && items[index].is_drawn || printed.asked.contains_key(&index));
            if (0..items.len()).any(is_left_out) {
                diagnostics
                    .note(message!("the picture has no room for some of the questions; a larger `size` gives more"));
            }
            let row = |(&index, &colour): (&usize, &usize)| KeyRow::of(&items[index].question, &colour_names[colour]);
            rows.extend(printed.asked.iter().map(row));
        }
        let mut writer = output.workbook(&spec.owner(), &spec.palette)?;
        writer.write_sheets(Workbook { hides_headings: true, ..Workbook::of([printed.sheet]) })?;
        if pupil.is_none() {
            writer.write_still(spec, frame, picture_sheet)?;
            // Or it would print with the pupil's page.
            writer.hide_last_sheet();
        }
        writer.finish(diagnostics)?.commit()?;
        Ok((printed.pages, rows))
    }
}

/// Renumbers the frame's colours from 1 with no gaps, and returns their palette. None if it has no colour.
fn without_unused_colours(frame: &mut Frame, palette: &Palette) -> Option<Palette> {
    let mut used = vec![];
    let mut new_numbers = [0; SLOTS];
    for (number, &colour) in (1..).zip(palette.colours()).filter(|(number, _)| frame.pixels().contains(number)) {
        used.push(colour);
        new_numbers[slot(number)] = used.len() as u8;
    }
    for cell in frame.pixels_mut() {
        *cell = new_numbers[slot(*cell)];
    }
    Palette::new(used).ok()
}
