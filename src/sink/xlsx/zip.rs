//! Writing a zip file from parts that are already compressed, which the zip crate takes only from another zip.

use crate::problem::Result;
use crate::sink::deflate;
use crate::sink::file::PendingFile;

/// 1 January 1980, the earliest that a zip file can say, so that the same frames give the same bytes.
const DOS_DATE: u16 = 0x21;
const NAMES_ARE_UTF8: u16 = 1 << 11;

#[derive(Clone)]
pub struct Header {
    pub name: String,
    pub crc: u32,
    pub size: u64,
    pub packed_size: u64,
    pub is_deflated: bool,
}

impl Header {
    /// The bytes that go before a part of this name.
    pub fn local_length(name: &str) -> usize {
        30 + name.len()
    }

    pub fn local(&self) -> Vec<u8> {
        [&b"PK\x03\x04"[..], &self.fields(20, 0), self.name.as_bytes()].concat()
    }

    /// The fields that a part's own header and its line in the directory share.
    fn fields(&self, version: u16, extra_length: u16) -> Vec<u8> {
        let flags = if self.name.is_ascii() { 0 } else { NAMES_ARE_UTF8 };
        let mut fields = Vec::with_capacity(26);
        [version, flags, if self.is_deflated { 8 } else { 0 }, 0, DOS_DATE]
            .iter()
            .for_each(|word| fields.extend(word.to_le_bytes()));
        [self.crc, self.packed_size as u32, self.size as u32].iter().for_each(|word| fields.extend(word.to_le_bytes()));
        [self.name.len() as u16, extra_length].iter().for_each(|word| fields.extend(word.to_le_bytes()));
        fields
    }
}

/// A part's header and its compressed bytes.
pub type Packed = (Header, Vec<u8>);

pub fn pack(name: &str, contents: &[u8]) -> Packed {
    // The lists of sheets are so regular that a quick level packs them nearly as well as a slow one.
    let packed = deflate::compressed(contents, if name.contains("worksheets/") { 8 } else { 1 }, true);
    let (crc, size, packed_size) = (crc32fast::hash(contents), contents.len() as u64, packed.len() as u64);
    (Header { name: name.to_owned(), crc, size, packed_size, is_deflated: true }, packed)
}

pub struct ZipWriter {
    pub file: PendingFile,
    /// Small parts wait here, to go out in one write.
    waiting: Vec<u8>,
    offset: u64,
    directory: Vec<u8>,
    count: u64,
}

impl ZipWriter {
    pub fn new(file: PendingFile) -> Self {
        Self { file, waiting: vec![], offset: 0, directory: vec![], count: 0 }
    }

    /// Writes parts that come with their local headers in place.
    pub fn add_framed<'a>(&mut self, bytes: &[u8], headers: impl Iterator<Item = &'a Header>) -> Result<()> {
        self.flush()?;
        headers.for_each(|header| self.list(header));
        self.file.append(bytes)
    }

    pub fn add_packed(&mut self, header: &Header, packed: &[u8]) -> Result<()> {
        if header.size > u64::from(u32::MAX) {
            return Err(self.file.place.too_large(
                format!("the size of {}", header.name),
                "4 GB",
                "write to a new workbook with -o",
            ));
        }
        self.list(header);
        self.waiting.extend(header.local());
        self.waiting.extend(packed);
        if self.waiting.len() > 1 << 20 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.file.append(&std::mem::take(&mut self.waiting))
    }

    fn list(&mut self, header: &Header) {
        let is_far = self.offset >= u64::from(u32::MAX);
        let (version, extra) =
            if is_far { (45u16, [&[1, 0, 8, 0][..], &self.offset.to_le_bytes()].concat()) } else { (20, vec![]) };
        let offset = u32::try_from(self.offset).unwrap_or(u32::MAX);
        let fields = header.fields(version, extra.len() as u16);
        let line = [
            &b"PK\x01\x02"[..],
            &version.to_le_bytes(),
            &fields,
            &[0; 10],
            &offset.to_le_bytes(),
            header.name.as_bytes(),
            &extra,
        ];
        line.iter().for_each(|piece| self.directory.extend(*piece));
        self.offset += Header::local_length(&header.name) as u64 + header.packed_size;
        self.count += 1;
    }

    pub fn finish(mut self) -> Result<()> {
        let (end, length) = (&mut self.waiting, self.directory.len() as u64);
        end.append(&mut self.directory);
        let (count, offset) =
            (u16::try_from(self.count).unwrap_or(u16::MAX), u32::try_from(self.offset).unwrap_or(u32::MAX));
        if count == u16::MAX || offset == u32::MAX {
            let counts = [self.count, self.count, length, self.offset].map(u64::to_le_bytes).concat();
            end.extend([&b"PK\x06\x06"[..], &44u64.to_le_bytes(), &[45, 0, 45, 0], &[0; 8], &counts].concat());
            end.extend(
                [&b"PK\x06\x07"[..], &[0; 4], &(self.offset + length).to_le_bytes(), &1u32.to_le_bytes()].concat(),
            );
        }
        let (count, length) = (count.to_le_bytes(), (length as u32).to_le_bytes());
        end.extend([&b"PK\x05\x06"[..], &[0; 4], &count, &count, &length, &offset.to_le_bytes(), &[0; 2]].concat());
        self.file.commit_with(&self.waiting)
    }
}
