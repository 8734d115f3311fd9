//! Sharing work between cores. A thread that cannot be had only makes the work slower.

use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::Builder;

pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// A thread's panic is raised where it is joined, so a lock that it held need not raise another.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on so many threads, this one among them, until all have returned.
pub fn together(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(Builder::new().spawn_scoped(scope, &work)));
        work();
    });
}

pub type Task<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

/// What each task gives, in the tasks' order.
pub fn share_out<T: Send>(threads: usize, tasks: Vec<Task<'_, T>>) -> Vec<T> {
    let mut results: Vec<Option<T>> = tasks.iter().map(|_| None).collect();
    let threads = threads.min(tasks.len());
    let waiting = Mutex::new(tasks.into_iter().zip(&mut results));
    together(threads, || {
        std::iter::from_fn(|| lock(&waiting).next()).for_each(|(task, result)| *result = Some(task()));
    });
    drop(waiting);
    results.into_iter().flatten().collect()
}

/// What two pieces of work give. With more threads than one, they run side by side.
pub fn both<A: Send, B: Send>(
    threads: usize,
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut first, mut second) = (None, None);
    share_out(threads, vec![Box::new(|| first = Some(one())), Box::new(|| second = Some(other()))]);
    first.zip(second).expect("every task is run")
}

/// A value that a spare core starts on at once. Whoever needs it first waits for it, or makes it.
pub struct Ahead<T>(Arc<LazyLock<T, Task<'static, T>>>);

impl<T: Send + Sync + 'static> Ahead<T> {
    pub fn new(make: impl FnOnce() -> T + Send + 'static) -> Self {
        let value: Arc<LazyLock<T, Task<'static, T>>> = Arc::new(LazyLock::new(Box::new(make)));
        if cores() > 1 {
            let value = value.clone();
            drop(Builder::new().spawn(move || _ = LazyLock::force(&value)));
        }
        Self(value)
    }
}

impl<T> Deref for Ahead<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
