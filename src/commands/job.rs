//! A job: a command, its input and its flags.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::recording;
use crate::book::model::Workbook;
use crate::book::same_name;
use crate::load::picture::Spooled;
use crate::load::rules::suggestion;
use crate::platform::Disk;
use crate::problem::{Problem, Result, quoted};
use crate::settings::{self, Attribute, Command, SETTINGS, Setting, Settings, values};
use crate::templates::escape;
use crate::vfs::{GivenFiles, Overlay, SharedFiles};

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
    /// Tracks every file that the job has read.
    pub(crate) disk: Arc<Disk>,
    /// In-memory files. If present, they are read instead of the disk, unless it `keeps_disk`.
    given: Option<GivenFiles>,
    keeps_disk: bool,
    pub(super) built_input: Option<BuiltInput>,
}

/// An input that was built in code.
#[derive(Clone)]
pub(super) enum BuiltInput {
    Workbook(Arc<Workbook>),
    Pictures(Spooled),
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Job").field("command", &self.command).field("input", &self.input).finish_non_exhaustive()
    }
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

    /// A workbook that runs by itself, on formulas alone. With `game` set, it is the whole game and not only a walk.
    pub fn compile(input: impl AsRef<Path>) -> Self {
        Self::of(Command::Compile, input)
    }

    /// A mystery picture, which a pupil reveals by answering the questions in the file that the setting `questions`
    /// names. Saving it also writes the teacher's key, with `-key` added to the name. A stream gets only the lesson,
    /// or with `key-only` the key.
    pub fn mystery(picture: impl AsRef<Path>) -> Self {
        Self::of(Command::Mystery, picture)
    }

    /// Another tool's file as a workbook that people can edit.
    pub fn import(input: impl AsRef<Path>) -> Self {
        Self::of(Command::Import, input)
    }

    /// A starter workbook: `grid`, `maze`, `segments`, `dungeon`, `life`, `tiles`, `match`, `escape` or `quiz`. Or `selftest`, which
    /// tests a spreadsheet program.
    pub fn starter(kind: &str) -> Self {
        Self::of(Command::New, kind)
    }

    pub(crate) fn of(command: Command, input: impl AsRef<Path>) -> Self {
        Self {
            command,
            input: input.as_ref().to_owned(),
            flags: vec![],
            pictures: vec![],
            disk: Arc::default(),
            given: None,
            keeps_disk: false,
            built_input: None,
        }
    }

    /// Gives a setting a value, spelt as on the command line. It beats the input's `CONFIG` sheet.
    ///
    /// Fails if there is no such setting, or if it cannot have that value.
    pub fn set(mut self, name: &str, value: impl ToString) -> Result<Self> {
        let unknown = || {
            let help = suggestion(name, SETTINGS.iter().map(|setting| setting.name));
            let help = help.unwrap_or("check its spelling against the manual".into());
            Problem::call(format!("there is no setting {}", quoted(name)), help)
        };
        let setting = settings::find(name).ok_or_else(unknown)?;
        let value = value.to_string();
        if moves_file(setting, &value).is_none() {
            Settings::default().set(setting, &value, None)?;
        }
        self.flags.push((setting, value));
        // A changed job is a new job, so it must not share its input list with earlier clones.
        self.disk = Arc::default();
        Ok(self)
    }

    /// Like [`set`](Self::set), for a part of this job, which has the same inputs.
    pub(super) fn with(&self, name: &str, value: impl ToString) -> Result<Self> {
        Ok(Self { disk: self.disk.clone(), ..self.clone().set(name, value)? })
    }

    /// Gives the job a file from memory: its input, or one that the input or a setting names. Files given in one
    /// folder are that folder's contents. From then on the job reads nothing from the disk.
    pub fn with_file(mut self, name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.given.get_or_insert_default().add(name.as_ref(), bytes.into());
        self
    }

    /// Has the job read from the disk any file that it is not [given](Self::with_file).
    pub fn with_disk(self) -> Self {
        Self { keeps_disk: true, ..self }
    }

    #[cfg(feature = "page")]
    pub(crate) fn with_files(self, files: GivenFiles) -> Self {
        Self { given: Some(files), ..self }
    }

    /// The same job for another input. Neither will replace a file that the other reads.
    pub(crate) fn for_input(&self, input: &Path) -> Self {
        let job = Self { input: input.to_owned(), ..self.clone() };
        job.register_inputs();
        job
    }

    /// `settings`, overridden by the flags.
    pub(crate) fn settings_over(&self, mut settings: Settings) -> Result<Settings> {
        // A movement flag replaces all movement settings from a sheet.
        if self.has_any_flag(Attribute::Movement) {
            settings = Settings { moves: None, spin: None, tour: None, ..settings };
        }
        for path in self.flags.iter().filter_map(|(setting, value)| moves_file(setting, value)) {
            recording::read(path, &*self.files(), &mut settings)?;
        }
        for (setting, value) in self.flags.iter().filter(|(setting, value)| moves_file(setting, value).is_none()) {
            settings.set(setting, value, None)?;
        }
        Ok(settings)
    }

    pub(crate) fn files(&self) -> SharedFiles {
        match &self.given {
            Some(given) if self.keeps_disk => Arc::new(Overlay { given: given.clone(), others: self.disk.clone() }),
            Some(given) => Arc::new(given.clone()),
            None => self.disk.clone(),
        }
    }

    /// Registers the files that the job names as inputs, whether or not they are read later.
    pub(crate) fn register_inputs(&self) {
        let files = self.files();
        self.flags.iter().filter_map(|(setting, value)| setting.file_in(value)).for_each(|path| files.add_input(path));
        for path in self.pictures.iter().chain((self.command != Command::New).then_some(&self.input)) {
            files.add_input(path);
        }
    }

    /// Whether it makes a mystery picture, a colour-by-number or an escape room.
    pub(crate) fn makes_lesson(&self) -> bool {
        match self.command {
            Command::Mystery => true,
            Command::Render => self.has_switch("numbers"),
            Command::New => same_name(&self.input.to_string_lossy(), escape::NAME),
            _ => false,
        }
    }

    /// Whether it makes a file for each pupil.
    pub(crate) fn makes_class_set(&self) -> bool {
        self.has_flag("pupils") && (self.makes_lesson() || self.command == Command::Compile)
    }

    pub(crate) fn has_flag(&self, name: &str) -> bool {
        self.flag(name).is_some()
    }

    pub(crate) fn has_any_flag(&self, attribute: Attribute) -> bool {
        self.flags.iter().any(|(setting, _)| setting.is(attribute))
    }

    pub(crate) fn has_switch(&self, name: &str) -> bool {
        self.flag(name).is_some_and(|value| values::switch(value.trim()) == Ok(true))
    }

    /// The last value that a flag was given.
    pub(crate) fn flag(&self, name: &str) -> Option<&str> {
        self.flags.iter().rfind(|(setting, _)| setting.name == name).map(|(_, value)| &**value)
    }

    /// Every file that the job names, and every file that those have referred to so far.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.register_inputs();
        self.disk.inputs()
    }
}

pub(super) fn moves_file<'a>(setting: &Setting, value: &'a str) -> Option<&'a Path> {
    setting.file_in(value).filter(|_| setting.is(Attribute::Movement))
}
