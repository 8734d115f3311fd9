//! How the library writes a file, without knowing where it goes.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::book::contents::Contents;
use crate::problem::{Place, Result};

/// A file that is being written. On a disk, nothing appears until it is committed.
pub trait Target: Write + Send {
    fn commit(self: Box<Self>) -> Result<()>;
}

/// Where the results of one run go. The defaults suit a place where nothing can be lost.
pub trait Destination<'a>: Send + Sync {
    fn create(&self, path: &Path) -> Result<Box<dyn Target + 'a>>;

    /// The workbook that is to be added to.
    fn workbook(&self, path: &Path) -> Result<Contents>;

    /// Records the current state of the run's one file, so that a later change is not overwritten. With `takes_turns`,
    /// other runs that write the file wait for this one.
    fn reserve(&self, _path: &Path, _takes_turns: bool) -> Result<()> {
        Ok(())
    }

    fn exists(&self, _path: &Path) -> bool {
        false
    }

    /// What writing `path` would replace, unless that is nothing or an empty file.
    fn replaced(&self, _path: &Path) -> Result<Option<Contents>> {
        Ok(None)
    }

    /// Whether the run reads this file.
    fn is_input(&self, _path: &Path) -> bool {
        false
    }

    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        vec![]
    }
}

pub fn write_whole(mut file: Box<dyn Target + '_>, bytes: &[u8], place: &Place) -> Result<()> {
    file.write_all(bytes).map_err(|error| place.unwritable(&error))?;
    file.commit()
}
