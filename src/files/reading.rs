//! How the library asks for a file, without knowing where files are kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::book::archive::Bytes;
use crate::problem::Result;

/// The name that stands for standard input, or for standard output.
pub const STANDARD_STREAM: &str = "-";

pub trait Files: Send + Sync {
    /// A file that the user named.
    fn read(&self, path: &Path) -> Result<Bytes>;

    /// A file that another file names, or that was found in a folder. It fails for a pipe or a device, which could
    /// keep us waiting for ever.
    fn read_companion(&self, path: &Path) -> Result<Bytes>;

    /// Counts a file as an input, which no output may replace, whether or not it comes to be read.
    fn add_input(&self, path: &Path);

    fn has(&self, path: &Path) -> bool;

    /// What is in a folder; none if `path` is not one.
    fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>>;

    /// Whether `path` leads out of `folder` and the folders within it.
    fn is_outside(&self, path: &Path, folder: &Path) -> bool;
}

pub type SharedFiles = Arc<dyn Files>;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
