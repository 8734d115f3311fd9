//! RLE, with Golly's additions.

use super::Pattern;
use super::runs::{Dialect, Runs};
use crate::engine::life::Window;
use crate::load::life::line::Line;
use crate::problem::{Fault, Place, Result};

pub fn read<'a>(pattern: &mut Pattern, mut lines: impl Iterator<Item = Line<'a>>, file: &Place) -> Result<()> {
    let mut runs = Runs::new(Dialect::Rle);
    let mut last_line = None;
    while !runs.has_ended
        && let Some(line) = lines.next()
    {
        let text = line.text.trim_start();
        if let Some(comment) = text.strip_prefix('#') {
            if let Some((_, place)) = comment.strip_prefix("CXRLE").and_then(|rest| rest.split_once("Pos=")) {
                runs.corner = line.point(place.split(' ').next().unwrap_or_default())?;
                pattern.is_placed = true;
            } else if let Some(rule) = comment.strip_prefix("r ") {
                pattern.set_rule(rule, &line);
            }
        } else if text.starts_with(['x', 'X']) && text.contains('=') {
            read_header(pattern, &line, runs.corner)?;
        } else {
            runs.read(text, &line, pattern)?;
        }
        last_line = Some(line);
    }
    last_line.map_or(Ok(()), |line| runs.hand_on(&line, pattern))?;
    // With no `!`, only the header's height can show that the file is whole.
    if !runs.has_ended && pattern.declared.is_some_and(|declared| runs.is_short_of(declared.height)) {
        return Err(file.problem(Fault::Damaged, "the pattern is cut short", "get a fresh copy, or end it with !"));
    }
    let definition: Vec<Line<'_>> = lines.skip_while(|line| !line.text.starts_with("@RULE")).collect();
    let text = definition.iter().flat_map(|line| [line.text, "\n"]).collect();
    pattern.definition = definition.first().map(|first| (text, first.number));
    Ok(())
}

fn read_header(pattern: &mut Pattern, line: &Line<'_>, (left, top): (i64, i64)) -> Result<()> {
    let rule_at = line.text.to_ascii_lowercase().find("rule").unwrap_or(line.text.len());
    let (sides, rule) = line.text.split_at(rule_at);
    let mut sides = sides.split(',').filter_map(|field| field.split_once('=')).map(|(_, side)| line.integer(side));
    if let (Some(width), Some(height)) = (sides.next().transpose()?, sides.next().transpose()?) {
        pattern.declared = (width.min(height) > 0).then_some(Window { left, top, width, height });
    }
    if let Some((_, rule)) = rule.split_once('=') {
        pattern.set_rule(rule, line);
    }
    Ok(())
}
