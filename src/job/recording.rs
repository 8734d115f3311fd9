//! A file of moves. A recording is one that starts with a format version and the settings of its game.

use std::path::Path;

use crate::book::{self, text};
use crate::engine::maze::rules::Edition;
use crate::engine::moves::{self, MOVES_HELP, Move};
use crate::files::Files;
use crate::problem::{Place, Result, quoted};
use crate::settings::{self, Setting, Settings};

const HEADER: &str = "sheetcast recording";
/// They change what is drawn or written, and not how the game goes, so a recording leaves them out.
const NOT_RECORDED: &str = "size scale palette dither fov projection look fog camera whole hud minimap xray stats \
                            turns moves spin tour frames fps from to every last flipbook name force \
                            cell-pixels colours background numbers game-title floor-texture ceiling-texture sky-texture";

pub fn is_recorded(setting: &Setting) -> bool {
    !NOT_RECORDED.split(' ').any(|name| name == setting.name)
}

fn newest_version() -> u64 {
    Edition::default() as u64
}

/// Reads the moves in a file, and any settings, into `settings`.
pub fn read(path: &Path, files: &dyn Files, settings: &mut Settings) -> Result<()> {
    let place = Place::file(path);
    let bytes = files.read(path)?;
    let text = text::decode(&bytes, &place)?;
    let mut all = vec![];
    for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        let here = || place.cell(format!("line {number}"));
        if let Some(version) = line.strip_prefix(HEADER) {
            let Some(edition) = book::whole_number(version).and_then(Edition::of_version) else {
                let version = quoted(version.trim());
                let newest = newest_version();
                let cause = format!("this recording is of version {version}, and we read up to {newest}");
                return Err(here().wrong(cause, "update sheetcast"));
            };
            settings.edition = edition;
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
    let mut text = format!("{HEADER} {}\n", newest_version());
    text.extend(settings.iter().map(|(name, value)| format!("{name}: {value}\n")));
    text.extend(moves.iter().map(|step| format!("{step}\n")));
    text
}
