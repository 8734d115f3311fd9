//! Resolving a workbook's colours to RGB: themes, the indexed palette, tints and patterns.

use palette::{FromColor, Hsl, Srgb};

use super::archive::Archive;
use super::xml::{self, Node};
use crate::pixel::{COLOURS, Palette, Rgb};
use crate::problem::Result;

/// Office's default theme, in the order that styles index it, for a file that has none.
const DEFAULT_THEME: [u32; 12] = [
    0xFFFFFF, 0x000000, 0xEEECE1, 0x1F497D, 0x4F81BD, 0xC0504D, 0x9BBB59, 0x8064A2, 0x4BACC6, 0xF79646, 0x0000FF,
    0x800080,
];

/// The colour index of the system's window background.
const SYSTEM_BACKGROUND: usize = 65;
/// The number of fixed colours before the 56 of a workbook's palette.
const FIXED: usize = 8;

/// A colour as the binary formats store it.
#[derive(Clone, Copy)]
pub struct Colour {
    pub base: ColourSource,
    pub tint: f64,
}

#[derive(Clone, Copy)]
pub enum ColourSource {
    Automatic,
    Indexed(usize),
    Rgb(Rgb),
    Theme(usize),
}

impl ColourSource {
    /// The bytes are RGB for a direct colour. Otherwise the first is an index.
    pub fn of(kind: usize, [first, green, blue, _]: [u8; 4]) -> Self {
        match kind {
            1 => Self::Indexed(first.into()),
            2 => Self::Rgb(Rgb(first, green, blue)),
            3 => Self::Theme(first.into()),
            _ => Self::Automatic,
        }
    }
}

/// A fill as the binary formats store it.
pub struct Fill {
    /// An index into [`PATTERNS`].
    pub pattern: usize,
    pub fg: Colour,
    pub bg: Colour,
    /// Empty unless a gradient takes the pattern's place.
    pub gradient: Vec<(f64, Colour)>,
}

pub struct Colours {
    pub theme: Vec<Rgb>,
    /// Eight fixed colours, and then the 56.
    pub indexed: Vec<Rgb>,
}

impl Default for Colours {
    fn default() -> Self {
        Self { theme: DEFAULT_THEME.map(Rgb::hex).to_vec(), indexed: Palette::excel().indexed() }
    }
}

impl Colours {
    pub fn with_theme(archive: &Archive, theme_part: Option<&str>) -> Result<Self> {
        let mut colours = Self::default();
        if let Some(part) = theme_part {
            colours.read_theme(xml::parse(&archive.text(part)?, &archive.place)?.root_element());
        }
        Ok(colours)
    }

    fn read_theme(&mut self, root: Node<'_, '_>) {
        let Some(scheme) = root.descendants().find(|node| node.tag_name().name() == "clrScheme") else { return };
        // Styles count each light colour before its dark one, the other way round from the theme's own order.
        let names = "lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink";
        for (slot, name) in self.theme.iter_mut().zip(names.split(' ')) {
            let colour = xml::items(scheme, name).next();
            let hex = colour.and_then(|colour| xml::attribute(colour, "lastClr").or(xml::attribute(colour, "val")));
            *slot = hex.and_then(Rgb::parse).unwrap_or(*slot);
        }
    }

    pub fn set_palette(&mut self, custom: Vec<Rgb>) {
        for (slot, colour) in self.indexed[FIXED..].iter_mut().zip(custom) {
            *slot = colour;
        }
    }

    pub fn of_index(&self, index: usize) -> Option<Rgb> {
        self.indexed.get(index).copied().or((index == SYSTEM_BACKGROUND).then_some(Rgb::WHITE))
    }

    pub fn rgb(&self, Colour { base, tint }: Colour) -> Option<Rgb> {
        let base = match base {
            ColourSource::Automatic => return None,
            ColourSource::Indexed(index) => self.of_index(index)?,
            ColourSource::Rgb(rgb) => rgb,
            ColourSource::Theme(index) => *self.theme.get(index)?,
        };
        Some(apply_tint(base, tint))
    }

