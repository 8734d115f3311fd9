//! Where people wait: on the disk, on a second run, on one frame, and for a GIF to load.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use sheetcast::{Frame, Framebuffer, Palette, Rgb, Size};

use crate::export::{Work, tour};
use crate::{Call, clear, compare, in_turn, megabytes, seconds, table, workbook};

const RUNS: usize = 41;
/// A folder in memory, on Linux.
pub const IN_MEMORY: &str = "/dev/shm";

pub fn on_disks() {
    table("Memory, the disk, and a second run", &["this", "takes", "and this", "takes", "ratio"]);
    let Ok(folder) = tempfile::tempdir_in(IN_MEMORY) else { return println!("| skipped: no {IN_MEMORY} | | | | |") };
    let in_memory = folder.path().join("ours.xlsx").display().to_string();
    for (frames, size) in [(400, "96x64"), (60, "320x200")] {
        let work = Work::new("grid.xlsx", &[("tour", "yes"), ("frames", &frames.to_string()), ("size", size)]);
        let (to_memory, to_disk) = (tour(frames, size, &in_memory), tour(frames, size, "ours.xlsx"));
        let times = in_turn(5, || seconds(|| work.with_rust_xlsxwriter()), || to_memory.time(9).unwrap());
        compare(&format!("rust_xlsxwriter, {frames} of {size}"), "the command, to memory", times);

        let output = folder.path().join("copy.xlsx");
        let words = vec!["cp".into(), in_memory.clone(), output.display().to_string()];
        let cp = Call { words, output, makes_new_file: true };
        let times = in_turn(RUNS, || to_memory.once().unwrap(), || cp.once().unwrap());
        compare("the command, to memory", "`cp` of its result", times);

        let copied = std::fs::read(&in_memory).unwrap();
        let (to_disk_time, copy) = in_turn(RUNS, || to_disk.once().unwrap(), || copy_and_sync(&copied));
        let floor = copy.max(to_memory.time(RUNS).unwrap());
        compare(
            "the command, to the disk",
            "the longer of our time to memory and a synced copy",
            (to_disk_time, floor),
        );

        let again = tour(frames, size, "again.xlsx").over_its_output();
        compare(
            "over its last output",
            "a new file",
            in_turn(RUNS, || again.once().unwrap(), || to_disk.once().unwrap()),
        );
        let into = into_a_copy_of_the_map(tour(frames, size, "host.xlsx"));
        compare("`--into`, again", "a new file", in_turn(RUNS, || into.once().unwrap(), || to_disk.once().unwrap()));
    }
    matching_colours();
    shrinking_a_photograph(&in_memory);
    let long = tour(1000, "320x200", "ours.xlsx");
    let again = tour(1000, "320x200", "again.xlsx").over_its_output();
    let times = in_turn(7, || again.once().unwrap(), || long.once().unwrap());
    compare(
        &format!("over its last {:.0} MB, in {}", megabytes("again.xlsx"), again.memory()),
        &format!("a new file, in {}", long.memory()),
        times,
    );
    let large = Call::new("render", &workbook("grid.xlsx"), "--size 4096x4096", &in_memory);
    let (one, two) = (large.on_core("0"), large.on_core("0,1"));
    if one.once().is_some() {
        let times = in_turn(9, || one.once().unwrap(), || two.once().unwrap());
        compare("one frame of 4096x4096 on one core", "on two", times);
    }
}

