//! The monsters' part of a turn on a lattice. Only the nearest few are awake, and the rest wait where they are.

use super::player::ARMS_LENGTH;
use super::tables::{BLOCK, FATAL, LEASH, Lattice, SIGHT};
use crate::engine::calc::{Calc, IntMap, Number, Truth, first_of};
use crate::engine::turns::board::{Board, MELEE, SHOT, Tables, Trait, USUAL_SPEED};
use crate::engine::turns::monsters::{ACT, GO_HOME};
use crate::engine::turns::player::Strike;
use crate::engine::turns::state::{Actor, CHASING, DEAD, Roaming, STRIKING, State, THROWING, WAKING};

/// In nodes: a monster's step, and how near one that shoots comes. Each later actor stays a step farther, so that they
/// do not stand in each other.
const PACE: i64 = 3;
const KEEPS_OFF: i64 = 9;
/// In nodes. A monster that is farther is a speck on the screen, so it holds its fire.
const FIRING_RANGE: i64 = 30;
/// From farther than this many nodes, an attack does half its damage.
const POINT_BLANK: i64 = 16;
/// A line of sight is tested in parts, so that no formula is nested too deep.
const SAMPLES_PER_CELL: i64 = 24;

struct MonsterTurn<'a, N: Number> {
    board: &'a Board,
    lattice: &'a Lattice,
    moved: N::IntMap,
    turn: N,
    acts: N::Truth,
    player: [N; 2],
    feet: N,
    has_moved: N::Truth,
}

impl<N: Number> MonsterTurn<'_, N> {
    fn distance(&self, [x, y]: [N; 2]) -> N {
        (x - self.player[0]).abs().max((y - self.player[1]).abs())
    }

    fn tread(&self, node: [N; 2]) -> N {
        N::sample(&self.lattice.grounds, node).of(&self.lattice.treads)
    }

    /// The monsters that are listed for the player's block and are not behind a shut gate; 0 for any other.
    fn listed(&self, calc: &mut impl Tables<N>, count: usize) -> Vec<N> {
        let block = self.player.map(|part| part.over(BLOCK));
        let row = calc.keep("list of monsters", N::sample(&self.lattice.watch_rows, block));
        let entry = |rank: i64| {
            let [spot, gate] = self.lattice.watched.each_ref().map(|raster| N::sample(raster, [rank.into(), row]));
            calc.keep("post in view", self.moved.has(gate).then(spot, 0))
        };
        (0..count as i64).map(entry).collect()
    }

    /// A step towards the player, or along one axis if that is blocked. It is an offset in places.
    fn step(&self, calc: &mut impl Tables<N>, walks: N::Truth, node: [N; 2], gap: [N; 2], post: [N; 2]) -> N {
        let (lattice, zero) = (self.lattice, N::default());
        let towards = |axis: usize| {
            let way = zero - gap[axis].sign();
            let is_leashed = (node[axis] + way * PACE - post[axis]).abs().above(LEASH);
            (walks & gap[axis].abs().at_least(PACE) & !is_leashed).then(way, 0)
        };
        let [east, south] = [0, 1].map(|axis| calc.keep("its way", towards(axis)));
        let feet = calc.keep("its feet", self.tread(node));
        let is_free = |way: [N; 2]| {
            (1..=PACE).fold(!(way[0].is(0) & way[1].is(0)), |is_free, nodes| {
                is_free.and(|| {
                    let next = [0, 1].map(|axis| node[axis] + way[axis] * nodes);
                    (self.tread(next) - feet).abs().at_most(lattice.max_step * nodes)
                        & lattice.is_clear(next, &self.moved)
                })
            })
        };
        first_of([[east, south], [east, zero], [zero, south]].map(|way| (is_free(way), lattice.place(way) * PACE)), 0)
    }

    /// An actor after its turn, and the damage that it does.
    fn act(&self, calc: &mut impl Tables<N>, index: i64, old: Actor<N>, listed: &[N]) -> (Actor<N>, N) {
        let (lattice, of_kind) = (self.lattice, |wanted: Trait| self.board.trait_at(old.spot, wanted));
        let node = lattice.node(old.place).map(|part| calc.keep("its node", part));
        let gap = [0, 1].map(|axis| calc.keep("from the player", node[axis] - self.player[axis]));
        let distance = calc.keep("its distance", self.distance(node));
        let has_line = sight(calc, (lattice, &self.moved), (self.player, gap), old.activity.above(DEAD));
        // The lists know of slits that are narrower than a node. A monster that is seen through one stays at its post.
        let is_listed = listed.iter().fold(false.into(), |any: N::Truth, &spot| any | spot.is(old.spot));
        let is_at_post = old.activity.above(DEAD) & old.place.is(old.spot.of(&lattice.posts));
        let is_in_sight = calc.keep("is seen", (is_at_post & is_listed).then(1, has_line));
        let (is_melee, sees) = (of_kind(Trait::Attack).is(MELEE), is_in_sight.is(1));
        let can_reach = distance.below(ARMS_LENGTH) & (self.tread(node) - self.feet).abs().below(lattice.body);
        // A shooter takes aim for a turn, which is the player's time to fire first or to step aside.
        let shooting: N = first_of(
            [(old.activity.is(THROWING), STRIKING.into()), (old.activity.is(CHASING), THROWING.into())],
            CHASING,
        );
        let fighting = is_melee.then((can_reach & old.activity.is(CHASING)).then(STRIKING, CHASING), shooting);
        let activities =
            [(old.activity.is(DEAD) | !self.acts, old.activity), (sees & distance.at_most(FIRING_RANGE), fighting)];
        let activity = calc.keep("mood", first_of(activities, CHASING));

        let speed = of_kind(Trait::Speed);
        let has_step = ((self.turn * speed).modulo(USUAL_SPEED) + speed).at_least(USUAL_SPEED);
        let is_near = sees & distance.below(is_melee.then(ARMS_LENGTH, KEEPS_OFF + index * PACE));
        let walks = calc
            .keep(
                "walks",
                (self.acts & activity.is(CHASING) & has_step & !is_near & is_in_sight.is(has_line)).then(1, 0),
            )
            .is(1);
        let step = self.step(calc, walks, node, gap, lattice.node(old.spot.of(&lattice.posts)));
        let place = calc.keep("place", old.place + step);

        let is_shot = of_kind(Trait::Attack).is(SHOT);
        let lands = self.acts & activity.is(STRIKING) & (is_melee | is_shot | !self.has_moved);
        let damage = of_kind(Trait::Damage).over(distance.above(POINT_BLANK).then(2, 1));
        (Actor { spot: old.spot, place, activity, is_in_sight }, lands.then(damage, 0))
    }
}

