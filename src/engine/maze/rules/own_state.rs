//! What a game with rules of its own adds to the state in real time.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::player::Player;
use super::progress::Progress;
use crate::engine::maze::level::Level;

#[derive(Clone, Default)]
pub struct OwnState {
    pub counters: Vec<i64>,
    /// By index, each level that rules have changed.
    pub changed_levels: BTreeMap<usize, Arc<Level>>,
    /// The number of the rule that applied last, or 0.
    pub last_rule: i64,
    /// The calls of `random` so far.
    pub draws: i64,
    /// The point that the player was last on.
    pub underfoot: Option<DVec2>,
    /// The point that the player last walked into, and when. Pressing on against it is one bump.
    pub last_bump: Option<(DVec2, u64)>,
    /// A step aside lasts several ticks, and only its first chooses a reply.
    pub was_strafing: bool,
    /// What `r` goes back to.
    pub checkpoint: Option<Arc<(Player, Progress, Vec<i64>)>>,
}

impl OwnState {
    /// A level as it now is.
    pub fn level<'a>(&'a self, levels: &'a [Level], index: usize) -> &'a Level {
        self.changed_levels.get(&index).map_or(&levels[index], Arc::as_ref)
    }
}
