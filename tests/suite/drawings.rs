//! Generated drawings with known answers, dressed as people dress them. A reading must not depend on the dress.

use std::collections::VecDeque;

use proptest::prelude::*;
use serde_json::Value;

use crate::support::*;

type Cells = Vec<Vec<String>>;

/// A xorshift generator, so that the drawings share no code with the product.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 |= 1 << 40;
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 20) as usize % count
    }
}

/// A perfect maze of `#` and spaces, with a gap at each side and the route between them as `r`.
fn maze(across: usize, down: usize, dice: &mut Dice) -> Vec<Vec<char>> {
    let (width, height) = (2 * across + 1, 2 * down + 1);
    let mut rows = vec![vec!['#'; width]; height];
    let sides = |(x, y): (usize, usize), step: usize| {
        let all = [(x + step, y), (x, y + step), (x.wrapping_sub(step), y), (x, y.wrapping_sub(step))];
        all.into_iter().filter(move |&(x, y)| x < width && y < height)
    };
    let mut trail = vec![(1, 1)];
    rows[1][1] = ' ';
    while let Some(&(x, y)) = trail.last() {
        let closed: Vec<_> = sides((x, y), 2).filter(|&(x, y)| rows[y][x] == '#').collect();
        if closed.is_empty() {
            trail.pop();
            continue;
        }
        let (to_x, to_y) = closed[dice.below(closed.len())];
        (rows[to_y][to_x], rows[(y + to_y) / 2][(x + to_x) / 2]) = (' ', ' ');
        trail.push((to_x, to_y));
    }
    (rows[1][0], rows[height - 2][width - 1]) = (' ', ' ');
    let mut paths = VecDeque::from([vec![(0, 1)]]);
    while let Some(path) = paths.pop_front() {
        let last = path[path.len() - 1];
        if last.0 == width - 1 {
            path.iter().for_each(|&(x, y)| rows[y][x] = 'r');
            break;
        }
        let onward = sides(last, 1).filter(|&(x, y)| rows[y][x] == ' ' && !path.contains(&(x, y)));
        paths.extend(onward.map(|next| [&path[..], &[next]].concat()));
    }
    rows
}

