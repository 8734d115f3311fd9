//! A first look at one sheet, from which each kind of scene says how well the sheet would suit it.

use std::cell::OnceCell;

use super::drawing::{Drawing, is_map_word};
use super::evidence::Evidence;
use super::life::has_changes;
use super::locate::{Located, locate};
use super::rulers::Marks;
use super::scatter::is_like_life;
use super::split_rows::expand_cells;
use crate::book::{Book, Origin, Rect, Sheet, same_name};
use crate::load::options::Options;
use crate::settings::InputKind;

/// The weight of a sheet's name, if what is on it bears the name out.
pub const NAMED: f64 = 6.0;
/// An offer of this weight is taken with no look at any other.
pub const SURE: f64 = 9.5;

/// One way to read a sheet.
pub struct Candidate {
    pub kind: InputKind,
    /// None if it was not looked for, or is one of several.
    pub range: Option<Rect>,
    pub evidence: Evidence,
}

pub struct Detector<'a> {
    pub book: &'a Book,
    pub options: &'a Options,
    pub sheet: &'a Sheet,
    /// The kind that the input is said to be.
    pub forced_kind: Option<InputKind>,
    /// Each is worked out when it is first wanted, since a sheet's name often makes it needless.
    expanded: &'a OnceCell<Option<Sheet>>,
    drawing: OnceCell<Drawing<'a>>,
    located: OnceCell<Option<Located>>,
    is_scattered: OnceCell<bool>,
}

impl<'a> Detector<'a> {
    /// `expanded` is an empty place in which to keep a copy of the sheet, if one is needed.
    pub fn new(
        book: &'a Book,
        options: &'a Options,
        sheet: &'a Sheet,
        forced_kind: Option<InputKind>,
        expanded: &'a OnceCell<Option<Sheet>>,
    ) -> Self {
        let (drawing, located, is_scattered) = Default::default();
        Self { book, options, sheet, forced_kind, expanded, drawing, located, is_scattered }
    }

    /// A text file has no name for its one sheet, and answers to any.
    pub fn name(&self) -> &str {
        self.sheet.name().or(self.options.input.sheet.as_deref()).unwrap_or_default().trim()
    }

    pub fn is_named(&self, name: &str) -> bool {
        same_name(self.name(), name)
    }

    pub fn drawing(&self) -> &Drawing<'a> {
        self.drawing.get_or_init(|| {
            // If this fails, the reader will say why.
            let expanded = self.expanded.get_or_init(|| expand_cells(self.sheet).ok().flatten());
            Drawing::new(expanded.as_ref().unwrap_or(self.sheet), |_| false)
        })
    }

    /// The main thing that is drawn, taking it for a map.
    pub fn located(&self) -> Option<&Located> {
        self.located
            .get_or_init(|| self.options.input.range.map(Located::only).or_else(|| locate(self.drawing())))
            .as_ref()
    }

    /// Whether that is more like a Life board.
    pub fn is_scattered(&self) -> bool {
        *self.is_scattered.get_or_init(|| self.located().is_some_and(|main| is_like_life(self.drawing(), main.rect)))
    }

    /// What speaks for a range, whatever it is taken for.
    pub fn general_evidence(&self, rect: Rect) -> Evidence {
        /// From this many cells a side, a drawing is large enough to be the point of its sheet.
        const FULL_SIDE: usize = 8;
        let drawing = self.drawing();
        let sheet = drawing.sheet;
        let is_wordy: Vec<bool> =
            sheet.texts().map(|text| text.chars().nth(1).is_some() && !is_map_word(text)).collect();
        let (mut marks, mut words, mut formulas) = (0.0, 0.0, 0.0);
        for cell in sheet.within(rect) {
            marks += f64::from(drawing.is_mark(cell));
            words += f64::from(is_wordy[cell.text as usize]);
            formulas += f64::from(cell.origin == Origin::Formula);
        }
        let area = rect.area() as f64;
        Evidence::default()
            .and("it is large enough", 2.0 * rect.shorter_side().min(FULL_SIDE) as f64 / FULL_SIDE as f64)
            .and("little else is on its sheet", marks / sheet.cells().len().max(1) as f64)
            .and("words make it a table", -4.0 * words / area)
            .and("formulas make it a working copy", -formulas / area)
    }
}

/// The sheets that a first level is looked for on.
pub const MAP_SHEETS: [&str; 3] = ["MAP", "EDITOR", "MAP1"];

/// Whether there is a setting or a sheet that only Life has use for, and no sheet's name says otherwise.
pub fn asks_for_life(book: &Book, options: &Options) -> bool {
    let has_map = options.input.sheet.is_none() && MAP_SHEETS.iter().any(|name| book.has(name));
    !has_map && (options.input.implies_life || has_changes(book))
}

/// Whether a sheet of this name is read for another purpose than to find the input on it.
pub fn is_taken(name: &str) -> bool {
    ["CONFIG", "LEGEND", "PALETTE", "TEXTURES", "MOVES"].iter().any(|taken| same_name(taken, name))
}
