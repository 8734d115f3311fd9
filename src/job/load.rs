//! From a file to a scene: telling what the file is, and handing it to the right reader.

use std::io::Read;
use std::path::Path;

use super::{Job, idle};
use crate::author;
use crate::book::region;
use crate::book::{self, Allowance, Book, Format, Naming, text};
use crate::files::{Files, SharedFiles};
use crate::import::picture::{self, Animation};
use crate::import::{FloorPlan, obj, tmx, wad};
use crate::limits;
use crate::pixel::Palette;
use crate::problem::{Findings, Place, Result};
use crate::scene::life::Life;
use crate::scene::life::pattern::{self, Pattern};
use crate::scene::matching::{self, Match};
use crate::scene::maze::grid::locate::{is_like_life, locate};
use crate::scene::maze::{self, Maze};
use crate::scene::picture::Slides;
use crate::scene::tiles::Tiles;
use crate::scene::{Reading, Summary};
use crate::settings::{Command, InputFormat, InputKind, Settings, Up};
use crate::sink::xlsx::Ownership;
use crate::sink::xlsx::ordinary::{self, Pages};

#[derive(Clone)]
pub enum Source {
    Maze(Maze),
    Life(Life),
    Tiles(Tiles),
    Match(Match),
    Pictures(Slides),
}

/// An input file, as far as its format goes.
pub enum Opened {
    Book(Box<Book>),
    Pattern(Pattern),
    Pictures(Animation),
    /// Another tool's file, as the workbook that `import` makes of it.
    Foreign(Pages),
}

pub fn open(
    path: &Path,
    files: &SharedFiles,
    settings: &Settings,
    findings: &mut Findings,
    summary: &mut Summary,
) -> Result<Opened> {
    let place = Place::file(path);
    if let Some(paths) = files.list(path)? {
        summary.format = Some(InputFormat::Picture);
        return Animation::of_folder(paths, files, &place).map(Opened::Pictures);
    }
    let mut bytes = files.read(path)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    summary.allowance = Allowance::for_file(bytes.len());
    if bytes.starts_with(b"\x1f\x8b") {
        bytes = unzipped(&bytes, &summary.allowance, &place)?.into();
    }
    if bytes.is_empty() {
        return Err(place.wrong("the file is empty", "wait until it is saved, or start with: sheetcast new grid"));
    }
    if book::is_workbook(&bytes) {
        summary.format = Some(InputFormat::Workbook);
        return Book::open_within(bytes, &summary.allowance, &place).map(|book| Opened::Book(book.into()));
    }
    if picture::is_picture(&bytes)
        || picture::EXTENSIONS.contains(&&*extension) && text::decode(&bytes, &place).is_err()
    {
        summary.format = Some(InputFormat::Picture);
        return Ok(Opened::Pictures(Animation::File(bytes, place)));
    }
    let floor_plan = |plan: FloorPlan| {
        let plan = FloorPlan { wall_height: settings.wall_height.unwrap_or(plan.wall_height), ..plan };
        Opened::Foreign(Box::new(move |workbook| author::segments::write(workbook, &plan)))
    };
    if wad::is_wad(&bytes) || extension == "wad" {
        summary.format = Some(InputFormat::Wad);
        return wad::read(&bytes, settings.level.as_deref(), &place, findings).map(floor_plan);
    }
    let text = text::decode(&bytes, &place)?;
    if extension == "tmx" || tmx::is_tmx(&text) {
        summary.format = Some(InputFormat::Tmx);
        let (map, palette) = (tmx::read(&text, path, files, findings)?, named_palette(&**files, settings, findings)?);
        return Ok(Opened::Foreign(author::tiles::imported(map, palette, findings)));
    }
    if extension == "obj" || obj::is_obj(&text) {
        summary.format = Some(InputFormat::Obj);
        return obj::read(&text, path, &**files, settings.up == Some(Up::Z), findings).map(floor_plan);
    }
    if let Some(format) =
        pattern::Format::of(&text, &extension).filter(|_| settings.kind.is_none_or(|kind| kind == InputKind::Life))
    {
        summary.format = Some(InputFormat::Pattern);
        return Pattern::parse(&text, format, settings.rule.is_some(), &summary.allowance, &place).map(Opened::Pattern);
    }
    summary.format = Some(InputFormat::Text);
    let book = Book::of_text(&text, extension == "cub", &summary.allowance, &place)?;
    let is_drawing = book.sheet("")?.rows().nth(1).is_some() && !text.trim_start().starts_with(['<', '{']);
    if ["xlsx", "xlsm", "xlsb", "xls", "ods"].contains(&&*extension) && !is_drawing {
        return Err(place.problem(
            crate::Fault::Unreadable,
            "this is not a workbook, whatever its name says",
            "open it in a spreadsheet program and save it as xlsx",
        ));
    }
    Ok(Opened::Book(book.into()))
}

