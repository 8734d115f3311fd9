//! Little-endian numbers in a binary file. Each read gives none past the end.

pub fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Fields { rest: bytes.get(at..)? }.word()
}

pub fn double_word(bytes: &[u8], at: usize) -> Option<usize> {
    Fields { rest: bytes.get(at..)? }.double_word()
}

/// The fields of a record that may be cut short, read in order. Each gives none past the end.
pub struct Fields<'a> {
    pub rest: &'a [u8],
}

impl<'a> Fields<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.first_chunk().copied()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    pub fn word(&mut self) -> Option<usize> {
        Some(u16::from_le_bytes(self.array()?).into())
    }

    pub fn signed_word(&mut self) -> Option<i32> {
        Some(i16::from_le_bytes(self.array()?).into())
    }

    pub fn double_word(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.array()?) as usize)
    }
}
