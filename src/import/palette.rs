//! Palette files: GIMP's, one hex colour a line, JASC, and the raw bytes that NES emulators use.

use crate::book::text;
use crate::pixel::{COLOURS, ColourNames, Rgb};
use crate::problem::{Diagnostics, Place, Result, quoted};

const HELP: &str = "give a GIMP .gpl, a JASC or raw NES .pal, or a list of RRGGBB colours";
/// 64 colours, and some files follow them with seven dimmed copies.
const NES_SIZES: [usize; 2] = [192, 1536];
/// Each picture's colours are compared with every palette entry, which takes a second at this length.
const MAX_COLOURS: usize = 1 << 16;

/// What GIMP and Aseprite call a colour that has no name.
const NO_NAME: &str = "Untitled";

/// The names that stand after the colours of a GIMP palette or a list.
pub fn names(bytes: &[u8]) -> ColourNames {
    let place = Place::default();
    let entries = text::decode(bytes, &place).and_then(|text| parse(&text, &place)).unwrap_or_default();
    let is_name = |name: &str| name.contains(char::is_alphabetic) && name != NO_NAME && Rgb::parse(name).is_none();
    entries.into_iter().filter(|(_, name)| is_name(name)).collect()
}

/// The file's colours, in order. If there are more than a palette holds, duplicates are removed.
pub fn read(bytes: &[u8], place: &Place, diagnostics: &mut Diagnostics) -> Result<Vec<Rgb>> {
    let mut colours = match text::decode(bytes, place).and_then(|text| parse(&text, place)) {
        Err(_) if NES_SIZES.contains(&bytes.len()) && !bytes.is_ascii() => {
            bytes[..NES_SIZES[0]].as_chunks().0.iter().map(|&[r, g, b]| Rgb(r, g, b)).collect()
        }
        Err(problem) if problem.fault() == crate::problem::Fault::Unreadable => {
            return Err(place.wrong("this is not a palette file", HELP));
        }
        parsed => parsed?.into_iter().map(|(colour, _)| colour).collect::<Vec<Rgb>>(),
    };
    let listed = colours.len();
    if listed > MAX_COLOURS {
        return Err(place.too_large(format!("a list of {listed} colours"), MAX_COLOURS, "give a shorter one"));
    }
    if listed > COLOURS {
        let mut seen = std::collections::HashSet::new();
        colours.retain(|&colour| seen.insert(colour));
        let kept = match colours.len() {
            ..=COLOURS => format!("the {} that differ", colours.len()),
            _ => format!("those that suit the picture best, {COLOURS} at most"),
        };
        diagnostics.note(format!("the palette's {listed} colours were reduced to {kept}"));
    }
    Ok(colours)
}

/// Each colour, with the rest of its line.
fn parse(text: &str, place: &Place) -> Result<ColourNames> {
    let is_gimp = text.starts_with("GIMP Palette");
    let is_jasc = text.starts_with("JASC-PAL");
    let lines = text.lines().map(str::trim).zip(1..).skip(if is_jasc { 3 } else { usize::from(is_gimp) });
    let is_comment = |line: &str| {
        line.is_empty()
            || line.starts_with([';', '/'])
            || line.starts_with('#') && (is_gimp || line.split_whitespace().next().and_then(Rgb::parse).is_none())
            || is_gimp && line.starts_with(char::is_alphabetic)
    };
    let colour = |line: &str| {
        let mut words = line.split_whitespace();
        let mut channel = || words.next()?.parse().ok();
        let colour =
            if is_gimp || is_jasc { Rgb(channel()?, channel()?, channel()?) } else { Rgb::parse(words.next()?)? };
        Some((colour, words.collect::<Vec<_>>().join(" ")))
    };
    let wrong = |line: &str, number: usize| {
        place.cell(format!("line {number}")).wrong(format!("{} is not a colour", quoted(line)), HELP)
    };
    let colours = lines
        .filter(|(line, _)| !is_comment(line))
        .map(|(line, number)| colour(line).ok_or_else(|| wrong(line, number)));
    Some(colours.collect::<Result<ColourNames>>()?)
        .filter(|colours| !colours.is_empty())
        .ok_or_else(|| place.wrong("there is no colour in this file", HELP))
}
