//! Finding what to do next on a board: a key to fetch, or the way to the end.

use std::collections::VecDeque;

use super::board::{Board, DOOR, Field, NEVER, NEXT_LEVEL, OPEN, Piece};
use super::keys::WAYS;
use crate::engine::calc::{Entries, IntMap};
use crate::engine::story::Interaction;

/// Someone on a board, as far as finding the way goes.
pub struct Seeker<'a> {
    pub board: &'a Board,
    pub place: i64,
    pub items: Entries,
    pub done: Entries,
    /// Where each living monster is now, and where it started.
    pub monsters: Vec<(i64, i64)>,
}

/// The ways to take, last first. The last of them leads to the goal, or to facing it.
pub struct Route {
    pub ways: Vec<i64>,
    /// Where the piece at the end is, or started.
    pub goal: i64,
    /// The place from which it is dealt with.
    pub from: i64,
}

/// Whether dealing with a piece ends the level or the game.
pub fn is_end(piece: &Piece) -> bool {
    piece.leads == NEXT_LEVEL || piece.interaction.ending > 0
}

impl<'a> Seeker<'a> {
    /// The way to the nearest piece that is wanted, has what it needs, and has not yet given.
    pub fn route_to(&self, is_wanted: impl Fn(&Piece) -> bool) -> Option<Route> {
        let is_open_interaction = |home: i64| {
            let piece = self.board.piece(home);
            is_wanted(piece) && !self.done.has(home) && piece.interaction.is_met(&self.items)
        };
        let goal_at = |place: i64| match self.monsters.iter().find(|(own, _)| *own == place) {
            Some(&(_, home)) if is_open_interaction(home) => Some(home),
            _ => (self.board.piece(place).trigger != NEVER && is_open_interaction(place)).then_some(place),
        };
        self.search(goal_at, |_| {}).ok()
    }

    /// The way to whatever gives something that is needed, or with none left, to the end.
    pub fn next_objective(&self) -> Option<Route> {
        let story = &self.board.story;
        let fetch = self.route_to(|piece| !is_end(piece) && story.is_wanted(&piece.interaction, &self.items));
        fetch.or_else(|| self.route_to(is_end))
    }

    /// The ways to the farthest place.
    pub fn wander(&self) -> Vec<i64> {
        self.search(|_| None, |_| {}).map_or_else(|ways| ways, |route| route.ways)
    }

    /// Why there is no objective.
    pub fn obstacle(&self) -> String {
        let mut in_way: Vec<&'a Interaction> = vec![];
        let board = self.board;
        self.search(|_| None, |place| in_way.push(&board.piece(place).interaction)).ok();
        board.story.obstacle(in_way.into_iter(), &self.items).unwrap_or_else(|| "there is no way to it".into())
    }

    /// Where a step towards a place ends, opening any door that will open; none if it cannot be taken. An end is not
    /// walked over, since that would finish the level.
    fn after_step(&self, place: i64) -> Option<i64> {
        let piece = self.board.piece(place);
        let is_met = piece.interaction.is_met(&self.items);
        let can_enter = match self.board.number(Field::Barrier, place) {
            OPEN if piece.foe.is_some() => true,
            OPEN => !is_end(piece) && (is_met || piece.vanishes),
            DOOR => is_met,
            _ => false,
        };
        can_enter.then_some(if piece.leads > 0 { piece.leads } else { place })
    }

    /// Spreads out until `goal_at` gives a goal; or else fails with the ways to the farthest place. `meet` is told of
    /// each place that is come to.
    fn search(&self, goal_at: impl Fn(i64) -> Option<i64>, mut meet: impl FnMut(i64)) -> Result<Route, Vec<i64>> {
        // For each place that was reached, the one before and the way from there.
        let mut came_by = rustc_hash::FxHashMap::from_iter([(self.place, None::<(i64, i64)>)]);
        let mut waiting = VecDeque::from([self.place]);
        let mut found = None;
        let mut last = self.place;
        while found.is_none()
            && let Some(from) = waiting.pop_front()
        {
            last = from;
            for way in 0..WAYS {
                let next = from + self.board.number(Field::Step, way);
                meet(next);
                found = found.or_else(|| Some((goal_at(next)?, way)));
                if let Some(to) = self.after_step(next).filter(|to| !came_by.contains_key(to)) {
                    came_by.insert(to, Some((from, way)));
                    waiting.push_back(to);
                }
            }
        }
        let back = std::iter::successors(came_by[&last], |(from, _)| came_by[from]).map(|(_, way)| way);
        match found {
            Some((goal, way)) => Ok(Route { ways: [way].into_iter().chain(back).collect(), goal, from: last }),
            None => Err(back.collect()),
        }
    }
}

/// Why a game cannot be won, even by someone who wins every fight; none if it can, or has no end.
pub fn why_unwinnable(board: &Board) -> Option<String> {
    let mut seeker = Seeker { board, place: 0, items: Entries::default(), done: Entries::default(), monsters: vec![] };
    for (number, level) in board.levels.iter().enumerate() {
        board.places_of(number).find(|&place| is_end(board.piece(place)))?;
        seeker.place = level.start;
        seeker.monsters = level.monsters.iter().map(|&home| (home, home)).collect();
        loop {
            let Some(Route { goal, from, .. }) = seeker.next_objective() else { return Some(seeker.obstacle()) };
            let piece = board.piece(goal);
            piece.interaction.add_gifts(&mut seeker.items);
            seeker.done.set(goal, 1);
            seeker.place = if piece.leads > 0 { piece.leads } else { from };
            if piece.interaction.ending > 0 {
                return None;
            }
            if piece.leads == NEXT_LEVEL {
                break;
            }
        }
    }
    None
}
