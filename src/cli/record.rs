//! The file that `--record` writes.

use std::path::Path;

use super::report;
use crate::files::{Destination, write_whole};
use crate::host::{Disk, DiskDestination};
use crate::job::{Job, recording};
use crate::problem::{Fault, Place, Result};

pub fn check_path(path: &Path, job: &Job) -> Result<()> {
    let is_recording = || Disk::read_ordinary(path).is_ok_and(|bytes| recording::is_recording(&bytes));
    let refuse = |cause: &str| Err(Place::file(path).problem(Fault::Refused, cause, "give --record another name"));
    job.name_inputs();
    if job.disk.is_input(path) {
        return refuse("this is an input, and --record never replaces one");
    }
    if path.exists() && !is_recording() {
        return refuse("a file is there already, and it is not a recording");
    }
    // Better to learn now than after the game that it cannot be written.
    DiskDestination::new(job.disk.clone()).create(path).map(drop)
}

pub fn write(path: &Path, job: &Job, text: &str, is_piped: bool) -> Result<()> {
    check_path(path, job)?;
    write_whole(DiskDestination::new(job.disk.clone()).create(path)?, text.as_bytes(), &Place::file(path))?;
    if !is_piped {
        report::say(&format!("wrote {}", path.display()));
    }
    Ok(())
}
