//! A WAD is a list of named lumps of bytes.

use super::records;
use crate::problem::{Diagnostics, Fault, Place, Result, message, quoted};
use crate::util::bytes::double_word;

/// The most lumps in one level, including its marker.
const MAX_LEVEL_LUMPS: usize = 12;
/// An entry in the directory is a lump's offset, its length and its name.
const ENTRY_BYTES: usize = 16;

pub fn is_wad(bytes: &[u8]) -> bool {
    is_iwad(bytes) || bytes.starts_with(b"PWAD")
}

/// Whether it is a whole game's WAD, and not a patch for one.
pub fn is_iwad(bytes: &[u8]) -> bool {
    bytes.starts_with(b"IWAD")
}

#[derive(Clone)]
struct Lump<'a> {
    name: String,
    bytes: &'a [u8],
}

#[derive(Default)]
pub struct Wad<'a>(Vec<Lump<'a>>);

impl<'a> Wad<'a> {
    pub fn open(bytes: &'a [u8], place: &Place) -> Result<Self> {
        if !is_wad(bytes) {
            let help = "give a file that starts with IWAD or PWAD";
            return Err(place.problem(Fault::Unreadable, "this is not a Doom WAD", help));
        }
        lumps(bytes).map(Self).ok_or_else(|| place.problem(Fault::Damaged, "the file is cut short", "get a fresh copy"))
    }

    /// Adds another WAD's lumps, which then win over those of the same name.
    pub fn append(&mut self, later: &Self) {
        self.0.extend_from_slice(&later.0);
    }

    pub fn remove(&mut self, is_unwanted: impl Fn(&[u8]) -> bool) {
        self.0.retain(|lump| !is_unwanted(lump.bytes));
    }

    /// If several lumps have this name, the last wins.
    pub fn lump(&self, name: &str) -> Option<&'a [u8]> {
        self.find(|own, _| own == name)
    }

    /// The last lump that matches a predicate on its name and bytes.
    pub fn find(&self, is_wanted: impl Fn(&str, &[u8]) -> bool) -> Option<&'a [u8]> {
        self.find_named(is_wanted).map(|(_, bytes)| bytes)
    }

    pub fn find_named(&self, is_wanted: impl Fn(&str, &[u8]) -> bool) -> Option<(&str, &'a [u8])> {
        self.0.iter().rfind(|lump| is_wanted(&lump.name, lump.bytes)).map(|lump| (&*lump.name, lump.bytes))
    }

    /// The first lump's name. For a level, that is the level's name.
    pub fn name(&self) -> &str {
        self.0.first().map_or("", |lump| &lump.name)
    }

    /// The index of each level's marker, which is the lump that names it.
    fn markers(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .skip(1)
            .enumerate()
            .filter(|(_, next)| ["THINGS", "TEXTMAP"].contains(&&*next.name))
            .map(|(at, _)| at)
    }

    pub fn level_names(&self) -> Vec<String> {
        self.markers().map(|at| self.0[at].name.to_string()).collect()
    }

    pub fn has_levels(&self) -> bool {
        self.markers().next().is_some()
    }

    /// The lumps of the level with this name, or of the first.
    pub fn level(&self, wanted: Option<&str>, place: &Place, diagnostics: &mut Diagnostics) -> Result<Self> {
        let name = |at: usize| &*self.0[at].name;
        let markers: Vec<usize> = self.markers().collect();
        if markers.is_empty() {
            return Err(place.wrong("this WAD holds no level", "give one with maps in it"));
        }
        let Some(&marker) =
            markers.iter().find(|&&at| wanted.is_none_or(|wanted| name(at).eq_ignore_ascii_case(wanted)))
        else {
            let names: Vec<&str> = markers.iter().map(|&at| name(at)).collect();
            let cause = format!("there is no level {}", quoted(wanted.unwrap_or_default()));
            return Err(place.wrong(cause, message!("give `level` one of: {}", names.join(", "))));
        };
        if wanted.is_none() && markers.len() > 1 {
            let first = name(marker);
            let count = markers.len();
            diagnostics.note(message!("took {first}, the first of {count} levels; `level` changes that"));
        }
        let next = markers.iter().copied().find(|&next| next > marker).unwrap_or(self.0.len());
        let level = Self(self.0[marker..next.min(marker + MAX_LEVEL_LUMPS)].to_vec());
        if level.lump("BEHAVIOR").is_some() && level.lump("TEXTMAP").is_none() {
            let cause = "the level is in the Hexen format, which we do not read";
            return Err(place.wrong(cause, "save it as UDMF, or in Doom's own format"));
        }
        Ok(level)
    }
}

fn lumps(bytes: &[u8]) -> Option<Vec<Lump<'_>>> {
    let span = |start: usize, length: usize| bytes.get(start..)?.get(..length);
    let (lump_count, directory_start) = (double_word(bytes, 4)?, double_word(bytes, 8)?);
    let directory = span(directory_start, lump_count.checked_mul(ENTRY_BYTES)?)?;
    let lump = |entry: &[u8]| {
        let (start, length) = (double_word(entry, 0)?, double_word(entry, 4)?);
        // An empty lump's offset can be anything.
        let bytes = if length == 0 { &[] } else { span(start, length)? };
        Some(Lump { name: records::name(&entry[8..]), bytes })
    };
    directory.chunks_exact(ENTRY_BYTES).map(lump).collect()
}
