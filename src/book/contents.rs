//! A workbook's bytes: in memory, or read from the file on demand.

use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::sync::Arc;

/// The size of one read from a file that is not in memory.
const BLOCK_BYTES: u64 = 1 << 16;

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

/// Random access to a file that is too large to load when only its directory and a few parts are needed.
pub trait Kept: Send + Sync {
    fn length(&self) -> u64;

    /// Fills `buffer`. Fails if the file has changed since it was opened.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

#[derive(Clone)]
pub enum Contents {
    InMemory(Bytes),
    /// Always a zip file.
    Kept(Arc<dyn Kept>),
}

impl From<Bytes> for Contents {
    fn from(bytes: Bytes) -> Self {
        Self::InMemory(bytes)
    }
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self::InMemory(bytes.into())
    }
}

impl Contents {
    pub fn length(&self) -> u64 {
        match self {
            Self::InMemory(bytes) => bytes.len() as u64,
            Self::Kept(file) => file.length(),
        }
    }

    pub fn is_workbook(&self) -> bool {
        match self {
            Self::InMemory(bytes) => super::is_workbook(bytes),
            Self::Kept(_) => true,
        }
    }

    pub fn reader(&self) -> ContentsReader {
        ContentsReader { contents: self.clone(), position: 0, block: vec![], block_start: 0 }
    }
}

pub struct ContentsReader {
    contents: Contents,
    position: u64,
    /// The last block read. A `BufReader` would drop it at every seek, and reading a zip seeks often.
    block: Vec<u8>,
    block_start: u64,
}

impl BufRead for ContentsReader {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let position = self.position.min(self.contents.length());
        match &self.contents {
            Contents::InMemory(bytes) => Ok(&bytes[position as usize..]),
            Contents::Kept(file) => {
                if !(self.block_start..self.block_start + self.block.len() as u64).contains(&position) {
                    let mut block = std::mem::take(&mut self.block);
                    block.resize(BLOCK_BYTES.min(file.length() - position) as usize, 0);
                    file.read_at(position, &mut block)?;
                    (self.block, self.block_start) = (block, position);
                }
                Ok(&self.block[(position - self.block_start) as usize..])
            }
        }
    }

    fn consume(&mut self, count: usize) {
        self.position += count as u64;
    }
}

impl Read for ContentsReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl Seek for ContentsReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.contents.length().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
