//! The Python package, beside the library that it calls and the Python libraries that do the same.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use sheetcast::{Clip, Job, Size};

use crate::export::Work;
use crate::{ROOT, clear, median, seconds, spelt, table};

const FRAMES: usize = 400;
const RUNS: usize = 21;

/// Frames of a game, which have 56 colours.
fn game() -> Vec<u8> {
    let work = Work::new("grid.xlsx", &[("tour", "yes"), ("frames", &FRAMES.to_string())]);
    let colours = work.frames.iter().flat_map(|frame| frame.pixels()).filter_map(|&number| work.palette.colour(number));
    colours.flat_map(|colour| [colour.0, colour.1, colour.2]).collect()
}

/// Drifting smooth colours, of which no two neighbours are alike, as in a video.
fn plasma(size: Size) -> Vec<u8> {
    let (width, height) = (size.width(), size.height());
    let pixel = |cell: usize| {
        let [x, y, time] = [cell % width, cell / width % height, cell / (width * height)].map(|number| number as f64);
        [x / 9.0 + time / 20.0, y / 7.0 - time / 31.0, (x + y) / 13.0 + time / 47.0]
            .map(|angle| (127.5 + 127.0 * angle.sin()) as u8)
    };
    (0..FRAMES * width * height).flat_map(pixel).collect()
}

fn with_the_library(rgb: &[u8], size: Size) {
    let mut clip = Clip::default();
    rgb.chunks(rgb.len() / FRAMES).for_each(|frame| clip.push_rgb(size, frame).unwrap());
    Job::export("frames").with_clip(&clip).save("library.xlsx").unwrap();
}

pub fn beside_peers() {
    let size = Size::default();
    table("Python: 400 RGB frames of 96x64", &["frames", "call", "time", "ns a cell", "times ours"]);
    for (mut name, rgb) in [("a game, in 56 colours", game()), ("smooth colours", plasma(size))] {
        std::fs::write("frames.rgb", &rgb).unwrap();
        let mut python = Command::new("python3");
        python.arg(format!("{ROOT}/benches/peers/arrays.py")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let Ok(mut python) = python.spawn() else { return println!("| skipped: no python3 |") };
        let (mut orders, mut answers) =
            (python.stdin.take().unwrap(), BufReader::new(python.stdout.take().unwrap()).lines());
        let mut time = |call: &str| {
            writeln!(orders, "{call}").ok()?;
            answers.next()?.ok()?.parse::<f64>().ok()
        };
        // In turn, so that a change in the machine's speed falls on all alike.
        let [mut writes, mut reads, mut library] = [vec![], vec![], vec![]];
        for _ in 0..RUNS {
            ["ours.xlsx", "library.xlsx"].into_iter().for_each(clear);
            writes.extend(time("write"));
            library.push(seconds(|| with_the_library(&rgb, size)));
            reads.extend(time("read"));
        }
        let [write, read] = [writes, reads].map(|times| (!times.is_empty()).then(|| median(times)));
        let rows = [
            ("**`sheetcast.write`**", write, write),
            ("the Rust library", Some(median(library)), write),
            ("XlsxWriter", time("xlsxwriter"), write),
            ("openpyxl", time("openpyxl"), write),
            ("**`sheetcast.read`**", read, read),
            ("openpyxl, read-only", time("openpyxl-read"), read),
        ];
        for (call, time, ours) in rows {
            let cells = (rgb.len() / 3) as f64;
            let figures = time
                .zip(ours)
                .map(|(time, ours)| format!("{} | {:.1} | {:.2}", spelt(time), time * 1e9 / cells, time / ours));
            println!(
                "| {} | {call} | {} |",
                std::mem::take(&mut name),
                figures.unwrap_or("skipped: not installed".into())
            );
        }
        drop(orders);
        python.wait().unwrap();
    }
}
