//! A level of Doom as a workbook.

use std::collections::BTreeMap;

use super::{segments, sheets};
use crate::book::model::style::centred;
use crate::book::model::{Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::engine::maze::render::heights::light::{darkened, darkness};
use crate::engine::maze::sprite_list;
use crate::import::Record;
use crate::import::wad::{Art, DoomLevel, PLAYER_RADIUS, WALL_HEIGHT, spaced};
use crate::pixel::{Histogram, Matcher, Palette, Picture, Rgb};
use crate::schema::{CUTOUTS, HEIGHT_COLUMNS, MONSTERS, ROOMS, SEGMENTS, THINGS};

/// The width of the widest texture.
const SHELF_WIDTH: usize = 1024;
const GAP: usize = 2;
/// Typical viewing distances in cells: near, and across a room. Full light counts too, as the source of all shades.
const USUAL_DEPTHS: [f64; 2] = [1.5, 5.0];
const SHARE_IN_FULL_LIGHT: f64 = 0.5;
/// Darkness is rounded down to this step, which limits the number of candidate colours.
const DARKNESS_STEP: usize = 4;
/// The player cannot run here, so a door waits twice as long as in Doom.
const DOOR_WAIT_SECONDS: f64 = 8.0;

/// The chart of the plan takes six formulas for each wall, so a level that is only drawn has none.
pub fn workbook(level: DoomLevel, wall_height: Option<f64>, has_chart: bool) -> Workbook {
    let palette = if level.art.is_empty() { Palette::dungeon() } else { best_palette(&level.art) };
    let places = shelf_pack(&level.art);
    let cutout = |(number, (place, art)): (usize, (&Rect, &Art))| {
        let mut record = Record::default();
        record.set("Texture", number);
        record.set("Cells", place);
        record.set("Name", &art.name);
        record
    };
    let cutouts: Vec<Record> = (1..).zip(places.iter().zip(&level.art)).map(cutout).collect();
    let settings = [
        ("wall height", wall_height.unwrap_or(WALL_HEIGHT).to_string()),
        ("radius", PLAYER_RADIUS.to_string()),
        ("doom rules", "yes".into()),
        ("look", "textured".into()),
        ("fov", "75".into()),
        ("texture size", WALL_HEIGHT.to_string()),
        ("sky texture", level.sky.map(|number| number.to_string()).unwrap_or_default()),
        ("door wait", DOOR_WAIT_SECONDS.to_string()),
        ("weapon textures", spaced(&level.weapons)),
        ("status bar texture", spaced(&level.bar)),
        ("face textures", spaced(&level.faces)),
    ];
    let end = |row: &Record, column: &str| row.get(column).and_then(|text| text.parse().ok()).unwrap_or_default();
    let ends = |row: &Record| ["X1", "Y1", "X2", "Y2"].map(|column| end(row, column));

    let map_columns = [&SEGMENTS.columns[..4], &["Kind", "Texture"], &HEIGHT_COLUMNS.concat(), &["Needs"]].concat();
    let mut map = sheets::records("MAP", &map_columns, &level.lines);
    let chart_points = has_chart.then(|| {
        let walls: Vec<[f64; 4]> = level.lines.iter().map(ends).collect();
        segments::add_chart(&mut map, &walls, map_columns.len() as u32 + 1);
        segments::chart_points(&walls)
    });
    let tables = [
        map,
        sheets::records(ROOMS.sheet, &[&ROOMS.columns[..6], &["Tag"]].concat(), &level.rooms),
        sheets::records(
            THINGS.sheet,
            &[&THINGS.columns[..5], &["Gives", "Hangs", "Flat only"]].concat(),
            &level.things,
        ),
        sheets::records(MONSTERS.sheet, &[MONSTERS.columns, &MONSTERS.optional.concat()].concat(), &level.monsters),
        sheets::records(CUTOUTS.sheet, &[CUTOUTS.columns, &["Name"]].concat(), &cutouts),
        sheets::config(&settings),
    ];
    let textures = art_sheet(&level.art, &places, &palette);
    Workbook::of(tables.into_iter().chain(textures).chain([sheets::palette(&palette)]).chain(chart_points))
}

/// None if there is no art.
fn art_sheet(art: &[Art], places: &[Rect], palette: &Palette) -> Option<Worksheet> {
    let range = places.iter().copied().reduce(Rect::union)?;
    let mut sheet = Worksheet::new("TEXTURES");
    sheet.column_style = Some((range, centred().number_format(";;;").font_size(1)));
    sheet.square_cells(range, 3);
    sheets::colour_by_number(&mut sheet, range, palette, true);
    sheet.bitmap = vec![vec![0; range.width()]; range.height()];
    let mut matcher = Matcher::new(palette);
    for (Art { picture, .. }, Rect { first, last }) in art.iter().zip(places) {
        for (row, colours) in sheet.bitmap[first.row as usize..].iter_mut().zip(picture.mapped(&mut matcher).rows()) {
            row[first.col as usize..=last.col as usize].copy_from_slice(colours);
        }
    }
    Some(sheet)
}

/// Packs the pictures left to right, and starts a new shelf when one is full.
fn shelf_pack(art: &[Art]) -> Vec<Rect> {
    let (mut left, mut top, mut next_top) = (0, 0, 0);
    let place = |Art { picture, .. }: &Art| {
        if left + picture.width() > SHELF_WIDTH {
            (left, top) = (0, next_top);
        }
        let place = Rect::sized(At::default().plus(top, left), picture.width(), picture.height());
        (left, next_top) = (left + picture.width() + GAP, next_top.max(top + picture.height() + GAP));
        place
    };
    art.iter().map(place).collect()
}

/// The best colours for the lit art. A picture's weight is the square root of its area, so that rare ones count.
fn best_palette(all: &[Art]) -> Palette {
    /// The weight of a built-in sprite, such as the weapon, relative to a picture with an area of 1.
    const OUR_OWN_WEIGHT: f64 = 40.0;
    let mut histogram = Histogram::default();
    for Art { picture, areas, .. } in all {
        let total = areas.values().sum::<f64>().max(1.0);
        let mut weights = BTreeMap::from([(0, SHARE_IN_FULL_LIGHT * total.sqrt())]);
        for ((&light, area), depth) in areas.iter().flat_map(|lit| USUAL_DEPTHS.map(|depth| (lit, depth))) {
            let darkness = darkness(f64::from(light) / 256.0, depth) / DARKNESS_STEP * DARKNESS_STEP;
            *weights.entry(darkness).or_default() += area / total.sqrt() / USUAL_DEPTHS.len() as f64;
        }
        add_shades(&mut histogram, picture, &weights);
    }
    for picture in &sprite_list::pictures() {
        add_shades(&mut histogram, picture, &BTreeMap::from([(0, OUR_OWN_WEIGHT)]));
    }
    histogram.palette(&[Rgb::BLACK, Rgb::WHITE])
}

/// `weights` are by darkness.
fn add_shades(histogram: &mut Histogram, picture: &Picture, weights: &BTreeMap<usize, f64>) {
    /// A prime, so that the samples do not align with a pattern in the picture.
    const SAMPLING: usize = 7;
    /// A histogram counts in whole numbers.
    const PARTS: f64 = 1000.0;
    let mut colours: Vec<Rgb> = picture.pixels().iter().step_by(SAMPLING).flatten().copied().collect();
    colours.sort_unstable();
    for run in colours.chunk_by(|a, b| a == b) {
        for (&darkness, weight) in weights {
            histogram
                .add(darkened(run[0], darkness), (PARTS * weight * run.len() as f64 / colours.len() as f64) as u64 + 1);
        }
    }
}
