//! One frame, from rays to colours.

use super::hits::Hits;
use super::layers::{self, Billboard, Overlays, Shown};
use super::rows::{self, Row};
use super::spans::Spans;
use super::view::{Space, View};
use crate::engine::calc::{Number, Tabulate};
use crate::pixel::Frame;

pub struct Picture<'a, N: Number> {
    view: View<'a, N>,
    rows: Vec<Row<N>>,
    columns: Vec<(Spans<N>, Overlays<N>)>,
}

impl<'a, N: Number> Picture<'a, N> {
    pub fn new(
        calc: &mut impl Tabulate<N>,
        space: &impl Space<N>,
        view: View<'a, N>,
        billboards: &[Billboard<N>],
    ) -> Self {
        let hits: Vec<Hits<N, _>> = (0..view.width as usize).map(|x| Hits::new(calc, space, &view, x)).collect();
        let reach = calc.list(hits.iter().map(|hits| hits.last.depth).collect());
        let shown = Shown::new(calc, &view, billboards, &reach);
        let rows = rows::all(calc, &view);
        let column = |(x, hits): (usize, &Hits<N, _>)| {
            (Spans::new(calc, space, &view, (hits, &rows), x), layers::overlays(calc, space, &view, (hits, &shown), x))
        };
        let columns = hits.iter().enumerate().map(column).collect();
        Self { rows, view, columns }
    }

    pub fn colour(&self, x: usize, y: usize) -> N {
        let (spans, overlays) = &self.columns[x];
        overlays.colour(&self.view, &self.rows[y], spans.colour(&self.view, &self.rows[y], y))
    }
}

pub fn draw(picture: &Picture<'_, i64>, frame: &mut Frame) {
    for (y, row) in frame.rows_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            *cell = picture.colour(x, y) as u8;
        }
    }
}
