//! The raycaster and the moves, against geometry done the slow way.

use proptest::prelude::*;
use sheetcast::Job;

use crate::support::*;

/// The depth at which a ray first touches a unit square, trying every square.
fn slow_depth(walls: &[(f64, f64)], from: (f64, f64), ray: (f64, f64)) -> f64 {
    let span = |low: f64, from: f64, pace: f64| match pace.abs() < 1e-12 {
        true if (low..low + 1.0).contains(&from) => (f64::MIN, f64::MAX),
        true => (f64::MAX, f64::MIN),
        false => {
            (((low - from) / pace).min((low + 1.0 - from) / pace), ((low - from) / pace).max((low + 1.0 - from) / pace))
        }
    };
    let touch = |&(x, y): &(f64, f64)| {
        let (across, down) = (span(x, from.0, ray.0), span(y, from.1, ray.1));
        Some(across.0.max(down.0)).filter(|&enter| enter > 0.0 && enter <= across.1.min(down.1) + 1e-9)
    };
    walls.iter().filter_map(touch).fold(f64::INFINITY, f64::min)
}

/// The contract's ray for a column, with a forward part of 1.
pub fn ray(column: usize, width: usize, heading: f64, fov: f64, is_angle: bool) -> (f64, f64) {
    let (column, width, (sin, cos)) = (column as f64, width as f64, heading.to_radians().sin_cos());
    let side = if is_angle {
        (column * fov / width - fov / 2.0).to_radians().tan()
    } else {
        (fov / 2.0).to_radians().tan() * (2.0 * (column + 0.5) / width - 1.0)
    };
    (cos - sin * side, sin + cos * side)
}

/// The least and the most rows that a wall can cover, allowing for an edge that falls on a row's middle.
pub fn rows_covered(depth: f64, height: usize) -> std::ops::RangeInclusive<usize> {
    let count = |slack: f64| {
        (0..height)
            .filter(|&y| (y as f64 + 0.5 - height as f64 / 2.0).abs() < height as f64 / depth / 2.0 + slack)
            .count()
    };
    count(-1e-6)..=count(1e-6)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn wall_heights_agree_with_a_slow_caster(
        cells in prop::collection::vec(prop::bool::weighted(0.25), 132),
        (x, y) in (0..12usize, 0..11usize),
        inside in prop_oneof![Just((0.5, 0.5)), (0.01..0.99, 0.01..0.99)],
        // Eighths of a turn, from the middle of a cell, send rays along the axes and through corners.
        heading in prop_oneof![(0..8).prop_map(|eighth| f64::from(eighth) * 45.0), 0.0..360.0],
        (fov, width, is_angle) in (prop_oneof![Just(90.0), 20.0..150.0], 7..13usize, any::<bool>()),
    ) {
        let (folder, from) = (Folder::new(), (x as f64 + inside.0, y as f64 + inside.1));
        let is_wall = |at: usize| cells[at] && at != y * 12 + x;
        folder.write("map.csv", (0..132).map(|at| format!("{}{}", u8::from(is_wall(at)), if at % 12 == 11 { '\n' } else { ',' })).collect::<String>());
        let walls: Vec<(f64, f64)> = (0..132).filter(|&at| is_wall(at)).map(|at| ((at % 12) as f64, (at / 12) as f64)).collect();
        let projection = if is_angle { "angle" } else { "plane" };
        let image = folder.frame("map.csv", &format!("look=classic size={width}x200 pos={},{} heading={heading} fov={fov} projection={projection}", from.0, from.1));
        for (column, height) in heights(&image).into_iter().enumerate() {
            let depth = slow_depth(&walls, from, ray(column, width, heading, fov, is_angle));
            prop_assert!(rows_covered(depth, 200).contains(&height), "column {column} is {height} high at depth {depth}");
        }
    }

    #[test]
    fn words_keys_and_amounts_spell_the_same_moves(keys in "[wsadzc]{1,12}") {
        let word = |key| ["forward 0,5", "BACK .5", "left 15", "turn right 15", "strafe-left", "strafe right 0.5"]["wsadzc".find(key).unwrap()];
        let (folder, spelt) = (Folder::new(), keys.chars().map(word).collect::<Vec<_>>().join(", "));
        prop_assert_eq!(folder.frame("room.txt", &format!("moves={keys}")), folder.frame("room.txt", &format!("'moves={spelt}'")));
    }
}

