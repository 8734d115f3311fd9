//! Several inputs in one call.

use crate::detection::MAZE;
use crate::support::*;

const SIZE: (u32, u32) = (12, 8);

/// `class` has two good maps, and between them a bad one.
fn class() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/ada.txt", MAZE);
    folder.write("class/bad.csv", "1,1,1,1,1\n1,P,,P,1\n1,1,1,1,1\n");
    folder.book("class/cy.xlsx", &[("MAP", &csv(ROOM))]);
    folder
}

/// Gives what it printed.
fn with_one_failure(folder: &Folder, line: &str) -> String {
    let output = folder.command(line).output().unwrap();
    let said = printed(&output);
    assert!(output.status.code() == Some(1) && said.contains("bad.csv") && said.contains("1 of 3"), "{line}: {said}");
    said
}

#[test]
fn a_bad_file_is_reported_and_the_rest_are_done() {
    for inputs in ["class", "class/*", "class/ada.txt class/bad.csv class/cy.*"] {
        let folder = class();
        with_one_failure(&folder, &format!("render {inputs} --scale 1 -o {{name}}.png"));
        assert_eq!(folder.files(), ["ada.png", "class", "cy.png", "room.txt"]);
        assert_eq!(folder.image("ada.png"), folder.render("class/ada.txt"));
        assert_eq!(folder.image("cy.png"), folder.render("class/cy.xlsx"));
    }
}

#[test]
fn each_command_writes_what_it_would_for_one_input() {
    let folder = class();
    for (command, flags) in [("export", "--spin --frames 2"), ("life", "-n 2"), ("compile", "--size 12x8")] {
        folder.ok(&format!("{command} class/ada.txt class/cy.xlsx {flags}"));
        for (stem, input) in [("ada", "class/ada.txt"), ("cy", "class/cy.xlsx")] {
            folder.ok(&format!("{command} {input} {flags} -o alone.xlsx --force"));
            assert!(folder.read(&format!("{stem}-{command}.xlsx")) == folder.read("alone.xlsx"), "{command} {stem}");
        }
    }
}

#[test]
fn check_gives_one_object_with_a_list_of_files() {
    let folder = class();
    let report = folder.check("class");
    let files = report["files"].as_array().unwrap();
    assert_reads(&files[0], "walls=39");
    assert_reads(&files[2], "walls=24");
    assert!(files.len() == 3 && files[1]["problems"][0]["cell"] == "D2", "{report}");
    assert!(report["problems"][0]["file"].as_str().unwrap().ends_with("bad.csv"));
    with_one_failure(&folder, "check class");
}

#[test]
fn a_gallery_has_a_sheet_for_each_and_can_be_added_to() {
    let folder = class();
    with_one_failure(&folder, "render class --size 12x8 -o all.xlsx");
    assert_eq!(folder.sheet_names("all.xlsx"), ["ada", "cy"]);
    folder.ok("render room.txt --size 12x8 --heading 30 --into all.xlsx --name Dee");
    folder.ok("render room.txt --size 12x8 --heading 200 --into all.xlsx --name ada");
    let mut names = folder.sheet_names("all.xlsx");
    names.sort();
    assert_eq!(names, ["Dee", "ada", "cy"]);
    for (sheet, input) in [("ada", "room.txt --heading 200"), ("cy", "class/cy.xlsx"), ("Dee", "room.txt --heading 30")]
    {
        assert_eq!(folder.fills("all.xlsx", sheet, SIZE), folder.render(&format!("{input} --size 12x8")), "{sheet}");
    }
    assert_eq!(folder.faults("all.xlsx").unwrap_or_default(), [""; 0]);
}

#[test]
fn a_name_does_not_take_a_sheet_of_someones_own() {
    let folder = class();
    folder.fails("render room.txt --into class/cy.xlsx --name map", 1, &["MAP"]);
    folder.fails("render room.txt --name a/b", 2, &["a/b"]);
    folder.book("stored.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "name,My level")]);
    folder.ok("render stored.xlsx -o out.xlsx");
    assert_eq!(folder.sheet_names("out.xlsx"), ["RENDER"]);
}

#[test]
fn no_output_replaces_another_or_an_input() {
    let folder = class();
    folder.fails("render class -o one.png", 2, &["{name}"]);
    folder.write("ada.txt", ROOM);
    let output = folder.command("render ada.txt class/ada.txt --scale 1 -o {name}.png").output().unwrap();
    assert!(output.status.code() == Some(1) && printed(&output).contains("also that of"));
    assert_eq!(folder.image("ada.png"), folder.render("room.txt"));

    let before = folder.read("class/cy.xlsx");
    for line in ["render room.txt class/cy.xlsx -o class/cy.xlsx", "render cy.txt class/cy.xlsx -o class/{name}.xlsx"] {
        folder.write("cy.txt", ROOM);
        assert!(!folder.command(&format!("{line} --force")).output().unwrap().status.success(), "{line}");
        assert!(folder.read("class/cy.xlsx") == before, "{line}");
    }
}

#[test]
fn a_second_run_does_not_read_what_the_first_wrote() {
    let folder = class();
    for _ in 0..2 {
        with_one_failure(&folder, "render class -o class/all.xlsx");
        assert_eq!(folder.sheet_names("class/all.xlsx"), ["ada", "cy"]);
    }
}

#[test]
fn a_folder_of_pictures_is_still_an_animation() {
    let folder = Folder::new();
    folder.ok("export room.txt --spin --frames 3 --size 12x8 --scale 1 -o clip/{n}.png");
    folder.write("clip/notes.txt", "Made on a Tuesday\n");
    folder.ok("export clip -o clip.xlsx");
    assert_eq!(folder.sheet_names("clip.xlsx"), ["Frame 1", "Frame 2", "Frame 3"]);
}
