//! A frame as an indexed PNG.
//!
//! An enlarged frame is runs of pixels and repeats of rows, so the deflate tokens come straight from the cells.

use super::deflate::{BitString, BitWriter, Bits, Code, MAX_MATCH, Token, WINDOW, Weights};
use super::format::{FileEncoder, ImageFormat};
use super::signature::{self, UNSIGNED};
use super::spec::{FrameSpec, cannot_encode};
use crate::pixel::Frame;
use crate::problem::{Place, Result};

const ADLER_MODULUS: u64 = 65_521;

pub const FORMAT: ImageFormat = ImageFormat { extension: "png", still, animation: None };

fn still(spec: &FrameSpec, place: &Place) -> Result<FileEncoder> {
    let encoder = PngEncoder::new(spec, place)?;
    let place = place.clone();
    Ok(Box::new(move |frame, _| {
        let mut bytes = vec![];
        encoder.encode(frame, &mut bytes).map_err(|error| cannot_encode(&place, error))?;
        sign(&mut bytes);
        Ok(bytes)
    }))
}

fn sign(file: &mut [u8]) {
    let end = signature::sign(file).expect("the comment was written");
    // A chunk's CRC covers its type and its data.
    let crc = crc32fast::hash(&file[end - "tEXtComment\0".len() - UNSIGNED.len()..end]);
    file[end..][..4].copy_from_slice(&crc.to_be_bytes());
}

struct PngEncoder {
    scale: usize,
    colours: Vec<u8>,
    code: Code,
    block_start: BitString,
    /// The bits that repeat the last pixel, by count; empty below 3, deflate's minimum match.
    repeats: Vec<Bits>,
    /// The bits that repeat a whole line until its cells are square.
    repeated_lines: BitString,
}

impl PngEncoder {
    fn new(spec: &FrameSpec, place: &Place) -> Result<Self> {
        let scale = spec.image_scale(WINDOW - 1, place)?;
        let line = spec.size.width() * scale + 1;
        let line_copies: Vec<Token> =
            pieces(line * (scale - 1)).map(|length| Token::Match { length, distance: line }).collect();
        let mut weights = Weights::default();
        for colour in 0..64 {
            weights.add(Token::Literal(colour), spec.size.width() as u64);
        }
        for &token in &line_copies {
            weights.add(token, 100);
        }
        for cells in (1..=32).filter(|cells| (4..=MAX_MATCH).contains(&(cells * scale))) {
            weights.add(
                Token::Match { length: cells * scale - 1, distance: 1 },
                (40 * spec.size.width() / (cells * cells)) as u64,
            );
        }
        let code = Code::fitted(&weights);
        let repeat =
            |length| if length < 3 { Bits::default() } else { code.bits(Token::Match { length, distance: 1 }) };
        let repeats = (0..=MAX_MATCH).map(repeat).collect();
        let repeated_lines = code.bit_string(line_copies);
        Ok(Self {
            scale,
            colours: spec.colour_table(),
            block_start: code.block_start(true),
            code,
            repeats,
            repeated_lines,
        })
    }

    fn encode(&self, frame: &Frame, out: &mut Vec<u8>) -> Result<(), png::EncodingError> {
        let mut header =
            png::Encoder::new(out, (frame.width() * self.scale) as u32, (frame.height() * self.scale) as u32);
        header.set_color(png::ColorType::Indexed);
        header.set_palette(&self.colours[..]);
        if frame.pixels().contains(&0) {
            header.set_trns(&[0][..]);
        }
        header.add_text_chunk("Comment".into(), UNSIGNED.into())?;
        let mut writer = header.write_header()?;
        writer.write_chunk(png::chunk::IDAT, &self.zlib_stream(frame))?;
        writer.finish()
    }

    fn zlib_stream(&self, frame: &Frame) -> Vec<u8> {
        let mut stream = vec![0x78, 0x01];
        let mut bits = BitWriter::new(&mut stream);
        bits.put_string(&self.block_start);
        for row in frame.rows() {
            // Each line starts with its filter, and 0 is none.
            bits.put(self.code.bits(Token::Literal(0)));
            for run in row.chunk_by(|a, b| a == b) {
                let pixel = self.code.bits(Token::Literal(run[0]));
                let more = run.len() * self.scale - 1;
                if more < 3 {
                    bits.put_burst(std::iter::repeat_n(pixel, 1 + more));
                } else {
                    bits.put(pixel);
                    pieces(more).for_each(|length| bits.put(self.repeats[length]));
                }
            }
            bits.put_string(&self.repeated_lines);
        }
        bits.put(self.code.block_end());
        bits.finish();
        stream.extend(self.adler(frame).to_be_bytes());
        stream
    }

    /// The Adler-32 of the enlarged lines, from sums over the cells.
    fn adler(&self, frame: &Frame) -> u32 {
        let scale = self.scale as u64;
        let width = frame.width() as u64;
        let (mut low, mut high) = (1, 0);
        for row in frame.rows() {
            let sum: u64 = row.iter().map(|&cell| u64::from(cell)).sum();
            let by_cells_after: u64 =
                row.iter().zip((0..width).rev()).map(|(&cell, after)| u64::from(cell) * after).sum();
            // A byte adds to the high sum once for itself, and once for each byte after it in its line.
            let line_high = by_cells_after * scale * scale + sum * scale * (scale + 1) / 2;
            for _ in 0..scale {
                high = (high + low * (width * scale + 1) + line_high) % ADLER_MODULUS;
                low = (low + sum * scale) % ADLER_MODULUS;
            }
        }
        (high << 16 | low) as u32
    }
}

/// Splits a length of 0, or of 3 or more, into valid match lengths.
fn pieces(mut length: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let piece = if length <= MAX_MATCH { length } else { MAX_MATCH.min(length - 3) };
        length -= piece;
        (piece > 0).then_some(piece)
    })
}
