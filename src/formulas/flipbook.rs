//! Frames stored as text, and one screen that shows any of them.

use rust_xlsxwriter::Workbook;

use super::expr::{Num, num, text};
use super::page::{Page, TOP};
use super::stage::Stage;
use crate::book::{At, Naming, Rect};
use crate::pixel::{Frame, Size};
use crate::sink::FrameSpec;
use crate::sink::xlsx::ordinary::Written;

/// Colour 0 is `?` and 56 is `w`: all plain ASCII, which `CODE` reads alike everywhere, and none needs escaping.
const FIRST_CHARACTER: u8 = b'?';
/// A cell holds at most 32,767.
const CHARACTERS_PER_CELL: usize = 32_000;
const SECONDS_A_DAY: f64 = 86_400.0;

pub fn spelt(frame: &Frame) -> String {
    frame.pixels().iter().map(|colour| char::from(FIRST_CHARACTER + colour)).collect()
}

/// Draws frame number `index`, from 1, on the stage. Gives the sheets that hold the frames and cut one up.
pub fn project(stage: &mut Stage, frames: Vec<String>, size: Size, index: &Num) -> [Page; 2] {
    let mut data = Page::new(
        "Reel",
        "Each row is a frame, and each character a cell of it: ? is transparent, @ is colour 1, A is colour 2, and so on.",
    );
    let width = size.width();
    let count = frames.len();
    let lines_per_cell = CHARACTERS_PER_CELL / width;
    for (row, frame) in frames.into_iter().enumerate() {
        for (col, piece) in frame.as_bytes().chunks(lines_per_cell * width).enumerate() {
            data.set(At::new(TOP, 0).plus(row, col), String::from_utf8_lossy(piece).into_owned());
        }
    }
    let reel = data.texts(Rect::sized(At::new(TOP, 0), size.height().div_ceil(lines_per_cell), count));
    let mut cut = Page::new(
        "Lines",
        "The frame that shows, cut into its lines. Each cell of the screen takes one character of its line.",
    );
    let line = |y: usize| {
        cut.row(y).put("line", reel.at(index, y / lines_per_cell + 1).mid(y % lines_per_cell * width + 1, width))
    };
    let lines: Vec<_> = (0..size.height()).map(line).collect();
    stage.draw(|x, y| lines[y].mid(x + 1, 1).code() - f64::from(FIRST_CHARACTER));
    [cut, data]
}

/// `numbers` are the first frame's number and the step to each next.
pub fn write(
    workbook: &mut Workbook,
    frames: Vec<String>,
    spec: &FrameSpec,
    (first, step): (u64, u64),
    fps: f64,
) -> Written {
    let count = frames.len();
    let last = first + (frames.len() as u64 - 1) * step;
    let noun = if spec.naming == Naming::Generations { "generation" } else { "frame" };
    let help = [
        &*format!("Type a {noun} from {first} to {last} in the yellow cell."),
        "Or clear that cell and hold F9 to play.",
    ];
    let mut stage = Stage::new("Flipbook", spec.size, 3, &spec.palette, help);
    let cell = stage.number_input("Frame", At::new(0, 1), first as f64);
    let mut clock = Page::new(
        "Clock",
        "Which frame shows: the one that was typed, or else the one that the time of day has reached.",
    );
    let asked = clock.named("typed number", cell.typed_number(1, 1, -1.0));
    let is_blank = clock.named("is blank", cell.typed(1, 1).is("").flag());
    let by_time = (Num::now().modulo(1.0) * (SECONDS_A_DAY * fps).round()).int().modulo(count);
    let by_number = ((&asked - first as f64) / step as f64).clamp(0.0, count - 1).int();
    let index = clock.named("row of Reel", is_blank.is(1.0).then(by_time, by_number) + 1.0);
    let shown = clock.named("its number", (&index - 1.0) * step as f64 + num(first as f64));
    let is_astray = (&is_blank + asked.is(&shown).count()).is(0.0);
    let showing = text(&*format!("Showing {noun} ")).and(shown.spelt());
    stage.status(vec![(is_astray, text(&*format!("There is no such {noun}. ")).and(&showing))], showing);
    let [cut, data] = project(&mut stage, frames, spec.size, &index);
    stage.write(workbook, [clock, cut, data])
}
