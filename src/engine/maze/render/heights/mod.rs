//! Drawing a level with heights. Each column goes from near to far, and keeps the rows that are still open.

mod column;
mod figures;
pub mod light;
mod paint;
mod planes;
pub mod skins;

pub use figures::Figure;

use self::column::{Caster, Scene};
use self::paint::{Cells, Painter};
use super::camera::Camera;
use super::scenery::Art;
use crate::engine::maze::geometry::Doors;
use crate::engine::maze::heights::{Span, Terrain};
use crate::pixel::Frame;

pub struct View<'a> {
    pub camera: &'a Camera,
    pub eye: f64,
    pub terrain: &'a Terrain,
    pub heights: &'a [Span],
    pub doors: &'a Doors,
    pub art: &'a Art,
    /// Figures show through walls.
    pub xray: bool,
}

/// Gives how many of the figures showed.
pub fn draw(frame: &mut Frame, view: &View<'_>, figures: impl Iterator<Item = Figure>) -> usize {
    let View { camera, eye, terrain, heights, doors, art, xray } = *view;
    let Some(skins) = &art.skins else { return 0 };
    let width = frame.width();
    crate::cpu::tuned(
        #[inline(always)]
        || {
            let mut painter = Painter::new(camera, eye, skins, art.sky.as_ref());
            let mut caster =
                Caster::new(Scene { terrain, heights, doors, first_room: terrain.room_at(camera.pos) }, width);
            for (x, slope) in camera.lens.slopes(width).into_iter().enumerate() {
                caster.cast(Cells { pixels: &mut frame.pixels_mut()[x..], width }, camera.ray(slope), &mut painter);
            }
            figures::draw(frame, figures, &art.sprites, &mut caster.behind, &painter, xray)
        },
    )
}
