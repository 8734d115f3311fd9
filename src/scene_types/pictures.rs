//! Pictures, animations and videos.

use std::sync::Arc;

use super::loaded::{Loaded, Request, SceneKind, sheet_if_present};
use crate::book::Naming;
use crate::book::model::Workbook;
use crate::engine::live::Live;
use crate::export::{Film, Numbers};
use crate::import::picture::Pictures;
use crate::load::options::Options;
use crate::load::picture::{self, Purpose, Slides, Source, flipbook, painted};
use crate::load::{Contents, Reading};
use crate::pixel::{Frame, Palette, Picture};
use crate::problem::{Diagnostics, Problem, Result};
use crate::settings::{Command, InputKind, Settings};
use crate::sink::{FrameSpec, Shot};

pub const KIND: SceneKind = SceneKind {
    input_kinds: &[InputKind::Picture],
    default_sheet: |book, _, forced_kind| forced_kind.and(sheet_if_present(book, "RENDER")),
    candidates: |detector| picture::candidate(detector).into_iter().collect(),
    read,
};

fn read(contents: Contents, command: Command, reading: &mut Reading<'_>) -> Result<Box<dyn Loaded>> {
    let slides = match contents {
        Contents::Video(video) => Slides::of_video(video, command, reading)?,
        contents => {
            // One frame may have been made from the painted cells beside it, which are then what is meant.
            let min_frames = picture::wants_all(command).then_some(2);
            let cells = picture::max_cells(command, reading.options);
            let (pictures, source) = pictures_in(contents, min_frames, Some(cells), reading)?;
            Slides::of_pictures(pictures, source, command, reading)?
        }
    };
    Ok(Box::new(slides))
}

/// All the pictures, with no palette fitted to them. Only a video is shrunk.
pub fn exact(contents: Contents, reading: &mut Reading<'_>) -> Result<Pictures> {
    Ok(match contents {
        Contents::Video(video) => Pictures::Once(Slides::of_video(video, Command::Export, reading)?.pictures()),
        contents => pictures_in(contents, Some(1), None, reading)?.0,
    })
}

/// `min_frames` is as for [`painted::read`]. `cells` is the most that a picture will have along a side.
fn pictures_in(
    contents: Contents,
    min_frames: Option<usize>,
    cells: Option<usize>,
    reading: &mut Reading<'_>,
) -> Result<(Pictures, Source)> {
    let background = reading.options.picture.background;
    Ok(match contents {
        Contents::Pictures(animation) => (animation.pictures(background, cells)?, Source::File),
        Contents::Clip(spooled) => (Pictures::Replayable(spooled.replay(background)), Source::Clip),
        Contents::Flipbook => (flipbook::read(reading.book)?, Source::Cells),
        _ => (painted::read(reading, min_frames)?, Source::Cells),
    })
}

/// Whether a command requantises or resizes a scene's single frame, as if it were a picture.
pub fn is_repainted(command: Command, options: &Options) -> bool {
    let is_recoloured = options.picture.colours.is_some() || options.picture.background.is_some();
    picture::purpose(command, options) != Purpose::Frames || is_recoloured && command == Command::Render
}

/// The frame that a scene gives for `request`, as a picture for `command`.
pub fn repainted(
    scene: Box<dyn Loaded>,
    request: &Request<'_>,
    command: Command,
    reading: &mut Reading<'_>,
) -> Result<Box<dyn Loaded>> {
    let (frame, palette) = scene.film(request, reading.diagnostics)?.first_frame(&request.place)?;
    let pictures = Pictures::of_one(Picture::of_frame(&frame, &palette));
    Ok(Box::new(Slides::of_pictures(pictures, Source::Cells, command, reading)?))
}

impl Loaded for Slides {
    /// The first picture for `render`, and all of them for `export`.
    fn film(self: Box<Self>, request: &Request<'_>, _: &mut Diagnostics) -> Result<Film> {
        let settings = request.settings;
        let count = settings.frames.unwrap_or(self.count);
        let (naming, numbers) = match request.command {
            Command::Export => (Naming::Frames, Numbers::chosen(1, count, settings)?),
            _ => (Naming::Single, Numbers::all(1, 1)),
        };
        // With --frames, the first is still at the start and the last at the end.
        let total = self.count;
        let position = move |number: u64| ((number - 1) * (total - 1) + (count - 1) / 2) / (count - 1).max(1);
        let keeps_timing = settings.fps.is_none() && settings.frames.is_none();
        let is_uneven = self.is_uneven && keeps_timing;
        let spec = FrameSpec { is_uneven, ..FrameSpec::new(self.size(), (*self.palette).clone(), naming) };

        let mut pictures = self.pictures().map_while(Result::ok);
        let mut latest = None;
        let mut taken = 0;
        let mut start_ms = 0.0;
        let shots = numbers.labels(settings.fps()).map_while(move |mut label| {
            while taken <= position(label.number) {
                latest = Some(Arc::new(pictures.next()?));
                taken += 1;
            }
            let slide = latest.clone()?;
            if let Some(delay) = slide.delay_ms.filter(|_| keeps_timing) {
                label.delay_ms = delay * numbers.step as f64;
            }
            label.start_ms = start_ms;
            start_ms += label.delay_ms;
            let slides = self.clone();
            Some(Shot { label, draw: Box::new(move |frame| *frame = slides.frame(&slide.picture)) })
        });
        Ok(Film::of_shots(spec, Some(numbers), shots))
    }

    fn compile(self: Box<Self>, request: &Request<'_>, _: &mut Diagnostics) -> Result<(Palette, Workbook)> {
        Err(request.place.wrong("a picture has nothing to compile", "for an animation, use `@export flipbook`"))
    }

    fn live(self: Box<Self>, _: &Settings) -> Result<Box<dyn Live>> {
        Err(Problem::call("a picture cannot be played", "see its frames with `@export`"))
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        Some((self.thumbnail(side)?, (*self.palette).clone()))
    }
}
