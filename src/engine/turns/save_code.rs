//! How a save is spelt, as in `G4T7K-09XMB-Z2Q`. `formulas/game/save.rs` spells and reads the same in formulas.

use super::board::{Board, Field, WALL};
use super::save::{BASE, Format};
use super::state::{LEVEL_DONE, State};

/// No key and no move starts with this.
pub const PREFIX: &str = "g";
/// There is no `i`, `l` or `o`, and one that is typed is taken for the digit that it looks like.
pub const DIGITS: &str = "0123456789abcdefghjkmnpqrstuvw";
pub const LOOK_ALIKES: [(&str, &str); 3] = [("i", "1"), ("l", "1"), ("o", "0")];
/// Letters that stand for so many zeros, the longest first.
pub const RUNS: [(&str, usize); 3] = [("z", 16), ("y", 5), ("x", 2)];
pub const SEPARATOR: &str = "-";
/// Characters between separators.
pub const GROUP: usize = 5;
/// No code is this short, so that a stray `g` among keys is only a wrong key.
pub const MIN_LENGTH: usize = 10;

const _: () = assert!(DIGITS.len() == BASE as usize);

/// A leading word that is meant for a code, and the rest of the text.
pub fn split_off(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.split_at(text.find([' ', ',', ';', '\n', '\t']).unwrap_or(text.len()));
    (word.len() >= MIN_LENGTH && word.to_lowercase().starts_with(PREFIX)).then_some((word, rest))
}

/// None if the code is mistyped, or is for another game.
pub fn read(board: &Board, code: &str) -> Option<State<i64>> {
    let mut text = code.to_lowercase().replace(SEPARATOR, "").replace(' ', "");
    for (typed, digit) in LOOK_ALIKES {
        text = text.replace(typed, digit);
    }
    for (letter, zeros) in RUNS {
        text = text.replace(letter, &"0".repeat(zeros));
    }
    let digits: Vec<usize> = text.strip_prefix(PREFIX)?.chars().map(|c| DIGITS.find(c)).collect::<Option<_>>()?;
    let (format, mut rest) = (Format::of(board), &digits[..]);
    let mut words = vec![];
    for width in format.widths() {
        // The lowest digit comes first.
        words.push(rest.split_off(..width)?.iter().rev().fold(0, |word, &digit| word * BASE + digit as i64));
    }
    let (&checksum, words) = words.split_first()?;
    let is_whole = rest.is_empty() && checksum == format.checksum(&mut &*board, words, salt(board));
    is_whole.then(|| format.unpack(&mut &*board, words)).filter(|state| can_occur(board, state))
}

fn salt(board: &Board) -> i64 {
    board.levels.iter().flat_map(|level| level.monsters.iter().chain(&level.remembered)).sum()
}

