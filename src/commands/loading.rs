//! From a job's input to a scene, with the settings that hold for it.

use std::path::Path;

use super::job::{BuiltInput, Job};
use super::unused_flags;
use crate::book::model::Workbook;
use crate::book::{Book, Format, same_name};
use crate::engine::game::Mode;
use crate::export::Output;
use crate::import::FloorPlan;
use crate::load::input::{self, Foreign, Opened};
use crate::load::options::Options;
use crate::load::picture::flipbook::is_flipbook;
use crate::load::{Contents, Reading, Summary};
use crate::ownership::Ownership;
use crate::platform::Disk;
use crate::problem::{Diagnostics, Place, Problem, Result};
use crate::scene_types::{self, Loaded, Request};
use crate::schema::FLIPBOOK_SHEET;
use crate::settings::{Command, InputFormat, InputKind, Settings, TURNS_PER_SECOND};
use crate::templates;

pub type LoadedInput = (Box<dyn Loaded>, Settings, Summary);

impl Job {
    /// The input as a scene, or every problem with it.
    pub(super) fn load(&self, diagnostics: &mut Diagnostics) -> Result<LoadedInput> {
        let mut summary = Summary::default();
        let loaded = self.load_leniently(diagnostics, &mut summary);
        let mut problems = std::mem::take(&mut diagnostics.problems);
        problems.extend(loaded.as_ref().err().cloned());
        let (loaded, settings) = Problem::first_of(problems).map_or(loaded, Err)?;
        Ok((loaded, settings, summary))
    }

    /// Loads the input, and notes the flags that have no effect on it or on `output`.
    pub(super) fn load_for(&self, output: Option<&Output<'_>>, diagnostics: &mut Diagnostics) -> Result<LoadedInput> {
        let (loaded, settings, summary) = self.load(diagnostics)?;
        unused_flags::Run { job: self, input: &summary, settings: &settings, output }.note_unused_flags(diagnostics);
        Ok((loaded, settings, summary))
    }

    /// Like `load`, but recoverable problems are left in `diagnostics`.
    pub(crate) fn load_leniently(
        &self,
        diagnostics: &mut Diagnostics,
        summary: &mut Summary,
    ) -> Result<(Box<dyn Loaded>, Settings)> {
        let (book, contents) = self.open(diagnostics, summary)?;
        self.read(&book, contents, diagnostics, summary)
    }

    /// `stored`, overridden by the flags. `compile` always reads in walk mode.
    fn reading_settings(&self, stored: Settings) -> Result<Settings> {
        let mut settings = self.settings_over(stored)?;
        if self.command == Command::Compile {
            settings.still = Some(true);
        }
        Ok(settings)
    }

    /// The input's sheets, and anything else that it holds.
    pub(crate) fn open(&self, diagnostics: &mut Diagnostics, summary: &mut Summary) -> Result<(Book, Contents)> {
        let place = Place::file(&self.input);
        let flags = self.reading_settings(Settings::default())?;
        let opened = match &self.built_input {
            Some(BuiltInput::Workbook(model)) => {
                summary.format = Some(InputFormat::Workbook);
                return Ok((model.to_book(&place)?, Contents::Cells));
            }
            Some(BuiltInput::Pictures(pictures)) => {
                summary.format = Some(InputFormat::Picture);
                Opened::Other(Contents::Clip(pictures.clone()))
            }
            None => input::open(&self.input, &self.files(), &Options::of(&flags), diagnostics, summary)?,
        };
        Ok(match opened {
            Opened::Book(book) => with_our_sheets_aside(*book, &flags)?,
            Opened::Other(contents) => (Book::of_sheets(vec![], Format::Text, &summary.budget, &place), contents),
            // Converting to a workbook first ensures that the file and its import draw the same.
            Opened::Foreign(level) => (self.imported(level, &flags, diagnostics)?.to_book(&place)?, Contents::Cells),
        })
    }

