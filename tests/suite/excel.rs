//! What the validator lets pass, and Excel or Google Sheets is reported to take badly. See `docs/excel.md`.

use crate::compiled::screen::Screen;
use crate::support::*;

const MAX_FROZEN_PIXELS: u64 = 340;
const GOOGLE_CELLS: u64 = 10_000_000;

fn assert_sound(folder: &Folder, name: &str, what: &str) {
    let Some(report) = folder.excel_forms(name) else { return };
    assert_eq!(report["faults"], serde_json::json!([]), "{what}");
    assert!(report["frozen_pixels"].as_u64().unwrap() <= MAX_FROZEN_PIXELS, "{what}: {report}");
    assert!(report["padded_cells"].as_u64().unwrap() <= GOOGLE_CELLS, "{what}: {report}");
}

#[test]
fn each_form_is_noticed() {
    let folder = Folder::new();
    let cases = [
        (r#"<c r="A1"><f t="shared" ref="A1:A2" si="0">Other!A1</f><v>0</v></c>"#, "shared"),
        (r#"<c r="A1" t="inlineStr"><is><t>12</t></is></c>"#, "green"),
        (r#"<c r="A1"  ><v>1</v></c>"#, "padded"),
    ];
    for (cell, word) in cases {
        folder.book("book.xlsx", &[("Own", "7"), ("Other", "1")]);
        folder.edit_parts("book.xlsx", |_, text| text.replace(r#"<c r="A1"><v>7</v></c>"#, cell));
        let Some(report) = folder.excel_forms("book.xlsx") else { return };
        assert!(report["faults"].to_string().contains(word), "{cell}: {report}");
    }
}

#[test]
fn the_workbooks_that_we_ship_are_sound() {
    let folder = Folder::new();
    for entry in std::fs::read_dir(project("workbooks")).unwrap() {
        let path = entry.unwrap().path().display().to_string();
        assert_sound(&folder, &path, &path);
    }
    assert!(std::fs::metadata(project("workbooks/dungeon-game.xlsx")).unwrap().len() < 3_000_000);
}

#[test]
fn every_kind_of_workbook_is_sound() {
    let folder = Folder::new();
    for name in ["walls.csv", "board.csv", "map.tmx", "tileset.png", "box.obj", "box.mtl", "level.wad", "dot.gif"] {
        folder.copy_in(&project(&format!("tests/release/stored/{name}")), name);
    }
    let starters = ["grid", "maze", "segments", "dungeon", "life", "tiles", "match", "quiz", "selftest"];
    for kind in starters {
        folder.ok(&format!("new {kind} -o {kind}.xlsx"));
        assert_sound(&folder, &format!("{kind}.xlsx"), kind);
    }
    for line in [
        "render room.txt",
        "render room.txt dot.gif",
        "render room.txt --numbers",
        "export room.txt --spin --frames 3",
        "export room.txt --spin --frames 3 --flipbook",
        "life board.csv -n 2",
        "life board.csv -n 2 --flipbook",
        "compile dungeon.xlsx",
        "compile dungeon.xlsx --game",
        "compile room.txt --size 40x300",
        "compile segments.xlsx",
        "compile life.xlsx -n 3",
        "compile tiles.xlsx",
        "compile tiles.xlsx --game",
        "compile match.xlsx",
        "mystery room.txt --questions quiz.xlsx",
        "mystery room.txt --questions quiz.xlsx --key-only",
        "import box.obj",
        "import level.wad",
        "import map.tmx",
        "import tileset.png --tile 4",
        "check walls.csv --sectors",
    ] {
        folder.ok(&format!("{line} -o book.xlsx"));
        assert_sound(&folder, "book.xlsx", line);
        if line == "compile dungeon.xlsx --game" {
            assert!(folder.read("book.xlsx").len() < 3_000_000);
        }
        std::fs::remove_file(folder.path("book.xlsx")).unwrap();
    }
}

#[test]
fn real_input_gives_sound_workbooks_both_new_and_added_to() {
    let (folder, Some(samples)) = (Folder::new(), shared("samples")) else { return };
    folder.ok("new quiz -o quiz.xlsx");
    for (command, input, flags, host) in [
        ("render", "maps/maze-61x61-x-border.xlsx", "", "tables"),
        ("life", "life/life-60x60-with-next-generation.xlsx", "-n 3", "google-sheets"),
        ("export", "pictures/gif-mixed-disposal.gif", "", "bar-chart"),
        ("compile", "maps/cub3d-maze.cub", "", "form-controls"),
        ("compile", "maps/minidoom-level.txt", "--game", "local-defined-names"),
        ("mystery", "pictures/photo-cat.png", "--questions quiz.xlsx", "budget-template"),
    ] {
        let line = format!("{command} '{samples}/{input}' {flags}");
        let (new, added) = (format!("new-{host}.xlsx"), format!("{host}.xlsx"));
        let before = format!("{samples}/books/{host}.xlsx");
        folder.copy_in(&before, &added);
        folder.ok(&format!("{line} -o {new}"));
        folder.ok(&format!("{line} --into {added}"));
        assert_sound(&folder, &new, &line);
        // The host's own sheets are not ours to judge.
        let faults = |name: &str| folder.excel_forms(name).map(|report| report["faults"].clone());
        assert_eq!(faults(&added), faults(&before), "{line}");
        assert_eq!(folder.new_validator_errors(&before, &added).unwrap_or_default(), [""; 0], "{line}");
        assert_eq!(folder.validator_errors(&new).unwrap_or_default(), [""; 0], "{line}");
        assert_eq!(folder.faults(&format!("{new} --package-only")).unwrap_or_default(), [""; 0], "{line}");
    }
}

#[test]
fn a_walk_is_typed_in_onlyoffice() {
    let folder = Folder::new();
    folder.ok("compile room.txt --size 32x24 -o book.xlsx");
    let Some(report) = folder.in_onlyoffice("book.xlsx --type Keys=wwd --type Keys@1,0=dw --read Screen") else {
        return;
    };
    let shown = Screen::of(&folder, "book.xlsx").image(&report["values"]["Screen"]);
    assert_eq!(differences(&shown, &folder.render("room.txt --size 32x24 --still --moves wwddw")), []);
}

#[test]
fn a_lesson_is_answered_in_onlyoffice() {
    let folder = crate::mystery::lesson(&[("a", "Été"), ("b", "5,015"), ("c", "5 cm")], "");
    let typing = "--type Answers=éTÉ --type Answers@2,0=5015 --type Answers@4,0";
    let status = |last: &str| {
        let report = folder.in_onlyoffice(&format!("lesson.xlsx {typing}={last} --read Screen --read Status"))?;
        Some((
            Screen::of(&folder, "lesson.xlsx").image(&report["values"]["Screen"]),
            report["values"]["Status"].clone(),
        ))
    };
    let Some(all_right) = status("5cm") else { return };
    assert_eq!(all_right, (folder.render("kitten.png --size 32"), "3 of 3".into()));
    assert_eq!(status("6cm").unwrap().1, "2 of 3");
}

#[test]
fn cells_are_larger_when_asked() {
    let folder = Folder::new();
    let frozen = |flags: &str| {
        folder.ok(&format!("compile room.txt {flags} -o book.xlsx"));
        folder.excel_forms("book.xlsx").map(|report| report["frozen_pixels"].as_u64().unwrap())
    };
    // The status line, and 64 rows.
    assert!(frozen("").is_none_or(|pixels| pixels == 20 + 64 * 5));
    assert!(frozen("--cell-pixels 8").is_none_or(|pixels| pixels == 20 + 64 * 8));
}

#[test]
fn decoys_touch_the_cells_that_they_guard() {
    let folder = crate::mystery::lesson(&[("a", "60"), ("b", "6")], "");
    folder.ok("compile room.txt -o walk.xlsx");
    for (name, guarded, decoy) in [("walk.xlsx", "Keys", "w"), ("lesson.xlsx", "Answers", "6")] {
        let (top, col) = Screen::of(&folder, name).first_cell(guarded);
        let values = folder.values(name).remove(0).1;
        // Excel's AutoComplete looks no further than a blank.
        let mut above = (0..top).rev().map_while(|row| values.get(&(row, col)));
        assert!(above.any(|text| text == decoy), "{name}");
    }
}

#[test]
fn each_sheet_to_type_in_says_to_enable_editing() {
    let folder = Folder::new();
    folder.ok("export room.txt --spin --frames 2 --flipbook -o flipbook.xlsx");
    let shipped = |name: &str| project(&format!("workbooks/{name}.xlsx"));
    for (name, sheets) in [
        (shipped("dungeon-playable"), 2),
        (shipped("tiles-game"), 2),
        (shipped("life-playable"), 1),
        (shipped("mystery"), 1),
        (shipped("selftest"), 1),
        ("flipbook.xlsx".into(), 1),
    ] {
        for (sheet, values) in folder.values(&name).into_iter().take(sheets) {
            assert!(values.values().any(|text| text.contains("Enable Editing")), "{name}, {sheet}");
            let mut on_f9 = values.values().filter(|text| text.contains("F9"));
            assert!(on_f9.all(|text| text.contains("In Excel or LibreOffice")), "{name}, {sheet}");
        }
    }
}

#[test]
fn the_note_on_google_sheets_counts_padded_sheets() {
    let folder = Folder::new();
    // A frame from B2 ends in column 97, and counts as 1,000 rows.
    let said = |frames: u32| folder.ok(&format!("export room.txt --spin --frames {frames} -o book.xlsx"));
    assert!(!said(103).contains("Google"));
    assert!(folder.excel_forms("book.xlsx").is_none_or(|report| report["padded_cells"] == 103 * 97_000));
    assert!(said(104).contains("Google Sheets has room for 103 frames of 96x64"));
}
