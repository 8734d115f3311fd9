//! How the library asks for a file, without knowing where files are kept.

use std::io::{self, BufRead, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::book::contents::{Bytes, Contents};
use crate::problem::Result;

/// The name that stands for standard input, or for standard output.
pub const STANDARD_STREAM: &str = "-";

/// How much of a file's start is read to detect its format.
pub const HEAD_BYTES: usize = 4096;

/// A file that is streamed once, because it may be too large for memory.
pub type ByteStream = Box<dyn BufRead + Send>;

pub enum InputData {
    Whole(Bytes),
    Flowing(ByteStream),
    /// A large workbook, of which only some parts may be wanted.
    Kept(Contents),
}

/// Temporary storage for data that is too large for memory, freed on drop.
pub trait Scratch: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Scratch for T {}

/// A running `ffmpeg`. Dropping it stops the process.
pub trait Decoding {
    /// The process's standard output.
    fn frames(&mut self) -> &mut dyn BufRead;

    /// Waits for the process to exit.
    fn finish(&mut self) -> io::Result<Log>;
}

pub struct Log {
    pub has_succeeded: bool,
    /// The process's standard error.
    pub text: String,
}

pub trait Files: Send + Sync {
    /// A file that the user named.
    fn read(&self, path: &Path) -> Result<Bytes>;

    /// As [`read`](Self::read), but streams the file if `flows` returns true for its first bytes.
    fn supply(&self, path: &Path, flows: &dyn Fn(&[u8]) -> bool) -> Result<InputData> {
        self.read(path).map(|bytes| InputData::of_bytes(bytes, flows))
    }

    fn scratch(&self) -> Box<dyn Scratch> {
        Box::new(Cursor::new(vec![]))
    }

    /// Starts `ffmpeg` on a video, which is `contents`, with these arguments for its outputs. It fails with `NotFound`
    /// if that program is not there, and with `Unsupported` if these files are not on a disk.
    fn decode_video(
        &self,
        _path: &Path,
        _contents: ByteStream,
        _decoder: Option<&str>,
        _outputs: &[String],
    ) -> io::Result<Box<dyn Decoding>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// A file that another file names, or that was found in a folder. It fails for a pipe or a device, which could
    /// keep us waiting for ever.
    fn read_companion(&self, path: &Path) -> Result<Bytes>;

    /// Counts a file as an input, which no output may replace, whether or not it comes to be read.
    fn add_input(&self, path: &Path);

    fn has(&self, path: &Path) -> bool;

    /// A folder's entries; none if `path` is not a folder.
    fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>>;

    /// Whether `path` leads out of `folder` and the folders within it.
    fn is_outside(&self, path: &Path, folder: &Path) -> bool;
}

impl InputData {
    pub fn of_bytes(bytes: Bytes, flows: &dyn Fn(&[u8]) -> bool) -> Self {
        if flows(&bytes[..bytes.len().min(HEAD_BYTES)]) {
            Self::Flowing(Box::new(Cursor::new(bytes)))
        } else {
            Self::Whole(bytes)
        }
    }
}

pub type SharedFiles = Arc<dyn Files>;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
