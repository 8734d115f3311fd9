//! From a file to a scene: telling what the file is, and handing it to the right reader.

use std::io::Read;
use std::path::Path;

use super::Job;
use crate::author;
use crate::book::region::Marks;
use crate::book::{self, Book, Format, text};
use crate::import::{obj, wad};
use crate::limits;
use crate::pixel::Palette;
use crate::problem::{Findings, Place, Result};
use crate::scene::life::Life;
use crate::scene::life::pattern::{self, Pattern};
use crate::scene::maze::grid::locate::{is_like_life, locate};
use crate::scene::maze::{self, Maze};
use crate::scene::{Reading, Summary};
use crate::settings::{Command, InputKind, Settings, Up};
use crate::sink::cannot_encode;
use crate::sink::xlsx::ordinary::{self, Pages};

#[derive(Clone)]
pub enum Source {
    Maze(Maze),
    Life(Life),
}

/// An input file, as far as its format goes.
pub enum Opened {
    Book(Box<Book>),
    Pattern(Pattern),
    /// Another tool's file, as the workbook that `import` makes of it.
    Foreign(Pages),
}

pub fn open(path: &Path, settings: &Settings, findings: &mut Findings) -> Result<Opened> {
    let (place, mut bytes) = (Place::file(path), book::read_file(path)?);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if bytes.starts_with(b"\x1f\x8b") {
        bytes = unzipped(&bytes, &place)?;
    }
    if bytes.is_empty() {
        return Err(place.wrong("the file is empty", "wait until it is saved, or start with: sheetcast new grid"));
    }
    if book::is_workbook(&bytes) {
        return Book::open(bytes.into(), &place).map(|book| Opened::Book(book.into()));
    }
    let floor_plan = |plan| Opened::Foreign(Box::new(move |workbook| author::segments::write(workbook, &plan)));
    if wad::is_wad(&bytes) || extension == "wad" {
        return wad::read(&bytes, settings.level.as_deref(), &place, findings).map(floor_plan);
    }
    let text = text::decode(&bytes, &place)?;
    if extension == "obj" || obj::is_obj(&text) {
        return obj::read(&text, path, settings.up == Some(Up::Z), findings).map(floor_plan);
    }
    if let Some(format) = pattern::Format::of(&text, &extension).filter(|_| settings.kind.is_none_or(|kind| kind == InputKind::Life)) {
        return Pattern::parse(&text, format, settings.rule.is_some(), &place).map(Opened::Pattern);
    }
    let book = Book::of_text(&text, extension == "cub", &place)?;
    let is_drawing = book.sheet("")?.rows().nth(1).is_some() && !text.trim_start().starts_with(['<', '{']);
    if ["xlsx", "xlsm", "xlsb", "xls", "ods"].contains(&&*extension) && !is_drawing {
        return Err(place.problem(crate::Fault::Unreadable, "this is not a workbook, whatever its name says", "open it in a spreadsheet program and save it as xlsx"));
    }
    Ok(Opened::Book(book.into()))
}

fn unzipped(packed: &[u8], place: &Place) -> Result<Vec<u8>> {
    let mut bytes = vec![];
    flate2::read::GzDecoder::new(packed).take(limits::PART_BYTES + 1).read_to_end(&mut bytes).map_err(|error| place.damaged(error))?;
    if bytes.len() as u64 > limits::PART_BYTES { Err(place.too_large("the unpacked size", "256 MB", "unpack it first")) } else { Ok(bytes) }
}

