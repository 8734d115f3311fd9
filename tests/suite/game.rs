//! Sprites, doors, monsters and levels.

use sheetcast::Job;

use crate::support::*;

const RED: Option<u32> = Some(0xFF0000);

/// The columns and the rows that a sprite of solid red covers at the contract's size and field of view.
fn red_sprite(map: &str, flags: &str) -> Option<[usize; 4]> {
    let folder = Folder::new();
    folder.book(
        "map.xlsx",
        &[
            ("MAP", &csv(map)),
            ("LEGEND", "Symbol,Kind,Texture\nq,sprite,1"),
            ("TEXTURES", "3"),
            ("CONFIG", "texture size,1"),
            ("PALETTE", "#000000,#0000FF,#FF0000"),
        ],
    );
    let image = folder.frame(
        "map.xlsx",
        &format!("size=640x400 heading=0 fog=100000 look=flat fov={} {flags}", 2.0 * 0.8f64.atan().to_degrees()),
    );
    let cells = || (0..400).flat_map(|y| (0..640).map(move |x| (x, y))).filter(|&(x, y)| image[y][x] == RED);
    Some([
        cells().map(|c| c.0).min()?,
        cells().map(|c| c.0).max()? + 1,
        cells().map(|c| c.1).min()?,
        cells().map(|c| c.1).max()? + 1,
    ])
}

#[test]
fn sprites_stand_where_the_contract_puts_them() {
    let map = |ahead: &str, right: &str| format!("5555555\n5.....5\n5P{ahead}5\n5.{right}5\n5.....5\n5555555");
    // 133⅓ cells about the middle take in the middles of 134.
    assert_eq!(red_sprite(&map("..q.", "...."), ""), Some([253, 387, 133, 267]));
    assert_eq!(red_sprite(&map("....", "..q."), ""), Some([387, 520, 133, 267]));
    assert_eq!(red_sprite(&map("....", "q..."), ""), Some([520, 640, 0, 400]));
    assert_eq!(red_sprite(&map(".5q.", "...."), ""), None);
    assert_eq!(red_sprite(&map(".5q.", "...."), "xray=yes"), Some([253, 387, 133, 267]));
    // The wall's near corner is at column 320 · (1 + 0.5 / (0.8 · 1.5)).
    assert_eq!(red_sprite(&map(".5..", "..q."), ""), Some([453, 520, 133, 267]));
}

fn corridor(cells: &str) -> Folder {
    let (folder, wall) = (Folder::new(), "1".repeat(cells.len() + 2));
    folder.write("map.txt", format!("{wall}\n1{cells}1\n{wall}\n"));
    folder
}

/// The strip of the HUD that holds the counters.
fn counters(folder: &Folder, input: &str, flags: &str) -> Image {
    folder.frame(input, &format!("hud=yes {flags}")).split_off(57)
}

fn counters_of(health: u32, rounds: u32, lives: u32) -> Image {
    let folder = Folder::new();
    folder.book(
        "map.xlsx",
        &[("MAP", &csv(ROOM)), ("CONFIG", &format!("health,{health}\nrounds,{rounds}\nlives,{lives}"))],
    );
    counters(&folder, "map.xlsx", "")
}

#[test]
fn a_door_opens_in_half_a_second_shuts_after_three_and_never_on_anyone() {
    let (folder, walled, open) = (corridor("PD..."), corridor("P1..."), corridor("P...."));
    let view = |folder: &Folder, moves: &str| {
        folder.frame("map.txt", &format!("look=classic heading=0 size=30x40 'moves={moves}'"))
    };
    for moves in ["", "forward 2", "use, wait 3.6"] {
        assert_eq!(view(&folder, moves), view(&walled, moves), "{moves}");
    }
    for moves in
        ["use", "use, wait 2.9", "use, forward 3", "use, forward 1, wait 9, forward 2", "use, forward 0.3, wait 9"]
    {
        assert_eq!(view(&folder, moves), view(&open, moves), "{moves}");
    }
    assert!(![view(&open, ""), view(&walled, "")].contains(&view(&folder, "press-use, wait 0.25")));
    assert_eq!(view(&corridor("P.D.."), "use"), view(&corridor("P.1.."), ""));
    assert_eq!(view(&corridor("P.b.."), "forward 4"), view(&open, "forward 1.25"));
}

#[test]
fn items_and_shots_change_the_counters() {
    assert_eq!(counters(&corridor("Pah.."), "map.txt", "moves=w3ff"), counters_of(100, 38, 3));
    let folder = Folder::new();
    folder.book("map.xlsx", &[("MAP", &csv("1111111\n1Ph..i1\n1111111")), ("CONFIG", "imp damage,40\nimp health,1")]);
    let wounded = (1..40)
        .map(|tenths| format!("wait {}", f64::from(tenths) / 5.0))
        .find(|wait| counters(&folder, "map.xlsx", &format!("'moves={wait}'")) != counters_of(100, 30, 3))
        .unwrap();
    assert_eq!(counters(&folder, "map.xlsx", &format!("'moves={wounded}'")), counters_of(60, 30, 3));
    assert_eq!(counters(&folder, "map.xlsx", &format!("'moves={wounded}, fire, forward 1'")), counters_of(85, 29, 3));
}