fn unzipped(packed: &[u8], allowance: &Allowance, place: &Place) -> Result<Vec<u8>> {
    let limit = allowance.limit(limits::HELD_WHOLE_PER_BYTE).min(limits::PART_BYTES);
    let mut bytes = vec![];
    flate2::read::GzDecoder::new(packed)
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| place.damaged(error))?;
    if bytes.len() as u64 > limit {
        Err(place.too_large("the unpacked size", format!("{} MB", limit >> 20), "unpack it first"))
    } else {
        Ok(bytes)
    }
}

/// Reads the job's input. Problems that reading could go on past are left in `findings`.
pub fn load(job: &Job, findings: &mut Findings, summary: &mut Summary) -> Result<(Source, Settings)> {
    let (place, flags) = (Place::file(&job.input), job.settings_over(Settings::default())?);
    let (mut is_foreign, mut animation) = (false, None);
    let opened = open(&job.input, &job.files(), &flags, findings, summary)?;
    let no_book = || Book::of_sheets(vec![], Format::Text, &summary.allowance, &place);
    let (book, pattern) = match opened {
        Opened::Book(mut book) => {
            let marks = book.package().map(Ownership::of);
            book.set_aside(|name| marks.as_ref().is_some_and(|marks| marks.has(name)));
            let has_screen =
                book.package().is_some_and(|package| package.names.iter().any(|name| name.name == "Screen"));
            if has_screen && flags.sheet.is_none() && book.names().all(|name| book.is_aside(name)) {
                return Err(place.wrong(
                    "this workbook runs by itself, and is no input",
                    "open it in a spreadsheet program, or give the file that it was made from",
                ));
            }
            (*book, None)
        }
        Opened::Pattern(pattern) => (no_book(), Some(pattern)),
        Opened::Pictures(pictures) => {
            animation = Some(pictures);
            (no_book(), None)
        }
        Opened::Foreign(pages) => {
            // Going by way of the workbook makes it certain that the file and its import draw the same.
            is_foreign = true;
            (ordinary::draft(pages, &place)?, None)
        }
    };
    let stored = Settings::of_book(&book, findings)?;
    let mut settings = job.settings_over(stored.clone())?;
    if is_foreign || summary.format == Some(InputFormat::Text) || is_board_without_levels(&book, &settings) {
        settings.level = None;
    }
    if job.command == Command::Compile {
        settings.still = Some(true);
    }
    let palette = named_palette(&*job.disk, &settings, findings)?;
    let mut reading = Reading { book: &book, settings: &settings, palette: palette.as_ref(), findings, summary };
    let is_life = pattern.is_some() || job.command == Command::Life;
    let by_sheet_names = || kind_by_sheet_names(&book, &settings).filter(|_| animation.is_none());
    let kind = settings.kind.or(is_life.then_some(InputKind::Life)).or_else(by_sheet_names);
    if let Some(kind) = kind.filter(|&kind| animation.is_some() && kind != InputKind::Picture) {
        return Err(place
            .wrong(format!("this is a picture, and cannot be read as {kind}"), "use render or export, without --as"));
    }
    let kind = if animation.is_some() { Some(InputKind::Picture) } else { kind };
    reading.summary.kind = kind;
    let source = match kind {
        Some(InputKind::Picture) => {
            Source::Pictures(Slides::read(&mut reading, animation, job.command != Command::Render)?)
        }
        Some(InputKind::Tiles) => Source::Tiles(Tiles::read(&mut reading)?),
        Some(InputKind::Match) => Source::Match(Match::read(&mut reading)?),
        Some(InputKind::Life) => read_life(&mut reading, pattern)?,
        _ => {
            let (sheet, found) = maze::first_level(&book, &settings)?;
            reading.summary.is_level_chosen = settings.level.is_some() && settings.sheet.is_none();
            let is_told = kind.is_some()
                || book.format == Format::Cub
                || sheet.name().and_then(maze::level_number).is_some()
                || wants_maze(&settings);
            if found == InputKind::Grid && !is_told && looks_like_life(sheet, &settings)? {
                reading.findings.note("took it for a Life board; --as grid makes it a map");
                read_life(&mut reading, None)?
            } else {
                reading.summary.kind = Some(found);
                Source::Maze(Maze::read(sheet, found, job.command == Command::Compile, &mut reading)?)
            }
        }
    };
    for note in book.notes() {
        findings.note(note);
    }
    if matches!(source, Source::Tiles(_) | Source::Match(_)) {
        idle::ignore_spin(job, stored, &mut settings);
    }
    Ok((source, settings))
}

