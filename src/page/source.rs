//! The input as last loaded: its sheets, and how they were interpreted.

use super::book_copy::BookCopy;
use super::call::Call;
use super::strokes;
use crate::book::{Book, Sheet, same_name};
use crate::commands::Job;
use crate::load::artwork::Artwork;
use crate::load::maze::is_level_name;
use crate::load::options::Options;
use crate::load::{Contents, MapCells, Reading, Summary};
use crate::pixel::Palette;
use crate::problem::{Diagnostics, Problem, Result};
use crate::scene_types::Loaded;
use crate::settings::{self, Command, InputFormat, InputKind, MapView, Setting, Settings};
use crate::vfs::GivenFiles;

/// Settings for pictures. `play` does not take them, since pictures cannot be played.
const PICTURE_SETTINGS: [&str; 3] = ["dither", "colours", "background"];

pub struct Source {
    pub call: Call,
    pub job: Job,
    pub book: Book,
    pub summary: Summary,
    pub settings: Settings,
    pub has_problems: bool,
    /// The maps of a previewed level that the game never reaches.
    pub other_maps: Vec<MapCells>,
}

type WithScene = (Source, Option<Box<dyn Loaded>>);

fn job_of(call: &Call, files: &GivenFiles) -> Result<Job> {
    let mut given = PICTURE_SETTINGS.into_iter().filter_map(|name| Some((name, call.flags.get(name)?)));
    given.try_fold(call.job(Command::Play, files)?, |job, (name, value)| job.set(name, value))
}

impl Source {
    /// Also returns the scene, unless `diagnostics` has a problem.
    pub fn read(call: Call, has_hud: bool, files: &GivenFiles, diagnostics: &mut Diagnostics) -> Result<WithScene> {
        let (job, mut summary) = (job_of(&call, files)?, Summary::default());
        let opened = job.open(diagnostics, &mut summary)?;
        Self::of_book((call, job), opened, summary, has_hud, diagnostics)
    }

    /// Whether `call` differs only in its reading and in more strokes. The caller knows that the file is the same.
    pub fn leads_to(&self, call: &Call) -> bool {
        let more = call.strokes.strip_prefix(&self.call.strokes[..]).filter(|_| !call.strokes.is_empty());
        (&call.input, &call.flags) == (&self.call.input, &self.call.flags)
            && more.is_some_and(|more| more.iter().all(|stroke| stroke.can_be_drawn_on(&self.book)))
    }

    /// As [`Self::read`], for a call that this [`leads_to`](Self::leads_to). No file is written or parsed.
    pub fn read_on(
        self,
        call: Call,
        has_hud: bool,
        files: &GivenFiles,
        diagnostics: &mut Diagnostics,
    ) -> Result<WithScene> {
        let mut book = self.book;
        book.budget.forget_spending();
        strokes::draw(&call.strokes[self.call.strokes.len()..], &mut book)?;
        let job = job_of(&call.without_strokes(), files)?;
        let summary = Summary { format: self.summary.format, budget: book.budget.clone(), ..Summary::default() };
        Self::of_book((call, job), (book, Contents::Cells), summary, has_hud, diagnostics)
    }

    /// The same source, from a file that has all the strokes. None if there are no strokes.
    pub fn written(&self, files: &GivenFiles) -> Result<Option<Self>> {
        if self.call.strokes.is_empty() {
            return Ok(None);
        }
        let (source, _) = Self::read(self.call.clone(), false, files, &mut Diagnostics::default())?;
        Ok(Some(Self { other_maps: self.other_maps.clone(), ..source }))
    }

