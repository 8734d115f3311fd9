//! The pieces of deflate (RFC 1951), for encoders that know their matches and so never search for one.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use flate2::{Compress, Compression, FlushCompress};

pub const WINDOW: usize = 32_768;
pub const LONGEST_MATCH: usize = 258;
/// The most bits that [`BitWriter::put`] takes at once.
pub const MOST_BITS: u32 = 56;
const END_OF_BLOCK: usize = 256;

#[derive(Clone, Copy, Debug)]
pub enum Token {
    Literal(u8),
    Match { length: usize, distance: usize },
}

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
        (count <= MOST_BITS).then(|| Self { value: self.value | next.value << self.count, count })
    }
}

/// Any number of bits, in as few writes as hold them.
#[derive(Clone, Debug, Default)]
pub struct Phrase(Vec<Bits>);

impl Phrase {
    pub fn push(&mut self, bits: Bits) {
        match self.0.last_mut() {
            Some(last) if last.count + bits.count <= MOST_BITS => *last = last.then(bits).unwrap_or(*last),
            _ => self.0.push(bits),
        }
    }

    /// The whole phrase, if one write holds it.
    pub fn single(&self) -> Option<Bits> {
        if let [bits] = self.0[..] { Some(bits) } else { None }
    }
}

/// The symbol for `offset` on deflate's scale of `2^precision` steps to each doubling, and its extra bits.
fn symbol(offset: usize, precision: u32) -> (usize, Bits) {
    let extra = (offset | 1).ilog2().saturating_sub(precision);
    (
        (extra as usize) * (1 << precision) + (offset >> extra),
        Bits { value: (offset & ((1 << extra) - 1)) as u64, count: extra },
    )
}

fn length_symbol(length: usize) -> (usize, Bits) {
    let (symbol, extra) = if length == LONGEST_MATCH { (28, Bits::default()) } else { symbol(length - 3, 2) };
    (257 + symbol, extra)
}

fn distance_symbol(distance: usize) -> (usize, Bits) {
    symbol(distance - 1, 1)
}

/// How often each symbol is expected. Every length and distance is allowed for; a literal must be added.
pub struct Weights {
    literals: Vec<u64>,
    distances: Vec<u64>,
}

impl Default for Weights {
    fn default() -> Self {
        Self { literals: (0..286).map(|symbol| u64::from(symbol >= END_OF_BLOCK)).collect(), distances: vec![1; 30] }
    }
}

impl Weights {
    pub fn add(&mut self, token: Token, weight: u64) {
        match token {
            Token::Literal(byte) => self.literals[usize::from(byte)] += weight,
            Token::Match { length, distance } => {
                self.literals[length_symbol(length).0] += weight;
                self.distances[distance_symbol(distance).0] += weight;
            }
        }
    }
}

/// The two Huffman codes of a block.
pub struct Code {
    literals: Vec<Bits>,
    distances: Vec<Bits>,
}

impl Code {
    pub fn fitted(weights: &Weights) -> Self {
        Self { literals: huffman(&weights.literals, 15), distances: huffman(&weights.distances, 15) }
    }

    /// A token is at most 48 bits.
    pub fn bits(&self, token: Token) -> Bits {
        match token {
            Token::Literal(byte) => self.literals[usize::from(byte)],
            Token::Match { length, distance } => {
                let ((length, length_extra), (distance, distance_extra)) =
                    (length_symbol(length), distance_symbol(distance));
                let parts = [self.literals[length], length_extra, self.distances[distance], distance_extra];
                parts.into_iter().fold(Bits::default(), |all, next| all.then(next).unwrap_or(all))
            }
        }
    }

    pub fn phrase(&self, tokens: impl IntoIterator<Item = Token>) -> Phrase {
        let mut phrase = Phrase::default();
        tokens.into_iter().for_each(|token| phrase.push(self.bits(token)));
        phrase
    }

    /// The start of a block that uses this code.
    pub fn block_start(&self, is_last: bool) -> Phrase {
        let lengths = || self.literals.iter().chain(&self.distances).map(|bits| bits.count as usize);
        // Two spare weights, because a code needs two symbols.
        let mut weights = [0; 19];
        lengths().chain([0, 1]).for_each(|length| weights[length] += 1);
        let length_code = huffman(&weights, 7);
        let mut phrase = Phrase::default();
        for (value, count) in [(u64::from(is_last), 1), (2, 2), (286 - 257, 5), (30 - 1, 5), (19 - 4, 4)] {
            phrase.push(Bits { value, count });
        }
        for symbol in [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15] {
            phrase.push(Bits { value: length_code[symbol].count.into(), count: 3 });
        }
        lengths().for_each(|length| phrase.push(length_code[length]));
        phrase
    }

