//! MCell pattern files.

use super::Pattern;
use super::runs::{Dialect, Runs};
use crate::engine::life::{Join, Surface};
use crate::load::life::line::SourceLine;
use crate::problem::{Result, quoted};

/// The families whose rules MCell and Golly spell alike.
const KNOWN_GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub fn read<'a>(pattern: &mut Pattern, lines: impl Iterator<Item = SourceLine<'a>>, has_rule: bool) -> Result<()> {
    let mut runs = Runs::new(Dialect::MCell);
    let (mut board, mut wraps) = (None, false);
    let (mut unknown_game, mut has_own_name) = (None, false);
    for line in lines {
        let (keyword, value) = line.text.split_once(' ').unwrap_or((line.text, ""));
        match keyword {
            "#L" => {
                runs.read(value, &line, pattern)?;
                runs.flush(&line, pattern)?;
            }
            "#BOARD" => board = Some(line.point(&value.replace('x', ","))?),
            "#WRAP" => wraps = line.integer(value)? != 0,
            "#GAME" if !KNOWN_GAMES.iter().any(|game| game.eq_ignore_ascii_case(value.trim())) => {
                unknown_game = Some((line, value));
            }
            "#GOLLY" => {
                pattern.set_rule(value, &line);
                has_own_name = true;
            }
            "#RULE" if pattern.rule.is_none() => pattern.set_rule(value, &line),
            _ => {}
        }
    }
    if let Some((line, game)) = unknown_game.filter(|_| !has_rule && !has_own_name) {
        let cause = format!("the rule is of MCell's family {}, which we lack", quoted(game.trim()));
        return Err(line.wrong(cause, "give the same rule with `rule`, such as WireWorld or a .rule file"));
    }
    if let Some((width, height)) = board.filter(|&(width, height)| width.min(height) > 0) {
        let join = if wraps { Join::TORUS } else { Join::Nothing };
        pattern.surface = Some(Surface { join, width: width as u64, height: height as u64 });
        // MCell centres the pattern on its board, and the board on 0, 0.
        let offset = |board: i64, own: i64| ((board + 1 - own) / 2).max(0) - board / 2;
        if let Some(own) = pattern.cells.bounds() {
            pattern.cells.move_by(offset(width, own.width), offset(height, own.height));
        }
        pattern.is_placed = true;
    }
    Ok(())
}
