//! The starting patterns for a new Life board, and their captions.

use crate::engine::life::automata::changes::{SHEET, WIREWORLD};
use crate::engine::life::automata::{Counts, Rule};
use crate::engine::life::universe::Bounds;
use crate::engine::life::{CycleDetector, Edge, Join, Life, Surface, Window, colours};
use crate::pixel::Rgb;
use crate::util::numbers::set_bits;
use crate::util::random::mix;

/// A pulsar, a glider, an R-pentomino for it to run into, and a small spaceship.
const GLIDERS: [&str; 30] = [
    "",
    "..1",
    "...1.............111...111",
    ".111",
    "...............1....1.1....1",
    "...............1....1.1....1",
    "...............1....1.1....1",
    ".................111...111",
    "",
    ".................111...111",
    "...............1....1.1....1",
    "...............1....1.1....1",
    "...............1....1.1....1",
    "",
    ".................111...111",
    "",
    "",
    "",
    "",
    "..........11",
    ".........11",
    "..........1",
    "",
    "",
    "........................1..1",
    ".......................1",
    ".......................1...1",
    ".......................1111",
    "",
    "",
];

/// Above, two clocks that tick at different rates feed a gate. Below, a clock feeds a diode each way round.
const CIRCUIT: [&str; 22] = [
    "",
    "",
    "...32133",
    "..3.....333333333333",
    "...33333............3.........333",
    "...................3333......3...3",
    "...................3..3333333....3....3",
    "...................3333..........3....3",
    "...33321333.........3.............3333",
    "..3........333333333",
    "...33333333",
    "",
    "",
    "",
    "......................33",
    "..............333333333.333333333333333",
    "...32133.....3........33",
    "..3.....33333",
    "...33333.....3........33",
    "..............33333333.3333333333333333",
    "......................33",
    "",
];

/// The rows of a new `CHANGES` sheet, each with what it says.
pub const FOREST_FIRE: [[&str; 6]; 4] = [
    ["0", "", "", "1", "#2C1E15", "A tree grows on bare ground."],
    ["1", "1 or more", "2", "2", "#4A9D37", "A tree beside a fire catches fire."],
    ["2", "", "", "3", "#FF8C1A", "A fire burns down to embers."],
    ["3", "", "", "0", "#933728", "Embers leave bare ground."],
];

pub struct Starter {
    pub title: String,
    pub edge: Edge,
    pub width: usize,
    /// In reading order.
    pub states: Vec<u8>,
    /// Indexed by state, as is `names`. A state with no name is left out of the legend.
    pub colours: Vec<Rgb>,
    pub names: Vec<String>,
    pub about: Vec<String>,
}

fn drawn(rows: &[&str], width: usize) -> Vec<u8> {
    let state = |row: &str, x: usize| row.chars().nth(x).and_then(|cell| cell.to_digit(10)).unwrap_or(0) as u8;
    rows.iter().flat_map(|row| (0..width).map(|x| state(row, x))).collect()
}

fn owned(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|&line| line.to_owned()).collect()
}

/// A random patch in the middle of a square, mirrored both ways. Different seeds give different sizes and densities.
fn soup(side: usize, seed: u64) -> Vec<u8> {
    let half_width = side / (3 + seed as usize % 4);
    let eighths_alive = 3 + seed % 3;
    let from_middle = |at: usize| (2 * at + 1).abs_diff(side) / 2;
    let is_alive =
        |x: usize, y: usize| x.max(y) < half_width && mix(seed << 32 | (x * side + y) as u64) % 8 < eighths_alive;
    (0..side * side).map(|at| u8::from(is_alive(from_middle(at % side), from_middle(at / side)))).collect()
}

/// Tries several soups, and returns the one that lasts longest on a torus before it dies out or repeats.
fn longest_lived_soup(rule: &Rule, side: usize) -> Vec<u8> {
    /// Twice the usual run.
    const LONG_ENOUGH: u64 = 100;
    /// Divided by the rule's radius, since a wide rule is slow to run.
    const TRIES: usize = 120;
    let area = Window { left: 0, top: 0, width: side as i64, height: side as i64 };
    let bounds = Bounds { surface: Surface { join: Join::TORUS, width: side as u64, height: side as u64 }, area };
    let mut best = (0, soup(side, 0));
    for states in (0..TRIES / rule.reach()).map(|seed| soup(side, seed as u64)) {
        let rows = (0..).zip(states.chunks(side)).map(|(y, row)| (0, y, row));
        let Some(life) = Life::new(rule.clone(), Some(bounds), area, rows) else { break };
        let mut course = CycleDetector::new(life, LONG_ENOUGH);
        course.go_to(LONG_ENOUGH);
        match course.fate() {
            None => return states,
            Some(fate) if fate.from > best.0 => best = (fate.from, states),
            Some(_) => {}
        }
    }
    best.1
}

