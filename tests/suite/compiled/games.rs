//! Compiled games show what `render --game` draws, cell for cell, in LibreOffice and in IronCalc.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::screen::Screen;
use crate::support::*;
use crate::tables::{LEGEND, MONSTERS, after, numbers};

/// The values of `Screen`, `Status`, `Health` and `Save` after each entry, in each program that is here.
pub fn steps(folder: &Folder, entries: &[String]) -> Vec<(&'static str, Vec<serde_json::Value>)> {
    let typing: String = entries.iter().map(|entry| format!(" --type '{entry}'")).collect();
    let line = format!("book.xlsx --stepwise --read Screen --read Status --read Health --read Save{typing}");
    let reports =
        [("LibreOffice", folder.on_screen(&line).map(|(_, report)| report)), ("IronCalc", folder.in_ironcalc(&line))];
    let steps = |(program, report): (&'static str, Option<serde_json::Value>)| {
        let report = report?;
        assert_eq!(report["errors"], 0, "{program} shows errors");
        Some((program, report["steps"].as_array().unwrap().clone()))
    };
    reports.into_iter().filter_map(steps).collect()
}

/// Compiles `game.xlsx`, makes the `edits`, and types the `lines`. After each it must show what `edited.xlsx` does.
/// Gives each program's last status.
pub fn assert_plays(folder: &Folder, flags: &str, edits: &[&str], lines: &[String]) -> Vec<String> {
    folder.ok(&format!("compile game.xlsx --game {flags} --turn-limit 1000 -o book.xlsx"));
    let screen = Screen::of(folder, "book.xlsx");
    let (stored, _) = screen.shown(&folder.values("book.xlsx")[0].1);
    assert_eq!(differences(&stored, &folder.render(&format!("game.xlsx --game {flags}"))), []);
    if !edits.is_empty() {
        folder.write("game.xlsx", folder.read("edited.xlsx"));
    }

    // With gaps between them.
    let typed = lines.iter().enumerate().map(|(index, keys)| format!("Keys@{},0={keys}", 30 * index));
    let entries: Vec<String> = edits.iter().map(|edit| edit.to_string()).chain(typed).collect();
    let mut statuses = vec![];
    for (program, steps) in steps(folder, &entries) {
        for (count, shown) in (1..).zip(&steps[edits.len()..]) {
            let keys = lines[..count].join(" ");
            let wanted = folder.render(&format!("game.xlsx --game {flags} --moves '{keys}'"));
            assert_eq!(differences(&screen.image(&shown["Screen"]), &wanted), [], "{program} after {keys}");
            assert_eq!(
                [shown["Health"][0][0].as_f64().unwrap()],
                numbers(&after(folder, &format!("game=yes {}", flags.replace("--", "")), &keys), ["health"])
            );
        }
        statuses.push(steps[steps.len() - 1]["Status"][0][0].as_str().unwrap().to_owned());
    }
    statuses
}

pub fn tour_keys(folder: &Folder) -> String {
    let said = folder.ok("render game.xlsx --game --tour -o last.png");
    said.split("its keys are ").nth(1).unwrap().lines().next().unwrap().to_owned()
}

fn assert_is_won_by_its_tour(kind: &str) {
    let folder = Folder::new();
    folder.copy_in(&project(&format!("workbooks/{kind}.xlsx")), "game.xlsx");
    let keys = &tour_keys(&folder);
    let starts: Vec<usize> = keys.match_indices(char::is_alphabetic).map(|(at, _)| at).chain([keys.len()]).collect();
    let each_key: Vec<&str> = starts.windows(2).map(|ends| &keys[ends[0]..ends[1]]).collect();
    let lines: Vec<String> = each_key.chunks(each_key.len().div_ceil(6)).map(<[&str]>::concat).collect();
    for status in assert_plays(&folder, "", &[], &lines) {
        assert!(status.contains("You won!"), "{status}");
    }
}

