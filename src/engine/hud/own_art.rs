//! A game's own weapons, status bar and faces, laid out as Doom's are.

use std::sync::{Arc, Mutex, PoisonError};

use crate::pixel::{Frame, Matcher, Palette, Picture, Size};

/// The pictures are drawn for a screen of this size, and scaled with the frame.
const SCREEN: [usize; 2] = [320, 200];
/// Across that screen: the middle of the face, and the left of the numbers for health, ammunition and lives.
const FACE_MIDDLE: usize = 160;
const GAUGES: [usize; 3] = [54, 5, 112];

/// The pictures at one size of frame.
#[derive(Default)]
pub struct OwnFrames {
    /// The pistol, then firing; the shotgun, then firing.
    pub weapons: Vec<Frame>,
    pub bar: Option<Frame>,
    /// From unhurt to nearly dead, each on its part of the bar, which starts at `face_left`.
    pub faces: Vec<Frame>,
    pub face_left: i64,
    pub gauge_lefts: [i64; 3],
}

#[derive(Default)]
pub struct OwnArt {
    weapons: Vec<Picture>,
    bar: Option<Picture>,
    faces: Vec<Picture>,
    /// Nearly every run has frames of one size.
    last: Mutex<Option<(Size, Arc<OwnFrames>)>>,
}

impl OwnArt {
    pub fn new(weapons: Vec<Picture>, bar: Option<Picture>, faces: Vec<Picture>) -> Self {
        Self { weapons, bar, faces, last: Mutex::default() }
    }

    pub fn frames(&self, size: Size, palette: &Palette) -> Option<Arc<OwnFrames>> {
        if self.weapons.is_empty() && self.bar.is_none() {
            return None;
        }
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(own, _)| *own != size);
        Some(last.get_or_insert_with(|| (size, Arc::new(self.scaled(size, palette)))).1.clone())
    }

    fn scaled(&self, size: Size, palette: &Palette) -> OwnFrames {
        let across = |length: usize| (length * size.width()).div_ceil(SCREEN[0]);
        let down = |length: usize| (length * size.height() / SCREEN[1]).clamp(1, size.height());
        let mut matcher = Matcher::new(palette);
        let scaled =
            |picture: &Picture| picture.resized(across(picture.width()).min(size.width()), down(picture.height()));
        let bar = self
            .bar
            .as_ref()
            .map(|bar| bar.clone().on(Some(Default::default())).resized(size.width(), down(bar.height())));
        let face_width = self.faces.iter().map(|face| scaled(face).width()).max().unwrap_or(0);
        let face_left = across(FACE_MIDDLE).saturating_sub(face_width.div_ceil(2));
        let on_bar = |(face, bar): (Picture, &Picture)| {
            let (left, top) = ((face_width - face.width()) / 2, bar.height().saturating_sub(face.height()));
            let of_face = |x: usize, y: usize| face.get(x.checked_sub(left)?, y.checked_sub(top)?);
            Picture::from_fn(face_width, bar.height(), |x, y| of_face(x, y).or(bar.get(face_left + x, y)))
        };
        let faces = self.faces.iter().filter_map(|face| Some((scaled(face), bar.as_ref()?))).map(on_bar);
        OwnFrames {
            faces: faces.map(|face| face.mapped(&mut matcher)).collect(),
            weapons: self.weapons.iter().map(|weapon| scaled(weapon).mapped(&mut matcher)).collect(),
            bar: bar.map(|bar| bar.mapped(&mut matcher)),
            face_left: face_left as i64,
            gauge_lefts: GAUGES.map(|left| (left * size.width() / SCREEN[0]) as i64),
        }
    }
}
