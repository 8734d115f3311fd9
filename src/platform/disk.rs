//! Reading files from the disk, and remembering which, so that no output replaces one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::kept::KeptFile;
use super::{ffmpeg, retry};
use crate::book::ZIP_START;
use crate::book::contents::{Bytes, Contents};
use crate::problem::{Fault, Place, Result};
use crate::util::limits;
use crate::util::threads::lock;
use crate::vfs::{ByteStream, Decoding, Files, HEAD_BYTES, InputData, STANDARD_STREAM, Scratch};

/// A scratch file stays in memory up to this size, which holds a short animation.
const SCRATCH_IN_MEMORY: usize = 1 << 20;

#[derive(Debug, Default)]
pub struct Disk {
    /// Every input as it was named.
    named: Mutex<BTreeSet<PathBuf>>,
    /// The canonical path of each input when it was read.
    resolved: Mutex<BTreeSet<PathBuf>>,
    /// Cached, since standard input can be read only once.
    standard_input: OnceLock<Result<Bytes>>,
}

/// Whether two paths lead to one existing file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

impl Disk {
    pub fn inputs(&self) -> Vec<PathBuf> {
        lock(&self.named).iter().cloned().collect()
    }

    /// Whether `path` leads to an input, or to the file that standard input comes from.
    pub fn is_input(&self, path: &Path) -> bool {
        let Ok(path) = fs::canonicalize(path) else { return false };
        let is_standard_input = || {
            let handles = (same_file::Handle::stdin(), same_file::Handle::from_path(&path));
            matches!(handles, (Ok(input), Ok(file)) if input == file)
        };
        lock(&self.resolved).contains(&path)
            || lock(&self.named).contains(Path::new(STANDARD_STREAM)) && path.is_file() && is_standard_input()
    }

    /// Opens a regular file that should be a workbook, without registering it as an input.
    pub fn workbook(path: &Path) -> Result<Contents> {
        KeptFile::if_large_zip(path).map_or_else(|| Self::read_regular(path).map(Contents::InMemory), Ok)
    }

    /// Reads a regular file, without registering it as an input.
    pub fn read_regular(path: &Path) -> Result<Bytes> {
        let place = Place::file(path);
        let not_regular = || {
            let cause = "this is a folder, a pipe or a device, not an ordinary file";
            Err(place.problem(Fault::Unreadable, cause, "name an ordinary file in its place"))
        };
        // Checked before opening, since opening a device may have side effects; and after, for Windows's `CON`.
        if fs::metadata(path).is_ok_and(|meta| !meta.is_file()) {
            return not_regular();
        }
        let mut options = File::options();
        // Some kernel files look regular, but block when they are read.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        let file = opened(|| options.read(true).open(path), &place)?;
        if !file.metadata().is_ok_and(|meta| meta.is_file()) {
            return not_regular();
        }
        contents(file, &place)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Bytes> {
        self.add_input(path);
        let place = Place::file(path);
        if path == Path::new(STANDARD_STREAM) {
            return self.standard_input.get_or_init(|| read_within_limit(io::stdin(), 0, &place)).clone();
        }
        contents(opened(|| File::open(path), &place)?, &place)
    }

    fn supply(&self, path: &Path, flows: &dyn Fn(&[u8]) -> bool) -> Result<InputData> {
        self.add_input(path);
        let place = Place::file(path);
        if path != Path::new(STANDARD_STREAM) {
            if let Some(kept) = KeptFile::if_large_zip(path).filter(|_| !flows(ZIP_START)) {
                return Ok(InputData::Kept(kept));
            }
            let file = opened(|| File::open(path), &place)?;
            let length = file.metadata().map_or(0, |meta| meta.len());
            return supplied(file, length, flows, &place);
        }
        if let Some(earlier) = self.standard_input.get() {
            return earlier.clone().map(|bytes| InputData::of_bytes(bytes, flows));
        }
        let supply = supplied(io::stdin(), 0, flows, &place)?;
        if let InputData::Whole(bytes) = &supply {
            self.standard_input.get_or_init(|| Ok(bytes.clone()));
        }
        Ok(supply)
    }

    fn scratch(&self) -> Box<dyn Scratch> {
        Box::new(tempfile::spooled_tempfile(SCRATCH_IN_MEMORY))
    }

    fn decode_video(
        &self,
        path: &Path,
        contents: ByteStream,
        decoder: Option<&str>,
        outputs: &[String],
    ) -> io::Result<Box<dyn Decoding>> {
        ffmpeg::decode(path, contents, decoder, outputs)
    }

    fn read_companion(&self, path: &Path) -> Result<Bytes> {
        self.add_input(path);
        Self::read_regular(path)
    }

    fn add_input(&self, path: &Path) {
        lock(&self.named).insert(path.to_owned());
        lock(&self.resolved).extend(fs::canonicalize(path));
    }

    fn has(&self, path: &Path) -> bool {
        path.exists()
    }

    fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>> {
        if !path.is_dir() {
            return Ok(None);
        }
        let entries = fs::read_dir(path).map_err(|error| Place::file(path).unreadable(&error))?;
        Ok(Some(entries.flatten().map(|entry| entry.path()).collect()))
    }

    fn is_outside(&self, path: &Path, folder: &Path) -> bool {
        matches!((fs::canonicalize(path), fs::canonicalize(folder)), (Ok(path), Ok(folder)) if !path.starts_with(&folder))
    }
}

fn opened(open: impl FnMut() -> io::Result<File>, place: &Place) -> Result<File> {
    retry::with_backoff(retry::is_in_use, open)
        .map_err(|error| if retry::is_in_use(&error) { retry::in_use(place) } else { place.unreadable(&error) })
}

fn contents(file: File, place: &Place) -> Result<Bytes> {
    let length = file.metadata().map_or(0, |meta| meta.len());
    read_within_limit(file, length, place)
}

fn supplied(
    mut source: impl Read + Send + 'static,
    likely_length: u64,
    flows: &dyn Fn(&[u8]) -> bool,
    place: &Place,
) -> Result<InputData> {
    let mut head = Vec::with_capacity(HEAD_BYTES);
    source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head).map_err(|error| place.unreadable(&error))?;
    let should_flow = flows(&head);
    // A terminal that has sent EOF would block if it were read again.
    let rest = source.take(if head.len() < HEAD_BYTES { 0 } else { u64::MAX });
    let all = Cursor::new(head).chain(rest);
    if should_flow {
        return Ok(InputData::Flowing(Box::new(BufReader::new(all))));
    }
    read_within_limit(all, likely_length, place).map(InputData::Whole)
}

fn read_within_limit(source: impl Read, likely_length: u64, place: &Place) -> Result<Bytes> {
    let too_large = || Err(place.too_large("the size of the file", "1 GB", "copy the part you need to a new file"));
    if likely_length > limits::FILE_BYTES {
        return too_large();
    }
    // One spare byte lets the final read hit EOF without growing the buffer.
    let mut bytes = Vec::with_capacity(likely_length as usize + 1);
    source.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| place.unreadable(&error))?;
    if bytes.len() as u64 > limits::FILE_BYTES { too_large() } else { Ok(bytes.into()) }
}
