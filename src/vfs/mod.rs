//! File access as small traits, so that only `platform` knows where files are kept.

mod memory;
mod reading;
mod writing;

pub use memory::{GivenFiles, Overlay, Stream};
pub use reading::{
    ByteStream, Decoding, Files, HEAD_BYTES, InputData, Log, STANDARD_STREAM, Scratch, SharedFiles, folder_of,
};
pub use writing::{Destination, Target, write_whole};
