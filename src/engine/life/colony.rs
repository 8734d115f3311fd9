//! A universe with its rule, and the part of it that shows.

use std::sync::Arc;

use super::rule::{Rule, Surface};
use super::universe::{STEPS_A_SQUARE, Streak, Universe, Window, set_bits};
use crate::choices::choices;
use crate::engine::Scene;
use crate::engine::moves::Input;
use crate::pixel::{Frame, Palette, Ramp, Rgb, ramp};

choices!(Edge { Dead = "dead", Wrap = "wrap", Open = "open" });

/// Of a dead cell, and of a live one.
pub fn colours() -> [Rgb; 2] {
    [ramp(Ramp::Blue, 1), ramp(Ramp::Green, 6)]
}

#[derive(Clone)]
pub struct Life {
    universe: Universe,
    /// For even and odd generations.
    rules: [Rule; 2],
    pub rule: Rule,
    /// None for an open edge.
    pub surface: Option<Surface>,
    pub generation: u64,
    /// The board, or for an open edge the pattern's own rectangle.
    pub home: Window,
    /// The cells that a frame shows.
    pub window: Window,
    palette: Arc<Palette>,
    pub dead: u8,
    pub live: u8,
}

impl Life {
    pub fn new(universe: Universe, rule: Rule, surface: Option<Surface>, home: Window, palette: Palette) -> Self {
        let rules = if surface.is_none_or(Surface::is_endless) { rule.with_dead_background() } else { [rule; 2] };
        let [dead, live] = distinct_colours(&palette);
        Self { universe, rules, rule, surface, generation: 0, home, window: home, palette: palette.into(), dead, live }
    }

    pub fn edge(&self) -> Edge {
        match self.surface {
            None => Edge::Open,
            Some(surface) if surface.wraps => Edge::Wrap,
            Some(_) => Edge::Dead,
        }
    }

    pub fn is_endless(&self) -> bool {
        self.surface.is_none_or(Surface::is_endless)
    }

    /// Whether the rule gives birth to the endless background, so that all the rest is shown inverted.
    pub fn is_inverted(&self) -> bool {
        self.rules[0] != self.rule
    }

    /// The rectangle round all the live cells.
    pub fn bounds(&self) -> Option<Window> {
        self.universe.bounds()
    }

    /// A copy that draws the same frame, and holds no more of the universe than the frame shows.
    pub fn picture(&self) -> Self {
        Self { universe: self.universe.seen_through(self.window), palette: self.palette.clone(), ..*self }
    }

    /// About how long so many generations take, in the steps that [`crate::limits::STEPS_PER_BYTE`] counts.
    pub fn steps_to_run(&self, generations: u64) -> u64 {
        const BORN_OF_ONE_OR_TWO: u16 = 0b110;
        let new_squares = if self.surface.is_some() {
            0
        } else if self.rule.birth & BORN_OF_ONE_OR_TWO != 0 {
            // Such a rule fills the plane at a cell a generation. This is the mean area over the run.
            (2 * generations / 64).pow(2) / 3
        } else {
            // A gun sends a glider into a new square every few hundred generations.
            generations / 512
        };
        generations.saturating_mul(self.universe.steps_a_generation() + new_squares * STEPS_A_SQUARE)
    }

    pub fn population(&self) -> u64 {
        self.universe.population()
    }

    pub fn streaks(&self) -> Vec<Streak> {
        self.universe.streaks()
    }
}

/// The palette's nearest to our two colours; or, if those are one, that and the least like it.
fn distinct_colours(palette: &Palette) -> [u8; 2] {
    let [dead, live] = colours().map(|colour| palette.nearest(colour));
    let contrast = |number: &u8| palette.lab(*number).distance_squared(palette.lab(dead)).to_bits();
    let unlike = (1..=palette.colours().len() as u8).max_by_key(contrast).filter(|&unlike| unlike != dead);
    if dead != live { [dead, live] } else { unlike.map_or([0, live], |unlike| [dead, unlike]) }
}

impl Scene for Life {
    fn palette(&self) -> Palette {
        (*self.palette).clone()
    }

    fn step(&mut self, _: Input) {
        self.universe.step(self.rules[(self.generation % 2) as usize]);
        self.generation += 1;
    }

    fn draw(&self, frame: &mut Frame) {
        frame.fill(self.dead);
        self.universe.for_each_word(|x, y, word| {
            // A cell before the window wraps round to a huge number, which the frame ignores.
            set_bits(word).for_each(|bit| {
                frame.set((x + bit - self.window.left) as usize, (y - self.window.top) as usize, self.live);
            });
        });
    }
}
