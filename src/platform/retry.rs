//! Retries while another program has a file open.

use std::io;
use std::time::Duration;

use crate::problem::{Fault, Place, Problem};

/// A virus scanner holds a new file for some tenths of a second. These pauses total a little over a second.
const BACKOFF_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

/// Whether an error means that another program has the file open.
pub fn is_in_use(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    if cfg!(windows) {
        matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE))
    } else {
        // The errors that a Windows share gives for an open file.
        matches!(error.kind(), io::ErrorKind::ResourceBusy | io::ErrorKind::ExecutableFileBusy)
    }
}

/// As [`is_in_use`], for a rename over a file that we may write. Windows then says that access is denied.
pub fn blocks_rename(error: &io::Error) -> bool {
    is_in_use(error) || cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied
}

/// Calls `attempt` until it succeeds, fails with an error that is not transient, or runs out of retries.
pub fn with_backoff<T>(can_retry: fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in BACKOFF_MS {
        match attempt() {
            Err(error) if can_retry(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

pub fn in_use(place: &Place) -> Problem {
    place.problem(Fault::Busy, "the file is open in another program", "close it there, and try again")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tries_and_success(failures: usize, can_retry: fn(&io::Error) -> bool) -> (usize, bool) {
        let mut tries = 0;
        let result = with_backoff(can_retry, || {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(io::Error::other("held")) }
        });
        (tries, result.is_ok())
    }

    #[test]
    fn only_a_passing_error_is_tried_again_and_not_for_ever() {
        assert_eq!(tries_and_success(2, |_| true), (3, true));
        assert_eq!(tries_and_success(2, |_| false), (1, false));
        assert_eq!(tries_and_success(usize::MAX, |_| true), (8, false));
    }
}
