//! Where one BMP, JPEG or WebP ends, and the next in the same file begins.

use std::ops::Range;

use image::ImageFormat;

use super::still;
use crate::util::bytes::double_word;

/// The byte range of each picture in a file. A later one counts only if it has the first's format and size, since a
/// camera may append a preview. The last range runs to the end of the file.
pub fn of(file: &[u8]) -> Vec<Range<usize>> {
    let kind = |bytes: &[u8]| (still::format(bytes), still::dimensions(bytes));
    let mut pieces = vec![];
    let mut start = 0;
    while let Some(end) = length(&file[start..]).map(|length| start + length)
        && file.get(end..).is_some_and(|rest| !rest.is_empty() && kind(rest) == kind(file))
    {
        pieces.push(start..end);
        start = end;
    }
    pieces.push(start..file.len());
    pieces
}

fn length(bytes: &[u8]) -> Option<usize> {
    /// A RIFF file's length field excludes the tag and the field itself.
    const RIFF_HEADER_BYTES: usize = 8;
    let length = match still::format(bytes)? {
        ImageFormat::Bmp => double_word(bytes, 2)?,
        ImageFormat::WebP => double_word(bytes, 4)?.saturating_add(RIFF_HEADER_BYTES),
        ImageFormat::Jpeg => jpeg_length(bytes)?,
        _ => return None,
    };
    Some(length).filter(|length| (1..=bytes.len()).contains(length))
}

/// None for a photograph in the Multi-Picture Format, whose other pictures are depth maps and the like.
fn jpeg_length(bytes: &[u8]) -> Option<usize> {
    const END: u8 = 0xD9;
    const APP2: u8 = 0xE2;
    let mut at = 0;
    loop {
        at += memchr::memchr(0xFF, bytes.get(at..)?)? + 1;
        match *bytes.get(at..)? {
            [END, ..] => return Some(at + 1),
            // A data byte, padding, a restart or the start: none of them has a length.
            [0x00 | 0xFF | 0xD0..=0xD8, ..] => {}
            [APP2, _, _, b'M', b'P', b'F', 0, ..] => return None,
            [_, high, low, ..] => at += 1 + usize::from(u16::from_be_bytes([high, low])),
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(60))]

        #[test]
        fn pictures_end_to_end_come_apart_where_they_were_joined(
            format in prop::sample::select(&[ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::WebP][..]),
            pictures in prop::collection::vec(prop::collection::vec(any::<u8>(), 9 * 7 * 3), 1..5),
        ) {
            let (mut file, mut joined) = (vec![], vec![]);
            for pixels in pictures {
                let mut one = Cursor::new(vec![]);
                image::RgbImage::from_raw(9, 7, pixels).unwrap().write_to(&mut one, format).unwrap();
                joined.push(file.len()..file.len() + one.get_ref().len());
                file.extend(one.into_inner());
            }
            prop_assert_eq!(of(&file), joined);
        }
    }
}
