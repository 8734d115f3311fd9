//! Rules in real time, on segment maps and in tile worlds; replies, costs, and a level's own floor.

use crate::rules::{LEGEND, MONSTERS};
use crate::support::*;
use crate::tables::{after, numbers};

const HEADER: &str = "When,What,If,Then,Says,Replies";

/// Corridors along which the player looks east.
fn corridors(levels: &[&str], legend: &str, rules: &str) -> Folder {
    let walled = |row: &&str| csv(&format!("{0}\n1{row}1\n{0}", "1".repeat(row.len() + 2)));
    let (maps, rules): (Vec<String>, _) = (levels.iter().map(walled).collect(), format!("{HEADER}\n{rules}"));
    let mut sheets: Vec<_> = ["MAP", "MAP2"].into_iter().zip(maps.iter().map(String::as_str)).collect();
    sheets.extend([("RULES", &*rules), ("LEGEND", legend), ("MONSTERS", MONSTERS), ("CONFIG", "heading,0\nrounds,0")]);
    let folder = Folder::new();
    folder.book("game.xlsx", &sheets);
    folder
}

fn in_real_time<const N: usize>(folder: &Folder, moves: &str, names: [&str; N]) -> [f64; N] {
    numbers(&after(folder, "", moves), names)
}

#[test]
fn a_turn_is_a_quarter_of_a_second() {
    let folder = corridors(&["P.l.."], LEGEND, "turn,,,ammo = turn\nturn,lava,,health = health - 2");
    assert_eq!(in_real_time(&folder, "wait 2", ["ammo"]), [8.0]);
    // The lava is reached as the second turn ends, and the seventh is the last.
    assert_eq!(in_real_time(&folder, "forward 1.8, wait 1.2", ["health"]), [88.0]);
    let from_above = |moves: &str| numbers(&after(&folder, "view=top", moves), ["ammo"]);
    assert_eq!(["wait 1", "a", "a, wait 1", "a, wait 0.1, a"].map(from_above), [[0.0], [1.0], [5.0], [3.0]]);
}

#[test]
fn in_real_time_crates_are_pushed_and_r_puts_them_back() {
    let rules = "bump,crate,beyond = floor,beyond becomes crate; this becomes floor; step\nenter,,,ammo = ammo + 1";
    let folder = corridors(&["Pc..k"], LEGEND, rules);
    let [x, steps] = in_real_time(&folder, "forward 9", ["x", "ammo"]);
    assert_eq!((x, steps), (3.75, 2.0));
    assert_eq!(in_real_time(&folder, "forward 9, restart", ["x", "ammo"]), [1.5, 0.0]);
    let mut live = after(&folder, "", "forward 9");
    live.press('r');
    live.tick();
    assert_eq!(numbers(&live, ["x"]), [1.5]);
    assert_eq!(folder.render("game.xlsx --moves 'forward 9, restart'"), folder.render("game.xlsx"));
}

#[test]
fn in_real_time_each_event_happens_once() {
    let rules =
        "bump,crate,,ammo = ammo + 1\nenter,coin,,lives = 10 * gold + count(coin)\nuse,crate,,this becomes floor";
    let folder = corridors(&["Pkkc."], LEGEND, rules);
    assert_eq!(in_real_time(&folder, "forward 9", ["ammo", "lives", "x"]), [1.0, 20.0, 3.75]);
    assert_eq!(in_real_time(&folder, "forward 9, wait 1, forward 1, use, forward 9", ["ammo", "x"]), [2.0, 5.75]);
    let folder =
        corridors(&["Pr.", "P.o"], LEGEND, "kill,rat,,next level\nstart,,,ammo = 7 * (level - 1)\nenter,goal,,win");
    assert_eq!(in_real_time(&folder, "fire", ["level", "ammo"]), [2.0, 7.0]);
}

#[test]
fn monsters_flee_while_there_is_fear() {
    for (flags, moves) in [("", "wait 3"), ("game=yes", "e9")] {
        let health = |rules: &str| numbers(&after(&corridors(&["P.r..."], LEGEND, rules), flags, moves), ["health"])[0];
        assert!(health("start,,,fear = 1") == 100.0 && health("start,,,fear = 0") < 100.0, "{flags}");
    }
}

