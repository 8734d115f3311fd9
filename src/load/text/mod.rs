//! Reading text as a sheet.

mod arrays;
pub mod layout;
pub mod prose;

pub use layout::{book, is_drawing_character, plain_emoji, sheet};
