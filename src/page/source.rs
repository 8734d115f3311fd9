//! The input as it was last read: its sheets, and what they were taken for.

use super::call::Call;
use super::transcript::Transcript;
use crate::book::{Book, Format, Sheet, same_name};
use crate::files::GivenFiles;
use crate::job::Job;
use crate::kinds::Loaded;
use crate::load::artwork::Artwork;
use crate::load::{MapCells, Reading, Summary};
use crate::pixel::Palette;
use crate::problem::{Findings, Problem, Result};
use crate::settings::{Command, InputFormat, InputKind, Settings};

/// Pictures cannot be played, so these are no flags of `play`.
const PICTURE_SETTINGS: [&str; 3] = ["dither", "colours", "background"];

pub struct Source {
    pub call: Call,
    pub job: Job,
    pub book: Book,
    pub summary: Summary,
    pub settings: Settings,
}

impl Source {
    /// With the scene, unless `findings` has a problem.
    pub fn read(
        call: Call,
        has_hud: bool,
        files: &GivenFiles,
        findings: &mut Findings,
    ) -> Result<(Self, Option<Box<dyn Loaded>>)> {
        let mut job = call.job(Command::Play, files)?;
        for name in PICTURE_SETTINGS {
            if let Some(value) = call.flags.get(name) {
                job = job.set(name, value)?;
            }
        }
        let mut summary = Summary::default();
        let opened = job.open(findings, &mut summary)?;
        let book = opened.book;
        let stored = Settings::of_book(&book, &mut Findings::default()).unwrap_or_default();
        let settings = job.settings_over(stored)?;
        if has_hud && settings.hud.is_none() {
            job = job.set("hud", true)?;
        }
        let read = job.read(&book, opened.contents, findings, &mut summary);
        let loaded = findings.keep(read).filter(|_| findings.problems.is_empty()).map(|(loaded, _)| loaded);
        Ok((Self { call, job, book, summary, settings }, loaded))
    }

    /// Whether its cells can be changed where they are.
    pub fn is_xlsx(&self) -> bool {
        self.summary.format == Some(InputFormat::Workbook) && self.book.package().is_some()
    }

    pub fn map_on(&self, sheet: &Sheet) -> Option<&MapCells> {
        self.summary.maps.iter().find(|map| same_name(&map.sheet, sheet.name().unwrap_or_default()))
    }

    /// Problems are left out, since the report has them.
    pub fn with_reading<T>(&self, read: impl FnOnce(&mut Reading<'_>) -> T) -> T {
        read(&mut Reading {
            input: &self.job.input,
            book: &self.book,
            files: &*self.job.files(),
            settings: &self.settings,
            sheet: None,
            palette: None,
            findings: &mut Findings::default(),
            summary: &mut Summary::default(),
        })
    }

    pub fn artwork(&self) -> Result<Artwork> {
        let is_maze = matches!(self.summary.kind, Some(InputKind::Grid | InputKind::Segments));
        self.with_reading(|reading| Artwork::read(reading, if is_maze { Palette::dungeon } else { Palette::nes }))
    }

    /// In a .cub file only 1 is a wall, which a workbook must be told.
    pub fn transcript(&self) -> Result<Transcript> {
        let transcript = Transcript::of(&self.book)?;
        Ok(if self.book.format == Format::Cub { transcript.with_setting("wall", "1") } else { transcript })
    }

    /// The input as an xlsx workbook: itself, what `import` makes of it, or a copy of its cells.
    pub fn workbook(&self, files: &GivenFiles) -> Result<Vec<u8>> {
        match (self.summary.format, self.book.package()) {
            (Some(InputFormat::Obj | InputFormat::Wad | InputFormat::Tmx), _) => {
                let mut workbook = vec![];
                self.call.job(Command::Import, files)?.write_to(&mut workbook, "xlsx")?;
                Ok(workbook)
            }
            (Some(InputFormat::Pattern | InputFormat::Picture), _) => {
                Err(Problem::call("this file has no cells", "save it as a frame in a workbook"))
            }
            (_, Some(package)) => package.archive.to_vec(),
            (_, None) => self.transcript()?.workbook(),
        }
    }
}
