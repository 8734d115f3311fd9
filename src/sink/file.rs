//! A file that appears whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use tempfile::NamedTempFile;

use crate::problem::{Fault, Place, Result};
use crate::threads::lock;

/// The temporary files that exist now, for a Ctrl-C handler to remove.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every temporary file and ends the process, with no chance for another to be made.
#[cfg(feature = "cli")]
pub fn abandon_all_and_exit(status: i32) -> ! {
    let paths = lock(&UNFINISHED);
    for path in paths.iter() {
        // The process is ending, and has no better plan for a file that will not go.
        let _ = fs::remove_file(path);
    }
    std::process::exit(status)
}

/// Enough about a file to notice that it was saved again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(u64, Option<SystemTime>, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(fs::metadata(path).ok().map(|about| (about.len(), about.modified().ok(), about.created().ok())))
    }
}

/// Whether two paths lead to one existing file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub struct PendingFile {
    temporary: Option<NamedTempFile>,
    target: PathBuf,
    pub place: Place,
    seen: Stamp,
    written: u64,
    sent: u64,
}

impl PendingFile {
    /// Starts a file that will replace `path`, unless `path` changes from now on.
    pub fn create(path: &Path) -> Result<Self> {
        let place = Place::file(path);
        // Through a link, so that the link stays one.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let (seen, existing) = (Stamp::of(&target), fs::metadata(&target).ok());
        if existing.as_ref().is_some_and(|about| !about.is_file()) {
            return Err(place.problem(
                Fault::Unwritable,
                "this is a folder or a device, not a file",
                "give another name",
            ));
        }
        check_not_open(&target, &place)?;
        let mut paths = lock(&UNFINISHED);
        let temporary = temporary_beside(&target, existing.as_ref()).map_err(|error| place.unwritable(&error))?;
        paths.push(temporary.path().to_owned());
        Ok(Self { temporary: Some(temporary), target, place, seen, written: 0, sent: 0 })
    }

    /// Counts as a change anything since the file was `seen`, if that was earlier.
    pub fn unchanged_since(mut self, seen: Option<Stamp>) -> Self {
        seen.into_iter().for_each(|seen| self.seen = seen);
        self
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        const WORTH_SENDING: u64 = 1 << 19;
        let Some(temporary) = &mut self.temporary else { return Ok(()) };
        temporary.as_file_mut().write_all(bytes).map_err(|error| self.place.unwritable(&error))?;
        self.written += bytes.len() as u64;
        if self.written - self.sent >= WORTH_SENDING {
            self.send();
        }
        Ok(())
    }

    /// Starts what is written so far on its way to the disk.
    pub fn send(&mut self) {
        // Whole pages only: one that is on its way to the disk cannot be added to.
        let end = self.written & !0xFFFF;
        if let Some(temporary) = self.temporary.as_ref().filter(|_| end > self.sent) {
            start_writing_back(temporary.as_file(), self.sent, end - self.sent);
            self.sent = end;
        }
    }

    /// Puts the file in place, once it is safely on the disk.
    pub fn commit(mut self) -> Result<()> {
        let synced = self.temporary.iter().try_for_each(|temporary| temporary.as_file().sync_all());
        synced.map_err(|error| self.place.unwritable(&error))?;
        check_not_open(&self.target, &self.place)?;
        if Stamp::of(&self.target) != self.seen {
            return Err(self.place.problem(
                Fault::Busy,
                "the file changed while we worked, so it was left alone",
                "run the command again",
            ));
        }
        let mut paths = lock(&UNFINISHED);
        let Some(temporary) = self.temporary.take() else { return Ok(()) };
        paths.retain(|path| path != temporary.path());
        temporary.persist(&self.target).map(drop).map_err(|failure| self.place.unwritable(&failure.error))
    }

    pub fn commit_with(mut self, bytes: &[u8]) -> Result<()> {
        self.append(bytes)?;
        self.commit()
    }
}

impl Drop for PendingFile {
    fn drop(&mut self) {
        if let Some(temporary) = self.temporary.take() {
            let mut paths = lock(&UNFINISHED);
            paths.retain(|path| path != temporary.path());
            drop(temporary);
        }
    }
}

fn temporary_beside(target: &Path, existing: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    fs::create_dir_all(folder)?;
    if existing.is_some() {
        // A rename would get round a file's being read-only, so ask as a plain write would.
        File::options().write(true).open(target)?;
    }
    // Not tempfile's own way of opening, which hides a file from everyone but its owner.
    let temporary =
        tempfile::Builder::new().prefix(".sheetcast-").suffix(".tmp").make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else can still keep its group.
            let _ = fchown(temporary.as_file(), Some(existing.uid()), Some(existing.gid()))
                .or_else(|_| fchown(temporary.as_file(), None, Some(existing.gid())));
        }
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    Ok(temporary)
}

/// Excel and LibreOffice each leave a file beside a workbook for as long as it is open.
fn check_not_open(target: &Path, place: &Place) -> Result<()> {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let mut locks = [format!("~${name}"), format!(".~lock.{name}#")].into_iter();
    locks.find(|lock| target.with_file_name(lock).exists()).map_or(Ok(()), |lock| {
        let help = format!("close it there, or write elsewhere with -o; if it is not open, delete {lock}");
        Err(place.problem(Fault::Busy, "the workbook is open in a spreadsheet program", help))
    })
}

/// Lets the disk work while we do, so that the final sync has little left to wait for.
#[cfg(target_os = "linux")]
fn start_writing_back(file: &File, offset: u64, length: u64) {
    use std::os::fd::AsRawFd;
    // SAFETY: the call takes no pointer, and the descriptor is open. It is a hint: a failure shows at the sync.
    unsafe { libc::sync_file_range(file.as_raw_fd(), offset as _, length as _, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
fn start_writing_back(_: &File, _: u64, _: u64) {}
