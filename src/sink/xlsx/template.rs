//! A formula that can be filled down: each relative row number moves with it.

use std::ops::Range;

pub struct Template {
    text: String,
    /// The byte range and value of each relative row number.
    rows: Vec<(Range<usize>, u32)>,
    /// The byte range of each reference that names a sheet, such as `Rule!$A$3:$A$9`.
    sheet_references: Vec<Range<usize>>,
}

impl Template {
    pub fn of(text: String) -> Self {
        let bytes = text.as_bytes();
        let (mut rows, mut sheet_references, mut at) = (vec![], vec![], 0);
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
            if bytes.get(end) == Some(&b'!') {
                let cells = bytes[end + 1..].iter().take_while(|byte| is_in_word(byte) || **byte == b':').count();
                sheet_references.push(at..end + 1 + cells);
            }
            at = end;
        }
        Self { text, rows, sheet_references }
    }

    pub fn sheet_references(&self) -> impl Iterator<Item = &str> {
        self.sheet_references.iter().map(|place| &self.text[place.clone()])
    }

    /// A copy in which `name_of` replaces each reference that names a sheet.
    pub fn with_names(&self, name_of: impl Fn(&str) -> String) -> Self {
        let mut text = self.text.clone();
        for place in self.sheet_references.iter().rev() {
            text.replace_range(place.clone(), &name_of(&self.text[place.clone()]));
        }
        Self::of(text)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_rows_of(&self, other: &Self) -> bool {
        self.rows.iter().map(|(_, row)| row).eq(other.rows.iter().map(|(_, row)| row))
    }

    /// Passes `take` each piece of the formula moved `down` rows, until `take` returns false.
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
        self.put_moved(down, &mut text);
        text
    }

    pub fn put_moved(&self, down: u32, text: &mut String) {
        self.all_pieces(down, |piece| {
            *text += piece;
            true
        });
    }

    /// A copy that is escaped for XML. No escape looks like an address, so the same rows move.
    pub fn escaped(&self) -> Self {
        Self::of(quick_xml::escape::partial_escape(&self.text).into_owned())
    }

    pub fn equals_moved(&self, down: u32, mut other: &str) -> bool {
        self.all_pieces(down, |piece| other.strip_prefix(piece).map(|rest| other = rest).is_some()) && other.is_empty()
    }
}

/// The digit count and value of the row, if `word` is an address with a relative row.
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
        assert!(template.equals_moved(2, moved));
        assert!(!template.equals_moved(1, moved) && !template.equals_moved(2, &format!("{moved}+1")));
    }

    #[test]
    fn references_to_other_sheets_are_found_outside_quotes() {
        let template = Template::of(r#"INDEX(Rule!$A$3:$B$9,A2)&"You won! Cells!A1"&'Play map'!D$4"#.into());
        assert_eq!(template.sheet_references().collect::<Vec<_>>(), ["Rule!$A$3:$B$9", "'Play map'!D$4"]);
        let named = template.with_names(|reference| format!("length_{}", reference.len()));
        assert_eq!(named.moved(1), r#"INDEX(length_14,A3)&"You won! Cells!A1"&length_14"#);
    }
}