#[test]
fn the_dungeon_is_played_to_its_end() {
    assert_is_won_by_its_tour("dungeon");
}

#[test]
fn the_village_is_played_to_its_end() {
    assert_is_won_by_its_tour("tiles");
}

fn pick(dice: &mut TestRng, symbols: &str) -> char {
    char::from(symbols.as_bytes()[dice.next_u32() as usize % symbols.len()])
}

pub fn random_lines(dice: &mut TestRng, keys: &str, lengths: [usize; 5]) -> Vec<String> {
    let mut key = || format!("{}{}", pick(dice, keys), pick(dice, "      23").to_string().trim());
    lengths.map(|length| (0..length).map(|_| key()).collect()).into()
}

fn random_map(dice: &mut TestRng, width: usize, height: usize, symbols: &str) -> Vec<Vec<char>> {
    let mut map = vec![vec!['1'; width]; height];
    for cell in map[1..height - 1].iter_mut().flat_map(|row| &mut row[1..width - 1]) {
        *cell = pick(dice, symbols);
    }
    map[2][2] = 'P';
    map[height - 2][width - 2] = 'X';
    map
}

fn write_grids(folder: &Folder, name: &str, maps: &[Vec<Vec<char>>], config: &str) {
    let spelt: Vec<String> =
        maps.iter().map(|map| csv(&map.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"))).collect();
    let mut sheets: Vec<(&str, &str)> =
        ["MAP", "MAP2", "MAP3"].into_iter().zip(spelt.iter().map(String::as_str)).collect();
    sheets.extend([("LEGEND", LEGEND), ("MONSTERS", MONSTERS), ("CONFIG", config)]);
    folder.book(name, &sheets);
}

#[test]
fn random_games_with_edited_maps_agree_at_several_turns() {
    for (seed, flags, config) in [
        (1, "", "health,999\nlives,9"),
        (2, "--size=70x45 --fov=100", "health,60\nlives,40\nrounds,9\nlevel tally,yes"),
    ] {
        let (folder, dice) = (Folder::new(), &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
        let symbols = "....................23DLXkjVChagbizorw";
        let mut maps = [(9, 8), (13, 12), (7, 9)].map(|(width, height)| random_map(dice, width, height, symbols));
        write_grids(&folder, "game.xlsx", &maps, config);
        (maps[0][2][2], maps[0][1][3], maps[0][3][3], maps[0][2][3], maps[1][3][2]) = ('k', 'P', 'o', '.', 'w');
        write_grids(&folder, "edited.xlsx", &maps, config);
        let edits = ["Map@2,2=k", "Map@1,3=p", "Map@3,3=O", "Map@2,3=", "Map_2@3,2=w"];
        assert_plays(&folder, flags, &edits, &random_lines(dice, "wwwwwadzcseeff", [3, 12, 40, 100, 400]));
    }
}

#[test]
fn thirty_two_monsters_chase_for_a_thousand_turns() {
    let (folder, dice) = (Folder::new(), &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]));
    let mut map = random_map(dice, 12, 9, ".");
    map[7][10] = '.';
    for row in &mut map[4..8] {
        row[2..10].fill('o');
    }
    write_grids(&folder, "game.xlsx", &[map], "health,999\nlives,99");
    let lines = ["awdcf".repeat(40), "f9".to_owned(), "zzcc".repeat(180), "d71".to_owned()];
    assert_plays(&folder, "--size=48x40", &[], &lines);
}

#[test]
fn a_random_walk_in_the_village_agrees() {
    let (folder, dice) = (Folder::new(), &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[4; 32]));
    folder.copy_in(&project("workbooks/tiles.xlsx"), "game.xlsx");
    assert_plays(&folder, "--size=90x70", &[], &random_lines(dice, "wwasdde", [2, 9, 30, 90, 200]));
}

