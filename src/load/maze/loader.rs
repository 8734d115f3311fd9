//! What the readers of grids and of segments have in common.

use glam::DVec2;

use super::legend::{Legend, Meaning, Vocabulary};
use crate::book::{Rect, Sheet};
use crate::engine::maze::alphabet::{self, Alphabet};
use crate::engine::maze::geometry::{Pose, Walls};
use crate::engine::maze::level::{Kind, Level, Planes, Surface, Surfaces};
use crate::engine::maze::render::atlas::FIRST_WALL;
use crate::load::artwork::Artwork;
use crate::load::drawing::Drawing;
use crate::load::reading::Reading;
use crate::pixel::Rgb;
use crate::problem::{Message, message};
use crate::settings::MapView;

/// State shared by the levels of one workbook while they load.
pub struct Loader<'a, 'b> {
    pub reading: &'a mut Reading<'b>,
    pub artwork: Artwork,
    pub legend: Legend,
    pub vocabulary: Vocabulary,
    pub surfaces: Surfaces,
    /// Kept only for a game that has rules or costs, is compiled, or is played in turns.
    pub alphabet: Option<Alphabet>,
    /// The range of each level that is a grid.
    pub grid_ranges: Vec<Rect>,
    /// The floor and ceiling of the level that is being read.
    pub planes: Planes,
    /// Each `Name` on `THINGS`, with its symbol in the alphabet.
    pub thing_names: Vec<(u32, String)>,
}

pub fn second_start(sheet: &Sheet, first: impl std::fmt::Display) -> String {
    format!("a second player start; the first is at {}", sheet.reference(first))
}

/// The player's default collision radius in cells, and the smallest that a setting may give.
pub const DEFAULT_RADIUS: f64 = 0.25;
pub const MIN_RADIUS: f64 = 1.0 / 1024.0;
/// The default heading of a start.
pub const SOUTH: f64 = 90.0;
/// The headings to try on a map of cells: east, south, west and north, which is how its corridors run.
pub const COMPASS_HEADINGS: u32 = 4;

impl Loader<'_, '_> {
    pub fn note(&mut self, note: impl Into<Message>) {
        self.reading.diagnostics.note(note);
    }

    /// A sheet's drawing, in which the words that the legend or a flag names are symbols.
    pub fn drawing<'s>(&self, sheet: &'s Sheet) -> Drawing<'s> {
        let symbols = &self.reading.options.symbols;
        Drawing::new(sheet, |text| {
            self.legend.get(text).is_some()
                || symbols.items().any(|(item, _)| item.eq_ignore_ascii_case(text))
                || symbols.meanings_on(sheet).any(|(item, _)| item.eq_ignore_ascii_case(text))
        })
    }

    /// Resolves a grid symbol's meaning to surface indices. `tint` is a wall's fill colour.
    pub fn resolved(&mut self, meaning: Meaning, tint: Option<Rgb>) -> alphabet::Meaning {
        let Meaning { kind, texture, interaction, is_window, .. } = meaning;
        let surface = match kind {
            Kind::Wall => Some(Surface { texture: texture.or(Some(1)), tint, is_window }),
            Kind::Door => Some(Surface { texture, tint: self.vocabulary.lock_colour(meaning), is_window }),
            _ => None,
        };
        let surface = surface.map(|surface| self.surfaces.number(surface));
        alphabet::Meaning { kind, surface, texture: texture.filter(|_| kind.is_thing()), interaction }
    }

    /// A surface's index in the texture atlas, as terrain refers to it.
    pub fn skin(&mut self, surface: Surface) -> u16 {
        FIRST_WALL as u16 + self.surfaces.number(surface)
    }

    /// The player's radius on a grid, where it must fit a corridor one cell wide.
    pub fn cell_radius(&self) -> f64 {
        self.reading.options.map.radius.unwrap_or(DEFAULT_RADIUS).clamp(MIN_RADIUS, 0.5 - MIN_RADIUS)
    }

    /// A flat level of cells with nothing in it but the player, at `pos`. The heading is the setting, or `drawn`, or
    /// south; with `search`, the longest view among that many headings replaces south.
    pub fn bare_level(
        &mut self,
        sheet: &Sheet,
        walls: Walls,
        pos: DVec2,
        drawn: Option<f64>,
        search: Option<u32>,
        is_first: bool,
    ) -> Level {
        let given = self.reading.options.map.heading.filter(|_| is_first).or(drawn);
        let heading = given.unwrap_or_else(|| {
            let heading = search.map_or(SOUTH, |count| walls.longest_view(pos, count));
            if search.is_some() && is_first && self.reading.options.map.view == MapView::Front {
                self.note(message!("the player faces the longest view, at {heading}°; `heading` changes that"));
            }
            heading
        });
        Level {
            name: sheet.name().unwrap_or_default().to_owned(),
            walls,
            planes: self.planes,
            terrain: None,
            things: vec![],
            wall_interactions: Default::default(),
            symbols: vec![],
            start: Pose { pos, heading },
            is_heading_guessed: given.is_none(),
            unit: 1.0,
            radius: self.cell_radius(),
        }
    }
}
