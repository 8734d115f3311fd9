//! The sheets `RULES` and `COUNTERS`.

mod lints;
mod names;
pub(super) mod parser;

pub use names::{GameNames, MapCells, PieceNames, normalised, suggestion};

use self::names::Scope;
use self::parser::{Complaint, Mistake, Names};
use super::reading::Reading;
use super::story::StoryBuilder;
use crate::book::table::{Row, Table};
use crate::book::{Book, Origin};
use crate::engine::calc::MAX_MAP_VALUE;
use crate::engine::game::rulebook::{
    Action, Counter, Event, Expression, ListedCounter, MAX_COUNTER, Operator, Rule, Rulebook, Spot,
};
use crate::engine::game::story::REPLY_KEYS;
use crate::problem::{Place, Problem, Result, quoted};
use crate::schema::{COUNTERS, RULES};
use crate::util::extend_distinct;

/// Each is at least one cell in every turn.
const MAX_RULES: usize = 100;
/// People also keep the rules of their game in words on a sheet of this name, so the header must be ours.
const MIN_HEADERS: usize = 2;

/// The table of rules, if the workbook has one with a row in it.
pub fn table(book: &Book) -> Result<Option<Table<'_>>> {
    let table = book.find(RULES.sheet)?.and_then(|sheet| RULES.find(sheet, MIN_HEADERS));
    Ok(table.filter(|table| table.column("When").is_some() && table.rows().next().is_some()))
}

/// Adds the rules to the story. Mistakes go to the diagnostics, so that all can be mended at once.
pub fn read(
    table: &Table<'_>,
    game: &GameNames,
    story_builder: &mut StoryBuilder,
    reading: &mut Reading<'_>,
) -> Result<()> {
    // A row with a mistake on another sheet has given no name, so each rule about it would seem wrong too.
    if !reading.diagnostics.problems.is_empty() {
        return Ok(());
    }
    if let Some(row) = table.rows().nth(MAX_RULES) {
        return Err(row.wrong("When", format!("this row is past the limit of {MAX_RULES} rules"), "join some with or"));
    }
    let mut replies = vec![];
    extend_distinct(&mut replies, table.rows().flat_map(offered).map(str::to_lowercase));
    let mut scope = Scope { game, story_builder, own_counters: vec![], replies };
    let mut rulebook = Rulebook { first_level: game.first_level, ..Rulebook::default() };
    let counters = reading.book.find(COUNTERS.sheet)?.and_then(|sheet| COUNTERS.find(sheet, MIN_HEADERS));
    for table in counters.iter().chain([table]) {
        reading.summary.add_table(table);
        reading.summary.lints.extend(table.unknown_columns());
    }
    for row in counters.iter().flat_map(Table::rows) {
        reading.diagnostics.keep(add_counter(row, &mut scope, &mut rulebook));
    }
    let rules: Vec<(Row<'_>, Rule)> =
        table.rows().filter_map(|row| Some((row, reading.diagnostics.keep(rule(row, &mut scope))?))).collect();
    rulebook.rules = rules.iter().map(|(_, rule)| rule.clone()).collect();
    rulebook.own_starts.resize(scope.own_counters.len(), 0);
    rulebook.own_names.clone_from(&scope.own_counters);
    rulebook.fear = scope.own_counters.iter().position(|name| name == "fear");

    // A row with a mistake may be the one that sets a counter.
    if reading.diagnostics.problems.is_empty() {
        let listings: Vec<Place> = counters.iter().flat_map(Table::rows).map(|row| row.place("Name")).collect();
        reading.summary.lints.extend(lints::of_counters(&rules, &listings, &rulebook, &scope));
        reading.summary.lints.extend(lints::of_rows(&rules, &scope));
    }
    if !game.skipped_levels.is_empty() && table.rows().any(|row| row.text("Then").contains('!')) {
        reading
            .diagnostics
            .note(format!("the game starts on level {}, so no rule goes to an earlier one", game.first_level));
    }
    reading.summary.count("rules", rulebook.rules.len());
    reading.summary.is_random = rulebook.is_random();
    story_builder.story.rulebook = rulebook;
    Ok(())
}

/// The replies that a row offers.
fn offered(row: Row<'_>) -> impl Iterator<Item = &str> {
    row.text("Replies").split(['|', ';', '\n']).map(str::trim).filter(|reply| !reply.is_empty())
}

/// A reply's number, from 1.
fn reply_number(words: &str, scope: &Scope<'_>) -> std::result::Result<i64, Complaint> {
    let index = scope.replies.iter().position(|own| *own == words.to_lowercase()).ok_or_else(|| {
        let hint = suggestion(words, scope.replies.iter().map(String::as_str)).map(|hint| hint.replace('_', " "));
        (
            format!("no row offers the reply {}", quoted(words)),
            hint.unwrap_or("list it under Replies, with ; between the replies".into()),
        )
    })?;
    Ok(index as i64 + 1)
}

/// The first page of what a rule says and asks, or 0.
fn page(row: Row<'_>, scope: &mut Scope<'_>) -> Result<i64> {
    let replies: Vec<(i64, &str)> =
        offered(row).filter_map(|words| Some((reply_number(words, scope).ok()?, words))).collect();
    if replies.len() > REPLY_KEYS.len() {
        let help = format!("offer at most {}; one of them can lead to more", REPLY_KEYS.len());
        return Err(row.wrong("Replies", format!("there are {} replies", replies.len()), help));
    }
    scope.story_builder.speech(row, &replies)
}

fn add_counter(row: Row<'_>, scope: &mut Scope<'_>, rulebook: &mut Rulebook) -> Result<()> {
    let name = row.value("Name")?;
    if !parser::is_name(&normalised(name)) {
        let help = "start with a letter, use only letters, digits and _, and avoid the words of the rules";
        return Err(row.wrong("Name", format!("{} cannot be a counter's name", quoted(name)), help));
    }
    let counter = scope.counter(name, false).map_err(|(cause, help)| row.wrong("Name", cause, help))?;
    if rulebook.listed.iter().any(|listed| listed.counter == counter) {
        return Err(row.wrong("Name", format!("{} has two rows", quoted(name)), "clear one of them"));
    }
    let start = |min: i64, max: i64| match row.number_within("Start", min as f64, max as f64)? {
        Some(start) if start.fract() != 0.0 => {
            Err(row.wrong("Start", format!("Start is {start}"), "type a whole number"))
        }
        start => Ok(start.unwrap_or_default() as i64),
    };
    match counter {
        Counter::Own(index) => {
            rulebook.own_starts.resize(index, 0);
            rulebook.own_starts.push(start(-MAX_COUNTER, MAX_COUNTER)?);
        }
        Counter::Item(id) => {
            rulebook.item_starts.extend(Some((id, start(0, MAX_MAP_VALUE)?)).filter(|held| held.1 > 0))
        }
        _ if row.has("Start") => {
            let help = "clear this cell, and set health, lives, rounds or pistol damage on CONFIG";
            return Err(row.wrong("Start", format!("{name} is built in, and starts as the settings say"), help));
        }
        _ => {}
    }
    let is_shown = match row.value("Shown")? {
        "" => false,
        word => crate::settings::switch(word).map_err(|cause| row.wrong("Shown", cause, "type yes or no"))?,
    };
    rulebook.listed.push(ListedCounter { name: name.replace('_', " "), counter, is_shown });
    Ok(())
}

/// A cell of `If` or `Then`. A spreadsheet takes one that starts with `=` for its own formula.
fn rule_text<'a>(row: Row<'a>, column: &str) -> Result<&'a str> {
    match row.cell(column).map(|cell| cell.origin) {
        Some(Origin::Error | Origin::NoResult) => Err(row.wrong(
            column,
            "this is a formula of the spreadsheet's, and has no result",
            "type it with no = at the start",
        )),
        _ => Ok(row.text(column)),
    }
}

