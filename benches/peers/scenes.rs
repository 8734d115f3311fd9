//! How the cost of drawing, stepping and loading follows the size of a scene.

use std::hint::black_box;

use calamine::{DataType, Reader};
use sheetcast::Job;

use crate::inputs::new_maze;
use crate::{Call, inputs, median, megabytes, seconds, spelt, table};

/// Seconds to step to and draw all the frames, on one thread, with loading left out. These runs are so
/// short that anything else on the machine shows, so the best of them counts.
fn play(input: &str, settings: &[(&str, &str)]) -> f64 {
    let job = settings.iter().fold(Job::export(input), |job, (name, value)| job.set(name, value).unwrap());
    (0..15)
        .map(|_| job.film().unwrap())
        .map(|film| seconds(|| film.frames().for_each(|frame| drop(black_box(frame)))))
        .fold(f64::MAX, f64::min)
}

fn spin(input: &str, settings: &[(&str, &str)]) -> f64 {
    play(input, &[settings, &[("spin", "yes"), ("frames", "720")]].concat()) / 720.0
}

pub fn drawing() {
    table("Drawing and stepping, on one core at 96x64", &["this", "takes", "and this", "takes", "ratio"]);
    let row = |large: &str, time: f64, small: &str, base: f64| {
        println!("| {large} | {} | {small} | {} | {:.2} |", spelt(time), spelt(base), time / base)
    };
    // Several places, since one may happen to be against a wall or in a clearing.
    let among_walls = |count| {
        let input = inputs::segments(count);
        ["0,0", "3,2", "-4,1", "2,-5"]
            .map(|pos| spin(&input, &[("wall-height", "1"), ("pos", pos)]))
            .iter()
            .sum::<f64>()
            / 4.0
    };
    let (many, few) = (among_walls(100_000), among_walls(200));
    row("a frame among 100,000 segments", many, "among 200, as dense", few);
    row("the same", many, "a frame of a 20x20 grid", spin(&inputs::grid(20, 0.15, ""), &[]));
    let (crowded, empty) = (inputs::grid(32, 0.08, &"hazbi".repeat(20)), inputs::grid(32, 0.08, ""));
    row(
        "a frame with 100 sprites and the HUD",
        spin(&crowded, &[("hud", "yes")]),
        "the same level, empty",
        spin(&empty, &[]),
    );
    let chase = |count| {
        play(
            &inputs::grid(16 + count / 50, 0.0, &"z".repeat(count)),
            &[("moves", "wait 10"), ("god", "yes"), ("frames", "2"), ("size", "1x1")],
        ) / 600.0
    };
    row("a tick with 200 monsters after the player", chase(200), "with 20", chase(20));
    let stroll = |side, sprites| {
        play(&inputs::tiles(side, sprites), &[("moves", &"d5 s5 a5 w5 ".repeat(5)), ("frames", "2000")]) / 2000.0
    };
    row("a frame of 1000x1000 tiles with 10,000 sprites", stroll(1000, 10_000), "20x20 with 10", stroll(20, 10));
}

pub fn loading() {
    table("Growth with the input: the whole `render` command", &["input", "time", "memory"]);
    let row = |name: &str, input: &str| {
        let call = Call::new("render", input, "", "frame.png");
        println!("| {name} | {} | {} |", spelt(call.time(3).unwrap()), call.memory());
    };
    [410, 1295, 4096]
        .into_iter()
        .for_each(|side| row(&format!("a {side}x{side} grid, as text"), &inputs::grid(side, 0.3, "")));
    [10_000, 100_000, 1_000_000]
        .into_iter()
        .for_each(|count| row(&format!("{count} segments, as CSV"), &inputs::segments(count)));
    for side in [101, 317, 1001] {
        new_maze(side).once();
        row(&format!("a {side}x{side} maze, as xlsx"), "maze.xlsx");
    }
    let mut stray = rust_xlsxwriter::Workbook::new();
    stray
        .add_worksheet()
        .write_row_matrix(0, 0, [[1, 1, 1], [1, 0, 1], [1, 1, 1]])
        .unwrap()
        .write(1_048_575, 16_383, 1)
        .unwrap();
    stray.save("stray.xlsx").unwrap();
    row("a small map, and a stray value in XFD1048576", "stray.xlsx");
    making_a_maze();
}

fn making_a_maze() {
    let call = new_maze(1001);
    call.once();
    let map = calamine::open_workbook::<calamine::Xlsx<_>, _>("maze.xlsx").unwrap().worksheet_range("MAP").unwrap();
    let walls: Vec<_> =
        map.used_cells().filter_map(|(row, col, value)| Some((row as u32, col as u16, value.get_float()?))).collect();
    let bare = || {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook.add_worksheet();
        walls.iter().for_each(|&(row, col, wall)| _ = sheet.write_number(row, col, wall).unwrap());
        workbook.save("bare.xlsx").unwrap();
    };
    let (ours, ratios) = (0..9).map(|_| call.once().unwrap()).map(|ours| (ours, ours / seconds(bare))).unzip();
    println!(
        "\n`new maze --cells 1001x1001` takes {}: {:.2} times what rust_xlsxwriter takes to write its walls, unformatted. \
         The files are {:.2} MB and {:.2} MB.",
        spelt(median(ours)),
        median(ratios),
        megabytes("maze.xlsx"),
        megabytes("bare.xlsx")
    );
}