/// Reads the job's input. Problems that reading could go on past are left in `findings`.
pub fn load(job: &Job, findings: &mut Findings, summary: &mut Summary) -> Result<(Source, Settings)> {
    let (place, flags) = (Place::file(&job.input), job.settings_over(Settings::default())?);
    let mut is_foreign = false;
    let (book, pattern) = match open(&job.input, &flags, findings)? {
        Opened::Book(book) => (*book, None),
        Opened::Pattern(pattern) => (Book::of_sheets(vec![], Format::Text, &place), Some(pattern)),
        Opened::Foreign(pages) => {
            // Going by way of the workbook makes it certain that the file and its import draw the same.
            let bytes = ordinary::build(|workbook| pages(workbook.set_zip_compression_level(1)));
            is_foreign = true;
            (Book::open(bytes.map_err(|error| cannot_encode(&place, error))?.into(), &place)?, None)
        }
    };
    let mut settings = job.settings_over(Settings::of_book(&book, findings)?)?;
    settings.level.take_if(|_| is_foreign);
    let palette = named_palette(&settings)?;
    let mut reading = Reading { book: &book, settings: &settings, palette: palette.as_ref(), findings, summary };
    let is_life = pattern.is_some() || job.command == Command::Life;
    let kind = settings.kind.or(is_life.then_some(InputKind::Life)).or_else(|| kind_by_sheet_names(&book, &settings));
    let source = match kind {
        Some(InputKind::Life) => read_life(&mut reading, pattern)?,
        _ => {
            let (sheet, found) = maze::first_level(&book, &settings)?;
            let is_told = kind.is_some() || book.format == Format::Cub || sheet.name().and_then(maze::level_number).is_some() || wants_maze(&settings);
            if found == InputKind::Grid && !is_told && looks_like_life(sheet, &settings)? {
                reading.findings.note("took it for a Life board; --as grid makes it a map");
                read_life(&mut reading, None)?
            } else {
                reading.summary.kind = Some(found);
                Source::Maze(Maze::read(sheet, found, matches!(job.command, Command::Play | Command::Compile), &mut reading)?)
            }
        }
    };
    Ok((source, settings))
}

fn read_life(reading: &mut Reading<'_>, pattern: Option<Pattern>) -> Result<Source> {
    reading.summary.kind = Some(InputKind::Life);
    Life::read(reading, pattern).map(Source::Life)
}

fn kind_by_sheet_names(book: &Book, settings: &Settings) -> Option<InputKind> {
    let is_on = |name: &str| settings.sheet.as_deref().map_or(book.has(name), |sheet| book::same_name(sheet, name));
    let has_map = settings.sheet.is_none() && maze::USUAL_SHEETS.iter().any(|name| book.has(name));
    let is_generation = settings.sheet.as_deref().map_or(book.has("Population"), |sheet| crate::sink::Naming::of_sheet(sheet) == Some(crate::sink::Naming::Generations));
    let has_life_settings = settings.rule.is_some() || settings.edge.is_some() || settings.generations.is_some();
    (!has_map && (is_on("start") || is_generation || has_life_settings)).then_some(InputKind::Life)
}

/// Whether a setting was given that only a map has use for.
fn wants_maze(s: &Settings) -> bool {
    let symbols = [&s.wall, &s.floor, &s.start, &s.exit].iter().any(|list| list.is_some());
    symbols || s.pos.is_some() || s.heading.is_some() || s.look.is_some() || s.fov.is_some() || s.moves.is_some() || s.spin.or(s.tour).is_some()
}

fn looks_like_life(sheet: &book::Sheet, settings: &Settings) -> Result<bool> {
    let spread = book::spread_rows(sheet)?;
    let marks = Marks::new(spread.as_ref().unwrap_or(sheet), |_| false);
    let rect = settings.range.or_else(|| locate(&marks).unwrap_or_else(|_| marks.blocks(|cell| marks.has_value(cell)).first().map(|block| block.rect)));
    Ok(rect.is_some_and(|rect| is_like_life(&marks, rect)))
}

/// The palette that the `palette` setting names, unless that is `auto`.
pub fn named_palette(settings: &Settings) -> Result<Option<Palette>> {
    Ok(match settings.palette.as_deref().map(str::to_lowercase).as_deref() {
        None | Some("auto") => None,
        Some("dungeon") => Some(Palette::dungeon()),
        Some("nes") => Some(Palette::nes()),
        Some("excel") => Some(Palette::excel()),
        Some(_) => return Err(settings.wrong("palette", "no such palette", "give dungeon, nes, excel or auto")),
    })
}

/// What `sheetcast INPUT` alone should do with a file. If it cannot be read, `render` will say why.
pub fn obvious_command(input: &Path) -> Command {
    let mut summary = Summary::default();
    // Standard input can be read only once.
    if input.as_os_str() != "-" {
        let _ = load(&Job::render(input), &mut Findings::default(), &mut summary);
    }
    match summary.kind {
        Some(InputKind::Life) => Command::Life,
        _ => Command::Render,
    }
}
