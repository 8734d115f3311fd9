//! Constant tables, which the engine indexes and formulas look up on a sheet.

use std::sync::Arc;

/// A list of numbers, indexed from 0. Its name is its header in a workbook.
#[derive(Clone)]
pub struct Column {
    pub name: &'static str,
    pub values: Arc<[i64]>,
}

impl Column {
    pub fn new(name: &'static str, values: impl IntoIterator<Item = i64>) -> Self {
        Self { name, values: values.into_iter().collect() }
    }

    /// Rules evaluate both sides of a choice, so any index gives a value.
    pub fn get(&self, index: i64) -> i64 {
        self.values.get(index as usize).copied().unwrap_or(0)
    }
}

/// A rectangle of numbers. In a workbook each row is one text, which takes far less room than a cell for each number.
#[derive(Clone)]
pub struct Raster {
    pub name: &'static str,
    pub width: usize,
    pub values: Arc<[u32]>,
}

impl Raster {
    pub fn new(name: &'static str, width: usize, values: impl Into<Arc<[u32]>>) -> Self {
        Self { name, width, values: values.into() }
    }

    /// Like [`Column::get`], any place gives a value.
    pub fn get(&self, x: i64, y: i64) -> i64 {
        self.values.get((y * self.width as i64 + x) as usize).map_or(0, |&value| value.into())
    }
}
