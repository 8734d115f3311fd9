//! Removing and renaming the user's sheets. Either is refused if something else refers to the sheet.

use std::io::Write;

use super::WorkbookWriter;
use super::splice::Splice;
use crate::problem::{Diagnostics, Fault, Problem, Result};

const HELP: &str = "do it in a spreadsheet program, which can follow the change";

impl<W: Write> WorkbookWriter<W> {
    pub fn remove_sheet(&mut self, name: &str) -> Result<()> {
        self.splice = self.without(name)?.1;
        if !self.splice.kept_sheets().any(|sheet| sheet.is_visible()) {
            return Err(self.splice.place().sheet(name).wrong("a workbook needs one sheet", "add another first"));
        }
        Ok(())
    }

    /// `new` must be a name that Excel allows, and that no other sheet has.
    pub fn rename_sheet(&mut self, old: &str, new: &str) -> Result<()> {
        let (position, without) = self.without(old)?;
        let base = &self.splice.base;
        let text = base.archive.text(&base.sheets[position].rel.part)?;
        let names_itself = ["!", "'!"].iter().any(|ending| text.contains(&format!("{old}{ending}")));
        if names_itself || !without.dropped_names.is_empty() {
            let cause = "a formula or a print area has this sheet's name in it";
            return Err(self.splice.place().sheet(old).problem(Fault::Refused, cause, HELP));
        }
        self.splice.renamed = Some((position, new.to_owned()));
        Ok(())
    }

    /// A sheet's position, and the splice as it would be without the sheet.
    fn without(&self, name: &str) -> Result<(usize, Splice)> {
        let place = self.splice.place().sheet(name);
        let position = self.splice.base.sheets.iter().position(|sheet| sheet.name == name);
        let position = position.ok_or_else(|| place.wrong("the sheet is gone", "try again"))?;
        if self.splice.base.is_structure_locked {
            return Err(place.problem(Fault::Refused, "the workbook's structure is locked", "unlock it first"));
        }
        let mut splice = self.splice.clone();
        splice.dropped.insert(position);
        let refusal = |problem: Problem| place.problem(Fault::Refused, problem.reason().clone(), HELP);
        if let Some(existing) = &self.existing {
            existing.resolve_dependents(&mut splice, &mut Diagnostics::default()).map_err(refusal)?;
        }
        Ok((position, splice))
    }
}
