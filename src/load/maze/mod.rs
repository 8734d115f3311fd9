//! Reading first-person levels, with their art and their rules.

mod art;
mod borders;
mod candidates;
mod grid;
mod heights;
mod legend;
mod level_names;
mod levels;
mod loader;
mod monsters;
mod planes;
mod rules;
mod segments;
mod sprites;
mod texture;

pub use candidates::candidates;
pub use heights::map_of_heights;
pub use level_names::level_number;
pub use levels::{check_level, named_sheet, read};
#[cfg(feature = "page")]
pub use {
    art::tinted, grid::fixed::fixed_symbols, heights::Rooms, legend::Legend, legend::Vocabulary,
    level_names::is_level_name, segments::locate::table as segment_table, sprites::SpriteResolver,
};
