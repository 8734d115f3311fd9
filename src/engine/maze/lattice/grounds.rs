//! What is under and over a body at each node, and what blocks sight there.

use rustc_hash::FxHashMap;

use super::movers::{Groups, Movers, Plane};
use super::nodes::Nodes;
use crate::engine::maze::fixed::units::FAR;
use crate::engine::maze::heights::{Barrier, RoomId, Terrain};
use crate::engine::turns::lattice::tables::NODES_PER_CELL;

/// In cells. It is just over half the diagonal between nodes, so that no step can pass through a wall.
pub const RADIUS: f64 = 0.75 / NODES_PER_CELL as f64;
/// A fence that is shorter than this, in cells, is one side of a barrel. The player may come nearer to it, since
/// barrels cannot be blown out of the way.
const MAX_BARREL_SIDE: f64 = 0.3;
/// As a gate, it stands for one that never opens.
pub const OPAQUE: u32 = u32::MAX;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ground {
    pub floor: Plane,
    pub ceiling: Plane,
    /// The floor for a monster.
    pub tread: i64,
    /// The group of the lift under its middle, if that comes down when it is called.
    pub lift: usize,
    /// The room under its middle, among all the levels' rooms.
    pub room: usize,
}

/// The distinct grounds of all a game's levels. The first is a wall.
pub struct Grounds {
    pub list: Vec<Ground>,
    numbers: FxHashMap<Ground, u32>,
}

/// What a body at a node overlaps.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Touched {
    is_blocked: bool,
    rooms: Vec<RoomId>,
    door: Option<usize>,
}

/// The plane that is nearest to a body, by `nearer`. Only one group can be followed, so the others are taken to be as
/// far `away` as they go.
fn nearest_plane(planes: &[&Plane], nearer: fn(i64, i64) -> i64, away: fn(&Plane) -> i64) -> Plane {
    let mut nearest = planes.iter().copied().find(|plane| plane.group > 0).unwrap_or(planes[0]).clone();
    for plane in planes {
        for (position, height) in nearest.heights.iter_mut().enumerate() {
            *height = nearer(*height, if plane.group == nearest.group { plane.heights[position] } else { away(plane) });
        }
    }
    nearest
}

impl Grounds {
    pub fn new() -> Self {
        let wall = Ground { floor: Plane::fixed(FAR), ceiling: Plane::fixed(FAR), tread: FAR, lift: 0, room: 0 };
        Self { list: vec![wall], numbers: FxHashMap::default() }
    }

    fn number(&mut self, (movers, groups): (&Movers, &Groups), touched: &Touched, first_room: usize, body: i64) -> u32 {
        let planes = |part: usize| touched.rooms.iter().map(move |&room| &movers.rooms[room as usize][part]);
        let door = touched.door.map(|group| Plane { group, heights: vec![-FAR, FAR] });
        let floor = nearest_plane(&Vec::from_iter(planes(0)), i64::max, Plane::lowest);
        let ceiling = nearest_plane(&Vec::from_iter(door.iter().chain(planes(1))), i64::min, Plane::highest);
        // A floor that starts against its ceiling is a closet's door, and monsters cross it once it is down.
        let tread = if ceiling.highest() - floor.heights[0] < body { floor.lowest() } else { floor.heights[0] };
        let own = &movers.rooms[touched.rooms[0] as usize][0];
        let comes_down = own.heights[groups.lift_positions[own.group] as usize] < own.heights[0];
        let (lift, room) = (if comes_down { own.group } else { 0 }, first_room + touched.rooms[0] as usize);
        let tread = if ceiling.highest() - tread < body { FAR } else { tread };
        *self.numbers.entry(Ground { floor, ceiling, tread, lift, room }).or_insert_with_key(|ground| {
            self.list.push(ground.clone());
            self.list.len() as u32 - 1
        })
    }

    /// Each node's ground. The `start` is never blocked. `first_room` is the number of the level's first room.
    pub fn of_nodes(
        &mut self,
        (terrain, nodes): (&Terrain, &Nodes),
        machinery: (&Movers, &Groups),
        [start, first_room]: [usize; 2],
        body: i64,
    ) -> Vec<u32> {
        let mut touched: FxHashMap<usize, Touched> = FxHashMap::default();
        for (line, border) in terrain.lines.list.iter().zip(&terrain.borders) {
            let is_barrel =
                border.barrier == Barrier::Fence && border.rooms().next().is_none() && line.length < MAX_BARREL_SIDE;
            for (node, _) in nodes.near(line.a, line.b, if is_barrel { RADIUS / 2.0 } else { RADIUS }) {
                let Some(room) = nodes.room(node).filter(|_| node != start) else { continue };
                let own = touched.entry(node).or_insert_with(|| Touched { rooms: vec![room], ..Touched::default() });
                match border.barrier {
                    Barrier::Wall | Barrier::Fence => own.is_blocked = true,
                    Barrier::Door(door) => own.door = Some(machinery.0.doors[&door]),
                    Barrier::Open => {}
                }
                crate::util::extend_distinct(&mut own.rooms, border.rooms());
            }
        }
        let mut in_open = vec![None; terrain.rooms.len()];
        let ground = |node: usize| match (nodes.room(node), touched.get(&node)) {
            (None, _) | (_, Some(Touched { is_blocked: true, .. })) => 0,
            (_, Some(touched)) => self.number(machinery, touched, first_room, body),
            (Some(room), None) => *in_open[room as usize].get_or_insert_with(|| {
                self.number(machinery, &Touched { rooms: vec![room], ..Touched::default() }, first_room, body)
            }),
        };
        (0..nodes.count()).map(ground).collect()
    }
}

/// Each node's gate: the group that must move before sight passes, or 0, or [`OPAQUE`].
pub fn gates(terrain: &Terrain, nodes: &Nodes, movers: &Movers) -> Vec<u32> {
    let of_room =
        |room: RoomId| movers.gate(room as usize).map_or(0, |group| if group == 0 { OPAQUE } else { group as u32 });
    let mut gates: Vec<u32> = (0..nodes.count()).map(|node| nodes.room(node).map_or(OPAQUE, of_room)).collect();
    for (line, border) in terrain.lines.list.iter().zip(&terrain.borders) {
        let gate = match border.barrier {
            Barrier::Wall => OPAQUE,
            Barrier::Door(door) => movers.doors[&door] as u32,
            Barrier::Open | Barrier::Fence => border.rooms().map(of_room).max().unwrap_or(0),
        };
        // Just thick enough that a line of sight cannot slip between two of its nodes.
        let reach = line.normal().abs().element_sum() / (2 * NODES_PER_CELL) as f64;
        for (node, _) in nodes.near(line.a, line.b, reach).take_while(|_| gate > 0) {
            gates[node] = gates[node].max(gate);
        }
    }
    gates
}
