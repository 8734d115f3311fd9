//! Segment maps, and what is imported as one.

use proptest::prelude::*;
use sheetcast::Job;

use crate::camera::{ray, rows_covered};
use crate::support::*;

const SQUARE: &str = "0,0,40,0\n40,0,40,30\n40,30,0,30\n0,30,0,0\n";
const POSE: &str = "--pos 10,10 --heading 20 --wall-height 8";
/// Four walls 2 high round 4 by 6, in two materials; the last wall is two triangles.
pub const BOX_MESH: &str = "v 0 0 0\nv 4 0 0\nv 4 0 6\nv 0 0 6\nv 0 2 0\nv 4 2 0\nv 4 2 6\nv 0 2 6\nusemtl a\nf 1 2 3 4\nf 1 2 6 5\nf 2 3 7 6\nusemtl b\nf 3 4 8 7\nf 4 1 5\nf 4 5 8\n";

fn table(lines: impl Iterator<Item = [f64; 4]>) -> String {
    lines.fold("X1,Y1,X2,Y2\n".into(), |text, [a, b, c, d]| text + &format!("{a},{b},{c},{d}\n"))
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn no_ray_leaves_a_closed_polygon_even_at_a_corner(radii in prop::collection::vec(0.5..9.0f64, 4..30), middle in (-900.0..900.0f64, -9.0..9.0f64)) {
        let (folder, count) = (Folder::new(), radii.len());
        let corner = |n: usize| {
            let (sin, cos) = (std::f64::consts::TAU * (n % count) as f64 / count as f64).sin_cos();
            (middle.0 + cos * radii[n % count], middle.1 + sin * radii[n % count])
        };
        folder.write("map.csv", table((0..count).map(|n| [corner(n).0, corner(n).1, corner(n + 1).0, corner(n + 1).1])));
        // A spin of as many frames as corners points the middle one of three columns straight at each.
        let frames = folder.frames(Job::export, "map.csv", &format!("look=classic size=3x64 wall-height=1 heading=0 spin=yes frames={count} pos={},{}", middle.0, middle.1));
        for (frame, radius) in frames.iter().zip(&radii) {
            prop_assert!(rows_covered(*radius, 64).contains(&heights(frame)[1]) && !heights(frame).contains(&0));
        }
    }

    #[test]
    fn the_index_finds_what_testing_every_segment_finds(
        lines in prop::collection::vec((-9.0..9.0f64, -9.0..9.0f64, 0.0..6.3f64, prop_oneof![20 => 0.01..1.0f64, 2 => 1.0..30.0f64, 1 => 1e4..1e6f64], 0..3u8), 1..400),
        from in (-14.0..14.0f64, -14.0..14.0f64),
        heading in prop_oneof![Just(0.0), Just(270.0), 0.0..360.0],
    ) {
        // A third of the walls crowd into one spot, and a few are huge.
        let line = |&(x, y, angle, length, crowd): &(f64, f64, f64, f64, u8)| {
            let scale = if crowd == 0 { 0.02 } else { 1.0 };
            [x * scale, y * scale, (x + angle.cos() * length) * scale, (y + angle.sin() * length) * scale]
        };
        let (folder, lines): (_, Vec<[f64; 4]>) = (Folder::new(), lines.iter().map(line).collect());
        folder.write("map.csv", table(lines.iter().copied()));
        let image = folder.frame("map.csv", &format!("look=classic size=41x400 fov=120 wall-height=1 heading={heading} pos={},{}", from.0, from.1));
        for (column, height) in heights(&image).into_iter().enumerate() {
            let (dx, dy) = ray(column, 41, heading, 120.0, false);
            let depth = |&[x1, y1, x2, y2]: &[f64; 4]| {
                let (divisor, (x, y)) = (dx * (y2 - y1) - dy * (x2 - x1), (x1 - from.0, y1 - from.1));
                Some((x * (y2 - y1) - y * (x2 - x1)) / divisor).filter(|&depth| depth > 0.0 && (0.0..=1.0).contains(&((x * dy - y * dx) / divisor)))
            };
            prop_assert!(rows_covered(lines.iter().filter_map(depth).fold(f64::INFINITY, f64::min), 400).contains(&height), "column {column}");
        }
    }
}

