//! Life, against a cell-by-cell version and against Golly.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sheetcast::Job;

use crate::support::*;

type Cells = BTreeSet<(i64, i64)>;

fn slow_step(cells: &Cells, (birth, survival): (u16, u16), (width, height): (i64, i64), wraps: bool) -> Cells {
    let is_alive =
        |x: i64, y: i64| cells.contains(&if wraps { (x.rem_euclid(width), y.rem_euclid(height)) } else { (x, y) });
    let next = |&(x, y): &(i64, i64)| {
        let around = (0..9).filter(|&n| n != 4 && is_alive(x + n % 3 - 1, y + n / 3 - 1)).count();
        (if is_alive(x, y) { survival } else { birth }) >> around & 1 == 1
    };
    (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).filter(next).collect()
}

/// The live cells of RLE, moved to touch the axes.
fn decoded(rle: &[u8]) -> Cells {
    cornered(&crate::automata::cells_of(rle).into_keys().collect())
}

fn cornered(cells: &Cells) -> Cells {
    let (left, top) = (cells.iter().map(|cell| cell.0).min(), cells.iter().map(|cell| cell.1).min());
    cells.iter().map(|(x, y)| (x - left.unwrap(), y - top.unwrap())).collect()
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_rule_on_any_edge_agrees_with_a_slow_life(
        rule in prop_oneof![Just((8u16, 12u16)), (0..512u16, 0..512u16)],
        (width, height) in (prop_oneof![1..10i64, 62..67i64, 254..259i64], 1..9i64),
        alive in prop::collection::vec(any::<bool>(), 259 * 9),
        (edge, format) in (0..3usize, 0..2usize),
    ) {
        // An open universe is a large dead one, as long as nothing is born from nothing.
        let (folder, rule, margin) = (Folder::new(), (rule.0 & !u16::from(edge == 2), rule.1), if edge == 2 { 6 } else { 0 });
        let row = |y: i64| (0..width).map(|x| if alive[(y * width + x) as usize] { ['o', 'O'][format] } else { ['b', '.'][format] }).collect::<String>();
        let rows: Vec<String> = (0..height).map(row).collect();
        folder.write("in.txt", [format!("x = {width}, y = {height}\n{}!", rows.join("$\n")), format!("!Name: soup\n{}", rows.join("\n"))][format].clone());
        let digits = |set: u16| (0..9).filter(|count| set >> count & 1 == 1).map(|count| count.to_string()).collect::<String>();
        let run = |input: &str, generations, output| {
            let job = Job::life(folder.path(input)).set("n", generations).unwrap();
            let job = if input == "in.txt" { job.set("rule", format!("B{}/S{}", digits(rule.0), digits(rule.1))).unwrap().set("edge", ["dead", "wrap", "open"][edge]).unwrap() } else { job };
            job.save(folder.path(output)).unwrap();
        };
        // In two halves, so that what we write must also say enough to be read back.
        run("in.txt", 2, "half.rle");
        run("half.rle", 3, "out.rle");
        let first = (0..width * height).filter(|&at| alive[at as usize]).map(|at| (at % width + margin, at / width + margin)).collect();
        let last = (0..5).fold(first, |cells, _| slow_step(&cells, rule, (width + 2 * margin, height + 2 * margin), edge == 1));
        prop_assert_eq!(decoded(&folder.read("out.rle")), cornered(&last));
    }
}

#[test]
fn a_damaged_pattern_is_refused() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 1, y = 1\n99999999999o!");
    folder.fails("life a.rle", 1, &["limit"]);
    folder.write("a.rle", "x = 3, y = 3\nbo$2b");
    folder.fails("life a.rle", 1, &["cut short"]);
    folder.fails("life room.txt --rule B9/S2", 2, &["--rule"]);
}

#[test]
fn generations_keep_their_addresses_hold_ones_and_can_be_fed_back() {
    let folder = Folder::new();
    folder.book_with("in.xlsx", |book| {
        fill_sheet(book.add_worksheet(), (2, 3), "A blinker\n0,0,0,0,0\n0,0,x,x,x\n0,0,0,0,0\n0,0,0,0,0")
    });
    folder.ok("life in.xlsx -n 3 -o out.xlsx");
    let sheets = folder.values("out.xlsx");
    assert_eq!(folder.sheet_names("out.xlsx"), ["Gen 0", "Gen 1", "Gen 2", "Gen 3", "Population"]);
    assert_eq!(sheets[1].1, [(3, 6), (4, 6), (5, 6)].map(|at| (at, "1".into())).into());
    assert_eq!((&*sheets[4].1[&(4, 0)], &*sheets[4].1[&(4, 1)]), ("3", "3"));
    let (_, chart) = folder.parts("out.xlsx").into_iter().find(|(part, _)| part.contains("charts/chart")).unwrap();
    let chart = roxmltree::Document::parse(str::from_utf8(chart.as_ref()).unwrap()).unwrap();
    let caches = chart.descendants().filter(|node| node.tag_name().name() == "numCache");
    let cached: Vec<String> = caches
        .map(|cache| cache.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect())
        .collect();
    assert_eq!(cached, ["General0123", "General3333"]);
    folder.ok("life out.xlsx --sheet 'Gen 1' -n 1 --last -o again.xlsx");
    assert_eq!(folder.values("again.xlsx")[0], ("Gen 1".into(), sheets[2].1.clone()));
    assert_eq!(folder.check("out.xlsx --sheet 'Gen 1'")["range"], "D4:H7");
}

