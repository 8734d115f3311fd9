//! Life boards and patterns.

use std::sync::{Arc, Mutex};

use super::loaded::{Loaded, Request, SceneKind, Work, sheet_if_present};
use crate::book::model::Workbook;
use crate::book::{Naming, Sheet};
use crate::engine::life::{CycleDetector, Life, LiveLife, Painter};
use crate::engine::live::Live;
use crate::export::{Film, Numbers, population};
use crate::formulas::{self, ScreenSpec};
use crate::load::evidence::Flags;
use crate::load::life::{self, Board};
use crate::load::maze::level_number;
use crate::load::{Contents, Reading};
use crate::ownership::LifeRun;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostics, Result};
use crate::settings::{Command, InputKind, Settings, on};
use crate::sink::{FrameSpec, Label, Shot};
use crate::util::threads::lock;

pub const KIND: SceneKind = SceneKind {
    input_kinds: &[InputKind::Life],
    default_sheet: |book, _, _| sheet_if_present(book, life::SHEET),
    candidates: |detector| life::candidate(detector, level_number(detector.name()).is_some()).into_iter().collect(),
    read: |contents, command, reading| {
        if command == Command::Export {
            suggest_own_frames(reading);
        }
        let pattern = if let Contents::Pattern(pattern) = contents { Some(*pattern) } else { None };
        Ok(Box::new(life::read(reading, pattern)?))
    },
};

/// A user who exports a workbook of generations may want those frames, not the generations that follow.
fn suggest_own_frames(reading: &mut Reading<'_>) {
    let is_ours = reading.sheet.and_then(Sheet::name).is_some_and(|name| reading.book.is_ours(name));
    if is_ours && reading.options.input.kind.is_none() && reading.options.input.sheet.is_none() {
        let what = "this goes on from the last generation, and those here may be the frames";
        reading.suggest(what, Flags::one("as", InputKind::Picture));
    }
}

/// The last generation that a command reaches, ignoring `--frames`.
pub fn last_generation(command: Command, settings: &Settings) -> u64 {
    if command == Command::Render { settings.generations.unwrap_or(0) } else { settings.generations() }
}

fn note_shared_colours(painter: &Painter, diagnostics: &mut Diagnostics) {
    if !painter.are_states_distinct() {
        let states = painter.inks().len();
        diagnostics.note(format!(
            "the rule's {states} states must share colours, so frames hold no numbers; an .rle file keeps every state"
        ));
    }
}

/// The state of a run while its frames are drawn.
struct LifeRecorder {
    course: CycleDetector,
    painter: Painter,
    /// Generations between population counts; none if the population is not counted.
    spacing: Option<u64>,
    /// Of generation 0, and then of every `spacing`th.
    populations: Vec<u64>,
}

impl LifeRecorder {
    /// Advances to a generation and draws it, stopping only at those that must be counted or seen by the painter.
    fn frame_at(&mut self, generation: u64, size: Size) -> Frame {
        let watched_from = generation.saturating_sub(self.painter.memory());
        while self.course.life().generation < generation {
            let now = self.course.life().generation;
            if now >= watched_from {
                self.painter.watch(self.course.life());
            }
            let next_watched = watched_from.max(now + 1);
            let next_count = self.spacing.map_or(u64::MAX, |spacing| (now + 1).next_multiple_of(spacing));
            if self.spacing == Some(1) {
                self.course.count_to(next_watched, &mut self.populations);
            } else if next_count <= next_watched {
                self.course.go_to(next_count);
                self.populations.push(self.course.life().population());
            } else {
                self.course.go_to(next_watched);
            }
        }
        self.painter.frame(self.course.life(), size)
    }
}

