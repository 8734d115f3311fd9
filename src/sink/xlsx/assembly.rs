//! Putting a spliced workbook together.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use super::listing;
use super::manifest::{self, CONTENT_TYPES, NewRel};
use super::splice::{NewSheet, Splice};
use super::zip::{self, Packed, ZipWriter};
use crate::book::package;
use crate::ownership;
use crate::problem::Result;
use crate::util::threads::{Task, cores, run_tasks};

const STYLES_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml";
/// Up to these counts, compressing takes less time than starting a thread.
const FEW_SHEETS: usize = 32;
const FEW_PARTS: usize = 2;

impl Splice {
    /// Writes everything but the frames, which are in `zip` already.
    pub fn finish<W: Write>(mut self, mut zip: ZipWriter<W>) -> Result<W> {
        let removed = self.dropped_parts()?;
        let sheet_rel = |sheet: &NewSheet| NewRel { kind: "worksheet", target: Self::sheet_part("", sheet.number) };
        let mut rels: Vec<NewRel> = self.sheets.iter().map(sheet_rel).collect();
        let styles_part = self.styles_part(&mut rels);
        let styles = match self.packed_styles.take() {
            Some(packed) => packed,
            None => Arc::new(self.pack_styles(&styles_part)?),
        };
        self.add_marks(styles.0.crc);

        let mut new = self.packed_parts(&rels, &removed)?;
        new.push(Arc::unwrap_or_clone(styles));
        let replaced: HashSet<String> = new.iter().map(|(entry, _)| entry.name.to_lowercase()).chain(removed).collect();
        let archive = &self.base.archive;
        for entry in archive.entries().iter().filter(|entry| !replaced.contains(&entry.name.to_lowercase())) {
            zip.copy(archive, entry)?;
        }
        for (entry, packed) in &new {
            zip.add_packed(entry, packed)?;
        }
        zip.finish()
    }

    pub fn pack_styles(&self, part: &str) -> Result<Packed> {
        Ok(self.pack(part, self.styles.finish(self.palette.as_ref(), self.place())?.as_bytes()))
    }

    /// A part that is replaced keeps the spelling of its name.
    fn pack(&self, name: &str, contents: &[u8]) -> Packed {
        zip::pack(self.base.archive.entry(name).map_or(name, |entry| &entry.name), contents)
    }

    /// The name of the styles part. A base that has none gets one, with a content type and a relationship.
    fn styles_part(&mut self, rels: &mut Vec<NewRel>) -> String {
        if let Some(part) = self.base.part("styles") {
            return part.to_owned();
        }
        let part = match self.base.rels.iter().find(|rel| rel.kind == "styles") {
            Some(dangling) => dangling.part.clone(),
            None => {
                let target = format!("styles{}.xml", self.first_number);
                let part = format!("{}{target}", self.folder());
                rels.push(NewRel { kind: "styles", target });
                part
            }
        };
        self.content_types.push((part.clone(), STYLES_TYPE.into()));
        part
    }

    /// Compresses the workbook part, its relationships, the content types and every other new or changed part.
    fn packed_parts(&self, rels: &[NewRel], removed: &HashSet<String>) -> Result<Vec<Packed>> {
        let kept_rels = || self.base.rels.iter().filter(|rel| !removed.contains(&rel.part.to_lowercase()));
        let is_free = |prefix: &String| !kept_rels().any(|rel| rel.id.starts_with(prefix));
        let id_prefix = (0..).map(|number| format!("sc{number}_")).find(is_free).unwrap_or_default();
        let id = |index: usize| format!("{id_prefix}{index}");
        let pack = |name: &str, contents: &[u8]| Ok(self.pack(name, contents));
        let workbook = &self.base.workbook;
        let mut tasks: Vec<Task<'_, Result<Packed>>> = vec![
            Box::new(|| pack(workbook, listing::workbook(self, id)?.as_bytes())),
            Box::new(|| pack(&package::rels_part(workbook), manifest::rels(self, rels, id, removed)?.as_bytes())),
            Box::new(|| pack(CONTENT_TYPES, manifest::content_types(self, removed)?.as_bytes())),
        ];
        for (name, contents) in &self.parts {
            tasks.push(Box::new(move || pack(name, contents)));
        }
        let is_long = self.sheets.len() > FEW_SHEETS || self.parts.len() > FEW_PARTS;
        run_tasks(if is_long { cores() } else { 1 }, tasks).into_iter().collect()
    }

    fn add_marks(&mut self, styles_crc: u32) {
        let records = std::mem::take(&mut self.records);
        let new = || self.sheets.iter().map(|sheet| (&*sheet.name, sheet.crc));
        let kept = || self.kept_sheets().map(|sheet| (&*sheet.name, self.base.crc(&sheet.rel.part)));
        let all = kept().take(self.insertion_point()).chain(new()).chain(kept().skip(self.insertion_point()));
        let strings_crc = self.base.crc(self.base.part("sharedStrings").unwrap_or_default());
        let whole = ownership::checksum(all, styles_crc, strings_crc);
        let ends: Vec<usize> = records.iter().skip(1).map(|next| next.first_sheet).chain([self.sheets.len()]).collect();
        let mut names = vec![];
        for (record, end) in records.into_iter().zip(ends) {
            let own = ownership::checksum(new().take(end).skip(record.first_sheet), 0, 0);
            names.extend(record.names(whole, own));
        }
        self.names.extend(names);
    }
}
