//! The keys of walk mode, joined into one text.

use super::console::{Console, KeySet};
use super::worksheet::{Anchor, FormulaSheet, TOP};
use crate::book::At;
use crate::expr::{Num, Text, Truth, text};

/// The limit on both the lines in `Keys` and the total number of keys.
pub const MAX_KEYS: usize = 600;
const MARK: usize = KeySet::MARK.len();
/// The mark, all the keys that count, and one more, which shows that there were too many.
const MAX_LENGTH: usize = MARK + MAX_KEYS + 1;
/// How many of the last keys fit in the status line.
const ECHOED: usize = 30;

pub struct Keys {
    /// The mark, followed by all the keys.
    pub all: Text,
    pub hints: Vec<(Truth, Text)>,
    letters: &'static str,
}

impl Keys {
    /// Also gives the sheets that tidy the lines and join them.
    pub fn new(console: &mut Console, letters: &'static str) -> (Self, [FormulaSheet; 2]) {
        console.write_typing_help();
        let mut lines = console.keys(KeySet { letters, is_game: false, answers_mind_case: None, lines: MAX_KEYS });
        let mut sheet = FormulaSheet::new("Joined", "The keys, joined into one text, line by line.");
        let mut all = text(KeySet::MARK);
        for (index, line) in lines.marked.iter().enumerate() {
            all = sheet.row(index).put("keys so far", all.and(KeySet::unmarked(line)).mid(1.0, MAX_LENGTH));
        }
        sheet.label(At::new(TOP, 2), "all keys");
        let up_to_last_line = sheet.texts(FormulaSheet::column_down_to(&all)).at(&lines.last_number, 1.0);
        let all = sheet.put(At::new(TOP + 1, 2), up_to_last_line, Anchor::Both);
        console.stage.repaint_with(&all.length());
        let too_many = text(format!("Only the first {MAX_KEYS} keys count."));
        lines.hints.push((all.length().above(MARK + MAX_KEYS), too_many));
        (Self { all, hints: lines.hints, letters }, [lines.sheet, sheet])
    }

    pub fn count(&self) -> Num {
        self.all.length() - MARK
    }

    /// The 1-based position in `letters` of key number `index`; 0 if it is unknown or not typed yet.
    pub fn nth(&self, index: usize) -> Num {
        let before = MARK + index;
        let key = self.all.mid(before + 1, 1.0);
        self.all.length().above(before).then(text(self.letters).find(&key).if_error(0.0), 0.0)
    }

    /// The last few keys.
    pub fn echo(&self) -> Text {
        let start = (self.all.length() - (ECHOED - 1)).max(MARK + 1);
        text("Keys: [").and(self.all.mid(start, ECHOED)).and("]")
    }
}
