//! Files as the system has them: inputs that an output would replace, runs that meet, access lists, and pipes.

use sheetcast::{Fault, Job};

use crate::support::*;

fn tiled_map(picture: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
<tileset firstgid="1" name="a" tilewidth="4" tileheight="4" columns="1"><image source="{picture}" width="4" height="4"/></tileset>
<layer id="1" name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    )
}

#[test]
fn no_output_replaces_a_file_that_the_job_reads() {
    let folder = Folder::new();
    folder.ok("export room.txt --spin --frames 2 --size 4x4 --scale 1 -o pics/{n}.png");
    let before = folder.read("pics/0002.png");
    folder.write("map.tmx", tiled_map("pics/0002.png"));
    folder.write("0001.rle", "x = 3, y = 1\n3o!\n");
    for line in [
        "export pics -o pics/{n}.png --force",
        "render pics -o pics/../pics/0002.png",
        "render map.tmx -o pics/0002.png",
        "life 0001.rle -n 2 -o {n}.rle",
    ] {
        folder.fails(line, 1, &["this is an input"]);
    }
    let film = Job::render(folder.path("map.tmx")).film().unwrap();
    assert_eq!(film.save(folder.path("pics/0002.png")).unwrap_err().fault(), Fault::Refused);

    let from_picture = |output: &str| {
        let input = std::fs::File::open(folder.path("pics/0002.png")).unwrap();
        folder.command(&format!("render - -o {output}")).stdin(input).output().unwrap()
    };
    assert!(printed(&from_picture("pics/0002.png")).contains("this is an input"));
    assert!(from_picture("pics/0001.png").status.success());
    assert_eq!(folder.read("pics/0002.png"), before);
    for _ in 0..2 {
        folder.ok("export pics -o pics/all.gif");
    }
}

#[test]
fn moves_can_come_from_standard_input() {
    let folder = Folder::new();
    folder.write("moves.txt", "left 40\n");
    let moves = std::fs::File::open(folder.path("moves.txt")).unwrap();
    assert!(
        folder.command("render room.txt --moves @- --scale 1 -o a.png").stdin(moves).output().unwrap().status.success()
    );
    assert_eq!(folder.image("a.png"), folder.render("room.txt --moves a40"));
}

#[test]
fn runs_into_one_workbook_take_turns_and_all_their_sheets_stay() {
    let folder = Folder::new();
    for _ in 0..8 {
        folder.book("book.xlsx", &[("MAP", &csv(ROOM))]);
        let lines = ["render book.xlsx", "export book.xlsx --spin --frames 1", "life room.txt -n 0"];
        std::thread::scope(|scope| {
            for line in lines {
                let folder = &folder;
                scope.spawn(move || folder.ok(&format!("{line} --into book.xlsx")));
            }
        });
        let mut names = folder.sheet_names("book.xlsx");
        names.sort();
        assert_eq!(names, ["Frame 1", "Gen 0", "MAP", "Population", "RENDER"]);
        assert_eq!(folder.files(), ["book.xlsx", "room.txt"]);
    }
}

