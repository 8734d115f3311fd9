//! Runs a job, from its input to its output.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use super::class::Class;
use super::job::Job;
use super::loading::LoadedInput;
use super::{colouring, escape, making, mystery};
use crate::book::Naming;
use crate::engine::game::Mode;
use crate::engine::game::question::Question;
use crate::engine::life::{CycleDetector, Life};
use crate::engine::moves::Script;
use crate::export::gallery::GalleryItem;
use crate::export::{Film, Medium, Numbers, Output};
use crate::load::Summary;
use crate::problem::{Diagnostic, Diagnostics, Place, Problem, Result, counted, message};
use crate::scene_types::{Loaded, Request, last_generation};
use crate::settings::{Command, InputKind, Settings, on};
use crate::sink::rle;
use crate::sink::xlsx::Base;

/// Life is quickest when it can run many generations at once.
const GENERATIONS_BETWEEN_REPORTS: u64 = 256;

/// Is told how many frames or generations are done, and of how many.
pub(crate) type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// The result of a finished run.
pub(crate) struct Outcome {
    /// A short description of the output, such as the frame count and size.
    pub made: String,
    pub stats: Option<String>,
    /// For an exported game: its seed and its moves.
    pub played: Option<(u64, Script)>,
    /// Those of a compiled game.
    pub questions: Vec<Question>,
}

impl Outcome {
    fn of(made: String) -> Self {
        Self { made, stats: None, played: None, questions: vec![] }
    }
}

impl Job {
    /// Reads the input, and gives its frames, not yet drawn.
    ///
    /// Fails if the input is wrong, or if the job makes a workbook and not frames.
    pub fn film(&self) -> Result<Film> {
        if !self.command.makes_frames() {
            let cause = format!("{} makes a workbook, not frames", self.command);
            return Err(Problem::call(cause, "save the job instead"));
        }
        let mut diagnostics = Diagnostics::default();
        let (loaded, settings, summary) = self.load(&mut diagnostics)?;
        let mut film =
            self.film_of(loaded, &self.request(&settings, self.command == Command::Life), &summary, &mut diagnostics)?;
        film.notes = diagnostics.into_listed();
        film.disk = self.disk.clone();
        film.is_forced = on(settings.force);
        Ok(film)
    }

