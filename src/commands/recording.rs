//! A file of moves. A recording is one that starts with a format version and the settings of its game.

use std::path::Path;

use crate::book::{self, text};
use crate::engine::moves::{self, MOVES_HELP, Move};
use crate::problem::{Place, Result, quoted};
use crate::settings::{self, Settings};
use crate::vfs::Files;

const HEADER: &str = "sheetcast recording";
/// Version 1 had no heights and no whole-tick moves. Up to version 2, a WAD without heights used `old_plan`, and an `S`
/// faced south even into a wall.
const VERSION: u64 = 3;

/// Reads the moves in a file, and any settings, into `settings`.
pub fn read(path: &Path, files: &dyn Files, settings: &mut Settings) -> Result<()> {
    let place = Place::file(path);
    let bytes = files.read(path)?;
    let text = text::decode(&bytes, &place)?;
    let mut all = vec![];
    for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        let here = || place.cell(format!("line {number}"));
        if let Some(version) = line.strip_prefix(HEADER) {
            let Some(number) = book::whole_number(version).filter(|&number| number <= VERSION) else {
                let cause =
                    format!("this recording is of version {}, and we read up to {VERSION}", quoted(version.trim()));
                return Err(here().wrong(cause, "update sheetcast"));
            };
            settings.heights = settings.heights.or((number <= 1).then_some(false));
            settings.is_old_recording = number <= 2;
        } else if let Some((setting, value)) = line
            .split_once(':')
            .filter(|(name, _)| !name.contains('['))
            .and_then(|(name, value)| Some((settings::find(name)?, value)))
        {
            settings.set(setting, value, Some(here()))?;
        } else if !line.to_lowercase().starts_with("action") {
            let line = if all.is_empty() { settings.take_save_code(line) } else { line };
            all.extend(moves::parse(line).map_err(|cause| here().wrong(cause, MOVES_HELP))?);
        }
    }
    moves::check_length(&all).map_err(|cause| place.wrong(cause, "give fewer moves"))?;
    settings.moves = Some(all);
    Ok(())
}

/// An empty file counts as a recording, since replacing it loses nothing.
pub fn is_recording(bytes: &[u8]) -> bool {
    bytes.is_empty() || bytes.starts_with(HEADER.as_bytes())
}

/// The text of a recording. `settings` are those that decide how the game goes.
pub fn text(settings: &[(&str, String)], moves: &[Move]) -> String {
    let mut text = format!("{HEADER} {VERSION}\n");
    text.extend(settings.iter().map(|(name, value)| format!("{name}: {value}\n")));
    text.extend(moves.iter().map(|step| format!("{step}\n")));
    text
}
