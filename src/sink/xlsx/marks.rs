//! Knowing our own sheets again. Hidden defined names hold a digest of each one's values and fills.
//!
//! Later versions must recognise what this one wrote, so nothing that feeds a digest may change.

use std::collections::HashMap;

use crate::book::package::{self, Package};
use crate::book::xml::{self, Node};
use crate::book::{At, Book, Cell, Sheet};
use crate::pixel::{Frame, Palette, Rgb};
use crate::problem::Result;
use crate::random::mix;
use crate::sink::Stock;

const NAME_PREFIX: &str = "_sheetcast_";
/// A text in a formula has at most 255 characters.
const MARKS_PER_NAME: usize = 7;
/// The key of the mark that vouches for the whole file. Keys 1 to 56 hold the frames' colours, and the rest are sheets.
const SEAL: u64 = 0;
const GROUP: u32 = 32;

fn text_hash(text: &str) -> u64 {
    text.bytes().fold(1, |hash, byte| mix(hash ^ u64::from(byte)))
}

/// A digest is the sum over cells of `term × weight`, so that a frame's is one table look-up for each cell.
fn term(col: u32, fill: Option<Rgb>, value: &str) -> u64 {
    match (fill, value) {
        (None, "") => 0,
        _ => mix(text_hash(value) ^ u64::from(fill.map_or(1 << 24, Rgb::packed)) << 8 ^ u64::from(col % GROUP)),
    }
}

fn weight(at: At) -> u64 {
    mix(u64::from(at.row) << 32 | u64::from(at.col / GROUP)) | 1
}

/// The font size that a frame's cells of a colour have. They are empty, so it never shows; but it outlasts the fill.
pub fn half_points(colour: u8) -> u8 {
    colour + 2
}

/// The digest of a sheet, taking each cell's fill to be what `fill_of` says.
fn digest(sheet: &Sheet, fill_of: impl Fn(&Cell) -> Option<Rgb>) -> u64 {
    sheet.cells().iter().fold(0, |sum: u64, cell| {
        let text = sheet.raw_text(cell);
        // Programs respell formulas and round long numbers when they save, and a formula's result may follow the clock.
        let term = match (sheet.formula(cell.at), text.contains('.').then(|| text.parse::<f64>())) {
            (Some(formula), _) => term(cell.at.col, fill_of(cell), &gist(formula)),
            (None, Some(Ok(number))) => term(cell.at.col, fill_of(cell), &format!("{number:.9e}")),
            (None, _) => term(cell.at.col, fill_of(cell), text),
        };
        sum.wrapping_add(term.wrapping_mul(weight(cell.at)))
    })
}

/// The digest of an ordinary sheet, which says of a cell's fill only whether it has one.
pub fn page_digest(sheet: &Sheet) -> u64 {
    digest(sheet, |cell| cell.fill.map(|_| Rgb::hex(0x010203)))
}

/// The digest that a frame had before LibreOffice saved it; none if it has been painted on.
///
/// In a workbook of more than 56 colours, LibreOffice swaps some fills for near ones. It does so alike to all the
/// cells of a colour, and their font size still says which that was.
fn restored_digest(sheet: &Sheet, marks: &HashMap<u64, u64>) -> Option<u64> {
    const NEAR: f32 = 0.15;
    let original = |cell: &Cell| {
        Some(Rgb::hex(*marks.get(&u64::from(cell.half_points.checked_sub(half_points(0))?.max(1)))? as u32))
    };
    let mut became: HashMap<u8, Option<Rgb>> = HashMap::new();
    for cell in sheet.cells() {
        let is_near = || cell.fill.zip(original(cell)).is_some_and(|(now, then)| now.lab().distance(then.lab()) < NEAR);
        if *became.entry(cell.half_points).or_insert_with(|| cell.fill.filter(|_| is_near())) != cell.fill {
            return None;
        }
    }
    Some(digest(sheet, |cell| cell.fill.and(original(cell))))
}

/// A formula without what saving may change: spaces, quotes, brackets, case, and the digits of fractions.
fn gist(formula: &str) -> String {
    let bare = formula.replace([' ', '\'', '(', ')'], "").to_uppercase();
    bare.split('.').map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

/// Gives a frame the [`digest`] that its sheet would have.
pub struct FrameDigest {
    origin: At,
    terms: Box<[[u64; 64]; GROUP as usize]>,
}

impl FrameDigest {
    pub fn new(stock: &Stock) -> Self {
        let term =
            |col, colour| term(col, stock.palette.colour(colour), if stock.counted == Some(colour) { "1" } else { "" });
        let terms = std::array::from_fn(|col| std::array::from_fn(|colour| term(col as u32, colour as u8)));
        Self { origin: stock.origin, terms: Box::new(terms) }
    }

    pub fn of(&self, frame: &Frame) -> u64 {
        let sum = |cells: &[u8], terms: &[[u64; 64]]| {
            cells
                .iter()
                .zip(terms)
                .fold(0, |sum: u64, (&colour, terms)| sum.wrapping_add(terms[usize::from(colour & 63)]))
        };
        let phase = (self.origin.col % GROUP) as usize;
        let mut digest = 0u64;
        for (y, row) in frame.rows().enumerate() {
            let mut add = |x, sum: u64| digest = digest.wrapping_add(sum.wrapping_mul(weight(self.origin.plus(y, x))));
            let (lead, rest) = row.split_at(row.len().min(GROUP as usize - phase));
            let (groups, end) = rest.as_chunks::<{ GROUP as usize }>();
            add(0, sum(lead, &self.terms[phase..]));
            for (index, group) in groups.iter().enumerate() {
                add(lead.len() + index * group.len(), sum(group, &self.terms[..]));
            }
            add(row.len() - end.len(), sum(end, &self.terms[..]));
        }
        digest
    }
}

/// A digest of the zip CRCs that decide what every sheet shows. While it holds, no sheet need be read.
pub fn seal<'a>(sheets: impl Iterator<Item = (&'a str, u32)>, styles_crc: u32, strings_crc: u32) -> u64 {
    let start = mix(u64::from(styles_crc) << 32 | u64::from(strings_crc));
    sheets.fold(start, |seal, (name, crc)| mix(seal ^ text_hash(name)).wrapping_add(crc.into()))
}

