//! Counting the symbols and paints on a map.

use std::collections::{HashMap, HashSet};

use crate::book::{At, Cell, Origin, Rect, number};
use crate::load::drawing::{Drawing, as_paint, is_blank_text};
use crate::load::locate::WALLED;
use crate::load::maze::legend::Meaning;
use crate::load::reading::MapSymbol;
use crate::load::text::plain_emoji;
use crate::pixel::Rgb;
use crate::problem::{Diagnostics, quoted};

/// A text with a paint, either of which may be missing.
#[derive(Default)]
pub struct Symbol {
    pub text: String,
    pub paint: Option<Rgb>,
    /// Cells with this symbol, not counting those covered by a merged cell.
    pub count: usize,
    pub on_outline: usize,
    /// Cells with the same symbol to their left or above.
    pub joined: usize,
    pub first: At,
    pub meaning: Meaning,
    /// Set for a start symbol that gives a direction.
    pub heading: Option<f64>,
    /// Set for a wall that is drawn in its cell's fill colour.
    pub tint: Option<Rgb>,
}

/// Every symbol in a range, and which one each cell has. Symbol 0 is the blank cell.
pub struct Census {
    pub symbols: Vec<Symbol>,
    pub cells: Vec<u32>,
    pub rect: Rect,
}

impl Symbol {
    fn new(text: &str, paint: Option<Rgb>, first: At) -> Self {
        let text = number(text).map_or_else(|| plain_emoji(text).into_owned(), |number| number.to_string());
        Self { text, paint, first, ..Self::default() }
    }

    pub fn key(&self) -> String {
        self.paint.filter(|_| self.text.is_empty()).map_or_else(|| self.text.to_lowercase(), |paint| paint.to_string())
    }

    pub fn name(&self) -> String {
        match (&*self.text, self.paint) {
            ("", None) => "bare cells".into(),
            ("", Some(_)) => format!("the paint {}", self.key()),
            (text, _) => quoted(text),
        }
    }

    /// The symbol as it is written in a flag.
    pub fn spelling(&self) -> String {
        if self.text.is_empty() { self.key() } else { self.text.clone() }
    }

    pub fn is_blank(&self) -> bool {
        is_blank_text(&self.text) && (self.paint.is_none() || !self.text.is_empty())
    }
}

impl Census {
    /// `is_exact` says that the range holds no title or legend.
    pub fn take(drawing: &Drawing<'_>, rect: Rect, is_exact: bool, diagnostics: &mut Diagnostics) -> Self {
        let sheet = drawing.sheet;
        let width = rect.width();
        let mut census = Self { symbols: vec![Symbol::new("", None, rect.first)], cells: vec![0; rect.area()], rect };
        let mut numbers = HashMap::new();
        let mut recent = [((0, None), 0u32); 64];
        // In a room or in its outline, a number with a word beside it is a wall and not a legend.
        let is_room = drawing.outline_share(rect, |cell| drawing.is_solid(cell)) >= WALLED;
        let is_wall = |cell: Cell| is_room && number(sheet.text(cell)).is_some();
        let mut first_word = None;
        for cell in sheet.within(rect) {
            if !is_exact && drawing.is_annotation(cell) && !is_wall(cell) {
                first_word = first_word.or(drawing.is_prose(cell).then_some(cell));
                continue;
            }
            diagnostics.keep(sheet.value(cell));
            let (key, (x, y)) = ((cell.text, cell.paint()), rect.offset(cell.at));
            let slot = &mut recent[cell.text as usize % 64];
            if slot.0 != key {
                *slot = (key, *numbers.entry(key).or_insert_with(|| census.add_symbol(sheet.text(cell), cell)));
            }
            let index = y * width + x;
            let symbol = &mut census.symbols[slot.1 as usize];
            census.cells[index] = slot.1;
            symbol.count += usize::from(cell.origin != Origin::Merged);
            symbol.on_outline += usize::from(x == 0 || y == 0 || x == width - 1 || y == rect.height() - 1);
            symbol.joined += usize::from(
                x > 0 && census.cells[index - 1] == slot.1 || y > 0 && census.cells[index - width] == slot.1,
            );
        }
        if let Some(word) = first_word {
            let place = sheet.reference(word.at);
            let note = format!("words on the map, such as {} in {place}, are floor", quoted(sheet.text(word)));
            diagnostics.note(note);
        }
        census.symbols[0].count = census.cells.iter().filter(|&&symbol| symbol == 0).count();
        census
    }