#[test]
fn monsters_take_the_shots_that_their_health_needs() {
    for (cells, moves, shots) in [("P..z", "", 2), ("P..i", "", 4), ("Pg..i", "w1", 2)] {
        let folder = corridor(cells);
        // A dead monster lies low, and leaves the upper half of the view as in an empty corridor.
        let upper = |folder: &Folder, shots: usize| {
            folder.frame("map.txt", &format!("god=yes heading=0 'moves={moves} fire {shots} wait 3'"))[..30].to_vec()
        };
        let empty = upper(&corridor(&cells.replace(['z', 'i'], ".")), 0);
        assert!(upper(&folder, shots - 1) != empty && upper(&folder, shots) == empty, "{cells}");
    }
}

#[test]
fn a_shot_brings_a_monster_round_walls_and_through_a_door() {
    let folder = Folder::new();
    folder.write("map.txt", "111111\n1P...1\n1111D1\n1z...1\n111111\n");
    assert_eq!(counters(&folder, "map.txt", "'moves=wait 20'"), counters_of(100, 30, 3));
    assert_ne!(counters(&folder, "map.txt", "'moves=fire, wait 20'"), counters_of(100, 29, 3));
    assert_eq!(counters(&folder, "map.txt", "god=yes 'moves=fire, wait 20'"), counters_of(100, 30, 3));
    assert!(folder.ok("render map.txt --stats").contains("0 drawn, 1 culled"));
}

/// The band across the middle that says how the game ended.
fn banner(image: &Image) -> Image {
    image[24..40].to_vec()
}

#[test]
fn a_lost_game_and_a_won_one_each_end_on_a_screen_of_their_own() {
    let (folder, won) = (corridor("P.i.i"), banner(&corridor("PX").frame("map.txt", "moves=w1")));
    let lost = folder.frame("map.txt", "'moves=wait 200'");
    assert!(banner(&lost) != won && lost == folder.frame("map.txt", "'moves=wait 300, fire, forward 1'"));
    folder.book(
        "two.xlsx",
        &[
            ("MAP", &csv("1111\n1PX1\n1111")),
            ("MAP2", "X1,Y1,X2,Y2\n0,0,9,0\n9,0,9,9\n9,9,0,0"),
            ("THINGS", "X,Y,Kind,Map\n7,2,start,MAP2\n8,6,exit,MAP2"),
        ],
    );
    assert_eq!(folder.frame("two.xlsx", "moves=w0.5"), folder.frame("two.xlsx", "level=2"));
    assert_eq!(banner(&folder.frame("two.xlsx", "tour=yes")), won);
    let dungeon = project("tests/release/stored/dungeon.xlsx");
    assert_eq!(banner(&folder.frame(&dungeon, "tour=yes")), won);
    assert_eq!(
        banner(&folder.frame(&dungeon, &format!("'moves=@{}'", project("tests/release/stored/dungeon-run.txt")))),
        won
    );
    assert!(corridor("P1X").check("map.txt")["warnings"][0].as_str().unwrap().contains("cannot be reached"));
}

#[test]
fn a_new_maze_is_connected_and_has_no_open_block() {
    let folder = Folder::new();
    for (width, height, seed) in [(21, 21, 7), (5, 5, 1), (12, 9, 2), (31, 6, 3)] {
        Job::starter("maze")
            .set("cells", format!("{width}x{height}"))
            .unwrap()
            .set("seed", seed)
            .unwrap()
            .set("monsters", 3)
            .unwrap()
            .set("force", true)
            .unwrap()
            .save(folder.path("maze.xlsx"))
            .unwrap();
        assert_eq!(folder.check("maze.xlsx")["size"], format!("{width}x{height}"));
        let cells = folder.values("maze.xlsx").remove(0).1;
        let symbol = |&(x, y): &(usize, usize)| cells.get(&(y + 3, x + 3)).map_or("", |text| text);
        let mut floor: std::collections::HashSet<_> = (0..width)
            .flat_map(|x| (0..height).map(move |y| (x, y)))
            .filter(|at| symbol(at).parse::<u8>().is_err())
            .collect();
        assert_eq!(
            ["P", "X", "iz"]
                .map(|kinds| floor.iter().filter(|at| !symbol(at).is_empty() && kinds.contains(symbol(at))).count()),
            [1, 1, 3]
        );
        assert!(
            !floor.iter().any(|&(x, y)| [(x + 1, y), (x, y + 1), (x + 1, y + 1)].iter().all(|at| floor.contains(at)))
        );
        let mut next = vec![(1, 1)];
        while let Some((x, y)) = next.pop() {
            next.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(|at| floor.remove(at)));
        }
        assert!(floor.is_empty());
    }
}