/// `Frame::from_rgb` of a drifting picture of smooth colours, beside writing the frames that it gives.
fn matching_colours() {
    const FRAMES: usize = 60;
    let size = Size::new(320, 200).unwrap();
    let picture = |time: usize| -> Vec<Rgb> {
        let wave = |phase: usize| (127.5 + 127.5 * (phase as f64 / 50.0).sin()) as u8;
        let colour = |x: usize, y: usize| Rgb(wave(x + time), wave(y + 2 * time), wave(x + y));
        (0..200).flat_map(|y| (0..320).map(move |x| colour(x, y))).collect()
    };
    let pictures: Vec<Vec<Rgb>> = (0..FRAMES).map(picture).collect();
    let palette = Palette::fitted(pictures.iter().flatten().copied());
    let matched = || pictures.iter().map(|rgb| Frame::from_rgb(size, rgb, &palette).unwrap()).collect::<Vec<_>>();
    let mut frames = vec![];
    let (new, known) = (seconds(|| frames = matched()), seconds(|| frames = matched()));
    let mut writer = Framebuffer::new(size, palette.clone()).writer(std::io::sink(), "xlsx").unwrap();
    let writing = seconds(|| {
        frames.iter().for_each(|frame| writer.push(frame).unwrap());
        writer.finish().unwrap();
    });
    let each = |seconds: f64| seconds / FRAMES as f64;
    compare("`Frame::from_rgb` of 320x200, of new colours", "writing the frame", (each(new), each(writing)));
    compare("the same, of colours that the palette has met", "writing the frame", (each(known), each(writing)));
}

/// Pillow is timed within Python, from opening the file to having the small picture.
fn shrinking_a_photograph(output: &str) {
    const MAKE: &str = "
from PIL import Image, ImageChops
import random
random.seed(1)
noise = lambda size: Image.frombytes('RGB', size, random.randbytes(3 * size[0] * size[1]))
grain = noise((4000, 3000)).point(lambda level: level // 16)
ImageChops.add(noise((40, 30)).resize(grain.size, Image.BICUBIC), grain).save('photo.jpg', quality=90)";
    const SHRINK: &str = "
from PIL import Image, JpegImagePlugin
import time
began = time.perf_counter()
picture = Image.open('photo.jpg')
picture.draft('RGB', (160, 120))
picture.resize((40, 30), Image.BOX)
print(time.perf_counter() - began)";
    let python = |script| Command::new("python3").args(["-c", script]).output().ok().filter(|run| run.status.success());
    if python(MAKE).is_none() {
        return println!("| skipped: no Pillow | | | | |");
    }
    let ours = Call::new("render", "photo.jpg", "--size 40", output);
    let pillow = || String::from_utf8_lossy(&python(SHRINK).unwrap().stdout).trim().parse().unwrap();
    compare(
        "a 12-megapixel JPEG to 40 cells across",
        "Pillow with `draft`",
        in_turn(15, || ours.once().unwrap(), pillow),
    );
}

fn into_a_copy_of_the_map(mut call: Call) -> Call {
    std::fs::copy(workbook("grid.xlsx"), &call.output).unwrap();
    let flag = call.words.len() - 2;
    call.words[flag] = "--into".into();
    call.over_its_output()
}

fn copy_and_sync(bytes: &[u8]) -> f64 {
    clear("copy.xlsx");
    seconds(|| {
        let mut file = std::fs::File::create("copy.xlsx").unwrap();
        file.write_all(bytes).and_then(|()| file.sync_all()).unwrap();
    })
}

pub fn gif_sizes() {
    table("A GIF's size", &["frames", "ours", "after `gifsicle -O2`", "ratio"]);
    for (command, input, flags) in
        [("export", "dungeon.xlsx", ""), ("export", "tiles.xlsx", ""), ("life", "life.xlsx", "-n 100")]
    {
        Call::new(command, &workbook(input), flags, "ours.gif").once();
        let packed = Path::new("packed.gif");
        if Command::new("gifsicle").args(["-O2", "ours.gif", "-o"]).arg(packed).output().is_err() {
            return println!("| skipped: no gifsicle | | | |");
        }
        let (ours, theirs) = (megabytes("ours.gif"), megabytes(packed));
        println!("| `{input}` | {ours:.3} MB | {theirs:.3} MB | {:.2} |", ours / theirs);
    }
}
