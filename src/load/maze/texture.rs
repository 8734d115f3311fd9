//! A column or a setting that names a texture.

use crate::book::table::Row;
use crate::book::whole_number;
use crate::engine::maze::art::outdoors::{self, SKY};
use crate::engine::maze::art::walls::WALLS;
use crate::load::artwork::Artwork;
use crate::load::options::Options;
use crate::problem::{Result, quoted};

const HELP: &str = "the number of a picture on TEXTURES";
const BUILT_IN_HELP: &str = ", 1 to 9 for a built-in wall, grass, water or flagstones";

pub fn is_built_in(number: usize) -> bool {
    (1..=WALLS.len()).contains(&number)
}

/// The texture number in a column. With `is_surface`, built-in textures are valid too.
pub fn texture_in(row: Row<'_>, column: &str, is_surface: bool, artwork: &Artwork) -> Result<Option<usize>> {
    let text = row.value(column)?;
    let exists = |&number: &usize| artwork.texture(number).is_some() || is_surface && is_built_in(number);
    let named =
        outdoors::number_of(text).filter(|&number| is_surface && (number != SKY || column == "Ceiling texture"));
    match whole_number(text).map(|number| number as usize).filter(exists).or(named) {
        None if !text.is_empty() => {
            let built_in = if is_surface { BUILT_IN_HELP } else { "" };
            let help = format!("type {HELP}{built_in}, or clear the cell");
            Err(row.wrong(column, format!("there is no texture {}", quoted(text)), help))
        }
        texture => Ok(texture),
    }
}

/// Fails if a setting names a texture that is not there.
pub fn check_named(options: &Options, artwork: &Artwork) -> Result<()> {
    let named = [
        ("floor-texture", options.map.floor_texture),
        ("ceiling-texture", options.map.ceiling_texture),
        ("sky-texture", options.map.sky_texture),
    ];
    for (name, number) in named.into_iter().filter_map(|(name, number)| Some((name, number?))) {
        if artwork.texture(number).is_none() && !is_built_in(number) && number < outdoors::GRASS {
            let help = format!("give {HELP}{BUILT_IN_HELP}");
            return Err(options.origins.wrong(name, format!("there is no texture {number}"), help));
        }
    }
    match options.map.hud_textures().find(|&(_, number)| artwork.texture(number).is_none()) {
        Some((name, number)) => Err(options.origins.wrong(
            name,
            format!("nothing is drawn for texture {number}"),
            "give a picture on TEXTURES",
        )),
        None => Ok(()),
    }
}
