//! Reading text as a sheet.

mod arrays;
mod drawings;
mod file;
pub mod layout;
mod pairs;
pub mod prose;
mod words;

pub use file::TextFile;
pub use layout::{plain_emoji, sheet};
pub use words::is_drawing_character;
