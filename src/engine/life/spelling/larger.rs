//! `R5,C0,M1,S34..58,B34..45,NM`, and the shorter `5,34,45,34,58`.

use std::ops::RangeInclusive;

use super::reader::{Parsed, RuleScanner};
use crate::engine::life::automata::{Larger, MAX_STATES, Shape};

/// Golly's own limit.
const REACHES: RangeInclusive<u32> = 1..=500;

pub fn parse(mut reader: RuleScanner<'_>) -> Parsed<Larger> {
    let has_letters = reader.take("r").is_some();
    let reach = reader.number("a range", REACHES)? as usize;
    let rule = if has_letters { after_range(&mut reader, reach)? } else { four_numbers(&mut reader, reach)? };
    reader.end()?;
    Ok(rule)
}

fn after_range(reader: &mut RuleScanner<'_>, reach: usize) -> Parsed<Larger> {
    reader.expect(",C")?;
    let states = reader.number("a number of states", 0..=MAX_STATES as u32)?.max(2) as usize;
    reader.expect(",M")?;
    let counts_itself = reader.number("a number", 0..=1)? == 1;
    let survival = counts(reader, [",S", ".."], reach)?;
    let birth = counts(reader, [",B", ".."], reach)?;
    reader.expect(",N")?;
    let shape = match reader.take("mnc") {
        Some('m') => Shape::Square,
        Some('n') => Shape::Diamond,
        Some(_) => Shape::Circle,
        None => return Err(reader.unexpected("M, N or C")),
    };
    Ok(Larger { reach, states, counts_itself, survival, birth, shape })
}

fn four_numbers(reader: &mut RuleScanner<'_>, reach: usize) -> Parsed<Larger> {
    let birth = counts(reader, [",", ","], reach)?;
    let survival = counts(reader, [",", ","], reach)?;
    Ok(Larger { reach, states: 2, counts_itself: true, survival, birth, shape: Shape::Square })
}

/// The least count and the most, each after its mark.
fn counts(reader: &mut RuleScanner<'_>, [before, between]: [&str; 2], reach: usize) -> Parsed<RangeInclusive<u32>> {
    let cells = Shape::Square.cells(reach);
    reader.expect(before)?;
    let least = reader.number("a count", 0..=cells)?;
    reader.expect(between)?;
    Ok(least..=reader.number("a count", least..=cells)?)
}
