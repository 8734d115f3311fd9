//! The HUD, as a text for each row of the screen, with a character for each cell.

use std::collections::BTreeMap;

use crate::book::{At, Rect};
use crate::engine::hud::{Hud, Readout, Series, Stamp};
use crate::expr::integer::{IntExpr, Pool};
use crate::expr::{Num, Range, Text};
use crate::formulas::emitter::CellEmitter;
use crate::formulas::flipbook::spelt;
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};
use crate::schema::FIRST_CHARACTER;

pub struct Overlay {
    pub sheets: [FormulaSheet; 3],
    /// Each row's text, and 1 if any of it is opaque.
    rows: Vec<(Text, Num)>,
}

/// A series of HUD pictures: a sheet row for each picture, and a cell for each of its lines.
struct Strips {
    cells: Range<String>,
    /// For each line below a stamp's top, whether any picture covers it.
    used: Vec<bool>,
}

impl Strips {
    fn new(sheet: &mut FormulaSheet, corner: At, hud: &Hud<'_>, series: Series) -> Self {
        let mut used = vec![false; hud.size.height()];
        sheet.label(corner, &format!("{series:?}"));
        for number in 1..=hud.count(series) {
            let (picture, down) = hud.picture(series, number);
            for (y, row) in (down as usize..used.len()).zip(picture.rows()) {
                sheet.set(corner.plus(number as usize, y), spelt(row));
                used[y] = true;
            }
        }
        // With a spare row and column, it is never a single cell.
        let cells = Rect::sized(corner.plus(1, 0), used.len() + 1, hud.count(series) as usize + 1);
        Self { cells: sheet.texts(cells), used }
    }
}

impl Overlay {
    pub fn new<'a>(pool: &'a Pool, hud: &Hud<'_>, readout: &Readout<IntExpr<'a>>) -> Self {
        let mut stamps_sheet =
            FormulaSheet::new("Stamps", "Which of the HUD's pictures show, from the back; 0 is none.");
        let stamps = hud.stamps(&mut CellEmitter { pool, sink: &mut stamps_sheet }, readout);
        let about = "The HUD's pictures, a row each. A cell is one line, and a character one colour: ? is transparent, and @ is colour 1.";
        let mut strips_sheet = FormulaSheet::new("Strips", about);
        let mut strips = BTreeMap::new();
        let mut corner = At::new(TOP, 0);
        for stamp in &stamps {
            strips.entry(stamp.series).or_insert_with(|| {
                let own = Strips::new(&mut strips_sheet, corner, hud, stamp.series);
                corner = corner.plus(own.cells.height() + 1, 0);
                own
            });
        }

        let mut sheet =
            FormulaSheet::new("Overlay", "A row for each line of the screen, on which each stamp in turn is laid.");
        let transparent = spelt(&[0]);
        let blank = stamps_sheet.constant("a blank line", 3, transparent.repeat(hud.size.width()));
        let rows = (0..hud.size.height()).map(|y| {
            let mut at = At::new(TOP, 2).plus(y, 0);
            let mut line = blank.clone();
            for Stamp { series, number, left, top } in &stamps {
                let Strips { cells, used } = &strips[series];
                let Some(down) = usize::try_from(y as i64 - top).ok().filter(|&down| used.get(down) == Some(&true))
                else {
                    continue;
                };
                let stamped = line.replace_at(&(*left + 1).expr(), &cells.at(number.expr(), down + 1));
                line = sheet.put(at, number.expr().is(0.0).choose(line, stamped), Anchor::Column);
                at = at.plus(0, 1);
            }
            let line = sheet.put(At::new(at.row, 0), line, Anchor::Column);
            let is_painted = sheet.put(At::new(at.row, 1), line.without(&transparent).length().sign(), Anchor::Column);
            (line, is_painted)
        });
        Self { rows: rows.collect(), sheets: [stamps_sheet, strips_sheet, sheet] }
    }

    /// The HUD's colour at a cell, or `behind` where the HUD is transparent.
    pub fn over(&self, x: usize, y: usize, behind: Num) -> Num {
        let (line, is_painted) = &self.rows[y];
        let code = line.mid(x + 1, 1.0).code();
        let first = f64::from(FIRST_CHARACTER);
        is_painted.is(1.0).and(&code.above(first)).then(&code - first, behind)
    }
}
