//! Bytes as text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::problem::{Fault, Place, Result};

/// How much of a file's start tells what it is.
const SAMPLE: usize = 4096;
/// Text has fewer control characters than one in this many.
const BYTES_PER_CONTROL: usize = 50;
/// DOS ended its text files with this.
const END_OF_FILE: char = '\x1a';

/// Decodes UTF-8, UTF-16 or an old code page, with `\n` at the ends of lines. Fails for a file that is not text.
pub fn decode<'a>(bytes: &'a [u8], place: &Place) -> Result<Cow<'a, str>> {
    // A byte order mark overrules the encoding that is asked.
    let (text, ..) = likely_encoding(bytes).decode(bytes);
    let is_control = |c: &char| c.is_ascii_control() && !c.is_ascii_whitespace() && !matches!(*c, END_OF_FILE | '\x1b');
    let controls = text.trim_end_matches('\0').chars().take(SAMPLE).filter(is_control).count();
    if controls * BYTES_PER_CONTROL > bytes.len().min(SAMPLE) {
        let help = "give a workbook (xlsx, xlsm, xlsb, xls, ods), a CSV or text file, or a picture";
        return Err(place.problem(Fault::Unreadable, "this is not a workbook, nor any other file that we read", help));
    }
    if memchr::memchr3(b'\r', END_OF_FILE as u8, 0, text.as_bytes()).is_none() {
        return Ok(text);
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.replace([END_OF_FILE, '\0'], "").into())
}

/// chardetng alone would not open all that release 1 does: it knows no UTF-16, and it takes a map's few accents for
/// a two-byte encoding, which swallows the separators after them.
fn likely_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let zeros_from = |first: usize| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    // In UTF-16, every other byte of a Latin letter is 0.
    match (zeros_from(0), zeros_from(1)) {
        (0, odd) if odd * 4 > sample.len() => UTF_16LE,
        (even, 0) if even * 4 > sample.len() => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = chardetng::EncodingDetector::new();
            detector.feed(&bytes[..bytes.len().min(16 * SAMPLE)], true);
            Some(detector.guess(None, false)).filter(|guess| guess.is_single_byte()).unwrap_or(WINDOWS_1252)
        }
    }
}
