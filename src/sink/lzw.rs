//! GIF's LZW for an enlarged frame, which is all runs of one colour.
//!
//! A general encoder searches its table once for every pixel. This one uses only the table's strings that are
//! runs, and so takes a step for each code that it writes. Any decoder reads the result.

use super::deflate::{BitWriter, Bits};
use crate::pixel::{Frame, slot};

const COLOUR_BITS: u32 = 6;
const CLEAR: u16 = 1 << COLOUR_BITS;
const END: u16 = CLEAR + 1;
const CODES: u16 = 4096;

struct Encoder<'a> {
    /// For each colour, the codes for one pixel of it, for two, and so on.
    runs: [Vec<u16>; CLEAR as usize],
    bits: BitWriter<'a>,
    next_code: u16,
}

/// Appends the code size and the codes.
pub fn encode(frame: &Frame, scale: usize, out: &mut Vec<u8>) {
    out.push(COLOUR_BITS as u8);
    let runs = std::array::from_fn(|colour| vec![colour as u16]);
    let mut encoder = Encoder { runs, bits: BitWriter::new(out), next_code: END + 1 };
    encoder.emit(CLEAR);
    // A run may go on from the end of one line into the next, so the last is held back.
    let mut line = vec![];
    let mut held = (0, 0);
    for row in frame.rows() {
        line.clear();
        line.extend(row.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() * scale)));
        for _ in 0..scale {
            if line[0].0 != held.0 {
                encoder.run(std::mem::replace(&mut held, (line[0].0, 0)));
            }
            held.1 += line[0].1;
            line[1..].iter().for_each(|&next| encoder.run(std::mem::replace(&mut held, next)));
        }
    }
    encoder.run(held);
    encoder.emit(END);
    encoder.bits.finish();
}

impl Encoder<'_> {
    #[inline(always)]
    fn emit(&mut self, code: u16) {
        self.bits.put(Bits { value: code.into(), count: (self.next_code - 1).ilog2() + 1 });
    }

    #[inline(always)]
    fn run(&mut self, (colour, mut length): (u8, usize)) {
        while length > 0 {
            let codes = &mut self.runs[slot(colour)];
            let taken = length.min(codes.len());
            let code = codes[taken - 1];
            length -= taken;
            // Every code gives the table a string: its own and the next pixel. Inside a run, that is a longer run.
            if length > 0 {
                codes.push(self.next_code);
            }
            self.emit(code);
            if self.next_code < CODES {
                self.next_code += 1;
            } else {
                self.emit(CLEAR);
                self.runs.iter_mut().for_each(|codes| codes.truncate(1));
                self.next_code = END + 1;
            }
        }
    }
}
