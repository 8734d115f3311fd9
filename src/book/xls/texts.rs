//! The lengths of an xls workbook's shared texts, found without reading the texts.

use crate::util::bytes::Fields;

const IS_WIDE: u8 = 1;
const HAS_PHONETICS: u8 = 4;
const HAS_RUNS: u8 = 8;

/// Each string's length, up to the first malformed one. `records` are the SST and its `CONTINUE` records.
pub fn lengths<'a>(mut records: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    // The table starts with two counts.
    let rest = records.next().and_then(|first| first.get(8..)).unwrap_or_default();
    let mut table = Table { fields: Fields { rest }, records };
    std::iter::from_fn(|| table.skip_text()).collect()
}

struct Table<'a, Records> {
    /// What is left of the current record.
    fields: Fields<'a>,
    records: Records,
}

impl<'a, Records: Iterator<Item = &'a [u8]>> Table<'a, Records> {
    /// Skips one string, and returns its length.
    fn skip_text(&mut self) -> Option<usize> {
        while self.fields.rest.is_empty() {
            self.fields.rest = self.records.next()?;
        }
        let length = self.fields.word()?;
        let flags = self.fields.byte()?;
        let runs = if flags & HAS_RUNS == 0 { 0 } else { self.fields.word()? };
        let phonetic_bytes = if flags & HAS_PHONETICS == 0 { 0 } else { self.fields.double_word()? };
        self.skip_characters(length, flags)?;
        self.skip_bytes(phonetic_bytes.saturating_add(4 * runs))?;
        Some(length)
    }

    /// A string that continues in the next record starts there with a new width flag.
    fn skip_characters(&mut self, mut count: usize, mut flags: u8) -> Option<()> {
        loop {
            let width = if flags & IS_WIDE == 0 { 1 } else { 2 };
            if self.fields.take(count * width).is_some() {
                return Some(());
            }
            count -= self.fields.rest.len() / width;
            self.fields.rest = self.records.next()?;
            flags = self.fields.byte()?;
        }
    }

    fn skip_bytes(&mut self, mut count: usize) -> Option<()> {
        while self.fields.take(count).is_none() {
            count -= self.fields.rest.len();
            self.fields.rest = self.records.next()?;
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
