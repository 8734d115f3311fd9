//! The marks that say what one command wrote in a workbook, and the hidden defined names that hold them.
//!
//! A mark is a key and a value, each 16 hex digits. `docs/files.md` has the format.

use std::collections::HashMap;

use super::inventory::Facet;
use crate::book::package::DefinedName;
use crate::pixel::Rgb;
use crate::util::random::{mix, text_hash};

const NAME_PREFIX: &str = "_sheetcast_";
const HEX_DIGITS: usize = 16;
/// A text in a formula has at most 255 characters.
const MARKS_PER_NAME: usize = 7;

/// What a mark describes.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    /// A checksum of the whole file: while it matches, no sheet need be read.
    FileChecksum,
    /// One of the frames' colours, from 1 to 56.
    FrameColour(u8),
    /// The format of the marks. Release 1 left it out.
    Version,
    /// A checksum of this command's sheets alone.
    OwnChecksum,
    /// The first frame's delay in microseconds, which is the default for frames with no `Delay`.
    DefaultDelay,
    /// One frame's delay in microseconds.
    Delay(&'a str),
    /// Eight bytes of a Life run's rule string, by chunk index.
    LifeRule(u16),
    /// The number of the first frame of a Life run that crops live cells.
    FirstCropped,
    /// One of the colours that the ordinary sheets use for a facet, from 0.
    WorksheetColour(Facet, u8),
    /// The digest of a sheet's values and fills.
    Sheet(&'a str),
    /// The digest of the addresses of numbers stored as text, if a sheet has any.
    NumbersAsText(&'a str),
    /// The digest of one facet of a sheet, if it has that facet.
    Facet(&'a str, Facet),
    /// The digest of a defined name's formula.
    Name(&'a str),
}

impl Key<'_> {
    fn number(self) -> u64 {
        match self {
            Self::FileChecksum => 0,
            Self::FrameColour(number) => number.into(),
            Self::Version => 0x100,
            Self::OwnChecksum => 0x101,
            Self::DefaultDelay => 0x102,
            Self::Delay(sheet) => mix(text_hash(sheet) ^ 0x102),
            Self::FirstCropped => 0x103,
            Self::LifeRule(index) => 0x10_0000 + u64::from(index),
            Self::WorksheetColour(facet, index) => 0x1000 * facet as u64 + u64::from(index),
            Self::Sheet(name) => text_hash(name),
            Self::NumbersAsText(sheet) => mix(text_hash(sheet) ^ 0x104),
            Self::Facet(sheet, facet) => mix(text_hash(sheet) ^ facet as u64),
            Self::Name(name) => mix(text_hash(&name.to_lowercase()) ^ 0x100),
        }
    }
}

/// The command whose marks a defined name holds, if it holds any.
pub fn command_of(name: &str) -> Option<&str> {
    Some(name.strip_prefix(NAME_PREFIX)?.rsplit_once('_')?.0)
}

/// The marks of one command, as read from a workbook.
#[derive(Default)]
pub struct Marks(HashMap<u64, u64>);

impl Marks {
    /// Adds the marks in one defined name, skipping malformed ones.
    pub fn read(&mut self, name: &DefinedName) {
        let number = |hex: &[u8]| u64::from_str_radix(std::str::from_utf8(hex).ok()?, 16).ok();
        for mark in name.formula.trim_matches('"').as_bytes().chunks_exact(2 * HEX_DIGITS) {
            let (key, value) = mark.split_at(HEX_DIGITS);
            self.0.extend(number(key).zip(number(value)));
        }
    }

    pub fn get(&self, key: Key<'_>) -> Option<u64> {
        self.0.get(&key.number()).copied()
    }

    pub fn colour(&self, key: Key<'_>) -> Option<Rgb> {
        self.get(key).map(|packed| Rgb::hex(packed as u32))
    }

    /// Joins a text that is stored in chunks, under `key(0)`, `key(1)` and so on.
    pub fn text(&self, key: fn(u16) -> Key<'static>) -> Option<String> {
        let pieces = (0..=u16::MAX).map_while(|index| self.get(key(index)));
        let bytes: Vec<u8> = pieces.flat_map(u64::to_be_bytes).take_while(|&byte| byte != 0).collect();
        String::from_utf8(bytes).ok().filter(|text| !text.is_empty())
    }

    pub fn worksheet_colours(&self, facet: Facet) -> Vec<Rgb> {
        (0..=u8::MAX).map_while(|index| self.colour(Key::WorksheetColour(facet, index))).collect()
    }

    pub fn version(&self) -> u64 {
        self.get(Key::Version).unwrap_or(1)
    }
}

/// The marks of a run, in the order in which they will be written.
#[derive(Clone, Default)]
pub struct NewMarks(Vec<(u64, u64)>);

impl NewMarks {
    pub fn put(&mut self, key: Key<'_>, value: u64) {
        self.0.push((key.number(), value));
    }

    pub fn put_text(&mut self, key: fn(u16) -> Key<'static>, text: &str) {
        for (index, piece) in (0..=u16::MAX).zip(text.as_bytes().chunks(size_of::<u64>())) {
            let mut padded = [0; size_of::<u64>()];
            padded[..piece.len()].copy_from_slice(piece);
            self.put(key(index), u64::from_be_bytes(padded));
        }
    }

    /// The defined names that store these marks, each with its formula.
    pub fn names(&self, command: &str) -> impl Iterator<Item = (String, String)> {
        (1..).zip(self.0.chunks(MARKS_PER_NAME)).map(move |(number, marks)| {
            let text: String = marks.iter().map(|(key, value)| format!("{key:016x}{value:016x}")).collect();
            (format!("{NAME_PREFIX}{command}_{number}"), format!("\"{text}\""))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(100))]

        #[test]
        fn marks_come_back_from_their_names(sheets in prop::collection::hash_map(".{1,31}", any::<u64>(), 0..30), rule in "\\PC{1,90}") {
            let mut written = NewMarks::default();
            written.put_text(Key::LifeRule, &rule);
            for (name, &digest) in sheets.iter() {
                written.put(Key::Sheet(name), digest);
            }
            let mut read = Marks::default();
            for (name, formula) in written.names("export") {
                prop_assert!(command_of(&name) == Some("export") && formula.len() <= 255);
                read.read(&DefinedName { name, sheet: None, formula });
            }
            prop_assert!(sheets.iter().all(|(name, &digest)| read.get(Key::Sheet(name)) == Some(digest)));
            prop_assert_eq!(read.0.len(), sheets.len() + rule.len().div_ceil(8));
            prop_assert_eq!(read.text(Key::LifeRule), Some(rule));
        }
    }
}
