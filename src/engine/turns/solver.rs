//! Finds the keys that win a game with rules or costs, by trying every key in every state.

use std::cmp::{Reverse, min_by_key};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::board::{Board, Field, NEVER, USUAL_SPEED};
use super::keys::{BACK, FIRE, FORWARD, LEFT, RIGHT, RIGHT_ANSWER, STRAFE_LEFT, STRAFE_RIGHT, USE, WAYS, reply_index};
use super::objectives::is_end;
use super::state::{DIED, LOST, PLAYING, State, WON};
use super::turn::turn;
use crate::engine::calc::IntMap;
use crate::engine::game::rulebook::{Action, Counter, Event, Expression, FLOOR, Spot};
use crate::engine::game::story::ItemId;
use crate::engine::plan::Search;

/// The search gives up after this many states on one level, which take a second or two.
const MAX_LEVEL_STATES: usize = 50_000;
/// Or after this many times as many in all.
const MAX_LEVELS_AT_LIMIT: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won,
    /// Every state was tried.
    Unwinnable,
    TooManyStates,
    /// Nothing in the game would win it.
    Endless,
}

pub struct Solution {
    pub verdict: Verdict,
    /// The keys that win, or else some that reach `level`, which is the farthest that any did.
    pub keys: Vec<i64>,
    pub level: i64,
    /// Why the search could not use something on that level.
    pub shortfall: Option<Shortfall>,
}

/// An item that something needs, and the most of it that the player had when beside that thing.
#[derive(Clone, Copy)]
pub struct Shortfall {
    pub item_id: ItemId,
    pub needed: i64,
    pub held: i64,
}

/// For each place and piece with needs that the player has stood beside, the nearest miss. None once they were met.
#[derive(Default)]
struct Shortfalls(BTreeMap<(i64, i64), Option<Shortfall>>);

impl Shortfalls {
    fn record(&mut self, board: &Board, state: &State<i64>) {
        for place in (0..WAYS).map(|way| state.place + board.number(Field::Step, way)) {
            let piece = state.piece_at(&board, place);
            // Past the map's edge there is no piece.
            let interaction = board.pieces.get(piece as usize).map(|piece| &piece.interaction);
            let Some(interaction) = interaction.filter(|interaction| !interaction.needs.is_empty()) else { continue };
            let shortfall = |(item_id, needed)| Shortfall { item_id, needed, held: state.items.get(item_id) };
            let now = interaction.lacking(&state.items).next().map(shortfall);
            let nearest = self.0.entry((place, piece)).or_insert(now);
            *nearest = nearest.zip(now).map(|(old, new)| min_by_key(old, new, |own| own.needed - own.held));
        }
    }

    fn first(&self) -> Option<Shortfall> {
        self.0.values().find_map(|shortfall| *shortfall)
    }
}

/// What can make a difference to how a game goes on. States that differ in nothing else are one.
struct Relevance {
    keys: Vec<i64>,
    counters: Vec<Counter>,
    has_facing: bool,
    has_monsters: bool,
}

impl Relevance {
    fn of(board: &Board) -> Self {
        let rulebook = &board.story.rulebook;
        let pieces =
            || (0..board.levels.len()).flat_map(|level| board.places_of(level)).map(|place| board.piece(place));
        let mut counters = vec![Counter::Health, Counter::Lives, Counter::Ammo];
        counters.extend(rulebook.fear.map(Counter::Own));
        counters.extend(rulebook.rules.iter().flat_map(|rule| rule.test.counters()));
        let has_odd_speed = pieces().filter_map(|piece| piece.foe).any(|foe| foe.speed % USUAL_SPEED != 0);
        counters.extend((rulebook.is_random() || has_odd_speed).then_some(Counter::Turn));
        // A count of moves that is only shown makes no difference, but what goes into a counter that is tested does.
        loop {
            let is_relevant = |set: &Counter| !matches!(set, Counter::Own(_)) || counters.contains(set);
            let sources =
                rulebook.assignments().filter(|(set, _)| is_relevant(set)).flat_map(|(_, value)| value.counters());
            let Some(source) = sources.into_iter().find(|source| !counters.contains(source)) else { break };
            counters.push(source);
        }

        let made = rulebook.actions().filter_map(|action| match action {
            Action::Become(_, piece) | Action::Every(_, piece) => Some(&board.pieces[*piece as usize]),
            _ => None,
        });
        let can_use = rulebook.has_rules_for(&[Event::Use, Event::Reply])
            || pieces().chain(made).any(|piece| piece.trigger != NEVER || piece.foe.is_some());
        let looks_ahead = |(test, actions): (&Expression, &[Action])| {
            test.parts().iter().any(|part| matches!(part, Expression::Is(Spot::Beyond, _)))
                || actions.iter().any(|action| !matches!(action, Action::NextLevel | Action::Win | Action::Lose))
        };
        let mut each_turn = rulebook.rules.iter().filter(|rule| rule.event == Event::Turn);
        let can_wait = each_turn.any(|rule| looks_ahead((&rule.test, &rule.actions)));
        let mut keys = vec![FORWARD, BACK, LEFT, RIGHT];
        keys.extend((can_use || can_wait).then_some(USE));
        keys.extend([STRAFE_LEFT, STRAFE_RIGHT, FIRE].into_iter().filter(|_| board.rules.is_first_person));
        Self { has_facing: board.rules.is_first_person || can_use || can_wait, has_monsters: true, keys, counters }
    }