    fn of_book(
        (call, mut job): (Call, Job),
        (book, contents): (Book, Contents),
        mut summary: Summary,
        has_hud: bool,
        diagnostics: &mut Diagnostics,
    ) -> Result<WithScene> {
        let stored = Settings::of_book(&book, &mut Diagnostics::default()).unwrap_or_default();
        let settings = job.settings_over(stored)?;
        // The live preview does not play the moves, but errors in them must still be reported.
        if let Some(moves) = call.flags.get("moves") {
            diagnostics.keep(job.clone().set("moves", moves).and_then(|job| job.settings_over(Settings::default())));
        }
        if has_hud && settings.hud.is_none() {
            job = job.set("hud", true)?;
        }
        let read = job.read(&book, contents, diagnostics, &mut summary);
        let loaded = diagnostics.keep(read).filter(|_| diagnostics.problems.is_empty()).map(|(loaded, _)| loaded);
        let has_problems = loaded.is_none();
        Ok((Self { call, job, book, summary, settings, has_problems, other_maps: vec![] }, loaded))
    }

    /// Whether the cells can be edited in place.
    pub fn is_xlsx(&self) -> bool {
        self.summary.format == Some(InputFormat::Workbook) && self.book.package().is_some()
    }

    /// Whether it is text, or a workbook of another format, whose cells must be copied to be changed.
    pub fn needs_copy(&self) -> bool {
        matches!(self.summary.format, Some(InputFormat::Text | InputFormat::Workbook)) && !self.is_xlsx()
    }

    /// The value that a setting has from the user: as a flag, or on `CONFIG`.
    pub fn value_of(&self, setting: &Setting) -> Option<String> {
        let stored = || {
            let config = self.book.find("CONFIG").ok()??;
            Some(config.text_at(settings::cell_of(config, setting)?).to_owned()).filter(|value| !value.is_empty())
        };
        self.call.flags.get(setting.name).cloned().or_else(stored)
    }

    pub fn map_on(&self, sheet: &Sheet) -> Option<&MapCells> {
        self.summary
            .maps
            .iter()
            .chain(&self.other_maps)
            .find(|map| same_name(&map.sheet, sheet.name().unwrap_or_default()))
    }

    /// Calls `read` with a `Reading` of this source. Diagnostics are discarded, since the report has them.
    pub fn with_reading<T>(&self, read: impl FnOnce(&mut Reading<'_>) -> T) -> T {
        read(&mut Reading {
            input: &self.job.input,
            book: &self.book,
            files: &*self.job.files(),
            options: &Options::of(&self.settings),
            sheet: None,
            palette: None,
            diagnostics: &mut Diagnostics::default(),
            summary: &mut Summary::default(),
        })
    }

    pub fn is_from_above(&self) -> bool {
        self.summary.kind == Some(InputKind::Tiles) || self.settings.map_view() == MapView::Top
    }

    /// The sheets of all the maps, whether or not the game reaches them.
    pub fn map_sheets(&self) -> impl Iterator<Item = &Sheet> {
        let is_read = |name: &str| self.summary.maps.iter().any(|map| same_name(&map.sheet, name));
        let names = self.book.names().filter(move |name| is_level_name(name) || is_read(name));
        names.filter_map(|name| self.book.sheet(name).ok())
    }

    pub fn artwork(&self) -> Result<Artwork> {
        let is_maze = matches!(self.summary.kind, Some(InputKind::Grid | InputKind::Segments));
        self.with_reading(|reading| Artwork::read(reading, if is_maze { Palette::dungeon } else { Palette::nes }))
    }

    /// The input as an xlsx workbook: itself, what `import` makes of it, or a copy of its cells.
    pub fn workbook(&self, files: &GivenFiles) -> Result<Vec<u8>> {
        match (self.summary.format, self.book.package()) {
            (Some(InputFormat::Obj | InputFormat::Wad | InputFormat::Tmx | InputFormat::Sokoban), _) => {
                self.call.job(Command::Import, files)?.to_bytes("xlsx")
            }
            (Some(InputFormat::Pattern | InputFormat::Picture), _) => {
                Err(Problem::call("this file has no cells", "save it as a frame in a workbook"))
            }
            (_, Some(package)) => package.archive.to_vec(),
            (_, None) => BookCopy::of(&self.book)?.workbook(),
        }
    }
}
