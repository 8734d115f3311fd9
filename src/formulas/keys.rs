//! What was typed in `Keys`, as one text.

use super::expr::{Num, Range, Text, Truth, text};
use super::page::{Anchor, Page, TOP};
use crate::book::At;

/// Cells in `Keys`, and keys in all.
pub const MOST_KEYS: usize = 600;
/// Starts the text, so that it is never empty.
const MARK: &str = ">";
/// The mark, all the keys that count, and one more, which shows that there were too many.
const LONGEST: usize = MARK.len() + MOST_KEYS + 1;
/// So many of the last keys fit in the line above the screen.
const ECHOED: usize = 30;

pub struct Keys {
    /// All of it, after the mark.
    pub all: Text,
    /// The same, without the known keys.
    strangers: Text,
    known: String,
}

impl Keys {
    /// Also gives the sheet that joins the `cells`.
    pub fn new(cells: &Range<String>, known: &str) -> (Self, Page) {
        let mut page = Page::new("Typed", "The keys, joined into one text, cell by cell. The > only marks its start.");
        let mut joined = text(MARK);
        for index in 0..MOST_KEYS {
            // Cutting it short keeps a pasted page of text from outgrowing a cell.
            let typed = cells.typed(index + 1, 1).mid(1.0, MOST_KEYS + 1);
            joined = page.row(index).put("keys so far", joined.and(typed).mid(1.0, LONGEST));
        }
        let mut under_label = |label: &str, col: u32, text: Text| {
            page.label(At::new(TOP, col), label);
            page.put(At::new(TOP + 1, col), text, Anchor::Both)
        };
        let all = under_label("all keys", 2, joined.mid(1.0, LONGEST));
        let strangers = known.chars().fold(all.clone(), |rest, key| rest.without(&key.to_string()));
        let strangers = under_label("not keys", 3, strangers);
        (Self { all, strangers, known: known.to_owned() }, page)
    }

    /// Which of the known keys key number `index` is, from 1; 0 if it is none of them or was not typed.
    pub fn nth(&self, index: usize) -> Num {
        let before = MARK.len() + index;
        let key = self.all.mid(before + 1, 1);
        self.all.length().above(before).then(text(&*self.known).find(&key).or_on_error(0.0), 0.0)
    }

    pub fn hints(&self) -> Vec<(Truth, Text)> {
        let listed: Vec<String> = self.known.chars().map(String::from).collect();
        let first_stranger = self.strangers.mid(MARK.len() + 1, 1);
        let not_a_key =
            first_stranger.and(&*format!(" is not a key, and is skipped. The keys are {}.", listed.join(" ")));
        let too_many = text(&*format!("Only the first {MOST_KEYS} keys count. Clear them to start again."));
        vec![
            (self.strangers.length().above(MARK.len()), not_a_key),
            (self.all.length().above(MARK.len() + MOST_KEYS), too_many),
        ]
    }

    /// The last few keys, since their own cells are small.
    pub fn echo(&self) -> Text {
        let start = (self.all.length() - (ECHOED - 1)).max(MARK.len() + 1);
        text("Keys: [").and(self.all.mid(start, ECHOED)).and("]")
    }
}
