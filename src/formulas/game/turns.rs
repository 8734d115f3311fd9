//! The sheet `Turns`, which has a row for each turn, and the sheet `Now`, which picks out the last that was played.

use std::cell::RefCell;

use super::queue::Queue;
use super::tables::Columns;
use crate::book::model::Value;
use crate::book::{At, Rect};
use crate::engine::calc::{self, Number};
use crate::engine::turns::board::{Board, Field};
use crate::engine::turns::keys::{LETTERS, WAIT};
use crate::engine::turns::state::State;
use crate::engine::turns::turn;
use crate::expr::integer::{IntExpr, Pool, TextIntMap};
use crate::expr::{Expr, Num, Range, Text, Truth, num, text};
use crate::formulas::console::{KeySet, Lines};
use crate::formulas::emitter::CellSink;
use crate::formulas::worksheet::{Anchor, FormulaSheet, Record};

pub const MAX_TURNS: usize = 1000;
/// The end of input is checked at this interval of turns, so that later rows need not be calculated.
const STOPS_APART: usize = 25;
pub const KEYS: KeySet = KeySet { letters: LETTERS, has_counts: true, lines: MAX_TURNS };

/// A turn's row. While it has no key, each cell copies the one above.
struct Row<'r> {
    record: Record<'r>,
    is_idle: Truth,
}

impl CellSink for Row<'_> {
    fn emit<T: Clone + Into<Value> + From<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        let above = self.record.above_next();
        self.record.put(label, self.is_idle.choose(above, expr))
    }
}

pub struct Turns<'a> {
    pub sheet: FormulaSheet,
    /// Callers add values that derive from the state.
    pub now_sheet: FormulaSheet,
    pub now: State<IntExpr<'a>>,
    /// The row of `Turns` that `now` is read from.
    pub last_row: Num,
    /// A status hint for when there are more keys than turns.
    pub hint: (Truth, Text),
}

/// The whole column of a cell in the first turn's row, from the start row down. Every cell has the same value until a
/// key is typed.
fn column_of<T: Clone>(sheet: &FormulaSheet, cell: &Expr<T>) -> Range<T> {
    let at = FormulaSheet::cell_of(cell);
    let text = sheet.reference(Rect::sized(At::new(at.row - 1, at.col), 1, MAX_TURNS + 1), Anchor::Both);
    Range { text, width: 1, values: vec![cell.value.clone(); MAX_TURNS + 1].into() }
}

impl<'a> Turns<'a> {
    pub fn new(pool: &'a Pool, board: &Board, columns: &Columns, lines: &Lines) -> Self {
        let about = "The start, and then a row for each turn: its key, what the player does, and what each monster does. A list like 10045:7| has 45 under 7.";
        let mut sheet = FormulaSheet::new("Turns", about);
        let mut record = sheet.row(0);
        let queue = Queue::start(&mut record, WAIT);
        let none_played = record.put("last played", num(0.0));
        let before = State::before_start(board, columns.slots);
        let start = turn(&mut columns.on(pool, &mut record), board, &before, WAIT.into());

        // The rules are run once more, and that row is filled down.
        let mut record = sheet.row(1);
        let queue = queue.next(&mut record, &lines.marked[0], LETTERS);
        let played = record.put("last played", queue.key.above(0.0).then(&lines.numbers[0], none_played));
        let mut row = Row { record, is_idle: queue.key.is(0.0) };
        let first = turn(&mut columns.on(pool, &mut row), board, &start, pool.integer(queue.key.clone()));
        sheet.fill_down(1, MAX_TURNS - 1);

        let mut now_sheet = FormulaSheet::new("Now", "How things stand after the last turn that was played.");
        let has_more = |turn: usize| {
            let waiting = column_of(&sheet, &queue.rest).at(turn + 1, 1.0).length();
            (waiting + column_of(&sheet, &queue.repeats).nth(turn + 1)).above(KeySet::MARK.len())
        };
        let is_past_keys = |turn: usize| lines.last_number.at_most(turn).and(&has_more(turn).not());
        let earlier_stops = (STOPS_APART..MAX_TURNS).step_by(STOPS_APART).rev();
        let stop = earlier_stops.fold(num(MAX_TURNS), |later, turn| is_past_keys(turn).then(turn, later));
        let stop = now_sheet.named("a turn past all the keys", stop);
        let last_row = now_sheet.named("the last that was played", column_of(&sheet, &played).nth(&stop + 1.0) + 1.0);
        let in_last = |cell: IntExpr<'a>| column_of(&sheet, &cell.expr()).nth(&last_row);
        let level = pool.integer(now_sheet.named("level", in_last(first.level)));
        let monsters = pool.integer(now_sheet.named("monsters", columns.look_up(pool, Field::Monsters, level).expr()));
        let now_sheet = RefCell::new(now_sheet);
        let now = first.mapped(
            |cell, monster| {
                // This way the turns of an absent monster are never calculated.
                let is_there = if monster == 0 { true.into() } else { monsters.at_least(monster) };
                let number = calc::Truth::then(is_there, pool.integer(in_last(cell)), 0);
                pool.integer(now_sheet.borrow_mut().named(sheet.header_over(&cell.expr()), number.expr()))
            },
            |int_map| {
                let cell = int_map.expr();
                let last = column_of(&sheet, &cell).at(&last_row, 1.0);
                TextIntMap::Formula(pool, now_sheet.borrow_mut().named(sheet.header_over(&cell), last))
            },
        );

        let is_over = stop.is(MAX_TURNS).and(&has_more(MAX_TURNS));
        let hint = (is_over, text(format!("The game has room for {MAX_TURNS} turns, so the last keys do not count.")));
        Self { now_sheet: now_sheet.into_inner(), sheet, now, last_row, hint }
    }
}
