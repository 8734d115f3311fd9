//! Choosing a game's palette, and mapping its textures and sprites to that.

use super::atlas::{Atlas, FIRST_WALL, LIGHT_LEVELS, dimmed, light_tables};
use super::sprites::Sprite;
use crate::pixel::{Histogram, Lab, Matcher, Palette, Picture, Ramp, Rgb, ramp};
use crate::scene::Reading;
use crate::scene::artwork::Artwork;
use crate::scene::maze::art::{self, sprites as built_in, walls::key_colour};
use crate::scene::maze::level::{Kind, Level, Surface};
use crate::settings::Look;
use crate::threads::Ahead;

const CLASSIC_GREY: Rgb = Rgb(200, 200, 200);
const LARGEST_TEXTURE: usize = 128;
/// A painted wall whose colour is farther than this, in Oklab, from all of the palette's calls for another palette.
const NEAR_ENOUGH: f32 = 0.04;

/// Everything that is drawn, mapped once to the output's palette.
pub struct Art {
    pub palette: Palette,
    pub atlas: Ahead<Atlas>,
    pub sprites: Vec<Sprite>,
    pub inks: Inks,
    /// The colour that stands for each surface on a plan.
    pub surface_inks: Vec<u8>,
}

pub struct Inks {
    pub black: u8,
    pub white: u8,
    pub panel: u8,
    pub red: u8,
    pub gold: u8,
    pub green: u8,
    pub cyan: u8,
}

const INKS: [(Ramp, i32); 7] = [
    (Ramp::Grey, 0),
    (Ramp::Grey, 10),
    (Ramp::Grey, 2),
    (Ramp::Red, 7),
    (Ramp::Gold, 4),
    (Ramp::Green, 6),
    (Ramp::Blue, 7),
];

impl Art {
    /// Also gives each thing in `levels` the number of its sprite. Only the first `used` surfaces have a say in the
    /// palette and the size of textures, so that spare ones change no frame.
    pub fn new(
        (surfaces, used): (&[Surface], usize),
        levels: &mut [Level],
        artwork: &Artwork,
        needs_sprites: bool,
        reading: &mut Reading<'_>,
    ) -> Self {
        let look = reading.settings.look.unwrap_or(Look::Textured);
        let has_things = levels.iter().any(|level| !level.things.is_empty());
        let pictures = if has_things || needs_sprites { sprite_pictures(levels, artwork) } else { vec![] };
        // A picture that stands for a thing is not also the wall with its number.
        let is_sprite =
            |number| levels.iter().flat_map(|level| &level.things).any(|thing| thing.texture == Some(number));
        let own = |surface: &Surface| {
            surface.texture.and_then(|number| artwork.texture(number).filter(|_| number > 9 || !is_sprite(number)))
        };
        let key = |surface: &Surface| {
            surface
                .tint
                .or_else(|| own(surface)?.main_colour())
                .unwrap_or(surface.texture.map_or(ramp(Ramp::Gold, 2), key_colour))
        };
        let plain = |colour| Picture::from_fn(1, 1, |_, _| Some(colour));
        let textured = |surface: &Surface| {
            let picture = own(surface)
                .cloned()
                .unwrap_or_else(|| surface.texture.map_or_else(art::walls::door, art::walls::wall));
            surface.tint.map(|tint| tinted(&picture, tint)).unwrap_or(picture)
        };
        let textures: Vec<Picture> = match look {
            Look::Textured => {
                [art::walls::floor(), art::walls::ceiling()].into_iter().chain(surfaces.iter().map(textured)).collect()
            }
            Look::Flat => [ramp(Ramp::Brown, 2), ramp(Ramp::Grey, 1)]
                .into_iter()
                .chain(surfaces.iter().map(key))
                .map(plain)
                .collect(),
            Look::Classic => {
                [CLASSIC_GREY; 2].into_iter().chain(surfaces.iter().map(|_| Rgb::WHITE)).map(plain).collect()
            }
        };
        let tints: Vec<Rgb> =
            surfaces.iter().filter_map(|surface| surface.tint).filter(|_| look != Look::Classic).collect();
        let palette = choose_palette(
            &textures[..FIRST_WALL + used],
            if has_things { &pictures } else { &[] },
            &tints,
            artwork,
            reading,
        );
        let side = |picture: &Picture| {
            if picture.width().is_power_of_two() { picture.width() } else { 2 * picture.width().next_power_of_two() }
        };
        let side = textures[..FIRST_WALL + used].iter().map(side).max().unwrap_or(1).min(if used > 300 {
            32
        } else {
            LARGEST_TEXTURE
        });
        let dimmest = [LIGHT_LEVELS - 1, LIGHT_LEVELS * 2 / 3, 0][look as usize];
        let colours = palette.clone();
        let atlas = Ahead::new(move || {
            Atlas::new(&textures, side, &colours, light_tables(&colours, dimmest), look == Look::Textured)
        });
        let mut matcher = Matcher::new(&palette);
        let sprites = pictures.iter().map(|picture| Sprite::new(picture.mapped(&mut matcher))).collect();
        let [black, white, panel, red, gold, green, cyan] = INKS.map(|(hue, shade)| palette.nearest(ramp(hue, shade)));
        let surface_inks = surfaces.iter().map(|surface| palette.nearest_lab(lifted(key(surface).lab()))).collect();
        Self { atlas, sprites, inks: Inks { black, white, panel, red, gold, green, cyan }, surface_inks, palette }
    }
}

