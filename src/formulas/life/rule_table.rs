//! A rule as a look-up table for formulas, indexed by a cell's state and its neighbour counts.

use crate::engine::life::automata::{MIDDLE, Rule};
use crate::expr::{Num, Range, num};
use crate::formulas::worksheet::FormulaSheet;

/// A count covers nine cells, including the centre, so it is one decimal digit of the row number.
const COUNTS: usize = 10;
/// The first column to the right of a sheet's named cells.
const FIRST_COLUMN: u32 = 3;

pub struct RuleTable {
    rule: Rule,
    /// For each state, the neighbour states that it counts.
    counted: Vec<Vec<u8>>,
}

/// The table's ranges on a sheet.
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
    /// Returns `None` if the rule depends on more than neighbour counts.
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

    /// The next state for a 0-based table row. It is arbitrary for a row with impossible counts.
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
        let next_states = (0..self.rows()).map(|row| f64::from(self.on_row(row)));
        let next_states = sheet.list(&self.rule.to_string(), FIRST_COLUMN, next_states);
        let digit = |digit: usize| {
            let first = self.counted.iter().find_map(|states| states.get(digit)).copied().unwrap_or(0);
            let by_state: Vec<u8> = self.counted.iter().map(|states| *states.get(digit).unwrap_or(&first)).collect();
            if by_state == [1, 1] {
                Counted::Ones
            } else if by_state.iter().all(|&state| state == first) {
                Counted::Always(first)
            } else {
                let by_state = by_state.into_iter().map(f64::from);
                Counted::ByState(sheet.list("the state that is counted", FIRST_COLUMN + 2 + digit as u32, by_state))
            }
        };
        Lookup { next_states, digits: (0..self.digits()).map(digit).collect() }
    }
}

impl Lookup {
    /// The next state of `own`, the centre cell of `nine`.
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
