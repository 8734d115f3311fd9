//! The encoder's precomputed tables: the runs of each row, and the fixed text between them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::crc::{self, Shift};
use super::layout::Layout;
use super::units::{RUN, Shape, Units, fitted_code};
use crate::pixel::{COLOURS, SLOTS};
use crate::sink::deflate::{self, BitString, Bits, Code, DEFAULT_LEVEL, MAX_MATCH, MIN_MATCH, Token, WINDOW};
use crate::util::numbers::set_bits;

/// A row's first cell is matched with the one above, give or take the bytes that a longer row number puts between.
const ROW_SLACK: usize = 2;

pub struct Run {
    pub cells: Range<usize>,
    pub first_place: usize,
    pub units: Arc<Units>,
    /// Not used for a row's first run, whose opening is in the [`Row`].
    pub opening: Opening,
    /// The opening with each colour's body in it, if every one fits in one write.
    pub whole_openings: Option<Box<[Bits; SLOTS]>>,
}

/// The fixed text around the body of a run's first cell.
#[derive(Clone, Default)]
pub struct Opening {
    pub before: BitString,
    pub after: BitString,
    /// Which of [`Tables::shifts`] moves the CRC on from the last body of the run before to the last of this one.
    pub shift: usize,
}

pub struct Row {
    pub runs: Arc<Vec<Run>>,
    pub opening: Opening,
    /// Where its last body ends, in the sheet's XML.
    pub end: u64,
}

pub struct Tables {
    /// Whole deflate blocks for the text before the first body, and after the last.
    pub head: Vec<u8>,
    pub tail: Vec<u8>,
    pub block_start: BitString,
    pub block_end: Bits,
    pub bodies: [BitString; SLOTS],
    pub rows: Vec<Row>,
    pub shifts: Vec<Shift>,
    pub tail_shift: Shift,
    /// The CRC of the XML with zeros for bodies, and its length.
    pub template_crc: u32,
    pub length: u64,
}

impl Tables {
    pub fn new(layout: &Layout) -> Self {
        let mut builder = TableBuilder::new(layout);
        let mut template = builder.template(0);
        let first_cell = &template.start(&layout.row_number(0))[..template.bodies[0]];
        let head = [layout.head.as_bytes(), layout.row_start(0).as_bytes(), first_cell].concat();
        let mut sheet = SheetText::new(layout);
        let mut runs = Arc::new(builder.runs(&template));
        let mut rows = vec![];
        for y in 0..layout.size.height() {
            let number = layout.row_number(y);
            if number.len() != template.digits {
                template = builder.template(y);
                runs = Arc::new(builder.runs(&template));
            }
            let opening = builder.add_row(&mut sheet, y, &template, &runs[0]);
            rows.push(Row { runs: runs.clone(), opening, end: sheet.last_body_end });
        }
        sheet.add(layout.tail.as_bytes());
        let tail = [Layout::AFTER_BODY, &layout.tail].concat();
        let TableBuilder { code, body_bits, shift_lengths, .. } = builder;
        Self {
            head: deflate::compressed(&head, DEFAULT_LEVEL, false),
            tail: deflate::compressed(tail.as_bytes(), DEFAULT_LEVEL, true),
            block_start: code.block_start(false),
            block_end: code.block_end(),
            bodies: body_bits,
            rows,
            shifts: shift_lengths.into_iter().map(Shift::new).collect(),
            tail_shift: Shift::new(tail.len()),
            template_crc: sheet.crc,
            length: sheet.length,
        }
    }
}

/// The running CRC and length of a sheet's XML, with zeros for bodies. Only each row's opening text is ever built.
struct SheetText {
    crc: u32,
    length: u64,
    last_body_end: u64,
    /// The text that opened the last row, and where that starts.
    above: (Vec<u8>, u64),
}

impl SheetText {
    fn new(layout: &Layout) -> Self {
        let mut sheet = Self { crc: 0, length: 0, last_body_end: 0, above: Default::default() };
        sheet.add(layout.head.as_bytes());
        sheet
    }

    fn add(&mut self, text: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc);
        hasher.update(text);
        self.crc = hasher.finalize();
        self.length += text.len() as u64;
    }

    fn add_cells(&mut self, template: &Template, number: &str) {
        let digits =
            number.bytes().zip(&template.digit_partials).map(|(digit, partials)| partials[usize::from(digit - b'0')]);
        self.crc = digits.fold(template.shift.apply(self.crc) ^ template.crc, |crc, partial| crc ^ partial);
        self.last_body_end = self.length + template.body_end(template.bodies.len() - 1) as u64;
        self.length += template.text.len() as u64;
    }
}

