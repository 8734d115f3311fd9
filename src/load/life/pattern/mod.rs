//! Pattern files: RLE, `.cells`, Life 1.05 and 1.06, macrocell and MCell.

mod macrocell;
mod mcell;
mod plain;
mod rle;
mod runs;

use rustc_hash::FxHashSet;

use super::cells::Cells;
use super::line::{SourceLine, lines};
use crate::book::Budget;
use crate::engine::life::{Surface, Window};
use crate::problem::{Place, Result};
use crate::util::limits;

const MAX_LIVE_CELLS: u64 = 1 << 28;
/// A pattern's extent is measured in squares of this side.
const SQUARE_SIDE: i64 = 64;
/// Each square with a live cell in it costs about half a kilobyte.
const MAX_SQUARES: u64 = 1 << 23;
const SMALLER_PATTERN: &str = "use a smaller pattern, or unpack it if it is gzipped";

#[derive(Debug, Default)]
pub struct Pattern {
    pub cells: Cells,
    /// The rule's text, and its location in the file.
    pub rule: Option<(String, Place)>,
    /// A surface that the file gives separately from its rule.
    pub surface: Option<Surface>,
    /// The text of a `.rule` file that follows the cells, with the number of its first line.
    pub definition: Option<(String, usize)>,
    /// The rectangle that the file says the pattern is in.
    pub declared: Option<Window>,
    /// Whether the file gives the pattern's position. If not, it is centred in a bounded universe.
    pub is_placed: bool,
    /// Each new highest state, and where it first appeared.
    pub highest_states: Vec<(u8, Place)>,
    alive: u64,
    /// The squares that have a live cell.
    squares: FxHashSet<(i64, i64)>,
    budget: Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Cells,
    Life105,
    Life106,
    Macrocell,
    MCell,
}

impl Format {
    pub fn of_header(text: &str) -> Option<Self> {
        let first = text.trim_start();
        let body = first.lines().find(|line| !line.starts_with('#') && !line.trim().is_empty()).unwrap_or_default();
        let is_rle = body.replace(' ', "").to_lowercase().starts_with("x=") && body.contains(['y', 'Y']);
        let starts = [
            ("#Life 1.06", Self::Life106),
            ("#Life", Self::Life105),
            ("[M2]", Self::Macrocell),
            ("#MCell", Self::MCell),
            ("!", Self::Cells),
        ];
        let by_start = starts.into_iter().find(|(start, _)| first.starts_with(start));
        by_start.map(|(_, format)| format).or(is_rle.then_some(Self::Rle))
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "rle" => Self::Rle,
            "cells" => Self::Cells,
            "lif" | "life" => Self::Life105,
            "mc" => Self::Macrocell,
            "mcl" => Self::MCell,
            _ => return None,
        })
    }
}

impl Pattern {
    /// With `has_rule` a flag gives the rule, so the file's own rule need not be supported.
    pub fn parse(text: &str, format: Format, has_rule: bool, budget: &Budget, file: &Place) -> Result<Self> {
        let lines = lines(text, 1, file);
        let mut pattern = Self::with_budget(budget);
        match format {
            Format::Rle => rle::read(&mut pattern, text, file)?,
            Format::Macrocell => macrocell::read(&mut pattern, lines, file)?,
            Format::MCell => mcell::read(&mut pattern, lines, has_rule)?,
            Format::Cells | Format::Life105 | Format::Life106 => plain::read(&mut pattern, lines, format)?,
        }
        Ok(pattern)
    }

    /// A pattern with a live cell at each x and y. No two may be the same.
    pub(super) fn of_points(points: impl Iterator<Item = (i64, i64)>, budget: &Budget, place: &Place) -> Result<Self> {
        let mut pattern = Self::with_budget(budget);
        for (x, y) in points {
            pattern.squares.extend(pattern.cells.push(x, y, &[1]).into_iter().flat_map(|cell| cell.tiles(SQUARE_SIDE)));
            pattern.alive += 1;
        }
        pattern.check_size(pattern.alive, pattern.squares.len() as u64, || place.clone())?;
        Ok(pattern)
    }

    fn with_budget(budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..Self::default() }
    }

    /// Merges in a later part of the same file.
    fn append(&mut self, later: Self, file: &Place) -> Result<()> {
        self.cells.append(later.cells);
        self.highest_states.extend(later.highest_states);
        self.rule = later.rule.or(self.rule.take());
        self.alive += later.alive;
        self.squares.extend(later.squares);
        self.check_size(self.alive, self.squares.len() as u64, || file.clone())
    }

    /// Adds a row of cells starting at `x`, `y`.
    fn push(&mut self, x: i64, y: i64, states: &[u8], line: &SourceLine<'_>) -> Result<()> {
        let Some(window) = self.cells.push(x, y, states) else { return Ok(()) };
        // A chunk's count fits in a byte, which lets the loop vectorise.
        let count = |states: &[u8]| states.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        self.alive += states.chunks(128).map(|states| u64::from(count(states))).sum::<u64>();
        self.squares.extend(window.tiles(SQUARE_SIDE));
        self.check_size(self.alive, self.squares.len() as u64, || line.place())
    }

    /// Fails if this many live cells or occupied squares exceed the limits or the budget.
    fn check_size(&self, alive: u64, squares: u64, place: impl Fn() -> Place) -> Result<()> {
        const LIVE_CELLS: &str = "the number of live cells";
        let too_large = |what: &str, limit| Err(place().too_large(what, limit, "use a smaller pattern"));
        if alive > MAX_LIVE_CELLS {
            return too_large(LIVE_CELLS, MAX_LIVE_CELLS);
        }
        if squares > MAX_SQUARES {
            return too_large("the number of squares of 64x64 with a live cell", MAX_SQUARES);
        }
        let room = squares * (SQUARE_SIDE * SQUARE_SIDE) as u64;
        let check = |what: &str, cells, per_byte| {
            self.budget.check(cells, per_byte, "cells").map_err(|excess| excess.at(&place(), what, SMALLER_PATTERN))
        };
        check(LIVE_CELLS, alive, limits::LIVE_CELLS_PER_BYTE)?;
        check("the room that the pattern spreads over", room, limits::PATTERN_ROOM_PER_BYTE)
    }

    fn set_rule(&mut self, text: &str, line: &SourceLine<'_>) {
        self.rule = Some((text.trim().to_owned(), line.place()));
    }

    fn note_state(&mut self, state: u8, line: &SourceLine<'_>) {
        if self.highest_states.last().map_or(1, |&(highest, _)| highest) < state {
            self.highest_states.push((state, line.place()));
        }
    }
}
