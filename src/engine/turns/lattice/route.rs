//! The keys that take the player to one spot on a lattice.

use std::collections::{BTreeMap, VecDeque};

use super::monsters::sight;
use super::player::{operate, spot_in_reach, step};
use super::regions::{Clearances, Landing, Progress, neighbours, watched_from};
use super::tables::{FACINGS, Lattice, STRIDE, TOGGLE};
use crate::engine::calc::{Entries, IntMap, Plain};
use crate::engine::plan::Search;
use crate::engine::turns::board::{Board, Trait};
use crate::engine::turns::keys::{self, BACK, FORWARD, LEFT, RIGHT, STRAFE_LEFT, STRAFE_RIGHT, USE, WAYS};
use crate::engine::turns::state::State;

const UNREACHED: i64 = i32::MAX as i64;
/// Keys are planned until they have gained this many nodes, since a fight or a pickup soon changes things.
const HORIZON: i64 = 40;
/// A search that has seen this many states is going round in circles.
const MAX_STATES: usize = 60_000;
/// What each key costs, in nodes. It is less than a stride, so that the search is quick rather than perfect. A tour
/// looks better if it mostly faces where it goes.
const COSTS: [(i64, i64); 7] =
    [(FORWARD, 3), (LEFT, 2), (RIGHT, 2), (USE, 3), (STRAFE_LEFT, 7), (STRAFE_RIGHT, 7), (BACK, 8)];

/// Each node's distance from a spot.
pub struct Route {
    pub spot: i64,
    distances: Vec<i32>,
}

/// A key, and the place and facing that it is meant for.
#[derive(Clone, Copy)]
pub struct Press {
    pub key: i64,
    pub from: (i64, i64),
}

#[derive(Clone, Copy)]
struct Node {
    place: i64,
    facing: i64,
    /// An index into the search's list of the groups' positions.
    moved: usize,
    cost: i64,
    press: Option<Press>,
    has_arrived: bool,
}

impl Route {
    /// A breadth-first search back from the spot. Every node is visited, so it uses a list and not [`Search`].
    pub fn to(spot: i64, (board, lattice): (&Board, &Lattice), (state, progress): (&State<i64>, &Progress)) -> Self {
        let (grounds, entered) = (&lattice.grounds.values, &lattice.entered.values);
        let (clearances, is_monster) = (Clearances::new(lattice, &progress.moved), board.piece(spot).foe.is_some());
        let landings: Vec<Landing> =
            (0..board.layout.places() as i64).map(|own| progress.landing((board, lattice), own)).collect();
        let mut distances = vec![UNREACHED as i32; grounds.len()];
        // An entry is a node, and whether it is stepped onto from outside its spot, or else stood on.
        let (mut open, mut pads) = (VecDeque::new(), BTreeMap::<usize, Vec<usize>>::new());
        let awake = state.roaming().actors.iter().find(|own| own.spot == spot).map(|own| lattice.node(own.place));
        for node in (0..grounds.len()).filter(|&node| grounds[node] > 0) {
            let from = lattice.node(node as i64);
            let is_listed = || watched_from(lattice, node).any(|[own, gate]| own == spot && progress.moved.has(gate));
            let has_line = |[x, y]: [i64; 2]| {
                sight(&mut Plain, (lattice, &progress.moved), (from, [x - from[0], y - from[1]]), true) == 1
            };
            let sees = || {
                awake.is_some_and(has_line)
                    || awake.is_none_or(|node| lattice.place(node) == lattice.posts.get(spot)) && is_listed()
            };
            if i64::from(entered[node]) == spot {
                open.push_back((node, true, 0));
            } else if i64::from(lattice.used.values[node]) == spot || is_monster && sees() {
                distances[node] = 0;
                open.push_back((node, false, 0));
            }
            if let Landing::At(arrival) = landings[entered[node] as usize] {
                pads.entry(arrival).or_default().push(node);
            }
        }
        while let Some((node, is_entered, distance)) = open.pop_front() {
            if !is_entered {
                open.extend(pads.remove(&node).into_iter().flatten().map(|pad| (pad, true, distance)));
            }
            for from in neighbours(lattice, node) {
                let is_outside = entered[from] != entered[node];
                let arrives = if is_entered {
                    is_outside
                } else {
                    !is_outside || landings[entered[node] as usize] == Landing::Here
                };
                if arrives && distances[from] == UNREACHED as i32 && clearances.can_step(grounds[from], grounds[node]) {
                    distances[from] = distance + 1;
                    open.push_back((from, false, distance + 1));
                }
            }
        }
        Self { spot, distances }
    }

