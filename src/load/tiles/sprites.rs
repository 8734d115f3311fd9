//! The `SPRITES` sheet.

use std::collections::{HashMap, HashSet};

use super::letters::Letters;
use super::maps::{MapOnSheet, read_map};
use super::rules::is_in_way;
use crate::book::table::{Row, Table};
use crate::book::{At, Sheet, same_name, whole_number};
use crate::engine::game::Mode;
use crate::engine::game::story::Interaction;
use crate::engine::hud::text_box_lines;
use crate::engine::tiles::{Part, Role, Sprite};
use crate::engine::turns::board::{Foe, MAX_SPEED, MELEE, Rules, USUAL_SPEED};
use crate::load::artwork::Artwork;
use crate::load::quiz::asks;
use crate::load::reading::{Reading, SpritePlace};
use crate::load::story::{GiveMode, StoryBuilder};
use crate::problem::{Diagnostic, Place, Result, quoted};
use crate::schema::{INTERACTION_COLUMNS, SPRITES};

pub const TYPES: [&str; 6] = ["player", "solid", "item", "sign", "door", "scenery"];
const MAX_POINTS: f64 = 9999.0;
/// The HUD has room for three digits.
const MAX_PLAYER_HEALTH: f64 = 999.0;

pub struct SpriteSet {
    pub maps: Vec<MapOnSheet>,
    pub player: Option<(usize, Sprite)>,
    /// None for a world with no story, which can only be explored.
    pub quest: Option<(StoryBuilder, Rules)>,
}

struct SpriteReader<'a, 'b> {
    maps: Vec<MapOnSheet>,
    artwork: &'a Artwork,
    letters: &'a Letters<'a>,
    rules_table: Option<&'a Table<'a>>,
    reading: &'a mut Reading<'b>,
    /// None for a world with no story.
    story_builder: Option<StoryBuilder>,
    rules: Rules,
    /// By map and tile, the row of the interactive sprite on that tile.
    occupied_tiles: HashMap<(usize, [i64; 2]), Place>,
    /// The inert types already warned about, so that each is reported once.
    linted_types: HashSet<String>,
}

pub fn table_on(sheet: &Sheet) -> Result<Table<'_>> {
    // A column `Cell` may stand for `X` and `Y`.
    let Some(by_cell) = Table::with_header(sheet, None, &["Cell", "Number"], 2) else { return SPRITES.on(sheet) };
    Ok(SPRITES.with_optional(by_cell.with_more(&SPRITES.columns[..2]).with_more(&SPRITES.columns[3..])))
}

fn has_interaction(row: Row<'_>) -> bool {
    INTERACTION_COLUMNS.iter().any(|column| row.has(column)) || asks(row)
}

fn is_enemy(row: Row<'_>) -> bool {
    row.has("Health") && row.has("Damage") && !row.text("Type").eq_ignore_ascii_case("player")
}

