//! The player's progress through a game's story.

use glam::DVec2;

use crate::engine::calc::Entries;
use crate::engine::game::question::Prompt;
use crate::engine::game::story::Interaction;
use crate::engine::hud::Tally;

/// An object on the current level that has an interaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interactable {
    Thing(u32),
    /// By its number in the level's wall interactions.
    Wall(u32),
    /// By its number among the terrain's triggers.
    Switch(u32),
}

impl Interactable {
    /// The object's key in [`Progress::done`].
    pub fn key(self, level: usize) -> i64 {
        let own = match self {
            Self::Thing(number) => 4 * i64::from(number),
            Self::Wall(number) => 4 * i64::from(number) + 1,
            Self::Switch(number) => 4 * i64::from(number) + 2,
        };
        (level as i64) << 34 | own
    }
}

/// The question that the player is at.
#[derive(Clone, Copy)]
pub struct Asked {
    pub by: Interactable,
    pub prompt: Prompt<i64>,
    /// It was answered rightly in this tick.
    pub is_unspent: bool,
}

#[derive(Clone, Default)]
pub struct Progress {
    /// Counts, by item id.
    pub items: Entries,
    pub done: Entries,
    /// The page of speech that shows, or 0; and where the player stood when it began.
    pub page: i64,
    pub spoken_at: DVec2,
    pub asked: Option<Asked>,
    /// The story's ending, or 0.
    pub ending: i64,
    /// The tick at which this level was first entered, and the tally of the one before.
    pub level_began: u64,
    pub last_tally: Option<Tally<i64>>,
    /// The total for all earlier levels.
    pub earlier: Tally<i64>,
}

impl Progress {
    pub fn complete(&mut self, key: i64, interaction: &Interaction) {
        self.done.set(key, 1);
        interaction.add_gifts(&mut self.items);
    }

    /// A counter that grows with each completed interaction and each new kind of item.
    pub fn count(&self) -> usize {
        self.done.keys().len() + self.items.keys().len()
    }
}
