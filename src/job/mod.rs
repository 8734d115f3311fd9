//! One call of the command, for the command line and for programs alike.

pub(crate) mod check;
pub(crate) mod load;
mod making;
pub(crate) mod recording;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use crate::formulas;
use crate::problem::{Findings, Place, Problem, Result, quoted};
use crate::run::{Film, Medium, Output};
use crate::scene::life::{DEFAULT_GENERATIONS, Life};
use crate::scene::{Scene, Summary};
use crate::settings::{self, Command, Setting, Settings, on};
use crate::sink::file::Stamp;
use load::Source;
pub(crate) use making::save_score;

/// What the command does, as a value: a command, its input, and settings named as the flags are.
///
/// ```no_run
/// # fn main() -> Result<(), sheetcast::Problem> {
/// let notes = sheetcast::Job::export("grid.xlsx").set("size", "320x200")?.set("spin", true)?.save("spin.gif")?;
/// notes.iter().for_each(|note| eprintln!("{note}"));
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
#[must_use = "a job does nothing until it is saved"]
pub struct Job {
    pub(crate) command: Command,
    pub(crate) input: PathBuf,
    pub(crate) flags: Vec<(&'static Setting, String)>,
    /// For a new match game.
    pub(crate) pictures: Vec<PathBuf>,
}

/// Told how a run is going.
pub(crate) trait Progress: Sync {
    fn start(&self, _frames: u64) {}
    fn advance(&self, _frames: u64) {}
}

impl Progress for () {}

/// What a finished run has to say.
#[derive(Default)]
pub(crate) struct Outcome {
    /// How many frames of what size, or another word for what was made.
    pub made: String,
    pub stats: Option<String>,
}

impl Job {
    /// One frame of a map, board, tile world or picture.
    pub fn render(input: impl AsRef<Path>) -> Self {
        Self::of(Command::Render, input)
    }

    /// A sequence of frames.
    pub fn export(input: impl AsRef<Path>) -> Self {
        Self::of(Command::Export, input)
    }

    /// Generations of a Life board or pattern file.
    pub fn life(input: impl AsRef<Path>) -> Self {
        Self::of(Command::Life, input)
    }

    /// A workbook that runs by itself, on formulas alone.
    pub fn compile(input: impl AsRef<Path>) -> Self {
        Self::of(Command::Compile, input)
    }

    /// Another tool's file as a workbook that people can edit.
    pub fn import(input: impl AsRef<Path>) -> Self {
        Self::of(Command::Import, input)
    }

    /// A starter workbook: `grid`, `maze`, `segments`, `dungeon`, `life`, `tiles` or `match`.
    pub fn starter(kind: &str) -> Self {
        Self::of(Command::New, kind)
    }

    pub(crate) fn of(command: Command, input: impl AsRef<Path>) -> Self {
        Self { command, input: input.as_ref().to_owned(), flags: vec![], pictures: vec![] }
    }

    /// Gives a setting a value, spelt as on the command line. It beats the input's `CONFIG` sheet.
    ///
    /// Fails if there is no such setting, or if it cannot have that value.
    pub fn set(mut self, name: &str, value: impl ToString) -> Result<Self> {
        let unknown = || Problem::call(format!("there is no setting {}", quoted(name)), "sheetcast --help lists them");
        let (setting, value) = (settings::find(name).ok_or_else(unknown)?, value.to_string());
        if moves_file(setting, &value).is_none() {
            Settings::default().set(setting, &value, None)?;
        }
        self.flags.push((setting, value));
        Ok(self)
    }

    /// Reads the input, and gives its frames, not yet drawn.
    ///
    /// Fails if the input is wrong, or if the job makes a workbook and not frames.
    pub fn film(&self) -> Result<Film> {
        let mut findings = Findings::default();
        let (source, settings) = self.load(&mut findings)?;
        self.film_of(source, &settings, false, &mut findings)
    }

