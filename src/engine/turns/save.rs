//! A game's state as a few large numbers, and back. Like the rules, this holds in the engine and in formulas.
//!
//! The state is split into *digits*, each with its own radix, and those are packed into *words*. What is usually 0
//! comes last, since [`save_code`](super::save_code) shortens runs of zeros. Players write codes down, so a change here
//! must leave the old codes readable.

use super::board::{Board, Field, Tables};
use super::keys::WAYS;
use super::lattice::tables::{FACINGS, FATAL};
use super::state::{DEAD, LEVEL_DONE, Monster, STRIKING, State};
use crate::engine::calc::{IntMap, MAX_MAP_VALUE, Number, Truth};
use crate::engine::game::rulebook::MAX_COUNTER;
use crate::engine::game::story::DAMAGE;
use crate::engine::game::{MAX_HEALTH, MAX_LIVES, MAX_ROUNDS};

/// The base in which a word is spelt.
pub const BASE: i64 = 30;
/// A word this large is still exact in a cell, and Excel's `MOD` can still divide it by 2.
const MAX_WORD: i64 = BASE.pow(8);
/// The largest prime that three characters hold. A prime catches every wrong character.
const CHECK_MODULUS: i64 = 26_993;
const CHECK_MULTIPLIER: i64 = 7919;
/// The count of turns in a code stops here.
const MAX_TURN: i64 = 9_999_999;
const ACTIVITIES: i64 = STRIKING + 1;
/// A negative counter is kept as its remainder by this.
const COUNTER_VALUES: i64 = 2 * MAX_COUNTER + 1;

/// A state in numbers alone, without those that follow from the others.
struct Snapshot<N: Number> {
    /// Each monster's place and activity are counted from those that it starts with. The maps are not used.
    state: State<N>,
    /// 1 or 0, for each remembered place of the level.
    done: Vec<N>,
    /// By item id from `DAMAGE`, and by monster.
    items: Vec<N>,
    wounds: Vec<N>,
    /// On a lattice: each group's position plus 1, or 0 if it has not moved; and 1 for each monster that is dead.
    moved: Vec<N>,
    dead: Vec<N>,
}

/// A number from 0 to `max`, which is usually below `usual`. It is a digit of that radix, and one for the rest.
struct Entry<'a, N> {
    value: &'a mut N,
    usual: i64,
    max: i64,
}

impl<N> Entry<'_, N> {
    fn radices(&self) -> [i64; 2] {
        [self.usual, self.max / self.usual + 1]
    }
}

impl<N: Number> Snapshot<N> {
    fn blank(board: &Board) -> Self {
        let zeros = |count: usize| vec![N::default(); count];
        let groups = board.lattice.as_ref().map(|lattice| lattice.position_counts.len() - 1);
        Self {
            state: State::before_start(board, None),
            done: zeros(board.remembered_slots()),
            items: zeros(board.story.items.len() - DAMAGE as usize),
            wounds: zeros(if groups.is_some() { 0 } else { board.monster_slots() }),
            moved: zeros(groups.unwrap_or(0)),
            dead: zeros(groups.map_or(0, |_| board.max_monsters)),
        }
    }

    fn entries(&mut self, board: &Board) -> Vec<Entry<'_, N>> {
        let (rules, story, state) = (&board.rules, &board.story, &mut self.state);
        let (last_place, last_level) = (board.layout.places() as i64 - 1, board.levels.len() as i64 - 1);
        let (monsters, finds) = (board.monster_slots() as i64, board.remembered_slots() as i64);
        let any = |value, max: i64| Entry { value, usual: max + 1, max };
        let rare = |value, max: i64| Entry { value, usual: 1, max };
        let (max_health, max_lives) =
            if board.has_rules() { (MAX_HEALTH, MAX_LIVES) } else { (rules.health, rules.lives) };
        let lattice = board.lattice.as_ref();
        let mut entries = vec![
            any(&mut state.place, lattice.map_or(last_place, |lattice| lattice.node_count() - 1)),
            any(&mut state.facing, lattice.map_or(WAYS, |_| FACINGS) - 1),
            any(&mut state.level, last_level),
            any(&mut state.health, max_health),
            any(&mut state.lives, max_lives),
            Entry { value: &mut state.ammo, usual: 100, max: MAX_ROUNDS },
            Entry { value: &mut state.turn, usual: 4000, max: MAX_TURN },
            Entry { value: &mut state.earlier_turns, usual: if last_level > 0 { 4000 } else { 1 }, max: MAX_TURN },
            any(&mut state.finds, finds),
            any(&mut state.earlier_kills, last_level * monsters),
            any(&mut state.earlier_finds, last_level * finds),
        ];
        entries.extend(self.items.iter_mut().map(|value| Entry { value, usual: 2, max: MAX_MAP_VALUE }));
        entries.extend(state.counters.iter_mut().map(|value| Entry { value, usual: 100, max: COUNTER_VALUES - 1 }));
        entries.extend(self.done.iter_mut().map(|value| any(value, 1)));
        entries.extend(self.dead.iter_mut().map(|value| any(value, 1)));
        let counts = lattice.into_iter().flat_map(|lattice| &lattice.position_counts[1..]);
        entries.extend(self.moved.iter_mut().zip(counts).map(|(value, &count)| any(value, count)));
        for monster in &mut state.monsters {
            entries.push(any(&mut monster.activity, ACTIVITIES - 1));
            entries.push(any(&mut monster.place, last_place));
        }
        entries.extend(self.wounds.iter_mut().map(|value| rare(value, MAX_MAP_VALUE)));
        entries.extend([
            rare(&mut state.phase, LEVEL_DONE),
            rare(&mut state.page, story.pages.len() as i64),
            rare(&mut state.ending, story.endings.len() as i64),
            rare(&mut state.fired, 1),
            rare(&mut state.hurt, 1),
            rare(&mut state.target, lattice.map_or(monsters, |_| last_place)),
            rare(&mut state.target_health, MAX_MAP_VALUE),
        ]);
        entries
    }
}

