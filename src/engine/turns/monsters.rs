//! The monsters' part of a turn: waking, attacking and chasing.

use super::board::{Board, FIREBALL, Field, MELEE, SHOT, Tables, Trait, USUAL_SPEED};
use super::keys::{EAST, NORTH, SOUTH, WEST};
use super::player::Strike;
use super::state::{ASLEEP, CHASING, DEAD, Monster, STRIKING, State, THROWING, WAKING, is_passable};
use crate::engine::calc::{Ledger, Number, Truth, first_of};

/// Within so many steps, walls or no walls, a monster hears the player walk; and hears a shot.
const EARSHOT_OF_STEPS: i64 = 3;
const EARSHOT_OF_GUN: i64 = 6;
/// Monsters are summed in groups of this many, so that a formula stops after the last that a level has.
const GROUP: usize = 4;

/// What the monsters do in a turn.
pub const REST: i64 = 0;
pub const ACT: i64 = 1;
pub const GO_HOME: i64 = 2;

/// How things stand once the player has moved.
pub struct Hunt<'a, N: Number> {
    pub board: &'a Board,
    pub before: &'a State<N>,
    pub strike: &'a Strike<N>,
    pub order: N,
    pub turn: N,
    pub level: N,
    pub player: N,
    pub sight: [N; 4],
    pub done: &'a N::Ledger,
}

pub struct Hunted<N: Number> {
    pub monsters: Vec<Monster<N>>,
    pub crowd: N::Ledger,
    /// Health that the player loses.
    pub damage: N,
}

/// The way from a monster to the player.
#[derive(Clone, Copy)]
struct Gap<N> {
    east: N,
    south: N,
}

impl<N: Number> Gap<N> {
    fn steps(self) -> N {
        self.east.abs() + self.south.abs()
    }
}

