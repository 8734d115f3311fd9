//! Drawing a tile world.

use super::state::{TICKS_PER_TILE, Tiles, WAYS};
use super::world::{Inks, Role};
use crate::pixel::{Frame, font};

impl Tiles {
    pub(super) fn draw_view(&self, frame: &mut Frame) {
        let world = &*self.world;
        let map = self.map();
        let size = self.world.size;
        let view = [frame.width() as i64, frame.height() as i64];
        let camera = self.camera(view);
        let mut put = |texture: usize, pos: [i64; 2]| {
            if let Some(picture) = &world.textures[texture] {
                frame.overlay(picture, (pos[0] - camera[0], pos[1] - camera[1]), 1);
            }
        };
        let tiles = |axis: usize| camera[axis].div_euclid(size)..=(camera[axis] + view[axis] - 1).div_euclid(size);
        for (x, y) in tiles(1).flat_map(|y| tiles(0).map(move |x| (x, y))) {
            put(map.code([x, y]).map_or(0, |code| code.texture as usize), [x * size, y * size]);
        }
        let mut seen: Vec<u32> =
            map.overlapping(camera, view, size).filter(|&number| !self.taken.contains(&(self.map, number))).collect();
        seen.sort_unstable();
        for sprite in seen.iter().map(|&number| &map.sprites[number as usize]) {
            put(sprite.texture, sprite.pos);
        }
        put(world.pose(self.facing), self.shown_pos());
        if world.has_hud && !self.taken.is_empty() {
            let text = format!("ITEMS {}", self.taken.len());
            frame.fill_rect((0, 0), (font::width(&text) + 2, font::HEIGHT + 2), world.inks.black);
            font::draw(frame, &text, (1, 1), 1, world.inks.gold);
        }
        if let Some(Role::Sign(text)) = self.sign.map(|number| &map.sprites[number as usize].role) {
            self.draw_text_box(frame, text);
        }
    }

    fn shown_pos(&self) -> [i64; 2] {
        [0, 1].map(|axis| {
            self.pos[axis] + WAYS[self.facing][axis] * (self.world.size * self.stride_ticks / TICKS_PER_TILE)
        })
    }

    fn camera(&self, view: [i64; 2]) -> [i64; 2] {
        let world = &self.world;
        let pos = self.shown_pos();
        let tiles = self.map().tiles();
        let margin = |axis: usize| if world.player.is_some() { view[axis] / 2 - world.size / 2 } else { 0 };
        let following = [0, 1].map(|axis| (pos[axis] - margin(axis)).min(tiles[axis] * world.size - view[axis]).max(0));
        if world.is_whole { [0; 2] } else { world.camera.unwrap_or(following) }
    }

    fn draw_text_box(&self, frame: &mut Frame, text: &str) {
        let Inks { black, white, .. } = self.world.inks;
        let (width, height) = (frame.width() as i64, frame.height() as i64);
        let scale = (width / 160).min(height / 120).max(1);
        let line_height = (font::HEIGHT + 2) * scale;
        let mut lines = font::wrapped(text, width / scale - 10);
        let most = ((height - 8 * scale) / line_height).max(1) as usize;
        if lines.len() > most {
            lines.truncate(most);
            lines[most - 1] = "…".into();
        }
        let box_height = lines.len().max(1) as i64 * line_height + 6 * scale;
        let top = (height - box_height - scale).max(0);
        for (inset, ink) in [(0, black), (1, white), (2, black)] {
            frame.fill_rect(
                ((1 + inset) * scale, top + inset * scale),
                (width - 2 * (1 + inset) * scale, box_height - 2 * inset * scale),
                ink,
            );
        }
        for (row, line) in (0..).zip(&lines) {
            font::draw(frame, line, (5 * scale, top + 4 * scale + row * line_height), scale, white);
        }
    }
}
