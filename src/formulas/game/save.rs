//! Save codes in formulas: the sheet `Saving` spells the code for now, and `Loading` reads the one on line 1.

use super::tables::Columns;
use crate::engine::calc::Number;
use crate::engine::turns::board::Board;
use crate::engine::turns::save::{BASE, Format};
use crate::engine::turns::save_code::{DIGITS, GROUP, LOOK_ALIKES, PREFIX, RUNS, SEPARATOR};
use crate::engine::turns::state::State;
use crate::expr::integer::{IntExpr, Pool};
use crate::expr::{Num, Text, Truth, num, text};
use crate::formulas::console::KeySet;
use crate::formulas::worksheet::FormulaSheet;

/// The code shows for this many turns before the last, which is time to end a fight.
const LOW_TURNS: usize = 30;

/// What one is worth at each place of a word, the lowest first.
fn place_values(width: usize) -> impl Iterator<Item = f64> {
    (0..width as u32).map(|place| BASE.pow(place) as f64)
}

pub struct Saved {
    pub sheet: FormulaSheet,
    /// Empty until the turns run low.
    pub code: Text,
    turn_limit: usize,
    turns_left: Num,
    is_low: Truth,
}

impl Saved {
    /// `last_row` is the row of `Turns` that `now` is from.
    pub fn new<'a>(
        pool: &'a Pool,
        board: &Board,
        columns: &Columns,
        now: &State<IntExpr<'a>>,
        last_row: &Num,
        turn_limit: usize,
    ) -> Self {
        let about = "The save code: the state's values, packed into words, which are spelt in base 30.";
        let (mut sheet, format) = (FormulaSheet::new("Saving", about), Format::of(board));
        let words = format.pack(&mut columns.on(pool, &mut sheet), now);
        let checksum = format.checksum(&mut columns.on(pool, &mut sheet), &words, pool.integer(columns.salt()));
        let digits = sheet.named("digits", text(DIGITS.to_uppercase()));
        let mut code = text(PREFIX.to_uppercase());
        for (word, width) in [checksum].into_iter().chain(words).zip(format.widths()) {
            let digit = |worth: f64| digits.mid((word.expr() / worth).int().modulo(BASE as f64) + 1.0, 1.0);
            code = sheet.named("spelt", place_values(width).fold(code, |code, worth| code.and(digit(worth))));
        }
        let shortened =
            RUNS.iter().fold(code, |code, (letter, zeros)| code.replace("0".repeat(*zeros), letter.to_uppercase()));
        let shortened = sheet.named("shortened", shortened);
        let length = PREFIX.len() + format.widths().iter().sum::<usize>();
        let add_group = |spaced: Text, start: usize| spaced.and(" ").and(shortened.mid(start + 1, GROUP));
        let spaced = (GROUP..length).step_by(GROUP).fold(shortened.mid(1.0, GROUP), add_group);
        let grouped = sheet.named("in groups", spaced.trim().replace(" ", SEPARATOR));

        let turns_left = sheet.named("turns left", num(turn_limit + 1) - last_row);
        let is_over = (now.is_over() & now.page.is(0)).expr();
        let is_low = turns_left.at_most(LOW_TURNS.min(turn_limit / 2)).and(&is_over.not());
        let is_low = sheet.named("they run low", is_low.flag()).is(1.0);
        let code = is_low.and(&columns.is_too_full_to_save().not()).choose(grouped, text(""));
        Self { code: sheet.named("code", code), sheet, turn_limit, turns_left, is_low }
    }

    pub fn hints(&self, has_overflowed: Truth) -> Vec<(Truth, Text)> {
        let advice = self.code.length().above(0.0).choose(text(" The save code is at the left."), text(""));
        let no_room = format!("The game has room for {} turns, so the last keys do not count.", self.turn_limit);
        let few_left = text("Turns left: ").and(self.turns_left.to_text()).and(".");
        vec![(has_overflowed, text(no_room).and(&advice)), (self.is_low.clone(), few_left.and(advice))]
    }
}

pub struct Loaded<'a> {
    pub sheet: FormulaSheet,
    /// Whether line 1 has a right code, and whether it has a wrong one.
    pub is_valid: Truth,
    pub is_refused: Truth,
    /// Without a right code, this is the start.
    pub state: State<IntExpr<'a>>,
}

impl<'a> Loaded<'a> {
    /// `line` is the first line of keys, with its mark.
    pub fn new(pool: &'a Pool, board: &Board, columns: &Columns, line: &Text) -> Self {
        let about = "The save code on the first line of keys, read back: its words, and the state's values in them.";
        let (mut sheet, format) = (FormulaSheet::new("Loading", about), Format::of(board));
        let lead = format!("{}{PREFIX}", KeySet::MARK);
        let length = lead.len() + format.widths().iter().sum::<usize>();
        // Cut one character too long, so that a long text is refused and its runs cannot overflow the cell.
        let mut code = line.without(SEPARATOR).mid(1.0, length + 1);
        for (typed, digit) in LOOK_ALIKES {
            code = code.replace(typed, digit);
        }
        for (letter, zeros) in RUNS {
            code = code.replace(letter, "0".repeat(zeros));
        }
        let code = sheet.named("in full", code);
        let is_whole = code.length().is(length).and(&code.mid(1.0, lead.len()).is(&lead));
        let is_whole = sheet.named("is whole", is_whole.flag()).is(1.0);
        let digits = sheet.named("digits", text(DIGITS));

        let (mut typed, mut start, mut lowest) = (vec![], lead.len() + 1, num(0.0));
        for width in format.widths() {
            let digit = |(at, worth): (usize, f64)| (digits.find(&code.mid(at, 1.0)) - 1.0) * worth;
            let word = (start..).zip(place_values(width)).map(digit).reduce(|sum, more| sum + more);
            let word = is_whole.then(word.expect("a word has a digit").if_error(-1.0), -1.0);
            let word = sheet.named("typed word, or -1", word);
            lowest = sheet.named("lowest so far", lowest.min(&word));
            typed.push(pool.integer(word));
            start += width;
        }
        let checksum = format.checksum(&mut columns.on(pool, &mut sheet), &typed[1..], pool.integer(columns.salt()));
        let is_valid = lowest.is(0.0).and(&checksum.is(typed[0]).expr());
        let is_valid = sheet.named("is right", is_valid.flag()).is(1.0);
        let is_refused = sheet.named("is refused", KeySet::is_save_code(line).and(&is_valid.not()).flag()).is(1.0);

        // Other words could put the player off the maps, where look-ups fail.
        let at_start = format.pack(&mut &*board, &State::before_start(board, None));
        let word = |(typed, at_start): (&IntExpr<'a>, i64)| {
            pool.integer(sheet.named("word", is_valid.then(typed.expr(), at_start as f64)))
        };
        let words: Vec<IntExpr<'a>> = typed[1..].iter().zip(at_start).map(word).collect();
        let state = format.unpack(&mut columns.on(pool, &mut sheet), &words);
        Self { sheet, is_valid, is_refused, state }
    }

    pub fn hint(&self) -> (Truth, Text) {
        (
            self.is_refused.clone(),
            text("Line 1 is mistyped, has more than the code, or the maps have changed. No key counts."),
        )
    }
}
