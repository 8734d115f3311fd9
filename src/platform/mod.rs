//! The machine that we run on: its disk, its clock, its terminal and its other programs. Outside the command, nothing else touches them.

mod access;
mod claim;
mod destination;
mod disk;
mod ffmpeg;
mod kept;
mod memory;
mod mp4;
mod pending;
mod retry;
mod temp_files;
mod terminal;

pub use claim::FileStamp;
pub use destination::DiskDestination;
pub use disk::{Disk, is_same_file};
pub use memory::keep_freed_memory;
pub use mp4::Mp4Sink;
pub use temp_files::clean_up_and_exit;
pub use terminal::{TerminalSink, ansi_encoder, enable_colours};

/// A seed that differs from run to run, short enough to type.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 1_000_000_000
}
