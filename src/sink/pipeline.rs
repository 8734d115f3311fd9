//! The only frame loop: it steps in order, draws and encodes on every core, and writes in order.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, LazyLock, Mutex, PoisonError};

use super::spec::Label;
use crate::pixel::{Frame, Size};
use crate::problem::{Fault, Place, Problem, Result};
use crate::util::cancel;
use crate::util::threads::{self, Task, lock};

/// The cells in one batch: enough that locking costs little, and few enough that the encoded bytes are still in cache
/// when they are written.
const BATCH_CELLS: usize = 100_000;
/// Bounds memory, however many cores there are.
const MAX_CELLS_IN_FLIGHT: usize = 1 << 26;
/// Caps a batch of small frames, so that progress shows.
const MAX_BATCH: usize = 32;

/// One frame, as a copy of the state that can draw it.
pub struct Shot {
    pub label: Label,
    pub draw: Box<dyn FnOnce(&mut Frame) + Send>,
}

impl Shot {
    /// For a frame that is drawn already.
    pub fn of_frame(label: Label, frame: Frame) -> Self {
        Self { label, draw: Box::new(move |blank| *blank = frame) }
    }
}

pub type Shots = Box<dyn Iterator<Item = Shot> + Send>;

pub struct Pipeline<'a> {
    pub shots: Shots,
    pub size: Size,
    /// How many colours the palette has. Any higher number in a frame is made transparent.
    pub colours: usize,
    /// How many shots there are, if that is known.
    pub count: Option<u64>,
    pub threads: usize,
    /// Called with the number of frames just written.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

struct ShotQueue {
    shots: std::iter::Fuse<Shots>,
    taken: usize,
}

/// Encoded batches that wait to be written in order.
struct ReorderBuffer<T, W> {
    /// Taken by the writing thread, so that the others can queue their batches and carry on.
    write: Option<W>,
    /// Keyed by the index of each batch's first frame.
    ready: BTreeMap<usize, (Vec<u8>, Result<Vec<T>>)>,
    spare_buffers: Vec<Vec<u8>>,
    written: usize,
    failure: Option<Problem>,
    has_stopped: bool,
}

/// A frame that is drawn by whichever thread needs it first.
type LazyFrame = Arc<LazyLock<Frame, Task<'static, Frame>>>;

