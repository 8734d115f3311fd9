//! The terrain of a map of segments that has no heights, which a game in turns needs all the same.

use super::builder::Builder;
use super::rooms::Rooms;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::geometry::segments::Role;
use crate::engine::maze::heights::{Anchor, Barrier, Face, USUAL_EYE};
use crate::engine::maze::level::Level;
use crate::engine::maze::render::atlas::FIRST_WALL;
use crate::load::maze::loader::Loader;
use crate::problem::Result;

pub fn add_flat_terrain(level: &mut Level, loader: &mut Loader<'_, '_>) -> Result<()> {
    let (Walls::Segments(segments), None) = (&level.walls, &level.terrain) else { return Ok(()) };
    loader.planes = level.planes;
    let rooms = Rooms::default();
    let mut builder = Builder::new(loader, &rooms);
    for &segment in &segments.list {
        let skin = FIRST_WALL as u16 + segment.surface;
        match segment.role {
            Role::Wall => builder.add_wall(segment, [None; 2], skin, skin),
            Role::Obstacle => builder.add_fence(segment),
            Role::Door(door) => {
                let mut border = Builder::border(&segment, [None; 2], Barrier::Door(door), [skin; 2]);
                border.sides.iter_mut().for_each(|side| side.middle = Some(Face { skin, anchor: Anchor::Zero }));
                builder.layout.borders.push((segment, border));
            }
        }
    }
    level.terrain = Some(builder.finish(USUAL_EYE, &mut level.things, level.radius)?);
    Ok(())
}
