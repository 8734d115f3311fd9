//! All that the encoder can work out before it sees a frame.
//!
//! From the last letter of one cell's column to that of the next, the XML is a *unit*:
//! `C12" s="17"/><c r="A`. Along a *run* of up to 26 cells the units differ only in that letter and in the style.
//! So a unit is one literal and one match, back to the run's last cell of the same colour, and its bits can be
//! looked up by the two cells' places in the run.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::crc::{self, Shift};
use super::layout::Layout;
use crate::book::column_letters;
use crate::pixel::COLOURS;
use crate::sink::deflate::{self, Bits, Code, LONGEST_MATCH, Phrase, Token, WINDOW, Weights};

pub const RUN: usize = 26;
/// Where the entries for a colour that is new to its run start; below are those for a match to a slot.
pub const FRESH: usize = 32;

/// The tables for units of one shape.
pub struct Units {
    /// By slot and source: the bits, above their count in the low byte. Empty if a unit can outgrow one write.
    pub packed: Vec<[u64; 128]>,
    pub letters: [Bits; RUN],
    /// What follows the letter, by how many cells back the same colour is.
    pub matches: [Bits; RUN],
    /// What follows the letter, by colour, if the run has not had that colour.
    pub fresh: Vec<Phrase>,
    /// A body's share of the CRC, by colour, for each of the 26 cells that end at the run's last.
    pub shares: [[u32; 64]; RUN],
}

pub struct Run {
    pub cells: Range<usize>,
    pub first_slot: usize,
    pub units: Arc<Units>,
    /// The fixed text around the first cell's body. For a row's first run, the row has its own.
    pub opening: Opening,
}

#[derive(Clone, Default)]
pub struct Opening {
    pub before: Phrase,
    pub after: Phrase,
    /// Moves the CRC on from the last body of the run before to the last of this one.
    pub shift: usize,
}

pub struct Row {
    pub runs: Arc<Vec<Run>>,
    pub opening: Opening,
}

pub struct Tables {
    /// Whole deflate blocks for the text before the first body, and after the last.
    pub head: Vec<u8>,
    pub tail: Vec<u8>,
    pub block_start: Phrase,
    pub block_end: Bits,
    pub bodies: [Phrase; 64],
    pub rows: Vec<Row>,
    pub shifts: Vec<Shift>,
    pub tail_shift: Shift,
    /// The CRC of the XML with zeros for bodies, and its length.
    pub template_crc: u32,
    pub length: u64,
}

/// A unit's shape: the digits in its row number, and the letters before the last in the next cell's column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    digits: usize,
    prefix: usize,
}

/// The cells of a row, with zeros for bodies.
struct Template {
    text: Vec<u8>,
    digits: usize,
    bodies: Vec<usize>,
}

struct TableMaker<'a> {
    layout: &'a Layout,
    bodies: Vec<String>,
    code: Code,
    units: HashMap<Shape, Arc<Units>>,
    shift_lengths: Vec<usize>,
}

impl Tables {
    pub fn new(layout: &Layout) -> Self {
        let bodies: Vec<String> =
            (0..64).map(|colour| layout.body(if colour > COLOURS as u8 { 0 } else { colour })).collect();
        let code = fitted_code(layout, &bodies);
        let mut maker = TableMaker { layout, bodies, code, units: HashMap::new(), shift_lengths: vec![] };
        let body = maker.bodies[0].len();
        let after_body = layout.after_body().len();
        let mut template = maker.template(0);
        let mut runs = Arc::new(maker.runs(&template));
        let mut crc = crc32fast::Hasher::new();
        let mut length = 0;
        // The row above and this one, and how far into that the row above's first body is.
        let mut text = layout.head.clone().into_bytes();
        let mut above_body = None;
        let mut head = vec![];
        let mut rows = vec![];
        for y in 0..layout.size.height() {
            let number = layout.row_number(y);
            if number.len() != template.digits {
                template = maker.template(y);
                runs = Arc::new(maker.runs(&template));
            }
            template.set_row_number(&number);
            let row_at = text.len();
            text.extend(layout.row_start(y).bytes());
            let cells_at = text.len();
            text.extend(&template.text);
            let first_body = cells_at + template.bodies[0];
            let near = |distance: usize| distance.saturating_sub(2).max(1)..distance + 3;
            let distances = above_body.map_or(0..0, |above| near(first_body - above));
            let lead = row_at.saturating_sub(after_body)..first_body;
            let before = if y == 0 { Phrase::default() } else { maker.fixed(&text, lead.clone(), distances.clone()) };
            let after = maker.fixed(&text, first_body + body..cells_at + maker.unit_end(&template, 0), distances);
            let shift = maker.shift(cells_at + template.bodies[runs[0].cells.end - 1] + body - lead.start);
            rows.push(Row { runs: runs.clone(), opening: Opening { before, after, shift } });
            if y == 0 {
                head = deflate::compressed(&text[..first_body], 6, false);
            }
            // Enough is kept of the row before to match the seam that leads into this one.
            let done = lead.start;
            crc.update(&text[..done]);
            length += done as u64;
            text.drain(..done);
            above_body = Some(first_body - done);
        }
        text.extend(layout.tail.bytes());
        crc.update(&text);
        let tail = &text[text.len() - layout.tail.len() - after_body..];
        Self {
            head,
            tail: deflate::compressed(tail, 6, true),
            block_start: maker.code.block_start(false),
            block_end: maker.code.block_end(),
            bodies: std::array::from_fn(|colour| maker.code.phrase(maker.bodies[colour].bytes().map(Token::Literal))),
            rows,
            shifts: maker.shift_lengths.iter().map(|&length| Shift::new(length)).collect(),
            tail_shift: Shift::new(tail.len()),
            template_crc: crc.finalize(),
            length: length + text.len() as u64,
        }
    }
}