    /// Whether a flag's `item` names a symbol.
    pub fn names(&self, item: &str, symbol: &Symbol) -> bool {
        if let Some(colour) = as_paint(item) {
            // With no paint at all, white can only mean the bare cells.
            let has_paint = || self.symbols.iter().any(|other| other.paint.is_some());
            return symbol.paint.unwrap_or(Rgb::WHITE) == colour && (symbol.text.is_empty() || has_paint());
        }
        let item = plain_emoji(item);
        // If the map has a symbol in both cases, the case tells them apart.
        let is_other_case = || item.to_lowercase() == symbol.text.to_lowercase();
        item == symbol.text || is_other_case() && self.symbols.iter().all(|other| other.text != item)
    }

    /// Whether many cells of the `chosen` symbols have only such cells beside them, as in a background and not a wall.
    pub fn has_thick(&self, chosen: &[bool]) -> bool {
        let is_chosen = |at: Option<At>| {
            at.filter(|&at| self.rect.contains(at)).is_none_or(|at| chosen[self.cells[self.rect.index(at)] as usize])
        };
        let cells = || self.rect.places().filter(|&at| is_chosen(Some(at)));
        let is_buried = |at: &At| (0..9).all(|side| is_chosen(at.moved(side / 3 - 1, side % 3 - 1)));
        cells().filter(is_buried).count() * 4 > cells().count()
    }

    /// Whether the `chosen` symbols are many and seldom repeat side by side, as in a sudoku. Walls run in lines.
    pub fn are_jumbled(&self, chosen: &[bool]) -> bool {
        const MIN_KINDS: usize = 6;
        let symbols = || {
            self.symbols.iter().zip(chosen).filter(|(own, is_chosen)| **is_chosen && own.count > 1).map(|(own, _)| own)
        };
        let (joined, count) = symbols().fold((0, 0), |(joined, count), own| (joined + own.joined, count + own.count));
        symbols().count() >= MIN_KINDS && joined * 2 < count
    }

    /// Whether half of all that is drawn on the commonest symbol is one other symbol. A table's entries vary more.
    pub fn has_main_mark(&self) -> bool {
        let mut counts: Vec<usize> = self.symbols.iter().map(|symbol| symbol.count).collect();
        counts.sort_unstable();
        counts.pop();
        counts.last().is_some_and(|main| 2 * main >= counts.iter().sum())
    }

    /// Whether every cell has a fill and no value.
    pub fn is_all_paint(&self) -> bool {
        self.symbols.iter().all(|symbol| symbol.text.is_empty() && (symbol.count == 0 || symbol.paint.is_some()))
    }

    pub fn symbols_in_use(&self) -> Vec<MapSymbol> {
        let map_symbol = |symbol: &Symbol| MapSymbol {
            text: symbol.text.clone(),
            paint: symbol.paint,
            count: symbol.count,
            kind: symbol.meaning.kind,
            texture: symbol.meaning.texture,
            tint: symbol.tint,
        };
        self.symbols.iter().filter(|symbol| symbol.count > 0).map(map_symbol).collect()
    }

    fn add_symbol(&mut self, text: &str, cell: Cell) -> u32 {
        self.symbols.push(Symbol::new(text, cell.paint(), cell.at));
        self.symbols.len() as u32 - 1
    }
}

/// Lists distinct symbols for a message, truncated if there are many.
pub fn listed<'a>(symbols: impl Iterator<Item = &'a Symbol>, describe: impl Fn(&Symbol) -> String) -> String {
    const MAX_LISTED: usize = 8;
    let mut seen = HashSet::new();
    let symbols: Vec<&Symbol> = symbols.filter(|symbol| seen.insert(symbol.key())).collect();
    let mut names: Vec<String> = symbols.iter().take(MAX_LISTED).map(|symbol| describe(symbol)).collect();
    if symbols.len() > MAX_LISTED {
        names.push(format!("and {} more", symbols.len() - MAX_LISTED));
    }
    names.join(", ")
}
