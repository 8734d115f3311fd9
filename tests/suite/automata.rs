//! Automata of many states, ages and fates, against answers that are worked out cell by cell.

use std::collections::BTreeMap;

use proptest::prelude::*;
use sheetcast::Job;

use crate::support::*;

/// The state at each x and y, unless that is 0.
pub type Cells = BTreeMap<(i64, i64), u8>;

const CHANGES_HEADER: &str = "State,Neighbours,Of,Becomes";

fn chance(seed: u64) -> u64 {
    let stirred = (seed ^ seed >> 7).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (stirred ^ stirred >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 33
}

/// RLE in which about a third of the cells are dead, a third are in state 1, and the rest are in any.
pub fn soup(rule: &str, states: u64, (width, height): (i64, i64), seed: u64) -> String {
    let tag = |at: i64| match [0, 1, chance(seed << 40 | at as u64) / 3 % states]
        [chance(seed << 40 | at as u64) as usize % 3] as u8
    {
        0 => ".".to_owned(),
        state @ ..=24 => char::from(b'@' + state).to_string(),
        state => [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24].map(char::from).iter().collect(),
    };
    let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| tag(y * width + x)).collect()).collect();
    format!("x = {width}, y = {height}, rule = {rule}\n{}!\n", rows.join("$\n"))
}

/// From the top left of the rectangle that the file declares.
pub fn cells_of(rle: &[u8]) -> Cells {
    let text = String::from_utf8_lossy(rle);
    let body = text.lines().filter(|line| !line.starts_with('#')).skip(1).flat_map(str::bytes);
    let (mut cells, mut x, mut y, mut count, mut prefix) = (Cells::new(), 0, 0, 0, 0);
    for byte in body.take_while(|&byte| byte != b'!') {
        match byte {
            b'0'..=b'9' => count = count * 10 + i64::from(byte - b'0'),
            b'p'..=b'y' => prefix = 24 * (byte - b'o'),
            b'$' => (x, y, count) = (0, y + count.max(1), 0),
            _ => {
                let state = match byte {
                    b'b' | b'.' => 0,
                    b'o' => 1,
                    _ => prefix + (byte - b'@'),
                };
                cells.extend((x..x + count.max(1)).filter(|_| state != 0).map(|x| ((x, y), state)));
                (x, count, prefix) = (x + count.max(1), 0, 0);
            }
        }
    }
    cells
}

/// `rule` is given a cell's state and its neighbours'.
fn slow_step(cells: &Cells, (width, height): (i64, i64), wraps: bool, rule: impl Fn(u8, &[u8]) -> u8) -> Cells {
    let mut grid = vec![0; (width * height) as usize];
    cells.iter().for_each(|(&(x, y), &state)| grid[(y * width + x) as usize] = state);
    let at = |x: i64, y: i64| {
        let is_on_board = (0..width).contains(&x) && (0..height).contains(&y);
        if wraps || is_on_board { grid[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize] } else { 0 }
    };
    let next = |(x, y)| ((x, y), rule(at(x, y), &[0, 1, 2, 3, 5, 6, 7, 8].map(|n| at(x + n % 3 - 1, y + n / 3 - 1))));
    (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).map(next).filter(|&(_, state)| state != 0).collect()
}

fn count(around: &[u8], state: u8) -> usize {
    around.iter().filter(|&&own| own == state).count()
}

fn generations(birth: u16, survival: u16, states: u64) -> impl Fn(u8, &[u8]) -> u8 + Copy {
    move |own, around| match own {
        0 => (birth >> count(around, 1) & 1) as u8,
        1 if survival >> count(around, 1) & 1 == 1 => 1,
        _ => ((u64::from(own) + 1) % states) as u8,
    }
}

