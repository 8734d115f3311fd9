//! A file of moves. A recording is one that starts with a format version and the settings of its game.

use std::fmt::Write;
use std::path::Path;

use crate::book::{self, text};
use crate::files::Files;
use crate::moves::{self, MOVES_HELP, Move};
use crate::problem::{Place, Result, quoted};
use crate::settings::{self, Settings};

const HEADER: &str = "sheetcast recording";
const VERSION: u64 = 1;

/// Reads the moves in a file, and any settings, into `settings`.
pub fn read(path: &Path, files: &dyn Files, settings: &mut Settings) -> Result<()> {
    let (place, bytes) = (Place::file(path), files.read(path)?);
    let (text, mut all) = (text::decode(&bytes, &place)?, vec![]);
    for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        let here = || place.cell(format!("line {number}"));
        if let Some(version) = line.strip_prefix(HEADER) {
            if book::whole_number(version).is_none_or(|version| version > VERSION) {
                return Err(here().wrong(
                    format!("this recording is of version {}, and we read up to {VERSION}", quoted(version.trim())),
                    "update sheetcast",
                ));
            }
        } else if let Some((setting, value)) =
            line.split_once(':').and_then(|(name, value)| Some((settings::find(name)?, value)))
        {
            settings.set(setting, value, Some(here()))?;
        } else if !line.to_lowercase().starts_with("action") {
            all.extend(moves::parse(line).map_err(|cause| here().wrong(cause, MOVES_HELP))?);
        }
    }
    moves::check_length(&all).map_err(|cause| place.wrong(cause, "give fewer moves"))?;
    settings.moves = Some(all);
    Ok(())
}

/// An empty file counts as one, since replacing it loses nothing.
pub fn is_recording(bytes: &[u8]) -> bool {
    bytes.is_empty() || bytes.starts_with(HEADER.as_bytes())
}

/// The text of a recording. `settings` are those that decide how the game goes.
pub fn text(settings: &[(&str, String)], moves: &[Move]) -> String {
    let mut text = format!("{HEADER} {VERSION}\n");
    // Writing to a string cannot fail.
    settings.iter().for_each(|(name, value)| _ = writeln!(text, "{name}: {value}"));
    moves.iter().for_each(|step| _ = writeln!(text, "{step}"));
    text
}
