//! The `MONSTERS` sheet.

use super::texture::texture_in;
use crate::book::table::{Row, Table};
use crate::book::{Sheet, same_name};
use crate::engine::maze::art::monsters::{POSES, SIDES};
use crate::engine::maze::level::Kind;
use crate::engine::maze::species::{Attack, Species, SpeciesId, Stats, USUAL_CELLS_PER_TICK};
use crate::engine::turns::board::{MAX_SPEED, USUAL_SPEED};
use crate::load::artwork::Artwork;
use crate::load::reading::Reading;
use crate::problem::{Diagnostic, Place, Problem, Result, quoted};
use crate::schema::{MONSTERS, POSE_COLUMNS, SIDES_COLUMN};
use crate::settings::values;

/// With fewer matching columns, a sheet of this name is the user's notes.
const MIN_COLUMNS: usize = 4;
const MAX_POINTS: f64 = 9999.0;
const MAX_ROWS: usize = 1000;

pub struct SpeciesTable {
    pub species: Vec<Species>,
    /// Invalid rows, by name. Each is an error only if its monster is used.
    faults: Vec<(String, Problem)>,
    /// Custom species that no other table has referenced yet, each with its cell.
    unused: Vec<(SpeciesId, Place)>,
}

fn table_on(sheet: &Sheet) -> Option<Table<'_>> {
    MONSTERS.find(sheet, MIN_COLUMNS).filter(|table| table.column("Name").is_some())
}

impl SpeciesTable {
    pub fn read(reading: &mut Reading<'_>, artwork: &Artwork) -> Result<Self> {
        let mut species_table = Self { species: Species::built_in(), faults: vec![], unused: vec![] };
        let sheet = reading
            .book
            .find(MONSTERS.sheet)?
            .filter(|&sheet| !reading.sheet.is_some_and(|map| std::ptr::eq(map, sheet)));
        match sheet.map(table_on) {
            Some(Some(table)) => species_table.add_rows(&table, artwork, reading),
            Some(None) => reading.diagnostics.note(format!(
                "MONSTERS is ignored: its headers must be Name and at least three of {}",
                MONSTERS.columns[1..].join(", ")
            )),
            None => {}
        }
        for (id, health, damage) in reading.options.game.strengths {
            let strength = &mut species_table.species[id.index()].strength;
            (strength.health, strength.damage) = (health.unwrap_or(strength.health), damage.unwrap_or(strength.damage));
        }
        Ok(species_table)
    }

    fn add_rows(&mut self, table: &Table<'_>, artwork: &Artwork, reading: &mut Reading<'_>) {
        reading.summary.add_table(table);
        reading.summary.lints.extend(table.unknown_columns());
        let mut seen: Vec<&str> = vec![];
        for row in table.rows().filter(|row| row.has("Name")).take(MAX_ROWS) {
            let name = row.text("Name");
            let known = self.species.iter().position(|species| same_name(&species.name, name));
            let read = match Kind::of_word(name) {
                _ if seen.iter().any(|earlier| same_name(earlier, name)) => {
                    Err(row.wrong("Name", format!("{} has two rows", quoted(name)), "clear one of them"))
                }
                Some(kind) if !kind.is_monster() => {
                    Err(row.wrong("Name", format!("{} is a kind already", quoted(name)), "give it another name"))
                }
                _ => species_in(row, known.map(|index| self.species[index].strength), artwork),
            };
            seen.push(name);
            match (read, known) {
                (Ok(species), Some(index)) => self.species[index] = species,
                (Ok(species), None) => {
                    self.unused.push((SpeciesId(self.species.len() as u16), row.place("Name")));
                    self.species.push(species);
                }
                (Err(problem), Some(_)) => reading.diagnostics.report(problem),
                (Err(problem), None) => self.faults.push((name.to_owned(), problem)),
            }
        }
    }

    /// Looks up a species and marks it as used. Fails if its row is invalid.
    pub fn named(&mut self, name: &str) -> Result<Option<SpeciesId>> {
        if let Some((_, problem)) = self.faults.iter().find(|(own, _)| same_name(own, name)) {
            return Err(problem.clone());
        }
        let id =
            self.species.iter().position(|species| same_name(&species.name, name)).map(|index| SpeciesId(index as u16));
        self.unused.retain(|&(own, _)| Some(own) != id);
        Ok(id)
    }

    pub fn lints(&self) -> impl Iterator<Item = Diagnostic> {
        let unused = self.unused.iter().map(|(id, place)| {
            let name = quoted(&self.species[id.index()].name);
            place.warning(format!("{name} does nothing, since it is no Kind on LEGEND or THINGS"))
        });
        let wrong = self.faults.iter().map(|(_, problem)| problem.place().warning(problem.reason().clone()));
        unused.chain(wrong)
    }
}

/// For a built-in monster, an empty cell keeps the `usual` value. A custom one needs `Health` and `Damage`.
fn species_in(row: Row<'_>, usual: Option<Stats>, artwork: &Artwork) -> Result<Species> {
    let points = |column: &str, min: f64, usual: Option<i32>| {
        let number = row.number_within(column, min, MAX_POINTS)?.map(|number| number.round() as i32);
        let help = if row.has_column(column) { "type a number".into() } else { format!("head a column {column}") };
        number.or(usual).ok_or_else(|| row.wrong(column, format!("this monster has no {column}"), help))
    };
    let speed = row.number_within("Speed", 0.0, (MAX_SPEED / USUAL_SPEED) as f64)?;
    let usual_pace = usual.map_or(USUAL_CELLS_PER_TICK, |usual| usual.cells_per_tick);
    // The zombie's speed is a recurring decimal, and its rounded value in a starter must not change it.
    let is_usual = |speed: &f64| (speed * 100.0).round() == (usual_pace / USUAL_CELLS_PER_TICK * 100.0).round();
    let attack = match row.value("Attack")? {
        "" => usual.map_or(Attack::Melee, |usual| usual.attack),
        word => Attack::parse(word).map_err(|cause| row.wrong("Attack", cause, "type one of those"))?,
    };
    let strength = Stats {
        health: points("Health", 1.0, usual.map(|usual| usual.health))?,
        damage: points("Damage", 0.0, usual.map(|usual| usual.damage))?,
        cells_per_tick: speed.filter(|speed| !is_usual(speed)).map_or(usual_pace, |speed| speed * USUAL_CELLS_PER_TICK),
        attack,
    };
    let mut textures = [None; POSES];
    for (texture, column) in textures.iter_mut().zip(POSE_COLUMNS) {
        *texture = texture_in(row, column, false, artwork)?;
    }
    Ok(Species {
        name: row.text("Name").to_owned(),
        strength,
        textures,
        sides: sides_in(row, artwork)?.filter(|_| textures[0].is_some()),
    })
}

fn sides_in(row: Row<'_>, artwork: &Artwork) -> Result<Option<[usize; SIDES]>> {
    let text = row.value(SIDES_COLUMN)?;
    let numbers =
        values::pictures(text).ok().filter(|numbers| numbers.iter().all(|&number| artwork.texture(number).is_some()));
    let help =
        format!("type the numbers of {SIDES} pictures on TEXTURES, from its front left round to its front right");
    let wrong = || row.wrong(SIDES_COLUMN, format!("{SIDES_COLUMN} is {}", quoted(text)), help);
    (!text.is_empty()).then(|| numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(wrong)).transpose()
}
