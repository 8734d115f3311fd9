//! Files as small traits, so that nothing but `host` need know where they are kept.

mod memory;
mod reading;
mod writing;

pub use memory::{GivenFiles, Stream};
pub use reading::{Files, STANDARD_STREAM, SharedFiles, folder_of};
pub use writing::{Destination, Target, write_whole};
