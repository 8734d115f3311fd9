//! Puts pictures on `TEXTURES`, where the user can paint them.

use super::brushes::{self, Art, Brush};
use super::editor::Editor;
use super::source::Source;
use crate::load::MapForm;
use crate::problem::{Problem, Result};
use crate::schema::LEGEND;
use crate::templates::kit;

/// Copies a brush's built-in art, unless it is there. Returns its number.
pub fn of_brush(editor: &mut Editor, source: &Source, sheet: &str, brush: usize) -> Result<usize> {
    let sheet = source.book.sheet(sheet)?;
    let has_thin_walls = source.map_on(sheet).is_some_and(|map| map.form == MapForm::Borders);
    let brush = brushes::for_map(source, sheet, has_thin_walls)?.into_iter().nth(brush);
    let Some(Brush { art: Some(Art(art)), legend_kind, picture, text, row, .. }) = brush else {
        return Err(Problem::call("this brush has no picture", "choose a wall, a door or a thing"));
    };
    let artwork = source.artwork()?;
    if let Some(number) = picture.filter(|&number| artwork.texture(number).is_some()) {
        return Ok(number);
    }
    let number = editor.add_pictures(picture, &[art])?;
    // A wall's number is that of its picture. Anything else gets its picture from the legend.
    let texture = ("Texture", &*number.to_string());
    match row {
        _ if picture.is_some() => 0,
        Some(_) => editor.set_row(LEGEND.sheet, &LEGEND, row, &[texture])?,
        None => editor.add_row(&LEGEND, &[("Symbol", &text), ("Kind", &legend_kind), texture])?,
    };
    Ok(number)
}

/// Adds a copy of a picture, or else a figure to paint over, since an empty picture does not count. Returns its number.
pub fn add(editor: &mut Editor, source: &Source, original: Option<usize>) -> Result<usize> {
    let artwork = source.artwork()?;
    let copy = original.and_then(|number| artwork.texture(number)).cloned();
    editor.add_pictures(None, &[copy.unwrap_or_else(|| kit::MONSTER.art.picture(source.is_from_above()))])
}
