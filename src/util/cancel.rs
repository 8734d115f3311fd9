//! Stopping work early. A cancelled thread unwinds, so temporary files and locks go as they do after an error.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Lets one thread stop the library's work on another. Clones are the same token.
///
/// ```
/// let token = sheetcast::CancelToken::default();
/// token.cancel();
/// let job = sheetcast::Job::life("glider.rle").with_file("glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
/// assert!(token.run(|| job.write_to(std::io::sink(), "gif")).is_none());
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

/// What a cancelled thread unwinds with.
struct Cancelled;

thread_local! {
    static CURRENT: RefCell<Option<CancelToken>> = const { RefCell::new(None) };
}

impl CancelToken {
    /// Asks the work to stop. It may take a moment to do so.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The result of `work`, or none if it was stopped. A file that it was saving is then as it was before.
    ///
    /// The program must not be built with `panic = "abort"`.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        match catch_unwind(AssertUnwindSafe(|| with_token(Some(self.clone()), work))) {
            Ok(result) => Some(result),
            Err(payload) if payload.is::<Cancelled>() => None,
            Err(payload) => resume_unwind(payload),
        }
    }
}

/// This thread's token, to hand to a helper.
pub fn current() -> Option<CancelToken> {
    CURRENT.with_borrow(Clone::clone)
}

pub fn with_token<T>(token: Option<CancelToken>, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<CancelToken>);
    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0.take());
        }
    }
    let _restore = Restore(CURRENT.replace(token));
    work()
}

/// Unwinds if this thread's work has been cancelled. Every loop that can run for long calls it.
pub fn check() {
    if CURRENT.with_borrow(|token| token.as_ref().is_some_and(|token| token.0.load(Ordering::Relaxed))) {
        resume_unwind(Box::new(Cancelled));
    }
}
