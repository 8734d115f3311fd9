//! Atomic file replacement: write under a temporary name, sync, and then rename.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::claim::Claim;
use super::temp_files::Temporary;
use super::{access, retry};
use crate::problem::{Fault, Result};
use crate::util::cancel;
use crate::vfs::{Target, folder_of};

/// Writeback starts each time this many more bytes have been written.
const WRITEBACK_BYTES: u64 = 1 << 19;
/// Only whole blocks of this size are flushed, since a page under writeback cannot be appended to.
const BLOCK: u64 = 1 << 16;

pub struct PendingFile {
    // Before `temporary`, so that it is closed before it is removed.
    file: File,
    temporary: Temporary,
    claim: Arc<Claim>,
    written: u64,
    sent: u64,
}

impl PendingFile {
    /// Starts a file that will replace the claimed one, unless that changes.
    pub fn create(claim: Arc<Claim>) -> Result<Self> {
        let place = &claim.place;
        let existing = fs::metadata(&claim.target).ok();
        if existing.as_ref().is_some_and(|meta| !meta.is_file()) {
            let cause = "this is a folder or a device, not a file";
            return Err(place.problem(Fault::Unwritable, cause, "give another name"));
        }
        claim.check()?;
        let (file, temporary) = temporary_beside(&claim.target, existing.is_some())
            .map_err(|error| if retry::is_in_use(&error) { retry::in_use(place) } else { place.unwritable(&error) })?;
        Ok(Self { file, temporary, claim, written: 0, sent: 0 })
    }
}

impl Target for PendingFile {
    /// Puts the file in place, once it is safely on the disk.
    fn commit(self: Box<Self>) -> Result<()> {
        let Self { file, temporary, claim, .. } = *self;
        let synced = file.sync_all();
        #[cfg(unix)]
        let synced = or_plain_sync(synced, &file);
        synced.map_err(|error| claim.place.unwritable(&error))?;
        drop(file);
        cancel::check();
        // The target is checked before each try, because whoever holds it may be saving it.
        let rename = || match claim.check() {
            Ok(()) => fs::rename(&temporary.path, &claim.target).map(Ok),
            Err(problem) => Ok(Err(problem)),
        };
        retry::with_backoff(retry::blocks_rename, rename).map_err(|error| {
            if retry::blocks_rename(&error) { retry::in_use(&claim.place) } else { claim.place.unwritable(&error) }
        })?
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.written += count as u64;
        if self.written - self.sent >= WRITEBACK_BYTES {
            self.flush()?;
        }
        Ok(count)
    }

    /// Starts writeback of the data so far, without waiting for it.
    fn flush(&mut self) -> io::Result<()> {
        let end = self.written / BLOCK * BLOCK;
        if end > self.sent {
            start_writing_back(&self.file, self.sent, end - self.sent);
            self.sent = end;
        }
        Ok(())
    }
}

fn temporary_beside(target: &Path, target_exists: bool) -> io::Result<(File, Temporary)> {
    let folder = folder_of(target);
    // Checking first is quicker than `mkdir`, which locks the parent folder.
    if !folder.is_dir() {
        fs::create_dir_all(folder)?;
    }
    // A rename would bypass a read-only flag, so open the target as a plain write would.
    let open_target = || File::options().read(true).write(true).open(target);
    let original = target_exists.then(|| retry::with_backoff(retry::is_in_use, open_target)).transpose()?;
    // tempfile's default would make the file readable only by its owner.
    let create = |path: &Path| match &original {
        Some(original) => access::create_like(path, original, target),
        None => File::create_new(path),
    };
    Temporary::create(|names| names.suffix(".tmp").make_in(folder, create))
}

/// On macOS the usual sync also empties the drive's own cache, which a network share cannot do.
#[cfg(unix)]
fn or_plain_sync(full_sync: io::Result<()>, file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    let unsupported = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY, libc::EINVAL];
    match full_sync {
        Err(error) if error.raw_os_error().is_some_and(|code| unsupported.contains(&code)) => {
            // SAFETY: the call takes no pointer, and the descriptor is open.
            if unsafe { libc::fsync(file.as_raw_fd()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        }
        result => result,
    }
}

/// Starts asynchronous writeback, so that the final sync has little left to wait for.
#[cfg(target_os = "linux")]
fn start_writing_back(file: &File, offset: u64, length: u64) {
    use std::os::fd::AsRawFd;
    // SAFETY: the call takes no pointer, and the descriptor is open. It is a hint: a failure shows at the sync.
    unsafe { libc::sync_file_range(file.as_raw_fd(), offset as _, length as _, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
fn start_writing_back(_: &File, _: u64, _: u64) {}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_sync_that_is_not_offered_gives_way_to_the_plain_one() {
        let file = tempfile::tempfile().unwrap();
        let after = |code| or_plain_sync(Err(io::Error::from_raw_os_error(code)), &file).is_ok();
        assert_eq!([libc::ENOTSUP, libc::EIO, libc::ENOSPC].map(after), [true, false, false]);
    }
}
