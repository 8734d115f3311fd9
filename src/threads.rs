//! Sharing work between cores.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread's panic is raised where it is joined, so a lock that it held need not raise another.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
