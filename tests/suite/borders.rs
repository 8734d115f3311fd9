//! Mazes drawn with cell borders, against the same walls as a table of segments.

use rust_xlsxwriter::{Format, FormatBorder};
use sheetcast::Job;

use crate::support::*;

const PLAN: &str = "\
+-+-+-+-+-+
|P  |     |
+-+ + +-+ +
|   |   | |
+ +-+-+ + +
|       |X|
+ +-+-+-+-+
|         |
+-+-+-+-+-+
";

/// Writes the plan from B2. `ruling` is on each side that has no wall, and `blank` in each cell that has no letter.
fn write(folder: &Folder, plan: &str, wall: FormatBorder, ruling: FormatBorder, blank: &str) {
    let rows: Vec<&[u8]> = plan.lines().map(str::as_bytes).collect();
    folder.book_with("maze.xlsx", |book| {
        let sheet = book.add_worksheet();
        for (y, x) in (1..rows.len()).step_by(2).flat_map(|y| (1..rows[0].len()).step_by(2).map(move |x| (y, x))) {
            let line = |y: usize, x: usize| if rows[y][x] == b' ' { ruling } else { wall };
            let format = Format::new()
                .set_border_top(line(y - 1, x))
                .set_border_bottom(line(y + 1, x))
                .set_border_left(line(y, x - 1))
                .set_border_right(line(y, x + 1));
            let text = char::from(rows[y][x]).to_string().replace(' ', blank);
            sheet.write_with_format(1 + y as u32 / 2, 1 + x as u16 / 2, text, &format).unwrap();
        }
    });
}

fn as_segments() -> String {
    let marks =
        PLAN.lines().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, c)| (x / 2, y / 2, c)));
    let row = |(x, y, mark)| match mark {
        '-' => Some(format!("{x},{y},{},{y}\n", x + 1)),
        '|' => Some(format!("{x},{y},{x},{}\n", y + 1)),
        _ => None,
    };
    "X1,Y1,X2,Y2\n".to_owned() + &marks.filter_map(row).collect::<String>()
}

fn assert_has_the_walls_of_the_plan(folder: &Folder, name: &str) {
    folder.write("table.csv", as_segments());
    assert_reads(&folder.check(name), "kind=segments range=B2:F5 start=B2 exit=F4");
    for camera in ["pos=0.5,0.5 heading=10", "pos=2.3,2.6 heading=200", "pos=3.5,0.4 heading=110"] {
        let seen = |name, flags| heights(&folder.frame(name, &format!("look=classic {camera} {flags}")));
        let (ours, table) = (seen(name, ""), seen("table.csv", "wall-height=1"));
        assert!(ours.iter().any(|&height| height > 0));
        assert_eq!(ours, table, "{name} {camera}");
    }
}

#[test]
fn borders_are_thin_walls_however_the_other_sides_are_ruled() {
    let folder = Folder::new();
    for (wall, ruling, blank) in [
        (FormatBorder::Thin, FormatBorder::None, ""),
        (FormatBorder::Thick, FormatBorder::Thin, ""),
        (FormatBorder::Medium, FormatBorder::Hair, "7"),
    ] {
        write(&folder, PLAN, wall, ruling, blank);
        assert_has_the_walls_of_the_plan(&folder, "maze.xlsx");
    }
}

#[test]
fn a_link_on_a_range_does_not_hide_the_borders() {
    let folder = Folder::new();
    write(&folder, PLAN, FormatBorder::Thick, FormatBorder::Thin, "");
    let link = r#"<hyperlinks><hyperlink ref="H8:J8" location="A1 &amp; more"/></hyperlinks><pageMargins"#;
    folder.edit_parts("maze.xlsx", |_, text| text.replace("<pageMargins", link));
    assert_has_the_walls_of_the_plan(&folder, "maze.xlsx");
}

#[test]
fn the_same_maze_is_read_from_ods_and_xls() {
    let folder = Folder::new();
    write(&folder, PLAN, FormatBorder::Thick, FormatBorder::Thin, "");
    for format in ["ods", "xls"] {
        if folder.save_in_office("maze.xlsx", format) {
            assert_has_the_walls_of_the_plan(&folder, &format!("saved/maze.{format}"));
        }
    }
}

#[test]
fn the_tour_and_a_compiled_workbook_work_on_borders() {
    let folder = Folder::new();
    write(&folder, PLAN, FormatBorder::Thick, FormatBorder::None, "");
    let mut game = Job::export(folder.path("maze.xlsx")).set("heading", "E").unwrap().session().unwrap();
    game.play("forward 3").unwrap();
    assert!((1.5..2.0).contains(&game.number("x").unwrap()));

    let toured = folder.frames(Job::export, "maze.xlsx", "tour=yes size=16x12");
    assert!(toured.len() > 50);
    assert!(folder.check("maze.xlsx")["warnings"][0].is_null());
    folder.ok("compile maze.xlsx --size 16x12 -o walk.xlsx");

    write(&folder, &PLAN.replace("+ + +\n", "+ +-+\n"), FormatBorder::Thick, FormatBorder::None, "");
    assert!(folder.check("maze.xlsx")["warnings"].to_string().contains("exit"));
}

#[test]
fn two_gaps_in_the_outline_are_the_start_and_the_exit() {
    let folder = Folder::new();
    write(&folder, &PLAN.replace("|P", "  ").replace("X|", "  "), FormatBorder::Thin, FormatBorder::None, "");
    assert_reads(&folder.check("maze.xlsx"), "start=B2 exit=F4");
}

#[test]
fn lines_that_only_rule_or_box_a_map_are_not_its_walls() {
    let folder = Folder::new();
    let boxed = "+-+-+-+-+\n|1 1 1 1|\n+       +\n|1 P   1|\n+       +\n|1 1 1 1|\n+-+-+-+-+\n";
    for ruling in [FormatBorder::None, FormatBorder::Thin] {
        write(&folder, boxed, FormatBorder::Thick, ruling, "");
        assert_reads(&folder.check("maze.xlsx"), "kind=grid walls=10");
    }
}

#[test]
fn letters_in_every_cell_are_floor_and_the_gaps_are_the_way_through() {
    let folder = Folder::new();
    let plan = PLAN.replace("|P", "  ").replace("X|", "  ");
    write(&folder, &plan, FormatBorder::Thin, FormatBorder::None, "z");
    assert_reads(&folder.check("maze.xlsx"), "kind=segments start=B2 exit=F4 things=1");
}

#[test]
fn an_entrance_and_an_exit_may_jut_out() {
    let folder = Folder::new();
    let maze = PLAN.replacen("+-+", "+ +", 1).replace("+-+-+-+-+-+\n", "+-+-+-+-+ +\n").replace(['P', 'X'], " ");
    let plan = format!("+ +        \n| |        \n{maze}        | |\n        + +\n");
    write(&folder, &plan, FormatBorder::Thin, FormatBorder::None, "");
    assert_reads(&folder.check("maze.xlsx"), "kind=segments range=B3:F6 start=B3 exit=F6");
}

#[test]
fn a_table_that_is_ruled_in_columns_is_no_maze() {
    let folder = Folder::new();
    let plan = format!("+-+-+-+-+-+\n|         |\n{}+-+-+-+-+-+\n", "+ + + + + +\n| | | | | |\n".repeat(9));
    write(&folder, &plan, FormatBorder::Thin, FormatBorder::None, "");
    assert_ne!(folder.check("maze.xlsx")["kind"], "segments");
}
