//! The whole `export` command beside libraries that only write the same frames.

use std::collections::HashSet;
use std::io::Write;
use std::process::Command;

use rust_xlsxwriter::{Color, Format, Workbook};
use sheetcast::{Frame, Framebuffer, Job, Palette, Size};

use crate::{Call, ROOT, clear, median, megabytes, seconds, spelt, table, workbook};

const RUNS: usize = 31;

pub struct Work {
    pub call: Call,
    pub frames: Vec<Frame>,
    pub palette: Palette,
}

impl Work {
    pub fn new(input: &str, flags: &[(&str, &str)]) -> Self {
        let job = flags.iter().fold(Job::export(workbook(input)), |job, (name, value)| job.set(name, value).unwrap());
        let (film, flags) =
            (job.film().unwrap(), flags.iter().map(|(name, value)| format!("--{name}={value} ")).collect::<String>());
        Self {
            call: Call::new("export", &workbook(input), &flags, "ours.xlsx"),
            palette: film.palette().clone(),
            frames: film.frames().collect(),
        }
    }

    fn differing_share(&self) -> f64 {
        let rows = || self.frames.iter().flat_map(|frame| frame.pixels().chunks(frame.width()));
        rows().flat_map(|row| row.windows(2)).filter(|pair| pair[0] != pair[1]).count() as f64
            / rows().map(|row| row.len() - 1).sum::<usize>() as f64
    }

    /// As a program would that has the frames already. The file is synced.
    fn as_pushed_frames(&self) {
        let size = Size::new(self.frames[0].width(), self.frames[0].height()).unwrap();
        let mut writer = Framebuffer::new(size, self.palette.clone()).create("pushed.xlsx").unwrap();
        for frame in &self.frames {
            writer.push(frame).unwrap();
        }
        writer.finish().unwrap();
    }

    pub fn with_rust_xlsxwriter(&self) {
        let fills = self
            .palette
            .colours()
            .iter()
            .map(|c| Format::new().set_background_color(Color::RGB(u32::from_be_bytes([0, c.0, c.1, c.2]))));
        let (formats, mut workbook): (Vec<Format>, _) =
            ([Format::new()].into_iter().chain(fills).collect(), Workbook::new());
        for frame in &self.frames {
            let sheet = workbook.add_worksheet();
            for (row, cells) in (1..).zip(frame.pixels().chunks(frame.width())) {
                for (col, &colour) in (1..).zip(cells) {
                    sheet.write_blank(row, col, &formats[usize::from(colour)]).unwrap();
                }
            }
        }
        workbook.save("peer.xlsx").unwrap();
    }

    /// The least that building the XML can cost: patch a ready sheet, take its CRC, and write it uncompressed.
    fn as_the_floor(&self) {
        let mut file = std::fs::File::create("peer.xlsx").unwrap();
        self.for_each_sheet(|xml| {
            file.write_all(&crc32fast::hash(xml).to_le_bytes()).and_then(|()| file.write_all(xml)).unwrap()
        });
    }

    /// The XML of each frame's cells, patched into a ready sheet.
    pub fn for_each_sheet(&self, mut take: impl FnMut(&[u8])) {
        let (mut xml, mut places, first) = (Vec::new(), Vec::new(), &self.frames[0]);
        for row in 2..first.height() + 2 {
            write!(xml, "<row r=\"{row}\">").unwrap();
            for col in 1..=first.width() as u16 {
                write!(xml, "<c r=\"{}{row}\" s=\"00\"/>", rust_xlsxwriter::utility::column_number_to_name(col))
                    .unwrap();
                places.push(xml.len() - 5);
            }
            xml.extend(b"</row>");
        }
        for frame in &self.frames {
            places
                .iter()
                .zip(frame.pixels())
                .for_each(|(&at, colour)| xml[at..at + 2].copy_from_slice(&[b'1' + colour / 10, b'0' + colour % 10]));
            take(&xml);
        }
    }

    /// Runs a program that reads `frames.bin`, writes `peer.xlsx`, and prints the seconds that the writing took.
    fn with_program(&self, words: &[&str]) -> Option<f64> {
        let (mut bytes, first) = (vec![], &self.frames[0]);
        bytes.extend(self.palette.colours().iter().flat_map(|c| [c.0, c.1, c.2]));
        self.frames.iter().for_each(|frame| bytes.extend(frame.pixels()));
        std::fs::write("frames.bin", bytes).unwrap();
        let sizes = [first.width(), first.height(), self.frames.len()].map(|number| number.to_string());
        String::from_utf8(Command::new(words[0]).args(&words[1..]).args(sizes).output().ok()?.stdout)
            .ok()?
            .trim()
            .parse()
            .ok()
    }
}

