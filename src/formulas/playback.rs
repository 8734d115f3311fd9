//! A stage that plays back frames: two lines of help, and on the left the inputs that choose the frame.

use super::stage::{LINE_PIXELS, ScreenSpec, Stage, field};
use crate::book::model::style::prose;
use crate::book::model::{Align, ENABLE_EDITING, SpinButton};
use crate::book::{At, Rect};
use crate::expr::Range;
use crate::pixel::Palette;

/// What LibreOffice shows at 1366×768, less the lines above the screen and the cells beside it.
pub const ROOM_PIXELS: (usize, usize) = (960, 512);
const SCREEN_CORNER: At = At::new(3, 3);
const START_CELL: At = At::new(1, 1);
pub const NUMBER_CELL: At = At::new(2, 1);
/// The widths of the captions, the inputs, and the spin button.
const COLUMN_PIXELS: [u32; 3] = [84, 72, 34];
pub const SPIN_PIXELS: (u32, u32) = (22, 42);

pub fn stage(name: &str, screen: ScreenSpec, room: (usize, usize), palette: &Palette, help: [&str; 2]) -> Stage {
    let mut stage = Stage::new(name, screen, SCREEN_CORNER, room, palette);
    for (row, line) in (0..).zip([&*format!("{ENABLE_EDITING} {}", help[0]), help[1]]) {
        stage.ui.write(Rect::cell(At::new(row, SCREEN_CORNER.col)), line, prose());
    }
    stage.ui.worksheet.set_widths(0, COLUMN_PIXELS);
    stage
}

/// Adds the start time input. Enter moves from there to the frame number.
pub fn start_cell(stage: &mut Stage) -> Range<String> {
    let ui = &mut stage.ui;
    ui.caption(At::new(START_CELL.row, 0), "Start", Align::Right);
    ui.format(Rect::cell(START_CELL), field().align(Align::Center).number_format("hh:mm:ss"));
    ui.define_name("Start", Rect::cell(START_CELL))
}

/// Adds the frame number input and selects it. It is merged down to the last visible row, so that Enter cannot move the
/// cursor off it.
pub fn number_cell(stage: &mut Stage, name: &str, button: SpinButton) -> Range<String> {
    let cell = Rect { first: NUMBER_CELL, last: At::new(stage.screen.last.row, NUMBER_CELL.col) };
    let ui = &mut stage.ui;
    ui.caption(At::new(NUMBER_CELL.row, 0), name, Align::Right);
    ui.write(cell, button.first as f64, field().align(Align::Center).align(Align::Top));
    let sheet = &mut ui.worksheet;
    sheet.row_heights.extend((0..SCREEN_CORNER.row).map(|row| (row, LINE_PIXELS + 1)));
    (sheet.hides_unused_rows, sheet.spin_button) = (true, Some(button));
    sheet.selection = Some(cell);
    ui.define_name(name, Rect::cell(NUMBER_CELL))
}
