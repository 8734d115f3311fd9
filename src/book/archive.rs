//! Reading a workbook's zip container, with size limits.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};
use std::sync::Arc;

use zip::ZipArchive;

use super::contents::{Contents, ContentsReader};
use crate::problem::{Fault, Place, Result};
use crate::util::bytes::word;
use crate::util::limits;

/// One entry of the zip's central directory.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub crc: u32,
    pub size: u64,
    pub is_deflated: bool,
    pub compressed_size: u64,
    /// Known only for a part that is in an [`Archive`].
    header_start: u64,
}

impl Entry {
    /// For a new part, whose `size` bytes were deflated to `compressed`.
    pub fn deflated(name: String, crc: u32, size: u64, compressed: &[u8]) -> Self {
        Self { name, crc, size, is_deflated: true, compressed_size: compressed.len() as u64, header_start: 0 }
    }
}

#[derive(Clone)]
pub struct Archive {
    pub place: Place,
    contents: Contents,
    entries: Arc<Vec<Entry>>,
    /// Part names are case-insensitive.
    by_name: Arc<HashMap<String, usize>>,
}

impl Archive {
    pub fn open(contents: impl Into<Contents>, place: &Place) -> Result<Self> {
        let contents = contents.into();
        let zip = ZipArchive::new(contents.reader()).map_err(|error| {
            if has_end_record(&contents) {
                return place.damaged(error);
            }
            let help = "wait until it is saved or downloaded, or get a fresh copy";
            place.problem(Fault::Damaged, "the file is cut short", help)
        })?;
        let mut entries = Vec::with_capacity(zip.len());
        for index in 0..zip.len() {
            let part = zip.by_index_data(index).map_err(|error| place.damaged(error))?;
            if part.encrypted() {
                return Err(super::password_problem(place));
            }
            let (header_start, compressed_size) = (part.header_start(), part.compressed_size());
            let is_deflated = part.compression() == zip::CompressionMethod::Deflated;
            let name = part.name().map_err(|error| place.damaged(error))?.into_owned();
            let is_supported = is_deflated || part.compression() == zip::CompressionMethod::Stored;
            if header_start.saturating_add(compressed_size) > contents.length() || !is_supported {
                return Err(place.damaged(format!("{name} cannot be unpacked")));
            }
            entries.push(Entry {
                name,
                crc: part.crc32(),
                size: part.size(),
                is_deflated,
                compressed_size,
                header_start,
            });
        }
        let by_name = entries.iter().enumerate().map(|(index, entry)| (lookup_key(&entry.name), index)).collect();
        Ok(Self { place: place.clone(), contents, entries: Arc::new(entries), by_name: Arc::new(by_name) })
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    #[cfg(feature = "page")]
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        let mut bytes = vec![];
        self.contents.reader().read_to_end(&mut bytes).map_err(|error| self.place.unreadable(&error))?;
        Ok(bytes)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The declared size of all parts, decompressed.
    pub fn total_size(&self) -> u64 {
        self.entries.iter().map(|entry| entry.size).fold(0, u64::saturating_add)
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(&lookup_key(name)).map(|&index| &self.entries[index])
    }

    /// A part's compressed bytes. Its header is checked only here, since most parts of a large file are never read.
    pub fn raw_reader(&self, entry: &Entry) -> Result<Take<ContentsReader>> {
        let mut reader = self.contents.reader();
        let mut header = [0; 30];
        let read = reader.seek(SeekFrom::Start(entry.header_start)).and_then(|_| reader.read_exact(&mut header));
        read.map_err(|error| self.place.damaged(error))?;
        let (name_length, extra_length) = (word(&header, 26), word(&header, 28));
        let skipped = name_length.zip(extra_length).map(|(name, extra)| name + extra).expect("the header is whole");
        let end = entry.header_start + (header.len() + skipped) as u64 + entry.compressed_size;
        if !header.starts_with(super::ZIP_START) || end > self.contents.length() {
            return Err(self.place.damaged(format!("{} cannot be unpacked", entry.name)));
        }
        reader.consume(skipped);
        Ok(reader.take(entry.compressed_size))
    }

    /// Streams a part, decompressed. Reading fails if its size or CRC differs from the directory's.
    pub fn stream(&self, name: &str, limit: u64) -> Result<impl BufRead + use<'_>> {
        let entry = self.entry(name).ok_or_else(|| self.place.damaged(format!("{name} is missing")))?;
        if entry.size > limit {
            let what = format!("the unpacked size of {name}");
            let limit = format!("{} MB", limit >> 20);
            return Err(self.place.too_large(what, limit, "copy the sheets you need to a new workbook"));
        }
        let packed = self.raw_reader(entry)?;
        let source: Box<dyn Read> =
            if entry.is_deflated { Box::new(flate2::bufread::DeflateDecoder::new(packed)) } else { Box::new(packed) };
        let capacity = entry.size.clamp(1, 1 << 16) as usize;
        Ok(BufReader::with_capacity(capacity, CheckedReader { source, entry, read: 0, crc: crc32fast::Hasher::new() }))
    }

    /// Checks a part's size and CRC, before a crate with no limits of its own reads the part.
    pub fn verify(&self, name: &str, limit: u64, place: &Place) -> Result<()> {
        io::copy(&mut self.stream(name, limit)?, &mut io::sink()).map(drop).map_err(|error| place.damaged(error))
    }

    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        self.read_for(name, limit, &self.place)
    }

    /// Like [`Self::read`], but damage is reported at `place`.
    pub fn read_for(&self, name: &str, limit: u64, place: &Place) -> Result<Vec<u8>> {
        /// The declared size is untrusted, so preallocation stops here.
        const MAX_RESERVED: u64 = 16 << 20;
        let mut bytes = Vec::with_capacity(self.entry(name).map_or(0, |entry| entry.size.min(MAX_RESERVED) as usize));
        self.stream(name, limit)?.read_to_end(&mut bytes).map_err(|error| place.damaged(error))?;
        Ok(bytes)
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let bytes = self.read(name, limits::PART_BYTES)?;
        String::from_utf8(bytes).map_err(|_| self.place.damaged(format!("{name} is not UTF-8")))
    }
}

fn has_end_record(contents: &Contents) -> bool {
    const RECORD_BYTES: usize = 22;
    /// The record, and the longest comment that may follow it.
    const MAX_TAIL_BYTES: u64 = 66_000;
    let (mut reader, mut tail) = (contents.reader(), vec![]);
    let start = SeekFrom::Start(contents.length().saturating_sub(MAX_TAIL_BYTES));
    let read = reader.seek(start).and_then(|_| reader.read_to_end(&mut tail));
    let start = memchr::memmem::rfind(&tail, b"PK\x05\x06");
    read.is_ok() && start.is_some_and(|start| start + RECORD_BYTES <= tail.len())
}

fn lookup_key(name: &str) -> String {
    name.trim_start_matches('/').replace('\\', "/").to_lowercase()
}

struct CheckedReader<'a> {
    source: Box<dyn Read + 'a>,
    entry: &'a Entry,
    read: u64,
    crc: crc32fast::Hasher,
}

impl Read for CheckedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.read += count as u64;
        self.crc.update(&buffer[..count]);
        let ended = count == 0 && !buffer.is_empty();
        if self.read > self.entry.size || ended && self.crc.clone().finalize() != self.entry.crc {
            return Err(io::Error::other(format!("{} fails its checksum", self.entry.name)));
        }
        Ok(count)
    }
}
