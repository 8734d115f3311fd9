//! Decoding text files.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::Encoding;

use crate::problem::{Fault, Place, Result};

/// How much of a file's start is checked for control characters.
const SAMPLE: usize = 4096;
/// Text has fewer control characters than one in this many.
const BYTES_PER_CONTROL: usize = 50;
/// DOS ended its text files with this.
const END_OF_FILE: char = '\x1a';
/// The detector is slow past the first byte that is not ASCII, so it sees only this much from there.
const DETECTED_BYTES: usize = 1 << 14;

/// Decodes text in any encoding, with `\n` at the ends of lines. Fails for a file that is not text.
pub fn decode<'a>(bytes: &'a [u8], place: &Place) -> Result<Cow<'a, str>> {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..end], end == bytes.len());
    // A byte order mark overrules the guess.
    let (text, ..) = detector.guess(None, true).decode(bytes);
    let is_control = |c: &char| c.is_ascii_control() && !c.is_ascii_whitespace() && !matches!(*c, END_OF_FILE | '\x1b');
    let controls = text.trim_end_matches('\0').chars().take(SAMPLE).filter(is_control).count();
    if controls * BYTES_PER_CONTROL > bytes.len().min(SAMPLE) {
        let help = "give a workbook (xlsx, xlsm, xlsb, xls, ods), a picture, or a CSV or text file saved as UTF-8";
        return Err(place.problem(Fault::Unreadable, "this is not a workbook, nor any other file that we read", help));
    }
    if memchr::memchr3(b'\r', END_OF_FILE as u8, 0, text.as_bytes()).is_none() {
        return Ok(text);
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace([END_OF_FILE, '\0'], "").into())
}
