//! Which switches, keys and bosses lead to the exit of a level on a lattice, and in which order.

use std::collections::VecDeque;

use super::player::{is_pending, operate};
use super::tables::{BLOCK, Lattice, RECALL, TOGGLE, WATCHED};
use crate::engine::calc::{Entries, IntMap, Plain};
use crate::engine::turns::board::{Board, Piece};
use crate::engine::turns::objectives::is_end;
use crate::engine::turns::state::State;

const NONE: u32 = u32::MAX;

/// Each ground's lowest and highest floor, and its ceiling. A lift that has been called can be had at either end.
pub struct Clearances<'a> {
    lattice: &'a Lattice,
    by_ground: Vec<[i64; 3]>,
}

impl<'a> Clearances<'a> {
    pub fn new(lattice: &'a Lattice, moved: &Entries) -> Self {
        let mut positions = vec![None; lattice.position_counts.len()];
        moved.keys().for_each(|group| positions[group as usize] = Some(moved.get(group)));
        let of_ground = |ground: i64| {
            let [floor_group, ceiling_group] =
                [&lattice.floors, &lattice.ceilings].map(|planes| planes.group.get(ground));
            let floor_at = |position: i64| lattice.heights.get(lattice.floors.first.get(ground) + position);
            let ends = match (positions[floor_group as usize], lattice.lift_positions.get(floor_group)) {
                (Some(position), called) if called > 0 && [0, called].contains(&position) => {
                    [floor_at(0), floor_at(called)]
                }
                (position, _) => [floor_at(position.unwrap_or(0)); 2],
            };
            let ceiling = lattice.ceilings.first.get(ground) + positions[ceiling_group as usize].unwrap_or(0);
            [ends[0].min(ends[1]), ends[0].max(ends[1]), lattice.heights.get(ceiling)]
        };
        Self { lattice, by_ground: (0..lattice.treads.values.len() as i64).map(of_ground).collect() }
    }

    pub fn can_step(&self, from: u32, to: u32) -> bool {
        let ([low, high, _], [floor, _, ceiling]) = (self.by_ground[from as usize], self.by_ground[to as usize]);
        from > 0 && to > 0 && floor - high <= self.lattice.max_step && ceiling - floor.max(low) >= self.lattice.body
    }
}

pub fn neighbours(lattice: &Lattice, node: usize) -> [usize; 8] {
    let width = lattice.width as usize;
    [
        node + 1,
        node + width,
        node - 1,
        node - width,
        node + width + 1,
        node + width - 1,
        node - width - 1,
        node - width + 1,
    ]
}

/// The monsters that can be shot from a node, once their gates are open.
pub fn watched_from(lattice: &Lattice, node: usize) -> impl Iterator<Item = [i64; 2]> {
    let [x, y] = lattice.node(node as i64);
    let row = lattice.watch_rows.get(x / BLOCK, y / BLOCK);
    (0..WATCHED as i64).map(move |rank| lattice.watched.each_ref().map(|raster| raster.get(rank, row)))
}

/// Connected nodes that have one ground and set off the same spots.
#[derive(Default)]
struct Region {
    ground: u32,
    entered: i64,
    /// What can be used or shot from it, each with its gate.
    in_reach: Vec<[i64; 2]>,
    neighbours: Vec<u32>,
}

/// What a plan knows of a game.
#[derive(Clone)]
pub struct Progress {
    region: u32,
    pub moved: Entries,
    pub items: Entries,
    pub done: Entries,
}