pub fn of_rule(rule: &Rule) -> Starter {
    const SIDE: usize = GLIDERS.len();
    /// The board's side for a rule with a radius above 1.
    const ROOMY_SIDE: usize = 60;
    let name = rule.to_string();
    if name == WIREWORLD {
        return circuit();
    }
    let is_life = rule.states() == 2 && rule.counts() == Some(Counts::LIFE);
    let side = if rule.reach() > 1 { ROOMY_SIDE } else { SIDE };
    // One of Wolfram's rules grows downwards from a single cell.
    let is_one_row = name.starts_with('W');
    let states = if is_life {
        drawn(&GLIDERS, SIDE)
    } else if is_one_row {
        (0..SIDE * SIDE).map(|at| u8::from(at == SIDE / 2)).collect()
    } else {
        longest_lived_soup(rule, side)
    };
    let names = match rule.states() {
        2 => owned(&["dead: clear the cell", "alive: type 1, or any mark"]),
        3 => owned(&["dead: clear the cell", "alive: type 1", "dying: type 2"]),
        states => owned(&["dead: clear the cell", "alive: type 1", &format!("dying: type 2 to {}", states - 1)]),
    };
    Starter {
        title: if is_life { "A Game of Life board".into() } else { format!("A board for the rule {name}") },
        edge: if is_life || is_one_row { Edge::Dead } else { Edge::Wrap },
        width: side,
        states,
        colours: rule.colours(),
        names,
        about: rule.counts().map_or(vec![], |counts| describe_rule(counts, rule.states())),
    }
}

fn describe_rule(Counts { birth, survival }: Counts, states: usize) -> Vec<String> {
    let listed = |set: u16| {
        let counts: Vec<String> = set_bits(set.into()).map(|count| count.to_string()).collect();
        counts.split_last().map(|(last, rest)| match rest {
            [] => last.clone(),
            _ => format!("{} or {last}", rest.join(", ")),
        })
    };
    let dies = if states == 2 { "dies" } else { "starts to die" };
    let mut lines = vec!["Each cell has eight neighbours. In each generation:".to_owned()];
    match listed(survival) {
        Some(counts) => lines.extend([
            format!("a live cell with {counts} live neighbours lives on;"),
            format!("with any other number, it {dies};"),
        ]),
        None => lines.push(format!("every live cell {dies};")),
    }
    lines.extend((states > 2).then(|| "a dying cell goes on to the next state, and last is dead;".into()));
    lines.push(listed(birth).map_or("no cell is born.".into(), |counts| {
        format!("a dead cell with {counts} live neighbours comes to life.")
    }));
    lines
}

fn circuit() -> Starter {
    const WIDTH: usize = 41;
    Starter {
        title: "A Wireworld circuit".into(),
        edge: Edge::Dead,
        width: WIDTH,
        states: drawn(&CIRCUIT, WIDTH),
        colours: colours::of_wires(),
        names: owned(&["empty: clear the cell", "an electron's head: type 1", "its tail: type 2", "wire: type 3"]),
        about: owned(&[
            "A head becomes a tail, and a tail becomes wire.",
            "Wire beside one or two heads becomes a head.",
            "",
            "Each loop is a clock. The top two feed an XOR gate,",
            "which passes an electron unless two come together.",
            "The third feeds two diodes. Only the upper one passes.",
        ]),
    }
}

/// A wood, with a line of fire whose end curls round.
pub fn forest() -> Starter {
    const SIDE: usize = 30;
    let state = |x: usize, y: usize| match y {
        _ if x >= SIDE / 2 => 1,
        15 => 2,
        16 => 3,
        17 => 0,
        _ => 1,
    };
    Starter {
        title: "A forest fire".into(),
        edge: Edge::Dead,
        width: SIDE,
        states: (0..SIDE * SIDE).map(|at| state(at % SIDE, at / SIDE)).collect(),
        colours: FOREST_FIRE.iter().filter_map(|[.., colour, _]| Rgb::parse(colour)).collect(),
        names: owned(&["bare ground: clear the cell", "a tree: type 1", "fire: type 2", "embers: type 3"]),
        about: vec![format!("The rule is on the sheet {SHEET}, and is yours to change.")],
    }
}
