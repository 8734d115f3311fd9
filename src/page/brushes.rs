//! What can be drawn on each kind of sheet, with the art that it stands for.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Serialize, Serializer};

use super::source::Source;
use crate::author::grid;
use crate::book::{Cell, Rect, Sheet, whole_number};
use crate::engine::life;
use crate::engine::maze::art::{outdoors, walls};
use crate::engine::maze::level::Kind;
use crate::engine::maze::sprite_list;
use crate::engine::story::{DealId, NO_DEAL};
use crate::load::artwork::Artwork;
use crate::load::maze::{Casting, Legend, Vocabulary, tinted};
use crate::pixel::{COLOURS, Palette, Picture, Rgb};
use crate::problem::Result;

/// Nobody picks from more, and a map read from a photograph has thousands of paints.
const MOST_MAP_BRUSHES: usize = 120;
/// A brush is shown no larger.
const ART_SIDE: usize = 32;

/// The first brush of every set is the one that rubs out.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Brush {
    pub label: String,
    pub text: String,
    /// None keeps a cell's fill, and an empty one clears it.
    pub fill: Option<String>,
    /// What stands for it where there is no room for art.
    pub colour: Option<String>,
    /// A square, as RGBA in Base64.
    #[serde(serialize_with = "serialize_art")]
    pub art: Option<Picture>,
    pub kind: Option<&'static str>,
    /// The number of its picture: on `TEXTURES`, or of a built-in wall.
    pub picture: Option<usize>,
    /// For a tile, whether most of its cells block the way.
    pub is_solid: bool,
}

fn serialize_art<S: Serializer>(art: &Option<Picture>, serializer: S) -> Result<S::Ok, S::Error> {
    let encoded = art.as_ref().map(|art| {
        let side = art.width().min(ART_SIDE);
        let rgba = |pixel: &Option<Rgb>| pixel.map_or([0; 4], |Rgb(red, green, blue)| [red, green, blue, 255]);
        STANDARD.encode(art.fitted(side, side).pixels().iter().flat_map(rgba).collect::<Vec<u8>>())
    });
    encoded.serialize(serializer)
}

fn cleared() -> Option<String> {
    Some(String::new())
}

fn eraser(label: &str, fill: Option<String>) -> Brush {
    Brush { label: label.to_owned(), fill, ..Brush::default() }
}

