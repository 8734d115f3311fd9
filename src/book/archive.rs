//! The zip file that a workbook is, read within limits.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;

use crate::limits;
use crate::problem::{Fault, Place, Result};

/// A file's contents, cheap to share.
#[derive(Clone, Debug)]
pub struct Bytes(Arc<Vec<u8>>);

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl std::ops::Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// One part as it is packed.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub crc: u32,
    pub size: u64,
    pub is_deflated: bool,
    packed: std::ops::Range<usize>,
}

#[derive(Clone)]
pub struct Archive {
    pub place: Place,
    bytes: Bytes,
    entries: Arc<Vec<Entry>>,
    /// Part names match whatever their case.
    by_name: Arc<HashMap<String, usize>>,
}

impl Archive {
    pub fn open(bytes: Bytes, place: &Place) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes.as_ref())).map_err(|error| {
            let tail = &bytes.as_ref()[bytes.as_ref().len().saturating_sub(66_000)..];
            if tail.windows(4).any(|window| window == b"PK\x05\x06") {
                return place.damaged(error);
            }
            let help = "wait until it is saved or downloaded, or get a fresh copy";
            place.problem(Fault::Damaged, "the file is cut short", help)
        })?;
        let mut entries = Vec::with_capacity(zip.len());
        for index in 0..zip.len() {
            let part = zip.by_index_raw(index).map_err(|error| place.damaged(error))?;
            if part.encrypted() {
                return Err(super::password_problem(place));
            }
            let start = part.data_start().unwrap_or(u64::MAX) as usize;
            let packed = start..start.saturating_add(part.compressed_size() as usize);
            let is_deflated = part.compression() == zip::CompressionMethod::Deflated;
            let name = part.name().map_err(|error| place.damaged(error))?.into_owned();
            if packed.end > bytes.as_ref().len() || !is_deflated && part.compression() != zip::CompressionMethod::Stored
            {
                return Err(place.damaged(format!("{name} cannot be unpacked")));
            }
            entries.push(Entry { name, crc: part.crc32(), size: part.size(), is_deflated, packed });
        }
        let by_name = entries.iter().enumerate().map(|(index, entry)| (key(&entry.name), index)).collect();
        Ok(Self { place: place.clone(), bytes, entries: Arc::new(entries), by_name: Arc::new(by_name) })
    }

    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(&key(name)).map(|&index| &self.entries[index])
    }

    pub fn packed(&self, entry: &Entry) -> &[u8] {
        &self.bytes.as_ref()[entry.packed.clone()]
    }

    /// Unpacks a part as it is read. Reading fails if the part is not the size, or has not the CRC, that it claims.
    pub fn stream(&self, name: &str, limit: u64) -> Result<impl BufRead + use<'_>> {
        let entry = self.entry(name).ok_or_else(|| self.place.damaged(format!("{name} is missing")))?;
        if entry.size > limit {
            let what = format!("the unpacked size of {name}");
            let limit = format!("{} MB", limit >> 20);
            return Err(self.place.too_large(what, limit, "copy the sheets you need to a new workbook"));
        }
        let source: Box<dyn Read> = if entry.is_deflated {
            Box::new(flate2::bufread::DeflateDecoder::new(self.packed(entry)))
        } else {
            Box::new(self.packed(entry))
        };
        let capacity = entry.size.clamp(1, 1 << 16) as usize;
        Ok(BufReader::with_capacity(capacity, Checked { source, entry, read: 0, crc: crc32fast::Hasher::new() }))
    }

    /// Unpacks a part and throws it away, to be sure of it before a crate with no limits reads it.
    pub fn verify(&self, name: &str, limit: u64, place: &Place) -> Result<()> {
        io::copy(&mut self.stream(name, limit)?, &mut io::sink()).map(drop).map_err(|error| place.damaged(error))
    }

    /// [`verify`](Self::verify) for every part.
    pub fn verify_all(&self, limit: u64) -> Result<()> {
        self.entries.iter().try_for_each(|entry| self.verify(&entry.name, limit, &self.place))
    }

    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream(name, limit)?.read_to_end(&mut bytes).map_err(|error| self.place.damaged(error))?;
        Ok(bytes)
    }

    pub fn text(&self, name: &str) -> Result<String> {
        let bytes = self.read(name, limits::PART_BYTES)?;
        String::from_utf8(bytes).map_err(|_| self.place.damaged(format!("{name} is not UTF-8")))
    }
}

fn key(name: &str) -> String {
    name.trim_start_matches('/').replace('\\', "/").to_lowercase()
}

struct Checked<'a> {
    source: Box<dyn Read + 'a>,
    entry: &'a Entry,
    read: u64,
    crc: crc32fast::Hasher,
}

impl Read for Checked<'_> {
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
