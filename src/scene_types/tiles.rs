//! Tile worlds.

use super::loaded::{Loaded, Request, SceneKind, scaled_preview, sheet_if_present};
use crate::book::model::Workbook;
use crate::engine::game::Mode;
use crate::engine::live::{Live, LiveGame, Status};
use crate::engine::tiles::{Map, TileRules, Tiles};
use crate::engine::turns::{Pace, Play};
use crate::engine::{Scene, Spot};
use crate::export::Film;
use crate::formulas;
use crate::load;
use crate::load::{Contents, Reading};
use crate::pixel::{Frame, Palette};
use crate::problem::{Diagnostic, Diagnostics, Result};
use crate::settings::{Command, InputKind, Settings, on};

pub const KIND: SceneKind = SceneKind {
    input_kinds: &[InputKind::Tiles],
    default_sheet: |book, _, _| sheet_if_present(book, load::tiles::SHEET),
    candidates: |detector| load::tiles::candidate(detector).into_iter().collect(),
    read,
};

fn read(_: Contents, _: Command, reading: &mut Reading<'_>) -> Result<Box<dyn Loaded>> {
    let is_game = reading.summary.mode == Mode::Turns;
    let has_rules = load::rules::table(reading.book)?.is_some();
    let tiles = load::tiles::read(reading)?;
    let world = &tiles.world;
    if (is_game || has_rules) && world.player.is_none() {
        let help = "add a row of the type player to SPRITES, or do without `game` and RULES";
        return Err(reading.book.place.wrong("a game needs a player", help));
    }
    let is_between_tiles = |(map, own): (usize, &Map)| own.sprites.iter().any(|sprite| world.is_loose(map, sprite));
    if is_game && world.maps.iter().enumerate().any(is_between_tiles) {
        let note = "with `game`, a sprite between tiles stands on the nearest, and one off the map is left out";
        reading.diagnostics.note(note);
    }
    Ok(Box::new(tiles))
}

impl Loaded for Tiles {
    fn film(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film> {
        let ((map, _), _) = self.player();
        let size = self.world.whole_size(map)?.unwrap_or(request.size());
        super::games::film(*self, size, request, diagnostics)
    }

    fn compile(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<(Palette, Workbook)> {
        let workbook = match &self.rules {
            TileRules::Roam(_) => formulas::of_tiles(&self.world, request.screen(), &request.place, diagnostics),
            TileRules::Quest(quest) => {
                let edition = super::games::edition(&quest.play, request.settings);
                formulas::of_quest(quest, request.screen(), edition, &request.place, diagnostics)
            }
        };
        Ok((self.palette(), workbook?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveGame::new(*self, on(settings.turns), status)))
    }

    fn turns(&mut self) -> Option<&mut Play> {
        match &mut self.rules {
            TileRules::Quest(quest) if self.world.mode == Mode::Turns => Some(&mut quest.play),
            _ => None,
        }
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        scaled_preview(self, side)
    }

    #[cfg(feature = "page")]
    fn thumbnail(&self, side: usize) -> Option<(Frame, Palette)> {
        first_map_within(&self.world, side)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let TileRules::Quest(quest) = &self.rules else { return vec![] };
        quest.play.warning().map(Diagnostic::warning).into_iter().collect()
    }
}

fn status(tiles: &Tiles) -> Status {
    let ((map, pos), facing) = tiles.player();
    let [x, y] = pos.map(|pixels| pixels as f64);
    let (help, items, more) = match &tiles.rules {
        TileRules::Roam(roam) => ("wasd/arrows walk  e read or enter  m map", roam.taken.len(), vec![]),
        TileRules::Quest(quest) => {
            let mut numbers = quest.play.numbers();
            numbers.extend((quest.play.pace != Pace::Walking).then_some(("turn", quest.play.state.turn as f64)));
            let help = match quest.play.pace {
                Pace::Walking => "wasd walk or strike  e talk or use  m map",
                _ => "wasd walk or strike  e talk or use  m map  r restart",
            };
            (help, quest.items(), numbers)
        }
    };
    let pos = [x, y].map(|pixels| pixels / tiles.world.size as f64 + 0.5);
    Status {
        help: help.into(),
        numbers: [vec![("x", x), ("y", y), ("items", items as f64)], more].concat(),
        watch: if let TileRules::Quest(quest) = &tiles.rules { quest.play.watch() } else { Default::default() },
        spot: Some(Spot { map, pos, heading: 90.0 * facing as f64 }),
        ..Status::default()
    }
}

/// The tiles of the first map, shrunk to at most `side` cells a side.
#[cfg(feature = "page")]
fn first_map_within(world: &crate::engine::tiles::World, side: usize) -> Option<(Frame, Palette)> {
    let (map, tile_side) = (world.maps.first()?, world.size as usize);
    let step = (map.width.max(map.height) * tile_side).div_ceil(side);
    let [width, height] = [map.width, map.height].map(|tiles| (tiles * tile_side).div_ceil(step));
    let colour_at = |x: usize, y: usize| {
        let code = map.codes[y / tile_side * map.width + x / tile_side];
        let texture = world.textures.get(code.texture as usize)?.as_ref()?;
        texture.pixels().get(y % tile_side * texture.width() + x % tile_side).copied()
    };
    let pixels = (0..width * height).map(|index| colour_at(index % width * step, index / width * step).unwrap_or(0));
    let frame = Frame::from_numbers(crate::pixel::Size::new(width, height).ok()?, pixels.collect::<Vec<u8>>()).ok()?;
    Some((frame, world.palette.clone()))
}
