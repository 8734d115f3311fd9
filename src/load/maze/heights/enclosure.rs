//! Finding which side of a segment each room is on. Segments may run either way, so the outlines decide.

use std::collections::HashMap;

use glam::DVec2;

use crate::engine::maze::geometry::segments::{Crossing, Segment, Segments};
use crate::engine::maze::heights::{OUTSIDE, RoomId};

/// Endpoints meet if they are equal when rounded to this many parts of a cell.
const PRECISION: f64 = 1e6;
/// Test rays start just in front of a segment, at this odd fraction of its length, so are unlikely to hit a vertex.
const ODD_SHARE: f64 = 0.461_803;
const IN_FRONT: f64 = 1e-6;
/// A point within this many cells of a segment is on it.
pub const ON_LINE_EPSILON: f64 = 1e-5;

pub type SideRooms = [Option<RoomId>; 2];

/// The segment index, side and endpoint of the first place where a room's outline is open.
pub fn loose_end(segments: &[Segment], named: &[SideRooms]) -> Option<(usize, usize, DVec2)> {
    let ends = || {
        let sides = (0..segments.len()).flat_map(|index| [(index, 0), (index, 1)]);
        sides.flat_map(|(index, side)| [segments[index].a, segments[index].b].map(|end| (index, side, end)))
    };
    let key =
        |(index, side, end): (usize, usize, DVec2)| Some((named[index][side]?, (end * PRECISION).round().as_i64vec2()));
    let mut is_odd = HashMap::new();
    for key in ends().filter_map(key) {
        *is_odd.entry(key).or_insert(false) ^= true;
    }
    ends().find(|&end| key(end).is_some_and(|key| is_odd[&key]))
}

/// The first two segments that both name a room, and that cross.
pub fn crossing(all: &Segments, named: &[SideRooms]) -> Option<[usize; 2]> {
    let (mut found, inside) = (vec![], IN_FRONT..1.0 - IN_FRONT);
    let has_room = |index: usize| named[index] != [None; 2];
    (0..named.len()).filter(|&index| has_room(index)).find_map(|index| {
        let own = &all.list[index];
        all.crossings(own.a, own.b - own.a, 1.0, |_| false, &mut found);
        let crosses = |other: &&Crossing| {
            let is_clear_of_own = |end: DVec2| own.distance_to(end) > ON_LINE_EPSILON;
            let theirs = &all.list[other.index as usize];
            let are_apart = is_clear_of_own(theirs.a)
                && is_clear_of_own(theirs.b)
                && theirs.distance_to(own.a).min(theirs.distance_to(own.b)) > ON_LINE_EPSILON;
            has_room(other.index as usize) && inside.contains(&other.depth) && are_apart
        };
        found.iter().find(crosses).map(|other| [index, other.index as usize])
    })
}

/// The first segment that passes `is_wall` and that `segment` lies along from end to end.
pub fn wall_along(all: &Segments, segment: &Segment, is_wall: impl Fn(usize) -> bool) -> Option<usize> {
    let wall_at = |share: f64| {
        let mut found = None;
        all.touching(segment.a.lerp(segment.b, share), ON_LINE_EPSILON, |index| {
            found = found.or(Some(index as usize).filter(|&index| is_wall(index)))
        });
        found
    };
    wall_at(0.0).and(wall_at(1.0)).and(wall_at(ODD_SHARE))
}

/// Each segment's rooms, front first. A side with no named room gets the enclosing room; a segment that names neither
/// is free-standing.
pub fn sides(all: &Segments, named: &[SideRooms]) -> Vec<SideRooms> {
    let mut crossings = vec![];
    // The rooms that enclose a point just off one side, innermost first, by the even-odd rule.
    let mut around = |segment: &Segment, side: usize| {
        let normal = segment.normal() * if side == 0 { 1.0 } else { -1.0 };
        all.crossings(
            segment.a.lerp(segment.b, ODD_SHARE) + normal * IN_FRONT,
            normal,
            f64::INFINITY,
            |_| false,
            &mut crossings,
        );
        let mut rooms: Vec<RoomId> = vec![];
        for room in crossings.iter().rev().flat_map(|crossing| named[crossing.index as usize]).flatten() {
            match rooms.iter().position(|&own| own == room) {
                Some(place) => drop(rooms.remove(place)),
                None => rooms.insert(0, room),
            }
        }
        rooms
    };
    let of_segment = |(segment, &own): (&Segment, &SideRooms)| {
        if own == [None; 2] {
            return own;
        }
        let around = [0, 1].map(|side| around(segment, side));
        let is_on = |room: Option<RoomId>, side: usize| room.is_some_and(|room| around[side].contains(&room));
        let is_turned = if own[0].is_some() { !is_on(own[0], 0) } else { !is_on(own[1], 1) };
        let own = if is_turned { [own[1], own[0]] } else { own };
        [0, 1].map(|side| own[side].or(around[side].first().copied()).or(Some(OUTSIDE)))
    };
    all.list.iter().zip(named).map(of_segment).collect()
}
