//! A map that a program builds.

use std::sync::Arc;

use super::job::{BuiltInput, Job};
use crate::book::model::{Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::engine::maze::Letter;
use crate::engine::maze::art::walls::WALLS;
use crate::engine::maze::level::Kind;
use crate::pixel::Size;
use crate::problem::{Problem, Result, quoted};
use crate::schema::LEGEND;

const FLOOR: &str = "";
/// What messages call the map.
const NAME: &str = "map";

/// A map of square cells, built in code.
///
/// ```
/// use sheetcast::{GridMap, Size};
///
/// let mut map = GridMap::room(Size::new(8, 5)?);
/// map.put(1, 2, "start")?.put(6, 2, "exit")?;
/// let mut game = map.job().set("heading", "E")?.session()?;
/// game.play("forward 5")?;
/// assert_eq!(game.number("won"), Some(1.0));
/// # Ok::<(), sheetcast::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridMap {
    size: Size,
    /// Each cell as it would be typed.
    symbols: Vec<&'static str>,
}

const WALL_SYMBOLS: [&str; WALLS.len()] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

impl GridMap {
    /// A floor with a wall round it, which is part of the `size`.
    pub fn room(size: Size) -> Self {
        let (width, height) = (size.width(), size.height());
        let symbol = |index: usize| {
            let (x, y) = (index % width, index / width);
            if x == 0 || y == 0 || x == width - 1 || y == height - 1 { WALL_SYMBOLS[0] } else { FLOOR }
        };
        Self { size, symbols: (0..size.cells()).map(symbol).collect() }
    }

    /// Fills a cell, counted from 0,0 at the top left. `what` is `floor`, `wall`, a built-in wall from `1` to `9`,
    /// `start`, `door`, `exit`, `medkit`, `ammo`, `shotgun`, `barrel`, `imp` or `zombie`. A second `start` moves the first.
    ///
    /// Fails for any other word, and for a cell that is off the map.
    pub fn put(&mut self, x: usize, y: usize, what: &str) -> Result<&mut Self> {
        if x >= self.size.width() || y >= self.size.height() {
            return Err(Problem::call(format!("{x},{y} is off a map of {}", self.size), "count cells from 0"));
        }
        let kind = Kind::of_word(what);
        let symbol = match kind {
            Some(Kind::Wall) => Some(WALL_SYMBOLS[0]),
            Some(kind) => symbol_of(kind),
            None => WALL_SYMBOLS.into_iter().find(|&symbol| symbol == what),
        };
        let Some(symbol) = symbol else {
            let help = "give floor, wall, 1 to 9, start, door, exit, an item, a barrel or a monster";
            return Err(Problem::call(format!("a map cannot hold {}", quoted(what)), help));
        };
        if kind == Some(Kind::Start)
            && let Some(earlier) = self.symbols.iter_mut().find(|own| **own == symbol)
        {
            *earlier = FLOOR;
        }
        self.symbols[y * self.size.width() + x] = symbol;
        Ok(self)
    }

    /// An `export` of the map as it is now. Give it settings, and then write it or start a [`session`](Job::session).
    ///
    /// The job fails if the map has no wall, or nowhere to stand. Its messages name cell 0,0 as `MAP!A1`.
    pub fn job(&self) -> Job {
        let range = Rect::sized(At::default(), self.size.width(), self.size.height());
        let mut job = Job::export(NAME);
        job.built_input = Some(BuiltInput::Workbook(Arc::new(self.workbook())));
        job.set("as", "grid").and_then(|job| job.set("range", range)).expect("both are settings")
    }

    /// The map, and a legend of every symbol, so that nothing is left to guess.
    fn workbook(&self) -> Workbook {
        let mut map = Worksheet::new("MAP");
        for (row, symbols) in (0..).zip(self.symbols.chunks(self.size.width())) {
            map.set_row(At::new(row, 0), symbols.iter().copied());
        }
        let walls = WALL_SYMBOLS.into_iter().map(|symbol| (symbol, Kind::Wall));
        let others = Kind::all().filter(|&kind| kind != Kind::Floor).filter_map(|kind| Some((symbol_of(kind)?, kind)));
        let mut legend = Worksheet::with_headers(LEGEND.sheet, &LEGEND.columns[..2]);
        for (row, (symbol, kind)) in (1..).zip(walls.chain(others)) {
            legend.set_row(At::new(row, 0), [symbol, kind.name()]);
        }
        Workbook::of([map, legend])
    }
}

/// None for a wall, which has several, and for scenery, which needs a picture.
fn symbol_of(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Floor => Some(FLOOR),
        Kind::Monster(_) => Some(kind.name()),
        _ => Letter::all().find(|letter| letter.kind == kind).map(|letter| letter.text),
    }
}
