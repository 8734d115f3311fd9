//! Recording the marks of what a run writes, so that a later run can recognise it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::shared_formulas::SheetFormulas;
use crate::book::Budget;
use crate::book::formula;
use crate::book::model::{Workbook, Worksheet};
use crate::book::package::{DefinedName, Package};
use crate::ownership::digest;
use crate::ownership::inventory::{Facet, Inventory};
use crate::ownership::marks::{Key, NewMarks};
use crate::ownership::{LifeRun, VERSION};
use crate::pixel::{Palette, Rgb};
use crate::problem::{Place, Result};
use crate::util::random::text_hash;
use crate::util::threads;

pub struct SheetDigest {
    values: u64,
    numbers_as_text: Option<u64>,
}

/// The digest of each sheet, whose `formulas` have been extracted.
pub fn sheet_digests(workbook: &Workbook, formulas: &[SheetFormulas], place: &Place) -> Result<Vec<SheetDigest>> {
    let digest = |(sheet, formulas): (&Worksheet, &SheetFormulas)| {
        let sheet = sheet.to_sheet(place, &Budget::for_generated())?;
        let values = digest::of_worksheet(&sheet, &formulas.hashes());
        Ok(SheetDigest { values, numbers_as_text: digest::of_numbers_as_text(&sheet) })
    };
    threads::each(workbook.sheets.iter().zip(formulas), digest).into_iter().collect()
}

#[derive(Clone, Default)]
pub struct Record {
    /// The command that will count the sheets as its own.
    pub command: String,
    /// The index of the command's first sheet among the workbook's new ones.
    pub first_sheet: usize,
    marks: NewMarks,
    default_delay_us: Option<u64>,
    worksheet_colours: BTreeMap<Facet, BTreeSet<Rgb>>,
}

impl Record {
    pub fn new(command: &str, first_sheet: usize) -> Self {
        Self { command: command.into(), first_sheet, ..Self::default() }
    }

    pub fn add_frame_palette(&mut self, palette: &Palette) {
        for (number, colour) in (1..).zip(palette.colours()) {
            self.marks.put(Key::FrameColour(number), colour.packed().into());
        }
    }

    pub fn add_life_run(&mut self, run: &LifeRun) {
        self.marks.put_text(Key::LifeRule, &run.rule);
        if let Some(number) = run.first_cropped {
            self.marks.put(Key::FirstCropped, number);
        }
    }

    pub fn add_frame(&mut self, sheet: &str, digest: u64, delay_ms: f64) {
        self.marks.put(Key::Sheet(sheet), digest);
        let delay_us = (delay_ms * 1000.0).round() as u64;
        if delay_us != *self.default_delay_us.get_or_insert(delay_us) {
            self.marks.put(Key::Delay(sheet), delay_us);
        }
    }

    /// Notes every sheet and name of a workbook whose sheets are copied. `digests` are from [`sheet_digests`].
    pub fn add_worksheets(&mut self, package: &Package, digests: Vec<SheetDigest>, inventories: Vec<Inventory>) {
        for ((entry, digest), inventory) in package.sheets.iter().zip(digests).zip(inventories) {
            self.marks.put(Key::Sheet(&entry.name), digest.values);
            if let Some(places) = digest.numbers_as_text {
                self.marks.put(Key::NumbersAsText(&entry.name), places);
            }
            for (&facet, tally) in &inventory.tallies {
                self.marks.put(Key::Facet(&entry.name, facet), tally.digest(&HashMap::new()));
                if Facet::COLOURED.contains(&facet) {
                    self.worksheet_colours.entry(facet).or_default().extend(tally.colours());
                }
            }
        }
        for name in package.names.iter().filter(|name| name.sheet.is_none()) {
            self.marks.put(Key::Name(&name.name), text_hash(&formula::canonical(&name.formula)));
        }
    }

    /// The hidden names to define. `own_checksum` covers only this command's sheets.
    pub fn names(mut self, file_checksum: u64, own_checksum: u64) -> Vec<DefinedName> {
        self.marks.put(Key::Version, VERSION);
        self.marks.put(Key::FileChecksum, file_checksum);
        self.marks.put(Key::OwnChecksum, own_checksum);
        if let Some(delay_us) = self.default_delay_us {
            self.marks.put(Key::DefaultDelay, delay_us);
        }
        for (&facet, colours) in &self.worksheet_colours {
            for (index, colour) in (0..=u8::MAX).zip(colours) {
                self.marks.put(Key::WorksheetColour(facet, index), colour.packed().into());
            }
        }
        self.marks.names(&self.command).map(|(name, formula)| DefinedName { name, sheet: None, formula }).collect()
    }
}
