//! The player's part of a turn on a lattice: a step that slides along walls, a shot, and what either sets off.

use super::tables::{
    ALWAYS, BY_SHOT, FACINGS, FATAL, HEADING, Lattice, NODES_PER_CELL, OPTIONS, RECALL, STRIDE, TOGGLE,
};
use crate::engine::calc::{Calc, IntMap, Number, Truth, first_of, nth};
use crate::engine::game::outcome::{Term, lacks};
use crate::engine::turns::board::{Board, Field, Tables, Trait};
use crate::engine::turns::keys::{FIRE, LEFT, NO_WAY, RIGHT, USE, WAYS};
use crate::engine::turns::player::{Aim, Deed, InteractionAttempt, Strike};
use crate::engine::turns::state::{DEAD, State};

/// In nodes. A fist reaches this far, and a monster that is so near ahead blocks the way.
pub const ARMS_LENGTH: i64 = 5;
/// In nodes. `e` is for what is this far ahead, or else for what is here.
const USE_AHEAD: i64 = 2;
/// Beyond the depth of any target.
const NO_TARGET: i64 = 1000;

/// Where a node is from the player, in [`HEADING`]ths of a node.
pub struct Bearing<N> {
    pub ahead: N,
    pub right: N,
}

impl<N: Number> Bearing<N> {
    pub fn new(from: [N; 2], [ahead_x, ahead_y]: [N; 2], to: [N; 2]) -> Self {
        let [east, south] = [0, 1].map(|axis| to[axis] - from[axis]);
        Self { ahead: east * ahead_x + south * ahead_y, right: south * ahead_x - east * ahead_y }
    }

    /// A shot aims itself at anything within about 27°, which is more than a key turns.
    pub fn is_in_aim(&self) -> N::Truth {
        (self.right.abs() * 2).at_most(self.ahead + 2 * HEADING) & self.ahead.at_least(0)
    }

    fn is_in_way(&self) -> N::Truth {
        self.ahead.above(0) & self.ahead.below(ARMS_LENGTH * HEADING) & self.right.abs().below(3 * HEADING / 2)
    }
}

/// Where a step ends.
pub struct Step<N> {
    pub node: [N; 2],
    /// The spot that stopped it, or 0.
    pub spot: N,
    /// The group of the lift that it has boarded, or 0.
    pub lift: N,
}

/// Whether a spot would move anything.
pub fn is_pending<N: Number>(lattice: &Lattice, spot: N, moved: &N::IntMap) -> N::Truth {
    let differs = |[group, position]: &[_; 2]| !moved.get(spot.of(group)).is(spot.of(position));
    lattice.moves.iter().fold(false.into(), |any: N::Truth, own| any | differs(own))
}

/// A step along the heading with this index, if the player `goes`. It stops at a spot that `is_new`, or that has more to do.
pub fn step<N: Number>(
    calc: &mut impl Calc<N>,
    (lattice, moved): (&Lattice, &N::IntMap),
    (mut node, heading, goes): ([N; 2], N, N::Truth),
    is_new: &dyn Fn(N) -> N::Truth,
) -> Step<N> {
    let first_ground = calc.keep("ground", N::sample(&lattice.grounds, node));
    let first_feet = calc.keep("feet", lattice.height(&lattice.floors, first_ground, moved));
    let mut underfoot = calc.keep("spot underfoot", N::sample(&lattice.entered, node));
    let (mut ground, mut feet, mut spot) = (first_ground, first_feet, N::default());
    for part in 0..STRIDE {
        let after = |option: N| {
            let row = (heading * STRIDE + part) * OPTIONS + option;
            [0, 1].map(|axis| node[axis] + row.of(&lattice.steps[axis]))
        };
        let ground_after = |option: i64| (goes & spot.is(0)).then(N::sample(&lattice.grounds, after(option.into())), 0);
        let [straight, aside, other] = [0, 1, 2].map(|option| calc.keep("ground that way", ground_after(option)));
        let if_free = |ground: N, option: i64, otherwise: &dyn Fn() -> N| {
            lattice.admits(ground, feet, moved).choose(|| option.into(), otherwise)
        };
        let option = if_free(straight, 0, &|| if_free(aside, 1, &|| if_free(other, 2, &|| (OPTIONS - 1).into())));
        let option = calc.keep("way taken", option);
        let [x, y] = after(option);
        node = [calc.keep("x", x), calc.keep("y", y)];
        ground = calc.keep("ground", nth(&[straight, aside, other, ground], option));
        feet = calc.keep("feet", lattice.height(&lattice.floors, ground, moved));
        let here = calc.keep("spot underfoot", N::sample(&lattice.entered, node));
        let stops = (here.above(0) & !here.is(underfoot)).and(|| {
            let is_in_reach = (lattice.height(&lattice.shelves, here, moved) - feet).at_most(lattice.body);
            is_in_reach & (here.of(&lattice.manners).is(ALWAYS) | is_new(here) | is_pending(lattice, here, moved))
        });
        (spot, underfoot) = (calc.keep("stopped by", stops.then(here, spot)), here);
    }
    // Someone who drops onto a lift wants to go down, and someone who walks onto it wants to go up.
    let lift = ground.of(&lattice.lifts);
    let boards = !lift.is(first_ground.of(&lattice.lifts)) & (first_feet - feet).at_most(2 * lattice.max_step);
    let is_down = moved.get(lift).is(lift.of(&lattice.lift_positions)) & lift.above(0);
    Step { node, spot, lift: calc.keep("lift boarded", (is_down & boards).then(lift, 0)) }
}

