//! All of a game's art as strips: columns of texels, each of the same length, at several levels of detail.

use std::collections::HashMap;

use glam::DVec2;

use super::lighting::{LightTables, Lights};
use super::units::{CELL, TURN, in_units};
use crate::engine::calc::{Column, Number, Raster};
use crate::engine::maze::render::atlas::SHARPNESS;
use crate::engine::maze::render::heights::skins::{Skin, Skins};
use crate::engine::maze::render::scenery::Scenery;
use crate::engine::maze::render::sprites::Sprite;
use crate::pixel::{Palette, Picture, Rgb};

/// At detail 0, a cell of the screen covers this many units, which is one of Doom's texels. Each further detail doubles it.
const FOOTPRINT: i64 = 16;
const DETAILS: i64 = 6;
/// The height of Doom's walls in texels.
const FULL_LENGTH: i64 = 128;
/// A frame of fewer rows hardly ever shows detail 0, which is three quarters of the texels.
const MIN_ROWS_FOR_FULL_DETAIL: usize = 100;
/// Texture 0, whose only strip is dark. As a ceiling's flat, it stands for the sky.
pub const FOG: i64 = 0;
pub const SKY: i64 = 0;

struct Texture {
    size: [i64; 2],
    /// By detail: its first strip, and how many it has.
    strips: Vec<(i64, i64)>,
}

pub struct StripsBuilder<'a> {
    scenery: &'a Scenery,
    skins: &'a Skins,
    pub lights: Lights,
    finest: i64,
    texels: Vec<u32>,
    textures: Vec<Texture>,
    walls: HashMap<u16, i64>,
    flats: HashMap<u16, i64>,
    /// Every flat is cut to this one's size, so that the size need not be looked up.
    usual_flat: Skin,
}

pub struct Strips {
    texels: Raster,
    /// Texels in a strip.
    pub length: i64,
    finest: i64,
    /// By texture.
    pub widths: Column,
    pub heights: Column,
    /// By texture and detail.
    firsts: Column,
    counts: Column,
    /// A flat's side in units; and by detail, the strips before it and its own.
    pub flat_side: i64,
    flat_strips: Vec<(i64, i64)>,
    /// The first strip, the count, and the strips in a full turn.
    sky: [i64; 3],
    /// The texture of sprite 0.
    pub first_sprite: i64,
    pub lights: LightTables,
}

fn mip_level(skin: &Skin, detail: i64) -> u32 {
    /// Log2 of the width of pixel art, which would lose its eyes and keyholes if it were halved when near.
    const SMALL: u32 = 5;
    let level = skin.mip_level(((FOOTPRINT << detail) as f64 / CELL as f64 * skin.texels_per_cell.y) as f32);
    if detail <= 1 && skin.powers[0] <= SMALL { 0 } else { level }
}

/// A sprite without its empty top and sides, and its size in cells. It stays centred.
fn trimmed(sprite: &Sprite, palette: &Palette) -> (Picture, DVec2) {
    let side = sprite.picture.width();
    let margin = Ord::min(sprite.painted_columns.start, side - sprite.painted_columns.end).min((side - 1) / 2);
    let top = sprite.painted_rows.start;
    let picture = Picture::of_frame(&sprite.picture, palette).cropped(
        (margin, top),
        side - 2 * margin,
        sprite.picture.height() - top,
    );
    let size = DVec2::new(picture.width() as f64, picture.height() as f64) * sprite.size / side as f64;
    (picture, size)
}

impl<'a> StripsBuilder<'a> {
    /// `usual_flat` is the skin of a typical floor.
    pub fn new(scenery: &'a Scenery, skins: &'a Skins, usual_flat: u16) -> Self {
        let finest = i64::from(scenery.view_size.height() < MIN_ROWS_FOR_FULL_DETAIL);
        let fog = Texture { size: [CELL; 2], strips: vec![(0, 1); (DETAILS - finest) as usize] };
        let texels = vec![scenery.art.palette.nearest(Rgb::BLACK).into(); (FULL_LENGTH >> finest) as usize];
        let (lights, walls, flats) = Default::default();
        let usual_flat = skins.list[usize::from(usual_flat)];
        Self { scenery, skins, lights, finest, texels, textures: vec![fog], walls, flats, usual_flat }
    }

    fn length(&self) -> i64 {
        FULL_LENGTH >> self.finest
    }

    fn strip_count(&self) -> i64 {
        self.texels.len() as i64 / self.length()
    }

    /// Adds strips for each detail of the `pattern`, which show a part of the `skin` of that size. Details that the
    /// pattern has one mip level for share their strips.
    fn add(&mut self, skins: &Skins, skin: &Skin, pattern: &Skin) -> Vec<(i64, i64)> {
        let (length, mut strips) = (self.length(), Vec::<(i64, i64)>::new());
        let texels = pattern.size * skin.texels_per_cell;
        for detail in self.finest..DETAILS {
            let (count, level) = (1 << (pattern.powers[0] - mip_level(pattern, detail)), mip_level(skin, detail));
            let known = strips.last().copied().filter(|&(_, known)| known == count);
            strips.push(known.unwrap_or((self.strip_count(), count)));
            for (x, y) in (0..count).filter(|_| known.is_none()).flat_map(|x| (0..length).map(move |y| (x, y))) {
                let share = DVec2::new((x as f64 + 0.5) / count as f64, (y as f64 + 0.5) / length as f64);
                let [across, down] = (share * texels).as_uvec2().to_array();
                self.texels.push(skins.texels[skin.place(across, down, level) as usize].into());
            }
        }
        strips
    }

