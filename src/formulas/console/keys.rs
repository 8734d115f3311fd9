//! The input column `Keys`, and the sheet `Typed`, which normalises and validates each line.

use super::Console;
use super::completion::{MAX_COVERED, decoys};
use crate::book::model::Align;
use crate::book::model::style::prose;
use crate::book::{At, Rect, column_letters};
use crate::engine::turns::save_code::{MIN_LENGTH, PREFIX, SEPARATOR};
use crate::expr::{Num, Range, Text, Truth, num, text};
use crate::formulas::answer_decoys;
use crate::formulas::stage::field;
use crate::formulas::worksheet::{FormulaSheet, TOP};
use crate::pixel::Rgb;

/// Lines are truncated to this, so that pasted text cannot overflow a cell. A turn takes at most five characters.
const MAX_LINE: usize = 5000;
/// The "first wrong" line number when no line is wrong.
const NO_MISTAKE: f64 = 1e6;
const DIGITS: &str = "0123456789";
/// On `Typed`, past the columns that have a row for each line.
const SUMMARY_COLUMN: u32 = 8;

#[derive(Clone, Copy)]
pub struct KeySet {
    pub letters: &'static str,
    /// In a game a number repeats the key before it, and the first line may be a save code.
    pub is_game: bool,
    /// In a game with questions a line may be an answer. This says whether the case of any matters.
    pub answers_mind_case: Option<bool>,
    pub lines: usize,
}

pub struct Lines {
    pub sheet: FormulaSheet,
    /// Each line in lower case, with no spaces, after a mark that keeps it from being empty.
    pub marked: Vec<Text>,
    /// Each line's number, from 1.
    pub numbers: Vec<Num>,
    /// The first line as it was typed, tidied and marked like the others.
    pub first: Text,
    /// The last line that has keys.
    pub last: Text,
    pub last_number: Num,
    pub hints: Vec<(Truth, Text)>,
    /// In a game with questions, each line exactly as it was typed.
    pub verbatim: Vec<Text>,
}

impl KeySet {
    pub const MARK: &str = ">";

    pub fn is_digit(character: &Text) -> Truth {
        text(DIGITS).contains(character)
    }

    /// A line without its mark.
    pub fn unmarked(line: &Text) -> Text {
        line.mid(Self::MARK.len() + 1, MAX_LINE)
    }

    /// Whether a marked line is meant for a save code, even if its first character is wrong.
    pub fn is_save_code(line: &Text) -> Truth {
        let has_groups = (line.length() - line.without(SEPARATOR).length()).at_least(2.0);
        let has_prefix = line.mid(Self::MARK.len() + 1, PREFIX.len()).is(PREFIX);
        line.length().above(MIN_LENGTH).and(&has_prefix.or(&has_groups))
    }

    fn tidied(self, typed: Text) -> Text {
        let line = if self.is_game { typed.without(",") } else { typed };
        text(Self::MARK).and(line.mid(1.0, MAX_LINE))
    }

    /// The mark, followed by the characters of `line` that are not keys.
    fn invalid(self, line: &Text) -> Text {
        let known = self.letters.chars().chain(DIGITS.chars().filter(|_| self.is_game));
        line.length()
            .above(Self::MARK.len())
            .choose(known.fold(line.clone(), |rest, key| rest.without(&key.to_string())), line.clone())
    }
}

impl Console {
    /// Returns the input cells. The decoys are just above them, since Excel's AutoComplete stops at an empty cell.
    fn lay_out_keys(&mut self, keys: KeySet) -> Rect {
        let mut decoys = decoys(keys.letters, keys.is_game);
        let of_answers = keys.answers_mind_case.into_iter().flat_map(answer_decoys::decoys);
        decoys.extend(of_answers.map(|decoy| decoy.to_lowercase()));
        let first_decoy = At::new(self.stage.screen.first.row, self.keys_col).plus(self.rows, 0);
        let all = Rect::sized(first_decoy.plus(decoys.len(), 0), 1, keys.lines);
        let numbers = Rect::sized(At::new(all.first.row, self.keys_col - 1), 1, keys.lines);
        let sheet = &mut self.stage.ui;
        // As text, so that a key after a minus or an equals sign is not taken for a formula.
        sheet.format(all, field().number_format("@").align(Align::Left).indent(1));
        sheet.format(numbers, prose().font_colour(Rgb::hex(0x88888F)).font_size(8).align(Align::Center));
        for (number, at) in (1..).zip(numbers.places()) {
            sheet.set(at, f64::from(number));
        }
        sheet.worksheet.selection = Some(Rect::cell(all.first));
        sheet.worksheet.put_hidden_lines(first_decoy, Vec::from_iter(decoys));
        all
    }

    /// The cell `at`, as the second of three.
    fn around(&self, at: At) -> Range<String> {
        // Indexing the middle of a range keeps the reference from moving on cut and paste. Using the name `Keys` would
        // make every turn depend on every key.
        self.stage.ui.texts(Rect::sized(At::new(at.row, at.col - 1), 3, 1))
    }

