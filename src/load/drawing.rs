//! Finding what was drawn on a sheet, apart from its title, legend, rulers and notes.

use std::collections::HashMap;

use crate::book::{At, Block, Cell, Origin, Rect, Sheet, components, number, whole_number};
use crate::engine::maze::species::SPECIES;
use crate::pixel::Rgb;

/// Marks this near each other belong to one drawing, if no outline says otherwise.
pub const LOOSE_GAP: u32 = 24;
/// Only so many of the largest blocks are weighed, so that a sheet of specks is quick.
pub const MOST_BLOCKS: usize = 64;
/// A word that is in so many cells is a symbol, and no caption.
const LEAST_USES_OF_SYMBOL: u32 = 4;
/// Added to a column letter's number, so that no ruler of letters passes for walls 1 to 9.
const PAST_ANY_WALL: f64 = 100.0;

/// Whether people write this word in the cells of a map or board.
pub fn is_map_word(text: &str) -> bool {
    let words = "wall walls floor path empty open player start hero spawn exit end goal finish door medkit ammo \
                 shotgun barrel alive dead live true false";
    words.split(' ').chain(SPECIES.iter().map(|species| species.name)).any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether a text is one of the ways to write "nothing here".
pub fn is_nothing(text: &str) -> bool {
    matches!(text, "" | "." | "·") || number(text) == Some(0.0) || text.eq_ignore_ascii_case("false")
}

/// The cells of a sheet that may be part of a drawing.
pub struct Drawing<'a> {
    pub sheet: &'a Sheet,
    is_prose: Vec<bool>,
    is_nothing: Vec<bool>,
    /// The cells of legends and of labelled numbers, in reading order.
    legend: Vec<At>,
}

impl<'a> Drawing<'a> {
    /// `is_symbol` names the longer texts that are known to be symbols.
    pub fn new(sheet: &'a Sheet, is_symbol: impl Fn(&str) -> bool) -> Self {
        let mut counts = vec![0u32; sheet.texts().len()];
        for cell in sheet.cells().iter().filter(|cell| cell.origin != Origin::Merged) {
            counts[cell.text as usize] += 1;
        }
        let is_rare_word = |(text, &count): (&str, &u32)| {
            count < LEAST_USES_OF_SYMBOL && text.chars().nth(2).is_some() && number(text).is_none()
        };
        let is_caption: Vec<bool> = sheet.texts().zip(&counts).map(is_rare_word).collect();
        let is_prose = sheet.texts().zip(&is_caption).map(|(text, &is_caption)| {
            (is_caption || text.contains(' ')) && !is_map_word(text) && !is_symbol(text) && !text.starts_with('#')
                || text.starts_with("# ")
        });
        let mut drawing = Self {
            sheet,
            is_prose: is_prose.collect(),
            is_nothing: sheet.texts().map(is_nothing).collect(),
            legend: vec![],
        };
        if is_caption.contains(&true) {
            let captions =
                sheet.cells().iter().filter(|cell| is_caption[cell.text as usize] && cell.origin != Origin::Merged);
            let entries =
                captions.flat_map(|caption| [drawing.legend_entry(caption), drawing.labelled_number(caption)]);
            drawing.legend = entries.flatten().flat_map(Rect::places).collect();
            drawing.legend.sort_unstable();
        }
        drawing
    }

    /// The cells from a symbol to the caption that explains it, if that is what `caption` does.
    fn legend_entry(&self, caption: &Cell) -> Option<Rect> {
        let at = |at: At, down, across| at.moved(down, across).and_then(|at| self.sheet.get(at));
        let look = |cell: Option<&Cell>| cell.map_or((0, None), |cell| (cell.text, cell.paint()));
        let left = at(caption.at, 0, -1)?;
        let symbol = if matches!(self.sheet.text(left), "=" | ":") { at(caption.at, 0, -2)? } else { left };
        // A wall with a note beside it has more of itself above or below; a legend's symbol has not.
        let is_single = [-1, 1].iter().all(|&down| look(at(symbol.at, down, 0)) != look(Some(symbol)));
        let word = self.sheet.text(caption);
        let is_in_map = is_map_word(word) && at(caption.at, 0, 1).is_some_and(|right| self.is_mark(right));
        (is_single && !is_in_map).then_some(Rect { first: symbol.at, last: caption.at })
    }

