//! Bad input gets a clear error, and leaves every file as it was.

use crate::support::*;

#[test]
fn a_wrong_file_or_call_is_explained() {
    let folder = Folder::new();
    folder.book("empty.xlsx", &[("MAP", "")]);
    folder.book("slip.xlsx", &[("MAP", &csv(ROOM)), ("PALETTE", "#000000,red,#FFFFFF")]);
    folder.ok("compile room.txt --size 4x4 -o compiled.xlsx");
    folder.write("two.txt", ROOM.replace('2', "P"));
    folder.write("noise.xlsx", (0..999).map(|n| (n * 7 % 256) as u8).collect::<Vec<_>>());
    folder.write("words.xlsx", "this is not a workbook");
    let whole = std::fs::read(project("workbooks/grid.xlsx")).unwrap();
    folder.write("cut.xlsx", &whole[..whole.len() / 2]);
    let sheet_at = whole.windows(10).position(|name| name == b"sheet1.xml").unwrap();
    folder.write("damaged.xlsx", [&whole[..sheet_at + 600], &[0; 40], &whole[sheet_at + 640..]].concat());
    let cases: [(&str, i32, &[&str]); 20] = [
        ("render slip.xlsx", 1, &["PALETTE!B1", "not a colour"]),
        ("render compiled.xlsx", 1, &["runs by itself"]),
        ("render missing.xlsx", 1, &["missing.xlsx", "no such file"]),
        ("render noise.xlsx", 1, &["not a workbook"]),
        ("render words.xlsx", 1, &["not a workbook"]),
        ("render cut.xlsx", 1, &["cut short"]),
        ("render damaged.xlsx", 1, &["damaged"]),
        ("render empty.xlsx", 1, &["sheet MAP", "empty"]),
        ("render empty.xlsx --sheet Other", 1, &["no sheet", "MAP"]),
        ("render two.txt", 1, &["E3", "second player", "C3"]),
        ("render room.txt --pos 0.5,0.5", 1, &["A1", "inside a wall"]),
        ("render room.txt --size 0x10", 2, &["--size"]),
        ("render room.txt --size 99999x99999", 2, &["limit"]),
        ("render room.txt --moves 'forward 2, jump'", 2, &["\"jump\" is not a move"]),
        ("render room.txt --moves w99999999999", 2, &["limit"]),
        ("export room.txt --frames 99999999999", 2, &["limit"]),
        ("export room.txt --spin --from 900", 2, &["no frame 900"]),
        ("export room.txt --spin -o a.png", 2, &["{n}"]),
        ("render room.txt -o a.txt", 2, &[".xlsx"]),
        ("play room.txt", 1, &["needs a terminal"]),
    ];
    cases.into_iter().for_each(|(line, status, parts)| folder.fails(line, status, parts));
    assert_eq!(folder.check("missing.xlsx")["problems"][0]["cause"], "no such file");
}

#[test]
fn nesting_and_unpacked_size_have_limits() {
    let folder = Folder::new();
    folder.book("deep.xlsx", &[("MAP", &csv(ROOM))]);
    let mut huge = folder.read("deep.xlsx");
    folder.edit_parts("deep.xlsx", |_, text| {
        text.replace("<fonts", &format!("{}{}<fonts", "<a>".repeat(100_000), "</a>".repeat(100_000)))
    });
    folder.fails("render deep.xlsx", 1, &["nesting", "limit of 100"]);
    let name_at = huge.windows(24).rposition(|name| name == b"xl/worksheets/sheet1.xml").unwrap();
    huge[name_at - 22..name_at - 18].copy_from_slice(&0xF000_0000u32.to_le_bytes());
    folder.write("huge.xlsx", huge);
    folder.fails("render huge.xlsx", 1, &["unpacked size", "limit"]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    folder.write("map.csv", csv(ROOM).replace('2', "\x1b["));
    let missing = printed(&folder.command("render").arg("=<&\x1b[2J.xlsx").output().unwrap());
    for said in [folder.ok("check map.csv"), missing] {
        assert!(!said.contains('\x1b') && said.contains("\\u{1b}["), "{said}");
    }
}

#[test]
fn help_offers_only_what_works() {
    let folder = Folder::new();
    assert!(folder.ok("export --help").contains("{n} in") && folder.ok("manual").contains("{n} in"));
    folder.fails("new life -o a.csv", 2, &["ends in .xlsx"]);
    folder.fails("check room.txt -o a.xlsx", 2, &["--sectors"]);
    folder.write("walls.csv", "X1,Y1,X2,Y2,Kind\n0,0,4,0,hedge\n4,0,4,4,\n");
    folder.fails("render walls.csv", 1, &["E2", "type wall or door"]);
}

#[test]
fn an_input_alone_with_a_flag_for_frames_is_exported() {
    let folder = Folder::new();
    for flag in ["--spin", "--tour", "--frames=3"] {
        folder.ok(&format!("room.txt {flag} --scale 1 -o alone.gif"));
        folder.ok(&format!("export room.txt {flag} --scale 1 -o told.gif"));
        assert!(folder.read("alone.gif") == folder.read("told.gif"), "{flag}");
    }
    assert_eq!(folder.render("room.txt --moves 'up 2, down'"), folder.render("room.txt --moves 'w2 s'"));
}

#[test]
fn a_recording_from_a_later_format_says_so() {
    let folder = Folder::new();
    folder.write("run.txt", "sheetcast recording 99\nforward\n");
    folder.fails("render room.txt --moves @run.txt", 1, &["line 1", "version"]);
}

#[test]
fn each_fault_has_its_cause() {
    use sheetcast::{Fault, Job};
    let folder = Folder::new();
    folder.book("mine.xlsx", &[("Mine", "1")]);
    folder.book("open.xlsx", &[("Mine", "1")]);
    folder.write("~$open.xlsx", "");
    std::fs::create_dir(folder.path("folder.png")).unwrap();
    let mut locked = cfb::CompoundFile::create(std::io::Cursor::new(vec![])).unwrap();
    locked.create_stream("EncryptedPackage").unwrap();
    let read = |name: &str, bytes: &[u8]| Job::render(name).with_file(name, bytes).film().map(drop);
    let room = || Job::render(folder.path("room.txt"));
    let two_boards = "0,1,0,,,,0,1,0\n0,1,0,,,,0,1,0\n0,1,0,,,,0,1,0\n";
    let cases = [
        (Fault::Call, room().set("fov", 999).map(drop)),
        (Fault::Unreadable, read("a.bin", &[1, 2, 3, 4])),
        (Fault::Damaged, read("a.xlsx", &folder.read("mine.xlsx")[..900])),
        (Fault::Password, read("a.xlsx", &locked.into_inner().into_inner())),
        (Fault::Content, read("a.txt", ROOM.replace('2', "P").as_bytes())),
        (Fault::Ambiguous, Job::life("a.csv").with_file("a.csv", two_boards).film().map(drop)),
        (Fault::Limit, read("a.rle", b"x = 1, y = 1, rule = B3/S23:T900000,900000\no!")),
        (Fault::Refused, room().save(folder.path("mine.xlsx")).map(drop)),
        (Fault::Busy, room().save_into(folder.path("open.xlsx")).map(drop)),
        (Fault::Unwritable, room().save(folder.path("folder.png")).map(drop)),
    ];
    for (fault, result) in cases {
        let problem = result.expect_err(&format!("{fault:?}"));
        assert_eq!(problem.fault(), fault, "{problem}");
    }
}