/// Plays a starter's tour in a workbook that is too short for it, going on from each save code that it shows.
fn assert_is_won_through_save_codes(kind: &str, turn_limit: usize) {
    let folder = Folder::new();
    folder.copy_in(&project(&format!("workbooks/{kind}.xlsx")), "game.xlsx");
    folder.ok(&format!("compile game.xlsx --game --turn-limit {turn_limit} -o book.xlsx"));
    let screen = Screen::of(&folder, "book.xlsx");
    let keys = one_by_one(&tour_keys(&folder));
    let (mut played, mut code) = (String::new(), String::new());
    // The code takes the first line, and so a turn.
    for part in keys.chunks(turn_limit - 1).map(String::from_iter) {
        let entries = [format!("Keys@0,0={code}"), format!("Keys@1,0={part}")];
        let wanted = [played.clone(), played.clone() + &part];
        let wanted = wanted.map(|keys| folder.render(&format!("game.xlsx --game --moves '{keys}'")));
        assert_eq!(differences(&folder.render(&format!("game.xlsx --game --moves '{code} {part}'")), &wanted[1]), []);
        played += &part;
        let mut codes = vec![];
        for (program, steps) in steps(&folder, &entries) {
            for (shown, wanted) in steps.iter().zip(&wanted) {
                assert_eq!(differences(&screen.image(&shown["Screen"]), wanted), [], "{program} after {code}");
            }
            assert_eq!(text_of(&steps[0]["Save"]), "");
            assert_eq!(text_of(&steps[1]["Status"]).contains("You won!"), played.len() == keys.len());
            codes.push(text_of(&steps[1]["Save"]));
        }
        let Some(next) = codes.pop() else { return };
        assert!(codes.iter().all(|other| *other == next) && next.len() <= 72, "{next} {codes:?}");
        code = next;
    }
    assert_eq!(code, "", "a game that is over needs no code");
}

pub fn text_of(cell: &serde_json::Value) -> String {
    cell[0][0].as_str().unwrap_or_default().to_owned()
}

/// `w3e` as `wwwe`.
pub fn one_by_one(keys: &str) -> Vec<char> {
    let counts = keys.split(char::is_alphabetic).skip(1).map(|count| count.parse().unwrap_or(1));
    keys.chars().filter(|c| c.is_alphabetic()).zip(counts).flat_map(|(key, count)| vec![key; count]).collect()
}

#[test]
fn the_dungeon_is_won_through_save_codes() {
    assert_is_won_through_save_codes("dungeon", 76);
}

#[test]
fn the_village_is_won_through_save_codes() {
    assert_is_won_through_save_codes("tiles", 60);
}

#[test]
fn a_wrong_save_code_is_refused_and_no_key_counts() {
    let folder = crate::tables::corridors(&["P..k...z"]);
    folder.ok("compile game.xlsx --game --size 24x16 --turn-limit 10 -o book.xlsx");
    let Some((_, first)) = steps(&folder, &["Keys@0,0=w3eeee".into()]).pop() else { return };
    let code = text_of(&first[0]["Save"]);
    assert!(text_of(&first[0]["Status"]).contains("Turns left: 3"));
    let mistyped = format!("{}{}{}", &code[..7], if &code[7..8] == "7" { "8" } else { "7" }, &code[8..]);
    let loosely = code.to_lowercase().replace('-', " ").replace('0', "O").replace('1', "l");
    let typed = [
        (0, &*loosely, "Turn 7"),
        (1, "s", "Turn 8"),
        (0, &mistyped, "Turn 0"),
        (0, &code[1..], "is mistyped"),
        (0, &code[..code.len() - 1], "is mistyped"),
        (0, "w", "Turn 2"),
        (2, &code, "goes on line 1"),
    ];
    for (program, steps) in steps(&folder, &typed.map(|(line, keys, _)| format!("Keys@{line},0={keys}"))) {
        for (step, (_, keys, wanted)) in steps.iter().zip(typed) {
            assert!(text_of(&step["Status"]).contains(wanted), "{program}: {keys} gives {}", step["Status"]);
        }
    }

    assert_eq!(numbers(&after(&folder, &format!("game=yes save-code={code}"), "s"), ["turn", "x"]), [8.0, 3.5]);
    folder.fails(&format!("render game.xlsx --game --moves '{mistyped} w'"), 2, &[&mistyped[..9], "is mistyped"]);
    folder.fails(&format!("render game.xlsx --moves {code}"), 2, &["--game"]);
    crate::tables::corridors(&["P...k..z"]).fails(
        &format!("render game.xlsx --game --moves {code}"),
        2,
        &["other maps"],
    );
}

