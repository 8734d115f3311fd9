//! All that the encoder can work out before it sees a frame: the runs of each row, and the fixed text between them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::crc::Shift;
use super::layout::Layout;
use super::units::{RUN, Shape, Units, fitted_code};
use crate::pixel::{COLOURS, SLOTS};
use crate::sink::deflate::{self, Bits, Code, LONGEST_MATCH, Phrase, SHORTEST_MATCH, Token, WINDOW};

/// zlib's usual level, for the text before the first cell and after the last.
const LEVEL: u32 = 6;
/// A row's first cell is matched with the one above, give or take the bytes that a longer row number puts between.
const ROW_SLACK: usize = 2;

pub struct Run {
    pub cells: Range<usize>,
    pub first_place: usize,
    pub units: Arc<Units>,
    /// Not used for a row's first run, whose opening is in the [`Row`].
    pub opening: Opening,
}

/// The fixed text around the body of a run's first cell.
#[derive(Clone, Default)]
pub struct Opening {
    pub before: Phrase,
    pub after: Phrase,
    /// Which of [`Tables::shifts`] moves the CRC on from the last body of the run before to the last of this one.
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
    pub bodies: [Phrase; SLOTS],
    pub rows: Vec<Row>,
    pub shifts: Vec<Shift>,
    pub tail_shift: Shift,
    /// The CRC of the XML with zeros for bodies, and its length.
    pub template_crc: u32,
    pub length: u64,
}

impl Tables {
    pub fn new(layout: &Layout) -> Self {
        let mut maker = TableMaker::new(layout);
        let mut template = maker.template(0);
        let head =
            [layout.head.as_bytes(), layout.row_start(0).as_bytes(), &template.text[..template.bodies[0]]].concat();
        let mut sheet = SheetText { text: layout.head.clone().into_bytes(), ..SheetText::default() };
        let mut runs = Arc::new(maker.runs(&template));
        let mut rows = vec![];
        for y in 0..layout.size.height() {
            let number = layout.row_number(y);
            if number.len() != template.digits {
                template = maker.template(y);
                runs = Arc::new(maker.runs(&template));
            }
            template.set_row_number(&number);
            let opening = maker.add_row(&mut sheet, y, &template, &runs[0]);
            rows.push(Row { runs: runs.clone(), opening });
        }
        sheet.text.extend(layout.tail.bytes());
        sheet.forget(sheet.text.len());
        let tail = [layout.after_body(), &layout.tail].concat();
        let TableMaker { code, bodies, shift_lengths, .. } = maker;
        Self {
            head: deflate::compressed(&head, LEVEL, false),
            tail: deflate::compressed(tail.as_bytes(), LEVEL, true),
            block_start: code.block_start(false),
            block_end: code.block_end(),
            bodies: std::array::from_fn(|colour| code.phrase(bodies[colour].bytes().map(Token::Literal))),
            rows,
            shifts: shift_lengths.into_iter().map(Shift::new).collect(),
            tail_shift: Shift::new(tail.len()),
            template_crc: sheet.crc.finalize(),
            length: sheet.length,
        }
    }
}

/// The XML of a sheet as it goes by, with zeros for bodies.
#[derive(Default)]
struct SheetText {
    /// As much as the next row can match.
    text: Vec<u8>,
    /// Where in that the first body of the last row is.
    first_body_above: Option<usize>,
    /// Of all that came before.
    crc: crc32fast::Hasher,
    length: u64,
}

impl SheetText {
    fn forget(&mut self, count: usize) {
        self.crc.update(&self.text[..count]);
        self.length += count as u64;
        self.text.drain(..count);
    }
}

/// The cells of a row, with zeros for bodies.
struct Template {
    text: Vec<u8>,
    digits: usize,
    body_length: usize,
    /// Where each cell's body starts.
    bodies: Vec<usize>,
}

impl Template {
    fn set_row_number(&mut self, number: &str) {
        for &body in &self.bodies {
            let at = body - Layout::BEFORE_BODY.len() - self.digits;
            // For so few bytes, a loop is quicker than a call to copy them.
            for (old, new) in self.text[at..at + self.digits].iter_mut().zip(number.bytes()) {
                *old = new;
            }
        }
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

struct TableMaker<'a> {
    layout: &'a Layout,
    bodies: Vec<String>,
    code: Code,
    units: HashMap<Shape, Arc<Units>>,
    shift_lengths: Vec<usize>,
}

impl<'a> TableMaker<'a> {
    fn new(layout: &'a Layout) -> Self {
        let body = |colour: usize| layout.body(if colour > COLOURS { 0 } else { colour as u8 });
        let bodies: Vec<String> = (0..SLOTS).map(body).collect();
        Self { layout, code: fitted_code(layout, &bodies), bodies, units: HashMap::new(), shift_lengths: vec![] }
    }

