//! Draws a level with heights. Borders are drawn front to back, and each column tracks its uncovered rows.

mod billboards;
mod borders;
mod columns;
pub mod light;
mod paint;
mod planes;
pub mod skins;

pub use billboards::Billboard;

use self::borders::BorderRenderer;
use self::columns::Columns;
use self::paint::Painter;
use super::camera::Camera;
use super::scenery::Art;
use crate::engine::maze::geometry::Doors;
use crate::engine::maze::heights::{Span, Terrain};
use crate::pixel::Frame;

/// The eye is clamped to this far below the ceiling, as in Doom.
const UNDER_CEILING: f64 = 4.0 / 96.0;

pub struct View<'a> {
    pub camera: &'a Camera,
    pub eye: f64,
    pub terrain: &'a Terrain,
    pub heights: &'a [Span],
    pub doors: &'a Doors,
    pub art: &'a Art,
    /// Sprites show through walls.
    pub xray: bool,
}

/// Returns how many sprites were visible.
pub fn draw(frame: &mut Frame, view: &View<'_>, billboards: impl Iterator<Item = Billboard>) -> usize {
    let View { camera, eye, terrain, heights, doors, art, xray } = *view;
    let Some(skins) = &art.skins else { return 0 };
    let room = terrain.room_at(camera.pos);
    let eye = eye.min(heights[room as usize].ceiling - UNDER_CEILING);
    let columns = Columns::new(camera, frame.width(), room);
    let painter = Painter::new(camera, eye, skins, art.sky.as_ref());
    let mut renderer = BorderRenderer { frame, terrain, heights, doors, columns, painter };
    crate::util::cpu::with_simd(
        #[inline(always)]
        || {
            renderer.draw();
            billboards::draw(renderer.frame, billboards, &art.sprites, &mut renderer.columns, &renderer.painter, xray)
        },
    )
}
