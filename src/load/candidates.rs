//! Format detection: the facts about one sheet that each scene type uses to score it.

use std::cell::OnceCell;

use super::drawing::{Drawing, is_map_word};
use super::evidence::Evidence;
use super::life::has_changes;
use super::locate::{Located, locate};
use super::scatter::is_like_life;
use super::split_rows::expand_cells;
use crate::book::{Book, Origin, Rect, Sheet, same_name};
use crate::load::options::Options;
use crate::settings::InputKind;

/// The weight of a matching sheet name, if the sheet's contents agree.
pub const NAMED: f64 = 6.0;
/// A candidate of this weight is accepted without scoring any other.
pub const SURE: f64 = 9.5;

/// One way to read a sheet.
pub struct Candidate {
    pub kind: InputKind,
    /// None if the range was not searched for, or is ambiguous.
    pub range: Option<Rect>,
    pub evidence: Evidence,
}

impl Candidate {
    /// A candidate that one `fact` settles.
    pub fn sure(kind: InputKind, fact: &'static str) -> Self {
        Self { kind, range: None, evidence: Evidence::default().and(fact, 2.0 * SURE) }
    }
}

pub struct Detector<'a> {
    pub book: &'a Book,
    pub options: &'a Options,
    pub sheet: &'a Sheet,
    /// The input kind that a setting or the command requires.
    pub forced_kind: Option<InputKind>,
    /// This and the fields below are computed lazily, since the sheet's name often decides without them.
    expanded: &'a OnceCell<Option<Sheet>>,
    drawing: OnceCell<Drawing<'a>>,
    located: OnceCell<Option<Located>>,
    is_scattered: OnceCell<bool>,
}

impl<'a> Detector<'a> {
    /// `expanded` is empty storage for the result of `expand_cells`, if that is needed.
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

    /// The sheet's name. A text file's one sheet has none, so it takes the `sheet` setting.
    pub fn name(&self) -> &str {
        self.sheet.name().or(self.options.input.sheet.as_deref()).unwrap_or_default().trim()
    }

    pub fn is_named(&self, name: &str) -> bool {
        same_name(self.name(), name)
    }

    pub fn drawing(&self) -> &Drawing<'a> {
        self.drawing.get_or_init(|| {
            // An error is ignored here, because the loader will report it.
            let expanded = self.expanded.get_or_init(|| expand_cells(self.sheet).ok().flatten());
            Drawing::new(expanded.as_ref().unwrap_or(self.sheet), |_| false)
        })
    }

    /// The sheet's main drawing, located as if it were a map.
    pub fn located(&self) -> Option<&Located> {
        self.located
            .get_or_init(|| {
                self.options.input.range_on(self.sheet, true).map(Located::only).or_else(|| locate(self.drawing()))
            })
            .as_ref()
    }

    /// Whether the main drawing looks more like a Life board than a map.
    pub fn is_scattered(&self) -> bool {
        *self.is_scattered.get_or_init(|| self.located().is_some_and(|main| is_like_life(self.drawing(), main.rect)))
    }

    /// Evidence for a range that applies to every input kind.
    pub fn general_evidence(&self, rect: Rect) -> Evidence {
        /// From this many cells a side, a drawing is large enough to be the sheet's main content.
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

/// The sheets searched for the first level.
pub const MAP_SHEETS: [&str; 3] = ["MAP", "EDITOR", "MAP1"];

/// Whether there is a Life-only setting or sheet, and no sheet is named as a map.
pub fn asks_for_life(book: &Book, options: &Options) -> bool {
    let has_map = options.input.sheet.is_none() && MAP_SHEETS.iter().any(|name| book.has(name));
    !has_map && (options.input.implies_life || has_changes(book))
}

/// Whether this sheet name is reserved, so that the sheet is not searched for the input.
pub fn is_reserved(name: &str) -> bool {
    ["CONFIG", "LEGEND", "PALETTE", "TEXTURES", "MOVES"].iter().any(|taken| same_name(taken, name))
}
