//! A workbook that holds a Life board.

mod boards;

use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, DataValidationRule, Format, FormatBorder, Workbook, Worksheet,
};

use super::sheets;
use crate::book::{At, Rect, same_name};
use crate::engine::life::automata::changes;
use crate::engine::life::colours;
use crate::engine::life::spelling::{self, RULE_HELP, Spelt};
use crate::pixel::{Ramp, Rgb, ramp};
use crate::problem::{Result, quoted};
use crate::settings::Settings;
use crate::sink::xlsx::ordinary::{Pages, Typing, Written, colour, ink_on, remark, swatch, title};
use boards::Starter;

const CELL_PIXELS: u32 = 20;
const MARK_POINTS: u8 = 7;
/// At a zoom of 100%, so many rows of a board fit in a small laptop's window.
const ROWS_IN_VIEW: usize = 24;

/// A dead cell of a board.
pub fn board_format(dead: Rgb) -> Format {
    let ruling = if dead == colours::DEAD { ramp(Ramp::Blue, 2) } else { dead.mixed(ramp(Ramp::Grey, 7), 0.25) };
    swatch(dead).set_font_size(MARK_POINTS).set_border(FormatBorder::Thin).set_border_color(colour(ruling))
}

/// Makes a board's cells take the colour of their state when it is typed in them.
pub fn light_marks(sheet: &mut Worksheet, board: Rect, of_states: &[Rgb]) -> Written {
    let highest = of_states.len() as i32 - 1;
    if highest > 1 {
        for (state, &fill) in (0..).zip(of_states).skip(1) {
            sheet.colour_by_value(board, state, fill, ink_on(fill))?;
        }
        let Rect { first, last } = board;
        let states = DataValidation::new()
            .allow_whole_number(DataValidationRule::Between(0, highest))
            .set_error_message(format!("Type a state from 0 to {highest}, or clear the cell."))?;
        return sheet.add_data_validation(first.row, first.col as u16, last.row, last.col as u16, &states).map(drop);
    }
    let lit = Format::new().set_background_color(colour(of_states[1])).set_font_color(colour(of_states[1]));
    let rule = ConditionalFormatFormula::new()
        .set_rule(&*format!("=AND(TRIM({0})<>\"\",TRIM({0})<>\"0\",TRIM({0})<>\".\")", board.first))
        .set_format(lit);
    sheet.rule(board, &rule)
}

/// For the rule that the settings give.
pub fn starter(settings: &Settings) -> Result<Pages> {
    let text = settings.rule.clone().unwrap_or_default();
    let wrong = |cause: String| settings.wrong("rule", cause, RULE_HELP);
    let (name, surface) = spelling::split(&text);
    let surface = surface.map_err(wrong)?;
    let has_changes = same_name(name, changes::SHEET);
    let unknown = || format!("the rule {} is not built in, and a workbook cannot name a file", quoted(name));
    let board = match name {
        "" => boards::of_rule(&spelling::life()),
        _ if name.to_lowercase().ends_with(".rule") => return Err(wrong(unknown())),
        _ if has_changes => boards::forest(),
        _ => match spelling::parse(name).map_err(wrong)? {
            Spelt::Rule(rule) => boards::of_rule(&rule),
            Spelt::Name { slip } => return Err(wrong(slip.unwrap_or_else(unknown))),
        },
    };
    // A surface says for itself what is past its edge.
    let edge = if surface.is_some() { String::new() } else { board.edge.to_string() };
    Ok(Box::new(move |workbook| {
        write_board(workbook, &board)?;
        if has_changes {
            write_changes(workbook)?;
        }
        sheets::config(workbook, &[("rule", text), ("edge", edge), ("generations", String::new())])
    }))
}

fn write_board(workbook: &mut Workbook, starter: &Starter) -> Written {
    let sheet = workbook.add_worksheet().set_name("start")?;
    let (width, height) = (starter.width, starter.states.len() / starter.width);
    let board = Rect::sized(At::B2, width, height);
    let zoom = (100 * ROWS_IN_VIEW / height).min(90) as u16;
    sheet.set_screen_gridlines(false).set_zoom(zoom).set_landscape().set_print_fit_to_pages(1, 1);
    sheet.square_cells(Rect::sized(At::default(), width + 4, height + 2), CELL_PIXELS)?;
    let dead = board_format(starter.colours[0]);
    for (at, &state) in board.places().zip(&starter.states) {
        match state {
            0 => sheet.write_blank(at.row, at.col as u16, &dead)?,
            _ => sheet.write_number_with_format(at.row, at.col as u16, state, &dead)?,
        };
    }
    light_marks(sheet, board, &starter.colours)?;
    sheet.set_row_height_pixels(0, 26)?.text(At::new(0, 1), &starter.title, &title())?;

    let mut key = At::new(board.first.row, board.last.col + 2);
    // The dead come last.
    for state in (1..starter.names.len()).chain([0]) {
        let format = swatch(starter.colours[state]).set_font_size(MARK_POINTS);
        match state {
            0 => sheet.write_blank(key.row, key.col as u16, &format)?,
            _ => sheet.write_number_with_format(key.row, key.col as u16, state as u8, &format)?,
        };
        sheet.text(key.plus(0, 1), &starter.names[state], &remark().set_indent(1))?;
        key = key.plus(2, 0);
    }
    let lines =
        starter.about.iter().map(String::as_str).chain(["", "Run it in sheetcast.html, or with sheetcast life."]);
    for (down, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        sheet.text(key.plus(down, 1), line, &remark().set_indent(1))?;
    }
    Ok(())
}

fn write_changes(workbook: &mut Workbook) -> Written {
    let columns: Vec<(&str, u32)> =
        changes::COLUMNS.map(|name| (name, 100)).into_iter().chain([("Note", 260)]).collect();
    let about =
        "A cell in this State, with so many Neighbours Of that one, Becomes another. The first row that fits counts.";
    sheets::table(workbook, changes::SHEET, &columns, &boards::FOREST_FIRE.map(Vec::from), about)
}
