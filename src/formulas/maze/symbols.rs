//! The symbols that a compiled map is written in, and looking one up.

use crate::author::grid::symbols;
use crate::book::{At, Rect};
use crate::engine::maze::Maze;
use crate::engine::maze::level::{Kind, Surface, Thing};
use crate::engine::maze::sprite_list;
use crate::formulas::expr::{Num, Text, text};
use crate::formulas::page::{Anchor, Page, TOP};
use crate::pixel::Rgb;

/// Every symbol is padded to this length in the list that is searched.
const WIDTH: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Floor,
    Start,
    Wall(u16),
    Door(u16),
    /// Its kind and its sprite.
    Thing(Kind, usize),
    Unknown,
}

impl From<&Thing> for Entry {
    fn from(thing: &Thing) -> Self {
        Self::Thing(thing.kind, thing.sprite)
    }
}

pub struct Symbols(pub Vec<(String, Entry, Option<Rgb>)>);

impl Symbols {
    /// The usual symbols, and one of our own for each meaning in `used` that they lack.
    pub fn new(maze: &Maze, used: impl Iterator<Item = Entry>) -> Self {
        let world = &*maze.scenery;
        let surface = |texture| {
            world.surfaces.iter().position(|&surface| surface == Surface { texture, tint: None }).unwrap_or(0) as u16
        };
        let usual = symbols().map(|(symbol, _, colour)| {
            let kind = Kind::of_letter(&symbol.to_lowercase());
            let meaning = match kind {
                None => Entry::Wall(surface(symbol.parse().ok())),
                Some(Kind::Start) => Entry::Start,
                Some(Kind::Door) => Entry::Door(surface(None)),
                Some(kind) => Entry::Thing(kind, sprite_list::of_kind(kind)),
            };
            (symbol, meaning, Some(colour))
        });
        let mut all: Vec<_> =
            ["", "0", "."].map(|symbol| (symbol.to_owned(), Entry::Floor, None)).into_iter().chain(usual).collect();
        all.push(("#".into(), all[3].1, all[3].2));
        for meaning in used {
            if !all.iter().any(|known| known.1 == meaning) {
                let (letter, colour) = match meaning {
                    Entry::Wall(surface) => {
                        ('w', world.art.palette.colour(world.art.surface_inks[usize::from(surface)]))
                    }
                    Entry::Door(surface) => {
                        ('d', world.art.palette.colour(world.art.surface_inks[usize::from(surface)]))
                    }
                    _ => ('t', Some(Rgb::hex(0xC583DE))),
                };
                all.push((
                    format!(
                        "{letter}{}",
                        all.iter().filter(|known| known.0.len() > 1 && known.0.starts_with(letter)).count() + 1
                    ),
                    meaning,
                    colour,
                ));
            }
        }
        Self(all)
    }

    pub fn of(&self, meaning: Entry) -> &str {
        self.0.iter().find(|known| known.1 == meaning).map_or("", |known| &known.0)
    }

    /// Puts a symbol in a cell as it would be typed.
    pub fn set(&self, page: &mut Page, at: At, meaning: Entry) {
        match (self.of(meaning), self.of(meaning).parse::<f64>()) {
            ("", _) => {}
            (_, Ok(number)) => page.set(at, number),
            (symbol, _) => page.set(at, symbol.to_owned()),
        }
    }

    /// A sheet with a row for each symbol and one more for any other, and a column for each of `fields`.
    pub fn table(&self, fields: &[(&str, &dyn Fn(Entry) -> f64)]) -> (Page, Lookup) {
        let mut page = Page::new(
            "Symbols",
            "What each symbol of the map means. The last row is for any other, which counts as floor.",
        );
        let rows = self.0.iter().map(|known| (&*known.0, known.1)).chain([("any other", Entry::Unknown)]);
        for (index, (symbol, meaning)) in rows.enumerate() {
            let at = At::new(TOP + 1, 0).plus(index, 0);
            page.set(at, symbol.to_owned());
            for (col, field) in (1..).zip(fields) {
                page.set(at.plus(0, col), field.1(meaning));
            }
        }
        for (label, col) in [("symbol", 0)].into_iter().chain(fields.iter().map(|field| field.0).zip(1..)) {
            page.label(At::new(TOP, col), label);
        }
        let at = At::new(TOP + 1, fields.len() as u32 + 2);
        page.label(At::new(TOP, at.col), "all, for searching");
        page.set(at, self.0.iter().map(|known| format!("|{:WIDTH$}", known.0.to_lowercase())).collect::<String>());
        let list =
            Text::atom(page.reference(Rect::cell(at), Anchor::Both), page.texts(Rect::cell(at)).values[0].clone());
        (page, Lookup { list, count: self.0.len() + 1 })
    }
}

pub struct Lookup {
    list: Text,
    /// Rows in the table.
    pub count: usize,
}

impl Lookup {
    /// The row of the table for what was typed.
    pub fn row(&self, typed: &Text) -> Num {
        let found = self.list.find(&text("|").and(typed.and(&*" ".repeat(WIDTH)).mid(1.0, WIDTH)));
        ((found + WIDTH) / (WIDTH + 1)).or_on_error(self.count)
    }
}
