//! GIF's LZW for an enlarged frame, a run of pixels at a time.
//!
//! A general encoder takes one step for every pixel. Here a whole cell's worth of pixels is remembered as one
//! step once it has been walked, so most steps cover `scale` pixels. The codes are those of plain LZW.

use super::deflate::{BitWriter, Bits};
use crate::pixel::Frame;

const COLOUR_BITS: u32 = 6;
const CLEAR: u16 = 1 << COLOUR_BITS;
const END: u16 = CLEAR + 1;
const CODES: usize = 4096;

/// For each string, the codes of that string with more pixels of one colour on its end; 0 if there is none.
#[derive(Clone, Copy, Default)]
struct Longer {
    by_pixel: u16,
    by_cell: u16,
}

thread_local! {
    /// Kept between frames and cleaned entry by entry, because it is a megabyte.
    static TABLE: std::cell::RefCell<Vec<Longer>> = std::cell::RefCell::new(vec![Longer::default(); CODES << COLOUR_BITS]);
}

struct Encoder<'a> {
    table: &'a mut [Longer],
    used: Vec<u32>,
    bits: BitWriter<'a>,
    next_code: u16,
}

/// Appends the code size and the codes.
pub fn encode(frame: &Frame, scale: usize, out: &mut Vec<u8>) {
    out.push(COLOUR_BITS as u8);
    TABLE.with_borrow_mut(|table| {
        let mut encoder =
            Encoder { table, used: Vec::with_capacity(2 * CODES), bits: BitWriter::new(out), next_code: END + 1 };
        encoder.emit(CLEAR);
        let mut lines = frame.rows().flat_map(|row| std::iter::repeat_n(row, scale));
        let Some(top) = lines.next() else { return };
        let mut string = encoder.pixels(top[0].into(), top[0], scale - 1).0;
        for line in std::iter::once(&top[1..]).chain(lines) {
            string = line.iter().fold(string, |string, &colour| encoder.cell(string, colour, scale));
        }
        encoder.emit(string);
        // The decoder adds a code after that one too, and may widen for it.
        encoder.next_code = (encoder.next_code + 1).min(CODES as u16);
        encoder.emit(END);
        encoder.forget();
        encoder.bits.finish();
    });
}

fn slot(string: u16, colour: u8) -> usize {
    usize::from(colour) * CODES + usize::from(string)
}

impl Encoder<'_> {
    fn emit(&mut self, code: u16) {
        self.bits.put(Bits { value: code.into(), count: (self.next_code - 1).ilog2() + 1 });
    }

    fn forget(&mut self) {
        self.used.drain(..).for_each(|slot| self.table[slot as usize] = Longer::default());
        self.next_code = END + 1;
    }

    #[inline(always)]
    fn cell(&mut self, string: u16, colour: u8, scale: usize) -> u16 {
        match self.table[slot(string, colour)].by_cell {
            0 => {
                let (longer, is_unbroken) = self.pixels(string, colour, scale);
                if is_unbroken {
                    self.table[slot(string, colour)].by_cell = longer;
                }
                longer
            }
            longer => longer,
        }
    }

    /// Adds pixels one at a time. Gives the string that is open after them, and whether none was closed.
    fn pixels(&mut self, mut string: u16, colour: u8, count: usize) -> (u16, bool) {
        let mut is_unbroken = true;
        for _ in 0..count {
            let slot = slot(string, colour);
            if self.table[slot].by_pixel != 0 {
                string = self.table[slot].by_pixel;
                continue;
            }
            self.emit(string);
            if usize::from(self.next_code) < CODES {
                self.table[slot].by_pixel = self.next_code;
                self.used.push(slot as u32);
                self.next_code += 1;
            } else {
                self.emit(CLEAR);
                self.forget();
            }
            (string, is_unbroken) = (colour.into(), false);
        }
        (string, is_unbroken)
    }
}
