//! Drawing a level with heights. Each column goes from near to far, and keeps the rows that are still open.

mod column;
mod figures;
pub mod light;
mod paint;
pub mod skins;

pub use figures::Figure;

use self::column::{Caster, Scene};
use self::paint::Painter;
use super::camera::Camera;
use super::scenery::Art;
use crate::engine::maze::geometry::Doors;
use crate::engine::maze::heights::{Span, Terrain};
use crate::pixel::Frame;

pub struct View<'a> {
    pub camera: &'a Camera,
    pub eye: f64,
    pub terrain: &'a Terrain,
    pub heights: &'a [Span],
    pub doors: &'a Doors,
    pub art: &'a Art,
    /// Figures show through walls.
    pub xray: bool,
}

/// Gives how many of the figures showed.
pub fn draw(frame: &mut Frame, view: &View<'_>, figures: impl Iterator<Item = Figure>) -> usize {
    let View { camera, eye, terrain, heights, doors, art, xray } = *view;
    let Some(skins) = &art.skins else { return 0 };
    let (width, height) = (frame.width(), frame.height());
    let mut columns = vec![0; width * height];
    let drawn = crate::cpu::tuned(
        #[inline(always)]
        || {
            let mut painter = Painter::new(camera, eye, skins, art.sky.as_ref());
            let mut caster = Caster::new(Scene { terrain, heights, doors, first_room: terrain.room_at(camera.pos) });
            for (column, slope) in columns.chunks_exact_mut(height).zip(camera.lens.slopes(width)) {
                caster.cast(column, camera.ray(slope), &mut painter);
            }
            figures::draw(&mut columns, figures, &art.sprites, &mut caster.behind, &painter, xray)
        },
    );
    transpose(&columns, frame);
    drawn
}

/// From column by column to row by row, in squares of eight where they fit.
fn transpose(columns: &[u8], frame: &mut Frame) {
    let (width, height) = (frame.width(), frame.height());
    let rows = frame.pixels_mut();
    let (whole_width, whole_height) = (width / 8 * 8, height / 8 * 8);
    for (x, y) in (0..whole_width).step_by(8).flat_map(|x| (0..whole_height).step_by(8).map(move |y| (x, y))) {
        let word = |line: usize| {
            columns[(x + line) * height + y..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
        };
        for (line, word) in turned(std::array::from_fn(word)).into_iter().enumerate() {
            rows[(y + line) * width + x..][..8].copy_from_slice(&word.to_le_bytes());
        }
    }
    for x in 0..width {
        for y in if x < whole_width { whole_height } else { 0 }..height {
            rows[y * width + x] = columns[x * height + y];
        }
    }
}

/// Mirrors 8×8 bytes on their diagonal, by swapping squares of one, two and four.
#[inline(always)]
fn turned(mut words: [u64; 8]) -> [u64; 8] {
    for (side, mask) in [(1, 0x00FF_00FF_00FF_00FF), (2, 0x0000_FFFF_0000_FFFF), (4, 0x0000_0000_FFFF_FFFF)] {
        for line in 0..8 {
            if line & side == 0 {
                let swapped = (words[line] >> (8 * side) ^ words[line + side]) & mask;
                words[line + side] ^= swapped;
                words[line] ^= swapped << (8 * side);
            }
        }
    }
    words
}
