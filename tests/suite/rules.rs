//! A game's own `RULES`, against games worked out by hand and a plain model of Sokoban.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::support::*;
use crate::tables::{after, numbers};

pub const LEGEND: &str =
    "Symbol,Kind,Name,Gives\nc,barrel,crate\no,sprite,goal\nG,door,gate\nk,item,coin,gold\nl,floor,lava\nr,rat";
pub const MONSTERS: &str = "Name,Health,Speed,Damage,Attack\nrat,10,1,3,melee";

/// Each level is one row in a wall, and each rule is `When,What,If,Then`.
fn game(levels: &[&str], rules: &str) -> Folder {
    with_counters(levels, rules, "")
}

fn with_counters(levels: &[&str], rules: &str, counters: &str) -> Folder {
    let walled = |row: &&str| csv(&format!("{0}\n1{row}1\n{0}", "1".repeat(row.len() + 2)));
    let maps: Vec<String> = levels.iter().map(walled).collect();
    let (rules, counters) = (format!("When,What,If,Then,Says\n{rules}"), format!("Name,Start,Shown\n{counters}"));
    let mut sheets: Vec<_> = ["MAP", "MAP2"].into_iter().zip(maps.iter().map(String::as_str)).collect();
    sheets.extend([("RULES", &*rules), ("COUNTERS", &counters), ("LEGEND", LEGEND), ("MONSTERS", MONSTERS)]);
    sheets.push(("CONFIG", "map view,top\nrounds,0"));
    let folder = Folder::new();
    folder.book("game.xlsx", &sheets);
    folder
}

fn after_keys<const N: usize>(folder: &Folder, keys: &str, names: [&str; N]) -> [f64; N] {
    numbers(&after(folder, "", keys), names)
}

#[test]
fn the_first_row_that_fits_applies_but_every_row_of_a_turn_does() {
    let folder = game(&["P.lk."], "enter,lava,,health = health - 7\nenter,,,ammo = ammo + 1\nenter,,,ammo = 500");
    assert_eq!(after_keys(&folder, "d3", ["health", "ammo"]), [93.0, 2.0]);
    let folder =
        game(&["P.."], "start,,,ammo = 1\nturn,,,ammo = ammo + 1\nturn,,ammo > 1,ammo = ammo * 3; lives = ammo");
    assert_eq!(after_keys(&folder, "dd", ["ammo", "lives"]), [21.0, 21.0]);
}

#[test]
fn a_rule_replaces_the_usual_action_and_pickups_still_work() {
    let folder = game(&["PkkG."], "bump,gate,gold < 3,ammo = 9\nenter,coin,,ammo = gold");
    assert_eq!(after_keys(&folder, "dd", ["ammo"]), [2.0]);
    assert_eq!(after_keys(&folder, "d9", ["ammo", "x"]), [9.0, 3.5]);
    let folder = game(&["PkkkG."], "bump,gate,gold < 3,ammo = 9");
    assert_eq!(after_keys(&folder, "d9", ["ammo", "x"]), [0.0, 6.5]);
}

#[test]
fn step_goes_through_anything_but_never_off_the_map() {
    let folder = game(&["Pc."], "bump,,,step\nenter,crate,,ammo = 4");
    assert_eq!(after_keys(&folder, "d9", ["ammo", "x"]), [4.0, 4.5]);
}

#[test]
fn cells_change_are_counted_by_level_and_come_back_on_r() {
    let rules = "use,crate,,every gate becomes coin; this becomes floor\nturn,,,ammo = 10 * count(coin) + count(G)";
    let folder = game(&["PcGG.X", "PGkkk"], rules);
    assert_eq!(
        ["d", "de", "dedd", "deddrd"].map(|keys| after_keys(&folder, keys, ["ammo"])[0]),
        [2.0, 20.0, 10.0, 2.0]
    );
    assert_eq!(after_keys(&folder, "ded5a", ["level", "ammo"]), [2.0, 31.0]);
}

#[test]
fn r_takes_back_all_that_the_level_gave() {
    let folder =
        game(&["PkX", "Pkl."], "enter,lava,,health = health - 1; seen = seen + 1\nturn,,,ammo = 10 * gold + seen");
    assert_eq!(after_keys(&folder, "dd ddd", ["ammo", "health"]), [21.0, 99.0]);
    assert_eq!(after_keys(&folder, "dd ddd r a", ["ammo", "health", "x", "lives"]), [10.0, 100.0, 1.5, 3.0]);
}

