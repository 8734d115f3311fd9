//! Frames stored as text, and one screen that shows any of them.

use super::clock::{self, Clock, Run};
use super::playback;
use super::stage::{ScreenSpec, Stage};
use super::worksheet::{FormulaSheet, TOP};
use crate::book::model::Workbook;
use crate::book::{At, Naming, Rect};
use crate::expr::{Num, text};
use crate::pixel::Size;
use crate::schema::{FIRST_CHARACTER, FLIPBOOK_SHEET, REEL_SHEET};
use crate::sink::FrameSpec;

/// A cell holds at most 32,767.
const CHARACTERS_PER_CELL: usize = 32_000;

pub fn spelt(colours: &[u8]) -> String {
    colours.iter().map(|colour| char::from(FIRST_CHARACTER + colour)).collect()
}

/// Draws the frame with this 1-based `index`. Returns the sheets that split it into lines and store the frames.
pub fn draw_frame(stage: &mut Stage, frames: Vec<String>, size: Size, index: &Num) -> [FormulaSheet; 2] {
    let about = "Each row is a frame, and each character a cell of it: ? is transparent, @ is colour 1, A is colour 2, and so on.";
    let mut data = FormulaSheet::new(REEL_SHEET, about);
    let width = size.width();
    let count = frames.len();
    let lines_per_cell = CHARACTERS_PER_CELL / width;
    for (row, frame) in frames.into_iter().enumerate() {
        for (col, piece) in frame.as_bytes().chunks(lines_per_cell * width).enumerate() {
            data.set(At::new(TOP, 0).plus(row, col), &*String::from_utf8_lossy(piece));
        }
    }
    let reel = data.texts(Rect::sized(At::new(TOP, 0), size.height().div_ceil(lines_per_cell), count));
    let about = "The frame that shows, cut into its lines. Each cell of the screen takes one character of its line.";
    let mut cut = FormulaSheet::new("Lines", about);
    let line = |y: usize| {
        cut.row(y).put("line", reel.at(index, y / lines_per_cell + 1).mid(y % lines_per_cell * width + 1, width))
    };
    let lines: Vec<_> = (0..size.height()).map(line).collect();
    stage.draw(|x, y| lines[y].mid(x + 1, 1.0).code() - f64::from(FIRST_CHARACTER));
    [cut, data]
}

/// `first` is the first frame's number, and `step` the increment.
pub fn workbook(frames: Vec<String>, spec: &FrameSpec, (first, step): (u64, u64), delays_ms: &[f64]) -> Workbook {
    let noun = if spec.naming == Naming::Generations { "generation" } else { "frame" };
    let run = Run { name: "Frame", noun, first, step, delays_ms };
    let help = [&*run.how_to_choose(), &*clock::how_to_play(spec.size)];
    let screen = ScreenSpec { size: spec.size, cell_pixels: None };
    let mut stage = playback::stage(FLIPBOOK_SHEET, screen, playback::ROOM_PIXELS, &spec.palette, help);
    let clock = Clock::new(&mut stage, &run);
    let showing = text(format!("Showing {noun} ")).and(clock.number.to_text());
    stage.status(showing, vec![clock.hint, (clock.is_invalid, text(format!("There is no such {noun}.")))]);
    let [cut, data] = draw_frame(&mut stage, frames, spec.size, &(&clock.index + 1.0));
    stage.finish([], [clock.sheet, cut, data])
}
