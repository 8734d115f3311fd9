//! Sokoban levels, as `.xsb` and `.sok` files hold them.

use crate::problem::{Place, Result};

/// A sheet for each, and far more than anyone plays.
const MAX_LEVELS: usize = 1000;
/// The usual limit of Sokoban programs is 100. This also bounds a run's count.
const MAX_SIDE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Outside,
    Wall,
    Floor,
    Goal,
    Crate,
    CrateOnGoal,
    Player,
    PlayerOnGoal,
}

/// Rows of one length.
pub type Level = Vec<Vec<Square>>;

fn square(sign: char) -> Option<Square> {
    Some(match sign {
        '#' => Square::Wall,
        ' ' | '-' | '_' => Square::Floor,
        '.' => Square::Goal,
        '$' | 'b' => Square::Crate,
        '*' | 'B' => Square::CrateOnGoal,
        '@' | 'p' => Square::Player,
        '+' | 'P' => Square::PlayerOnGoal,
        _ => return None,
    })
}

/// The rows on a line, unless it is a title or a comment. A number repeats the sign after it, and `|` ends a row.
fn rows_on(line: &str) -> Option<Level> {
    let row = |text: &str| {
        let (mut row, mut count) = (vec![], 0);
        for sign in text.chars() {
            match sign.to_digit(10) {
                Some(digit) => count = (10 * count + digit as usize).min(MAX_SIDE + 1),
                None => row.extend(vec![square(sign)?; std::mem::take(&mut count).max(1)]),
            }
        }
        (count == 0).then_some(row)
    };
    line.contains('#').then(|| line.trim_end().trim_end_matches('|').split('|').map(row).collect())?
}

/// Pads the rows, and marks the floor that the player can never reach.
fn framed(mut rows: Level) -> Level {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.resize(width, Square::Floor));
    let mut is_reached = vec![vec![false; width]; rows.len()];
    let is_player = |square: &Square| matches!(square, Square::Player | Square::PlayerOnGoal);
    let mut open: Vec<_> = (0..).zip(&rows).filter_map(|(y, row)| Some((row.iter().position(is_player)?, y))).collect();
    while let Some((x, y)) = open.pop() {
        let is_open = rows.get(y).and_then(|row| row.get(x)).is_some_and(|&square| square != Square::Wall);
        if is_open && !std::mem::replace(&mut is_reached[y][x], true) {
            open.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
        }
    }
    for (square, is_reached) in rows.iter_mut().flatten().zip(is_reached.concat()) {
        if *square == Square::Floor && !is_reached {
            *square = Square::Outside;
        }
    }
    rows
}

fn count(rows: &Level, wanted: [Square; 2]) -> usize {
    rows.iter().flatten().filter(|square| wanted.contains(square)).count()
}

fn crates(rows: &Level) -> usize {
    count(rows, [Square::Crate, Square::CrateOnGoal])
}

fn players(rows: &Level) -> usize {
    count(rows, [Square::Player, Square::PlayerOnGoal])
}

/// The crates that are on no goal, and the goals that have no crate.
fn unmatched(rows: &Level) -> [usize; 2] {
    [count(rows, [Square::Crate; 2]), count(rows, [Square::Goal, Square::PlayerOnGoal])]
}

/// Each drawing, with the number of its first line.
fn drawings(text: &str) -> Vec<(usize, Level)> {
    let lines: Vec<(usize, Option<Level>)> = (1..).zip(text.lines().map(rows_on)).collect();
    let drawings = lines.split(|(_, rows)| rows.is_none()).filter(|lines| !lines.is_empty());
    let rows_of =
        |lines: &[(usize, Option<Level>)]| lines.iter().flat_map(|(_, rows)| rows).flatten().cloned().collect();
    // A line of hashes may also be a rule in the file's notes.
    drawings.map(|lines| (lines[0].0, rows_of(lines))).filter(|(_, rows)| crates(rows) + players(rows) > 0).collect()
}

/// Whether a text has a level that can only be Sokoban: one player, and as many goals as crates.
pub fn is_sokoban(text: &str) -> bool {
    let is_balanced = |(_, rows): &(usize, Level)| {
        let [loose, free_goals] = unmatched(rows);
        players(rows) == 1 && loose > 0 && loose == free_goals
    };
    // Every other text passes through here, and may be huge.
    text.contains('$') && text.contains(['@', '+']) && drawings(text).iter().any(is_balanced)
}

/// None if the text has no crate, and so is only a drawing.
pub fn read(text: &str, place: &Place) -> Result<Option<Vec<Level>>> {
    let drawings = drawings(text);
    if drawings.iter().all(|(_, rows)| crates(rows) == 0) {
        return Ok(None);
    }
    if drawings.len() > MAX_LEVELS {
        return Err(place.too_large("the number of levels", MAX_LEVELS, "split the file"));
    }
    let level = |(line, rows): (usize, Level)| {
        let [loose, free_goals] = unmatched(&rows);
        let cause = match players(&rows) {
            _ if rows.len() > MAX_SIDE || rows.iter().any(|row| row.len() > MAX_SIDE) => {
                format!("is over {MAX_SIDE} squares a side")
            }
            1 if loose <= free_goals => return Ok(framed(rows)),
            1 => "has more crates than goals".into(),
            players => format!("has {players} players"),
        };
        let help =
            "draw it with # for a wall, @ for the player, $ for a crate, . for a goal, and * or + for those on one";
        Err(place.wrong(format!("the level on line {line} {cause}"), help))
    };
    drawings.into_iter().map(level).collect::<Result<_>>().map(Some)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(200))]

        #[test]
        fn runs_give_the_rows_that_they_stand_for(rows in prop::collection::vec("#[#*. -]{0,30}#", 1..6)) {
            let plain = format!("#@*#\n{}", rows.join("\n"));
            let run = |run: &[u8]| format!("{}{}", run.len(), char::from(run[0]));
            let packed: Vec<String> = plain.lines().map(|row| row.as_bytes().chunk_by(|a, b| a == b).map(run).collect()).collect();
            let [plain, packed] = [plain, packed.join("|")].map(|text| read(&text, &Place::default()).unwrap().unwrap());
            prop_assert_eq!(plain[0].len(), rows.len() + 1);
            prop_assert_eq!(plain, packed);
        }

        #[test]
        fn any_text_is_read_or_refused(text in "[#@$.*+ |9é\n;]{0,80}") {
            let levels = read(&text, &Place::default()).ok().flatten().unwrap_or_default();
            prop_assert!(levels.iter().all(|rows| rows.iter().all(|row| row.len() == rows[0].len())));
        }
    }
}
