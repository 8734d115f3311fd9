//! Pictures, animations and videos, from files or from cells.

mod candidate;
pub mod flipbook;
pub mod painted;
mod sizing;
mod slides;
mod spool;
mod stats;

pub use self::candidate::{MAX_MAP_PAINTS, candidate};
pub use self::sizing::{Purpose, Source};
pub use self::slides::{Slides, max_cells, purpose, wants_all};
pub use self::spool::{Spool, Spooled};
