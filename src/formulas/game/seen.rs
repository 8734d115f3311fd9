//! Which cells the player has seen, for a sealed game's side map.
//!
//! A turn shows the cells round the player, and a strip three cells wide as far ahead as the player sees. One text has a
//! character for each place in reading order, and another by columns, so a strip either way is three runs in one of them.

use crate::engine::calc::{Number, Truth as _};
use crate::engine::turns::board::Layout;
use crate::engine::turns::state::{SIGHT, State};
use crate::expr::integer::IntExpr;
use crate::expr::{Num, Text, Truth, text};
use crate::formulas::emitter::CellSink;

const SEEN: &str = "o";
/// No program takes a run of these for a number.
const UNSEEN: &str = "_";
const STRIP_WIDTH: i64 = 3;

pub struct Seen {
    /// By rows, and by columns.
    pub texts: [Text; 2],
}

/// For each text: a place's position in it, from 1, and the distance to the place in the next row or column.
fn positions(layout: &Layout, place: &Num) -> [(Num, f64); 2] {
    let (width, height) = (layout.width as f64, (layout.places() as i64 / layout.width) as f64);
    [(place + 1.0, width), (place.modulo(width) * height + (place / width).int() + 1.0, height)]
}

impl Seen {
    pub fn nothing(layout: &Layout) -> String {
        UNSEEN.repeat(layout.places())
    }

    /// Adds what is in view in a `state`.
    pub fn after(&self, sink: &mut impl CellSink, layout: &Layout, state: &State<IntExpr<'_>>) -> Self {
        let in_sight = |way: usize| state.facing.is(way as i64).then(state.sight[way], 0);
        let positions = positions(layout, &state.place.expr());
        let mark = |axis: usize| {
            let ((position, apart), ahead, behind) = (&positions[axis], in_sight(axis), in_sight(axis + 2));
            let length = (ahead + behind + STRIP_WIDTH).expr();
            let run = text(SEEN.repeat((SIGHT + STRIP_WIDTH) as usize)).mid(1.0, &length);
            let first = position - (behind + 1).expr();
            let add_run = |all: Text, side: f64| all.replace_part(&(&first + side * apart), &length, &run);
            sink.emit("seen", [-1.0, 0.0, 1.0].into_iter().fold(self.texts[axis].clone(), add_run))
        };
        Self { texts: [0, 1].map(mark) }
    }

    pub fn has(&self, layout: &Layout, place: &Num) -> Truth {
        let positions = positions(layout, place);
        let [by_rows, by_columns] = [0, 1].map(|axis| self.texts[axis].mid(&positions[axis].0, 1.0).is(SEEN));
        place.above(0.0).and(&by_rows.or(&by_columns))
    }
}