/// Whether `level` names no sheet of a workbook that, without it, would be taken for a Life board.
fn is_board_without_levels(book: &Book, settings: &Settings) -> bool {
    let may_be_board = settings.kind.is_none() && !wants_maze(settings);
    if settings.level.is_none() || !may_be_board || maze::first_level(book, settings).is_ok() {
        return false;
    }
    let settings = Settings { level: None, ..settings.clone() };
    maze::first_level(book, &settings).is_ok_and(|(sheet, kind)| {
        kind == InputKind::Grid
            && sheet.name().and_then(maze::level_number).is_none()
            && looks_like_life(sheet, &settings).unwrap_or(false)
    })
}

fn read_life(reading: &mut Reading<'_>, pattern: Option<Pattern>) -> Result<Source> {
    reading.summary.kind = Some(InputKind::Life);
    Life::read(reading, pattern).map(Source::Life)
}

fn kind_by_sheet_names(book: &Book, settings: &Settings) -> Option<InputKind> {
    let is_on = |name: &str| settings.sheet.as_deref().map_or(book.has(name), |sheet| book::same_name(sheet, name));
    let has_map = settings.sheet.is_none() && maze::USUAL_SHEETS.iter().any(|name| book.has(name));
    let is_named = |naming| settings.sheet.as_deref().map(|sheet| Naming::of_sheet(sheet) == Some(naming));
    let holds_only = |naming| {
        is_named(naming).unwrap_or_else(|| {
            book.names().count() > 0
                && book.names().all(|name| Naming::of_sheet(name) == Some(naming) || name == "Population")
        })
    };
    let has_life_settings = settings.rule.is_some() || settings.edge.is_some() || settings.generations.is_some();
    let kinds = [
        (InputKind::Tiles, book.has("TILES") && settings.sheet.as_deref().and_then(Naming::of_sheet).is_none()),
        (InputKind::Match, is_on(matching::SHEET)),
        (InputKind::Life, !has_map && (is_on("start") || holds_only(Naming::Generations) || has_life_settings)),
        (InputKind::Picture, holds_only(Naming::Single) || holds_only(Naming::Frames)),
    ];
    kinds.into_iter().find_map(|(kind, fits)| fits.then_some(kind))
}

/// Whether a setting was given that only a map has use for.
fn wants_maze(s: &Settings) -> bool {
    let symbols = [&s.wall, &s.floor, &s.start, &s.exit].iter().any(|list| list.is_some());
    symbols
        || s.pos.is_some()
        || s.heading.is_some()
        || s.look.is_some()
        || s.fov.is_some()
        || s.moves.is_some()
        || s.spin.or(s.tour).is_some()
}

fn looks_like_life(sheet: &book::Sheet, settings: &Settings) -> Result<bool> {
    let spread = book::spread_rows(sheet)?;
    let marks = region::Marks::new(spread.as_ref().unwrap_or(sheet), |_| false);
    let rect = settings.range.or_else(|| {
        locate(&marks).unwrap_or_else(|_| marks.blocks(|cell| marks.has_value(cell)).first().map(|block| block.rect))
    });
    Ok(rect.is_some_and(|rect| is_like_life(&marks, rect)))
}

/// The palette that the `palette` setting names, unless that is `auto`.
pub fn named_palette(files: &dyn Files, settings: &Settings, findings: &mut Findings) -> Result<Option<Palette>> {
    Ok(match settings.palette.as_deref().map(str::to_lowercase).as_deref() {
        None | Some("auto") => None,
        Some("dungeon") => Some(Palette::dungeon()),
        Some("nes") => Some(Palette::nes()),
        Some("excel") => Some(Palette::excel()),
        Some(_) => {
            let path = Path::new(settings.palette.as_deref().unwrap_or_default());
            if path.extension().is_none() && !path.exists() {
                return Err(settings.wrong(
                    "palette",
                    format!("there is no palette {}", path.display()),
                    "give dungeon, nes, excel, auto or a file",
                ));
            }
            Some(crate::import::palette::read(&files.read(path)?, &Place::file(path), findings)?)
        }
    })
}

/// What `sheetcast INPUT` alone should do with a file. If it cannot be read, `render` will say why.
pub fn obvious_command(input: &Path) -> Command {
    let mut summary = Summary::default();
    // Standard input and a pipe can be read only once.
    if input.is_file() || input.is_dir() {
        let _ = load(&Job::export(input), &mut Findings::default(), &mut summary);
    }
    match summary.kind {
        Some(InputKind::Life) => Command::Life,
        _ if summary.facts.iter().any(|fact| matches!(fact, ("frames", crate::scene::Fact::Count(2..)))) => {
            Command::Export
        }
        _ => Command::Render,
    }
}
