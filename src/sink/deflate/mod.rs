//! Deflate (RFC 1951) primitives, for encoders that know their matches and so never search for one.

mod bits;
mod code;

use std::cell::RefCell;
use std::collections::BTreeMap;

use flate2::{Compress, Compression, FlushCompress};

pub use self::bits::{BitString, BitWriter, Bits};
pub use self::code::{Code, MAX_MATCH, MIN_MATCH, Token, WINDOW, Weights};

/// zlib's default compression level.
pub const DEFAULT_LEVEL: u32 = 6;

/// Compresses with flate2. Unless `is_last`, more blocks may follow.
pub fn compressed(data: &[u8], level: u32, is_last: bool) -> Vec<u8> {
    thread_local! {
        /// Cached by level, because creating a compressor takes longer than compressing a small part.
        static COMPRESSORS: RefCell<BTreeMap<u32, Compress>> = RefCell::default();
    }
    let mut out = Vec::with_capacity(data.len() + data.len() / 4 + 128);
    let status = COMPRESSORS.with_borrow_mut(|known| {
        let compressor = known.entry(level).and_modify(Compress::reset);
        let compressor = compressor.or_insert_with(|| Compress::new(Compression::new(level), false));
        compressor.compress_vec(data, &mut out, if is_last { FlushCompress::Finish } else { FlushCompress::Sync })
    });
    assert!(status.is_ok() && out.len() < out.capacity(), "deflate never grows its input by a quarter");
    out
}
