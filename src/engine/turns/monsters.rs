//! The monsters' part of a turn: waking, attacking and chasing.

use super::board::{Board, Field, MELEE, SHOT, Tables, Trait, USUAL_SPEED};
use super::player::Strike;
use super::state::{ASLEEP, CHASING, DEAD, Monster, STRIKING, State, THROWING, WAKING};
use crate::engine::calc::{IntMap, Number, Truth, first_of};

/// The Manhattan distances, ignoring walls, at which a monster hears footsteps and shots.
const STEP_EARSHOT: i64 = 3;
const GUN_EARSHOT: i64 = 6;

/// What the monsters do in a turn.
pub const REST: i64 = 0;
pub const ACT: i64 = 1;
pub const GO_HOME: i64 = 2;

/// The inputs to the monsters' turn, after the player has moved.
pub struct MonsterTurn<'a, N: Number> {
    pub board: &'a Board,
    /// The monsters in it have yet to move.
    pub now: &'a State<N>,
    pub strike: &'a Strike<N>,
    pub order: N,
    /// The player's column and row on the board.
    pub player_cell: [N; 2],
}

pub struct MonsterResult<N: Number> {
    pub monsters: Vec<Monster<N>>,
    pub occupancy: N::IntMap,
    /// Health that the player loses.
    pub damage: N,
}

impl<N: Number> MonsterTurn<'_, N> {
    /// The monsters go one after another, in the order of their numbers.
    pub fn run(&self, calc: &mut impl Tables<N>) -> MonsterResult<N> {
        let Self { now, strike, board, .. } = *self;
        let goes_home = self.order.is(GO_HOME);
        let first_row = now.level * now.monsters.len() as i64;

        // Place 0 is never looked up, so dead monsters are moved there.
        let survivors = now.occupancy.clone().moved(strike.kills.then(strike.place, 0), 0.into());
        let mut occupancy = calc.keep_int_map("crowd at first", survivors.emptied_if(goes_home));
        let (mut monsters, mut damage) = (vec![], N::from(0));
        for (index, old) in (0..).zip(&now.monsters) {
            let number = N::from(index + 1);
            let home = calc.look_up(Field::Home, first_row + index);
            let species = calc.look_up(Field::Species, first_row + index);
            let at_home = home.above(0).then(ASLEEP, DEAD);
            let activity = calc.keep("mood", goes_home.then(at_home, self.activity(calc, *old, number, species)));

            let mut place = old.place;
            for steps_before in 0..Ord::max(board.max_steps, 1) {
                let has_step =
                    activity.is(CHASING) & self.order.is(ACT) & self.steps(calc, species).above(steps_before);
                let moved = has_step.then(self.step(calc, place, &occupancy), place);
                let to = calc.keep("place", goes_home.then(home, moved));
                occupancy = occupancy.moved(goes_home.then(to, place), to);
                if steps_before == 0 {
                    occupancy = occupancy.with_if(goes_home & home.above(0), home, number);
                }
                occupancy = calc.keep_int_map("crowd", occupancy);
                place = to;
            }
            monsters.push(Monster { place, activity });
            damage = damage + activity.is(STRIKING).then(calc.of(species, Trait::Damage), 0);
        }
        MonsterResult { monsters, occupancy, damage }
    }

    /// Cells east and south from a place to the player.
    fn gap(&self, place: N) -> [N; 2] {
        let width = self.board.layout.width;
        [self.player_cell[0] - place.modulo(width), self.player_cell[1] - place.over(width)]
    }

    fn are_afraid(&self) -> N::Truth {
        self.board.story.rulebook.fear.map_or(false.into(), |fear| self.now.counters[fear].above(0))
    }

    fn is_beside_player(&self, place: N) -> N::Truth {
        let apart = (self.now.place - place).abs();
        apart.is(1) | apart.is(self.board.layout.width)
    }

    fn activity(
        &self,
        calc: &impl Tables<N>,
        Monster { place, activity: old }: Monster<N>,
        number: N,
        species: N,
    ) -> N {
        let is_hit = self.strike.target.is(number);
        let is_in_sight = self.is_in_sight(place);
        let earshot = self.strike.fired.is(1).then(GUN_EARSHOT, STEP_EARSHOT);
        let [east, south] = self.gap(place);
        let hears = (east.abs() + south.abs()).at_most(earshot);
        let wakes = (hears | is_in_sight) & calc.of(species, Trait::IsGuard).is(0);
        let attack = calc.of(species, Trait::Attack);
        // After a shot or a fireball the monster spends a turn approaching, which gives the player a free turn.
        let can_shoot = old.below(STRIKING) & is_in_sight;
        let shot = (old.is(THROWING) | attack.is(SHOT)).then(STRIKING, THROWING);
        let is_level = self.board.relief.as_ref().map_or(true.into(), |relief| {
            (relief.feet(place) - relief.feet(self.now.place)).abs().below(relief.storey)
        });
        let awake = attack
            .is(MELEE)
            .then((self.is_beside_player(place) & is_level).then(STRIKING, CHASING), can_shoot.then(shot, CHASING));
        first_of(
            [
                (old.is(DEAD) | (is_hit & self.strike.kills), DEAD.into()),
                (self.order.is(REST), old),
                (old.is(ASLEEP) & !is_hit, wakes.then(WAKING, ASLEEP)),
                (self.are_afraid(), CHASING.into()),
            ],
            awake,
        )
    }

    /// Whether a place shares a row or a column with the player, with no wall between.
    fn is_in_sight(&self, place: N) -> N::Truth {
        let (width, apart) = (self.board.layout.width, place - self.now.place);
        let [east, south, west, north] = self.now.sight;
        let is_within = |before: N, after: N| apart.at_most(after) & (apart + before).at_least(0);
        is_within(west, east) | (apart.modulo(width).is(0) & is_within(north * width, south * width))
    }

    /// How many cells a monster may move this turn. Half speed is one cell every other turn.
    fn steps(&self, calc: &impl Tables<N>, species: N) -> N {
        let speed = calc.of(species, Trait::Speed);
        ((self.now.turn * speed).modulo(USUAL_SPEED) + speed).over(USUAL_SPEED)
    }

    /// Steps along the longer axis towards the player. If blocked, sidesteps towards the player, or else away, which
    /// gets around a pillar. In fear it does the opposite.
    fn step(&self, calc: &mut impl Tables<N>, from: N, occupancy: &N::IntMap) -> N {
        let width = self.board.layout.width;
        let [east, south] = self.gap(from).map(|cells| cells * self.are_afraid().then(-1, 1));
        let on = calc.keep("its way", east.abs().at_least(south.abs()).then(east.sign(), south.sign() * width));
        let is_across = on.abs().is(1);
        let aside = is_across.then(south.below(0).then(-width, width), east.below(0).then(-1, 1));
        let is_free = |place: N| self.now.can_step(calc, self.board, from, place) & !occupancy.has(place);
        let is_in_line = is_across.then(south, east).is(0);
        let ways = [
            (self.is_beside_player(from) & !self.are_afraid(), from),
            (is_free(from + on), from + on),
            (is_free(from + aside), from + aside),
            (is_in_line & is_free(from - aside), from - aside),
        ];
        first_of(ways, from)
    }
}
