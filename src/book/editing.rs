//! Changing cells of a sheet that has been read, to what writing them and reading the file again would give.

use super::{At, Book, Cell, Rect, Sheet, SheetBuilder, conditions};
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
    /// Whether [`Self::edit`] can change a sheet that has been read.
    pub fn can_edit(&self, name: &str) -> bool {
        let is_plain = |(xlsx, slot): (&super::Xlsx, &super::Slot)| {
            slot.sheet.get().is_some() && lock(&xlsx.rules_of_plain_sheets).contains_key(&slot.position)
        };
        self.xlsx.as_ref().zip(self.slot(name)).is_some_and(is_plain) && !self.is_output(name)
    }

    /// Changes a sheet that [`Self::can_edit`], and not its file. `edits` are in reading order, one for each cell.
    pub fn edit(&mut self, name: &str, edits: &[CellEdit<'_>]) -> Result<()> {
        let position = self.slot(name).expect("the sheet can be edited").position;
        let mut sheet = edited(self.sheet(name)?, edits)?;
        let xlsx = self.xlsx.as_ref().expect("the sheet can be edited");
        conditions::apply(&mut sheet, lock(&xlsx.rules_of_plain_sheets).entry(position).or_default())?;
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
        builder.push_cell(Cell { at: edit.at, text, fill, shown: fill, ..replaced })?;
    }
    cells.try_for_each(|cell| builder.copy_cell(old, cell))?;

    let mut sheet = builder.finish();
    sheet.number_formats = old.number_formats.clone();
    sheet.hidden_rows.clone_from(&old.hidden_rows);
    sheet.declared = old.declared.map(|used| edits.iter().map(|edit| Rect::cell(edit.at)).fold(used, Rect::union));
    (sheet.cells_with_borders, sheet.kinds_of_border) = (old.cells_with_borders, old.kinds_of_border);
    Ok(sheet)
}
