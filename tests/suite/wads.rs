//! Levels in UDMF, and PWADs with their IWAD. The answer is Freedoom's own level, in Doom's binary format.

use std::fmt::Write;

use proptest::prelude::*;
use serde_json::{Value, json};
use sheetcast::Job;
use sheetcast::page::Workspace;

use crate::doom::freedoom;
use crate::support::*;

type Lumps = Vec<(String, Vec<u8>)>;

const VIEWS: &str = "spin=yes frames=4 size=64x40";
/// The room of `segments::wad`, with a `|` wherever spaces and comments may go.
const ROOM_TEXT: &str = r#"|namespace|=|"Doom"|;|editor|=|"a \"{;}\" // b\\"|;|
    thing|{|x|=|128.0|;|y|=|1.28e2|;|angle|=|90|;|type|=|1|;|}|
    thing{x=20;y=20;type=3001;skill3=true;single=TRUE;} thing{x=30;y=20;type=3004;skill1=true;single=true;}
    vertex{x=-0.0;y=0;} vertex{x=0;y=0x100;} vertex{x=0400;y=+256;} vertex{x=256.;y=0;} vertex{x=100;y=192;}
    vertex{x=120;y=192;}|future|{|x|=|unknown|;|}|
    linedef{v1=0;v2=1;sidefront=0;blocking=true;} linedef{v1=1;v2=2;sidefront=0;sideback=-1;}
    linedef{v1=2;v2=3;sidefront=0;} linedef{v1=3;v2=0;sidefront=0;} linedef{v1=4;v2=5;sidefront=0;}
    sidedef{sector=0;} sector{heightceiling=128;lightlevel=0;texturefloor="-";textureceiling="-";}|"#;

fn lumps_of(wad: &[u8]) -> Lumps {
    let number = |at: usize| u32::from_le_bytes(wad[at..at + 4].try_into().unwrap()) as usize;
    let lump = |entry: usize| (name(&wad[entry + 8..]), wad[number(entry)..][..number(entry + 4)].to_vec());
    (0..number(4)).map(|index| lump(number(8) + 16 * index)).collect()
}