#[test]
fn a_reply_is_chosen_by_its_key_and_by_no_other() {
    let rules = "use,crate,,,Which?,One; Two\nreply,one,,lives = 11\nreply,Two,this = crate,lives = 22";
    let folder = corridors(&["Pc"], LEGEND, rules);
    for flags in ["", "game=yes"] {
        let lives =
            ["e", "ee", "ef", "ez", "f", "eeef"].map(|keys| numbers(&after(&folder, flags, keys), ["lives"])[0]);
        assert_eq!(lives, [3.0, 11.0, 22.0, 3.0, 3.0, 22.0], "{flags}");
    }
    let again = corridors(&["Pc"], LEGEND, "use,,,,,a;b;c\nreply,c,,lives = lives + 1,,a;b;c");
    assert_eq!(in_real_time(&again, "ez", ["lives"]), [4.0]);
    assert_eq!(numbers(&after(&folder, "game=yes", "ewf"), ["lives"]), [3.0]);
    corridors(&["P."], LEGEND, "use,,,,,Yes please\nreply,yes pleese").fails(
        "render game.xlsx",
        1,
        &["RULES!B3", "did you mean yes please?"],
    );
    corridors(&["P."], LEGEND, "use,,,,,a;b;c;d;e").fails("render game.xlsx", 1, &["RULES!F2", "at most 4"]);
}

const SHOPS: &str =
    "Symbol,Kind,Costs,Gives,Says\nk,item,,coin\nS,sprite,2 coins,7 ammo\nQ,sprite,coin,5 ammo,a | b | c\nL,door,coin";

#[test]
fn a_cost_is_used_up_and_a_shop_sells_again() {
    for (flags, walk) in [("", "forward 9"), ("game=yes", "w9")] {
        let ammo =
            |level: &str| numbers(&after(&corridors(&[level], SHOPS, ""), flags, &format!("{walk} e9")), ["ammo"])[0];
        assert_eq!(["PkS", "PkkkS", "PkkkkkS", "PkkkQ"].map(ammo), [0.0, 7.0, 14.0, 5.0], "{flags}");
        let game = after(&corridors(&["PkL.L."], SHOPS, ""), flags, &format!("{walk} e {walk} e {walk}"));
        assert_eq!(numbers(&game, ["x"])[0].floor(), 4.0);
    }
    let inn =
        corridors(&["PkS"], "Symbol,Kind,Costs,Gives\nk,item,,coin\nS,sprite,coin,9 health", "turn,,,ammo = coin");
    assert_eq!(["", "game=yes"].map(|flags| numbers(&after(&inn, flags, "w9 e e"), ["ammo"])), [[1.0]; 2]);
    let warnings = |level: &str| corridors(&[level], SHOPS, "").check("game.xlsx")["warnings"].to_string();
    assert!(warnings("PkL.L.X").contains("cannot be won") && !warnings("PkkL.L.X").contains("won"));
}

#[test]
fn a_game_may_start_on_a_level_that_a_rule_leaves_for_an_earlier_one() {
    let folder = corridors(&["P.", "Pl."], LEGEND, "enter,lava,,ammo = 3; go to MAP!C2");
    assert_eq!(numbers(&after(&folder, "level=2 view=top", "d"), ["ammo", "x"]), [3.0, 2.5]);
}

fn segment_map(rules: &str) -> Folder {
    let walls = "X1,Y1,X2,Y2\n0,0,9,0\n9,0,9,3\n9,3,0,3\n0,3,0,0";
    let things = "X,Y,Kind,Heading,Name\n1,1.5,start,0\n3,1.5,sprite,,fire\n5,1.5,barrel,,chest\n8,0.5,barrel";
    let (folder, rules) = (Folder::new(), format!("{HEADER}\n{rules}"));
    folder.book("game.xlsx", &[("MAP", walls), ("THINGS", things), ("RULES", &rules), ("CONFIG", "wall height,1")]);
    folder
}

