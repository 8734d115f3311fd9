//! A pilot who plays a game on a lattice to its end.

use std::collections::VecDeque;

use super::player::{ARMS_LENGTH, Bearing};
use super::regions::Regions;
use super::route::{Press, Route};
use super::tables::{FACINGS, FATAL, HEADING, Lattice};
use crate::engine::TourEnd;
use crate::engine::calc::IntMap;
use crate::engine::turns::board::Board;
use crate::engine::turns::keys::{FIRE, LEFT, RIGHT, RIGHT_ANSWER, USE};
use crate::engine::turns::objectives::{has_end, is_supply};
use crate::engine::turns::state::{DEAD, LOST, PLAYING, State, WON};
use crate::engine::turns::turn;

/// More than twice what a workbook holds.
const MAX_TURNS: usize = 5000;
/// The pilot makes a new plan when its keys lead nowhere, but no more than so often on a level.
const MAX_PLANS: usize = 12;
/// In nodes, and in regions: how far the pilot goes out of its way for health, ammunition or a weapon.
const MAX_DETOUR: i64 = 40;
const MAX_DETOUR_REGIONS: u32 = 16;
const NO_WAY: &str = "there is no way to the exit";

struct Pilot<'a> {
    game: (&'a Board, &'a Lattice),
    regions: Regions<'a>,
    state: State<i64>,
    /// The spots that are still to be set off.
    plan: VecDeque<i64>,
    plans_made: usize,
    route: Option<Route>,
    /// Last first.
    presses: Vec<Press>,
    /// Supplies that were tried, and are not gone for again.
    tried: Vec<i64>,
}