    fn template(&self, y: usize) -> Template {
        let number = self.layout.row_number(y);
        let body_length = self.bodies[0].len();
        let mut text = Vec::new();
        let mut bodies = Vec::new();
        for x in 0..self.layout.size.width() {
            for piece in &[&self.layout.cell_start(x), &number, Layout::BEFORE_BODY] {
                text.extend(piece.bytes());
            }
            bodies.push(text.len());
            text.resize(text.len() + body_length, 0);
            text.extend(self.layout.after_body().bytes());
        }
        Template { text, digits: number.len(), body_length, bodies }
    }

    /// Adds a row to the `sheet`, and gives the text that opens it, matched with the row above.
    fn add_row(&mut self, sheet: &mut SheetText, y: usize, template: &Template, first_run: &Run) -> Opening {
        let after_last_body = sheet.text.len().saturating_sub(self.layout.after_body().len());
        sheet.text.extend(self.layout.row_start(y).bytes());
        let cells_at = sheet.text.len();
        sheet.text.extend(&template.text);
        let first_body = cells_at + template.bodies[0];
        let distances = match sheet.first_body_above.map(|above| first_body - above) {
            Some(distance) => distance.saturating_sub(ROW_SLACK).max(1)..distance + ROW_SLACK + 1,
            None => 0..0,
        };
        let fixed = |range| self.fixed(&sheet.text, range, distances.clone());
        let opening = Opening {
            // The head ends with what comes before the very first body.
            before: if y == 0 { Phrase::default() } else { fixed(after_last_body..first_body) },
            after: fixed(cells_at + template.body_end(0)..cells_at + template.unit_end(0)),
            shift: self.shift(cells_at + template.body_end(first_run.cells.end - 1) - after_last_body),
        };
        sheet.forget(after_last_body);
        sheet.first_body_above = Some(first_body - after_last_body);
        opening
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
            runs.push(Run {
                first_place: next_col(cells.start) % RUN,
                units: self.units(Shape::new(template.digits, next_col(cells.start))),
                opening: self.run_opening(template, &cells),
                cells,
            });
        }
        runs
    }

    /// Matched with the cell before.
    fn run_opening(&mut self, template: &Template, cells: &Range<usize>) -> Opening {
        let first = cells.start;
        let Some(previous) = first.checked_sub(1) else { return Opening::default() };
        let distance = template.bodies[first] - template.bodies[previous];
        let fixed = |range| self.fixed(&template.text, range, distance..distance + 1);
        Opening {
            before: fixed(template.unit_end(previous)..template.bodies[first]),
            after: fixed(template.body_end(first)..template.unit_end(first)),
            shift: self.shift(template.bodies[cells.end - 1] - template.bodies[previous]),
        }
    }

    /// The bits for text that is the same in every frame, matched at one of `distances` where it can be.
    fn fixed(&self, text: &[u8], range: Range<usize>, distances: Range<usize>) -> Phrase {
        let mut phrase = Phrase::default();
        let mut at = range.start;
        while at < range.end {
            let length_at = |distance: usize| {
                let pairs = text[at..range.end].iter().zip(&text[at - distance..]);
                pairs.take(LONGEST_MATCH).take_while(|(new, old)| new == old).count()
            };
            let in_reach = distances.clone().filter(|&distance| distance <= at.min(WINDOW));
            let (length, distance) = in_reach.map(|distance| (length_at(distance), distance)).max().unwrap_or_default();
            if length >= SHORTEST_MATCH {
                phrase.push(self.code.bits(Token::Match { length, distance }));
                at += length;
            } else {
                phrase.push(self.code.bits(Token::Literal(text[at])));
                at += 1;
            }
        }
        phrase
    }

    fn shift(&mut self, length: usize) -> usize {
        if let Some(known) = self.shift_lengths.iter().position(|&known| known == length) {
            return known;
        }
        self.shift_lengths.push(length);
        self.shift_lengths.len() - 1
    }

    fn units(&mut self, shape: Shape) -> Arc<Units> {
        let Self { layout, bodies, code, units, .. } = self;
        units.entry(shape).or_insert_with(|| Arc::new(Units::new(shape, layout, bodies, code))).clone()
    }
}