#[test]
fn an_untidy_table_is_the_same_level() {
    let folder = Folder::new();
    folder.write("clean.csv", SQUARE);
    folder.write("untidy.csv", "My room\n\n;y1;x1;X 2;Y2\n;m;m;m;m\n;0;0;13,5;0\n;0;13,5;40;0\n\n;0;40;40;30\n;30;40;0;30\n;30;0;0;0\n;5;5;5;5\nthe end\n");
    let numbered: String = SQUARE.lines().zip(1..).map(|(line, number)| format!("{number},{line}\n")).collect();
    folder.write("numbered.csv", format!("Wall,From X,From Y,To X,To Y\n{numbered}"));
    assert_eq!(folder.render("numbered.csv"), folder.render("clean.csv"));
    // The first wall is split, and shows no seam.
    assert!(
        differences(
            &folder.render("clean.csv --pos 10,10 --heading 280 --wall-height 8"),
            &folder.render("untidy.csv --pos 10,10 --heading 280 --wall-height 8")
        )
        .is_empty()
    );
    assert!(!heights(&folder.render("clean.csv --look classic")).contains(&0));
    for (text, parts) in [
        ("X1,Y1,X2,Y2\n0,0,1,1\n0,abc,1,1\n", ["B3", "abc"]),
        ("X1,Y1,X2\n0,0,1\n", ["A1", "no column Y2"]),
        ("0,0,40,0\n40,0,inf,30\n40,30,0,30\n0,30,0,0\n0,0,15,15\n", ["C2", "finite"]),
    ] {
        folder.write("bad.csv", text);
        folder.fails("render bad.csv", 1, &parts);
    }
}

#[test]
fn colours_come_as_numbers_text_or_fills() {
    let folder = Folder::new();
    for colour in ["25", "#933728", "@933728"] {
        folder.book("map.xlsx", &[("EDITOR", &format!("X1,Y1,X2,Y2,Colour\n1,-9,1,9,{colour}"))]);
        assert_eq!(
            folder.frame("map.xlsx", "look=flat pos=0,0 heading=0 wall-height=2")[32][48],
            Some(0x933728),
            "{colour}"
        );
    }
}

#[test]
fn the_player_slides_along_slanted_walls_and_opens_doors() {
    let folder = Folder::new();
    folder.write("map.csv", "X1,Y1,X2,Y2,Kind\n0,0,40,0\n40,0,40,30,door\n40,30,0,30\n0,30,0,0\n60,-99,60,99\n");
    let at = |flags: &str| folder.render(&format!("map.csv --wall-height 8 --look classic {flags}"));
    assert_eq!(at("--pos 10,10 --heading 30 --moves w20"), at("--pos 38,28 --heading 30"));
    assert_eq!(at("--pos 36,10 --heading 0 --moves 'use, forward 2'"), at("--pos 52,10 --heading 0"));
}

#[test]
fn an_old_workbook_and_our_split_table_render_alike() {
    let folder = Folder::new();
    folder.write("map.csv", SQUARE);
    folder.ok("check map.csv --sectors -o split.xlsx");
    let cells = folder.values("split.xlsx").remove(0).1;
    let row =
        |row: usize| (0..13).map(|col| cells.get(&(row, col)).map_or("", |text| text)).collect::<Vec<_>>().join(",");
    assert_eq!(
        (row(1), row(17)),
        ("8,0,16,0,1,0,,true,false,false,false,false,true".into(), "0,8,0,0,0,0,,,,,,,".into())
    );
    let config = format!(",30\n,50\n,10\n,10\n,{}\n,{}\n,8\n,0.1\n,200\n,2", 20f64.to_radians(), 60f64.to_radians());
    folder.book(
        "old.xlsx",
        &[
            ("EDITOR", "X1,Y1,X2,Y2\n0,0,1,1"),
            ("MAP2", &(0..18).map(|n| row(n) + "\n").collect::<String>()),
            ("CONFIG", &config),
        ],
    );
    assert_eq!(
        folder.render("old.xlsx"),
        folder.render("map.csv --size 50x30 --pos 10,10 --heading 20 --fov 60 --wall-height 24")
    );
    assert_eq!(folder.render(&format!("split.xlsx {POSE}")), folder.render(&format!("map.csv {POSE}")));
}

#[test]
fn a_mesh_may_continue_its_lines_and_have_comments() {
    let folder = Folder::new();
    folder.write("plain.obj", BOX_MESH);
    let continued = BOX_MESH.replace("f 1 2 ", "f 1 2 \\\n");
    for text in [continued.replace('\n', "\r\n"), continued, BOX_MESH.replace("6\n", "6 # far\n")] {
        folder.write("other.obj", text);
        assert_eq!(folder.render("other.obj"), folder.render("plain.obj"));
    }
}

