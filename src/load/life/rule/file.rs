//! A `.rule` file, section by section.

use std::path::Path;
use std::sync::Arc;

use super::header::RuleHeader;
use super::{table, tree};
use crate::book::{Budget, text};
use crate::engine::life::automata::Rule;
use crate::load::life::line::lines;
use crate::problem::{Place, Result};

pub fn read(bytes: &[u8], path: &Path, budget: &Budget) -> Result<Rule> {
    let place = Place::file(path);
    parse(&text::decode(bytes, &place)?, 1, &place, budget)
}

pub fn name_in(text: &str) -> &str {
    let after_keyword = text.lines().find_map(|line| line.trim_start().strip_prefix("@RULE"));
    after_keyword.and_then(|rest| rest.split_whitespace().next()).unwrap_or_default()
}

/// `first_line` is where the text starts in its `file`.
pub fn parse(text: &str, first_line: usize, file: &Place, budget: &Budget) -> Result<Rule> {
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
    let header = RuleHeader { name, start, colour_lines: section(&["@COLORS"]).1.collect() };
    if start.text.starts_with("@TABLE") {
        Ok(Arc::new(table::read(&header, body, budget)?))
    } else {
        Ok(Arc::new(tree::read(&header, body)?))
    }
}
