//! A large workbook that stays on the disk while it is read.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::claim::FileStamp;
use super::retry;
use crate::book::ZIP_START;
use crate::book::contents::{Contents, Kept};

/// A smaller file is quicker to read whole than in pieces.
const MIN_BYTES: u64 = 1 << 20;

/// The file is reopened for each read, because Windows may refuse to replace a file that is open.
pub struct KeptFile {
    path: PathBuf,
    length: u64,
    seen: FileStamp,
}

impl KeptFile {
    /// None unless the file is a large, readable zip. A read error is reported later, when the file is read whole.
    pub fn if_large_zip(path: &Path) -> Option<Contents> {
        let meta = fs::metadata(path).ok().filter(|meta| meta.is_file() && meta.len() >= MIN_BYTES)?;
        let file = Self { path: fs::canonicalize(path).ok()?, length: meta.len(), seen: FileStamp::of_metadata(&meta) };
        let mut start = [0; ZIP_START.len()];
        file.read_at(0, &mut start).ok()?;
        (start == ZIP_START).then(|| Contents::Kept(Arc::new(file)))
    }
}

impl Kept for KeptFile {
    fn length(&self) -> u64 {
        self.length
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = retry::with_backoff(retry::is_in_use, || File::open(&self.path))?;
        file.seek(SeekFrom::Start(offset))?;
        let read = file.read_exact(buffer);
        if FileStamp::of_metadata(&file.metadata()?) != self.seen {
            return Err(io::Error::other("the file changed while we read it; try again"));
        }
        read
    }
}