impl Pilot<'_> {
    /// Shoots, or turns to, the nearest monster that can be hit: one that is awake, or that the plan needs dead.
    fn fight(&self) -> Option<i64> {
        let ((board, lattice), state, roaming) = (self.game, &self.state, self.state.roaming());
        let awake =
            roaming.actors.iter().filter(|own| own.activity != DEAD && own.is_in_sight == 1).map(|own| own.place);
        let bosses =
            roaming.watched.iter().filter(|&spot| self.plan.contains(spot)).map(|&spot| lattice.posts.get(spot));
        let forward = lattice.headings.each_ref().map(|axis| axis.get(state.level * FACINGS + state.facing));
        let bearings =
            awake.chain(bosses).map(|place| Bearing::new(lattice.node(state.place), forward, lattice.node(place)));
        let is_armed = state.ammo > 0 || board.rules.is_god;
        let squared = |own: &Bearing<i64>| own.ahead.pow(2) + own.right.pow(2);
        let in_range = bearings.filter(|own| is_armed || squared(own) <= (ARMS_LENGTH * HEADING).pow(2));
        let nearest = in_range.min_by_key(|own| (!own.is_in_aim(), squared(own)))?;
        Some(if nearest.is_in_aim() { FIRE } else { [LEFT, RIGHT][usize::from(nearest.right > 0)] })
    }

    fn detour(&mut self) -> Option<Route> {
        let (board, progress) = (self.game.0, self.regions.progress_of(&self.state));
        let is_wanted = |spot: i64| {
            is_supply(board, &self.state, board.piece(spot)) && !progress.done.has(spot) && !self.tried.contains(&spot)
        };
        let near = self.regions.reach(&progress).0.into_iter().take_while(|own| own.distance <= MAX_DETOUR_REGIONS);
        let supply = near.filter(|own| is_wanted(own.spot)).find(|&own| self.regions.can_return(&progress, own))?;
        self.tried.push(supply.spot);
        Some(Route::to(supply.spot, self.game, (&self.state, &progress)))
            .filter(|route| route.distance(self.state.place) <= MAX_DETOUR)
    }

    fn make_plan(&mut self) -> Result<(), TourEnd> {
        self.plans_made += 1;
        if self.plans_made > MAX_PLANS {
            return Err(TourEnd::Stuck);
        }
        let path = self.regions.way_out(&self.regions.progress_of(&self.state));
        self.plan = self.regions.shortened(path.ok_or_else(|| TourEnd::Barred(NO_WAY.into()))?);
        Ok(())
    }

    fn walk(&mut self) -> Result<i64, TourEnd> {
        loop {
            if let Some(press) = self.presses.pop().filter(|press| press.from == (self.state.place, self.state.facing))
            {
                return Ok(press.key);
            }
            let is_on_detour = self.route.as_ref().is_some_and(|route| self.plan.front() != Some(&route.spot));
            if !is_on_detour && !self.game.0.rules.is_god {
                self.route = self.detour().or(self.route.take());
            }
            if self.plan.is_empty() {
                self.make_plan()?;
            }
            // A monster that is not where it was sought has moved.
            self.route
                .take_if(|route| self.game.0.piece(route.spot).foe.is_some() && route.distance(self.state.place) == 0);
            let is_fresh = self.route.is_none();
            let to_next = || Route::to(self.plan[0], self.game, (&self.state, &self.regions.progress_of(&self.state)));
            let route = self.route.take().unwrap_or_else(to_next);
            match route.presses(self.game, &self.state) {
                Some(presses) => (self.presses, self.route) = (presses, Some(route)),
                None if is_fresh => self.plan.clear(),
                None => self.presses.clear(),
            }
        }
    }

    fn choose(&mut self) -> Result<i64, TourEnd> {
        let state = &self.state;
        match state.phase {
            PLAYING if state.is_asking() => Ok(RIGHT_ANSWER),
            PLAYING | WON if state.page > 0 => Ok(USE),
            PLAYING => self.fight().map_or_else(|| self.walk(), Ok),
            WON if state.ending > 0 => Err(TourEnd::Ending),
            WON => Err(TourEnd::Exit),
            LOST => Err(TourEnd::Killed),
            // Any key starts the level.
            _ => Ok(USE),
        }
    }

    fn press(&mut self, key: i64) {
        let board = self.game.0;
        let after = turn(&mut { board }, board, &self.state, key);
        let spot = after.roaming().last_spot;
        let is_met = |own: i64| own == spot || after.wounds.get(own) == FATAL;
        if self.route.as_ref().is_some_and(|route| is_met(route.spot)) {
            (self.route, self.presses) = (None, vec![]);
        }
        self.plan.retain(|&own| !is_met(own));
        if after.level != self.state.level || self.state.phase != PLAYING {
            (self.plan, self.route, self.presses, self.plans_made) = (VecDeque::new(), None, vec![], 0);
        }
        self.state = after;
    }
}

/// The keys that play a game from a state, and how that ends.
pub fn tour(board: &Board, lattice: &Lattice, state: &State<i64>) -> (Vec<i64>, TourEnd) {
    let (plan, presses, tried) = Default::default();
    let (regions, state) = (Regions::new(board, lattice), state.clone());
    let mut pilot = Pilot { game: (board, lattice), regions, state, plan, plans_made: 0, route: None, presses, tried };
    let mut keys = vec![];
    while keys.len() < MAX_TURNS {
        match pilot.choose() {
            Ok(key) => keys.push(key),
            Err(TourEnd::Barred(_)) if !has_end(board, pilot.state.level as usize) => {
                return (keys, TourEnd::Barred("there is none".into()));
            }
            Err(end) => return (keys, end),
        }
        pilot.press(keys[keys.len() - 1]);
    }
    (keys, TourEnd::OutOfTime)
}

/// Whether the level of a state has an exit, and the pilot finds no way to it.
pub fn seems_unwinnable(board: &Board, lattice: &Lattice, state: &State<i64>) -> bool {
    let regions = Regions::new(board, lattice);
    has_end(board, state.level as usize) && regions.way_out(&regions.progress_of(state)).is_none()
}
