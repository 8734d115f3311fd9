//! Nothing is ever lost: `--into`, and what `-o` may replace.

use std::collections::BTreeMap;

use crate::support::*;

/// Every old part is there, byte for byte; or is one of the four lists, with all its old bytes in order but its counts.
pub fn assert_only_added_to(before: &BTreeMap<String, Vec<u8>>, after: &BTreeMap<String, Vec<u8>>) {
    for (name, old) in before.iter().filter(|(name, old)| after.get(*name) != Some(old)) {
        assert!(
            ["workbook.xml", "workbook.xml.rels", "[Content_Types].xml", "styles.xml"]
                .iter()
                .any(|list| name.ends_with(list)),
            "{name} changed"
        );
        let new = String::from_utf8_lossy(&after[name]);
        let mut rest = &*new;
        for tag in String::from_utf8_lossy(old).split_inclusive('>').filter(|tag| !tag.contains("count=")) {
            let tag = tag.trim().trim_end_matches("/>");
            rest = &rest[rest.find(tag).unwrap_or_else(|| panic!("{name} lost {tag}")) + tag.len()..];
        }
    }
}

fn with_map() -> Folder {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &csv(ROOM)), ("Notes", "mine")]);
    folder
}

#[test]
fn a_second_run_replaces_only_its_own_sheets() {
    let folder = with_map();
    folder.ok("export book.xlsx --spin --frames 5 --into book.xlsx");
    folder.ok("render book.xlsx --into book.xlsx");
    folder.ok("export book.xlsx --spin --frames 2 --into book.xlsx");
    assert_eq!(folder.sheet_names("book.xlsx"), ["MAP", "Notes", "Frame 1", "Frame 2", "RENDER"]);
    assert_eq!(folder.fills("book.xlsx", "Frame 2", (96, 64)), folder.render("room.txt --heading 270"));
    let once = folder.read("book.xlsx");
    folder.ok("export book.xlsx --spin --frames 2 --into book.xlsx");
    assert!(folder.read("book.xlsx") == once);
}

#[test]
fn our_sheets_are_still_ours_after_libreoffice_saves_them() {
    let folder = with_map();
    folder.ok("compile room.txt --size 16x12 -o compiled.xlsx");
    for line in ["export book.xlsx --spin --frames 3", "life room.txt -n 2"] {
        folder.ok(&format!("{line} --into book.xlsx"));
    }
    if folder.save_in_office("book.xlsx compiled.xlsx", "xlsx") {
        folder.ok("export room.txt --spin --frames 1 --into saved/book.xlsx");
        folder.ok("life room.txt -n 0 --into saved/book.xlsx");
        assert_eq!(folder.sheet_names("saved/book.xlsx"), ["MAP", "Notes", "Frame 1", "Gen 0", "Population"]);
        assert_eq!(folder.faults("saved/book.xlsx --package-only").unwrap_or_default(), [""; 0]);
        folder.ok("render room.txt -o saved/compiled.xlsx");
    }
}

#[test]
fn a_frame_is_still_ours_after_libreoffice_has_blurred_its_colours() {
    let folder = Folder::new();
    let own_colours: String = (0..40).map(|n| format!("@{:06X},", n * 0x050709 + 0x102030)).collect();
    folder.book("book.xlsx", &[("Mine", &own_colours)]);
    let line = format!("render '{}' --into", project("workbooks/grid.xlsx"));
    folder.ok(&format!("{line} book.xlsx"));
    if folder.save_in_office("book.xlsx", "xlsx") {
        folder.write("painted.xlsx", folder.read("saved/book.xlsx"));
        folder.ok(&format!("{line} saved/book.xlsx"));
        let mut painted = umya_spreadsheet::reader::xlsx::read(folder.path("painted.xlsx")).unwrap();
        let mut save = |colour: Option<&str>| {
            colour.inspect(|colour| {
                _ = painted.sheet_by_name_mut("RENDER").unwrap().style_mut("C3").set_background_color(*colour)
            });
            umya_spreadsheet::writer::xlsx::write(&painted, folder.path("painted.xlsx")).unwrap();
        };
        save(None);
        folder.ok(&format!("{line} painted.xlsx"));
        save(Some("FF3F3A44"));
        folder.fails(&format!("{line} painted.xlsx"), 1, &["RENDER", "changed"]);
    }
}

#[test]
fn a_frame_that_was_painted_or_written_on_is_refused() {
    let edits: [fn(String) -> String; 2] = [
        |text| text.replacen("<c r=\"C3\" s=\"", "<c r=\"C3\" s=\"0\" x=\"", 1),
        |text| text.replacen("/><c r=\"C3\"", "><v>7</v></c><c r=\"C3\"", 1),
    ];
    for edit in edits {
        let folder = with_map();
        for (line, book) in
            [("render book.xlsx --into book.xlsx", "book.xlsx"), ("render room.txt -o frame.xlsx", "frame.xlsx")]
        {
            folder.ok(line);
            folder.edit_parts(book, |_, text| if text.contains("fitToPage") { edit(text) } else { text });
            folder.fails(line, 1, &["RENDER", "changed", "--force"]);
            folder.ok(&format!("{line} --force"));
        }
    }
}

