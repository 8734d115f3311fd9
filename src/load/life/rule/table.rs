//! The `@TABLE` of a `.rule` file.

use std::collections::HashMap;

use super::header::{RuleHeader, number_of_states};
use crate::book::Budget;
use crate::book::budget::Cost;
use crate::engine::life::automata::Table;
use crate::engine::life::automata::table::States;
use crate::load::life::line::SourceLine;
use crate::problem::{Result, quoted};

/// Neighbours in the clockwise order that a transition lists them, as indices into a 3×3 block.
const NEIGHBOURHOODS: [(&str, &[usize]); 4] = [
    ("vonNeumann", &[1, 5, 7, 3]),
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", &[1, 5, 8, 7, 3, 0]),
    ("oneDimensional", &[3, 5]),
];
/// With more states than this, a state may have two digits, and commas are needed.
const MAX_STATES_WITHOUT_COMMAS: usize = 10;

/// The neighbour permutations that one transition stands for.
#[derive(Clone, Copy)]
enum Symmetry {
    /// `count` equal rotations make a full turn.
    Rotations {
        count: usize,
        with_mirror: bool,
    },
    Permute,
}

impl Symmetry {
    fn parse(text: &str, neighbours: usize) -> Option<Self> {
        let (rotations, with_mirror) = match &*text.to_lowercase() {
            "permute" => return Some(Self::Permute),
            "none" => (1, false),
            // In one dimension there is no north axis to mirror about, and a half turn is equivalent.
            "reflect" if neighbours == 2 => (2, false),
            "reflect" | "reflect_horizontal" => (1, true),
            other => {
                let count = other.strip_prefix("rotate")?;
                (count.trim_end_matches("reflect").parse().ok()?, count.ends_with("reflect"))
            }
        };
        neighbours.is_multiple_of(rotations).then_some(Self::Rotations { count: rotations, with_mirror })
    }

    /// The distinct permutations of `neighbours` under this symmetry.
    fn permutations(self, mut neighbours: Vec<States>) -> Vec<Vec<States>> {
        let Self::Rotations { count, with_mirror } = self else {
            neighbours.sort_unstable();
            return std::iter::successors(Some(neighbours), |order| next_permutation(order)).collect();
        };
        let length = neighbours.len();
        let mut permutations = vec![];
        for start in (0..length).step_by(length / count) {
            permutations.push((0..length).map(|place| neighbours[(start + place) % length]).collect());
            if with_mirror {
                permutations.push((0..length).map(|place| neighbours[(start + length - place) % length]).collect());
            }
        }
        permutations.sort_unstable();
        permutations.dedup();
        permutations
    }
}

/// The next permutation in lexicographic order.
fn next_permutation(order: &[States]) -> Option<Vec<States>> {
    let pivot = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = order.to_vec();
    next.swap(pivot, order.iter().rposition(|&item| item > order[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}

struct RuleTableParser<'a> {
    states: usize,
    places: &'static [usize],
    symmetry: Symmetry,
    variables: HashMap<&'a str, States>,
    budget: &'a Budget,
}

pub fn read<'a>(
    header: &RuleHeader<'_>,
    lines: impl Iterator<Item = SourceLine<'a>>,
    budget: &'a Budget,
) -> Result<Table> {
    let (descriptors, body): (Vec<SourceLine<'a>>, Vec<SourceLine<'a>>) =
        lines.partition(|line| line.text.contains(':'));
    let described = |key: &str| {
        let value_of =
            |line: &SourceLine<'a>| line.text.split_once(':').filter(|(own, _)| own.trim().eq_ignore_ascii_case(key));
        let found = descriptors.iter().find_map(|line| Some((value_of(line)?.1.trim(), *line)));
        found.ok_or_else(|| header.start.wrong(format!("the table has no line {key}:"), "add it, before the variables"))
    };
    let states = described("n_states").and_then(|(text, line)| number_of_states(text, &line))?;
    let (text, line) = described("neighborhood")?;
    let (_, places) =
        NEIGHBOURHOODS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).ok_or_else(|| {
            let help = "give vonNeumann, Moore, hexagonal or oneDimensional";
            line.wrong(format!("{} is no neighbourhood", quoted(text)), help)
        })?;
    let (text, line) = described("symmetries")?;
    let symmetry = Symmetry::parse(text, places.len()).ok_or_else(|| {
        let cause = format!("{} is no symmetry of this neighbourhood", quoted(text));
        line.wrong(cause, "give none, permute, or the like of rotate4 and rotate4reflect")
    })?;

    let mut parser = RuleTableParser { states, places, symmetry, variables: HashMap::new(), budget };
    let mut table = Table::new(header.name.to_owned(), header.colours(states), places);
    for line in &body {
        match line.text.strip_prefix("var ") {
            Some(text) => parser.read_variable(text, line)?,
            None => parser.read_transition(line, &mut table)?,
        }
    }
    Ok(table)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ', '\t', '=', '{', '}']).filter(|word| !word.is_empty())
}

