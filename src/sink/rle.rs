//! A Life board as a pattern file.

use std::fmt::Write;

use crate::engine::life::Life;
use crate::engine::life::universe::{Streak, Window};

pub fn of_life(life: &Life) -> String {
    let mut window = life.bounds().unwrap_or(Window { width: 0, height: 0, ..life.home });
    let mut rule = life.rule.to_string();
    if let Some(surface) = life.surface {
        // The whole board is declared, which puts the pattern back in the same place.
        if surface.width > 0 {
            window = Window { left: life.home.left, width: life.home.width, ..window };
        }
        if surface.height > 0 {
            window = Window { top: life.home.top, height: life.home.height, ..window };
        }
        rule += &surface.to_string();
    }
    rle(&life.streaks(), window, &rule)
}

/// RLE for `streaks`, in reading order, inside `window`.
fn rle(streaks: &[Streak], window: Window, rule: &str) -> String {
    const LINE: usize = 70;
    let mut text = format!("x = {}, y = {}, rule = {rule}\n", window.width, window.height);
    let mut line_start = text.len();
    let mut x = window.left;
    let mut y = window.top;
    let mut put = |count: i64, tag: char| {
        let start = text.len();
        // Writing to a string cannot fail.
        let _ = match count {
            0 => return,
            1 => write!(text, "{tag}"),
            _ => write!(text, "{count}{tag}"),
        };
        if text.len() - line_start > LINE {
            text.insert(start, '\n');
            line_start = start + 1;
        }
    };
    for streak in streaks {
        put(streak.y - y, '$');
        put(streak.x - if streak.y > y { window.left } else { x }, 'b');
        put(streak.length, 'o');
        x = streak.x + streak.length;
        y = streak.y;
    }
    put(1, '!');
    text + "\n"
}
