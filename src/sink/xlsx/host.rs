//! An existing workbook, and what may be done to it without losing anyone's work.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::marks::{self, Owner, Ownership};
use super::splice::Splice;
use crate::book::package::{self, Package};
use crate::book::{self, Book, Format};
use crate::limits;
use crate::problem::{Fault, Place, Problem, Result};

/// The names that our own sheets come with.
const OUR_NAMES: [&str; 9] = ["Screen", "Status", "Textures", "Frame", "Map", "Keys", "Board", "Generation", "Seed"];

pub struct Host {
    book: Book,
    package: Package,
    force: bool,
}

/// Fails if there is a file at `path` that is not wholly ours.
pub fn check_replaceable(path: &Path) -> Result<()> {
    if std::fs::metadata(path).map_or(true, |about| about.len() == 0 || !about.is_file()) {
        return Ok(());
    }
    let place = Place::file(path);
    let refuse = |place: Place, cause| {
        place.problem(Fault::Refused, cause, "write to another name, add to it with --into, or replace it with --force")
    };
    let Ok(host) = Host::open(path, false) else {
        return Err(refuse(place, "a file is there already, and sheetcast did not write it"));
    };
    let marks = Ownership::of(&host.package);
    for (position, sheet) in host.package.sheets.iter().enumerate() {
        match marks.owner(&host.book, position, &sheet.name, None)? {
            Owner::Us => {}
            Owner::User => {
                return Err(refuse(
                    place.sheet(&sheet.name),
                    "sheetcast did not write this sheet, and replacing the file would lose it",
                ));
            }
            Owner::UsThenUser => {
                return Err(refuse(place.sheet(&sheet.name), "this sheet was changed after sheetcast wrote it"));
            }
        }
    }
    Ok(())
}

impl Host {
    pub fn open(path: &Path, force: bool) -> Result<Self> {
        let place = Place::file(path);
        let read_only = |kind: &str| {
            let help = "write a new workbook with -o, or save this one as xlsx first";
            place.problem(
                Fault::Refused,
                format!("{kind} files are read-only: only xlsx and xlsm can be written into"),
                help,
            )
        };
        let bytes = book::read_file(path)?;
        if !book::is_workbook(&bytes) {
            return Err(place.problem(
                Fault::Unreadable,
                "this is not a workbook",
                "give --into an xlsx or xlsm file, or write a new one with -o",
            ));
        }
        let book = Book::open(bytes.into(), &place)?;
        match (book.package(), book.format) {
            (Some(package), _) => Ok(Self { package: package.clone(), book, force }),
            (None, Format::Xlsb) => Err(read_only("xlsb")),
            (None, Format::Ods) => Err(read_only("ods")),
            (None, _) => Err(read_only("xls")),
        }
    }

    fn refuse(&self, sheet: &str, cause: impl Into<String>, remedy: &str) -> Problem {
        self.book.place.sheet(sheet).problem(Fault::Refused, cause, format!("{remedy}, or add --force to lose it"))
    }

    /// Starts a splice without the sheets that an earlier run of `command` wrote.
    pub fn splice(&self, command: Option<&'static str>) -> Result<Splice> {
        let (marks, mut dropped) = (Ownership::of(&self.package), BTreeSet::new());
        for (position, sheet) in self.package.sheets.iter().enumerate().filter(|_| command.is_some()) {
            match marks.owner(&self.book, position, &sheet.name, command)? {
                Owner::User => {}
                Owner::UsThenUser if !self.force => {
                    return Err(self.refuse(
                        &sheet.name,
                        "this sheet was changed after sheetcast wrote it",
                        "rename it to keep it",
                    ));
                }
                _ => drop(dropped.insert(position)),
            }
        }
        let mut splice = Splice::new(self.package.clone(), dropped)?;
        splice.command = command;
        Ok(splice)
    }

    /// Drops the sheets that have one of these names, if they are empty.
    pub fn make_way(&self, splice: &mut Splice, names: impl Iterator<Item = String>) -> Result<()> {
        let wanted: HashSet<String> = names.map(|name| name.to_lowercase()).collect();
        for (position, sheet) in self.package.sheets.iter().enumerate() {
            if splice.dropped.contains(&position) || !wanted.contains(&sheet.name.to_lowercase()) {
                continue;
            }
            let has_objects = package::links(&self.package.archive, &sheet.link.part)?
                .iter()
                .any(|link| link.kind != "printerSettings");
            if !self.force
                && (has_objects || self.book.read_once(position)?.is_none_or(|sheet| !sheet.cells().is_empty()))
            {
                return Err(self.refuse(
                    &sheet.name,
                    "a sheet of this name is in the way, and this command did not write it",
                    "rename it to keep it",
                ));
            }
            splice.dropped.insert(position);
        }
        Ok(())
    }

