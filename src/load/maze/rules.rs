//! The names that a game of grids gives to its rules.

use super::level_names::level_number;
use super::loader::Loader;
use crate::book::table::Table;
use crate::engine::game::rulebook::FLOOR;
use crate::engine::maze::alphabet::Symbol;
use crate::engine::maze::level::{Kind, Level};
use crate::load::rules::{self, LevelCells, PieceNames};
use crate::problem::Result;

/// Adds the rules to the story. Call it once the alphabet is complete.
pub fn read(table: &Table<'_>, levels: &[Level], loader: &mut Loader<'_, '_>) -> Result<()> {
    let Loader { reading, legend, vocabulary, alphabet, grid_ranges, .. } = loader;
    let symbols = alphabet.as_ref().map_or(&[][..], |alphabet| &alphabet.symbols);
    let piece = |(number, symbol): (u32, &Symbol)| {
        let kind = symbol.meaning.kind;
        let kind_name = match kind {
            Kind::Monster(id) => &vocabulary.species_table.species[id.index()].name,
            _ => kind.name(),
        };
        PieceNames {
            symbol: symbol.text.clone(),
            names: legend.name_of(&symbol.text).into_iter().chain([kind_name]).map(str::to_owned).collect(),
            counts_as: if symbol.is_plain_floor() { FLOOR } else { number },
            is_monster: kind.is_monster(),
        }
    };
    let pieces: Vec<PieceNames> = (0..).zip(symbols).map(piece).collect();
    let cells = |(level, &range): (&Level, _)| LevelCells {
        sheet: level.name.clone(),
        range,
        is_wall: level.symbols.iter().map(|&symbol| symbols[symbol as usize].meaning.kind == Kind::Wall).collect(),
    };
    let cells: Vec<LevelCells> = levels.iter().zip(&*grid_ranges).map(cells).collect();
    let mut rulebook = rules::read(table, (&pieces, &cells), &mut vocabulary.story_builder, reading)?;
    rulebook.first_level = level_number(&levels[0].name).map_or(1, i64::from);
    reading.summary.count("rules", rulebook.rules.len());
    reading.summary.is_random = rulebook.is_random();
    vocabulary.story_builder.story.rulebook = rulebook;
    Ok(())
}