impl Template {
    fn set_row_number(&mut self, number: &str) {
        for &body in &self.bodies {
            let at = body - Layout::BEFORE_BODY.len() - self.digits;
            for (old, new) in self.text[at..at + self.digits].iter_mut().zip(number.bytes()) {
                *old = new;
            }
        }
    }
}

impl TableMaker<'_> {
    fn template(&self, y: usize) -> Template {
        let number = self.layout.row_number(y);
        let mut text = Vec::new();
        let mut bodies = Vec::new();
        for x in 0..self.layout.size.width() {
            for piece in &[&self.layout.cell_start(x), &number, Layout::BEFORE_BODY] {
                text.extend(piece.bytes());
            }
            bodies.push(text.len());
            text.resize(text.len() + self.bodies[0].len(), 0);
            text.extend(self.layout.after_body().bytes());
        }
        Template { text, digits: number.len(), bodies }
    }

    /// Where the unit of cell `x` ends: at the next cell's last letter. The last cell's ends with its body.
    fn unit_end(&self, template: &Template, x: usize) -> usize {
        let next_letter = |body: &usize| body - Layout::BEFORE_BODY.len() - template.digits - 1;
        template.bodies.get(x + 1).map_or(template.bodies[x] + self.bodies[0].len(), next_letter)
    }

    fn runs(&mut self, template: &Template) -> Vec<Run> {
        let width = template.bodies.len();
        let body = self.bodies[0].len();
        let next_col = |x: usize| self.layout.origin.col as usize + x + 1;
        // The last cell is followed by the row's end, not by another cell, so it is a run of its own.
        let starts: Vec<usize> =
            (0..width).filter(|&x| x == 0 || x == width - 1 || next_col(x) % RUN == 0).chain([width]).collect();
        let runs = starts.windows(2).map(|pair| {
            let first = pair[0];
            let last = pair[1] - 1;
            let col = self.layout.origin.col as usize + pair[0] + 1;
            let shape = Shape { digits: template.digits, prefix: column_letters(col as u32).len() - 1 };
            let opening = first.checked_sub(1).map_or_else(Opening::default, |previous| {
                let distance = template.bodies[first] - template.bodies[previous];
                let fixed = |range| self.fixed(&template.text, range, distance..distance + 1);
                let before = fixed(self.unit_end(template, previous)..template.bodies[first]);
                let after = fixed(template.bodies[first] + body..self.unit_end(template, first));
                Opening { before, after, shift: self.shift(template.bodies[last] - template.bodies[previous]) }
            });
            Run { cells: first..last + 1, first_slot: col % RUN, units: self.units(shape), opening }
        });
        runs.collect()
    }

    /// The bits for text that is the same in every frame, matched at one of `distances` where it can be.
    fn fixed(&self, text: &[u8], range: Range<usize>, distances: Range<usize>) -> Phrase {
        let mut at = range.start;
        self.code.phrase(std::iter::from_fn(|| {
            let rest = text.get(at..range.end).filter(|rest| !rest.is_empty())?;
            let length_at = |distance: usize| {
                rest.iter().zip(&text[at - distance..]).take(LONGEST_MATCH).take_while(|(a, b)| a == b).count()
            };
            let best =
                distances.clone().filter(|&distance| distance <= at.min(WINDOW)).map(|d| (length_at(d), d)).max();
            let (token, length) = match best {
                Some((length, distance)) if length >= 3 => (Token::Match { length, distance }, length),
                _ => (Token::Literal(rest[0]), 1),
            };
            at += length;
            Some(token)
        }))
    }

    fn shift(&mut self, length: usize) -> usize {
        self.shift_lengths.iter().position(|&known| known == length).unwrap_or_else(|| {
            self.shift_lengths.push(length);
            self.shift_lengths.len() - 1
        })
    }

    fn units(&mut self, shape: Shape) -> Arc<Units> {
        let Self { layout, bodies, code, units, .. } = self;
        units.entry(shape).or_insert_with(|| Arc::new(Units::new(shape, layout, bodies, code))).clone()
    }
}