    /// Does the job, as `-o` does, and gives the notes on what was guessed, and then any warnings.
    ///
    /// Fails, and leaves the file as it was, if the input is wrong or writing would lose someone's work.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        self.notes_of(self.output_file(path.as_ref())?)
    }

    /// Fails if [`save`](Self::save) would now refuse this path, so that a caller can learn it before long work.
    pub fn check_output(&self, path: impl AsRef<Path>) -> Result<()> {
        let output = self.prepare(self.output_file(path.as_ref())?)?;
        if output.is_file() && !output.is_numbered() { output.check(&output.path) } else { Ok(()) }
    }

    /// As [`save`](Self::save), but adds to an existing workbook, as `--into` does.
    pub fn save_into(&self, workbook: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        self.notes_of(Output::into_file(workbook.as_ref()))
    }

    /// As [`save`](Self::save), but writes one file of a `format` to `out`: `xlsx`, `png`, `gif` or `rle`.
    ///
    /// After a failure, `out` may hold the start of a file.
    pub fn write_to(&self, out: impl Write + Send, format: &str) -> Result<Vec<Diagnostic>> {
        self.notes_of(Output::stream(out, format)?)
    }

    /// As [`save_into`](Self::save_into), for a workbook in memory. The result goes to `out`.
    pub fn write_into(&self, workbook: impl Into<Vec<u8>>, out: impl Write + Send) -> Result<Vec<Diagnostic>> {
        self.notes_of(Output::into_stream(workbook.into(), out))
    }

    /// The output as the bytes of one file of a `format`.
    pub(crate) fn to_bytes(&self, format: &str) -> Result<Vec<u8>> {
        let mut bytes = vec![];
        self.write_to(&mut bytes, format)?;
        Ok(bytes)
    }

    /// An output file, which must not be one of the job's inputs.
    pub(crate) fn output_file(&self, path: &Path) -> Result<Output<'static>> {
        let output = Output::file(path, self.disk.clone())?;
        let is_one_key = self.has_switch("key-only") && (self.command == Command::Mystery || self.makes_class_set());
        Ok(if is_one_key { mystery::key_output(self, output) } else { output })
    }

    fn notes_of(&self, output: Output<'_>) -> Result<Vec<Diagnostic>> {
        let mut diagnostics = Diagnostics::default();
        self.run(output, &mut diagnostics, &|_, _| {})?;
        Ok(diagnostics.into_listed())
    }

    fn request<'a>(&self, settings: &'a Settings, is_for_workbook: bool) -> Request<'a> {
        Request { command: self.command, settings, place: Place::file(&self.input), is_for_workbook }
    }

    fn film_of(
        &self,
        loaded: Box<dyn Loaded>,
        request: &Request<'_>,
        input: &Summary,
        diagnostics: &mut Diagnostics,
    ) -> Result<Film> {
        if self.command == Command::Life && input.kind != Some(InputKind::Life) {
            return Err(request.settings.wrong("as", "life runs only Life boards", "leave it out, or use export"));
        }
        let mut film = loaded.film(request, diagnostics)?;
        if let Some(name) = &request.settings.name {
            film.spec.set_name(name);
        }
        film.spec.scale = request.settings.scale;
        film.is_flipbook = on(request.settings.flipbook) && self.command != Command::Render;
        Ok(film)
    }

    /// The film, checked against the input's workload limits.
    fn checked_film(
        &self,
        loaded: Box<dyn Loaded>,
        request: &Request<'_>,
        input: &Summary,
        diagnostics: &mut Diagnostics,
    ) -> Result<(Film, Numbers)> {
        let film = self.film_of(loaded, request, input, diagnostics)?;
        let numbers = film.numbers.expect("every kind of scene counts its frames");
        self.check_frames(film.size(), numbers.count(), request, input)?;
        Ok((film, numbers))
    }

    /// The frames that [`run`](Self::run) would write, checked against the input's workload limits.
    #[cfg(feature = "page")]
    pub(crate) fn film_to_write(&self) -> Result<(Film, Numbers, Settings)> {
        let mut diagnostics = Diagnostics::default();
        let (loaded, settings, summary) = self.load(&mut diagnostics)?;
        let request = self.request(&settings, false);
        self.check_play(&*loaded, &request, &summary.budget)?;
        let (film, numbers) = self.checked_film(loaded, &request, &summary, &mut diagnostics)?;
        Ok((film, numbers, settings))
    }

    /// The one frame of a `render` that goes to `output`, checked against the input's workload limits.
    pub(super) fn checked_still(&self, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<(Film, Settings)> {
        let (loaded, settings, summary) = self.load_for(Some(output), diagnostics)?;
        let request = self.request(&settings, true);
        self.check_play(&*loaded, &request, &summary.budget)?;
        let (film, _) = self.checked_film(loaded, &request, &summary, diagnostics)?;
        Ok((film, settings))
    }

    /// The one frame of a `render`, for a gallery that goes to `output`.
    pub(crate) fn gallery_item(
        &self,
        title: String,
        output: &Output<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Result<GalleryItem> {
        let (film, settings) = self.checked_still(output, diagnostics)?;
        if on(settings.numbers) {
            let help = "put {name} in the output's name";
            return Err(settings.wrong("numbers", "a workbook holds one colour-by-number", help));
        }
        let spec = film.spec.clone();
        let (frame, _) = film.first_frame(&Place::file(&self.input))?;
        Ok(GalleryItem { title, spec, frame })
    }

    pub(crate) fn prepare<'a>(&self, mut output: Output<'a>) -> Result<Output<'a>> {
        output.force = on(self.settings_over(Settings::default())?.force);
        self.register_inputs();
        // The workbook to write into may be the input, and must not change between the two readings.
        if output.is_into {
            output.reserve()?;
        }
        Ok(output)
    }

    pub(crate) fn run(
        &self,
        output: Output<'_>,
        diagnostics: &mut Diagnostics,
        progress: Progress<'_>,
    ) -> Result<Outcome> {
        let output = self.prepare(output)?;
        if matches!(self.command, Command::New | Command::Import) {
            return Ok(Outcome::of(making::make(self, &output, diagnostics)?));
        }
        if self.command == Command::Mystery {
            return Ok(Outcome::of(mystery::make(self, &output, diagnostics)?));
        }
        if self.command == Command::Render && self.makes_lesson() {
            return Ok(Outcome::of(colouring::make(self, &output, diagnostics)?));
        }
        if self.command == Command::Compile
            && let Some(class) = Class::of(self, &output, diagnostics)?
        {
            return Ok(Outcome::of(escape::games_for_class(self, &class, diagnostics)?));
        }
        let _preparation = (matches!(output.medium, Medium::Workbook) && !output.is_into).then(Base::start_preparing);
        let input = self.load_for(Some(&output), diagnostics)?;
        self.run_loaded(input, output, diagnostics, progress)
    }

    /// The rest of [`run`](Self::run), for an `output` that has been through [`prepare`](Self::prepare).
    pub(crate) fn run_loaded(
        &self,
        (mut loaded, mut settings, mut summary): LoadedInput,
        output: Output<'_>,
        diagnostics: &mut Diagnostics,
        progress: Progress<'_>,
    ) -> Result<Outcome> {
        let questions = loaded.turns().map(|play| play.board.story.questions.clone()).unwrap_or_default();
        // With the map sheets, a pupil could rub out a door instead of answering.
        if !questions.is_empty() && summary.mode == Mode::Turns && !output.is_into && !self.has_switch("game") {
            settings.sealed.get_or_insert(true);
        }
        let request = self.request(&settings, output.is_one_workbook());
        if self.command == Command::Compile {
            if on(settings.sealed) && summary.mode != Mode::Turns {
                let cause = "only a grid or a tile world can be compiled as a sealed game";
                return Err(settings.wrong("sealed", cause, "leave out `sealed`"));
            }
            if on(settings.sealed) && output.is_into {
                let cause = "a sealed game is for handing out, and that workbook's own sheets would go with it";
                return Err(settings.wrong("sealed", cause, "write it to a new file"));
            }
            if on(settings.game) || summary.mode == Mode::Turns {
                // The workbook may be sent to a friend without ever having been checked.
                diagnostics.warnings.extend(loaded.warnings().into_iter().chain(summary.lints.drain(..)));
            }
            if !questions.is_empty() && output.is_into && self.disk.is_input(&output.path) {
                diagnostics
                    .warnings
                    .push(Diagnostic::warning("this workbook holds the answers, so do not hand it out"));
            } else if !questions.is_empty() && !on(settings.sealed) && summary.kind != Some(InputKind::Segments) {
                diagnostics.note("a player can rub out a door on its map sheets; `sealed` leaves those out");
            }
            let (palette, workbook) = loaded.compile(&request, diagnostics)?;
            let mut writer = output.workbook("compile", &palette)?;
            writer.write_sheets(workbook)?;
            writer.finish(diagnostics)?.commit()?;
            let made = if on(settings.sealed) {
                "a sealed game, with no map sheets"
            } else {
                "a workbook that runs by itself"
            };
            return Ok(Outcome { questions, ..Outcome::of(made.into()) });
        }

        self.check_play(&*loaded, &request, &summary.budget)?;
        if let (Some(life), Medium::Rle) = (loaded.life(), output.medium) {
            return Ok(Outcome::of(write_rle(life, &request, &output, diagnostics, progress)?));
        }
        let is_from_generation = summary.sheet.as_deref().and_then(Naming::of_sheet) == Some(Naming::Generations);
        let writes_them = self.command == Command::Life && settings.name.is_none();
        if is_from_generation && writes_them && output.is_into && self.disk.is_input(&output.path) {
            diagnostics.note(
                "this run takes the place of the one that it goes on from, and starts at Gen 0; `name` keeps both",
            );
        }
        let stats = loaded.stats();
        let (mut film, numbers) = self.checked_film(loaded, &request, &summary, diagnostics)?;
        let played = film.script.take().map(|script| (settings.seed.unwrap_or_default(), script));
        note_slow_animation(&output, &settings, numbers, diagnostics);
        let made = format!("{} of {}", counted(numbers.count() as usize, "frame"), film.size());
        let done = AtomicU64::new(0);
        let advance = |frames| progress(done.fetch_add(frames, Ordering::Relaxed) + frames, numbers.count());
        film.write(&output, diagnostics, &advance)?;
        Ok(Outcome { made, stats: stats.map(|stats| stats.to_string()), played, questions: vec![] })
    }
}

