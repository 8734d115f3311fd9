//! An ASCII map of a level: `#` for a wall, and the default letter for anything else.

use glam::DVec2;

use crate::engine::maze::Letter;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::geometry::grid::Grid;
use crate::engine::maze::geometry::segments::{Role, Segments};
use crate::engine::maze::level::{Kind, Level};

const WALL: char = '#';
/// A thing that has no letter.
const OTHER: char = '*';
/// A character is about half as wide as it is high.
const SHAPE: DVec2 = DVec2::new(1.0, 0.5);
/// Columns for each cell, at most. A segment map needs room between its lines.
const MAX_GRID_ZOOM: f64 = 2.0;
const MAX_SEGMENT_ZOOM: f64 = 4.0;

struct Sketch {
    rows: Vec<Vec<char>>,
    corner: DVec2,
    /// Columns and rows for each cell.
    zoom: DVec2,
}

/// Draws a level in at most `columns` columns, and half as many rows.
pub fn sketch(level: &Level, columns: usize) -> String {
    let mut sketch = match &level.walls {
        Walls::Grid(grid) => Sketch::of_grid(grid, columns),
        Walls::Segments(segments) => Sketch::of_segments(segments, columns),
    };
    for thing in &level.things {
        sketch.put(thing.pos, letter(thing.kind));
    }
    sketch.put(level.start.pos, letter(Kind::Start));
    let lines: Vec<String> = sketch.rows.iter().map(|row| String::from_iter(row).trim_end().to_owned()).collect();
    lines.join("\n")
}

fn letter(kind: Kind) -> char {
    Letter::all().find(|letter| letter.kind == kind).and_then(|letter| letter.text.chars().next()).unwrap_or(OTHER)
}

impl Sketch {
    fn blank(corner: DVec2, zoom: DVec2, characters: DVec2) -> Self {
        Self { rows: vec![vec![' '; characters.x as usize]; characters.y as usize], corner, zoom }
    }

    fn of_grid(grid: &Grid, columns: usize) -> Self {
        let size = DVec2::new(grid.width as f64, grid.height as f64);
        let fit = columns as f64 / size.max_element();
        // While each cell can have a character, each row of the map has a line.
        let zoom = if fit >= 1.0 { DVec2::new(fit.floor().min(MAX_GRID_ZOOM), 1.0) } else { SHAPE * fit };
        let mut sketch = Self::blank(DVec2::ZERO, zoom, (size * zoom).round().max(DVec2::ONE));
        for (y, row) in sketch.rows.iter_mut().enumerate() {
            for (x, character) in row.iter_mut().enumerate() {
                let square = grid.square_at((DVec2::new(x as f64, y as f64) + 0.5) / zoom).unwrap_or_default();
                if square.surface().is_some() {
                    *character = if square.is_door() { letter(Kind::Door) } else { WALL };
                }
            }
        }
        sketch
    }

    fn of_segments(segments: &Segments, columns: usize) -> Self {
        let size = segments.bounds.high - segments.bounds.low;
        let zoom = SHAPE * ((columns - 1) as f64 / size.max_element()).min(MAX_SEGMENT_ZOOM);
        // Offset by half a character, so that walls at round coordinates pass through character centres.
        let mut sketch = Self::blank(segments.bounds.low - 0.5 / zoom, zoom, (size * zoom).round() + 1.0);
        for segment in segments.list.iter().filter(|segment| segment.role != Role::Obstacle) {
            let character = if segment.role == Role::Wall { WALL } else { letter(Kind::Door) };
            let steps = (segment.length * zoom.x).ceil().max(1.0);
            for step in 0..=steps as u32 {
                sketch.put(segment.a.lerp(segment.b, f64::from(step) / steps), character);
            }
        }
        sketch
    }

    fn put(&mut self, pos: DVec2, character: char) {
        let at = (pos - self.corner) * self.zoom;
        let place = self.rows.get_mut(at.y as usize).and_then(|row| row.get_mut(at.x as usize));
        if let Some(place) = place.filter(|_| at.min_element() >= 0.0) {
            *place = character;
        }
    }
}
