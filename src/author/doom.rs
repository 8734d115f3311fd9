//! A level of Doom as a workbook.
//!
//! Its art is two million cells, which take seconds to write as a file and read back. So the same tables can also be
//! made into sheets directly, for drawing the WAD itself.

use std::collections::BTreeMap;

use rust_xlsxwriter::Workbook;

use super::heights::{LINE_COLUMNS, ROOM_COLUMNS};
use super::{segments, sheets};
use crate::book::{Allowance, At, Book, Cell, Format, Origin, Rect, Sheet, SheetBuilder};
use crate::engine::maze::render::heights::light::{darkened, darkness};
use crate::engine::maze::sprite_list;
use crate::import::wad::{Art, DoomLevel, PLAYER_RADIUS, WALL_HEIGHT};
use crate::import::{Record, columns};
use crate::pixel::{Frame, Histogram, Matcher, Palette, Picture, Rgb};
use crate::problem::{Place, Result};
use crate::sink::xlsx::ordinary::{Typing, Written};

/// That of the widest texture.
const SHELF_WIDTH: usize = 1024;
const GAP: usize = 2;
/// In cells: near, and across a room. Art is also kept as it is in full light, which all its shades are made from.
const USUAL_DEPTHS: [f64; 2] = [1.5, 5.0];
const SHARE_IN_FULL_LIGHT: f64 = 0.5;
/// Darknesses this near count as one, which keeps the colours to choose among few.
const DARKNESS_STEP: usize = 4;
/// The player cannot run here, so a door waits twice as long as in Doom.
const DOOR_WAIT_SECONDS: f64 = 8.0;

struct Table {
    name: &'static str,
    columns: Vec<&'static str>,
    rows: Vec<Record>,
}