pub fn read(
    first_map: MapOnSheet,
    (artwork, letters): (&Artwork, &Letters<'_>),
    rules_table: Option<&Table<'_>>,
    reading: &mut Reading<'_>,
) -> Result<SpriteSet> {
    let (book, game) = (reading.book, &reading.options.game);
    let table = book.find(SPRITES.sheet)?.map(table_on).transpose()?;
    table.iter().for_each(|table| reading.summary.add_table(table));
    let is_sprite = |row: &Row<'_>| SPRITES.columns.iter().chain(&["Cell"]).any(|column| row.has(column));
    let rows = || table.iter().flat_map(Table::rows).filter(is_sprite);
    let story_builder = StoryBuilder::new(reading)?;
    let has_cards = story_builder.story.title.is_some() || story_builder.story.has_tally;
    let is_game = reading.summary.mode == Mode::Turns || rules_table.is_some();
    let has_story = is_game || has_cards || rows().any(|row| has_interaction(row) || is_enemy(row));
    reading.summary.has_enemies = rows().any(is_enemy);
    let mut reader = SpriteReader {
        maps: vec![first_map],
        artwork,
        letters,
        rules_table,
        story_builder: has_story.then_some(story_builder),
        rules: game.rules.for_turns(false),
        reading,
        occupied_tiles: HashMap::new(),
        linted_types: HashSet::new(),
    };
    let mut player = None;
    for row in rows() {
        let read = reader.sprite(row);
        match (reader.reading.diagnostics.keep(read), &player) {
            (Some((_, Sprite { role: Role::Player, .. })), Some(_)) => {
                reader.reading.diagnostics.report(row.wrong("Type", "a second player", "clear one of the two rows"));
            }
            (Some((map, sprite @ Sprite { role: Role::Player, .. })), None) => player = Some((map, sprite)),
            (Some((map, sprite)), _) => reader.maps[map].map.sprites.push(sprite),
            (None, _) => {}
        }
    }
    reader.load_destinations();
    let lints = &mut reader.reading.summary.lints;
    lints.extend(table.iter().flat_map(Table::unknown_columns));
    if has_story && player.is_none() {
        lints.push(Diagnostic::warning("SPRITES has no row of the type player, so nothing can be talked to or fought"));
    }
    let SpriteReader { maps, story_builder, rules, .. } = reader;
    Ok(SpriteSet { maps, player, quest: story_builder.map(|story_builder| (story_builder, rules)) })
}

impl SpriteReader<'_, '_> {
    fn lint(&mut self, row: Row<'_>, column: &str, what: &str) {
        self.reading.summary.lints.push(row.place(column).warning(what.to_owned()));
    }

    /// The index in `maps` of the named sheet, which is loaded on first use.
    fn map_named(&mut self, row: Row<'_>, column: &str, name: &str) -> Result<usize> {
        let bare = name.trim().trim_matches('\'');
        if let Some(known) = self.maps.iter().position(|map| same_name(&map.sheet, bare)) {
            return Ok(known);
        }
        let Some(sheet) = self.reading.book.find(bare)? else {
            return Err(row.wrong(column, format!("there is no sheet {}", quoted(name)), "name a sheet of tile codes"));
        };
        self.maps.push(read_map(sheet, false, (self.artwork, self.letters), self.reading)?);
        Ok(self.maps.len() - 1)
    }

    /// Loads each sheet that a rule goes to.
    fn load_destinations(&mut self) {
        let book = self.reading.book;
        for row in self.rules_table.into_iter().flat_map(Table::rows) {
            let actions = row.text("Then").to_lowercase().replace('\'', "");
            for name in book.names().filter(|name| actions.contains(&format!(" {}!", name.to_lowercase()))) {
                let map = self.map_named(row, "Then", name);
                self.reading.diagnostics.keep(map);
            }
        }
    }

    /// The map and the tile that a column names, as `HOUSE!C4`, or as `C4` on the map `home`.
    fn tile_in(&mut self, row: Row<'_>, column: &str, home: usize, help: &'static str) -> Result<(usize, [i64; 2])> {
        let text = row.value(column)?;
        let (sheet, cell) = text
            .rsplit_once(['!', ' ', ',', ':'])
            .map_or((None, text), |(sheet, cell)| (Some(sheet.trim_end_matches([',', ':'])), cell));
        let at = At::parse(cell).ok_or_else(|| row.wrong(column, format!("{} names no cell", quoted(text)), help))?;
        let map = sheet.map_or(Ok(home), |sheet| self.map_named(row, column, sheet))?;
        let rect = Some(self.maps[map].rect).filter(|rect| rect.contains(at));
        let (x, y) = rect
            .ok_or_else(|| row.wrong(column, format!("{at} is off the map on {}", self.maps[map].sheet), help))?
            .offset(at);
        Ok((map, [x as i64, y as i64]))
    }

    /// The map that a sprite is on, and its top left pixel.
    fn position(&mut self, row: Row<'_>) -> Result<(usize, [i64; 2])> {
        let home = match row.value("Map")? {
            "" => self.map_named(row, "Map", "TILES").unwrap_or(0),
            name => self.map_named(row, "Map", name)?,
        };
        if row.has("X") || row.has("Y") || !row.has("Cell") && row.has_column("X") {
            return Ok((
                home,
                [row.number("X")?, row.number("Y")?].map(|pixels| pixels.clamp(-1e12, 1e12).floor() as i64),
            ));
        }
        let (map, tile) = self.tile_in(row, "Cell", home, "type the address of a tile, like C4 or HOUSE!C4")?;
        Ok((map, tile.map(|tiles| tiles * self.artwork.size as i64)))
    }

    fn sprite(&mut self, row: Row<'_>) -> Result<(usize, Sprite)> {
        let (home, pos) = self.position(row)?;
        let in_tiles = pos.map(|pixels| pixels as f64 / self.artwork.size as f64);
        self.reading.summary.sprites.push(SpritePlace { row: row.at("Number").row, map: home, pos: in_tiles });
        let kind = row.value("Type")?.to_lowercase();
        let tag = row.value("Tag")?;
        // A door or a sign may be part of the map's own art, and need no picture.
        let texture = match whole_number(row.value("Number")?).map(|number| number as usize) {
            Some(number) if number == 0 || self.artwork.texture(number).is_some() => number,
            None if !row.has("Number") && (["door", "sign", "solid"].contains(&&*kind) || has_interaction(row)) => 0,
            _ => {
                let cause = format!("there is no texture {}", quoted(row.text("Number")));
                return Err(row.wrong("Number", cause, "type the number of a picture on TEXTURES"));
            }
        };
        let is_locked = row.has("Needs") || row.has("Costs") || asks(row);
        let is_gate = (kind == "gate" || kind == "door" && tag.is_empty()) && is_locked;
        let talks = is_locked || row.has("Gives") || row.has("Says");
        let role = match &*kind {
            _ if is_gate || is_enemy(row) => Role::Solid,
            "player" => Role::Player,
            "solid" => Role::Solid,
            "item" => Role::Item,
            "sign" => Role::Sign(tag.to_owned()),
            "door" => {
                let help = "a door's tag is the sheet and cell that it leads to, like HOUSE!C4; a locked door has Needs instead";
                let (map, tile) = self.tile_in(row, "Tag", home, help)?;
                Role::Door(map, tile)
            }
            "scenery" => Role::Scenery,
            _ if talks || self.rules_table.is_some_and(|table| is_in_way(table, &kind)) => Role::Solid,
            _ => Role::Scenery,
        };
        self.add_lints(row, &kind, &role);
        let part = self.part(row, &role, is_gate)?.filter(|_| self.is_first_on_tile(row, home, pos));
        Ok((home, Sprite { pos, texture, role, part: part.map(Box::new) }))
    }

    fn add_lints(&mut self, row: Row<'_>, kind: &str, role: &Role) {
        let is_inert = !TYPES.contains(&kind) && !kind.is_empty() && !has_interaction(row) && !is_enemy(row);
        if is_inert && self.rules_table.is_none() && self.linted_types.insert(kind.to_owned()) {
            let what = "does nothing, and is scenery; give it Says, Gives or Ends, or Health and Damage";
            self.lint(row, "Type", &format!("the type {} {what}", quoted(kind)));
        }
        if !row.has("Number") && !TYPES.contains(&kind) {
            self.lint(row, "Number", "this sprite has no picture, and cannot be seen");
        }
        if row.has("Health") != row.has("Damage") && *role != Role::Player {
            self.lint(
                row,
                if row.has("Health") { "Damage" } else { "Health" },
                "an enemy needs both Health and Damage",
            );
        }
        let size = self.reading.options.game.view_size;
        if matches!(role, Role::Sign(tag) if !row.has("Says") && !text_box_lines(tag, size).1) {
            self.lint(
                row,
                "Tag",
                &format!("this sign's tag is cut off at {size}; in a column Says, it turns its pages"),
            );
        }
    }

    /// Claims a tile for an interactive sprite. Returns false if an earlier one has it.
    fn is_first_on_tile(&mut self, row: Row<'_>, map: usize, pos: [i64; 2]) -> bool {
        let size = self.artwork.size as i64;
        let tile = pos.map(|pixel| (pixel + size / 2).div_euclid(size));
        let Some(earlier) = self.occupied_tiles.get(&(map, tile)) else {
            self.occupied_tiles.insert((map, tile), row.place("Type"));
            return true;
        };
        let note = format!("{} is only scenery, since {earlier} acts on the same tile", row.place("Type"));
        self.reading.diagnostics.note(note);
        false
    }

    /// A sprite's interactive part; none for scenery or a plain obstacle. The player's row sets the player's stats.
    fn part(&mut self, row: Row<'_>, role: &Role, is_gate: bool) -> Result<Option<Part>> {
        let Some(story_builder) = &mut self.story_builder else { return Ok(None) };
        let points = |column: &str, min: f64, max: f64| -> Result<Option<i64>> {
            Ok(row.number_within(column, min, max)?.map(|number| number.round() as i64))
        };
        if *role == Role::Player {
            self.rules.health = points("Health", 1.0, MAX_PLAYER_HEALTH)?.unwrap_or(self.rules.health);
            self.rules.damage = points("Damage", 0.0, MAX_POINTS)?.unwrap_or(self.rules.damage);
            return Ok(None);
        }
        let tag = row.text("Tag");
        let give_mode = match role {
            Role::Item => GiveMode::PickedUp(if tag.is_empty() { "item" } else { tag }),
            _ if is_gate || matches!(role, Role::Door(..)) => GiveMode::Announced,
            _ => GiveMode::Sold,
        };
        let mut interaction = story_builder.interaction(row, give_mode)?;
        if matches!(role, Role::Sign(_)) && !row.has("Says") && interaction.speech == 0 {
            interaction.speech = story_builder.story.add_sign(tag);
            interaction.reminder = interaction.speech;
        }
        let mut foe = None;
        if is_enemy(row) {
            let speed = row.number_within("Speed", 0.0, (MAX_SPEED / USUAL_SPEED) as f64)?.unwrap_or(0.0);
            let speed = (speed * USUAL_SPEED as f64).round() as i64;
            let health = points("Health", 1.0, MAX_POINTS)?.unwrap_or_default();
            let damage = points("Damage", 0.0, MAX_POINTS)?.unwrap_or_default();
            foe = Some(Foe { health, damage, speed, attack: MELEE, is_guard: speed == 0 });
            interaction.waive_needs();
            interaction.question = 0;
        }
        // A sign's tag is its text, and a door's an address.
        let has_name_in_tag = !matches!(role, Role::Sign(_) | Role::Door(..));
        let names = [row.text("Type")].into_iter().chain(has_name_in_tag.then_some(tag));
        let is_name = |name: &&str| self.rules_table.is_some() && !name.is_empty() && !same_name(name, "scenery");
        let names: Vec<String> = names.filter(is_name).map(str::to_owned).collect();
        let acts = interaction != Interaction::default() || foe.is_some() || matches!(role, Role::Door(..));
        let has_part = acts || !names.is_empty();
        let label = match (row.text("Type"), role) {
            (kind, Role::Sign(_)) => kind.to_owned(),
            (kind, Role::Item) if !row.has("Gives") => kind.to_owned(),
            (kind, Role::Door(..)) => format!("{kind} to {tag}"),
            (kind, _) => [kind, tag].into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(": "),
        };
        let part = has_part.then(|| Part {
            interaction: story_builder.story.add_interaction(interaction),
            foe,
            is_gate,
            label,
            names,
        });
        for column in ["Needs", "Asks"].into_iter().filter(|column| foe.is_some() && row.has(column)) {
            self.lint(row, column, &format!("{column} does nothing for an enemy"));
        }
        Ok(part)
    }
}