impl Progress {
    /// Where a step onto a spot's node leaves the player: at a teleporter's other end, or nowhere at an exit.
    pub fn landing(&self, (board, lattice): (&Board, &Lattice), spot: i64) -> Landing {
        let piece = board.piece(spot);
        let works = lattice.moves.first().is_none_or(|[group, _]| group.get(spot) == 0)
            || is_pending(lattice, spot, &self.moved);
        match piece.leads {
            _ if !piece.interaction.is_met(&self.items) => Landing::Here,
            _ if is_end(piece) => Landing::End,
            place if place > 0 && works => Landing::At(place as usize),
            _ => Landing::Here,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Landing {
    Here,
    At(usize),
    End,
}

/// A spot that can be set off, the region in which that leaves the player, and how many regions away it is.
#[derive(Clone, Copy)]
pub struct Reachable {
    pub spot: i64,
    region: u32,
    pub distance: u32,
}

pub struct Regions<'a> {
    board: &'a Board,
    lattice: &'a Lattice,
    of_node: Vec<u32>,
    all: Vec<Region>,
}

impl<'a> Regions<'a> {
    pub fn new(board: &'a Board, lattice: &'a Lattice) -> Self {
        let key = |node: usize| [&lattice.grounds, &lattice.entered, &lattice.used].map(|raster| raster.values[node]);
        let is_boss = |&[spot, _]: &[i64; 2]| board.piece(spot).is_remembered();
        let has_bosses = board.pieces.iter().any(|piece| piece.foe.is_some() && piece.is_remembered());
        let (mut of_node, mut all) = (vec![NONE; lattice.grounds.values.len()], Vec::<Region>::new());
        for first in (0..of_node.len()).filter(|&node| key(node)[0] > 0) {
            if of_node[first] != NONE {
                continue;
            }
            let (number, [ground, entered, used]) = (all.len() as u32, key(first));
            let mut region =
                Region { ground, entered: entered.into(), in_reach: vec![[used.into(), 0]], neighbours: vec![] };
            let mut open = vec![first];
            of_node[first] = number;
            while let Some(node) = open.pop() {
                region.in_reach.extend(watched_from(lattice, node).take_while(|_| has_bosses).filter(is_boss));
                for next in neighbours(lattice, node) {
                    if of_node[next] == NONE && key(next) == key(first) {
                        of_node[next] = number;
                        open.push(next);
                    } else if of_node[next] < number && !region.neighbours.contains(&of_node[next]) {
                        region.neighbours.push(of_node[next]);
                        all[of_node[next] as usize].neighbours.push(number);
                    }
                }
            }
            region.in_reach.retain(|&[spot, _]| spot > 0);
            region.in_reach.sort_unstable();
            region.in_reach.dedup();
            all.push(region);
        }
        Self { board, lattice, of_node, all }
    }

    pub fn progress_of(&self, state: &State<i64>) -> Progress {
        let (moved, region) = (state.roaming().moved.clone(), self.of_node[state.place as usize]);
        Progress { region, moved, items: state.items.clone(), done: state.done.clone() }
    }

    /// The spots that can be set off from here, nearest first, and whether each region can be reached.
    pub fn reach(&self, progress: &Progress) -> (Vec<Reachable>, Vec<bool>) {
        let clearances = Clearances::new(self.lattice, &progress.moved);
        let (mut found, mut is_reached) = (vec![], vec![false; self.all.len()]);
        let mut open = VecDeque::from([(progress.region, 0)]);
        while let Some((number, distance)) = open.pop_front() {
            if is_reached.get_mut(number as usize).is_none_or(|is_reached| std::mem::replace(is_reached, true)) {
                continue;
            }
            let region = &self.all[number as usize];
            for &[spot, _] in region.in_reach.iter().filter(|&&[_, gate]| progress.moved.has(gate)) {
                found.push(Reachable { spot, region: number, distance });
            }
            for &next in region
                .neighbours
                .iter()
                .filter(|&&next| clearances.can_step(region.ground, self.all[next as usize].ground))
            {
                let spot = Some(self.all[next as usize].entered).filter(|&spot| spot > 0 && spot != region.entered);
                let landing = spot.map_or(Landing::Here, |spot| progress.landing((self.board, self.lattice), spot));
                let arrival = if let Landing::At(node) = landing { self.of_node[node] } else { next };
                let is_in_reach =
                    |&spot: &i64| self.is_in_reach(spot, self.all[next as usize].ground, &clearances, progress);
                found.extend(spot.filter(is_in_reach).map(|spot| Reachable { spot, region: arrival, distance }));
                open.extend((landing != Landing::End).then_some((arrival, distance + 1)));
            }
        }
        found.retain(|own| self.board.piece(own.spot).interaction.is_met(&progress.items));
        (found, is_reached)
    }

    fn is_in_reach(&self, spot: i64, ground: u32, clearances: &Clearances<'_>, progress: &Progress) -> bool {
        let shelf = self.lattice.height(&self.lattice.shelves, spot, &progress.moved);
        shelf - clearances.by_ground[ground as usize][1] <= self.lattice.body
    }

    fn is_useful(&self, spot: i64, progress: &Progress) -> bool {
        let (lattice, Piece { interaction, .. }) = (self.lattice, self.board.piece(spot));
        let is_uncalled = || lattice.moves.iter().any(|[group, _]| !progress.moved.has(group.get(spot)));
        let is_lift = lattice.moves.first().is_some_and(|[group, position]| {
            position.get(spot) > 0 && lattice.lift_positions.get(group.get(spot)) == position.get(spot)
        });
        let moves = match lattice.manners.get(spot) {
            RECALL => false,
            manner if manner == TOGGLE || is_lift => is_uncalled(),
            _ => is_pending(lattice, spot, &progress.moved),
        };
        moves || !progress.done.has(spot) && self.board.story.is_wanted(interaction, &progress.items)
    }

    fn moves_again(&self, spot: i64, progress: &Progress) -> bool {
        self.lattice.moves.iter().map(|[group, _]| group.get(spot)).any(|group| group > 0 && progress.moved.has(group))
    }

    /// Sets a spot off, and then any that only waited for what it gives. Returns whether that ends the level.
    fn set_off(&self, spot: i64, progress: &mut Progress) -> bool {
        let piece = self.board.piece(spot);
        progress.moved = operate(&mut Plain, self.lattice, progress.moved.clone(), spot, 0);
        if !progress.done.has(spot) {
            piece.interaction.add_gifts(&mut progress.items);
            progress.done.set(spot, 1);
        }
        let level = self.board.layout.cell(spot).0 as i64;
        let is_due = |&spot: &i64| {
            spot > 0 && !progress.done.has(spot) && self.board.piece(spot).interaction.is_met(&progress.items)
        };
        let due = self.lattice.automatic.iter().map(|spots| spots.get(level)).find(is_due);
        is_end(piece) || due.is_some_and(|spot| self.set_off(spot, progress))
    }

    fn after(&self, progress: &Progress, next: Reachable) -> (Progress, bool) {
        let mut after = Progress { region: next.region, ..progress.clone() };
        let is_won = self.set_off(next.spot, &mut after);
        (after, is_won)
    }

    /// Whether the player could come back from setting a spot off.
    pub fn can_return(&self, progress: &Progress, next: Reachable) -> bool {
        self.reach(&self.after(progress, next).0).1.get(progress.region as usize) == Some(&true)
    }

    /// Sets off everything useful, and leaves for last what cannot be come back from. `skipped` of those are passed over
    /// each time.
    fn explore(&self, mut progress: Progress, skipped: usize) -> Option<Vec<(i64, Progress)>> {
        let mut path: Vec<(i64, Progress)> = vec![];
        loop {
            let (mut found, _) = self.reach(&progress);
            let exit = found.iter().copied().find(|own| is_end(self.board.piece(own.spot)));
            let mut is_tried = vec![false; self.board.layout.places()];
            path.iter().for_each(|&(spot, _)| is_tried[spot as usize] = true);
            found.retain(|own| {
                !std::mem::replace(&mut is_tried[own.spot as usize], true) && self.is_useful(own.spot, &progress)
            });
            // Moving a floor again may undo what it was first moved for.
            found.sort_by_key(|own| self.moves_again(own.spot, &progress));
            let safe = || found.iter().copied().find(|&next| self.can_return(&progress, next));
            let next = exit.or_else(safe).or_else(|| found.get(skipped % found.len().max(1)).copied())?;
            let (after, is_won) = self.after(&progress, next);
            path.push((next.spot, std::mem::replace(&mut progress, after)));
            if is_won {
                return Some(path);
            }
        }
    }

    fn wins(&self, mut progress: Progress, spots: &[i64]) -> bool {
        for &spot in spots {
            let Some(next) = self.reach(&progress).0.into_iter().find(|own| own.spot == spot) else { return false };
            let is_won;
            (progress, is_won) = self.after(&progress, next);
            if is_won {
                return true;
            }
        }
        false
    }

    /// The spots to set off in turn. Each comes with the progress before it.
    pub fn way_out(&self, progress: &Progress) -> Option<Vec<(i64, Progress)>> {
        /// Few levels need more than one.
        const TRIES: usize = 4;
        (0..TRIES).find_map(|skipped| self.explore(progress.clone(), skipped))
    }

    /// A way out without the spots that it turns out not to need.
    pub fn shortened(&self, path: Vec<(i64, Progress)>) -> VecDeque<i64> {
        let mut needed = VecDeque::new();
        for (spot, before) in path.into_iter().rev() {
            if !self.wins(before, needed.make_contiguous()) {
                needed.push_front(spot);
            }
        }
        needed
    }
}