#[test]
fn on_a_segment_map_rules_are_about_things() {
    let folder = segment_map("enter,fire,,health = health - 9\nuse,chest,,this becomes floor; ammo = count(barrel)");
    assert_eq!(in_real_time(&folder, "forward 3", ["health", "ammo"]), [91.0, 30.0]);
    assert_eq!(in_real_time(&folder, "forward 3, use, forward 3", ["health", "ammo", "x"]), [91.0, 1.0, 7.0]);
    for (rule, word) in [
        ("bump,chest", "bump"),
        ("use,,beyond = floor", "beyond"),
        ("use,,,step", "step"),
        ("use,,,go to B2", "go to"),
        ("use,door", "door"),
    ] {
        segment_map(rule).fails("render game.xlsx", 1, &["RULES!", &format!("{word} is about cells")]);
    }
}

/// The player is in A1. To the east are a crate and lava, and under the lava a gem and a shop.
pub fn tile_world() -> Folder {
    let tiles = "g,g,g,~,g,g,10\n11,G,#,g,g,g,g\ng,g,g,g,g,g,g";
    let legend = "Symbol,Kind,Texture,Name\ng,floor,1\n#,wall,2,rock\n~,floor,3,lava";
    let sprites = "Cell,Number,Type,Tag,Costs,Gives,Health,Damage,Speed\nA1,2,player,,,,50,4\nB1,3,crate\nD2,3,item,gem\nE2,2,shop,,gem,9 damage\nG3,3,bat,,,,9,1,0.5";
    let rules = [
        HEADER,
        "bump,crate,beyond = floor,beyond becomes crate; this becomes floor; step",
        "bump,crate,beyond = lava,beyond becomes floor; this becomes lava",
        "enter,lava,,health = health - 5",
        "bump,rock,,this becomes floor",
        "bump,wall,,lives = 7",
        "kill,bat,,go to CAVE!B1",
    ];
    let folder = Folder::new();
    folder.book(
        "game.xlsx",
        &[
            ("TILES", tiles),
            ("CAVE", "g,g,~\ng,g,g\ng,#,g"),
            ("LEGEND", legend),
            ("SPRITES", sprites),
            ("RULES", &rules.join("\n")),
            ("TEXTURES", "5,5,9,9,21,0\n5,5,9,9,0,21"),
            ("CONFIG", "texture size,2"),
        ],
    );
    folder
}

#[test]
fn a_tile_world_has_letters_and_rules() {
    let folder = tile_world();
    for flags in ["", "game=yes"] {
        let after_keys = |keys: &str| numbers(&after(&folder, flags, keys), ["x", "y", "health", "lives"]);
        assert_eq!(after_keys("dd"), [2.0, 0.0, 50.0, 3.0]);
        assert_eq!(after_keys("ddd"), [4.0, 0.0, 45.0, 3.0]);
        assert_eq!(after_keys("sdddw"), [4.0, 0.0, 50.0, 3.0]);
        assert_eq!(after_keys("a")[3], 7.0);
    }
}

#[test]
fn letters_draw_what_their_codes_do() {
    let picture = |tiles: &str| {
        let folder = Folder::new();
        let art = [
            ("TEXTURES", "5,5,9,9\n5,5,9,9"),
            ("CONFIG", "texture size,2"),
            ("SPRITES", "Cell,Number,Type\nA1,2,player"),
        ];
        let legend = ("LEGEND", "Symbol,Kind,Texture\ng,floor,1\nW,wall,2");
        folder.book("game.xlsx", &[&[("TILES", tiles), legend][..], &art].concat());
        folder.render("game.xlsx --whole --moves d3s")
    };
    assert_eq!(picture("g,g,w\ng,G,g\nW,g,g"), picture("11,11,20\n11,11,11\n20,11,11"));
}

pub fn two_levels(table: &str) -> Folder {
    let (folder, map) = (Folder::new(), csv("111111\n1P..X1\n1....1\n111111"));
    folder.book("game.xlsx", &[("MAP", &map), ("MAP2", &map), ("LEVELS", table), ("CONFIG", "heading,0")]);
    folder
}

