//! The temporary files and locks that exist now, for a Ctrl-C handler to remove.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use crate::util::threads::lock;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A guard that blocks the Ctrl-C handler, so that a file and its entry are added and removed together.
pub struct TempFiles(MutexGuard<'static, Vec<PathBuf>>);

impl TempFiles {
    pub fn hold() -> Self {
        Self(lock(&PATHS))
    }

    pub fn add(&mut self, path: &Path) {
        self.0.push(path.to_owned());
    }

    pub fn forget(&mut self, path: &Path) {
        self.0.retain(|known| known != path);
    }
}

/// Removes every temporary file and ends the process, with no chance for another to be made.
pub fn clean_up_and_exit(status: i32) -> ! {
    let temp_files = TempFiles::hold();
    for path in temp_files.0.iter() {
        // The process is exiting, so nothing can be done about a failure.
        let _ = std::fs::remove_file(path);
    }
    std::process::exit(status)
}
