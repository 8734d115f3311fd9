//! A block's Huffman codes. The numbers are those of RFC 1951, sections 3.2.5 to 3.2.7.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bits::{BitString, Bits};

pub const WINDOW: usize = 32_768;
pub const MIN_MATCH: usize = 3;
pub const MAX_MATCH: usize = 258;
/// The literal/length alphabet is the 256 bytes, this symbol, and then the match lengths.
const END_OF_BLOCK: usize = 256;
const FIRST_LENGTH_SYMBOL: usize = 257;
const LITERAL_SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;
const MAX_CODE_LEN: u32 = 15;
/// The order in which a block's header lists the lengths of the code-length code (the precode).
const LENGTH_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const MAX_PRECODE_LEN: u32 = 7;
const DYNAMIC_BLOCK: usize = 2;

#[derive(Clone, Copy, Debug)]
pub enum Token {
    Literal(u8),
    Match { length: usize, distance: usize },
}

/// The symbol for `offset` on deflate's scale of `2^precision` steps to each doubling, and its extra bits.
fn symbol(offset: usize, precision: u32) -> (usize, Bits) {
    let extra = (offset | 1).ilog2().saturating_sub(precision);
    let symbol = ((extra as usize) << precision) + (offset >> extra);
    (symbol, Bits { value: (offset % (1 << extra)) as u64, count: extra })
}

fn length_symbol(length: usize) -> (usize, Bits) {
    if length == MAX_MATCH {
        return (LITERAL_SYMBOLS - 1, Bits::default());
    }
    let (symbol, extra) = symbol(length - MIN_MATCH, 2);
    (FIRST_LENGTH_SYMBOL + symbol, extra)
}

fn distance_symbol(distance: usize) -> (usize, Bits) {
    symbol(distance - 1, 1)
}

/// Expected symbol frequencies. Every length and distance starts at 1; a literal has no code unless it is added.
pub struct Weights {
    literals: Vec<u64>,
    distances: Vec<u64>,
}

impl Default for Weights {
    fn default() -> Self {
        let literals = (0..LITERAL_SYMBOLS).map(|symbol| u64::from(symbol >= END_OF_BLOCK)).collect();
        Self { literals, distances: vec![1; DISTANCE_SYMBOLS] }
    }
}

impl Weights {
    /// Starts with every printable ASCII character as a literal.
    pub fn for_text() -> Self {
        let mut weights = Self::default();
        weights.literals[usize::from(b' ')..=usize::from(b'~')].fill(1);
        weights
    }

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
        Self {
            literals: huffman(&weights.literals, MAX_CODE_LEN),
            distances: huffman(&weights.distances, MAX_CODE_LEN),
        }
    }

    /// A token is at most 48 bits.
    pub fn bits(&self, token: Token) -> Bits {
        match token {
            Token::Literal(byte) => self.literals[usize::from(byte)],
            Token::Match { length, distance } => {
                let (length, length_extra) = length_symbol(length);
                let (distance, distance_extra) = distance_symbol(distance);
                let parts = [self.literals[length], length_extra, self.distances[distance], distance_extra];
                parts.into_iter().fold(Bits::default(), |all, next| all.then(next).unwrap_or(all))
            }
        }
    }

    pub fn bit_string(&self, tokens: impl IntoIterator<Item = Token>) -> BitString {
        let mut bit_string = BitString::default();
        for token in tokens {
            bit_string.push(self.bits(token));
        }
        bit_string
    }

    /// The header of a dynamic block that uses this code.
    pub fn block_start(&self, is_last: bool) -> BitString {
        let lengths = || self.literals.iter().chain(&self.distances).map(|bits| bits.count as usize);
        // Two spare weights, because a code needs two symbols.
        let mut weights = [0; LENGTH_ORDER.len()];
        for length in lengths().chain([0, 1]) {
            weights[length] += 1;
        }
        let length_code = huffman(&weights, MAX_PRECODE_LEN);
        let mut bit_string = BitString::default();
        let mut field = |value: usize, count: u32| bit_string.push(Bits { value: value as u64, count });
        field(is_last.into(), 1);
        field(DYNAMIC_BLOCK, 2);
        // HLIT, HDIST and HCLEN: each alphabet's size, less its minimum.
        field(LITERAL_SYMBOLS - FIRST_LENGTH_SYMBOL, 5);
        field(DISTANCE_SYMBOLS - 1, 5);
        field(LENGTH_ORDER.len() - 4, 4);
        for symbol in LENGTH_ORDER {
            field(length_code[symbol].count as usize, 3);
        }
        for length in lengths() {
            bit_string.push(length_code[length]);
        }
        bit_string
    }

    pub fn block_end(&self) -> Bits {
        self.literals[END_OF_BLOCK]
    }
}

/// The canonical Huffman code for `weights`, limited to `max_bits` per codeword.
fn huffman(weights: &[u64], max_bits: u32) -> Vec<Bits> {
    // Raising the rarest symbols flattens the tree, and costs next to nothing because they are rare.
    let mut floor = (weights.iter().sum::<u64>() >> max_bits).max(1);
    let depths = loop {
        let depths = tree_depths(weights, floor);
        if depths.iter().all(|&depth| depth <= max_bits) {
            break depths;
        }
        floor *= 2;
    };
    let mut order: Vec<usize> = (0..weights.len()).filter(|&symbol| depths[symbol] > 0).collect();
    order.sort_by_key(|&symbol| depths[symbol]);
    // The codewords fill the unit interval from the left, each taking 2^-length of it.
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
    while let (Some(Reverse((weight, node))), Some(Reverse((other_weight, other)))) = (heap.pop(), heap.pop()) {
        let parent = parents.len();
        parents[node] = Some(parent);
        parents[other] = Some(parent);
        heap.push(Reverse((weight + other_weight, parent)));
        parents.push(None);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len()).rev() {
        depths[node] = parents[node].map_or(0, |parent| depths[parent] + 1);
    }
    depths.truncate(weights.len());
    depths
}
