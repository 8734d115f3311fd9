//! A claim on a file to be replaced: a stamp of its current state, and a lock that excludes other sheetcast runs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::temp_files;
use crate::problem::{Fault, Place, Result};
use crate::util::cancel;

/// Nearly every run ends within this, so runs that start together take turns and all succeed.
const MAX_WAIT: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Enough metadata to detect that a file was saved again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileStamp {
    length: Option<u64>,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl FileStamp {
    pub fn of(path: &Path) -> Self {
        fs::metadata(path).map_or_else(|_| Self::default(), |meta| Self::of_metadata(&meta))
    }

    pub fn of_metadata(meta: &fs::Metadata) -> Self {
        Self { length: Some(meta.len()), modified: meta.modified().ok(), created: meta.created().ok() }
    }
}

#[derive(Debug)]
pub struct Claim {
    /// The resolved path, so that a symlink is followed and not replaced.
    pub target: PathBuf,
    pub place: Place,
    seen: FileStamp,
    _lock: Option<Lock>,
}

impl Claim {
    /// For a file that holds only generated output, where it does not matter which of two runs writes last.
    pub fn unlocked(path: &Path) -> Self {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Self { seen: FileStamp::of(&target), target, place: Place::file(path), _lock: None }
    }

    /// Waits for any other run that has claimed this file.
    pub fn locked(path: &Path) -> Result<Self> {
        let Self { target, place, .. } = Self::unlocked(path);
        let lock_path = lock_path(&target);
        let mut polls = 0..MAX_WAIT.as_millis() / POLL_INTERVAL.as_millis();
        let lock = loop {
            cancel::check();
            match Lock::try_take(&lock_path) {
                Ok(Some(lock)) => break Some(lock),
                Ok(None) if polls.next().is_some() => std::thread::sleep(POLL_INTERVAL),
                Ok(None) => {
                    let help = "wait until that one ends, and try again";
                    return Err(place.problem(Fault::Busy, "another run of sheetcast is writing this file", help));
                }
                // The folder is missing or read-only, which the write will report; or locks are unsupported, and only
                // the stamp protects the file.
                Err(_) => break None,
            }
        };
        Ok(Self { seen: FileStamp::of(&target), target, place, _lock: lock })
    }

    /// Fails if the file is open in a spreadsheet program, or has changed since it was claimed.
    pub fn check(&self) -> Result<()> {
        let name = self.target.file_name().unwrap_or_default().to_string_lossy();
        // Excel and LibreOffice each keep a file beside a workbook for as long as it is open.
        for lock_file in [format!("~${name}"), format!(".~lock.{name}#")] {
            if self.target.with_file_name(&lock_file).exists() {
                let help = format!("close it there, or write elsewhere; if it is not open, delete {lock_file}");
                return Err(self.place.problem(Fault::Busy, "the workbook is open in a spreadsheet program", help));
            }
        }
        if FileStamp::of(&self.target) != self.seen {
            let cause = "the file changed while we worked, so it was left alone";
            return Err(self.place.problem(Fault::Busy, cause, "try again"));
        }
        Ok(())
    }
}

/// The lock is a file of its own, because the workbook is replaced, and because a lock on it would keep its readers out
/// on Windows. It is named by a hash, since the workbook's name may be as long as a name can be.
fn lock_path(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    target.with_file_name(format!(".sheetcast-{:08x}.lock", crc32fast::hash(name.as_bytes())))
}

/// A lock file. The system releases the lock when the process exits, even after a crash.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// None while another run holds the lock.
    fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let mut paths = temp_files::hold();
        let Some(file) = open_exclusive(path)? else { return Ok(None) };
        paths.push(path.to_owned());
        Ok(Some(Self { path: path.to_owned(), _file: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let mut paths = temp_files::hold();
        paths.retain(|path| *path != self.path);
        // A stale lock file is harmless: the next run reuses it. Windows deletes the file on close.
        if !cfg!(windows) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(unix)]
fn open_exclusive(path: &Path) -> io::Result<Option<File>> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
    let mut options = File::options();
    options.read(true).custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK);
    // Another user's lock can be locked without being written.
    let file = options.clone().write(true).create(true).open(path).or_else(|_| options.open(path))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(fs::TryLockError::WouldBlock) => return Ok(None),
        Err(fs::TryLockError::Error(error)) => {
            let _ = fs::remove_file(path);
            return Err(error);
        }
    }
    // The previous holder may have unlinked the file after we opened it, and a lock on it then excludes nobody.
    let locked = file.metadata()?;
    Ok(fs::metadata(path).is_ok_and(|named| named.ino() == locked.ino()).then_some(file))
}

#[cfg(windows)]
fn open_exclusive(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    // Access is denied for the moment in which the last holder's file is being removed.
    let is_going = |error: &io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    match super::retry::with_backoff(is_going, || options.open(path)) {
        Err(error) if super::retry::is_in_use(&error) => Ok(None),
        opened => opened.map(Some),
    }
}

#[cfg(not(any(unix, windows)))]
fn open_exclusive(_: &Path) -> io::Result<Option<File>> {
    Err(io::ErrorKind::Unsupported.into())
}
