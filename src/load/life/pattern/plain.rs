//! The formats that write out each cell: `.cells`, Life 1.05 and Life 1.06.

use super::{Format, Pattern};
use crate::engine::life::Window;
use crate::load::life::line::SourceLine;
use crate::problem::Result;

pub fn read<'a>(pattern: &mut Pattern, lines: impl Iterator<Item = SourceLine<'a>>, format: Format) -> Result<()> {
    let mut left = 0;
    let mut y = 0;
    let mut width = 0;
    pattern.is_placed = format != Format::Cells;
    for line in lines {
        if let Some(place) = line.text.strip_prefix("#P") {
            (left, y) = if place.is_empty() { (0, 0) } else { line.point(place)? };
        } else if let Some(rule) = line.text.strip_prefix("#R") {
            pattern.set_rule(rule, &line);
        } else if line.text.starts_with(['#', '!']) || line.text.is_empty() && format != Format::Cells {
        } else if format == Format::Life106 {
            let (x, y) = line.point(line.text)?;
            pattern.push(x, y, &[1], &line)?;
        } else {
            pattern.push(left, y, &states_of(&line)?, &line)?;
            y += 1;
            width = width.max(line.text.len() as i64);
        }
    }
    pattern.declared = (format == Format::Cells && width > 0).then_some(Window { left: 0, top: 0, width, height: y });
    Ok(())
}

fn states_of(line: &SourceLine<'_>) -> Result<Vec<u8>> {
    let state = |cell: char| match cell {
        '.' | ' ' => Ok(0),
        'O' | 'o' | '*' | 'X' | 'x' => Ok(1),
        _ => Err(line.wrong(format!("{cell:?} is not a cell"), "write . for a dead cell and O or * for a live one")),
    };
    line.text.chars().map(state).collect()
}
