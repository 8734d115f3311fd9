//! Finding what was drawn on a sheet, apart from its title, legend, rulers and notes.

use std::collections::HashMap;

use unicode_segmentation::UnicodeSegmentation;

use crate::book::{At, Cell, Origin, Rect, Sheet, number};
use crate::engine::maze::species::BUILT_IN;
use crate::pixel::Rgb;

/// A word used in at least this many cells is a symbol, not a caption.
const MIN_USES_OF_SYMBOL: u32 = 4;
/// A label may be this many cells left of its number.
const MAX_LABEL_DISTANCE: i32 = 12;

/// Whether people write this word in the cells of a map or board.
pub fn is_map_word(text: &str) -> bool {
    let words = "wall walls floor path empty open player start hero spawn exit end goal finish door medkit ammo \
                 shotgun barrel alive dead live true false";
    words.split(' ').chain(BUILT_IN.iter().map(|species| species.name)).any(|word| word.eq_ignore_ascii_case(text))
}

fn names_a_count(label: &str) -> bool {
    let counts = ["generation", "gen", "step", "tick", "turn", "population", "count", "score", "speed"];
    label.ends_with([':', '=']) || counts.iter().any(|count| count.eq_ignore_ascii_case(label))
}

/// Whether a text is a spelling of an empty cell.
pub fn is_blank_text(text: &str) -> bool {
    matches!(text, "" | "." | "·") || number(text) == Some(0.0) || text.eq_ignore_ascii_case("false")
}

/// The colour that an item of a flag names, if the item is written as `#RRGGBB`.
pub fn as_paint(item: &str) -> Option<Rgb> {
    Rgb::parse(item).filter(|_| item.starts_with('#'))
}

/// The commonest fill colour among some cells, and its count.
pub fn commonest_paint(cells: impl Iterator<Item = Cell>) -> Option<(Rgb, usize)> {
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for paint in cells.filter_map(Cell::paint) {
        *counts.entry(paint).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(paint, count)| (count, paint))
}

/// The cells of a sheet that may be part of a drawing.
pub struct Drawing<'a> {
    pub sheet: &'a Sheet,
    is_prose: Vec<bool>,
    is_blank_text: Vec<bool>,
    /// The cells of legends and of labelled numbers, in reading order.
    legend: Vec<At>,
    /// A row or column of texts that pass this test is never a ruler.
    pub is_content: fn(&str) -> bool,
}

impl<'a> Drawing<'a> {
    /// `is_symbol` names the longer texts that are known to be symbols.
    pub fn new(sheet: &'a Sheet, is_symbol: impl Fn(&str) -> bool) -> Self {
        let mut counts = vec![0u32; sheet.texts().len()];
        for cell in sheet.cells().filter(|cell| cell.origin != Origin::Merged) {
            counts[cell.text as usize] += 1;
        }
        let is_rare_word = |(text, &count): (&str, &u32)| {
            count < MIN_USES_OF_SYMBOL
                && text.len() > 2
                && number(text).is_none()
                && text.graphemes(true).nth(2).is_some()
                && !is_symbol(text)
        };
        let is_caption: Vec<bool> = sheet.texts().zip(&counts).map(is_rare_word).collect();
        let is_prose = sheet.texts().zip(&is_caption).map(|(text, &is_caption)| {
            (is_caption || text.contains(' ')) && !is_map_word(text) && !is_symbol(text) && !text.starts_with('#')
                || text.starts_with("# ")
        });
        let mut drawing = Self {
            sheet,
            is_prose: is_prose.collect(),
            is_blank_text: sheet.texts().map(is_blank_text).collect(),
            legend: vec![],
            is_content: |_| false,
        };
        if is_caption.contains(&true) {
            let captions = sheet.cells().filter(|cell| is_caption[cell.text as usize] && cell.origin != Origin::Merged);
            let entries = captions.flat_map(|caption| {
                [drawing.legend_entry(caption), drawing.labelled_number(caption), drawing.distant_number(caption)]
            });
            drawing.legend = entries.flatten().flat_map(Rect::places).collect();
            drawing.legend.sort_unstable();
        }
        drawing
    }

    /// The range from a legend's symbol to its `caption`, if the caption is part of a legend.
    fn legend_entry(&self, caption: Cell) -> Option<Rect> {
        let look = |cell: Option<Cell>| cell.map_or((0, None), |cell| (cell.text, cell.paint()));
        let left = self.sheet.beside(caption.at, 0, -1)?;
        let symbol =
            if matches!(self.sheet.text(left), "=" | ":") { self.sheet.beside(caption.at, 0, -2)? } else { left };
        // A wall with a note beside it continues above or below; a legend's symbol does not.
        let is_single = [-1, 1].iter().all(|&down| look(self.sheet.beside(symbol.at, down, 0)) != look(Some(symbol)));
        let word = self.sheet.text(caption);
        let is_on_same_paint = caption.paint().is_some() && caption.paint() == symbol.paint();
        let has_mark_after = self.sheet.beside(caption.at, 0, 1).is_some_and(|right| self.is_mark(right));
        let is_in_map = is_map_word(word) && (has_mark_after || is_on_same_paint);
        (is_single && !is_in_map).then_some(Rect { first: symbol.at, last: caption.at })
    }

