//! A run of frames that are not yet drawn.

use std::sync::{Arc, Mutex, PoisonError};

use crate::limits;
use crate::moves::{Input, Script, TICKS_PER_SECOND};
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Findings, Problem, Result};
use crate::scene::life::{DEFAULT_GENERATIONS, Life};
use crate::scene::picture::Slides;
use crate::scene::{Game, Scene};
use crate::settings::{Command, Settings, on};
use crate::sink::xlsx::ordinary::Pages;
use crate::sink::{Label, Naming, Stock};

pub const DEFAULT_FPS: f64 = 10.0;

/// One frame, as a copy of the state that can draw it.
pub struct Shot {
    pub label: Label,
    pub draw: Box<dyn FnOnce(&mut Frame) + Send>,
}

/// The numbers of the frames to write.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub first: u64,
    last: u64,
    pub step: u64,
}

impl Numbers {
    pub fn all(first: u64, last: u64) -> Self {
        Self { first, last, step: 1 }
    }

    /// Those of the frames from `first` to `last` that the settings choose.
    pub fn chosen(first: u64, last: u64, settings: &Settings) -> Result<Self> {
        let (from, to) = (settings.from.unwrap_or(first), settings.to.unwrap_or(last).min(last));
        let help = format!("the frames run from {first} to {last}");
        if from < first || from > last {
            return Err(settings.wrong("from", format!("there is no frame {from}"), help));
        }
        if to < from {
            return Err(settings.wrong("to", format!("{to} comes before {from}"), help));
        }
        let chosen = if on(settings.last) {
            Self::all(to, to)
        } else {
            Self { first: from, last: to, step: settings.every.unwrap_or(1) }
        };
        if chosen.count() > limits::FRAMES + 1 {
            let cause = format!("{} frames are past the limit of {}", chosen.count(), limits::FRAMES);
            return Err(Problem::call(cause, "write fewer, with --frames or --every"));
        }
        Ok(chosen)
    }

    pub fn count(self) -> u64 {
        (self.last - self.first) / self.step + 1
    }

    pub fn contains(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number) && (number - self.first).is_multiple_of(self.step)
    }

    pub fn iter(self) -> impl Iterator<Item = u64> + Clone + Send {
        (self.first..=self.last).step_by(self.step as usize)
    }

    /// Each number with its timing, when the whole run has `fps` frames a second.
    pub fn labels(self, fps: f64) -> impl Iterator<Item = Label> + Send {
        let delay_ms = 1000.0 / fps * self.step as f64;
        self.iter().zip(0u32..).map(move |(number, index)| Label {
            number,
            start_ms: f64::from(index) * delay_ms,
            delay_ms,
        })
    }
}

/// One frame or many, ready to be drawn and written.
#[must_use = "a film does nothing until it is saved or its frames are taken"]
pub struct Film {
    pub(crate) stock: Stock,
    pub(crate) numbers: Numbers,
    pub(crate) shots: Box<dyn Iterator<Item = Shot> + Send>,
    /// Ordinary sheets to follow the frames in a workbook, written once the last frame is drawn.
    pub(crate) pages: Option<Pages>,
}

impl Film {
    /// One frame of a scene as it is. In a workbook it is the sheet `RENDER`.
    pub fn still(scene: impl Scene, size: Size) -> Self {
        let stock = Stock::new(size, scene.palette(), Naming::Single);
        Self::of_states(stock, Numbers::all(1, 1), DEFAULT_FPS, move |_| scene.clone())
    }

    /// `frames` frames (at least one), shown ten a second, with one step between each and the next.
    pub fn sequence(mut scene: impl Scene, size: Size, frames: u32) -> Self {
        let stock = Stock::new(size, scene.palette(), Naming::Frames);
        Self::of_states(stock, Numbers::all(1, frames.max(1).into()), DEFAULT_FPS, move |number| {
            if number > 1 {
                scene.step(Input::default());
            }
            scene.clone()
        })
    }

    /// The size of every frame.
    pub fn size(&self) -> Size {
        self.stock.size
    }

    /// The colours that the frames' numbers stand for.
    pub fn palette(&self) -> &Palette {
        &self.stock.palette
    }

