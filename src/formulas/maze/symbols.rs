//! The symbols that a compiled map is written in, and looking one up.

use crate::author::grid::symbols;
use crate::book::{At, Rect};
use crate::engine::maze::Maze;
use crate::engine::maze::level::{Kind, Surface, Thing};
use crate::engine::maze::sprite_list;
use crate::formulas::expr::{Num, Range, Text, text};
use crate::formulas::page::{Anchor, Page, TOP};
use crate::pixel::Rgb;

/// Every symbol is padded to this length in the list that is searched.
const WIDTH: usize = 5;
/// On the map, of a thing that has no usual symbol.
const THING_COLOUR: Rgb = Rgb::hex(0xC583DE);

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Floor,
    Start,
    Wall { surface: u16 },
    Door { surface: u16 },
    Thing { kind: Kind, sprite: usize },
    Unknown,
}

impl Meaning {
    pub fn of_thing(thing: &Thing) -> Self {
        Self::Thing { kind: thing.kind, sprite: thing.sprite }
    }

    pub fn surface(self) -> Option<u16> {
        match self {
            Self::Wall { surface } | Self::Door { surface } => Some(surface),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Symbol {
    pub text: String,
    meaning: Meaning,
    pub colour: Option<Rgb>,
}

pub struct Symbols {
    pub all: Vec<Symbol>,
}

/// A column of the sheet `Symbols`: its header, and its number for each meaning.
pub type Field<'a> = (&'a str, &'a dyn Fn(Meaning) -> f64);

impl Symbols {
    /// The usual symbols, and one of our own for each meaning in `used` that they lack.
    pub fn new(maze: &Maze, used: impl Iterator<Item = Meaning>) -> Self {
        let mut symbols = Self { all: usual_symbols(maze) };
        for meaning in used {
            if symbols.with_meaning(meaning).is_none() {
                symbols.invent(maze, meaning);
            }
        }
        symbols
    }

    /// Such as `w1` for the first wall that needs a symbol.
    fn invent(&mut self, maze: &Maze, meaning: Meaning) {
        let art = &maze.scenery.art;
        let letter = match meaning {
            Meaning::Wall { .. } => 'w',
            Meaning::Door { .. } => 'd',
            _ => 't',
        };
        let colour = match meaning.surface() {
            Some(surface) => art.palette.colour(art.surface_inks[usize::from(surface)]),
            None => Some(THING_COLOUR),
        };
        let earlier = self.all.iter().filter(|known| known.text.len() > 1 && known.text.starts_with(letter)).count();
        self.all.push(Symbol { text: format!("{letter}{}", earlier + 1), meaning, colour });
    }

    fn with_meaning(&self, meaning: Meaning) -> Option<&Symbol> {
        self.all.iter().find(|known| known.meaning == meaning)
    }

    /// The first row of the table, from 1, whose meaning is wanted; 0 if there is none.
    pub fn row_of(&self, is_wanted: impl Fn(Meaning) -> bool) -> f64 {
        self.all.iter().position(|known| is_wanted(known.meaning)).map_or(0.0, |index| index as f64 + 1.0)
    }

    /// Puts a symbol in a cell as it would be typed.
    pub fn set(&self, page: &mut Page, at: At, meaning: Meaning) {
        let Some(symbol) = self.with_meaning(meaning).filter(|symbol| !symbol.text.is_empty()) else { return };
        match symbol.text.parse::<f64>() {
            Ok(number) => page.set(at, number),
            Err(_) => page.set(at, symbol.text.clone()),
        }
    }

    pub fn table(&self, fields: &[Field<'_>]) -> SymbolTable {
        let mut page = Page::new(
            "Symbols",
            "What each symbol of the map means. The last row is for any other, which counts as floor.",
        );
        let known = self.all.iter().map(|known| (&*known.text, known.meaning));
        for (index, (symbol, meaning)) in known.chain([("any other", Meaning::Unknown)]).enumerate() {
            let at = At::new(TOP + 1, 0).plus(index, 0);
            page.set(at, symbol.to_owned());
            for (col, (_, number_of)) in (1..).zip(fields) {
                page.set(at.plus(0, col), number_of(meaning));
            }
        }
        page.label(At::new(TOP, 0), "symbol");
        for (col, (header, _)) in (1..).zip(fields) {
            page.label(At::new(TOP, col), header);
        }
        let at = At::new(TOP + 1, fields.len() as u32 + 2);
        let list: String = self.all.iter().map(|known| format!("|{:WIDTH$}", known.text.to_lowercase())).collect();
        page.label(At::new(TOP, at.col), "all, for searching");
        page.set(at, list.clone());
        let list = Text::atom(page.reference(Rect::cell(at), Anchor::Both), list);
        SymbolTable { page, list, rows: self.all.len() + 1 }
    }
}

fn usual_symbols(maze: &Maze) -> Vec<Symbol> {
    let surface_of = |texture| {
        let plain = Surface { texture, tint: None };
        maze.scenery.surfaces.iter().position(|&surface| surface == plain).unwrap_or(0) as u16
    };
    let floor = |text: &str| Symbol { text: text.to_owned(), meaning: Meaning::Floor, colour: None };
    let mut all = vec![floor(""), floor("0"), floor(".")];
    let first_wall = all.len();
    for (text, _, colour) in symbols() {
        let meaning = match Kind::of_letter(&text.to_lowercase()) {
            None => Meaning::Wall { surface: surface_of(text.parse().ok()) },
            Some(Kind::Start) => Meaning::Start,
            Some(Kind::Door) => Meaning::Door { surface: surface_of(None) },
            Some(kind) => Meaning::Thing { kind, sprite: sprite_list::of_kind(kind) },
        };
        all.push(Symbol { text, meaning, colour: Some(colour) });
    }
    all.push(Symbol { text: "#".into(), ..all[first_wall].clone() });
    all
}

/// The sheet `Symbols`: a row for each symbol, and a last one for any other.
pub struct SymbolTable {
    pub page: Page,
    list: Text,
    pub rows: usize,
}

impl SymbolTable {
    /// The row for what was typed.
    pub fn row(&self, typed: &Text) -> Num {
        let padded = typed.and(&*" ".repeat(WIDTH)).mid(1.0, WIDTH);
        let found = self.list.find(&text("|").and(padded));
        ((found + WIDTH) / (WIDTH + 1)).or_on_error(self.rows)
    }

    pub fn field(&self, header: &str) -> Range<f64> {
        self.page.field(header, self.rows)
    }
}
