//! Parsers for setting values. Each returns the value, or says what was expected.

use crate::book::{Rect, number, whole_number};
use crate::engine::maze::art::outdoors;
use crate::pixel::{Rgb, Size, SizeSpec};
use crate::problem::quoted;
use crate::util::choices::choices;
use crate::util::limits::{COORDINATE, TEXTURES};

pub type Parsed<T> = Result<T, String>;

const SIZE_SEPARATORS: [char; 4] = ['x', 'X', '×', '*'];

fn expected<T>(text: &str, what: &str) -> Parsed<T> {
    Err(format!("{} is not {what}", quoted(text)))
}

pub fn text(text: &str) -> Parsed<String> {
    Ok(text.to_owned())
}

pub fn title(text: &str) -> Parsed<String> {
    /// Two lines of a heading.
    const MAX_LENGTH: usize = 100;
    if text.chars().count() <= MAX_LENGTH {
        Ok(text.to_owned())
    } else {
        Err(format!("it is past the limit of {MAX_LENGTH} characters"))
    }
}

/// A texture's number, or 0 for none.
pub fn weapon(text: &str) -> Parsed<usize> {
    match whole_number(text) {
        _ if text.eq_ignore_ascii_case("none") => Ok(0),
        Some(number @ 1..) => Ok(number as usize),
        _ => expected(text, "a texture's number, or none"),
    }
}

pub fn switch(text: &str) -> Parsed<bool> {
    match &*text.to_lowercase() {
        "yes" | "y" | "on" | "true" | "1" | "x" => Ok(true),
        "no" | "n" | "off" | "false" | "0" => Ok(false),
        _ => expected(text, "yes or no"),
    }
}

pub fn whole<const MIN: u64, const MAX: u64>(text: &str) -> Parsed<u64> {
    match whole_number(text) {
        Some(value) if value > MAX => Err(format!("{text} is past the limit of {MAX}")),
        Some(value) if value >= MIN => Ok(value),
        _ => expected(text, &format!("a whole number from {MIN} up")),
    }
}

pub fn count<const MIN: u64, const MAX: u64>(text: &str) -> Parsed<usize> {
    whole::<MIN, MAX>(text).map(|value| value as usize)
}

pub fn between(min: f64, max: f64) -> impl Fn(&str) -> Parsed<f64> {
    move |text| match number(text.trim_end_matches('°')) {
        Some(value) if (min..=max).contains(&value) => Ok(value),
        _ => expected(text, &format!("a number from {min} to {max}")),
    }
}

pub fn size(text: &str) -> Parsed<Size> {
    let sides = text.split_once(SIZE_SEPARATORS).and_then(|(w, h)| Some((whole_number(w)?, whole_number(h)?)));
    let Some((width, height)) = sides else { return expected(text, "a width and a height, like 96x64") };
    Size::new(width as usize, height as usize).map_err(|problem| problem.cause().to_owned())
}

/// `96x64`; or `40` or `x30`, where the other side follows from the aspect ratio.
pub fn asked_size(text: &str) -> Parsed<SizeSpec> {
    let (width, height) = text.split_once(SIZE_SEPARATORS).unwrap_or((text, ""));
    let side = |text: &str| whole_number(text).filter(|&side| side > 0).map(|side| side.min(u32::MAX.into()) as usize);
    let asked = match (width.trim(), height.trim()) {
        (width, "") => side(width).map(SizeSpec::Width),
        ("", height) => side(height).map(SizeSpec::Height),
        _ => return size(text).map(SizeSpec::Both),
    };
    let Some(asked) = asked else { return expected(text, "a size like 96x64, a width like 40, or a height like x30") };
    asked.of_view().map(|_| asked).map_err(|problem| problem.cause().to_owned())
}

pub fn colour(text: &str) -> Parsed<Rgb> {
    let named =
        [("white", Rgb::WHITE), ("black", Rgb::BLACK)].into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name));
    named.map(|(_, colour)| colour).or(Rgb::parse(text)).map_or_else(|| expected(text, "a colour like #FFFFFF"), Ok)
}

/// `3.5,2`, or with decimal commas `3,5;2` or `3,5 2`.
pub fn pair(text: &str) -> Parsed<(f64, f64)> {
    let both = |(x, y): (&str, &str)| Some((number(x.trim().trim_end_matches(','))?, number(y)?));
    let found = [';', ' ', ','].into_iter().find_map(|separator| both(text.split_once(separator)?));
    let within_limit = found.filter(|(x, y)| x.abs().max(y.abs()) < COORDINATE);
    within_limit.map_or_else(|| expected(text, "two numbers, like 3.5,2"), Ok)
}

