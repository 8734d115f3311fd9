//! Draws a level with heights. Borders are drawn front to back, and each column tracks its uncovered rows.

mod billboards;
mod borders;
mod columns;
pub mod light;
mod paint;
mod planes;
pub mod skins;

use self::billboards::Billboard;
use self::borders::BorderRenderer;
use self::columns::Columns;
use self::paint::Painter;
use super::camera::Camera;
use super::scenery::Scenery;
use super::sprites::Placed;
use crate::engine::maze::heights::{RoomId, Terrain, UNDER_CEILING};
use crate::engine::maze::rules::State;
use crate::pixel::Frame;

/// Each sprite comes with the room that its lift is relative to, unless it flies. Returns how many were visible.
pub fn draw(
    frame: &mut Frame,
    camera: &Camera,
    state: &State,
    terrain: &Terrain,
    scenery: &Scenery,
    placed: impl Iterator<Item = (Placed, Option<RoomId>)>,
) -> usize {
    let (art, xray) = (&scenery.art, scenery.overlays.xray);
    let (heights, doors) = (&state.machinery.heights[..], &state.doors);
    let Some(skins) = &art.skins else { return 0 };
    let billboards = placed.map(|(Placed { pos, sprite, lift }, room)| match room.map(|room| room as usize) {
        Some(room) => Billboard { pos, sprite, foot: heights[room].floor + lift, light: terrain.rooms[room].light },
        None => Billboard { pos, sprite, foot: lift, light: Some(1.0) },
    });
    let room = terrain.room_at(camera.pos);
    let eye = state.player.eye.min(heights[room as usize].ceiling - UNDER_CEILING);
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
