//! Microsoft's Open XML SDK on all that we write. A workbook that it rejects may open in Excel with a repair prompt.
//!
//! A run takes a second or two, so the workbooks are small, and are shared among several tests that run side by side.

use crate::support::*;

/// A folder with an input of each kind.
fn inputs() -> Folder {
    let folder = Folder::new();
    for name in ["walls.csv", "board.csv", "map.tmx", "tileset.png", "box.obj", "box.mtl", "level.wad", "dot.gif"] {
        folder.copy_in(&project(&format!("tests/release/stored/{name}")), name);
    }
    folder.copy_in(&project("workbooks/match.xlsx"), "match.xlsx");
    folder
}

/// Runs each command with `-o`, and wants no error in any of the workbooks.
fn assert_valid(lines: &[&str]) {
    let (folder, mut errors) = (inputs(), vec![]);
    for (number, line) in lines.iter().enumerate() {
        let name = format!("written-{number}.xlsx");
        folder.ok(&format!("{line} -o {name}"));
        let Some(found) = folder.validator_errors(&name) else { return };
        errors.extend(found.iter().map(|error| format!("{line}: {error}")));
    }
    assert!(errors.is_empty(), "{errors:#?}");
}

#[test]
fn the_validator_notices_a_fault_and_whether_it_is_new() {
    let folder = Folder::new();
    folder.ok("render room.txt --size 8x6 -o sound.xlsx");
    folder.write("broken.xlsx", folder.read("sound.xlsx"));
    folder.edit_parts("broken.xlsx", |_, text| text.replace("<sheetData>", "<stray/><sheetData>"));
    let Some(errors) = folder.new_validator_errors("sound.xlsx", "broken.xlsx") else { return };
    assert!(errors.len() == 1 && errors[0].contains("stray"), "{errors:?}");
    assert_eq!(folder.new_validator_errors("broken.xlsx", "broken.xlsx"), Some(vec![]));
}

#[test]
fn frames_are_valid() {
    assert_valid(&[
        "render room.txt --size 8x6",
        "export room.txt --size 8x6 --spin --frames 3",
        "export dot.gif",
        "life board.csv -n 2",
        "export room.txt --size 8x6 --spin --frames 3 --flipbook",
        "life board.csv -n 2 --flipbook",
    ]);
}

#[test]
fn numbered_files_are_valid() {
    let folder = inputs();
    folder.ok("export room.txt --size 8x6 --spin --frames 2 -o frame-{n}.xlsx");
    folder.ok("life board.csv -n 1 -o generation-{n}.xlsx");
    for start in ["frame-", "generation-"] {
        let last = folder.files().into_iter().rfind(|name| name.starts_with(start)).unwrap();
        let Some(errors) = folder.validator_errors(&last) else { return };
        assert_eq!(errors, [""; 0], "{last}");
    }
}

#[test]
fn compiled_workbooks_are_valid() {
    assert_valid(&[
        "compile room.txt --size 8x6",
        "compile walls.csv --size 8x6 --pos 1,3 --wall-height 2",
        "compile board.csv --as life -n 2",
        "compile map.tmx --size 8x6",
        "compile match.xlsx --size 8x6",
    ]);
}

#[test]
fn worksheets_for_the_classroom_are_valid() {
    let folder = Folder::new();
    folder.ok("new quiz -o quiz.xlsx");
    folder.ok("mystery room.txt --questions quiz.xlsx -o lesson.xlsx");
    folder.ok("render room.txt --numbers -o numbers.xlsx");
    for name in ["quiz.xlsx", "lesson.xlsx", "lesson-key.xlsx", "numbers.xlsx"] {
        assert_eq!(folder.validator_errors(name).unwrap_or_default(), [""; 0], "{name}");
        assert_eq!(folder.faults(&format!("{name} --package-only")).unwrap_or_default(), [""; 0], "{name}");
        umya_spreadsheet::reader::xlsx::read(folder.path(name)).unwrap();
    }
}

#[test]
fn starter_workbooks_are_valid() {
    assert_valid(&[
        "new grid",
        "new maze --seed 1",
        "new segments",
        "new dungeon",
        "new life",
        "new tiles",
        "new match",
    ]);
}

#[test]
fn imports_and_sectors_are_valid() {
    assert_valid(&[
        "import box.obj",
        "import level.wad",
        "import map.tmx",
        "import tileset.png --tile 4",
        "check walls.csv --sectors",
    ]);
}

#[test]
fn a_tile_set_imported_into_a_workbook_is_valid() {
    let folder = inputs();
    // The first gains a sheet of textures, and the second has its own edited.
    folder.ok("new grid -o grid.xlsx");
    folder.ok("import map.tmx -o world.xlsx");
    for name in ["grid.xlsx", "world.xlsx"] {
        folder.ok(&format!("import tileset.png --tile 4 --into {name}"));
        let Some(errors) = folder.validator_errors(name) else { return };
        assert_eq!(errors, [""; 0], "{name}");
    }
}

#[test]
fn a_flipbook_added_to_a_workbook_is_valid() {
    let folder = Folder::new();
    folder.ok("new grid -o grid.xlsx");
    folder.ok("export grid.xlsx --spin --frames 2 --size 8x6 --flipbook --into grid.xlsx");
    assert_eq!(folder.validator_errors("grid.xlsx").unwrap_or_default(), [""; 0]);
}

/// Writes into every second one of other people's workbooks, from number `first`.
fn assert_no_new_errors(first: usize) {
    // Each command with a sheet that it adds. None replaces another's, so one run of the validator sees them all.
    const ADDITIONS: [(&str, &str); 4] = [
        ("render room.txt --size 8x6", "RENDER"),
        ("life board.csv -n 2", "Population"),
        ("export room.txt --spin --frames 2 --size 8x6", "Frame 2"),
        ("compile board.csv --as life -n 2", "Play"),
    ];
    let (folder, Some(books)) = (inputs(), shared("samples/books")) else { return };
    let mut paths: Vec<String> =
        std::fs::read_dir(books).unwrap().map(|entry| entry.unwrap().path().display().to_string()).collect();
    paths.retain(|path| !path.contains("password"));
    paths.sort();
    assert!(paths.len() > first);
    let mut errors = vec![];
    for path in paths.iter().skip(first).step_by(2) {
        folder.copy_in(path, "before.xlsx");
        folder.copy_in(path, "after.xlsx");
        for (line, _) in ADDITIONS {
            folder.ok(&format!("{line} --into after.xlsx"));
        }
        let sheets = folder.sheet_names("after.xlsx");
        assert!(ADDITIONS.iter().all(|(_, added)| sheets.iter().any(|sheet| sheet == added)), "{path}: {sheets:?}");
        let Some(found) = folder.new_validator_errors("before.xlsx", "after.xlsx") else { return };
        errors.extend(found.iter().map(|error| format!("{path}: {error}")));
    }
    assert!(errors.is_empty(), "{errors:#?}");
}

#[test]
fn half_of_the_real_workbooks_gain_no_error() {
    assert_no_new_errors(0);
}

#[test]
fn the_other_real_workbooks_gain_no_error() {
    assert_no_new_errors(1);
}
