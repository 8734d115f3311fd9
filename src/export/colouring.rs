//! One workbook with a colour-by-number and its finished picture.

use super::film::Film;
use super::output::Output;
use crate::book::model::Workbook;
use crate::pixel::{Frame, Palette, SLOTS, slot};
use crate::problem::{Diagnostics, Place, Result, counted, message};
use crate::sink::spec::{MAX_SHEET_NAME, shortened};
use crate::templates;

const SHEET: &str = "Numbers";
/// On a page that is shrunk to hold more cells along a side, the numbers are under 4 points high.
const MAX_READABLE_SIDE: usize = 80;
/// With more cells, each is smaller than a printer's dot pattern, and the sheet is slow to write.
const MAX_CELLS: usize = 320 * 320;

/// Returns a short description of the output.
pub fn write(film: Film, input: &Place, output: &Output<'_>, diagnostics: &mut Diagnostics) -> Result<String> {
    let mut spec = film.spec.clone();
    if spec.size.cells() > MAX_CELLS {
        let what = format!("a colour-by-number of {}", spec.size);
        return Err(input.too_large(what, format!("{MAX_CELLS} cells"), "give a smaller `size`"));
    }
    if spec.size.width().max(spec.size.height()) > MAX_READABLE_SIDE {
        diagnostics
            .note(message!("on one page, the numbers of {} cells are too small to read; try `size 40`", spec.size));
    }
    let (mut frame, palette) = film.first_frame(input)?;
    spec.palette = without_unused_colours(&mut frame, &palette)
        .ok_or_else(|| input.wrong("the picture is wholly transparent", "give another picture"))?;
    let picture_sheet = spec.sheet_name(1)?;
    let grid_sheet = match spec.run_name {
        Some(_) => format!("{} {SHEET}", shortened(&picture_sheet, MAX_SHEET_NAME - SHEET.len() - 1)),
        None => SHEET.to_owned(),
    };
    let mut writer = output.workbook(&spec.owner(), &spec.palette)?;
    let grid = templates::colouring::sheet(&grid_sheet, &frame, &spec.palette);
    writer.write_sheets(Workbook { hides_headings: true, ..Workbook::of([grid]) })?;
    writer.write_still(&spec, &frame, picture_sheet)?;
    writer.finish(diagnostics)?.commit()?;
    Ok(format!("a colour-by-number of {} in {}", spec.size, counted(spec.palette.colours().len(), "colour")))
}

/// Renumbers the frame's colours from 1 with no gaps, and returns their palette. None if it has no colour.
fn without_unused_colours(frame: &mut Frame, palette: &Palette) -> Option<Palette> {
    let mut used = vec![];
    let mut new_numbers = [0; SLOTS];
    for (number, &colour) in (1..).zip(palette.colours()).filter(|(number, _)| frame.pixels().contains(number)) {
        used.push(colour);
        new_numbers[slot(number)] = used.len() as u8;
    }
    for cell in frame.pixels_mut() {
        *cell = new_numbers[slot(*cell)];
    }
    Palette::new(used).ok()
}
