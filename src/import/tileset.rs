//! Cutting a picture into square tiles.

use super::picture::Animation;
use crate::pixel::Picture;
use crate::problem::{Diagnostics, Place, Result, message};
use crate::util::limits;

/// The tiles of every frame, in reading order; at least one.
pub fn cut(
    animation: Animation,
    size: usize,
    spacing: usize,
    margin: usize,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Picture>> {
    let mut tiles = vec![];
    for slide in animation.pictures(None, None)?.slides() {
        let picture = slide?.picture;
        let fitting = |side: usize| (side + spacing).saturating_sub(margin) / (size + spacing);
        let (across, down) = (fitting(picture.width()), fitting(picture.height()));
        let spare = |side: usize, count: usize| (side + spacing).saturating_sub(2 * margin + count * (size + spacing));
        if across * down > 0 && spare(picture.width(), across).max(spare(picture.height(), down)) > spacing {
            diagnostics.note(message!("{}x{} is not a whole number of tiles, so its far edges are left out; see `tile`, `spacing` and `margin`", picture.width(), picture.height()));
        }
        let total = tiles.len() + across * down;
        if total > limits::TEXTURES || total * size * size > limits::TEXTURE_CELLS {
            let limit = format!("{} tiles or {} pixels", limits::TEXTURES, limits::TEXTURE_CELLS);
            return Err(place.too_large("the number of tiles", limit, "cut the picture down"));
        }
        let corner =
            |index: usize| (margin + index % across * (size + spacing), margin + index / across * (size + spacing));
        tiles.extend((0..across * down).map(|index| picture.cropped(corner(index), size, size)));
    }
    if tiles.is_empty() {
        Err(place.wrong(format!("the picture is smaller than one tile of {size}x{size}"), "give a smaller `tile`"))
    } else {
        Ok(tiles)
    }
}
