//! A base workbook with sheets taken out and put in. Every part that need not change is copied raw.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::edits::Edits;
use super::record::Record;
use super::rewrite::{Conformance, MAIN_NAMESPACE};
use super::styles::Styles;
use super::zip::Packed;
use crate::book::archive::Archive;
use crate::book::package::Visibility;
use crate::book::package::{self, DefinedName, Package, SheetEntry};
use crate::book::xml::{self, Step};
use crate::pixel::Palette;
use crate::problem::{Place, Result};
use crate::util::limits;

#[derive(Clone)]
pub struct NewSheet {
    pub name: String,
    /// The number in its part's name.
    pub number: usize,
    pub crc: u32,
    pub visibility: Visibility,
}

#[derive(Clone)]
pub struct Splice {
    pub base: Package,
    pub conformance: Conformance,
    pub styles: Styles,
    /// The compressed styles part, if many workbooks share it.
    pub packed_styles: Option<Arc<Packed>>,
    /// Positions of the base's sheets to drop, and of its names to drop.
    pub dropped: BTreeSet<usize>,
    pub dropped_names: HashSet<usize>,
    /// A sheet's position, and its new name.
    pub renamed: Option<(usize, String)>,
    pub sheets: Vec<NewSheet>,
    /// The `sheet` of a local name is an index into `sheets`.
    pub names: Vec<DefinedName>,
    /// Parts to write, new or in place of the base's.
    pub parts: BTreeMap<String, Vec<u8>>,
    /// The part name and content type of each new part except the sheets.
    pub content_types: Vec<(String, String)>,
    /// The marks of each run that adds sheets; none if the sheets are the user's from the start.
    pub records: Vec<Record>,
    /// Set only for our own base, and written as its indexed palette.
    pub palette: Option<Palette>,
    /// Whether a formula's stored result may no longer be right.
    pub asks_for_recalculation: bool,
    /// New parts are numbered from here, above all kept parts.
    pub first_number: usize,
}

impl Splice {
    /// `dropped` are the sheets that are already known to be removed.
    pub fn new(base: Package, dropped: BTreeSet<usize>) -> Result<Self> {
        let conformance = Conformance::of(&base.namespace);
        let styles = match base.part("styles") {
            Some(part) => base.archive.text(part)?,
            None => format!(r#"<styleSheet xmlns="{}"/>"#, conformance.namespace(MAIN_NAMESPACE)),
        };
        let mut splice = Self {
            styles: Styles::parse(styles, &base.archive.place)?,
            packed_styles: None,
            base,
            conformance,
            dropped,
            dropped_names: HashSet::new(),
            sheets: vec![],
            names: vec![],
            parts: BTreeMap::new(),
            content_types: vec![],
            records: vec![],
            palette: None,
            asks_for_recalculation: false,
            renamed: None,
            first_number: 0,
        };
        splice.first_number = splice.highest_kept_number()? + 1;
        Ok(splice)
    }

    /// The highest numeric suffix among the kept parts' names. Themes are numbered separately.
    fn highest_kept_number(&self) -> Result<usize> {
        let removed = self.dropped_parts()?;
        let names = self.base.archive.entries().iter().map(|entry| entry.name.to_lowercase());
        let kept = names.filter(|name| !removed.contains(name) && !name.contains("theme"));
        let number = |name: String| {
            let name = name.trim_end_matches(".rels");
            let stem = name.strip_suffix(".xml").or(name.strip_suffix(".vml"))?;
            stem.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
        };
        Ok(kept.filter_map(number).max().unwrap_or(0) as usize)
    }

    pub fn place(&self) -> &Place {
        &self.base.archive.place
    }

    pub fn is_our_base(&self) -> bool {
        self.palette.is_some()
    }

    /// A part of the base, with its edits made.
    pub fn edited(&self, edits: Edits<'_>) -> Result<String> {
        if self.is_our_base() { edits.finish_unchecked(self.place()) } else { edits.finish(self.place()) }
    }

    pub fn folder(&self) -> &str {
        package::folder(&self.base.workbook)
    }

    pub fn sheet_part(folder: &str, number: usize) -> String {
        format!("{folder}worksheets/sheet{number}.xml")
    }

    /// The sheets that are added from now on are `command`'s.
    pub fn start_record(&mut self, command: &str) {
        self.records.push(Record::new(command, self.sheets.len()));
    }

    pub fn kept_sheets(&self) -> impl Iterator<Item = &SheetEntry> {
        let kept = self.base.sheets.iter().enumerate().filter(|(position, _)| !self.dropped.contains(position));
        kept.map(|(_, sheet)| sheet)
    }

    /// The position of the new sheets: that of the first dropped sheet, or else the end.
    pub fn insertion_point(&self) -> usize {
        self.dropped.first().copied().unwrap_or(self.base.sheets.len())
    }

    /// The parts, in lower case, that are reachable only from the dropped sheets.
    pub fn dropped_parts(&self) -> Result<HashSet<String>> {
        let archive = &self.base.archive;
        let sheets = self.dropped.iter().map(|&position| self.base.sheets[position].rel.part.to_lowercase());
        let sheets: HashSet<String> = sheets.collect();
        let mut removed = reachable(archive, sheets.iter().cloned().collect(), &HashSet::new())?;
        // Each sheet counts twice, with its relationships part. Anything more may be shared with a kept sheet.
        if removed.len() > 2 * sheets.len() {
            removed = &removed - &reachable(archive, vec![String::new()], &sheets)?;
        }
        // A calculation chain that lists a missing cell makes Excel offer a repair. Without one, Excel builds its own.
        if let Some(chain) = self.base.part("calcChain").filter(|_| !sheets.is_empty()) {
            let ids = sheets_in_chain(archive, chain)?;
            if self.dropped.iter().any(|&position| ids.contains(&self.base.sheets[position].id)) {
                removed.insert(chain.to_lowercase());
            }
        }
        Ok(removed)
    }
}

/// The parts, in lower case, that are reachable from `next` without passing through an `excluded` one.
fn reachable(archive: &Archive, mut next: Vec<String>, excluded: &HashSet<String>) -> Result<HashSet<String>> {
    let mut reached = HashSet::new();
    while let Some(part) = next.pop() {
        if !excluded.contains(&part.to_lowercase()) && reached.insert(part.to_lowercase()) {
            reached.insert(package::rels_part(&part).to_lowercase());
            next.extend(package::rels(archive, &part)?.into_iter().map(|rel| rel.part));
        }
    }
    Ok(reached)
}

/// The ids of the sheets that have cells in the calculation chain.
fn sheets_in_chain(archive: &Archive, chain: &str) -> Result<HashSet<u32>> {
    let mut ids = HashSet::new();
    xml::walk(archive.stream(chain, limits::PART_BYTES)?, &archive.place, |step| {
        if let Step::Open(cell) = step {
            ids.extend(cell.parsed::<u32>("i"));
        }
        Ok(())
    })?;
    Ok(ids)
}