impl<'a> RuleTableParser<'a> {
    fn states_of(&self, word: &str, line: &SourceLine<'_>) -> Result<States> {
        match self.variables.get(word) {
            Some(&states) => Ok(states),
            None => Ok(States::from_iter([line.index(word, "a known variable, nor a state", self.states)? as u8])),
        }
    }

    fn read_variable(&mut self, text: &'a str, line: &SourceLine<'_>) -> Result<()> {
        let mut words = words(text);
        let name = words.next().unwrap_or_default();
        let sets: Vec<States> = words.map(|word| self.states_of(word, line)).collect::<Result<_>>()?;
        if sets.is_empty() {
            return Err(line.wrong("this variable has no states", "write it like this: var a={0,1,2}"));
        }
        self.variables.insert(name, sets.into_iter().flat_map(States::iter).collect());
        Ok(())
    }

    fn read_transition(&self, line: &SourceLine<'a>, table: &mut Table) -> Result<()> {
        let text = line.text;
        let is_packed = self.states <= MAX_STATES_WITHOUT_COMMAS && text.bytes().all(|byte| byte.is_ascii_digit());
        let words: Vec<&str> = if is_packed { text.split_inclusive(|_| true).collect() } else { words(text).collect() };
        let wanted = self.places.len() + 2;
        if words.len() != wanted {
            let cause = format!("this line has {} entries, and a transition has {wanted}", words.len());
            return Err(line.wrong(cause, "list the cell, its neighbours and what it becomes"));
        }
        let sets: Vec<States> = words.iter().map(|word| self.states_of(word, line)).collect::<Result<_>>()?;
        let outcome = words[wanted - 1];
        if sets[wanted - 1].iter().count() > 1 && !words[..wanted - 1].contains(&outcome) {
            let cause = format!("the outcome {} is a variable that the line does not otherwise have", quoted(outcome));
            return Err(line.wrong(cause, "give a state, or a variable that is among the inputs"));
        }
        self.add_bound(&words, sets, line, table)
    }

    /// A repeated variable is bound to one state throughout, so the transition is expanded for each of its states.
    fn add_bound(&self, words: &[&str], sets: Vec<States>, line: &SourceLine<'_>, table: &mut Table) -> Result<()> {
        let is_bound = |first: usize| words[first + 1..].contains(&words[first]) && sets[first].iter().nth(1).is_some();
        let Some(first) = (0..words.len()).find(|&first| is_bound(first)) else { return self.add(&sets, line, table) };
        sets[first].iter().try_for_each(|state| {
            let bound = |(&word, &set)| if word == words[first] { States::from_iter([state]) } else { set };
            self.add_bound(words, words.iter().zip(&sets).map(bound).collect(), line, table)
        })
    }

    /// `sets` are for the cell, its neighbours and its outcome.
    fn add(&self, sets: &[States], line: &SourceLine<'_>, table: &mut Table) -> Result<()> {
        /// The fixed cost of a transition, on top of one step per state per neighbour.
        const STEPS_TO_ORDER: usize = 128;
        let (own, outcome) = (sets[0], sets[sets.len() - 1].iter().next().unwrap_or_default());
        let permutations = self.symmetry.permutations(sets[1..sets.len() - 1].to_vec());
        let steps = (own.iter().count() * permutations.len()) as u64
            * (self.states * self.places.len() + STEPS_TO_ORDER) as u64;
        self.budget.spend(Cost::Steps, steps).map_err(|excess| {
            excess.at(&line.place(), "the work of unfolding the table up to here", "use fewer variables, or a tree")
        })?;
        for state in own.iter() {
            permutations.iter().for_each(|neighbours| table.add(state, neighbours, outcome));
        }
        Ok(())
    }
}
