//! A frame to a deflated sheet and its CRC, without ever building the XML.

use std::ops::Range;

use super::crc;
use super::layout::Layout;
use super::tables::{Run, Tables};
use super::units::{FRESH, RUN, SOURCES, Units, unpacked};
use crate::pixel::{Frame, SLOTS, slot};
use crate::sink::deflate::BitWriter;
use crate::util::threads;

const _: () = assert!(RUN <= BitWriter::BURST);

/// A textured frame takes under 3.
const RESERVED_BYTES_PER_CELL: usize = 4;
/// Enough that the cores seldom wait for each other.
const BANDS_PER_CORE: usize = 4;

/// Each colour's source before it first appears in a run.
const ALL_FRESH: [u8; SLOTS] = {
    let mut sources = [0; SLOTS];
    let mut colour = 0;
    while colour < SLOTS {
        sources[colour] = (FRESH + colour) as u8;
        colour += 1;
    }
    sources
};

/// What a run was last encoded as.
#[derive(Clone, Default)]
struct EncodedRun<'a> {
    /// None for a short run, which is soon encoded again.
    cells: Option<&'a [u8; RUN]>,
    units: *const Units,
    bits: Range<usize>,
    partial: u32,
}

pub struct SheetEncoder {
    tables: Tables,
}

impl SheetEncoder {
    pub fn new(layout: &Layout) -> Self {
        Self { tables: Tables::new(layout) }
    }

    /// Appends the deflated XML of a frame of the layout's size, and gives the CRC and the length of that XML.
    pub fn encode(&self, frame: &Frame, out: &mut Vec<u8>) -> (u32, u64) {
        let tables = &self.tables;
        out.extend(&tables.head);
        let bands = frame.size().bands();
        let partials = match &bands[..] {
            [all] => self.encode_band(frame, all.clone(), out),
            _ => self.encode_parallel(frame, bands, out),
        };
        out.extend(&tables.tail);
        (tables.template_crc ^ tables.tail_shift.apply(partials), tables.length)
    }

    /// Each band is a deflate block of its own, so the bytes are the same however many cores there are.
    fn encode_parallel(&self, frame: &Frame, bands: Vec<Range<usize>>, out: &mut Vec<u8>) -> u32 {
        let rows = &self.tables.rows;
        let encode = |band: Range<usize>| {
            let mut bytes = Vec::with_capacity(band.len() * frame.width() * RESERVED_BYTES_PER_CELL);
            let text_after = rows[rows.len() - 1].end - rows[band.end - 1].end;
            (crc::shifted(self.encode_band(frame, band, &mut bytes), text_after as usize), bytes)
        };
        let mut all_partials = 0;
        // A few at a time, so that the frame's bytes are not in memory twice.
        for round in bands.chunks(BANDS_PER_CORE * threads::cores()) {
            for (partials, bytes) in threads::each(round.iter().cloned(), encode) {
                all_partials ^= partials;
                out.extend(bytes);
            }
        }
        all_partials
    }

    /// Returns the partial CRC of the band's bodies, shifted to the end of the last one.
    fn encode_band(&self, frame: &Frame, band: Range<usize>, out: &mut Vec<u8>) -> u32 {
        crate::util::cpu::with_simd(
            #[inline(always)]
            || self.encode_cells(frame, band, out),
        )
    }

    #[inline(always)]
    fn encode_cells(&self, frame: &Frame, band: Range<usize>, out: &mut Vec<u8>) -> u32 {
        let tables = &self.tables;
        let mut bits = BitWriter::new(out);
        let mut partials = 0;
        bits.put_string(&tables.block_start);
        let mut above = vec![EncodedRun::default(); tables.rows[0].runs.len()];
        for (row, cells) in tables.rows[band.clone()].iter().zip(frame.rows().skip(band.start)) {
            for (run, above) in row.runs.iter().zip(&mut above) {
                let opening = if run.cells.start == 0 { &row.opening } else { &run.opening };
                let cells = &cells[run.cells.clone()];
                if let Some(whole_openings) = &run.whole_openings {
                    bits.put(whole_openings[slot(cells[0])]);
                } else {
                    bits.put_string(&opening.before);
                    bits.put_string(&tables.bodies[slot(cells[0])]);
                    bits.put_string(&opening.after);
                }
                // A near wall, a tile and an empty board all repeat the row above, and so have the same bits.
                let whole: Option<&[u8; RUN]> = cells.try_into().ok();
                if whole.is_some() && whole == above.cells && std::ptr::eq(above.units, &*run.units) {
                    bits.repeat(above.bits.clone());
                } else {
                    let start = bits.position();
                    let partial = encode_run(run, cells, &mut bits);
                    *above = EncodedRun { cells: whole, units: &*run.units, bits: start..bits.position(), partial };
                }
                partials = tables.shifts[opening.shift].apply(partials) ^ above.partial;
            }
        }
        bits.put(tables.block_end);
        bits.sync_flush();
        partials
    }
}

