//! Art in full colour, before it is mapped to a palette.

use super::{Frame, Lab, Matcher, Palette, Rgb, Size};

/// A picture whose pixels are colours or transparent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    width: usize,
    pixels: Vec<Option<Rgb>>,
}

/// The source pixels that pixel `at` covers when a side is resized from `old` to `new`. There is at least one.
pub fn span(at: usize, new: usize, old: usize) -> std::ops::Range<usize> {
    at * old / new..((at + 1) * old / new).max(at * old / new + 1)
}

impl Picture {
    /// A side of 0 counts as 1.
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> Option<Rgb>) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, pixels }
    }

    /// Art typed as rows of characters, which `ink` turns into colours.
    pub fn from_rows(rows: &[&str], ink: impl Fn(u8) -> Option<Rgb>) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(1);
        Self::from_fn(width, rows.len(), |x, y| ink(*rows[y].as_bytes().get(x)?))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn pixels(&self) -> &[Option<Rgb>] {
        &self.pixels
    }

    /// Transparent past the edges.
    pub fn get(&self, x: usize, y: usize) -> Option<Rgb> {
        if x < self.width { *self.pixels.get(y.checked_mul(self.width)?.checked_add(x)?)? } else { None }
    }

    pub fn set(&mut self, x: usize, y: usize, colour: Option<Rgb>) {
        if x < self.width && y < self.height() {
            self.pixels[y * self.width + x] = colour;
        }
    }

    pub fn recoloured(&self, change: impl Fn(Rgb) -> Rgb) -> Self {
        Self { width: self.width, pixels: self.pixels.iter().map(|pixel| pixel.map(&change)).collect() }
    }

    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height(), |x, y| self.get(self.width - 1 - x, y))
    }

    pub fn cropped(&self, (left, top): (usize, usize), width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| self.get(left + x, top + y))
    }

    /// Resizes with a box filter, so enlarging keeps hard edges.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| {
            let (across, down) = (span(x, width, self.width), span(y, height, self.height()));
            let mut sum = [0u64; 3];
            let mut solid = 0u64;
            let covered = across.len() * down.len();
            for Rgb(r, g, b) in down.flat_map(|y| self.pixels[y * self.width..][across.clone()].iter().flatten()) {
                sum = [sum[0] + u64::from(*r), sum[1] + u64::from(*g), sum[2] + u64::from(*b)];
                solid += 1;
            }
            let mean = |channel: usize| ((sum[channel] + solid / 2) / solid) as u8;
            (solid * 2 >= covered as u64).then(|| Rgb(mean(0), mean(1), mean(2)))
        })
    }

    /// As [`Self::resized`], but a picture of few colours is point-sampled, so that it gains no new colour.
    pub fn fitted(&self, width: usize, height: usize) -> Self {
        let mut colours = vec![];
        let has_few = self.pixels.chunk_by(|a, b| a == b).filter_map(|run| run[0]).all(|colour| {
            colours.extend((!colours.contains(&colour)).then_some(colour));
            colours.len() <= super::COLOURS
        });
        let sample =
            |x, y| self.get((2 * x + 1) * self.width / (2 * width), (2 * y + 1) * self.height() / (2 * height));
        if has_few { Self::from_fn(width, height, sample) } else { self.resized(width, height) }
    }

    /// As [`Self::resized`], but a colour that covers much of a new pixel fills it. So a drawing's anti-aliased edges
    /// add no colours, and a photograph is still averaged.
    pub fn flattened(&self, width: usize, height: usize) -> Self {
        /// Where three areas meet, the largest has about a third.
        const PIXELS_FOR_EACH_ALIKE: usize = 3;
        /// If one colour is left with this share, the drawing was thin lines, and they were lost.
        const BLANK_SHARE: f64 = 0.97;
        let means = self.resized(width, height);
        let flat = Self::from_fn(width, height, |x, y| {
            let (across, down) = (span(x, width, self.width), span(y, height, self.height()));
            let covered = self.cropped((across.start, down.start), across.len(), down.len());
            let (mean, main) = (means.get(x, y)?, covered.main_colour());
            let alike = covered.pixels.iter().filter(|&&pixel| pixel == main).count();
            main.filter(|_| alike * PIXELS_FOR_EACH_ALIKE >= covered.pixels.len()).or(Some(mean))
        });
        let main = flat.main_colour();
        let is_blank =
            flat.pixels.iter().filter(|&&pixel| pixel == main).count() as f64 > BLANK_SHARE * flat.pixels.len() as f64;
        if is_blank { means } else { flat }
    }

    /// From red, green, blue and alpha bytes, blended onto a `background`. With none, a pixel that is more than half
    /// transparent is wholly so.
    pub fn from_rgba(width: usize, height: usize, bytes: &[u8], background: Option<Rgb>) -> Self {
        let pixels = bytes.as_chunks().0;
        Self::from_fn(width, height, |x, y| {
            let &[r, g, b, alpha] = pixels.get(y * width + x)?;
            match background {
                Some(background) => Some(background.mixed(Rgb(r, g, b), f64::from(alpha) / 255.0)),
                None => (alpha >= 128).then_some(Rgb(r, g, b)),
            }
        })
    }

    /// From whole rows of red, green and blue bytes.
    pub fn from_rgb(width: usize, bytes: &[u8]) -> Self {
        Self { width, pixels: bytes.as_chunks().0.iter().map(|&[r, g, b]| Some(Rgb(r, g, b))).collect() }
    }

    pub fn of_frame(frame: &Frame, palette: &Palette) -> Self {
        Self { width: frame.width(), pixels: frame.pixels().iter().map(|&number| palette.colour(number)).collect() }
    }

    /// Fills the transparent pixels with `background`, if there is one.
    pub fn on(mut self, background: Option<Rgb>) -> Self {
        if background.is_some() {
            self.pixels.iter_mut().for_each(|pixel| *pixel = pixel.or(background));
        }
        self
    }

    /// The most common colour.
    pub fn main_colour(&self) -> Option<Rgb> {
        let mut colours: Vec<Rgb> = self.pixels.iter().flatten().copied().collect();
        colours.sort_unstable();
        colours.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
    }

    /// Maps to the nearest colours of a palette. A picture too large for a frame is cropped to the default size.
    pub fn mapped(&self, matcher: &mut Matcher<'_>) -> Frame {
        self.mapped_by(|colour| matcher.nearest(colour))
    }

    pub fn mapped_by(&self, mut number_of: impl FnMut(Rgb) -> u8) -> Frame {
        let mut frame = self.blank_frame();
        for (row, colours) in frame.rows_mut().zip(self.pixels.chunks_exact(self.width)) {
            for (cell, colour) in row.iter_mut().zip(colours) {
                *cell = colour.map_or(0, &mut number_of);
            }
        }
        frame
    }

    /// As [`Self::mapped`], with Floyd–Steinberg dithering.
    pub fn dithered(&self, matcher: &Matcher<'_>) -> Frame {
        const MAX_ERROR: Lab = Lab::new(0.5, 0.08, 0.08);
        let mut frame = self.blank_frame();
        let palette = matcher.palette();
        let mut below = vec![Lab::ZERO; self.width + 2];
        for (y, row) in frame.rows_mut().enumerate() {
            let mut errors = std::mem::replace(&mut below, vec![Lab::ZERO; self.width + 2]);
            for (x, cell) in row.iter_mut().enumerate() {
                let Some(colour) = self.get(x, y) else { continue };
                // Clamped, or a colour that the palette cannot reach would smear across the picture.
                let wanted = colour.lab() + errors[x + 1].clamp(-MAX_ERROR, MAX_ERROR);
                *cell = palette.nearest_lab(wanted);
                let error = (wanted - palette.lab(*cell)) / 16.0;
                errors[x + 2] += error * 7.0;
                for (offset, share) in [3.0, 5.0, 1.0].into_iter().enumerate() {
                    below[x + offset] += error * share;
                }
            }
        }
        frame
    }

    fn blank_frame(&self) -> Frame {
        Frame::new(Size::new(self.width, self.height()).unwrap_or_default())
    }
}
