//! Pictures in full colour: a program's own as a job's input, and an input's as they are.

use std::path::Path;

use super::job::{BuiltInput, Job};
use crate::import::picture::Slide;
use crate::load::options::Options;
use crate::load::picture::Spool;
use crate::load::{Reading, Summary, input};
use crate::pixel::{Rgb, Size};
use crate::platform::Disk;
use crate::problem::{Diagnostic, Diagnostics, Place, Problem, Result};
use crate::scene_types;
use crate::settings::{InputKind, Settings};
use crate::util::cancel;
use crate::vfs::Files;

/// Pictures in full colour, which wait in a temporary file until a palette can be fitted to them all.
///
/// ```
/// use sheetcast::{Clip, Job, Size};
///
/// let mut clip = Clip::default();
/// clip.push_rgb(Size::new(2, 1)?, &[255, 0, 0, 0, 0, 255])?;
/// let mut workbook = Vec::new();
/// Job::export("my frames").with_clip(&clip).write_to(&mut workbook, "xlsx")?;
/// # Ok::<(), sheetcast::Problem>(())
/// ```
pub struct Clip {
    spool: Spool,
    size: Option<Size>,
}

impl Default for Clip {
    fn default() -> Self {
        Self { spool: Spool::new(Disk::default().scratch(), &Place::default()), size: None }
    }
}

impl std::fmt::Debug for Clip {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Clip").field("size", &self.size).finish_non_exhaustive()
    }
}

impl Clip {
    /// Adds a picture of red, green and blue bytes, row by row from the top left.
    ///
    /// Fails unless it has three for each cell and the size of the first, or if the temporary file cannot be written.
    pub fn push_rgb(&mut self, size: Size, bytes: &[u8]) -> Result<()> {
        self.push(size, 3, bytes)
    }

    /// As [`push_rgb`](Self::push_rgb), with a fourth byte for opacity.
    pub fn push_rgba(&mut self, size: Size, bytes: &[u8]) -> Result<()> {
        self.push(size, 4, bytes)
    }

    fn push(&mut self, size: Size, channels: usize, bytes: &[u8]) -> Result<()> {
        if bytes.len() != size.cells() * channels {
            let cause =
                format!("a frame of {size} has {} bytes, and {} were given", size.cells() * channels, bytes.len());
            return Err(Problem::call(cause, format!("give {channels} for each cell")));
        }
        if let Some(first) = self.size.filter(|&first| first != size) {
            let cause = format!("this frame is {size}, and the first is {first}");
            return Err(Problem::call(cause, "give every frame the same size"));
        }
        self.size = Some(size);
        self.spool.add_bytes([size.width(), size.height(), channels], bytes, None)
    }
}

impl Job {
    /// Makes the pictures that a clip has so far the job's input. The input's name is then only for messages.
    pub fn with_clip(mut self, clip: &Clip) -> Self {
        self.built_input = Some(BuiltInput::Pictures(clip.spool.contents()));
        self
    }

    /// The colours that the setting `palette` names, in order; none if it is not set, or is `auto`.
    ///
    /// Fails if it names a file that is missing or wrong.
    pub fn palette(&self) -> Result<Option<Vec<Rgb>>> {
        let options = Options::of(&self.settings_over(Settings::default())?);
        input::named_palette(&*self.files(), &options, &mut Diagnostics::default())
    }

    /// Gives `take` each picture of the input, in its own colours however many they are: our frames, a flipbook's,
    /// painted cells, or a picture file's. A transparent cell is none. The setting `name` chooses among several runs
    /// of our frames. Returns the notes.
    ///
    /// Fails if the input has no picture, or if they are not all of one size.
    pub fn read_pictures(&self, mut take: impl FnMut(Size, &[Option<Rgb>])) -> Result<Vec<Diagnostic>> {
        let (mut diagnostics, mut summary) = (Diagnostics::default(), Summary::default());
        let job = self.with("as", InputKind::Picture)?;
        let (book, contents) = job.open(&mut diagnostics, &mut summary)?;
        let settings = job.settings_over(Settings::default())?;
        let pictures = scene_types::exact_pictures(
            contents,
            settings.name.as_deref(),
            &mut Reading {
                input: &job.input,
                book: &book,
                files: &*job.files(),
                options: &Options::of(&settings),
                sheet: None,
                palette: None,
                diagnostics: &mut diagnostics,
                summary: &mut summary,
            },
        )?;
        let mut first_size = None;
        for (number, slide) in (1..).zip(pictures.slides()) {
            cancel::check();
            let Slide { picture, .. } = slide?;
            let size = Size::new(picture.width(), picture.height())?;
            check_same_size(number, size, *first_size.get_or_insert(size), &job.input)?;
            take(size, picture.pixels());
        }
        first_size.ok_or_else(|| book.place.damaged("there is no picture in it"))?;
        book.notes().for_each(|note| diagnostics.note(note));
        Ok(diagnostics.into_listed())
    }
}

fn check_same_size(number: u64, size: Size, first: Size, input: &Path) -> Result<()> {
    if size == first {
        return Ok(());
    }
    let cause = format!("frame {number} is {size}, and the first is {first}");
    Err(Place::file(input).wrong(cause, "choose one with `sheet`, or the same cells of each with `range`"))
}