    /// A hash stands for the state, since a state is large and a collision all but impossible.
    fn key_of(&self, board: &Board, state: &State<i64>) -> u64 {
        let mut hasher = DefaultHasher::new();
        (
            state.level,
            state.phase,
            state.place,
            self.has_facing.then_some((state.facing, state.page, state.is_asking())),
        )
            .hash(&mut hasher);
        self.counters.iter().for_each(|&own| state.counter(board, own).hash(&mut hasher));
        state
            .monsters
            .iter()
            .filter(|_| self.has_monsters)
            .for_each(|monster| (monster.place, monster.activity).hash(&mut hasher));
        for map in [&state.done, &state.items, &state.wounds] {
            map.keys().filter(|&key| map.get(key) != 0).for_each(|key| (key, map.get(key)).hash(&mut hasher));
            0xFF_u8.hash(&mut hasher);
        }
        state.layer.hash(&mut hasher);
        hasher.finish()
    }
}

fn can_end(board: &Board) -> bool {
    let mut places = (0..board.levels.len()).flat_map(|level| board.places_of(level));
    let is_last = |action: &Action| match action {
        Action::Become(_, piece) | Action::Every(_, piece) => is_end(&board.pieces[*piece as usize]),
        _ => matches!(action, Action::Win | Action::NextLevel),
    };
    places.any(|place| is_end(board.piece(place))) || board.story.rulebook.actions().any(is_last)
}

/// Tries every state, which gives the shortest way through each level. If there are too many, a rougher search may
/// still find a way: it tries first what has cleared the most, and overlooks the turn and where the monsters are.
pub fn solve(board: &Board, start: &State<i64>) -> Solution {
    let mut relevance = Relevance::of(board);
    let exact = search(board, start, &relevance, |state| (state.phase != LOST).then_some(0));
    if !can_end(board) {
        return Solution { verdict: Verdict::Endless, ..exact };
    }
    if exact.verdict != Verdict::TooManyStates {
        return exact;
    }
    relevance.has_monsters = false;
    relevance.counters.retain(|&counter| counter != Counter::Turn);
    let cleared = |state: &State<i64>| {
        let places = state.layer.as_ref().map_or(state.done.keys().len(), |layer| layer.changed_to(FLOOR));
        places + state.kills as usize
    };
    let rough =
        search(board, start, &relevance, |state| (![LOST, DIED].contains(&state.phase)).then(|| cleared(state)));
    if rough.verdict == Verdict::Won { rough } else { exact }
}

/// Goes on from the farthest level first, then from the most `progress`, then from the fewest keys. A state with no
/// progress is a dead end.
fn search(
    board: &Board,
    start: &State<i64>,
    relevance: &Relevance,
    progress: impl Fn(&State<i64>) -> Option<usize>,
) -> Solution {
    let mut states = vec![Some(start.clone())];
    // A node is a state's index, the key that led to it, and the number of keys so far.
    let mut search = Search::new(relevance.key_of(board, start), (Reverse((start.level, 0)), 0), (0, 0, 0));
    let mut best = Solution { verdict: Verdict::Unwinnable, keys: vec![], level: start.level, shortfall: None };
    let mut shortfalls = Shortfalls::default();
    let (mut states_before_level, limit) = (0, MAX_LEVEL_STATES);
    while let Some((index, _, count)) = search.advance() {
        let state: State<i64> = states[index].take().expect("a node is visited once");
        if state.level > best.level {
            (best.level, states_before_level) = (state.level, states.len());
            shortfalls = Shortfalls::default();
        }
        if state.level == best.level && state.phase == PLAYING {
            shortfalls.record(board, &state);
        }
        if state.phase == WON || state.level == best.level && count > best.keys.len() {
            best.keys = search.path_back().map(|(_, key, _)| key).take(count).collect();
            best.keys.reverse();
        }
        if state.phase == WON {
            return Solution { verdict: Verdict::Won, ..best };
        }
        if states.len() > (MAX_LEVELS_AT_LIMIT * limit).min(states_before_level + limit) {
            return Solution { verdict: Verdict::TooManyStates, shortfall: shortfalls.first(), ..best };
        }
        let is_reply =
            |key: &i64| !relevance.keys.contains(key) && board.story.reply(state.page, reply_index(*key)) > 0;
        let replies = [FIRE, STRAFE_LEFT, STRAFE_RIGHT].into_iter().filter(is_reply);
        for key in relevance.keys.iter().copied().chain(replies).chain(state.is_asking().then_some(RIGHT_ANSWER)) {
            let next = turn(&mut &*board, board, &state, key);
            let Some(progress) = progress(&next) else { continue };
            search.relax(relevance.key_of(board, &next), (Reverse((next.level, progress)), count + 1), || {
                states.push(Some(next));
                Some((states.len() - 1, key, count + 1))
            });
        }
    }
    Solution { shortfall: shortfalls.first(), ..best }
}
