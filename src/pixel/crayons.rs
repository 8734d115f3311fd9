//! The palette `crayons`, and redrawing a picture in it.

use super::{Histogram, Lab, Matcher, Palette, Picture, Rgb};

/// Colours that a child can name, and find in a box of 24.
pub(super) const CRAYONS: [(&str, Rgb); 15] = [
    ("black", Rgb::hex(0x1A1A1A)),
    ("grey", Rgb::hex(0x909090)),
    ("white", Rgb::hex(0xFFFFFF)),
    ("brown", Rgb::hex(0x7A4520)),
    ("tan", Rgb::hex(0xC08A52)),
    ("peach", Rgb::hex(0xFFCFA8)),
    ("red", Rgb::hex(0xDC2424)),
    ("orange", Rgb::hex(0xFF7A00)),
    ("yellow", Rgb::hex(0xFFE01E)),
    ("light green", Rgb::hex(0x96D848)),
    ("green", Rgb::hex(0x1E8238)),
    ("light blue", Rgb::hex(0x7CC4F2)),
    ("blue", Rgb::hex(0x2050C8)),
    ("purple", Rgb::hex(0x80309C)),
    ("pink", Rgb::hex(0xF884B8)),
];
/// A picture with no more colours than this was drawn in them, and is no photograph.
const MAX_DRAWN_COLOURS: usize = 24;
/// In Oklab: how much farther a crayon may be than the nearest, if that keeps two drawn colours apart.
const MAX_DETOUR: f32 = 0.1;
/// A child matches the hue before the lightness.
const HUE_FIRST: Lab = Lab::new(1.0, 1.8, 1.8);
/// The darkest and the lightest share of the cells are left out of the range, since a glint would otherwise set it.
const OUTLIERS: f32 = 0.02;
/// More would make a picture of the noise in a plain one.
const MAX_CONTRAST_GAIN: f32 = 3.0;
/// Crayons are more vivid than most photographs.
const CHROMA_GAIN: f32 = 1.3;
/// From the first of these chromas to the second, a colour is stretched less and less, so that yellow stays yellow.
const VIVID: [f32; 2] = [0.1, 0.18];
/// A crayon that a photograph needs for a smaller share of its cells is not worth fetching.
const MIN_SHARE: f32 = 0.004;

impl Palette {
    /// Fifteen colours that have plain names, and are easily told apart.
    pub fn crayons() -> Self {
        Self::of(CRAYONS.map(|(_, colour)| colour).to_vec())
    }
}

/// The crayons, the most like a colour first, each with its distance.
fn by_likeness(colour: Lab, crayons: &[Rgb]) -> Vec<(f32, Rgb)> {
    let mut all: Vec<_> = crayons.iter().map(|&own| (((own.lab() - colour) * HUE_FIRST).length(), own)).collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

/// Stretches the lightness of a photograph over that of the crayons.
fn stretched(picture: &Picture) -> Picture {
    let mut lightness: Vec<f32> = picture.pixels().iter().flatten().map(|colour| colour.lab().x).collect();
    lightness.sort_by(f32::total_cmp);
    let outliers = (lightness.len() as f32 * OUTLIERS) as usize;
    let (low, high) = (lightness[outliers], lightness[lightness.len() - 1 - outliers]);
    let (darkest, lightest) = (CRAYONS[0].1.lab().x, 1.0);
    let gain = ((lightest - darkest) / (high - low)).clamp(1.0, MAX_CONTRAST_GAIN);
    let half_span = ((high - low) * gain).min(lightest - darkest) / 2.0;
    let middle = (low + high) / 2.0;
    let new_middle = if gain > 1.0 { middle.max(darkest + half_span).min(lightest - half_span) } else { middle };
    picture.recoloured(|colour| {
        let lab = colour.lab();
        let kept = ((lab.with_x(0.0).length() - VIVID[0]) / (VIVID[1] - VIVID[0])).clamp(0.0, 1.0);
        let new = Lab::new(new_middle + (lab.x - middle) * gain, lab.y * CHROMA_GAIN, lab.z * CHROMA_GAIN);
        Rgb::from_lab(new.lerp(lab, kept))
    })
}

/// Gives each colour of a drawing a crayon of its own, where one is near enough. The commonest choose first.
fn matched(picture: &Picture, crayons: &[Rgb]) -> Picture {
    let mut colours: Vec<Rgb> = picture.pixels().iter().flatten().copied().collect();
    colours.sort_unstable();
    let mut runs: Vec<&[Rgb]> = colours.chunk_by(|a, b| a == b).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let mut pairs: Vec<(Rgb, Rgb)> = vec![];
    for colour in runs.into_iter().map(|run| run[0]) {
        let ranked = by_likeness(colour.lab(), crayons);
        // With one crayon for its two main colours, there would be no picture.
        let is_near = |distance: f32| distance <= ranked[0].0 + MAX_DETOUR || pairs.len() == 1;
        let free = ranked.iter().find(|&&(distance, own)| is_near(distance) && pairs.iter().all(|pair| pair.1 != own));
        pairs.push((colour, free.unwrap_or(&ranked[0]).1));
    }
    picture.recoloured(|colour| pairs.iter().find(|pair| pair.0 == colour).map_or(colour, |pair| pair.1))
}

/// A picture in at most `count` of the crayons.
pub fn in_crayons(picture: &Picture, count: usize, dithers: bool) -> Picture {
    let all = Palette::crayons();
    let histogram = |picture: &Picture| Histogram::of(std::slice::from_ref(picture));
    let is_drawing = histogram(picture).fits(MAX_DRAWN_COLOURS);
    let wanted = if is_drawing { matched(picture, all.colours()) } else { stretched(picture) };
    let nearest = |crayons: &[Rgb]| wanted.recoloured(|colour| by_likeness(colour.lab(), crayons)[0].1);
    let in_all = nearest(all.colours());
    let cells = || in_all.pixels().iter().flatten();
    let min_cells = if is_drawing || dithers { 0 } else { (cells().count() as f32 * MIN_SHARE) as usize };
    let is_needed = |crayon: &Rgb| cells().filter(|&own| own == crayon).count() >= min_cells;
    let needed: Vec<Rgb> = all.colours().iter().copied().filter(is_needed).collect();
    let chosen = histogram(&in_all).best_among(&needed, count);
    if dithers {
        Picture::of_frame(&wanted.dithered(&Matcher::new(&chosen)), &chosen)
    } else {
        nearest(chosen.colours())
    }
}
