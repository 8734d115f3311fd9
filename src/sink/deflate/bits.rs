//! Writing bits, lowest first, many at a time.

use std::ops::Range;

/// The most bits that [`BitWriter::put`] takes at once: a word, less the byte that may be half written.
const MAX_BITS: u32 = 56;
/// A burst starts each write within this many bytes, and a write stores a whole word.
const BURST_BYTES: usize = 256;
const BURST_ROOM: usize = BURST_BYTES + size_of::<u64>();
const GROWTH_BYTES: usize = 4096;

/// A few bits, the first in the lowest place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bits {
    pub value: u64,
    pub count: u32,
}

impl Bits {
    /// These bits and then `next`, if they fit in one write.
    pub fn then(self, next: Self) -> Option<Self> {
        let count = self.count + next.count;
        (count <= MAX_BITS).then(|| Self { value: self.value | next.value << self.count, count })
    }
}

/// A bit string of any length, packed into as few writes as possible.
#[derive(Clone, Debug, Default)]
pub struct BitString(Vec<Bits>);

impl BitString {
    pub fn push(&mut self, bits: Bits) {
        if let Some(last) = self.0.last_mut()
            && let Some(joined) = last.then(bits)
        {
            *last = joined;
        } else {
            self.0.push(bits);
        }
    }

    /// The whole string, if it fits in one write.
    pub fn single(&self) -> Option<Bits> {
        (self.0.len() <= 1).then(|| self.0.first().copied().unwrap_or_default())
    }
}

/// Appends bits to a buffer.
pub struct BitWriter<'a> {
    /// Longer than what is written so far, until [`Self::finish`].
    bytes: &'a mut Vec<u8>,
    at: usize,
    pending: u64,
    pending_count: u32,
}

impl<'a> BitWriter<'a> {
    /// The most writes in one [`Self::put_burst`]: they must fit in [`BURST_BYTES`].
    pub const BURST: usize = 32;

    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { at: bytes.len(), bytes, pending: 0, pending_count: 0 }
    }

    /// Writes at most [`Self::BURST`] pieces. A byte-sized offset into a fixed window needs no bounds check.
    #[inline(always)]
    pub fn put_burst(&mut self, pieces: impl Iterator<Item = Bits>) {
        if self.bytes.len() < self.at + BURST_ROOM {
            grow(self.bytes, self.at);
        }
        let Some(window) = self.bytes[self.at..].first_chunk_mut::<BURST_ROOM>() else { return };
        let mut pending = self.pending;
        let mut count = self.pending_count;
        let mut offset = 0usize;
        for bits in pieces {
            pending |= bits.value.wrapping_shl(count);
            count += bits.count;
            window[offset % BURST_BYTES..][..8].copy_from_slice(&pending.to_le_bytes());
            let whole_bytes = count / 8;
            offset += whole_bytes as usize;
            pending = pending.wrapping_shr(whole_bytes * 8);
            count %= 8;
        }
        self.pending = pending;
        self.pending_count = count;
        self.at += offset;
    }

    /// The number of bits in the buffer.
    #[inline(always)]
    pub fn position(&self) -> usize {
        self.at * 8 + self.pending_count as usize
    }

    /// Writes again the bits between two earlier positions.
    #[inline(always)]
    pub fn repeat(&mut self, bits: Range<usize>) {
        for from in bits.clone().step_by(MAX_BITS as usize) {
            let word = self.bytes[from / 8..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word));
            let count = (bits.end - from).min(MAX_BITS as usize) as u32;
            self.put(Bits { value: word >> (from % 8) & !(u64::MAX << count), count });
        }
    }

    #[inline(always)]
    pub fn put(&mut self, bits: Bits) {
        self.put_burst(std::iter::once(bits));
    }

    #[inline(always)]
    pub fn put_string(&mut self, bit_string: &BitString) {
        bit_string.0.iter().for_each(|&bits| self.put(bits));
    }

    #[inline(always)]
    fn pad_to_byte(&mut self) {
        self.put(Bits { value: 0, count: (8 - self.pending_count) % 8 });
    }

    #[inline(always)]
    pub fn finish(mut self) {
        self.pad_to_byte();
        self.bytes.truncate(self.at);
    }

    /// Ends with an empty stored block, as zlib's `Z_SYNC_FLUSH` does, so that more blocks can be appended.
    #[inline(always)]
    pub fn sync_flush(mut self) {
        const STORED_AND_NOT_LAST: Bits = Bits { value: 0, count: 3 };
        /// A length of 0, and its complement.
        const EMPTY: Bits = Bits { value: 0xFFFF_0000, count: 32 };
        self.put(STORED_AND_NOT_LAST);
        self.pad_to_byte();
        self.put(EMPTY);
        self.finish();
    }
}

/// Not a method, so that a writer's fields can stay in registers.
#[cold]
fn grow(bytes: &mut Vec<u8>, written: usize) {
    bytes.resize(written + GROWTH_BYTES, 0);
}