    /// Draws the frames one at a time, on this thread.
    pub fn frames(self) -> impl Iterator<Item = Frame> {
        self.shots.map(move |shot| {
            let mut frame = Frame::new(self.stock.size);
            (shot.draw)(&mut frame);
            frame
        })
    }

    /// `state` gives the scene for each number, and is asked for them in order.
    pub(crate) fn of_states<S: Scene>(
        stock: Stock,
        numbers: Numbers,
        fps: f64,
        mut state: impl FnMut(u64) -> S + Send + 'static,
    ) -> Self {
        let shots = numbers.labels(fps).map(move |label| {
            let scene = state(label.number);
            Shot { label, draw: Box::new(move |frame| scene.draw(frame)) }
        });
        Self { stock, numbers, shots: Box::new(shots), pages: None }
    }

    /// What `render` or `export` draws of a game. `is_workbook` says that a tour nobody asked for must stay short.
    pub(crate) fn of_game<G: Game>(
        game: G,
        size: Size,
        command: Command,
        settings: &Settings,
        is_workbook: bool,
        findings: &mut Findings,
    ) -> Result<Self> {
        let (fps, is_export) = (settings.fps.unwrap_or(DEFAULT_FPS), command == Command::Export);
        let (spins, ticks_per_frame) = (is_export && on(settings.spin), f64::from(TICKS_PER_SECOND) / fps);
        let mut script = game.script(settings.moves.as_deref().unwrap_or_default());
        let is_unasked = is_export && settings.moves.is_none() && !spins && settings.tour.is_none();
        if on(settings.tour) || is_unasked {
            let is_capped = is_unasked && is_workbook && settings.frames.is_none() && !on(settings.flipbook);
            let most_frames = (limits::COMFORTABLE_CELLS / size.cells() as u64).max(2) * settings.every.unwrap_or(1);
            let most_ticks =
                if is_capped { ((most_frames - 1) as f64 * ticks_per_frame) as u64 } else { limits::TICKS };
            let tour = Playback::new(game.clone(), script.clone()).at(f64::INFINITY).tour(most_ticks);
            if tour.ticks() >= most_ticks {
                findings.note(match is_capped {
                    true => "the tour ends at 2 million cells, where a workbook gets slow; for all of it add --tour, with --flipbook, --every or {n} in the name",
                    false => "the tour ends at the limit of 24 hours",
                });
            }
            tour.inputs().for_each(|input| script.push(input, 1));
        }
        let (stock, ticks) = (Stock::new(size, game.palette(), Naming::Frames), script.ticks() as f64);
        let mut playback = Playback::new(game, script);
        if !is_export {
            return Ok(Self::still(playback.at(ticks), size));
        }
        if spins {
            let (end, count) = (playback.at(ticks), settings.frames.unwrap_or((2.0 * fps).ceil() as u64));
            end.turned(0.0).ok_or_else(|| {
                settings.wrong("spin", "only a grid or segment map has a camera to turn", "use --moves or --tour")
            })?;
            let turned =
                move |number| end.turned(360.0 * (number - 1) as f64 / count as f64).unwrap_or_else(|| end.clone());
            return Ok(Self::of_states(stock, Numbers::chosen(1, count, settings)?, fps, turned));
        }
        let count = settings.frames.unwrap_or((ticks / ticks_per_frame - 1e-9).ceil() as u64 + 1);
        let (span, steps) =
            if settings.frames.is_some() { (ticks, (count - 1).max(1) as f64) } else { (ticks_per_frame, 1.0) };
        Ok(Self::of_states(stock, Numbers::chosen(1, count, settings)?, fps, move |number| {
            playback.at((number - 1) as f64 * span / steps)
        }))
    }