/// The spot that `e` sets off, or 0. A lift is recalled only if nothing else is in reach.
pub fn spot_in_reach<N: Number>(
    calc: &mut impl Calc<N>,
    (lattice, moved): (&Lattice, &N::IntMap),
    node: [N; 2],
    forward: [N; 2],
) -> N {
    let ahead = [0, 1].map(|axis| node[axis] + (forward[axis] * USE_AHEAD + HEADING / 2).over(HEADING));
    let [ahead, here] = [ahead, node].map(|node| calc.keep("to use", N::sample(&lattice.used, node)));
    let is_plain = |spot: N| spot.above(0) & !spot.of(&lattice.manners).is(RECALL);
    let is_called =
        |spot: N| spot.above(0) & lattice.moves.first().map_or(false.into(), |[group, _]| moved.has(spot.of(group)));
    first_of([(is_plain(ahead), ahead), (is_plain(here), here), (is_called(here), here), (is_called(ahead), ahead)], 0)
}

/// The groups' positions after a `spot` is set off, and a `lift` is boarded. Either may be 0.
pub fn operate<N: Number>(
    calc: &mut impl Calc<N>,
    lattice: &Lattice,
    mut moved: N::IntMap,
    spot: N,
    lift: N,
) -> N::IntMap {
    for [group, position] in &lattice.moves {
        let (group, position) = (spot.of(group), spot.of(position));
        let goes_back = spot.of(&lattice.manners).at_least(TOGGLE) & moved.get(group).is(position);
        let position = calc.keep("new position", goes_back.then(0, position));
        moved = calc.keep_int_map("moved", moved.replaced_if(group.above(0), group, position));
    }
    calc.keep_int_map("moved", moved.replaced_if(lift.above(0), lift, N::default()))
}

/// The nearest monster in the line of fire: how many nodes ahead it is times the count of spots, plus its spot.
fn target<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    lattice: &Lattice,
    before: &State<N>,
    aim: (N, [N; 2], [N; 2]),
) -> N {
    let ((key, node, forward), roaming, spots) = (aim, before.roaming(), board.layout.places() as i64);
    let actors =
        roaming.actors.iter().map(|own| (own.activity.above(DEAD) & own.is_in_sight.is(1), own.spot, own.place));
    let asleep = roaming.watched.iter().map(|&spot| (spot.above(0), spot, spot.of(&lattice.posts)));
    let mut nearest = N::from(NO_TARGET * spots);
    for (is_seen, spot, place) in actors.chain(asleep) {
        let bearing = Bearing::new(node, forward, lattice.node(place));
        let nearer = nearest.min(bearing.ahead.over(HEADING) * spots + spot);
        nearest = calc.keep("nearest target", (key.is(FIRE) & is_seen & bearing.is_in_aim()).then(nearer, nearest));
    }
    nearest
}

