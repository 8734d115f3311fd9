//! The sheet `Turns`, which has a row for each turn, and the sheet `Now`, which picks out the last that was played.

use super::questions::Questions;
use super::queue::{Asking, Queue};
use super::save::Loaded;
use super::seen::Seen;
use super::tables::Columns;
use crate::book::model::Value;
use crate::book::{At, Rect};
use crate::engine::turns::board::{Board, Tables};
use crate::engine::turns::keys::{LETTERS, WAIT};
use crate::engine::turns::state::State;
use crate::engine::turns::turn;
use crate::expr::integer::{IntExpr, Pool, TextIntMap};
use crate::expr::{Expr, Num, Range, Text, Truth, num};
use crate::formulas::console::{KeySet, Lines};
use crate::formulas::emitter::CellSink;
use crate::formulas::worksheet::{Anchor, FormulaSheet, Record};

/// The end of input is checked at so many turns, so that later rows need not be calculated. Each nests a formula deeper.
const MAX_STOPS: usize = 40;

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
    pub seen: Option<Seen>,
    /// The row of `Turns` that `now` is read from.
    pub last_row: Num,
    /// Whether there are more keys than turns.
    pub has_overflowed: Truth,
    /// In a game with questions, whether the last line was an answer.
    pub ends_in_answer: Option<Truth>,
}

/// The whole column of a cell in the first turn's row, from the start row down. Every cell has the same value until a
/// key is typed.
fn column_of<T: Clone>(sheet: &FormulaSheet, cell: &Expr<T>, turns: usize) -> Range<T> {
    let at = FormulaSheet::cell_of(cell);
    let text = sheet.reference(Rect::sized(At::new(at.row - 1, at.col), 1, turns + 1), Anchor::Both);
    Range { text, width: 1, values: vec![cell.value.clone(); turns + 1].into() }
}

/// Makes the cells of the start row hold the state from a save code, when there is one.
fn load_into<'a>(sheet: &mut FormulaSheet, mut start: State<IntExpr<'a>>, loaded: &Loaded<'a>) {
    let mut saved = loaded.state.clone();
    for (cell, number) in start.numbers_mut().into_iter().zip(saved.numbers_mut()) {
        sheet.override_when(&loaded.is_valid, &cell.expr(), number.expr());
    }
    for (cell, int_map) in start.int_maps_mut().zip(saved.int_maps_mut()) {
        sheet.override_when(&loaded.is_valid, &cell.expr(), int_map.expr());
    }
    if let Some((cell, layer)) = start.layer.zip(saved.layer) {
        sheet.override_when(&loaded.is_valid, &cell.text, layer.text);
    }
}

impl<'a> Turns<'a> {
    /// There is a turn for each of the `lines`. `seen` is what has been seen before the start, if that is to be tracked.
    /// `questions` come with the hashes of the first line.
    pub fn new(
        pool: &'a Pool,
        board: &Board,
        columns: &Columns,
        lines: &Lines,
        loaded: &Loaded<'a>,
        seen: Option<Seen>,
        questions: Option<(&Questions, &Text)>,
    ) -> Self {
        let about = "The start, and then a row for each turn: its key, what the player does, and what each monster does. A list like 10045:7| has 45 under 7.";
        let (mut sheet, turns) = (FormulaSheet::new("Turns", about), lines.numbers.len());
        let mut record = sheet.row(0);
        let queue = Queue::start(&mut record, WAIT, questions.is_some());
        let none_played = record.put("last played", num(0.0));
        let mut workspace = columns.on(pool, &mut record);
        let before_start = State::before_start(board, workspace.first_layer());
        let start = turn(&mut workspace, board, &before_start, WAIT.into());
        let seen = seen.map(|seen| seen.after(&mut record, &board.layout, &start));
        load_into(&mut sheet, start.clone(), loaded);

        // The rules are run once more, and that row is filled down.
        let mut record = sheet.row(1);
        let asking = questions.zip(start.prompt).map(|((questions, digits), (prompt, _))| Asking {
            questions,
            digits,
            is_asking: start.is_asking().expr(),
            question: prompt.question.expr(),
        });
        let queue = queue.next(&mut record, &lines.marked[0], LETTERS, asking);
        let played = record.put("last played", queue.key.above(0.0).then(&lines.numbers[0], none_played));
        let mut row = Row { record, is_idle: queue.key.is(0.0) };
        let mut now = turn(&mut columns.on(pool, &mut row), board, &start, pool.integer(queue.key.clone()));
        let seen = seen.map(|seen| seen.after(&mut row, &board.layout, &now));
        sheet.fill_down(1, turns - 1);

        let mut now_sheet = FormulaSheet::new("Now", "How things stand after the last turn that was played.");
        let has_more = |turn: usize| {
            let waiting = column_of(&sheet, &queue.rest, turns).at(turn + 1, 1.0).length();
            (waiting + column_of(&sheet, &queue.repeats, turns).nth(turn + 1)).above(KeySet::MARK.len())
        };
        let is_past_keys = |turn: usize| lines.last_number.at_most(turn).and(&has_more(turn).not());
        let apart = turns.div_ceil(MAX_STOPS);
        let earlier_stops = (apart..turns).step_by(apart).rev();
        let stop = earlier_stops.fold(num(turns), |later, turn| is_past_keys(turn).then(turn, later));
        let stop = now_sheet.named("a turn past all the keys", stop);
        // After a wrong save code no key counts, since each was meant for another place.
        let last_row = loaded.is_refused.then(1.0, column_of(&sheet, &played, turns).nth(&stop + 1.0) + 1.0);
        let last_row = now_sheet.named("the last that was played", last_row);
        for number in now.numbers_mut() {
            let last = column_of(&sheet, &number.expr(), turns).nth(&last_row);
            *number = pool.integer(now_sheet.named(sheet.header_over(&number.expr()), last));
        }
        for int_map in now.int_maps_mut() {
            let last = column_of(&sheet, &int_map.expr(), turns).at(&last_row, 1.0);
            *int_map = TextIntMap::Formula(pool, now_sheet.named(sheet.header_over(&int_map.expr()), last));
        }
        if let Some(layer) = &mut now.layer {
            layer.text = now_sheet.named("cells", column_of(&sheet, &layer.text, turns).at(&last_row, 1.0));
        }
        let last_of = |seen: Text| now_sheet.named("seen", column_of(&sheet, &seen, turns).at(&last_row, 1.0));
        let seen = seen.map(|seen| seen.texts).map(|texts| Seen { texts: texts.map(last_of) });
        let has_overflowed = stop.is(turns).and(&has_more(turns));
        let ends_in_answer = queue.was_answer.map(|was| column_of(&sheet, &was, turns).nth(&stop + 1.0).is(1.0));
        Self { now_sheet, sheet, now, seen, last_row, has_overflowed, ends_in_answer }
    }
}
