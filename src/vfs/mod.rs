//! File access as small traits, so that only `platform` knows where files are kept.

mod memory;
mod reading;
mod writing;

pub use memory::{GivenFiles, Stream};
pub use reading::{Decoding, Files, Flow, HEAD_BYTES, Log, STANDARD_STREAM, Scratch, SharedFiles, Supply, folder_of};
pub use writing::{Destination, Target, write_whole};