fn name(bytes: &[u8]) -> String {
    bytes[..8].iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

fn pwad(lumps: &[(String, Vec<u8>)]) -> Vec<u8> {
    let (mut body, mut directory) = (vec![], vec![]);
    for (name, bytes) in lumps {
        directory.extend([12 + body.len(), bytes.len()].into_iter().flat_map(|number| (number as u32).to_le_bytes()));
        directory.extend(format!("{name:\0<8}").bytes());
        body.extend_from_slice(bytes);
    }
    [b"PWAD", &(lumps.len() as u32).to_le_bytes()[..], &(12 + body.len() as u32).to_le_bytes(), &body, &directory]
        .concat()
}

/// A binary level is its marker and ten lumps.
fn level_of(iwad: &str, level: &str) -> Lumps {
    lumps_of(&std::fs::read(iwad).unwrap()).into_iter().skip_while(|(name, _)| name != level).take(11).collect()
}

fn udmf_wad(level: &str, text: impl Into<Vec<u8>>) -> Vec<u8> {
    pwad(&[(level.into(), vec![]), ("TEXTMAP".into(), text.into()), ("ENDMAP".into(), vec![])])
}

/// Converts a binary level as the UDMF standard says, and leaves out every value that is the default.
fn as_udmf(level: &Lumps) -> String {
    let records = |lump: &str, size| level.iter().find(|(name, _)| name == lump).unwrap().1.chunks(size);
    let word = |record: &[u8], index: usize| i16::from_le_bytes([record[2 * index], record[2 * index + 1]]);
    let field =
        |key: &str, value: i16, default| if value == default { String::new() } else { format!("{key} = {value};\n") };
    let picture = |key: &str, bytes: &[u8]| format!("{key} = {:?};\n", name(bytes).to_lowercase());
    let flags = |bits: i16, keys: &[(i16, &str)]| -> String {
        keys.iter().filter(|(bit, _)| bits & bit != 0).map(|(_, key)| format!("{key} = true;\n")).collect()
    };
    let mut text = "namespace = \"doom\";\n".to_owned();
    let mut block = |kind: &str, fields: &[String]| writeln!(text, "{kind}\n{{\n{}}}", fields.concat()).unwrap();
    let point = |record: &[u8]| format!("x = {}.000;\ny = {}.000;\n", word(record, 0), word(record, 1));
    for thing in records("THINGS", 10) {
        let skills =
            flags(word(thing, 4), &[(1, "skill1"), (1, "skill2"), (2, "skill3"), (4, "skill4"), (4, "skill5")]);
        let modes = flags(!word(thing, 4), &[(16, "single"), (32, "dm"), (64, "coop")]);
        block(
            "thing",
            &[point(thing), field("angle", word(thing, 2), 0), field("type", word(thing, 3), -1), skills, modes],
        );
    }
    for line in records("LINEDEFS", 14) {
        let keys = [
            ("v1", 0, -1),
            ("v2", 1, -1),
            ("special", 3, 0),
            ("id", 4, 0),
            ("arg0", 4, 0),
            ("sidefront", 5, -1),
            ("sideback", 6, -1),
        ];
        let numbers = keys.map(|(key, index, default)| field(key, word(line, index), default)).concat();
        let bits = [(1, "blocking"), (2, "blockmonsters"), (4, "twosided"), (8, "dontpegtop"), (16, "dontpegbottom")];
        block("linedef", &[numbers, flags(word(line, 2), &bits)]);
    }
    for side in records("SIDEDEFS", 30) {
        let keys = [("offsetx", 0, 0), ("offsety", 1, 0), ("sector", 14, -1)];
        let numbers = keys.map(|(key, index, default)| field(key, word(side, index), default)).concat();
        let pictures = [("texturetop", 4), ("texturebottom", 12), ("texturemiddle", 20)];
        let pictures = pictures.into_iter().filter(|&(_, at)| name(&side[at..]) != "-");
        block("sidedef", &[numbers, pictures.map(|(key, at)| picture(key, &side[at..])).collect()]);
    }
    for vertex in records("VERTEXES", 4) {
        block("vertex", &[point(vertex)]);
    }
    for sector in records("SECTORS", 26) {
        let keys = [
            ("heightfloor", 0, 0),
            ("heightceiling", 1, 0),
            ("lightlevel", 10, 160),
            ("special", 11, 0),
            ("id", 12, 0),
        ];
        let numbers = keys.map(|(key, index, default)| field(key, word(sector, index), default)).concat();
        block("sector", &[numbers, picture("texturefloor", &sector[4..]), picture("textureceiling", &sector[12..])]);
    }
    text
}

fn room() -> String {
    ROOM_TEXT.replace('|', " ")
}

fn imported(wad: Vec<u8>) -> Result<Vec<u8>, sheetcast::Problem> {
    let mut workbook = vec![];
    Job::import("a.wad").with_file("a.wad", wad).write_to(&mut workbook, "xlsx")?;
    Ok(workbook)
}

#[test]
fn a_level_in_udmf_draws_plays_and_imports_as_the_binary_one_does() {
    let (folder, Some(first), Some(second)) = (Folder::new(), freedoom(1), freedoom(2)) else { return };
    for (iwad, level) in [(&first, "E1M1"), (&second, "MAP15")] {
        folder.write("text.wad", udmf_wad(level, as_udmf(&level_of(iwad, level))));
        let tour = "tour=yes god=yes frames=12";
        let frames = folder.frames(Job::export, "text.wad", &format!("{tour} iwad={iwad}"));
        assert!(frames == folder.frames(Job::export, iwad, &format!("{tour} level={level}")), "{level}");
        folder.ok(&format!("import text.wad --iwad {iwad} --force -o text.xlsx"));
        folder.ok(&format!("import {iwad} --level {level} --force -o binary.xlsx"));
        assert!(folder.read("text.xlsx") == folder.read("binary.xlsx"), "{level}");
    }
}

#[test]
fn another_namespace_gives_its_geometry_and_says_what_was_left_out() {
    let folder = Folder::new();
    // Special 11 is Doom's exit, and Hexen's door.
    let text = room().replace("blocking=true;", "special=11;alpha=0.5;user_a=1;") + "thing{x=9;y=9;type=9001;}";
    folder.write("binary.wad", crate::segments::wad());
    folder.write("a.wad", udmf_wad("E1M1", text.replace("Doom", "ZDoom")));
    assert!(folder.frames(Job::export, "a.wad", VIEWS) == folder.frames(Job::export, "binary.wad", VIEWS));
    let said = folder.ok("check a.wad");
    for part in ["\"zdoom\"", "the actions of 1 line", "1 thing that Doom lacks", "1 extra field (\"alpha\")"] {
        assert!(said.contains(part), "{said}");
    }
    assert_reads(&folder.check("a.wad"), "things=1");
    folder.write("a.wad", udmf_wad("E1M1", text.replace("Doom", "Heretic")));
    assert_reads(&folder.check("a.wad"), "things=0");
}

#[test]
fn an_error_in_udmf_names_its_line() {
    let folder = Folder::new();
    for (text, cause) in [
        ("vertex { x = 1 y = 2; }", "expected ; but found \"y\""),
        ("vertex { x = 1;", "found the end"),
        ("vertex { x = 1; }", "this vertex has no y"),
        ("vertex { x = 1e99; y = 0; }", "x must be a number from"),
        ("vertex { x = nan; y = 0; }", "x must be a number from"),
        ("thing { x = 0; y = 0; type = 1; single = 1; }", "single must be true or false"),
        ("/* vertex", "comment is never closed"),
        ("a = \"b\\\";", "string is never closed"),
    ] {
        folder.write("a.wad", udmf_wad("MAP01", format!("namespace = \"doom\";\n\n{text}")));
        folder.fails("render a.wad", 1, &["a.wad", "line 3 of MAP01's TEXTMAP", cause]);
    }
    folder.write("a.wad", udmf_wad("MAP01", room().replace("v2=5", "v2=6")));
    folder.fails("render a.wad", 1, &["a vertex, side or sector that is not there"]);
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn spaces_comments_and_case_change_nothing(
        gaps in prop::collection::vec("[ \t\r\n]{0,2}(//[ -~é]{0,6}\n|/\\*[ a\"{;=/\n]{0,6}\\*/)?", 1..9),
        is_upper: bool,
    ) {
        let text = if is_upper { ROOM_TEXT.to_uppercase() } else { ROOM_TEXT.into() };
        let text: String = text.split('|').zip(gaps.iter().cycle()).flat_map(|(part, gap)| [part, gap]).collect();
        prop_assert!(imported(udmf_wad("E1M1", text)).unwrap() == imported(crate::segments::wad()).unwrap());
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn damaged_udmf_is_drawn_or_refused(
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9]{1,7}|[\"{};=/*\\\\é.ex]{0,2}"), 1..3),
    ) {
        let mut text = room().into_bytes();
        for (at, with) in edits {
            let at = at.index(text.len());
            text.splice(at..=at, with.bytes());
        }
        match Job::render("a.wad").with_file("a.wad", udmf_wad("E1M1", text)).set("size", "8x6").unwrap().film() {
            Ok(film) => prop_assert_eq!(film.frames().count(), 1),
            Err(problem) => prop_assert_eq!(problem.file(), Some("a.wad")),
        }
    }
}

