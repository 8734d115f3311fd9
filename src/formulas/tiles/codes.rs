//! The sheet `Codes`: the map's tile codes, and other layers of the same size below them.

use crate::book::{At, Rect};
use crate::expr::{Num, Range, Text, Truth, any, num};
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};

/// A code is its texture times this, and 1 more if it can be walked on.
pub const PER_TEXTURE: usize = 10;
/// The padding round the map: one tile for sprites that hang over its edge, and one that is always empty.
pub const RING: usize = 2;

pub const NO_CODE_HINT: &str = ": this is no code. 0121 is texture 12, to walk on; 0120 stops you.";

/// The code in a cell of a `map`, counted from 1: 0 for a blank, and −1 for what is no number.
pub fn code_in(map: &Range<String>, row: usize, col: usize) -> Num {
    map.typed(row, col).is("").then(0.0, map.typed_number(row, col, -1.0).int())
}

pub struct Codes {
    pub sheet: FormulaSheet,
    /// −1 for a cell that holds no number.
    pub code: Range<f64>,
}

impl Codes {
    pub fn new(map: &Range<String>) -> Self {
        let about = "The map with a ring of nothing round it: each tile's code, and where its sprites are on Figures.";
        let mut sheet = FormulaSheet::new("Codes", about);
        let (width, height) = (map.width + 2 * RING, map.height() + 2 * RING);
        let code = sheet.block("code", corner(0, height), (width, height), |x, y| {
            if !(RING..width - RING).contains(&x) || !(RING..height - RING).contains(&y) {
                return num(0.0);
            }
            code_in(map, y + 1 - RING, x + 1 - RING)
        });
        Self { sheet, code }
    }

    /// A status hint that names the first cell whose code is invalid for this many `textures`.
    pub fn hint(&mut self, sheet: &MapSheet, textures: usize) -> (Truth, Text) {
        let (width, height) = (self.code.width, self.code.height());
        let cells = Rect::sized(corner(0, height).plus(1, 0), width, height);
        let codes: Vec<Num> = cells.places().map(|at| self.sheet.number(at, Anchor::Neither)).collect();
        let wrong =
            self.sheet.block("the numbers of the cells with no code", corner(2, height), (width, height), |x, y| {
                let code = &codes[y * width + x];
                any([code.below(0.0), code.at_least((textures + 1) * PER_TEXTURE)]).then(y * width + x, width * height)
            });
        let first = self.sheet.put(corner(3, height), wrong.min(), Anchor::Both);
        let cell = [first.modulo(width) - RING, (&first / width).int() - RING];
        (first.below(width * height), sheet.locate(&cell).and(NO_CODE_HINT))
    }

    /// Adds a second layer, from a function of a tile's *x* and *y*.
    pub fn add_map(&mut self, label: &str, of_tile: impl Fn(i64, i64) -> Num) -> Range<f64> {
        let size = (self.code.width, self.code.height());
        self.sheet.block(label, corner(1, size.1), size, |x, y| of_tile(x as i64 - RING as i64, y as i64 - RING as i64))
    }
}

/// Where the label of one of the maps is. A blank row follows each.
fn corner(index: usize, height: usize) -> At {
    At::new(TOP, 0).plus(index * (height + 2), 0)
}
