//! Detects the native size of pixel art that was saved enlarged.

use super::{Picture, Size};

/// With fewer changes of colour, a picture is a few plain shapes whose sizes happen to have a factor in common.
const MIN_EDGES: usize = 4;
/// With a fractional factor, an edge may be a pixel out, and so fits by chance more often. Detection then needs at
/// least this factor, and this many edges along each axis.
const MIN_UNEVEN_FACTOR: usize = 3;
const MIN_UNEVEN_EDGES: usize = 8;

/// The places along one axis at which some line of the picture changes colour.
struct Edges {
    length: usize,
    places: Vec<usize>,
}

impl Edges {
    /// Returns `None` as soon as two edges are adjacent, as they are in a photograph.
    fn find(length: usize, differs_from_last: impl Fn(usize) -> bool) -> Option<Self> {
        let mut places = vec![];
        for place in (1..length).filter(|&place| differs_from_last(place)) {
            if places.last() == Some(&(place - 1)) {
                return None;
            }
            places.push(place);
        }
        Some(Self { length, places })
    }

    /// Whether every edge is less than a pixel from a boundary of `count` equal cells.
    fn fit(&self, count: usize) -> bool {
        let is_sure = self.length.is_multiple_of(count)
            || self.length >= count * MIN_UNEVEN_FACTOR && self.places.len() >= MIN_UNEVEN_EDGES;
        let is_on_grid = |place: &usize| {
            let past = (*place as u64 * count as u64 % self.length as u64) as usize;
            past.min(self.length - past) < count
        };
        is_sure && self.places.iter().all(is_on_grid)
    }
}

/// The size at which each of a picture's square blocks is one pixel; none if it is not made of such blocks.
pub fn true_size(picture: &Picture) -> Option<Size> {
    let (width, height) = (picture.width(), picture.height());
    let row = |y: usize| &picture.pixels()[y * width..][..width];
    let down = Edges::find(height, |y| row(y) != row(y - 1))?;
    let distinct_rows = || [0].iter().chain(&down.places).map(|&y| row(y));
    let across = Edges::find(width, |x| distinct_rows().any(|row| row[x] != row[x - 1]))?;
    if across.places.len() + down.places.len() < MIN_EDGES {
        return None;
    }
    (1..=width / 2).find_map(|columns| {
        let rows = (height * columns + width / 2) / width;
        let is_square = (rows * width).abs_diff(height * columns) < columns;
        (rows > 0 && is_square && across.fit(columns) && down.fit(rows)).then(|| Size::new(columns, rows).ok())?
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pixel::Rgb;
    use crate::util::random::mix;

    fn noise(x: usize, y: usize) -> Option<Rgb> {
        Some(Rgb::hex(mix((x << 16 | y) as u64) as u32))
    }

    #[test]
    fn a_factor_need_not_be_whole_and_noise_and_plain_shapes_have_none() {
        let uneven = Picture::from_fn(100, 75, |x, y| noise((2 * x + 1) * 16 / 200, (2 * y + 1) * 12 / 150));
        assert_eq!(true_size(&uneven), Size::new(16, 12).ok());
        assert_eq!(true_size(&Picture::from_fn(40, 40, noise)), None);
        assert_eq!(true_size(&Picture::from_fn(40, 40, |x, y| noise(x / 20, y / 20))), None);
    }

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(100))]

        #[test]
        fn art_at_any_whole_factor_gives_its_size(width in 3..20usize, height in 3..20usize, factor in 2..12usize) {
            let enlarged = Picture::from_fn(width * factor, height * factor, |x, y| noise(x / factor, y / factor));
            prop_assert_eq!(true_size(&enlarged), Size::new(width, height).ok());
        }
    }
}
