//! Format detection: the facts about one sheet that each scene type judges it by.

use std::cell::OnceCell;
use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

use super::drawing::{Drawing, is_map_word};
use super::life::has_changes;
use super::locate::{Located, WALLED, locate};
use super::rulers;
use super::scatter::is_like_life;
use super::split_rows::expand_cells;
use crate::book::{Book, Cell, Origin, Rect, Sheet, TextId, number, same_name};
use crate::load::options::Options;
use crate::settings::InputKind;

/// How well a reading explains a sheet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Nothing rules it out. It is taken only if a setting asks for it.
    Possible,
    /// It is taken, and its rivals are named.
    Likely,
    Sure,
    /// The manual says so, by the sheet's name or its header.
    Named,
}

/// One way to read a sheet.
pub struct Candidate {
    pub kind: InputKind,
    /// None if the range was not searched for, or is ambiguous.
    pub range: Option<Rect>,
    pub fit: Fit,
    pub reason: &'static str,
}

impl Candidate {
    pub fn named(kind: InputKind, reason: &'static str) -> Self {
        Self { kind, range: None, fit: Fit::Named, reason }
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

    /// Whether a range is a table of data: it has a header, or many different words or fractions.
    pub fn is_table(&self, rect: Rect) -> bool {
        /// A map drawn in words has a few: for its walls, its floor, a start and an exit.
        const MAX_WORDS_OF_A_MAP: usize = 6;
        let drawing = self.drawing();
        let sheet = drawing.sheet;
        if self.has_letters_over_numbers(rect) {
            return true;
        }
        let is_word = |text: &str| text.graphemes(true).nth(1).is_some() && text.parse::<i64>().is_err();
        let are_words: Vec<bool> = sheet.texts().map(|text| is_word(text) && !is_map_word(text)).collect();
        if !are_words.contains(&true) {
            return false;
        }
        let words_in = |rect: Rect| {
            let cells =
                sheet.within(rect).filter(|cell| are_words[cell.text as usize] && cell.origin != Origin::Merged);
            let words: Vec<TextId> = cells.map(|cell| cell.text).collect();
            (words.len(), words.into_iter().collect::<HashSet<_>>().len())
        };
        let (words, distinct) = words_in(rect);
        let is_header = |row: Rect| words_in(row).1 * 4 >= row.width() * 3 && !rulers::is_ruler(drawing, row);
        let has_header = [rect.grown(1), rect].iter().any(|rect| is_header(rect.sides()[0]));
        let has_outline = || {
            let corner = sheet.get(rect.last).filter(|&cell| drawing.is_solid(cell));
            drawing.outline_share(rect, |cell| corner.is_some_and(|corner| corner.text == cell.text)) >= WALLED
        };
        words * 5 >= rect.area() && distinct > MAX_WORDS_OF_A_MAP || has_header && !has_outline()
    }

    /// Whether the first row has a different letter for each column, and all below is numbers.
    fn has_letters_over_numbers(&self, rect: Rect) -> bool {
        let sheet = self.drawing().sheet;
        let is_number = |cell: &Cell| number(sheet.text(*cell)).is_some();
        let letters = sheet.within(rect.sides()[0]).filter(|cell| !is_number(cell)).map(|cell| cell.text);
        letters.collect::<HashSet<TextId>>().len() == rect.width()
            && rect.inset([1, 0, 0, 0]).is_some_and(|body| sheet.within(body).all(|cell| is_number(&cell)))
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