    /// A label and the number after it, such as `Alive: 5`, if the two stand clear of any drawing.
    fn labelled_number(&self, label: &Cell) -> Option<Rect> {
        let at = |down, across| label.at.moved(down, across).and_then(|at| self.sheet.get(at));
        let is_label =
            |cell: &Cell| self.is_prose[cell.text as usize] || self.sheet.text(cell).eq_ignore_ascii_case("alive");
        let is_clear = |down, across| at(down, across).is_none_or(|cell| !self.is_mark(cell));
        let value = at(0, 1).filter(|value| is_label(label) && number(self.sheet.text(value)).is_some())?;
        // Another such pair may be above or below, but a wall with a note by each of its cells is no such thing.
        let is_other_pair =
            |down| at(down, 0).is_some_and(is_label) && at(down, 1).is_some_and(|other| other.text != value.text);
        let is_apart = [-1, 1].into_iter().all(|down| is_other_pair(down) || is_clear(down, 0) && is_clear(down, 1));
        (is_apart && (-1..=1).all(|down| is_clear(down, 2))).then_some(Rect { first: label.at, last: value.at })
    }

    /// Whether a cell is a title, a note or part of a legend.
    pub fn is_aside(&self, cell: &Cell) -> bool {
        self.is_prose[cell.text as usize] || self.legend.binary_search(&cell.at).is_ok()
    }

    pub fn has_value(&self, cell: &Cell) -> bool {
        (cell.text != 0 || cell.origin == Origin::NoResult) && !self.is_aside(cell)
    }

    pub fn is_mark(&self, cell: &Cell) -> bool {
        (cell.text != 0 || cell.origin == Origin::NoResult || cell.paint().is_some()) && !self.is_aside(cell)
    }

    /// Whether a cell holds a symbol other than those for nothing.
    pub fn is_solid(&self, cell: &Cell) -> bool {
        self.has_value(cell) && !self.is_nothing[cell.text as usize]
    }

    /// The share of a range's outline that passes `test`.
    pub fn outline_share(&self, rect: Rect, test: impl Fn(&Cell) -> bool) -> f64 {
        let passing =
            rect.sides().into_iter().flat_map(|side| self.sheet.within(side)).filter(|cell| test(cell)).count();
        passing as f64 / (2 * (rect.width() + rect.height())) as f64
    }

    /// The groups of touching cells that pass `test`, largest first, each without its rulers. A group that lies
    /// inside another's range is part of that one.
    pub fn blocks(&self, test: impl Fn(&Cell) -> bool) -> Vec<Block> {
        let mut blocks = components(self.sheet.cells().iter().filter(|cell| test(cell)).map(|cell| cell.at));
        blocks.sort_by_key(|block| std::cmp::Reverse(block.rect.area()));
        let mut outer: Vec<Block> = Vec::new();
        for block in blocks {
            let mut largest = outer.iter_mut().take(MOST_BLOCKS);
            match largest.find(|outer| outer.rect.contains(block.rect.first) && outer.rect.contains(block.rect.last)) {
                Some(outer) => outer.marks += block.marks,
                None => outer.push(block),
            }
        }
        for block in outer.iter_mut().take(MOST_BLOCKS) {
            let rect = self.without_rulers(block.rect);
            if rect != Some(block.rect) {
                let marks = rect.map_or(0, |rect| self.sheet.within(rect).filter(|cell| test(cell)).count());
                *block = Block { rect: rect.unwrap_or(block.rect), marks };
            }
        }
        outer.retain(|block| block.marks > 0);
        outer.sort_by_key(|block| std::cmp::Reverse(block.marks));
        outer
    }

    /// The range that holds the first block and all that are loosely near it, for a drawing with no outline.
    pub fn gathered(&self, blocks: &[Block]) -> Option<Rect> {
        let mut rect = blocks.first()?.rect;
        loop {
            let grown = blocks
                .iter()
                .fold(rect, |all, next| if all.distance(next.rect) <= LOOSE_GAP { all.union(next.rect) } else { all });
            if grown == rect {
                return self.sized_by_first_row(rect).or_else(|| self.without_rulers(rect));
            }
            rect = grown;
        }
    }

