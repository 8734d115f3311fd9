//! The cells of a large drawing in text, at one byte each. As sparse cells they would take 24.

use std::ops::Range;

use super::{At, Cell, Rect};

/// Ragged rows of text ids, from A1. A cell with the id 0 is blank.
#[derive(Debug, Default)]
pub struct DenseCells {
    rows: Vec<Box<[u8]>>,
    count: usize,
}

fn cell(row: usize, col: usize, text: u8) -> Option<Cell> {
    (text != 0).then(|| Cell { at: At::new(row as u32, col as u32), text: text.into(), ..Cell::default() })
}

/// The indices from `first` to `last` that a list of `length` has.
fn clipped(first: u32, last: u32, length: usize) -> Range<usize> {
    let end = length.min((last as usize).saturating_add(1));
    end.min(first as usize)..end
}

impl DenseCells {
    pub fn push_row(&mut self, row: Box<[u8]>) {
        self.count += row.iter().filter(|&&text| text != 0).count();
        self.rows.push(row);
    }

    /// How many cells are not blank.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn get(&self, at: At) -> Option<Cell> {
        let (row, col) = (at.row as usize, at.col as usize);
        cell(row, col, *self.rows.get(row)?.get(col)?)
    }

    pub fn within(&self, Rect { first, last }: Rect) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        clipped(first.row, last.row, self.rows.len()).flat_map(move |row| {
            let cols = clipped(first.col, last.col, self.rows[row].len());
            cols.clone().zip(&self.rows[row][cols]).filter_map(move |(col, &text)| cell(row, col, text))
        })
    }
}
