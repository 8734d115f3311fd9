//! Files that users stored with a release. These fixtures are never remade: every later version must open them alike.

use sheetcast::Job;

use crate::support::*;

#[test]
fn stored_workbooks_and_recordings_give_the_frames_that_they_gave() {
    let folder = Folder::new();
    let crc = |(input, flags): (&str, &str)| {
        let frames = folder.frames(
            Job::export,
            &project(&format!("tests/fixtures/{input}")),
            &format!("frames=12 '{}'", flags.replace('@', &format!("@{}/", project("tests/fixtures")))),
        );
        format!(
            "{input} {flags} {:08x}\n",
            crc32fast::hash(
                &frames
                    .concat()
                    .concat()
                    .into_iter()
                    .flat_map(|colour| colour.unwrap_or(u32::MAX).to_le_bytes())
                    .collect::<Vec<u8>>()
            )
        )
    };
    let runs = [
        ("grid.xlsx", "moves=w4a90w2"),
        ("segments.xlsx", "moves=w5d90"),
        ("dungeon.xlsx", "moves=@dungeon-run.txt"),
        ("life.xlsx", "edge=dead"),
        ("tiles.xlsx", "moves=dewww"),
        ("match.xlsx", "moves=f6"),
    ];
    assert_eq!(
        runs.map(crc).concat(),
        std::fs::read_to_string(project("tests/fixtures/frames.txt")).unwrap().replace('\r', "")
    );
}

#[test]
fn sheets_that_a_release_wrote_are_still_known_as_ours() {
    let folder = Folder::new();
    folder.copy_in(&project("tests/fixtures/generations.xlsx"), "book.xlsx");
    // Any change to the file means that each sheet must be known by its digest.
    folder.edit_parts("book.xlsx", |_, text| text + "\n");
    folder.ok("life room.txt -n 0 --into book.xlsx");
    assert_eq!(folder.sheet_names("book.xlsx"), ["Gen 0", "Population"]);
}

#[test]
fn a_recording_from_a_later_format_says_so() {
    let folder = Folder::new();
    folder.write("run.txt", "sheetcast recording 99\nforward\n");
    folder.fails("render room.txt --moves @run.txt", 1, &["line 1", "version"]);
}
