//! Tile worlds.

use super::loaded::{Loaded, Request, SceneKind, if_there, small_view};
use crate::engine::Scene;
use crate::engine::live::{Live, LiveGame, Spot, Status};
use crate::engine::tiles::Tiles;
use crate::pixel::{Frame, Palette};
use crate::problem::{Findings, Result};
use crate::run::Film;
use crate::settings::{InputKind, Settings, on};
use crate::sink::xlsx::ordinary::Pages;
use crate::{formulas, load};

pub const KIND: SceneKind = SceneKind {
    words: &[InputKind::Tiles],
    usual_sheet: |book, _, _| if_there(book, load::tiles::SHEET),
    offers: |survey| load::tiles::offer(survey).into_iter().collect(),
    read: |_, _, reading| Ok(Box::new(Tiles::new(load::tiles::read(reading)?))),
};

impl Loaded for Tiles {
    fn film(self: Box<Self>, request: &Request<'_>, findings: &mut Findings) -> Result<Film> {
        let size = self.whole_size()?.unwrap_or(request.size());
        super::games::film(*self, size, request, findings)
    }

    fn compile(self: Box<Self>, request: &Request<'_>, _: &mut Findings) -> Result<(Palette, Pages)> {
        Ok((self.palette(), formulas::of_tiles(*self, request.size(), &request.place)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveGame::new(*self, on(settings.turns), status)))
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        small_view(self, side)
    }
}

fn status(tiles: &Tiles) -> Status {
    let [x, y] = tiles.pos.map(|pixels| pixels as f64);
    let middle = [x, y].map(|pixels| pixels / tiles.world.size as f64 + 0.5);
    Status {
        help: "wasd/arrows walk  e read or enter".into(),
        numbers: vec![("x", x), ("y", y), ("items", tiles.taken.len() as f64)],
        spot: Some(Spot { map: tiles.map, pos: middle, heading: tiles.heading() }),
        ..Status::default()
    }
}
