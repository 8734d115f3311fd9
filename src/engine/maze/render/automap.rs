//! The automap: a level from above.

use glam::DVec2;

use super::scenery::Art;
use crate::engine::hud::scale;
use crate::engine::maze::geometry::grid::Grid;
use crate::engine::maze::geometry::segments::{Role, Segments};
use crate::engine::maze::geometry::{Bounds, Pose, Walls, direction};
use crate::engine::maze::level::{Kind, Level};
use crate::engine::maze::rules::State;
use crate::pixel::{Frame, Size};

/// Maximum frame cells per map cell. A segment map has finer detail than a grid.
const MAX_GRID_ZOOM: f64 = 2.0;
const MAX_SEGMENT_ZOOM: f64 = 8.0;
/// Padding around a segment map, so that its outer walls are not clipped.
const MARGIN: f64 = 0.3;
/// More than one, so that a slanted line has no gaps.
const DOTS_PER_CELL: f64 = 1.5;

/// What an automap shows.
pub struct AutomapView<'a> {
    pub level: &'a Level,
    pub player: Pose,
    pub landmarks: Vec<(DVec2, Kind)>,
}

impl<'a> AutomapView<'a> {
    pub fn of(state: &'a State) -> Self {
        Self { level: state.level(), player: state.player.pose, landmarks: state.landmarks().collect() }
    }

    /// The corners of the level.
    fn bounds(&self) -> (DVec2, DVec2) {
        match &self.level.walls {
            Walls::Grid(grid) => (DVec2::ZERO, DVec2::new(grid.width as f64, grid.height as f64)),
            Walls::Segments(segments) => (segments.bounds.low - MARGIN, segments.bounds.high + MARGIN),
        }
    }
}

/// Fills the frame with the level, or with the part around the player if the whole would be illegible.
pub fn full_map(frame: &mut Frame, sights: &AutomapView<'_>, art: &Art) {
    const MIN_ZOOM: f64 = 2.0;
    let (low, high) = sights.bounds();
    let fit = (DVec2::new(frame.width() as f64, frame.height() as f64) / (high - low)).min_element().floor();
    let middle = if fit < MIN_ZOOM { sights.player.pos } else { low.midpoint(high) };
    *frame = Automap::new(frame.size(), art, middle, fit.max(MIN_ZOOM)).of(sights);
}

/// The whole level, in at most `max_side` cells a side.
pub fn whole_map(sights: &AutomapView<'_>, art: &Art, max_side: usize) -> Frame {
    let (low, high) = sights.bounds();
    let is_grid = matches!(sights.level.walls, Walls::Grid(_));
    let largest_zoom = if is_grid { MAX_GRID_ZOOM } else { MAX_SEGMENT_ZOOM };
    let fit = max_side as f64 / (high - low).max_element();
    let zoom = if fit >= 1.0 { fit.floor().min(largest_zoom) } else { fit };
    let [width, height] = ((high - low) * zoom).round().to_array().map(|side| (side as usize).max(1));
    Automap::new(Size::new(width, height).unwrap_or_default(), art, low.midpoint(high), zoom).of(sights)
}

/// Draws an automap centred on the player, in the top right corner.
pub fn minimap(frame: &mut Frame, sights: &AutomapView<'_>, art: &Art) {
    let side = (frame.height().min(frame.width()) * 3 / 8).max(3);
    let Ok(size) = Size::new(side, side) else { return };
    let automap = Automap::new(size, art, sights.player.pos, 2.0 * scale(frame.size()) as f64).of(sights);
    let left = frame.width() as i64 - side as i64 - 2;
    frame.fill_rect((left - 1, 1), (side as i64 + 2, side as i64 + 2), art.inks.black);
    frame.overlay(&automap, (left, 2), 1);
}

struct Automap<'a> {
    frame: Frame,
    art: &'a Art,
    /// The map position at the centre of the frame.
    middle: DVec2,
    /// Frame cells per map cell.
    zoom: f64,
    /// In frame cells: the frame's size, and the offset of its top left from the map's.
    size: DVec2,
    corner: DVec2,
}

impl<'a> Automap<'a> {
    fn new(frame_size: Size, art: &'a Art, middle: DVec2, zoom: f64) -> Self {
        let size = DVec2::new(frame_size.width() as f64, frame_size.height() as f64);
        Self { frame: Frame::new(frame_size), art, middle, zoom, size, corner: (middle * zoom - size / 2.0).floor() }
    }

    fn of(mut self, sights: &AutomapView<'_>) -> Frame {
        let inks = &self.art.inks;
        self.frame.fill(inks.panel);
        match &sights.level.walls {
            Walls::Grid(grid) => self.grid(grid),
            Walls::Segments(segments) => self.segments(segments),
        }
        let side = (self.zoom / 2.0).floor().max(1.0);
        for &(pos, kind) in &sights.landmarks {
            let colour = match kind {
                Kind::Exit => inks.cyan,
                Kind::Monster(_) => inks.red,
                _ if kind.is_item() => inks.gold,
                _ => inks.green,
            };
            self.dot(pos, side, colour);
        }
        // The heading marker is a diagonal's length away, so that it shows in every direction.
        let pose = sights.player;
        self.dot(pose.pos + direction(pose.heading) * side * 1.4 / self.zoom, side, inks.cyan);
        self.dot(pose.pos, side, inks.white);
        self.frame
    }

    fn dot(&mut self, pos: DVec2, side: f64, colour: u8) {
        let at = (pos * self.zoom - self.corner - side / 2.0 + 0.5).floor();
        self.frame.fill_rect((at.x as i64, at.y as i64), (side as i64, side as i64), colour);
    }

    fn grid(&mut self, grid: &Grid) {
        for (y, row) in self.frame.rows_mut().enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                let square = grid.square_at((self.corner + DVec2::new(x as f64, y as f64) + 0.5) / self.zoom);
                *cell = match square.map(|square| square.surface()) {
                    None => self.art.inks.black,
                    Some(None) => self.art.inks.panel,
                    Some(Some(surface)) => self.art.surface_inks[usize::from(surface)],
                };
            }
        }
    }

    fn segments(&mut self, segments: &Segments) {
        let window = Bounds { low: self.corner / self.zoom, high: (self.corner + self.size) / self.zoom };
        segments.near(self.middle, self.size.max_element() / self.zoom, |segment| {
            let in_window = window.clip(segment.a, segment.b - segment.a, 1.0);
            let Some((enter, leave)) = in_window.filter(|_| segment.role != Role::Obstacle) else { return };
            let steps = ((leave - enter) * segment.length * self.zoom * DOTS_PER_CELL) as u32 + 1;
            for step in 0..=steps {
                let share = enter + (leave - enter) * f64::from(step) / f64::from(steps);
                self.dot(segment.a.lerp(segment.b, share), 1.0, self.art.surface_inks[usize::from(segment.surface)]);
            }
        });
    }
}
