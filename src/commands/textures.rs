//! `import --into`: adding pictures to a workbook's `TEXTURES`, after those that are there.

use crate::book::model::{Value, Workbook};
use crate::book::{At, Book, Rect, SHEET_ROWS, Sheet};
use crate::engine::maze::art::walls::WALLS;
use crate::export::Output;
use crate::load::artwork::Artwork;
use crate::load::candidates::is_reserved;
use crate::load::options::Options;
use crate::load::{Reading, Summary};
use crate::pixel::{Matcher, Palette, Picture};
use crate::problem::{Diagnostics, Problem, Result, counted};
use crate::schema::MATCH_SHEET;
use crate::schema::TextureGrid;
use crate::settings::{self, Settings};
use crate::sink::xlsx::{NewCell, NewFill, WorkbookWriter};
use crate::templates::sheets;
use crate::vfs::GivenFiles;

/// Returns a short description of what was added.
pub fn add(tiles: &[Picture], output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<String> {
    let first = add_from(None, tiles, output, diagnostics)?;
    Ok(format!("{}, numbered {first} to {}", counted(tiles.len(), "texture"), first + tiles.len() - 1))
}

/// Returns the first new texture's number: `wanted`, or else the next free one.
pub fn add_from(
    wanted: Option<usize>,
    tiles: &[Picture],
    output: &Output<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<usize> {
    let (existing, file) = output.existing()?;
    let book = Book::open(existing.archive().contents().clone(), &output.place())?;
    let mut writer = WorkbookWriter::into_existing(existing, None, file)?;
    let stored = Settings::of_book(&book, diagnostics)?;
    let is_maze = !book.has("TILES") && !book.has(MATCH_SHEET);
    let artwork = read_artwork(&book, stored.clone(), tiles[0].width(), is_maze, diagnostics)?;
    if artwork.has_cutouts {
        let help = "draw it on TEXTURES, and add a row for it to CUTOUTS";
        return Err(output.place().sheet("CUTOUTS").wrong("pictures cannot be added to these cutouts", help));
    }
    let layout = TextureGrid { size: artwork.size, per_row: artwork.per_row };
    if layout.size != tiles[0].width() {
        diagnostics.note(format!("the workbook's textures are {0}x{0}, so the tiles were scaled to that", layout.size));
    }
    let tiles: Vec<Picture> = tiles.iter().map(|tile| tile.fitted(layout.size, layout.size)).collect();

    // In a map the numbers up to 9 are taken even where nothing is drawn: they are the built-in walls.
    let has_map = is_maze && book.names().any(|name| !is_reserved(name) && !book.is_output(name));
    let first = wanted.unwrap_or(artwork.count().max(if has_map { WALLS.len() } else { 0 }) + 1);
    if artwork.corner(first + tiles.len()).row as usize + layout.size > SHEET_ROWS as usize {
        return Err(output.place().too_large("the number of textures", "what a sheet holds", "import fewer"));
    }

    let (tiles, own_colours) = split_by_palette(tiles, &artwork, diagnostics);

    let config_cells = book.find("CONFIG")?.map(|config| missing_settings(config, &stored, layout)).unwrap_or_default();
    if !config_cells.is_empty() {
        writer.set_cells("CONFIG", config_cells)?;
        writer.ask_for_recalculation();
    }
    if book.has("TEXTURES") {
        writer.set_cells("TEXTURES", painted_cells(&tiles, &own_colours, first, &artwork))?;
        writer.ask_for_recalculation();
    }
    if !book.has("TEXTURES") || !book.has("CONFIG") {
        writer.write_sheets(missing_sheets(&book, tiles, &own_colours, first, layout, &artwork.palette))?;
    }
    writer.finish(diagnostics)?.commit()?;
    Ok(first)
}

/// A workbook with no textures yet gets a layout that suits tiles of this `side`.
fn read_artwork(
    book: &Book,
    mut settings: Settings,
    side: usize,
    is_maze: bool,
    diagnostics: &mut Diagnostics,
) -> Result<Artwork> {
    if !book.has("TEXTURES") {
        let layout = TextureGrid::for_size(*settings.texture_size.get_or_insert(side));
        settings.textures_per_row.get_or_insert(layout.per_row);
    }
    let mut reading = Reading {
        input: std::path::Path::new(""),
        book,
        files: &GivenFiles::default(),
        options: &Options::of(&settings),
        sheet: None,
        palette: None,
        diagnostics,
        summary: &mut Summary::default(),
    };
    let artwork = Artwork::read(&mut reading, if is_maze { Palette::dungeon } else { Palette::nes })?;
    Problem::first_of(std::mem::take(&mut diagnostics.problems)).map_or(Ok(artwork), Err)
}

/// The rows to add to `CONFIG`, so that the layout stays as it is however the sheet of textures grows.
fn missing_settings(config: &Sheet, stored: &Settings, layout: TextureGrid) -> Vec<NewCell> {
    let mut row = settings::first_free_row(config);
    let mut cells = vec![];
    for ((name, value), stated) in layout.settings().into_iter().zip([stored.texture_size, stored.textures_per_row]) {
        if stated.is_none() {
            for (col, text) in [(0, name), (1, &*value)] {
                cells.push(NewCell { at: At::new(row, col), value: Value::typed(text), fill: NewFill::Kept });
            }
            row += 1;
        }
    }
    cells
}

/// Splits tiles into texels that match the workbook's palette, stored as numbers, and the rest, stored as fills.
fn split_by_palette(
    tiles: Vec<Picture>,
    artwork: &Artwork,
    diagnostics: &mut Diagnostics,
) -> (Vec<Picture>, Vec<Picture>) {
    let only = |is_near: bool| {
        let pick = |tile: &Picture, x, y| tile.get(x, y).filter(|&colour| artwork.palette.has_near(colour) == is_near);
        let part = |tile: &Picture| Picture::from_fn(tile.width(), tile.height(), |x, y| pick(tile, x, y));
        tiles.iter().map(part).collect::<Vec<Picture>>()
    };
    let far = only(false);
    let mut far_colours = far.iter().flat_map(|tile| tile.pixels()).flatten().copied().peekable();
    if artwork.is_palette_chosen() && far_colours.peek().is_some() {
        diagnostics.note("the workbook's own palette lacks some of the tiles' colours, so they took the nearest");
        return (tiles, vec![]);
    }
    // A workbook has room for only so many different fills.
    let fills = Palette::fitted(far_colours);
    let as_fill = |colour| fills.colour(fills.nearest(colour)).unwrap_or(colour);
    (only(true), far.iter().map(|tile| tile.recoloured(as_fill)).collect())
}

fn painted_cells(tiles: &[Picture], own_colours: &[Picture], first: usize, artwork: &Artwork) -> Vec<NewCell> {
    let mut matcher = Matcher::new(&artwork.palette);
    let places = |number| Rect::sized(artwork.corner(number), artwork.size, artwork.size).places();
    let mut cells = vec![];
    for (number, tile) in (first..).zip(tiles) {
        for (at, &colour) in places(number).zip(tile.mapped(&mut matcher).pixels()) {
            if colour != 0 {
                cells.push(NewCell {
                    at,
                    value: Value::Number(colour.into()),
                    fill: artwork.palette.colour(colour).map_or(NewFill::Kept, NewFill::Solid),
                });
            }
        }
    }
    for (number, tile) in (first..).zip(own_colours) {
        for (at, &colour) in places(number).zip(tile.pixels()) {
            cells.extend(colour.map(|colour| NewCell { at, value: Value::Empty, fill: NewFill::Solid(colour) }));
        }
    }
    cells
}

fn missing_sheets(
    book: &Book,
    tiles: Vec<Picture>,
    own_colours: &[Picture],
    first: usize,
    layout: TextureGrid,
    palette: &Palette,
) -> Workbook {
    let mut missing = vec![];
    if !book.has("TEXTURES") {
        let blank = Picture::from_fn(layout.size, layout.size, |_, _| None);
        let mut textures = sheets::textures(&[vec![blank; first - 1], tiles].concat(), layout, palette);
        sheets::paint_textures(&mut textures, first, own_colours, layout);
        missing.push(textures);
        missing.extend((!book.has("PALETTE")).then(|| sheets::palette(palette)));
    }
    missing.extend((!book.has("CONFIG")).then(|| sheets::config(&layout.settings())));
    Workbook::of(missing)
}
