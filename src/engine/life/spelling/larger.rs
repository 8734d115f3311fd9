//! `R5,C0,M1,S34..58,B34..45,NM`, and the shorter `5,34,45,34,58`.

use std::ops::RangeInclusive;

use super::scanner::{Parsed, RuleScanner};
use crate::engine::life::automata::{Larger, MAX_STATES, Shape};

/// Golly's own limit.
const REACHES: RangeInclusive<u32> = 1..=500;

pub fn parse(mut scanner: RuleScanner<'_>) -> Parsed<Larger> {
    let has_letters = scanner.take("r").is_some();
    let reach = scanner.number("a range", REACHES)? as usize;
    let rule = if has_letters { after_range(&mut scanner, reach)? } else { four_numbers(&mut scanner, reach)? };
    scanner.end()?;
    Ok(rule)
}

fn after_range(scanner: &mut RuleScanner<'_>, reach: usize) -> Parsed<Larger> {
    scanner.expect(",C")?;
    let states = scanner.number("a number of states", 0..=MAX_STATES as u32)?.max(2) as usize;
    scanner.expect(",M")?;
    let counts_itself = scanner.number("a number", 0..=1)? == 1;
    let survival = counts(scanner, [",S", ".."], reach)?;
    let birth = counts(scanner, [",B", ".."], reach)?;
    scanner.expect(",N")?;
    let shape = match scanner.take("mnc") {
        Some('m') => Shape::Square,
        Some('n') => Shape::Diamond,
        Some(_) => Shape::Circle,
        None => return Err(scanner.unexpected("M, N or C")),
    };
    Ok(Larger { reach, states, counts_itself, survival, birth, shape })
}

fn four_numbers(scanner: &mut RuleScanner<'_>, reach: usize) -> Parsed<Larger> {
    let birth = counts(scanner, [",", ","], reach)?;
    let survival = counts(scanner, [",", ","], reach)?;
    Ok(Larger { reach, states: 2, counts_itself: true, survival, birth, shape: Shape::Square })
}

/// A minimum and a maximum count, each after its separator.
fn counts(scanner: &mut RuleScanner<'_>, [before, between]: [&str; 2], reach: usize) -> Parsed<RangeInclusive<u32>> {
    let cells = Shape::Square.cells(reach);
    scanner.expect(before)?;
    let min = scanner.number("a count", 0..=cells)?;
    scanner.expect(between)?;
    Ok(min..=scanner.number("a count", min..=cells)?)
}
