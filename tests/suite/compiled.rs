//! Workbooks of formulas, typed into in LibreOffice and compared with the renderer.

mod engines;
mod games;
mod heights;
pub mod portable;
pub mod screen;
mod window;

use crate::support::*;

/// Opens `book.xlsx` with its stored results and then afresh, types `entries`, and compares. Gives the status line.
fn assert_shows(folder: &Folder, entries: &[&str], wanted: &Image, max_wrong: usize) -> Option<String> {
    let typing: String = entries.iter().map(|entry| format!(" --type '{entry}'")).collect();
    let statuses = ["", "--recalculate"].map(|mode| {
        let (shown, report) = folder.on_screen(&format!("book.xlsx --read Status {mode}{typing}"))?;
        let wrong = differences(&shown, wanted);
        assert!(
            wrong.len() <= max_wrong && report["errors"] == typing.matches("=1/0").count(),
            "{entries:?} {mode}: {} errors, wrong at {wrong:?}",
            report["errors"]
        );
        Some(report["text"]["Status"].as_str()?.to_owned())
    });
    assert_eq!(statuses[0], statuses[1]);
    statuses[0].clone()
}

/// A thousandth of 96×64.
const RAYCASTER_SLACK: usize = 6;

#[test]
fn a_grid_is_walked_and_edited() {
    let (folder, map) = (Folder::new(), "11117111\n1P..h..1\n1.2..z.1\n1.D.i.b1\n13151.11\n1X..D.a1\n11111111\n");
    let render = |map: &str, keys: &str| {
        folder.write("map.txt", map);
        folder.render(&format!("map.txt --still --moves '{keys}'"))
    };
    let start = render(map, "");
    folder.ok("compile map.txt -o book.xlsx");
    assert_shows(&folder, &[], &start, RAYCASTER_SLACK);
    assert_shows(
        &folder,
        &["Keys@0,0=WWWW aaa", "Keys@1,0=aaawe", "Keys@300,0=wwwaz"],
        &render(map, "wwwwaaaaaawewwwaz"),
        RAYCASTER_SLACK,
    );
    let edited =
        map.replace("1P..h", "1...h").replace("1.2..z", "1P2g.z").replace("1.D", "19D").replace("11117", "1.117");
    assert_shows(
        &folder,
        &["Map@1,1=", "Map@2,1=p", "Map@2,3=g", "Map@3,1=9", "Map@0,1=", "Keys@0,0=wwdddddd"],
        &render(&edited, "wwdddddd"),
        RAYCASTER_SLACK,
    );
    let hint =
        assert_shows(&folder, &["Keys@0,0=w!", "Keys@1,0==1/0", "Map@1,6==1/0"], &render(map, "w"), RAYCASTER_SLACK);
    assert!(hint.is_none_or(|hint| hint.contains("! is not a key")));
    let to_exit = format!("aaaaaa{}dddddd{}ddddddwe{}", "w".repeat(8), "w".repeat(8), "w".repeat(7));
    let status = assert_shows(
        &folder,
        &[&format!("Keys@0,0={}{to_exit}", "ad".repeat(240))],
        &render(map, &to_exit),
        RAYCASTER_SLACK,
    );
    assert!(status.is_none_or(|status| status.contains("exit")));
}

#[test]
fn a_large_grid_works_with_rays_through_corners() {
    let (folder, flags) = (Folder::new(), "--projection angle --fov 90 --heading 45 --look flat");
    folder.ok("new maze --cells 64x64 --seed 3 --monsters 20 -o maze.xlsx");
    folder.ok(&format!("compile maze.xlsx {flags} -o book.xlsx"));
    assert_shows(
        &folder,
        &["Keys@0,0=dddddd"],
        &folder.render(&format!("maze.xlsx {flags} --still --moves dddddd")),
        RAYCASTER_SLACK,
    );
}

#[test]
fn a_segment_map_is_walked_and_edited() {
    let folder = Folder::new();
    let level = |door_end: u32| {
        let ring = (0..200).map(|n| {
            [n, n + 1]
                .map(|n| f64::from(n % 200) * std::f64::consts::TAU / 200.0)
                .map(|angle| format!("{:.2},{:.2}", 9.0 * angle.cos(), 9.0 * angle.sin()))
                .join(",")
                + ",2\n"
        });
        let table =
            format!("X1,Y1,X2,Y2,Texture,Kind\n3,-1,3,{door_end},,door\n3,-1,5,-4,5\n{}", ring.collect::<String>());
        folder.book(
            "map.xlsx",
            &[
                ("MAP", &table),
                ("THINGS", "X,Y,Kind,Heading\n0,0,start,0\n6,1,imp\n1,3,barrel"),
                ("CONFIG", "wall height,2"),
            ],
        );
    };
    level(1);
    folder.ok("compile map.xlsx -o book.xlsx");
    assert_shows(&folder, &[], &folder.render("map.xlsx --still"), RAYCASTER_SLACK);
    assert_shows(
        &folder,
        &["Keys@0,0=wwwwewww", "Keys@1,0=dwwwwwwwaaa"],
        &folder.render("map.xlsx --still --moves wwwwewwwdwwwwwwwaaa"),
        RAYCASTER_SLACK,
    );
    level(3);
    assert_shows(
        &folder,
        &["Map@0,3=3", "Keys@0,0=sdd"],
        &folder.render("map.xlsx --still --moves sdd"),
        RAYCASTER_SLACK,
    );
}

