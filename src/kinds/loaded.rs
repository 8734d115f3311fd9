//! What a kind of scene must be able to do.

use std::fmt::Display;
use std::sync::Arc;

use crate::book::{Book, Naming, same_name};
use crate::engine::life::Life;
use crate::engine::live::Live;
use crate::engine::maze::level::Level;
use crate::engine::{Scene, frame_of};
use crate::import::picture::Animation;
use crate::load::Reading;
use crate::load::life::pattern::Pattern;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Findings, Place, Result};
use crate::run::{Film, population};
use crate::settings::{Command, InputKind, Settings};
use crate::sink::xlsx::ordinary::Pages;

pub struct SceneKind {
    /// What `--as` calls it.
    pub words: &'static [InputKind],
    /// Whether a workbook is of this kind, by the names of its sheets and by its settings.
    pub claims: fn(&Book, &Settings) -> bool,
    pub read: Reader,
}

type Reader = fn(Contents, Command, &mut Reading<'_>) -> Result<Box<dyn Loaded>>;

/// Where a reader finds its input.
pub enum Contents {
    /// In the book that it is given.
    Cells,
    Pattern(Pattern),
    Pictures(Animation),
}

/// What a command wants of a scene.
pub struct Request<'a> {
    pub command: Command,
    pub settings: &'a Settings,
    /// The input.
    pub place: Place,
    /// The frames are to be the sheets of one workbook.
    pub is_for_workbook: bool,
}

impl Request<'_> {
    pub fn size(&self) -> Size {
        self.settings.size.unwrap_or_default()
    }
}

/// The playing that a run takes, whether or not it is drawn.
pub struct Work {
    pub steps: u64,
    /// The setting that asks for it.
    pub setting: &'static str,
    /// How a message names it, and the remedy if it is too much.
    pub what: String,
    pub help: &'static str,
}

/// An input that has been read and checked.
pub trait Loaded {
    fn film(self: Box<Self>, request: &Request<'_>, findings: &mut Findings) -> Result<Film>;

    /// A workbook that runs by itself.
    fn compile(self: Box<Self>, request: &Request<'_>, findings: &mut Findings) -> Result<(Palette, Pages)>;

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>>;

    /// A drawing of at most `side` cells a side, for `check`.
    fn preview(&self, side: usize) -> Option<(Frame, Palette)>;

    /// What is allowed but likely a slip. Finding it may be slow.
    fn warnings(&self) -> Vec<String> {
        vec![]
    }

    fn work(&self, _request: &Request<'_>) -> Option<Work> {
        None
    }

    /// What `--stats` prints once the frames are drawn.
    fn stats(&self) -> Option<Arc<dyn Display + Send + Sync>> {
        None
    }

    /// For `check --sectors`.
    fn level(&self) -> Option<&Level> {
        None
    }

    /// For writing RLE.
    fn life(&self) -> Option<&Life> {
        None
    }
}

/// The preview of a scene that draws well at any size.
pub fn small_view(scene: &impl Scene, side: usize) -> Option<(Frame, Palette)> {
    Some((frame_of(scene, Size::new(side, side * 2 / 3).ok()?), scene.palette()))
}

/// Whether the sheet that was asked for has this name; or with none asked for, whether any has.
pub fn is_on_sheet(book: &Book, settings: &Settings, name: &str) -> bool {
    settings.sheet.as_deref().map_or(book.has(name), |sheet| same_name(sheet, name))
}

/// Whether the sheet that was asked for is named as our frames are; or with none asked for, whether all are.
pub fn holds_only(book: &Book, settings: &Settings, naming: Naming) -> bool {
    let is_frame = |name: &str| Naming::of_sheet(name) == Some(naming);
    match &settings.sheet {
        Some(sheet) => is_frame(sheet),
        None => book.names().count() > 0 && book.names().all(|name| is_frame(name) || name == population::SHEET),
    }
}
