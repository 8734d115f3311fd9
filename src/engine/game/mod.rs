//! The rules that every kind of game shares.

pub mod interpreter;
pub mod outcome;
pub mod question;
pub mod relief;
pub mod rulebook;
pub mod story;
pub mod walk;

use crate::engine::moves::TICKS_PER_SECOND;

/// Up to this many cells away a shotgun does its whole damage.
pub const SHOTGUN_RANGE: i64 = 4;
/// The HUD has room for three digits.
pub const MAX_ROUNDS: i64 = 999;
pub const MAX_HEALTH: i64 = 999;
/// And for two.
pub const MAX_LIVES: i64 = 99;

/// In real time, a turn is a quarter of a second.
pub const TICKS_PER_TURN: u32 = TICKS_PER_SECOND / 4;

/// Which rules a game is played by. It is decided once, when the input is loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    RealTime,
    /// A compiled workbook's rules: whole steps, doors that open at once, and nothing else moves.
    Walk,
    Turns,
}
