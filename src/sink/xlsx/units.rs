//! The bits for one cell of a frame sheet, worked out before any frame is seen.
//!
//! From the last letter of one cell's column to that of the next, the XML is a *unit*: `C12" s="17"/><c r="A`. Along a
//! *run* of up to 26 cells the units differ only in that letter and in the style, which is the *body*. So a unit is one
//! literal and one match, back to the run's last cell of the same colour, and its bits can be looked up by the two
//! cells' places in the run. `crc.rs` explains partial CRCs and shifts.

use super::crc::{self, Shift};
use super::layout::Layout;
use crate::book::column_letters;
use crate::pixel::{COLOURS, SLOTS};
use crate::sink::deflate::{BitString, Bits, Code, MIN_MATCH, Token, WINDOW, Weights};

pub const RUN: usize = 26;
/// A unit's *source* is the place that it matches, or for a colour that is new to its run, `FRESH` + the colour.
pub const FRESH: usize = 32;
/// More than there are sources, and a power of two, so that a look-up needs no check of bounds.
pub const SOURCES: usize = 128;

/// The tables for units of one shape.
pub struct Units {
    /// By place and source, as [`unpacked`] reads them. Empty if a unit can outgrow one write.
    pub packed: Vec<[u64; SOURCES]>,
    pub letters: [Bits; RUN],
    /// What follows the letter, by how many cells back the same colour is.
    pub matches: [Bits; RUN],
    /// What follows the letter, by colour, if the run has not had that colour.
    pub fresh: Vec<BitString>,
    /// A body's partial CRC, by colour, for each of the 26 cells that end at the run's last.
    pub partials: [[u32; SLOTS]; RUN],
}

/// Packs the bits above their count, so that one load gives both.
fn packed(bits: Bits) -> u64 {
    bits.value << u8::BITS | u64::from(bits.count)
}

#[inline(always)]
pub fn unpacked(entry: u64) -> Bits {
    Bits { value: entry >> u8::BITS, count: u32::from(entry as u8) }
}

/// The digits in a unit's row number, and the letters before the last in the next cell's column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    digits: usize,
    prefix: usize,
}

impl Shape {
    pub fn new(digits: usize, next_col: usize) -> Self {
        Self { digits, prefix: column_letters(next_col as u32).len() - 1 }
    }

    /// The length of a unit's text between its letter and its body.
    fn before_body(self) -> usize {
        self.digits + Layout::BEFORE_BODY.len()
    }

    fn after_body(self) -> usize {
        Layout::AFTER_BODY.len() + Layout::BEFORE_ADDRESS.len() + self.prefix
    }

    fn length(self, body: &str) -> usize {
        1 + self.before_body() + body.len() + self.after_body()
    }

    /// A unit after its letter, if only its body is new.
    fn fresh(self, body: &str) -> impl Iterator<Item = Token> {
        let distance = self.length(body);
        let before = Token::Match { length: self.before_body(), distance };
        let after = Token::Match { length: self.after_body(), distance };
        [before].into_iter().chain(body.bytes().map(Token::Literal)).chain([after])
    }
}

/// A run's place 0 is column Z, because that is where the next cell's earlier letters change.
fn letter(place: usize) -> Token {
    Token::Literal(b'A' + ((place + RUN - 1) % RUN) as u8)
}

/// All of a unit but its letter, as it was so many cells `back`.
fn repeat(unit_length: usize, back: usize) -> Token {
    Token::Match { length: unit_length - 1, distance: back * unit_length }
}

impl Units {
    pub fn new(shape: Shape, bodies: &[String], code: &Code) -> Self {
        let length = shape.length(&bodies[0]);
        let mut units = Self {
            packed: vec![],
            letters: std::array::from_fn(|place| code.bits(letter(place))),
            matches: std::array::from_fn(|back| code.bits(repeat(length, back.max(1)))),
            fresh: bodies.iter().map(|body| code.bit_string(shape.fresh(body))).collect(),
            partials: crc_partials(bodies, length),
        };
        units.packed = (0..RUN).map(|place| units.entries(place)).collect::<Option<_>>().unwrap_or_default();
        units
    }

    /// The packed entries for one place. None if any is too long for one write.
    fn entries(&self, place: usize) -> Option<[u64; SOURCES]> {
        let mut entries = [0; SOURCES];
        for (source, entry) in entries[..place].iter_mut().enumerate() {
            *entry = packed(self.letters[place].then(self.matches[place - source])?);
        }
        for (entry, fresh) in entries[FRESH..].iter_mut().zip(&self.fresh) {
            *entry = packed(self.letters[place].then(fresh.single()?)?);
        }
        Some(entries)
    }
}

fn crc_partials(bodies: &[String], unit_length: usize) -> [[u32; SLOTS]; RUN] {
    let shift = Shift::new(unit_length);
    let mut partials = [[0; SLOTS]; RUN];
    partials[RUN - 1] = std::array::from_fn(|colour| crc::partial(bodies[colour].as_bytes()));
    for place in (0..RUN - 1).rev() {
        partials[place] = partials[place + 1].map(|partial| shift.apply(partial));
    }
    partials
}

/// A Huffman code tuned for typical textured frames.
pub fn fitted_code(layout: &Layout, bodies: &[String]) -> Code {
    /// The number of samples along each axis of the frame.
    const SAMPLES: usize = 4;
    let mut weights = Weights::for_text();
    let samples = |extent: usize| (0..SAMPLES).map(move |sample| (2 * sample + 1) * extent / (2 * SAMPLES));
    for y in samples(layout.size.height()) {
        for x in samples(layout.size.width()) {
            let shape = Shape::new(layout.row_number(y).len(), layout.origin.col as usize + x);
            add_typical_cells(&mut weights, shape, layout, bodies);
        }
    }
    Code::fitted(&weights)
}

fn add_typical_cells(weights: &mut Weights, shape: Shape, layout: &Layout, bodies: &[String]) {
    // Of `CELLS` cells, about `REPEATING` repeat the previous one and `NEW` are new to their run. The rest repeat an
    // earlier one, with a frequency that falls with the square of the distance.
    const CELLS: u64 = 10_000;
    const REPEATING: u64 = 6500;
    const REPEATING_EARLIER: u64 = 3000;
    const NEW: u64 = 1700;
    /// The text that opens a row matches the row above in pieces shorter than this.
    const ROW_OPENING: usize = 48;

    let unit = shape.length(&bodies[0]);
    let runs = CELLS / RUN as u64;
    for place in 0..RUN {
        weights.add(letter(place), runs);
    }
    weights.add(repeat(unit, 1), REPEATING);
    for back in 2..RUN {
        weights.add(repeat(unit, back), REPEATING_EARLIER / (back * back) as u64);
    }
    for token in bodies[1..=COLOURS].iter().flat_map(|body| shape.fresh(body)) {
        weights.add(token, NEW / COLOURS as u64);
    }
    // The fixed text that opens each run and each row.
    for length in [shape.before_body(), shape.after_body() - shape.prefix] {
        weights.add(Token::Match { length, distance: unit }, runs);
    }
    let width = layout.size.width();
    for length in MIN_MATCH..ROW_OPENING {
        weights.add(Token::Match { length, distance: (width * unit).min(WINDOW) }, CELLS / 10 / width as u64);
    }
}
