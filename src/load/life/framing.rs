//! Choosing the cells that a run's frames show.

use super::read::Board;
use crate::book::{At, SHEET_COLS, SHEET_ROWS};
use crate::engine::life::{Edge, Window};
use crate::pixel::Size;
use crate::problem::{Diagnostics, Result, message};
use crate::util::limits;

/// The window grows to at most this side to hold a run, unless the first generation is larger.
const MAX_GROWN_SIDE: i64 = 512;
/// A pattern too large for any frame is cropped to this side.
const MAX_SIDE: i64 = 4096;
/// A dead cell on each side of a pattern.
const MARGIN: i64 = 2;

fn longest_side(window: Window) -> i64 {
    window.width.max(window.height)
}

impl Board {
    /// Chooses what the frames of a run to generation `last` show.
    pub fn frame_run(&mut self, last: u64, diagnostics: &mut Diagnostics) -> Size {
        let asked = self.asked_size;
        let home = self.life.home;
        let is_endless = self.life.is_endless();
        let largest = (longest_side(home) + MARGIN).max(MAX_GROWN_SIDE);
        let wanted = if is_endless { self.reach(last, largest) } else { home };
        let margin = if is_endless && !self.is_from_sheet { MARGIN } else { 0 };
        let padded = wanted.resized(wanted.width + margin, wanted.height + margin);
        let fits =
            longest_side(padded) <= limits::FRAME_SIDE as i64 && padded.width * padded.height <= limits::CELLS as i64;
        let mut window = match asked {
            Some(size) if is_endless || !self.is_from_sheet => {
                padded.resized(size.width() as i64, size.height() as i64)
            }
            _ if fits => padded,
            _ => home.resized(padded.width.min(MAX_SIDE), padded.height.min(MAX_SIDE)),
        };
        if self.is_from_sheet {
            match asked {
                Some(_) if is_endless => window = Window { left: window.left.max(0), top: window.top.max(0), ..window },
                Some(size) if (size.width() as i64, size.height() as i64) != (window.width, window.height) => {
                    diagnostics.note("a board on a sheet keeps its own size; `range` or `edge open` changes that");
                }
                _ => {}
            }
            window = on_sheet(window);
        }
        self.is_cropped = !window.holds(wanted) || longest_side(wanted) > largest;
        if self.is_cropped {
            let is_off_sheet = self.is_from_sheet && wanted.left.min(wanted.top) < 0;
            let remedy =
                if is_off_sheet { "it goes past A1, so draw it farther from there" } else { "`size` changes that" };
            let Window { width, height, .. } = window;
            diagnostics
                .note(message!("the run does not fit in the {width}x{height} cells that the frames show; ") + remedy);
        }
        self.life.window = window;
        Size::new(window.width as usize, window.height as usize).unwrap_or_default()
    }

    /// The first generation, up to `last`, that has live cells outside the frames.
    pub fn first_cropped(&self, last: u64) -> Option<u64> {
        let mut lookahead = self.is_cropped.then(|| self.life.clone())?;
        let window = self.life.window;
        while lookahead.bounding_box(Some(window)).is_none_or(|all| window.holds(all)) {
            if lookahead.generation >= last {
                return None;
            }
            lookahead.advance(1);
        }
        Some(lookahead.generation)
    }

    /// The rectangle that holds every generation up to `last`, or up to the one that makes it wider than `largest`.
    fn reach(&self, last: u64, largest: i64) -> Window {
        let mut lookahead = self.life.clone();
        let mut reach = lookahead.home;
        while lookahead.generation < last && longest_side(reach) <= largest {
            lookahead.advance(1);
            reach = lookahead.bounding_box(Some(reach)).unwrap_or(reach);
        }
        reach
    }

    /// Picks a bounded size: the board's own, or for an unbounded pattern one with room for the run.
    pub fn bounded_size(&mut self, last: u64, diagnostics: &mut Diagnostics) -> Result<Size> {
        if self.life.edge() == Edge::Open && !self.is_from_sheet {
            return Ok(self.frame_run(last, diagnostics));
        }
        let own = Size::new(self.life.home.width as usize, self.life.home.height as usize)?;
        if self.asked_size.is_some_and(|asked| asked != own) {
            diagnostics.note("a compiled board keeps its own size, so `size` has no effect here");
        }
        Ok(own)
    }

    /// Where a frame's top left cell goes: a board from a sheet keeps its addresses.
    pub fn origin(&self) -> At {
        let window = self.life.window;
        if self.is_from_sheet { At::new(window.top as u32, window.left as u32) } else { At::B2 }
    }
}

/// Clips a window to a sheet's rows and columns.
fn on_sheet(window: Window) -> Window {
    let (left, top) = (window.left.max(0), window.top.max(0));
    let right = (window.left + window.width).min(SHEET_COLS.into());
    let bottom = (window.top + window.height).min(SHEET_ROWS.into());
    Window { left, top, width: (right - left).max(1), height: (bottom - top).max(1) }
}
