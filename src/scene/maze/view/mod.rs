//! Drawing a level. Grids and segment maps differ only in how a ray is cast.

pub mod atlas;
pub mod camera;
mod hud;
mod scheme;
pub mod sprites;
pub mod walls;

pub use scheme::{Art, Inks, add_at_every_light, stock_sprite};

use super::level::Walls;
use super::play::Maze;
use crate::pixel::Frame;
use crate::settings::{Look, on};
use camera::Camera;

/// Draws the view and all that is over it. Gives how many sprites were drawn, and how many culled.
pub fn draw(frame: &mut Frame, maze: &Maze) -> [usize; 2] {
    let (world, art) = (maze.world(), &maze.world().art);
    let camera = Camera::new(world.lens, maze.player.pose, frame.width(), frame.height());
    let depths = walls::draw(frame, &camera, &maze.level().walls, &maze.doors, &art.atlas);
    let (settings, mut counts) = (&world.settings, [0, maze.sprite_count()]);
    if settings.look != Some(Look::Classic) && counts[1] > 0 {
        let depths = Some(&depths[..]).filter(|_| !on(settings.xray));
        let drawn = crate::cpu::tuned(
            #[inline(always)]
            || sprites::draw(frame, &camera, maze.sprites(), (&art.sprites, &art.atlas.tables), depths),
        );
        counts = [drawn, counts[1] - drawn];
    }
    hud::ending(frame, maze.phase, art);
    if on(settings.hud) {
        hud::counters(frame, maze, art);
    }
    if on(settings.minimap) {
        hud::minimap(frame, maze, art);
    }
    counts
}

/// The whole level from above, in at most `most` cells a side.
pub fn plan(maze: &Maze, most: usize) -> Frame {
    let (low, high, largest) = match &maze.level().walls {
        Walls::Grid(grid) => (glam::DVec2::ZERO, glam::DVec2::new(grid.width as f64, grid.height as f64), 2.0),
        Walls::Segments(segments) => (segments.bounds.0 - 0.3, segments.bounds.1 + 0.3, 8.0),
    };
    let fit = most as f64 / (high - low).max_element();
    let zoom = if fit >= 1.0 { fit.floor().min(largest) } else { fit };
    let [width, height] = ((high - low) * zoom).round().to_array().map(|side| (side as usize).max(1));
    let mut frame = Frame::new(crate::pixel::Size::new(width, height).unwrap_or_default());
    hud::draw_plan(&mut frame, maze, &maze.world().art, low.midpoint(high), zoom);
    frame
}
