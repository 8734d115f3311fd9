//! A signed comment that identifies our own pictures, videos and patterns.
//!
//! An editor may keep a comment when it saves, so this one ends in a CRC-32 of the rest of the file.

use std::ops::Range;

use crc32fast::Hasher;

/// The placeholder comment, until the file is signed.
pub const UNSIGNED: &str = "made by sheetcast 00000000";
const DIGITS: usize = 8;
const PNG_START: &[u8] = b"\x89PNG";
/// The PNG chunk's own CRC follows the digits, and depends on them.
const PNG_CRC_BYTES: usize = 4;

#[derive(Debug, PartialEq, Eq)]
pub enum Author {
    Us,
    UsThenUser,
    Unknown,
}

/// Where the comment's digits are, if there is such a comment.
fn digits(bytes: &[u8]) -> Option<Range<usize>> {
    let words = &UNSIGNED[..UNSIGNED.len() - DIGITS];
    let start = memchr::memmem::find(bytes, words.as_bytes())? + words.len();
    Some(start..start + DIGITS).filter(|digits| digits.end <= bytes.len())
}

/// `crc` already covers any earlier bytes of the file.
fn digest(mut crc: Hasher, bytes: &[u8], digits: Range<usize>) -> String {
    let skipped = if bytes.starts_with(PNG_START) { PNG_CRC_BYTES } else { 0 };
    crc.update(&bytes[..digits.start]);
    crc.update(bytes.get(digits.end + skipped..).unwrap_or_default());
    format!("{:08x}", crc.finalize())
}

/// Signs a file that has the comment [`UNSIGNED`]. Returns the offset of the comment's end.
pub fn sign(file: &mut [u8]) -> Option<usize> {
    sign_end(Hasher::new(), file)
}

/// As [`sign`], for the `end` of a file whose earlier bytes `crc` already covers.
pub fn sign_end(crc: Hasher, end: &mut [u8]) -> Option<usize> {
    let digits = digits(end)?;
    let digest = digest(crc, end, digits.clone());
    end[digits.clone()].copy_from_slice(digest.as_bytes());
    Some(digits.end)
}

pub fn author_of(file: &[u8]) -> Author {
    match digits(file) {
        None => Author::Unknown,
        Some(digits) if file[digits.clone()] == *digest(Hasher::new(), file, digits.clone()).as_bytes() => Author::Us,
        Some(_) => Author::UsThenUser,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(300))]

        #[test]
        fn any_change_or_cut_is_noticed(before: Vec<u8>, after: Vec<u8>, place: prop::sample::Index, flipped in 1..=255u8) {
            let mut file = [&before, UNSIGNED.as_bytes(), &after].concat();
            sign(&mut file);
            prop_assert_eq!(author_of(&file), Author::Us);
            let place = place.index(file.len());
            prop_assert_ne!(author_of(&file[..place]), Author::Us);
            file[place] ^= flipped;
            prop_assert_ne!(author_of(&file), Author::Us);
        }
    }
}