/// A made-up code can have the right checksum, and must not take the game off its maps.
fn can_occur(board: &Board, state: &State<i64>) -> bool {
    let is_past_end = state.phase == LEVEL_DONE && state.level as usize == board.levels.len() - 1;
    if let Some(lattice) = &board.lattice {
        return lattice.grounds.values[state.place as usize] > 0 && !is_past_end;
    }
    let level = &board.levels[state.level as usize];
    let is_on_level = board.layout.cell_if_on_map(state.place).is_some_and(|(map, _)| level.maps.contains(&map));
    let is_in_wall = board.rules.is_first_person && board.number(Field::Barrier, state.place) == WALL;
    is_on_level && !is_in_wall && !is_past_end
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::super::Play;
    use super::super::board::*;
    use super::super::keys::WAIT;
    use super::super::state::DEAD;
    use super::*;
    use crate::engine::game::story::{FIRST_NAMED, Interaction, Story};

    /// Two levels of `cells`, which are 6 by 5 pieces: floor, wall, door, coin, exit and a monster that drops a coin.
    fn game(cells: &[u32]) -> Play {
        let mut story = Story { has_tally: true, ..Story::default() };
        story.items.push("coin".into());
        let speech = story.add_speech("Mine!");
        let coin = Interaction { gives: vec![(FIRST_NAMED, 7)], speech, ..Interaction::default() };
        let foe = Some(Foe { health: 40, damage: 9, speed: USUAL_SPEED, ..Foe::default() });
        let pieces = vec![
            Piece::default(),
            Piece { barrier: Some(WALL), ..Piece::default() },
            Piece { barrier: Some(DOOR), trigger: ON_USE, ..Piece::default() },
            Piece { trigger: ON_ENTRY, vanishes: true, interaction: coin.clone(), ..Piece::default() },
            Piece { trigger: ON_ENTRY, leads: NEXT_LEVEL, ..Piece::default() },
            Piece { foe, interaction: coin, ..Piece::default() },
        ];
        let rules = Rules {
            seed: 0,
            is_first_person: true,
            is_god: false,
            health: 99,
            lives: 9,
            rounds: 120,
            damage: 15,
            shotgun_damage: 1,
        };
        let layout = Layout::new([[6, 5]; 2].into_iter());
        let mut board = Board::new(layout.clone(), pieces, Arc::new(story), rules);
        for map in 0..2 {
            let start = layout.place(map, [2, 2]);
            for (place, &piece) in layout.places_of(map).zip(cells) {
                board.put(place, if place == start { 0 } else { piece }, OPEN);
            }
            board.add_level(map..map + 1, start, 0);
        }
        Play::new(board, super::super::Pace::Turns)
    }

    /// A code with no runs and no separators, which reads like any other.
    fn spelt(board: &Board, words: &[i64]) -> String {
        let format = Format::of(board);
        let checksum = format.checksum(&mut &*board, words, salt(board));
        let digit = |word: i64, place: u32| char::from(DIGITS.as_bytes()[(word / BASE.pow(place) % BASE) as usize]);
        let words = [checksum].into_iter().chain(words.iter().copied()).zip(format.widths());
        let digits = words.flat_map(|(word, width)| (0..width as u32).map(move |place| digit(word, place)));
        PREFIX.chars().chain(digits).collect()
    }

    fn code_of(play: &Play) -> String {
        spelt(&play.board, &Format::of(&play.board).pack(&mut &*play.board, &play.state))
    }

    fn cells() -> impl Strategy<Value = Vec<u32>> {
        prop::collection::vec(prop::sample::select(&[0, 0, 0, 0, 0, 0, 1, 2, 3, 3, 4, 5, 5][..]), 30)
    }

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(200))]

        #[test]
        fn a_game_goes_on_from_its_code_as_it_would_have(
            cells in cells(),
            [before, after] in prop::array::uniform2(prop::collection::vec(1..WAIT, 0..80)),
        ) {
            let (mut straight, mut resumed) = (game(&cells), game(&cells));
            before.iter().for_each(|&key| straight.press(key));
            prop_assert!(resumed.resume(&code_of(&straight)));
            for key in after {
                let seen = [&straight, &resumed].map(|play| {
                    let mut state = play.state.clone();
                    state.hurt = state.hurt.signum();
                    let living = state.monsters.iter().filter(|monster| monster.activity != DEAD).count();
                    (state.numbers_mut().into_iter().map(|number| *number).collect::<Vec<_>>(), living, code_of(play))
                });
                prop_assert_eq!(&seen[0], &seen[1]);
                straight.press(key);
                resumed.press(key);
            }
        }

        #[test]
        fn a_wrong_a_missing_or_a_swapped_character_is_refused(
            cells in cells(),
            keys in prop::collection::vec(1..WAIT, 0..40),
            at in any::<prop::sample::Index>(),
            typed in "[0-9a-hjkmnp-z]?",
        ) {
            let mut play = game(&cells);
            keys.iter().for_each(|&key| play.press(key));
            let code = code_of(&play);
            let at = at.index(code.len() - 1);
            let replaced = [&code[..at], &typed, &code[at + 1..]].concat();
            let swapped = [&code[..at], &code[at + 1..at + 2], &code[at..at + 1], &code[at + 2..]].concat();
            for wrong in [replaced, swapped] {
                prop_assert_eq!(read(&play.board, &wrong).is_some(), wrong == code, "{}", wrong);
            }
        }

        #[test]
        fn a_made_up_code_is_refused_or_plays(cells in cells(), words in prop::collection::vec(0..BASE.pow(8), 60)) {
            let mut play = game(&cells);
            let widths = Format::of(&play.board).widths();
            let words: Vec<i64> = words.iter().zip(&widths[1..]).map(|(word, &width)| word % BASE.pow(width as u32)).collect();
            if play.resume(&spelt(&play.board, &words)) {
                (1..WAIT).for_each(|key| play.press(key));
                prop_assert!(can_occur(&play.board, &play.state));
                play.tour(50);
            }
        }
    }
}
