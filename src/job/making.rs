//! `new` and `import`, whose workbooks are the user's from the start; and the two edits that we make to a user's cells.

use std::path::Path;

use super::load::{self, Opened};
use super::{Job, idle};
use crate::author::sheets::{self, TextureGrid};
use crate::author::{self, Starter};
use crate::book::{self, At, Book};
use crate::files::Files;
use crate::import::picture::Animation;
use crate::import::tileset;
use crate::pixel::{Matcher, Palette, Picture};
use crate::problem::{Fault, Findings, Place, Problem, Result, counted};
use crate::run::Output;
use crate::scene::artwork::{Artwork, DEFAULT_TEXTURE_SIZE};
use crate::scene::matching::{Match, SCORE_CELL};
use crate::scene::maze::art::walls::WALLS;
use crate::scene::{Reading, Summary};
use crate::settings::{self, Command, Settings};
use crate::sink::xlsx::ordinary::{self, Pages};
use crate::sink::xlsx::{NewCell, NewValue, WorkbookWriter};

/// Gives a few words on what was made.
pub fn make(job: &Job, output: &Output, findings: &mut Findings) -> Result<String> {
    let settings = job.settings_over(Settings::default())?;
    let mut summary = Summary::default();
    let note_idle_flags = |input: &Summary, findings: &mut Findings| {
        idle::Run { job, input, settings: &settings, output: Some(output) }.note_idle_flags(findings);
    };
    if job.command == Command::New {
        note_idle_flags(&summary, findings);
        let kind = Starter::parse(&job.input.to_string_lossy())
            .map_err(|cause| Problem::call(cause, "like this: sheetcast new grid"))?;
        let pictures = job.pictures.iter().map(|path| Animation::File(job.disk.read(path)?, Place::file(path)).first());
        let pages = author::starter(kind, &settings, pictures.collect::<Result<_>>()?, findings)?;
        return write_new(pages, output);
    }
    let opened = load::open(&job.input, &job.files(), &settings, findings, &mut summary)?;
    note_idle_flags(&summary, findings);
    match opened {
        Opened::Pictures(animation) => {
            let (size, place) = (settings.tile.unwrap_or(DEFAULT_TEXTURE_SIZE), Place::file(&job.input));
            let tiles = tileset::cut(
                &animation,
                size,
                settings.spacing.unwrap_or(0),
                settings.margin.unwrap_or(0),
                &place,
                findings,
            )?;
            if output.is_into {
                return add_textures(&tiles, output, findings);
            }
            let palette =
                author::tiles::palette_for(&tiles, load::named_palette(&*job.disk, &settings, findings)?, findings);
            let layout = TextureGrid::for_size(size);
            let pages = move |workbook: &mut _| {
                sheets::textures(workbook, &tiles, layout, &palette)?;
                sheets::palette(workbook, &palette)?;
                sheets::config(workbook, &layout.settings())
            };
            write_new(Box::new(pages), output)
        }
        Opened::Foreign(_) if output.is_into => Err(Problem::call(
            "--into: only a picture of tiles can be added to a workbook",
            "write a level to a new one, with -o",
        )),
        Opened::Foreign(pages) => write_new(pages, output),
        _ => {
            let help = "import takes OBJ, WAD and TMX files and pictures of tiles; render, export and life take the rest as they are";
            Err(Place::file(&job.input).problem(Fault::Unreadable, "this is no kind of file that we import", help))
        }
    }
}

/// Writes a workbook that replaces nothing, short of `--force`.
fn write_new(pages: Pages, output: &Output) -> Result<String> {
    if !output.is_one_workbook() || output.is_into {
        return Err(Output::not_one_workbook());
    }
    // Whether it is ours does not matter here, since any file that is there is refused.
    let mut unjudged = output.clone();
    unjudged.force = true;
    let file = unjudged.create()?;
    if output.path.exists() && !output.force {
        return Err(output.place().problem(
            Fault::Refused,
            "a file is there already",
            "give -o another name, or replace it with --force",
        ));
    }
    ordinary::write(pages, file, &output.place())?.commit()?;
    Ok("a workbook to edit".into())
}