/// 1 if nothing is between a node and one that is `gap` from it, unless that `is_alive` no more.
pub fn sight<N: Number>(
    calc: &mut impl Calc<N>,
    (lattice, moved): (&Lattice, &N::IntMap),
    (from, gap): ([N; 2], [N; 2]),
    is_alive: N::Truth,
) -> N {
    let mut is_clear = is_alive & gap[0].abs().max(gap[1].abs()).at_most(SIGHT);
    let mut sight = N::default();
    for first in (0..SIGHT).step_by(SAMPLES_PER_CELL as usize) {
        for sample in first..first + SAMPLES_PER_CELL {
            let node = [0, 1].map(|axis| from[axis] + (gap[axis] * sample + SIGHT / 2).over(SIGHT));
            is_clear = is_clear.and(|| lattice.is_clear(node, moved));
        }
        sight = calc.keep("in sight", is_clear.then(1, 0));
        is_clear = sight.is(1);
    }
    sight
}

/// Moves the monsters, and returns the damage that they do. `wounds` are those after the player's `strike`.
pub fn run<N: Number>(
    calc: &mut impl Tables<N>,
    (board, lattice): (&Board, &Lattice),
    (before, now): (&State<N>, &mut State<N>),
    strike: &Strike<N>,
    order: N,
) -> N {
    let (goes_home, old) = (order.is(GO_HOME), now.roaming().clone());
    let moved = calc.keep_int_map("moved", N::IntMap::either(goes_home, Roaming::<N>::nothing_moved(), old.moved));
    let mut whereabouts = calc.keep_int_map("whereabouts", old.whereabouts.emptied_if(goes_home));
    let (mut actors, mut watched, mut damage) = (vec![], vec![], N::default());
    if !old.actors.is_empty() {
        let player = lattice.node(now.place).map(|part| calc.keep("player's node", part));
        let feet =
            calc.keep("player's feet", lattice.height(&lattice.floors, N::sample(&lattice.grounds, player), &moved));
        let (acts, has_moved) = (order.is(ACT), !now.place.is(before.place));
        let turn = MonsterTurn { board, lattice, moved: moved.clone(), turn: now.turn, acts, player, feet, has_moved };
        let killed = calc.keep("killed", strike.kills.then(strike.target, 0));
        let is_busy = |spot: N| old.actors.iter().fold(spot.is(killed), |any, own| any | spot.is(own.spot));
        let sleeps = |spot: N| goes_home | !(is_busy(spot) | before.wounds.get(spot).is(FATAL));
        let listed = turn.listed(calc, old.watched.len());
        let sleeper = |&spot: &N| calc.keep("asleep in view", (spot.above(0) & sleeps(spot)).then(spot, 0));
        watched = listed.iter().map(sleeper).collect();

        let nearest = first_of(watched.iter().map(|&spot| (spot.above(0), spot)), 0);
        let mut waking = calc.keep("wakes", acts.then(nearest, 0));
        let entry = calc.keep("its offset", whereabouts.get(waking));
        let its_place = calc.keep("its place", waking.of(&lattice.posts) + lattice.place(Lattice::offset(entry)));
        let its_distance = calc.keep("its distance", turn.distance(lattice.node(its_place)));
        for (index, own) in (0..).zip(&old.actors) {
            let is_gone = goes_home | own.activity.is(DEAD) | own.spot.is(killed);
            let is_farther = (its_distance * (own.is_in_sight + 1)).below(turn.distance(lattice.node(own.place)));
            let is_replaced = calc.keep("is replaced", (waking.above(0) & (is_gone | is_farther)).then(1, 0)).is(1);
            let spot = calc.keep("monster", is_replaced.then(waking, is_gone.then(0, own.spot)));
            let place = calc.keep("was at", is_replaced.then(its_place, is_gone.then(now.place, own.place)));
            let activity = calc.keep("was", is_replaced.then(WAKING, is_gone.then(DEAD, own.activity)));
            waking = calc.keep("still to wake", is_replaced.then(0, waking));
            let (actor, own_damage) = turn.act(calc, index, Actor { spot, place, activity, ..*own }, &listed);
            let ([x, y], [post_x, post_y]) = (lattice.node(actor.place), lattice.node(spot.of(&lattice.posts)));
            let entry = Lattice::entry_of([x - post_x, y - post_y]);
            whereabouts =
                calc.keep_int_map("whereabouts", whereabouts.replaced_if(!actor.place.is(place), spot, entry));
            damage = damage + own_damage;
            actors.push(actor);
        }
    }
    now.roaming = Some(Roaming { moved, whereabouts, actors, watched, last_spot: old.last_spot });
    damage
}
