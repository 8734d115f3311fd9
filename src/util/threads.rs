//! Running work in parallel. If a thread cannot be started, the work only runs more slowly.

use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::cancel;

/// Idle workers. Waking one is faster than starting a thread. Each is a pool of one thread, so a task never queues
/// behind other work.
static IDLE: Mutex<Idle> = Mutex::new(Idle { process: 0, workers: Vec::new() });

type Worker = Arc<ThreadPool>;

struct Idle {
    /// The process that started them.
    process: u32,
    workers: Vec<Worker>,
}

/// None while another thread has the list. After a `fork` that thread is gone, and waiting would never end.
fn idle() -> Option<MutexGuard<'static, Idle>> {
    let mut idle = IDLE.try_lock().ok()?;
    let process = if cfg!(unix) { std::process::id() } else { 0 };
    if idle.process != process {
        // A forked child has its parent's list, but none of the threads.
        std::mem::forget(std::mem::replace(&mut *idle, Idle { process, workers: vec![] }));
    }
    Some(idle)
}

fn acquire() -> Option<Worker> {
    let worker = idle().and_then(|mut idle| idle.workers.pop());
    // With no handler, a panic in work that nobody waits for would end the process.
    worker.or_else(|| ThreadPoolBuilder::new().num_threads(1).panic_handler(drop).build().ok().map(Arc::new))
}

fn release(worker: Worker) {
    if let Some(mut idle) = idle().filter(|idle| idle.workers.len() < cores()) {
        idle.workers.push(worker);
    }
}

pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Ignores poisoning: a thread's panic is already raised where the thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on `threads` threads, including this one, and waits for all of them.
pub fn together(threads: usize, work: &(dyn Fn() + Sync)) {
    let Some(worker) = (threads > 1).then(acquire).flatten() else { return work() };
    let token = cancel::current();
    worker.in_place_scope(|scope| {
        scope.spawn(|_| cancel::with_token(token, work));
        together(threads - 1, work);
    });
    release(worker);
}

pub type Task<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

/// Runs the tasks in parallel, and returns their results in order.
pub fn run_tasks<T: Send>(threads: usize, tasks: Vec<Task<'_, T>>) -> Vec<T> {
    let mut results: Vec<Option<T>> = tasks.iter().map(|_| None).collect();
    let threads = threads.min(tasks.len());
    let waiting = Mutex::new(tasks.into_iter().zip(&mut results));
    together(threads, &|| {
        for (task, result) in std::iter::from_fn(|| lock(&waiting).next()) {
            cancel::check();
            *result = Some(task());
        }
    });
    drop(waiting);
    results.into_iter().flatten().collect()
}

/// A parallel map on every core, which keeps the order.
pub fn each<I: Send, T: Send>(items: impl IntoIterator<Item = I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    let work = &work;
    run_tasks(cores(), items.into_iter().map(|item| -> Task<'_, T> { Box::new(move || work(item)) }).collect())
}

/// Runs two closures, in parallel if `threads` is more than 1, and returns both results.
pub fn both<A: Send, B: Send>(
    threads: usize,
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut first, mut second) = (None, None);
    run_tasks(threads, vec![Box::new(|| first = Some(one())), Box::new(|| second = Some(other()))]);
    first.zip(second).expect("every task is run")
}

/// A value that starts computing in the background. The first access waits for it, or computes it.
pub struct Prefetch<T>(Arc<LazyLock<T, Task<'static, T>>>);

impl<T: Send + Sync + 'static> Prefetch<T> {
    pub fn new(make: impl FnOnce() -> T + Send + 'static) -> Self {
        let value: Arc<LazyLock<T, Task<'static, T>>> = Arc::new(LazyLock::new(Box::new(make)));
        if let Some(worker) = (cores() > 1).then(acquire).flatten() {
            let value = value.clone();
            let itself = worker.clone();
            worker.spawn(move || {
                LazyLock::force(&value);
                release(itself);
            });
        }
        Self(value)
    }
}

impl<T> Deref for Prefetch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_give_their_results_in_order_even_when_they_share_work_themselves() {
        let square = |n: u64| -> Task<'_, u64> {
            Box::new(move || {
                let (one, other) = both(2, || n, || *Prefetch::new(move || n));
                one * other
            })
        };
        for threads in [1, 2, 9] {
            assert_eq!(run_tasks(threads, (0..50).map(square).collect()), Vec::from_iter((0..50).map(|n| n * n)));
        }
    }

    #[test]
    fn a_helpers_panic_reaches_the_caller_and_later_work_goes_on() {
        let caller = std::thread::current().id();
        assert!(std::panic::catch_unwind(|| together(2, &|| assert!(std::thread::current().id() == caller))).is_err());
        assert_eq!(both(2, || 1, || 2), (1, 2));
    }
}