    fn add_texture(&mut self, skins: &Skins, skin: &Skin) -> i64 {
        let (strips, size) =
            (self.add(skins, skin, skin), skin.size.to_array().map(|side| Ord::max(in_units(side), 1)));
        self.textures.push(Texture { size, strips });
        self.textures.len() as i64 - 1
    }

    /// The texture for a skin.
    pub fn wall(&mut self, skin: u16) -> i64 {
        if !self.walls.contains_key(&skin) {
            let texture = self.add_texture(self.skins, &self.skins.list[usize::from(skin)]);
            self.walls.insert(skin, texture);
        }
        self.walls[&skin]
    }

    pub fn height_of(&self, texture: i64) -> i64 {
        self.textures[texture as usize].size[1]
    }

    /// The first strip of a floor or ceiling. With no skin it is the sky.
    pub fn flat(&mut self, skin: Option<u16>) -> i64 {
        let Some(skin) = skin else { return SKY };
        if !self.flats.contains_key(&skin) {
            let (first, pattern) = (self.strip_count(), self.usual_flat);
            self.add(self.skins, &self.skins.list[usize::from(skin)], &pattern);
            self.flats.insert(skin, first);
        }
        self.flats[&skin]
    }

    fn add_sky(&mut self) -> [i64; 3] {
        let Some(sky) = &self.scenery.art.sky else { return [0, 1, 0] };
        let (first, rows) = (self.strip_count(), sky.rows_of(self.length() as f64));
        self.texels
            .extend(sky.texels.chunks(sky.height).flat_map(|column| rows.iter().map(|&row| u32::from(column[row]))));
        [first, sky.width as i64, (sky.columns_a_radian * std::f64::consts::TAU).round() as i64]
    }

    pub fn finish(mut self) -> Strips {
        let (art, pattern) = (&self.scenery.art, self.usual_flat);
        let (sky, first_sprite) = (self.add_sky(), self.textures.len() as i64);
        let pictures: Vec<(Picture, DVec2)> = art.sprites.iter().map(|sprite| trimmed(sprite, &art.palette)).collect();
        let sprites = self.skins.with_pictures(pictures.iter().map(|(picture, size)| (picture, *size)), &art.palette);
        for skin in &sprites.list {
            self.add_texture(&sprites, skin);
        }
        let mut flat_strips: Vec<(i64, i64)> = vec![];
        for count in (self.finest..DETAILS).map(|detail| 1 << (pattern.powers[0] - mip_level(&pattern, detail))) {
            let after = |&(before, own): &(i64, i64)| if own == count { before } else { before + own };
            flat_strips.push((flat_strips.last().map_or(0, after), count));
        }
        let by_detail = || self.textures.iter().flat_map(|texture| &texture.strips);
        Strips {
            length: self.length(),
            finest: self.finest,
            widths: Column::new("texture's width", self.textures.iter().map(|texture| texture.size[0])),
            heights: Column::new("texture's height", self.textures.iter().map(|texture| texture.size[1])),
            firsts: Column::new("first strip, by texture and detail", by_detail().map(|&(first, _)| first)),
            counts: Column::new("strips, by texture and detail", by_detail().map(|&(_, count)| count)),
            flat_side: Ord::max(in_units(pattern.size.x), 1),
            flat_strips,
            sky,
            first_sprite,
            texels: Raster::new("strips of texels", self.length() as usize, self.texels),
            lights: self.lights.finish(self.skins, self.scenery.lens.fading),
        }
    }
}

impl Strips {
    pub fn texel_count(&self) -> usize {
        self.texels.values.len()
    }

    /// The footprint of a cell of the screen from which each detail is used, as the real-time renderer has it.
    pub fn footprints(&self) -> impl Iterator<Item = i64> {
        let from = |detail: i64| ((FOOTPRINT << detail) as f64 * SHARPNESS / 2.0) as i64;
        [0].into_iter().chain((self.finest + 1..DETAILS).map(from))
    }

    /// A texture at a detail, which counts from 1.
    pub fn detail_of<N: Number>(&self, texture: N, detail: N) -> N {
        texture * (DETAILS - self.finest) + detail - 1
    }

    /// The strip at so many units `along` a texture, which repeats. `detail` is from [`Self::detail_of`].
    pub fn strip<N: Number>(&self, texture: N, detail: N, along: N) -> N {
        let count = detail.of(&self.counts);
        detail.of(&self.firsts) + (along * count).over(texture.of(&self.widths)).modulo(count)
    }

    /// For a footprint: a flat's strips before those to use, and how many those are.
    pub fn flat_strips(&self, footprint: i64) -> (i64, i64) {
        self.flat_strips[self.footprints().filter(|&from| from <= footprint).count() - 1]
    }

    /// The sky's strips go to the left, as Doom's do.
    pub fn sky<N: Number>(&self, bearing: N) -> N {
        let [first, count, per_turn] = self.sky;
        (bearing * -per_turn).over(TURN).modulo(count) + first
    }

    pub fn texel<N: Number>(&self, strip: N, down: N) -> N {
        N::sample(&self.texels, [down, strip])
    }
}
