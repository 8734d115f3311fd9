//! What can be drawn on each kind of sheet, with the art that it stands for.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Serialize, Serializer};

use super::editor::find_table;
use super::source::Source;
use crate::book::table::{Row, Table};
use crate::book::{Cell, Rect, Sheet, whole_number};
use crate::engine::game::story::{InteractionId, NO_INTERACTION};
use crate::engine::life;
use crate::engine::maze::art::{outdoors, walls};
use crate::engine::maze::level::Kind;
use crate::engine::maze::sprite_list;
use crate::load::Summary;
use crate::load::artwork::Artwork;
use crate::load::maze::{Legend, SpriteResolver, Vocabulary, fixed_symbols, tinted};
use crate::load::options::Options;
use crate::pixel::{Palette, Picture, Rgb};
use crate::problem::Result;
use crate::schema::LEGEND;
use crate::templates::grid;

/// More brushes would be unusable, and a map read from a photograph has thousands of fill colours.
const MAX_MAP_BRUSHES: usize = 120;
/// The largest size at which a brush's art is shown.
const ART_SIDE: usize = 32;

/// The first brush of every set is the one that rubs out.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Brush {
    pub label: String,
    pub text: String,
    /// None keeps a cell's fill, and an empty one clears it.
    pub fill: Option<String>,
    /// The colour to show when cells are too small for art.
    pub colour: Option<String>,
    pub art: Option<Art>,
    pub kind: Option<&'static str>,
    /// Its kind as `LEGEND` spells it, which for a monster is its name.
    #[serde(skip)]
    pub legend_kind: String,
    /// The number of its picture: on `TEXTURES`, or of a built-in wall.
    pub picture: Option<usize>,
    /// Its row on `LEGEND`.
    pub row: Option<u32>,
    /// For a tile, whether most of its cells block the way.
    pub is_solid: bool,
}

/// A small picture. The page gets it as a square, as RGBA in Base64.
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Art(#[cfg_attr(test, ts(type = "string"))] pub Picture);

impl Serialize for Art {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let side = self.0.width().min(ART_SIDE);
        let rgba = |pixel: &Option<Rgb>| pixel.map_or([0; 4], |Rgb(red, green, blue)| [red, green, blue, 255]);
        let bytes: Vec<u8> = self.0.fitted(side, side).pixels().iter().flat_map(rgba).collect();
        STANDARD.encode(bytes).serialize(serializer)
    }
}

/// A symbol's row on `LEGEND`, even if that has a mistake. Case is ignored, unless a row has it in this case.
pub fn row_of<'a>(legend: &'a Table<'a>, symbol: &str) -> Option<Row<'a>> {
    let with_symbol = |is_same: fn(&str, &str) -> bool| legend.rows().find(|row| is_same(row.text("Symbol"), symbol));
    with_symbol(|one, other| one == other)
        .or_else(|| with_symbol(str::eq_ignore_ascii_case))
        .filter(|_| !symbol.is_empty())
}

fn eraser(label: &str, fill: Option<String>) -> Brush {
    Brush { label: label.to_owned(), fill, ..Brush::default() }
}