    pub fn keys(&mut self, keys: KeySet) -> Lines {
        let all = self.lay_out_keys(keys);
        let column = self.stage.ui.define_name("Keys", all);
        let about = "Each line of keys, and what is wrong with it. The > only marks a line's start.";
        let mut sheet = FormulaSheet::new("Typed", about);
        let (mut marked, mut numbers) = (vec![], vec![]);
        let has_questions = keys.answers_mind_case.is_some();
        for (index, at) in all.places().enumerate() {
            let mut row = sheet.row(index);
            let number = row.put("line", num(index + 1));
            let mut line = row.put("typed", keys.tidied(self.around(at).typed(1, 2)));
            let has_keys = line.length().above(KeySet::MARK.len());
            // A leading count is an error: it could attach to the previous key only if that were still unplayed.
            let is_stray = has_keys.and(&KeySet::is_digit(&line.mid(KeySet::MARK.len() + 1, 1.0)));
            let mut invalid = keys.invalid(&line);
            if keys.is_game {
                invalid = is_stray.choose(line.clone(), invalid);
            }
            if keys.is_game && index == 0 {
                invalid = KeySet::is_save_code(&line).choose(text(KeySet::MARK), invalid);
            }
            let invalid = row.put("not keys", invalid);
            row.put("if it is wrong", invalid.length().above(KeySet::MARK.len()).then(&number, NO_MISTAKE));
            row.put("if it has keys", has_keys.then(&number, 1.0));
            if has_questions {
                // An answer that comes when nothing is asked must not be played as keys.
                let is_word = invalid.length().above(KeySet::MARK.len());
                let is_comma = self.around(at).typed(1, 2).is(",");
                let skipped = is_word.or(&is_comma).choose(text(KeySet::MARK).and("?"), line.clone());
                line = row
                    .put("keys", KeySet::is_save_code(&line).and(&is_word.not()).choose(text(KeySet::MARK), skipped));
            } else if keys.is_game {
                // The r of a word such as "fire" or "right" must not start the level again.
                let harmless = invalid.length().above(KeySet::MARK.len()).choose(line.replace("r", "?"), line.clone());
                let played = is_stray.choose(text(KeySet::MARK).and("?").and(KeySet::unmarked(&line)), harmless);
                line = row.put("keys", KeySet::is_save_code(&line).choose(text(KeySet::MARK), played));
            }
            marked.push(line);
            numbers.push(number);
        }

        let texts = |col: u32| sheet.texts(Rect::sized(At::new(TOP + 1, col), 1, keys.lines));
        let (typed, invalid) = (texts(1), texts(2));
        let first = sheet.texts(Rect::cell(At::new(TOP + 1, 1))).at(1.0, 1.0);
        let [each_wrong, filled] = ["if it is wrong", "if it has keys"].map(|field| sheet.field(field, keys.lines));
        let mut summary = |label: &str, across: usize, number: Num| {
            sheet.block(label, At::new(TOP, SUMMARY_COLUMN).plus(0, across), (1, 1), |_, _| number.clone()).nth(1.0)
        };
        let (wrong, filled) = (summary("first wrong", 0, each_wrong.min()), summary("last typed", 1, filled.max()));
        // Answers are no keys, and a skipped line does no harm, so with questions only the last line is judged.
        let wrong = if has_questions { each_wrong.nth(&filled) } else { wrong };
        let cell = |line: &Num| {
            let address = text(column_letters(self.keys_col)).and((line + f64::from(all.first.row)).to_text());
            text("Line ").and(line.to_text()).and(" (").and(address).and(")")
        };
        let last = KeySet::unmarked(&typed.at(&filled, 1.0));
        let listed: Vec<String> = keys.letters.chars().map(String::from).collect();
        let mut not_a_key = (cell(&wrong).and(": ").and(invalid.at(&wrong, 1.0).mid(KeySet::MARK.len() + 1, 1.0)))
            .and(format!(" is not a key, and is skipped. The keys are {}.", listed.join(" ")));
        if has_questions {
            not_a_key = cell(&filled).and(" is skipped: no question was asked. Type e first.");
        } else if keys.is_game {
            let misplaced = cell(&wrong).and(" is skipped. A save code goes on line 1, with no keys before it.");
            not_a_key = KeySet::is_save_code(&typed.at(&wrong, 1.0)).choose(misplaced, not_a_key);
        }
        // Only a line longer than the decoys can be completed, and the completion is longer still.
        let is_long = last.length().above(MAX_COVERED + 1);
        let is_repeat = is_long.and(&column.count_of(&last).if_error(0.0).above(1.0));
        // A run of one key, with or without one more, is among the hidden lines.
        let is_suspect = keys
            .letters
            .chars()
            .fold(is_repeat, |test, key| test.and(&last.without(&key.to_string()).length().above(1.0)));
        let repeat = cell(&filled)
            .and(" is like an earlier line. If AutoComplete did that, type it again with a space at the end.");
        let verbatim =
            all.places().filter(|_| has_questions).map(|at| self.around(at).typed_verbatim(1, 2).mid(1.0, MAX_LINE));
        Lines {
            verbatim: verbatim.collect(),
            sheet,
            marked,
            numbers,
            first,
            last,
            last_number: filled,
            hints: vec![(wrong.below(NO_MISTAKE), not_a_key), (is_suspect, repeat)],
        }
    }
}
