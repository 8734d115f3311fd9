//! One call of the command, for the command line and for programs alike.

pub(crate) mod check;
pub(crate) mod idle;
pub(crate) mod load;
mod making;
pub(crate) mod recording;
mod running;
mod workload;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{Files, SharedFiles};
use crate::host::Disk;
use crate::problem::{Findings, Problem, Result, printable, quoted};
use crate::run::{Film, Output};
use crate::scene::Summary;
use crate::settings::{self, Command, Setting, Settings};
use load::Source;
pub(crate) use making::save_score;
pub(crate) use running::{Progress, stats_line};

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
    /// It remembers every file that the job has read.
    pub(crate) disk: Arc<Disk>,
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
        Self { command, input: input.as_ref().to_owned(), flags: vec![], pictures: vec![], disk: Arc::default() }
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
        // With another setting it is another job, and what its clones read is not its input.
        self.disk = Arc::default();
        Ok(self)
    }

    /// Reads the input, and gives its frames, not yet drawn.
    ///
    /// Fails if the input is wrong, or if the job makes a workbook and not frames.
    pub fn film(&self) -> Result<Film> {
        let mut findings = Findings::default();
        let (source, settings) = self.load(&mut findings)?;
        let film = self.film_of(source, &settings, false, &mut findings)?;
        Ok(Film { disk: self.disk.clone(), ..film })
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
        self.run(output, &mut findings, &())?;
        Ok(findings.notes.iter().map(|note| printable(note).into_owned()).collect())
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
            .try_for_each(|path| recording::read(path, &*self.disk, &mut settings))?;
        let mut plain = self.flags.iter().filter(|(setting, value)| moves_file(setting, value).is_none());
        plain.try_for_each(|(setting, value)| settings.set(setting, value, None))?;
        Ok(settings)
    }

    pub(crate) fn files(&self) -> SharedFiles {
        self.disk.clone()
    }

    /// Counts the files that the job names as its inputs, whether or not it comes to read them.
    fn name_inputs(&self) {
        for (setting, value) in &self.flags {
            if let Some(path) = moves_file(setting, value).or((setting.name == "palette").then(|| Path::new(value))) {
                self.disk.add_input(path);
            }
        }
        for path in self.pictures.iter().chain((self.command != Command::New).then_some(&self.input)) {
            self.disk.add_input(path);
        }
    }

    pub(crate) fn has_flag(&self, name: &str) -> bool {
        self.flags.iter().any(|(setting, _)| setting.name == name)
    }

    /// Every file that the job names, and all that those have led it to so far.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.name_inputs();
        self.disk.inputs()
    }

    /// The input as a scene, or every problem with it.
    pub(crate) fn load(&self, findings: &mut Findings) -> Result<(Source, Settings)> {
        self.load_with_summary(findings, &mut Summary::default())
    }

    pub(crate) fn load_with_summary(
        &self,
        findings: &mut Findings,
        summary: &mut Summary,
    ) -> Result<(Source, Settings)> {
        let loaded = load::load(self, findings, summary);
        let problems = std::mem::take(&mut findings.problems).into_iter().chain(loaded.as_ref().err().cloned());
        Problem::first_of(problems.collect()).map_or(loaded, Err)
    }
}

fn moves_file<'a>(setting: &Setting, value: &'a str) -> Option<&'a Path> {
    value.trim().strip_prefix('@').filter(|_| setting.name == "moves").map(Path::new)
}
