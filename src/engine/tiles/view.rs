//! Drawing a tile world.

use super::world::World;
use crate::pixel::{Frame, Size};

impl World {
    /// The top left pixel of a view of a map, with the player at `pos`.
    pub(super) fn camera_for(&self, map: usize, pos: [i64; 2], view: Size) -> [i64; 2] {
        let view = [view.width() as i64, view.height() as i64];
        let tiles = self.maps[map].tiles();
        let margin = |axis: usize| if self.player.is_some() { view[axis] / 2 - self.size / 2 } else { 0 };
        let following = [0, 1].map(|axis| {
            let hidden = tiles[axis] * self.size - view[axis];
            let least = if self.backdrop.is_some() { hidden.div_euclid(2).min(0) } else { 0 };
            (pos[axis] - margin(axis)).min(hidden).max(least)
        });
        if self.is_whole { [0; 2] } else { self.camera.unwrap_or(following) }
    }

    /// The tiles that a frame overlaps, on the map or off it.
    pub(super) fn tiles_in_view(&self, frame: &Frame, camera: [i64; 2]) -> impl Iterator<Item = [i64; 2]> + use<> {
        let view = [frame.width() as i64, frame.height() as i64];
        let [across, down] = [0, 1]
            .map(|axis| camera[axis].div_euclid(self.size)..=(camera[axis] + view[axis] - 1).div_euclid(self.size));
        down.flat_map(move |y| across.clone().map(move |x| [x, y]))
    }

    pub(super) fn put(&self, frame: &mut Frame, texture: usize, pos: [i64; 2], camera: [i64; 2]) {
        if let Some(picture) = &self.textures[texture] {
            frame.overlay(picture, (pos[0] - camera[0], pos[1] - camera[1]), 1);
        }
    }

    pub(super) fn draw_ground(&self, frame: &mut Frame, map: usize, camera: [i64; 2]) {
        for tile in self.tiles_in_view(frame, camera) {
            let texture = self.maps[map].code(tile).map_or(self.backdrop.unwrap_or(0), |code| code.texture as usize);
            self.put(frame, texture, tile.map(|tiles| tiles * self.size), camera);
        }
    }

    /// Draws a map's `wanted` sprites in index order.
    pub(super) fn draw_sprites(&self, frame: &mut Frame, map: usize, camera: [i64; 2], wanted: impl Fn(u32) -> bool) {
        let (map, view) = (&self.maps[map], [frame.width() as i64, frame.height() as i64]);
        let mut seen: Vec<u32> = map.overlapping(camera, view, self.size).filter(|&number| wanted(number)).collect();
        seen.sort_unstable();
        for sprite in seen.iter().map(|&number| &map.sprites[number as usize]) {
            self.put(frame, sprite.texture, sprite.pos, camera);
        }
    }

    /// Draws a map scaled to fit the frame, cropped if need be at one cell per tile, and marks the player at `pos`.
    pub(super) fn draw_map(&self, frame: &mut Frame, map: usize, pos: [i64; 2]) {
        let (map, view) = (&self.maps[map], [frame.width() as i64, frame.height() as i64]);
        let tiles = map.tiles();
        let zoom = (view[0] / tiles[0]).min(view[1] / tiles[1]).clamp(1, self.size);
        let player = self.tile_of(pos).map(|tile| tile * zoom);
        let corner = [0, 1].map(|axis| match tiles[axis] * zoom - view[axis] {
            spare @ ..=0 => spare / 2,
            hidden => (player[axis] - view[axis] / 2).clamp(0, hidden),
        });
        let colour_at = |cell: [i64; 2]| {
            let picture = self.textures[map.code(cell.map(|cell| cell.div_euclid(zoom)))?.texture as usize].as_ref()?;
            let [x, y] = cell.map(|cell| (2 * cell.rem_euclid(zoom) + 1) * self.size / (2 * zoom));
            picture.rows().nth(y as usize)?.get(x as usize).copied()
        };
        for (y, row) in (corner[1]..).zip(frame.rows_mut()) {
            for (x, cell) in (corner[0]..).zip(row) {
                *cell = colour_at([x, y]).unwrap_or(self.inks.black);
            }
        }
        let (left, top) = (player[0] - corner[0], player[1] - corner[1]);
        frame.fill_rect((left - 1, top - 1), (zoom + 2, zoom + 2), self.inks.white);
        frame.fill_rect((left, top), (zoom, zoom), self.inks.red);
    }
}
