//! The names that a game of grids or segments gives to its rules.

use super::level_names::{is_level_name, level_number};
use super::loader::Loader;
use crate::book::table::Table;
use crate::engine::game::rulebook::FLOOR;
use crate::engine::maze::alphabet::{Alphabet, Meaning, Symbol};
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::geometry::grid::Square;
use crate::engine::maze::level::{Kind, Level};
use crate::load::rules::{self, GameNames, MapCells, PieceNames};
use crate::problem::Result;

/// Gives each thing its symbol. One on a segment map has that of its `Name`, or else of its meaning.
fn number_things(level: &mut Level, named: &[(u32, String)], alphabet: &mut Alphabet) {
    for thing in level.things.iter_mut().filter(|thing| thing.piece == FLOOR) {
        let meaning = Meaning { texture: thing.texture, interaction: thing.interaction, ..thing.kind.into() };
        thing.piece = match &level.walls {
            Walls::Grid(grid) => grid.index_at(thing.pos).map_or(FLOOR, |index| level.symbols[index]),
            Walls::Segments(_) => {
                let is_same = |(number, own): &(u32, &Symbol)| {
                    own.meaning == meaning && named.iter().all(|(piece, _)| piece != number)
                };
                let known = (0..).zip(&alphabet.symbols).find(is_same).map(|(number, _)| number);
                known.unwrap_or_else(|| alphabet.push("", meaning))
            }
        };
    }
}

/// Adds the rules to the story. Call it once the alphabet has the spare symbols.
pub fn read(table: &Table<'_>, levels: &mut [Level], loader: &mut Loader<'_, '_>) -> Result<()> {
    let Loader { reading, legend, vocabulary, alphabet, grid_ranges, thing_names, .. } = loader;
    let alphabet = alphabet.get_or_insert_default();
    levels.iter_mut().for_each(|level| number_things(level, thing_names, alphabet));
    alphabet.name_the_rest();
    let symbols = &alphabet.symbols;
    let piece = |(number, symbol): (u32, &Symbol)| {
        let kind = symbol.meaning.kind;
        let kind_name = match kind {
            Kind::Monster(id) => &vocabulary.species_table.species[id.index()].name,
            _ => kind.name(),
        };
        let of_thing = thing_names.iter().find(|(own, _)| *own == number).map(|(_, name)| name.as_str());
        PieceNames {
            symbol: symbol.text.clone(),
            names: of_thing
                .or(legend.name_of(&symbol.text))
                .into_iter()
                .chain([kind_name])
                .map(str::to_owned)
                .collect(),
            counts_as: if symbol.is_plain_floor() { FLOOR } else { number },
            is_monster: kind.is_monster(),
            is_thing: kind.is_thing(),
            blocks: kind.is_monster() || symbol.meaning.square() != Square::FLOOR,
            is_fixed: false,
        }
    };
    let cells = |(level, &range): (&Level, _)| MapCells {
        sheet: level.name.clone(),
        range,
        is_wall: level.symbols.iter().map(|&symbol| symbols[symbol as usize].meaning.kind == Kind::Wall).collect(),
    };
    let has_cells = grid_ranges.len() == levels.len();
    let first_level = level_number(&levels[0].name).unwrap_or(1);
    let is_skipped = |name: &&str| is_level_name(name) && level_number(name) < Some(first_level);
    let names = GameNames {
        pieces: (0..).zip(symbols).map(piece).collect(),
        maps: has_cells.then(|| levels.iter().zip(&*grid_ranges).map(cells).collect()),
        skipped_levels: reading.book.names().filter(is_skipped).map(str::to_owned).collect(),
        first_level: first_level.into(),
    };
    rules::read(table, &names, &mut vocabulary.story_builder, reading)
}

/// Heights are built round the walls and the solid things, so they cannot follow a change in those.
pub fn may_change_walls(loader: &Loader<'_, '_>) -> bool {
    let symbols = loader.alphabet.as_ref().map_or(&[][..], |alphabet| &alphabet.symbols);
    let blocks = |piece: u32| symbols[piece as usize].meaning.square() != Square::FLOOR;
    loader.vocabulary.story_builder.story.rulebook.may_change(blocks)
}
