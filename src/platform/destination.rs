//! The disk as the place where a run's results go.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::claim::Claim;
use super::disk::Disk;
use super::pending::PendingFile;
use crate::book::contents::Contents;
use crate::problem::Result;
use crate::util::threads::lock;
use crate::vfs::{Destination, Files, Target};

pub struct DiskDestination {
    /// Tracks the run's inputs.
    disk: Arc<Disk>,
    /// The claim on the output, if the run writes only one file. It is held for the whole run.
    claim: Mutex<Option<Arc<Claim>>>,
}

impl DiskDestination {
    pub fn new(disk: Arc<Disk>) -> Self {
        Self { disk, claim: Mutex::default() }
    }

    fn claim(&self, path: &Path) -> Arc<Claim> {
        let reserved = lock(&self.claim).clone();
        reserved.unwrap_or_else(|| Claim::unlocked(path).into())
    }
}

impl<'a> Destination<'a> for DiskDestination {
    fn create(&self, path: &Path) -> Result<Box<dyn Target + 'a>> {
        Ok(Box::new(PendingFile::create(self.claim(path))?))
    }

    fn workbook(&self, path: &Path) -> Result<Contents> {
        // A workbook that is being saved may be cut short, and waiting is then the better advice.
        self.claim(path).check()?;
        Disk::workbook(path)
    }

    fn reserve(&self, path: &Path, should_lock: bool) -> Result<()> {
        let mut claim = lock(&self.claim);
        if claim.is_none() {
            *claim = Some(Arc::new(if should_lock { Claim::locked(path)? } else { Claim::unlocked(path) }));
        }
        Ok(())
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn replaced(&self, path: &Path) -> Result<Option<Contents>> {
        let has_contents = fs::metadata(path).is_ok_and(|meta| meta.is_file() && meta.len() > 0);
        has_contents.then(|| Disk::workbook(path)).transpose()
    }

    fn is_input(&self, path: &Path) -> bool {
        self.disk.is_input(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.disk.list(folder).ok().flatten().unwrap_or_default()
    }
}
