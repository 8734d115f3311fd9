//! The floors and ceilings that switches move, in groups that always move together.
//!
//! Each height that a plane can have is worked out beforehand, so that a game need only remember a group's position.

use std::collections::BTreeMap;

use crate::engine::maze::fixed::units::in_units;
use crate::engine::maze::heights::{Action, Barrier, EffectId, Part, PlaneMove, Span, Terrain};

/// A floor or a ceiling: its group, which is 0 if it never moves, and its height in each position.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Plane {
    pub group: usize,
    pub heights: Vec<i64>,
}

impl Plane {
    pub fn fixed(height: i64) -> Self {
        Self { group: 0, heights: vec![height] }
    }

    pub fn lowest(&self) -> i64 {
        self.heights.iter().copied().fold(i64::MAX, i64::min)
    }

    pub fn highest(&self) -> i64 {
        self.heights.iter().copied().fold(i64::MIN, i64::max)
    }
}

/// The groups of all a game's levels. Group 0 never moves.
pub struct Groups {
    pub position_counts: Vec<i64>,
    pub lift_positions: Vec<i64>,
}

impl Groups {
    pub fn new() -> Self {
        Self { position_counts: vec![1], lift_positions: vec![0] }
    }

    pub fn add(&mut self, positions: usize, lift_position: usize) -> usize {
        self.position_counts.push(positions as i64);
        self.lift_positions.push(lift_position as i64);
        self.position_counts.len() - 1
    }
}

pub struct Movers {
    /// By room: its floor and its ceiling.
    pub rooms: Vec<[Plane; 2]>,
    /// By effect: each group that it moves, and to which position.
    pub of_effect: Vec<Vec<[i64; 2]>>,
    /// The group of each sliding door, which is open in position 1.
    pub doors: BTreeMap<u32, usize>,
}

/// Each effect's moves. Doors stay open in turns, so nothing closes. An effect that would move nothing at the start is
/// meant for later, and is given the heights that the others leave.
fn moves_by_effect(terrain: &Terrain) -> Vec<Vec<PlaneMove>> {
    let is_kept = |effect: &EffectId| {
        !matches!(terrain.effects[*effect as usize].does, Action::Close | Action::CloseAWhile | Action::CeilingToFloor)
    };
    let (effects, first) = (0..terrain.effects.len() as EffectId, terrain.initial_heights());
    let mut last: Vec<Span> = first.clone();
    for effect in effects.clone().filter(is_kept).filter(|&effect| !terrain.effects[effect as usize].does.returns()) {
        for PlaneMove { room, part, to } in terrain.changes(effect, &first) {
            *part.of(&mut last[room as usize]) = to;
        }
    }
    let moves_of = |effect: EffectId| {
        let heights = if terrain.changes(effect, &first).is_empty() { &last } else { &first };
        if is_kept(&effect) { terrain.plane_moves(effect, heights) } else { vec![] }
    };
    effects.map(moves_of).collect()
}

impl Movers {
    pub fn new(terrain: &Terrain, groups: &mut Groups) -> Self {
        let planes = |span: Span| [span.floor, span.ceiling].map(|height| Plane::fixed(in_units(height)));
        let mut rooms: Vec<[Plane; 2]> = terrain.initial_heights().into_iter().map(planes).collect();
        let mut effects_of_plane: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for (effect, moves) in moves_by_effect(terrain).into_iter().enumerate() {
            for PlaneMove { room, part, to } in moves {
                let (room, part) = (room as usize, usize::from(part == Part::Ceiling));
                rooms[room][part].heights.push(in_units(to));
                effects_of_plane.entry((room, part)).or_default().push(effect);
            }
        }
        let mut of_effect = vec![vec![]; terrain.effects.len()];
        let mut known: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        for ((room, part), effects) in effects_of_plane {
            let plane = &mut rooms[room][part];
            if plane.lowest() == plane.highest() {
                plane.heights.truncate(1);
                continue;
            }
            plane.group = *known.entry(effects).or_insert_with_key(|effects| {
                let lift = effects.iter().position(|&effect| terrain.effects[effect].does == Action::Lift);
                let group = groups.add(effects.len() + 1, lift.map_or(0, |index| index + 1));
                (1..).zip(effects).for_each(|(position, &effect)| of_effect[effect].push([group as i64, position]));
                group
            });
        }
        let mut doors = BTreeMap::new();
        for border in &terrain.borders {
            if let Barrier::Door(door) = border.barrier {
                doors.entry(door).or_insert_with(|| groups.add(2, 0));
            }
        }
        Self { rooms, of_effect, doors }
    }

    /// For a room that is shut at the start: the group that opens it, or 0 if none does.
    pub fn gate(&self, room: usize) -> Option<usize> {
        let [floor, ceiling] = &self.rooms[room];
        let opens_up = ceiling.highest() > ceiling.heights[0];
        (ceiling.heights[0] <= floor.heights[0]).then_some(if opens_up { ceiling.group } else { floor.group })
    }
}