impl<N: Number> Hunt<'_, N> {
    /// The monsters go one after another, in the order of their numbers.
    pub fn run(&self, calc: &mut impl Tables<N>) -> Hunted<N> {
        let Self { before, strike, board, .. } = *self;
        let width = board.layout.width;
        let goes_home = self.order.is(GO_HOME);
        let player = [calc.keep("x", self.player.modulo(width)), calc.keep("y", self.player.over(width))];
        let gap = |place: N| Gap { east: player[0] - place.modulo(width), south: player[1] - place.over(width) };
        let count = calc.keep("monsters", calc.look_up(Field::Monsters, self.level));
        let first_row = calc.keep("row of the first", before.row_of(self.level, 1.into()));

        // Nobody asks about place 0, so that is where the dead are put.
        let survivors = before.crowd.clone().moved(strike.kills.then(strike.place, 0), 0.into());
        let mut crowd = calc.keep_ledger("crowd at first", survivors.emptied_if(goes_home));
        let (mut monsters, mut blows, mut crowds) = (vec![], vec![], vec![]);
        for (index, old) in (0..).zip(&before.monsters) {
            let number = N::from(index + 1);
            let home = calc.look_up(Field::Home, first_row + index);
            let species = calc.look_up(Field::Species, first_row + index);
            let at_home = home.above(0).then(ASLEEP, DEAD);
            let mood = goes_home.then(at_home, self.mood(calc, old.mood, number, species, gap(old.place)));
            let mood = calc.keep("mood", mood);

            let mut place = old.place;
            for steps_before in 0..Ord::max(board.most_steps, 1) {
                let has_step = mood.is(CHASING) & self.order.is(ACT) & self.steps(calc, species).above(steps_before);
                let moved = has_step.then(self.step(calc, place, gap(place), &crowd), place);
                let to = calc.keep("place", goes_home.then(home, moved));
                crowd = crowd.moved(goes_home.then(to, place), to);
                if steps_before == 0 {
                    crowd = crowd.with_if(goes_home & home.above(0), home, number);
                }
                crowd = calc.keep_ledger("crowd", crowd);
                place = to;
            }
            monsters.push(Monster { place, mood });
            blows.push(mood.is(STRIKING).then(calc.of(species, Trait::Damage), 0));
            crowds.push(crowd.clone());
        }

        let mut damage = N::from(0);
        for (group, (blows, crowds)) in blows.chunks(GROUP).zip(crowds.chunks(GROUP)).enumerate().rev() {
            let before_group = (group * GROUP) as i64;
            damage = count.above(before_group).then(blows.iter().fold(damage, |sum, &blow| sum + blow), 0);
            crowd = Ledger::either(count.above(before_group + GROUP as i64), crowd, crowds[crowds.len() - 1].clone());
        }
        Hunted { monsters, crowd: calc.keep_ledger("crowd at last", crowd), damage }
    }

    fn mood(&self, calc: &impl Tables<N>, old: N, number: N, species: N, gap: Gap<N>) -> N {
        let is_hit = self.strike.target.is(number);
        let is_in_sight = self.is_in_sight(gap);
        let earshot = self.strike.fired.is(1).then(EARSHOT_OF_GUN, EARSHOT_OF_STEPS);
        let wakes = (gap.steps().at_most(earshot) | is_in_sight) & calc.of(species, Trait::IsGuard).is(0);
        let attack = calc.of(species, Trait::Attack);
        // After a shot or a fireball it takes a turn to come nearer, which gives the player one to spare.
        let can_shoot = old.below(STRIKING) & is_in_sight;
        let awake = first_of(
            [
                (attack.is(MELEE), gap.steps().is(1).then(STRIKING, CHASING)),
                (!can_shoot, CHASING.into()),
                (attack.is(SHOT) | (attack.is(FIREBALL) & old.is(THROWING)), STRIKING.into()),
            ],
            THROWING,
        );
        first_of(
            [
                (old.is(DEAD) | (is_hit & self.strike.kills), DEAD.into()),
                (self.order.is(REST), old),
                (old.is(ASLEEP) & !is_hit, wakes.then(WAKING, ASLEEP)),
            ],
            awake,
        )
    }

    /// Whether it shares a row or a column with the player, with no wall between.
    fn is_in_sight(&self, Gap { east, south }: Gap<N>) -> N::Truth {
        let [to_east, to_south, to_west, to_north] = [EAST, SOUTH, WEST, NORTH].map(|way| self.sight[way as usize]);
        let along_row = south.is(0) & east.at_most(to_west) & (east + to_east).at_least(0);
        along_row | (east.is(0) & south.at_most(to_north) & (south + to_south).at_least(0))
    }

    /// The cells that it may go this turn. A speed of a half is one every other turn.
    fn steps(&self, calc: &impl Tables<N>, species: N) -> N {
        let speed = calc.of(species, Trait::Speed);
        ((self.turn * speed).modulo(USUAL_SPEED) + speed).over(USUAL_SPEED)
    }

    /// A step along the longer side of the gap, or else the shorter. With the player straight ahead it tries both
    /// sides, which takes it round a pillar.
    fn step(&self, calc: &impl Tables<N>, from: N, gap: Gap<N>, crowd: &N::Ledger) -> N {
        let width = self.board.layout.width;
        let is_free = |place: N| is_passable(calc, place, self.done) & !crowd.has(place);
        let along = |long: N, long_step: i64, short: N, short_step: i64| {
            let on = from + long.sign() * long_step;
            let aside = from + short.below(0).then(-short_step, short_step);
            let other_side = from - short_step;
            let ways = [(is_free(on), on), (is_free(aside), aside), (short.is(0) & is_free(other_side), other_side)];
            first_of(ways, from)
        };
        let Gap { east, south } = gap;
        let to = east.abs().at_least(south.abs()).then(along(east, 1, south, width), along(south, width, east, 1));
        gap.steps().above(1).then(to, from)
    }
}
