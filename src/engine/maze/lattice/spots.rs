//! A level's things, switches and trigger lines as spots, each with the nodes from which it is set off.

use std::collections::BTreeMap;

use glam::DVec2;

use super::grounds::RADIUS;
use super::movers::{Groups, Movers};
use super::nodes::{Nodes, is_walled_off};
use crate::engine::game::Mode;
use crate::engine::game::story::{InteractionId, NO_INTERACTION};
use crate::engine::maze::heights::{Action, Activation, Barrier, RoomId, Terrain, Trigger, facing};
use crate::engine::maze::level::{Kind, Level};
use crate::engine::maze::pieces;
use crate::engine::maze::rules::World;
use crate::engine::turns::board::{NEVER, NEXT_LEVEL, ON_USE, Piece};
use crate::engine::turns::lattice::tables::{ALWAYS, BY_SHOT, NODES_PER_CELL, ONCE, RECALL, TOGGLE};

/// In cells: how near the player comes to pick something up, to reach a key or an exit, to use a switch, and to shoot one.
const PICKUP_REACH: f64 = 0.35;
const GOAL_REACH: f64 = 0.5;
const USE_REACH: f64 = 0.42;
const SHOT_REACH: f64 = 3.0;
/// A thing to use has a body, which keeps the player this much farther from its middle.
const BODY_RADIUS: f64 = 0.3;
/// Any step across a teleporter's line lands this near behind it.
const TELEPORT_DEPTH: f64 = 1.5 / NODES_PER_CELL as f64;
/// A room of up to so many nodes that is behind a teleporter's line is its pad.
const MAX_PAD_NODES: usize = 64;

#[derive(Default)]
pub struct Spot {
    /// `leads` is not yet set for a teleporter.
    pub piece: Piece,
    /// Each group that it moves, and to which position.
    pub moves: Vec<[i64; 2]>,
    pub manner: i64,
    /// An index into the level's things.
    pub thing: Option<usize>,
    /// A monster's node, or the one that a teleporter leads to, with its heading.
    pub post: Option<usize>,
    pub arrival: Option<(usize, Option<f64>)>,
    pub is_automatic: bool,
}

/// The spot that each node sets off, from 1. Where several reach a node, the nearest has it.
pub struct Zones {
    pub spots: Vec<u32>,
    distances: Vec<f32>,
}

impl Zones {
    fn new(count: usize) -> Self {
        Self { spots: vec![0; count], distances: vec![f32::MAX; count] }
    }

    fn claim(&mut self, node: usize, spot: u32, distance: f64) {
        if (distance as f32) < self.distances[node] {
            (self.spots[node], self.distances[node]) = (spot, distance as f32);
        }
    }
}

pub struct Spots<'a> {
    world: &'a World,
    level: &'a Level,
    terrain: &'a Terrain,
    nodes: &'a Nodes,
    grounds: &'a [u32],
    movers: &'a Movers,
    pub list: Vec<Spot>,
    pub entered: Zones,
    pub used: Zones,
    /// By what sets them off, and their effects and interactions.
    known: BTreeMap<(i64, Vec<(u32, InteractionId)>), u32>,
}