/// The cells of a row, with zeros for bodies, and with a row number whose digits are all `0`.
struct Template {
    text: Vec<u8>,
    digits: usize,
    body_length: usize,
    /// Where each cell's body starts.
    bodies: Vec<usize>,
    crc: u32,
    /// Shifts a CRC by the length of `text`.
    shift: Shift,
    /// For each digit of the row number, what each of its values adds to the CRC.
    digit_partials: Vec<[u32; 10]>,
}

impl Template {
    fn new(text: Vec<u8>, digits: usize, body_length: usize, bodies: Vec<usize>) -> Self {
        let partial_of_bit = |place: usize, bit: u8| {
            let mut only = vec![0; text.len()];
            bodies.iter().for_each(|body| only[body - Layout::BEFORE_BODY.len() - digits + place] = 1 << bit);
            crc::partial(&only)
        };
        let partials_of_place = |place: usize| {
            let of_bits = [0, 1, 2, 3].map(|bit| partial_of_bit(place, bit));
            std::array::from_fn(|digit| set_bits(digit as u64).fold(0, |partial, bit| partial ^ of_bits[bit]))
        };
        let digit_partials = (0..digits).map(partials_of_place).collect();
        Self {
            crc: crc32fast::hash(&text),
            shift: Shift::new(text.len()),
            digit_partials,
            text,
            digits,
            body_length,
            bodies,
        }
    }

    /// The text up to the end of the first unit, in the row with this `number`.
    fn start(&self, number: &str) -> Vec<u8> {
        let mut start = self.text[..self.unit_end(0)].to_vec();
        start[self.bodies[0] - Layout::BEFORE_BODY.len() - self.digits..][..self.digits]
            .copy_from_slice(number.as_bytes());
        start
    }

    fn body_end(&self, x: usize) -> usize {
        self.bodies[x] + self.body_length
    }

    /// Where the unit of cell `x` ends: at the next cell's last letter. The last cell's ends with its body.
    fn unit_end(&self, x: usize) -> usize {
        match self.bodies.get(x + 1) {
            Some(next_body) => next_body - Layout::BEFORE_BODY.len() - self.digits - 1,
            None => self.body_end(x),
        }
    }
}

struct TableBuilder<'a> {
    layout: &'a Layout,
    bodies: Vec<String>,
    body_bits: [BitString; SLOTS],
    code: Code,
    units: HashMap<Shape, Arc<Units>>,
    shift_lengths: Vec<usize>,
}

impl<'a> TableBuilder<'a> {
    fn new(layout: &'a Layout) -> Self {
        let body = |colour: usize| layout.body(if colour > COLOURS { 0 } else { colour as u8 });
        let bodies: Vec<String> = (0..SLOTS).map(body).collect();
        let code = fitted_code(layout, &bodies);
        let body_bits = std::array::from_fn(|colour| code.bit_string(bodies[colour].bytes().map(Token::Literal)));
        Self { layout, code, bodies, body_bits, units: HashMap::new(), shift_lengths: vec![] }
    }

    fn template(&self, y: usize) -> Template {
        let number = "0".repeat(self.layout.row_number(y).len());
        let body_length = self.bodies[0].len();
        let mut text = Vec::new();
        let mut bodies = Vec::new();
        for x in 0..self.layout.size.width() {
            for piece in &[&self.layout.cell_start(x), &number, Layout::BEFORE_BODY] {
                text.extend(piece.bytes());
            }
            bodies.push(text.len());
            text.resize(text.len() + body_length, 0);
            text.extend(Layout::AFTER_BODY.bytes());
        }
        Template::new(text, number.len(), body_length, bodies)
    }

