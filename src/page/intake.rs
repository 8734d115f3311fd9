//! Which of several files is the input, and what the others are for.

use std::path::Path;

use serde::Serialize;

use super::call::{Call, Flags};
use super::mystery::is_quiz;
use super::work_file::is_work;
use crate::commands::recording::is_recording;
use crate::import::wad::{is_iwad, is_wad};
use crate::load::file_names::{has_extension, is_hidden, is_picture, is_prose, may_be_map};
use crate::settings::Command;
use crate::vfs::{Files, GivenFiles};

const PALETTES: [&str; 3] = ["gpl", "hex", "pal"];
/// Files that other files refer to: Tiled's tilesets and templates, and an OBJ's materials.
const NAMED_BY_OTHERS: [&str; 3] = ["tsx", "tx", "mtl"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FileSelection {
    /// None if the files are only companions, such as a palette.
    input: Option<String>,
    flags: Flags,
    /// The other files that could be the input.
    rivals: Vec<String>,
    /// A table of questions for a mystery picture.
    quiz: Option<String>,
    /// The saved work files among them.
    works: Vec<String>,
}

pub fn choose(names: &[String], files: &GivenFiles) -> FileSelection {
    let mut flags = Flags::new();
    let (mut quiz, mut works) = (None, vec![]);
    let (mut maps, mut pictures, mut unknown) = (vec![], vec![], vec![]);
    for name in names {
        let path = Path::new(name);
        if files.read(path).is_ok_and(|bytes| is_work(path, bytes)) {
            works.push(name.clone());
        } else if files.read(path).is_ok_and(|bytes| !bytes.is_empty() && is_recording(&bytes)) {
            flags.insert("moves".into(), format!("@{name}"));
        } else if has_extension(path, &PALETTES) {
            flags.insert("palette".into(), name.clone());
        } else if has_extension(path, &NAMED_BY_OTHERS) || names.len() > 1 && (is_hidden(path) || is_prose(path)) {
            continue;
        } else if may_be_map(path) && is_quiz(path, files) {
            quiz = Some(name.clone());
        } else if may_be_map(path) {
            maps.push(name.clone());
        } else if is_picture(path) {
            pictures.push(name.clone());
        } else {
            unknown.push(name.clone());
        }
    }
    if let Some(iwad) = take_iwad(&mut maps, files) {
        flags.insert("iwad".into(), iwad);
    }
    // Prefer a file that loads. A text file beside a map is often just a note.
    if maps.len() > 1 || !pictures.is_empty() {
        maps.sort_by_cached_key(|name| (has_extension(Path::new(name), &["txt"]), !is_readable(name, files)));
    }
    let is_beside_pictures = |name: &String| has_extension(Path::new(name), &["txt"]) && !is_readable(name, files);
    if !pictures.is_empty() && maps.iter().all(is_beside_pictures) {
        maps.clear();
    }
    let mut rivals = match (&maps[..], &pictures[..]) {
        ([], []) => unknown,
        ([], [first, _, ..]) => [vec![folder_of(first)], pictures].concat(),
        ([], _) => pictures,
        _ => maps,
    };
    let input = (!rivals.is_empty()).then(|| rivals.remove(0));
    FileSelection { input, flags, rivals, quiz, works }
}

/// Beside a PWAD, an IWAD is there for its art, and is not an input.
fn take_iwad(maps: &mut Vec<String>, files: &GivenFiles) -> Option<String> {
    let position = |is_wanted: fn(&[u8]) -> bool| {
        maps.iter().position(|name| files.read(Path::new(name)).is_ok_and(|bytes| is_wanted(&bytes)))
    };
    let iwad = position(|bytes| is_wad(bytes) && !is_iwad(bytes)).and(position(is_iwad))?;
    Some(maps.remove(iwad))
}

fn is_readable(name: &str, files: &GivenFiles) -> bool {
    let call = Call { input: name.to_owned(), ..Call::default() };
    call.job(Command::Render, files).is_ok_and(|job| job.film().is_ok())
}

/// A folder of pictures is one animation.
fn folder_of(name: &str) -> String {
    name.rsplit_once('/').map_or(".", |(folder, _)| folder).to_owned()
}
