//! Choosing a game's palette, and quantising its textures and sprites to it.

use std::collections::HashSet;

use glam::DVec2;

use super::sprites::Pictures;
use crate::engine::hud::{Inks, OwnArt};
use crate::engine::maze::art::outdoors::{self, SKY};
use crate::engine::maze::art::{above, walls};
use crate::engine::maze::level::{Level, Surface};
use crate::engine::maze::render::atlas::{Atlas, FIRST_WALL, LIGHT_LEVELS, add_at_every_light, light_tables};
use crate::engine::maze::render::heights::skins::Skins;
use crate::engine::maze::render::scenery::TopArt;
use crate::engine::maze::render::sky::Sky;
use crate::engine::maze::render::sprites::Sprite;
use crate::engine::maze::render::{Art, Look};
use crate::load::artwork::Artwork;
use crate::load::options::Options;
use crate::load::reading::Reading;
use crate::pixel::{Histogram, Lab, Matcher, Palette, Picture, Ramp, Rgb, ramp};
use crate::util::extend_distinct;
use crate::util::threads::Prefetch;

const CLASSIC_GREY: Rgb = Rgb(200, 200, 200);
/// The rest of the palette is needed for the tints' shades.
const MAX_EXACT_TINTS: usize = 16;
const MAX_TEXTURE: usize = 128;

/// With more surfaces than this, textures are kept small, so that the atlas stays in the cache.
const MANY_SURFACES: usize = 300;
const MAX_SMALL_TEXTURE: usize = 32;

/// Only the first `used` surfaces affect the palette and texture size, so that spare ones change no frame.
pub fn read(
    surfaces: &[Surface],
    used: usize,
    levels: &[Level],
    pictures: &Pictures,
    artwork: &Artwork,
    reading: &mut Reading<'_>,
) -> Art {
    let options = reading.options;
    let look = options.map.look;
    let materials = Materials { artwork, thing_textures: &pictures.textures };
    let mut textures = materials.textures(surfaces, options);
    let is_outdoors = levels.iter().any(|level| level.planes.is_outdoors);
    let mut rooms = levels.iter().flat_map(|level| &level.terrain).flat_map(|terrain| &terrain.rooms);
    let has_sky = is_outdoors || rooms.any(|room| room.ceiling_skin.is_none());
    let sky =
        has_sky.then(|| materials.of_look(&Surface::of(options.map.sky_texture.unwrap_or(SKY)), look, CLASSIC_GREY));
    let used_textures = &textures[..FIRST_WALL + used];
    let tints: Vec<Rgb> =
        surfaces[..used].iter().filter_map(|surface| surface.tint).filter(|_| look != Look::Classic).collect();
    let of_walls = surfaces[..used].iter().map(|surface| surface.texture);
    let of_surfaces =
        of_walls.chain([options.map.floor_texture, options.map.ceiling_texture, options.map.sky_texture]).flatten();
    let of_things = pictures.textures.iter().copied().chain(options.map.hud_textures().map(|(_, number)| number));
    let shown = of_surfaces.filter(|_| look != Look::Classic).chain(of_things).collect();
    let sprites = &pictures.all[..pictures.in_use];
    let palette = choose_palette(used_textures, sky.as_ref(), sprites, &tints, &shown, artwork, reading);

    let largest = if used > MANY_SURFACES || artwork.has_cutouts { MAX_SMALL_TEXTURE } else { MAX_TEXTURE };
    let has_flat_floor = levels.iter().any(|level| level.terrain.is_none());
    let side = used_textures.iter().map(side_in_atlas).max().filter(|_| has_flat_floor).unwrap_or(1).min(largest);
    let dimmest = match look {
        Look::Textured => LIGHT_LEVELS - 1,
        Look::Flat => LIGHT_LEVELS * 2 / 3,
        Look::Classic => 0,
    };
    let skins = levels.iter().any(|level| level.terrain.is_some()).then(|| {
        let sizes = materials.sizes(surfaces, options);
        Skins::new(
            textures.iter().zip(sizes),
            &palette,
            &light_tables(&palette, dimmest),
            look != Look::Classic,
            look == Look::Textured,
        )
    });
    let top = pictures.player.as_ref().map(|player| {
        let (side, mut matcher) = (tile_side(artwork, options), Matcher::new(&palette));
        let mut tile = |picture: &Picture| picture.resized(side, side).mapped(&mut matcher);
        let mut textures: Vec<_> = textures.iter().map(&mut tile).collect();
        if options.map.floor_texture.is_none() {
            textures[0] = tile(&above::floor(side));
        }
        TopArt { textures, sprites: pictures.all.iter().map(&mut tile).collect(), player: player.each_ref().map(tile) }
    });
    // With no flat-floored level, only the atlas's light tables are used.
    textures.truncate(if has_flat_floor { textures.len() } else { 1 });
    let colours = palette.clone();
    let atlas = Prefetch::new(move || {
        Atlas::new(&textures, side, &colours, light_tables(&colours, dimmest), look == Look::Textured)
    });

    let mut matcher = Matcher::new(&palette);
    let size = |picture: &Picture| {
        if artwork.has_cutouts { (picture.width() as f64 / artwork.size as f64).max(1.0) } else { 1.0 }
    };
    let sprites = pictures.all.iter().map(|picture| Sprite::new(picture.mapped(&mut matcher), size(picture))).collect();
    let sky = sky.map(|picture| Sky::new(&picture, &mut matcher));
    let ink = |surface| palette.nearest_lab(lifted(materials.plain_colour(surface).lab()));
    let surface_inks = surfaces.iter().map(ink).collect();
    let own =
        |numbers: &[usize]| numbers.iter().filter_map(|&number| artwork.texture(number).cloned()).collect::<Vec<_>>();
    let weapons = own(&options.map.weapon_textures).into_iter().filter(|_| options.map.weapon.is_none()).collect();
    let own_hud = OwnArt::new(weapons, own(options.map.bar_texture.as_slice()).pop(), own(&options.map.face_textures));
    Art { own_hud, atlas, top, skins, sky, sprites, inks: Inks::of(&palette), surface_inks, palette }
}

