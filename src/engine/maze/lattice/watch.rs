//! Which monsters can be seen from each block of nodes, so that a turn need only try those.

use glam::{DVec2, DVec3};

use super::grounds::Ground;
use super::movers::{Movers, Plane};
use super::nodes::Nodes;
use crate::engine::maze::fixed::units::CELL;
use crate::engine::maze::heights::{Barrier, Span, Terrain};
use crate::engine::turns::lattice::tables::{BLOCK, NODES_PER_CELL, SIGHT, WATCHED};

/// In cells. A monster that wakes must still be in sight.
const RANGE: f64 = (SIGHT - BLOCK) as f64 / NODES_PER_CELL as f64;

pub struct Watch<'a> {
    terrain: &'a Terrain,
    nodes: &'a Nodes,
    movers: &'a Movers,
    /// At the start, and with everything as far open as it goes.
    heights: [Vec<Span>; 2],
}

fn in_cells(units: i64) -> f64 {
    units as f64 / CELL as f64
}

impl<'a> Watch<'a> {
    pub fn new(terrain: &'a Terrain, nodes: &'a Nodes, movers: &'a Movers) -> Self {
        let open = |[floor, ceiling]: &[Plane; 2]| Span {
            floor: in_cells(floor.lowest()),
            ceiling: in_cells(ceiling.highest()),
        };
        Self { terrain, nodes, movers, heights: [terrain.initial_heights(), movers.rooms.iter().map(open).collect()] }
    }

    /// The group that must move before one point can be seen from another, or 0. None if one is not enough.
    fn gate_between(&self, from: DVec3, to: DVec3) -> Option<usize> {
        let (terrain, mut found, mut gate) = (self.terrain, vec![], 0);
        let is_wall = |index: u32| terrain.borders[index as usize].barrier == Barrier::Wall;
        if from.truncate() != to.truncate() {
            terrain.lines.crossings(from.truncate(), (to - from).truncate(), 1.0, is_wall, &mut found);
        }
        for crossing in found {
            let (border, height) =
                (&terrain.borders[crossing.index as usize], from.z + (to.z - from.z) * crossing.depth);
            let [at_first, at_most] = self.heights.each_ref().map(|heights| border.opening(heights));
            let passes = |opening: Span| opening.floor < height && height < opening.ceiling;
            let part = usize::from(at_first.floor < height);
            let own = match border.barrier {
                Barrier::Wall => return None,
                _ if !passes(at_most) => return None,
                Barrier::Door(door) => self.movers.doors[&door],
                _ if passes(at_first) => continue,
                _ => border.rooms().map(|room| self.movers.rooms[room as usize][part].group).max()?,
            };
            gate = Some(own).filter(|&own| gate == 0 || gate == own)?;
        }
        Some(gate)
    }

    /// For each block in reading order, the spots and gates of its nearest monsters. Those are given with their nodes.
    pub fn lists(&self, grounds: &[u32], kinds: &[Ground], monsters: &[(u32, usize)]) -> Vec<Vec<[u32; 2]>> {
        let (nodes, side) = (self.nodes, BLOCK as usize);
        let eye = |node: usize| {
            nodes.pos(node).extend(in_cells(kinds[grounds[node] as usize].floor.heights[0]) + self.terrain.eye)
        };
        let monsters: Vec<(u32, DVec3)> = monsters.iter().map(|&(spot, node)| (spot, eye(node))).collect();
        let list = |corner: usize| {
            let all = (0..side * side).map(|index| corner + index / side * nodes.width + index % side);
            let free: Vec<usize> = all.filter(|&node| grounds[node] > 0).collect();
            let Some(&last) = free.last() else { return vec![] };
            let eyes = [free[free.len() / 2], free[0], last].map(eye);
            let middle: DVec2 = nodes.pos(free[0]).midpoint(nodes.pos(last));
            let distance = |own: &(u32, DVec3)| own.1.truncate().distance(middle);
            let mut near: Vec<&(u32, DVec3)> = monsters.iter().filter(|own| distance(own) <= RANGE).collect();
            near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            // A monster must not be seen through a thin wall, from nodes whose block is on both sides of it.
            let is_split = || free.iter().any(|&node| self.gate_between(eyes[0], eye(node)) != Some(0));
            let is_split = !near.is_empty() && is_split();
            let seen = |&(spot, pos): &(u32, DVec3)| {
                let mut gates = eyes.iter().map(|&eye| self.gate_between(eye, pos));
                let gate = if is_split {
                    gates.collect::<Option<Vec<_>>>()?.into_iter().max()
                } else {
                    gates.find_map(|own| own)
                };
                Some([spot, gate? as u32])
            };
            near.into_iter().filter_map(seen).take(WATCHED).collect()
        };
        let rows = (0..nodes.height()).step_by(side);
        rows.flat_map(|y| (0..nodes.width).step_by(side).map(move |x| y * nodes.width + x)).map(list).collect()
    }
}
