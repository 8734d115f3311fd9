//! Plays a script up to any time.

use crate::engine::Game;
use crate::engine::moves::{Input, Script};
use crate::util::cancel;

/// A game and the inputs that are still to come.
pub struct Playback<G> {
    game: G,
    inputs: std::iter::Peekable<Box<dyn Iterator<Item = Input> + Send>>,
    tick: u64,
}

impl<G: Game> Playback<G> {
    pub fn new(game: G, script: Script) -> Self {
        let inputs: Box<dyn Iterator<Item = Input> + Send> = Box::new(script.inputs());
        Self { game, inputs: inputs.peekable(), tick: 0 }
    }

    /// The game as it looks at a time, in ticks, that is no earlier than the last one asked for.
    pub fn at(&mut self, time: f64) -> G {
        const ROUNDING: f64 = 1e-6;
        while let Some(input) = self.inputs.next_if(|_| (self.tick + 1) as f64 <= time + ROUNDING) {
            cancel::check();
            self.game.step(input);
            self.tick += 1;
        }
        let mut shown = self.game.clone();
        let share = time - self.tick as f64;
        if let Some(&next) = self.inputs.peek().filter(|_| share > ROUNDING) {
            shown.glide(next, share);
        }
        shown
    }
}
