//! The parts of a `.rule` file outside its table or tree.

use crate::engine::life::automata::MAX_STATES;
use crate::engine::life::colours;
use crate::load::life::line::SourceLine;
use crate::pixel::Rgb;
use crate::problem::Result;

pub struct RuleHeader<'a> {
    pub name: &'a str,
    /// The line that opens the section.
    pub start: SourceLine<'a>,
    pub colour_lines: Vec<SourceLine<'a>>,
}

impl RuleHeader<'_> {
    /// State colours from the file, with defaults for the rest. As in Golly, malformed lines are skipped.
    pub fn colours(&self, states: usize) -> Vec<Rgb> {
        let mut all = colours::of_kinds(states);
        for line in &self.colour_lines {
            let words = line.text.split([' ', '\t', ',', '=']).filter(|word| !word.is_empty() && *word != "color");
            match words.map_while(|word| word.parse::<u8>().ok()).collect::<Vec<_>>()[..] {
                [r, g, b, to_r, to_g, to_b, ..] => {
                    all.splice(1.., colours::along(&[Rgb(r, g, b), Rgb(to_r, to_g, to_b)], states - 1));
                }
                [state, r, g, b, ..] if usize::from(state) < states => all[usize::from(state)] = Rgb(r, g, b),
                _ => {}
            }
        }
        all
    }
}

pub fn number_of_states(text: &str, line: &SourceLine<'_>) -> Result<usize> {
    let states = line.index(text, "a number of states", MAX_STATES + 1)?;
    if states < 2 { Err(line.wrong("a rule has at least 2 states", "mend this line")) } else { Ok(states) }
}
