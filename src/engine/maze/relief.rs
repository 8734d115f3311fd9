//! The [`Relief`] of a game's grids, from their terrains.

use super::fixed::units::{CELL, in_units};
use super::geometry::Walls;
use super::heights::{Action, MAX_STEP_HEIGHT, Room, Span, Terrain};
use super::level::Level;
use crate::engine::calc::Column;
use crate::engine::game::relief::Relief;
use crate::engine::turns::board::Layout;

/// None unless every level is a grid.
pub fn layout_of(levels: &[Level]) -> Option<Layout> {
    let size = |level: &Level| match &level.walls {
        Walls::Grid(grid) => Some([grid.width as i64, grid.height as i64]),
        Walls::Segments(_) => None,
    };
    Some(Layout::new(levels.iter().map(size).collect::<Option<Vec<_>>>()?.into_iter()))
}

fn level_floor(level: &Level) -> Room {
    let (floor_skin, ceiling) = (level.planes.floor as u16, level.planes.ceiling as u16);
    let ceiling_skin = (!level.planes.is_outdoors).then_some(ceiling);
    Room {
        span: Span { floor: 0.0, ceiling: 1.0 },
        floor_skin,
        ceiling_skin,
        wall_skin: ceiling,
        light: None,
        lift: None,
    }
}

/// For each room that is a teleporter, its number and the cell that it leads to.
fn teleporters(terrain: &Terrain) -> impl Iterator<Item = (usize, [i64; 2])> {
    terrain.triggers.iter().filter_map(|trigger| {
        let effect =
            Some(&terrain.effects[trigger.effect as usize]).filter(|effect| effect.does == Action::Teleport)?;
        let entered = terrain.borders[trigger.border as usize].sides[usize::from(trigger.from[0])].room?;
        Some((entered as usize, effect.arrival?.0.floor().as_i64vec2().to_array()))
    })
}

/// Also gives the relief's rooms. None unless the levels are grids, and one has heights.
pub fn of(levels: &[Level]) -> Option<(Relief, Vec<Room>)> {
    let (layout, body) = (layout_of(levels)?, levels.iter().find_map(|level| level.terrain.as_ref())?.body);
    let (mut rooms, mut arrivals) = (vec![level_floor(&levels[0])], vec![0]);
    let mut room_at = vec![0; layout.places()];
    for (number, level) in levels.iter().enumerate() {
        let first = rooms.len();
        rooms.extend(level.terrain.as_ref().map_or(vec![level_floor(level)], |terrain| terrain.rooms.clone()));
        arrivals.resize(rooms.len(), 0);
        for (room, cell) in level.terrain.iter().flat_map(teleporters) {
            arrivals[first + room] = layout.place(number, cell);
        }
        for (index, place) in layout.places_of(number).enumerate() {
            let own = level.terrain.as_ref().map_or(0, |terrain| terrain.cell_rooms[index]);
            room_at[place as usize] = first as i64 + i64::from(own);
        }
    }
    let column =
        |name: &'static str, height: fn(&Room) -> f64| Column::new(name, rooms.iter().map(height).map(in_units));
    let relief = Relief {
        width: layout.width,
        rooms: Column::new("room, by place", room_at),
        floors: column("room's floor", |room| room.span.floor),
        bottoms: column("its lowest", |room| room.lift.unwrap_or(f64::MAX).min(room.span.floor)),
        tops: column("its highest", |room| room.lift.unwrap_or(f64::MIN).max(room.span.floor)),
        ceilings: column("its ceiling", |room| room.span.ceiling),
        arrivals: Column::new("its teleporter's other end", arrivals),
        has_lifts: rooms.iter().any(|room| room.lift.is_some()),
        // Each of two heights may have been rounded the other way.
        max_step: in_units(MAX_STEP_HEIGHT) + 1,
        body: in_units(body) - 1,
        storey: CELL,
    };
    Some((relief, rooms))
}
