//! Checks that changing an existing workbook loses none of the user's work.

use std::collections::{BTreeSet, HashSet};

use super::dependents::{Dependents, refusal};
use super::splice::Splice;
use crate::book::archive::Archive;
use crate::book::contents::Contents;
use crate::book::package::Package;
use crate::book::{Book, Format};
use crate::ownership::{Owner, Ownership, SAVED_SINCE_VERSION_1, UserEdit, workbook_edit};
use crate::problem::{Diagnostics, Fault, Place, Result, message};

pub struct Existing {
    book: Book,
    package: Package,
    ownership: Ownership,
    force: bool,
}

/// The location of an edit, as exactly as we know it.
fn place_of(edit: &UserEdit, sheet: Place) -> Place {
    edit.at.map_or(sheet.clone(), |at| sheet.cell(at))
}

fn was_changed(edit: &UserEdit) -> String {
    match edit.what {
        SAVED_SINCE_VERSION_1 => edit.what.into(),
        what => format!("this sheet was changed after sheetcast wrote it, in its {what}"),
    }
}

/// Fails if the file that has these `contents` is not wholly ours.
pub fn check_replaceable(contents: Contents, place: &Place) -> Result<()> {
    const ADD_OR_REPLACE: &str = "write to another name, add to it with `@into`, or replace it with `force`";
    /// Where `--into` would be refused as well, it is not suggested.
    const REPLACE: &str = "write to another name, or replace it with `force`";
    let Existing { book, package, ownership, .. } = Existing::open(contents, place, false).map_err(|problem| {
        let cause = match problem.fault() {
            Fault::Damaged => "a file is there already, and it is cut short or damaged",
            _ => "a file is there already, and sheetcast did not write it",
        };
        place.problem(Fault::Refused, cause, REPLACE)
    })?;
    for (position, sheet) in package.sheets.iter().enumerate() {
        let place = place.sheet(&sheet.name);
        match ownership.owner(&book, position, None)? {
            Owner::Us => {}
            Owner::User => {
                let cause = "sheetcast did not write this sheet, and replacing the file would lose it";
                return Err(place.problem(Fault::Refused, cause, ADD_OR_REPLACE));
            }
            Owner::UsThenUser(edit) => {
                return Err(place_of(&edit, place).problem(Fault::Refused, was_changed(&edit), REPLACE));
            }
        }
    }
    if let Some(name) = package.names.iter().find(|name| !name.is_built_in() && !ownership.has_name(name, None)) {
        let cause = format!("sheetcast did not define the name {}, and replacing the file would lose it", name.name);
        return Err(place.problem(Fault::Refused, cause, ADD_OR_REPLACE));
    }
    if package.rels.iter().any(|rel| ["vbaProject", "connections"].contains(&&*rel.kind)) {
        let cause = "the workbook has macros or queries, and replacing the file would lose them";
        return Err(place.problem(Fault::Refused, cause, ADD_OR_REPLACE));
    }
    if let Some(what) = workbook_edit(&package)? {
        let cause = message!("the workbook has been given {what}, which replacing it would lose");
        return Err(place.problem(Fault::Refused, cause, REPLACE));
    }
    Ok(())
}

impl Existing {
    pub fn open(contents: Contents, place: &Place, force: bool) -> Result<Self> {
        if !contents.is_workbook() {
            let help = "choose an xlsx or xlsm file, or write to `@new-workbook`";
            return Err(place.problem(Fault::Unreadable, "this is not a workbook", help));
        }
        let book = Book::open(contents, place)?;
        let Some(package) = book.package().cloned() else {
            let kind = match book.format {
                Format::Xlsb => "xlsb",
                Format::Ods => "ods",
                _ => "xls",
            };
            let cause = format!("{kind} files are read-only: only xlsx and xlsm can be written into");
            let help = "write to `@new-workbook`, or save this one as xlsx first";
            return Err(place.problem(Fault::Refused, cause, help));
        };
        Ok(Self { ownership: Ownership::of(&package), book, package, force })
    }

    /// The file of a workbook that is open for reading.
    #[cfg(feature = "page")]
    pub fn of_book(book: &Book) -> Result<Self> {
        let contents = book.package().map(|package| package.archive.contents().clone());
        Self::open(contents.unwrap_or_else(|| vec![].into()), &book.place, false)
    }

    pub fn archive(&self) -> &Archive {
        &self.package.archive
    }

    /// Starts a splice without the sheets that an earlier run of `command` wrote.
    pub fn splice(&self, command: Option<&str>) -> Result<Splice> {
        let Some(command) = command else { return Splice::new(self.package.clone(), BTreeSet::new()) };
        let mut splice = Splice::new(self.package.clone(), self.sheets_of(command)?)?;
        splice.start_record(command);
        Ok(splice)
    }

    /// The positions of the sheets that an earlier run of `command` wrote. Fails if one has been edited.
    pub fn sheets_of(&self, command: &str) -> Result<BTreeSet<usize>> {
        let mut positions = BTreeSet::new();
        for (position, sheet) in self.package.sheets.iter().enumerate() {
            match self.ownership.owner(&self.book, position, Some(command))? {
                Owner::User => continue,
                Owner::UsThenUser(edit) if !self.force => {
                    let place = place_of(&edit, self.book.place.sheet(&sheet.name));
                    return Err(refusal(&place, was_changed(&edit), "rename it to keep it"));
                }
                Owner::Us | Owner::UsThenUser(_) => positions.insert(position),
            };
        }
        Ok(positions)
    }

    /// Drops the sheets that have one of these names. Without `force`, fails unless they are empty.
    pub fn free_names(&self, splice: &mut Splice, names: impl Iterator<Item = String>) -> Result<()> {
        let wanted: HashSet<String> = names.map(|name| name.to_lowercase()).collect();
        for (position, sheet) in self.package.sheets.iter().enumerate() {
            if splice.dropped.contains(&position) || !wanted.contains(&sheet.name.to_lowercase()) {
                continue;
            }
            if !self.force
                && let Some(edit) = self.ownership.any_edit(&self.book, position)?
            {
                let cause =
                    format!("a sheet of this name is in the way, with {} that this command did not write", edit.what);
                return Err(refusal(&self.book.place.sheet(&sheet.name), cause, "rename it to keep it"));
            }
            splice.dropped.insert(position);
        }
        Ok(())
    }

    /// Applies the run's effects on names and formulas. Fails if one would be lost or left dangling.
    pub fn resolve_dependents(&self, splice: &mut Splice, diagnostics: &mut Diagnostics) -> Result<()> {
        let Dependents { loss, dropped_names, stale, .. } = Dependents::of(splice, &self.ownership)?;
        if let Some(loss) = loss.filter(|_| !self.force) {
            return Err(loss);
        }
        splice.dropped_names = dropped_names;
        if let Some(place) = stale {
            splice.asks_for_recalculation = true;
            diagnostics.note(format!(
                "{place}: formulas such as this use what was just written, and their stored results are out of date; \
                 Excel is asked to recalculate on opening, and in LibreOffice Ctrl+Shift+F9 does it"
            ));
        }
        if self.package.is_structure_locked && !splice.sheets.is_empty() {
            diagnostics.note(
                "the workbook's structure is locked; the sheets were added all the same, and cannot be moved, \
                 renamed or deleted until it is unlocked",
            );
        }
        Ok(())
    }
}
