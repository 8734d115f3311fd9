//! A rule as a list of transitions, each by a cell's state and its count of neighbours in certain states.

use std::fmt;

use super::{Automaton, MIDDLE, Patch};
use crate::engine::life::colours;
use crate::pixel::Rgb;

/// The sheet that holds a user's own rule, and also that rule's name.
pub const SHEET: &str = "CHANGES";
pub const WIREWORLD: &str = "WireWorld";
/// From 0 to 8 neighbours.
pub const ANY_COUNT: u16 = 0x1FF;

#[derive(Clone, Copy)]
pub struct Change {
    /// Bit *n* is set if a count of *n* neighbours matches.
    pub counts: u16,
    /// Bit *n* is set if neighbours in state *n* are counted.
    pub of: u64,
    pub becomes: u8,
}

pub struct Changes {
    name: &'static str,
    /// The first change that matches applies. If none does, the cell keeps its state.
    by_state: Vec<Vec<Change>>,
    colours: Vec<Rgb>,
}

impl Changes {
    pub fn typed(by_state: Vec<Vec<Change>>, colours: Vec<Rgb>) -> Self {
        Self { name: SHEET, by_state, colours }
    }

    pub fn wireworld() -> Self {
        let [head, tail, wire] = [1, 2, 3];
        let always = |becomes| vec![Change { counts: ANY_COUNT, of: 0, becomes }];
        let charged = vec![Change { counts: 1 << 1 | 1 << 2, of: 1 << head, becomes: head }];
        Self {
            name: WIREWORLD,
            by_state: vec![vec![], always(tail), always(wire), charged],
            colours: colours::of_wires(),
        }
    }

    fn states_in(&self, set: u64) -> impl Iterator<Item = u8> {
        (0..self.states() as u8).filter(move |state| set >> state & 1 == 1)
    }

    /// The Golly rule table lines for one change. `number` makes its variable names unique.
    fn as_transitions(&self, state: usize, change: Change, number: usize) -> Vec<String> {
        let list = |set: u64| self.states_in(set).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
        let (counted, others) = (list(change.of), list(!change.of));
        let mut lines = vec![];
        // A variable is bound to one state throughout a line, so each neighbour needs its own.
        for (name, states) in [("of", &counted), ("other", &others)].into_iter().filter(|(_, list)| !list.is_empty()) {
            lines.extend(('a'..='h').map(|place| format!("var {name}{number}{place}={{{states}}}")));
        }
        let is_possible = |count: usize| (count == 0 || !counted.is_empty()) && (count == 8 || !others.is_empty());
        for count in (0..=8).filter(|&count| change.counts >> count & 1 == 1 && is_possible(count)) {
            let neighbour = |(index, place)| format!("{}{number}{place}", if index < count { "of" } else { "other" });
            let neighbours: Vec<String> = ('a'..='h').enumerate().map(neighbour).collect();
            lines.push(format!("{state},{},{}", neighbours.join(","), change.becomes));
        }
        lines
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Automaton for Changes {
    fn states(&self) -> usize {
        self.by_state.len()
    }

    fn step(&self, patch: Patch<'_>, next: &mut [u8]) {
        patch.for_each_cell(next, |cells| {
            let own = cells[MIDDLE];
            let fits = |change: &&Change| {
                let counted = |state: u8| change.of >> state & 1;
                let count = cells.into_iter().map(counted).sum::<u64>() - counted(own);
                change.counts >> count & 1 == 1
            };
            self.by_state[usize::from(own)].iter().find(fits).map_or(own, |change| change.becomes)
        });
    }

    fn colours(&self) -> Vec<Rgb> {
        self.colours.clone()
    }

    fn counted_by(&self, state: u8) -> Option<Vec<u8>> {
        Some(self.states_in(self.by_state[usize::from(state)].iter().fold(0, |all, change| all | change.of)).collect())
    }

    fn definition(&self) -> Option<String> {
        if self.name != SHEET {
            return None;
        }
        let states = self.states();
        let mut lines =
            vec![format!("@RULE {SHEET}\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:permute")];
        let changes =
            self.by_state.iter().enumerate().flat_map(|(state, own)| own.iter().map(move |own| (state, *own)));
        lines.extend(changes.enumerate().flat_map(|(number, (state, own))| self.as_transitions(state, own, number)));
        lines.push("@COLORS".into());
        lines.extend(self.colours.iter().enumerate().map(|(state, Rgb(r, g, b))| format!("{state} {r} {g} {b}")));
        Some(lines.join("\n") + "\n")
    }
}