/// A walled hall with pillars.
fn room(width: usize, height: usize, dice: &mut Dice) -> Vec<Vec<char>> {
    let mut cell = |x: usize, y: usize| {
        let is_outline = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        if is_outline || x % 3 == 2 && y % 3 == 2 && dice.below(2) == 0 { '#' } else { ' ' }
    };
    (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect()
}

fn spelt(rows: &[Vec<char>], mut cell: impl FnMut(char) -> String) -> Cells {
    rows.iter().map(|row| row.iter().map(|&symbol| cell(symbol)).collect()).collect()
}

fn count(rows: &[Vec<char>], wanted: char) -> usize {
    rows.iter().flatten().filter(|&&symbol| symbol == wanted).count()
}

/// All that should make no difference.
#[derive(Clone, Debug)]
struct Dress {
    name: &'static str,
    corner: (usize, usize),
    is_transposed: bool,
    has_rulers: bool,
    has_title: bool,
    has_legend: bool,
}

fn dresses() -> impl Strategy<Value = Dress> {
    let names = prop::sample::select(vec!["Sheet1", "Tabelle1", "Final", "data", "Art", "Sprites"]);
    (names, (0..6usize, 0..6usize), any::<[bool; 4]>()).prop_map(|(name, corner, [a, b, c, d])| Dress {
        name,
        corner,
        is_transposed: a,
        has_rulers: b,
        has_title: c,
        has_legend: d,
    })
}

impl Dress {
    fn check(&self, folder: &Folder, mut cells: Cells) -> Value {
        if self.is_transposed {
            cells = (0..cells[0].len()).map(|x| cells.iter().map(|row| row[x].clone()).collect()).collect();
        }
        if self.has_rulers {
            cells.iter_mut().enumerate().for_each(|(y, row)| row.insert(0, y.to_string()));
            let counts = (0..cells[0].len() - 1).map(|x| x.to_string());
            cells.insert(0, [String::new()].into_iter().chain(counts).collect());
        }
        if self.has_legend {
            cells[2].extend(["", "", "", "Notes on the colours"].map(String::from));
        }
        let title = if self.has_title { "My week 3 homework\n\n" } else { "" };
        let rows: String = cells.iter().map(|row| ",".repeat(self.corner.0) + &row.join(",") + "\n").collect();
        folder.book("a.xlsx", &[(self.name, &("\n".repeat(self.corner.1) + title + &rows))]);
        folder.check("a.xlsx")
    }
}

/// Whether a report is right as it is, or with the flags of one of its rival readings.
fn is_right_or_says_how(folder: &Folder, report: &Value, walls: usize) -> bool {
    let follow = |other: &Value| {
        let flags = other["flags"].as_array().unwrap().iter().map(|flag| format!(" '{}'", flag.as_str().unwrap()));
        folder.check(&format!("a.xlsx{}", flags.collect::<String>()))
    };
    report["walls"] == walls
        || report["other_readings"].as_array().unwrap().iter().any(|other| follow(other)["walls"] == walls)
}

fn wall_symbols() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["#", "1", "W", "█", "@000000", "@7030A0", "1@404040"])
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_plain_maze_or_room_needs_no_flag(seed: u64, sides in (4..12usize, 4..12usize), is_maze: bool, wall in wall_symbols(), dress in dresses()) {
        let dice = &mut Dice(seed);
        let rows = if is_maze { maze(sides.0, sides.1, dice) } else { room(2 * sides.0, 2 * sides.1, dice) };
        let report = dress.check(&Folder::new(), spelt(&rows, |symbol| if symbol == '#' { wall } else { "" }.into()));
        prop_assert!(report["kind"] == "grid" && report["walls"] == count(&rows, '#'), "{}", report);
    }

    #[test]
    fn a_route_costs_and_markers_are_floor_or_a_note_says_how(
        seed: u64,
        sides in (4..12usize, 4..12usize),
        wall in prop::sample::select(vec!["#", "W", "@000000", "@7030A0"]),
        marks in 0..5usize,
        dress in dresses(),
    ) {
        let (folder, dice) = (Folder::new(), &mut Dice(seed));
        let rows = maze(sides.0, sides.1, dice);
        let mut on_route = 0;
        let cells = spelt(&rows, |symbol| {
            on_route += usize::from(symbol == 'r');
            match (symbol, marks) {
                ('#', _) => wall.into(),
                ('r', 0) => "@FFFF00".into(),
                ('r', 1) => "1".into(),
                ('r', 2) => "o@C6EFCE".into(),
                ('r', 3) if on_route == 3 => "2".into(),
                (_, 4) => (2 + dice.below(7)).to_string(),
                _ => String::new(),
            }
        });
        let report = dress.check(&folder, cells);
        prop_assert!(is_right_or_says_how(&folder, &report, count(&rows, '#')), "{}", report);
    }

    #[test]
    fn a_board_is_life(seed: u64, sides in (12..30usize, 12..30usize), alive in prop::sample::select(vec!["1", "x", "■"]), dress in dresses()) {
        let dice = &mut Dice(seed);
        let rows: Vec<Vec<char>> = (0..sides.1).map(|_| (0..sides.0).map(|_| if dice.below(5) == 0 { 'o' } else { ' ' }).collect()).collect();
        let report = dress.check(&Folder::new(), spelt(&rows, |symbol| if symbol == 'o' { alive } else { "0" }.into()));
        prop_assert!(report["kind"] == "life" && report["alive"] == count(&rows, 'o'), "{}", report);
    }

    #[test]
    fn pixel_art_is_a_picture(seed: u64, radius in 4..12i32, has_outline: bool, has_background: bool, dress in dresses()) {
        let dice = &mut Dice(seed);
        let shades: Vec<String> = (0..3).map(|_| format!("@{:06X}", 0x202020 + dice.below(0xC0C0C0))).collect();
        let pixel = |x: i32, y: i32| match x * x + y * y {
            distance if distance > radius * radius => if has_background { "@87CEEB".into() } else { String::new() },
            distance if distance > (radius - 1).pow(2) && has_outline => "@000000".into(),
            _ => shades[(1 + (2 * (x + y) / radius).signum()) as usize].clone(),
        };
        let span = || -radius - 3..=radius + 3;
        let report = dress.check(&Folder::new(), span().map(|y| span().map(|x| pixel(x, y)).collect()).collect());
        prop_assert!(report["kind"] == "picture", "{}", report);
    }

    #[test]
    fn an_ordinary_table_is_refused(seed: u64, length in 8..40usize, has_names: bool, max in prop::sample::select(vec![5, 100, 5000]), dress in dresses()) {
        let (folder, dice) = (Folder::new(), &mut Dice(seed));
        let header = ["Pupil", "Maths", "English", "Science", "History", "Music"].map(String::from).to_vec();
        let row = |number: usize| {
            let name = if has_names { format!("Pupil number {number}") } else { (1000 + 7 * number).to_string() };
            [name].into_iter().chain((0..5).map(|_| (1 + dice.below(max)).to_string())).collect()
        };
        let dress = Dress { has_rulers: false, is_transposed: false, ..dress };
        let report = dress.check(&folder, [header].into_iter().chain((0..length).map(row)).collect());
        prop_assert!(report["problems"][0]["cause"].as_str().is_some_and(|cause| cause.contains("plainly a map")), "{}", report);
    }
}