    /// A label and the number after it, such as `Alive: 5`, if the two stand clear of any drawing.
    fn labelled_number(&self, label: Cell) -> Option<Rect> {
        let at = |down, across| self.sheet.beside(label.at, down, across);
        let is_label =
            |cell: Cell| self.is_prose[cell.text as usize] || self.sheet.text(cell).eq_ignore_ascii_case("alive");
        let is_clear = |down, across| at(down, across).is_none_or(|cell| !self.is_mark(cell));
        let value = at(0, 1).filter(|&value| is_label(label) && number(self.sheet.text(value)).is_some())?;
        // Such pairs may be stacked, but a wall with a note beside each cell does not count.
        let is_other_pair =
            |down| at(down, 0).is_some_and(is_label) && at(down, 1).is_some_and(|other| other.text != value.text);
        let is_apart = [-1, 1].into_iter().all(|down| is_other_pair(down) || is_clear(down, 0) && is_clear(down, 1));
        (is_apart && (-1..=1).all(|down| is_clear(down, 2))).then_some(Rect { first: label.at, last: value.at })
    }

    /// An isolated number under a label, or some way to its right.
    fn distant_number(&self, label: Cell) -> Option<Rect> {
        let has_own_value = |cell: &Cell| cell.text != 0 && cell.text != label.text;
        let beside =
            (1..=MAX_LABEL_DISTANCE).find_map(|across| self.sheet.beside(label.at, 0, across).filter(has_own_value));
        let under = self.sheet.beside(label.at, 1, 0).filter(has_own_value);
        let is_counter = |&value: &Cell| {
            let text = self.sheet.text(value);
            // A lone 1 near a title is more likely a live cell or a pillar.
            let is_announced = text != "1" || names_a_count(self.sheet.text(label));
            let neighbours = Rect::cell(value.at).grown(1).places().filter(|&at| at != value.at);
            let is_like = |other: Cell| self.is_mark(other) && other.text != 0 && !self.has_label(other, label, value);
            number(text).is_some() && is_announced && !neighbours.filter_map(|at| self.sheet.get(at)).any(is_like)
        };
        let value = [beside, under].into_iter().flatten().find(is_counter).filter(|_| self.is_prose(label))?;
        Some(Rect::cell(value.at))
    }

    /// Whether `cell` has a label in the same column as `value`'s, as in a list of counters.
    fn has_label(&self, cell: Cell, label: Cell, value: Cell) -> bool {
        let is_in_list = cell.at.col == value.at.col && label.at.row == value.at.row && cell.text != value.text;
        is_in_list && self.sheet.get(At::new(cell.at.row, label.at.col)).is_some_and(|own| self.is_prose(own))
    }

    pub fn has_value(&self, cell: Cell) -> bool {
        (cell.text != 0 || cell.origin == Origin::NoResult) && !self.is_annotation(cell)
    }

    pub fn is_mark(&self, cell: Cell) -> bool {
        (cell.text != 0 || cell.origin == Origin::NoResult || cell.paint().is_some()) && !self.is_annotation(cell)
    }

    /// Whether a cell holds a symbol that is not a spelling of blank.
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.has_value(cell) && !self.is_blank_text[cell.text as usize]
    }

    /// Whether a cell is a title, a note or part of a legend.
    pub fn is_annotation(&self, cell: Cell) -> bool {
        self.is_prose[cell.text as usize] || self.legend.binary_search(&cell.at).is_ok()
    }

    /// Whether a cell holds a word or sentence that is not a symbol.
    pub fn is_prose(&self, cell: Cell) -> bool {
        self.is_prose[cell.text as usize]
    }

    /// The share of a range's outline that passes `test`.
    pub fn outline_share(&self, rect: Rect, test: impl Fn(Cell) -> bool) -> f64 {
        let passing =
            rect.sides().into_iter().flat_map(|side| self.sheet.within(side)).filter(|&cell| test(cell)).count();
        passing as f64 / (2 * (rect.width() + rect.height())) as f64
    }

    /// The colour that fills at least 90% of a range's outline, counting only cells with no value.
    pub fn outline_paint(&self, rect: Rect) -> Option<Rgb> {
        let cells = rect.outline().filter_map(|at| self.sheet.get(at)).filter(|&cell| !self.has_value(cell));
        let perimeter = 2 * (rect.width() + rect.height());
        commonest_paint(cells).filter(|&(_, count)| count * 10 >= perimeter * 9).map(|(paint, _)| paint)
    }

    /// The bounds of the cells in `rect` that are not of the `surround` colour.
    pub fn inside_paint(&self, rect: Rect, surround: Rgb) -> Option<Rect> {
        let is_surround =
            |&cell: &Cell| cell.paint() == Some(surround) && !self.has_value(cell) || self.is_annotation(cell);
        let mut alike = self.sheet.within(rect).filter(is_surround).map(|cell| cell.at).peekable();
        // Only the ends of the gaps between surround cells matter, and a huge range may be nearly all gap.
        let mut inside: Option<Rect> = None;
        let mut add_gap = |row: u32, cols: std::ops::Range<u32>| {
            if !cols.is_empty() {
                let gap = Rect::sized(At::new(row, cols.start), cols.len(), 1);
                inside = Some(inside.map_or(gap, |inside| inside.union(gap)));
            }
        };
        for row in rect.first.row..=rect.last.row {
            let mut col = rect.first.col;
            while let Some(at) = alike.next_if(|at| at.row == row) {
                add_gap(row, col..at.col);
                col = at.col + 1;
            }
            add_gap(row, col..rect.last.col + 1);
        }
        inside
    }
}
