//! Runs other crates' parsers on untrusted files, turning a panic into an error.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// The result of `read`, with a panic as one more error.
pub fn guarded<T, E: ToString>(read: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let outer = GUARDED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(read));
    GUARDED.set(outer);
    result.map_err(|_| "its contents make no sense".to_owned())?.map_err(|error| error.to_string())
}

/// Whether a panic on this thread will be caught, and so need not be printed.
#[cfg(feature = "cli")]
pub fn is_guarded() -> bool {
    GUARDED.get()
}
