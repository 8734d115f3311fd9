//! Telling what a drawing's symbols mean: wall, floor, start or live cell. Each flag that a note suggests is run.

use proptest::prelude::*;

use crate::detection::{MAZE, WALLS, glider_board, spelt};
use crate::support::*;

const PAC_MAN: &str = "WWWWWWWWW\nWP......W\nW.WW.WW.W\nW.W123W.W\nW.WWWWW.W\nW.......W\nWWWWWWWWW\n";

#[test]
fn pellets_are_floor_and_a_note_gives_the_flag_that_makes_them_walls() {
    let folder = Folder::new();
    let pac_man = spelt(|c| match c {
        '#' => "1",
        '.' => "2",
        'X' => "3",
        _ => "0",
    });
    for margin in ["", "0,0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,0,0\n"] {
        folder.write("a.csv", format!("{margin}{}{margin}", pac_man.replacen("0,2", "0,0", 1)));
        assert_reads(&folder.check("a.csv"), &format!("walls={WALLS}"));
        assert_reads(&folder.follow("a.csv", "1,2,3"), "walls=61");
    }
}

#[test]
fn numbers_along_the_corridors_of_a_painted_maze_are_floor() {
    let folder = Folder::new();
    folder.book("a.xlsx", &[("Sheet1", &spelt(|c| if c == '#' { "@000000" } else { "3" }))]);
    let report = folder.check("a.xlsx");
    assert_reads(&report, &format!("walls={WALLS}"));
    assert_notes(&report, "--wall");
}

#[test]
fn a_goal_letter_keeps_its_meaning_and_gets_a_note() {
    let folder = Folder::new();
    folder.write("a.txt", MAZE.replace('X', "G"));
    assert_reads(&folder.check("a.txt"), "exit=null things=1");
    assert_reads(&folder.follow("a.txt", "--exit"), "exit=H6");
    folder.write("a.txt", MAZE.replace('P', "A").replace('X', "B"));
    assert_reads(&folder.follow("a.txt", "--start"), "start=B2 exit=H6");
}

#[test]
fn a_key_beside_a_painted_maze_sets_the_start_and_the_exit() {
    let folder = Folder::new();
    let maze = spelt(|c| match c {
        '#' => "@000000",
        'P' => "@3366FF",
        'X' => "@FFCC00",
        _ => "",
    });
    for key in ["@3366FF,Start\n@FFCC00,Exit", "Goal:,@FFCC00\nStart here,@3366FF", "start@3366FF\nfinish@FFCC00"] {
        folder.book_with("a.xlsx", |book| {
            let sheet = book.add_worksheet();
            fill_sheet(sheet, (0, 0), &maze);
            fill_sheet(sheet, (1, 11), key);
        });
        assert_reads(&folder.check("a.xlsx"), &format!("walls={WALLS} start=B2 exit=H6"));
    }
}

#[test]
fn in_a_plain_plan_only_walls_look_like_walls() {
    let folder = Folder::new();
    folder.write("a.txt", MAZE.replacen("P..", "Pzb", 1).replacen("#...#", "#h.a#", 1));
    let said = folder.ok("check a.txt");
    let plan: String = said.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(plan.matches('#').count(), 2 * WALLS, "{said}");
    assert!("PzbhaX".chars().all(|thing| plan.contains(thing)), "{said}");
}

#[test]
fn a_maze_in_any_two_symbols_is_read_or_the_note_puts_it_right() {
    let folder = Folder::new();
    let walls = prop::sample::select(vec!["#", "1", "W", "X", "%", "8", "█", "B", "o"]);
    let floors = prop::sample::select(vec!["", ".", "0", "2", "_", "c", "F", "-1"]);
    proptest!(cases(60), |(wall in walls, floor in floors, has_start: bool)| {
        let text = spelt(|c| match c { '#' => wall, 'P' if has_start => "P", _ => floor });
        folder.write("a.csv", text);
        let report = folder.check("a.csv");
        if report["walls"] != WALLS {
            let flag = if report["other_readings"].to_string().contains("--floor") { "--floor" } else { "--wall" };
            assert_reads(&folder.follow("a.csv", flag), &format!("walls={WALLS}"));
        }
    });
}

#[test]
fn a_board_in_two_symbols_is_mostly_dead() {
    let folder = Folder::new();
    for (alive, dead) in [("⬛", "⬜"), ("⬜", "⬛"), ("■", "□"), ("A", "D"), ("X", "-")] {
        folder.write("a.csv", glider_board(alive, dead));
        assert_reads(&folder.check("a.csv"), "kind=life range=A1:L12 alive=8");
    }
}

#[test]
fn a_maze_that_is_inside_out_is_righted_or_gets_the_flag_for_it() {
    let folder = Folder::new();
    folder.write("a.csv", spelt(|c| if c == '#' { "0" } else { "1" }));
    assert_reads(&folder.check("a.csv"), &format!("walls={WALLS}"));
    let path = spelt(|c| match c {
        '#' => "",
        'P' => "Start@FFE699",
        'X' => "End@FFE699",
        _ => "@FFE699",
    });
    folder.book("a.xlsx", &[("Sheet1", &path)]);
    let walls_inside = WALLS - 2 * (9 + 5);
    assert_reads(&folder.follow("a.xlsx", "--wall"), &format!("walls={walls_inside} start=B2 exit=H6"));
}

