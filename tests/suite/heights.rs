//! Steps, rooms, windows and the sky in a workbook: their rules, their mistakes, and the workbooks that keep them.

use crate::support::*;
use crate::tables::{after, numbers};

const ROOMS: &str = "Room,Floor,Ceiling,Floor texture,Ceiling texture,Light,Lift,Teleport
low,0,0.6
lift,0,,,,,1
shaft,1,,,,,0
pad,0,,,,,,far
far,0";

/// A corridor that runs east from the start. `heights` are those of its cells.
pub fn corridor(symbols: &str, heights: &str) -> Folder {
    let (folder, wall) = (Folder::new(), "1".repeat(symbols.len() + 2));
    let (map, heights) = (csv(&format!("{wall}\n1{symbols}1\n{wall}")), format!("\n,{heights}"));
    let legend = "Symbol,Kind,Floor texture\nW,window\n~,floor,water";
    folder.book(
        "game.xlsx",
        &[("MAP", &map), ("MAP HEIGHTS", &heights), ("ROOMS", ROOMS), ("LEGEND", legend), ("CONFIG", "heading,0")],
    );
    folder
}

fn x_after(folder: &Folder, moves: &str) -> f64 {
    numbers(&after(folder, "god=yes", moves), ["x"])[0]
}

#[test]
fn a_quarter_is_climbed_and_no_more() {
    assert_eq!(x_after(&corridor("P....", ",0.1,0.35,0.6,0.86"), "forward 9"), 4.75);
}

#[test]
fn a_ledge_is_dropped_from_and_not_climbed_again() {
    let folder = corridor("P....", "1,1");
    assert_eq!([x_after(&folder, "forward 3"), x_after(&folder, "forward 3, back 3")], [4.5, 3.25]);
}

#[test]
fn nobody_fits_under_a_low_ceiling() {
    assert_eq!(x_after(&corridor("P...", ",,low"), "forward 9"), 2.75);
}

#[test]
fn the_eye_is_half_a_wall_above_the_floor_and_the_ceiling_one_above_the_highest() {
    // The far wall is 4 away, and stands from 0.4 to 1.4, so at 80 rows a wall height is 20 of them.
    let rows_of_wall = |heights: &str| {
        let picture = corridor("P....", heights).render("game.xlsx --look classic --size 41x80 --pos 2,1.5");
        let rows: Vec<usize> = (0..80).filter(|&y| picture[y][20] == WHITE).collect();
        (rows[0], rows[rows.len() - 1] + 1)
    };
    assert_eq!(rows_of_wall("0.4,0.4,0.4,0.4,0.4"), (30, 50));
    // From the ground the step's face, 3 away, reaches down to row 53.
    assert_eq!(rows_of_wall(",,,,0.4"), (22, 53));
}

#[test]
fn a_lift_carries_the_player_and_a_teleporter_moves_them() {
    assert_eq!(x_after(&corridor("P...", ",lift,1,1"), "forward 1, wait 1, forward 2"), 4.5);
    let folder = corridor("P...", ",shaft,1,1");
    assert_eq!(x_after(&folder, "forward 1"), 1.75);
    assert_eq!(x_after(&folder, "forward 1, use, wait 0.5, forward 0.75, wait 2, forward 2"), 4.5);
    assert!((6.5..6.6).contains(&x_after(&corridor("P.1....", ",pad,,,,far"), "forward 0.55")));
}

#[test]
fn a_tour_takes_lifts_and_teleporters_and_its_recording_replays() {
    let folder = corridor("P....1...X", ",shaft,1,1,pad,,far,lift,1,1");
    assert!(
        folder.ok("export game.xlsx --tour --last --record run.txt -o tour.png").contains("the tour reached the exit")
    );
    assert_eq!(numbers(&after(&folder, "", &moves_of(&folder)), ["won"]), [1.0]);
    let said = corridor("P.X", ",0.3,0.3").ok("check game.xlsx");
    assert!(said.contains("cannot be reached") && said.contains("step"), "{said}");
}

fn moves_of(folder: &Folder) -> String {
    String::from_utf8(folder.read("run.txt")).unwrap().lines().filter(|line| line.starts_with("tick(")).collect()
}