#[test]
fn a_workbook_with_odd_lists_takes_frames_soundly() {
    const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    let folder = Folder::new();
    let drawn = folder.render("room.txt --size 4x4");
    let styles = [
        format!(r#"<styleSheet xmlns="{MAIN}"/>"#),
        format!(r#"<x:styleSheet xmlns:x="{MAIN}" />"#),
        format!(r#"<styleSheet xmlns="{MAIN}"><fonts/><fills count="0" /><!-- </cellXfs> --><dxfs/></styleSheet>"#),
    ];
    for styles in styles {
        folder.book("book.xlsx", &[("Mine", "1")]);
        folder.edit_parts("book.xlsx", |part, text| match part {
            "xl/styles.xml" => styles.clone(),
            "[Content_Types].xml" => {
                let kind = r#"ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#;
                let each = ["/_rels/.rels", "/xl/_rels/workbook.xml.rels"]
                    .map(|part| format!(r#"<Override PartName="{part}" {kind}"#));
                text.replace(&format!(r#"<Default Extension="rels" {kind}"#), &each.concat())
            }
            _ => text,
        });
        folder.ok("render room.txt --size 4x4 --into book.xlsx");
        folder.ok("life room.txt -n 1 --into book.xlsx");
        let parts = folder.parts("book.xlsx");
        for (name, bytes) in &parts {
            assert!(roxmltree::Document::parse(str::from_utf8(bytes).unwrap()).is_ok(), "{name}");
        }
        assert!(str::from_utf8(&parts["[Content_Types].xml"]).unwrap().contains(r#"Extension="rels""#));
        assert_eq!(folder.render("book.xlsx --sheet RENDER"), drawn);
        assert_eq!(folder.faults("book.xlsx --package-only").unwrap_or_default(), [""; 0]);
    }
}

#[test]
fn a_note_names_a_file_that_a_tiled_map_reads_from_outside_its_folder() {
    let folder = Folder::new();
    for name in ["private.png", "maps/art/tile.png"] {
        folder.ok(&format!("render room.txt --size 4x4 --scale 1 -o {name}"));
    }
    folder.write("maps/map.tmx", tiled_map("../private.png"));
    let said = folder.ok("render maps/map.tmx");
    assert!(said.contains("private.png") && said.contains("outside its folder"), "{said}");
    folder.write("maps/map.tmx", tiled_map("art/../art/tile.png"));
    assert!(!folder.ok("render maps/map.tmx").contains("outside"));
}

#[cfg(unix)]
mod unix {
    use super::*;

    #[test]
    fn a_file_that_names_a_pipe_or_a_device_does_not_hang_us() {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("pics")).unwrap();
        assert!(folder.program("mkfifo", "box.mtl pics/1.png pipe.xlsx").status().unwrap().success());
        folder.write("box.obj", format!("mtllib box.mtl\n{}", crate::segments::BOX_MESH));
        folder.ok("render box.obj -o box.png");
        folder.write("pipe.tmx", tiled_map("pics/1.png"));
        folder.write("device.tmx", tiled_map("/dev/zero"));
        for line in [
            "render pics",
            "render pipe.tmx",
            "render device.tmx",
            "render room.txt --into pipe.xlsx",
            "render room.txt -o pipe.xlsx",
        ] {
            let output = folder.command(line).output().unwrap();
            assert!(
                output.status.code() == Some(1) && printed(&output).contains("device"),
                "{line}: {}",
                printed(&output)
            );
        }
    }

    #[test]
    fn a_pipe_that_the_user_names_is_read() {
        let folder = Folder::new();
        assert!(folder.program("mkfifo", "pipe.txt").status().unwrap().success());
        let pipe = folder.path("pipe.txt");
        std::thread::spawn(move || std::fs::write(pipe, ROOM));
        folder.ok("pipe.txt --scale 1 -o piped.png");
        assert_eq!(folder.image("piped.png"), folder.render("room.txt"));
    }

    /// An access list as Linux stores it: the owner may write, user 12345 may read, and the group and others may not.
    #[cfg(target_os = "linux")]
    fn access_list() -> Vec<u8> {
        let entries: [(u16, u16, u32); 5] = [(1, 6, !0), (2, 4, 12345), (4, 0, !0), (0x10, 4, !0), (0x20, 0, !0)];
        let mut bytes = 2u32.to_le_bytes().to_vec();
        for (tag, rights, id) in entries {
            bytes.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        bytes
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_access_list_and_attributes_stay_and_none_is_gained() {
        const LIST: &str = "system.posix_acl_access";
        let folder = Folder::new();
        let book = folder.path("book.xlsx");
        folder.book("book.xlsx", &[("Mine", "1")]);
        folder.book("plain.xlsx", &[("Mine", "1")]);
        let set = xattr::set(&book, LIST, &access_list()).and_then(|()| xattr::set(&book, "user.origin", b"mail"));
        if !has("a temporary folder with access lists and attributes", set.is_ok()) {
            return;
        }
        folder.ok("render room.txt --into book.xlsx");
        assert_eq!(xattr::get(&book, LIST).unwrap(), Some(access_list()));
        assert_eq!(xattr::get(&book, "user.origin").unwrap().unwrap(), b"mail");

        xattr::set(folder.path(""), "system.posix_acl_default", &access_list()).unwrap();
        folder.ok("render room.txt --into plain.xlsx");
        assert_eq!(xattr::get(folder.path("plain.xlsx"), LIST).unwrap(), None);
    }
}

#[cfg(windows)]
mod windows {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    const SHARE_READ: u32 = 1;
    const SHARE_WRITE: u32 = 2;

    fn hold(folder: &Folder, sharing: u32) -> std::fs::File {
        std::fs::File::options().read(true).share_mode(sharing).open(folder.path("book.xlsx")).unwrap()
    }

    #[test]
    fn a_file_that_another_program_holds_is_busy_and_can_still_be_read() {
        let folder = Folder::new();
        folder.book("book.xlsx", &[("MAP", &csv(ROOM))]);
        // As Excel holds it, which stops the write; and as a scanner may, which stops only the rename.
        for sharing in [SHARE_READ, SHARE_READ | SHARE_WRITE] {
            let _held = hold(&folder, sharing);
            assert_eq!(folder.render("book.xlsx"), folder.render("room.txt"));
            folder.fails("render room.txt --into book.xlsx", 1, &["open in another program"]);
            let problem = Job::render(folder.path("room.txt")).save_into(folder.path("book.xlsx")).unwrap_err();
            assert_eq!(problem.fault(), Fault::Busy);
        }
    }

    #[test]
    fn a_rename_that_is_blocked_for_a_moment_is_tried_again() {
        let folder = Folder::new();
        folder.book("book.xlsx", &[("Mine", "1")]);
        let held = hold(&folder, SHARE_READ | SHARE_WRITE);
        let mut run = folder.command("render room.txt --size 4x4 --into book.xlsx").spawn().unwrap();
        let is_written =
            |name: &String| name.ends_with(".tmp") && folder.path(name).metadata().is_ok_and(|about| about.len() > 0);
        while !folder.files().iter().any(is_written) {
            assert!(run.try_wait().unwrap().is_none());
        }
        std::thread::sleep(std::time::Duration::from_millis(100));
        drop(held);
        assert!(run.wait().unwrap().success());
        assert_eq!(folder.sheet_names("book.xlsx"), ["Mine", "RENDER"]);
    }

    #[test]
    fn a_map_that_names_a_device_does_not_hang_us() {
        let folder = Folder::new();
        for device in ["CON", r"\\.\NUL"] {
            folder.write("map.tmx", tiled_map(device));
            folder.fails("render map.tmx", 1, &[]);
        }
    }
}