#[test]
fn a_mesh_is_cut_into_walls_with_its_materials() {
    let folder = Folder::new();
    folder.write("box.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 0 1\n");
    folder.write("box.obj", format!("mtllib box.mtl\n{BOX_MESH}"));
    let z_up = |line: &str| {
        line.strip_prefix("v ")
            .map(|rest| rest.split(' ').collect::<Vec<_>>())
            .map_or(line.into(), |v| format!("v {} -{} {}", v[0], v[2], v[1]))
    };
    folder.write("z.obj", format!("mtllib box.mtl\n{}\n", BOX_MESH.lines().map(z_up).collect::<Vec<_>>().join("\n")));
    for (line, book) in [("box.obj", "box-import.xlsx"), ("z.obj --up z", "z-import.xlsx")] {
        folder.ok(&format!("import {line}"));
        let cells = folder.values(book).remove(0).1;
        let rows: Vec<String> =
            (1..=4).map(|row| (0..5).map(|col| &*cells[&(row, col)]).collect::<Vec<_>>().join(" ")).collect();
        assert_eq!(rows, ["0 0 0 6 #0000FF", "0 0 4 0 #FF0000", "0 6 4 6 #0000FF", "4 0 4 6 #FF0000"]);
        assert_eq!(folder.render(line), folder.render(book));
    }
    folder
        .on_screen("box-import.xlsx --show MAP!A1:B2 --recalculate --type MAP!C2=17 --read PLAN!A4")
        .inspect(|(_, report)| assert!(report["text"]["PLAN!A4"] == "17" && report["errors"] == 0));
    folder.write("edited.obj", format!("# Blender 4.2\nmtllib box.mtl\n{}", BOX_MESH.trim_end()));
    assert!(folder.ok("import edited.obj").contains("may be cut short"));
    assert_eq!(folder.render("edited.obj"), folder.render("box.obj"));
    folder.write("cut.obj", &BOX_MESH[..40]);
    folder.fails("import cut.obj", 1, &["cut short"]);
}

#[test]
fn a_vertex_too_far_from_the_origin_is_refused() {
    let folder = Folder::new();
    folder.write("far.obj", BOX_MESH.replace("v 4 0 0", "v 1e13 0 0"));
    folder.fails("import far.obj", 1, &["a coordinate of a vertex is past the limit"]);
}

/// A room 256 square with the player in its middle facing north, and a pillar ahead and to the left.
pub fn wad() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let lines: Vec<i16> =
        [(0, 1), (1, 2), (2, 3), (3, 0), (4, 5)].iter().flat_map(|&(from, to)| [from, to, 1, 0, 0, 0, -1]).collect();
    let lumps = [
        ("E1M1", vec![]),
        ("THINGS", words(&[128, 128, 90, 1, 7, 20, 20, 0, 3001, 7, 30, 20, 0, 3004, 1])),
        ("LINEDEFS", words(&lines)),
        ("SIDEDEFS", vec![0; 30]),
        ("VERTEXES", words(&[0, 0, 0, 256, 256, 256, 256, 0, 100, 192, 120, 192])),
        ("SECTORS", [words(&[0, 128]), vec![0; 22]].concat()),
    ];
    let (mut body, mut directory) = (vec![], vec![]);
    for (name, bytes) in lumps {
        directory.extend(
            [(12 + body.len() as u32).to_le_bytes(), (bytes.len() as u32).to_le_bytes()]
                .concat()
                .into_iter()
                .chain(format!("{name:\0<8}").bytes()),
        );
        body.extend(bytes);
    }
    [b"PWAD", &6u32.to_le_bytes()[..], &(12 + body.len() as u32).to_le_bytes(), &body, &directory].concat()
}

#[test]
fn a_doom_level_is_not_mirrored() {
    let folder = Folder::new();
    folder.write("a.wad", wad());
    let columns = heights(&folder.render("a.wad --level e1m1 --look classic --heights=no"));
    assert_eq!((columns[30], columns[66]), (64, 48));
    assert_eq!(folder.check("a.wad")["things"], 1);
    folder.fails("import a.wad --level E9M9", 1, &["E1M1"]);
    folder.write("cut.wad", &wad()[..200]);
    folder.fails("import cut.wad", 1, &["cut short"]);
    folder.write("foreign.wad", b"WAD2\0\0\0\0\0\0\0\0");
    folder.fails("import foreign.wad", 1, &["not a Doom WAD"]);
}

#[test]
fn an_imported_level_keeps_the_wall_height_that_was_asked_for() {
    let folder = Folder::new();
    folder.write("box.obj", BOX_MESH);
    assert!(!folder.ok("import box.obj --wall-height 7 -o box.xlsx").contains("no effect"));
    assert_eq!(folder.check("box.xlsx")["wall_height"], "7");
}
