//! A game in turns on a map of segments. A step is two thirds of a wall height, and a turn 22.5°.

use crate::support::*;
use crate::tables::{after, numbers};

/// A hall that is 12 long and 4 wide, with the player at 1,0 facing east. `across` are rows for more segments.
pub fn hall(across: &str, things: &str) -> Folder {
    let walls = "X1,Y1,X2,Y2,Kind,Needs,When,Does\n0,-2,12,-2\n12,-2,12,2\n12,2,0,2\n0,2,0,-2";
    let things = format!("X,Y,Kind,Heading,Gives\n1,0,start,0\n{things}");
    let folder = Folder::new();
    folder
        .book("game.xlsx", &[("MAP", &format!("{walls}\n{across}")), ("THINGS", &things), ("CONFIG", "wall height,1")]);
    folder
}

/// Three rooms in a row, each 4 long. `edge` ends the row of the segment between the first two.
pub fn rooms(rooms: &str, edge: &str, things: &str) -> Folder {
    let sides = |(x, room): (i32, &str)| format!("{x},-2,{0},-2,{room}\n{x},2,{0},2,{room}\n", x + 4);
    let sides: String = [(0, "a"), (4, "b"), (8, "c")].map(sides).concat();
    let map = format!(
        "X1,Y1,X2,Y2,Front,Back,When,Does,Needs\n{sides}0,-2,0,2,a\n12,-2,12,2,c\n8,-2,8,2,b,c\n4,-2,4,2,a,b,{edge}"
    );
    let rooms = format!("Room,Floor,Ceiling,Lift,Teleport\n{rooms}");
    let folder = Folder::new();
    let things = format!("X,Y,Kind,Heading,Gives\n1,0,start,0\n{things}");
    folder.book("game.xlsx", &[("MAP", &map), ("ROOMS", &rooms), ("THINGS", &things), ("CONFIG", "wall height,1")]);
    folder
}

fn played<const N: usize>(folder: &Folder, keys: &str, names: [&str; N]) -> [f64; N] {
    numbers(&after(folder, "game=yes", keys), names).map(|number| (number * 100.0).round() / 100.0)
}

#[test]
fn a_key_is_a_step_or_a_sixteenth_of_a_turn() {
    let folder = hall("", "");
    assert_eq!(played(&folder, "w3", ["x", "y", "heading"]), [3.0, 0.0, 0.0]);
    assert_eq!(played(&folder, "w6 s3 c d3 a", ["x", "y", "heading"]), [3.0, 0.67, 45.0]);
}

#[test]
fn a_wall_stops_the_player_or_is_slid_along() {
    let folder = hall("", "");
    assert_eq!(played(&folder, "w30", ["x", "y"]), [11.83, 0.0]);
    assert_eq!(played(&folder, "dd w40", ["x", "y"]), [11.83, 1.83]);
}

#[test]
fn no_keys_lead_through_a_wall_at_any_angle() {
    use proptest::prelude::*;
    proptest!(cases(12), |(top in 2.0..9.0, bottom in 2.0..9.0, keys in "([adzc]w{1,6}){25}")| {
        let folder = hall(&format!("{top},-2,{bottom},2"), "");
        let mut game = after(&folder, "game=yes", "w");
        for key in keys.chars() {
            game.play(&key.to_string()).unwrap();
            let [x, y] = numbers(&game, ["x", "y"]);
            prop_assert!(y.abs() < 2.0 && x > 0.0 && x < top + (bottom - top) * (y + 2.0) / 4.0, "{x},{y}");
        }
    });
}

#[test]
fn a_locked_door_needs_its_key_and_the_exit_ends_the_game() {
    let folder = hall("6,-2,6,2,door,red key", "1,1.33,item,,red key\n10,0,exit");
    assert_eq!(played(&folder, "w9 e w9", ["x", "won"]), [5.83, 0.0]);
    assert_eq!(played(&folder, "cc zz w9 e w9", ["won"]), [1.0]);
    assert!(folder.ok("render game.xlsx --game --tour -o last.png").contains("reached the exit"));
    assert!(
        hall("6,-2,6,2,door,red key", "10,0,exit").check("game.xlsx --game")["warnings"]
            .to_string()
            .contains("no way to the exit")
    );
}

#[test]
fn a_monster_wakes_comes_shoots_and_dies() {
    let folder = hall("", "9,0,zombie");
    let waited = played(&folder, "e30", ["health", "monsters"]);
    assert!(waited[0] < 100.0 && waited[1] == 1.0, "{waited:?}");
    assert_eq!(played(&folder, "e ff e30", ["health", "ammo", "monsters"]), [100.0, 28.0, 0.0]);
    // A shot does not go backwards, or through a door.
    assert_eq!(played(&folder, "d8 ff", ["monsters"]), [1.0]);
    assert_eq!(played(&hall("6,-2,6,2,door", "9,0,zombie"), "ff e30", ["health", "monsters"]), [100.0, 1.0]);
}

#[test]
fn a_death_can_end_the_level() {
    let folder = rooms("a,0,3\nb,0,3\nc,0,3", "automatic,exit,2 boss", "7,0,zombie,,boss\n9,0,zombie,,boss");
    assert_eq!(played(&folder, "e ff e", ["monsters", "won"]), [1.0, 0.0]);
    assert_eq!(played(&folder, "e ff ff e", ["monsters", "won"]), [0.0, 1.0]);
}

#[test]
fn steps_ledges_switches_lifts_and_teleporters_work() {
    let x_after = |table: &str, edge: &str, keys: &str| played(&rooms(table, edge, ""), keys, ["x"])[0];
    assert_eq!(x_after("a,0,3\nb,0.25,3\nc,0.51,3", "", "w30"), 7.83);
    assert_eq!(x_after("a,1,3\nb,0,3\nc,0,3", "", "w30 s30"), 4.17);
    let ledge = "a,0,3\nb,1,3\nc,0,3";
    assert_eq!(
        [x_after(ledge, "use,floor to lowest", "w30"), x_after(ledge, "use,floor to lowest", "w9 e w30")],
        [3.83, 11.83]
    );
    assert_eq!(x_after("a,0,3\nb,1,3,0\nc,1,3", "", "w9 e w30"), 11.83);
    assert_eq!(x_after("a,0,3\nb,0,3,,c\nc,1,3", "", "w30"), 11.83);
}

#[test]
fn a_level_that_is_too_large_is_refused_with_its_count() {
    let things: String = (0..2001).map(|index| format!("{},1,medkit\n", 2.0 + f64::from(index) / 250.0)).collect();
    hall("", &things).fails("compile game.xlsx --game -o book.xlsx", 1, &["2001", "2000"]);
}
