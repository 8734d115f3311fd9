//! Per-column clipping state while a frame is drawn.

use std::ops::Range;

use glam::DVec2;

use super::super::camera::{Camera, Projection};
use super::paint::Strip;
use crate::engine::maze::geometry::Bounds;
use crate::engine::maze::heights::{RAY_OFFSET, RoomId, Span};

/// An index, or `NO_LINK`. All columns share one arena, in which each entry links to the next nearer one.
pub type Link = u32;
const NO_LINK: Link = Link::MAX;

#[derive(Clone)]
pub struct Column {
    pub ray: DVec2,
    /// The rows that nothing has covered yet.
    pub open: Range<usize>,
    /// The room that the ray has reached.
    pub room: RoomId,
    /// The heads of the column's linked lists: the farthest entries.
    pub stretch: Link,
    pub masked: Link,
}

/// The part of a column's ray inside one room.
pub struct Stretch {
    /// The depth at which the ray leaves the room.
    pub depth: f64,
    /// The rows that nothing nearer hides.
    pub open: [u32; 2],
    /// The ceiling is infinite under the sky.
    pub span: Span,
    pub nearer: Link,
}

/// A see-through wall strip, drawn later with the sprites.
pub struct MaskedStrip {
    pub depth: f64,
    pub rows: Range<usize>,
    pub strip: Strip,
    pub nearer: Link,
}

pub struct Columns<'a> {
    camera: &'a Camera,
    pub pos: DVec2,
    slopes: Vec<f64>,
    pub list: Vec<Column>,
    /// A bit for each column that has open rows.
    open: Vec<u64>,
    pub stretches: Vec<Stretch>,
    pub masked_strips: Vec<MaskedStrip>,
}

impl Column {
    /// Takes the open rows that are above `row`, if there are any.
    #[inline(always)]
    pub fn take_above(&mut self, row: usize) -> Option<Range<usize>> {
        let taken = self.open.start..row.min(self.open.end);
        self.open.start = self.open.start.max(taken.end);
        (!taken.is_empty()).then_some(taken)
    }

    #[inline(always)]
    pub fn take_below(&mut self, row: usize) -> Option<Range<usize>> {
        let taken = row.max(self.open.start)..self.open.end;
        self.open.end = self.open.end.min(taken.start);
        (!taken.is_empty()).then_some(taken)
    }
}

impl<'a> Columns<'a> {
    pub fn new(camera: &'a Camera, width: usize, room: RoomId) -> Self {
        /// Only an initial capacity: a column may have more.
        const USUAL_STRETCHES: usize = 12;
        let slopes = camera.lens.slopes(width);
        let column = |&slope: &f64| Column {
            ray: camera.ray(slope),
            open: 0..camera.height as usize,
            room,
            stretch: NO_LINK,
            masked: NO_LINK,
        };
        let (list, open) = (slopes.iter().map(column).collect(), vec![u64::MAX; width.div_ceil(64)]);
        Self {
            camera,
            pos: camera.pos + RAY_OFFSET,
            slopes,
            list,
            open,
            stretches: Vec::with_capacity(USUAL_STRETCHES * width),
            masked_strips: vec![],
        }
    }

    #[inline(always)]
    pub fn close(&mut self, x: usize) {
        self.open[x / 64] &= !(1 << (x % 64));
    }

    #[inline(always)]
    pub fn any_open(&self, Range { start, end }: Range<usize>) -> bool {
        let has_open = |word: usize| {
            let (low, high) = (start.max(64 * word) % 64, (end.min(64 * word + 64) - 1) % 64);
            self.open[word] & (u64::MAX << low) & (u64::MAX >> (63 - high)) != 0
        };
        start < end && (start / 64..end.div_ceil(64)).any(has_open)
    }

    /// A point in view space: x to the right, y ahead.
    #[inline(always)]
    fn seen(&self, point: DVec2) -> DVec2 {
        DVec2::new(self.camera.forward.perp_dot(point - self.pos), self.camera.forward.dot(point - self.pos))
    }

    /// The first column right of `slope`. It depends only on the slope, so edges that share an end leave no crack.
    #[inline(always)]
    fn first_past(&self, slope: f64) -> usize {
        match (self.camera.lens.projection, &self.slopes[..]) {
            (Projection::Plane, &[first, .., last]) => {
                let place = (slope - first) * ((self.slopes.len() - 1) as f64 / (last - first)) + 1.0;
                (place as u32 as usize).min(self.slopes.len())
            }
            _ => self.slopes.partition_point(|&own| own <= slope),
        }
    }

    /// The columns between the two ends of a line.
    #[inline(always)]
    pub fn between(&self, left: DVec2, right: DVec2) -> Range<usize> {
        let [left, right] = [left, right].map(|end| self.seen(end));
        let past = |end: DVec2, behind: usize| if end.y > 0.0 { self.first_past(end.x / end.y) } else { behind };
        if left.y > 0.0 || right.y > 0.0 { past(left, 0)..past(right, self.list.len()) } else { 0..0 }
    }

    /// A conservative range of the columns that a box covers.
    #[inline(always)]
    pub fn over(&self, Bounds { low, high }: Bounds) -> Range<usize> {
        let corners = [low, high, low.with_x(high.x), low.with_y(high.y)].map(|corner| self.seen(corner));
        if corners.iter().all(|corner| corner.y > 0.0) {
            let slopes = corners.map(|corner| corner.x / corner.y);
            return self.first_past(slopes.into_iter().fold(f64::MAX, f64::min))
                ..self.first_past(slopes.into_iter().fold(f64::MIN, f64::max));
        }
        let (first, last) = (self.slopes[0], self.slopes[self.slopes.len() - 1]);
        let is_out = |test: &dyn Fn(&DVec2) -> bool| corners.iter().all(test);
        let is_unseen = is_out(&|corner| corner.y <= 0.0)
            || is_out(&|corner| corner.x < first * corner.y)
            || is_out(&|corner| corner.x > last * corner.y);
        if is_unseen { 0..0 } else { 0..self.list.len() }
    }
}