#[test]
fn the_tour_of_every_starter_is_recorded_and_replays_frame_for_frame() {
    let folder = Folder::new();
    for (kind, flags) in [
        ("grid", ""),
        ("segments", ""),
        ("dungeon", "--seed 3"),
        ("dungeon", "--game"),
        ("tiles", ""),
        ("grid", "--still"),
    ] {
        let line =
            format!("export '{}' --frames 30 --size 32x24 --scale 1", project(&format!("workbooks/{kind}.xlsx")));
        let said = folder.ok(&format!("{line} {flags} --tour --record run.txt -o tour.gif"));
        assert!(kind == "grid" || said.contains("reached the exit"), "{said}");
        folder.ok(&format!("{line} --moves @run.txt -o again.gif"));
        assert!(folder.read("tour.gif") == folder.read("again.gif"), "{kind} {flags}");
    }
    folder.write("notes.txt", "mine");
    folder.fails(
        &format!("export '{}' --record notes.txt -o a.gif", project("workbooks/grid.xlsx")),
        1,
        &["not a recording"],
    );
}

#[test]
fn shots_and_sight_respect_heights() {
    let left_and_health =
        |heights: &str| numbers(&after(&corridor("P...z", heights), "", "wait 4, fire 5"), ["monsters", "health"]);
    let [left, health] = left_and_health(",,0.3");
    assert!(left == 0.0 && health < 100.0);
    assert_eq!(left_and_health(",,0.7"), [1.0, 100.0]);
}

#[test]
fn a_monster_climbs_stairs_but_no_ledge() {
    let health_after = |heights: &str| {
        let (folder, map) = (Folder::new(), csv("1111111\n1P...r1\n1111111"));
        let monsters = "Name,Health,Speed,Damage,Attack\nrat,10,2,5,melee";
        folder.book(
            "game.xlsx",
            &[("MAP", &map), ("MAP HEIGHTS", heights), ("LEGEND", "Symbol,Kind\nr,rat"), ("MONSTERS", monsters)],
        );
        numbers(&after(&folder, "", "wait 6"), ["health"])[0]
    };
    assert!(health_after("\n,0.4,0.4,0.2") < 100.0);
    assert_eq!(health_after("\n,0.4,0.4,0.4"), 100.0);
}

#[test]
fn a_window_is_seen_through_and_not_walked_through() {
    let (near, far) = (corridor("P.W.b", ""), corridor("P.W..", ""));
    assert_ne!(near.render("game.xlsx"), far.render("game.xlsx"));
    assert_eq!(near.render("game.xlsx --heights=no"), far.render("game.xlsx --heights=no"));
    assert!((x_after(&far, "forward 9, use, forward 9") - 2.75).abs() < 1e-4);
}

#[test]
fn a_symbol_paints_its_own_cells_and_a_setting_the_rest() {
    let is_blue = |colour: Option<u32>| colour.is_some_and(|rgb| rgb & 0xFF > (rgb >> 16) + 40);
    let is_green = |colour: Option<u32>| colour.is_some_and(|rgb| rgb >> 8 & 0xFF > (rgb >> 16).max(rgb & 0xFF) + 15);
    let picture =
        corridor("P.~..", "").render("game.xlsx --floor-texture grass --ceiling-texture sky --look flat --size 41x64");
    // The floor is at a depth of 32 over the rows below the horizon, and the water from 1.5 to 2.5.
    let kinds: Vec<_> = [43, 45, 52, 54].map(|y| (is_blue(picture[y][20]), is_green(picture[y][20]))).into();
    assert_eq!(kinds, [(false, true), (true, false), (true, false), (false, true)]);
    assert!(is_blue(picture[0][20]));
}

#[test]
fn a_level_floor_and_a_level_with_heights_have_one_sky() {
    let sky = |heights: &str| {
        corridor("P.......", heights).render("game.xlsx --ceiling-texture sky --heading 7")[..4].to_vec()
    };
    let middles = |rows: Image| rows.iter().map(|row| row[36..44].to_vec()).collect::<Vec<_>>();
    assert_eq!(middles(sky("")), middles(sky(",,,-0.1")));
}