/// The map's own symbols, then those of its legend, then the usual ones.
pub fn for_map(source: &Source, sheet: &Sheet, has_thin_walls: bool) -> Result<Vec<Brush>> {
    let artwork = source.artwork()?;
    let mut vocabulary = source.with_reading(|reading| Vocabulary::read(reading, &artwork))?;
    let legend = source.with_reading(|reading| Legend::read(reading, &mut vocabulary, &artwork)).unwrap_or_default();
    let (species, story) = (&vocabulary.bestiary.species, &vocabulary.teller.story);
    let casting = Casting { artwork: &artwork, species, story };
    let map = source.map_on(sheet);
    let in_use = map.map_or(&[][..], |map| &map.symbols);
    // Where fills are painted by hand a brush must paint them too. Where rules colour the cells it must not.
    let is_painted = map.is_some_and(|map| sheet.within(map.range).any(|cell| cell.fill.is_some()));
    let fill_of = |paint: Option<Rgb>| is_painted.then(|| paint.map(|paint| paint.to_string()).unwrap_or_default());
    let sprites = sprite_list::pictures();
    let brush = |text: &str, kind: Kind, texture: Option<usize>, tint: Option<Rgb>| {
        let picture = texture.or((kind == Kind::Wall).then_some(1));
        let deal = legend.get(text).filter(|listed| listed.kind == kind).map_or(NO_DEAL, |listed| listed.deal);
        let art = art_of(kind, picture, deal, &casting, &sprites);
        let art = art.map(|art| tint.map_or(art.clone(), |tint| tinted(&art, tint)));
        // It has no number on TEXTURES until it is painted.
        let is_window = picture == Some(outdoors::WINDOW) || legend.get(text).is_some_and(|listed| listed.is_window);
        let word = if is_window { "window" } else { kind.name() };
        let name = match kind {
            Kind::Start => "the player",
            Kind::Monster(id) => &species[id.index()].name,
            _ => word,
        };
        Brush {
            label: format!("{name}{}", story.terms(&story.deals[deal])),
            text: text.to_owned(),
            fill: fill_of(None),
            colour: art.as_ref().and_then(Picture::main_colour).map(|colour| colour.to_string()),
            art,
            kind: Some(word),
            picture: picture.filter(|&number| number < outdoors::GRASS),
            is_solid: false,
        }
    };

    let mut usual: Vec<Brush> = vec![];
    for (text, label, colour) in grid::symbols() {
        let kind = Kind::of_letter(&text).unwrap_or(Kind::Wall);
        let is_replaced = match kind {
            Kind::Wall => has_thin_walls || source.settings.wall.is_some(),
            Kind::Door => has_thin_walls,
            Kind::Start => source.settings.start.is_some(),
            Kind::Exit => source.settings.exit.is_some(),
            _ => false,
        };
        if !is_replaced {
            usual.push(Brush {
                label,
                colour: Some(colour.to_string()),
                ..brush(&text, kind, text.parse().ok(), None)
            });
        }
    }
    let listed = legend.entries().iter().map(|(text, meaning)| brush(text, meaning.kind, meaning.texture, None));
    let drawn = in_use.iter().take(MOST_MAP_BRUSHES).map(|symbol| Brush {
        fill: fill_of(symbol.paint),
        ..brush(&symbol.text, symbol.kind, symbol.texture, symbol.tint)
    });

    // A map with no blank cell has a floor symbol of its own, and that is the one to rub out with.
    let floor = in_use.iter().find(|symbol| symbol.kind == Kind::Floor);
    let floor_fill = fill_of(floor.and_then(|floor| floor.paint));
    let floor_text = floor.map(|floor| floor.text.clone()).unwrap_or_default();
    let mut brushes = vec![Brush { text: floor_text, kind: Some("floor"), ..eraser("floor", floor_fill) }];
    for new in drawn.chain(listed) {
        let is_known = |known: &Brush| known.text == new.text && (known.fill == new.fill || !new.text.is_empty());
        match usual.iter().position(|usual| !new.text.is_empty() && usual.text.eq_ignore_ascii_case(&new.text)) {
            Some(index) if usual[index].kind == new.kind => {
                let old = std::mem::take(&mut usual[index]);
                let label = if old.picture == new.picture { old.label } else { new.label.clone() };
                usual[index] = Brush { label, colour: old.colour, ..new };
            }
            Some(index) => {
                usual.remove(index);
                brushes.push(new);
            }
            None if brushes.iter().any(is_known) => {}
            None => brushes.push(new),
        }
    }
    brushes.extend(usual);
    Ok(brushes)
}

fn art_of(
    kind: Kind,
    picture: Option<usize>,
    deal: DealId,
    casting: &Casting<'_>,
    sprites: &[Picture],
) -> Option<Picture> {
    let own = picture.and_then(|number| casting.artwork.texture(number)).cloned();
    match kind {
        Kind::Floor | Kind::Start => None,
        Kind::Wall | Kind::Door => {
            own.or_else(|| outdoors::picture(picture?)).or_else(|| Some(picture.map_or_else(walls::door, walls::wall)))
        }
        _ => {
            let made = casting.own_pictures(kind, picture, casting.gift_name(deal)).into_iter().next();
            own.or(made).or_else(|| sprites.get(sprite_list::of_kind(casting.look_alike(kind))).cloned())
        }
    }
}