/// Where one digit of an entry is kept.
struct Digit {
    entry: usize,
    /// What 1 in this digit is worth in its entry, and in its word.
    in_entry: i64,
    in_word: i64,
    radix: i64,
}

type Word = Vec<Digit>;

/// How many values a word has.
fn span(word: &Word) -> i64 {
    word.last().map_or(1, |digit| digit.in_word * digit.radix)
}

/// The layout of one game's saves.
pub struct Format<'a> {
    board: &'a Board,
    words: Vec<Word>,
}

impl<'a> Format<'a> {
    pub fn of(board: &'a Board) -> Self {
        let mut blank = Snapshot::<i64>::blank(board);
        let entries = blank.entries(board);
        let mut words: Vec<Word> = vec![];
        for part in 0..2 {
            for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.radices()[part] > 1) {
                let radix = entry.radices()[part];
                if words.last().is_none_or(|word| span(word) > MAX_WORD / radix) {
                    words.push(vec![]);
                }
                let word = words.last_mut().expect("there is one by now");
                let in_entry = [1, entry.usual][part];
                word.push(Digit { entry: index, in_entry, in_word: span(word), radix });
            }
        }
        Self { board, words }
    }

    /// How many characters each word takes. The checksum comes first.
    pub fn widths(&self) -> Vec<usize> {
        let spans = [CHECK_MODULUS].into_iter().chain(self.words.iter().map(span));
        spans.map(|span| (span - 1).ilog(BASE) as usize + 1).collect()
    }

    /// `salt` is the sum of the tables `Home` and `Remembered`, so that a code fits no other maps.
    pub fn checksum<N: Number>(&self, calc: &mut impl Tables<N>, words: &[N], salt: N) -> N {
        let first = calc.keep("checksum", (salt + self.board.layout.places() as i64).modulo(CHECK_MODULUS));
        let add = |sum: N, &word: &N| calc.keep("checksum", (sum * CHECK_MULTIPLIER + word).modulo(CHECK_MODULUS));
        words.iter().fold(first, add)
    }

    /// The words of a state, without their checksum. Rules may have changed any cell, which is too much for a code, so
    /// a game with rules is saved as its level started.
    pub fn pack<N: Number>(&self, calc: &mut impl Tables<N>, state: &State<N>) -> Vec<N> {
        let state = &if self.board.has_rules() { state.at_checkpoint(calc) } else { state.clone() };
        let mut snapshot = Snapshot { state: state.clone(), ..Snapshot::blank(self.board) };
        snapshot.state.counters.iter_mut().for_each(|value| *value = value.modulo(COUNTER_VALUES));
        snapshot.state.hurt = state.hurt.min(1);
        snapshot.state.turn = state.turn.min(MAX_TURN);
        snapshot.state.earlier_turns = state.earlier_turns.min(MAX_TURN);
        for (rank, done) in snapshot.done.iter_mut().enumerate() {
            let place = self.remembered(calc, state.level, rank);
            *done = (place.above(0) & state.done.has(place)).then(1, 0);
        }
        for (id, count) in (DAMAGE..).zip(&mut snapshot.items) {
            *count = state.items.get(id.into());
        }
        for ((number, monster), wound) in (1..).zip(&mut snapshot.state.monsters).zip(&mut snapshot.wounds) {
            let first = state.monster_at_first(calc, number);
            *wound = monster.activity.is(DEAD).then(0, state.wounds.get(number.into()));
            monster.place = (monster.place - first.place).modulo(self.board.layout.places() as i64);
            monster.activity = (monster.activity - first.activity).modulo(ACTIVITIES);
        }
        for (group, position) in (1..).zip(&mut snapshot.moved) {
            let moved = &state.roaming().moved;
            *position = moved.has(group.into()).then(moved.get(group.into()) + 1, 0);
        }
        for (rank, is_dead) in snapshot.dead.iter_mut().enumerate() {
            *is_dead = state.wounds.get(self.monster(calc, state.level, rank)).is(FATAL).then(1, 0);
        }
        let values: Vec<N> =
            snapshot.entries(self.board).iter().map(|entry| calc.keep("value", *entry.value)).collect();
        let worth = |digit: &Digit| values[digit.entry].over(digit.in_entry).modulo(digit.radix) * digit.in_word;
        let sum = |word: &Word| word.iter().map(worth).fold(N::default(), |sum, more| sum + more);
        self.words.iter().map(|word| calc.keep("word", sum(word))).collect()
    }

    /// The state that [`Self::pack`] gave these words for.
    pub fn unpack<N: Number>(&self, calc: &mut impl Tables<N>, words: &[N]) -> State<N> {
        let mut snapshot = Snapshot::blank(self.board);
        let mut entries = snapshot.entries(self.board);
        let mut values = vec![N::default(); entries.len()];
        for (word, &number) in self.words.iter().zip(words) {
            for digit in word {
                let worth = number.over(digit.in_word).modulo(digit.radix) * digit.in_entry;
                values[digit.entry] = values[digit.entry] + worth;
            }
        }
        for (entry, value) in entries.iter_mut().zip(values) {
            *entry.value = calc.keep("value", value);
        }

        let Snapshot { mut state, done, items, wounds, moved, dead } = snapshot;
        state.layer = calc.first_layer();
        state.items = N::IntMap::default();
        state
            .counters
            .iter_mut()
            .for_each(|value| *value = (*value + MAX_COUNTER).modulo(COUNTER_VALUES) - MAX_COUNTER);
        for (rank, is_done) in done.into_iter().enumerate() {
            let place = self.remembered(calc, state.level, rank);
            let mark = if self.board.has_rules() { calc.look_up(Field::Piece, place) } else { 1.into() };
            state.done = calc.keep_int_map("done", state.done.with_if(is_done.is(1), place, mark));
        }
        for (id, count) in (DAMAGE..).zip(items) {
            state.items = calc.keep_int_map("items", state.items.with_if(count.above(0), id.into(), count));
        }
        if self.board.lattice.is_some() {
            return self.with_roaming(calc, state, &moved, &dead);
        }
        state.kills = calc.look_up(Field::Monsters, state.level);
        for (index, wound) in wounds.into_iter().enumerate() {
            let (number, since) = (index as i64 + 1, state.monsters[index]);
            let first = state.monster_at_first(calc, number);
            let place = calc.keep("place", (first.place + since.place).modulo(self.board.layout.places() as i64));
            let activity = calc.keep("mood", (first.activity + since.activity).modulo(ACTIVITIES));
            let is_alive = activity.above(DEAD);
            state.monsters[index] = Monster { place, activity };
            state.kills = state.kills - is_alive.then(1, 0);
            state.wounds = calc.keep_int_map("wounds", state.wounds.with_if(wound.above(0), number.into(), wound));
            state.occupancy = calc.keep_int_map("crowd", state.occupancy.with_if(is_alive, place, number.into()));
        }
        state.sight = state.sight_each_way(calc, self.board);
        state
    }

    /// The monsters that live are back at their posts, and healed.
    fn with_roaming<N: Number>(
        &self,
        calc: &mut impl Tables<N>,
        mut state: State<N>,
        moved: &[N],
        dead: &[N],
    ) -> State<N> {
        for (group, &position) in (1..).zip(moved) {
            let roaming = state.roaming_mut();
            roaming.moved = calc
                .keep_int_map("moved", roaming.moved.clone().with_if(position.above(0), group.into(), position - 1));
        }
        for (rank, &is_dead) in dead.iter().enumerate() {
            let spot = self.monster(calc, state.level, rank);
            state.wounds = calc.keep_int_map("wounds", state.wounds.with_if(is_dead.is(1), spot, FATAL.into()));
            state.kills = calc.keep("kills", state.kills + is_dead);
        }
        state
    }

    fn monster<N: Number>(&self, tables: &impl Tables<N>, level: N, rank: usize) -> N {
        tables.look_up(Field::Home, level * self.board.monster_slots() as i64 + rank as i64)
    }

    fn remembered<N: Number>(&self, tables: &impl Tables<N>, level: N, rank: usize) -> N {
        tables.look_up(Field::Remembered, level * self.board.remembered_slots() as i64 + rank as i64)
    }
}