#[test]
fn a_game_has_room_for_about_twice_its_tour() {
    let folder = Folder::new();
    let lines = |map: &str| {
        folder.write("map.txt", map);
        folder.ok("compile map.txt --game --size 12x8 -o book.xlsx");
        let (_, typed) = folder.values("book.xlsx").into_iter().find(|(name, _)| name == "Typed").unwrap();
        // A title, a blank row and the headers come first.
        typed.keys().map(|&(row, _)| row + 1).max().unwrap() - 3
    };
    let corridor = |row: &str| format!("#{row}#\n");
    let (wall, open) = ("#".repeat(100), ".".repeat(100));
    let rows = [&wall, &format!("P{}", &open[1..]), &format!("{}.", &wall[1..]), &format!("X{}", &open[1..]), &wall];
    assert_eq!(lines(&rows.map(|row| corridor(row)).concat()), 400);
    assert_eq!(lines("#####\n#P.X#\n#####\n"), 300);
}

#[test]
fn a_mistake_names_its_cell_beside_the_status() {
    let folder = crate::tables::corridors(&["P..k.."]);
    folder.ok("compile game.xlsx --game --size 96x64 -o book.xlsx");
    let entries =
        ["Keys@0,0=W, w2", "Keys@3,0=w!3s", "Keys@3,0=2w", "Keys@3,0=", "Map@1,5=%", "Map@1,5=", "Keys@6,0=d1000"];
    let wanted =
        ["turn 3", "): ! is not a key", "): 2 is not a key", "red key", "Play map, I5", "turn 3", "room for 300 turns"];
    for (program, steps) in steps(&folder, &entries.map(String::from)) {
        for (step, wanted) in steps.iter().zip(wanted) {
            let status = step["Status"][0][0].as_str().unwrap().to_lowercase();
            assert!(
                status.starts_with("turn ") && status.contains(&wanted.to_lowercase()),
                "{program}: {wanted} in {status}"
            );
        }
    }
}

#[test]
fn a_save_by_libreoffice_is_not_work() {
    let folder = crate::tables::corridors(&["P.z"]);
    folder.ok("compile game.xlsx --game --size 12x8 -o book.xlsx");
    assert_eq!(folder.validator_errors("book.xlsx").unwrap_or_default(), [""; 0]);
    if folder.save_in_office("book.xlsx", "xlsx") {
        folder.ok("compile game.xlsx --size 12x8 -o saved/book.xlsx");
    }
}

fn assert_is_light_and_is_won(kind: &str, solution: &str) {
    let folder = Folder::new();
    folder.ok(&format!("new {kind} -o game.xlsx"));
    folder.ok("compile game.xlsx -o book.xlsx");
    assert!(folder.read("book.xlsx").len() <= 3_000_000);
    assert_eq!(folder.validator_errors("book.xlsx").unwrap_or_default(), [""; 0]);
    if let Some(report) = folder.excel_forms("book.xlsx") {
        assert!(report["formulas"].as_u64() <= Some(70_000) && report["faults"] == serde_json::json!([]), "{report}");
    }
    let keys = one_by_one(solution);
    let lines: Vec<String> = keys.chunks(keys.len().div_ceil(4)).map(String::from_iter).collect();
    for status in assert_plays(&folder, "", &[], &lines) {
        assert!(status.contains("You won!"), "{status}");
    }
}

