//! The commands and the keys of `check --json` that the manual shows.

use crate::support::*;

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
