//! Detecting a file's format, and opening it.

use std::io::{Cursor, Read};
use std::path::Path;

use super::file_names;
use super::life::pattern::{self, Pattern};
use super::reading::Summary;
use super::text::TextFile;
use crate::book::{self, Book, Budget, text};
use crate::import::formats::{self, KnownFormat};
use crate::import::picture::{self, Animation};
use crate::import::tmx::TileMap;
use crate::import::video::{self, Video};
use crate::import::wad::DoomLevel;
use crate::import::{FloorPlan, obj, sokoban, tmx, wad};
use crate::load::options::Options;
use crate::load::picture::Spooled;
use crate::pixel::{Palette, Rgb};
use crate::problem::{Diagnostics, Fault, Place, Result, message};
use crate::settings::{InputFormat, InputKind};
use crate::util::limits;
use crate::vfs::{ByteStream, Files, InputData, SharedFiles};

const GZIP_START: &[u8] = b"\x1f\x8b";

/// An input file, parsed by format but not yet interpreted.
pub enum Opened {
    Book(Box<Book>),
    Foreign(Foreign),
    /// A pattern, pictures or a video, which have no sheets.
    Other(Contents),
}

/// Where a reader finds its input.
pub enum Contents {
    /// On the sheet that was chosen.
    Cells,
    Pattern(Box<Pattern>),
    Pictures(Animation),
    Video(Video),
    Clip(Spooled),
    /// On the sheets of one of our flipbooks.
    Flipbook,
}

/// Another tool's level, as plain data.
pub enum Foreign {
    Walls(FloorPlan),
    Doom(DoomLevel),
    Tiles(TileMap),
    Sokoban(Vec<sokoban::Level>),
}

pub fn open(
    path: &Path,
    files: &SharedFiles,
    options: &Options,
    diagnostics: &mut Diagnostics,
    summary: &mut Summary,
) -> Result<Opened> {
    let place = Place::file(path);
    let pictures = |animation: Animation| Opened::Other(Contents::Pictures(animation));
    if let Some(paths) = files.list(path)? {
        summary.format = Some(InputFormat::Picture);
        return Animation::of_folder(paths, files, &place).map(pictures);
    }
    let video = |contents: ByteStream| {
        Opened::Other(Contents::Video(Video { path: path.to_owned(), contents, files: files.clone() }))
    };
    let mut bytes = match files.supply(path, &|head| picture::is_chain(head) || may_be_video(head, path))? {
        InputData::Whole(bytes) => bytes,
        InputData::Kept(contents) => {
            summary.format = Some(InputFormat::Workbook);
            summary.budget = Budget::for_file(contents.length());
            return Book::open_within(contents, &summary.budget, &place).map(|book| Opened::Book(book.into()));
        }
        InputData::Flowing(mut flow) => {
            summary.format = Some(InputFormat::Picture);
            let is_chain = picture::is_chain(flow.fill_buf().map_err(|error| place.unreadable(&error))?);
            return Ok(if is_chain { pictures(Animation::Chain(flow, place)) } else { video(flow) });
        }
    };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    summary.budget = Budget::for_file(bytes.len() as u64);
    if bytes.starts_with(GZIP_START) {
        bytes = unzipped(&bytes, &summary.budget, &place)?.into();
    }
    if bytes.is_empty() {
        return Err(place.wrong("the file is empty", "wait until it is saved, or start with `@new grid`"));
    }
    if book::is_workbook(&bytes) {
        summary.format = Some(InputFormat::Workbook);
        return Book::open_within(bytes, &summary.budget, &place).map(|book| Opened::Book(book.into()));
    }
    if video::is_y4m(&bytes) {
        summary.format = Some(InputFormat::Picture);
        return Ok(video(Box::new(Cursor::new(bytes))));
    }
    if let Some(document) = KnownFormat::of_document(&bytes) {
        return Err(document.refusal(&place));
    }
    let is_unknown_binary = || text::decode(&bytes, &place).is_err() && KnownFormat::of_binary(&bytes).is_none();
    if picture::is_picture(&bytes) || picture::EXTENSIONS.contains(&&*extension) && is_unknown_binary() {
        summary.format = Some(InputFormat::Picture);
        return Ok(pictures(Animation::File(bytes, place)));
    }
    let floor_plan = |plan: FloorPlan| Opened::Foreign(Foreign::Walls(plan));
    if wad::is_wad(&bytes) || extension == "wad" {
        summary.format = Some(InputFormat::Wad);
        let name = options.input.level.as_deref();
        let mut wads = wad::WadFiles::open(&bytes, &place)?;
        let iwad = options.input.iwad.as_deref().map(Path::new);
        let iwad = iwad.map(|path| files.read(path).map(|bytes| (bytes, Place::file(path)))).transpose()?;
        if let Some((bytes, place)) = &iwad {
            wads.add_iwad(bytes, place)?;
        }
        summary.wad_levels = wads.level_names();
        if options.input.wants_old_wad_plan {
            return wad::read_old_plan(&wads, name, diagnostics).map(floor_plan);
        }
        return wad::read(&wads, name, !options.input.is_old_recording, diagnostics)
            .map(|level| Opened::Foreign(Foreign::Doom(level)));
    }
    let text = text::decode(&bytes, &place)
        .map_err(|problem| KnownFormat::of_binary(&bytes).map_or(problem, |known| known.refusal(&place)))?;
    if text.trim_start().starts_with("@RULE ") {
        return Err(place.wrong("this is a rule, and no board", "give it with `rule`, after a board or a pattern"));
    }
    if extension == "tmx" || tmx::is_tmx(&text) {
        summary.format = Some(InputFormat::Tmx);
        return tmx::read(&text, path, files, diagnostics).map(|map| Opened::Foreign(Foreign::Tiles(map)));
    }
    if let Some(levels) = sokoban_levels(&text, &extension, options, &place, diagnostics)? {
        summary.format = Some(InputFormat::Sokoban);
        return Ok(Opened::Foreign(Foreign::Sokoban(levels)));
    }
    // A pattern's comments and rule may look like code.
    let by_header = pattern::Format::of_header(&text).filter(|_| !formats::is_source_extension(&extension));
    let known = if by_header.is_some() { None } else { KnownFormat::of_text(&text, &extension) };
    if let Some(known) = known.as_ref().filter(|known| !known.may_hold_map) {
        return Err(known.refusal(&place));
    }
    if extension == "obj" || obj::is_obj(&text) {
        summary.format = Some(InputFormat::Obj);
        return obj::read(&text, path, &**files, options.input.is_z_up, diagnostics).map(floor_plan);
    }
    let may_be_pattern = known.is_none() && options.input.kind.is_none_or(|kind| kind == InputKind::Life);
    if let Some(format) = by_header.or(pattern::Format::of_extension(&extension)).filter(|_| may_be_pattern) {
        summary.format = Some(InputFormat::Pattern);
        return Pattern::parse(&text, format, options.life.rule.is_some(), &summary.budget, &place)
            .map(|pattern| Opened::Other(Contents::Pattern(pattern.into())));
    }
    summary.format = Some(InputFormat::Text);
    let book = TextFile { place: &place, options, diagnostics, summary }.book(&text, &extension, known.as_ref())?;
    let is_drawing = book.sheet("")?.rows().nth(1).is_some() && !text.trim_start().starts_with(['<', '{']);
    if ["xlsx", "xlsm", "xlsb", "xls", "ods"].contains(&&*extension) && !is_drawing {
        let help = "open it in a spreadsheet program and save it as xlsx";
        return Err(place.problem(Fault::Unreadable, "this is not a workbook, whatever its name says", help));
    }
    Ok(Opened::Book(book.into()))
}

