//! The `LEGEND` sheet, and the columns that other tables share with it.

use super::level_names::is_level_name;
use super::monsters::SpeciesTable;
use super::texture::texture_in;
use crate::book::table::Row;
use crate::book::{Book, same_name};
use crate::engine::game::story::{InteractionId, NO_INTERACTION};
use crate::engine::maze::Letter;
use crate::engine::maze::art::outdoors::WINDOW;
use crate::engine::maze::art::things::colour_in;
use crate::engine::maze::level::Kind;
use crate::engine::maze::species::SpeciesId;
use crate::load::artwork::Artwork;
use crate::load::reading::Reading;
use crate::load::story::{GiveMode, StoryBuilder};
use crate::pixel::{Rgb, ramp};
use crate::problem::{Diagnostic, Result, quoted};
use crate::schema::LEGEND;

const WINDOW_KIND: &str = "window";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Meaning {
    pub kind: Kind,
    pub texture: Option<usize>,
    pub interaction: InteractionId,
    /// A wall that can be seen through where its texture is transparent.
    pub is_window: bool,
    pub floor_texture: Option<usize>,
}

impl From<Kind> for Meaning {
    fn from(kind: Kind) -> Self {
        Self { kind, interaction: NO_INTERACTION, ..Self::default() }
    }
}

/// The names that a table's row may use: the game's monsters and items.
pub struct Vocabulary {
    pub species_table: SpeciesTable,
    pub story_builder: StoryBuilder,
    pub lints: Vec<Diagnostic>,
}

impl Vocabulary {
    pub fn read(reading: &mut Reading<'_>, artwork: &Artwork) -> Result<Self> {
        Ok(Self {
            species_table: SpeciesTable::read(reading, artwork)?,
            story_builder: StoryBuilder::new(reading)?,
            lints: vec![],
        })
    }

    /// The words that a `Kind` column takes.
    pub fn kinds(&self) -> Vec<(Kind, String)> {
        let own = (0..)
            .zip(&self.species_table.species)
            .map(|(row, species)| (Kind::Monster(SpeciesId(row)), species.name.clone()));
        let others = Kind::all().filter(|kind| !kind.is_monster()).chain([Kind::Item]);
        others.map(|kind| (kind, kind.name().to_owned())).chain([(Kind::Wall, WINDOW_KIND.into())]).chain(own).collect()
    }

    /// A door's lock colour, if it needs an item named for a colour and has no texture of its own.
    pub fn lock_colour(&self, door: Meaning) -> Option<Rgb> {
        let story = &self.story_builder.story;
        let mut needs = story.interactions[door.interaction].needs.iter().filter(|_| door.texture.is_none());
        needs
            .find_map(|&(item_id, _)| colour_in(&story.items[item_id as usize]))
            .map(|(hue, shade)| ramp(hue, shade - 1))
    }

    fn kind(&mut self, word: &str) -> Result<Option<Kind>> {
        match Kind::of_word(word) {
            None if word.eq_ignore_ascii_case(Kind::Item.name()) => Ok(Some(Kind::Item)),
            None => Ok(self.species_table.named(word)?.map(Kind::Monster)),
            built_in => Ok(built_in),
        }
    }

    /// Reads a row's `Kind`, `Texture` and interaction.
    pub fn meaning(&mut self, row: Row<'_>, artwork: &Artwork) -> Result<Meaning> {
        let word = row.value("Kind")?;
        let named = if word.is_empty() { None } else { self.kind(word)? };
        let is_window = named.is_none() && word.eq_ignore_ascii_case(WINDOW_KIND);
        let Some(kind) = named.or(is_window.then_some(Kind::Wall)) else {
            let cause =
                if word.is_empty() { "this row has no kind".into() } else { format!("{} is not a kind", quoted(word)) };
            let kinds: Vec<String> = self.kinds().into_iter().map(|(_, word)| word).collect();
            return Err(row.wrong("Kind", cause, format!("type one of: {}; or a Name on MONSTERS", kinds.join(", "))));
        };
        self.meaning_as(row, kind, is_window, artwork)
    }

    /// Like [`Self::meaning`], for a row whose kind is known.
    pub fn meaning_as(&mut self, row: Row<'_>, kind: Kind, is_window: bool, artwork: &Artwork) -> Result<Meaning> {
        let texture = texture_in(row, "Texture", !kind.is_thing(), artwork)?.or(is_window.then_some(WINDOW));
        let floor_texture = texture_in(row, "Floor texture", true, artwork)?;
        let give_mode = match kind {
            Kind::Door | Kind::Exit => GiveMode::Announced,
            _ if kind.is_item() => GiveMode::PickedUp(""),
            _ => GiveMode::Sold,
        };
        let mut interaction = self.story_builder.interaction(row, give_mode)?;
        let mut lint = |column: &str, what: &str| self.lints.push(row.place(column).warning(what.to_owned()));
        if kind.is_monster() && !interaction.needs.is_empty() {
            interaction.waive_needs();
            let column = if row.has("Needs") { "Needs" } else { "Costs" };
            lint(column, &format!("{column} does nothing for a monster"));
        }
        if kind.is_monster() && std::mem::take(&mut interaction.question) > 0 {
            lint("Asks", "Asks does nothing for a monster");
        }
        if matches!(kind, Kind::Floor | Kind::Start) && std::mem::take(&mut interaction) != Default::default() {
            lint("Kind", &format!("a {kind} cannot need, give, say or ask; an item or a sprite can"));
        }
        if kind == Kind::Floor && texture.is_some() {
            lint("Texture", "Texture does nothing for a floor; a column Floor texture paints it");
        }
        if kind == Kind::Item && interaction == Default::default() && !row.has("Name") {
            lint("Kind", "this item does nothing; say what it Gives, or give it a Name for rules");
        }
        Ok(Meaning {
            kind,
            texture,
            interaction: self.story_builder.story.add_interaction(interaction),
            is_window,
            floor_texture,
        })
    }
}

