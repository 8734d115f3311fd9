//! A pilot who plays a turn-based game to its end, fetching keys and fighting on the way.

use super::board::{Board, DOOR, Field, ON_USE};
use super::keys::{self, FIRE, FORWARD, LEFT, RIGHT, RIGHT_ANSWER, USE, WAIT, WAYS};
use super::objectives::{Navigator, Route, has_end, is_supply};
use super::state::{ASLEEP, DEAD, LOST, PLAYING, State, WON};
use super::turn::turn;
use crate::engine::TourEnd;
use crate::engine::calc::{Entries, IntMap};
use crate::engine::plan::Objectives;

/// The pilot gives up after this many turns without moving. The longest fight, against 9,999 health, takes fewer.
const STALL_TURNS: u32 = 12_000;

pub struct Pilot<'a> {
    board: &'a Board,
    pub state: State<i64>,
    /// What remains of the chosen route.
    route: Route,
    /// Lives, level, interactions and kills when the route was chosen. Any change triggers a new search.
    chosen_at: Option<[i64; 4]>,
    waited: u32,
    /// Keys to play in place of routes, last first, and how the tour ends if they do not win.
    planned: Option<(Vec<i64>, TourEnd)>,
}

impl<'a> Pilot<'a> {
    pub fn new(board: &'a Board, state: State<i64>) -> Self {
        Self { board, state, route: Route::default(), chosen_at: None, waited: 0, planned: None }
    }

    pub fn follow(&mut self, mut keys: Vec<i64>, end: TourEnd) {
        keys.reverse();
        self.planned = Some((keys, end));
    }

    /// Plays a turn and returns its key, or else how the tour ends.
    pub fn play(&mut self) -> Result<i64, TourEnd> {
        let key = self.choose()?;
        let after = turn(&mut &*self.board, self.board, &self.state, key);
        self.waited += 1;
        if after.place != self.state.place {
            self.route.ways.pop();
            self.waited = 0;
        }
        self.state = after;
        Ok(key)
    }

    fn choose(&mut self) -> Result<i64, TourEnd> {
        let state = &self.state;
        if let Some((keys, end)) = self.planned.as_mut().filter(|_| !state.is_over()) {
            return keys.pop().ok_or_else(|| end.clone());
        }
        match state.phase {
            PLAYING if self.waited > STALL_TURNS => Err(TourEnd::Stuck),
            PLAYING if state.is_asking() => Ok(RIGHT_ANSWER),
            PLAYING => match self.fight() {
                Some(key) => Ok(key),
                None if state.page > 0 => Ok(USE),
                None => self.walk(),
            },
            WON if state.page > 0 => Ok(USE),
            WON if state.ending > 0 => Err(TourEnd::Ending),
            WON => Err(TourEnd::Exit),
            LOST => Err(TourEnd::Killed),
            // Any key starts the level.
            _ => Ok(USE),
        }
    }

    fn step(&self, way: i64) -> i64 {
        self.board.number(Field::Step, way)
    }

    /// The key that does `action` along a way, or that first turns to face it.
    fn towards(&self, way: i64, action: i64) -> i64 {
        let quarters = (way - self.state.facing).rem_euclid(WAYS);
        if !self.board.rules.is_first_person {
            let step = (FORWARD..USE).find(|&key| keys::way(key, false) == way).unwrap_or(WAIT);
            return if quarters == 0 && action == USE { USE } else { step };
        }
        [action, RIGHT, RIGHT, LEFT][quarters as usize]
    }

    /// Strikes a monster that is awake and in range, the one ahead before any other.
    fn fight(&self) -> Option<i64> {
        let (state, rules) = (&self.state, &self.board.rules);
        let is_armed = rules.is_first_person && (state.ammo > 0 || rules.is_god);
        let is_threat = |&way: &i64| {
            let distance = state.distance_to_monster(way, self.step(way));
            let number = state.occupancy.get(state.place + self.step(way) * distance);
            (distance == 1 || distance > 1 && is_armed) && state.monsters[number as usize - 1].activity != ASLEEP
        };
        let way = [0, 1, 3, 2].map(|quarters| (state.facing + quarters) % WAYS).into_iter().find(is_threat)?;
        Some(self.towards(way, FIRE))
    }

    /// The places that are used up. In a game with rules, they include those whose piece has gone.
    fn spent(&self) -> Entries {
        let (state, tables) = (&self.state, &self.board);
        let has_gone = |place: &&i64| {
            self.board.piece(**place).foe.is_none()
                && state.piece_at(tables, **place) != tables.number(Field::Piece, **place)
        };
        let remembered = self.board.levels[state.level as usize].remembered.iter().filter(|_| self.board.has_rules());
        remembered.filter(has_gone).fold(state.done.clone(), |spent, &place| spent.with_if(true, place, 1))
    }

    fn navigator(&self) -> Navigator<'a> {
        let state = &self.state;
        let homes = &self.board.levels[state.level as usize].monsters;
        let living = state.monsters.iter().zip(homes).filter(|(monster, _)| monster.activity != DEAD);
        let monsters = living.map(|(monster, &home)| (monster.place, home)).collect();
        Navigator { board: self.board, place: state.place, items: state.items.clone(), done: self.spent(), monsters }
    }

    fn choose_route(&self) -> Result<Route, TourEnd> {
        let navigator = self.navigator();
        match navigator.route_to(|piece| is_supply(self.board, &self.state, piece)).or_else(|_| navigator.next_route())
        {
            Err(_) if has_end(self.board, self.state.level as usize) => Err(TourEnd::Barred(navigator.obstacle())),
            Ok(route) | Err(route) => Ok(route),
        }
    }

    fn walk(&mut self) -> Result<i64, TourEnd> {
        let (state, spent) = (&self.state, self.spent());
        let now = Some([state.lives, state.level, spent.keys().len() as i64, state.kills]);
        let needs_use = |place: i64| self.board.piece(place).trigger == ON_USE;
        if self.route.goal == state.place && needs_use(state.place) && !spent.has(state.place) {
            return Ok(USE);
        }
        if self.chosen_at != now || self.route.ways.is_empty() && self.route.goal != 0 {
            self.route = self.choose_route()?;
            self.chosen_at = now;
        }
        let &way = self.route.ways.last().ok_or(TourEnd::Farthest)?;
        let next = state.place + self.step(way);
        let is_shut = self.board.number(Field::Barrier, next) == DOOR && !spent.has(next);
        let has_question = self.board.piece(next).interaction.question > 0 && !spent.has(next);
        let is_to_use = is_shut
            || has_question && self.board.piece(next).interaction.is_met(&state.items)
            || next == self.route.goal && needs_use(next);
        let action = match (state.occupancy.has(next), is_to_use) {
            (true, _) => FIRE,
            (false, true) => USE,
            (false, false) => FORWARD,
        };
        Ok(self.towards(way, action))
    }
}