#[test]
fn every_command_takes_a_pwads_art_from_its_iwad() {
    let (folder, Some(iwad)) = (Folder::new(), freedoom(2)) else { return };
    folder.write("a.wad", pwad(&level_of(&iwad, "MAP01")));
    assert!(folder.ok("check a.wad").contains("--iwad"));
    assert!(!folder.ok(&format!("check a.wad --iwad {iwad}")).contains("iwad"));
    for command in ["render", "export --spin --frames 2", "compile", "mystery --questions quiz.csv"] {
        // The two inputs have one name, since a workbook may hold it.
        let [patch, whole] = [Folder::new(), Folder::new()];
        patch.write("a.wad", folder.read("a.wad"));
        whole.copy_in(&iwad, "a.wad");
        for (folder, flag) in [(&patch, format!("--iwad {iwad}")), (&whole, String::new())] {
            folder.write("quiz.csv", "Question,Answer\n1+1,2\n2+2,4\n");
            folder.ok(&format!("{command} a.wad {flag} --size 8x6 -o out.xlsx"));
        }
        assert!(patch.read("out.xlsx") == whole.read("out.xlsx"), "{command}");
    }
}

#[test]
fn a_pwads_own_art_wins_and_its_patch_numbers_are_its_own() {
    let (folder, Some(iwad)) = (Folder::new(), freedoom(2)) else { return };
    let all = lumps_of(&std::fs::read(&iwad).unwrap());
    let reversed = |(name, bytes): &(String, Vec<u8>)| (name.clone(), bytes.iter().rev().copied().collect());
    let is_flat = |(_, bytes): &&(String, Vec<u8>)| bytes.len() == 4096;
    let flats = all.iter().skip_while(|(name, _)| name != "F_START").filter(is_flat);
    let art: Lumps = flats.chain(all.iter().filter(|(name, _)| name == "PLAYPAL")).map(reversed).collect();
    folder.write("merged.wad", pwad(&[all, art.clone()].concat()));
    let wanted = folder.frames(Job::export, "merged.wad", VIEWS);
    assert!(wanted != folder.frames(Job::export, &iwad, VIEWS));
    let empty_lists = ["PNAMES", "TEXTURE1"].map(|name| (name.to_owned(), vec![0; 4])).to_vec();
    for lumps in [[level_of(&iwad, "MAP01"), art.clone(), empty_lists].concat(), art] {
        folder.write("a.wad", pwad(&lumps));
        assert!(folder.frames(Job::export, "a.wad", &format!("{VIEWS} iwad={iwad}")) == wanted);
    }
}