#[test]
fn the_sokoban_starter_is_light_and_is_played_to_its_end() {
    assert_is_light_and_is_won(
        "sokoban",
        "ddrsdsddwdwaawsa3ssdwsdwawdaawd3wwddswaassddwwddssdsa3wddwaaw3d3sawaas3ddwwaddwa3sswssaasdwdwwasdsasaawwdasddwddsadsaaw3a6s3ddw3aasdassddwwawd3sddwa4sawwsasaassaawdsdwwdwwa3ssddwsaawwd3sdsawasassaw3",
    );
}

#[test]
fn the_chase_starter_is_light_and_is_played_to_its_end() {
    assert_is_light_and_is_won(
        "chase",
        "assddw6a6ssddssaassd10wwaawwddwwa5ssdas4a6wwddwwda3wwd4swdds6a6wwddwwddwaaw3dsddwds5wwdwsaddw3aadds6a3waaddw4a3waadsd3wd4s6a3wa4wssa3w5s5d3wd4wwa5wsaaw3dw3aawas6dwd5w5asaaws6wddsd3w6s5a3wa4sa3w3daw3ddsd5wd3s3a",
    );
}

#[test]
fn the_quest_starter_is_light_and_is_played_to_its_end() {
    let solution =
        "ddsd4wd3wwasa6wawed3s4d4s6a4wwsddwwd4wddwwdw3ddsswwa3s3aawwa10wwawwawewfa4wed8sd3s3d5ssd3s4d6ssddwwd7ssas9e";
    assert_is_light_and_is_won("quest", solution);
}

#[test]
fn a_tile_world_with_rules_letters_and_costs_agrees() {
    let dice = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[5; 32]);
    for flags in ["--size=24x20", "--size=20x9"] {
        let lines = random_lines(dice, "wasdddsee", [4, 8, 20, 40, 80]);
        assert_plays(&crate::rules_elsewhere::tile_world(), flags, &[], &lines);
    }
}

#[test]
fn each_level_has_its_own_floor_and_ceiling() {
    let folder = crate::rules_elsewhere::two_levels("Map,Floor texture,Ceiling texture\nMAP,water,4\n2,grass,sky");
    for flags in ["--size=48x40", "--size=48x40 --view=top"] {
        assert_plays(&folder, flags, &[], &["a".into(), "dddwww".into()]);
    }
}

#[test]
fn a_sealed_game_has_no_maps_and_its_side_map_shows_what_was_seen() {
    let folder = Folder::new();
    let map = csv("1111111\n1P...h1\n11111.1\n11111.1\n1g....1\n1111111");
    folder.book("game.xlsx", &[("MAP", &map), ("CONFIG", "heading,180")]);
    folder.ok("compile game.xlsx --sealed --size 48x32 -o book.xlsx");
    assert_eq!(folder.validator_errors("book.xlsx").unwrap_or_default(), [""; 0]);
    let listing = String::from_utf8(folder.parts("book.xlsx").remove("xl/workbook.xml").unwrap()).unwrap();
    assert_eq!(listing.matches("<sheet ").count(), listing.matches("veryHidden").count() + 1, "{listing}");
    assert!(!listing.contains("Play map") && !listing.contains("\"Map\""));

    let lines = ["d", "d", "w4d", "w3d", "a"];
    let typing: String = (0..).zip(lines).map(|(line, keys)| format!(" --type Keys@{line},0={keys}")).collect();
    let Some((_, report)) =
        folder.on_screen(&format!("book.xlsx --stepwise --read Screen --read Play!BA2:BQ66{typing}"))
    else {
        return;
    };
    let screen = Screen::of(&folder, "book.xlsx");
    for (count, (step, wanted)) in (1..).zip(report["steps"].as_array().unwrap().iter().zip(["", "h", "", "hg", "hg"]))
    {
        let drawn = folder.render(&format!("game.xlsx --game --size 48x32 --moves {}", lines[..count].concat()));
        assert_eq!(differences(&screen.image(&step["Screen"]), &drawn), []);
        let shown = step["Play!BA2:BQ66"].to_string();
        let things: String =
            ['h', 'g'].into_iter().filter(|letter| shown.contains(&format!("\"{letter}\u{a0}"))).collect();
        assert_eq!(things, wanted, "{shown}");
    }
    folder.copy_in(&project("workbooks/life.xlsx"), "life.xlsx");
    folder.fails("compile life.xlsx --sealed -o other.xlsx", 2, &["--sealed"]);
    folder.fails("compile game.xlsx --sealed --into game.xlsx", 2, &["--sealed", "new file"]);
}