#[test]
fn the_three_looks_cover_the_same_rows_in_their_own_colours() {
    let folder = Folder::new();
    let [classic, flat, textured] =
        ["classic", "flat", "textured"].map(|look| folder.frame("room.txt", &format!("look={look} heading=0")));
    let colours = |image: &Image| image.concat().into_iter().collect::<std::collections::BTreeSet<_>>();
    assert_eq!(colours(&classic), [Some(0xC8C8C8), WHITE].into());
    let flat_heights: Vec<usize> =
        (0..96).map(|x| flat.iter().filter(|row| ![flat[0][0], flat[63][0]].contains(&row[x])).count()).collect();
    assert_eq!(flat_heights, heights(&classic));
    assert!(colours(&textured).len() > 2 * colours(&flat).len());
}

#[test]
fn the_nine_walls_differ_and_fade() {
    let folder = Folder::new();
    let wall = |number: u32, rows: usize| {
        folder.write("map.txt", format!("111\n1P1\n{}1{number}1\n", "1.1\n".repeat(rows)));
        folder.frame("map.txt", "heading=90 fov=2")
    };
    assert_eq!((1..=9).map(|number| wall(number, 1)).collect::<std::collections::HashSet<_>>().len(), 9);
    let lightness = |image: Image| image[31..33].concat().into_iter().flatten().map(|rgb| rgb >> 8 & 255).sum::<u32>();
    assert!(lightness(wall(1, 12)) * 3 < lightness(wall(1, 1)) * 2);
}

#[test]
fn a_walk_ends_where_the_contract_says() {
    let folder = Folder::new();
    let same = |moves: &str, pose: &str| {
        assert_eq!(folder.frame("room.txt", &format!("'moves={moves}'")), folder.frame("room.txt", pose), "{moves}")
    };
    same("forward 1.23, right 100", "pos=2.5,3.73 heading=190");
    same("forward 50", "pos=2.5,4.75 heading=90");
    // Into the south wall at a slant, and along it to the corner.
    same("right 30, forward 9", "pos=1.25,4.75 heading=120");
    folder.write("open.txt", "1.1\n.P.\n1.1\n");
    assert_eq!(folder.frame("open.txt", "moves=w9"), folder.frame("open.txt", "pos=1.5,2.75 heading=90"));
}

#[test]
fn frames_fall_where_they_are_asked_for() {
    let folder = Folder::new();
    let at = |heading: f64| folder.frame("room.txt", &format!("heading={heading}"));
    assert_eq!(folder.frames(Job::export, "room.txt", "spin=yes frames=5"), [90.0, 162.0, 234.0, 306.0, 18.0].map(at));
    assert_eq!(
        folder.frames(Job::export, "room.txt", "moves=d90 frames=5"),
        [90.0, 112.5, 135.0, 157.5, 180.0].map(at)
    );
    let all = folder.frames(Job::export, "room.txt", "moves=d180 fps=20");
    assert_eq!(all.len(), 21);
    assert_eq!(
        folder.frames(Job::export, "room.txt", "moves=d180 fps=20 from=4 to=11 every=3"),
        [3, 6, 9].map(|index| all[index].clone())
    );
    folder.ok("export room.txt --moves d180 --fps 20 --from 4 --to 11 --every 3");
    assert_eq!(folder.sheet_names("room-export.xlsx"), ["Frame 4", "Frame 7", "Frame 10"]);
}

#[test]
fn a_flag_beats_config_and_moves_sheets() {
    let folder = Folder::new();
    folder.book(
        "book.xlsx",
        &[
            ("MAP", &csv(ROOM)),
            ("config", "Size,40 x 30\n Wall Height ,2\nfov,60"),
            ("MOVES", "Action,Amount\nforward,1\nLEFT"),
        ],
    );
    assert_eq!(folder.render("book.xlsx"), folder.render("room.txt --size 40x30 --wall-height 2 --fov 60 --moves w1a"));
    assert_eq!(
        folder.render("book.xlsx --fov 80 --moves d"),
        folder.render("room.txt --size 40x30 --wall-height 2 --fov 80 --moves d")
    );
}

#[test]
fn a_tour_that_nobody_asked_for_ends_at_two_million_cells() {
    let folder = Folder::new();
    folder.ok("new maze --cells 41x41 --seed 1 -o maze.xlsx");
    assert!(folder.ok("export maze.xlsx --size 400x250").contains("20 frames"));
    assert!(folder.ok("export maze.xlsx --size 400x250 --tour --to 21").contains("--flipbook"));
}