#[test]
fn r_starts_the_level_again_in_a_game_with_no_rules() {
    let folder = crate::tables::corridors(&["P....r"]);
    assert_eq!(numbers(&after(&folder, "game=yes", "w2 f9 r"), ["x", "monsters", "lives"]), [1.5, 1.0, 3.0]);
}

#[test]
fn a_kill_is_counted_at_once_and_a_monster_is_no_floor() {
    let folder = game(&["Pr.r"], "kill,rat,,ammo = 5 + count(rat); this becomes coin");
    assert_eq!(after_keys(&folder, "d", ["ammo", "monsters"]), [6.0, 1.0]);
    let folder = game(&["Pcr"], "bump,crate,beyond = floor,ammo = 1\nbump,crate,beyond = rat,ammo = 2");
    assert_eq!(after_keys(&folder, "d", ["ammo"]), [2.0]);
}

#[test]
fn rules_end_levels_and_games_and_move_the_player() {
    let folder = game(&["Plk", "P..o"], "enter,lava,,go to MAP2!D2\nenter,goal,,next level");
    assert_eq!(after_keys(&folder, "d", ["level", "x", "won"]), [2.0, 3.5, 0.0]);
    assert_eq!(after_keys(&folder, "dd", ["won"]), [1.0]);
    assert_eq!(after_keys(&game(&["P."], "turn,,turn = 3,lose"), "d9", ["lost", "turn"]), [1.0, 3.0]);
    assert_eq!(after_keys(&game(&["Pl"], "enter,l,,health = 0"), "dd", ["lives", "health", "x"]), [2.0, 100.0, 1.5]);
}

#[test]
fn random_is_fair_and_follows_the_seed() {
    let tally = |side: u32| format!("turn,,roll = {side},seen{side} = seen{side} + 1\n");
    let (tallies, least) = ((1..=6).map(tally).collect::<String>(), (1..=6).map(|side| format!("(seen{side} > 70)")));
    let rules = format!(
        "turn,,,roll = random(6); health = roll\n{tallies}turn,,,ammo = {}",
        least.collect::<Vec<_>>().join("+")
    );
    let folder = game(&["P."], &rules);
    assert_eq!(after_keys(&folder, "a600", ["ammo"]), [6.0]);
    let rolls = |seed: u32| {
        (1..9)
            .map(|turns| numbers(&after(&folder, &format!("seed={seed}"), &format!("a{turns}")), ["health"]))
            .collect::<Vec<_>>()
    };
    assert!(rolls(1) == rolls(1) && rolls(1) != rolls(2));
}

#[test]
fn a_mistake_names_its_cell_its_place_and_the_nearest_name() {
    for (rule, parts) in [
        ("bump,crat,,", &["RULES!B2", "did you mean crate?"][..]),
        ("bmup,,,", &["RULES!A2", "did you mean bump?"]),
        ("bump,,beyond = flor,", &["RULES!C2", "character 10", "did you mean floor?"]),
        ("bump,,gold > (1 + 2,", &["RULES!C2", "at the end", "bracket"]),
        ("use,,,gold = 1; this become floor", &["RULES!D2", "character 16", "becomes"]),
        ("use,,,this becomes rat", &["RULES!D2", "is a monster"]),
        ("use,,,turn = 1", &["RULES!D2", "not set"]),
        ("use,,,go to MAP!A1", &["RULES!D2", "is a wall"]),
        ("use,,,gold = 1. boots = 1", &["RULES!D2", "where a ; should be"]),
        ("use,,,gold = 1.5", &["RULES!D2", "whole number"]),
        ("use,,,gold = gold - 3 and boots = 1", &["RULES!D2", "where a ; should be"]),
        ("enter,,,step", &["RULES!D2", "does nothing on enter"]),
        (&"turn,,,win\n".repeat(101), &["RULES!A102", "100 rules"]),
        (&(0..41).map(|n| format!("turn,,,q{n} = 1\n")).collect::<String>(), &["RULES!D42", "40 counters"]),
    ] {
        game(&["P."], rule).fails("render game.xlsx", 1, parts);
    }
    let report = game(&["P."], "use,,,score = 1\nturn,,scoer > 0,win").check("game.xlsx");
    assert!(
        report["warnings"]
            .to_string()
            .contains("RULES!C3: scoer is read and never set, so it is always 0; did you mean score?")
    );
}