/// A file of another ending is Sokoban only if its content plainly is, and no flag says how to read a map.
fn sokoban_levels(
    text: &str,
    extension: &str,
    options: &Options,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Vec<sokoban::Level>>> {
    if options.input.kind.is_some() {
        return Ok(None);
    }
    if ["xsb", "sok"].contains(&extension) {
        return sokoban::read(text, place);
    }
    let is_map =
        options.symbols.items().next().is_some() || options.symbols.is_fixed() || options.input.range.is_some();
    if is_map || !sokoban::is_sokoban(text) {
        return Ok(None);
    }
    diagnostics.note(message!("took it for Sokoban, since each crate has a goal; `as grid` makes it a map to walk in"));
    sokoban::read(text, place)
}

/// Whether a file has a video's extension, or matches no other supported format.
fn may_be_video(head: &[u8], path: &Path) -> bool {
    // MJPEG is concatenated JPEGs, so it starts like a picture.
    if video::is_y4m(head) || file_names::has_extension(path, &["mjpeg"]) {
        return true;
    }
    // Only `ffmpeg` may read these, and they are often named as JPEGs.
    if formats::is_heif(head) {
        return true;
    }
    let has_known_start = book::is_workbook(head)
        || picture::is_picture(head)
        || wad::is_wad(head)
        || head.starts_with(GZIP_START)
        || KnownFormat::of_document(head).is_some();
    if head.is_empty() || has_known_start || file_names::may_be_map(path) || file_names::is_picture(path) {
        return false;
    }
    // A map may be an array in a TypeScript file, which shares `.ts` with MPEG transport streams.
    let is_script = file_names::has_extension(path, &["ts"]) && !head.contains(&0);
    video::has_video_extension(path) && !is_script || text::decode(head, &Place::default()).is_err()
}

fn unzipped(packed: &[u8], budget: &Budget, place: &Place) -> Result<Vec<u8>> {
    let limit = budget.limit(limits::HELD_WHOLE_PER_BYTE).min(limits::PART_BYTES);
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

/// The colours that the `palette` setting names, unless that is `auto`.
pub fn named_palette(files: &dyn Files, options: &Options, diagnostics: &mut Diagnostics) -> Result<Option<Vec<Rgb>>> {
    let Some(name) = &options.art.palette else { return Ok(None) };
    let palette = match &*name.to_lowercase() {
        "auto" => return Ok(None),
        "dungeon" => Palette::dungeon(),
        "nes" => Palette::nes(),
        "excel" => Palette::excel(),
        "crayons" => Palette::crayons(),
        _ => {
            let path = Path::new(name);
            if path.extension().is_none() && !files.has(path) {
                let cause = format!("there is no palette {name}");
                return Err(options.origins.wrong(
                    "palette",
                    cause,
                    "give dungeon, nes, excel, crayons, auto or a file",
                ));
            }
            return crate::import::palette::read(&files.read(path)?, &Place::file(path), diagnostics).map(Some);
        }
    };
    Ok(Some(palette.colours().to_vec()))
}