#[test]
fn letters_that_only_label_places_are_no_second_start() {
    let folder = Folder::new();
    folder.write("a.txt", MAZE.replace("#P..#...#", "#Cp.#..P#"));
    assert_reads(&folder.check("a.txt"), "start=H2");
    folder.write("a.txt", MAZE.replace("#P..#...#", "#CEF#JNK#"));
    assert_reads(&folder.check("a.txt"), &format!("walls={WALLS}"));
}

#[test]
fn ghosts_in_digits_among_walls_in_letters_get_a_note() {
    let folder = Folder::new();
    folder.write("a.txt", PAC_MAN);
    assert_reads(&folder.check("a.txt"), "walls=42");
    assert_reads(&folder.follow("a.txt", "--floor"), "walls=39");
}

#[test]
fn all_other_readings_share_one_note() {
    let folder = Folder::new();
    folder.write("a.txt", PAC_MAN.replace('P', "@"));
    let report = folder.check("a.txt");
    let others = report["other_readings"].as_array().unwrap().len();
    let counts = report["notes"].as_array().unwrap().iter().map(|note| note.to_string().matches(": add --").count());
    assert!(others > 1 && counts.filter(|&count| count > 0).eq([others]), "{report}");
}

#[test]
fn thin_lines_on_a_ground_of_zeros_are_offered_as_walls() {
    let folder = Folder::new();
    let is_line = |x: i32, y: i32| y == 4 && (3..17).contains(&x) || [3, 16].contains(&x) && (4..16).contains(&y);
    let row = |y| (0..20).map(|x| if is_line(x, y) { "255" } else { "0" }).collect::<Vec<_>>().join(",") + "\n";
    let text: String = (0..20).map(row).collect();
    folder.write("a.csv", &text);
    assert_eq!(folder.follow("a.csv", "255")["walls"], text.matches("255").count());
}

#[test]
fn a_route_stays_floor_whatever_marks_it_and_whoever_names_the_start() {
    let folder = Folder::new();
    let solved = "#########\n#Sxx#xxx#\n#.#x#x#x#\n#.#xxx#x#\n#.###.#x#\n#.#...#E#\n#########\n";
    let walls = solved.matches('#').count();
    folder.write("a.txt", solved);
    assert_reads(&folder.check("a.txt"), &format!("walls={walls} exit=H6"));
    let paint = |c| ["@000000", "@00B050", "@FF0000", "@FFFF00", ""]["#SEx.".find(c).unwrap()].into();
    folder.book("a.xlsx", &[("Sheet1", &respelt(solved, ",", paint))]);
    assert_reads(&folder.follow("a.xlsx", "--start"), &format!("walls={walls} start=B2 exit=H6"));
}

#[test]
fn hashes_are_walls_even_in_a_range_that_cuts_a_maze_up() {
    let folder = Folder::new();
    folder.write("a.txt", MAZE.replace(['.', 'X'], " ").replace('P', "S"));
    let walls: usize = MAZE.lines().take(3).map(|row| row.matches('#').count()).sum();
    assert_reads(&folder.check("a.txt --range A1:I3"), &format!("walls={walls}"));
}

#[test]
fn minus_ones_round_costs_are_walls() {
    let folder = Folder::new();
    let cost = |(index, c): (usize, char)| if c == '#' { "-1".into() } else { (1 + index % 5).to_string() };
    let rows = MAZE.lines().map(|row| row.char_indices().map(cost).collect::<Vec<String>>().join(",") + "\n");
    folder.write("a.csv", rows.collect::<String>());
    assert_reads(&folder.check("a.csv"), &format!("walls={WALLS}"));
}

#[test]
fn an_s_turns_from_a_wall_except_in_an_old_recording() {
    let folder = Folder::new();
    folder.write("a.txt", "#######\n#S    #\n##### #\n#E    #\n#######\n");
    assert!(folder.render("a.txt") == folder.render("a.txt --heading 0"));
    folder.write("old.txt", "sheetcast recording 2\nleft 15\n");
    assert!(folder.render("a.txt --moves @old.txt") == folder.render("a.txt --heading 75"));
}

#[test]
fn a_route_of_crosses_is_offered_as_floor() {
    let folder = Folder::new();
    folder.write("a.txt", MAZE.replace(['.', 'P', 'X'], "x"));
    assert_reads(&folder.follow("a.txt", "--floor"), &format!("walls={WALLS} things=0"));
}

#[test]
fn lines_of_minus_one_among_costs_are_the_walls() {
    let folder = Folder::new();
    let cost =
        |y: usize, x: usize| if x == 5 && y < 9 || y == 3 && x < 5 { -1 } else { (x * x + 4 * y) as i32 % 9 + 1 };
    let row = |y| (0..12).map(|x| cost(y, x).to_string()).collect::<Vec<_>>().join(",") + "\n";
    folder.write("a.csv", (0..12).map(row).collect::<String>());
    assert_reads(&folder.check("a.csv --as grid"), "walls=14");
}

#[test]
fn crosses_from_s_to_e_are_floor_whatever_the_walls_are() {
    let folder = Folder::new();
    for wall in ["#", "*", "W"] {
        folder.write("a.txt", "#######\n#SXXXX#\n# ###X#\n# #EXX#\n#######\n".replace('#', wall));
        assert_reads(&folder.check("a.txt"), "walls=24 exit=D4 things=1");
    }
}
