//! The temporary files and locks that exist now, for a Ctrl-C handler to remove.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use tempfile::{Builder, NamedTempFile};

use crate::util::threads::lock;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Blocks the Ctrl-C handler, so that a file and its entry are added and removed together.
pub fn hold() -> MutexGuard<'static, Vec<PathBuf>> {
    lock(&PATHS)
}

/// A file that is removed when this is dropped, unless it has been renamed.
pub struct Temporary {
    pub path: PathBuf,
}

impl Temporary {
    /// `make` creates the file from a builder that has our prefix.
    pub fn create(make: impl FnOnce(&mut Builder<'_, '_>) -> io::Result<NamedTempFile>) -> io::Result<(File, Self)> {
        let mut paths = hold();
        let (file, mut path) = make(Builder::new().prefix(".sheetcast-"))?.into_parts();
        path.disable_cleanup(true);
        paths.push(path.to_path_buf());
        Ok((file, Self { path: path.to_path_buf() }))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // After a rename there is nothing to remove, and trying would lock the folder against the other threads.
        if self.path.exists() {
            // After a failure there is nothing better to do.
            let _ = fs::remove_file(&self.path);
        }
        hold().retain(|path| *path != self.path);
    }
}

/// Removes every temporary file and ends the process, with no chance for another to be made.
pub fn clean_up_and_exit(status: i32) -> ! {
    let paths = hold();
    for path in paths.iter() {
        // The process is exiting, so nothing can be done about a failure.
        let _ = fs::remove_file(path);
    }
    std::process::exit(status)
}
