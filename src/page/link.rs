//! A level in the `#` part of an address: the format's version, a full stop, and deflated JSON in Base64.

use std::io::{Read, Write};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::book_copy::BookCopy;
use super::call::{Call, Flags};
use super::extract::{Extract, Listing};
use super::reading;
use super::source::Source;
use crate::pixel::{Frame, Palette};
use crate::problem::{Fault, Place, Problem, Result};
use crate::settings::{self, Command};
use crate::vfs::GivenFiles;

/// Version 1 had no `reading`.
const VERSION: u64 = 2;
/// Browsers take longer addresses, but mail and chat programs cut them off.
const MAX_CHARACTERS: usize = 32_000;
/// Links are untrusted, and deflate can compress a thousand to one.
const MAX_UNPACKED: u64 = 2 << 20;

#[derive(Deserialize, Serialize)]
struct LinkPayload {
    title: String,
    flags: Flags,
    reading: Option<Flags>,
    cells: BookCopy,
}

/// The bytes beside it are the workbook.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    title: String,
    flags: Flags,
    reading: Option<Flags>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    link: String,
    listing: Listing,
    /// The names of the settings that go with it.
    settings: Vec<String>,
}

pub fn of(source: &Source, title: String, files: &GivenFiles) -> Result<Link> {
    let place = &source.book.place;
    let send_the_file = "save the workbook, and send that";
    if source.book.names().next().is_none() {
        return Err(place
            .wrong("a link carries cells, and this file has none", "send its Work file, which has any questions too"));
    }
    let reading = reading::pinned(source, files).ok_or_else(|| {
        place.wrong("while there is a problem, there is no telling which cells are the level", "mend that first")
    })?;
    let mut flags = storable(source.call.flags.clone());
    if !source.is_xlsx() {
        // These settings applied to the original file, not to the cells imported from it.
        flags.retain(|name, _| !["level", "up"].contains(&&**name));
    }
    let settings = flags.keys().cloned().collect();
    let Extract { cells, listing } = Extract::of(source)?;
    let payload = LinkPayload { title, flags, reading: Some(reading), cells };
    let json = serde_json::to_vec(&payload).expect("every key is text");
    let mut packer = ZlibEncoder::new(vec![], Compression::best());
    let packed = packer.write_all(&json).and_then(|()| packer.finish()).map_err(|error| place.unwritable(&error))?;
    let link = format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
    if link.len() > MAX_CHARACTERS || json.len() as u64 > MAX_UNPACKED {
        return Err(place.problem(Fault::Limit, "this is too large for a link", send_the_file));
    }

    // The copy has no merged cells, formulas or other files, and a level may depend on them.
    let (opened, workbook) = open(&link)?;
    let copy = Call { input: "copy.xlsx".into(), flags: opened.flags, reading: opened.reading, ..Call::default() };
    let mut copied = GivenFiles::default();
    copied.add(Path::new(&copy.input), workbook);
    if first_frame(&copy, &copied) != first_frame(&source.call, files) || !reading::reads_as(source, copy, &copied) {
        return Err(place.wrong("a link cannot carry all that this picture depends on", send_the_file));
    }
    Ok(Link { link, listing, settings })
}

fn first_frame(call: &Call, files: &GivenFiles) -> Option<(Frame, Palette)> {
    let mut film = call.job(Command::Render, files).ok()?.film().ok()?;
    Some((film.frame_after(0)?, film.palette().clone()))
}

/// Like a `CONFIG` sheet, a link cannot name a file or force anything.
fn storable(mut flags: Flags) -> Flags {
    flags.retain(|name, value| settings::find(name).is_some_and(|setting| settings::can_store(setting, value)));
    flags
}

pub fn open(link: &str) -> Result<(Opened, Vec<u8>)> {
    let damaged = || {
        let help = "copy the whole link, or ask for it again";
        Place::default().problem(Fault::Damaged, "this link is cut short or damaged", help)
    };
    let (version, packed) = link.split_once('.').ok_or_else(damaged)?;
    let version: u64 = version.parse().map_err(|_| damaged())?;
    if version > VERSION {
        let cause = format!("this link is of version {version}, and we read up to {VERSION}");
        return Err(Problem::call(cause, "open it with a newer sheetcast.html"));
    }
    // A link at the end of a sentence often takes the full stop with it.
    let packed = URL_SAFE_NO_PAD.decode(packed.trim_end_matches(['.', ',', ')'])).map_err(|_| damaged())?;
    let mut json = vec![];
    ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED).read_to_end(&mut json).map_err(|_| damaged())?;
    let LinkPayload { title, flags, reading, cells } = serde_json::from_slice(&json).map_err(|_| damaged())?;
    Ok((
        Opened { title, flags: storable(flags), reading: reading.map(storable) },
        cells.workbook().map_err(|_| damaged())?,
    ))
}