pub struct DoomBook {
    /// `MAP` first.
    tables: Vec<Table>,
    settings: Vec<(&'static str, String)>,
    palette: Palette,
    /// Each picture, with its place on `TEXTURES`.
    art: Vec<(Rect, Frame)>,
}

impl DoomBook {
    pub fn new(level: DoomLevel, wall_height: Option<f64>) -> Self {
        let palette = if level.art.is_empty() { Palette::dungeon() } else { best_palette(&level.art) };
        let mut matcher = Matcher::new(&palette);
        let places = shelved(&level.art);
        let art =
            places.iter().zip(&level.art).map(|(&place, art)| (place, art.picture.mapped(&mut matcher))).collect();
        let cutout = |(number, (place, art)): (usize, (&Rect, &Art))| {
            let mut record = Record::default();
            record.set("Texture", number);
            record.set("Cells", place);
            record.set("Name", &art.name);
            record
        };
        let cutouts = (1..).zip(places.iter().zip(&level.art)).map(cutout).collect();
        let table = |name, columns: &[&[&'static str]], rows| Table { name, columns: columns.concat(), rows };
        let tables = vec![
            table("MAP", &[&["X1", "Y1", "X2", "Y2", "Kind", "Texture"], &LINE_COLUMNS, &["Needs"]], level.lines),
            table("ROOMS", &[&ROOM_COLUMNS, &["Tag"]], level.rooms),
            table("THINGS", &[&segments::THING_COLUMNS[..5], &["Gives", "Hangs"]], level.things),
            table("MONSTERS", &[&columns::MONSTER, &columns::POSES[1..]], level.monsters),
            table("CUTOUTS", &[&["Texture", "Cells", "Name"]], cutouts),
        ];
        let settings = vec![
            ("wall height", wall_height.unwrap_or(WALL_HEIGHT).to_string()),
            ("radius", PLAYER_RADIUS.to_string()),
            ("doom rules", "yes".into()),
            ("look", "textured".into()),
            ("fov", "75".into()),
            ("texture size", WALL_HEIGHT.to_string()),
            ("sky texture", level.sky.map(|number| number.to_string()).unwrap_or_default()),
            ("door wait", DOOR_WAIT_SECONDS.to_string()),
        ];
        Self { tables, settings, palette, art }
    }

    pub fn write(&self, workbook: &mut Workbook) -> Written {
        let map = &self.tables[0];
        let end = |row: &Record, column: &str| row.get(column).and_then(|text| text.parse().ok()).unwrap_or_default();
        let walls =
            map.rows.iter().map(|row| ["X1", "Y1", "X2", "Y2"].map(|column| end(row, column))).collect::<Vec<_>>();
        for table in &self.tables {
            let sheet = sheets::records(workbook, table.name, &table.columns, &table.rows)?;
            if table.name == map.name {
                segments::add_chart(sheet, &walls, map.columns.len() as u16 + 1)?;
            }
        }
        sheets::config(workbook, &self.settings)?;
        if let Some(range) = self.art.iter().map(|(place, _)| *place).reduce(Rect::union) {
            let sheet = workbook.add_worksheet().set_name("TEXTURES")?;
            // The art is written from A1, wherever its first picture is.
            let range = range.union(Rect::cell(At::default()));
            sheet.set_column_range_format(
                0,
                range.last.col as u16,
                &sheets::texture_format().set_num_format(";;;").set_font_size(1),
            )?;
            sheet.square_cells(range, 3)?;
            sheets::colour_by_number(sheet, range, &self.palette, true)?;
            for (at, colour) in self.texels() {
                sheet.write_number(at.row, at.col as u16, colour)?;
            }
        }
        sheets::palette(workbook, &self.palette)?;
        segments::chart_points(workbook, &walls)
    }

    /// The cells that [`Self::write`] gives, as far as they are read.
    pub fn book(&self, place: &Place) -> Result<Book> {
        let allowance = Allowance::for_own_draft();
        let sheet_of = |name: &str, rows: &mut dyn Iterator<Item = Vec<&str>>| -> Result<Sheet> {
            let mut builder = SheetBuilder::new(place.sheet(name), &allowance);
            for (row, texts) in (0..).zip(rows) {
                for (col, text) in (0..).zip(texts).filter(|(_, text)| !text.is_empty()) {
                    builder.push(At::new(row, col), text, None, Origin::Typed)?;
                }
            }
            Ok(builder.finish())
        };
        let mut sheets = vec![];
        for Table { name, columns, rows } in &self.tables {
            let rows =
                rows.iter().map(|row| columns.iter().map(|column| row.get(column).unwrap_or_default()).collect());
            sheets.push(sheet_of(name, &mut [columns.clone()].into_iter().chain(rows))?);
        }
        sheets.push(sheet_of("CONFIG", &mut self.settings.iter().map(|(name, value)| vec![*name, value]))?);
        let colours: Vec<String> = self.palette.colours().iter().map(Rgb::to_string).collect();
        sheets.push(sheet_of("PALETTE", &mut colours.chunks(8).map(|row| row.iter().map(String::as_str).collect()))?);
        let mut textures = SheetBuilder::new(place.sheet("TEXTURES"), &allowance);
        let texts: Vec<_> = (0..=colours.len()).map(|number| textures.intern(&number.to_string())).collect();
        for (at, colour) in self.texels() {
            textures.push_cell(Cell { at, text: texts[usize::from(colour)], ..Cell::default() })?;
        }
        sheets.push(textures.finish());
        Ok(Book::of_sheets(sheets, Format::Xlsx, &allowance, place))
    }

    /// All but the transparent ones, in reading order.
    fn texels(&self) -> impl Iterator<Item = (At, u8)> {
        let rows = self.art.chunk_by(|(a, _), (b, _)| a.first.row == b.first.row).flat_map(|shelf| {
            let height = shelf.iter().map(|(place, _)| place.height()).max().unwrap_or(0);
            (0..height).flat_map(move |y| {
                shelf.iter().filter_map(move |(place, frame)| Some((place.first.plus(y, 0), frame.rows().nth(y)?)))
            })
        });
        let texels =
            rows.flat_map(|(first, row)| row.iter().enumerate().map(move |(x, &colour)| (first.plus(0, x), colour)));
        texels.filter(|&(_, colour)| colour != 0)
    }
}

/// Side by side, and on another shelf once one is full.
fn shelved(art: &[Art]) -> Vec<Rect> {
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

/// The best colours for the art as it is lit. A picture counts by the root of its area, so that a rare one has a say.
fn best_palette(all: &[Art]) -> Palette {
    /// Of our weapon and the like, beside a picture with an area of one.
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
    /// A prime, so that the texels looked at are in no pattern of the picture's.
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