#[derive(Default)]
pub struct Legend {
    entries: Vec<(String, Meaning)>,
    /// Each symbol that has a `Name`, with that.
    names: Vec<(String, String)>,
    /// Legend symbols that are a standard letter in the other case, and that some level uses in exactly that case.
    used_case_variants: Vec<String>,
}

impl Legend {
    pub fn read(reading: &mut Reading<'_>, vocabulary: &mut Vocabulary, artwork: &Artwork) -> Result<Self> {
        let mut legend = Self::default();
        let Some(sheet) = reading.book.find(LEGEND.sheet)? else { return Ok(legend) };
        // People also keep an informal key on a sheet of this name.
        let has_header = LEGEND.find(sheet, 2).is_some();
        let table = LEGEND.on(sheet)?;
        vocabulary.lints.extend(table.unknown_columns());
        let is_entry = |row: &Row<'_>| match has_header {
            true => LEGEND.columns.iter().any(|column| row.has(column)),
            false => Kind::of_word(row.text("Kind")).is_some(),
        };
        for row in table.rows().filter(is_entry) {
            let entry = row.value("Symbol").and_then(|symbol| match symbol {
                "" => Err(row.wrong(
                    "Symbol",
                    "this row has no symbol",
                    "type the symbol that it explains, or clear the row",
                )),
                _ if legend.exactly(symbol).is_some() => Err(row.wrong(
                    "Symbol",
                    format!("{} is explained twice", quoted(symbol)),
                    "clear one of the two rows",
                )),
                _ => Ok((symbol.to_owned(), vocabulary.meaning(row, artwork)?)),
            });
            legend.names.extend(row.has("Name").then(|| (row.text("Symbol").to_owned(), row.text("Name").to_owned())));
            legend.entries.extend(reading.diagnostics.keep(entry));
        }
        if has_header || !legend.is_empty() {
            reading.summary.add_table(&table);
        }
        legend.used_case_variants = legend.case_variants_in(reading.book);
        Ok(legend)
    }

    fn case_variants_in(&self, book: &Book) -> Vec<String> {
        let is_case_variant = |symbol: &str| {
            Letter::all().any(|letter| letter.text != symbol && letter.text.eq_ignore_ascii_case(symbol))
        };
        let levels = || book.names().filter(|name| is_level_name(name)).filter_map(|name| book.sheet(name).ok());
        let is_used = |symbol: &str| levels().any(|sheet| sheet.cells().any(|cell| sheet.text(cell) == symbol));
        let symbols = self.entries.iter().map(|(symbol, _)| symbol);
        symbols.filter(|symbol| is_case_variant(symbol) && is_used(symbol)).cloned().collect()
    }

    pub fn is_used_on_a_level(&self, variant: &str) -> bool {
        self.used_case_variants.iter().any(|own| own == variant)
    }

    pub fn has_start(&self) -> bool {
        self.entries.iter().any(|(_, meaning)| meaning.kind == Kind::Start)
    }

    /// Case is ignored, unless the legend lists the symbol in this case.
    pub fn name_of(&self, symbol: &str) -> Option<&str> {
        let is_meant = |own: &str| if self.exactly(symbol).is_some() { own == symbol } else { same_name(own, symbol) };
        self.names.iter().find(|(own, _)| is_meant(own)).map(|(_, name)| name.as_str())
    }

    /// The texture of the player's own symbol.
    pub fn start_texture(&self) -> Option<usize> {
        self.entries.iter().filter(|(_, meaning)| meaning.kind == Kind::Start).find_map(|(_, meaning)| meaning.texture)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn entries(&self) -> &[(String, Meaning)] {
        &self.entries
    }

    pub fn exactly(&self, symbol: &str) -> Option<Meaning> {
        self.entries.iter().find(|(known, _)| known == symbol).map(|entry| entry.1)
    }

    /// The entry for a symbol, ignoring case if there is no exact match.
    pub fn get(&self, symbol: &str) -> Option<Meaning> {
        self.exactly(symbol).or_else(|| {
            self.entries.iter().find(|(known, _)| known.to_lowercase() == symbol.to_lowercase()).map(|entry| entry.1)
        })
    }
}
