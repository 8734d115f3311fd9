//! A rule as a table that a formula looks a cell up in: by its state, and by how many of some states are round it.

use crate::engine::life::automata::{MIDDLE, Rule};
use crate::expr::{Num, Range, num};
use crate::formulas::worksheet::FormulaSheet;

/// A count is of nine cells, the middle one among them, and so is a digit of the row's number.
const COUNTS: usize = 10;
/// The first column that is right of a page's named cells.
const FIRST_COLUMN: u32 = 3;

pub struct RuleTable {
    rule: Rule,
    /// By state, the states that it counts.
    counted: Vec<Vec<u8>>,
}

/// The table, once it is on a page.
pub struct Lookup {
    next_states: Range<f64>,
    digits: Vec<Counted>,
}

/// The state that one digit counts.
enum Counted {
    /// With only 0 and 1 on the board, a sum counts the ones, and is quicker.
    Ones,
    Always(u8),
    ByState(Range<f64>),
}

impl RuleTable {
    /// None if more than counts decide.
    pub fn of(rule: &Rule) -> Option<Self> {
        let counted = (0..rule.states()).map(|state| rule.counted_by(state as u8)).collect::<Option<_>>()?;
        Some(Self { rule: rule.clone(), counted })
    }

    fn digits(&self) -> usize {
        self.counted.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn rows_per_state(&self) -> usize {
        COUNTS.saturating_pow(self.digits() as u32)
    }

    pub fn rows(&self) -> usize {
        self.rows_per_state().saturating_mul(self.counted.len())
    }

    pub fn counts_dead_cells(&self) -> bool {
        self.counted.iter().flatten().any(|&state| state == 0)
    }

    /// The next state on a row of the table, counted from 0. A row that no nine cells can have holds what it may.
    fn on_row(&self, row: usize) -> u8 {
        let own = (row / self.rows_per_state()) as u8;
        let counted = &self.counted[usize::from(own)];
        let mut cells = vec![];
        for (digit, &state) in (0..).zip(counted) {
            let count = row / COUNTS.pow(digit) % COUNTS;
            cells.extend(vec![state; count.saturating_sub(usize::from(state == own))]);
        }
        let uncounted = (0..self.counted.len()).map(|state| state as u8).find(|state| !counted.contains(state));
        cells.resize(8, uncounted.unwrap_or(0));
        cells.insert(MIDDLE, own);
        self.rule.next_of(&cells)
    }

    pub fn lay_out(&self, sheet: &mut FormulaSheet) -> Lookup {
        let next_states: Vec<f64> = (0..self.rows()).map(|row| self.on_row(row).into()).collect();
        let next_states = sheet.list(&self.rule.to_string(), FIRST_COLUMN, &next_states);
        let digit = |digit: usize| {
            let first = self.counted.iter().find_map(|states| states.get(digit)).copied().unwrap_or(0);
            let by_state: Vec<u8> = self.counted.iter().map(|states| *states.get(digit).unwrap_or(&first)).collect();
            if by_state == [1, 1] {
                Counted::Ones
            } else if by_state.iter().all(|&state| state == first) {
                Counted::Always(first)
            } else {
                let by_state: Vec<f64> = by_state.into_iter().map(f64::from).collect();
                Counted::ByState(sheet.list("the state that is counted", FIRST_COLUMN + 2 + digit as u32, &by_state))
            }
        };
        Lookup { next_states, digits: (0..self.digits()).map(digit).collect() }
    }
}

impl Lookup {
    /// What a cell becomes. It is the middle one of `nine`.
    pub fn next(&self, own: &Num, nine: &Range<f64>) -> Num {
        let mut row = own.clone();
        for digit in self.digits.iter().rev() {
            let count = match digit {
                Counted::Ones => nine.sum(),
                Counted::Always(state) => nine.count_of(num(f64::from(*state))),
                Counted::ByState(states) => nine.count_of(states.nth(own + 1.0)),
            };
            row = row * COUNTS + count;
        }
        self.next_states.nth(row + 1.0)
    }
}
