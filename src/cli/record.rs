//! The file that `--record` writes.

use std::path::Path;

use super::report;
use crate::commands::{Job, recording};
use crate::platform::{Disk, DiskDestination};
use crate::problem::{Fault, Place, Result};
use crate::sink::signature::{self, Author};
use crate::vfs::{Destination, write_whole};

pub fn check_path(path: &Path, job: &Job) -> Result<()> {
    let refuse =
        |cause: &'static str| Err(Place::file(path).problem(Fault::Refused, cause, "give --record another name"));
    job.register_inputs();
    if job.disk.is_input(path) {
        return refuse("this is an input, and --record never replaces one");
    }
    if path.exists() {
        let Some(old) = Disk::read_regular(path).ok().filter(|bytes| recording::is_recording(bytes)) else {
            return refuse("a file is there already, and it is not a recording");
        };
        if signature::author_of(&old) == Author::UsThenUser {
            return refuse("this recording has been edited since we wrote it");
        }
    }
    // Fail before the game, not after it, if the file cannot be written.
    DiskDestination::new(job.disk.clone()).create(path).map(drop)
}

pub fn write(path: &Path, job: &Job, text: &str, is_piped: bool) -> Result<()> {
    check_path(path, job)?;
    let mut bytes = format!("{text}# {}\n", signature::UNSIGNED).into_bytes();
    signature::sign(&mut bytes);
    write_whole(DiskDestination::new(job.disk.clone()).create(path)?, &bytes, &Place::file(path))?;
    if !is_piped {
        report::print(&format!("wrote {}", path.display()));
    }
    Ok(())
}