impl Loaded for Board {
    fn film(mut self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film> {
        let settings = request.settings;
        let last = match settings.frames {
            Some(frames) if request.command == Command::Export => frames - 1,
            _ => last_generation(request.command, settings),
        };
        // Frames are counted from 1, and generations from 0.
        let (naming, first_number, numbers) = match request.command {
            Command::Life => (Naming::Generations, 0, Numbers::chosen(0, last, settings)?),
            Command::Export => (Naming::Frames, 1, Numbers::chosen(1, last + 1, settings)?),
            _ => (Naming::Single, 0, Numbers::all(last, last)),
        };
        let size = self.frame_run(last, diagnostics);
        let origin = self.origin();
        let first_cropped = self.first_cropped(last).map(|generation| generation + first_number);
        let Board { life, painter, .. } = *self;
        note_shared_colours(&painter, diagnostics);
        // `&A` is the sheet's name, which has the number. So all the sheets of a run can have one header.
        let header = match naming {
            Naming::Generations => Some("&A".to_owned()),
            Naming::Single => Some(format!("Generation {last}")),
            Naming::Frames => None,
        };
        let hidden = Some(painter.numbers());
        let life_run = Some(LifeRun { rule: life.rule_with_surface(), first_cropped });
        let plain = FrameSpec::new(size, painter.palette().clone(), naming);
        let spec = FrameSpec { origin, header, hidden, life_run, ..plain };

        let is_counted = naming == Naming::Generations && request.is_for_workbook;
        let spacing = last.div_ceil(population::MAX_ROWS).max(1);
        let recorder = Arc::new(Mutex::new(LifeRecorder {
            populations: vec![life.population()],
            spacing: is_counted.then_some(spacing),
            course: CycleDetector::new(life, numbers.final_number() - first_number),
            painter,
        }));
        let [for_frames, for_counts] = [recorder.clone(), recorder.clone()];
        let shot =
            move |label: Label| Shot::of_frame(label, lock(&for_frames).frame_at(label.number - first_number, size));
        let mut film = Film::of_shots(spec, Some(numbers), numbers.labels(settings.fps()).map(shot));
        if naming == Naming::Generations {
            film.final_note = Some(Box::new(move || lock(&recorder).course.fate().map(|fate| fate.to_string())));
        }
        if is_counted {
            let name = population::sheet_name(settings.name.as_deref().filter(|_| !on(settings.flipbook)));
            film.pages = Some(Box::new(move || population::sheet(&name, &lock(&for_counts).populations, spacing)));
        }
        Ok(film)
    }

    fn compile(
        mut self: Box<Self>,
        request: &Request<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Result<(Palette, Workbook)> {
        let last = request.settings.generations();
        formulas::check_life(&self.life, last, &request.place, diagnostics)?;
        let size = self.bounded_size(last, diagnostics)?;
        note_shared_colours(&self.painter, diagnostics);
        let palette = self.painter.palette().clone();
        let screen = ScreenSpec { size, cell_pixels: request.settings.cell_pixels };
        Ok((palette, formulas::of_life(self.life, self.painter, screen, last, request.settings.fps(), &request.place)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveLife::new(self.life, self.painter, settings.fps(), on(settings.turns))))
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        let mut life = self.life.clone();
        life.window = life.home.resized(life.home.width.min(side as i64), life.home.height.min(side as i64));
        let size = Size::new(life.window.width as usize, life.window.height as usize).ok()?;
        Some((self.painter.clone().frame(&life, size), self.painter.palette().clone()))
    }

    fn work(&self, request: &Request<'_>) -> Option<Work> {
        let (setting, generations) = match request.settings.frames {
            Some(frames) if request.command == Command::Export => ("frames", frames),
            _ => ("generations", last_generation(request.command, request.settings)),
        };
        Some(Work {
            steps: self.life.steps_to_run(generations),
            setting,
            what: format!("the work of {generations} generations of this board"),
            help: "ask for the generations yourself, with `generations`, or for `@export` with `frames`",
        })
    }

    fn life(&self) -> Option<&Life> {
        Some(&self.life)
    }
}