    pub fn distance(&self, place: i64) -> i64 {
        self.distances[place as usize].into()
    }

    /// The next keys, last first. None if there is no way.
    pub fn presses(&self, (board, lattice): (&Board, &Lattice), state: &State<i64>) -> Option<Vec<Press>> {
        let is_monster = board.piece(self.spot).foe.is_some();
        let goal = Some(self.distance(state.place)).filter(|&distance| distance < UNREACHED)? - HORIZON;
        let is_new = |spot: i64| {
            let is_unneeded = board.trait_at(spot, Trait::OnlyHeals) == 1 && state.health >= board.rules.health;
            !state.done.has(spot) && !is_unneeded
        };
        let mut worlds: Vec<Entries> = vec![state.roaming().moved.clone()];
        let first =
            Node { place: state.place, facing: state.facing, moved: 0, cost: 0, press: None, has_arrived: false };
        let mut search = Search::new((first.place, first.facing, 0, false), 0, first);
        while let Some(from) = search.advance().filter(|_| search.key_count() < MAX_STATES) {
            let distance = self.distance(from.place);
            if from.has_arrived || distance <= goal && goal > STRIDE || is_monster && distance == 0 && from.cost > 0 {
                return Some(search.path_back().filter_map(|node| node.press).collect());
            }
            for (key, cost) in COSTS {
                let (node, way, moved) = (lattice.node(from.place), keys::way(key, true), &worlds[from.moved]);
                let facing = (from.facing + i64::from(key == RIGHT) - i64::from(key == LEFT)).rem_euclid(FACINGS);
                let heading = state.level * FACINGS + (facing + way.max(0) * FACINGS / WAYS) % FACINGS;
                let (mut place, mut spot, mut lift) = (from.place, 0, 0);
                if key == USE {
                    let forward = lattice.headings.each_ref().map(|axis| axis.get(heading));
                    spot = spot_in_reach(&mut Plain, (lattice, moved), node, forward);
                } else if way >= 0 {
                    let step = step(&mut Plain, (lattice, moved), (node, heading, true), &is_new);
                    (place, spot, lift) = (lattice.place(step.node), step.spot, step.lift);
                }
                let (piece, has_arrived) = (board.piece(spot), spot == self.spot);
                let is_stray_use = key == USE && !has_arrived && lattice.manners.get(spot) < TOGGLE;
                if is_stray_use || !has_arrived && (piece.leads < 0 || piece.interaction.ending > 0) {
                    continue;
                }
                let spot = if piece.interaction.is_met(&state.items) { spot } else { 0 };
                let place = if spot > 0 && piece.leads > 0 { piece.leads } else { place };
                let facing = Some(lattice.facings.get(spot)).filter(|&own| own >= 0).unwrap_or(facing);
                let mut world = from.moved;
                if spot > 0 || lift > 0 {
                    let after = operate(&mut Plain, lattice, moved.clone(), spot, lift);
                    world = worlds.iter().position(|known| *known == after).unwrap_or_else(|| {
                        worlds.push(after);
                        worlds.len() - 1
                    });
                }
                let (cost, press) = (from.cost + cost, Some(Press { key, from: (from.place, from.facing) }));
                let rest = if has_arrived { 0 } else { self.distance(place) };
                if rest < UNREACHED {
                    let next = Node { place, facing, moved: world, cost, press, has_arrived };
                    search.relax((place, facing, world, has_arrived), cost + rest, || Some(next));
                }
            }
        }
        None
    }
}
