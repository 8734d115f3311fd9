//! A frame whose cells also hold numbers, as those of Life do, to a deflated sheet.
//!
//! A cell with a number is longer than one without, so `encoder.rs`, which never builds the XML, cannot serve. This
//! builds it, but still searches for no match: a cell is compared with the last one of its colour.

use std::ops::Range;

use crc32fast::Hasher;

use super::layout::Layout;
use crate::pixel::{COLOURS, Frame, SLOTS, Size, slot};
use crate::sink::deflate::{self, BitString, BitWriter, Code, DEFAULT_LEVEL, MIN_MATCH, Token, WINDOW, Weights};
use crate::sink::spec::HiddenNumbers;
use crate::util::random::mix;
use crate::util::threads;

/// The XML buffer is cleared at this size, so that it stays in the CPU cache.
const MAX_HELD_BYTES: usize = 1 << 18;

pub struct ValueEncoder {
    text: SheetText,
    code: Code,
    block_start: BitString,
    head: Piece,
    tail: Piece,
}

/// A section of a sheet, as whole deflate blocks.
struct Piece {
    packed: Vec<u8>,
    crc: Hasher,
    length: u64,
}

impl Piece {
    fn of_text(text: &str, is_last: bool) -> Self {
        let mut crc = Hasher::new();
        crc.update(text.as_bytes());
        Self { packed: deflate::compressed(text.as_bytes(), DEFAULT_LEVEL, is_last), crc, length: text.len() as u64 }
    }
}

/// The pieces that the rows' XML is made of.
struct SheetText {
    /// Each row's tag, and its number.
    rows: Vec<(String, String)>,
    /// Columns grouped by the prefix of their cell tags: that prefix, and the last letter of each column's name.
    columns: Vec<(String, Vec<u8>)>,
    /// By colour, what follows a cell's row number.
    cell_ends: [String; SLOTS],
}

impl ValueEncoder {
    pub fn new(layout: &Layout, numbers: &HiddenNumbers) -> Self {
        let cell_end = |colour: usize| {
            let style = format!("{}{}", Layout::BEFORE_BODY, layout.body(colour.min(COLOURS) as u8));
            match numbers[colour] {
                Some(number) => format!("{style}\"><v>{number}</v></c>"),
                None => style + Layout::AFTER_BODY,
            }
        };
        let mut columns: Vec<(String, Vec<u8>)> = vec![];
        for mut start in (0..layout.size.width()).map(|x| layout.cell_start(x)) {
            let letter = start.pop().expect("a column has a name") as u8;
            match columns.last_mut().filter(|(last, _)| *last == start) {
                Some((_, letters)) => letters.push(letter),
                None => columns.push((start, vec![letter])),
            }
        }
        let text = SheetText {
            rows: (0..layout.size.height()).map(|y| (layout.row_start(y), layout.row_number(y))).collect(),
            columns,
            cell_ends: std::array::from_fn(cell_end),
        };
        let code = text.fitted_code(layout.size);
        let (head, tail) = (Piece::of_text(&layout.head, false), Piece::of_text(&layout.tail, true));
        Self { text, block_start: code.block_start(false), code, head, tail }
    }

    /// Appends the deflated XML of a frame of the layout's size, and gives the CRC and the length of that XML.
    pub fn encode(&self, frame: &Frame, out: &mut Vec<u8>) -> (u32, u64) {
        let bands = threads::each(frame.size().bands(), |band| self.encode_band(frame, band));
        let (mut crc, mut length) = (Hasher::new(), 0);
        for piece in [&self.head].into_iter().chain(&bands).chain([&self.tail]) {
            out.extend(&piece.packed);
            crc.combine(&piece.crc);
            length += piece.length;
        }
        (crc.finalize(), length)
    }

    fn encode_band(&self, frame: &Frame, band: Range<usize>) -> Piece {
        let mut packed = vec![];
        let mut bits = BitWriter::new(&mut packed);
        bits.put_string(&self.block_start);
        let rows = band.clone().zip(frame.rows().skip(band.start));
        let (crc, length) = self.text.tokens(rows, |token| bits.put(self.code.bits(token)));
        bits.put(self.code.block_end());
        bits.sync_flush();
        Piece { packed, crc, length }
    }
}

impl SheetText {
    /// A Huffman code tuned for a typical board: five sixths one colour, and one sixth another.
    fn fitted_code(&self, size: Size) -> Code {
        const SAMPLE_CELLS: usize = 2000;
        /// So that the sample outweighs the characters that it happens to lack.
        const SAMPLE_WEIGHT: u64 = 8;
        let mut weights = Weights::for_text();
        let has_number = |colour: &u8| !self.cell_ends[slot(*colour)].ends_with(Layout::AFTER_BODY);
        let live = (0..=COLOURS as u8).find(has_number).unwrap_or(0);
        let height = SAMPLE_CELLS.div_ceil(size.width()).min(size.height());
        let colour = |cell: usize| if mix(cell as u64).is_multiple_of(6) { live } else { 0 };
        let sample: Vec<u8> = (0..height * size.width()).map(colour).collect();
        self.tokens((size.height() - height..).zip(sample.chunks(size.width())), |token| {
            weights.add(token, SAMPLE_WEIGHT)
        });
        Code::fitted(&weights)
    }