#[test]
fn compiled_workbooks_keep_their_heights_unless_told_not_to() {
    let folder = corridor("P...z", ",0.2,0.4");
    for (rules, compiled, keys) in [("--still", "", "wwd"), ("--game", "--game", "wfdd")] {
        let pictures = ["yes", "no"].map(|heights| {
            let flags = format!("--floor-texture grass --ceiling-texture sky --size 48x33 --heights={heights}");
            folder.ok(&format!("compile game.xlsx {compiled} {flags} -o book.xlsx"));
            let wanted = folder.render(&format!("game.xlsx {rules} {flags} --moves {keys}"));
            if let Some((shown, report)) = folder.on_screen(&format!("book.xlsx --type Keys@0,0={keys}")) {
                assert!(differences(&shown, &wanted).len() <= 2 && report["errors"] == 0, "{rules} {flags}");
            }
            wanted
        });
        assert_ne!(pictures[0], pictures[1]);
    }
}

#[test]
fn steps_ledges_lifts_and_teleporters_work_in_turns_and_in_a_walk() {
    for mode in ["game=yes", "still=yes"] {
        let x_after = |heights: &str, keys: &str| {
            let folder = corridor("P.....", heights);
            numbers(&after(&folder, mode, keys), ["x"])[0].floor()
        };
        assert_eq!(x_after(",0.1,0.35,0.6,0.86", "w9"), 4.0, "{mode}: a quarter is climbed, and no more");
        assert_eq!(x_after("1,1", "w3s9"), 3.0, "{mode}: a ledge is dropped from");
        assert_eq!(x_after(",,low", "w9"), 2.0, "{mode}: nobody fits under a low ceiling");
        assert_eq!(x_after(",lift,1,1,1,1", "w9"), 6.0, "{mode}: a lift goes up");
        assert_eq!(x_after(",pad,1,1,far,0", "w9"), 6.0, "{mode}: a teleporter passes a ledge");
    }
}

#[test]
fn a_recording_from_before_turns_had_heights_stays_flat() {
    let folder = corridor("P...", ",1");
    let [flat, stopped] =
        ["no", "yes"].map(|heights| folder.render(&format!("game.xlsx --game --moves ww --heights={heights}")));
    folder.write("old.txt", "sheetcast recording 2\ngame: yes\ntick(1 0 0) 2\n");
    assert_eq!(folder.render("game.xlsx --moves @old.txt"), flat);
    folder.ok("export game.xlsx --game --moves ww --record new.txt --last -o last.png");
    assert_eq!(folder.render("game.xlsx --moves @new.txt"), stopped);
    assert_ne!(flat, stopped);
}

#[test]
fn what_was_stored_before_heights_keeps_its_meaning() {
    let (folder, map) = (Folder::new(), csv("11111\n1P..1\n1.2.1\n11111"));
    folder.book("plain.xlsx", &[("MAP", &map)]);
    folder.book("rooms.xlsx", &[("Rooms", &map)]);
    folder.book(
        "notes.xlsx",
        &[("MAP", &map), ("ROOMS", "Room,Floor\nkitchen,ground"), ("Heights", "1,2"), ("CONFIG", "heights,tall")],
    );
    folder.book("zeros.xlsx", &[("MAP", &map), ("MAP HEIGHTS", "\n,0,0")]);
    for name in ["rooms.xlsx", "notes.xlsx", "zeros.xlsx"] {
        assert_eq!(folder.render(name), folder.render("plain.xlsx"), "{name}");
    }
    let stairs = corridor("P...", ",1");
    stairs.write("old.txt", "sheetcast recording 1\nforward 2\n");
    assert_eq!(stairs.render("game.xlsx --moves @old.txt"), stairs.render("game.xlsx --moves w2 --heights=no"));
}

#[test]
fn a_mistake_names_its_cell() {
    corridor("P...", ",,hall").fails("render game.xlsx", 1, &["'MAP HEIGHTS'!D2", "no room \"hall\"", "low"]);
    corridor("P...", ",pad").fails("render game.xlsx", 1, &["ROOMS!H5", "nowhere to stand"]);
    corridor("P...", "").fails("render game.xlsx --floor-texture 40", 2, &["no texture 40"]);
    let square = |last: &str| format!("X1,Y1,X2,Y2,Front\n0,0,4,0,a\n4,0,4,4,a\n4,4,0,4,a\n{last}");
    for (last, rooms, parts) in [
        ("0,4,0,0,a\n3,1,5,1,c\n5,1,5,2,c\n5,2,3,1,c", "a,0,1\nc,0,1", ["MAP!A3", "crosses that of row 6"]),
        ("0,4,0,0,a", "a,0,sky", ["ROOMS!C2", "Ceiling texture"]),
        ("0,4,0,0,a", "a,1,0.5", ["ROOMS!C2", "under its floor"]),
        ("0,4,0,0,b", "a,0,1", ["MAP!E5", "no room \"b\""]),
        ("0,4,0,1,a", "a,0,1", ["MAP!E2", "do not close: none goes on from 0,0"]),
    ] {
        let folder = Folder::new();
        folder.book("level.xlsx", &[("MAP", &square(last)), ("ROOMS", &format!("Room,Floor,Ceiling\n{rooms}"))]);
        folder.fails("render level.xlsx", 1, &parts);
    }
}

