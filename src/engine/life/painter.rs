//! Maps cell states, and optionally ages, to palette colours.

use super::colours;
use super::simulation::Life;
use super::universe::Inks;
use super::window::Window;
use crate::pixel::{COLOURS, Frame, Palette, Rgb, SLOTS, Size, slot};

/// The age at which a live cell takes each shade. The early ones are close, since most cells die young.
const AGES: [u8; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const OLDEST: u8 = AGES[AGES.len() - 1];
/// In generations.
const TRAIL: u8 = 12;

#[derive(Clone)]
pub struct Painter {
    palette: Palette,
    inks: Inks,
    states: usize,
    ages: Option<Ages>,
}

/// Each cell has a *mark*: 0 if empty, its age up to `OLDEST`, and above that the time since it died.
#[derive(Clone)]
struct Ages {
    /// Indexed by mark.
    inks: Vec<u8>,
    /// The window and generation that `marks` describes.
    marked: Option<(Window, u64)>,
    marks: Vec<u8>,
}

impl Painter {
    /// The colours that a palette needs for these states. If there are too many, they are sampled.
    pub fn wanted_colours(of_states: &[Rgb], shows_age: bool) -> Vec<Rgb> {
        let mut wanted = of_states.to_vec();
        if wanted.len() > COLOURS {
            let sample = (0..COLOURS - 2).map(|index| of_states[2 + index * (of_states.len() - 3) / (COLOURS - 3)]);
            wanted = of_states[..2].iter().copied().chain(sample).collect();
        }
        if shows_age {
            wanted.extend(age_colours(of_states[0]));
        }
        wanted.truncate(COLOURS);
        wanted
    }

    pub fn new(palette: Palette, of_states: &[Rgb], shows_age: bool) -> Self {
        let mut taken = dead_and_live_inks(&palette, [of_states[0], of_states[1]]).to_vec();
        let has_room = of_states.len() <= palette.colours().len();
        for &colour in &of_states[2..] {
            // If states must share colours, similar ones do, and only dead and alive stay distinct.
            let avoided = if has_room { &taken[..] } else { &taken[..2] };
            taken.push(nearest_excluding(&palette, colour, avoided).unwrap_or(taken[1]));
        }
        let ages = shows_age.then(|| Ages::new(&palette, of_states[0], &taken));
        let inks = std::array::from_fn(|state| taken.get(state).copied().unwrap_or_default());
        Self { palette, inks, states: of_states.len(), ages }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The palette number of each state.
    pub fn inks(&self) -> &[u8] {
        &self.inks[..self.states]
    }

    pub fn are_states_distinct(&self) -> bool {
        self.inks().iter().enumerate().all(|(state, ink)| !self.inks()[..state].contains(ink))
    }

    /// The state that a sheet cell of each colour holds. A dead cell is blank, except in a trail, where a 0 keeps its
    /// fill from being read as alive. All are blank if two states share a colour.
    pub fn numbers(&self) -> [Option<u8>; SLOTS] {
        let mut numbers = [None; SLOTS];
        if !self.are_states_distinct() {
            return numbers;
        }
        for (mark, &ink) in (0..).zip(self.ages.iter().flat_map(|ages| &ages.inks)) {
            numbers[slot(ink)] = Some(u8::from(mark <= OLDEST));
        }
        for (state, &ink) in (0..).zip(self.inks()) {
            numbers[slot(ink)] = (state != 0).then_some(state);
        }
        numbers
    }

    /// How many generations before a frame must be [watched](Self::watch) for its ages to be right.
    pub fn memory(&self) -> u64 {
        if self.ages.is_some() { OLDEST.into() } else { 0 }
    }

    pub fn watch(&mut self, life: &Life) {
        if let Some(ages) = &mut self.ages {
            ages.watch(life);
        }
    }

    /// Draws the viewport, which must be of this `size`.
    pub fn frame(&mut self, life: &Life, size: Size) -> Frame {
        self.watch(life);
        let mut frame = Frame::new(size);
        life.paint(&self.inks, frame.pixels_mut());
        if let Some(ages) = &self.ages {
            for (cell, &mark) in frame.pixels_mut().iter_mut().zip(&ages.marks) {
                if mark != 0 && self.inks[..2].contains(cell) {
                    *cell = ages.inks[usize::from(mark)];
                }
            }
        }
        frame
    }
}

fn age_colours(background: Rgb) -> Vec<Rgb> {
    [colours::of_ages(AGES.len()), colours::of_trail(TRAIL.into(), background)].concat()
}

impl Ages {
    /// No colour may stand for two states, so ages avoid the `taken` inks, and trails also avoid the ages' inks.
    fn new(palette: &Palette, background: Rgb, taken: &[u8]) -> Self {
        let wanted = age_colours(background);
        let (of_ages, of_trail) = wanted.split_at(AGES.len());
        let (dead, live) = (taken[0], taken[1]);
        let others = |own: u8| taken.iter().copied().filter(|&ink| ink != own).collect::<Vec<u8>>();
        let shades: Vec<u8> =
            of_ages.iter().map(|&colour| nearest_excluding(palette, colour, &others(live)).unwrap_or(live)).collect();
        let not_for_trail = [others(dead), shades.clone()].concat();
        let by_age = (1..=OLDEST).map(|age| shades[AGES.partition_point(|&from| from <= age) - 1]);
        let trail = of_trail.iter().map(|&colour| nearest_excluding(palette, colour, &not_for_trail).unwrap_or(dead));
        Self { inks: [dead].into_iter().chain(by_age).chain(trail).collect(), marked: None, marks: vec![] }
    }

    fn watch(&mut self, life: &Life) {
        let before = self.marked.replace((life.window, life.generation));
        if before == self.marked {
            return;
        }
        if before != Some((life.window, life.generation.wrapping_sub(1))) {
            self.marks = vec![0; life.window.cells()];
        }
        for (mark, state) in self.marks.iter_mut().zip(life.states()) {
            let was_alive = (1..=OLDEST).contains(mark);
            *mark = match (state == 1, was_alive) {
                (true, true) => OLDEST.min(*mark + 1),
                (true, false) => 1,
                (false, true) => OLDEST + 1,
                (false, false) if *mark == 0 || *mark == OLDEST + TRAIL => 0,
                (false, false) => *mark + 1,
            };
        }
    }
}

/// The palette colour nearest to `colour` that differs from all the `avoided`.
fn nearest_excluding(palette: &Palette, colour: Rgb, avoided: &[u8]) -> Option<u8> {
    let lab = colour.lab();
    let is_free = |&number: &u8| avoided.iter().all(|&other| palette.colour(other) != palette.colour(number));
    let free = (1..=palette.colours().len() as u8).filter(is_free);
    free.min_by_key(|&number| palette.lab(number).distance_squared(lab).to_bits())
}

/// The palette's nearest to each colour. If those coincide, live takes the one that contrasts most with dead.
fn dead_and_live_inks(palette: &Palette, colours: [Rgb; 2]) -> [u8; 2] {
    let [dead, live] = colours.map(|colour| palette.nearest(colour));
    let contrast = |number: &u8| palette.lab(*number).distance_squared(palette.lab(dead)).to_bits();
    let unlike = (1..=palette.colours().len() as u8).max_by_key(contrast).filter(|&unlike| unlike != dead);
    if dead != live { [dead, live] } else { unlike.map_or([0, live], |unlike| [dead, unlike]) }
}
