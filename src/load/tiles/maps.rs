//! Sheets of tile codes.

use super::letters::{Letter, Letters};
use crate::book::{Cell, Origin, Rect, Sheet, whole_number};
use crate::engine::tiles::{Code, Map};
use crate::load::artwork::Artwork;
use crate::load::blocks::LOOSE_GAP;
use crate::load::drawing::Drawing;
use crate::load::reading::{MapForm, Reading};
use crate::problem::{Result, quoted};

pub struct MapOnSheet {
    pub sheet: String,
    pub rect: Rect,
    pub map: Map,
    /// Each tile that is typed as a letter with a name: its index, and the letter's symbol.
    pub named_tiles: Vec<(usize, String)>,
}

fn is_code(text: &str) -> bool {
    whole_number(text).is_some_and(|code| code % 10 <= 1)
}

/// The range of the tile codes on a sheet.
fn locate(sheet: &Sheet, letters: &Letters<'_>) -> Option<Rect> {
    /// A full block of 3×3 is a whole map, and any other numbers are notes.
    const MIN_WHOLE_MAP: usize = 9;
    /// A lone number is a tile only if at most one empty cell separates it from the map.
    const LONE_GAP: u32 = 2;
    let mut drawing = Drawing::new(sheet, |text| letters.get(text).is_some());
    let has_letters = sheet.texts().any(|text| letters.get(text).is_some_and(Letter::is_tile));
    if !has_letters {
        drawing.is_content = is_code;
    }
    let is_tile = |cell: Cell| {
        let text = sheet.text(cell);
        let is_typed = whole_number(text).is_some() || has_letters && letters.get(text).is_some();
        is_typed && drawing.has_value(cell) || cell.origin == Origin::NoResult
    };
    let blocks = drawing.blocks(is_tile);
    let main = blocks.first()?;
    let mut rect = main.rect;
    if main.marks != rect.area() || main.marks < MIN_WHOLE_MAP {
        for block in &blocks {
            if rect.distance(block.rect) <= if block.marks > 1 { LOOSE_GAP } else { LONE_GAP } {
                rect = rect.union(block.rect);
            }
        }
    }
    Some(rect)
}

fn read_code(sheet: &Sheet, cell: Cell, (artwork, letters): (&Artwork, &Letters<'_>)) -> Result<Code> {
    let text = sheet.value(cell)?;
    if text.is_empty() {
        return Ok(Code::default());
    }
    if let Some(letter) = letters.get(text) {
        return letter.code(artwork);
    }
    let help =
        "a code is a texture's number, then 1 if it can be walked on or 0 if not: 0121; a letter needs a row on LEGEND";
    match whole_number(text).map(|code| (code as usize / 10, code % 10)) {
        Some((texture, _)) if texture > 0 && artwork.texture(texture).is_none() => {
            let cause = format!("the code {text} asks for texture {texture}, and nothing is drawn there on TEXTURES");
            Err(sheet.wrong(cell.at, cause, help))
        }
        Some((texture, walk @ 0..=1)) => Ok(Code { texture: texture as u32, is_walkable: walk == 1 }),
        _ => Err(sheet.wrong(cell.at, format!("{} is not a tile code", quoted(text)), help)),
    }
}

pub fn read_map(
    sheet: &Sheet,
    is_first: bool,
    (artwork, letters): (&Artwork, &Letters<'_>),
    reading: &mut Reading<'_>,
) -> Result<MapOnSheet> {
    let rect = reading.options.input.range_on(sheet, is_first).or_else(|| locate(sheet, letters)).ok_or_else(|| {
        sheet.place().wrong("there are no tile codes here", "type codes like 0011: texture 1, which can be walked on")
    })?;
    sheet.charge_map(rect)?;
    reading.summary.add_map(sheet, rect, MapForm::Tiles, vec![]);
    let mut codes = vec![Code::default(); rect.area()];
    let mut named_tiles = vec![];
    for cell in sheet.within(rect) {
        let (index, letter) = (rect.index(cell.at), letters.get(sheet.text(cell)));
        let code = read_code(sheet, cell, (artwork, letters));
        // A letter's mistake is on LEGEND, and would be the same for each of its tiles.
        codes[index] = if letter.is_some() { code? } else { reading.diagnostics.keep(code).unwrap_or_default() };
        named_tiles.extend(letter.filter(|own| !own.name().is_empty()).map(|own| (index, own.symbol().to_owned())));
    }
    Ok(MapOnSheet {
        sheet: sheet.name().unwrap_or_default().to_owned(),
        rect,
        map: Map::new(rect.width(), codes),
        named_tiles,
    })
}
