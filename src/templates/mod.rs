//! Workbooks for people to edit: the starters that `new` writes, and what `import` makes of other tools' files.

#[cfg(feature = "page")]
pub mod blank_picture;
mod chase;
pub mod class_key;
pub mod colouring;
pub mod doom;
mod dungeon;
mod dungeon_art;
mod dungeon_heights;
pub mod escape;
mod escape_art;
mod first_games;
mod flat_game;
mod generate;
pub mod grid;
pub mod heights;
pub mod kit;
mod kit_art;
mod levels;
pub mod life;
pub mod matching;
mod quest;
pub mod quiz;
pub mod segments;
pub mod sheets;
pub mod sokoban;
pub mod tiles;
mod village;
mod village_art;

use crate::book::model::Workbook;
use crate::problem::{Diagnostics, Result};
use crate::settings::Settings;
use crate::util::choices::choices;

choices!(Starter { Room = "room", Flat = "flat", Grid = "grid", Maze = "maze", Segments = "segments", Dungeon = "dungeon", Life = "life", Tiles = "tiles", Sokoban = "sokoban", Chase = "chase", Quest = "quest", Match = "match", Quiz = "quiz" });

/// `pictures` are for the match game, which has its own if there are none.
pub fn starter(
    kind: Starter,
    settings: &Settings,
    fresh_seed: u64,
    pictures: Vec<crate::pixel::Picture>,
    diagnostics: &mut Diagnostics,
) -> Result<Workbook> {
    Ok(match kind {
        Starter::Room => first_games::room(),
        Starter::Flat => first_games::flat(),
        Starter::Grid => grid::starter(),
        Starter::Dungeon => dungeon::workbook(),
        Starter::Maze => grid::maze(settings, fresh_seed, diagnostics)?,
        Starter::Segments => segments::workbook(&levels::rotunda()),
        Starter::Tiles => tiles::workbook(&village::world()),
        Starter::Sokoban => sokoban::starter(),
        Starter::Chase => chase::workbook(),
        Starter::Quest => quest::workbook(),
        Starter::Match => matching::workbook(pictures),
        Starter::Quiz => quiz::starter(),
        Starter::Life => life::starter(settings)?,
    })
}
