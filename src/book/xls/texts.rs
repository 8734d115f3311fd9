//! The lengths of an xls workbook's shared texts, found without reading the texts.

use crate::util::bytes::{double_word, word};

const IS_WIDE: u8 = 1;
const HAS_PHONETICS: u8 = 4;
const HAS_RUNS: u8 = 8;

/// Each string's length, up to the first malformed one. `records` are the SST and its `CONTINUE` records.
pub fn lengths<'a>(mut records: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    // The table starts with two counts.
    let rest = records.next().and_then(|first| first.get(8..)).unwrap_or_default();
    let mut table = Table { rest, records };
    std::iter::from_fn(|| table.skip_text()).collect()
}

struct Table<'a, Records> {
    rest: &'a [u8],
    records: Records,
}

impl<'a, Records: Iterator<Item = &'a [u8]>> Table<'a, Records> {
    /// Skips one string, and returns its length.
    fn skip_text(&mut self) -> Option<usize> {
        while self.rest.is_empty() {
            self.rest = self.records.next()?;
        }
        let length = word(self.rest.split_off(..2)?, 0)?;
        let flags = *self.rest.split_off_first()?;
        let runs = if flags & HAS_RUNS == 0 { 0 } else { word(self.rest.split_off(..2)?, 0)? };
        let phonetic_bytes = if flags & HAS_PHONETICS == 0 { 0 } else { double_word(self.rest.split_off(..4)?, 0)? };
        self.skip_characters(length, flags)?;
        self.skip_bytes(phonetic_bytes.saturating_add(4 * runs))?;
        Some(length)
    }

    /// A string that continues in the next record starts there with a new width flag.
    fn skip_characters(&mut self, mut count: usize, mut flags: u8) -> Option<()> {
        loop {
            let width = if flags & IS_WIDE == 0 { 1 } else { 2 };
            if self.rest.split_off(..count * width).is_some() {
                return Some(());
            }
            count -= self.rest.len() / width;
            self.rest = self.records.next()?;
            flags = *self.rest.split_off_first()?;
        }
    }

    fn skip_bytes(&mut self, mut count: usize) -> Option<()> {
        while self.rest.split_off(..count).is_none() {
            count -= self.rest.len();
            self.rest = self.records.next()?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_text_may_change_its_width_where_it_goes_on_in_the_next_record() {
        let first = b"\0\0\0\0\0\0\0\0\x02\0\0hi\x03\0\x08\x01\0a";
        let second = b"\x01b\0c\0RUNS\x01\0\0z";
        assert_eq!(super::lengths([&first[..], &second[..]].into_iter()), [2, 3, 1]);
    }
}