/// Writes the units of all cells but the first, and returns the partial CRC of all the bodies.
#[inline(always)]
fn encode_run(run: &Run, cells: &[u8], bits: &mut BitWriter<'_>) -> u32 {
    let units = &*run.units;
    // For each colour, the last place in the run that had it.
    let mut last_places = ALL_FRESH;
    let (mut sources, mut partial) = ([0; RUN], 0);
    // Two short loops keep all their values in registers, which one long one does not.
    let rest = units.partials[RUN - cells.len()..].iter().zip(&mut sources);
    for ((&colour, (partials, source)), place) in cells.iter().zip(rest).zip(run.first_place..) {
        partial ^= partials[slot(colour)];
        *source = std::mem::replace(&mut last_places[slot(colour)], place as u8);
    }
    let sources = sources[1..cells.len().max(1)].iter().map(|&source| usize::from(source));
    if let Some(packed) = units.packed.get(run.first_place + 1..) {
        bits.put_burst(sources.zip(packed).map(|(source, entries)| unpacked(entries[source % SOURCES])));
    } else {
        for (source, place) in sources.zip(run.first_place + 1..) {
            bits.put(units.letters[place]);
            match source.checked_sub(FRESH) {
                Some(colour) => bits.put_string(&units.fresh[colour]),
                None => bits.put(units.matches[place - source]),
            }
        }
    }
    partial
}

#[cfg(test)]
pub(super) mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;
    use crate::book::At;
    use crate::book::Naming;
    use crate::pixel::{Palette, Size};
    use crate::sink::spec::FrameSpec;

    fn check(width: usize, height: usize, origin: At, first_style: usize, colour: impl Fn(usize) -> u8) {
        check_encoder((width, height), origin, first_style, 0, colour, |layout, frame, out| {
            SheetEncoder::new(layout).encode(frame, out)
        });
    }

    /// Compares what `encode` writes with plainly built XML, where each colour from 1 to `highest` holds its number.
    pub fn check_encoder(
        (width, height): (usize, usize),
        origin: At,
        first_style: usize,
        highest: u8,
        colour: impl Fn(usize) -> u8,
        encode: impl Fn(&Layout, &Frame, &mut Vec<u8>) -> (u32, u64),
    ) {
        let size = Size::new(width, height).unwrap();
        let spec = FrameSpec { origin, ..FrameSpec::new(size, Palette::dungeon(), Naming::Single) };
        let layout = Layout::new(&spec, [first_style, 1], 7, "urn:test");
        let mut frame = Frame::new(size);
        let mut plain = layout.head.clone();
        for y in 0..height {
            plain += &layout.row_start(y);
            for x in 0..width {
                let colour = colour(y * width + x);
                frame.set(x, y, colour);
                let end = if (1..=highest).contains(&colour) { format!("><v>{colour}</v></c>") } else { "/>".into() };
                plain += &format!("<c r=\"{}\" s=\"{}\"{end}", origin.plus(y, x), first_style + usize::from(colour));
            }
        }
        plain += &layout.tail;

        let mut packed = vec![];
        let mut inflated = String::new();
        let crc_and_length = encode(&layout, &frame, &mut packed);
        flate2::read::DeflateDecoder::new(&packed[..]).read_to_string(&mut inflated).unwrap();
        assert!(inflated == plain, "{width}x{height} at {origin} inflates to other XML");
        assert_eq!(crc_and_length, (crc32fast::hash(plain.as_bytes()), plain.len() as u64));
    }

    fn noise(seed: u64, colours: u64) -> impl Fn(usize) -> u8 {
        move |index| (crate::util::random::mix(seed ^ index as u64) % colours) as u8
    }

    #[test]
    fn extreme_shapes_inflate_to_the_plain_xml() {
        for (width, height) in
            [(1, 1), (2, 1), (1, 1200), (25, 3), (26, 3), (750, 12), (30, 1100), (16_383, 2), (1100, 1000)]
        {
            check(width, height, At::B2, 10, |_| 0);
            check(width, height, At::B2, 10, |_| 56);
            check(width, height, At::B2, 10, noise(1, 57));
        }
    }

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(96))]

        #[test]
        fn any_frame_inflates_to_the_plain_xml(
            (width, height) in (1..120usize, 1..24usize),
            row in prop_oneof![0..12u32, 85..100u32, 99_990..100_000u32],
            col in prop_oneof![0..30u32, 650..705u32],
            first_style in prop::sample::select(vec![10, 43, 100, 1000, 60_000]),
            (seed, colours) in (any::<u64>(), 1..=57u64),
        ) {
            check(width, height, At::new(row, col), first_style, noise(seed, colours));
        }
    }
}
