//! What a file is: formats that are refused by name, maps inside other text, sets of levels and lists of live cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sheetcast::Job;

use crate::support::*;

const ARRAY: &str = "[[1,1,1,1,1],\n[1,0,0,0,1],\n[1,0,1,0,1],\n[1,1,1,1,1]]";
const GLIDER: [(i32, i32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// A wall round an empty floor. It has `2 * (width + height) - 4` walls.
fn room(width: usize, height: usize, wall: char, floor: char) -> String {
    let cell =
        |x: usize, y: usize| if x.is_multiple_of(width - 1) || y.is_multiple_of(height - 1) { wall } else { floor };
    (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect::<String>() + "\n").collect()
}

/// The start of a HEIC file whose one item has this type.
fn heic(item: &str) -> Vec<u8> {
    [b"\0\0\0\x18ftypheic\0\0\0\0mif1heic\0\0\0\x15infe\x02\0\0\0\0\x01\0\0", item.as_bytes(), &[0; 40]].concat()
}

#[test]
fn a_known_format_is_refused_by_its_name_whatever_the_file_is_called() {
    let folder = Folder::new();
    let records = "{\"id\": 1, \"x\": 0, \"y\": 0},\n".repeat(9);
    let cases: [(Vec<u8>, &[&str]); 14] = [
        ("<svg viewBox=\"0 0 9 9\">\n<path d=\"m 1,2 h 3\"/>\n</svg>".into(), &["SVG", "PNG"]),
        ("<?xml version=\"1.0\"?>\n<!-- logo -->\n<s:svg/>".into(), &["SVG"]),
        ("<!DOCTYPE html>\n<p>1,1,1\n<p>1,0,1".into(), &["HTML"]),
        ("<rooms>\n<room id=\"1\"/>\n</rooms>".into(), &["XML"]),
        (format!("{{\"levels\": [{{\"layerInstances\": {ARRAY}}}]}}").into(), &["LDtk", "TMX"]),
        (format!("{{\"tilewidth\": 8, \"layers\": {ARRAY}}}").into(), &["Tiled JSON", "TMX"]),
        (format!("[{records}{{}}]").into(), &["JSON", "no array"]),
        ("{\"needs\": [\"react\", \"redux\", \"babel\", \"mocha\"]}".into(), &["JSON"]),
        ("import os\n\ndef main():\n    print(1, 2, 3)\n    print(4, 5, 6)\n".into(), &["source code"]),
        ("#include <stdio.h>\nint main() {\n  puts(\"hi\");\n}\n".into(), &["source code"]),
        ("%PDF-1.7\n1 0 obj".into(), &["PDF"]),
        (heic("hvc1"), &["HEIC", "JPEG"]),
        (heic("grid"), &["HEIC", "JPEG"]),
        ([b"7z\xBC\xAF\x27\x1C", &[0; 40][..]].concat(), &["7Z", "unpack"]),
    ];
    for (bytes, parts) in cases {
        for name in ["input", "input.txt", "input.jpg"] {
            folder.write(name, &bytes);
            folder.fails(&format!("check {name}"), 1, parts);
        }
    }
}

#[test]
fn a_map_inside_a_program_or_a_document_is_read() {
    let folder = Folder::new();
    let code = "draw(x, y, 3);\nlet speed = pace(2);\n".repeat(9);
    let flat = ARRAY.replace(['[', ']'], "");
    for (name, text) in [
        ("bare.json", ARRAY.to_owned()),
        ("line.json", format!("{{\"name\": \"one\", \"tint\": [9, 8, 7], \"map\": {}}}", ARRAY.replace('\n', ""))),
        ("flat.json", format!("{{\"width\": 5, \"cells\": [\n{flat}]}}")),
        ("rows.json", r######"{"rows": ["#####", "#...#", "#.#.#", "#####"]}"######.to_owned()),
        ("game.js", format!("{code}go(1, 2, 3);\nconst map = {ARRAY};\n{code}")),
        ("game.html", format!("<html><script>\n{code}var map = {ARRAY};\n</script></html>")),
        ("game.py", "import os\nMAP = \"\"\"\n#####\n#...#\n#.#.#\n#####\n\"\"\"\nprint(MAP)\n".to_owned()),
    ] {
        folder.write(name, text);
        assert_reads(&folder.check(name), "kind=grid range=A1:E4 walls=15");
    }
}

#[test]
fn level_chooses_among_the_levels_of_a_text_file() {
    let folder = Folder::new();
    let sizes = [(5, 4), (30, 20), (7, 6)];
    for heading in ["\n", "\n; N\n\n", "; N\n", "Level N\n", "# level N\n"] {
        let level =
            |(index, (width, height))| heading.replace('N', &format!("{index}")) + &room(width, height, '#', ' ');
        folder.write("set.xsb", (1..).zip(sizes).map(level).collect::<String>());
        assert_reads(&folder.check("set.xsb"), "walls=14");
        assert_notes(&folder.check("set.xsb"), "first of 3 levels");
        for (number, (width, height)) in (1..).zip(sizes) {
            let report = folder.check(&format!("set.xsb --level {number}"));
            assert_eq!(report["walls"], 2 * (width + height) - 4, "{heading:?}");
            assert!(!report["notes"].to_string().contains("level"), "{report}");
        }
    }
    for level in ["0", "4", "E1M1"] {
        folder.fails(&format!("check set.xsb --level {level}"), 1, &["no level", "1 to 3"]);
    }
    folder.write("set.json", format!("{{\"levels\": [{ARRAY}, {}]}}", ARRAY.replace("0,1,0", "0,0,0")));
    assert_reads(&folder.check("set.json"), "walls=15");
    assert_reads(&folder.check("set.json --level 2"), "walls=14");
}

#[test]
fn a_labelled_row_does_not_end_a_level() {
    let folder = Folder::new();
    for label in ["#  hall  #", "# kitchen", "  kitchen#"] {
        let map = format!("##########\n#P       #\n{label}\n#        #\n##########\n");
        folder.write("map.txt", &map);
        assert_eq!(folder.check("map.txt --wall #")["walls"], map.matches('#').count(), "{map}");
    }
}

#[test]
fn a_list_of_coordinates_is_the_pattern_that_life_1_06_gives() {
    let folder = Folder::new();
    let list = |line: fn(i32, i32) -> String| GLIDER.map(|(x, y)| line(x - 1, y + 7)).concat();
    folder.write("glider.lif", format!("#Life 1.06\n{}", list(|x, y| format!("{x} {y}\n"))));
    let wanted = folder.render("glider.lif");
    let by_rows = format!("Row,Col\n{}", list(|x, y| format!("{y},{x}\n")));
    for text in [
        list(|x, y| format!("{x},{y}\n")),
        format!("# a glider\n{}", list(|x, y| format!("{x} {y}\n"))),
        format!("x\ty\n{}", list(|x, y| format!("{x}\t{y}\n"))),
        format!("[{}]", list(|x, y| format!("({x}, {y}), "))),
        by_rows.clone(),
    ] {
        folder.write("cells.txt", &text);
        assert_notes(&folder.check("cells.txt"), "--as grid");
        assert!(folder.render("cells.txt") == wanted, "{text}");
    }
    assert_ne!(folder.check("cells.txt --as grid")["kind"], "life");
    folder.book("cells.xlsx", &[("Sheet1", &format!("My glider\n\n{by_rows}"))]);
    assert!(folder.render("cells.xlsx") == wanted);
    assert!(folder.ok("life cells.xlsx -n 4 -o run.xlsx").contains("--range A3:B8"));
}

#[test]
fn a_table_of_two_columns_is_life_only_on_request() {
    let folder = Folder::new();
    for table in ["1,2\n2,3\n3,3\n4,4\n", "x,y\n10,250\n10,900\n35,410\n60,120\n", "age,pets\n7,1\n7,2\n8,1\n8,2\n"] {
        folder.write("data.csv", table);
        assert!(
            folder.check("data.csv")["notes"]
                .as_array()
                .unwrap()
                .iter()
                .all(|note| !note.to_string().contains("took each row"))
        );
        assert_reads(&folder.check("data.csv --as life"), "alive=4");
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn rows_are_found_whatever_their_symbols_and_whatever_is_round_them(
        (width, height) in (7..40usize, 4..12usize),
        wall in prop::sample::select(vec!['#', 'T', '%', '@', '1', 'Q', '~', '█', '🌲']),
        floor in prop::sample::select(vec!['.', '0']),
        header in prop::sample::select(vec!["", "v2\nlevel 9\n3 12,5\n", "type octile\nmap\n", "===\n", "1 1\n", "Cave\n"]),
        footer in prop::sample::select(vec!["", "==\n", "===\n", "end\n", "by A. Person\n", "# wall\n. floor\n"]),
    ) {
        let folder = Folder::new();
        folder.write("map.txt", format!("{header}{}{footer}", room(width, height, wall, floor)));
        folder.write("bare.csv", respelt(&room(width, height, wall, floor), ",", String::from));
        let check = |name: &str| folder.check(&format!("{name} --wall {wall}"));
        prop_assert_eq!(&check("map.txt")["walls"], 2 * (width + height) - 4);
        prop_assert_eq!(&check("map.txt")["range"], &check("bare.csv")["range"]);
    }

    #[test]
    fn every_listed_cell_is_alive(cells in prop::collection::vec((-20..20, 2..20), 5..40), gap in "[ ,;\t]") {
        let (folder, cells) = (Folder::new(), BTreeSet::from_iter(cells));
        folder.write("cells.txt", cells.iter().map(|(x, y)| format!("{x}{gap}{y}\n")).collect::<String>());
        prop_assert_eq!(&folder.check("cells.txt --as life")["alive"], cells.len());
    }

    #[test]
    fn any_text_is_read_or_refused(
        texts in prop::collection::vec("(<a>|</|<!|\\{\"|\":|import |[\\[\\]{}(),;=#é1 \n]|-7|\n###\n|abc){0,30}", 20),
    ) {
        let folder = Folder::new();
        for text in texts {
            folder.write("any.txt", text);
            let _ = Job::render(folder.path("any.txt")).film();
        }
    }
}
