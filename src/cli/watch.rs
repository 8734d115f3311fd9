//! Noticing that a file was saved.
//!
//! Polling the size and time every few hundredths of a second works for programs that save by renaming,
//! on network drives, and on every system. Change notifications do not.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use super::{report, wording};
use crate::commands::Job;
use crate::platform::{FileStamp, is_same_file};
use crate::problem::{Fault, Problem, Result};

const POLL_INTERVAL: Duration = Duration::from_millis(30);
const RETRY_POLLS: u32 = 8;

pub struct Watcher {
    paths: Vec<PathBuf>,
    /// The files' stamps at the last read, and at the last poll.
    read: Vec<FileStamp>,
    polled: Vec<FileStamp>,
}

impl Watcher {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let stamps: Vec<FileStamp> = paths.iter().map(|path| FileStamp::of(path)).collect();
        Self { paths, read: stamps.clone(), polled: stamps }
    }

    /// Adds files to watch, such as the tile sets that a map turned out to use.
    pub fn add(&mut self, paths: Vec<PathBuf>) {
        let known: HashSet<PathBuf> = self.paths.iter().cloned().collect();
        let new = Self::new(paths.into_iter().filter(|path| !known.contains(path)).collect());
        self.paths.extend(new.paths);
        self.read.extend(new.read);
        self.polled.extend(new.polled);
    }

    /// Whether a file has changed and then stayed the same for one poll, so that it is probably complete.
    pub fn was_saved(&mut self) -> bool {
        let now: Vec<FileStamp> = self.paths.iter().map(|path| FileStamp::of(path)).collect();
        let is_settled = now == self.polled && now != self.read;
        if is_settled {
            self.read.clone_from(&now);
        }
        self.polled = now;
        is_settled
    }

    /// Marks a file that we just wrote as read, so that it triggers no rerun.
    pub fn ignore_own_write(&mut self, written: &std::path::Path) {
        for (path, stamp) in self.paths.iter().zip(&mut self.read).filter(|(path, _)| is_same_file(path, written)) {
            *stamp = FileStamp::of(path);
        }
    }
}

/// Does `work` now, and again whenever an input is saved, until the process is ended. `work` gives the files that it wrote.
pub fn repeat(job: &Job, mut work: impl FnMut() -> Result<Vec<PathBuf>>) -> Result<()> {
    let inputs = job.inputs();
    if inputs.iter().any(|input| input.as_os_str() == "-") {
        return Err(Problem::call("--watch: standard input is never saved", "give a file"));
    }
    let mut watcher = Watcher::new(inputs);
    let mut was_busy = false;
    report::eprint("note", "watching for saves; Ctrl-C stops");
    loop {
        let result = work();
        watcher.add(job.inputs());
        let is_busy = result.as_ref().is_err_and(|problem| problem.fault() == Fault::Busy);
        match result {
            Ok(written) => written.iter().for_each(|path| watcher.ignore_own_write(path)),
            Err(problem) if problem.fault() == Fault::Call => return Err(problem),
            Err(_) if is_busy && was_busy => {}
            Err(problem) => report::eprint(if is_busy { "waiting" } else { "error" }, wording::problem(&problem)),
        }
        was_busy = is_busy;
        for polls in (1..=RETRY_POLLS).cycle() {
            std::thread::sleep(POLL_INTERVAL);
            if watcher.was_saved() || is_busy && polls == RETRY_POLLS {
                break;
            }
        }
    }
}
