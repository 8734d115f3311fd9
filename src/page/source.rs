//! The input as last loaded: its sheets, and how they were interpreted.

use super::book_copy::BookCopy;
use super::call::Call;
use crate::book::{Book, Sheet, same_name};
use crate::commands::Job;
use crate::load::artwork::Artwork;
use crate::load::options::Options;
use crate::load::{MapCells, Reading, Summary};
use crate::pixel::Palette;
use crate::problem::{Diagnostics, Problem, Result};
use crate::scene_types::Loaded;
use crate::settings::{self, Command, InputFormat, InputKind, Setting, Settings};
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

impl Source {
    /// Also returns the scene, unless `diagnostics` has a problem.
    pub fn read(
        call: Call,
        has_hud: bool,
        files: &GivenFiles,
        diagnostics: &mut Diagnostics,
    ) -> Result<(Self, Option<Box<dyn Loaded>>)> {
        let mut job = call.job(Command::Play, files)?;
        for name in PICTURE_SETTINGS {
            if let Some(value) = call.flags.get(name) {
                job = job.set(name, value)?;
            }
        }
        let mut summary = Summary::default();
        let (book, contents) = job.open(diagnostics, &mut summary)?;
        let stored = Settings::of_book(&book, &mut Diagnostics::default()).unwrap_or_default();
        let settings = job.settings_over(stored)?;
        // The live preview does not play the moves, but errors in them must still be reported.
        if call.flags.contains_key("moves") {
            diagnostics.keep(call.job(Command::Render, files)?.settings_over(Settings::default()));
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
