//! The page's downloads. Each is one run of the command.

use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::messages::Note;
use super::preview::FrameInfo;
use super::sheet_picture::SheetPicture;
use crate::book::model::Workbook;
use crate::commands::{Job, Progress};
use crate::export::{Film, Output};
use crate::problem::{Diagnostics, Place, Result, Topic};
use crate::settings::{Attribute, Command};
use crate::util::threads::lock;
use crate::vfs::GivenFiles;

/// No file of the user's can have these names.
const RECORDING: &str = "<the game that was played>";
const FRAME: &str = "<the frame>.png";

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Product {
    Playable,
    /// The same with `--game`.
    Game,
    /// The same with `--sealed`.
    Sealed,
    Frame,
    Sequence,
    Flipbook,
    Png,
    Gif,
    Rle,
    /// A picture cut into tiles, on a `TEXTURES` sheet.
    Tiles,
    Numbers,
    /// A mystery picture, and its teacher's key.
    Lesson,
    Key,
    /// The source of an escape room.
    Escape,
}

impl Product {
    pub const ALL: [Self; 14] = [
        Self::Playable,
        Self::Game,
        Self::Sealed,
        Self::Frame,
        Self::Sequence,
        Self::Flipbook,
        Self::Png,
        Self::Gif,
        Self::Rle,
        Self::Tiles,
        Self::Numbers,
        Self::Lesson,
        Self::Key,
        Self::Escape,
    ];

    pub fn command(self, is_life: bool) -> Command {
        match self {
            Self::Playable | Self::Game | Self::Sealed => Command::Compile,
            Self::Frame | Self::Png | Self::Numbers => Command::Render,
            Self::Lesson | Self::Key => Command::Mystery,
            Self::Escape => Command::New,
            Self::Tiles => Command::Import,
            Self::Sequence | Self::Flipbook | Self::Gif | Self::Rle if is_life => Command::Life,
            Self::Sequence | Self::Flipbook | Self::Gif | Self::Rle => Command::Export,
        }
    }

    /// The switch that selects this product, if it needs one.
    fn switch(self) -> Option<&'static str> {
        match self {
            Self::Game => Some("game"),
            Self::Sealed => Some("sealed"),
            Self::Flipbook => Some("flipbook"),
            Self::Numbers => Some("numbers"),
            Self::Key => Some("key-only"),
            _ => None,
        }
    }

    pub fn format(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Rle => "rle",
            _ => "xlsx",
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(optional_fields = nullable))]
pub struct Order {
    call: Call,
    product: Product,
    is_life: bool,
    /// The sheet of another level to start on.
    level: Option<String>,
    /// A game to replay.
    recording: Option<String>,
    /// For a product of one frame: that one's number in the sequence, if it is not the start.
    frame: Option<u64>,
    /// The name of the workbook to add to.
    into: Option<String>,
}

impl Order {
    pub fn job(&self, files: &GivenFiles) -> Result<Job> {
        let Some(number) = self.frame else { return self.job_of(self.product, files) };
        let sequence = self.job_of(Product::Sequence, files)?.set("from", number)?.set("to", number)?;
        if self.product != Product::Numbers {
            return Ok(sequence);
        }
        // Only `render` makes a colour-by-number, so it is given the frame as a picture.
        let picture = sequence.set("scale", 1)?.to_bytes("png")?;
        Job::render(FRAME).with_file(FRAME, picture).set("numbers", true)
    }

    fn job_of(&self, product: Product, files: &GivenFiles) -> Result<Job> {
        let mut call = self.level.as_ref().map_or(self.call.clone(), |level| self.call.on_level(level));
        let mut files = files.clone();
        if product == Product::Escape {
            call = call.without(|own| own.group != "Lessons" && own.name != "seed");
            call = Call { input: "escape".into(), ..call.without_strokes() };
        }
        if let Some(recording) = &self.recording {
            files.add(Path::new(RECORDING), recording.clone().into_bytes());
            // The recording says where it starts, and how it moves.
            call =
                call.without(|own| own.is(Attribute::StartPlace) || own.is(Attribute::Movement) || own.name == "still");
            call.flags.insert("moves".into(), format!("@{RECORDING}"));
        }
        call.flags.extend(product.switch().map(|switch| (switch.into(), "yes".into())));
        call.job(product.command(self.is_life), &files)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    what: String,
    notes: Vec<Note>,
    warnings: Vec<Note>,
}

pub fn make(
    order: &Order,
    files: &GivenFiles,
    workbook: Vec<u8>,
    progress: Progress<'_>,
) -> Result<(Download, Vec<u8>)> {
    let mut file = vec![];
    let job = order.job(files)?;
    let output = match &order.into {
        _ if job.makes_class_set() && !job.has_switch("key-only") => Output::archive(&mut file),
        Some(_) => Output::into_stream(workbook, &mut file),
        None => Output::stream(&mut file, order.product.format())?,
    };
    let mut diagnostics = Diagnostics::default();
    let outcome = job.run(output, &mut diagnostics, progress)?;
    // One set of flags serves every product, so unused flags are expected.
    diagnostics.notes.retain(|note| note.topic != Topic::UnusedSetting);
    Ok((
        Download { what: outcome.made, notes: Note::all(diagnostics.notes), warnings: Note::all(diagnostics.warnings) },
        file,
    ))
}

/// The first sheet of the workbook that an order makes.
pub fn first_sheet(order: &Order, files: &GivenFiles) -> Result<Option<SheetPicture>> {
    let seen = Arc::new(Mutex::new(None));
    let picture = seen.clone();
    let watcher = move |workbook: &Workbook| {
        let mut picture = lock(&picture);
        *picture = picture.take().or_else(|| SheetPicture::of(workbook));
    };
    order.job(files)?.run(Output::watched(Arc::new(watcher)), &mut Diagnostics::default(), &|_, _| {})?;
    Ok(lock(&seen).take())
}

/// Random access to a sequence's frames.
pub struct Reel {
    job: Job,
    film: Film,
    /// The index of the film's next frame.
    next: usize,
    pub length: Length,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "SequenceInfo"))]
pub struct Length {
    count: u64,
    /// The number of the first frame, and what is added for each next one.
    first: u64,
    step: u64,
    fps: f64,
}

impl Reel {
    pub fn of(order: &Order, files: &GivenFiles) -> Result<Self> {
        let job = order.job(files)?;
        let (film, numbers, settings) = job.film_to_write()?;
        let length = Length {
            count: numbers.count(),
            first: numbers.first,
            step: numbers.step,
            fps: settings.fps() / numbers.step as f64,
        };
        Ok(Self { job, film, next: 0, length })
    }

    pub fn frame(&mut self, index: usize) -> Result<(FrameInfo, Vec<u8>)> {
        if index < self.next {
            // A game runs only forwards.
            (self.film, _, _) = self.job.film_to_write()?;
            self.next = 0;
        }
        let no_frame = || Place::file(&self.job.input).damaged(format!("it has no frame {}", index + 1));
        let frame = self.film.frame_after(index - self.next).ok_or_else(no_frame)?;
        self.next = index + 1;
        Ok(FrameInfo::of(&frame, self.film.palette()))
    }
}