    /// Does the job, as `-o` does, and gives the notes on what was guessed.
    ///
    /// Fails, and leaves the file as it was, if the input is wrong or writing would lose someone's work.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        self.notes_of(Output::new(path.as_ref())?)
    }

    /// As [`save`](Self::save), but adds to an existing workbook, as `--into` does.
    pub fn save_into(&self, workbook: impl AsRef<Path>) -> Result<Vec<String>> {
        self.notes_of(Output::into_workbook(workbook.as_ref()))
    }

    fn notes_of(&self, output: Output) -> Result<Vec<String>> {
        let mut findings = Findings::default();
        self.run(output, &mut findings, &()).map(|_| findings.notes)
    }

    /// `settings` with the flags laid over them.
    pub(crate) fn settings_over(&self, mut settings: Settings) -> Result<Settings> {
        // A flag that says how to move replaces all that a sheet says of it.
        if self.flags.iter().any(|(setting, _)| ["moves", "spin", "tour"].contains(&setting.name)) {
            (settings.moves, settings.spin, settings.tour) = (None, None, None);
        }
        self.flags
            .iter()
            .filter_map(|(setting, value)| moves_file(setting, value))
            .try_for_each(|path| recording::read(path, &mut settings))?;
        let mut plain = self.flags.iter().filter(|(setting, value)| moves_file(setting, value).is_none());
        plain.try_for_each(|(setting, value)| settings.set(setting, value, None))?;
        Ok(settings)
    }