    /// The workbook that `import` makes of a level.
    pub(super) fn imported(
        &self,
        level: Foreign,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Result<Workbook> {
        Ok(match level {
            Foreign::Walls(plan) => templates::segments::workbook(&FloorPlan {
                wall_height: settings.wall_height.unwrap_or(plan.wall_height),
                ..plan
            }),
            Foreign::Doom(level) => {
                templates::doom::workbook(level, settings.wall_height, self.command == Command::Import)
            }
            Foreign::Sokoban(levels) => templates::sokoban::imported(&levels),
            Foreign::Tiles(map) => templates::tiles::imported(
                map,
                input::named_palette(&*self.files(), &Options::of(settings), diagnostics)?,
                diagnostics,
            ),
        })
    }

    /// The scene in what [`open`](Self::open) gave, with the same `summary`.
    pub(crate) fn read(
        &self,
        book: &Book,
        contents: Contents,
        diagnostics: &mut Diagnostics,
        summary: &mut Summary,
    ) -> Result<(Box<dyn Loaded>, Settings)> {
        let mut settings = self.reading_settings(Settings::of_book(book, diagnostics)?)?;
        if matches!(summary.format, Some(InputFormat::Text | InputFormat::Obj | InputFormat::Wad | InputFormat::Tmx)) {
            settings.level = None;
        }
        let files = &*self.files();
        let options = &Options::of(&settings);
        let palette = input::named_palette(files, options, diagnostics)?;
        let mut reading = Reading {
            input: &self.input,
            book,
            files,
            options,
            sheet: None,
            palette: palette.as_deref(),
            diagnostics,
            summary,
        };
        let mut loaded = scene_types::read(contents, self.command, &mut reading)?;
        // A workbook of formulas always starts at the start.
        if let Some(code) = settings.save_code.as_deref().filter(|_| self.command != Command::Compile) {
            resume(&mut *loaded, code)?;
        }
        if reading.summary.kind != Some(InputKind::Picture) && scene_types::is_repainted(self.command, options) {
            let request = Request::of_one_frame(&settings, Place::file(&self.input));
            self.check_play(&*loaded, &request, &book.budget)?;
            loaded = scene_types::repainted(loaded, &request, self.command, &mut reading)?;
        }
        let takes_turns = summary.mode == Mode::Turns;
        settings.fps = summary.video_fps.or(settings.fps).or(takes_turns.then_some(TURNS_PER_SECOND));
        for note in book.notes() {
            diagnostics.note(note);
        }
        Ok((loaded, settings))
    }
}

fn resume(loaded: &mut dyn Loaded, code: &str) -> Result<()> {
    let Some(play) = loaded.turns() else {
        return Err(Problem::call("a save code is for a game in turns", "give `game` too"));
    };
    if play.resume(code) {
        return Ok(());
    }
    let cause = format!("the save code {code} is mistyped, or is for other maps");
    Err(Problem::call(cause, "check each character, and give the file that the game was compiled from"))
}

/// Whether a file is a workbook that holds nothing but our results.
pub(crate) fn is_result(path: &Path) -> bool {
    let book = Disk::workbook(path).and_then(|contents| Book::open(contents, &Place::file(path)));
    let Some(package) = book.as_ref().ok().and_then(Book::package) else { return false };
    let ownership = Ownership::of(package);
    package.sheets.iter().all(|sheet| ownership.has(&sheet.name))
}

/// Excludes generated sheets from input detection, unless there are no others.
fn with_our_sheets_aside(mut book: Book, flags: &Settings) -> Result<(Book, Contents)> {
    let Some(package) = book.package() else { return Ok((book, Contents::Cells)) };
    let has_screen = package.names.iter().any(|name| name.name == "Screen");
    let ownership = Ownership::of(package);
    book.mark_outputs(|name| ownership.has(name));
    let is_all_ours = book.names().all(|name| book.is_output(name));
    let asks_for_flipbook = match &flags.sheet {
        Some(name) => same_name(name, FLIPBOOK_SHEET),
        None => is_all_ours || flags.kind == Some(InputKind::Picture),
    };
    if asks_for_flipbook && is_flipbook(&book) {
        return Ok((book, Contents::Flipbook));
    }
    if has_screen && flags.sheet.is_none() && is_all_ours {
        let help = "open it in a spreadsheet program, or give the file that it was made from";
        return Err(book.place.wrong("this workbook runs by itself, and is no input", help));
    }
    Ok((book, Contents::Cells))
}
