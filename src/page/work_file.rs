//! One piece of work as a file: a zip of its files, and of a description in JSON.
//!
//! Users keep these, so a field may be added, with a default, but never renamed or removed.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::call::Call;
use crate::book::archive::Archive;
use crate::book::contents::Bytes;
use crate::load::file_names::has_extension;
use crate::problem::{Place, Result};
use crate::sink::xlsx::zip::{ZipWriter, pack};
use crate::vfs::{Files, GivenFiles};

const DESCRIPTION: &str = "sheetcast-work.json";
const VERSION: u64 = 1;
/// The page opens up to 500 MB at once, and a video's frames may take 300 more.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Description {
    name: String,
    call: Call,
    /// In the order that their bytes come in, when they are sent to the page.
    files: Vec<String>,
    rivals: Vec<String>,
    /// Each has a question, its answers, and perhaps a hint.
    questions: Vec<Vec<String>>,
    lesson_size: String,
    #[serde(default)]
    lesson: LessonOptions,
}

/// Each as it was typed, and empty for its default.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonOptions {
    title: String,
    pick: String,
    seed: String,
    /// A name on each line.
    pupils: String,
}

#[derive(Deserialize, Serialize)]
struct Versioned<T> {
    version: u64,
    work: T,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unpacked {
    description: Description,
    /// The length of each file in the bytes that come with this answer.
    lengths: Vec<usize>,
}

/// The index keeps equal names distinct, and folders are stripped, so that the file is safe to unzip.
fn entry_name(index: usize, name: &str) -> String {
    let plain = name.rsplit(['/', '\\']).next().unwrap_or_default().replace(|letter: char| !letter.is_ascii(), "_");
    format!("files/{}-{plain}", index + 1)
}

pub fn packed(work: Description, files: &GivenFiles) -> Result<Vec<u8>> {
    let (call, files) = work.call.written(files)?;
    let work = Description { call, ..work };
    let mut zip = ZipWriter::new(vec![], &Place::default());
    let mut add = |name: &str, bytes: &[u8]| {
        let (header, packed) = pack(name, bytes);
        zip.add_packed(&header, &packed)
    };
    for (index, name) in work.files.iter().enumerate() {
        add(&entry_name(index, name), &files.read(Path::new(name))?)?;
    }
    add(DESCRIPTION, &serde_json::to_vec(&Versioned { version: VERSION, work }).expect("every key is text"))?;
    zip.finish()
}

pub fn is_work(path: &Path, bytes: Bytes) -> bool {
    has_extension(path, &["sheetcast"])
        || Archive::open(bytes, &Place::default()).is_ok_and(|archive| archive.entry(DESCRIPTION).is_some())
}

pub fn unpacked(name: &str, files: &GivenFiles) -> Result<(Unpacked, Vec<u8>)> {
    let place = Place::file(Path::new(name));
    let archive = Archive::open(files.read(Path::new(name))?, &place)?;
    let text = archive.text(DESCRIPTION)?;
    let head: Versioned<serde::de::IgnoredAny> = serde_json::from_str(&text).map_err(|error| place.damaged(error))?;
    if head.version > VERSION {
        return Err(place.wrong("it was saved by a newer sheetcast", "open it with a newer sheetcast.html"));
    }
    let saved: Versioned<Description> = serde_json::from_str(&text).map_err(|error| place.damaged(error))?;
    let (mut bytes, mut lengths) = (vec![], vec![]);
    for (index, name) in saved.work.files.iter().enumerate() {
        let file = archive.read(&entry_name(index, name), MAX_BYTES - bytes.len() as u64)?;
        lengths.push(file.len());
        bytes.extend(file);
    }
    Ok((Unpacked { description: saved.work, lengths }, bytes))
}
