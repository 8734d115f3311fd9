//! Workbooks for people to edit: the starters that `new` writes, and what `import` makes of other tools' files.

pub mod colouring;
pub mod doom;
mod dungeon;
mod dungeon_art;
mod dungeon_heights;
mod generate;
pub mod grid;
pub mod heights;
mod levels;
pub mod life;
pub mod matching;
mod quiz;
pub mod segments;
pub mod sheets;
pub mod tiles;
mod village;
mod village_art;

use rust_xlsxwriter::Workbook;

use crate::choices::choices;
use crate::problem::{Findings, Result};
use crate::settings::Settings;
use crate::sink::xlsx::ordinary::{Pages, Written};

choices!(Starter { Grid = "grid", Maze = "maze", Segments = "segments", Dungeon = "dungeon", Life = "life", Tiles = "tiles", Match = "match", Quiz = "quiz" });

/// `pictures` are for the match game, which has its own if there are none.
pub fn starter(
    kind: Starter,
    settings: &Settings,
    fresh_seed: u64,
    pictures: Vec<crate::pixel::Picture>,
    findings: &mut Findings,
) -> Result<Pages> {
    let plain = |write: fn(&mut Workbook) -> Written| -> Result<Pages> { Ok(Box::new(write)) };
    match kind {
        Starter::Grid => plain(grid::starter),
        Starter::Dungeon => plain(dungeon::write),
        Starter::Maze => grid::maze(settings, fresh_seed, findings),
        Starter::Segments => plain(|workbook| segments::write(workbook, &levels::rotunda())),
        Starter::Tiles => plain(|workbook| tiles::write(workbook, &village::world())),
        Starter::Match => Ok(Box::new(move |workbook| matching::write(workbook, pictures))),
        Starter::Quiz => plain(quiz::starter),
        Starter::Life => life::starter(settings),
    }
}