/// The built-in sprites, then those from the workbook.
fn sprite_pictures(levels: &mut [Level], artwork: &Artwork) -> Vec<Picture> {
    let (mut pictures, mut known) = (built_in::built_in(), std::collections::HashMap::new());
    for thing in levels.iter_mut().flat_map(|level| &mut level.things) {
        thing.sprite = match thing.texture.and_then(|number| artwork.texture(number)) {
            None => stock_sprite(thing.kind),
            Some(own) => *known.entry((thing.texture, thing.kind as u8)).or_insert_with(|| {
                let first = pictures.len();
                match thing.kind {
                    Kind::Floating => pictures.push(built_in::floated(own)),
                    kind if kind.is_monster() => pictures.extend(built_in::poses_of(own)),
                    _ => pictures.push(own.clone()),
                }
                first
            }),
        };
    }
    pictures
}

pub fn stock_sprite(kind: Kind) -> usize {
    match kind {
        Kind::Exit => built_in::EXIT,
        Kind::Medkit => built_in::MEDKIT,
        Kind::Ammo => built_in::AMMO,
        Kind::Shotgun => built_in::SHOTGUN,
        Kind::Barrel => built_in::BARREL,
        Kind::Imp => built_in::IMP,
        Kind::Zombie => built_in::ZOMBIE,
        Kind::Floating => built_in::ORB,
        _ => built_in::BRAZIER,
    }
}

/// Paint as dark as black would vanish in the gloom, so it is shown as charcoal.
fn lifted(lab: Lab) -> Lab {
    lab.with_x(lab.x.max(0.42))
}

/// A texture's light and shade in another colour, which its main colour becomes.
fn tinted(picture: &Picture, tint: Rgb) -> Picture {
    let (main, lab) = (picture.main_colour().unwrap_or(Rgb::WHITE), lifted(tint.lab()));
    let main_lightness = main.lab().x.max(0.1);
    picture.recoloured(|colour| {
        if colour == main && lab == tint.lab() {
            tint
        } else {
            Rgb::from_lab(lab * (colour.lab().x / main_lightness).min(1.12))
        }
    })
}

fn choose_palette(
    textures: &[Picture],
    sprites: &[Picture],
    tints: &[Rgb],
    artwork: &Artwork,
    reading: &mut Reading<'_>,
) -> Palette {
    let mut kept = vec![Rgb::BLACK, Rgb::WHITE, CLASSIC_GREY];
    tints.iter().take(16).for_each(|&tint| kept.extend((!kept.contains(&tint)).then_some(tint)));
    let count = |histogram: &mut Histogram| {
        for (pictures, weight) in [(textures, 6.0), (sprites, 1.0)] {
            pictures.iter().for_each(|picture| add_at_every_light(histogram, picture, weight));
        }
    };
    let stock = &artwork.palette;
    let is_missing = |tint: &Rgb| stock.lab(stock.nearest(*tint)).distance(tint.lab()) > NEAR_ENOUGH;
    if reading.settings.palette.is_some() || reading.book.has("PALETTE") || !tints.iter().any(is_missing) {
        return artwork.output_palette(reading, &kept, count);
    }
    reading.findings.note("the palette is fitted to the walls' own colours; --palette changes that");
    let mut histogram = Histogram::default();
    count(&mut histogram);
    histogram.palette(&kept)
}

/// Counts a picture's colours as they look near and far, whatever its size.
pub fn add_at_every_light(histogram: &mut Histogram, picture: &Picture, weight: f64) {
    let mut colours: Vec<Rgb> = picture.pixels().iter().flatten().copied().collect();
    colours.sort_unstable();
    for run in colours.chunk_by(|a, b| a == b) {
        let (lab, share) = (run[0].lab(), 1000.0 * weight * run.len() as f64 / colours.len() as f64);
        for (level, often) in [(0, 3.0), (3, 3.0), (6, 2.0), (10, 1.0), (14, 1.0)] {
            histogram.add(
                if level == 0 { run[0] } else { Rgb::from_lab(dimmed(lab, level, false)) },
                (share * often) as u64 + 1,
            );
        }
    }
}
