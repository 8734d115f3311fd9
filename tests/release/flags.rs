//! Every command, flag and setting, by name.
//!
//! A line of `settings.tsv` has a name, a value, whether it is a switch, and the commands that take it as a flag.

use sheetcast::Job;

use crate::support::*;

/// A quick call of `command` in which the flag `name` makes sense.
fn call(command: &str, name: &str) -> String {
    let input = match (command, name) {
        ("new", _) => "maze",
        ("import", "up" | "wall-height") => "box.obj",
        ("import", _) => "tileset.png --tile 4",
        (_, "sheet") => "painted.xlsx --as grid",
        ("life", _) | (_, "as" | "range" | "generations" | "rule" | "edge") => "board.csv -n 2",
        (_, "level") => "dungeon.xlsx",
        (_, "camera" | "whole") => "map.tmx",
        _ => "semicolons.csv --pos 1.5,1.5",
    };
    let rest = match command {
        "check" | "play" => "",
        "new" | "import" => "--force -o made.xlsx",
        _ => "--size 4x4 -o out.xlsx",
    };
    match (command, name) {
        ("import", "level") => format!("import level.wad {rest} --level E1M1"),
        ("life", "sheet") => format!("life life.xlsx -n 1 {rest} --sheet start"),
        (_, "wall" | "floor" | "start" | "exit" | "pos") => format!("{command} room.txt {rest} --{name}"),
        _ => format!("{command} {input} {rest} --{name}"),
    }
}

#[test]
fn every_setting_is_a_flag_of_the_commands_that_took_it() {
    let folder = Folder::with_stored_files();
    let settings = table("settings.tsv");
    assert_eq!(settings.len(), 67);
    for row in settings {
        let [name, value, kind, commands] = &row[..] else { panic!("{row:?}") };
        for command in commands.split(' ').filter(|&command| command != "-") {
            let line = call(command, name);
            let lines = if kind == "switch" {
                vec![format!("{line}={value}"), line]
            } else if line.ends_with(name.as_str()) {
                vec![format!("{line} {value}")]
            } else {
                vec![line]
            };
            for line in lines {
                if command == "play" {
                    assert!(folder.fails(&line, 1).contains("terminal"), "{line}");
                } else {
                    folder.ok(&line);
                }
            }
        }
    }
}

#[test]
fn every_setting_can_be_set_by_a_program() {
    for row in table("settings.tsv") {
        assert!(Job::render("any").set(&row[0], &row[1]).is_ok(), "{row:?}");
    }
    for (alias, value) in [("n", "3"), ("field of view", "60"), ("position", "1,2"), ("Wall_Height", "2")] {
        assert!(Job::render("any").set(alias, value).is_ok(), "{alias}");
    }
}

#[test]
fn every_setting_is_read_from_the_config_sheet() {
    let folder = Folder::with_stored_files();
    // Any text will do for these, so no wrong value can show that they were read.
    let free_text = ["sheet", "level", "wall", "floor", "start", "exit", "rule"];
    for row in table("settings.tsv") {
        let name = row[0].replace('-', " ");
        let mut book = rust_xlsxwriter::Workbook::new();
        book.add_worksheet().set_name("MAP").unwrap().write_row_matrix(0, 0, [[1; 3], [1, 0, 1], [1; 3]]).unwrap();
        book.add_worksheet().set_name("CONFIG").unwrap().write_row(0, 0, [&name, "?"]).unwrap();
        book.save(folder.path("config.xlsx")).unwrap();
        let report = String::from_utf8(folder.run("check config.xlsx --json").stdout).unwrap();
        assert!(!report.contains("is not a setting"), "{report}");
        assert!(free_text.contains(&&*name) || report.contains("CONFIG!B1"), "{name}: {report}");
    }
}

#[test]
fn the_commands_keep_their_own_flags() {
    let folder = Folder::with_stored_files();
    let writes = |line: &str, file: &str| {
        folder.ok(line);
        assert!(folder.path(file).exists(), "{line}");
    };
    for kind in ["grid", "maze", "segments", "dungeon", "life", "tiles", "match"] {
        writes(&format!("new {kind}"), &format!("{kind}-new.xlsx"));
    }
    writes("new match --pictures ramp.png ramp.png dot.gif --output mine.xlsx", "mine.xlsx");
    writes("room.txt", "room-render.xlsx");
    writes("glider.rle", "glider-life.xlsx");
    writes("dot.gif", "dot-export.xlsx");
    writes("import box.obj", "box-import.xlsx");
    writes("check walls.csv --sectors", "walls-check.xlsx");
    writes("life glider.rle -n 2 -o {n}.rle", "0002.rle");
    writes("export dot.gif -o frames/{n}.png", "frames/0003.png");
    writes("export frames -o again.gif", "again.gif");
    assert!(folder.ok("render room.txt --size 4x4 -o -").contains('▀'));
    for line in ["render room.txt", "export dot.gif", "life glider.rle -n 1", "compile room.txt --size 4x4"] {
        folder.ok(&format!("{line} --into painted.xlsx"));
    }
    folder.ok("import tileset.png --tile 4 --into tiles.xlsx");
    assert!(folder.fails("play room.txt --record run.txt", 1).contains("terminal"));
    // These would run for ever or open a window, so the call is only parsed.
    for command in ["render", "export", "life", "compile", "check"] {
        folder.ok(&format!("{command} room.txt --watch --help"));
    }
    for command in ["render room.txt", "export room.txt", "life a", "compile room.txt", "new grid", "import a"] {
        folder.ok(&format!("{command} --open --help"));
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(folder.ok(&format!("completions {shell}")).contains("flipbook"));
    }
    assert!(folder.ok("manual").contains(".TH") && folder.ok("--version").starts_with("sheetcast "));
    folder.fails("render missing.xlsx", 1);
    folder.fails("render room.txt --no-such-flag --help", 2);
}

#[test]
fn check_keeps_the_keys_of_its_json() {
    let folder = Folder::with_stored_files();
    let report = |input: &str| -> serde_json::Value {
        serde_json::from_slice(&folder.run(&format!("check {input} --json")).stdout).unwrap()
    };
    let mut count = 0;
    for row in table("check.tsv") {
        let found = report(&row[0]);
        let wanted: serde_json::Value = serde_json::from_str(&row[1]).unwrap();
        for (key, value) in wanted.as_object().unwrap() {
            assert_eq!(found.get(key), Some(value), "{}: {key}", row[0]);
        }
        assert!(["notes", "warnings", "problems"].iter().all(|list| found[list].is_array()));
        count += 1;
    }
    assert_eq!(count, 6);
    let problem = &report("missing.xlsx")["problems"][0];
    assert!(["sheet", "cell", "cause", "help", "message"].iter().all(|key| problem.get(key).is_some()));
}