    /// The first picture for `render`, and all of them for `export`.
    pub(crate) fn of_pictures(slides: Slides, command: Command, settings: &Settings) -> Result<Self> {
        let (count, is_export) = (settings.frames.unwrap_or(slides.count), command == Command::Export);
        let numbers = if is_export { Numbers::chosen(1, count, settings)? } else { Numbers::all(1, 1) };
        let stock =
            Stock::new(slides.size, (*slides.palette).clone(), if is_export { Naming::Frames } else { Naming::Single });
        // With --frames, the first is still at the start and the last at the end.
        let total = slides.count;
        let position = move |number: u64| ((number - 1) * (total - 1) + (count - 1) / 2) / (count - 1).max(1);
        let (mut pictures, mut held, mut taken, mut start_ms) = (slides.pictures().map_while(Result::ok), None, 0, 0.0);
        let keeps_timing = settings.fps.is_none() && settings.frames.is_none();
        let shots = numbers.labels(settings.fps.unwrap_or(DEFAULT_FPS)).map_while(move |mut label| {
            while taken <= position(label.number) {
                (held, taken) = (Some(Arc::new(pictures.next()?)), taken + 1);
            }
            let (slide, slides) = (held.clone()?, slides.clone());
            label.delay_ms =
                slide.delay_ms.filter(|_| keeps_timing).map_or(label.delay_ms, |delay| delay * numbers.step as f64);
            (label.start_ms, start_ms) = (start_ms, start_ms + label.delay_ms);
            Some(Shot { label, draw: Box::new(move |frame| *frame = slides.frame(&slide.picture)) })
        });
        Ok(Self { stock, numbers, shots: Box::new(shots), pages: None })
    }

    pub(crate) fn of_life(
        mut life: Life,
        command: Command,
        settings: &Settings,
        findings: &mut Findings,
    ) -> Result<Self> {
        let (naming, first_number) = match command {
            Command::Life => (Naming::Generations, 0),
            Command::Export => (Naming::Frames, 1),
            _ => (Naming::Single, 0),
        };
        let default = if naming == Naming::Single { 0 } else { DEFAULT_GENERATIONS };
        let last = settings
            .frames
            .filter(|_| naming == Naming::Frames)
            .map(|frames| frames - 1)
            .or(settings.generations)
            .unwrap_or(default);
        let numbers = if naming == Naming::Single {
            Numbers::all(last, last)
        } else {
            Numbers::chosen(first_number, first_number + last, settings)?
        };
        let size = life.frame_run(last, settings.size, findings);
        let stock =
            Stock { origin: life.origin(), counted: Some(life.live), ..Stock::new(size, life.palette(), naming) };
        let counts = Arc::new(Mutex::new(vec![(0, life.population())]));
        let (tally, spacing) = (counts.clone(), last.div_ceil(super::population::MOST_ROWS).max(1));
        let mut film = Self::of_states(stock, numbers, settings.fps.unwrap_or(DEFAULT_FPS), move |number| {
            while life.generation < number - first_number {
                life.step(Input::default());
                if life.generation.is_multiple_of(spacing) {
                    tally.lock().unwrap_or_else(PoisonError::into_inner).push((life.generation, life.population()));
                }
            }
            life.clone()
        });
        if naming == Naming::Generations {
            film.pages = Some(Box::new(move |workbook| {
                super::population::write(workbook, &counts.lock().unwrap_or_else(PoisonError::into_inner))
            }));
        }
        Ok(film)
    }
}

/// A game and the inputs that are still to come.
struct Playback<G> {
    game: G,
    inputs: std::iter::Peekable<Box<dyn Iterator<Item = Input> + Send>>,
    tick: u64,
}

impl<G: Game> Playback<G> {
    fn new(game: G, script: Script) -> Self {
        let inputs: Box<dyn Iterator<Item = Input> + Send> = Box::new(script.inputs());
        Self { game, inputs: inputs.peekable(), tick: 0 }
    }

    /// The game as it looks at a time, in ticks, that is no earlier than the last one asked for.
    fn at(&mut self, time: f64) -> G {
        const ROUNDING: f64 = 1e-6;
        while let Some(input) = self.inputs.next_if(|_| (self.tick + 1) as f64 <= time + ROUNDING) {
            self.game.step(input);
            self.tick += 1;
        }
        let (mut shown, share) = (self.game.clone(), time - self.tick as f64);
        if let Some(&next) = self.inputs.peek().filter(|_| share > ROUNDING) {
            shown.glide(next, share);
        }
        shown
    }
}
