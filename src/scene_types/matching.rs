//! The picture-match game.

use super::loaded::{Loaded, Request, SceneKind, scaled_preview, sheet_if_present};
use crate::book::model::Workbook;
use crate::engine::Scene;
use crate::engine::live::{Live, LiveGame, Status};
use crate::engine::matching::Match;
use crate::export::Film;
use crate::formulas;
use crate::load::matching::{self, StoredMatch};
use crate::pixel::{Frame, Palette};
use crate::problem::{Diagnostics, Result};
use crate::schema::MATCH_SHEET;
use crate::settings::{InputKind, Settings, on};

pub const KIND: SceneKind = SceneKind {
    input_kinds: &[InputKind::Match],
    default_sheet: |book, _, _| sheet_if_present(book, MATCH_SHEET),
    candidates: |detector| matching::candidate(detector).into_iter().collect(),
    read: |_, _, reading| Ok(Box::new(matching::read(reading)?)),
};

impl Loaded for StoredMatch {
    fn film(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film> {
        super::games::film(self.game, request.size(), request, diagnostics)
    }

    fn compile(self: Box<Self>, request: &Request<'_>, _: &mut Diagnostics) -> Result<(Palette, Workbook)> {
        let seed = request.settings.seed.unwrap_or_default();
        Ok((self.game.palette(), formulas::of_match(self.game, request.screen(), seed, &request.place)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        let Self { game, sheet, score: stored } = *self;
        let first_score = game.score;
        let status = move |game: &Match| {
            let has_changed = game.score != stored;
            Status {
                help: format!("score {}  f throw  r reset the score", game.score),
                numbers: vec![("score", game.score as f64)],
                resumed: if has_changed { vec![("score", game.score.to_string())] } else { vec![] },
                recorded: vec![("score", first_score.to_string())],
                unsaved_score: has_changed.then(|| (sheet.clone(), game.score)),
                ..Status::default()
            }
        };
        Ok(Box::new(LiveGame::new(game, on(settings.turns), status)))
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        scaled_preview(&self.game, side)
    }
}
