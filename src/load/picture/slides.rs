//! Pictures with the size and the palette that they will be drawn in.

use std::sync::Arc;

use super::sizing::{MAX_PICTURE, Purpose, Sizing, Source, WORKSHEET_HEIGHT, largest_video, note_squashing};
use super::spool::Spool;
use super::stats::ColourStats;
use crate::import::picture::{Pictures, Replay, Slide, Stream};
use crate::import::video::{Decimator, DecodeOptions, Video, has_video_extension};
use crate::load::options::Options;
use crate::load::reading::Reading;
use crate::pixel::{COLOURS, Frame, Matcher, Palette, Picture, Rgb, Size, SizeSpec, in_crayons};
use crate::problem::{Diagnostic, Message, Problem, Result, message};
use crate::settings::{Command, DEFAULT_FPS};
use crate::util::cancel;

#[derive(Clone)]
pub struct Slides {
    replay: Replay,
    sizing: Sizing,
    pub count: u64,
    pub palette: Arc<Palette>,
    /// Some pictures show for longer than others.
    pub is_uneven: bool,
    background: Option<Rgb>,
    dithers: bool,
    is_continuous_tone: bool,
}

pub fn purpose(command: Command, options: &Options) -> Purpose {
    match command {
        Command::Mystery => Purpose::Mystery,
        Command::Render if options.picture.has_numbers && options.picture.has_questions => Purpose::Sums,
        Command::Render if options.picture.has_numbers => Purpose::Numbers,
        _ => Purpose::Frames,
    }
}

/// The most cells that a large picture gets along the side that decides its size.
pub fn max_cells(command: Command, options: &Options) -> usize {
    match options.picture.size {
        Some(SizeSpec::Both(size)) => size.width().max(size.height()),
        Some(SizeSpec::Width(cells) | SizeSpec::Height(cells)) => cells,
        None if purpose(command, options) == Purpose::Frames => MAX_PICTURE.width(),
        None => WORKSHEET_HEIGHT,
    }
}

pub fn wants_all(command: Command) -> bool {
    !matches!(command, Command::Render | Command::Mystery)
}

fn no_picture(reading: &Reading<'_>) -> Problem {
    reading.book.place.damaged("there is no picture in it")
}

/// A note on a video's size and rate, if no flag chose them. There is no `fps` if only one frame is taken.
fn video_defaults(options: &Options, size: Size, fps: Option<f64>) -> Option<Message> {
    match fps.map(|fps| (fps * 100.0).round() / 100.0) {
        Some(fps) if options.picture.size.is_none() || options.picture.fps.is_none() => {
            Some(message!("the video is taken at {size} and {fps} frames a second; `size` and `fps` change that"))
        }
        None if options.picture.size.is_none() => {
            Some(message!("the video's first frame is taken at {size}; `size` changes that"))
        }
        _ => None,
    }
}

impl Slides {
    /// A first pass checks every picture that `command` wants, and counts their colours.
    pub fn of_pictures(
        pictures: Pictures,
        source: Source,
        command: Command,
        reading: &mut Reading<'_>,
    ) -> Result<Self> {
        let options = reading.options;
        let purpose = purpose(command, options);
        let replay = match &pictures {
            Pictures::Replayable(replay) => Some(replay.clone()),
            Pictures::Once(_) => None,
        };
        let mut slides = pictures.slides().take(if wants_all(command) { usize::MAX } else { 1 });
        let first = slides.next().ok_or_else(|| no_picture(reading))??;
        // A `size` on `CONFIG` applies only to frames.
        let asked = options.picture.size.filter(|_| purpose == Purpose::Frames || options.origins.of("size").is_none());
        let sizing = Sizing::choose(&first.picture, purpose, asked, source, reading.diagnostics)?;
        let is_palette_crayons = options.art.palette.as_ref().is_none_or(|name| name.eq_ignore_ascii_case("crayons"));
        if purpose.is_to_colour() && is_palette_crayons {
            return Ok(Self::in_crayons(
                &sizing.apply(&first.picture.on(options.picture.background)),
                sizing.size,
                reading,
            ));
        }
        let first_delay = first.delay_ms;
        let mut is_uneven = false;
        let mut stats = ColourStats::new(reading);
        let mut spool = Spool::new(reading.files.scratch(), &reading.book.place);
        for slide in [Ok(first)].into_iter().chain(slides) {
            cancel::check();
            let Slide { picture, delay_ms } = slide?;
            let picture = picture.on(options.picture.background);
            let sized = sizing.apply(&picture);
            stats.add(&sized);
            is_uneven |= delay_ms != first_delay;
            if replay.is_none() {
                let is_shrunk = sized.pixels().len() < picture.pixels().len();
                spool.add(Slide { picture: if is_shrunk { sized.into_owned() } else { picture }, delay_ms })?;
            }
        }
        let replay = replay.unwrap_or_else(|| spool.finish());
        Ok(Self { is_uneven, ..Self::new(replay, sizing, &stats, purpose, reading) })
    }

