//! Hensel notation, whose letters distinguish the arrangements of a given number of neighbours.
//!
//! A *ring* has a bit for each neighbour, clockwise from the north, which is the lowest.

/// For each count up to 4, its letters, each with one of the rings that it stands for.
/// Above 4, a letter stands for the same rings with live and dead swapped.
const LETTERS: [&[(char, u8)]; 5] = [
    &[],
    &[('c', 0x02), ('e', 0x01)],
    &[('a', 0x03), ('c', 0x0A), ('e', 0x05), ('i', 0x11), ('k', 0x09), ('n', 0x22)],
    &[
        ('a', 0x07),
        ('c', 0x2A),
        ('e', 0x15),
        ('i', 0x0E),
        ('j', 0x0D),
        ('k', 0x25),
        ('n', 0x0B),
        ('q', 0x23),
        ('r', 0x13),
        ('y', 0x29),
    ],
    &[
        ('a', 0x0F),
        ('c', 0xAA),
        ('e', 0x55),
        ('i', 0x1B),
        ('j', 0x35),
        ('k', 0x2D),
        ('n', 0x2E),
        ('q', 0x27),
        ('r', 0x17),
        ('t', 0x39),
        ('w', 0x36),
        ('y', 0x2B),
        ('z', 0x33),
    ],
];

pub const ALL: &str = "aceijknqrtwyz";

/// The letters that may follow a count.
pub fn of_count(count: u32) -> String {
    LETTERS[count.min(8 - count) as usize].iter().map(|&(letter, _)| letter).collect()
}

/// `None` for 0 or 8 neighbours, which have only one arrangement.
pub fn of_ring(ring: u8) -> Option<char> {
    let ring = if ring.count_ones() > 4 { !ring } else { ring };
    let mirrored = ring.reverse_bits().rotate_left(1);
    let is_alike = |other: u8| (0..4).any(|quarters| [ring, mirrored].contains(&other.rotate_left(2 * quarters)));
    LETTERS[ring.count_ones() as usize].iter().find(|&&(_, other)| is_alike(other)).map(|&(letter, _)| letter)
}
