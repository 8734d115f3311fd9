//! Formats that we know but do not read, so that a file of one is refused by its name and not taken for a map.
//!
//! The infer crate knows signatures. JSON, SVG and source code have none, so they are told by their syntax.

use infer::MatcherType;
use quick_xml::events::Event;

use crate::problem::{Fault, Place, Problem};

const SAVE_AS_PICTURE: &str = "save it as PNG or JPEG";
const SAVE_AS_WORKBOOK: &str = "open it in a spreadsheet program and save it as xlsx";
const GIVE_INPUT: &str = "give a workbook (xlsx, xlsm, xlsb, xls, ods), a CSV or text file, a picture or a video";
const GIVE_ROWS: &str = "write the map as an array of rows, or save it as CSV or as a drawing in a text file";
const SOURCE_EXTENSIONS: &str =
    "c cc cpp cs css dart gd go h hpp hs java js jsx kt lua mjs php pl py rb rs sh sql swift ts tsx";
/// A text's syntax shows within this many lines, and within this many bytes.
const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 1 << 16;

/// A format with no reader of ours.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownFormat {
    /// With its article, as in "a PDF".
    name: String,
    remedy: &'static str,
    /// Whether a map may be written inside it, as an array is in a program.
    pub may_hold_map: bool,
}

impl KnownFormat {
    fn new(name: impl Into<String>, remedy: &'static str) -> Self {
        Self { name: name.into(), remedy, may_hold_map: false }
    }

    fn container(name: &str, remedy: &'static str) -> Self {
        Self { may_hold_map: true, ..Self::new(name, remedy) }
    }

    pub fn refusal(&self, place: &Place) -> Problem {
        let why = if self.may_hold_map { "and no array in it is a map" } else { "which is not read" };
        place.problem(Fault::Unreadable, format!("this is {}, {why}", self.name), self.remedy)
    }

    /// A format for print, which may or may not decode as text.
    pub fn of_document(head: &[u8]) -> Option<Self> {
        let remedy = "save the page as a picture, or give the workbook that it was printed from";
        match head {
            _ if head.starts_with(b"%PDF-") => Some(Self::new("a PDF", remedy)),
            _ if head.starts_with(b"%!PS") => Some(Self::new("a PostScript file", remedy)),
            _ if infer::archive::is_rtf(head) => Some(Self::new("an RTF document", "save it as plain text")),
            _ => None,
        }
    }

    /// Only for bytes that are not text: some signatures are two letters, with which a map could start. A video
    /// gives none, since `ffmpeg` reads those.
    pub fn of_binary(head: &[u8]) -> Option<Self> {
        let found = infer::get(head)?;
        let extension = found.extension().to_uppercase();
        let (name, remedy) = match found.matcher_type() {
            MatcherType::Image if extension == "HEIF" => ("a HEIC picture".into(), "save it as JPEG or PNG"),
            MatcherType::Image => (format!("a picture in the {extension} format"), SAVE_AS_PICTURE),
            MatcherType::Audio => (format!("sound in the {extension} format"), GIVE_INPUT),
            MatcherType::Font => (format!("a font in the {extension} format"), GIVE_INPUT),
            MatcherType::Archive if ["7Z", "BZ2", "RAR", "TAR", "XZ", "ZST"].contains(&&*extension) => {
                (format!("an archive in the {extension} format"), "unpack it, and give the file that is inside")
            }
            MatcherType::Video | MatcherType::Text => return None,
            _ => (format!("a file in the {extension} format"), GIVE_INPUT),
        };
        Some(Self::new(name, remedy))
    }

    /// `extension` is in lower case.
    pub fn of_text(text: &str, extension: &str) -> Option<Self> {
        let text = text.trim();
        let head = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let source = || is_source(head, extension).then(|| Self::container("source code", GIVE_ROWS));
        Self::of_markup(text).or_else(|| Self::of_json(text)).or_else(source)
    }

