//! A workbook that holds a Life board.

use rust_xlsxwriter::{ConditionalFormatFormula, Format, FormatBorder, Workbook, Worksheet};

use super::sheets;
use crate::book::{At, Rect};
use crate::engine::life::colours;
use crate::pixel::{Ramp, ramp};
use crate::sink::xlsx::ordinary::{Typing, Written, colour, remark, swatch, title};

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

/// A dead cell of a board.
pub fn board_format() -> Format {
    swatch(colours()[0]).set_font_size(7).set_border(FormatBorder::Thin).set_border_color(colour(ramp(Ramp::Blue, 2)))
}

/// Makes a board's cells light up when a mark is typed in them.
pub fn light_marks(sheet: &mut Worksheet, board: Rect) -> Written {
    let live = colours()[1];
    let lit = Format::new().set_background_color(colour(live)).set_font_color(colour(live));
    let rule = ConditionalFormatFormula::new()
        .set_rule(&*format!("=AND(TRIM({0})<>\"\",TRIM({0})<>\"0\",TRIM({0})<>\".\")", board.first))
        .set_format(lit);
    sheet.rule(board, &rule)
}

pub fn starter(workbook: &mut Workbook) -> Written {
    let sheet = workbook.add_worksheet().set_name("start")?;
    let board = Rect::sized(At::B2, 30, 30);
    sheet.set_screen_gridlines(false).set_zoom(80).set_landscape().set_print_fit_to_pages(1, 1);
    sheet.square_cells(Rect::sized(At::default(), 34, 32), 20)?;
    for (at, (x, y)) in board.places().map(|at| (at, board.offset(at))) {
        match BOARD[y].as_bytes().get(x) {
            Some(b'#') => sheet.write_number_with_format(at.row, at.col as u16, 1, &board_format())?,
            _ => sheet.write_blank(at.row, at.col as u16, &board_format())?,
        };
    }
    light_marks(sheet, board)?;
    let key = At::new(1, 32);
    sheet.set_row_height_pixels(0, 26)?.text(At::new(0, 1), "A Game of Life board", &title())?;
    sheet.write_number_with_format(key.row, key.col as u16, 1, &swatch(colours()[1]).set_font_size(7))?;
    sheet.write_blank(key.row + 2, key.col as u16, &swatch(colours()[0]))?;
    let lines = [
        (0, "alive: type 1, or any mark"),
        (2, "dead: clear the cell"),
        (5, "Each cell has eight neighbours. In each generation:"),
        (6, "a live cell with two or three live neighbours lives on;"),
        (7, "with fewer or with more, it dies;"),
        (8, "a dead cell with exactly three comes to life."),
        (11, "Run it in sheetcast.html, or with sheetcast life."),
    ];
    lines.into_iter().try_for_each(|(down, line)| sheet.text(key.plus(down, 1), line, &remark().set_indent(1)))?;
    sheets::config(workbook, &[("rule", String::new()), ("edge", "dead".into()), ("generations", String::new())])
}
