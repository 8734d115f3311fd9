//! What all the cells of one row of the screen have in common.
//!
//! Even its constants are kept. A column's cells then have one formula, which LibreOffice works out far sooner.

use super::units::{CELL, UNIT};
use super::view::{PARTS, View};
use crate::engine::calc::{Number, Tabulate};

/// A flat's detail goes by its row alone, as if it were this many cells from the eye.
const USUAL_FLOOR: f64 = 0.5;
const USUAL_CEILING: f64 = 0.75;

pub struct Row<N> {
    pub y: N,
    /// In half rows.
    pub below_horizon: N,
    /// For a floor or a ceiling, each times the row's slope: the eye's position, and a texel's size.
    pub eye: [N; 2],
    pub texel: [N; 2],
    /// How much farther from the eye one must be to be a step of depth darker.
    pub light_step: N,
    /// A flat's strips before those of this row's detail, and how many those are.
    pub strips_before: N,
    pub flat_strips: N,
}

pub fn all<N: Number>(calc: &mut impl Tabulate<N>, view: &View<'_, N>) -> Vec<Row<N>> {
    calc.begin(None, view.height as usize);
    let row = |y: i64| {
        let (strips, below) = (view.strips, 2 * y + 1 - view.height);
        // A plane's depth is its distance from the eye, times the focal length, over this.
        let slope = Ord::max(below.abs(), 1) * PARTS / 2;
        let depth = if below < 0 { USUAL_CEILING } else { USUAL_FLOOR } * (CELL * view.focal) as f64 / slope as f64;
        // As in real time, a compromise between a cell's width and its much larger extent in depth.
        let footprint = depth / ((view.height * slope) as f64 / PARTS as f64).sqrt();
        let (before, count) = strips.flat_strips(footprint as i64);
        let eye = view.eye.pos.map(|part| calc.keep("eye, by slope", part * (slope * UNIT)));
        let mut keep = |name: &str, number: i64| calc.keep(name, number.into());
        let row = Row {
            y: keep("row", y),
            below_horizon: keep("half rows below the horizon", below),
            eye,
            texel: [count, strips.length].map(|count| keep("texel, by slope", slope * UNIT * strips.flat_side / count)),
            light_step: keep("step of light", Ord::max(slope * strips.lights.depth_step / view.focal, 1)),
            strips_before: keep("a flat's strips before", before),
            flat_strips: keep("its strips", count),
        };
        calc.next_record();
        row
    };
    (0..view.height).map(row).collect()
}