pub fn crc_of(package: &Package, part: Option<&str>) -> u32 {
    part.and_then(|part| package.archive.entry(part)).map_or(0, |entry| entry.crc)
}

/// The defined names, each with its formula, that mark these sheets as written by `command`.
pub fn names<'a>(
    command: &str,
    seal: u64,
    palette: Option<&Palette>,
    sheets: impl Iterator<Item = (&'a str, u64)>,
) -> Vec<(String, String)> {
    let colours = (1..).zip(palette.into_iter().flat_map(Palette::colours).map(|colour| u64::from(colour.packed())));
    let marks: Vec<(u64, u64)> = [(SEAL, seal)]
        .into_iter()
        .chain(colours)
        .chain(sheets.map(|(name, digest)| (text_hash(name), digest)))
        .collect();
    let name = |(number, marks): (usize, &[(u64, u64)])| {
        let text: String = marks.iter().map(|(key, digest)| format!("{key:016x}{digest:016x}")).collect();
        (format!("{NAME_PREFIX}{command}_{number}"), format!("\"{text}\""))
    };
    (1..).zip(marks.chunks(MARKS_PER_NAME)).map(name).collect()
}

/// The command whose marks a defined name holds, if it holds any.
pub fn command_of(name: &str) -> Option<&str> {
    Some(name.strip_prefix(NAME_PREFIX)?.rsplit_once('_')?.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    User,
    Us,
    /// We wrote it, and someone has changed it since.
    UsThenUser,
}

/// The marks in a workbook, by command.
pub struct Ownership(HashMap<String, HashMap<u64, u64>>, u64);

impl Ownership {
    pub fn of(package: &Package) -> Self {
        let mut commands: HashMap<String, HashMap<u64, u64>> = HashMap::new();
        for name in &package.names {
            let Some(command) = command_of(&name.name) else { continue };
            let word = |hex: &[u8]| u64::from_str_radix(std::str::from_utf8(hex).ok()?, 16).ok();
            let marks = name.formula.trim_matches('"').as_bytes().chunks_exact(32);
            commands
                .entry(command.to_owned())
                .or_default()
                .extend(marks.filter_map(|mark| Some((word(&mark[..16])?, word(&mark[16..])?))));
        }
        let sheets = package.sheets.iter().map(|sheet| (&*sheet.name, crc_of(package, Some(&sheet.link.part))));
        Self(
            commands,
            seal(sheets, crc_of(package, package.part("styles")), crc_of(package, package.part("sharedStrings"))),
        )
    }

    /// Whether we ever wrote a sheet of this name.
    pub fn has(&self, sheet: &str) -> bool {
        self.0.values().any(|marks| marks.contains_key(&text_hash(sheet)))
    }

    /// Whose the sheet at `position` is, counting as ours only what `command` wrote, if one is given.
    pub fn owner(&self, book: &Book, position: usize, name: &str, command: Option<&str>) -> Result<Owner> {
        let runs = self.0.iter().filter(|(own, _)| command.is_none_or(|command| command == *own));
        let claims: Vec<_> = runs.filter_map(|(_, marks)| Some((*marks.get(&text_hash(name))?, marks))).collect();
        if claims.is_empty() {
            return Ok(Owner::User);
        }
        if book.package().map_or(Ok(false), |package| has_added_objects(package, position))? {
            return Ok(Owner::UsThenUser);
        }
        let fits = |sheet: &Sheet, &(claimed, marks): &(u64, &HashMap<u64, u64>)| {
            digest(sheet, |cell| cell.fill) == claimed
                || page_digest(sheet) == claimed
                || restored_digest(sheet, marks) == Some(claimed)
        };
        let is_sealed = claims.iter().any(|(_, marks)| marks.get(&SEAL) == Some(&self.1));
        let is_intact =
            is_sealed || book.read_once(position)?.is_some_and(|sheet| claims.iter().any(|claim| fits(&sheet, claim)));
        Ok(if is_intact { Owner::Us } else { Owner::UsThenUser })
    }
}

/// Whether a sheet has comments, pictures, shapes or the like. We put none on a sheet, but for one chart on `Population`.
fn has_added_objects(package: &Package, position: usize) -> Result<bool> {
    let (archive, sheet) = (&package.archive, &package.sheets[position]);
    let mut objects = 0;
    for link in package::links(archive, &sheet.link.part)? {
        match &*link.kind {
            "printerSettings" => {}
            "drawing" => {
                let text = archive.text(&link.part)?;
                objects +=
                    xml::parse(&text, &archive.place)?.root_element().children().filter(Node::is_element).count();
            }
            _ => return Ok(true),
        }
    }
    Ok(objects > usize::from(sheet.name == "Population"))
}
