//! Spooling pictures that can be decoded only once, since the palette needs a first pass over all of them.

use std::io::{self, SeekFrom};
use std::sync::{Arc, Mutex};

use crate::import::picture::{Replay, Slide, Stream};
use crate::pixel::Picture;
use crate::problem::{Fault, Place, Problem, Result};
use crate::util::limits;
use crate::util::threads::lock;
use crate::vfs::Scratch;

/// Precedes each picture's RGBA bytes: width, height and delay (0 for none).
type Header = [[u8; 8]; 3];

pub struct Spool {
    /// Kept in memory, so that a single picture never touches the scratch file.
    first: Option<Slide>,
    scratch: Box<dyn Scratch>,
    length: u64,
    place: Place,
}

fn no_room(place: &Place, error: &io::Error) -> Problem {
    let help = "free some space in the temporary folder, or give a smaller `size`";
    place.problem(Fault::Unwritable, format!("its frames cannot be kept in a temporary file: {error}"), help)
}

impl Spool {
    pub fn new(scratch: Box<dyn Scratch>, place: &Place) -> Self {
        Self { first: None, scratch, length: 0, place: place.clone() }
    }

    pub fn add(&mut self, slide: Slide) -> Result<()> {
        if self.first.is_none() {
            self.first = Some(slide);
            return Ok(());
        }
        let Slide { picture, delay_ms } = slide;
        let header: Header =
            [picture.width() as f64, picture.height() as f64, delay_ms.unwrap_or(0.0)].map(f64::to_le_bytes);
        let pixels: Vec<[u8; 4]> =
            picture.pixels().iter().map(|pixel| pixel.map_or([0; 4], |rgb| [rgb.0, rgb.1, rgb.2, u8::MAX])).collect();
        let record = [header.as_flattened(), pixels.as_flattened()].concat();
        self.length += record.len() as u64;
        if self.length > limits::SPOOL_BYTES {
            let limit = format!("{} GB", limits::SPOOL_BYTES >> 30);
            return Err(self.place.too_large("the size of all its frames", limit, "give a smaller `size`"));
        }
        self.scratch.write_all(&record).map_err(|error| no_room(&self.place, &error))
    }

    pub fn finish(self) -> Replay {
        let Self { first, scratch, length, place } = self;
        let scratch = Arc::new(Mutex::new(scratch));
        Arc::new(move || -> Stream {
            let (scratch, place) = (scratch.clone(), place.clone());
            let mut position = 0;
            let rest = std::iter::from_fn(move || {
                let read = (position < length).then(|| read_at(&mut **lock(&scratch), &mut position))?;
                Some(read.map_err(|error| no_room(&place, &error)))
            });
            Box::new(first.clone().map(Ok).into_iter().chain(rest))
        })
    }
}

/// Reads the slide at `position`, and advances `position` past it.
fn read_at(scratch: &mut dyn Scratch, position: &mut u64) -> io::Result<Slide> {
    let mut header = Header::default();
    scratch.seek(SeekFrom::Start(*position))?;
    scratch.read_exact(header.as_flattened_mut())?;
    let [width, height, delay_ms] = header.map(f64::from_le_bytes);
    let (width, height) = (width as usize, height as usize);
    let mut pixels = vec![0; width * height * 4];
    scratch.read_exact(&mut pixels)?;
    *position += (size_of::<Header>() + pixels.len()) as u64;
    Ok(Slide::timed(Picture::from_rgba(width, height, &pixels, None), delay_ms))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pixel::Rgb;
    use crate::util::random::mix;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(50))]

        #[test]
        fn slides_come_back_as_often_as_they_are_asked_for(
            shapes in prop::collection::vec((1..9usize, 1..9usize, prop::option::of(1.0..999.0f64)), 0..6),
        ) {
            let pixel = |x: usize, y: usize| (x != y).then(|| Rgb::hex(mix((x * 9 + y) as u64) as u32));
            let given: Vec<_> = shapes.iter().map(|&(width, height, delay)| (Picture::from_fn(width, height, pixel), delay)).collect();
            let mut spool = Spool::new(Box::new(io::Cursor::new(vec![])), &Place::default());
            for (picture, delay_ms) in given.clone() {
                spool.add(Slide { picture, delay_ms }).unwrap();
            }
            let replay = spool.finish();
            // Two replays at once, so each must keep its own position.
            let pairs: Vec<_> = replay().zip(replay()).map(|(one, other)| [one, other].map(|slide| slide.map(|slide| (slide.picture, slide.delay_ms)).unwrap())).collect();
            prop_assert_eq!(pairs, given.iter().map(|slide| [slide.clone(), slide.clone()]).collect::<Vec<_>>());
        }
    }
}
