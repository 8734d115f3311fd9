//! Long calls, which release the GIL and stop at Ctrl-C.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use sheetcast::{CancelToken, Problem};

use crate::problems::exception;

/// Too short a delay for a person to notice.
const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// As much as the command's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on another thread, since Python handles signals only on its main one, and only when asked to.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Problem> + Send) -> PyResult<T> {
    let token = &CancelToken::default();
    let (running, ended) = mpsc::channel::<()>();
    let ended = Mutex::new(ended);
    let is_running =
        || ended.lock().is_ok_and(|ended| ended.recv_timeout(POLL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout));
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let _running = running;
            token.run(work)
        })?;
        let mut signalled = Ok(());
        while signalled.is_ok() && py.detach(is_running) {
            signalled = py.check_signals().inspect_err(|_| token.cancel());
        }
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        signalled?;
        result.expect("only a signal cancels the work").map_err(exception)
    })
}