    /// Fails if the splice would leave a formula pointing at nothing, or take over one of the user's names.
    pub fn check_references(&self, splice: &Splice) -> Result<()> {
        if self.force {
            return Ok(());
        }
        let dropped = || splice.dropped.iter().map(|&position| &*self.package.sheets[position].name);
        let staying: HashSet<String> = splice.sheets.iter().map(|sheet| sheet.name.to_lowercase()).collect();
        let vanishing: Vec<&str> = dropped().filter(|name| !staying.contains(&name.to_lowercase())).collect();
        let check = |text: &str, user: &str| match vanishing.iter().find(|sheet| refers_to(text, sheet)) {
            Some(sheet) => Err(self.refuse(
                sheet,
                format!("this run would remove the sheet, but {user} refers to it"),
                "change that formula",
            )),
            None => Ok(()),
        };
        for name in
            self.package.names.iter().filter(|name| name.sheet.is_none_or(|sheet| !splice.dropped.contains(&sheet)))
        {
            let is_ours = marks::command_of(&name.name).is_some()
                || OUR_NAMES.contains(&&*name.name) && dropped().any(|sheet| refers_to(&name.formula, sheet));
            if is_ours {
                continue;
            }
            if name.sheet.is_none()
                && splice.names.iter().any(|new| new.sheet.is_none() && new.name.eq_ignore_ascii_case(&name.name))
            {
                let ownership = Ownership::of(&self.package);
                let mut sheets = self.package.sheets.iter().map(|sheet| &*sheet.name);
                if let Some(sheet) = sheets.find(|sheet| ownership.has(sheet) && refers_to(&name.formula, sheet)) {
                    let cause =
                        format!("another command gave this sheet the name {}, and a workbook has only one", name.name);
                    return Err(self.refuse(sheet, cause, "write to a workbook of its own with -o"));
                }
                return Err(self.refuse("", format!("the workbook has a name {} of its own", name.name), "rename it"));
            }
            check(&name.formula, &format!("the name {}", name.name))?;
        }
        if vanishing.is_empty() {
            return Ok(());
        }
        let (archive, gone) = (&self.package.archive, splice.dropped_parts()?);
        for entry in archive
            .entries()
            .iter()
            .filter(|entry| entry.name.ends_with(".xml") && !gone.contains(&entry.name.to_lowercase()))
        {
            let sheet = self.package.sheets.iter().find(|sheet| sheet.link.part.eq_ignore_ascii_case(&entry.name));
            if sheet.is_some() || entry.name.contains("chart") {
                let user = sheet.map_or("a chart".into(), |sheet| format!("a formula on {}", sheet.name));
                check(&formulas_in(archive.stream(&entry.name, limits::SHEET_BYTES)?, &archive.place)?, &user)?;
            }
        }
        Ok(())
    }
}

/// The text of every formula in a part that names a sheet: in cells, conditions, validation and charts.
fn formulas_in(part: impl std::io::BufRead, place: &Place) -> Result<String> {
    use crate::book::xml::{Step, walk};
    let (mut all, mut open) = (BTreeSet::new(), None);
    walk(part, place, |step| {
        match step {
            Step::Open(tag) if tag.name() == "f" || tag.name().starts_with("formula") => open = Some(String::new()),
            Step::Text(text) => open.iter_mut().for_each(|formula| formula.push_str(text)),
            _ => all.extend(open.take().filter(|formula| formula.contains('!'))),
        }
        Ok(())
    })?;
    Ok(Vec::from_iter(all).join("\n").to_lowercase())
}

/// Whether a formula names a sheet, by itself or at either end of a span of sheets.
pub fn refers_to(formula: &str, sheet: &str) -> bool {
    if !formula.contains('!') {
        return false;
    }
    let (formula, sheet) = (formula.to_lowercase(), sheet.to_lowercase().replace('\'', "''"));
    formula.match_indices(&sheet).any(|(at, _)| {
        let after = &formula[at + sheet.len()..];
        !formula[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
            && ["!", "'!", ":", "':"].iter().any(|end| after.starts_with(end))
    })
}