/// Adds pictures to a workbook's `TEXTURES`, after those that are there and in its own palette.
fn add_textures(tiles: &[Picture], output: &Output, findings: &mut Findings) -> Result<String> {
    let (existing, file) = output.existing()?;
    let book = Book::open(existing.bytes(), &output.place())?;
    let mut writer = WorkbookWriter::into_existing(existing, None, file)?;
    let (is_maze, mut settings) =
        (!book.has("TILES") && !book.has(crate::scene::matching::SHEET), Settings::of_book(&book, findings)?);
    let (is_first, stated) =
        (!book.has("TEXTURES"), [settings.texture_size, settings.textures_per_row].map(|setting| setting.is_some()));
    if is_first {
        let layout = TextureGrid::for_size(*settings.texture_size.get_or_insert(tiles[0].width()));
        settings.textures_per_row.get_or_insert(layout.per_row);
    }
    let mut reading =
        Reading { book: &book, settings: &settings, palette: None, findings, summary: &mut Summary::default() };
    let artwork = Artwork::read(&mut reading, if is_maze { Palette::dungeon } else { Palette::nes })?;
    Problem::first_of(std::mem::take(&mut findings.problems)).map_or(Ok(()), Err)?;
    if artwork.size != tiles[0].width() {
        findings.note(format!("the workbook's textures are {0}x{0}, so the tiles were scaled to that", artwork.size));
    }
    // In a map the numbers up to 9 are taken even where nothing is drawn: they are the built-in walls.
    let has_map = is_maze && crate::scene::maze::first_level(&book, &settings).is_ok();
    let first = artwork.count().max(if has_map { WALLS.len() } else { 0 }) + 1;
    let (layout, palette) = (TextureGrid { size: artwork.size, per_row: artwork.per_row }, artwork.palette.clone());
    let tiles: Vec<Picture> = tiles.iter().map(|tile| tile.fitted(layout.size, layout.size)).collect();
    let made = format!("{}, numbered {first} to {}", counted(tiles.len(), "texture"), first + tiles.len() - 1);
    if artwork.corner(first + tiles.len()).row as usize + layout.size > book::SHEET_ROWS as usize {
        return Err(output.place().too_large("the number of textures", "what a sheet holds", "import fewer"));
    }

    let missing =
        layout.settings().into_iter().zip(stated).filter(|(_, is_stated)| !is_stated).map(|(setting, _)| setting);
    if let Some(config) = book.find("CONFIG")? {
        let end = config.cells().last().map_or(0, |cell| cell.at.row + 1).max(if settings::is_positional(config) {
            11
        } else {
            0
        });
        let rows = missing.zip(end..).flat_map(|((name, value), row)| {
            [
                (At::new(row, 0), NewValue::Text(name.into())),
                (At::new(row, 1), NewValue::Number(value.parse().unwrap_or(0))),
            ]
        });
        let cells: Vec<NewCell> = rows.map(|(at, value)| NewCell { at, value, fill: None }).collect();
        if !cells.is_empty() {
            writer.set_cells("CONFIG", cells)?;
        }
    }
    if !is_first {
        let (mut matcher, mut cells) = (Matcher::new(&palette), vec![]);
        for (number, tile) in (first..).zip(&tiles) {
            let places = book::Rect::sized(artwork.corner(number), layout.size, layout.size).places();
            let painted = places.zip(tile.mapped(&mut matcher).pixels().to_vec()).filter(|&(_, colour)| colour != 0);
            cells.extend(painted.map(|(at, colour)| NewCell {
                at,
                value: NewValue::Number(colour.into()),
                fill: palette.colour(colour),
            }));
        }
        writer.set_cells("TEXTURES", cells)?;
    }
    let (needs_config, needs_palette) = (!book.has("CONFIG"), is_first && !book.has("PALETTE"));
    if is_first || needs_config {
        writer.write_pages(Box::new(move |workbook| {
            let blank = Picture::from_fn(layout.size, layout.size, |_, _| None);
            is_first
                .then(|| sheets::textures(workbook, &[vec![blank; first - 1], tiles].concat(), layout, &palette))
                .transpose()?;
            needs_palette.then(|| sheets::palette(workbook, &palette)).transpose()?;
            needs_config.then(|| sheets::config(workbook, &layout.settings())).transpose().map(drop)
        }))?;
    }
    writer.finish(findings)?.commit()?;
    Ok(made)
}

/// Puts the score in its cell, where the next game will find it.
pub fn save_score(workbook: &Path, game: &Match) -> Result<()> {
    let (existing, file) = Output::into_workbook(workbook).existing()?;
    let mut writer = WorkbookWriter::into_existing(existing, None, file)?;
    writer.set_cells(
        &game.table.sheet,
        vec![NewCell { at: SCORE_CELL, value: NewValue::Number(game.score), fill: None }],
    )?;
    writer.finish(&mut Findings::default())?.commit()
}