/// The side of a cell as seen from above: that of the workbook's pictures, halved until enough of the map is in view.
fn tile_side(artwork: &Artwork, options: &Options) -> usize {
    /// A smaller picture shows too little, and fewer rows are too little of a map.
    const MIN_SIDE: usize = 8;
    const MIN_ROWS: usize = 8;
    let mut side = artwork.size;
    while side / 2 >= MIN_SIDE && side * MIN_ROWS > options.game.view_size.height() {
        side /= 2;
    }
    side
}

/// Rounds up to a power of two. Other widths are more than doubled, so that texels stay about equally wide.
fn side_in_atlas(picture: &Picture) -> usize {
    if picture.width().is_power_of_two() { picture.width() } else { 2 * picture.width().next_power_of_two() }
}

fn plain(colour: Rgb) -> Picture {
    Picture::from_fn(1, 1, |_, _| Some(colour))
}

/// The floor and ceiling set by the options. Under the sky, a doorway keeps the default ceiling.
fn floor_and_ceiling(options: &Options) -> [Option<Surface>; 2] {
    [options.map.floor_texture, options.map.ceiling_texture.filter(|&number| number != SKY)]
        .map(|number| number.map(Surface::of))
}

/// Looks up the texture and colour of a surface.
struct Materials<'a> {
    artwork: &'a Artwork,
    thing_textures: &'a HashSet<usize>,
}