fn in_cell(row: Row<'_>, column: &str, Mistake { position, cause, help }: Mistake) -> Problem {
    let from_there: String = row.text(column).chars().skip(position - 1).collect();
    let place = if from_there.is_empty() {
        "at the end".into()
    } else {
        format!("at character {position}, {}", quoted(&from_there))
    };
    row.wrong(column, format!("{place}: {cause}"), help)
}

fn rule(row: Row<'_>, scope: &mut Scope<'_>) -> Result<Rule> {
    let when = row.value("When")?;
    let event = Event::parse(when).map_err(|cause| {
        row.wrong("When", cause, suggestion(when, Event::WORDS.iter().copied()).unwrap_or("type one of those".into()))
    })?;
    if event == Event::Bump {
        scope.needs_cells("bump").map_err(|(cause, help)| row.wrong("When", cause, help))?;
    }
    let what = match row.value("What")? {
        "" => Ok(None),
        words if event == Event::Reply => reply_number(words, scope).map(|number| Some(Expression::Replied(number))),
        word => scope.class(word).map(|class| Some(Expression::Is(Spot::This, class))),
    };
    let what = what.map_err(|(cause, help)| row.wrong("What", cause, help))?;
    let condition = match rule_text(row, "If")? {
        "" => None,
        text => Some(parser::test(text, scope).map_err(|mistake| in_cell(row, "If", mistake))?),
    };
    let actions = parser::actions(rule_text(row, "Then")?, scope).map_err(|mistake| in_cell(row, "Then", mistake))?;
    if actions.contains(&Action::Step) && !matches!(event, Event::Bump | Event::Use) {
        return Err(row.wrong(
            "Then",
            format!("step does nothing on {event}"),
            "use it on bump or use, or else use go to",
        ));
    }
    let test =
        what.into_iter().chain(condition).reduce(|what, condition| Expression::binary(Operator::And, what, condition));
    Ok(Rule { event, test: test.unwrap_or(Expression::Number(1)), actions, page: page(row, scope)? })
}