    /// Passes `put` the deflate tokens of some rows, each with its index. Returns the CRC and length of their XML.
    fn tokens<'a>(&self, rows: impl Iterator<Item = (usize, &'a [u8])>, mut put: impl FnMut(Token)) -> (Hasher, u64) {
        let (mut crc, mut length) = (Hasher::new(), 0);
        let mut xml: Vec<u8> = vec![];
        // Where in `xml` the last row starts, and the last cell of each colour.
        let (mut last_row, mut last_cells) = (None, [None; SLOTS]);
        for (y, cells) in rows {
            if xml.len() > MAX_HELD_BYTES {
                xml.clear();
                (last_row, last_cells) = (None, [None; SLOTS]);
            }
            let (row_tag, row_number) = &self.rows[y];
            let row_start = xml.len();
            xml.extend([row_tag, &self.columns[0].0].iter().flat_map(|piece| piece.bytes()));
            put_diff(&xml, row_start, last_row.replace(row_start), &mut put);
            let (mut previous, mut colours) = (None, cells.iter());
            for (group, (own_start, letters)) in self.columns.iter().enumerate() {
                let group_start = xml.len();
                for (index, (&letter, &colour)) in letters.iter().zip(&mut colours).enumerate() {
                    put(Token::Literal(letter));
                    xml.push(letter);
                    // A cell's part runs from its column's last letter to the next one's, so that its match is one piece.
                    let (start, end) = (xml.len(), &self.cell_ends[slot(colour)]);
                    let is_last = index + 1 == letters.len();
                    match last_cells[slot(colour)].replace(start) {
                        // Most cells: only the letter differs from that of an earlier one in the group.
                        Some(twin) if twin > group_start && !is_last => {
                            let length = row_number.len() + end.len() + own_start.len();
                            xml.extend_from_within(twin..twin + length);
                            put(Token::Match { length, distance: start - twin });
                        }
                        alike => {
                            let next = self.columns.get(group + usize::from(is_last)).map_or("", |(next, _)| next);
                            for piece in [row_number, end, next] {
                                xml.extend_from_slice(piece.as_bytes());
                            }
                            put_diff(&xml, start, alike.filter(|alike| start - alike <= WINDOW).or(previous), &mut put);
                        }
                    }
                    previous = Some(start);
                }
            }
            crc.update(&xml[row_start..]);
            length += (xml.len() - row_start) as u64;
        }
        (crc, length)
    }
}

/// Encodes `xml[start..]` as matches where it equals the text at `source`, and elsewhere as literals.
#[inline(always)]
fn put_diff(xml: &[u8], start: usize, source: Option<usize>, put: &mut impl FnMut(Token)) {
    let new = &xml[start..];
    let Some(source) = source.filter(|source| start - source <= WINDOW) else {
        return new.iter().for_each(|&byte| put(Token::Literal(byte)));
    };
    let (old, distance) = (&xml[source..][..new.len()], start - source);
    if new == old {
        return put(Token::Match { length: new.len(), distance });
    }
    let mut done = 0;
    while done < new.len() {
        let length = new[done..].iter().zip(&old[done..]).take_while(|(new, old)| new == old).count();
        let is_match = length >= MIN_MATCH;
        put(if is_match { Token::Match { length, distance } } else { Token::Literal(new[done]) });
        done += if is_match { length } else { 1 };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::book::At;
    use crate::sink::xlsx::encoder::tests::check_encoder;

    /// Each colour from 1 to `highest` holds its own number.
    fn check(width: usize, height: usize, origin: At, highest: u8, colour: impl Fn(usize) -> u8) {
        let numbers = std::array::from_fn(|colour| Some(colour as u8).filter(|own| (1..=highest).contains(own)));
        check_encoder((width, height), origin, 100, highest, colour, |layout, frame, out| {
            ValueEncoder::new(layout, &numbers).encode(frame, out)
        });
    }

    #[test]
    fn extreme_shapes_inflate_to_the_plain_xml() {
        for (width, height) in [(1, 1), (1, 1200), (750, 40), (16_383, 2), (1100, 1000)] {
            check(width, height, At::B2, 1, |cell| u8::from(mix(cell as u64).is_multiple_of(3000)));
        }
    }

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(96))]

        #[test]
        fn any_frame_inflates_to_the_plain_xml(
            (width, height) in (1..120usize, 1..24usize),
            row in prop_oneof![0..12u32, 85..100u32, 99_990..100_000u32],
            col in prop_oneof![0..30u32, 650..705u32],
            (highest, seed, colours) in (0..56u8, any::<u64>(), 1..=57u64),
        ) {
            check(width, height, At::new(row, col), highest, |cell| (mix(seed ^ cell as u64) % colours) as u8);
        }
    }
}