/// A dead and a live cell, marked the way that the board marks them; or each state, if the rule has more.
pub fn for_board(sheet: &Sheet, board: Option<Rect>, of_states: &[Rgb]) -> Vec<Brush> {
    let cells = || board.into_iter().flat_map(|board| sheet.within(board));
    let is_dead = |cell: &&Cell| ["", "0", "."].contains(&sheet.text(cell));
    let dead_text = || cells().filter(is_dead).map(|cell| sheet.text(cell)).max().unwrap_or_default().to_owned();
    if of_states.len() > 2 {
        let states = of_states.iter().enumerate().skip(1).map(|(state, colour)| Brush {
            label: format!("state {state}"),
            text: state.to_string(),
            colour: Some(colour.to_string()),
            ..Brush::default()
        });
        return [Brush { text: dead_text(), ..eraser("a dead cell", None) }].into_iter().chain(states).collect();
    }
    let mark = cells().find(|cell| !is_dead(cell)).map(|cell| sheet.text(cell));
    let mut paints: HashMap<Option<Rgb>, usize> = HashMap::new();
    for at in board.into_iter().flat_map(Rect::places).filter(|_| mark.is_none()) {
        *paints.entry(sheet.get(at).and_then(|cell| cell.fill)).or_default() += 1;
    }
    let mut paints: Vec<_> =
        paints.into_iter().map(|(paint, count)| (count, paint.map(|paint| paint.to_string()))).collect();
    paints.sort();
    let live = Brush {
        label: "a live cell".into(),
        colour: Some(of_states.get(1).unwrap_or(&life::colours::ALIVE).to_string()),
        ..Brush::default()
    };
    match &paints[..] {
        [(_, Some(rare)), .., (_, common)] | [(_, common @ None), .., (_, Some(rare))] => vec![
            eraser("a dead cell", common.clone().or_else(cleared)),
            Brush { fill: Some(rare.clone()), colour: Some(rare.clone()), ..live },
        ],
        _ => vec![
            Brush { text: dead_text(), ..eraser("a dead cell", None) },
            Brush { text: mark.unwrap_or("1").to_owned(), ..live },
        ],
    }
}

pub fn for_tiles(artwork: &Artwork, sheet: &Sheet) -> Vec<Brush> {
    let mut solid_lead: HashMap<usize, i64> = HashMap::new();
    for code in sheet.cells().iter().filter_map(|cell| whole_number(sheet.text(cell))) {
        *solid_lead.entry(code as usize / 10).or_default() += if code % 10 == 0 { 1 } else { -1 };
    }
    let tile = |number: usize| {
        let art = artwork.texture(number)?;
        let is_solid = solid_lead.get(&number).is_some_and(|&lead| lead > 0);
        Some(Brush {
            label: format!("tile {number}"),
            text: (number * 10 + usize::from(!is_solid)).to_string(),
            colour: art.main_colour().map(|colour| colour.to_string()),
            art: Some(art.clone()),
            picture: Some(number),
            is_solid,
            ..Brush::default()
        })
    };
    [eraser("nothing", None)].into_iter().chain((1..=artwork.count()).filter_map(tile)).collect()
}

/// With `has_numbers`, a cell holds its colour's number. With `has_fills`, it is filled with the colour.
pub fn for_colours(palette: &Palette, has_numbers: bool, has_fills: bool) -> Vec<Brush> {
    let colours = (1..).zip(palette.colours()).map(|(number, colour): (u8, _)| Brush {
        label: format!("colour {number}"),
        text: if has_numbers { number.to_string() } else { String::new() },
        fill: has_fills.then(|| colour.to_string()),
        colour: Some(colour.to_string()),
        ..Brush::default()
    });
    [eraser("transparent", cleared().filter(|_| has_fills))].into_iter().chain(colours).collect()
}

/// The painting's own colours, and then as many of the `usual` ones as there is room for.
pub fn for_painting(sheet: &Sheet, usual: &Palette) -> Vec<Brush> {
    let own = Palette::fitted(sheet.cells().iter().filter_map(|cell| cell.shown));
    let more = usual.colours().iter().filter(|colour| !own.colours().contains(colour));
    let colours = own.colours().iter().chain(more).copied().take(COLOURS).collect();
    for_colours(&Palette::of(colours), false, true)
}