fn spelt(birth: u16, survival: u16, states: u64, (width, height): (i64, i64), wraps: bool) -> String {
    let digits = |set: u16| (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
    format!("{}/{}/{states}:{}{width},{height}", digits(survival), digits(birth), if wraps { 'T' } else { 'P' })
}

fn run(folder: &Folder, input: &str, last: u64) -> (Cells, Vec<String>) {
    let notes = Job::life(folder.path(input)).set("n", last).unwrap().save(folder.path("out.rle")).unwrap();
    (cells_of(&folder.read("out.rle")), notes.iter().map(ToString::to_string).collect())
}

/// The numbers on a sheet of ours whose board starts at A1.
fn numbers(folder: &Folder, name: &str, sheet: usize) -> Cells {
    let values = folder.values(name).swap_remove(sheet).1;
    values.into_iter().map(|((row, col), text)| ((col as i64, row as i64), text.parse().unwrap())).collect()
}

fn as_rows(cells: &Cells, (width, height): (i64, i64)) -> String {
    let row = |y| (0..width).map(|x| cells.get(&(x, y)).unwrap_or(&0).to_string()).collect::<Vec<_>>().join(",");
    (0..height).map(row).collect::<Vec<_>>().join("\n")
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn any_generations_rule_agrees_with_a_slow_one(
        (birth, survival) in prop_oneof![Just((8u16, 12u16)), Just((4u16, 0u16)), (0..512u16, 0..512u16)],
        states in prop::sample::select(vec![2u64, 2, 3, 3, 4, 30, 256]),
        // Tall boards have several bands and long rounds, and wide ones several vectors.
        size in prop_oneof![(1..40i64, 1..40i64), (3..9i64, 250..300i64), (510..515i64, 8..20i64)],
        (wraps, last, seed) in (any::<bool>(), 0..70u64, 0..1000u64),
    ) {
        let (folder, text) = (Folder::new(), soup(&spelt(birth, survival, states, size, wraps), states, size, seed));
        folder.write("in.rle", &text);
        let step = |cells: Cells, _| slow_step(&cells, size, wraps, generations(birth, survival, states));
        prop_assert!(run(&folder, "in.rle", last).0 == (0..last).fold(cells_of(text.as_bytes()), step));
    }

    #[test]
    fn a_fate_is_the_first_generation_that_comes_again(
        (size, wraps, seed) in ((3..12i64, 3..12i64), any::<bool>(), 0..1000u64),
        (birth, survival, states) in prop::sample::select(vec![(8u16, 12u16, 2u64), (4, 0, 3), (4, 56, 4)]),
        beyond in prop_oneof![Just(0u64), 32..40u64, 1_000_000..1_000_100u64],
    ) {
        let (folder, text) = (Folder::new(), soup(&spelt(birth, survival, states, size, wraps), states, size, seed));
        folder.write("in.rle", &text);
        let mut all = vec![cells_of(text.as_bytes())];
        let from = loop {
            let next = slow_step(all.last().unwrap(), size, wraps, generations(birth, survival, states));
            match all.iter().position(|earlier| *earlier == next) {
                Some(from) => break from,
                None => all.push(next),
            }
        };
        let period = all.len() - from;
        prop_assume!(beyond > 0 || period <= 32);
        let last = all.len() as u64 + beyond;
        let (cells, notes) = run(&folder, "in.rle", last);
        let fate = match period {
            1 if all[from].is_empty() => format!("the board dies out at generation {from}"),
            1 => format!("the board settles at generation {from}, into a still life (period 1)"),
            _ => format!("the board repeats from generation {from}, with period {period}"),
        };
        prop_assert_eq!(notes, [fate]);
        prop_assert_eq!(&cells, &all[from + (last as usize - from) % period]);
        prop_assert!(from == 0 || run(&folder, "in.rle", from as u64 - 1).1.is_empty());
    }

    #[test]
    fn typed_changes_agree_with_slow_ones_and_travel_with_their_pattern(
        rows in prop::collection::vec((0..4u8, 0..9usize, 0..4usize, 0..4u8, 0..4u8), 1..8),
        seed in 0..1000u64,
    ) {
        let (folder, size) = (Folder::new(), (9, 7));
        let rows: Vec<_> = rows.into_iter().map(|(own, least, more, of, new)| (own, least, 8.min(least + more), of, new)).collect();
        let typed: String = rows.iter().map(|(own, least, most, of, new)| format!("{own},{least} to {most},{of},{new}\n")).collect();
        let first = cells_of(soup("", 4, size, seed).as_bytes());
        folder.book("in.xlsx", &[("start", &as_rows(&first, size)), ("CHANGES", &format!("{CHANGES_HEADER}\n{typed}3,,,3"))]);
        let rule = |own: u8, around: &[u8]| {
            let fitting = rows.iter().find(|&&(state, least, most, of, _)| state == own && (least..=most).contains(&count(around, of)));
            fitting.map_or(own, |row| row.4)
        };
        folder.ok("life in.xlsx -n 2 -o half.rle");
        prop_assert_eq!(run(&folder, "half.rle", 3).0, (0..5).fold(first, |cells, _| slow_step(&cells, size, false, rule)));
    }
}

#[test]
fn an_open_universe_is_a_large_torus_until_something_goes_round() {
    let folder = Folder::new();
    // Long enough for tiles to sleep, to be swept away and to be needed again.
    folder.write("open.rle", soup("B3/S23", 2, (300, 300), 5));
    folder.write("torus.rle", soup("B3/S23:T2048,2048", 2, (300, 300), 5));
    let [open, torus] = ["open.rle", "torus.rle"].map(|input| {
        let cells = run(&folder, input, 1500).0;
        let (x, y) = *cells.keys().next().unwrap();
        cells.into_keys().map(|at| (at.0 - x, at.1 - y)).collect::<Vec<_>>()
    });
    assert!(open.len() > 1000 && open == torus);
}

#[test]
fn a_long_file_is_read_in_halves_that_fit_together() {
    let folder = Folder::new();
    let text = soup("/2/3", 3, (700, 700), 2).replacen("$\n", "1\n2$", 5);
    folder.write("in.rle", &text);
    assert!(run(&folder, "in.rle", 0).0 == cells_of(text.as_bytes()));
    folder.write("in.rle", text.replace("!", "\nC!"));
    folder.fails("life in.rle", 1, &["in.rle, line 702", "state 3", "only 3 states"]);
}

#[test]
fn each_state_has_a_colour_and_a_hidden_number_and_can_be_fed_back() {
    let (folder, size) = (Folder::new(), (40, 30));
    let first = cells_of(soup("", 56, size, 3).as_bytes());
    folder.write("in.csv", as_rows(&first, size));
    for palette in ["", "--palette nes"] {
        folder.ok(&format!("life in.csv --rule 23/3/56 -n 2 {palette} -o out.xlsx"));
        assert_eq!(numbers(&folder, "out.xlsx", 0), first);
    }
    folder.ok("life out.xlsx --sheet 'Gen 1' --rule 23/3/56 -n 1 --last -o again.xlsx");
    let second = (0..2).fold(first.clone(), |cells, _| slow_step(&cells, size, false, generations(8, 12, 56)));
    assert_eq!(numbers(&folder, "again.xlsx", 0), second);
    let image = folder.render("in.csv --as life --rule 23/3/56");
    let colours: BTreeMap<_, _> = first.iter().map(|(&(x, y), state)| (image[y as usize][x as usize], state)).collect();
    assert_eq!(colours.len(), 55);
    assert!(folder.ok("life out.xlsx --rule B3/S23 -n 1 -o two.rle").contains("is simply alive; --rule"));
    folder.fails("life in.csv --rule /2/3", 1, &["in.csv, ", "is no state of the rule /2/3", "from 0 to 2"]);

    assert!(folder.ok("life in.csv --rule 23/3/99 -n 1 -o shared.xlsx").contains("99 states must share colours"));
    folder.fails("life shared.xlsx --rule 23/3/99", 1, &["cannot tell apart 99 states", ".rle"]);
}

#[test]
fn age_colours_the_old_and_the_young_and_a_trail_is_no_life() {
    let folder = Folder::new();
    // A block, a blinker, and a cell that dies at once.
    folder.write("in.csv", "1,1,0,0,0,0,0,0\n1,1,0,0,1,1,1,0\n0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,0\n1,0,0,0,0,0,0,0\n");
    let at = |generation: u64| folder.render(&format!("in.csv --as life --age -n {generation}"));
    let (first, later, last) = (at(0), at(4), at(300));
    let (newborn, dead) = (first[0][0], first[3][7]);
    assert!(later[1][4] == newborn && later[0][0] == later[1][5] && ![newborn, dead].contains(&later[0][0]));
    assert!(![newborn, later[0][0]].contains(&last[0][0]) && last[1][4] == newborn);
    assert!(later[4][0] != dead && later[4][0] != at(1)[4][0] && last[4][0] == dead);

    folder.ok("life in.csv --age -n 101 -o all.xlsx");
    folder.ok("life in.csv --age -n 101 --last -o last.xlsx");
    assert_eq!(folder.fills("all.xlsx", "Gen 101", (7, 4)), folder.fills("last.xlsx", "Gen 101", (7, 4)));
    assert_eq!(folder.check("all.xlsx --sheet 'Gen 3'")["alive"], 7);
    folder.write("in.csv", "0,0,0\n0,1,0\n0,0,0\n");
    folder.ok("life in.csv --age -n 1 -o gone.xlsx");
    assert_eq!(folder.check("gone.xlsx --sheet 'Gen 1'")["alive"], 0);
}

#[test]
fn starters_keep_going_and_say_nothing_of_guesses() {
    let folder = Folder::new();
    for rule in ["WireWorld", "BriansBrain", "CHANGES", "B36/S23", "R5,C0,M1,S34..58,B34..45,NM"] {
        folder.ok(&format!("new life --rule {rule} --force -o new.xlsx"));
        assert_eq!(folder.check("new.xlsx")["notes"], serde_json::json!([]), "{rule}");
        assert!(run(&folder, "new.xlsx", 50).0 != run(&folder, "new.xlsx", 51).0, "{rule}");
    }
}

#[test]
fn the_starter_circuit_has_a_gate_and_diodes_that_work() {
    let folder = Folder::new();
    folder.ok("new life --rule WireWorld -o new.xlsx");
    folder.ok("life new.xlsx -n 107 --from 36 -o out.xlsx");
    let sheets = folder.values("out.xlsx");
    let heads = |at| sheets[..72].iter().filter(|(_, values)| values[&at] == "1").count();
    // The clocks have periods of 12 and 18, and so tick together twice in 72 generations.
    assert_eq!([(4, 12), (10, 14), (7, 27)].map(heads), [6, 4, 6 + 4 - 2 * 2]);
    assert_eq!([(16, 35), (20, 35)].map(heads), [6, 0]);
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_in_the_collection_or_by_its_path() {
    let folder = Folder::new();
    let rule =
        |state| format!("@RULE Own\n@TABLE\nn_states:5\nneighborhood:oneDimensional\nsymmetries:none\n100{state}\n");
    for path in ["golly/Rules", "golly/Patterns/Deep"] {
        std::fs::create_dir_all(folder.path(path)).unwrap();
    }
    let pattern = "golly/Patterns/Deep/a.rle";
    folder.write(pattern, "x = 1, y = 1, rule = Own\nA!");
    folder.fails(&format!("life {pattern}"), 1, &["a.rle, line 1", "\"Own\"", "--rule Own.rule"]);
    for (state, path, flag) in
        [(2, "golly/Rules/Own.rule", ""), (3, "golly/Patterns/Deep/own.rule", ""), (4, "x.rule", "--rule x.rule")]
    {
        folder.write(path, rule(state));
        folder.ok(&format!("life {pattern} -n 1 {flag} -o out.rle"));
        assert_eq!(cells_of(&folder.read("out.rle")), [((0, 0), state)].into());
    }
    folder.write("x.rule", rule(7));
    folder.fails(&format!("life {pattern} --rule x.rule"), 1, &["x.rule, line 6", "\"7\""]);
    folder.write("Own.rule", rule(2));
    for (name, cause) in [("Own", "cannot name a file"), ("Own.rule", "cannot name another file")] {
        folder.book("in.xlsx", &[("start", "0,1,0\n0,0,0"), ("CONFIG", &format!("rule,{name}"))]);
        folder.fails("life in.xlsx", 1, &["CONFIG!B1", cause]);
    }
}

#[test]
fn a_wrong_rule_names_its_place() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 1, y = 1\no!");
    for (rule, place) in [
        ("B3/S29", "\"9\" at character 6"),
        ("B2-q/S", "\"q\" at character 4"),
        ("/2/300", "\"300\" at character 4"),
        ("R5,C0,M1,S34..58,B34..45,NX", "\"X\" at character 27"),
        ("R5,C0,M1,S34..58", "ends where \",B\""),
        ("B3/S23:K3,3", "needs a *"),
        ("/02/3", "--edge dead"),
    ] {
        folder.fails(&format!("life a.rle --rule '{rule}'"), 2, &["--rule", place]);
    }
    for (row, cell) in
        [("1,9,1,0", "B3"), ("1,2,,0", "C3"), ("1,,1,0", "B3"), ("x,2,1,0", "A3"), ("1,2,1,", "D3"), ("1,2,1,56", "D3")]
    {
        folder.book("in.xlsx", &[("start", "0,1,0\n0,0,0"), ("CHANGES", &format!("{CHANGES_HEADER}\n0,3,1,1\n{row}"))]);
        folder.fails("life in.xlsx", 1, &[&format!("CHANGES!{cell}")]);
    }
}

#[test]
fn a_table_of_changes_is_never_left_out_in_silence() {
    let (folder, board) = (Folder::new(), ("start", "0,1,0\n0,0,0"));
    for (name, header, note) in
        [("CHANGES", "From,Count,Of,To", "lacks the headers"), ("Rules", CHANGES_HEADER, "call that sheet")]
    {
        folder.book("in.xlsx", &[board, (name, &format!("{header}\n0,1,1,1"))]);
        assert_notes(&folder.check("in.xlsx"), note);
    }
    folder.book("in.xlsx", &[board, ("changes", "State,Neighbors,Of,Becomes\n0,1,1,1\n\nRemember to save")]);
    assert_eq!(run(&folder, "in.xlsx", 1).0.len(), 6);
    folder.write("a.rule", "@RULE a\n@TABLE\n0,1,0\n1,1,0");
    folder.fails("life a.rule", 1, &["--rule"]);
}

#[test]
fn a_macrocell_file_is_counted_before_it_is_unfolded() {
    let folder = Folder::new();
    let doubled: String = (4..60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    folder.write("a.mc", format!("[M2]\n**$**$\n{doubled}"));
    folder.fails("life a.mc", 1, &["a.mc", "the number of live cells", "limit"]);
    folder.write("a.mc", "[M2]\n**$**$\n4 1 0 0 0\n4 0 1 0 0\n");
    folder.fails("life a.mc", 1, &["cut short"]);
}