#[test]
fn a_sheet_of_heights_as_people_make_it_is_read_or_remarked_on() {
    let clean = corridor("P.D.X", "0.4,0.4,0.4,0.4").render("game.xlsx");
    assert_eq!(corridor("P.D.X", "0.4,0.4,,0.4,X").render("game.xlsx"), clean);
    assert_notes(&corridor("P.", "0.2,,,0.4").check("game.xlsx"), "'MAP HEIGHTS'!E2 is off the map");
    assert_notes(&corridor("P.", "low").check("game.xlsx"), "no room to stand");
    let (folder, map) = (Folder::new(), csv("11111\n1P..1\n1...1\n11111"));
    folder.book("misnamed.xlsx", &[("MAP", &map), ("Heights", "\n,,0.2")]);
    assert_notes(&folder.check("misnamed.xlsx"), "name it MAP HEIGHTS");
    folder.book("spaced.xlsx", &[("MAP", &map), ("Map 1 heights", "\n,,0.2")]);
    assert_eq!(folder.check("spaced.xlsx")["rooms"], 2);
    folder.book("numbered.xlsx", &[("MAP", &map), ("MAP HEIGHTS", "\n,,1"), ("ROOMS", "Room,Floor\n1,0.2")]);
    folder.fails("render numbered.xlsx", 1, &["C2", "a height, and also a Room"]);
}

#[test]
fn a_dais_may_be_built_against_a_wall() {
    let picture = |walls: &str| {
        let common = "X1,Y1,X2,Y2,Texture,Kind,Front,Back\n8,0,8,8,2,,hall\n8,8,0,8,2,,hall\n0,8,0,0,2,,hall\n";
        let folder = Folder::new();
        folder.book(
            "a.xlsx",
            &[("MAP", &format!("{common}{walls}")), ("ROOMS", "Room,Floor,Ceiling\nhall,0,2\ndais,0.2,2")],
        );
        folder.render("a.xlsx --wall-height 1 --pos 4.1,5 --heading 265")
    };
    let edges =
        |back: &str| ["3,0,3,2", "3,2,5,2", "5,2,5,0"].map(|ends| format!("{ends},1,open,dais,{back}\n")).concat();
    let over_the_wall = picture(&format!("0,0,8,0,2,,hall\n3,0,5,0,1,open,dais\n{}", edges("")));
    let joined = picture(&format!("0,0,3,0,2,,hall\n3,0,5,0,2,,dais\n5,0,8,0,2,,hall\n{}", edges("hall")));
    assert!(differences(&over_the_wall, &joined).len() < 6);
}

#[test]
fn someone_who_starts_against_a_ledge_stands_below_it() {
    let folder = corridor("P...", ",2,2,2");
    let wide = folder.render("game.xlsx --pos 1.95,1.5 --heading 180 --moves 'wait 1'");
    let thin = folder.render("game.xlsx --pos 1.95,1.5 --heading 180 --radius 0.01");
    assert_eq!(differences(&wide, &thin), []);
}

#[test]
fn a_word_in_hangs_is_yes_or_no() {
    let folder = Folder::new();
    let map = "X1,Y1,X2,Y2\n0,0,4,0\n4,0,4,4\n4,4,0,4\n0,4,0,0";
    folder.book("a.xlsx", &[("MAP", map), ("THINGS", "Kind,X,Y,Hangs\nstart,1,1,\nmedkit,2,2,maybe")]);
    folder.fails("render a.xlsx -o a.png", 1, &["THINGS!D3", "maybe", "yes or no"]);
}
