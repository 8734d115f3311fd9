//! Spooling pictures that can be decoded only once, since the palette needs a first pass over all of them.

use std::io::{self, SeekFrom};
use std::sync::{Arc, Mutex};

use crate::import::picture::{Replay, Slide, Stream};
use crate::pixel::{Picture, Rgb};
use crate::problem::{Fault, Place, Problem, Result};
use crate::util::limits;
use crate::util::threads::lock;
use crate::vfs::Scratch;

/// Precedes each picture's bytes: width, height, bytes a pixel, and delay (0 for none).
type Header = [[u8; 8]; 4];

pub struct Spool {
    /// Kept in memory, so that a single picture never touches the scratch file.
    first: Option<Slide>,
    rest: Spooled,
}

/// The pictures that a scratch file had at one moment.
#[derive(Clone)]
pub struct Spooled {
    scratch: Arc<Mutex<Box<dyn Scratch>>>,
    length: u64,
    place: Place,
}

fn no_room(place: &Place, error: &io::Error) -> Problem {
    let help = "free some space in the temporary folder, or give a smaller `size`";
    place.problem(Fault::Unwritable, format!("its frames cannot be kept in a temporary file: {error}"), help)
}

impl Spool {
    pub fn new(scratch: Box<dyn Scratch>, place: &Place) -> Self {
        Self { first: None, rest: Spooled { scratch: Arc::new(Mutex::new(scratch)), length: 0, place: place.clone() } }
    }

    pub fn add(&mut self, slide: Slide) -> Result<()> {
        if self.first.is_none() {
            self.first = Some(slide);
            return Ok(());
        }
        let Slide { picture, delay_ms } = slide;
        let pixels: Vec<[u8; 4]> =
            picture.pixels().iter().map(|pixel| pixel.map_or([0; 4], |rgb| [rgb.0, rgb.1, rgb.2, u8::MAX])).collect();
        self.add_bytes([picture.width(), picture.height(), 4], pixels.as_flattened(), delay_ms)
    }

    /// Adds a picture in RGB or RGBA. Its `shape` is its width, its height and its bytes a pixel.
    pub fn add_bytes(&mut self, shape: [usize; 3], bytes: &[u8], delay_ms: Option<f64>) -> Result<()> {
        let Spooled { scratch, length, place } = &mut self.rest;
        let [width, height, channels] = shape.map(|number| number as f64);
        let header: Header = [width, height, channels, delay_ms.unwrap_or(0.0)].map(f64::to_le_bytes);
        let record = [header.as_flattened(), bytes].concat();
        if *length + record.len() as u64 > limits::SPOOL_BYTES {
            let limit = format!("{} GB", limits::SPOOL_BYTES >> 30);
            return Err(place.too_large("the size of all its frames", limit, "give a smaller `size`"));
        }
        let mut scratch = lock(scratch);
        let written = scratch.seek(SeekFrom::Start(*length)).and_then(|_| scratch.write_all(&record));
        written.map_err(|error| no_room(place, &error))?;
        *length += record.len() as u64;
        Ok(())
    }

    /// The pictures that were added as bytes.
    pub fn contents(&self) -> Spooled {
        self.rest.clone()
    }

    pub fn finish(self) -> Replay {
        let (first, rest) = (self.first, self.rest.replay(None));
        Arc::new(move || Box::new(first.clone().map(Ok).into_iter().chain(rest())))
    }
}

impl Spooled {
    /// Soft transparency is blended onto `background`, if there is one.
    pub fn replay(self, background: Option<Rgb>) -> Replay {
        Arc::new(move || -> Stream {
            let Self { scratch, length, place } = self.clone();
            let mut position = 0;
            Box::new(std::iter::from_fn(move || {
                let read = (position < length).then(|| read_at(&mut **lock(&scratch), &mut position, background))?;
                Some(read.map_err(|error| no_room(&place, &error)))
            }))
        })
    }
}

/// Reads the slide at `position`, and advances `position` past it.
fn read_at(scratch: &mut dyn Scratch, position: &mut u64, background: Option<Rgb>) -> io::Result<Slide> {
    let mut header = Header::default();
    scratch.seek(SeekFrom::Start(*position))?;
    scratch.read_exact(header.as_flattened_mut())?;
    let [width, height, channels, delay_ms] = header.map(f64::from_le_bytes);
    let [width, height, channels] = [width, height, channels].map(|number| number as usize);
    let mut pixels = vec![0; width * height * channels];
    scratch.read_exact(&mut pixels)?;
    *position += (size_of::<Header>() + pixels.len()) as u64;
    let picture = match channels {
        3 => Picture::from_rgb(width, &pixels),
        _ => Picture::from_rgba(width, height, &pixels, background),
    };
    Ok(Slide::timed(picture, delay_ms))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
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