    /// The range under a first row that holds only its width and height.
    fn sized_by_first_row(&self, rect: Rect) -> Option<Rect> {
        let first_row = self.sheet.within(rect.sides()[0]).map(|cell| whole_number(self.sheet.text(cell)));
        let &[Some(one), Some(other)] = &first_row.take(3).collect::<Vec<_>>()[..] else { return None };
        let body = rect.inset([1, 0, 0, 0])?;
        let size = (body.width() as u64, body.height() as u64);
        (one.min(other) > 2 && (size == (one, other) || size == (other, one))).then_some(body)
    }

    /// A range less the lines of row and column numbers along its sides; none if it is only those.
    fn without_rulers(&self, mut rect: Rect) -> Option<Rect> {
        loop {
            let kinds = rect.sides().map(|side| self.ruler(side));
            let crossing = kinds[..2].iter().any(Option::is_some) && kinds[2..].iter().any(Option::is_some);
            let inset = std::array::from_fn(|side| {
                let is_before_wall = || {
                    let inner = rect.inset(std::array::from_fn(|other| u32::from(other == side)));
                    let line = inner.map(|inner| inner.sides()[side]);
                    line.is_some_and(|line| {
                        self.sheet.within(line).filter(|cell| self.is_solid(cell)).count() == line.area()
                    })
                };
                u32::from(kinds[side].is_some_and(|certain| certain || crossing || is_before_wall()))
            });
            if inset == [0; 4] {
                return Some(rect);
            }
            rect = rect.inset(inset)?;
            // A ruler may run on past what it measures.
            let drawn = Rect::around(self.sheet.within(rect).filter(|cell| self.is_mark(cell)).map(|cell| cell.at))?;
            rect.last = drawn.last;
        }
    }

    /// Whether a line counts in even steps; and if so, whether it counts past what a row of walls 1 to 9 could.
    fn ruler(&self, line: Rect) -> Option<bool> {
        let count = |text: &str| {
            number(text).or_else(|| At::parse(&format!("{text}1")).map(|at| f64::from(at.col) + PAST_ANY_WALL))
        };
        let cells = self.sheet.within(line).filter(|cell| self.has_value(cell) && !self.sheet.text(cell).is_empty());
        let mut values: Vec<Option<f64>> = cells.map(|cell| count(self.sheet.text(cell))).collect();
        let is_even = |values: &[Option<f64>]| {
            let step = |pair: &[Option<f64>]| Some(pair[1]? - pair[0]?);
            let usual =
                values.get(values.len() / 2..).filter(|_| values.len() >= 3).and_then(step).filter(|&step| step != 0.0);
            // A long ruler may have a slip in it, but walls numbered 1 to 9 and round again are no ruler.
            let slips = if values.iter().flatten().any(|value| value.abs() > 9.0) { values.len() / 10 } else { 0 };
            usual.is_some() && values.windows(2).filter(|pair| step(pair) != usual).count() <= slips
        };
        // The corner, where two rulers meet, may hold anything.
        if values.len() > 4 && !is_even(&values) {
            values.remove(0);
        }
        // A ruler may leave out a corner and a wall at each end.
        (is_even(&values) && values.len() + 4 >= line.area())
            .then(|| values.len() > 3 && values.iter().flatten().any(|value| !(1.0..=9.0).contains(value)))
    }

    /// The one colour that nine tenths of a range's outline is painted, with no values on it.
    pub fn outline_paint(&self, rect: Rect) -> Option<Rgb> {
        let mut counts: HashMap<Rgb, usize> = HashMap::new();
        let cells = rect.outline().filter_map(|at| self.sheet.get(at)).filter(|cell| !self.has_value(cell));
        for paint in cells.filter_map(Cell::paint) {
            *counts.entry(paint).or_default() += 1;
        }
        let perimeter = 2 * (rect.width() + rect.height());
        counts.into_iter().find(|&(_, count)| count * 10 >= perimeter * 9).map(|(paint, _)| paint)
    }

    /// What lies inside a surround of one colour: the range of all that is not that colour.
    pub fn inside_paint(&self, rect: Rect, surround: Rgb) -> Option<Rect> {
        let is_surround = |cell: &&Cell| cell.paint() == Some(surround) && !self.has_value(cell) || self.is_aside(cell);
        let mut alike = self.sheet.within(rect).filter(is_surround).map(|cell| cell.at).peekable();
        // Only the ends of the gaps between those cells matter, and a huge range may be nearly all gap.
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
