//! Freedoom's levels, with their heights.

use std::hint::black_box;

use sheetcast::Job;

use crate::export::Work;
use crate::{Call, median, seconds, spelt, table, workbook};

const FOLDER: &str = "/usr/share/games/doom";
const ROUNDS: usize = 9;

/// Seconds to draw a frame of a tour, on one core. A run of frames of one cell gives the cost of the ticks.
fn drawing(input: &str) -> impl Fn() -> f64 + use<> {
    const FRAMES: u32 = 400;
    let job = Job::export(input).set("god", "yes").unwrap().set("tour", "yes").unwrap().set("frames", FRAMES).unwrap();
    move || {
        let films = ["320x200", "1x1"].map(|size| job.clone().set("size", size).unwrap().film().unwrap());
        let [large, least] = films.map(|film| seconds(|| film.frames().for_each(|frame| drop(black_box(frame)))));
        (large - least) / f64::from(FRAMES)
    }
}

pub fn levels() {
    table("Doom, at 320x200", &["this", "takes", "and this", "takes", "ratio"]);
    let [first, second] = [1, 2].map(|number| format!("{FOLDER}/freedoom{number}.wad"));
    if !std::path::Path::new(&first).exists() {
        return println!("| skipped: no Freedoom | | | | |");
    }
    let row = |one: &str, other: &str, pairs: Vec<(f64, f64)>| {
        let of = |part: fn(&(f64, f64)) -> f64| median(pairs.iter().map(part).collect());
        println!(
            "| {one} | {} | {other} | {} | {:.2} |",
            spelt(of(|pair| pair.0)),
            spelt(of(|pair| pair.1)),
            of(|pair| pair.0 / pair.1)
        );
    };
    let (doom, grid) = (drawing(&first), drawing(&workbook("grid.xlsx")));
    row(
        "drawing a frame of E1M1's tour, on one core",
        "of the starter grid's",
        (0..ROUNDS).map(|_| (doom(), grid())).collect(),
    );

    let work = Work::new(&first, &[("tour", "yes"), ("god", "yes"), ("size", "320x200")]);
    let in_turn = (0..3).map(|_| (seconds(|| work.with_rust_xlsxwriter()), work.call.time(ROUNDS).unwrap()));
    row(
        &format!("rust_xlsxwriter, given that tour's {} frames", work.frames.len()),
        "the whole `export`",
        in_turn.collect(),
    );

    let [largest, small] = [(&second, "MAP12"), (&first, "E1M1")]
        .map(|(path, level)| Call::new("render", path, &format!("--level {level}"), "frame.png"));
    let in_turn = (0..ROUNDS).map(|_| (largest.once().unwrap(), small.once().unwrap()));
    row("the whole `render` of the largest level, MAP12", "of E1M1", in_turn.collect());
}
