//! How a game is drawn: its art in the output's palette, its lens, and what is laid over the view.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::atlas::Atlas;
use super::camera::Lens;
use super::sprites::Sprite;
use crate::choices::choices;
use crate::engine::maze::level::Surface;
use crate::pixel::{Palette, Ramp, ramp};
use crate::problem::counted;
use crate::threads::Ahead;

choices!(Look { Textured = "textured", Flat = "flat", Classic = "classic" });

pub struct Scenery {
    pub art: Art,
    /// What each of the walls' surface numbers is covered with.
    pub surfaces: Vec<Surface>,
    pub lens: Lens,
    pub look: Look,
    pub overlays: Overlays,
    /// Kept only if someone will read it.
    pub tally: Option<Arc<SpriteTally>>,
}

#[derive(Clone, Copy)]
pub struct Overlays {
    pub hud: bool,
    pub minimap: bool,
    /// Sprites show through walls.
    pub xray: bool,
}

/// Everything that is drawn, mapped once to the output's palette.
pub struct Art {
    pub palette: Palette,
    pub atlas: Ahead<Atlas>,
    pub sprites: Vec<Sprite>,
    pub inks: Inks,
    /// The colour that stands for each surface on a plan.
    pub surface_inks: Vec<u8>,
}

/// The colours of the HUD and the plan.
pub struct Inks {
    pub black: u8,
    pub white: u8,
    pub panel: u8,
    pub red: u8,
    pub gold: u8,
    pub green: u8,
    pub cyan: u8,
}

impl Inks {
    pub fn of(palette: &Palette) -> Self {
        let ink = |hue, shade| palette.nearest(ramp(hue, shade));
        Self {
            black: ink(Ramp::Grey, 0),
            white: ink(Ramp::Grey, 10),
            panel: ink(Ramp::Grey, 2),
            red: ink(Ramp::Red, 7),
            gold: ink(Ramp::Gold, 4),
            green: ink(Ramp::Green, 6),
            cyan: ink(Ramp::Blue, 7),
        }
    }
}

/// How many sprites were drawn and how many culled, over all the frames so far.
#[derive(Default)]
pub struct SpriteTally {
    frames: AtomicUsize,
    drawn: AtomicUsize,
    culled: AtomicUsize,
}

impl SpriteTally {
    pub fn add_frame(&self, drawn: usize, culled: usize) {
        self.frames.fetch_add(1, Ordering::Relaxed);
        self.drawn.fetch_add(drawn, Ordering::Relaxed);
        self.culled.fetch_add(culled, Ordering::Relaxed);
    }
}

impl std::fmt::Display for SpriteTally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let read = |count: &AtomicUsize| count.load(Ordering::Relaxed);
        let frames = counted(read(&self.frames), "frame");
        write!(f, "sprites: {} drawn, {} culled, in {frames}", read(&self.drawn), read(&self.culled))
    }
}
