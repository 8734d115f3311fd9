//! In-memory input files, and a caller's output stream.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use super::reading::{ByteStream, Decoding, Files, InputData, Scratch, SharedFiles};
use super::writing::{Destination, Target};
use crate::book::contents::{Bytes, Contents};
use crate::problem::{Fault, Place, Problem, Result};
use crate::util::threads::lock;

#[derive(Clone, Default)]
pub struct GivenFiles {
    files: BTreeMap<PathBuf, Bytes>,
    /// Files picked in a browser come without their folders, so a file also matches by its name alone.
    matches_by_name: bool,
}

/// Resolves `.` and `..` lexically, since one file may use them to name another.
fn normalised(path: &Path) -> PathBuf {
    let mut normalised = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if normalised.file_name().is_some() => drop(normalised.pop()),
            step => normalised.push(step),
        }
    }
    normalised
}

impl GivenFiles {
    #[cfg(feature = "page")]
    pub fn loose() -> Self {
        Self { matches_by_name: true, ..Self::default() }
    }

    pub fn add(&mut self, path: &Path, bytes: Vec<u8>) {
        self.files.insert(normalised(path), bytes.into());
    }

    #[cfg(feature = "page")]
    pub fn keep_only(&mut self, names: &[String]) {
        let kept: std::collections::BTreeSet<PathBuf> = names.iter().map(|name| normalised(Path::new(name))).collect();
        self.files.retain(|path, _| kept.contains(path));
    }

    /// The file at this path, or else the one whose path differs only in case, as on Windows.
    fn find(&self, path: &Path) -> Option<&Bytes> {
        let path = normalised(path);
        let only_match = |part: fn(&Path) -> Option<&OsStr>| {
            let folded = |path: &Path| part(path).map(|part| part.to_string_lossy().to_lowercase());
            let wanted = folded(&path)?;
            let mut matches = self.files.iter().filter(|(own, _)| folded(own).as_ref() == Some(&wanted));
            // An ambiguous name matches nothing.
            matches.next().filter(|_| matches.next().is_none()).map(|(_, bytes)| bytes)
        };
        let by_name = || only_match(Path::file_name).filter(|_| self.matches_by_name);
        self.files.get(&path).or_else(|| only_match(|path| Some(path.as_os_str()))).or_else(by_name)
    }
}

impl Files for GivenFiles {
    fn read(&self, path: &Path) -> Result<Bytes> {
        let missing = || Place::file(path).problem(Fault::Unreadable, "there is no such file", "add that file");
        self.find(path).cloned().ok_or_else(missing)
    }

    fn read_companion(&self, path: &Path) -> Result<Bytes> {
        self.read(path)
    }

    fn add_input(&self, _: &Path) {}

    fn has(&self, path: &Path) -> bool {
        self.find(path).is_some()
    }

    fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>> {
        let folder = normalised(path);
        let paths: Vec<PathBuf> = self.files.keys().filter(|path| path.parent() == Some(&folder)).cloned().collect();
        Ok((!paths.is_empty()).then_some(paths))
    }

    /// Every file here was given on purpose.
    fn is_outside(&self, _: &Path, _: &Path) -> bool {
        false
    }
}

/// Some files from memory, and all others from elsewhere.
pub struct Overlay {
    pub given: GivenFiles,
    pub others: SharedFiles,
}

impl Overlay {
    fn holder(&self, path: &Path) -> &dyn Files {
        if self.given.has(path) { &self.given } else { &*self.others }
    }
}

impl Files for Overlay {
    fn read(&self, path: &Path) -> Result<Bytes> {
        self.holder(path).read(path)
    }

    fn supply(&self, path: &Path, flows: &dyn Fn(&[u8]) -> bool) -> Result<InputData> {
        self.holder(path).supply(path, flows)
    }

    fn scratch(&self) -> Box<dyn Scratch> {
        self.others.scratch()
    }

    fn decode_video(
        &self,
        path: &Path,
        contents: ByteStream,
        decoder: Option<&str>,
        outputs: &[String],
    ) -> io::Result<Box<dyn Decoding>> {
        self.holder(path).decode_video(path, contents, decoder, outputs)
    }

    fn read_companion(&self, path: &Path) -> Result<Bytes> {
        self.holder(path).read_companion(path)
    }

    fn add_input(&self, path: &Path) {
        self.holder(path).add_input(path);
    }

    fn has(&self, path: &Path) -> bool {
        self.holder(path).has(path)
    }

    fn list(&self, path: &Path) -> Result<Option<Vec<PathBuf>>> {
        self.holder(path).list(path)
    }

    fn is_outside(&self, path: &Path, folder: &Path) -> bool {
        self.holder(path).is_outside(path, folder)
    }
}

/// A destination that accepts one file, under any name.
pub struct Stream<'a> {
    out: Mutex<Option<Box<dyn Target + 'a>>>,
    workbook: Bytes,
}

impl<'a> Stream<'a> {
    /// `workbook` is the one to add to, if any.
    pub fn new(out: impl Write + Send + 'a, workbook: Vec<u8>) -> Self {
        let out: Box<dyn Write + Send + 'a> = Box::new(out);
        Self { out: Mutex::new(Some(Box::new(out))), workbook: workbook.into() }
    }
}

impl<'a> Destination<'a> for Stream<'a> {
    fn create(&self, _: &Path) -> Result<Box<dyn Target + 'a>> {
        lock(&self.out).take().ok_or_else(|| Problem::call("a stream holds one file", "write one frame, or a gif"))
    }

    fn workbook(&self, _: &Path) -> Result<Contents> {
        Ok(self.workbook.clone().into())
    }
}

impl Target for Box<dyn Write + Send + '_> {
    fn commit(mut self: Box<Self>) -> Result<()> {
        self.flush().map_err(|error| Place::default().unwritable(&error))
    }
}