    pub fn of_fill(&self, fill: &Fill) -> Option<Rgb> {
        let stops = fill.gradient.iter().filter_map(|&(position, colour)| Some((position, self.rgb(colour)?)));
        let (fg, bg) = (self.rgb(fill.fg), self.rgb(fill.bg));
        gradient_colour(stops.collect()).or_else(|| pattern_colour(PATTERNS.split(' ').nth(fill.pattern)?, fg, bg))
    }

    /// The workbook's 56-colour palette, if it is not Excel's default.
    pub fn custom_palette(&self) -> Option<Palette> {
        // LibreOffice changes a few entries whenever it saves, which is not the user choosing a palette.
        let changed = self.indexed[FIXED..]
            .iter()
            .zip(Palette::excel().colours())
            .filter(|(custom, default)| custom != default)
            .count();
        (changed * 2 > COLOURS).then(|| Palette::of(self.indexed[FIXED..].to_vec()))
    }
}

/// The patterns that a cell can be filled with, in the order that the binary formats number them.
const PATTERNS: &str = "none solid mediumGray darkGray lightGray darkHorizontal darkVertical darkDown darkUp \
    darkGrid darkTrellis lightHorizontal lightVertical lightDown lightUp lightGrid lightTrellis gray125 gray0625";

/// The average colour of a pattern fill.
pub fn pattern_colour(pattern: &str, fg: Option<Rgb>, bg: Option<Rgb>) -> Option<Rgb> {
    let ink_share = match pattern {
        "none" => return None,
        "solid" => return fg.or(Some(Rgb::BLACK)),
        "gray125" | "gray0625" => return bg,
        "darkGray" => 0.75,
        light if light.starts_with("light") => 0.25,
        _ => 0.5,
    };
    Some(bg.unwrap_or(Rgb::WHITE).mixed(fg.unwrap_or(Rgb::BLACK), ink_share))
}

/// The average colour of a gradient. Each stop is a position from 0 to 1 and a colour.
pub fn gradient_colour(mut stops: Vec<(f64, Rgb)>) -> Option<Rgb> {
    const SAMPLES: u32 = 64;
    stops.sort_by(|(position, _), (other, _)| position.total_cmp(other));
    let (_, last) = *stops.last()?;
    let colour_at = |position: f64| match stops.iter().position(|&(stop, _)| position < stop) {
        None => last,
        Some(0) => stops[0].1,
        Some(next) => {
            let [(from, before), (to, after)] = [stops[next - 1], stops[next]];
            before.mixed(after, (position - from) / (to - from))
        }
    };
    let samples: Vec<Rgb> =
        (0..SAMPLES).map(|index| colour_at((f64::from(index) + 0.5) / f64::from(SAMPLES))).collect();
    let mean = |channel: fn(&Rgb) -> u8| {
        ((samples.iter().map(|colour| u32::from(channel(colour))).sum::<u32>() + SAMPLES / 2) / SAMPLES) as u8
    };
    Some(Rgb(mean(|colour| colour.0), mean(|colour| colour.1), mean(|colour| colour.2)))
}

/// A tint moves the lightness of a colour towards white, or below 0 towards black.
pub fn apply_tint(colour: Rgb, tint: f64) -> Rgb {
    if tint == 0.0 || !tint.is_finite() {
        return colour;
    }
    let mut hsl = Hsl::from_color(Srgb::new(colour.0, colour.1, colour.2).into_format::<f64>());
    let tint = tint.clamp(-1.0, 1.0);
    hsl.lightness = hsl.lightness * (1.0 - tint.abs()) + tint.max(0.0);
    let rgb: Srgb<u8> = Srgb::from_color(hsl).into_format();
    Rgb(rgb.red, rgb.green, rgb.blue)
}
