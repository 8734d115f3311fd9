//! GIF's LZW for an enlarged picture, which is all runs of one colour.
//!
//! A general encoder searches its table once per pixel. This one finds the same strings with one search per run,
//! because it groups the strings that differ only in the length of their last run.

use std::cell::RefCell;

use crate::pixel::{SLOTS, slot};
use crate::sink::deflate::{BitWriter, Bits};

const CODES: u16 = 4096;
/// The format allows no fewer.
const MIN_COLOUR_BITS: u32 = 2;
/// How often a full table's compression ratio is checked.
const CODES_PER_CHECK: u32 = 128;
const EMPTY_STRING: u16 = CODES;

/// The strings made of one prefix and a run of one colour, by the run's length.
#[derive(Default)]
struct Branch {
    /// The branch's index in [`Table::numbers`].
    key: usize,
    codes: Vec<u16>,
}

struct Table {
    /// Branch numbers, indexed by prefix code and then colour. Branch 0 has no strings.
    numbers: Vec<u16>,
    /// Branches past `used` are kept for their allocations.
    branches: Vec<Branch>,
    used: usize,
}

impl Table {
    fn new() -> Self {
        let branches = std::iter::repeat_with(Branch::default).take(usize::from(CODES) + 1).collect();
        Self { numbers: vec![0; (usize::from(EMPTY_STRING) + 1) * SLOTS], branches, used: 1 }
    }

    #[inline(always)]
    fn key(string: u16, colour: u8) -> usize {
        usize::from(string) * SLOTS + slot(colour)
    }

    /// Lengthens a branch by one string, which has this `code`.
    #[inline(always)]
    fn add(&mut self, key: usize, code: u16) {
        if self.numbers[key] == 0 {
            self.numbers[key] = self.used as u16;
            self.branches[self.used].key = key;
            self.used += 1;
        }
        self.branches[usize::from(self.numbers[key])].codes.push(code);
    }

    /// Leaves only the strings of one pixel.
    fn reset(&mut self, colours: u16) {
        for branch in &mut self.branches[1..self.used] {
            self.numbers[branch.key] = 0;
            branch.codes.clear();
        }
        self.used = 1;
        (0..colours).for_each(|colour| self.add(Self::key(EMPTY_STRING, colour as u8), colour));
    }
}

struct Encoder<'a> {
    table: &'a mut Table,
    bits: BitWriter<'a>,
    /// The clear code. It equals the number of colours, and the end code follows it.
    clear: u16,
    next_code: u16,
    /// The string that has been matched and not yet written.
    string: u16,
    /// Pixels read and codes written since the table was cleared: now, and at the last ratio check.
    progress: (u64, u32),
    at_last_check: (u64, u32),
}

/// Appends the code size and the codes for some `cells` of a `width`, each `scale` pixels a side.
pub fn encode(cells: &[u8], width: usize, scale: usize, out: &mut Vec<u8>) {
    thread_local! {
        /// Cached, because creating a table takes longer than encoding a small frame.
        static TABLE: RefCell<Table> = RefCell::new(Table::new());
    }
    let highest = cells.iter().copied().max().unwrap_or(0);
    let colour_bits = (u8::BITS - highest.leading_zeros()).max(MIN_COLOUR_BITS);
    out.push(colour_bits as u8);
    TABLE.with_borrow_mut(|table| {
        let clear = 1 << colour_bits;
        let (bits, next_code) = (BitWriter::new(out), clear + 2);
        let mut encoder =
            Encoder { table, bits, clear, next_code, string: EMPTY_STRING, progress: (0, 0), at_last_check: (0, 0) };
        encoder.clear_table();
        for_each_run(cells, width, scale, |colour, pixels| encoder.run(colour, pixels));
        encoder.finish();
    });
}

#[inline(always)]
fn for_each_run(cells: &[u8], width: usize, scale: usize, mut take: impl FnMut(u8, usize)) {
    // A run may go on from the end of one line into the next, so the last is held back.
    let mut line = vec![];
    let mut held = (cells[0], 0);
    for row in cells.chunks_exact(width) {
        line.clear();
        line.extend(row.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() * scale)));
        for &(colour, pixels) in std::iter::repeat_n(&line, scale).flatten() {
            if colour != held.0 {
                take(held.0, held.1);
                held = (colour, 0);
            }
            held.1 += pixels;
        }
    }
    take(held.0, held.1);
}

impl Encoder<'_> {
    #[inline(always)]
    fn emit(&mut self, code: u16) {
        self.bits.put(Bits { value: code.into(), count: (self.next_code - 1).ilog2() + 1 });
    }

    fn clear_table(&mut self) {
        self.emit(self.clear);
        self.table.reset(self.clear);
        self.next_code = self.clear + 2;
        (self.progress, self.at_last_check) = Default::default();
    }

    /// Encodes one run. The current string must not end in `colour`.
    #[inline(always)]
    fn run(&mut self, colour: u8, mut pixels: usize) {
        loop {
            let key = Table::key(self.string, colour);
            let codes = &self.table.branches[usize::from(self.table.numbers[key])].codes;
            self.progress.0 += pixels.min(codes.len()) as u64;
            if let Some(&code) = codes.get(pixels - 1) {
                self.string = code;
                return;
            }
            pixels -= codes.len();
            self.emit(codes.last().copied().unwrap_or(self.string));
            self.string = EMPTY_STRING;
            self.progress.1 += 1;
            if self.next_code < CODES {
                self.table.add(key, self.next_code);
                self.next_code += 1;
                self.at_last_check = self.progress;
            } else if self.progress.1 - self.at_last_check.1 == CODES_PER_CHECK {
                self.check_ratio();
            }
        }
    }

    /// Keeps a full table while recent codes cover more pixels than the average since it was cleared.
    fn check_ratio(&mut self) {
        let (pixels, codes) = self.progress;
        let recent = pixels - std::mem::replace(&mut self.at_last_check, self.progress).0;
        if recent * u64::from(codes) < pixels * u64::from(CODES_PER_CHECK) {
            self.clear_table();
        }
    }

    fn finish(mut self) {
        self.emit(self.string);
        // A decoder adds a string for every code, and so may expect the end code to be one bit longer.
        self.next_code = CODES.min(self.next_code + 1);
        self.emit(self.clear + 1);
        self.bits.finish();
    }
}
