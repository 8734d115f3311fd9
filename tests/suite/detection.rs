//! Telling what a file is by its content. Each flag that a note suggests is run.

use proptest::prelude::*;
use rust_xlsxwriter::{Format, FormatBorder};

use crate::support::*;

pub const MAZE: &str = "\
#########
#P..#...#
#.#.#.#.#
#.#...#.#
#.#####.#
#......X#
#########
";
pub const WALLS: usize = 39;

pub fn spelt(cell: impl Fn(char) -> &'static str) -> String {
    respelt(MAZE, ",", |c| cell(c).into())
}

pub fn glider_board(alive: &str, dead: &str) -> String {
    let is_alive = |x, y| [(3, 2), (4, 3), (2, 4), (3, 4), (4, 4), (8, 7), (8, 8), (8, 9)].contains(&(x, y));
    (0..12)
        .map(|y| (0..12).map(|x| if is_alive(x, y) { alive } else { dead }).collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

#[test]
fn the_content_of_a_sheet_outweighs_its_name() {
    let folder = Folder::new();
    assert_eq!(MAZE.matches('#').count(), WALLS);
    for name in ["Plan", "Key", "Things", "Sprites", "Tiles", "Start", "Population"] {
        folder.book("a.xlsx", &[("Notes", "Read this first\nThe maze is on the next sheet"), (name, &csv(MAZE))]);
        assert_reads(&folder.check("a.xlsx"), &format!("kind=grid sheet={name} walls={WALLS} start=B2"));
    }
    folder.book("a.xlsx", &[("Start", "\n,How to play\n,1,Find the way out\n,2,Do not cheat"), ("Maze", &csv(MAZE))]);
    assert_reads(&folder.check("a.xlsx"), "kind=grid sheet=Maze");

    let art = respelt("abba\nbccb\nbddb\nabba", ",", |c| format!("@{0}{0}0040", c.to_ascii_uppercase()));
    folder.book("a.xlsx", &[("Tiles", &art)]);
    assert_reads(&folder.check("a.xlsx"), "kind=picture range=A1:D4");
}

#[test]
fn two_players_in_a_small_map_are_both_named() {
    let folder = Folder::new();
    folder.write("a.csv", "1,1,1,1,1\n1,P,,P,1\n1,1,1,1,1\n");
    folder.fails("render a.csv", 1, &["B2", "D2"]);
}

#[test]
fn a_life_board_is_not_taken_for_a_map() {
    let folder = Folder::new();
    for (alive, dead) in [("1", "0"), ("x", "."), ("1", ""), ("@000000", "@EEEEEE")] {
        folder.book("a.xlsx", &[("Sheet1", &glider_board(alive, dead))]);
        let report = folder.check("a.xlsx");
        assert_reads(&report, "kind=life alive=8");
        assert_notes(&report, "--as grid");
    }
}

#[test]
fn a_labelled_counter_is_no_live_cell() {
    let folder = Folder::new();
    for label in ["Generation", "Alive:"] {
        folder.book("a.xlsx", &[("start", &format!("\n,,1\n,,1,,,,{label},1\n,,1"))]);
        assert_reads(&folder.check("a.xlsx"), "kind=life alive=3");
    }
    folder.book("a.xlsx", &[("start", "\n,,1,,,,Generation\n,,1,,,,1\n,,1")]);
    assert_reads(&folder.check("a.xlsx"), "kind=life alive=3");
}

#[test]
fn rulers_of_any_kind_are_no_part_of_a_map() {
    let folder = Folder::new();
    for (across, down) in [("", ""), ("C", "R"), ("x=", "y="), ("Col ", "Row ")] {
        let top: String = (0..9).map(|x| format!(",{across}{x}")).collect();
        let rows: String = csv(MAZE).lines().enumerate().map(|(y, row)| format!("{down}{y},{row}\n")).collect();
        folder.book("a.xlsx", &[("Sheet1", &format!("{top}\n{rows}"))]);
        assert_reads(&folder.check("a.xlsx"), &format!("range=B2:J8 walls={WALLS}"));
    }
}

#[test]
fn a_row_of_tiles_that_counts_upwards_is_no_ruler() {
    let folder = Folder::new();
    let textures = "1,2,3,4,5\n";
    let tiles = "11,21,31,41,51\n11,11,11,11,11\n21,11,11,11,11\n31,11,11,11,11";
    folder.book("a.xlsx", &[("TILES", tiles), ("TEXTURES", textures), ("CONFIG", "texture size,1")]);
    assert_reads(&folder.check("a.xlsx"), "kind=tiles size=5x4");
}

#[test]
fn a_word_in_a_cell_stays_in_its_cell() {
    let folder = Folder::new();
    folder.book("a.xlsx", &[("Sheet1", &csv(MAZE).replace('X', "").replacen("P,,", "P,,Box", 1))]);
    assert_reads(&folder.check("a.xlsx"), &format!("walls={WALLS} exit=null"));
}

#[test]
fn text_in_other_spellings_gives_the_same_map() {
    let folder = Folder::new();
    let quoted: Vec<String> = MAZE.lines().map(|row| format!("  {:?}", row.chars().collect::<Vec<_>>())).collect();
    let texts = [
        MAZE.replace('#', "⬛\u{FE0F}").replace('.', "⬜\u{FE0F}"),
        format!("const level = [\n{}\n];\n", quoted.join(",\n").replace('#', "W").replace('.', "F")),
        format!("level = {:#?}", MAZE.lines().collect::<Vec<_>>()),
        spelt(|c| if c == '#' { "0" } else { "-1" }),
        spelt(|c| if c == '#' { "395" } else { "-1" }),
        format!("{}   \n", csv(MAZE)),
    ];
    for text in texts {
        folder.write("a.txt", &text);
        assert_reads(&folder.check("a.txt"), &format!("size=9x7 walls={WALLS}"));
    }
}

#[test]
fn our_own_workbooks_need_no_guess() {
    let folder = Folder::new();
    for kind in ["grid", "maze", "segments", "dungeon", "life", "tiles", "match"] {
        folder.ok(&format!("new {kind} --seed 1 -o {kind}.xlsx"));
        let report = folder.check(&format!("{kind}.xlsx"));
        assert!(report["notes"][0].is_null() && report["other_readings"][0].is_null(), "{report}");
    }
}

#[test]
fn other_layouts_of_text_keep_every_cell_in_its_place() {
    let folder = Folder::new();
    let spaced = respelt(MAZE, " ", |c| if c == '.' { " ".into() } else { c.into() });
    let with_points = spelt(|c| match c {
        '#' => "1.0",
        'P' => "P",
        'X' => "X",
        _ => "",
    });
    for text in [spaced, with_points.replace("1.0", "1E+00"), with_points] {
        folder.write("a.txt", &text);
        assert_reads(&folder.check("a.txt"), &format!("size=9x7 walls={WALLS} start=B2 exit=H6"));
    }
    folder.write("a.txt", "012345678901\n############\n#P.........#\n#..##......#\n############\n");
    assert_reads(&folder.check("a.txt"), "size=12x4 walls=30");
    folder.write("a.csv", "10,11,12,13,14,15\n9,-1,-1,-1,-1,9\n9,-1,-1,-1,-1,9\n9,9,9,9,9,9\n");
    assert_reads(&folder.check("a.csv"), "range=A1:F4");
}

#[test]
fn a_line_that_gives_the_size_is_no_row() {
    let folder = Folder::new();
    for (size, separator) in [("9 7", " "), ("7,9", ",")] {
        folder
            .write("a.txt", format!("{size}\n{}", spelt(|c| if c == '#' { "1" } else { "0" }).replace(',', separator)));
        assert_reads(&folder.check("a.txt"), &format!("kind=grid range=A2:I8 walls={WALLS}"));
    }
    for size in ["12,12", "12"] {
        folder.write("a.csv", format!("{size}\n{}", glider_board("1", "0")));
        assert_reads(&folder.check("a.csv"), "kind=life alive=8");
    }
}

#[test]
fn coordinates_may_follow_a_title_comments_and_counts() {
    let folder = Folder::new();
    for above in ["Glider\n#N 1234\n#R B3/S23\n", "30\n30\n100\n5\n", "20 20\n"] {
        folder.write("a.txt", format!("{above}0 2\n1 0\n1 2\n2 1\n2 2\n"));
        assert_reads(&folder.check("a.txt"), "kind=life alive=5");
    }
    folder.write("a.txt", "alive = [(0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]\n");
    assert_reads(&folder.check("a.txt"), "kind=life alive=5");
}

#[test]
fn a_large_part_that_is_left_out_gets_a_note() {
    let folder = Folder::new();
    let drawing = format!("{MAZE}.........\n.........\n{}", "#.......#\n".repeat(8));
    for wall in ["@104862", "1"] {
        folder.book("a.xlsx", &[("Sheet1", &respelt(&drawing, ",", |c| if c == '#' { wall } else { "" }.into()))]);
        assert_reads(&folder.check("a.xlsx"), "range=A1:I7");
        assert_reads(&folder.follow("a.xlsx", "--range"), &format!("walls={}", WALLS + 16));
    }
}

#[test]
fn tables_of_small_numbers_are_no_open_maps() {
    let folder = Folder::new();
    let flags: String = (0..30).map(|n| format!("{},{},{},{}\n", n % 2, n / 2 % 2, n % 3 % 2, n / 5 % 2)).collect();
    for table in [format!("E,W,N,S\n{flags}"), "Rows,2021,2022,Total\na,1,,1\nc,,3,3\nTotal,1,3,4\n".into()] {
        folder.write("a.csv", table);
        folder.fails("render a.csv", 1, &["nothing here is plainly", "--as grid"]);
    }
}

#[test]
fn level_chooses_among_the_maps_of_a_csv() {
    let folder = Folder::new();
    folder.write("a.csv", format!("{}\n{}", csv(MAZE), csv(&MAZE.replace("#.#####.#", "#.##.##.#"))));
    assert_reads(&folder.check("a.csv --level 2"), &format!("range=A9:I15 walls={}", WALLS - 1));
    folder.fails("render a.csv --level 3", 1, &["from 1 to 2"]);
}

proptest! {
    #![proptest_config(cases(8))]

    /// A drawing of this size is stored densely, and a CSV never is.
    #[test]
    fn a_large_ragged_drawing_reads_as_its_csv_does(rows in prop::collection::vec("[ .123#]{120,140}", 140)) {
        let folder = Folder::new();
        let wall = "#".repeat(142);
        let inside: String = rows[1..].iter().map(|row| format!("#{row}#\n")).collect();
        let drawing = format!("{wall}\n#P{}#\n{inside}{wall}\n", ".".repeat(139));
        folder.write("a.txt", &drawing);
        folder.write("a.csv", respelt(&drawing, ",", |c| c.to_string().trim().into()));
        prop_assert_eq!(&folder.check("a.txt")["walls"], drawing.matches(['#', '1', '2', '3']).count());
        prop_assert_eq!(folder.frame("a.txt", "heading=E"), folder.frame("a.csv", "heading=E"));
    }
}

#[test]
fn a_shape_in_one_colour_is_a_picture() {
    let folder = Folder::new();
    let heart = ".##..##.\n########\n########\n########\n.######.\n..####..\n...##...";
    folder.book("a.xlsx", &[("Sheet1", &respelt(heart, ",", |c| if c == '#' { "@E02020" } else { "" }.into()))]);
    assert_reads(&folder.check("a.xlsx"), "kind=picture");
}

#[test]
fn open_and_irregular_drawings_keep_their_own_range() {
    let folder = Folder::new();
    let diamond = "   ##        1\n  #  #\n #    #\n#  P   #\n #    #\n  #  #\n   ##";
    let stripes = "11111110\n00000000\n01111111\n00000000\n11111110\n00000000\n01111111";
    for (drawing, facts) in [
        (diamond, "kind=grid range=A1:H7 walls=14"),
        ("###\n   P\n     ###\n \n##", "kind=grid range=A1:H5 walls=8"),
        ("12345\n#####\n#P  #\n#####", "kind=grid range=A2:E4 walls=12"),
        (stripes, "kind=grid walls=28"),
    ] {
        folder.write("a.csv", csv(drawing).replace(' ', ""));
        assert_reads(&folder.check("a.csv"), facts);
    }
}

#[test]
fn counters_words_and_a_painted_page_leave_a_board_a_board() {
    let folder = Folder::new();
    let two_bars = csv("000000\n011110\n000000\n011110\n000000");
    for (board, alive) in [
        (",1\n,,1,,,Alive,5\n1,1,1", 5),
        (",1\n,,1,,,Generation,,7\n1,1,1,,,Population,,5", 5),
        (&format!("Game of Life\n\n{two_bars}"), 8),
    ] {
        folder.book("a.xlsx", &[("Sheet1", board)]);
        assert_reads(&folder.check("a.xlsx"), &format!("kind=life alive={alive}"));
    }
    folder.book_with("a.xlsx", |book| {
        let (sheet, ruled) = (book.add_worksheet(), Format::new().set_border(FormatBorder::Thin));
        let page = Format::new().set_background_color("333333");
        for (row, col) in (0..16).flat_map(|row| (0..16).map(move |col| (row, col))) {
            let is_board = (4..12).contains(&row) && (4..12).contains(&col);
            sheet.write_blank(row, col, if is_board { &ruled } else { &page }).unwrap();
        }
        sheet.write_row_with_format(7, 5, [1; 5], &ruled).unwrap();
    });
    assert_reads(&folder.check("a.xlsx"), "kind=life range=E5:L12 alive=5");
}

#[test]
fn a_column_called_p_is_no_start() {
    let folder = Folder::new();
    folder.write("a.csv", "n,p,k\n12,3,7\n14,0,1\n9,1,0\n11,1,4\n");
    folder.fails("check a.csv", 1, &["nothing here is plainly a map"]);
}

#[test]
fn a_sokoban_level_is_known_by_a_goal_for_each_crate() {
    let folder = Folder::new();
    folder.write("level.txt", "#######\n#@ $ .#\n# $ . #\n#######\n");
    assert!(folder.ok("render level.txt --tour -o last.png").contains("its keys are"));
    assert_reads(&folder.check("level.txt --start @"), "kind=grid walls=18 start=B2");
    folder.write("slip.txt", "#####\n#@$.#\n#####\n\n######\n#@$$.#\n######\n");
    folder.fails("check slip.txt", 1, &["line 5", "more crates than goals"]);
    // Dots are the floor here, and the dollar is treasure.
    folder.write("rogue.txt", "#######\n#@..$.#\n#.....#\n#######\n");
    assert!(folder.ok("check rogue.txt").contains("may be the exit"));
}

#[test]
fn blank_lines_between_rows_and_a_route_of_commas_change_nothing() {
    let folder = Folder::new();
    let spaced = respelt(MAZE, " ", |c| c.into());
    let route = MAZE.replace('.', ",");
    for text in [MAZE, &csv(MAZE), &spaced].map(|text| text.replace('\n', "\n\n")).into_iter().chain([route]) {
        folder.write("a.txt", text);
        assert_reads(&folder.check("a.txt"), &format!("kind=grid range=A1:I7 walls={WALLS} start=B2"));
    }
}

#[test]
fn a_sudoku_is_no_map() {
    let folder = Folder::new();
    let digit = |y: usize, x: usize| if y < 3 && x > 5 { 0 } else { (3 * y + y / 3 + x) % 9 + 1 }.to_string();
    let row = |y| (0..9).map(|x| digit(y, x)).collect::<Vec<_>>().join(",") + "\n";
    folder.write("a.csv", (0..9).map(row).collect::<String>());
    folder.fails("check a.csv", 1, &["nothing here is plainly a map", "--as grid"]);
}

#[test]
fn spare_sheets_and_a_wrong_range_or_level_mislead_nobody() {
    let folder = Folder::new();
    folder.book("a.xlsx", &[("Sheet1", "x,y\n1,0\n2,1\n0,2\n1,2\n2,2"), ("Sheet2", ""), ("Sheet3", "")]);
    assert_reads(&folder.check("a.xlsx"), "kind=life alive=5");
    folder.book("a.xlsx", &[("Sheet1", &respelt(MAZE, ",", |c| if c == '#' { "@000000" } else { "" }.into()))]);
    folder.fails("render a.xlsx --range AA1:AF9 -o a.png", 1, &["no cell of this range is painted", "A1:I7"]);
    folder.fails("render a.xlsx --level 2 -o a.png", 2, &["--range"]);
}
