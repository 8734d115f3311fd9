//! A Life board as a pattern file.

use super::signature::{self, UNSIGNED};
use crate::engine::life::{Life, Window};

/// Golly's maximum line length.
const MAX_LINE: usize = 70;
/// `A` to `X` are the states from 1, and each letter from `p` that comes before them adds this many more.
const LETTERS: u8 = 24;

pub fn of_life(life: &Life) -> Vec<u8> {
    let mut window = life.bounding_box(None).unwrap_or(Window { width: 0, height: 0, ..life.home });
    let rule = life.rule_with_surface();
    if let Some(surface) = life.surface {
        // The whole board is declared, which puts the pattern back in the same place.
        if surface.width > 0 {
            window = Window { left: life.home.left, width: life.home.width, ..window };
        }
        if surface.height > 0 {
            window = Window { top: life.home.top, height: life.home.height, ..window };
        }
    }
    let header = format!("#C {UNSIGNED}\nx = {}, y = {}, rule = {rule}\n", window.width, window.height).into_bytes();
    let mut runs = Runs { line_start: header.len(), text: header, has_two_states: life.rule.states() == 2 };
    runs.put_all(life, window);
    runs.text.push(b'\n');
    runs.text.extend(life.rule.definition().unwrap_or_default().bytes());
    signature::sign(&mut runs.text);
    runs.text
}

struct Runs {
    text: Vec<u8>,
    line_start: usize,
    has_two_states: bool,
}

impl Runs {
    /// `window` holds every live cell.
    fn put_all(&mut self, life: &Life, window: Window) {
        let (mut x, mut y) = (window.left, window.top);
        life.for_each_run(|streak| {
            if streak.y > y {
                self.put(streak.y - y, b"$");
                x = window.left;
            }
            self.put_cells(streak.x - x, 0);
            self.put_cells(streak.length, streak.state);
            (x, y) = (streak.x + streak.length, streak.y);
        });
        self.put(1, b"!");
    }

    fn put_cells(&mut self, count: i64, state: u8) {
        match (state, self.has_two_states) {
            (0, true) => self.put(count, b"b"),
            (_, true) => self.put(count, b"o"),
            (0, false) => self.put(count, b"."),
            (..=LETTERS, false) => self.put(count, &[b'A' + state - 1]),
            _ => self.put(count, &[b'p' + (state - 1) / LETTERS - 1, b'A' + (state - 1) % LETTERS]),
        }
    }

    fn put(&mut self, count: i64, tag: &[u8]) {
        let start = self.text.len();
        match count {
            0 => return,
            1 => {}
            2..10 => self.text.push(b'0' + count as u8),
            _ => self.text.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
        }
        tag.iter().for_each(|&letter| self.text.push(letter));
        if self.text.len() - self.line_start > MAX_LINE {
            self.text.insert(start, b'\n');
            self.line_start = start + 1;
        }
    }
}