    pub fn block_end(&self) -> Bits {
        self.literals[END_OF_BLOCK]
    }
}

/// The canonical code for some weights, with no word longer than `longest`.
fn huffman(weights: &[u64], longest: u32) -> Vec<Bits> {
    // Raising the rarest symbols flattens the tree, and costs next to nothing because they are rare.
    let mut floor = (weights.iter().sum::<u64>() >> longest).max(1);
    let depths = loop {
        let depths = tree_depths(weights, floor);
        if depths.iter().all(|&depth| depth <= longest) {
            break depths;
        }
        floor *= 2;
    };
    let mut order: Vec<usize> = (0..weights.len()).filter(|&symbol| depths[symbol] > 0).collect();
    order.sort_by_key(|&symbol| depths[symbol]);
    // The words fill the unit interval from the left, each taking a share of 2^-length.
    let mut code = vec![Bits::default(); weights.len()];
    let mut filled = 0u64;
    for symbol in order {
        code[symbol] = Bits { value: filled.reverse_bits(), count: depths[symbol] };
        filled = filled.wrapping_add(1 << (64 - depths[symbol]));
    }
    code
}

fn tree_depths(weights: &[u64], floor: u64) -> Vec<u32> {
    let used = weights.iter().enumerate().filter(|(_, weight)| **weight > 0);
    let mut heap: BinaryHeap<_> = used.map(|(symbol, &weight)| Reverse((weight.max(floor), symbol))).collect();
    let mut parents = vec![None; weights.len()];
    while let (Some(Reverse(one)), Some(Reverse(other))) = (heap.pop(), heap.pop()) {
        parents[one.1] = Some(parents.len());
        parents[other.1] = Some(parents.len());
        heap.push(Reverse((one.0 + other.0, parents.len())));
        parents.push(None);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len()).rev() {
        depths[node] = parents[node].map_or(0, |parent| depths[parent] + 1);
    }
    depths.truncate(weights.len());
    depths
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
    /// The most writes in one [`Self::put_burst`]: they must fit in 256 bytes.
    pub const BURST: usize = 32;

    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { at: bytes.len(), bytes, pending: 0, pending_count: 0 }
    }

    /// Writes at most [`Self::BURST`] pieces. A byte-sized offset into a fixed window needs no bounds check.
    #[inline(always)]
    pub fn put_burst(&mut self, pieces: impl Iterator<Item = Bits>) {
        if self.bytes.len() < self.at + 264 {
            self.grow();
        }
        let Some(window) = self.bytes[self.at..].first_chunk_mut::<264>() else { return };
        let mut pending = self.pending;
        let mut count = self.pending_count;
        let mut offset = 0usize;
        for bits in pieces {
            pending |= bits.value.wrapping_shl(count);
            count += bits.count;
            window[offset & 255..][..8].copy_from_slice(&pending.to_le_bytes());
            offset += count as usize >> 3;
            pending = pending.wrapping_shr(count & 56);
            count &= 7;
        }
        self.pending = pending;
        self.pending_count = count;
        self.at += offset;
    }

    #[cold]
    fn grow(&mut self) {
        self.bytes.resize(self.at + 4096, 0);
    }

    #[inline(always)]
    pub fn put(&mut self, bits: Bits) {
        self.put_burst(std::iter::once(bits));
    }

    #[inline(always)]
    pub fn put_phrase(&mut self, phrase: &Phrase) {
        phrase.0.iter().for_each(|&bits| self.put(bits));
    }

    /// Pads to a whole byte.
    pub fn finish(mut self) {
        self.put(Bits { value: 0, count: (8 - self.pending_count) % 8 });
        self.bytes.truncate(self.at);
    }

    /// Ends with an empty stored block, after which another deflate stream can follow as more blocks of this one.
    pub fn finish_open(mut self) {
        self.put(Bits { value: 0, count: 3 });
        self.put(Bits { value: 0, count: (8 - self.pending_count) % 8 });
        self.put(Bits { value: 0xFFFF_0000, count: 32 });
        self.finish();
    }
}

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