    fn of_markup(text: &str) -> Option<Self> {
        let is_declared = infer::text::is_xml(text.as_bytes()) || text.starts_with("<!");
        let starts_tag = text.strip_prefix('<')?.starts_with(char::is_alphabetic);
        // A map may start with `<`, for a player who faces west.
        if !(is_declared && text.contains('>') || starts_tag && (text.contains("</") || text.contains("/>"))) {
            return None;
        }
        Some(match &*root_element(text).unwrap_or_default() {
            "svg" => Self::new("an SVG drawing", "export it as PNG"),
            "tileset" => Self::new("a Tiled tile set", "give a TMX map that uses it, or its picture"),
            "Workbook" => Self::new("an XML spreadsheet of Excel 2003", SAVE_AS_WORKBOOK),
            "document" if text.contains("opendocument.spreadsheet") => Self::new("a flat ODS file", SAVE_AS_WORKBOOK),
            root if root.eq_ignore_ascii_case("html") || is_html(text) => Self::container(
                "an HTML page",
                "for a table in it, open it in a spreadsheet program and save it as xlsx",
            ),
            _ => Self::container("an XML file", GIVE_ROWS),
        })
    }

    fn of_json(text: &str) -> Option<Self> {
        let second = text.get(1..)?.trim_start().chars().next()?;
        let is_object = text.starts_with('{') && second == '"' && text.contains(':');
        let starts_value = second.is_ascii_digit() || "[{\"-".contains(second);
        let is_array = text.starts_with('[') && starts_value && text.ends_with(']') && text.contains([',', ':']);
        if !is_object && !is_array {
            return None;
        }
        let has = |key: &str| is_object && text.contains(&format!("\"{key}\""));
        // The arrays in these two are layers of tile numbers, which mean nothing without their tile sets.
        Some(if has("layerInstances") || has("LDtk Project JSON") {
            Self::new("an LDtk project", "turn on the Tiled export in its project settings, and give a TMX file")
        } else if has("tiledversion") || has("tilewidth") && has("layers") {
            Self::new("a Tiled JSON file", "open the map in Tiled, and save it as TMX")
        } else {
            Self::container("a JSON file", GIVE_ROWS)
        })
    }
}

/// Whether this is a HEIC or an AVIF picture.
pub fn is_heif(head: &[u8]) -> bool {
    infer::image::is_heif(head) || infer::image::is_avif(head)
}

/// Whether a HEIC or AVIF picture is stored as a grid of tiles, as a phone's photos are.
pub fn is_tiled_heif(head: &[u8]) -> bool {
    // An `infe` box has its version and flags, an item's number of 2 or 4 bytes, a protection index, and the item's type.
    let is_grid = |at: usize| [12, 14].iter().any(|offset| head.get(at + offset..at + offset + 4) == Some(b"grid"));
    is_heif(head) && memchr::memmem::find_iter(head, b"infe").any(is_grid)
}

fn is_html(text: &str) -> bool {
    // To a browser any text that starts with a comment is HTML, but XML may start so too.
    !text.starts_with("<!--") && infer::text::is_html(text.as_bytes())
}

/// The name of the first element, without its prefix.
fn root_element(text: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().into_inner().to_owned()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn is_source(head: &str, extension: &str) -> bool {
    /// Fewer statements than this, or than a fifth of the lines, may be a map's notes.
    const MIN_STATEMENTS: usize = 3;
    let lines = || head.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE_LINES);
    if head.starts_with("#!/") || head.starts_with("<?php") {
        return true;
    }
    if is_source_extension(extension) {
        return lines().any(|line| is_statement(line) || line.contains(['=', '(', '{']) && has_name(line));
    }
    let statements = lines().filter(|line| is_statement(line)).count();
    statements >= MIN_STATEMENTS && statements * 5 >= lines().count()
}

pub fn is_source_extension(extension: &str) -> bool {
    SOURCE_EXTENSIONS.split(' ').any(|known| known == extension)
}

fn has_name(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_lowercase())
}

/// Whether a line imports, declares or calls something, in any of the usual languages.
fn is_statement(line: &str) -> bool {
    const IMPORTS: [&str; 5] = ["#include", "#define", "import", "package", "using"];
    const KEYWORDS: &str = "class const def elif else fn for func function if int let local private pub public return \
                            static struct use var void while";
    let first = line.split_once(' ').map_or("", |(first, _)| first);
    let is_declaration = || KEYWORDS.split(' ').any(|word| word == first) && line.contains(['=', '(', '{', ';', ':']);
    let is_call = || {
        let callee = line.split_once('(').map_or("", |(callee, _)| callee);
        callee.ends_with(|c: char| c.is_ascii_lowercase()) && line.trim_end_matches(';').ends_with(')')
    };
    IMPORTS.contains(&first) || is_declaration() || is_call()
}