#[test]
fn a_wrong_iwad_is_refused_and_only_a_flag_names_one() {
    let folder = Folder::new();
    folder.write("a.wad", crate::segments::wad());
    folder.write("b.wad", crate::segments::wad());
    folder.fails("render a.wad --iwad none.wad", 1, &["none.wad", "no such file"]);
    folder.fails("render a.wad --iwad room.txt", 1, &["room.txt", "not a Doom WAD"]);
    folder.fails("render a.wad --iwad b.wad", 1, &["b.wad", "no palette"]);
    folder.write("game.xlsx", pwad(&[("PLAYPAL".into(), vec![0; 768])]));
    folder.fails("render a.wad --iwad game.xlsx --force -o game.xlsx", 1, &["game.xlsx"]);
    folder.write("run.txt", "sheetcast recording 3\niwad: game.xlsx\n");
    folder.fails("render a.wad --moves @run.txt", 1, &["cannot name another file"]);
    folder.book("map.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "iwad,none.wad")]);
    assert_notes(&folder.check("map.xlsx"), "cannot be set on CONFIG");
    assert!(folder.ok("check room.txt --iwad game.xlsx").contains("--iwad has no effect"));
}

#[test]
fn the_page_takes_two_wads_as_a_pwad_and_its_iwad() {
    let (folder, Some(iwad)) = (Folder::new(), freedoom(2)) else { return };
    let mut workspace = Workspace::default();
    let mut ask = |request: Value, bytes| {
        let reply = workspace.answer(request.to_string().as_bytes(), bytes, &|_, _| {});
        (serde_json::from_str::<Value>(&reply.json).unwrap()["done"].take(), reply.bytes)
    };
    ask(json!({"file": {"name": "game.wad"}}), std::fs::read(&iwad).unwrap());
    ask(json!({"file": {"name": "level.wad"}}), pwad(&level_of(&iwad, "MAP01")));
    let (alone, _) = ask(json!({"choose": {"names": ["game.wad"]}}), vec![]);
    assert_eq!((&alone["input"], &alone["flags"]), (&json!("game.wad"), &json!({})));
    let call = json!({"input": "level.wad", "flags": {"iwad": "game.wad"}});
    for names in [["game.wad", "level.wad"], ["level.wad", "game.wad"]] {
        let (chosen, _) = ask(json!({"choose": {"names": names}}), vec![]);
        assert_eq!((&chosen["input"], &chosen["flags"]), (&call["input"], &call["flags"]));
    }
    ask(json!({"read": {"call": call, "view": {"isInPlay": false, "seed": 0}}}), vec![]);
    ask(json!({"accept": {}}), vec![]);
    let (about, workbook) = ask(json!({"sourceWorkbook": {"isWhole": false}}), vec![]);
    assert_eq!(about["unstored"], json!([]));
    folder.write("saved.xlsx", workbook);
    assert!(folder.frames(Job::export, "saved.xlsx", VIEWS) == folder.frames(Job::export, &iwad, VIEWS));
}
