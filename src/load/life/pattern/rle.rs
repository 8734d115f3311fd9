//! RLE, with Golly's additions.

use super::Pattern;
use super::runs::{Dialect, Runs};
use crate::engine::life::Window;
use crate::load::life::line::{SourceLine, lines};
use crate::problem::{Fault, Place, Result};
use crate::util::threads::{both, cores};

/// A smaller body is parsed in less time than it takes to start a thread.
const MIN_PARALLEL_BYTES: usize = 1 << 18;

pub fn read(pattern: &mut Pattern, text: &str, file: &Place) -> Result<()> {
    let mut runs = Runs::new(Dialect::Rle);
    let is_cells = |line: &&str| !line.trim().is_empty() && !line.contains(['#', '=']);
    let (head, rest) = text.split_at(text.split_inclusive('\n').take_while(|line| !is_cells(line)).map(str::len).sum());
    let line_of = |rest: &str| 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..text.len() - rest.len()]).count();
    read_lines(pattern, &mut runs, lines(head, 1, file))?;
    match halves(rest).filter(|_| !runs.has_ended) {
        None => read_lines(pattern, &mut runs, lines(rest, line_of(rest), file))?,
        Some((upper, lower)) => {
            let mut lower_runs = runs.after(upper);
            let mut lower_part = Pattern::with_budget(&pattern.budget);
            let results = both(
                cores(),
                || read_lines(pattern, &mut runs, lines(upper, line_of(rest), file)),
                || read_lines(&mut lower_part, &mut lower_runs, lines(lower, line_of(lower), file)),
            );
            results.0.and(results.1)?;
            pattern.append(lower_part, file)?;
            runs = lower_runs;
        }
    }
    // With no `!`, only the header's height can show that the file is whole.
    if !runs.has_ended && pattern.declared.is_some_and(|declared| runs.is_short_of(declared.height)) {
        return Err(file.problem(Fault::Damaged, "the pattern is cut short", "get a fresh copy, or end it with !"));
    }
    let definition = memchr::memmem::find(text.as_bytes(), b"\n@RULE").map(|before| &text[before + 1..]);
    pattern.definition = definition.map(|definition| (definition.to_owned(), line_of(definition)));
    Ok(())
}

/// Splits a long text at a row's end for parallel parsing, if its first half has only cells.
fn halves(text: &str) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let cut = bytes.len() / 2 + memchr::memchr(b'$', &bytes[bytes.len() / 2..])? + 1;
    let is_all_cells = memchr::memchr3(b'#', b'=', b'!', &bytes[..cut]).is_none();
    (bytes.len() >= MIN_PARALLEL_BYTES && is_all_cells).then(|| text.split_at(cut))
}

fn read_lines<'a>(pattern: &mut Pattern, runs: &mut Runs, lines: impl Iterator<Item = SourceLine<'a>>) -> Result<()> {
    let mut last_line = None;
    for line in lines {
        if runs.has_ended {
            break;
        }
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
    last_line.map_or(Ok(()), |line| runs.flush(&line, pattern))
}

fn read_header(pattern: &mut Pattern, line: &SourceLine<'_>, (left, top): (i64, i64)) -> Result<()> {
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
