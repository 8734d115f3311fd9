//! Noting down what a run writes, so that a later one can know it again.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::digest::{self, text_hash};
use super::inventory::{Facet, Inventory};
use super::looks::Looks;
use super::marks::{Key, NewMarks};
use super::{Seals, VERSION};
use crate::book::Book;
use crate::book::package::Package;
use crate::pixel::{Palette, Rgb};
use crate::problem::Result;
use crate::sink::xlsx::formula;
use crate::threads::{Task, cores, share_out};

#[derive(Clone)]
pub struct Record {
    /// The command that will count the sheets as its own.
    pub command: &'static str,
    marks: NewMarks,
    page_colours: BTreeMap<Facet, BTreeSet<Rgb>>,
}

impl Record {
    pub fn new(command: &'static str) -> Self {
        Self { command, marks: NewMarks::default(), page_colours: BTreeMap::new() }
    }

    pub fn add_frame_palette(&mut self, palette: &Palette) {
        for (number, colour) in (1..).zip(palette.colours()) {
            self.marks.put(Key::FrameColour(number), colour.packed().into());
        }
    }

    pub fn add_frame(&mut self, sheet: &str, digest: u64) {
        self.marks.put(Key::Sheet(sheet), digest);
    }

    /// Notes every sheet and name of a workbook whose sheets are about to be copied.
    pub fn add_pages(&mut self, book: &Book, package: &Package) -> Result<()> {
        let looks = &Looks::read(package)?;
        let take_stock =
            |part| Box::new(move || Inventory::of_sheet(package, part, looks)) as Task<'_, Result<Inventory>>;
        let inventories = share_out(cores(), package.sheets.iter().map(|sheet| take_stock(&sheet.link.part)).collect());
        for (position, (entry, inventory)) in package.sheets.iter().zip(inventories).enumerate() {
            let inventory = inventory?;
            let digest = book.read_once(position)?.map_or(0, |sheet| digest::of_page(&sheet));
            self.marks.put(Key::Sheet(&entry.name), digest);
            for (&facet, tally) in &inventory.tallies {
                self.marks.put(Key::Facet(&entry.name, facet), tally.digest(&HashMap::new()));
                if Facet::COLOURED.contains(&facet) {
                    self.page_colours.entry(facet).or_default().extend(tally.colours());
                }
            }
        }
        for name in package.names.iter().filter(|name| name.sheet.is_none()) {
            self.marks.put(Key::Name(&name.name), text_hash(&formula::canonical(&name.formula)));
        }
        Ok(())
    }

    /// The hidden names to define, each with its formula.
    pub fn names(mut self, seals: Seals) -> Vec<(String, String)> {
        self.marks.put(Key::Version, VERSION);
        self.marks.put(Key::Seal, seals.whole);
        self.marks.put(Key::OwnSeal, seals.own);
        for (&facet, colours) in &self.page_colours {
            for (index, colour) in (0..=u8::MAX).zip(colours) {
                self.marks.put(Key::PageColour(facet, index), colour.packed().into());
            }
        }
        self.marks.names(self.command).collect()
    }
}
