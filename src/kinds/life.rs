//! Life boards and patterns.

use std::sync::{Arc, Mutex};

use super::loaded::{Contents, Loaded, Request, SceneKind, Work, if_there};
use crate::book::{Naming, Sheet};
use crate::engine::life::{Life, LiveLife};
use crate::engine::live::Live;
use crate::engine::moves::Input;
use crate::engine::{Scene, frame_of};
use crate::formulas;
use crate::load::Reading;
use crate::load::evidence::Flags;
use crate::load::life::{self, Board};
use crate::load::maze::level_number;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Findings, Result};
use crate::run::{Film, Numbers, population};
use crate::settings::{Command, InputKind, Settings, on};
use crate::sink::FrameSpec;
use crate::sink::xlsx::ordinary::Pages;
use crate::threads::lock;

pub const KIND: SceneKind = SceneKind {
    words: &[InputKind::Life],
    usual_sheet: |book, _, _| if_there(book, life::SHEET),
    offers: |survey| life::offer(survey, level_number(survey.name()).is_some()).into_iter().collect(),
    read: |contents, command, reading| {
        if command == Command::Export {
            suggest_own_frames(reading);
        }
        let pattern = if let Contents::Pattern(pattern) = contents { Some(pattern) } else { None };
        Ok(Box::new(life::read(reading, pattern)?))
    },
};

/// Whoever exports a run of our generations may want those, and not the ones that follow.
fn suggest_own_frames(reading: &mut Reading<'_>) {
    let is_ours = reading.sheet.and_then(Sheet::name).is_some_and(|name| reading.book.is_ours(name));
    if is_ours && reading.settings.kind.is_none() && reading.settings.sheet.is_none() {
        let what = "this goes on from the last generation, and those here may be the frames";
        reading.suggest(what, Flags::default().with("as", InputKind::Picture));
    }
}

/// The last generation that a command reaches, short of `--frames`.
pub fn last_generation(command: Command, settings: &Settings) -> u64 {
    if command == Command::Render { settings.generations.unwrap_or(0) } else { settings.generations() }
}

impl Loaded for Board {
    fn film(mut self: Box<Self>, request: &Request<'_>, findings: &mut Findings) -> Result<Film> {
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
        let size = self.frame_run(last, findings);
        let origin = self.origin();
        let mut life = self.life;
        // `&A` is the sheet's name, which has the number. So all the sheets of a run can have one header.
        let header = match naming {
            Naming::Generations => Some("&A".to_owned()),
            Naming::Single => Some(format!("Generation {last}")),
            Naming::Frames => None,
        };
        let spec =
            FrameSpec { origin, header, counted: Some(life.live), ..FrameSpec::new(size, life.palette(), naming) };

        let counts = Arc::new(Mutex::new(vec![(0, life.population())]));
        let counts_so_far = counts.clone();
        let spacing = last.div_ceil(population::MOST_ROWS).max(1);
        let mut film = Film::of_states(spec, numbers, settings.fps(), move |number| {
            while life.generation < number - first_number {
                life.step(Input::default());
                if life.generation.is_multiple_of(spacing) {
                    lock(&counts_so_far).push((life.generation, life.population()));
                }
            }
            life.picture()
        });
        if naming == Naming::Generations {
            let name = population::sheet_name(settings.name.as_deref().filter(|_| !on(settings.flipbook)));
            film.pages = Some(Box::new(move |workbook| population::write(workbook, &name, &lock(&counts))));
        }
        Ok(film)
    }

    fn compile(mut self: Box<Self>, request: &Request<'_>, findings: &mut Findings) -> Result<(Palette, Pages)> {
        let last = request.settings.generations();
        formulas::check_life(&self.life, last, &request.place, findings)?;
        let size = self.bounded_size(last, findings)?;
        Ok((self.life.palette(), formulas::of_life(self.life, size, last, request.settings.fps(), &request.place)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveLife::new(self.life, settings.fps(), on(settings.turns))))
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        let mut life = self.life.clone();
        life.window = life.home.resized(life.home.width.min(side as i64), life.home.height.min(side as i64));
        let size = Size::new(life.window.width as usize, life.window.height as usize).ok()?;
        Some((frame_of(&life, size), life.palette()))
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
            help: "ask for the generations yourself, with -n (for export, --frames)",
        })
    }

    fn life(&self) -> Option<&Life> {
        Some(&self.life)
    }
}