#[test]
fn a_life_board_is_edited_and_run() {
    let (folder, board) =
        (Folder::new(), "0,1,0,0,0,0,0\n0,0,1,0,0,0,0\n1,1,1,0,0,0,0\n0,0,0,0,0,0,0\n0,0,0,0,0,0,0\n");
    for flags in ["--edge wrap --rule B36/S23", "--edge dead"] {
        folder.write("board.csv", board);
        folder.ok(&format!("compile board.csv -n 20 {flags} -o book.xlsx"));
        assert_shows(&folder, &["Generation=9"], &folder.render(&format!("board.csv -n 9 {flags}")), 0);
        folder.write("board.csv", board.replacen("0,1,0,0", "0,0,0,1", 1));
        let hint = assert_shows(
            &folder,
            &["Board@0,1=", "Board@0,3=x", "Generation=99"],
            &folder.render(&format!("board.csv -n 20 {flags}")),
            0,
        );
        assert!(hint.is_none_or(|hint| hint.contains("0 to 20")));
    }
    assert!(folder.ok("compile board.csv --edge open").contains("dead"));
    folder.fails("compile board.csv -n 100000", 1, &["limit", "--flipbook"]);
}

#[test]
fn a_board_of_many_states_is_edited_and_run() {
    let (folder, board) = (Folder::new(), "0,3,3,3,0,0,0\n3,0,0,0,3,3,3\n0,2,1,3,0,0,1\n0,0,0,1,1,0,0\n");
    let changes = "State,Neighbours,Of,Becomes\n0,3+,3,2\n1,1 or 2,2,3\n1,,,0\n2,6+,0,1\n3,1,1 or 2,1";
    let write = |board: &str| folder.book("board.xlsx", &[("start", board), ("CHANGES", changes)]);
    for flags in ["--rule WireWorld", "--rule '345/2/4:K7*,4'", ""] {
        write(board);
        folder.ok(&format!("compile board.xlsx -n 9 {flags} -o book.xlsx"));
        assert_shows(&folder, &[], &folder.render(&format!("board.xlsx {flags}")), 0);
        write(&board.replacen("0,3,3,3,0,0", "2,3,3,3,0,1", 1));
        let wanted = folder.render(&format!("board.xlsx -n 3 {flags}"));
        assert_shows(&folder, &["Board@0,0=2", "Board@0,5=x", "Generation=3"], &wanted, 0);
    }
    folder.fails("compile board.xlsx --rule B2-a/S12", 1, &["B2-a/S12", "--flipbook"]);
}

#[test]
fn a_tile_world_is_walked_and_edited() {
    let folder = Folder::new();
    crate::tiles::world(&folder, "0,0,3,player\n-2,9,5,tree\n-1,10,4,tree\n8,8,2,solid");
    folder.ok("compile world.xlsx --size 11x9 -o book.xlsx");
    assert_shows(&folder, &[], &folder.render("world.xlsx --size 11x9 --still"), 0);
    folder.edit_parts("world.xlsx", |part, text| match part {
        "xl/worksheets/sheet1.xml" => text.replace("r=\"B2\"><v>20", "r=\"B2\"><v>21"),
        "xl/worksheets/sheet3.xml" => text.replace("r=\"B2\"><v>1", "r=\"B2\"><v>8"),
        _ => text,
    });
    assert_shows(
        &folder,
        &["Map@1,1=21", "Textures@1,1=8", "Keys@0,0=wdsdss"],
        &folder.render("world.xlsx --size 11x9 --still --moves wdsdss"),
        0,
    );
}

#[test]
fn the_match_game_throws_and_scores() {
    let (folder, game) = (Folder::new(), project("workbooks/match.xlsx"));
    folder.ok(&format!("compile '{game}' -o book.xlsx"));
    let throws = [1, 2, 3, 4].map(|count| folder.render(&format!("'{game}' --still --seed 77 --moves f{count}")));
    assert_shows(&folder, &["Seed=77", "Keys@0,0=fff", "Keys@1,0=f"], &throws[3], 0);
    let score: i32 =
        throws.iter().map(|image| if (14..50).all(|y| image[y][5..45] == image[y][51..91]) { 3 } else { -1 }).sum();
    for (last, score) in [("Keys@1,0=f", score), ("Keys@0,0=", 0)] {
        folder
            .on_screen(&format!("book.xlsx --type Seed=77 --type Keys@0,0=fff --type {last} --read Play!M1"))
            .inspect(|(_, report)| assert_eq!(report["text"]["Play!M1"], score.to_string()));
    }
}

#[test]
fn a_flipbook_shows_the_frames_of_the_export() {
    let folder = Folder::new();
    folder.ok("export room.txt --spin --frames 12 --from 2 --every 3 --size 200x180 --flipbook -o book.xlsx");
    assert_shows(&folder, &["Frame=8"], &folder.render("room.txt --heading 300 --size 200x180"), 0);
    folder.ok(&format!("life '{}' --flipbook -o book.xlsx", project("workbooks/life.xlsx")));
    assert_shows(&folder, &[], &folder.render(&format!("'{}'", project("workbooks/life.xlsx"))), 0);
    folder.on_screen("book.xlsx --type Frame= --read Status").inspect(|(_, report)| {
        assert!(report["errors"] == 0 && report["text"]["Status"].as_str().unwrap().starts_with("Showing generation"))
    });
}