#[test]
fn a_board_is_what_the_user_marked_out() {
    let (folder, board) = (Folder::new(), ".......\n..#....\n...#...\n.###...\n.......\n.......");
    let painted = |dead: &str, live: &str| respelt(board, ",", |c| if c == '#' { live } else { dead }.into());
    let framed = format!(
        "{0}\n{1}{0}",
        ["@000000"; 9].join(","),
        painted("", "o").lines().map(|line| format!("@000000,{line},@000000\n")).collect::<String>()
    );
    let kinds = [
        (painted("@DDDDDD", "1@DDDDDD"), "C3:I8"),
        (painted("@DDDDDD", "@FF0000"), "C3:I8"),
        (framed, "D4:J9"),
        (painted("", "X"), "B2:AE31"),
        (painted("", "@FF0000"), "B2:AE31"),
    ];
    for (cells, range) in kinds {
        folder.book_with("in.xlsx", |book| fill_sheet(book.add_worksheet(), (2, 2), &cells));
        let report = folder.check("in.xlsx --as life");
        assert_eq!((report["range"].as_str(), report["alive"].as_u64()), (Some(range), Some(5)), "{cells}");
    }
    folder.book_with("in.xlsx", |book| {
        let (sheet, plain) = (book.add_worksheet(), rust_xlsxwriter::Format::new());
        sheet
            .set_range_format_with_border(
                2,
                2,
                11,
                9,
                &plain,
                &plain.clone().set_border(rust_xlsxwriter::FormatBorder::Thick),
            )
            .unwrap();
        fill_sheet(sheet, (4, 4), "1,1,1");
    });
    assert_eq!(folder.check("in.xlsx --as life")["range"], "C3:J12");
}

#[test]
fn a_counter_beside_a_board_is_no_part_of_it() {
    let folder = Folder::new();
    for (live, counter) in
        [("@000000", "Alive:,5"), ("x", "Alive,5"), ("x", "Generation,1\nLive cells,5"), ("@000000", "5")]
    {
        folder.book_with("board.xlsx", |book| {
            let (sheet, plain) = (book.add_worksheet(), rust_xlsxwriter::Format::new());
            let border = plain.clone().set_border(rust_xlsxwriter::FormatBorder::Thin);
            sheet.set_range_format_with_border(2, 1, 13, 12, &plain, &border).unwrap();
            fill_sheet(sheet, (4, 3), &",o\n,,o\no,o,o".replace('o', live));
            fill_sheet(sheet, (2, 15), counter);
        });
        let report = folder.check(if counter == "5" { "board.xlsx --as life" } else { "board.xlsx" });
        assert!(report["kind"] == "life" && report["range"] == "B3:M14" && report["alive"] == 5, "{counter}: {report}");
    }
}

#[test]
fn a_size_is_given_in_full_or_a_note_says_why_not() {
    let folder = Folder::new();
    folder.book("board.xlsx", &[("start", "0,1,0,0\n0,1,0,0\n0,1,0,0@FF0000\n0,0,0,0")]);
    assert!(folder.ok("life board.xlsx --edge open --size 40x30 -n 2 -o a.gif").contains("frames of 40x30"));
    let said = folder.ok("life board.xlsx --size 40x30 -n 2 --fps 60 -o a.gif");
    for note in ["frames of 4x4", "keeps its own size", "paint alone, as in D3", "at most 50 frames"] {
        assert!(said.contains(note), "{said}");
    }
}

#[test]
fn other_spellings_of_a_board_lose_no_cell() {
    let folder = Folder::new();
    for (first_row, range) in
        [("0E+00,1.0,0", "A1:C3"), ("０,１,0", "A1:C3"), ("0,1,0\n", "A1:C4"), ("0,1,0\n  ", "A1:C3")]
    {
        folder.write("board.csv", format!("{first_row}\n0,1,0\n0,1,0\n"));
        assert_eq!(
            (&folder.check("board.csv")["alive"], &folder.check("board.csv")["range"]),
            (&3.into(), &range.into()),
            "{first_row}"
        );
    }
    folder.write("board.csv", "#DIV/0!,1,0\n0,1,0\n0,1,0\n");
    folder.fails("life board.csv", 1, &["A1", "#DIV/0!"]);
}

#[test]
fn one_window_holds_a_whole_open_run() {
    let folder = Folder::new();
    folder.write("glider.lif", "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n");
    folder.ok("life glider.lif -n 200 --every 100 -o out.xlsx");
    assert!(folder.values("out.xlsx")[..3].iter().all(|(_, cells)| cells.len() == 5));
}