#[test]
fn the_side_map_shows_a_wall_that_a_rule_opens_like_any_other() {
    let folder = Folder::new();
    let (legend, rules) = ("Symbol,Kind,Texture\nF,wall,1", "When,What,Then\nbump,F,this becomes floor");
    folder.book("game.xlsx", &[("MAP", &csv("11111\n1PF.1\n11111")), ("LEGEND", legend), ("RULES", rules)]);
    folder.ok("compile game.xlsx --sealed --size 48x32 -o book.xlsx");
    let shown = format!("{:?}", folder.values("book.xlsx")[0].1);
    assert!(shown.contains("\"1\\u{a0}") && !shown.contains("\"F\\u{a0}"), "{shown}");
}

#[test]
fn from_above_an_unknown_symbol_is_floor_and_a_pickup_leaves_floor() {
    let folder = crate::tables::corridors(&["P.k..r"]);
    folder.write("edited.xlsx", folder.read("game.xlsx"));
    assert_plays(&folder, "--view=top --size=64x24", &["Map@1,2=%"], &["d".into(), "d4".into()]);
}

#[test]
fn a_sealed_tile_world_plays_as_an_open_one() {
    let folder = crate::rules_elsewhere::tile_world();
    folder.ok("compile game.xlsx --sealed --size 24x20 -o book.xlsx");
    let (screen, wanted) =
        (Screen::of(&folder, "book.xlsx"), folder.render("game.xlsx --game --size 24x20 --moves d4sd"));
    for (program, steps) in steps(&folder, &["Keys@0,0=d4sd".into()]) {
        assert_eq!(differences(&screen.image(&steps[0]["Screen"]), &wanted), [], "{program}");
    }
}

fn one_of<'a>(dice: &mut TestRng, choices: &[&'a str]) -> &'a str {
    choices[dice.next_u32() as usize % choices.len()]
}

fn random_rules(dice: &mut TestRng) -> String {
    const CELLS: [&str; 8] = ["crate", "goal", "gate", "coin", "lava", "floor", "floor", "wall"];
    let sum = |dice: &mut TestRng| {
        let mut operand = || {
            one_of(
                dice,
                &["3", "-2", "gold", "score", "flag", "turn", "level", "count(coin)", "count(rat)", "random(6)"],
            )
        };
        format!("{0} {2} {1}", operand(), operand(), pick(dice, "+-*/"))
    };
    let rule = |dice: &mut TestRng| {
        let when = one_of(dice, &["start", "enter", "enter", "bump", "bump", "use", "kill", "turn"]);
        let what = one_of(dice, &[&CELLS[..], &["", "", "", "rat"]].concat());
        let test = match dice.next_u32() % 4 {
            0 => String::new(),
            1 => format!("beyond = {} or not this = rat", one_of(dice, &CELLS)),
            _ => format!("{} {} {}", sum(dice), one_of(dice, &["<", ">=", "<>"]), sum(dice)),
        };
        let mut action = || match dice.next_u32() % 12 {
            0..=2 => format!("{} becomes {}", one_of(dice, &["this", "beyond"]), one_of(dice, &CELLS[..7])),
            3 => format!("every {} becomes {}", one_of(dice, &CELLS[..5]), one_of(dice, &CELLS[..7])),
            4 if ["bump", "use"].contains(&when) => "step".into(),
            5 if when == "use" => one_of(dice, &["go to MAP2!C3", "go to MAP!C3"]).into(),
            6 => "health = health + 5 - random(8)".into(),
            _ => format!("{} = {}", one_of(dice, &["gold", "score", "flag", "ammo", "damage"]), sum(dice)),
        };
        format!("{when},{what},{test},{}; {},{}\n", action(), action(), one_of(dice, &["", "", "", "", "Hello"]))
    };
    "When,What,If,Then,Says\nuse,exit,,next level\n".to_owned() + &(0..14).map(|_| rule(dice)).collect::<String>()
}

