//! A `.rule` file: its sections, and its colours.

use std::path::Path;
use std::sync::Arc;

use super::{table, tree};
use crate::book::{Allowance, text};
use crate::engine::life::automata::{MOST_STATES, Rule};
use crate::engine::life::colours;
use crate::load::life::line::{Line, lines};
use crate::pixel::Rgb;
use crate::problem::{Place, Result};

/// What a table and a tree both need.
pub struct Heading<'a> {
    pub name: &'a str,
    /// The line that opens the section.
    pub start: Line<'a>,
    colour_lines: Vec<Line<'a>>,
}

pub fn read(bytes: &[u8], path: &Path, allowance: &Allowance) -> Result<Rule> {
    let place = Place::file(path);
    parse(&text::decode(bytes, &place)?, 1, &place, allowance)
}

pub fn name_in(text: &str) -> &str {
    let after_keyword = text.lines().find_map(|line| line.trim_start().strip_prefix("@RULE"));
    after_keyword.and_then(|rest| rest.split_whitespace().next()).unwrap_or_default()
}

/// `first_line` is where the text starts in its `file`.
pub fn parse(text: &str, first_line: usize, file: &Place, allowance: &Allowance) -> Result<Rule> {
    let all = lines(text, first_line, file).map(|mut line| {
        line.text = line.text.split('#').next().unwrap_or_default().trim();
        line
    });
    let section = |names: &'static [&str]| {
        let from_start = all.clone().skip_while(move |line| !names.iter().any(|name| line.text.starts_with(name)));
        let body = from_start.clone().skip(1).take_while(|line| !line.text.starts_with('@'));
        (from_start.clone().next(), body.filter(|line| !line.text.is_empty()))
    };
    let name = name_in(text);
    let (Some(start), body) = section(&["@TABLE", "@TREE"]) else {
        return Err(
            file.wrong("this rule has no @TABLE and no @TREE", "give one of Golly's .rule files that has either")
        );
    };
    if name.is_empty() {
        return Err(file.wrong("this rule has no name", "start it with a line such as: @RULE MyRule"));
    }
    let heading = Heading { name, start, colour_lines: section(&["@COLORS"]).1.collect() };
    if start.text.starts_with("@TABLE") {
        Ok(Arc::new(table::read(&heading, body, allowance)?))
    } else {
        Ok(Arc::new(tree::read(&heading, body)?))
    }
}

impl Heading<'_> {
    /// Those that the file gives, and our own for the rest. As in Golly, a line that is neither form is passed over.
    pub fn colours(&self, states: usize) -> Vec<Rgb> {
        let mut all = colours::of_kinds(states);
        for line in &self.colour_lines {
            let words = line.text.split([' ', '\t', ',', '=']).filter(|word| !word.is_empty() && *word != "color");
            match words.map_while(|word| word.parse().ok()).collect::<Vec<u8>>()[..] {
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

pub fn number_of_states(text: &str, line: &Line<'_>) -> Result<usize> {
    let states = line.index(text, "a number of states", MOST_STATES + 1)?;
    if states < 2 { Err(line.wrong("a rule has at least 2 states", "mend this line")) } else { Ok(states) }
}
