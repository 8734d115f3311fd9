//! Copies a map's built-in art to `TEXTURES`, where the user can edit it.

use super::brushes::{self, Brush};
use super::source::Source;
use crate::book::model::{Value, Workbook, Worksheet};
use crate::book::{At, Book};
use crate::commands::textures;
use crate::export::Output;
use crate::load::MapForm;
use crate::problem::{Diagnostics, Place, Problem, Result};
use crate::schema::LEGEND;
use crate::sink::xlsx::{Existing, NewCell, NewFill, WorkbookWriter};

/// The number of the brush's picture on `TEXTURES`, and the new workbook, which is empty if the picture was there.
pub fn add(source: &Source, sheet: &str, brush: usize) -> Result<(usize, Vec<u8>)> {
    let sheet = source.book.sheet(sheet)?;
    let has_thin_walls = source.map_on(sheet).is_some_and(|map| map.form == MapForm::Borders);
    let brush = brushes::for_map(source, sheet, has_thin_walls)?.into_iter().nth(brush);
    let Some(Brush { art: Some(art), legend_kind, picture, text, .. }) = brush else {
        return Err(Problem::call("this brush has no picture", "choose a wall, a door or a thing"));
    };
    let artwork = source.artwork()?;
    if let Some(number) = picture.filter(|&number| artwork.texture(number).is_some()) {
        return Ok((number, vec![]));
    }
    let mut workbook = vec![];
    let output = Output::into_stream(Existing::of_book(&source.book)?.archive().to_vec()?, &mut workbook);
    let number = textures::add_from(picture, &[art], &output, &mut Diagnostics::default())?;
    drop(output);
    // A wall's number is that of its picture. Anything else gets its picture from the legend.
    if picture.is_none() {
        workbook = with_legend_row(workbook, [text, legend_kind, number.to_string()], &source.book.place)?;
    }
    Ok((number, workbook))
}

fn with_legend_row(workbook: Vec<u8>, entry: [String; 3], place: &Place) -> Result<Vec<u8>> {
    let book = Book::open(workbook, place)?;
    let mut writer = WorkbookWriter::into_existing(Existing::of_book(&book)?, None, vec![])?;
    let Some(legend) = book.find("LEGEND")? else {
        let mut legend = Worksheet::with_headers(LEGEND.sheet, LEGEND.columns);
        legend.set_row(At::new(1, 0), entry);
        writer.write_sheets(Workbook::of([legend]))?;
        return writer.finish(&mut Diagnostics::default());
    };
    let table = LEGEND.on(legend)?;
    let with_symbol = |is_same: fn(&str, &str) -> bool| table.rows().find(|row| is_same(row.text("Symbol"), &entry[0]));
    let known = with_symbol(|one, other| one == other).or(with_symbol(str::eq_ignore_ascii_case));
    let row = known.map_or(legend.cells().next_back().map_or(0, |cell| cell.at.row + 1), |row| row.at("Symbol").row);
    let typed = |at: At, text: &str| NewCell { at, value: Value::typed(text), fill: NewFill::Kept };
    let mut cells = vec![];
    // In an existing row, only the texture changes.
    for (name, text) in LEGEND.columns.iter().zip(&entry).filter(|(name, _)| known.is_none() || **name == "Texture") {
        let col = table.column(name).unwrap_or_else(|| {
            let col = legend.cells().map(|cell| cell.at.col + 1).max().unwrap_or(0);
            cells.push(typed(At::new(table.header_row.unwrap_or(0), col), name));
            col
        });
        cells.push(typed(At::new(row, col), text));
    }
    writer.set_cells("LEGEND", cells)?;
    writer.finish(&mut Diagnostics::default())
}
