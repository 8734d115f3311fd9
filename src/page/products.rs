//! What the page gives away. Each is one call of the command.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::stage::Shown;
use crate::files::GivenFiles;
use crate::job::{Job, Progress, idle};
use crate::problem::{Findings, Place, Problem, Result};
use crate::run::{Film, Output};
use crate::settings::Command;

/// No file of the user's can have this name.
const RECORDING: &str = "<the game that was played>";

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Product {
    Playable,
    /// The same with `--game`.
    Game,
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
}

impl Product {
    pub const ALL: [Self; 12] = [
        Self::Playable,
        Self::Game,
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
    ];

    pub fn command(self, is_life: bool) -> Command {
        match self {
            Self::Playable | Self::Game => Command::Compile,
            Self::Frame | Self::Png | Self::Numbers => Command::Render,
            Self::Lesson | Self::Key => Command::Mystery,
            Self::Tiles => Command::Import,
            Self::Sequence | Self::Flipbook | Self::Gif | Self::Rle if is_life => Command::Life,
            Self::Sequence | Self::Flipbook | Self::Gif | Self::Rle => Command::Export,
        }
    }

    /// The switch that asks its command for it.
    fn switch(self) -> Option<&'static str> {
        match self {
            Self::Game => Some("game"),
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
#[serde(rename_all = "camelCase")]
pub struct Order {
    call: Call,
    product: Product,
    is_life: bool,
    recording: Option<String>,
    /// The name of the workbook to add to.
    into: Option<String>,
}

impl Order {
    pub fn job(&self, files: &GivenFiles) -> Result<Job> {
        let mut call = self.call.clone();
        let mut files = files.clone();
        if let Some(recording) = &self.recording {
            files.add(Path::new(RECORDING), recording.clone().into_bytes());
            call.flags.retain(|name, _| !["spin", "tour", "still"].contains(&&**name));
            call.flags.insert("moves".into(), format!("@{RECORDING}"));
        }
        call.flags.extend(self.product.switch().map(|switch| (switch.into(), "yes".into())));
        call.job(self.product.command(self.is_life), &files)
    }
}

#[derive(Serialize)]
pub struct Made {
    what: String,
    notes: Vec<String>,
}

struct Tally<'a> {
    done: AtomicU64,
    total: AtomicU64,
    tell: &'a (dyn Fn(u64, u64) + Sync),
}

impl Progress for Tally<'_> {
    fn start(&self, frames: u64) {
        self.total.store(frames, Ordering::Relaxed);
    }

    fn advance(&self, frames: u64) {
        (self.tell)(self.done.fetch_add(frames, Ordering::Relaxed) + frames, self.total.load(Ordering::Relaxed));
    }
}

pub fn make(
    order: &Order,
    files: &GivenFiles,
    workbook: Vec<u8>,
    tell: &(dyn Fn(u64, u64) + Sync),
) -> Result<(Made, Vec<u8>)> {
    let mut file = vec![];
    let output = match &order.into {
        Some(_) => Output::into_stream(workbook, &mut file),
        None => Output::stream(&mut file, order.product.format())?,
    };
    let mut findings = Findings::default();
    let tally = Tally { done: 0.into(), total: 0.into(), tell };
    let outcome = order.job(files)?.run(output, &mut findings, &tally)?;
    // One set of flags serves every product, so it is no slip if some are idle.
    findings.notes.retain(|note| !idle::is_note(note));
    Ok((Made { what: outcome.made, notes: findings.notes }, file))
}

/// A sequence that can be looked at in any order.
pub struct Reel {
    job: Job,
    film: Film,
    /// The frame that the film has got to.
    next: usize,
    length: Length,
}

#[derive(Clone, Copy, Serialize)]
pub struct Length {
    count: u64,
    fps: f64,
}

impl Reel {
    pub fn of(order: &Order, files: &GivenFiles) -> Result<Self> {
        let job = order.job(files)?;
        let (film, numbers, settings) = job.film_to_write()?;
        let length = Length { count: numbers.count(), fps: settings.fps() / numbers.step as f64 };
        Ok(Self { job, film, next: 0, length })
    }

    pub fn length(&self) -> Length {
        self.length
    }

    pub fn frame(&mut self, index: usize) -> Result<(Shown, Vec<u8>)> {
        if index < self.next {
            // A game runs only forwards.
            (self.film, _, _) = self.job.film_to_write()?;
            self.next = 0;
        }
        let frame = self.film.frame_after(index - self.next).ok_or_else(|| no_frame(&self.job, index))?;
        self.next = index + 1;
        Ok(Shown::of(&frame, self.film.palette()))
    }
}

fn no_frame(job: &Job, index: usize) -> Problem {
    Place::file(&job.input).damaged(format!("it has no frame {}", index + 1))
}