    fn in_crayons(picture: &Picture, size: Size, reading: &mut Reading<'_>) -> Self {
        let options = &reading.options.picture;
        let picture = in_crayons(picture, options.colours.unwrap_or(COLOURS), options.dithers);
        reading.summary.tell("size", size);
        reading.summary.count("frames", 1);
        Self {
            replay: Arc::new(move || Box::new([Ok(Slide::untimed(picture.clone()))].into_iter())),
            sizing: Sizing::exactly(size),
            count: 1,
            palette: Palette::crayons().into(),
            is_uneven: false,
            background: None,
            dithers: false,
            is_continuous_tone: false,
        }
    }

    pub fn of_video(video: Video, command: Command, reading: &mut Reading<'_>) -> Result<Self> {
        let options = reading.options;
        let purpose = purpose(command, options);
        // ffmpeg also reads stills, such as a TIFF, and one of those need not be small enough to play.
        let is_still = !wants_all(command) && !has_video_extension(&video.path);
        let decoding = DecodeOptions {
            size: options.picture.size,
            largest: if is_still { MAX_PICTURE } else { largest_video() },
            fps: options.picture.fps.unwrap_or(DEFAULT_FPS),
            wants_all: wants_all(command),
            background: options.picture.background,
        };
        let mut stats = ColourStats::new(reading);
        let mut spool = Spool::new(reading.files.scratch(), &reading.book.place);
        let mut size = None;
        let mut take = |picture: Picture| {
            cancel::check();
            size = Some(Size::new(picture.width(), picture.height())?);
            stats.add(&picture);
            spool.add(Slide::untimed(picture))
        };
        let footage = video.decode(&decoding, &mut take, reading.diagnostics)?;
        let size = size.ok_or_else(|| no_picture(reading))?;
        note_squashing(footage.proportions, size, reading.diagnostics);
        if purpose != Purpose::Frames {
            return Self::of_pictures(Pictures::Replayable(spool.finish()), Source::Cells, command, reading);
        }

        let fps = footage.source_fps.min(decoding.fps);
        let pace = Decimator::new(footage.output_fps, fps);
        stats.count = (0..stats.count).filter(|&index| pace.keeps(index)).count() as u64;
        let all = spool.finish();
        let paced: Replay = Arc::new(move || {
            Box::new(all().zip(0..).filter(move |&(_, index)| pace.keeps(index)).map(|(slide, _)| slide))
        });
        // The requested number of frames must last as long as the whole video.
        let asked_count = options.picture.frames.filter(|_| options.picture.fps.is_none());
        let fps = asked_count.map_or(fps, |count| fps * count as f64 / stats.count as f64);
        if !is_still {
            let note = video_defaults(options, size, decoding.wants_all.then_some(fps));
            reading.diagnostics.notes.extend(note.map(Diagnostic::note));
        }
        reading.summary.video_fps = Some(fps);
        Ok(Self::new(paced, Sizing::exactly(size), &stats, purpose, reading))
    }

    fn new(replay: Replay, sizing: Sizing, stats: &ColourStats, purpose: Purpose, reading: &mut Reading<'_>) -> Self {
        reading.summary.tell("size", sizing.size);
        reading.summary.count("frames", stats.count as usize);
        Self {
            replay,
            sizing,
            count: stats.count,
            palette: stats.palette(purpose, reading).into(),
            is_uneven: false,
            background: reading.options.picture.background,
            dithers: reading.options.picture.dithers,
            is_continuous_tone: stats.is_continuous_tone(),
        }
    }

    pub fn size(&self) -> Size {
        self.sizing.size
    }

    pub fn pictures(&self) -> Stream {
        let background = self.background;
        let filled = move |slide: Slide| Slide { picture: slide.picture.on(background), ..slide };
        Box::new((self.replay)().map(move |slide| slide.map(filled)))
    }

    pub fn frame(&self, picture: &Picture) -> Frame {
        let picture = self.sizing.apply(picture);
        // The frames of a sequence share most of their colours.
        if self.count > 1 && !self.dithers {
            let nearest = self.palette.remembering();
            // Rounding makes a video's colours repeat, and moves each far less than the palette does.
            let rounds = self.is_continuous_tone;
            return picture.mapped_by(|colour| nearest(if rounds { colour.in_six_bits() } else { colour }));
        }
        let mut matcher = Matcher::new(&self.palette);
        if self.dithers { picture.dithered(&matcher) } else { picture.mapped(&mut matcher) }
    }

    /// The first picture, in at most `max` cells a side.
    pub fn thumbnail(&self, max: usize) -> Option<Frame> {
        let size = self.size();
        let fit = |side: usize| (side * max / size.width().max(size.height()).max(max)).max(1);
        let sizing = Sizing::exactly(Size::new(fit(size.width()), fit(size.height())).ok()?);
        Some(Self { sizing, ..self.clone() }.frame(&self.pictures().next()?.ok()?.picture))
    }
}
