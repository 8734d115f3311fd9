//! Games from tables, in real time: keys, locks, speech, monsters of one's own, and what `check` and a tour say.

use sheetcast::{Job, Session, Size};

use crate::support::*;

pub const LEGEND: &str = "Symbol,Kind,Texture,Needs,Gives,Says,Ends
k,item,,,Red Key
L,door,,the red key
j,item,,,gem
V,sprite,,2 gems,red key,Bring me two gems. | Thank you. | Go now.
C,sprite,,,7 ammo
E,exit,,red key,,,The end.
o,ogre,,,red key
r,rat
w,wisp
N,door,,shotgun";
pub const MONSTERS: &str = "Name,Health,Speed,Damage,Attack,Texture
ogre,40,0.5,20,melee
rat,10,2,3,melee
wisp,30,0,9,fireball";

/// Writes `game.xlsx`: a corridor for each level, along which the player looks east.
pub fn corridors(levels: &[&str]) -> Folder {
    let folder = Folder::new();
    let map = |row: &&str| csv(&format!("{0}\n1{row}1\n{0}", "1".repeat(row.len() + 2)));
    let maps: Vec<String> = levels.iter().map(map).collect();
    let mut sheets: Vec<(&str, &str)> =
        ["MAP", "MAP2", "MAP3"].into_iter().zip(maps.iter().map(String::as_str)).collect();
    sheets.extend([("LEGEND", LEGEND), ("MONSTERS", MONSTERS), ("CONFIG", "heading,0")]);
    folder.book("game.xlsx", &sheets);
    folder
}

/// Writes `game.xlsx`: a strip of ten tiles, with these rows of sprites besides the player, who is in A1.
pub fn strip(sprites: &str) -> Folder {
    let folder = Folder::new();
    let header = "Cell,Number,Type,Tag,Needs,Gives,Says,Ends,Health,Damage,Speed\nA1,2,player,,,,,,20,4";
    let textures = "5,5,9,9,21,0\n5,5,9,9,0,21";
    let (tiles, sprites) = (["11"; 10].join(","), format!("{header}\n{sprites}"));
    folder.book(
        "game.xlsx",
        &[("TILES", &tiles), ("SPRITES", &sprites), ("TEXTURES", textures), ("CONFIG", "texture size,2")],
    );
    folder
}

/// `flags` are like `game=yes`.
pub fn after(folder: &Folder, flags: &str, moves: &str) -> Session {
    let set =
        |job: Job, flag: &String| flag.split_once('=').map(|(name, value)| job.set(name, value).unwrap()).unwrap();
    let mut game = words(flags).iter().fold(Job::export(folder.path("game.xlsx")), set).session().unwrap();
    game.play(moves).unwrap();
    game
}

pub fn numbers<const N: usize>(game: &Session, names: [&str; N]) -> [f64; N] {
    names.map(|name| game.number(name).unwrap())
}

/// The rows of the picture that the last line of a box of speech is in.
fn speech(game: &mut Session) -> Vec<u8> {
    game.draw(Size::default()).pixels()[96 * 53..96 * 61].to_vec()
}

fn warnings(folder: &Folder) -> String {
    folder.check("game.xlsx")["warnings"].to_string()
}

#[test]
fn a_locked_door_opens_only_for_its_key() {
    assert_eq!(numbers(&after(&corridors(&["P.L.k"]), "", "w1 e w3"), ["x"]), [2.75]);
    assert_eq!(numbers(&after(&corridors(&["PkL.."]), "", "w1 e w3"), ["x"]), [5.5]);
}

#[test]
fn an_exit_waits_for_what_it_needs_and_a_key_lasts_into_the_next_level() {
    assert_eq!(numbers(&after(&corridors(&["PE.k"]), "", "w2"), ["won"]), [0.0]);
    assert_eq!(numbers(&after(&corridors(&["PE.k"]), "", "w3 s2"), ["won"]), [1.0]);
    assert_eq!(numbers(&after(&corridors(&["PkX", "P.E"]), "", "w4"), ["level", "won"]), [2.0, 1.0]);
}

#[test]
fn a_chest_blocks_the_way_and_gives_once() {
    assert_eq!(numbers(&after(&corridors(&["P.C."]), "", "w3 e e e e"), ["x", "ammo"]), [2.75, 37.0]);
}

