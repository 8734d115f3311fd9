//! A tile world with rules of its own. Rules know sprites, and tiles whose letter has a name.

use std::collections::HashSet;

use super::letters::{Letter, Letters};
use super::maps::MapOnSheet;
use crate::book::Rect;
use crate::book::table::{Row, Table};
use crate::engine::game::rulebook::{Event, FLOOR};
use crate::engine::tiles::{Code, Figure, Map, Part, Pieces, Role, Sprite, World};
use crate::engine::turns::board::{OPEN, Piece};
use crate::load::artwork::Artwork;
use crate::load::rules::{GameNames, MapCells, PieceNames, normalised};
use crate::problem::{Diagnostic, Result, quoted};

/// Whether a `bump` or `use` rule is about a name, so that a sprite of that type should block the way.
pub fn is_in_way(table: &Table<'_>, name: &str) -> bool {
    let is_about = |row: &Row<'_>| normalised(row.text("What")) == normalised(name);
    !name.is_empty()
        && table
            .rows()
            .filter(is_about)
            .any(|row| matches!(Event::parse(row.text("When")), Ok(Event::Bump | Event::Use)))
}

/// The sprite that stands for a named tile, so that rules can move or change it.
fn sprite_of(letter: Letter<'_>, pos: [i64; 2], artwork: &Artwork) -> Result<Sprite> {
    let code = letter.code(artwork)?;
    let names = [letter.name(), letter.symbol()].map(str::to_owned).into();
    let part = Some(Part { label: letter.name().to_owned(), names, ..Part::default() }.into());
    let role = if code.is_walkable { Role::Scenery } else { Role::Solid };
    Ok(Sprite { pos, texture: code.texture as usize, role, part })
}

/// Turns each named tile into a sprite on plain floor, unless another sprite acts there. Returns one sprite of each
/// letter, for rules to put down.
pub fn lift_named_tiles(
    maps: &mut [MapOnSheet],
    letters: &Letters<'_>,
    artwork: &Artwork,
    lints: &mut Vec<Diagnostic>,
) -> Result<Vec<Sprite>> {
    let size = artwork.size as i64;
    for MapOnSheet { map, named_tiles, sheet, rect } in maps {
        let named: HashSet<usize> = named_tiles.iter().map(|(index, _)| *index).collect();
        let plain = map.codes.iter().enumerate().filter(|(index, code)| code.is_walkable && !named.contains(index));
        let mut textures: Vec<u32> = plain.map(|(_, code)| code.texture).collect();
        textures.sort_unstable();
        let commonest = textures.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0]);
        let acting = map.sprites.iter().filter(|sprite| sprite.part.is_some());
        let taken: HashSet<[i64; 2]> =
            acting.map(|sprite| sprite.pos.map(|pixel| (pixel + size / 2).div_euclid(size))).collect();
        let mut lifted = vec![];
        for (index, symbol) in named_tiles {
            let tile = [*index % map.width, *index / map.width].map(|tiles| tiles as i64);
            let Some(letter) = letters.get(symbol) else { continue };
            if taken.contains(&tile) {
                let (at, name) = (rect.at(*index), quoted(letter.name()));
                lints.push(Diagnostic::warning(format!(
                    "{sheet}!{at} is not {name} to rules, since a sprite acts on that tile"
                )));
                continue;
            }
            lifted.push(sprite_of(letter, tile.map(|tiles| tiles * size), artwork)?);
            map.codes[*index] = Code { texture: commonest, is_walkable: true };
        }
        // They lie under any scenery.
        map.sprites.splice(0..0, lifted);
    }
    let named = letters.all().filter(|letter| letter.is_tile() && !letter.name().is_empty());
    named.map(|letter| sprite_of(letter, [0; 2], artwork)).collect()
}

/// `sheets` has each map's name and range.
pub fn names(world: &World, pieces: &Pieces, sheets: Vec<(String, Rect)>) -> GameNames {
    let names = |(number, (piece, figure)): (u32, &(Piece, Figure))| PieceNames {
        symbol: String::new(),
        names: figure.names.clone(),
        counts_as: if piece.is_floor && piece.foe.is_none() { FLOOR } else { number },
        is_monster: piece.foe.is_some(),
        is_thing: true,
        blocks: piece.foe.is_some() || piece.barrier.is_some_and(|barrier| barrier != OPEN),
        is_fixed: false,
    };
    let mut all: Vec<PieceNames> = (0..).zip(&pieces.list).map(names).collect();
    let (symbol, counts_as) = (String::new(), pieces.list.len() as u32);
    all.push(PieceNames {
        symbol,
        names: vec!["wall".into()],
        counts_as,
        is_monster: false,
        is_thing: false,
        blocks: true,
        is_fixed: true,
    });
    let cells = |((sheet, range), map): ((String, Rect), &Map)| MapCells {
        sheet,
        range,
        is_wall: map.codes.iter().map(|code| !code.is_walkable).collect(),
    };
    let maps = Some(sheets.into_iter().zip(&world.maps).map(cells).collect());
    GameNames { pieces: all, maps, skipped_levels: vec![], first_level: 1 }
}
