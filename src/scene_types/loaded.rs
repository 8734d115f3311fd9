//! The interface that each scene type implements.

use std::fmt::Display;
use std::sync::Arc;

use crate::book::Book;
use crate::book::model::Workbook;
use crate::engine::life::Life;
use crate::engine::live::Live;
use crate::engine::maze::level::Level;
use crate::engine::turns::Play;
use crate::engine::{Scene, frame_of};
use crate::export::Film;
use crate::formulas::ScreenSpec;
use crate::load::candidates::{Candidate, Detector};
use crate::load::options::Options;
use crate::load::{Contents, Reading};
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostic, Diagnostics, Place, Result};
use crate::settings::{Command, InputKind, Settings};

pub struct SceneKind {
    /// The `--as` values that select this scene type.
    pub input_kinds: &'static [InputKind],
    /// The sheet to try first, if the workbook has it. The last argument is the forced input kind.
    pub default_sheet: for<'a> fn(&'a Book, &Options, Option<InputKind>) -> Option<&'a str>,
    /// The ways in which this scene type could read a sheet.
    pub candidates: fn(&Detector<'_>) -> Vec<Candidate>,
    pub read: ReadFn,
}

type ReadFn = fn(Contents, Command, &mut Reading<'_>) -> Result<Box<dyn Loaded>>;

/// What a command wants of a scene.
pub struct Request<'a> {
    pub command: Command,
    pub settings: &'a Settings,
    /// The input file, for messages.
    pub place: Place,
    /// The frames are to be the sheets of one workbook.
    pub is_for_workbook: bool,
}

impl<'a> Request<'a> {
    /// For the frame that `render` would draw.
    pub fn of_one_frame(settings: &'a Settings, place: Place) -> Self {
        Self { command: Command::Render, settings, place, is_for_workbook: false }
    }

    pub fn size(&self) -> Size {
        self.settings.view_size().unwrap_or_default()
    }

    pub fn screen(&self) -> ScreenSpec {
        ScreenSpec { size: self.size(), cell_pixels: self.settings.cell_pixels }
    }
}

/// The simulation cost of a run, whether or not it is drawn.
pub struct Work {
    pub steps: u64,
    /// The setting that determines the cost.
    pub setting: &'static str,
    /// The description and the remedy, for the error if the cost is too high.
    pub what: String,
    pub help: &'static str,
}

/// An input that has been read and checked.
pub trait Loaded {
    fn film(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film>;

    /// A workbook that runs by itself.
    fn compile(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<(Palette, Workbook)>;

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>>;

    /// The game, if it is played in turns.
    fn turns(&mut self) -> Option<&mut Play> {
        None
    }

    /// A drawing of at most `side` cells a side, for `check`.
    fn preview(&self, side: usize) -> Option<(Frame, Palette)>;

    /// Like `preview`, but of a whole map, so that saved projects can be told apart.
    #[cfg(feature = "page")]
    fn thumbnail(&self, side: usize) -> Option<(Frame, Palette)> {
        self.preview(side)
    }

    /// Lints: valid input that is likely a mistake. Finding them may be slow.
    fn warnings(&self) -> Vec<Diagnostic> {
        vec![]
    }

    fn work(&self, _request: &Request<'_>) -> Option<Work> {
        None
    }

    /// What `--stats` prints once the frames are drawn.
    fn stats(&self) -> Option<Arc<dyn Display + Send + Sync>> {
        None
    }

    /// For `check`'s preview in plain characters, and for `--sectors`.
    fn level(&self) -> Option<&Level> {
        None
    }

    /// For writing RLE.
    fn life(&self) -> Option<&Life> {
        None
    }
}

/// The preview of a scene that draws well at any size.
pub fn scaled_preview(scene: &impl Scene, side: usize) -> Option<(Frame, Palette)> {
    Some((frame_of(scene, Size::new(side, side * 2 / 3).ok()?), scene.palette()))
}

pub fn sheet_if_present(book: &Book, name: &'static str) -> Option<&'static str> {
    book.has(name).then_some(name)
}
