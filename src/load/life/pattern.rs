//! Pattern files: RLE, `.cells`, and Life 1.05 and 1.06.

use rustc_hash::FxHashSet;

use crate::book::Allowance;
use crate::engine::life::rule::{RULE_HELP, Rule, Surface};
use crate::engine::life::universe::{Streak, Window};
use crate::limits;
use crate::problem::{Fault, Place, Problem, Result, quoted};

/// No coordinate or count in a file is larger.
const FARTHEST: i64 = 1 << 31;
const MOST_LIVE_CELLS: i64 = 1 << 28;
/// Each square of 64×64 with a live cell in it costs half a kilobyte.
const MOST_SQUARES: i64 = 1 << 23;
const SMALLER_PATTERN: &str = "use a smaller pattern, or unpack it if it is gzipped";

#[derive(Debug, Default)]
pub struct Pattern {
    pub streaks: Vec<Streak>,
    pub rule: Option<(Rule, Option<Surface>)>,
    /// The rectangle that the file says the pattern is in.
    pub declared: Option<Window>,
    /// Whether the file says where that is. If not, a bounded universe takes it in the middle.
    pub is_placed: bool,
    alive: i64,
    /// The squares of 64×64 that have a live cell, by column and row.
    squares: FxHashSet<(i64, i64)>,
    allowance: Allowance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Cells,
    Life105,
    Life106,
    /// One of Golly's formats that we do not read.
    Other(&'static str),
}

impl Format {
    /// Tells a pattern file by its first lines, or failing that by its extension.
    pub fn of(text: &str, extension: &str) -> Option<Self> {
        let first = text.trim_start();
        let body = first.lines().find(|line| !line.starts_with('#') && !line.trim().is_empty()).unwrap_or_default();
        Some(match extension {
            _ if first.starts_with("#Life 1.06") => Self::Life106,
            _ if first.starts_with("#Life") => Self::Life105,
            _ if first.starts_with("[M2]") => Self::Other("macrocell"),
            _ if first.starts_with("#MCell") => Self::Other("MCell"),
            _ if body.replace(' ', "").to_lowercase().starts_with("x=") && body.contains(['y', 'Y']) => Self::Rle,
            _ if first.starts_with('!') => Self::Cells,
            "rle" => Self::Rle,
            "cells" => Self::Cells,
            "lif" | "life" => Self::Life105,
            _ => return None,
        })
    }
}

struct Line<'a> {
    text: &'a str,
    number: usize,
    file: &'a Place,
}

impl Line<'_> {
    fn place(&self) -> Place {
        self.file.cell(format!("line {}", self.number))
    }

    fn too_large(&self, what: &str, limit: i64) -> Problem {
        self.place().too_large(what, limit, "use a smaller pattern")
    }

    fn integer(&self, text: &str) -> Result<i64> {
        let wrong = |_| self.place().wrong(format!("{} is not a whole number", quoted(text.trim())), "mend this line");
        let value: i128 = text.trim().parse().map_err(wrong)?;
        if value.abs() > FARTHEST.into() { Err(self.too_large(text.trim(), FARTHEST)) } else { Ok(value as i64) }
    }

    fn point(&self, text: &str) -> Result<(i64, i64)> {
        let (x, y) = text.trim().split_once([' ', '\t', ',']).unwrap_or((text, ""));
        Ok((self.integer(x)?, self.integer(y)?))
    }
}

impl Pattern {
    /// `has_rule` says that a flag gives the rule, so that the file's own need not be one of ours.
    pub fn parse(text: &str, format: Format, has_rule: bool, allowance: &Allowance, file: &Place) -> Result<Self> {
        let lines = text.lines().zip(1..).map(|(text, number)| Line { text: text.trim_end(), number, file });
        let mut pattern = Self { allowance: allowance.clone(), ..Self::default() };
        match format {
            Format::Rle => pattern.read_rle(lines, has_rule, file)?,
            Format::Other(name) => {
                return Err(
                    file.wrong(format!("this is a {name} file, which we do not read"), "save it as RLE from Golly")
                );
            }
            _ => pattern.read_plain(lines, format, has_rule)?,
        }
        Ok(pattern)
    }

    fn push(&mut self, streak: Streak, line: &Line<'_>) -> Result<()> {
        self.alive += streak.length;
        if self.alive > MOST_LIVE_CELLS {
            return Err(line.too_large("the number of live cells", MOST_LIVE_CELLS));
        }
        self.allowance
            .check(self.alive as u64, limits::LIVE_CELLS_PER_BYTE, "cells")
            .map_err(|excess| excess.at(&line.place(), "the number of live cells", SMALLER_PATTERN))?;
        let last_square = |streak: &Streak| ((streak.x + streak.length - 1) >> 6, streak.y >> 6);
        let (last_col, row) = last_square(&streak);
        let known = self.streaks.last().map(last_square);
        for square in (streak.x >> 6..=last_col).map(|col| (col, row)).filter(|&square| Some(square) != known) {
            self.add_square(square, line)?;
        }
        self.streaks.push(streak);
        Ok(())
    }

