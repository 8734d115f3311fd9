//! The files that a level comes from: a WAD, and perhaps the IWAD of the game that it was made for.

use super::level::Level;
use super::lumps::{Wad, is_iwad};
use super::pictures::Pictures;
use super::udmf;
use crate::problem::{Diagnostics, Message, Place, Result};

pub struct WadFiles<'a> {
    own: Wad<'a>,
    place: &'a Place,
    is_game: bool,
    iwad: Option<(Wad<'a>, &'a Place)>,
}

impl<'a> WadFiles<'a> {
    pub fn open(bytes: &'a [u8], place: &'a Place) -> Result<Self> {
        Ok(Self { own: Wad::open(bytes, place)?, place, is_game: is_iwad(bytes), iwad: None })
    }

    /// Adds the WAD that has whatever art the first one lacks.
    pub fn add_iwad(&mut self, bytes: &'a [u8], place: &'a Place) -> Result<()> {
        let iwad = Wad::open(bytes, place)?;
        Pictures::check(&iwad, place)?;
        if iwad.lump("PLAYPAL").or(self.own.lump("PLAYPAL")).is_none() {
            let help = "give the game's own WAD, such as doom2.wad or freedoom2.wad, with `iwad`";
            return Err(place.wrong("this WAD has no palette, so it is not a game's", help));
        }
        self.iwad = Some((iwad, place));
        Ok(())
    }

    /// The names that [`Self::level`] takes.
    pub fn level_names(&self) -> Vec<String> {
        self.iwad.as_ref().filter(|_| !self.own.has_levels()).map_or(&self.own, |(iwad, _)| iwad).level_names()
    }

    /// The level with this name, or the first. A WAD that holds only art dresses the IWAD's levels, as in Doom.
    pub(super) fn level(&self, name: Option<&str>, diagnostics: &mut Diagnostics) -> Result<Level> {
        let (wad, place) = match &self.iwad {
            Some((iwad, place)) if !self.own.has_levels() => {
                diagnostics.note("the WAD holds no level, so this one is the IWAD's");
                (iwad, *place)
            }
            _ => (&self.own, self.place),
        };
        let lumps = wad.level(name, place, diagnostics)?;
        let level = match lumps.lump("TEXTMAP") {
            Some(textmap) => udmf::read(textmap, &lumps, place, diagnostics)?,
            None => Level::of_binary(&lumps, place)?,
        };
        level.check(place)?;
        Ok(level)
    }

    pub(super) fn place(&self) -> &Place {
        self.place
    }

    /// The IWAD's art, with the WAD's own in place of any of the same name.
    pub(super) fn pictures(&self) -> Pictures<'a> {
        Pictures::new(self.iwad.iter().map(|(iwad, _)| iwad).chain([&self.own]))
    }

    pub(super) fn check_pictures(&self) -> Result<()> {
        Pictures::check(&self.own, self.place)
    }

    /// A note of missing art, with its remedy if there is one.
    pub(super) fn with_remedy(&self, note: impl Into<Message>) -> Message {
        note.into()
            + match self.iwad {
                Some(_) => "; it may be for another game than the IWAD's",
                None if self.is_game => "",
                None => "; give the game's own WAD, which has its art, with `iwad`",
            }
    }
}