impl Shape {
    /// The lengths of a unit's text between its letter and its body, and after its body.
    fn around_body(self, layout: &Layout) -> (usize, usize) {
        (self.digits + Layout::BEFORE_BODY.len(), layout.after_body().len() + "<c r=\"".len() + self.prefix)
    }

    fn length(self, layout: &Layout, body: &str) -> usize {
        let (before, after) = self.around_body(layout);
        1 + before + body.len() + after
    }

    /// A unit after its letter, if only its body is new.
    fn fresh(self, layout: &Layout, body: &str) -> impl Iterator<Item = Token> {
        let ((before, after), distance) = (self.around_body(layout), self.length(layout, body));
        let [before, after] = [before, after].map(|length| Token::Match { length, distance });
        [before].into_iter().chain(body.bytes().map(Token::Literal)).chain([after])
    }
}

/// A run's slot 0 is column Z, because that is where the next cell's earlier letters change.
fn letter(slot: usize) -> Token {
    Token::Literal(b'A' + ((slot + RUN - 1) % RUN) as u8)
}

impl Units {
    fn new(shape: Shape, layout: &Layout, bodies: &[String], code: &Code) -> Self {
        let unit = shape.length(layout, &bodies[0]);
        let letters: [Bits; RUN] = std::array::from_fn(|slot| code.bits(letter(slot)));
        let matches: [Bits; RUN] =
            std::array::from_fn(|back| code.bits(Token::Match { length: unit - 1, distance: back.max(1) * unit }));
        let fresh: Vec<Phrase> = bodies.iter().map(|body| code.phrase(shape.fresh(layout, body))).collect();
        let pack = |slot: usize| {
            let mut entries = [0; 128];
            let matched = (0..slot).map(|source| (source, Some(matches[slot - source])));
            for (index, rest) in matched.chain((FRESH..).zip(fresh.iter().map(Phrase::single))) {
                let bits = letters[slot].then(rest?)?;
                entries[index] = bits.value << 8 | u64::from(bits.count);
            }
            Some(entries)
        };
        let packed = (0..RUN).map(pack).collect::<Option<_>>().unwrap_or_default();
        let shift = Shift::new(unit);
        let mut shares = [[0; 64]; RUN];
        shares[RUN - 1] = std::array::from_fn(|colour| crc::share(bodies[colour].as_bytes()));
        for slot in (0..RUN - 1).rev() {
            shares[slot] = shares[slot + 1].map(|share| shift.apply(share));
        }
        Self { packed, letters, matches, fresh, shares }
    }
}

/// A code for what textured frames usually hold: most cells repeat a near neighbour, and a fifth are new to their run.
fn fitted_code(layout: &Layout, bodies: &[String]) -> Code {
    let mut weights = Weights::default();
    for byte in b' '..=b'~' {
        weights.add(Token::Literal(byte), 1);
    }
    let (width, height) = (layout.size.width(), layout.size.height());
    // Sixteen places across the frame stand for all its shapes of unit.
    for (x, y) in (0..16).map(|place| ((place % 4 * 2 + 1) * width / 8, (place / 4 * 2 + 1) * height / 8)) {
        let shape = Shape {
            digits: layout.row_number(y).len(),
            prefix: column_letters(layout.origin.col + x as u32).len() - 1,
        };
        let unit = shape.length(layout, &bodies[0]);
        for slot in 0..RUN {
            weights.add(letter(slot), 10_000 / RUN as u64);
        }
        for back in 1..RUN {
            let weight = if back == 1 { 6500 } else { 3000 / (back * back) as u64 };
            weights.add(Token::Match { length: unit - 1, distance: back * unit }, weight);
        }
        // The fixed text that opens each run and each row.
        let (before, after) = shape.around_body(layout);
        for length in [before, after - shape.prefix] {
            weights.add(Token::Match { length, distance: unit }, 10_000 / RUN as u64);
        }
        let distance = (width * unit).min(WINDOW);
        for length in 3..48 {
            weights.add(Token::Match { length, distance }, 1000 / width as u64);
        }
        for body in &bodies[1..=COLOURS] {
            for token in shape.fresh(layout, body) {
                weights.add(token, 1700 / COLOURS as u64);
            }
        }
    }
    Code::fitted(&weights)
}
