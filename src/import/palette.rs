//! Palette files: GIMP's, one hex colour a line, JASC, and the raw bytes that NES emulators use.

use crate::book::text;
use crate::pixel::{COLOURS, Rgb};
use crate::problem::{Diagnostics, Place, Result, quoted};

const HELP: &str = "give a GIMP .gpl, a JASC or raw NES .pal, or a list of RRGGBB colours";
/// 64 colours, and some files follow them with seven dimmed copies.
const NES_SIZES: [usize; 2] = [192, 1536];
/// Each picture's colours are compared with every palette entry, which takes a second at this length.
const MAX_COLOURS: usize = 1 << 16;

/// The file's colours, in order. If there are more than a palette holds, duplicates are removed.
pub fn read(bytes: &[u8], place: &Place, diagnostics: &mut Diagnostics) -> Result<Vec<Rgb>> {
    let mut colours = match text::decode(bytes, place).and_then(|text| parse(&text, place)) {
        Err(_) if NES_SIZES.contains(&bytes.len()) && !bytes.is_ascii() => {
            bytes[..NES_SIZES[0]].as_chunks().0.iter().map(|&[r, g, b]| Rgb(r, g, b)).collect()
        }
        Err(problem) if problem.fault() == crate::problem::Fault::Unreadable => {
            return Err(place.wrong("this is not a palette file", HELP));
        }
        parsed => parsed?,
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

fn parse(text: &str, place: &Place) -> Result<Vec<Rgb>> {
    let is_gimp = text.starts_with("GIMP Palette");
    let is_jasc = text.starts_with("JASC-PAL");
    let lines = text.lines().map(str::trim).zip(1..).skip(if is_jasc { 3 } else { usize::from(is_gimp) });
    let is_comment = |line: &str| {
        line.is_empty()
            || line.starts_with([';', '/'])
            || line.starts_with('#') && (is_gimp || Rgb::parse(line).is_none())
            || is_gimp && line.starts_with(char::is_alphabetic)
    };
    let colour = |line: &str| {
        let mut channels = line.split_whitespace().map(str::parse);
        if is_gimp || is_jasc {
            Some(Rgb(channels.next()?.ok()?, channels.next()?.ok()?, channels.next()?.ok()?))
        } else {
            Rgb::parse(line)
        }
    };
    let wrong = |line: &str, number: usize| {
        place.cell(format!("line {number}")).wrong(format!("{} is not a colour", quoted(line)), HELP)
    };
    let colours = lines
        .filter(|(line, _)| !is_comment(line))
        .map(|(line, number)| colour(line).ok_or_else(|| wrong(line, number)));
    Some(colours.collect::<Result<Vec<Rgb>>>()?)
        .filter(|colours| !colours.is_empty())
        .ok_or_else(|| place.wrong("there is no colour in this file", HELP))
}