#[test]
fn a_level_looks_as_if_the_settings_gave_its_floor_and_ceiling() {
    let (own, plain) =
        (two_levels("Map,Floor texture,Ceiling texture\nMAP2,grass,sky"), two_levels("Map,Notes\nMAP2,grass"));
    for flags in ["", "--game"] {
        let outdoors =
            plain.render(&format!("game.xlsx --level 2 {flags} --floor-texture grass --ceiling-texture sky"));
        assert_eq!(differences(&own.render(&format!("game.xlsx --level 2 {flags}")), &outdoors), []);
        assert_eq!(
            differences(&own.render(&format!("game.xlsx {flags}")), &plain.render(&format!("game.xlsx {flags}"))),
            []
        );
    }
    two_levels("Map,Floor texture\nMAP7,grass").fails("render game.xlsx", 1, &["LEVELS!A2", "no level"]);
}

#[test]
fn the_hud_keeps_out_of_the_middle_and_holds_what_it_is_told_to() {
    let counters: String = (0..9).map(|number| format!("a_very_long_name_{number},1234567,yes\n")).collect();
    let (folder, counters) = (Folder::new(), format!("Name,Start,Shown\n{counters}"));
    let rules = format!("{HEADER}\nstart,,,ammo = 0");
    folder.book("game.xlsx", &[("MAP", &csv("11111\n1P.z1\n11111")), ("RULES", &rules), ("COUNTERS", &counters)]);
    let covered =
        |flags: &str| differences(&folder.render(&format!("game.xlsx {flags}")), &folder.render("game.xlsx --hud=no"));
    assert!(covered("--player-weapon none").iter().all(|&(_, y)| !(21..42).contains(&y)));
    let folder = crate::tables::corridors(&["P...z"]);
    let rows = |flags: &str| {
        differences(&folder.render(&format!("game.xlsx --hud {flags}")), &folder.render("game.xlsx"))
            .iter()
            .map(|cell| cell.1)
            .min()
    };
    assert!(rows("--player-weapon none") == Some(57) && rows("") < Some(50));
}

/// The rows of each table and text block on a page of the manual, with commas between the cells.
fn tables_in(page: &str) -> Vec<String> {
    let row = |line: &str| line.trim_matches('|').split('|').map(str::trim).collect::<Vec<_>>().join(",");
    let table = |text: &str| match text.strip_prefix("```text\n") {
        Some(block) => Some(csv(block.trim_end_matches(['`', '\n']))),
        None => text
            .starts_with('|')
            .then(|| text.lines().filter(|line| !line.contains("---")).map(row).collect::<Vec<_>>().join("\n")),
    };
    page.split("\n\n").filter_map(table).collect()
}

#[test]
fn the_tutorial_makes_a_game_that_can_be_won() {
    let (folder, page) = (Folder::new(), std::fs::read_to_string(project("docs/tutorial.md")).unwrap());
    folder.ok(&format!("import '{}' --tile 8 -o art.xlsx", project("docs/pictures/garden-art.png")));
    let typed = tables_in(&page);
    folder.book_with("garden.xlsx", |book| {
        for (name, values) in folder.values("art.xlsx") {
            let sheet = book.add_worksheet().set_name(&name).unwrap();
            for ((row, col), value) in values {
                sheet.write(row as u32, col as u16, value).unwrap();
            }
            if name == "CONFIG" {
                fill_sheet(sheet, (2, 0), typed[2].split_once('\n').unwrap().1);
            }
        }
        for (name, rows) in [("MAP", &typed[0]), ("LEGEND", &typed[1]), ("RULES", &typed[3])] {
            fill_sheet(book.add_worksheet().set_name(name).unwrap(), (0, 0), rows);
        }
    });
    let commands = typed[4].split('`').filter_map(|span| span.strip_prefix("sheetcast "));
    let said: String = commands.map(|line| folder.ok(line)).collect();
    assert!(said.contains("the tour reached the exit") && !said.contains("warning"), "{said}");
    if std::env::var_os("SHEETCAST_REMAKE").is_some() {
        folder.ok(&format!(
            "render garden.xlsx --moves ddds --scale 4 --force -o '{}'",
            project("docs/pictures/garden.png")
        ));
    }
}