pub fn heading(text: &str) -> Parsed<f64> {
    let points = ["east", "south", "west", "north"];
    let point = points.iter().position(|name| text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1]));
    let degrees = point.map(|quarter| quarter as f64 * 90.0).or_else(|| number(text.trim_end_matches('°')));
    degrees
        .map_or_else(|| expected(text, "a number of degrees, or N, E, S or W"), |degrees| Ok(degrees.rem_euclid(360.0)))
}

pub fn range(text: &str) -> Parsed<Rect> {
    Rect::parse(text).map_or_else(|| expected(text, "a range of cells, like B2:Q17"), Ok)
}

pub fn list(text: &str) -> Parsed<Vec<String>> {
    Ok(text.split(',').map(|item| item.trim().to_owned()).collect())
}

/// A list of names, each with a `separator` and a value. A name may have a comma or a separator in it, so an item ends
/// only at a value.
fn named_values<T>(text: &str, separator: char, value: fn(&str) -> Parsed<T>, what: &str) -> Parsed<Vec<(String, T)>> {
    let (mut items, mut item) = (vec![], String::new());
    for piece in text.split(',').filter(|_| !text.eq_ignore_ascii_case("none")) {
        item += piece;
        match item.rsplit_once(separator).map(|(name, rest)| (name.trim(), value(rest))) {
            Some((name, Ok(value))) if !name.is_empty() => {
                items.push((name.to_owned(), value));
                item.clear();
            }
            _ => item.push(','),
        }
    }
    item.strip_suffix(',').map_or(Ok(items), |rest| expected(rest.trim(), what))
}

/// `MAP!B2:Q17, MAP2!A1:K9`.
pub fn sheet_ranges(text: &str) -> Parsed<Vec<(String, Rect)>> {
    named_values(text, '!', range, "a sheet and a range, like MAP2!B2:Q17")
}

/// `x=wall, S=start`, or `none`.
pub fn meanings(text: &str) -> Parsed<Vec<(String, Role)>> {
    named_values(text, '=', Role::parse, "a symbol, = and wall, floor, start, exit or dead")
}

choices!(MapView { Front = "front", Top = "top" });
choices!(
    /// What a symbol or a paint can be guessed to be, on a map or on a Life board.
    Role { Wall = "wall", Floor = "floor", Start = "start", Exit = "exit", Dead = "dead" }
);
choices!(Command {
    Render = "render", Export = "export", Life = "life", Compile = "compile", Play = "play", New = "new",
    Import = "import", Check = "check", Mystery = "mystery"
});
impl Command {
    pub fn makes_frames(self) -> bool {
        matches!(self, Self::Render | Self::Export | Self::Life)
    }
}

/// The file that a value of `palette` names, unless that is built in.
pub fn palette_file(value: &str) -> Option<&str> {
    Some(value).filter(|name| !["dungeon", "nes", "excel", "crayons", "auto"].contains(&&*name.to_lowercase()))
}

choices!(InputKind { Grid = "grid", Segments = "segments", Life = "life", Tiles = "tiles", Picture = "picture", Match = "match" });
choices!(Up { Y = "y", Z = "z" });

/// A game quantity such as health, ammunition or damage.
pub fn points<const MIN: u64, const MAX: u64>(text: &str) -> Parsed<i32> {
    whole::<MIN, MAX>(text).map(|points| points as i32)
}

/// A number on `TEXTURES`, or the name of some built-in art.
pub fn texture(text: &str) -> Parsed<usize> {
    let number = outdoors::number_of(text).or(count::<1, { TEXTURES as u64 }>(text).ok());
    number.ok_or_else(|| format!("{} is no texture's number or name", quoted(text)))
}

/// Numbers on `TEXTURES`, with spaces or commas between.
pub fn pictures(text: &str) -> Parsed<Vec<usize>> {
    text.split([' ', ',']).filter(|item| !item.is_empty()).map(count::<1, { TEXTURES as u64 }>).collect()
}

pub fn weapon_pictures(text: &str) -> Parsed<Vec<usize>> {
    pictures(text).and_then(|numbers| if numbers.len() == 4 { Ok(numbers) } else { expected(text, "four numbers") })
}

pub fn floor_texture(text: &str) -> Parsed<usize> {
    texture(text)
        .and_then(|number| if number == outdoors::SKY { Err("a floor cannot be the sky".into()) } else { Ok(number) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(200))]

        #[test]
        fn meanings_come_back_from_their_text(items in prop::collection::vec(("[,=x#🧱0-9]{1,3}", 0..Role::ALL.len()), 1..6)) {
            let items: Vec<(String, Role)> = items.into_iter().map(|(symbol, role)| (symbol, Role::ALL[role].0)).collect();
            let spelt: Vec<String> = items.iter().map(|(symbol, role)| format!("{symbol}={role}")).collect();
            prop_assert_eq!(meanings(&spelt.join(", ")), Ok(items));
        }
    }
}