#[test]
fn a_painted_maze_with_no_outline_may_have_two_markers() {
    let (folder, mut rows) = (Folder::new(), maze(6, 6, &mut Dice(3)));
    rows = rows[1..12].iter().map(|row| row[1..12].to_vec()).collect();
    let mut cells = spelt(&rows, |symbol| if symbol == '#' { "@808080" } else { "" }.into());
    (cells[0][0], cells[10][10]) = ("@FF0000".into(), "@FF0000".into());
    folder.book("a.xlsx", &[("Sheet1", &cells.iter().map(|row| row.join(",") + "\n").collect::<String>())]);
    assert_reads(&folder.check("a.xlsx"), &format!("kind=grid walls={}", count(&rows, '#')));
}

#[test]
fn a_room_of_one_cell_is_a_map() {
    let folder = Folder::new();
    folder.book("a.xlsx", &[("Sheet1", "1,1,1\n1,0,1\n1,1,1\n")]);
    assert_reads(&folder.check("a.xlsx"), "kind=grid walls=8");
}

#[test]
fn several_mazes_on_a_sheet_are_each_named() {
    let (folder, dice) = (Folder::new(), &mut Dice(7));
    let mazes = [maze(5, 5, dice), maze(5, 5, dice)];
    for (wall, backdrop) in [("#", ""), ("@000000", ""), ("@376092", "@F2DCDB")] {
        let line = |y: usize| format!("{}  {}", String::from_iter(&mazes[0][y]), String::from_iter(&mazes[1][y]));
        let lines = [" ".repeat(24)].into_iter().chain((0..11).map(line)).chain(vec![" ".repeat(24); 3]);
        let text = lines.collect::<Vec<_>>().join("\n");
        folder.book("a.xlsx", &[("Sheet1", &respelt(&text, ",", |c| if c == '#' { wall } else { backdrop }.into()))]);
        folder.fails("render a.xlsx", 1, &["2 maps", "--range A2:K12", "--range N2:X12"]);
        assert_eq!(folder.check("a.xlsx --range N2:X12")["walls"], count(&mazes[1], '#'));
    }
}

#[test]
fn the_small_inputs_that_were_misread_are_read_or_a_message_says_how() {
    let (folder, Some(inputs)) = (Folder::new(), shared("failing/reading")) else { return };
    let path = |file: &str| format!("'{inputs}/{file}'");
    for (file, facts) in [
        ("gem.xlsx", "kind=picture range=B2:K10"),
        ("gem-editor.xlsx", "kind=picture range=B2:K10"),
        ("maze-costs.xlsx", "walls=2"),
        ("costs.xlsx", "kind=grid walls=4"),
        ("numbered.xlsx", "range=A2:K12 walls=69"),
        ("solved.xlsx", "walls=75"),
        ("roads.xlsx", "walls=100"),
    ] {
        assert_reads(&folder.check(&path(file)), facts);
    }
    assert_reads(&folder.follow(&path("marker.xlsx"), "--start"), "walls=32 start=F7");
    assert_reads(&folder.follow(&path("floor-tiles.csv"), "--wall"), "walls=36 start=M9");
    assert_reads(&folder.follow(&path("sprite-bytes.xlsx"), "picture"), "kind=picture");
    folder.fails(&format!("render {}", path("sketches.xlsx")), 1, &["3 maps", "--range A2:K12"]);
}
