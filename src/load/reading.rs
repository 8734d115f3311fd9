//! The context passed to every loader, and the summary that loaders fill in.

use std::path::Path;

use super::evidence::{Alternative, Flags};
use crate::book::table::Table;
use crate::book::{Book, Budget, Omission, Rect, Sheet};
use crate::engine::maze::level::Kind;
use crate::load::options::Options;
use crate::pixel::Rgb;
use crate::problem::{Diagnostic, Diagnostics, Topic, message};
use crate::settings::{InputFormat, Role};
use crate::vfs::Files;

/// A loader's inputs, with the diagnostics and summary that it writes to.
pub struct Reading<'a> {
    /// The file that was given.
    pub input: &'a Path,
    pub book: &'a Book,
    pub files: &'a dyn Files,
    pub options: &'a Options,
    /// The sheet that holds the input, once detection has chosen one.
    pub sheet: Option<&'a Sheet>,
    /// The colours that `--palette` names, unless that is `auto`. They may be more than a palette holds.
    pub palette: Option<&'a [Rgb]>,
    pub diagnostics: &'a mut Diagnostics,
    pub summary: &'a mut Summary,
}

impl Reading<'_> {
    /// Records the input's sheet and range, and notes anything there that the parser omitted.
    pub fn found(&mut self, sheet: &Sheet, range: Rect) {
        self.found_with(sheet, range, |omission| omission.range.is_none_or(|own| own.distance(range) == 0));
    }

    /// Like [`Self::found`], for an input that ignores fills, so that omitted conditional formats need no note.
    pub fn found_by_values(&mut self, sheet: &Sheet, range: Rect) {
        self.found_with(sheet, range, |omission| !omission.is_paint);
    }

    fn found_with(&mut self, sheet: &Sheet, range: Rect, matters: impl Fn(&&Omission) -> bool) {
        /// A sheet may have thousands of conditional formats.
        const MAX_NOTES: usize = 3;
        self.summary.sheet = sheet.name().map(str::to_owned);
        self.summary.range = Some(range);
        for omission in sheet.omissions.iter().filter(matters).take(MAX_NOTES) {
            self.diagnostics.note(omission.note.clone());
        }
    }

    /// Notes `what` else the input may be, and the flags that select that. All such readings share one note.
    pub fn suggest(&mut self, what: impl Into<String>, flags: Flags) {
        if self.summary.other_readings.iter().any(|known| known.flags == flags) {
            return;
        }
        let what = what.into();
        let clause = message!("{what}: add ") + flags.message();
        match self.diagnostics.notes.iter_mut().find(|note| note.topic == Topic::Alternative) {
            Some(note) => note.message = std::mem::take(&mut note.message) + "; " + clause,
            None => self.diagnostics.add(Diagnostic::note(clause).about(Topic::Alternative)),
        }
        self.summary.other_readings.push(Alternative { what, flags });
    }
}

/// What `check` reports about an input.
#[derive(Debug, Default)]
pub struct Summary {
    pub kind: Option<crate::settings::InputKind>,
    pub format: Option<InputFormat>,
    pub mode: crate::engine::game::Mode,
    /// The resource budget for this file.
    pub budget: Budget,
    /// The `level` setting chose the sheet that was looked at first.
    pub is_level_chosen: bool,
    /// How many levels a text file has, if they were counted.
    pub levels: usize,
    /// The names of all the levels of a WAD.
    pub wad_levels: Vec<String>,
    /// Whether a Life pattern's sheet lists its live cells, and so is no board to draw on.
    pub is_cell_list: bool,
    pub has_monsters: bool,
    /// Whether the game's rules call `random`.
    pub is_random: bool,
    /// Whether a tile world has enemies.
    pub has_enemies: bool,
    /// Lints: valid input that is likely a mistake. Only `check` and the page report them.
    pub lints: Vec<Diagnostic>,
    /// The rate at which a video's frames were taken. It is below `--fps` if the video's own is.
    pub video_fps: Option<f64>,
    /// Whether the map's start and exit are symbols in cells.
    pub has_symbols: bool,
    /// The reasons for the detected kind.
    pub evidence: String,
    pub other_readings: Vec<Alternative>,
    pub sheet: Option<String>,
    pub range: Option<Rect>,
    pub facts: Vec<(&'static str, Fact)>,
    /// A Life board's colours, indexed by state.
    pub state_colours: Vec<Rgb>,
    /// Every map that was read, in the order that the game numbers them.
    pub maps: Vec<MapCells>,
    pub sprites: Vec<SpritePlace>,
    /// The items of `--symbol-meanings` that reproduce this interpretation.
    pub meanings: Vec<GuessedMeaning>,
    /// The ranges of maps, tables and art that were read, each with its sheet's name.
    pub cells_read: Vec<(String, Rect)>,
}

#[derive(Debug, PartialEq)]
pub struct GuessedMeaning {
    pub sheet: String,
    pub symbol: String,
    pub role: Role,
}

/// Where a row of `SPRITES` is, for the page's editor.
#[derive(Debug)]
#[cfg_attr(not(feature = "page"), allow(dead_code))]
pub struct SpritePlace {
    pub row: u32,
    /// An index into [`Summary::maps`].
    pub map: usize,
    /// Of its top left corner, in tiles.
    pub pos: [f64; 2],
}

/// A map's location and interpretation, for the page's editor.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "page"), allow(dead_code))]
pub struct MapCells {
    pub sheet: String,
    pub range: Rect,
    pub form: MapForm,
    pub symbols: Vec<MapSymbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapForm {
    Grid,
    /// A grid with a whole row of the map in each cell.
    RowsOfText,
    /// Borders are the walls.
    Borders,
    Segments,
    Tiles,
}

/// A text or fill on a map, with its resolved meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct MapSymbol {
    pub text: String,
    pub paint: Option<Rgb>,
    pub count: usize,
    pub kind: Kind,
    pub texture: Option<usize>,
    pub tint: Option<Rgb>,
}

#[derive(Debug, PartialEq)]
pub enum Fact {
    Count(u64),
    Text(String),
}

impl Summary {
    pub fn add_map(&mut self, sheet: &Sheet, range: Rect, form: MapForm, symbols: Vec<MapSymbol>) {
        self.maps.push(MapCells { sheet: sheet.name().unwrap_or_default().to_owned(), range, form, symbols });
        if form != MapForm::Segments {
            self.add_cells(sheet, range);
        }
    }

    pub fn add_cells(&mut self, sheet: &Sheet, range: Rect) {
        self.cells_read.push((sheet.name().unwrap_or_default().to_owned(), range));
    }

    pub fn add_table(&mut self, table: &Table<'_>) {
        table.ranges().for_each(|range| self.add_cells(table.sheet, range));
    }

    pub fn add_meaning(&mut self, sheet: &Sheet, symbol: String, role: Role) {
        let meaning = GuessedMeaning { sheet: sheet.name().unwrap_or_default().to_owned(), symbol, role };
        if !self.meanings.contains(&meaning) {
            self.meanings.push(meaning);
        }
    }

    pub fn count(&mut self, name: &'static str, count: usize) {
        self.facts.push((name, Fact::Count(count as u64)));
    }

    pub fn tell(&mut self, name: &'static str, text: impl ToString) {
        self.facts.push((name, Fact::Text(text.to_string())));
    }
}
