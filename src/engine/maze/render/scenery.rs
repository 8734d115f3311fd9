//! A game's rendering data: its art in the output palette, its lens and its overlays.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::atlas::Atlas;
use super::camera::Lens;
use super::heights::skins::Skins;
use super::sky::Sky;
use super::sprites::Sprite;
use crate::engine::game::story::Story;
use crate::engine::hud::{Hud, Inks, OwnArt};
use crate::engine::maze::level::Surface;
use crate::engine::maze::sprite_list::FIRST_IN_HAND;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::counted;
use crate::util::choices::choices;
use crate::util::threads::Prefetch;

choices!(Look { Textured = "textured", Flat = "flat", Classic = "classic" });

pub struct Scenery {
    pub art: Art,
    /// Indexed by the walls' surface numbers.
    pub surfaces: Vec<Surface>,
    pub lens: Lens,
    /// The size of the frames that were asked for, which decides the detail of the art in whole numbers.
    pub view_size: Size,
    pub look: Look,
    pub overlays: Overlays,
    /// Sprite statistics, collected only on request.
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
    /// Set for the view from above.
    pub top: Option<TopArt>,
    pub palette: Palette,
    pub atlas: Prefetch<Atlas>,
    /// The same textures for the levels that have heights, if any do.
    pub skins: Option<Skins>,
    pub sky: Option<Sky>,
    pub sprites: Vec<Sprite>,
    pub inks: Inks,
    pub own_hud: OwnArt,
    /// Each surface's colour on the automap.
    pub surface_inks: Vec<u8>,
}

/// Pictures of one small size, for the view from above.
pub struct TopArt {
    /// In the order of the atlas, and of [`Art::sprites`].
    pub textures: Vec<Frame>,
    pub sprites: Vec<Frame>,
    /// Facing down, left, right and up.
    pub player: [Frame; 4],
}

impl Art {
    pub fn hud<'a>(&'a self, story: &'a Story, size: Size, time_unit: &'static str) -> Hud<'a> {
        let weapon = |index: usize| &self.sprites[FIRST_IN_HAND + index].picture;
        // No sprites are built for a game that shows neither sprites nor a HUD.
        let weapons = (!self.sprites.is_empty()).then(|| std::array::from_fn(weapon));
        Hud { story, inks: self.inks, size, weapons, own: self.own_hud.frames(size, &self.palette), time_unit }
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