#[test]
fn a_likely_slip_gets_a_warning() {
    for (rules, wanted) in [
        ("use,,,helth = health - 5", "RULES!D2: helth is set, and never read or shown; did you mean health?"),
        ("enter,coin,gold = gold + 1,", "RULES!C2: this looks like an action"),
        ("enter,coin,,,gold = gold + 1", "RULES!E2: this looks like an action"),
        ("bump,goal,,win", "RULES!B2: this row never applies"),
        ("kill,crate,,win", "RULES!B2: this row never applies"),
        ("turn,rat,,win", "RULES!B2: this row never applies"),
        ("use,crate,,win\nuse,crate,gold > 1,lose", "RULES!A3: this row never applies, since A2"),
    ] {
        let warnings = game(&["Pckor"], rules).check("game.xlsx")["warnings"].to_string();
        assert!(warnings.contains(wanted), "{warnings}");
    }
    let folder = Folder::new();
    folder.book(
        "a.xlsx",
        &[("MAP", &csv("111\n1P1\n111")), ("Rule", "When,Then\nturn,win"), ("LEVELS", "Map,Floor\nMAP,2")],
    );
    let warnings = folder.check("a.xlsx")["warnings"].to_string();
    assert!(warnings.contains("call it RULES") && warnings.contains("Floor texture"), "{warnings}");
}

#[test]
fn a_counter_on_the_list_gets_a_warning_unless_it_is_set_or_a_constant() {
    let rules = "use,,,score = score + price\nturn,,score > goal_score,win";
    let report = with_counters(&["P."], rules, "scoer,0,yes\nprice,5,no\ngoal_score,,no").check("game.xlsx");
    let warnings = report["warnings"].to_string();
    assert!(warnings.contains("COUNTERS!A2: no rule reads or sets scoer; did you mean score?"), "{warnings}");
    assert!(warnings.contains("goal_score is read and never set") && !warnings.contains("price"), "{warnings}");
}

#[test]
fn what_a_rule_says_shows_though_it_kills_the_player() {
    let after = |action: &str, keys: &str| {
        game(&["Pl"], &format!("enter,lava,,{action},Too hot")).render(&format!("game.xlsx --game --moves {keys}"))
    };
    let box_of =
        |image: Image| image[image.len() - 13..image.len() - 1].iter().map(|row| row[1..95].to_vec()).collect();
    let wanted: Image = box_of(after("gold = 1", "d"));
    assert_eq!(box_of(after("lose", "d")), wanted);
    assert_eq!(box_of(after("health = 0", "d")), wanted);
    assert_ne!(box_of(after("lose", "de")), wanted);
}

#[test]
fn a_game_can_be_compiled_into_the_workbook_that_has_its_tables() {
    let folder = Folder::new();
    folder.ok("new quest -o game.xlsx");
    folder.ok("compile game.xlsx --size 24x16 --turn-limit 10 --into game.xlsx");
}

#[test]
fn a_sheet_of_rules_in_words_is_left_alone() {
    let folder = Folder::new();
    folder.book(
        "a.xlsx",
        &[("MAP", &csv("111\n1P1\n111")), ("Rules", "What,If\nDo not cheat,ever"), ("CONFIG", "view,the castle")],
    );
    assert_eq!(folder.check("a.xlsx")["problems"].as_array().unwrap().len(), 0);
    assert!(folder.check("a.xlsx")["rules"].is_null());
}

#[test]
fn check_searches_the_real_game_and_says_when_it_cannot_tell() {
    let warnings = |rules: &str| game(&["Pkk.c"], rules).check("game.xlsx")["warnings"].to_string();
    assert_eq!(warnings("use,crate,gold >= 2,win\nturn,,,moves = moves + 1").matches("won").count(), 0);
    assert!(warnings("use,crate,gold >= 3,win").contains("cannot be won"));
    assert!(warnings("turn,,turn < 0,win").contains("no telling"));
}

