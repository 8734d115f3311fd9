//! A workbook that holds a Life board.

mod boards;

use super::sheets;
use crate::book::model::style::{remark, swatch, title};
use crate::book::model::{Condition, Style, Validation, Value, Workbook, Worksheet};
use crate::book::{At, Rect, same_name};
use crate::engine::life::automata::changes;
use crate::engine::life::colours;
use crate::engine::life::spelling::{self, ParsedRule, RULE_HELP};
use crate::pixel::{Ramp, Rgb, ramp};
use crate::problem::{Result, quoted};
use crate::schema::CHANGES;
use crate::settings::Settings;
use boards::Starter;

const CELL_PIXELS: u32 = 20;
const MARK_POINTS: u8 = 7;
/// At a zoom of 100%, so many rows of a board fit in a small laptop's window.
const ROWS_IN_VIEW: usize = 24;

/// The style of a dead cell.
pub fn board_style(dead: Rgb) -> Style {
    let ruling = if dead == colours::DEAD { ramp(Ramp::Blue, 2) } else { dead.mixed(ramp(Ramp::Grey, 7), 0.25) };
    swatch(dead).font_size(MARK_POINTS).boxed(ruling)
}

/// Makes a board's cells take the colour of their state when it is typed in them.
pub fn colour_by_state(sheet: &mut Worksheet, board: Rect, of_states: &[Rgb]) {
    let max = of_states.len() as i32 - 1;
    if max == 1 {
        let is_marked = format!("=AND(TRIM({0})<>\"\",TRIM({0})<>\"0\",TRIM({0})<>\".\")", board.first);
        return sheet.add_rule(board, Condition::formula(is_marked), of_states[1], of_states[1]);
    }
    for (state, &fill) in (0..).zip(of_states).skip(1) {
        sheet.colour_by_value(board, f64::from(state), fill);
    }
    let message = format!("Type a state from 0 to {max}, or clear the cell.");
    sheet.validations.push((board, Validation::UpTo { max, message }));
}

/// For the rule that the settings give.
pub fn starter(settings: &Settings) -> Result<Workbook> {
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
            ParsedRule::Rule(rule) => boards::of_rule(&rule),
            ParsedRule::Name { slip } => return Err(wrong(slip.unwrap_or_else(unknown))),
        },
    };
    // A surface in the rule string already defines the edges.
    let edge = if surface.is_some() { String::new() } else { board.edge.to_string() };
    let config = sheets::config(&[("rule", text), ("edge", edge), ("generations", String::new())]);
    Ok(Workbook::of([board_sheet(&board)].into_iter().chain(has_changes.then(changes_sheet)).chain([config])))
}

fn board_sheet(starter: &Starter) -> Worksheet {
    let mut sheet = Worksheet::new("start");
    let (width, height) = (starter.width, starter.states.len() / starter.width);
    let board = Rect::sized(At::B2, width, height);
    sheet.hides_grid_lines = true;
    sheet.zoom_percent = Some((100 * ROWS_IN_VIEW / height).min(90) as u16);
    sheet.print_landscape(1);
    sheet.square_cells(Rect::sized(At::default(), width + 4, height + 2), CELL_PIXELS);
    let dead = board_style(starter.colours[0]);
    for (at, &state) in board.places().zip(&starter.states) {
        sheet.put(at, Value::unless_zero(state), dead);
    }
    colour_by_state(&mut sheet, board, &starter.colours);
    sheet.row_heights.insert(0, 26);
    sheet.put(At::new(0, 1), &*starter.title, title());

    let mut key = At::new(board.first.row, board.last.col + 2);
    // The dead come last.
    for state in (1..starter.names.len()).chain([0]) {
        sheet.put(key, Value::unless_zero(state as u8), swatch(starter.colours[state]).font_size(MARK_POINTS));
        sheet.put(key.plus(0, 1), &*starter.names[state], remark().indent(1));
        key = key.plus(2, 0);
    }
    let lines =
        starter.about.iter().map(String::as_str).chain(["", "Run it in sheetcast.html, or with sheetcast life."]);
    sheet.put_lines(key.plus(1, 1), lines, remark().indent(1));
    sheet
}

fn changes_sheet() -> Worksheet {
    let columns: Vec<(&str, u32)> = CHANGES.columns.iter().map(|&name| (name, 100)).chain([("Note", 260)]).collect();
    let about =
        "A cell in this State, with so many Neighbours Of that one, Becomes another. The first row that fits counts.";
    sheets::table(CHANGES.sheet, &columns, &boards::FOREST_FIRE.map(Vec::from), about)
}