impl Materials<'_> {
    /// The floor, the ceiling, and then each surface.
    fn textures(&self, surfaces: &[Surface], options: &Options) -> Vec<Picture> {
        let look = options.map.look;
        let usual = match look {
            Look::Textured => [walls::floor(), walls::ceiling()],
            Look::Flat => [ramp(Ramp::Brown, 2), ramp(Ramp::Grey, 1)].map(plain),
            Look::Classic => [CLASSIC_GREY; 2].map(plain),
        };
        let chosen = floor_and_ceiling(options).map(|surface| Some(self.of_look(&surface?, look, CLASSIC_GREY)));
        let planes = chosen.into_iter().zip(usual).map(|(chosen, usual)| chosen.unwrap_or(usual));
        planes.chain(surfaces.iter().map(|surface| self.of_look(surface, look, Rgb::WHITE))).collect()
    }

    /// The size in cells of each of [`Self::textures`].
    fn sizes(&self, surfaces: &[Surface], options: &Options) -> Vec<DVec2> {
        let size = |surface: Option<Surface>| match surface.as_ref().and_then(|surface| self.own_picture(surface)) {
            Some(own) => DVec2::new(own.width() as f64, own.height() as f64) / self.artwork.size as f64,
            None => DVec2::ONE,
        };
        floor_and_ceiling(options).into_iter().chain(surfaces.iter().copied().map(Some)).map(size).collect()
    }

    /// A surface's texture in a `look`. A window stays transparent in every look.
    fn of_look(&self, surface: &Surface, look: Look, classic: Rgb) -> Picture {
        let colour = match look {
            Look::Textured => return self.textured(surface),
            Look::Flat => self.plain_colour(surface),
            Look::Classic => classic,
        };
        if surface.is_window { self.textured(surface).recoloured(|_| colour) } else { plain(colour) }
    }

    /// The workbook's texture for a surface. A thing's texture does not override the built-in wall of its number.
    fn own_picture(&self, surface: &Surface) -> Option<&Picture> {
        let number = surface.texture?;
        let picture = self.artwork.texture(number)?;
        (number > walls::WALLS.len() || !self.thing_textures.contains(&number)).then_some(picture)
    }

    fn plain_colour(&self, surface: &Surface) -> Rgb {
        let built_in = surface.texture.map_or(ramp(Ramp::Gold, 2), walls::key_colour);
        let named = || outdoors::picture(surface.texture?)?.main_colour();
        surface.tint.or_else(|| self.main_colour(self.own_picture(surface)?)).or_else(named).unwrap_or(built_in)
    }

    fn main_colour(&self, picture: &Picture) -> Option<Rgb> {
        /// Cutouts are many and large, and this many samples a side are enough.
        const SAMPLES: usize = 16;
        let sample = |x, y| picture.get(x * picture.width() / SAMPLES, y * picture.height() / SAMPLES);
        if self.artwork.has_cutouts {
            Picture::from_fn(SAMPLES, SAMPLES, sample).main_colour()
        } else {
            picture.main_colour()
        }
    }

    fn textured(&self, surface: &Surface) -> Picture {
        let picture = match (self.own_picture(surface), surface.texture) {
            (Some(own), _) => own.clone(),
            (None, Some(number)) => outdoors::picture(number).unwrap_or_else(|| walls::wall(number)),
            (None, None) => walls::door(),
        };
        match surface.tint {
            Some(tint) => tinted(&picture, tint),
            None => picture,
        }
    }
}

/// Near-black would vanish in the distance shading, so it is lightened to charcoal.
fn lifted(lab: Lab) -> Lab {
    lab.with_x(lab.x.max(0.42))
}

/// Recolours a texture so that its main colour becomes `tint`, keeping its shading.
pub fn tinted(picture: &Picture, tint: Rgb) -> Picture {
    let main = picture.main_colour().unwrap_or(Rgb::WHITE);
    let lab = lifted(tint.lab());
    let main_lightness = main.lab().x.max(0.1);
    picture.recoloured(|colour| {
        if colour == main && lab == tint.lab() {
            tint
        } else {
            Rgb::from_lab(lab * (colour.lab().x / main_lightness).min(1.12))
        }
    })
}

/// `shown` has the numbers on `TEXTURES` that are in use.
fn choose_palette(
    textures: &[Picture],
    sky: Option<&Picture>,
    sprites: &[Picture],
    tints: &[Rgb],
    shown: &HashSet<usize>,
    artwork: &Artwork,
    reading: &mut Reading<'_>,
) -> Palette {
    let mut kept = vec![Rgb::BLACK, Rgb::WHITE, CLASSIC_GREY];
    extend_distinct(&mut kept, tints.iter().copied().take(MAX_EXACT_TINTS));
    let count = |histogram: &mut Histogram| {
        if let Some(sky) = sky {
            add_at_every_light(histogram, sky, 6.0);
        }
        for (pictures, weight) in [(textures, 6.0), (sprites, 1.0)] {
            for picture in pictures {
                add_at_every_light(histogram, picture, weight);
            }
        }
    };
    artwork.palette_for_art(reading, tints, |number| shown.contains(&number), &kept, count)
}