#[test]
fn a_comment_or_a_drawing_on_our_sheet_is_the_users_work() {
    let folder = Folder::new();
    let additions: [fn(&mut umya_spreadsheet::Worksheet, &Folder); 2] = [
        |sheet, _| {
            let mut comment = umya_spreadsheet::Comment::default();
            comment.new_comment("C3").set_text_string("mine");
            sheet.add_comments(comment);
        },
        |sheet, folder| {
            let mut image = umya_spreadsheet::Image::default();
            image.new_image(folder.path("logo.png").to_str().unwrap(), Default::default());
            sheet.add_image(image);
        },
    ];
    folder.ok("render room.txt --size 4x4 --scale 1 -o logo.png");
    let resave = |edit: &dyn Fn(&mut umya_spreadsheet::Worksheet)| {
        folder.ok("render room.txt --size 8x6 -o a.xlsx --force");
        let mut book = umya_spreadsheet::reader::xlsx::read(folder.path("a.xlsx")).unwrap();
        edit(book.sheet_by_name_mut("RENDER").unwrap());
        umya_spreadsheet::writer::xlsx::write(&book, folder.path("a.xlsx")).unwrap();
    };
    resave(&|_| {});
    folder.ok("render room.txt -o a.xlsx");
    for add in additions {
        resave(&|sheet| add(sheet, &folder));
        for output in ["-o", "--into"] {
            folder.fails(&format!("render room.txt {output} a.xlsx"), 1, &["RENDER", "was changed", "--force"]);
        }
    }
}

#[test]
fn two_screens_in_one_workbook_are_refused_as_our_own_doing() {
    let folder = with_map();
    folder.ok("export book.xlsx --spin --size 8x6 --flipbook --into book.xlsx");
    folder.fails("compile book.xlsx --size 8x6 --into book.xlsx", 1, &["another command", "Screen", "-o"]);
}

#[test]
fn the_users_work_is_never_replaced() {
    let folder = with_map();
    folder.fails("render room.txt -o book.xlsx", 1, &["sheet MAP", "--force"]);
    folder.fails("render book.xlsx -o ./book.xlsx --force", 1, &["input", "--into"]);
    folder.fails("new grid -o book.xlsx", 1, &["--force"]);
    folder.book("book.xlsx", &[("render", "mine"), ("Frame 1", "")]);
    folder.fails("render room.txt --into book.xlsx", 1, &["in the way"]);
    folder.ok("export room.txt --spin --frames 1 --into book.xlsx");
    for lock in ["~$book.xlsx", ".~lock.book.xlsx#"] {
        folder.write(lock, "");
        folder.fails("export room.txt --into book.xlsx --force", 1, &["open in a spreadsheet program"]);
        std::fs::remove_file(folder.path(lock)).unwrap();
    }
}

#[test]
fn a_sheet_that_a_formula_needs_is_not_removed() {
    let folder = with_map();
    folder.ok("life room.txt -n 12 --into book.xlsx");
    folder.edit_parts("book.xlsx", |part, text| {
        if part.ends_with("/sheet2.xml") {
            text.replace("</row>", "<c r=\"B1\"><f>SUM('Gen 10'!A1:G6)</f><v>0</v></c></row>")
        } else {
            text
        }
    });
    folder.ok("life room.txt -n 10 --into book.xlsx");
    folder.fails("life room.txt -n 1 --into book.xlsx", 1, &["Gen 10", "a formula on Notes", "--force"]);
}

#[test]
fn names_that_count_sheets_follow_them() {
    let folder = with_map();
    folder.ok("export room.txt --spin --frames 3 --into book.xlsx");
    // As if the user had dragged Notes to the end, selected it, and given it a name of its own.
    folder.edit_parts("book.xlsx", |_, text| {
        let notes = "<sheet name=\"Notes\" sheetId=\"2\" r:id=\"rId2\"/>";
        let moved = text
            .replace(notes, "")
            .replace("</sheets>", &format!("{notes}</sheets>"))
            .replace("<workbookView ", "<workbookView activeTab=\"4\" ");
        let moved = (2..5).fold(moved, |text, id| {
            text.replace(&format!("localSheetId=\"{id}"), &format!("localSheetId=\"{}", id - 1))
        });
        moved.replace(
            "<definedNames>",
            "<definedNames><definedName name=\"Mine\" localSheetId=\"4\">Notes!$A$1</definedName>",
        )
    });
    folder.ok("export room.txt --spin --frames 1 --into book.xlsx");
    let workbook = String::from_utf8(folder.parts("book.xlsx").remove("xl/workbook.xml").unwrap()).unwrap();
    assert_eq!(folder.sheet_names("book.xlsx"), ["MAP", "Frame 1", "Notes"]);
    assert!(workbook.contains("activeTab=\"2\"") && workbook.contains("\"Mine\" localSheetId=\"2\""), "{workbook}");
}

#[test]
fn macros_links_and_permissions_stay() {
    let folder = Folder::new();
    folder.write("vbaProject.bin", b"\xD0\xCF\x11\xE0 not really a macro");
    folder.book_with("book.xlsm", |book| {
        fill_sheet(book.add_vba_project(folder.path("vbaProject.bin")).unwrap().add_worksheet(), (0, 0), &csv(ROOM))
    });
    let before = folder.parts("book.xlsm");
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
        std::fs::set_permissions(folder.path("book.xlsm"), std::fs::Permissions::from_mode(0o640)).unwrap();
        symlink("book.xlsm", folder.path("link.xlsm")).unwrap();
        folder.ok("render link.xlsm --into link.xlsm");
        assert!(
            folder.path("link.xlsm").is_symlink()
                && folder.path("book.xlsm").metadata().unwrap().mode() & 0o777 == 0o640
        );
    }
    folder.ok("export book.xlsm --flipbook --into book.xlsm");
    assert_only_added_to(&before, &folder.parts("book.xlsm"));
    assert_eq!(folder.faults("book.xlsm --package-only").unwrap_or_default(), [""; 0]);
}
