//! Reading first-person levels, with their art and their rules.

mod art;
mod borders;
mod grid;
mod legend;
mod levels;
mod loader;
mod offers;
mod options;
mod segments;

pub use levels::{check_level, named_sheet, read};
pub use loader::level_number;
pub use offers::offers;
#[cfg(feature = "page")]
pub use {art::tinted, legend::Legend, loader::is_level_name, segments::locate::table as segment_table};
