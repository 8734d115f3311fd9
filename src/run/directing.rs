//! The film that a command and its settings make of each kind of scene.

use super::film::{DEFAULT_FPS, Film, Shot};
use super::numbers::Numbers;
use super::playback::Playback;
use std::sync::{Arc, Mutex};

use crate::limits;
use crate::moves::{Input, TICKS_PER_SECOND};
use crate::pixel::Size;
use crate::problem::{Findings, Result};
use crate::scene::life::{DEFAULT_GENERATIONS, Life};
use crate::scene::picture::Slides;
use crate::scene::{Game, Scene};
use crate::settings::{Command, Settings, on};
use crate::sink::{Naming, Stock};
use crate::threads::lock;

impl Film {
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
        Ok(Self { stock, numbers, shots: Box::new(shots), pages: None, disk: Arc::default() })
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
                    lock(&tally).push((life.generation, life.population()));
                }
            }
            life.picture()
        });
        if naming == Naming::Generations {
            film.pages = Some(Box::new(move |workbook| super::population::write(workbook, &lock(&counts))));
        }
        Ok(film)
    }
}
