//! A workbook that holds a Life board.

use rust_xlsxwriter::{ConditionalFormatFormula, Format, FormatBorder, Workbook, Worksheet};

use super::sheets;
use crate::book::{At, Rect};
use crate::pixel::{Ramp, ramp};
use crate::scene::life::colours;
use crate::sink::xlsx::ordinary::{Page, Written, colour, remark, swatch, title};

/// A pulsar, a glider, an R-pentomino for it to run into, and a small spaceship.
const BOARD: [&str; 30] = [
    "",
    "..#",
    "...#.............###...###",
    ".###",
    "...............#....#.#....#",
    "...............#....#.#....#",
    "...............#....#.#....#",
    ".................###...###",
    "",
    ".................###...###",
    "...............#....#.#....#",
    "...............#....#.#....#",
    "...............#....#.#....#",
    "",
    ".................###...###",
    "",
    "",
    "",
    "",
    "..........##",
    ".........##",
    "..........#",
    "",
    "",
    "........................#..#",
    ".......................#",
    ".......................#...#",
    ".......................####",
    "",
    "",
];

/// Dark cells that light up when a mark is typed in them.
pub fn board_cells(sheet: &mut Worksheet, board: Rect, is_alive: impl Fn(usize, usize) -> bool) -> Written {
    let [dead, live] = colours();
    let format = swatch(dead).set_font_size(7).set_border(FormatBorder::Thin).set_border_color(colour(ramp(Ramp::Blue, 2)));
    for at in board.places() {
        let (x, y) = board.offset(at);
        if is_alive(x, y) { sheet.write_number_with_format(at.row, at.col as u16, 1, &format)? } else { sheet.write_blank(at.row, at.col as u16, &format)? };
    }
    let lit = Format::new().set_background_color(colour(live)).set_font_color(colour(live));
    let rule = ConditionalFormatFormula::new().set_rule(&*format!("=AND(TRIM({0})<>\"\",TRIM({0})<>\"0\",TRIM({0})<>\".\")", board.first)).set_format(lit);
    sheet.add_conditional_format(board.first.row, board.first.col as u16, board.last.row, board.last.col as u16, &rule).map(drop)
}

pub fn starter(workbook: &mut Workbook) -> Written {
    let (sheet, board) = (workbook.add_worksheet().set_name("start")?, Rect::sized(At::B2, 30, 30));
    sheet.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 1);
    sheet.square_cells(Rect::sized(At::default(), 34, 32), 17)?;
    board_cells(sheet, board, |x, y| BOARD[y].as_bytes().get(x) == Some(&b'#'))?;
    let key = At::new(1, 32);
    sheet.set_row_height_pixels(0, 26)?.text(At::new(0, 1), "A Game of Life board", &title())?;
    sheet.write_number_with_format(key.row, key.col as u16, 1, &swatch(colours()[1]).set_font_size(7))?;
    sheet.write_blank(key.row + 2, key.col as u16, &swatch(colours()[0]))?;
    let lines = [(0, "alive: type 1, or any mark"), (2, "dead: clear the cell"), (5, "Save, and run sheetcast life on this file.")];
    lines.into_iter().try_for_each(|(down, line)| sheet.text(key.plus(down, 1), line, &remark().set_indent(1)))?;
    sheets::config(workbook, &[("rule", String::new()), ("edge", "dead".into()), ("generations", String::new())])
}