#[test]
fn a_villager_says_one_thing_until_given_what_they_need() {
    let folder = corridors(&["jjPV"]);
    let fetch = "s2 w2";
    let [asking, thanking, later] = ["e".into(), format!("{fetch} e"), format!("{fetch} e e e")]
        .map(|moves: String| speech(&mut after(&folder, "", &moves)));
    assert!(asking != thanking && thanking != later && later != asking);
    assert_eq!(asking, speech(&mut after(&folder, "", "s1 w1 e")));
    assert_eq!(speech(&mut after(&folder, "", "e e")), speech(&mut after(&folder, "", "")));
}

#[test]
fn long_speech_turns_its_pages() {
    // Each word fills a line, and four lines a page.
    let words = ["m", "w", "ж"].map(|letter| format!("{} ", letter.repeat(14)).repeat(4)).concat();
    let folder = strip(&format!("B1,3,sage,,,,{words}"));
    let pages: Vec<Vec<u8>> = (0..6).map(|presses| speech(&mut after(&folder, "", &format!("d e{presses}")))).collect();
    assert!((1..4).all(|page| pages[..page].iter().all(|earlier| *earlier != pages[page])));
    assert!(pages[4] == pages[0] && pages[5] == pages[1]);
}

#[test]
fn a_monster_of_the_table_has_its_health_its_blow_and_its_gift() {
    let folder = corridors(&["P.....o"]);
    assert_eq!([2, 3].map(|shots| numbers(&after(&folder, "", &format!("f{shots}")), ["monsters"])), [[1.0], [0.0]]);
    // At half an imp's speed, the 4.8 cells to arm's length take over seven seconds.
    assert_eq!(numbers(&after(&folder, "", "wait 7"), ["health"]), [100.0]);
    assert_eq!(numbers(&after(&folder, "", "wait 8.5"), ["health"]), [80.0]);
    assert_eq!(numbers(&after(&corridors(&["PoE"]), "", "f3 w2"), ["won"]), [1.0]);
}

#[test]
fn a_row_changes_the_imp_and_a_setting_beats_it() {
    let folder = Folder::new();
    let (map, imp) = (csv("11111\n1P.i1\n11111"), "Name,Health,Speed,Damage\nImp,15,,");
    for (config, left) in [("heading,0", 0.0), ("heading,0\nimp health,16", 1.0)] {
        folder.book("game.xlsx", &[("MAP", &map), ("MONSTERS", imp), ("CONFIG", config)]);
        assert_eq!(numbers(&after(&folder, "", "f"), ["monsters"]), [left]);
    }
}

#[test]
fn stored_words_and_sheets_keep_their_meaning() {
    let folder = Folder::new();
    let map = "1,1,1,1,1\n1,P,item,z,1\n1,1,1,1,1";
    folder.book("plain.xlsx", &[("MAP", &map.replace("item", "plum"))]);
    folder.book(
        "game.xlsx",
        &[("MAP", map), ("MONSTERS", "Name,Notes\nzombie,slow"), ("CONFIG", "game,yes\ntitle,Mine")],
    );
    assert_eq!(folder.render("game.xlsx --hud --moves f,w1"), folder.render("plain.xlsx --hud --moves f,w1"));
}

#[test]
fn a_wrong_row_names_its_cell() {
    let folder = Folder::new();
    for (legend, monsters, parts) in [
        ("o,ogre", "ogre,40,1,5,bite", ["MONSTERS!E2", "melee, shot, fireball"]),
        ("o,ogre", "ogre,,1,5", ["MONSTERS!B2", "no Health"]),
        ("o,ogre", "ogre,9,7,5", ["MONSTERS!C2", "0 to 3"]),
        ("o,oger", "ogre,9,1,5", ["LEGEND!B2", "zombie, ogre"]),
        ("o,door,,0 keys", "", ["LEGEND!D2", "count"]),
        ("o,item,,,-20 health", "", ["LEGEND!E2", "count"]),
        ("o,door,,5 health", "", ["LEGEND!D2", "not needed"]),
        ("o,sprite,,,,a|b|c", "", ["LEGEND!F2", "too many parts"]),
    ] {
        let legend = format!("Symbol,Kind,Texture,Needs,Gives,Says\n{legend}");
        let monsters = format!("Name,Health,Speed,Damage,Attack\n{monsters}");
        folder.book("game.xlsx", &[("MAP", &csv(ROOM)), ("LEGEND", &legend), ("MONSTERS", &monsters)]);
        folder.fails("render game.xlsx", 1, &parts);
    }
}

