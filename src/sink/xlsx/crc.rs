//! Incremental CRC-32. A CRC is linear, so a sheet's is its template's XOR a partial CRC for each cell.

use crc32fast::Hasher;

/// Zip's polynomial, bit-reflected.
const POLYNOMIAL: u32 = 0xEDB8_8320;

/// The partial CRC of `bytes`: what they add to the CRC of a text that ends with them, in place of zeros.
pub fn partial(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes) ^ crc32fast::hash(&vec![0; bytes.len()])
}

/// Advances a partial CRC past `length` more bytes of text.
pub fn shifted(partial: u32, length: usize) -> u32 {
    let mut hasher = Hasher::new_with_initial_len(partial, 1);
    hasher.combine(&Hasher::new_with_initial_len(0, length as u64));
    hasher.finalize()
}

/// [`shifted`] for one length, as four table look-ups.
pub struct Shift([[u32; 256]; 4]);

impl Shift {
    pub fn new(length: usize) -> Self {
        // Bit 31 stands for 1 and each lower bit for one more factor x, so one product gives all the others.
        let mut tables = [[0; 256]; 4];
        let mut product = shifted(1 << 31, length);
        for bit in (0..32).rev() {
            tables[bit / 8][1 << (bit % 8)] = product;
            product = (product >> 1) ^ if product & 1 == 1 { POLYNOMIAL } else { 0 };
        }
        for table in &mut tables {
            for byte in 1..256usize {
                let lowest_bit = 1 << byte.trailing_zeros();
                table[byte] = table[byte - lowest_bit] ^ table[lowest_bit];
            }
        }
        Self(tables)
    }

    #[inline(always)]
    pub fn apply(&self, partial: u32) -> u32 {
        self.0.iter().zip(partial.to_le_bytes()).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}
