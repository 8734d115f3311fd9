//! Games with heights, and games on segments, show what `render --game` draws.

use proptest::test_runner::{RngAlgorithm, TestRng};

use super::games::{assert_plays, one_by_one, random_lines, steps, text_of, tour_keys};
use super::screen::Screen;
use crate::doom::freedoom;
use crate::lattice::{hall, rooms};
use crate::support::*;

#[test]
fn freedooms_first_level_is_played_to_its_exit() {
    let (folder, Some(path)) = (Folder::new(), freedoom(1)) else { return };
    folder.ok(&format!("import {path} --level E1M1 -o game.xlsx"));
    let keys = one_by_one(&tour_keys(&folder));
    let lines: Vec<String> = keys.chunks(keys.len().div_ceil(4)).map(String::from_iter).collect();
    for status in assert_plays(&folder, "", &[], &lines) {
        assert!(status.contains("You won!"), "{status}");
    }
    folder.ok(&format!("compile {path} --level E1M1 --game --turn-limit 1000 -o doom.xlsx"));
    assert!(folder.read("doom.xlsx") == folder.read("book.xlsx") && folder.read("doom.xlsx").len() <= 5_000_000);
    assert_eq!(folder.excel_forms("doom.xlsx").map_or(0, |report| report["faults"].as_array().unwrap().len()), 0);
}

#[test]
fn random_keys_agree_among_lifts_teleporters_and_monsters() {
    let starter = Folder::new();
    starter.copy_in(&project("workbooks/segments.xlsx"), "game.xlsx");
    let games = [
        starter,
        rooms("a,0,3\nb,1,3,0\nc,1,3,,a", "", "10,1,imp"),
        hall("6,-2,6,2,door,red key", "3,0,item,,red key\n5,1,imp\n9,0,zombie\n4,-1,medkit\n11,0,exit"),
        crate::heights::corridor("P.~.W.z", ",0.2,lift,1,1,0.5"),
    ];
    for (seed, folder) in (1..).zip(games) {
        let dice = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        assert_plays(&folder, "--size=48x32", &[], &random_lines(dice, "wwwwweadzcsf", [4, 8, 12, 16, 20]));
    }
}

#[test]
fn a_save_code_keeps_doors_pickups_and_the_dead() {
    let folder = hall("6,-2,6,2,door,red key", "3,0,item,,red key\n5,0,zombie\n11,0,exit");
    folder.ok("compile game.xlsx --game --size 48x32 --turn-limit 20 -o book.xlsx");
    let (before, after) = ("effw8ed", "aw3e9");
    let Some((_, first)) = steps(&folder, &[format!("Keys@0,0={before}")]).pop() else { return };
    let code = text_of(&first[0]["Save"]);
    let wanted = folder.render(&format!("game.xlsx --game --size 48x32 --moves {before}{after}"));
    assert_eq!(folder.render(&format!("game.xlsx --game --size 48x32 --moves '{code} {after}'")), wanted);
    for (program, steps) in steps(&folder, &[format!("Keys@0,0={code}"), format!("Keys@1,0={after}")]) {
        assert_eq!(differences(&Screen::of(&folder, "book.xlsx").image(&steps[1]["Screen"]), &wanted), [], "{program}");
    }
}

#[test]
fn a_ray_that_runs_out_of_steps_ends_in_fog() {
    // Each cell is a border, and there are more than a ray follows.
    let folder = crate::heights::corridor(&format!("P{}", ".".repeat(60)), &["0", "-0.01"].repeat(30).join(","));
    assert_plays(&folder, "--look=flat --fog=1000 --fov=20", &[], &["w".into()]);
    let [whole, cut] =
        ["", "--game"].map(|mode| folder.render(&format!("game.xlsx --look flat --fog 1000 --fov 20 --hud=no {mode}")));
    let is_dark = |image: &Image| image[31][48].unwrap().to_be_bytes().iter().all(|&part| part < 40);
    assert!(is_dark(&cut) && !is_dark(&whole));
}
