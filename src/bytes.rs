//! Little-endian numbers in a binary file. Past the end they read as 0, so a cut record cannot panic.

pub fn word(bytes: &[u8], at: usize) -> usize {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&pair| u16::from_le_bytes(pair).into())
}

pub fn double_word(bytes: &[u8], at: usize) -> usize {
    word(bytes, at) | word(bytes, at.saturating_add(2)) << 16
}
