//! Times sheetcast beside its peers in one run, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench` runs every part; `cargo bench -- export life` runs some. A peer that is not installed is named and skipped.

mod class;
mod crates;
mod doom;
mod doom_game;
mod earlier;
mod export;
mod inputs;
mod life;
mod office;
mod python;
mod scenes;
mod video;
mod waiting;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const SHEETCAST: &str = env!("CARGO_BIN_EXE_sheetcast");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() {
    let parts: [(&str, fn()); 19] = [
        ("export", export::beside_peers),
        ("python", python::beside_peers),
        ("disks", waiting::on_disks),
        ("gif", waiting::gif_sizes),
        ("outputs", export::other_outputs),
        ("growth", export::growth),
        ("life", life::beside_golly),
        ("scenes", scenes::drawing),
        ("doom", doom::levels),
        ("doom-game", doom_game::in_formulas),
        ("loading", scenes::loading),
        ("crates", crates::beside_our_own),
        ("office", office::in_libreoffice),
        ("game", office::playing),
        ("starters", office::starters),
        ("mystery", office::answering),
        ("class", class::beside_one_lesson),
        ("earlier", earlier::beside_an_earlier_build),
        ("video", video::beside_ffmpeg),
    ];
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // On the disk that the project is on, because a folder in memory would make syncing free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let processor = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let processor = processor
        .lines()
        .find_map(|line| line.strip_prefix("model name"))
        .unwrap_or("")
        .trim_start_matches(['\t', ':', ' ']);
    println!(
        "Machine: {processor}, {} cores, {}.",
        std::thread::available_parallelism().unwrap(),
        std::env::consts::OS
    );
    parts.iter().filter(|part| asked.is_empty() || asked.iter().any(|name| name == part.0)).for_each(|part| part.1());
}

fn workbook(name: &str) -> String {
    Path::new(ROOT).join("workbooks").join(name).display().to_string()
}

fn table(title: &str, headers: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", headers.join(" | "), " --- |".repeat(headers.len()));
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// The medians of two kinds of run, taken in turn so that a change in the machine's speed falls on both alike.
fn in_turn(runs: usize, mut first: impl FnMut() -> f64, mut second: impl FnMut() -> f64) -> (f64, f64) {
    let (firsts, seconds) = (0..runs).map(|_| (first(), second())).unzip();
    (median(firsts), median(seconds))
}

fn compare(this: &str, that: &str, (this_time, that_time): (f64, f64)) {
    println!("| {this} | {} | {that} | {} | {:.2} |", spelt(this_time), spelt(that_time), this_time / that_time);
}

fn spelt(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.1.. => format!("{:.0} ms", seconds * 1e3),
        0.001.. => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{:.1} µs", seconds * 1e6),
    }
}

fn megabytes(path: impl AsRef<Path>) -> f64 {
    std::fs::metadata(path).unwrap().len() as f64 / 1e6
}

/// Removes a file, if it is there.
fn clear(path: impl AsRef<Path>) {
    std::fs::remove_file(path).ok();
    // Or the removal would be synced along with the next file, and be timed.
    std::fs::File::open(".").and_then(|folder| folder.sync_all()).ok();
}

/// A call of the command.
#[derive(Clone)]
struct Call {
    words: Vec<String>,
    output: PathBuf,
    /// The output is removed before each run.
    makes_new_file: bool,
}

impl Call {
    fn new(command: &str, input: &str, flags: &str, output: &str) -> Self {
        let words = [SHEETCAST, command, input].into_iter().chain(flags.split_whitespace()).chain(["-o", output]);
        Self { words: words.map(String::from).collect(), output: output.into(), makes_new_file: true }
    }

    /// Runs it once, and leaves the output for the later runs to replace.
    fn over_its_output(mut self) -> Self {
        self.makes_new_file = false;
        self.once();
        self
    }

    fn under(mut self, wrapper: &[&str]) -> Self {
        self.words.splice(0..0, wrapper.iter().map(|word| word.to_string()));
        self
    }

    fn on_core(&self, core: &str) -> Self {
        self.clone().under(&["taskset", "-c", core])
    }

    fn once(&self) -> Option<f64> {
        Self::at_once(&[self])
    }

    /// The time until the last of some calls ends; none if a program is not installed.
    fn at_once(calls: &[&Self]) -> Option<f64> {
        for call in calls.iter().filter(|call| call.makes_new_file) {
            clear(&call.output);
        }
        let start = |call: &&Self| {
            Command::new(&call.words[0]).args(&call.words[1..]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        };
        let began = Instant::now();
        for (call, mut child) in calls.iter().zip(calls.iter().map(start).collect::<Option<Vec<_>>>()?) {
            assert!(child.wait().unwrap().success(), "{:?} failed", call.words);
        }
        Some(began.elapsed().as_secs_f64())
    }

    /// The median of some runs, from starting the process to its end; none if the program is not installed.
    fn time(&self, runs: usize) -> Option<f64> {
        (0..runs).map(|_| self.once()).collect::<Option<_>>().map(median)
    }

    /// The most memory that it holds, by GNU time.
    fn memory(&self) -> String {
        let run = self.clone().under(&["/usr/bin/time", "-f", "%M", "-o", "memory.txt"]).once();
        let kilobytes = run.and_then(|_| std::fs::read_to_string("memory.txt").ok()?.trim().parse::<f64>().ok());
        kilobytes.map_or("skipped: no GNU time".into(), |kilobytes| format!("{:.1} MB", kilobytes * 1024.0 / 1e6))
    }
}
