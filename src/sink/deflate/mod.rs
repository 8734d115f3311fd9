//! The pieces of deflate (RFC 1951), for encoders that know their matches and so never search for one.

mod bits;
mod code;

use std::cell::RefCell;
use std::collections::BTreeMap;

use flate2::{Compress, Compression, FlushCompress};

pub use self::bits::{BitString, BitWriter, Bits};
pub use self::code::{Code, MAX_MATCH, MIN_MATCH, Token, WINDOW, Weights};

/// Compresses ordinary data. Unless it `is_last`, more blocks may follow it.
pub fn compressed(data: &[u8], level: u32, is_last: bool) -> Vec<u8> {
    thread_local! {
        /// By level. Making one takes longer than packing a small part with it.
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