fn note_slow_animation(output: &Output<'_>, settings: &Settings, numbers: Numbers, diagnostics: &mut Diagnostics) {
    if let Medium::Image(format) = output.medium
        && let Some(animation) = &format.animation
        && settings.fps() / numbers.step as f64 > animation.max_fps
    {
        diagnostics.note(message!(
            "a {} shows at most {} frames a second, so this one plays slowly; give a lower `fps`",
            format.extension.to_uppercase(),
            animation.max_fps
        ));
    }
}

/// Writes the last generation, or each one if the name has `{n}`. Returns a short description of the output.
fn write_rle(
    life: &Life,
    request: &Request<'_>,
    output: &Output<'_>,
    diagnostics: &mut Diagnostics,
    progress: Progress<'_>,
) -> Result<String> {
    let settings = request.settings;
    let last = last_generation(request.command, settings);
    let only_last = settings.last.or(Some(!output.is_numbered()));
    let numbers = Numbers::chosen(0, last, &Settings { last: only_last, ..settings.clone() })?;
    output.check_numbered(numbers)?;
    let mut course = CycleDetector::new(life.clone(), numbers.final_number());
    for number in numbers.iter() {
        while course.life().generation < number {
            let before = course.life().generation;
            course.go_to(number.min((before + 1).next_multiple_of(GENERATIONS_BETWEEN_REPORTS)));
            progress(course.life().generation, last);
        }
        output.write_numbered(number, &rle::of_life(course.life()))?;
    }
    if let Some(fate) = course.fate().filter(|_| request.command == Command::Life) {
        diagnostics.note(fate.to_string());
    }
    Ok(format!("generation {}, with {} alive", course.life().generation, course.life().population()))
}
