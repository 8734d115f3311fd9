//! Each kind of workbook of formulas shows what the renderer draws: as stored, in IronCalc, and in Gnumeric.
//!
//! The stored picture is compared even where neither program is installed.

use super::screen::Screen;
use crate::support::*;

const BOOK: &str = "book.xlsx";

/// The picture and the status line, with no cell differing from its stored result or showing an error.
fn shown_in_ironcalc(folder: &Folder, screen: &Screen, entries: &[&str]) -> Option<(Image, String)> {
    let typing: String = entries.iter().map(|entry| format!(" --type '{entry}'")).collect();
    let report = folder.in_ironcalc(&format!("{BOOK} --read Screen --read Status{typing}"))?;
    assert!(report["differing"] == 0, "IronCalc differs in {} cells: {}", report["differing"], report["examples"]);
    assert_eq!(report["errors"], 0, "IronCalc shows errors after {entries:?}");
    Some((screen.image(&report["values"]["Screen"]), report["values"]["Status"][0][0].as_str().unwrap().to_owned()))
}

/// Makes an entry like `H5=2` in the XML of a sheet, over a cell that has a value.
fn put_number(folder: &Folder, name: &str, sheet: usize, entry: &str) {
    let (cell, number) = entry.split_once('=').unwrap();
    folder.edit_parts(name, |part, text| {
        if !part.ends_with(&format!("/sheet{}.xml", sheet + 1)) {
            return text;
        }
        let (before, rest) = text.split_once(&format!(r#"<c r="{cell}""#)).unwrap();
        format!(r#"{before}<c r="{cell}"><v>{number}</v></c>{}"#, rest.split_once("</c>").unwrap().1)
    });
}

fn shown_in_gnumeric(folder: &Folder, screen: &Screen, entries: &[&str]) -> Option<(Image, String)> {
    let (names, mut on_first_sheet) = (folder.sheet_names(BOOK), vec![]);
    folder.write("typed.xlsx", folder.read(BOOK));
    for (sheet, entry) in entries.iter().map(|entry| screen.by_address(entry)) {
        match names.iter().position(|name| name == sheet).unwrap() {
            0 => on_first_sheet.push(entry),
            // Gnumeric types only on the first.
            index => put_number(folder, "typed.xlsx", index, &entry),
        }
    }
    let is_here = folder.recalculate_in_gnumeric("typed.xlsx", &on_first_sheet, "gnumeric.xlsx");
    is_here.then(|| screen.shown(&folder.values("gnumeric.xlsx")[0].1))
}

fn assert_same(who: &str, shown: &Image, wanted: &Image) {
    let wrong = differences(shown, wanted);
    assert!(wrong.is_empty(), "{who}: {} cells are wrong, from {:?}", wrong.len(), wrong[0]);
}

/// Compares `book.xlsx` with `before`, and with `after` once `entries` are typed, when its status line has `status`.
fn assert_engines_agree(folder: &Folder, before: &Image, entries: &[&str], after: &Image, status: &str) {
    let screen = Screen::of(folder, BOOK);
    let (stored, stored_status) = screen.shown(&folder.values(BOOK)[0].1);
    assert_same("the stored picture", &stored, before);
    assert!(before != after || !stored_status.contains(status), "typing {entries:?} would show nothing new");
    let engines = [("IronCalc", shown_in_ironcalc as fn(_, _, _) -> _), ("Gnumeric", shown_in_gnumeric)];
    for (engine, shown_in) in engines {
        for (entries, wanted, status) in [(&[][..], before, &*stored_status), (entries, after, status)] {
            let Some((picture, line)) = shown_in(folder, &screen, entries) else { break };
            assert_same(&format!("{engine} after {entries:?}"), &picture, wanted);
            assert!(line.contains(status), "{engine} after {entries:?} says {line:?}, not {status:?}");
        }
    }
}

/// Compiles `input`, which may have flags after it, and types `keys`.
fn assert_walks(folder: &Folder, input: &str, keys: &str) {
    folder.ok(&format!("compile {input} -o {BOOK}"));
    let before = folder.render(&format!("{input} --still"));
    let after = folder.render(&format!("{input} --still --moves {keys}"));
    let last_keys = &keys[keys.len().saturating_sub(8)..];
    assert_engines_agree(folder, &before, &[&format!("Keys@0,0={keys}")], &after, &format!("{last_keys}]"));
}

#[test]
fn a_grid() {
    let folder = Folder::new();
    folder.write("map.txt", "11117111\n1P..h..1\n1.2..z.1\n1.D.i.b1\n13151.11\n1X..D.a1\n11111111\n");
    assert_walks(&folder, "map.txt --size 48x32", "wwwwaaaaaawewwwaz");
}

/// A room, and in it three ways east: a thick door of two faces, two doors side by side, and a door of one segment.
const DOORS: &str = "X1,Y1,X2,Y2,Texture,Kind
-3,-4,9,-4,2
9,-4,9,4,3
9,4,-3,4,4
-3,4,-3,-4,5
2,-1,2,1,,door
4,-2,4,-0.24,,door
6,-1,6,1,,door
2.25,-1,2.25,1,,door
4,0.24,4,2,,door";

fn write_doors(folder: &Folder, table: &str) {
    let things = "X,Y,Kind,Heading\n0,0,start,0\n8,1,imp\n1,3,barrel";
    folder.book("map.xlsx", &[("MAP", table), ("THINGS", things), ("CONFIG", "wall height,1\nsize,48x32")]);
}

#[test]
fn segments_with_doors() {
    let folder = Folder::new();
    write_doors(&folder, DOORS);
    // Through the thick door; stopped by the pair until both are open; stopped by the last.
    assert_walks(&folder, "map.xlsx", "wwwwewwwwwewwewwwwwwwwd");
}

#[test]
fn segments_of_which_one_open_door_does_not_hide_a_shut_one() {
    let folder = Folder::new();
    write_doors(&folder, DOORS);
    assert_walks(&folder, "map.xlsx", "wwwwewwwwwewwwa");
}

#[test]
fn segments_with_one_face_of_a_door_made_a_wall() {
    let folder = Folder::new();
    write_doors(&folder, DOORS);
    folder.ok(&format!("compile map.xlsx -o {BOOK}"));
    let before = folder.render("map.xlsx --still");
    write_doors(&folder, &DOORS.replace("2.25,1,,door", "2.25,1,2"));
    let after = folder.render("map.xlsx --still --moves wwwwewwwd");
    assert_engines_agree(&folder, &before, &["Map@7,4=2", "Keys@0,0=wwwwewwwd"], &after, "wwwd]");
}

#[test]
fn segments_with_no_door_and_one_thing() {
    let folder = Folder::new();
    let walls: Vec<&str> = DOORS.lines().filter(|line| !line.ends_with("door")).collect();
    let things = "X,Y,Kind,Heading\n0,0,start,0\n3,1,imp";
    folder.book("map.xlsx", &[("MAP", &walls.join("\n")), ("THINGS", things), ("CONFIG", "wall height,2")]);
    assert_walks(&folder, "map.xlsx --size 48x32", "ssssssssd");
}

#[test]
fn a_tile_world() {
    let folder = Folder::new();
    crate::tiles::world(&folder, "0,0,3,player\n-2,9,5,tree\n-1,10,4,tree\n8,8,2,solid");
    assert_walks(&folder, "world.xlsx --size 11x9", "wdsdss");
}

const GLIDER: &str = "0,1,0,0,0,0,0\n0,0,1,0,0,0,0\n1,1,1,0,0,0,0\n0,0,0,0,0,0,0\n0,0,0,0,0,0,0\n";

#[test]
fn life_with_each_edge() {
    let folder = Folder::new();
    for edge in ["dead", "wrap"] {
        folder.write("board.csv", GLIDER);
        folder.ok(&format!("compile board.csv -n 20 --edge {edge} -o {BOOK}"));
        let before = folder.render(&format!("board.csv -n 0 --edge {edge}"));
        folder.write("board.csv", GLIDER.replacen("0,1,0,0,0,0,0", "0,1,0,0,0,0,1", 1));
        let after = folder.render(&format!("board.csv -n 13 --edge {edge}"));
        assert_engines_agree(&folder, &before, &["Board@0,6=1", "Generation=13"], &after, "Alive: ");
    }
}

#[test]
fn life_with_many_states() {
    let folder = Folder::new();
    for rule in ["WireWorld", "CHANGES"] {
        folder.ok(&format!("new life --rule {rule} --force -o board.xlsx"));
        folder.ok(&format!("compile board.xlsx -n 6 -o {BOOK}"));
        let [before, after] = [0, 5].map(|number| folder.render(&format!("board.xlsx -n {number}")));
        assert_engines_agree(&folder, &before, &["Generation=5"], &after, "Alive: ");
    }
}

#[test]
fn the_match_game() {
    let (folder, game) = (Folder::new(), project("workbooks/match.xlsx"));
    folder.ok(&format!("compile '{game}' -o {BOOK}"));
    let before = folder.render(&format!("'{game}' --still"));
    let after = folder.render(&format!("'{game}' --still --seed 77 --moves f4"));
    assert_engines_agree(&folder, &before, &["Seed=77", "Keys@0,0=ffff"], &after, "Throws: 4");
}

#[test]
fn a_flipbook_of_frames() {
    let folder = Folder::new();
    folder.ok(&format!("export room.txt --spin --frames 12 --size 48x32 --flipbook -o {BOOK}"));
    let [before, after] = [90, 300].map(|heading| folder.render(&format!("room.txt --heading {heading} --size 48x32")));
    assert_engines_agree(&folder, &before, &["Frame=8"], &after, "Showing frame 8");
}

#[test]
fn a_flipbook_of_one_frame() {
    let folder = Folder::new();
    folder.ok(&format!("export room.txt --spin --frames 1 --size 12x8 --flipbook -o {BOOK}"));
    let picture = folder.render("room.txt --size 12x8");
    assert_engines_agree(&folder, &picture, &["Frame=2"], &picture, "no such frame");
}

#[test]
fn a_flipbook_of_life() {
    let folder = Folder::new();
    folder.write("board.csv", GLIDER);
    folder.ok(&format!("life board.csv -n 12 --edge wrap --flipbook -o {BOOK}"));
    let [before, after] = [0, 7].map(|number| folder.render(&format!("board.csv -n {number} --edge wrap")));
    assert_engines_agree(&folder, &before, &["Frame=7"], &after, "Showing generation 7");
}

#[test]
fn the_plan_of_a_segment_map() {
    let folder = Folder::new();
    folder.ok("new segments -o level.xlsx");
    if let Some(report) = folder.in_ironcalc("level.xlsx") {
        assert!(report["differing"] == 0 && report["errors"] == 0, "{report}");
    }
}
