//! A frame that the cores share, and a workbook that is too large to be held while it is replaced.

use crate::support::*;

/// Just past the size at which a frame is cut into bands.
const SIZE: &str = "1100x1000";

#[test]
fn a_frame_in_bands_has_the_cells_of_its_png_and_is_known_as_ours() {
    let (folder, grid) = (Folder::new(), project("workbooks/grid.xlsx"));
    let wanted = folder.render(&format!("'{grid}' --size {SIZE}"));
    folder.ok(&format!("render '{grid}' --size {SIZE} -o a.xlsx"));
    assert!(folder.fills("a.xlsx", "RENDER", (1100, 1000)) == wanted);
    if cfg!(target_os = "linux") && has_program("taskset") {
        let line = format!("-c 0 '{}' render '{grid}' --size {SIZE} -o alone.xlsx", env!("CARGO_BIN_EXE_sheetcast"));
        assert!(folder.program("taskset", &line).output().unwrap().status.success());
        assert!(folder.read("alone.xlsx") == folder.read("a.xlsx"));
    }
    // With other bytes, the sheet must be known by its cells, whose digest was taken in bands.
    folder.edit_parts("a.xlsx", |_, text| text + "\n");
    folder.ok("render room.txt -o a.xlsx");
}

#[test]
fn a_file_that_is_cut_short_is_called_so_and_left_alone() {
    let folder = Folder::new();
    folder.ok("render room.txt -o a.xlsx");
    let whole = folder.read("a.xlsx");
    for length in [whole.len() / 2, whole.len() - 10] {
        folder.write("cut.xlsx", &whole[..length]);
        folder.fails("render cut.xlsx -o a.png", 1, &["cut short"]);
        folder.fails("render room.txt -o cut.xlsx", 1, &["cut short", "--force"]);
        assert!(folder.read("cut.xlsx") == whole[..length]);
    }
}

#[test]
fn a_large_workbook_is_checked_and_kept_as_a_small_one_is() {
    let folder = Folder::new();
    folder.copy_in(&project("workbooks/grid.xlsx"), "a.xlsx");
    let (map, export) = (folder.values("a.xlsx").remove(0), "export a.xlsx --tour --frames 100 --into a.xlsx");
    folder.ok(export);
    assert!(folder.read("a.xlsx").len() > 1 << 20);
    folder.ok(export);
    folder.ok("render a.xlsx --into a.xlsx");
    assert_eq!(folder.fills("a.xlsx", "Frame 1", (96, 64)), folder.fills("a.xlsx", "RENDER", (96, 64)));
    assert_eq!(folder.values("a.xlsx").remove(0), map);

    let typed = "<row r=\"999\"><c r=\"A999\"><v>7</v></c></row></sheetData>";
    let is_frame = |text: &str| text.matches("<c ").count() == 96 * 64;
    folder.edit_parts("a.xlsx", |_, text| if is_frame(&text) { text.replace("</sheetData>", typed) } else { text });
    let before = folder.read("a.xlsx");
    assert!(before.len() > 1 << 20);
    folder.fails(export, 1, &["Frame 1", "--force"]);
    assert!(folder.read("a.xlsx") == before);
}