/// The map's own symbols, then those of its legend, then the usual ones.
pub fn for_map(source: &Source, sheet: &Sheet, has_thin_walls: bool) -> Result<Vec<Brush>> {
    let artwork = source.artwork()?;
    let mut vocabulary = source.with_reading(|reading| Vocabulary::read(reading, &artwork))?;
    let legend = source.with_reading(|reading| Legend::read(reading, &mut vocabulary, &artwork)).unwrap_or_default();
    let (species, story) = (&vocabulary.species_table.species, &vocabulary.story_builder.story);
    let casting = SpriteResolver { artwork: &artwork, species, story };
    let map = source.map_on(sheet);
    let in_use = map.map_or(&[][..], |map| &map.symbols);
    // Where fills are painted by hand a brush must paint them too. Where rules colour the cells it must not.
    let is_painted = map.is_some_and(|map| sheet.within(map.range).any(|cell| cell.fill.is_some()));
    let fill_of = |paint: Option<Rgb>| is_painted.then(|| paint.map(|paint| paint.to_string()).unwrap_or_default());
    let (sprites, rows) = (sprite_list::pictures(), find_table(&source.book, &LEGEND));
    let brush = |text: &str, kind: Kind, texture: Option<usize>, tint: Option<Rgb>| {
        let of_species = if let Kind::Monster(id) = kind { species[id.index()].textures[0] } else { None };
        let picture = texture.or(of_species).or((kind == Kind::Wall).then_some(1));
        let listed = legend.get(text).filter(|listed| listed.kind == kind);
        let interaction = listed.map_or(NO_INTERACTION, |listed| listed.interaction);
        let tint = tint.or(listed.filter(|_| kind == Kind::Door).and_then(|door| vocabulary.lock_colour(door)));
        let art = art_of(kind, picture, interaction, &casting, &sprites);
        let art = art.map(|art| tint.map_or(art.clone(), |tint| tinted(&art, tint)));
        // A window has no number on TEXTURES until it is painted.
        let is_window = picture == Some(outdoors::WINDOW) || legend.get(text).is_some_and(|listed| listed.is_window);
        let word = if is_window { "window" } else { kind.name() };
        let name = match kind {
            Kind::Start => "the player",
            Kind::Monster(id) => &species[id.index()].name,
            _ => word,
        };
        Brush {
            label: legend
                .name_of(text)
                .map_or_else(|| format!("{name}{}", story.terms(&story.interactions[interaction])), str::to_owned),
            row: rows.as_ref().and_then(|rows| row_of(rows, text)).map(|row| row.at("").row),
            text: text.to_owned(),
            fill: fill_of(None),
            colour: art.as_ref().and_then(Picture::main_colour).map(|colour| colour.to_string()),
            art: art.map(Art),
            kind: Some(word),
            legend_kind: if kind.is_monster() { name } else { word }.to_owned(),
            picture: picture.filter(|&number| number < outdoors::GRASS),
            is_solid: false,
        }
    };

    let symbols = Options::of(&source.settings).symbols;
    // A symbol keeps its brush when its last cell is rubbed out.
    let locked: Vec<(&str, Option<Rgb>, Kind)> = fixed_symbols(&symbols, sheet, &source.book).collect();
    let is_taken = |text: &str, kind: Kind| {
        let drawn = in_use.iter().map(|symbol| (&*symbol.text, symbol.kind));
        let mut all = drawn.chain(locked.iter().map(|&(text, _, kind)| (text, kind)));
        all.any(|(own, own_kind)| own.eq_ignore_ascii_case(text) && own_kind != kind)
    };
    let has_guns = !source.is_from_above() && source.settings.player_weapon != Some(0);
    let mut usual: Vec<Brush> = vec![];
    for (text, label, colour) in grid::symbols() {
        let kind = Kind::of_letter(&text).unwrap_or(Kind::Wall);
        let is_replaced = match kind {
            // From above, the workbook's first pictures are seldom walls.
            Kind::Wall if source.is_from_above() && legend.entries().iter().any(|(_, own)| own.kind == kind) => true,
            Kind::Wall => has_thin_walls || source.settings.wall.is_some(),
            Kind::Ammo | Kind::Shotgun | Kind::Monster(_) => !has_guns,
            Kind::Door => has_thin_walls,
            Kind::Start => source.settings.start.is_some(),
            Kind::Exit => source.settings.exit.is_some(),
            _ => false,
        };
        let is_guessed_otherwise = is_taken(&text, kind);
        // The word for a start or an exit works where its letter means something else.
        let text =
            if is_guessed_otherwise && matches!(kind, Kind::Start | Kind::Exit) { kind.name().into() } else { text };
        if !is_replaced && !is_taken(&text, kind) {
            usual.push(Brush {
                label,
                colour: Some(colour.to_string()),
                ..brush(&text, kind, text.parse().ok(), None)
            });
        }
    }
    let listed = legend.entries().iter().map(|(text, meaning)| brush(text, meaning.kind, meaning.texture, None));
    let painted = |paint: Option<Rgb>, plain: Brush| {
        let colour = paint.map(|paint| paint.to_string());
        let label = if paint.is_some() && plain.kind == Some("floor") { "painted floor".into() } else { plain.label };
        Brush { label, fill: colour.clone().or(fill_of(None)), colour: plain.colour.or(colour), ..plain }
    };
    let drawn = in_use.iter().take(MAX_MAP_BRUSHES).map(|symbol| {
        painted(symbol.paint.filter(|_| is_painted), brush(&symbol.text, symbol.kind, symbol.texture, symbol.tint))
    });
    let rubbed_out = locked
        .iter()
        .take(MAX_MAP_BRUSHES)
        .map(|&(text, paint, kind)| painted(paint, brush(text, kind, None, paint.filter(|_| kind == Kind::Wall))));
    let rubbed_out =
        rubbed_out.filter(|new| !in_use.iter().any(|symbol| !new.text.is_empty() && symbol.text == new.text));

    // A map with no blank cell has its own floor symbol, which the eraser must write.
    let floor = in_use.iter().find(|symbol| symbol.kind == Kind::Floor);
    let floor_fill = fill_of(floor.and_then(|floor| floor.paint));
    let floor_text = floor.map(|floor| floor.text.clone()).unwrap_or_default();
    let mut brushes = vec![Brush { text: floor_text, kind: Some("floor"), ..eraser("floor", floor_fill) }];
    for new in drawn.chain(rubbed_out).chain(listed) {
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
    // The legend's order is the same on every level, whatever is drawn there.
    brushes[1..].sort_by_key(|brush| brush.row);
    brushes.extend(usual);
    Ok(brushes)
}

fn art_of(
    kind: Kind,
    picture: Option<usize>,
    interaction: InteractionId,
    casting: &SpriteResolver<'_>,
    sprites: &[Picture],
) -> Option<Picture> {
    let own = picture.and_then(|number| casting.artwork.texture(number)).cloned();
    match kind {
        Kind::Floor => None,
        Kind::Start => own,
        Kind::Wall | Kind::Door => {
            own.or_else(|| outdoors::picture(picture?)).or_else(|| Some(picture.map_or_else(walls::door, walls::wall)))
        }
        _ => {
            let made = casting.own_pictures(kind, picture, casting.first_item_name(interaction)).into_iter().next();
            own.or(made).or_else(|| sprites.get(sprite_list::of_kind(casting.look_alike(kind))).cloned())
        }
    }
}

/// A dead and a live cell, marked the way that the board marks them; or each state, if the rule has more.
pub fn for_board(sheet: &Sheet, board: Option<Rect>, summary: &Summary) -> Vec<Brush> {
    let of_states = &summary.state_colours;
    let (dead_paints, dead_symbols): (Vec<&str>, Vec<&str>) =
        summary.meanings.iter().map(|dead| &*dead.symbol).partition(|dead| dead.starts_with('#') && dead.len() > 1);
    let cells = || board.into_iter().flat_map(|board| sheet.within(board));
    let is_dead = |&cell: &Cell| ["", "0", "."].iter().chain(&dead_symbols).any(|&dead| dead == sheet.text(cell));
    let dead_text = || {
        let in_use = || cells().filter(is_dead).map(|cell| sheet.text(cell)).max();
        dead_symbols.first().copied().or_else(in_use).unwrap_or_default().to_owned()
    };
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
    let dead_paint = dead_paints.first().copied().unwrap_or_default();
    let mut paints: HashMap<String, usize> = HashMap::new();
    for paint in cells().filter(|_| mark.is_none()).filter_map(Cell::paint) {
        *paints.entry(paint.to_string()).or_default() += 1;
    }
    paints.remove(dead_paint);
    let live_paint = paints.into_iter().map(|(paint, count)| (count, paint)).max();
    let live = Brush {
        label: "a live cell".into(),
        colour: Some(of_states.get(1).unwrap_or(&life::colours::ALIVE).to_string()),
        ..Brush::default()
    };
    match live_paint {
        Some((_, paint)) => vec![
            eraser("a dead cell", Some(dead_paint.to_owned())),
            Brush { fill: Some(paint.clone()), colour: Some(paint), ..live },
        ],
        None => vec![
            Brush { text: dead_text(), ..eraser("a dead cell", None) },
            Brush { text: mark.unwrap_or("1").to_owned(), ..live },
        ],
    }
}

/// A tile's brush is solid if most uses of that tile, on all the world's maps, are solid.
pub fn for_tiles(artwork: &Artwork, source: &Source) -> Vec<Brush> {
    let maps = source.summary.maps.iter().filter_map(|map| Some((source.book.sheet(&map.sheet).ok()?, map.range)));
    let mut solid_votes: HashMap<usize, i64> = HashMap::new();
    for code in maps.flat_map(|(sheet, range)| sheet.within(range).filter_map(|cell| whole_number(sheet.text(cell)))) {
        *solid_votes.entry(code as usize / 10).or_default() += if code % 10 == 0 { 1 } else { -1 };
    }
    let key = source.book.find("KEY").ok().flatten();
    let key = key.and_then(|sheet| Table::with_header(sheet, None, &["Texture", "What it is"], 2));
    let name_of = |number: usize| {
        let row = key.as_ref()?.rows().find(|row| whole_number(row.text("Texture")) == Some(number as u64))?;
        row.has("What it is").then(|| row.text("What it is"))
    };
    let tile = |number: usize| {
        let art = artwork.texture(number)?;
        // A picture with holes that is on no map is a sprite's.
        if art.pixels().contains(&None) && !solid_votes.contains_key(&number) {
            return None;
        }
        let is_solid = solid_votes.get(&number).is_some_and(|&votes| votes > 0);
        Some(Brush {
            label: name_of(number).map_or(format!("tile {number}"), |name| format!("{name} (tile {number})")),
            text: (number * 10 + usize::from(!is_solid)).to_string(),
            colour: art.main_colour().map(|colour| colour.to_string()),
            art: Some(Art(art.clone())),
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
    [eraser("transparent", has_fills.then(String::new))].into_iter().chain(colours).collect()
}

/// The `usual` colours, which keep their places, and then the painting's own.
pub fn for_painting(sheet: &Sheet, usual: &Palette) -> Vec<Brush> {
    let own = Palette::fitted(sheet.cells().filter_map(|cell| cell.shown));
    let more = own.colours().iter().filter(|colour| !usual.colours().contains(colour)).map(|colour| Brush {
        label: colour.to_string(),
        fill: Some(colour.to_string()),
        colour: Some(colour.to_string()),
        ..Brush::default()
    });
    for_colours(usual, false, true).into_iter().chain(more).collect()
}