#[test]
fn only_shown_counters_and_gauges_that_are_used_cover_the_picture() {
    let covered = |rules: &str, counters: &str| {
        let folder = with_counters(&["P."], rules, counters);
        differences(&folder.render("game.xlsx"), &folder.render("game.xlsx --hud=no"))
    };
    assert_eq!(covered("start,,,gold = 5; flag = 1", "gold,,no"), []);
    let shown = covered("start,,,flag = -12", "flag,,yes");
    assert!(!shown.is_empty() && shown.iter().all(|&(x, y)| x >= 48 && y < 7), "{shown:?}");
    assert!(covered("use,,,health = 5", "").iter().any(|&(_, y)| y > 56));
}

fn sums() -> impl Strategy<Value = (String, i64)> {
    let leaf = (-20..20i64).prop_map(|number| (number.to_string(), number));
    leaf.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), prop::sample::select(vec!["+", "-", "*", "/", "<", ">=", "<>", "and", "or"]), inner).prop_map(
            |((left_text, left), sign, (right_text, right))| {
                let value = match sign {
                    "+" => left + right,
                    "-" => left - right,
                    "*" => left * right,
                    "/" => left.checked_div(right).unwrap_or(0),
                    "<" => (left < right).into(),
                    ">=" => (left >= right).into(),
                    "<>" => (left != right).into(),
                    "and" => (left != 0 && right != 0).into(),
                    _ => (left != 0 || right != 0).into(),
                };
                (format!("({left_text} {sign} {right_text})"), value)
            },
        )
    })
}

/// Where the player ends, and whether every crate is then on a goal.
fn pushed(level: &str, keys: &str) -> ((i32, i32), bool) {
    let cells =
        || (0..).zip(level.lines()).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, sign)| ((x, y), sign)));
    let all = |signs: &str| cells().filter(|cell| signs.contains(cell.1)).map(|cell| cell.0).collect::<BTreeSet<_>>();
    let (walls, goals, mut crates, mut player) = (all("#"), all(".*+"), all("$*"), *all("@+").first().unwrap());
    for key in keys.chars() {
        let (across, down) = [(0, -1), (-1, 0), (0, 1), (1, 0)]["wasd".find(key).unwrap()];
        let (next, beyond) = ((player.0 + across, player.1 + down), (player.0 + 2 * across, player.1 + 2 * down));
        let is_stuck = crates.contains(&next) && (walls.contains(&beyond) || crates.contains(&beyond));
        if !walls.contains(&next) && !is_stuck && !crates.is_subset(&goals) {
            crates = crates.into_iter().map(|own| if own == next { beyond } else { own }).collect();
            player = next;
        }
    }
    (player, crates.is_subset(&goals))
}

const LEVEL: &str = "  #####\n###   #\n#+$ * #\n#  $. #\n#######\n";

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn arithmetic_is_that_of_whole_numbers((text, value) in sums()) {
        let folder = game(&["P."], &format!("start,,{text} = {value},ammo = 1 + 2 * 3 - 8 / 2 / 2"));
        prop_assert_eq!(after_keys(&folder, "", ["ammo"]), [5.0]);
    }

    #[test]
    fn a_sokoban_file_plays_as_sokoban_does(keys in "[wasdd]{1,60}") {
        let folder = Folder::new();
        folder.write("set.sok", format!("Title: a test\n\n{LEVEL}Author: nobody\n"));
        folder.ok("import set.sok -o game.xlsx");
        let ((x, y), is_won) = pushed(LEVEL, &keys);
        prop_assert_eq!(after_keys(&folder, &keys, ["x", "y", "won"]), [f64::from(x) + 0.5, f64::from(y) + 0.5, f64::from(u8::from(is_won))]);
    }
}

#[test]
fn the_tour_of_a_sokoban_file_solves_it_and_a_bad_level_is_named() {
    let folder = Folder::new();
    folder.write("set.xsb", format!("; 1\n#####\n#@$.#\n#####\n; 2\n{LEVEL}"));
    let said = folder.ok("render set.xsb --level 2 --tour -o last.png");
    let keys = said.split("its keys are ").nth(1).unwrap().lines().next().unwrap();
    let repeated = |(at, key): (usize, &str)| {
        key.repeat(keys[at + 1..].chars().next().and_then(|count| count.to_digit(10)).unwrap_or(1) as usize)
    };
    assert!(pushed(LEVEL, &keys.match_indices(char::is_alphabetic).map(repeated).collect::<String>()).1, "{keys}");
    folder.write("set.xsb", format!("{LEVEL}\n#####\n#@$$.#\n######\n"));
    folder.fails("render set.xsb", 1, &["line 7", "more crates than goals"]);
}
