//! Changing cells of a sheet that has been read, to what writing them and reading the file again would give.

use super::{At, Book, Cell, Origin, Rect, Sheet, SheetBuilder, conditions};
use crate::pixel::Rgb;
use crate::problem::Result;
use crate::util::threads::lock;

pub struct CellEdit<'a> {
    pub at: At,
    pub text: &'a str,
    /// None keeps the cell's fill.
    pub fill: Option<Option<Rgb>>,
}

impl Book {
    /// Whether [`Self::edit`] can change these cells of a sheet that has been read.
    pub fn can_edit(&self, name: &str, places: impl Iterator<Item = At> + Clone) -> bool {
        let Some((xlsx, slot)) = self.xlsx.as_ref().zip(self.slot(name)) else { return false };
        let is_free = |range: &Rect| !places.clone().any(|at| range.contains(at));
        slot.sheet.get().is_some()
            && !self.is_output(name)
            && lock(&xlsx.editable_sheets).get(&slot.position).is_some_and(|sheet| sheet.fixed.iter().all(is_free))
    }

    /// Changes a sheet that [`Self::can_edit`], and not its file. `edits` are in reading order, one for each cell.
    pub fn edit(&mut self, name: &str, edits: &[CellEdit<'_>]) -> Result<()> {
        let position = self.slot(name).expect("the sheet can be edited").position;
        let mut sheet = edited(self.sheet(name)?, edits)?;
        let xlsx = self.xlsx.as_ref().expect("the sheet can be edited");
        conditions::apply(&mut sheet, &mut lock(&xlsx.editable_sheets).entry(position).or_default().conditions)?;
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.position == position) {
            slot.sheet = sheet.into();
        }
        Ok(())
    }
}

/// The sheet with its own fills, before conditional formats.
fn edited(old: &Sheet, edits: &[CellEdit<'_>]) -> Result<Sheet> {
    let mut builder = SheetBuilder::new(old.place().clone(), &old.budget);
    builder.reserve(old.cell_count() + edits.len());
    let mut cells = old.cells().map(|cell| Cell { shown: cell.fill, ..cell }).peekable();
    for edit in edits {
        while let Some(cell) = cells.next_if(|cell| cell.at < edit.at) {
            builder.copy_cell(old, cell)?;
        }
        let replaced = cells.next_if(|cell| cell.at == edit.at).unwrap_or_default();
        let (text, fill) = (builder.intern(edit.text), edit.fill.unwrap_or(replaced.fill));
        builder.push_cell(Cell { at: edit.at, text, fill, shown: fill, origin: Origin::Typed, ..replaced })?;
    }
    cells.try_for_each(|cell| builder.copy_cell(old, cell))?;

    let mut sheet = builder.finish();
    sheet.number_formats = old.number_formats.clone();
    sheet.formulas.clone_from(&old.formulas);
    sheet.oversized_merges.clone_from(&old.oversized_merges);
    sheet.hidden_rows.clone_from(&old.hidden_rows);
    sheet.declared = old.declared.map(|used| edits.iter().map(|edit| Rect::cell(edit.at)).fold(used, Rect::union));
    (sheet.cells_with_borders, sheet.kinds_of_border) = (old.cells_with_borders, old.kinds_of_border);
    Ok(sheet)
}
