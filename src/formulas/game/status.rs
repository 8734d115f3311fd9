//! A compiled game's status line.

use crate::engine::calc::IntMap;
use crate::engine::game::rulebook::{Counter, ListedCounter};
use crate::engine::turns::board::Board;
use crate::engine::turns::state::{DIED, LEVEL_DONE, LOST, STARTING, State, WON};
use crate::expr::integer::IntExpr;
use crate::expr::{Text, text};
use crate::formulas::console::Lines;
use crate::formulas::worksheet::FormulaSheet;

/// How many of the last line's keys are shown.
const ECHOED: usize = 16;
/// On `Now`, past its labels and values.
const NAMES_COLUMN: u32 = 3;
/// On `Now`, past the three lists of texts for the status line.
pub const FIRST_FREE_COLUMN: u32 = NAMES_COLUMN + 3;

/// The status line. Its intermediate cells go on `sheet`.
pub fn summary(sheet: &mut FormulaSheet, board: &Board, now: &State<IntExpr<'_>>, lines: &Lines) -> Text {
    let level = text("Level ").and((now.level + board.story.rulebook.first_level.max(1)).expr().to_text());
    let before_turn = if board.levels.len() > 1 { level.and(",  turn ") } else { text("Turn ") };
    let echo = lines.last.length().above(0.0).choose(text("  [").and(lines.last.mid(1.0, ECHOED)).and("]"), text(""));
    let mut line = before_turn.and(now.turn.expr().to_text()).and(echo);

    let names: Vec<String> = board.story.items.iter().map(|name| format!(",  {name}")).collect();
    let names = sheet.list_texts("items", NAMES_COLUMN, &names);
    line = sheet.named("status so far", line);
    for item_id in board.story.listed_items() {
        let count = now.items.get(item_id.into()).expr();
        let times = count.above(1.0).choose(text(" ×").and(count.to_text()), text(""));
        let with_item = line.and(names.at((item_id + 1) as f64, 1.0)).and(times);
        line = sheet.named("status so far", count.is(0.0).choose(line, with_item));
    }

    let is_said =
        |own: &&ListedCounter| own.counter == Counter::Turn || own.counter == Counter::Level && board.levels.len() > 1;
    let shown = || board.story.rulebook.shown().filter(|own| !is_said(own));
    let names = sheet.list_texts(
        "counters",
        NAMES_COLUMN + 1,
        &shown().map(|own| format!(",  {} ", own.name)).collect::<Vec<_>>(),
    );
    for (row, own) in (1..).zip(shown()) {
        let value = now.counter(board, own.counter).expr().to_text();
        line = sheet.named("status so far", line.and(names.at(f64::from(row), 1.0)).and(value));
    }

    let phase = now.phase.expr();
    let messages = [
        (WON, "You won!"),
        (LOST, "The game is over."),
        (DIED, "You died. Any key tries again."),
        (LEVEL_DONE, "Any key goes on."),
        (STARTING, "Any key starts the level."),
    ];
    let say = |rest: Text, (own, words): (i64, &str)| phase.is(own as f64).choose(text(format!("     {words}")), rest);
    let hint_for = |page: i64| if board.story.reply_count(page) > 0 { "A letter replies." } else { "e reads on." };
    let hints: Vec<String> =
        (0..=board.story.pages.len() as i64).map(|page| format!("     {}", hint_for(page))).collect();
    let reading = sheet.list_texts("for each page", NAMES_COLUMN + 2, &hints).at((now.page + 1).expr(), 1.0);
    line.and(now.page.expr().above(0.0).choose(reading, messages.into_iter().fold(text(""), say)))
}