pub fn beside_peers() {
    let source = |name: &str| format!("{ROOT}/benches/peers/{name}");
    let _ = Command::new("cc").args(["-O2", &source("write_frames.c"), "-lxlsxwriter", "-o", "write_frames"]).output();
    let (script, is_quick) = (source("write_frames.py"), std::env::args().any(|word| word == "--quick"));
    let programs: [(&str, &[&str]); 4] = [
        ("jetxl, values only: no fills", &["python3", &script, "jetxl"]),
        ("libxlsxwriter", &["./write_frames"]),
        ("XlsxWriter", &["python3", &script, "xlsxwriter"]),
        ("openpyxl", &["python3", &script, "openpyxl"]),
    ];
    table("Writing frames", &["work", "writer", "time", "ns a cell", "times ours", "file"]);
    let works = [("grid.xlsx", "400", "96x64"), ("grid.xlsx", "60", "320x200"), ("tiles.xlsx", "400", "96x64")];
    for (input, frames, size) in works {
        let work = Work::new(input, &[("tour", "yes"), ("frames", frames), ("size", size)]);
        let (cells, distinct) = (
            work.frames.len() * work.frames[0].pixels().len(),
            work.frames.iter().map(Frame::pixels).collect::<HashSet<_>>().len(),
        );
        let mut name = format!(
            "`{input}`, {frames} of {size}: {distinct} distinct, {:.1}% of neighbours differ",
            100.0 * work.differing_share()
        );
        // In turn, so that a change in the machine's speed falls on all alike.
        let [mut ours, mut pushed, mut peer] = [vec![], vec![], vec![]];
        let mut alone = vec![];
        for run in 0..RUNS {
            ours.extend(work.call.once());
            alone.push(work.call.on_core("0").once());
            clear("pushed.xlsx");
            pushed.push(seconds(|| work.as_pushed_frames()));
            peer.extend((run % 6 == 3).then(|| seconds(|| work.with_rust_xlsxwriter())));
        }
        let (ours, alone) = (median(ours), alone.into_iter().collect::<Option<_>>().map(median));
        let mut row = |writer: &str, time: Option<f64>, file: &str| {
            let figures = time.map(|time| {
                format!(
                    "{} | {:.1} | {:.1} | {:.2} MB",
                    spelt(time),
                    time * 1e9 / cells as f64,
                    time / ours,
                    megabytes(file)
                )
            });
            println!(
                "| {} | {writer} | {} |",
                std::mem::take(&mut name),
                figures.unwrap_or("skipped: not installed | | |".into())
            );
        };
        row("**sheetcast**, the whole command", Some(ours), "ours.xlsx");
        row("sheetcast on one core, under `taskset`", alone, "ours.xlsx");
        row("sheetcast's library, given the finished frames one at a time", Some(median(pushed)), "pushed.xlsx");
        row("rust_xlsxwriter", Some(median(peer)), "peer.xlsx");
        if input == "grid.xlsx" && !is_quick {
            row(
                "the floor: no compression, no sync",
                Some(median((0..3).map(|_| seconds(|| work.as_the_floor())).collect())),
                "peer.xlsx",
            );
            programs.iter().for_each(|(writer, words)| row(writer, work.with_program(words), "peer.xlsx"));
        }
        std::fs::remove_file("peer.xlsx").unwrap();
    }
}

pub fn tour(frames: u32, size: &str, output: &str) -> Call {
    Call::new("export", &workbook("grid.xlsx"), &format!("--tour --frames {frames} --size {size}"), output)
}

pub fn other_outputs() {
    table("Other outputs, 400 frames of 96x64", &["output", "time", "frames a second"]);
    let row = |name: &str, time: f64| println!("| {name} | {} | {:.0} |", spelt(time), 400.0 / time);
    row("a new workbook", tour(400, "96x64", "ours.xlsx").time(RUNS).unwrap());
    row("one GIF of 672x448", tour(400, "96x64", "ours.gif").time(9).unwrap());
    row("a PNG of 672x448 for each, each synced", tour(400, "96x64", "png/{n}.png").time(5).unwrap());
    row("a workbook for each, each synced", tour(400, "96x64", "books/{n}.xlsx").time(5).unwrap());
}

pub fn growth() {
    table(
        "Growth with frames and frame size",
        &["frames", "size", "time", "ns a cell", "memory", "two cores against one", "two runs at once against one"],
    );
    for (frames, width, height) in
        [(400, 96, 64), (4000, 96, 64), (60, 320, 200), (1000, 320, 200), (100, 1000, 640), (4, 4096, 4096)]
    {
        let call = tour(frames, &format!("{width}x{height}"), "ours.xlsx");
        let (alone, twin) = (call.on_core("0"), tour(frames, &format!("{width}x{height}"), "twin.xlsx").on_core("1"));
        // Also under taskset, whose own start would otherwise count against one core only.
        let paired = call.on_core("0,1");
        let run = |_| (call.once().unwrap(), paired.once(), alone.once(), Call::at_once(&[&alone, &twin]));
        let runs: Vec<_> =
            (0..if frames * width * height < 5_000_000 { 3 * RUNS } else { RUNS / 2 }).map(run).collect();
        let time = median(runs.iter().map(|run| run.0).collect());
        let gains = runs.iter().map(|&(_, paired, alone, twins)| Some((alone? / paired?, 2.0 * alone? / twins?)));
        let gain = gains.collect::<Option<(_, _)>>().map_or("skipped: no taskset |".into(), |(ours, twins)| {
            format!("{:.2} | {:.2}", median(ours), median(twins))
        });
        println!(
            "| {frames} | {width}x{height} | {} | {:.1} | {} | {gain} |",
            spelt(time),
            time * 1e9 / f64::from(frames * width * height),
            call.memory()
        );
    }
    table("Growth with an animation's length, GIF in and GIF out", &["frames", "time", "memory"]);
    for frames in [100, 1000] {
        Call::new(
            "export",
            &workbook("grid.xlsx"),
            &format!("--tour --frames {frames} --size 160x100 --scale 1"),
            "clip.gif",
        )
        .once();
        let call = Call::new("export", "clip.gif", "--scale 1", "again.gif");
        println!("| {frames} | {} | {} |", spelt(call.time(3).unwrap()), call.memory());
    }
}
