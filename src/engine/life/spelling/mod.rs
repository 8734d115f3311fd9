//! Parses rule strings in Golly's notation.

mod larger;
mod letters;
mod lifelike;
mod scanner;

use std::sync::Arc;

use super::automata::{Changes, Counts, Lifelike, Rule};
use super::surface::Surface;
use scanner::RuleScanner;

pub const RULE_HELP: &str = "rules look like B3/S23, B2-a/S12, /2/3, R5,C0,M1,S34..58,B34..45,NM or WireWorld";

pub enum ParsedRule {
    Rule(Rule),
    /// Possibly the name of a `.rule` file. If it looks like a mistyped rule, `slip` is the parse error.
    Name {
        slip: Option<String>,
    },
}

pub fn life() -> Rule {
    Arc::new(Lifelike::of_counts(Counts::LIFE, 2))
}

/// Splits a rule string from the bounded grid that may follow its colon.
pub fn split(text: &str) -> (&str, Result<Option<Surface>, String>) {
    match text.split_once(':') {
        Some((rule, surface)) => (rule.trim(), Surface::parse(surface).map(Some)),
        None => (text.trim(), Ok(None)),
    }
}

/// Reads a rule with no surface.
pub fn parse(text: &str) -> Result<ParsedRule, String> {
    let word: String = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let text = match &*word {
        "wireworld" => return Ok(ParsedRule::Rule(Arc::new(Changes::wireworld()))),
        "life" | "conway" => "B3/S23",
        "highlife" => "B36/S23",
        "briansbrain" => "/2/3",
        "starwars" => "345/2/4",
        _ => text,
    };
    let starts_with =
        |letters: &[char]| word.strip_prefix(letters).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let scanner = RuleScanner::new(text);
    let is_map = text.starts_with("MAP");
    let parsed: Result<Rule, String> = if is_map {
        lifelike::of_map(text).map(|rule| Arc::new(rule) as Rule)
    } else if starts_with(&['w']) {
        lifelike::of_wolfram(scanner).map(|rule| Arc::new(rule) as Rule)
    } else if starts_with(&['r']) || text.contains(',') && text.starts_with(char::is_numeric) {
        larger::parse(scanner).map(|rule| Arc::new(rule) as Rule)
    } else {
        lifelike::parse(scanner).map(|rule| Arc::new(rule) as Rule)
    };
    // No dots or slashes, so that a name cannot escape the folder that is searched.
    let is_name = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_+".contains(c));
    let is_like_rule = is_map || starts_with(&['b', 's', 'r', 'w']) || word.starts_with(char::is_numeric);
    match parsed {
        Err(slip) if is_name => Ok(ParsedRule::Name { slip: is_like_rule.then_some(slip) }),
        parsed => parsed.map(ParsedRule::Rule),
    }
}
