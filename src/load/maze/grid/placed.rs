//! The start and the things that a map's symbols place.

use glam::DVec2;

use super::census::Census;
use crate::book::{At, Origin, Rect, Sheet};
use crate::engine::maze::level::{Kind, Thing};
use crate::load::evidence::Flags;
use crate::load::maze::loader::{Loader, second_start};
use crate::load::reading::Summary;
use crate::problem::{Message, Result, message};

#[derive(Default)]
pub struct Placed {
    pub start: Option<At>,
    /// Set if the start's symbol gives a direction.
    pub heading: Option<f64>,
    pub things: Vec<Thing>,
}

pub fn middle_of(rect: Rect, at: At) -> DVec2 {
    let (x, y) = rect.offset(at);
    DVec2::new(x as f64, y as f64) + 0.5
}

pub fn cell_at(rect: Rect, pos: DVec2) -> At {
    rect.first.plus(pos.y as usize, pos.x as usize)
}

impl Placed {
    /// Collects the start and the things. A second start is reported as a problem.
    pub fn of(census: &Census, sheet: &Sheet, loader: &mut Loader<'_, '_>) -> Self {
        let rect = census.rect;
        let mut placed = Self::default();
        for (index, symbol) in census.cells.iter().map(|&symbol| &census.symbols[symbol as usize]).enumerate() {
            let kind = symbol.meaning.kind;
            if !kind.is_thing() && kind != Kind::Start {
                continue;
            }
            let at = census.rect.at(index);
            let is_patch_of_paint = symbol.text.is_empty() && symbol.joined + 1 >= symbol.count;
            match (kind, placed.start) {
                _ if sheet.get(at).is_some_and(|cell| cell.origin == Origin::Merged) => {}
                (Kind::Start, None) => (placed.start, placed.heading) = (Some(at), symbol.heading),
                (Kind::Start, Some(first)) if is_patch_of_paint && first == symbol.first => {}
                (Kind::Start, Some(first)) => {
                    let help = Message::from("clear one of the two cells, or if this symbol is no start, add ")
                        + Flags::one("floor", symbol.spelling()).message();
                    let problem = sheet.wrong(at, second_start(sheet, first), help);
                    loader.reading.diagnostics.report(problem);
                }
                _ => {
                    let thing = Thing::new(middle_of(rect, at), kind, symbol.meaning.texture);
                    placed.things.push(Thing { interaction: symbol.meaning.interaction, ..thing });
                }
            }
        }
        placed
    }

    /// The `pos` setting, or the map's start, or else the cell nearest the middle that passes `is_free`.
    pub fn start_position(
        &self,
        sheet: &Sheet,
        rect: Rect,
        is_free: impl Fn(DVec2) -> bool,
        is_first: bool,
        loader: &mut Loader<'_, '_>,
    ) -> Result<DVec2> {
        let size = DVec2::new(rect.width() as f64, rect.height() as f64);
        if let Some(pos) = loader.reading.options.map.pos.filter(|_| is_first).map(DVec2::from) {
            if pos.cmplt(DVec2::ZERO).any() || pos.cmpge(size).any() {
                let help = message!("give a `pos` from 0,0 to {},{}", size.x, size.y);
                let cause = format!("the start {},{} is off the map", pos.x, pos.y);
                return Err(sheet.place().cell(rect).wrong(cause, help));
            }
            return Ok(pos);
        }
        if let Some(start) = self.start {
            return Ok(middle_of(rect, start));
        }
        let from_middle = |pos: &DVec2| pos.distance_squared(size / 2.0);
        let floor = rect.places().map(|at| middle_of(rect, at)).filter(|&pos| is_free(pos));
        let nearest = floor.min_by(|a, b| from_middle(a).total_cmp(&from_middle(b)));
        let pos = nearest
            .ok_or_else(|| sheet.place().cell(rect).wrong("the map has no floor to stand on", "clear a cell"))?;
        let cell = sheet.reference(cell_at(rect, pos));
        loader.note(format!("no start, so the player stands on {cell}, nearest the middle; type P where you want it"));
        Ok(pos)
    }

    pub fn tell(&self, rect: Rect, start: DVec2, summary: &mut Summary) {
        summary.tell("size", format!("{}x{}", rect.width(), rect.height()));
        summary.tell("start", cell_at(rect, start));
        if let Some(exit) = self.things.iter().find(|thing| thing.kind == Kind::Exit) {
            summary.tell("exit", cell_at(rect, exit.pos));
        }
    }
}
