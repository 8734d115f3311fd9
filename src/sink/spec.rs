//! The parameters of a run and of each frame, as a sink sees them.

use std::sync::Arc;

use crate::book::xml::starts_with_escape;
use crate::book::{At, Naming, same_name};
use crate::ownership::LifeRun;
use crate::pixel::{Palette, SLOTS, Size};
use crate::problem::{Fault, Place, Problem, Result, quoted};
use crate::util::limits;
use crate::util::random::text_hash;

/// An image with no scale given is at least this many pixels wide, which a screen shows well.
const DEFAULT_WIDTH: usize = 640;
/// In UTF-16 code units, as Excel counts.
pub const MAX_SHEET_NAME: usize = 31;

/// The hidden number that a cell holds, by colour.
pub type HiddenNumbers = [Option<u8>; SLOTS];

/// What all the frames of a run have in common.
#[derive(Clone)]
pub struct FrameSpec {
    pub size: Size,
    pub palette: Palette,
    /// Where the top left cell goes on a sheet.
    pub origin: At,
    pub naming: Naming,
    /// For frames of Life.
    pub hidden: Option<HiddenNumbers>,
    pub life_run: Option<LifeRun>,
    /// Custom sheet names, by frame number.
    pub own_names: Option<Arc<dyn Fn(u64) -> String + Send + Sync>>,
    /// The run's name, if it should replace only an earlier run of that name.
    pub run_name: Option<String>,
    /// Pixels per cell in an image, if given.
    pub scale: Option<usize>,
    /// Some frames show for longer than others.
    pub is_uneven: bool,
    /// The printed page header, in Excel's header codes.
    pub header: Option<String>,
}

/// A frame's position and timing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    /// The zero-based index among the frames that are written.
    pub index: usize,
    pub number: u64,
    pub start_ms: f64,
    pub delay_ms: f64,
}

impl FrameSpec {
    pub fn new(size: Size, palette: Palette, naming: Naming) -> Self {
        Self {
            size,
            palette,
            origin: At::B2,
            naming,
            hidden: None,
            life_run: None,
            own_names: None,
            run_name: None,
            scale: None,
            is_uneven: false,
            header: None,
        }
    }

    /// Names a single sheet `name`, or each sheet of a sequence `name` and its number.
    pub fn set_name(&mut self, name: &str) {
        let own = name.to_owned();
        let is_single = self.naming == Naming::Single;
        self.own_names = Some(Arc::new(move |number| if is_single { own.clone() } else { format!("{own} {number}") }));
        // Giving the default name is the same as giving none.
        let is_usual = self.sheet_name(0).is_ok_and(|own| same_name(&own, &self.naming.sheet(0)));
        self.run_name = (!is_usual).then(|| name.to_lowercase());
    }

    /// The owner key in the marks. A later run replaces the sheets of the same owner.
    pub fn owner(&self) -> String {
        let command = self.naming.command();
        match &self.run_name {
            // The key goes in a defined name, which allows only letters, digits and a few signs.
            Some(name) => format!("{command}_{:016x}", text_hash(name)),
            None => command.into(),
        }
    }

    /// Fails for a custom name that Excel would reject.
    pub fn sheet_name(&self, number: u64) -> Result<String> {
        let Some(own_names) = &self.own_names else { return Ok(self.naming.sheet(number)) };
        let name = own_names(number);
        if !is_sheet_name(&name) {
            let help = "give 1 to 31 characters, with none of []:*?/\\ and no ' at either end; Excel keeps History and codes such as _x0041_ for itself";
            return Err(Problem::call(format!("a sheet cannot be called {}", quoted(&name)), help));
        }
        Ok(name)
    }

    /// Pixels per cell in an image: as given, or the smallest that reaches the default width.
    pub fn image_scale(&self, longest_side: usize, place: &Place) -> Result<usize> {
        let (width, height) = (self.size.width(), self.size.height());
        let fits = |scale: usize| {
            width.max(height) * scale <= longest_side
                && self.size.cells().saturating_mul(scale * scale) <= limits::IMAGE_PIXELS
        };
        let scale =
            self.scale.unwrap_or_else(|| (1..=DEFAULT_WIDTH.div_ceil(width)).rfind(|&scale| fits(scale)).unwrap_or(1));
        if fits(scale) {
            return Ok(scale);
        }
        let limit = format!("{longest_side} pixels a side and {} in all", limits::IMAGE_PIXELS);
        let what = format!("an image of {}x{}", width * scale, height * scale);
        Err(place.too_large(what, limit, "give a smaller `scale`"))
    }

    /// Red, green and blue for every number that a cell can hold, from 0.
    pub fn colour_table(&self) -> Vec<u8> {
        (0..64).map(|number| self.palette.colour(number).unwrap_or_default()).flat_map(|c| [c.0, c.1, c.2]).collect()
    }
}

/// Truncates a name to `max_units` UTF-16 code units.
pub fn shortened(name: &str, max_units: usize) -> &str {
    let mut units = 0;
    let is_past_end = |c: char| {
        units += c.len_utf16();
        units > max_units
    };
    name.split(is_past_end).next().unwrap_or_default().trim_end()
}

pub fn is_sheet_name(name: &str) -> bool {
    let has_escape = (0..name.len()).any(|start| starts_with_escape(&name.as_bytes()[start..]));
    let is_forbidden = |c: char| c.is_control() || "[]:*?/\\\u{FFFE}\u{FFFF}".contains(c);
    (1..=MAX_SHEET_NAME).contains(&name.encode_utf16().count())
        && !name.contains(is_forbidden)
        && !name.starts_with('\'')
        && !name.ends_with('\'')
        && !name.eq_ignore_ascii_case("History")
        && !has_escape
}

/// The error for a failure in an encoding library.
pub fn cannot_encode(place: &Place, error: impl std::fmt::Display) -> Problem {
    place.problem(Fault::Unwritable, format!("cannot make this file: {error}"), "try a smaller input or size")
}
