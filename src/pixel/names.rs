//! Plain names for colours, for a legend that is printed in black and white.

use super::crayons::CRAYONS;
use super::{Lab, Palette, Rgb};

/// The names that a palette file gives its colours.
pub type ColourNames = Vec<(Rgb, String)>;

const COMMON_COLOURS: [(&str, u32); 34] = [
    ("black", 0x101010),
    ("dark grey", 0x484848),
    ("grey", 0x888888),
    ("light grey", 0xC4C4C4),
    ("white", 0xFFFFFF),
    ("dark red", 0x8B1515),
    ("red", 0xE02020),
    ("coral", 0xF07860),
    ("pink", 0xF585B5),
    ("light pink", 0xFBC8D8),
    ("magenta", 0xE020C0),
    ("dark brown", 0x45280F),
    ("brown", 0x85502A),
    ("light brown", 0xB07C4C),
    ("grey brown", 0x7D6C5C),
    ("tan", 0xCCA880),
    ("peach", 0xFFCBA4),
    ("cream", 0xFBF0CC),
    ("orange", 0xF58A1F),
    ("gold", 0xDDB020),
    ("yellow", 0xFAEA28),
    ("olive", 0x7C7C24),
    ("dark green", 0x14532A),
    ("green", 0x28A838),
    ("light green", 0x90E070),
    ("teal", 0x148080),
    ("turquoise", 0x30D8D0),
    ("light blue", 0xA0D0F5),
    ("sky blue", 0x48A0E8),
    ("blue", 0x2058D0),
    ("dark blue", 0x16246C),
    ("grey blue", 0x607898),
    ("purple", 0x7828A0),
    ("lilac", 0xB898E0),
];

/// Weights hue above lightness, so that a dull brown is called brown even if a grey is nearer in lightness.
const HUE_FIRST: Lab = Lab::new(1.0, 2.0, 2.0);

fn nearest_name(colour: Rgb) -> &'static str {
    let distance = |(_, own): &&(&str, u32)| ((Rgb::hex(*own).lab() - colour.lab()) * HUE_FIRST).length_squared();
    COMMON_COLOURS.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or("", |(name, _)| name)
}

/// A name for each colour: its `own`, or else a plain one. Several with one name are told apart by their lightness.
pub fn names(palette: &Palette, own: &ColourNames) -> Vec<String> {
    let known = || own.iter().map(|(colour, name)| (&**name, *colour)).chain(CRAYONS);
    let name_of = |colour: Rgb| known().find(|known| known.1 == colour).map_or(nearest_name(colour), |known| known.0);
    let named: Vec<(&str, f32)> = palette.colours().iter().map(|&colour| (name_of(colour), colour.lab().x)).collect();
    let disambiguate = |&(name, lightness): &(&str, f32)| {
        let namesakes = || named.iter().filter(|(other, _)| *other == name);
        match (namesakes().filter(|(_, other)| *other > lightness).count(), namesakes().count()) {
            (_, 1) => name.to_owned(),
            (0, 2) => format!("{name}, lighter"),
            (_, 2) => format!("{name}, darker"),
            (lighter, all) => format!("{name}, shade {} of {all}", lighter + 1),
        }
    };
    named.iter().map(disambiguate).collect()
}
