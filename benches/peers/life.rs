//! Life beside Golly's own command.

use std::path::Path;
use std::process::Command;

use crate::{Call, inputs, median, seconds, spelt, table};

const PATTERNS: &str = "/usr/share/golly/Patterns/Life";
const SIDE: usize = 2048;
const GENERATIONS: usize = 1000;

/// The time that it takes; none if it is not installed.
fn golly(algorithm: &str, input: &str, generations: usize, output: &str) -> Option<f64> {
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", algorithm, "-m", &generations.to_string(), "-o", output, input]);
    let mut has_run = false;
    Some(seconds(|| has_run = command.output().is_ok())).filter(|_| has_run)
}

/// Golly respells our file, so that the two can be compared as text.
fn is_same(algorithm: &str) -> bool {
    golly(algorithm, "ours.rle", 0, "respelt.rle");
    let runs =
        |name| std::fs::read_to_string(name).unwrap().lines().filter(|line| !line.starts_with('#')).collect::<String>();
    runs("theirs.rle") == runs("respelt.rle")
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "NO" }
}

pub fn beside_golly() {
    if Command::new("bgolly").output().is_err() {
        return println!("\nLife: skipped, since bgolly is not installed.");
    }
    on_a_torus();
    in_the_open();
}

fn on_a_torus() {
    let headers = ["rule", "ours", "bgolly", "times ours", "same result", "updates a second", "on one core"];
    table("Life: 1,000 generations of a random 2048x2048 torus", &headers);
    for (rule, tags, algorithm) in [("B3/S23", &['o', 'b'][..], "QuickLife"), ("/2/3", &['.', 'A', 'B'], "Generations")]
    {
        let soup = inputs::soup(SIDE, rule, tags);
        let call = Call::new("life", &soup, &format!("-n {GENERATIONS}"), "ours.rle");
        let before = call.time(11).unwrap();
        let theirs = golly(algorithm, &soup, GENERATIONS, "theirs.rle").unwrap();
        let ours = before.midpoint(call.time(11).unwrap());
        let rate = |seconds: f64| format!("{:.0} billion", (SIDE * SIDE * GENERATIONS) as f64 / seconds / 1e9);
        let on_one = call.on_core("0").time(11).map_or("skipped: no taskset".into(), rate);
        let same = yes_or_no(is_same(algorithm));
        println!(
            "| {rule} | {} | {} | {:.0} | {same} | {} | {on_one} |",
            spelt(ours),
            spelt(theirs),
            theirs / ours,
            rate(ours)
        );
    }
}

fn in_the_open() {
    let headers =
        ["patterns", "count", "bgolly over ours: least", "median", "most", "same result", "to a workbook: median"];
    table("Life: `-n 10000 --last` in an open universe, to RLE", &headers);
    let within =
        |folder: &str| std::fs::read_dir(Path::new(PATTERNS).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut families: Vec<_> = ["Guns", "Puffers", "Methuselahs"].map(|name| (name, within(name).collect())).into();
    families.push(("spacefiller", vec![Path::new(PATTERNS).join("Breeders/spacefiller.rle")]));
    for (name, paths) in families {
        let (mut ratios, mut of_workbooks, mut are_same) = (vec![], vec![], true);
        for path in paths.iter().map(|path| path.to_str().unwrap()) {
            let [to_rle, to_workbook] =
                ["ours.rle", "ours.xlsx"].map(|output| Call::new("life", path, "-n 10000 --last", output));
            let theirs = || golly("QuickLife", path, 10_000, "theirs.rle").unwrap();
            ratios.push(median((0..5).map(|_| theirs() / to_rle.once().unwrap()).collect()));
            of_workbooks.push(median((0..5).map(|_| theirs() / to_workbook.once().unwrap()).collect()));
            are_same &= is_same("QuickLife");
        }
        ratios.sort_by(f64::total_cmp);
        let [least, middle, most] = [0, ratios.len() / 2, ratios.len() - 1].map(|place| ratios[place]);
        let (count, same) = (ratios.len(), yes_or_no(are_same));
        println!("| {name} | {count} | {least:.1} | {middle:.1} | {most:.1} | {same} | {:.2} |", median(of_workbooks));
    }
}