    fn add_square(&mut self, square: (i64, i64), line: &Line<'_>) -> Result<()> {
        self.squares.insert(square);
        if self.squares.len() as i64 > MOST_SQUARES {
            return Err(line.too_large("the number of squares of 64x64 with a live cell", MOST_SQUARES));
        }
        self.allowance
            .check(self.squares.len() as u64 * 64 * 64, limits::PATTERN_ROOM_PER_BYTE, "cells")
            .map_err(|excess| excess.at(&line.place(), "the room that the pattern spreads over", SMALLER_PATTERN))
    }

    fn set_rule(&mut self, text: &str, has_rule: bool, line: &Line<'_>) -> Result<()> {
        match Rule::parse(text) {
            Err(cause) if !has_rule => return Err(line.place().wrong(cause, RULE_HELP)),
            parsed => self.rule = parsed.ok(),
        }
        Ok(())
    }

    fn read_rle<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>, has_rule: bool, file: &Place) -> Result<()> {
        let mut corner = (0, 0);
        let mut x = 0;
        let mut y = 0;
        let mut count = None::<i64>;
        for line in lines {
            let text = line.text.trim_start();
            if let Some(comment) = text.strip_prefix('#') {
                if let Some((_, place)) = comment.strip_prefix("CXRLE").and_then(|rest| rest.split_once("Pos=")) {
                    corner = line.point(place.split(' ').next().unwrap_or_default())?;
                    self.is_placed = true;
                } else if let Some(rule) = comment.strip_prefix("r ") {
                    self.set_rule(rule, has_rule, &line)?;
                }
                continue;
            }
            if text.starts_with(['x', 'X']) && text.contains('=') {
                self.read_rle_header(&line, corner, has_rule)?;
                continue;
            }
            for tag in text.chars().filter(|c| !c.is_whitespace()) {
                if let Some(digit) = tag.to_digit(10) {
                    count = Some(count.unwrap_or(0) * 10 + i64::from(digit));
                } else {
                    let length = count.take().unwrap_or(1);
                    match tag {
                        'b' | '.' => x += length,
                        'o' | 'A' | 'x' | 'y' | 'z' => {
                            self.push(Streak { x: corner.0 + x, y: corner.1 + y, length }, &line)?;
                            x += length;
                        }
                        '$' => (x, y) = (0, y + length),
                        '!' => return Ok(()),
                        _ => {
                            return Err(line.place().wrong(
                                format!("{tag:?} is no cell of a two-state pattern"),
                                "RLE has b for dead, o for alive and $ for a new row",
                            ));
                        }
                    }
                }
                if count.unwrap_or(0).max(x).max(y) > FARTHEST {
                    return Err(line.too_large("a count", FARTHEST));
                }
            }
        }
        // With no `!`, only the header's height can show that the file is whole.
        match self.declared {
            Some(declared) if y + 1 < declared.height || count.is_some() => {
                Err(file.problem(Fault::Damaged, "the pattern is cut short", "get a fresh copy, or end it with !"))
            }
            _ => Ok(()),
        }
    }

    fn read_rle_header(&mut self, line: &Line<'_>, (left, top): (i64, i64), has_rule: bool) -> Result<()> {
        let rule_at = line.text.to_ascii_lowercase().find("rule").unwrap_or(line.text.len());
        let (sides, rule) = line.text.split_at(rule_at);
        let mut sides = sides.split(',').filter_map(|field| field.split_once('=')).map(|(_, side)| line.integer(side));
        if let (Some(width), Some(height)) = (sides.next().transpose()?, sides.next().transpose()?) {
            self.declared = (width.min(height) > 0).then_some(Window { left, top, width, height });
        }
        rule.split_once('=').map_or(Ok(()), |(_, rule)| self.set_rule(rule, has_rule, line))
    }

    fn read_plain<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>, format: Format, has_rule: bool) -> Result<()> {
        let mut left = 0;
        let mut y = 0;
        let mut width = 0;
        self.is_placed = format != Format::Cells;
        for line in lines {
            if let Some(place) = line.text.strip_prefix("#P") {
                (left, y) = if place.is_empty() { (0, 0) } else { line.point(place)? };
            } else if let Some(rule) = line.text.strip_prefix("#R") {
                self.set_rule(rule, has_rule, &line)?;
            } else if line.text.starts_with(['#', '!']) || line.text.is_empty() && format != Format::Cells {
            } else if format == Format::Life106 {
                let (x, y) = line.point(line.text)?;
                self.push(Streak { x, y, length: 1 }, &line)?;
            } else {
                for (x, cell) in (left..).zip(line.text.chars()) {
                    match cell {
                        '.' | ' ' => {}
                        'O' | 'o' | '*' | 'X' | 'x' => self.push(Streak { x, y, length: 1 }, &line)?,
                        _ => {
                            return Err(line.place().wrong(
                                format!("{cell:?} is not a cell"),
                                "write . for a dead cell and O or * for a live one",
                            ));
                        }
                    }
                }
                y += 1;
                width = width.max(line.text.len() as i64);
            }
        }
        self.declared = (format == Format::Cells && width > 0).then_some(Window { left: 0, top: 0, width, height: y });
        Ok(())
    }
}