#[test]
fn random_rules_agree_from_the_front_and_from_above() {
    for (seed, flags) in [(1, "--view=top"), (2, "--size=64x40"), (3, "--view=top --seed=77")] {
        let (folder, dice) = (Folder::new(), &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
        let maps = [(9, 8), (14, 7)].map(|(width, height)| random_map(dice, width, height, "............2ccoGkklrh"));
        let [first, second] = maps.map(|map| csv(&map.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")));
        let counters = "Name,Start,Shown\nscore,-4,yes\ngold,7,yes";
        let rules = random_rules(dice);
        let tables = [
            ("LEGEND", crate::rules::LEGEND),
            ("MONSTERS", crate::rules::MONSTERS),
            ("COUNTERS", counters),
            ("RULES", &rules),
        ];
        folder.book(
            "game.xlsx",
            &[&[("MAP", &*first), ("MAP2", &second), ("CONFIG", "health,500\nlives,30")][..], &tables].concat(),
        );
        let lines = random_lines(dice, &format!("{}r", "wwwaddszceef".repeat(3)), [3, 10, 25, 50, 100]);
        assert_plays(&folder, flags, &[], &lines);
    }
}

#[test]
fn a_save_code_of_a_game_with_rules_starts_its_level_again() {
    let folder = Folder::new();
    let rules = "When,What,If,Then\nturn,,,score = score - 70\nenter,goal,,next level";
    let [first, second] = ["111111\n1Pko.1\n111111", "111111\n1Pk..1\n111111"].map(csv);
    let tables = [("RULES", rules), ("LEGEND", crate::rules::LEGEND), ("MONSTERS", crate::rules::MONSTERS)];
    let own = [("MAP", &*first), ("MAP2", &second), ("CONFIG", "map view,top"), ("COUNTERS", "Name,Shown\nscore,yes")];
    folder.book("game.xlsx", &[&own[..], &tables].concat());
    folder.ok("compile game.xlsx --turn-limit 10 -o book.xlsx");
    let (screen, wanted) = (Screen::of(&folder, "book.xlsx"), folder.render("game.xlsx --moves dded"));
    for (_, saved) in steps(&folder, &["Keys@0,0=ddeddaa".into()]) {
        let code = saved[0]["Save"][0][0].as_str().unwrap();
        assert_eq!(folder.render(&format!("game.xlsx --game --moves '{code} ed'")), wanted);
        for (program, loaded) in steps(&folder, &[format!("Keys@0,0={code}"), "Keys@1,0=ed".into()]) {
            assert_eq!(differences(&screen.image(&loaded[1]["Screen"]), &wanted), [], "{program}");
        }
    }
}

#[test]
fn a_word_with_an_r_in_it_does_not_start_the_level_again() {
    let folder = crate::tables::corridors(&["P......X"]);
    folder.ok("compile game.xlsx --game --size 24x16 -o book.xlsx");
    let [start, ahead] =
        ["r", "www"].map(|keys| folder.render(&format!("game.xlsx --game --size 24x16 --moves {keys}")));
    let entries = ["Keys@0,0=www", "Keys@1,0=Right", "Keys@2,0=r"].map(String::from);
    for (program, steps) in steps(&folder, &entries) {
        let [after_word, after_key] = [1, 2].map(|step| Screen::of(&folder, "book.xlsx").image(&steps[step]["Screen"]));
        assert!(start != ahead && after_word == ahead && after_key == start, "{program}");
    }
}
