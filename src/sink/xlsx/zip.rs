//! Writing a zip file from parts that are already compressed, which the zip crate takes only from another zip.
//!
//! The records are those of PKWARE's APPNOTE, section 4.3. They name no system and no time, so that the same parts give
//! the same bytes everywhere.

use std::io::{Read, Write};

use crate::book::archive::{Archive, Entry};
use crate::problem::{Place, Result};
use crate::sink::deflate;
use crate::util::threads;

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const ZIP64_END: &[u8] = b"PK\x06\x06";
const ZIP64_LOCATOR: &[u8] = b"PK\x06\x07";
const END: &[u8] = b"PK\x05\x06";
/// The versions of the format that a reader needs, in tenths.
const PLAIN_VERSION: u16 = 20;
const ZIP64_VERSION: u16 = 45;
const ZIP64_EXTRA_FIELD: u16 = 1;
const NAMES_ARE_UTF8: u16 = 1 << 11;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;
/// 1 January 1980, the earliest that a zip file can say.
const DOS_DATE: u16 = 0x21;
/// Small parts are buffered up to this size, to go out in one write.
const FLUSH_BYTES: usize = 1 << 20;
/// A larger part is compressed in pieces, which the cores share.
const PIECE_BYTES: usize = 1 << 18;

/// Appends each number in little-endian order, as wide as its type.
macro_rules! put {
    ($bytes:expr, $($number:expr),+) => { $($bytes.extend($number.to_le_bytes());)+ };
}

/// The length of the local header of a part of this name.
pub fn header_length(name: &str) -> usize {
    const FIXED_FIELDS: usize = 30;
    FIXED_FIELDS + name.len()
}

pub fn local_header(entry: &Entry) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(header_length(&entry.name));
    bytes.extend(LOCAL_HEADER);
    put_fields(entry, PLAIN_VERSION, 0, &mut bytes);
    bytes.extend(entry.name.as_bytes());
    bytes
}

/// The fields that a part's own header and its entry in the directory share.
fn put_fields(entry: &Entry, version: u16, extra_length: u16, bytes: &mut Vec<u8>) {
    let flags = if entry.name.is_ascii() { 0 } else { NAMES_ARE_UTF8 };
    let method = if entry.is_deflated { DEFLATED } else { STORED };
    let midnight = 0u16;
    put!(bytes, version, flags, method, midnight, DOS_DATE);
    put!(bytes, entry.crc, entry.compressed_size as u32, entry.size as u32, entry.name.len() as u16, extra_length);
}

/// A part's entry and its compressed bytes.
pub type Packed = (Entry, Vec<u8>);

pub fn pack(name: &str, contents: &[u8]) -> Packed {
    // The lists of sheets are so regular that a fast level compresses them nearly as well as a slow one.
    let level = if name.contains("worksheets/") { 5 } else { 1 };
    let count = contents.len().div_ceil(PIECE_BYTES).max(1);
    let piece = |index: usize| {
        let bytes = &contents[index * PIECE_BYTES..contents.len().min((index + 1) * PIECE_BYTES)];
        deflate::compressed(bytes, level, index + 1 == count)
    };
    let packed = threads::each(0..count, piece).concat();
    (Entry::deflated(name.to_owned(), crc32fast::hash(contents), contents.len() as u64, &packed), packed)
}

pub struct ZipWriter<W> {
    out: W,
    pub place: Place,
    buffer: Vec<u8>,
    /// Where the next part will start.
    offset: u64,
    directory: Vec<u8>,
    count: u64,
}

impl<W: Write> ZipWriter<W> {
    pub fn new(out: W, place: &Place) -> Self {
        Self { out, place: place.clone(), buffer: vec![], offset: 0, directory: vec![], count: 0 }
    }

    /// Writes parts that come with their local headers in place.
    pub fn add_framed<'a>(&mut self, bytes: &[u8], entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
        self.write_buffer()?;
        for entry in entries {
            self.add_to_directory(entry);
        }
        self.out.write_all(bytes).map_err(|error| self.place.unwritable(&error))
    }

    pub fn add_packed(&mut self, entry: &Entry, packed: &[u8]) -> Result<()> {
        if entry.size > u64::from(u32::MAX) {
            let what = format!("the size of {}", entry.name);
            return Err(self.place.too_large(what, "4 GB", "write to `@new-workbook`"));
        }
        self.add_to_directory(entry);
        self.buffer.extend(local_header(entry));
        self.buffer.extend(packed);
        if self.buffer.len() > FLUSH_BYTES { self.write_buffer() } else { Ok(()) }
    }

    /// Copies a part of another zip file, still compressed.
    pub fn copy(&mut self, archive: &Archive, entry: &Entry) -> Result<()> {
        let mut packed = Vec::with_capacity(entry.compressed_size as usize);
        archive.raw_reader(entry)?.read_to_end(&mut packed).map_err(|error| archive.place.damaged(error))?;
        self.add_packed(entry, &packed)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(|error| self.place.unwritable(&error))
    }

    fn write_buffer(&mut self) -> Result<()> {
        self.out.write_all(&std::mem::take(&mut self.buffer)).map_err(|error| self.place.unwritable(&error))
    }

    fn add_to_directory(&mut self, entry: &Entry) {
        let offset = u32::try_from(self.offset).unwrap_or(u32::MAX);
        let mut extra = vec![];
        if offset == u32::MAX {
            put!(extra, ZIP64_EXTRA_FIELD, size_of::<u64>() as u16, self.offset);
        }
        let version = if extra.is_empty() { PLAIN_VERSION } else { ZIP64_VERSION };
        let comment_length = 0u16;
        let disk = 0u16;
        let internal_attributes = 0u16;
        let external_attributes = 0u32;
        self.directory.extend(DIRECTORY_ENTRY);
        put!(self.directory, version);
        put_fields(entry, version, extra.len() as u16, &mut self.directory);
        put!(self.directory, comment_length, disk, internal_attributes, external_attributes, offset);
        self.directory.extend(entry.name.as_bytes());
        self.directory.extend(extra);
        self.offset += header_length(&entry.name) as u64 + entry.compressed_size;
        self.count += 1;
    }

    pub fn finish(mut self) -> Result<W> {
        let length = self.directory.len() as u64;
        let count = u16::try_from(self.count).unwrap_or(u16::MAX);
        let offset = u32::try_from(self.offset).unwrap_or(u32::MAX);
        let bytes = &mut self.buffer;
        bytes.append(&mut self.directory);
        if count == u16::MAX || offset == u32::MAX {
            let rest_of_record = 44u64;
            let disk = 0u32;
            let disks = 1u32;
            bytes.extend(ZIP64_END);
            put!(bytes, rest_of_record, ZIP64_VERSION, ZIP64_VERSION, disk, disk);
            put!(bytes, self.count, self.count, length, self.offset);
            bytes.extend(ZIP64_LOCATOR);
            put!(bytes, disk, self.offset + length, disks);
        }
        let disk = 0u16;
        let comment_length = 0u16;
        bytes.extend(END);
        put!(bytes, disk, disk, count, count, length as u32, offset, comment_length);
        self.write_buffer()?;
        Ok(self.out)
    }
}