impl<'a> Spots<'a> {
    pub fn new(
        (world, level, terrain): (&'a World, &'a Level, &'a Terrain),
        (nodes, grounds): (&'a Nodes, &'a [u32]),
        movers: &'a Movers,
        groups: &mut Groups,
    ) -> Self {
        let (entered, used, list, known) =
            (Zones::new(nodes.count()), Zones::new(nodes.count()), vec![], BTreeMap::new());
        let mut spots = Self { world, level, terrain, nodes, grounds, movers, list, entered, used, known };
        spots.add_lines(groups);
        spots.add_switches(groups);
        spots.add_doors();
        spots.add_recalls(groups);
        spots.add_things();
        spots
    }

    fn add(&mut self, spot: Spot) -> u32 {
        self.list.push(spot);
        self.list.len() as u32
    }

    fn is_walk(&self) -> bool {
        self.world.rules.mode == Mode::Walk
    }

    fn free_node_near(&self, pos: DVec2) -> Option<usize> {
        self.nodes.nearest(self.terrain, pos, |node| self.grounds[node] > 0)
    }

    /// A walk has no locks and no speech.
    fn piece_of(&self, interaction: InteractionId) -> Piece {
        let interaction = if self.is_walk() { NO_INTERACTION } else { interaction };
        let trigger = if interaction == NO_INTERACTION { NEVER } else { ON_USE };
        Piece { trigger, interaction: self.world.story.interactions[interaction].clone(), ..Piece::default() }
    }

    /// One spot that does what all the `triggers` do.
    fn spot_of(&mut self, manner: i64, triggers: &[Trigger], groups: &mut Groups) -> u32 {
        let mut key: Vec<(u32, InteractionId)> = triggers.iter().map(|own| (own.effect, own.interaction)).collect();
        key.sort_unstable();
        key.dedup();
        if let Some(&known) = self.known.get(&(manner, key.clone())) {
            return known;
        }
        let interaction = key.iter().map(|&(_, interaction)| interaction).max().unwrap_or(NO_INTERACTION);
        let mut spot = Spot { piece: self.piece_of(interaction), manner, ..Spot::default() };
        for &(number, _) in &key {
            let effect = &self.terrain.effects[number as usize];
            spot.moves.extend(&self.movers.of_effect[number as usize]);
            spot.arrival =
                spot.arrival.or(effect.arrival.and_then(|(pos, heading)| Some((self.free_node_near(pos)?, heading))));
            if effect.does == Action::Exit {
                spot.piece.leads = NEXT_LEVEL;
            }
        }
        // Of two positions for one group, the first holds.
        spot.moves.sort_by_key(|&[group, _]| group);
        spot.moves.dedup_by_key(|&mut [group, _]| group);
        if spot.arrival.is_some() && triggers.iter().all(|own| own.when.is_once()) && spot.piece.leads == 0 {
            // A group with nothing in it remembers that the teleporter is spent.
            spot.moves.insert(0, [groups.add(2, 0) as i64, 1]);
        } else if (spot.arrival.is_some() || spot.piece.leads != 0) && manner == ONCE {
            spot.manner = ALWAYS;
        }
        let is_idle = spot.moves.is_empty() && spot.arrival.is_none() && spot.piece == Piece::default();
        let number = if is_idle { 0 } else { self.add(spot) };
        self.known.insert((manner, key), number);
        number
    }

    /// The nodes that a teleporter's line takes the player from: those just behind it, and all of a pad.
    fn teleporting(&self, trigger: &Trigger, nodes_of_room: &[Vec<usize>]) -> Vec<usize> {
        let (terrain, index) = (self.terrain, trigger.border as usize);
        let (line, behind) = (&terrain.lines.list[index], usize::from(trigger.from[0]));
        let room = terrain.borders[index].sides[behind].room;
        let is_behind = |&(node, nearest): &(usize, DVec2)| {
            facing(line, nearest - self.nodes.pos(node)) == behind
                && (room.is_none() || self.nodes.room(node) == room || nearest != line.a && nearest != line.b)
        };
        let is_ringed = |room: RoomId| {
            let ways_in = (0..)
                .zip(&terrain.borders)
                .filter(|(_, own)| own.barrier == Barrier::Open && own.rooms().any(|own| own == room));
            ways_in.into_iter().all(|(border, _)| {
                terrain.triggers_on(border).any(|own| terrain.triggers[own].effect == trigger.effect)
            })
        };
        let pad = room.filter(|&room| nodes_of_room[room as usize].len() <= MAX_PAD_NODES || is_ringed(room));
        let on_pad = pad.into_iter().flat_map(|room| nodes_of_room[room as usize].iter().copied());
        self.nodes.near(line.a, line.b, TELEPORT_DEPTH).filter(is_behind).map(|(node, _)| node).chain(on_pad).collect()
    }

    fn nodes_by_room(&self) -> Vec<Vec<usize>> {
        let mut by_room = vec![vec![]; self.terrain.rooms.len()];
        for node in (0..self.nodes.count()).filter(|&node| self.grounds[node] > 0) {
            by_room[self.nodes.room(node).unwrap_or(0) as usize].push(node);
        }
        by_room
    }

    /// A line is set off by touching it. Lines that are close together share the nodes between them.
    fn add_lines(&mut self, groups: &mut Groups) {
        let (terrain, nodes_of_room) = (self.terrain, self.nodes_by_room());
        let mut at_node: BTreeMap<usize, Vec<Trigger>> = BTreeMap::new();
        for trigger in terrain.triggers.iter().filter(|trigger| trigger.when.how() == Activation::Walk) {
            let line = &terrain.lines.list[trigger.border as usize];
            let nodes = match terrain.effects[trigger.effect as usize].does {
                Action::Teleport => self.teleporting(trigger, &nodes_of_room),
                _ => self.nodes.near(line.a, line.b, RADIUS).map(|(node, _)| node).collect(),
            };
            nodes
                .into_iter()
                .filter(|&node| self.grounds[node] > 0)
                .for_each(|node| at_node.entry(node).or_default().push(*trigger));
        }
        for (node, triggers) in at_node {
            let spot = self.spot_of(ONCE, &triggers, groups);
            if spot > 0 {
                self.entered.claim(node, spot, f64::MIN);
            }
        }
    }

    /// Gives a spot the nodes within `reach` of a line, on those of its sides that `works_from` picks. `handicap` is added to their distances.
    fn claim_for_use(&mut self, spot: u32, border: usize, works_from: [bool; 2], [reach, handicap]: [f64; 2]) {
        let line = &self.terrain.lines.list[border];
        for (node, nearest) in self.nodes.near(line.a, line.b, reach).take_while(|_| spot > 0) {
            let pos = self.nodes.pos(node);
            if works_from[facing(line, nearest - pos)] && !is_walled_off(self.terrain, pos, nearest) {
                self.used.claim(node, spot, pos.distance(nearest) + handicap);
            }
        }
    }

    fn add_switches(&mut self, groups: &mut Groups) {
        for &trigger in &self.terrain.triggers {
            let is_lift = self.terrain.effects[trigger.effect as usize].does == Action::Lift;
            let (manner, reach) = match trigger.when.how() {
                Activation::Walk => continue,
                Activation::Automatic => {
                    let spot = self.spot_of(ONCE, &[trigger], groups) as usize;
                    if let Some(own) =
                        spot.checked_sub(1).filter(|_| !self.is_walk()).map(|index| &mut self.list[index])
                    {
                        own.is_automatic = true;
                    }
                    continue;
                }
                Activation::Use => (if is_lift { TOGGLE } else { ONCE }, [USE_REACH, 0.0]),
                Activation::Shoot => (BY_SHOT, [SHOT_REACH, USE_REACH]),
            };
            let spot = self.spot_of(manner, &[trigger], groups);
            self.claim_for_use(spot, trigger.border as usize, trigger.from, reach);
        }
    }

    fn add_doors(&mut self) {
        let mut spots: BTreeMap<u32, u32> = BTreeMap::new();
        for (index, border) in self.terrain.borders.iter().enumerate() {
            let Barrier::Door(door) = border.barrier else { continue };
            let interaction = self.level.wall_interactions.get(&door).map_or(NO_INTERACTION, |own| own.interaction);
            let (piece, moves) = (self.piece_of(interaction), vec![[self.movers.doors[&door] as i64, 1]]);
            let spot = *spots.entry(door).or_insert_with(|| self.add(Spot { piece, moves, ..Spot::default() }));
            self.claim_for_use(spot, index, [true; 2], [USE_REACH, 0.0]);
        }
    }

    /// A lift has no clock to bring it back, so `e` on it or beside it does.
    fn add_recalls(&mut self, groups: &Groups) {
        let (terrain, movers, nodes_of_room) = (self.terrain, self.movers, self.nodes_by_room());
        let lift_of =
            |room: RoomId| Some(movers.rooms[room as usize][0].group).filter(|&group| groups.lift_positions[group] > 0);
        let mut spots: BTreeMap<usize, u32> = BTreeMap::new();
        for (room, group) in (0..terrain.rooms.len() as RoomId).filter_map(|room| Some((room, lift_of(room)?))) {
            let moves = vec![[group as i64, groups.lift_positions[group]]];
            let spot =
                *spots.entry(group).or_insert_with(|| self.add(Spot { moves, manner: RECALL, ..Spot::default() }));
            nodes_of_room[room as usize].iter().for_each(|&node| self.used.claim(node, spot, USE_REACH));
        }
        for (index, border) in terrain.borders.iter().enumerate().filter(|(_, own)| own.barrier == Barrier::Open) {
            for group in border.rooms().filter_map(lift_of) {
                self.claim_for_use(spots[&group], index, [true; 2], [USE_REACH, USE_REACH]);
            }
        }
    }

    fn add_things(&mut self) {
        let (world, mut pickups) = (self.world, vec![]);
        for (index, thing) in self.level.things.iter().enumerate() {
            let piece = pieces::of_thing(thing.kind, thing.interaction, &world.story, &world.rules);
            let piece = match thing.kind {
                Kind::Exit if self.is_walk() => Piece { leads: NEXT_LEVEL, ..Piece::default() },
                _ if self.is_walk() || piece.trigger == NEVER && piece.foe.is_none() => continue,
                _ => piece,
            };
            let is_wanted = world.story.is_wanted(&piece.interaction, &Default::default());
            let (is_used, post) = (piece.trigger == ON_USE, piece.foe.and_then(|_| self.free_node_near(thing.pos)));
            let manner = if thing.kind == Kind::Exit || !piece.interaction.needs.is_empty() { ALWAYS } else { ONCE };
            let manner = if is_used { ONCE } else { manner };
            let spot = self.add(Spot { piece, manner, thing: Some(index), post, ..Spot::default() });
            let reach = match thing.kind {
                Kind::Monster(_) => continue,
                _ if is_used => USE_REACH + BODY_RADIUS,
                _ if is_wanted || thing.kind == Kind::Exit => GOAL_REACH,
                _ => PICKUP_REACH,
            };
            // A key must not lose its nodes to what lies beside it.
            let head_start = if is_wanted || thing.kind == Kind::Exit { reach / 2.0 } else { 0.0 };
            for (node, _) in self.nodes.near(thing.pos, thing.pos, reach) {
                let pos = self.nodes.pos(node);
                if !is_walled_off(self.terrain, pos, thing.pos) {
                    let zones = if is_used { &mut self.used } else { &mut self.entered };
                    zones.claim(node, spot, pos.distance(thing.pos) - head_start);
                }
            }
            pickups.extend((!is_used).then_some((spot, thing.pos)));
        }
        // Things that lie on each other, or on a trigger line, each get a node.
        let mut counts = vec![0; self.list.len() + 1];
        (0..self.nodes.count())
            .filter(|&node| self.grounds[node] > 0)
            .for_each(|node| counts[self.entered.spots[node] as usize] += 1);
        for (spot, pos) in pickups {
            let is_spare = |node: usize| {
                self.grounds[node] > 0
                    && self.entered.distances[node] > f32::MIN
                    && counts[self.entered.spots[node] as usize] > 1
            };
            if let Some(node) =
                (counts[spot as usize] == 0).then(|| self.nodes.nearest(self.terrain, pos, is_spare)).flatten()
            {
                counts[self.entered.spots[node] as usize] -= 1;
                self.entered.claim(node, spot, f64::MIN);
            }
        }
    }
}