#[test]
fn check_and_the_tour_follow_keys_and_locks() {
    for (level, is_winnable) in [
        ("k.P.LX", true),
        ("..P.LkX", false),
        ("VjjPLX", true),
        ("V.jPLjX", false),
        ("o..P.E", true),
        ("k1P.E", false),
        ("g.P.NX", true),
    ] {
        let folder = corridors(&[level]);
        assert_eq!(warnings(&folder).contains("cannot be won"), !is_winnable, "{level}");
        for flag in ["", "--game"] {
            let said = folder.ok(&format!("export game.xlsx {flag} --last -o last.png"));
            let wanted = if is_winnable {
                "the tour reached the exit"
            } else {
                "did not reach the exit: nothing within reach gives"
            };
            assert!(said.contains(wanted), "{level} {flag}: {said}");
        }
    }
}

#[test]
fn a_segment_map_has_locks_too() {
    let folder = Folder::new();
    let walls = "X1,Y1,X2,Y2,Kind,Needs\n0,0,9,0\n9,0,9,3\n9,3,0,3\n0,3,0,0\n6,0,6,3,door,red key";
    for (key, wanted) in [(1, "the tour reached the exit"), (7, "nothing within reach gives \"red key\"")] {
        let things = format!("X,Y,Kind,Gives\n4,1.5,start\n8,1.5,exit\n{key},1,item,red key");
        folder.book("game.xlsx", &[("MAP", walls), ("THINGS", &things), ("CONFIG", "wall height,1")]);
        assert!(folder.ok("export game.xlsx --last -o last.png").contains(wanted));
    }
}

#[test]
fn an_enemy_is_fought_blow_for_blow() {
    let folder = strip("C1,3,slime,,,gem,,,10,3\nE1,3,goal,,gem,,,Well done");
    // The third blow of 4 kills it, so it strikes twice.
    assert_eq!(numbers(&after(&folder, "", "d1 wait 9"), ["health", "x"]), [20.0, 2.0]);
    assert_eq!(numbers(&after(&folder, "", "d4"), ["health", "monsters", "x"]), [14.0, 0.0, 2.0]);
    assert_eq!(numbers(&after(&folder, "", "d4 d2 e"), ["won"]), [1.0]);
    assert_eq!(numbers(&after(&strip("B1,3,troll,,,,,,99,10"), "", "d2 e"), ["health", "lives"]), [20.0, 2.0]);
}

#[test]
fn check_warns_of_what_does_nothing() {
    let long = "word ".repeat(60);
    let said = warnings(&strip(&format!(
        "B1,3,chest\nC1,3,sign,{long}\nD1,3,bat,,,,,,5\nE1,3,door,,moon\nF1,3,goal,,,,,Done"
    )));
    for part in [
        "\\\"chest\\\" does nothing",
        "SPRITES!D4: this sign's tag is cut off",
        "both Health and Damage",
        "no row gives it",
        "cannot be won",
    ] {
        assert!(said.contains(part), "{part} in {said}");
    }
}

#[test]
fn check_warns_of_a_misspelt_header_a_lost_level_and_words_that_will_not_show() {
    let folder = Folder::new();
    let legend = format!("Symbol,Kind,Requires,Ends\n2,sprite,key,日{}", " word".repeat(40));
    folder.book("game.xlsx", &[("MAP", &csv(ROOM)), ("MAP2", &csv(ROOM)), ("LEGEND", &legend)]);
    let said = warnings(&folder);
    for part in ["LEGEND!C1: the column", "MAP2 is never played", "LEGEND!D2: these words are cut off", "no 日"] {
        assert!(said.contains(part), "{part} in {said}");
    }
}

#[test]
fn the_title_the_tally_and_the_map_show_when_asked_for() {
    let folder = corridors(&["P.X", "P.X"]);
    let frame = |flags: &str| folder.render(&format!("game.xlsx --hud {flags}"));
    assert!(
        frame("--game-title Hello") != frame("") && frame("--game-title Hello --moves wait4") == frame("--moves wait4")
    );
    assert!(
        frame("--level-tally --moves w2") != frame("--moves w2")
            && frame("--level-tally --moves w1") == frame("--moves w1")
    );
    let mut game = after(&folder, "", "");
    let view = game.draw(Size::default());
    game.press('m');
    assert!(game.draw(Size::default()) != view);
    game.press('m');
    assert!(game.draw(Size::default()) == view && game.recording().lines().count() == 2);
}

#[test]
fn both_starters_are_won_by_their_tours() {
    let folder = Folder::new();
    for (kind, flag) in [("dungeon", ""), ("dungeon", "--game"), ("tiles", ""), ("tiles", "--game")] {
        let said =
            folder.ok(&format!("export '{}' {flag} --last -o last.png", project(&format!("workbooks/{kind}.xlsx"))));
        assert!(said.contains("the tour reached the exit"), "{kind} {flag}: {said}");
    }
}
