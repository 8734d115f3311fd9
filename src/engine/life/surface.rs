//! A bounded grid and its topology, in the notation that Golly uses after a rule.

use std::fmt;

use crate::problem::quoted;
use crate::util::choices::choices;

choices!(Edge { Dead = "dead", Wrap = "wrap", Open = "open" });

/// Golly's own limit.
const MAX_SIDE: u64 = 2_000_000_000;

/// How the edges are joined. Each pair is for the top and bottom edges, then for the sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Nothing,
    /// To the opposite edge: reversed if twisted, and then shifted.
    Opposite {
        twists: [bool; 2],
        shifts: [i64; 2],
    },
    /// The top is joined to the left side, and the bottom to the right, which makes a sphere.
    Adjacent,
}

impl Join {
    pub const TORUS: Self = Self::Opposite { twists: [false; 2], shifts: [0; 2] };
}

/// A side of 0 is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub join: Join,
    pub width: u64,
    pub height: u64,
}

/// A parsed width or height, such as `40*+1`.
#[derive(Clone, Copy)]
struct Side {
    cells: u64,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let plain = text.replace(['*', ' '], "");
        let (cells, shift) = plain.find(['+', '-']).map_or((&*plain, "0"), |sign| plain.split_at(sign));
        let shift: i32 = shift.parse().ok()?;
        Some(Self { cells: cells.parse().ok()?, is_twisted: text.contains('*'), shift: shift.into() })
    }
}

impl Surface {
    pub fn is_endless(self) -> bool {
        self.width.min(self.height) == 0
    }

    /// Reads what follows a rule's colon.
    pub fn parse(text: &str) -> Result<Self, String> {
        let wrong = |fault: &str| Err(format!("the surface {} {fault}", quoted(text)));
        let Some((kind, sides)) = text.trim().split_at_checked(1) else { return wrong("has no letter and size") };
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        let (Some(width), Some(height)) = (Side::parse(width), Side::parse(height)) else {
            return wrong("has no width and height");
        };
        let twists = [width.is_twisted, height.is_twisted];
        let shifts = [width.shift, height.shift];
        let is_shifted = shifts != [0; 2];
        let kind = kind.to_ascii_uppercase();
        let join = match &*kind {
            "P" => Join::Nothing,
            "T" if !shifts.contains(&0) => return wrong("shifts both pairs of edges, and only one may be shifted"),
            "T" => Join::Opposite { twists, shifts },
            "K" if twists[0] == twists[1] => return wrong("needs a * after either its width or its height"),
            "K" => {
                // On a Klein bottle all shifts are equivalent, and only a twisted edge of even length can have one.
                let shift = |side: Side| i64::from(side.is_twisted && side.shift != 0 && side.cells.is_multiple_of(2));
                Join::Opposite { twists, shifts: [shift(width), shift(height)] }
            }
            "C" => Join::Opposite { twists: [true; 2], shifts: [0; 2] },
            "S" if width.cells != height.cells => return wrong("is a sphere, which is as high as it is wide"),
            "S" => Join::Adjacent,
            _ => return wrong("does not start with P, T, K, C or S"),
        };
        let surface = Self { join, width: width.cells, height: height.cells };
        if twists.contains(&true) && kind != "K" {
            wrong("has a *, which only a Klein bottle has")
        } else if is_shifted && kind != "T" && kind != "K" {
            wrong("has a shift, which only a torus or a Klein bottle has")
        } else if surface.is_endless() && !surface.is_plain() {
            wrong("has a side of 0, which only a plane or an unshifted torus has")
        } else if surface.is_endless() && surface.width.max(surface.height) > MAX_SIDE {
            wrong(&format!("has a side past the limit of {MAX_SIDE}"))
        } else {
            Ok(surface)
        }
    }

    /// Whether it is a plane or a torus with no shift.
    pub fn is_plain(self) -> bool {
        matches!(self.join, Join::Nothing | Join::TORUS)
    }

    /// The cell that a position maps to, even from past an edge. Both are relative to the top left cell.
    pub fn cell_at(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (width, height) = (self.width as i64, self.height as i64);
        let laps = |at: i64, side: i64| at.checked_div_euclid(side).unwrap_or(0);
        let (laps_across, laps_down) = (laps(x, width), laps(y, height));
        match self.join {
            _ if (laps_across, laps_down) == (0, 0) => Some((x, y)),
            Join::Nothing => None,
            Join::Opposite { twists, shifts } => {
                let along = |at: i64, side: i64, laps: i64, pair: usize| {
                    let moved = match (twists[pair], laps % 2) {
                        (false, _) => at + laps * shifts[pair],
                        (true, 0) => at,
                        // Golly shifts this way, though the drawing in its help shows the other.
                        (true, _) => side - 1 - at - shifts[pair],
                    };
                    moved.checked_rem_euclid(side).unwrap_or(at)
                };
                Some((along(x, width, laps_down, 0), along(y, height, laps_across, 1)))
            }
            Join::Adjacent => {
                let (x, y) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
                // Past a corner is the corner itself.
                Some(if laps_across != 0 && laps_down != 0 { (x, y) } else { (y, x) })
            }
        }
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = self;
        match self.join {
            Join::Nothing => write!(f, ":P{width},{height}"),
            Join::Adjacent => write!(f, ":S{width}"),
            Join::Opposite { twists: [true, true], .. } => write!(f, ":C{width},{height}"),
            Join::Opposite { twists, shifts } => {
                let marks = |pair: usize| {
                    let shift = if shifts[pair] == 0 { String::new() } else { format!("{:+}", shifts[pair]) };
                    if twists[pair] { format!("*{shift}") } else { shift }
                };
                let kind = if twists.contains(&true) { 'K' } else { 'T' };
                write!(f, ":{kind}{width}{},{height}{}", marks(0), marks(1))
            }
        }
    }
}