impl Pipeline<'_> {
    /// As [`run`](Self::run), for an encoder that also looks at the frame before.
    pub fn run_with_previous<T: Send>(
        self,
        encode: impl Fn(&Frame, Option<&Frame>, Label) -> Result<T> + Sync,
        mut write: impl FnMut(Vec<T>) -> Result<()> + Send,
    ) -> Result<()> {
        let Self { size, colours, .. } = self;
        // Each frame, keyed by the next frame's index until that one is encoded.
        let waiting: Arc<Mutex<BTreeMap<usize, LazyFrame>>> = Arc::default();
        let (for_shots, mut last) = (waiting.clone(), None);
        let shots = self.shots.map(move |Shot { label, draw }| {
            let own: LazyFrame = Arc::new(LazyLock::new(Box::new(move || {
                let mut frame = Frame::new(size);
                draw(&mut frame);
                frame.clear_past(colours);
                frame
            })));
            lock(&for_shots).extend(last.replace(own.clone()).map(|previous| (label.index, previous)));
            Shot { label, draw: Box::new(move |frame| frame.clone_from(&own)) }
        });
        let with_previous = |frame: &Frame, label: Label, _: &mut Vec<u8>| {
            let previous = lock(&waiting).remove(&label.index);
            encode(frame, previous.as_deref().map(|lazy| &**lazy).filter(|previous| previous.size() == size), label)
        };
        Pipeline { shots: Box::new(shots), ..self }.run(with_previous, |_, batch| write(batch))
    }

    /// `encode` gets a frame, its label and a buffer to append to. `write` gets that buffer, and what `encode`
    /// returned, for each batch of frames in order. Only a few batches are ever in flight.
    pub fn run<T: Send, W>(
        self,
        encode: impl Fn(&Frame, Label, &mut Vec<u8>) -> Result<T> + Sync,
        write: W,
    ) -> Result<()>
    where
        W: FnMut(&[u8], Vec<T>) -> Result<()> + Send,
    {
        let Self { shots, size, colours, count, threads, progress } = self;
        let max_frames = count.map_or(usize::MAX, |count| count as usize);
        let threads = threads.min(max_frames).min(MAX_CELLS_IN_FLIGHT / size.cells()).max(1);
        let largest_batch = (BATCH_CELLS / size.cells()).clamp(1, MAX_BATCH);
        // Batches shrink towards the end, so that the threads finish together.
        let batch = |taken: usize| (max_frames.saturating_sub(taken) / (2 * threads)).clamp(1, largest_batch);
        let queue = Mutex::new(ShotQueue { shots: shots.fuse(), taken: 0 });
        let output = Mutex::new(ReorderBuffer {
            write: Some(write),
            ready: BTreeMap::new(),
            spare_buffers: vec![],
            written: 0,
            failure: None,
            has_stopped: false,
        });
        let has_space = Condvar::new();
        let work = || {
            let _wake = WakeOnPanic(&output, &has_space);
            let (mut frame, mut is_used) = (Frame::new(size), false);
            let mut bytes = vec![];
            loop {
                cancel::check();
                let (first, shots) = lock(&queue).take(batch);
                if shots.is_empty() {
                    return;
                }
                bytes.clear();
                let results = shots.into_iter().map(|shot| {
                    if std::mem::replace(&mut is_used, true) {
                        frame.fill(0);
                    }
                    (shot.draw)(&mut frame);
                    check_size(&frame, size, shot.label)?;
                    frame.clear_past(colours);
                    encode(&frame, shot.label, &mut bytes)
                });
                let results: Result<Vec<T>> = results.collect();
                let has_failed = results.is_err();
                lock(&output).ready.insert(first, (bytes, results));
                write_ready(&output, &has_space, progress);
                let is_full = |output: &mut ReorderBuffer<T, W>| output.ready.len() > threads && !output.has_stopped;
                let mut output = has_space.wait_while(lock(&output), is_full).unwrap_or_else(PoisonError::into_inner);
                if output.has_stopped || has_failed {
                    return;
                }
                bytes = output.spare_buffers.pop().unwrap_or_default();
            }
        };
        threads::together(threads, &work);
        let ReorderBuffer { failure, written, .. } = output.into_inner().unwrap_or_else(PoisonError::into_inner);
        match (failure, count) {
            (Some(failure), _) => Err(failure),
            (None, None) if written == 0 => Err(Problem::call("there are no frames", "give at least one")),
            // Only pictures that are read again as they are drawn can fall short.
            (None, Some(count)) if written as u64 != count => {
                Err(Place::default().problem(Fault::Busy, "the input changed while we worked", "try again"))
            }
            (None, _) => Ok(()),
        }
    }
}

/// A library caller's frame or scene may have the wrong size.
fn check_size(frame: &Frame, size: Size, label: Label) -> Result<()> {
    if frame.size() == size {
        return Ok(());
    }
    let cause = format!("frame {} is {}, and should be {size}", label.number, frame.size());
    Err(Problem::call(cause, "give every frame the same size"))
}

/// Writes the batches that are next in order, unless another thread is writing and will pick them up.
fn write_ready<T, W>(shared: &Mutex<ReorderBuffer<T, W>>, has_space: &Condvar, progress: &(dyn Fn(u64) + Sync))
where
    W: FnMut(&[u8], Vec<T>) -> Result<()>,
{
    let mut output = lock(shared);
    let Some(mut write) = output.write.take() else { return };
    while let (next, false) = (output.written, output.has_stopped)
        && let Some((bytes, results)) = output.ready.remove(&next)
    {
        drop(output);
        let count = results.as_ref().map_or(0, Vec::len);
        let failure = results.and_then(|results| write(&bytes, results)).err();
        progress(count as u64);
        output = lock(shared);
        output.spare_buffers.push(bytes);
        output.has_stopped |= failure.is_some();
        output.written = next + count;
        output.failure = failure;
        has_space.notify_all();
    }
    output.write = Some(write);
}

impl ShotQueue {
    /// The next batch of shots, with the index of the first.
    fn take(&mut self, batch: impl Fn(usize) -> usize) -> (usize, Vec<Shot>) {
        let shots: Vec<Shot> = self.shots.by_ref().take(batch(self.taken)).collect();
        self.taken += shots.len();
        (self.taken - shots.len(), shots)
    }
}

/// Wakes the other threads if a user's scene panics, so that they do not wait for ever.
struct WakeOnPanic<'a, T, W>(&'a Mutex<ReorderBuffer<T, W>>, &'a Condvar);

impl<T, W> Drop for WakeOnPanic<'_, T, W> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).has_stopped = true;
            self.1.notify_all();
        }
    }
}
