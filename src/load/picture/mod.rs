//! Pictures, animations and videos, from files or from cells.

mod census;
pub mod flipbook;
mod offer;
pub mod painted;
mod sizing;
mod slides;
mod spool;

pub use self::offer::{MAX_MAP_PAINTS, offer};
pub use self::sizing::Purpose;
pub use self::slides::{Slides, purpose, wants_all};
