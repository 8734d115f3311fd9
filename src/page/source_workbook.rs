//! The edited workbook for download, with its reading and settings stored in it.

use std::path::Path;

use serde::Serialize;

use super::call::Flags;
use super::changes::{is_storable, with_settings};
use super::extract::{Extract, Listing};
use super::reading;
use super::source::Source;
use crate::book::{self, Book};
use crate::problem::{Result, quoted};
use crate::settings::{Command, InputFormat};
use crate::vfs::{Files, GivenFiles};

/// The bytes beside it are the workbook.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SourceWorkbook {
    /// What was copied, if some cells were left out.
    listing: Option<Listing>,
    /// Warnings of what a conversion loses, and of hidden sheets.
    losses: Vec<String>,
    /// The settings that a workbook cannot hold.
    unstored: Vec<String>,
}

/// With `is_whole`, a converted workbook also has the cells that are not read.
pub fn of(source: &Source, is_whole: bool, files: &GivenFiles) -> Result<(SourceWorkbook, Vec<u8>)> {
    let losses = losses(source, is_whole, files).into_iter().map(String::from).chain(hidden_sheets(source)).collect();
    let mut about = SourceWorkbook { losses, ..SourceWorkbook::default() };
    let is_copy = source.call.original.is_some() || source.needs_copy();
    let extract = (is_copy && !is_whole && !source.has_problems).then(|| Extract::of(source)).transpose()?;
    let mut needed = None;
    let mut workbook = vec![];
    if let Some(Extract { cells, listing }) = extract.filter(|extract| !extract.listing.is_everything()) {
        workbook = cells.workbook()?;
        needed = reading::needed(source, reading::pinned(source, files).unwrap_or_default(), &workbook, files);
        about.listing = needed.is_some().then_some(listing);
    }
    if needed.is_none() {
        workbook = source.workbook(files)?;
        let pinned = if is_copy { reading::pinned(source, files) } else { source.call.reading.clone() };
        needed = pinned.and_then(|pinned| reading::needed(source, pinned.clone(), &workbook, files).or(Some(pinned)));
    }

    let is_import = !is_copy && !source.is_xlsx();
    // An imported workbook has the import settings baked into its cells.
    let call = if is_import {
        source.call.without(|setting| setting.is_flag_of(Command::Import) && setting.name != "palette")
    } else {
        source.call.clone()
    };
    let (stored, unstored): (Flags, Flags) = call.flags.into_iter().partition(|(name, value)| is_storable(name, value));
    about.unstored = unstored.into_keys().collect();
    let settings: Flags = needed.into_iter().flatten().chain(stored).collect();
    if !settings.is_empty() {
        workbook = with_settings(&Book::open(workbook, &source.book.place)?, &settings)?;
    }
    Ok((about, workbook))
}

/// The page shows hidden sheets as ordinary tabs, so the user may not know that the download includes them.
fn hidden_sheets(source: &Source) -> Option<String> {
    let hidden =
        source.book.package()?.sheets.iter().filter(|sheet| !sheet.is_visible() && !source.book.is_ours(&sheet.name));
    let names: Vec<String> = hidden.map(|sheet| quoted(&sheet.name)).collect();
    (!names.is_empty()).then(|| format!("it is your whole workbook, with what is hidden: {}", names.join(", ")))
}

fn losses(source: &Source, is_whole: bool, files: &GivenFiles) -> Vec<&'static str> {
    let original = source.call.original.as_ref().or(source.needs_copy().then_some(&source.call.input));
    let was_workbook =
        original.is_some_and(|name| files.read(Path::new(name)).is_ok_and(|bytes| book::is_workbook(&bytes)));
    match source.summary.format {
        Some(InputFormat::Wad) => vec!["it holds one level, with the art that this uses"],
        Some(InputFormat::Obj) => vec!["it holds the model's walls, as a floor plan"],
        _ if was_workbook => {
            let mut losses = vec![
                "charts, pictures, comments, macros and fonts are dropped",
                "each formula becomes its value, and each date a number",
            ];
            losses.extend((is_whole || source.has_problems).then_some("sheets that were hidden are in view"));
            losses
        }
        _ => vec![],
    }
}
