//! A column that names a texture.

use crate::book::table::Row;
use crate::book::whole_number;
use crate::engine::maze::art::walls::WALLS;
use crate::load::artwork::Artwork;
use crate::problem::{Result, quoted};

/// The number of a picture in a column, or for a wall that of a built-in one.
pub fn texture_in(row: Row<'_>, column: &str, is_wall: bool, artwork: &Artwork) -> Result<Option<usize>> {
    let text = row.value(column)?;
    let exists = |&number: &usize| artwork.texture(number).is_some() || is_wall && (1..=WALLS.len()).contains(&number);
    match whole_number(text).map(|number| number as usize).filter(exists) {
        None if !text.is_empty() => {
            let built_in = if is_wall { ", or 1 to 9 for a built-in wall" } else { "" };
            Err(row.wrong(
                column,
                format!("there is no texture {}", quoted(text)),
                format!("type the number of a picture on TEXTURES{built_in}, or clear the cell"),
            ))
        }
        texture => Ok(texture),
    }
}