fn strike<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    lattice: &Lattice,
    before: &State<N>,
    aim: (N, [N; 2], [N; 2]),
) -> Strike<N> {
    let (spots, key) = (board.layout.places() as i64, aim.0);
    let fired = Strike::fires(calc, board, before, if lattice.is_walk { N::default() } else { key });
    let nearest = target(calc, board, lattice, before, aim);
    let nodes = nearest.over(spots);
    let target =
        calc.keep("target", nodes.below(fired.is(1).then(NO_TARGET, ARMS_LENGTH + 1)).then(nearest.modulo(spots), 0));
    let piece = calc.look_up(Field::Piece, target);
    let strike = Strike::on(calc, board, before, [fired, target, piece, nodes.over(NODES_PER_CELL)]);
    Strike { wound: strike.kills.then(FATAL, strike.wound), ..strike }
}

pub fn act<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    lattice: &Lattice,
    now: &mut State<N>,
    key: N,
) -> Deed<N> {
    let (before, roaming) = (&*now, now.roaming());
    let way = calc.keep("way of the key", calc.look_up(Field::Way, key));
    let facing =
        calc.keep("turned to", (before.facing + key.is(RIGHT).then(1, 0) - key.is(LEFT).then(1, 0)).modulo(FACINGS));
    let heading =
        calc.keep("heading", before.level * FACINGS + (facing + way.max(0) * (FACINGS / WAYS)).modulo(FACINGS));
    let forward = lattice.headings.each_ref().map(|axis| calc.keep("its vector", heading.of(axis)));
    let node = lattice.node(before.place).map(|part| calc.keep("from", part));
    let strike = strike(calc, board, lattice, before, (key, node, forward));

    let is_blocked = roaming.actors.iter().fold(false.into(), |any: N::Truth, own| {
        let is_there = own.activity.above(DEAD) & own.is_in_sight.is(1);
        any | (is_there & Bearing::new(node, forward, lattice.node(own.place)).is_in_way())
    });
    let goes = calc.keep("goes", (way.above(NO_WAY) & !is_blocked).then(1, 0)).is(1);
    let term = |spot: N, wanted: Trait| board.trait_at(spot, wanted);
    let is_new = |spot: N| {
        !before.done.has(spot) & !(term(spot, Trait::OnlyHeals).is(1) & before.health.at_least(board.rules.health))
    };
    let step = step(calc, (lattice, &roaming.moved), (node, heading, goes), &is_new);

    let in_reach = spot_in_reach(calc, (lattice, &roaming.moved), node, forward);
    let in_reach = calc.keep("in reach", in_reach);
    let uses = (key.is(USE) & before.page.is(0)) | (key.is(FIRE) & in_reach.of(&lattice.manners).is(BY_SHOT));
    let is_due = |spot: N| {
        spot.above(0)
            & !before.done.has(spot)
            & !lacks(|own| term(spot, Trait::Term(own)), board.max_needs, &before.items)
    };
    let automatic = lattice.automatic.iter().map(|spots| before.level.of(spots)).map(|spot| (is_due(spot), spot));
    let causes = [(strike.kills, strike.target), (step.spot.above(0), step.spot), (uses & in_reach.above(0), in_reach)];
    let questions = board.story.has_questions().then(|| {
        let underfoot = N::sample(&lattice.entered, node);
        let has_question = term(underfoot, Trait::Term(Term::Question)).above(0) & is_new(underfoot);
        [before.answered_by(key), (uses & has_question, underfoot)]
    });
    let causes = questions.into_iter().flatten().chain(causes).chain(automatic);
    let spot = calc.keep("interacts at", first_of(causes, 0));
    let attempt = InteractionAttempt::at(calc, board, before, key, [spot, calc.look_up(Field::Piece, spot)]);

    let working = calc.keep("sets off", attempt.outcome.if_met(spot));
    let arrival = working.of(&lattice.facings);
    let ahead = calc.keep("ahead", lattice.place(step.node));
    let moved = operate(calc, lattice, roaming.moved.clone(), working, step.lift);
    let roaming = now.roaming_mut();
    (roaming.moved, roaming.last_spot) = (moved, working);
    let facing = arrival.below(0).then(facing, arrival);
    let aim = Aim { key, facing, is_step: goes, is_forced: false.into(), step: N::default(), ahead };
    Deed { aim, strike, attempt, steps: true.into() }
}
