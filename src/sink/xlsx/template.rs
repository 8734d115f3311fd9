//! A formula of ours, as it is when it is filled down: each row number that has no `$` moves with it.

use std::ops::Range;

pub struct Template {
    text: String,
    /// Where each such number is, and its value.
    rows: Vec<(Range<usize>, u32)>,
}

impl Template {
    pub fn of(text: String) -> Self {
        let bytes = text.as_bytes();
        let (mut rows, mut at) = (vec![], 0);
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"$_.".contains(byte) || !byte.is_ascii();
        while let Some(&first) = bytes.get(at) {
            let length = match first {
                b'"' | b'\'' => 2 + bytes[at + 1..].iter().take_while(|&&byte| byte != first).count(),
                _ => bytes[at..].iter().take_while(is_in_word).count().max(1),
            };
            let end = bytes.len().min(at + length);
            // A function or a sheet may have a name like an address.
            if !matches!(bytes.get(end), Some(b'(' | b'!'))
                && let Some((digits, row)) = moving_row(&text[at..end])
            {
                rows.push((end - digits..end, row));
            }
            at = end;
        }
        Self { text, rows }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_rows_of(&self, other: &Self) -> bool {
        self.rows.iter().map(|(_, row)| row).eq(other.rows.iter().map(|(_, row)| row))
    }

    /// Gives `take` each piece of the formula so many rows `down`, for as long as it says yes.
    fn all_pieces(&self, down: u32, mut take: impl FnMut(&str) -> bool) -> bool {
        let mut start = 0;
        let mut digits = itoa::Buffer::new();
        let mut up_to_row = |(place, row): &(Range<usize>, u32)| {
            take(&self.text[std::mem::replace(&mut start, place.end)..place.start]) && take(digits.format(row + down))
        };
        self.rows.iter().all(&mut up_to_row) && take(&self.text[start..])
    }

    pub fn moved(&self, down: u32) -> String {
        let mut text = String::with_capacity(self.text.len() + self.rows.len());
        self.all_pieces(down, |piece| {
            text += piece;
            true
        });
        text
    }

    pub fn is_when_moved(&self, down: u32, mut other: &str) -> bool {
        self.all_pieces(down, |piece| other.strip_prefix(piece).map(|rest| other = rest).is_some()) && other.is_empty()
    }
}

/// If a word is an address whose row has no `$`: how many digits that has, and its value.
fn moving_row(word: &str) -> Option<(usize, u32)> {
    let address = word.strip_prefix('$').unwrap_or(word);
    let digits = address.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let has_column = (1..=3).contains(&(address.len() - digits.len()));
    Some((digits.len(), digits.parse().ok().filter(|_| has_column)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rows_with_no_dollar_move() {
        let template = Template::of(r#"ATAN2(A9,$B3)+'C3 x'!C$3:D4&"E5 ""F6"""&AB1!Z99+1E5+Keys2"#.into());
        let moved = r#"ATAN2(A11,$B5)+'C3 x'!C$3:D6&"E5 ""F6"""&AB1!Z101+1E5+Keys2"#;
        assert_eq!(template.moved(2), moved);
        assert!(template.is_when_moved(2, moved));
        assert!(!template.is_when_moved(1, moved) && !template.is_when_moved(2, &format!("{moved}+1")));
    }
}
