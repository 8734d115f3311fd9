//! A spreadsheet as a framebuffer: frames are written as coloured cells in a 56-colour workbook, or as PNG or GIF.
//!
//! A [`Job`] does what the `sheetcast` command does. A [`Framebuffer`] takes frames that you already have. To draw something of your own, implement [`Scene`] and hand it
//! to [`Film`]:
//!
//! ```
//! use sheetcast::{Film, Frame, Input, Palette, Scene, Size};
//!
//! #[derive(Clone)]
//! struct Dot(usize);
//!
//! impl Scene for Dot {
//!     fn palette(&self) -> Palette {
//!         Palette::nes()
//!     }
//!     fn step(&mut self, _: Input) {
//!         self.0 += 1;
//!     }
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.fill(14);
//!         frame.set(self.0, 4, 37);
//!     }
//! }
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("dot.xlsx");
//! Film::sequence(Dot(0), Size::new(16, 9)?, 16).save(&path)?;
//! # Ok::<(), sheetcast::Problem>(())
//! ```
//!
//! Without the default `cli` feature, the crate needs nothing of a command line or a terminal.

#![warn(missing_docs, missing_debug_implementations)]
// `play` and `check` reach parts of the engine that the library's own surface does not.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod book;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod commands;
mod engine;
mod export;
mod expr;
mod formulas;
mod import;
mod load;
mod ownership;
#[cfg(feature = "page")]
#[allow(missing_debug_implementations)]
#[doc(hidden)]
pub mod page;
mod pixel;
mod platform;
mod problem;
mod quiz;
mod scene_types;
mod schema;
mod settings;
mod sink;
mod templates;
mod util;
mod vfs;

pub use commands::{Clip, GridMap, Job, Session};
pub use engine::Scene;
pub use engine::moves::Input;
pub use export::{Film, FrameWriter, Framebuffer};
pub use pixel::{Frame, Palette, Rgb, Size};
pub use problem::{Diagnostic, Fault, Mention, Message, Part, Problem, Severity};
pub use util::cancel::CancelToken;

/// `cargo test` runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
