//! The rules of `--game`, against games worked out by hand.

use crate::support::*;
use crate::tables::{LEGEND, MONSTERS, after, corridors, numbers, strip};

fn after_keys<const N: usize>(level: &str, keys: &str, names: [&str; N]) -> [f64; N] {
    numbers(&after(&corridors(&[level]), "game=yes", keys), names)
}

#[test]
fn a_key_is_a_cell_or_a_quarter_turn_and_a_number_repeats_it() {
    assert_eq!(after_keys("P.....", "w3s", ["x", "turn"]), [3.5, 4.0]);
    assert_eq!(after_keys("P.....", "d z2 a3", ["x", "heading", "turn"]), [3.5, 180.0, 6.0]);
    assert_eq!(after_keys("P.b...", "w9", ["x", "turn"]), [2.5, 9.0]);
    assert!(corridors(&["P."]).ok("render game.xlsx --game --moves d90").contains("quarter turns"));
}

#[test]
fn a_monster_wakes_chases_at_its_speed_blocks_and_strikes() {
    // The rat wakes, goes two cells in each of two turns, and then bites in each.
    assert_eq!(
        [3, 4, 6].map(|turns| after_keys("P....r", &format!("d{turns}"), ["health"])),
        [[100.0], [97.0], [91.0]]
    );
    // The ogre wakes, and goes a cell in the third turn and the fifth.
    assert_eq!([5, 6].map(|turns| after_keys("P..o", &format!("e{turns}"), ["health"])), [[100.0], [80.0]]);
    assert_eq!(after_keys("P.o.", "w3", ["x"]), [2.5]);
    assert_eq!(after_keys("P.D...r", "e9", ["health"]), [100.0]);
}

#[test]
fn a_shot_strikes_at_once_and_a_fireball_can_be_dodged() {
    assert_eq!(
        [1, 2, 3, 4].map(|turns| after_keys("P......z", &format!("e{turns}"), ["health"])[0]),
        [100.0, 94.0, 94.0, 88.0]
    );
    let folder = Folder::new();
    let map = csv("1111111\n1P...w1\n1.....1\n1111111");
    folder.book("game.xlsx", &[("MAP", &map), ("LEGEND", LEGEND), ("MONSTERS", MONSTERS), ("CONFIG", "heading,0")]);
    assert_eq!(["eee", "eec"].map(|keys| numbers(&after(&folder, "game=yes", keys), ["health"])), [[91.0], [100.0]]);
}

#[test]
fn the_gun_hits_the_first_in_line_and_runs_out() {
    assert_eq!(after_keys("P...ww", "f2", ["monsters", "ammo"]), [1.0, 28.0]);
    assert_eq!(after_keys("P.D.w", "f40", ["monsters", "ammo"]), [1.0, 0.0]);
    assert_eq!(after_keys("P.D.w", "f30 w e f3", ["monsters"]), [1.0]);
    assert_eq!(after_keys("P.D.w", "f30 w e w2 f2", ["monsters"]), [0.0]);
    // From 5 cells a shotgun does 45 × 4 / 5, which kills 30 health; from 6 it does not kill 40.
    assert_eq!(
        ["Pg....w", "Pg.....o"].map(|level| after_keys(level, "wf", ["monsters", "ammo"])),
        [[0.0, 39.0], [1.0, 39.0]]
    );
}

#[test]
fn a_medkit_waits_for_a_wound_and_a_chest_gives_once() {
    assert_eq!(after_keys("Ph.w", "w f2 s w", ["health"]), [100.0]);
    assert_eq!(after_keys("Ph.w", "w e2 f2", ["health"]), [91.0]);
    assert_eq!(after_keys("PC", "e4", ["ammo"]), [37.0]);
}

#[test]
fn death_costs_a_life_and_the_last_ends_the_game() {
    // The ogre wakes, and five blows kill.
    assert_eq!(after_keys("Po", "e6", ["health", "lives"]), [0.0, 2.0]);
    assert_eq!(after_keys("Po", "e7", ["health", "lives"]), [100.0, 2.0]);
    assert_eq!(after_keys("Po", "e99", ["lost", "lives", "turn"]), [1.0, 0.0, 18.0]);
}

#[test]
fn levels_follow_each_other_and_a_tally_waits_for_a_key() {
    let folder = corridors(&["PkX", "P.LE"]);
    assert_eq!(numbers(&after(&folder, "game=yes", "w2"), ["level", "x"]), [2.0, 1.5]);
    assert_eq!(numbers(&after(&folder, "game=yes level-tally=yes", "w2"), ["level"]), [1.0]);
    assert_eq!(numbers(&after(&folder, "game=yes", "w9"), ["x"]), [2.5]);
    assert_eq!(numbers(&after(&folder, "game=yes", "w3 e w2"), ["won"]), [1.0]);
}

#[test]
fn an_enemy_with_a_speed_chases_and_a_gate_opens() {
    assert_eq!(numbers(&after(&strip("E1,3,bat,,,,,,9,2,1"), "game=yes", "w6"), ["health"]), [16.0]);
    let folder = strip("B1,3,item,key\nC1,3,door,,key");
    assert_eq!([2, 3].map(|steps| numbers(&after(&folder, "game=yes", &format!("d{steps}")), ["x"])), [[2.0], [4.0]]);
}

#[test]
fn an_export_has_a_frame_a_turn_and_a_recording_replays() {
    let folder = corridors(&["P...r"]);
    assert!(folder.ok("export game.xlsx --game --moves w2fd --fps 7 -o game.gif").contains("5 frames"));
    let mut game = after(&folder, "game=yes", "");
    "wf.d".chars().for_each(|key| game.press(key));
    (0..60).for_each(|_| game.tick());
    folder.write("run.txt", game.recording());
    assert_eq!(numbers(&game, ["turn"]), [4.0]);
    assert_eq!(folder.render("game.xlsx --moves @run.txt"), folder.render("game.xlsx --game --moves wfed"));
}

#[test]
fn compile_tells_what_it_leaves_out() {
    let said = corridors(&["PkL.z"]).ok("compile game.xlsx --size 12x8");
    assert!(said.contains("monsters") && said.contains("locks") && said.contains("--game"), "{said}");
}
