//! Chooses the next objective on a board: an item to fetch, or the exit.

use super::board::{Board, DOOR, Field, NEVER, NEXT_LEVEL, ON_USE, OPEN, Piece};
use super::keys::WAYS;
use super::state::State;
use crate::engine::calc::{Entries, IntMap};
use crate::engine::game::story::{AMMO, DAMAGE, HEALTH, SHOTGUN};
use crate::engine::plan::{Objectives, Search};

/// The player's state, as far as pathfinding needs it.
pub struct Navigator<'a> {
    pub board: &'a Board,
    pub place: i64,
    pub items: Entries,
    pub done: Entries,
    /// Where each living monster is now, and where it started.
    pub monsters: Vec<(i64, i64)>,
}

/// The directions to take, last first. The final step enters or faces the goal.
#[derive(Default)]
pub struct Route {
    pub ways: Vec<i64>,
    /// The goal piece's place, or a monster's starting place; 0 if there is no goal.
    pub goal: i64,
    /// The place next to the goal.
    from: i64,
}

/// Whether interacting with a piece ends the level or the game.
pub fn is_end(piece: &Piece) -> bool {
    piece.leads == NEXT_LEVEL || piece.interaction.ending > 0
}

pub fn has_end(board: &Board, level: usize) -> bool {
    board.places_of(level).any(|place| is_end(board.piece(place)))
}

/// Whether a piece gives a weapon, or health or ammunition that the player is short of.
pub fn is_supply(board: &Board, state: &State<i64>, piece: &Piece) -> bool {
    /// With fewer rounds than this, a pilot goes for more.
    const LOW_AMMO: i64 = 8;
    let gives = |item_id| piece.interaction.given(item_id) > 0;
    let is_weapon = gives(SHOTGUN) && !state.items.has(SHOTGUN) || gives(DAMAGE);
    let is_short = gives(HEALTH) && state.health * 2 < board.rules.health || gives(AMMO) && state.ammo < LOW_AMMO;
    !board.rules.is_god && !is_end(piece) && (is_weapon || is_short)
}

impl Navigator<'_> {
    /// The route to the nearest wanted, unused piece whose needs are met; or, as the error, to the farthest place.
    pub fn route_to(&self, is_wanted: impl Fn(&Piece) -> bool) -> Result<Route, Route> {
        let is_available = |home: i64| {
            let piece = self.board.piece(home);
            is_wanted(piece) && !self.done.has(home) && piece.interaction.is_met(&self.items)
        };
        let goal_at = |place: i64| match self.monsters.iter().find(|(own, _)| *own == place) {
            Some(&(_, home)) if is_available(home) => Some(home),
            _ => (self.board.piece(place).trigger != NEVER && is_available(place)).then_some(place),
        };
        self.search(goal_at)
    }

    /// Why there is no route to the end.
    pub fn obstacle(&self) -> String {
        let mut in_way = vec![];
        let note = |place: i64| {
            in_way.push(&self.board.piece(place).interaction);
            None
        };
        self.search(note).ok();
        self.board
            .story
            .obstacle(in_way.into_iter(), &self.items)
            .unwrap_or_else(|| "there is no way to the exit".into())
    }

    /// The place after stepping onto `place`, opening any door that will open. None if blocked. An exit counts as
    /// blocked, since walking over it would finish the level.
    fn after_step(&self, from: i64, place: i64) -> Option<i64> {
        let piece = self.board.piece(place);
        let is_met = piece.interaction.is_met(&self.items);
        let can_enter = match self.board.number(Field::Barrier, place) {
            OPEN if piece.foe.is_some() => true,
            OPEN => !is_end(piece) && (is_met || piece.vanishes),
            DOOR => is_met,
            _ => false,
        };
        let teleport = self.board.relief.as_ref().map_or(0, |relief| relief.teleport(from, place));
        (can_enter && self.can_climb(from, place))
            .then(|| [piece.leads, teleport].into_iter().find(|&own| own > 0).unwrap_or(place))
    }

    fn can_climb(&self, from: i64, to: i64) -> bool {
        self.board.relief.as_ref().is_none_or(|relief| relief.can_step(from, to))
    }

    fn search(&self, mut goal_at: impl FnMut(i64) -> Option<i64>) -> Result<Route, Route> {
        // Each node is a place, and the way that led to it.
        let mut search = Search::new(self.place, (), (self.place, None));
        let mut found = None;
        while found.is_none()
            && let Some((from, _)) = search.advance()
        {
            for way in 0..WAYS {
                let next = from + self.board.number(Field::Step, way);
                let is_in_reach = self.board.piece(next).trigger == ON_USE || self.can_climb(from, next);
                found = found.or_else(|| Some((goal_at(next).filter(|_| is_in_reach)?, way)));
                if let Some(to) = self.after_step(from, next) {
                    search.relax(to, (), || Some((to, Some(way))));
                }
            }
        }
        let (goal, last_way) = found.unzip();
        let ways = last_way.into_iter().chain(search.path_back().filter_map(|(_, way)| way)).collect();
        let route = Route { ways, goal: goal.unwrap_or(0), from: search.current().0 };
        if found.is_some() { Ok(route) } else { Err(route) }
    }
}

impl Objectives for Navigator<'_> {
    type Route = Route;

    fn route_to_giver(&self) -> Option<Route> {
        self.route_to(|piece| !is_end(piece) && self.board.story.is_wanted(&piece.interaction, &self.items)).ok()
    }

    fn route_to_end(&self) -> Result<Route, Route> {
        self.route_to(is_end)
    }

    fn follow(&mut self, route: &Route) {
        let piece = self.board.piece(route.goal);
        piece.interaction.add_gifts(&mut self.items);
        self.done.set(route.goal, 1);
        self.place = if piece.leads > 0 { piece.leads } else { route.from };
    }
}

/// Why a game cannot be won, even by someone who wins every fight; none if it can, or has no end.
pub fn why_unwinnable(board: &Board) -> Option<String> {
    let mut navigator =
        Navigator { board, place: 0, items: Entries::default(), done: Entries::default(), monsters: vec![] };
    for (number, level) in board.levels.iter().enumerate() {
        board.places_of(number).find(|&place| is_end(board.piece(place)))?;
        navigator.place = level.start;
        navigator.monsters = level.monsters.iter().map(|&home| (home, home)).collect();
        match navigator.play_through() {
            Ok(last) if board.piece(last.goal).interaction.ending > 0 => return None,
            Ok(_) => {}
            Err(_) => return Some(navigator.obstacle()),
        }
    }
    None
}

/// A level, from 0, and an item that it needs but does not give, and that no earlier level makes the player fetch.
#[cfg(feature = "page")]
pub fn item_left_behind(board: &Board) -> Option<(usize, &str)> {
    let interactions = |level: usize| board.places_of(level).map(|place| &board.piece(place).interaction);
    let needs = |level: usize| interactions(level).flat_map(|own| &own.needs).map(|&(item_id, _)| item_id);
    let gives = |level: usize, item_id| interactions(level).any(|own| own.given(item_id) > 0);
    (1..board.levels.len()).find_map(|level| {
        let is_left_behind = |&item_id: &i64| {
            !gives(level, item_id)
                && (0..level).any(|earlier| gives(earlier, item_id))
                && !(0..level).flat_map(needs).any(|other| other == item_id)
        };
        needs(level).find(is_left_behind).map(|item_id| (level, &*board.story.items[item_id as usize]))
    })
}