    /// Every file that the job reads.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let named = self.flags.iter().filter_map(|(setting, value)| {
            moves_file(setting, value).or((setting.name == "palette").then(|| Path::new(value)))
        });
        named
            .chain((self.command != Command::New).then_some(&*self.input))
            .map(Path::to_owned)
            .chain(self.pictures.clone())
            .collect()
    }

    /// The input as a scene, or every problem with it.
    pub(crate) fn load(&self, findings: &mut Findings) -> Result<(Source, Settings)> {
        let loaded = load::load(self, findings, &mut Summary::default());
        let problems = std::mem::take(&mut findings.problems).into_iter().chain(loaded.as_ref().err().cloned());
        Problem::first_of(problems.collect()).map_or(loaded, Err)
    }

    fn film_of(&self, source: Source, settings: &Settings, is_workbook: bool, findings: &mut Findings) -> Result<Film> {
        let (command, size) = (self.command, settings.size.unwrap_or_default());
        if !matches!(command, Command::Render | Command::Export | Command::Life) {
            return Err(Problem::call(format!("{command} makes a workbook, not frames"), "save the job instead"));
        }
        match source {
            Source::Life(life) => Film::of_life(life, command, settings, findings),
            _ if command == Command::Life => {
                Err(settings.wrong("as", "life runs only Life boards", "leave it out, or use export"))
            }
            Source::Maze(maze) => Film::of_game(maze, size, command, settings, is_workbook, findings),
            Source::Match(game) => Film::of_game(game, size, command, settings, is_workbook, findings),
            Source::Tiles(tiles) => Film::of_game(
                tiles.clone(),
                tiles.whole_size()?.unwrap_or(size),
                command,
                settings,
                is_workbook,
                findings,
            ),
            Source::Pictures(slides) => Film::of_pictures(slides, command, settings),
        }
    }

    pub(crate) fn prepare(&self, mut output: Output) -> Result<Output> {
        let flags = self.settings_over(Settings::default())?;
        (output.force, output.inputs, output.seen) =
            (on(flags.force), self.inputs(), output.is_into.then(|| Stamp::of(&output.path)));
        Ok(output)
    }

    pub(crate) fn run(&self, output: Output, findings: &mut Findings, progress: &dyn Progress) -> Result<Outcome> {
        let mut output = self.prepare(output)?;
        if matches!(self.command, Command::New | Command::Import) {
            return making::make(self, &output, findings).map(|made| Outcome { made, stats: None });
        }
        if output.medium == Medium::Workbook && !output.is_into {
            crate::sink::xlsx::Base::start_preparing();
        }
        let (source, settings) = self.load(findings)?;
        output.scale = settings.scale;
        if self.command == Command::Compile {
            return self.write_compiled(source, &settings, &output, findings);
        }
        let tally = if let Source::Maze(maze) = &source { maze.world().tally.clone() } else { None };
        if let (Source::Life(life), Medium::Rle) = (&source, output.medium) {
            return self.write_rle(life.clone(), &settings, &output, progress);
        }
        let film = self.film_of(source, &settings, output.is_one_workbook(), findings)?;
        let made = format!("{} of {}", crate::problem::counted(film.numbers.count() as usize, "frame"), film.size());
        progress.start(film.numbers.count());
        let advance = |frames| progress.advance(frames);
        // A sheet that asks for a flipbook does not stand in the way of a GIF.
        let is_flipbook = on(settings.flipbook)
            && self.command != Command::Render
            && (output.is_one_workbook() || !settings.places.contains_key("flipbook"));
        if is_flipbook {
            film.write_flipbook(&output, &advance)?
        } else {
            film.write(&output, findings, &advance)?
        }
        Ok(Outcome { made, stats: tally.map(|tally| stats_line(&tally)) })
    }

    fn write_compiled(
        &self,
        source: Source,
        settings: &Settings,
        output: &Output,
        findings: &mut Findings,
    ) -> Result<Outcome> {
        let (place, size) = (Place::file(&self.input), settings.size.unwrap_or_default());
        let (palette, pages) = match source {
            Source::Maze(maze) => (maze.palette(), formulas::of_maze(maze, size, &place, findings)?),
            Source::Life(life) => (life.palette(), formulas::of_life(life, settings, &place, findings)?),
            Source::Tiles(tiles) => (tiles.palette(), formulas::of_tiles(tiles, size, &place)?),
            Source::Match(game) => {
                (game.palette(), formulas::of_match(game, size, settings.seed.unwrap_or(0), &place)?)
            }
            Source::Pictures(_) => {
                return Err(place.wrong("a picture has nothing to compile", "for an animation, use export --flipbook"));
            }
        };
        let mut writer = output.workbook("compile", &palette)?;
        writer.write_pages(pages)?;
        writer.finish().map(|()| Outcome { made: "a workbook that runs by itself".into(), stats: None })
    }

    fn write_rle(
        &self,
        mut life: Life,
        settings: &Settings,
        output: &Output,
        progress: &dyn Progress,
    ) -> Result<Outcome> {
        let last =
            settings.generations.unwrap_or(if self.command == Command::Render { 0 } else { DEFAULT_GENERATIONS });
        let numbers = crate::run::Numbers::chosen(
            0,
            last,
            &Settings { last: settings.last.or(Some(!output.is_numbered())), ..settings.clone() },
        )?;
        progress.start(last);
        for number in numbers.iter() {
            let output = Output { path: output.numbered(number), ..output.clone() };
            let file = output.create()?;
            while life.generation < number {
                life.step(crate::Input::default());
                progress.advance(1);
            }
            file.commit_with(life.rle().as_bytes())?;
        }
        Ok(Outcome { made: format!("generation {}, with {} alive", life.generation, life.population()), stats: None })
    }
}

pub(crate) fn stats_line(tally: &[std::sync::atomic::AtomicUsize; 3]) -> String {
    let [frames, drawn, culled] = tally.each_ref().map(|count| count.load(Ordering::Relaxed));
    format!("sprites: {drawn} drawn, {culled} culled, in {}", crate::problem::counted(frames, "frame"))
}

fn moves_file<'a>(setting: &Setting, value: &'a str) -> Option<&'a Path> {
    value.trim().strip_prefix('@').filter(|_| setting.name == "moves").map(Path::new)
}