    /// Adds a row to `sheet`, and returns its opening text, encoded as matches with the row above.
    fn add_row(&mut self, sheet: &mut SheetText, y: usize, template: &Template, first_run: &Run) -> Opening {
        let (number, row_start) = (self.layout.row_number(y), self.layout.row_start(y));
        let after_last_body = if y == 0 { "" } else { Layout::AFTER_BODY };
        let before_cells = after_last_body.len() + row_start.len();
        let own = [after_last_body.as_bytes(), row_start.as_bytes(), &template.start(&number)].concat();
        let own_start = sheet.length - after_last_body.len() as u64;
        let (above, above_start) = std::mem::replace(&mut sheet.above, (own.clone(), own_start));
        sheet.add(row_start.as_bytes());
        sheet.add_cells(template, &number);

        // The two openings are concatenated, omitting this many bytes that lie between them in the sheet.
        let left_out = (own_start - above_start) as usize - above.len();
        let text = [&above[..], &own].concat();
        let distances = if y == 0 { 0..0 } else { own.len() - ROW_SLACK..own.len() + ROW_SLACK + 1 };
        let cells_at = above.len() + before_cells;
        let fixed = |range| self.fixed(&text, range, distances.clone(), (above.len(), left_out));
        Opening {
            // The head ends with what comes before the very first body.
            before: if y == 0 { BitString::default() } else { fixed(above.len()..cells_at + template.bodies[0]) },
            after: fixed(cells_at + template.body_end(0)..cells_at + template.unit_end(0)),
            shift: self.shift(before_cells + template.body_end(first_run.cells.end - 1)),
        }
    }

    fn runs(&mut self, template: &Template) -> Vec<Run> {
        let width = template.bodies.len();
        let first_col = self.layout.origin.col as usize;
        let next_col = |x: usize| first_col + x + 1;
        // The last cell is followed by the row's end, not by another cell, so it is a run of its own.
        let starts_run = |&x: &usize| x == 0 || x == width - 1 || next_col(x) % RUN == 0;
        let starts: Vec<usize> = (0..width).filter(starts_run).chain([width]).collect();
        let mut runs = vec![];
        for cells in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            let opening = self.run_opening(template, &cells);
            let whole = |body: &BitString| opening.before.single()?.then(body.single()?)?.then(opening.after.single()?);
            let whole_openings: Option<Box<[Bits]>> = self.body_bits.iter().map(whole).collect();
            let whole_openings = whole_openings.filter(|_| cells.start > 0);
            runs.push(Run {
                whole_openings: whole_openings.and_then(|all| all.try_into().ok()),
                first_place: next_col(cells.start) % RUN,
                units: self.units(Shape::new(template.digits, next_col(cells.start))),
                opening,
                cells,
            });
        }
        runs
    }

    /// A run's opening text, encoded as matches with the previous cell.
    fn run_opening(&mut self, template: &Template, cells: &Range<usize>) -> Opening {
        let first = cells.start;
        let Some(previous) = first.checked_sub(1) else { return Opening::default() };
        let distance = template.bodies[first] - template.bodies[previous];
        let fixed = |range| self.fixed(&template.text, range, distance..distance + 1, (usize::MAX, 0));
        Opening {
            before: fixed(template.unit_end(previous)..template.bodies[first]),
            after: fixed(template.body_end(first)..template.unit_end(first)),
            shift: self.shift(template.bodies[cells.end - 1] - template.bodies[previous]),
        }
    }

    /// The bits for text that is the same in every frame, matched at one of `distances` where it can be.
    ///
    /// A match is taken from before `gap`, where so many bytes of the sheet are `left_out` of the text.
    fn fixed(
        &self,
        text: &[u8],
        range: Range<usize>,
        distances: Range<usize>,
        (gap, left_out): (usize, usize),
    ) -> BitString {
        let mut bit_string = BitString::default();
        let mut at = range.start;
        while at < range.end {
            let length_at = |distance: usize| {
                let pairs = text[at..range.end].iter().zip(text[..gap.min(text.len())].iter().skip(at - distance));
                pairs.take(MAX_MATCH).take_while(|(new, old)| new == old).count()
            };
            let in_reach = distances.clone().filter(|&distance| distance <= at && distance + left_out <= WINDOW);
            let (length, distance) = in_reach.map(|distance| (length_at(distance), distance)).max().unwrap_or_default();
            if length >= MIN_MATCH {
                bit_string.push(self.code.bits(Token::Match { length, distance: distance + left_out }));
                at += length;
            } else {
                bit_string.push(self.code.bits(Token::Literal(text[at])));
                at += 1;
            }
        }
        bit_string
    }

    fn shift(&mut self, length: usize) -> usize {
        if let Some(known) = self.shift_lengths.iter().position(|&known| known == length) {
            return known;
        }
        self.shift_lengths.push(length);
        self.shift_lengths.len() - 1
    }

    fn units(&mut self, shape: Shape) -> Arc<Units> {
        let Self { bodies, code, units, .. } = self;
        units.entry(shape).or_insert_with(|| Arc::new(Units::new(shape, bodies, code))).clone()
    }
}
