//! Rectangles and runs of cells in a universe.

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub left: i64,
    pub top: i64,
    pub width: i64,
    pub height: i64,
}

impl Window {
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { left, top, width: right - left, height: bottom - top }
    }

    /// A window of another size with the same middle.
    pub fn resized(self, width: i64, height: i64) -> Self {
        Self {
            left: self.left + self.width / 2 - width / 2,
            top: self.top + self.height / 2 - height / 2,
            width,
            height,
        }
    }

    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    pub fn right(self) -> i64 {
        self.left + self.width
    }

    pub fn bottom(self) -> i64 {
        self.top + self.height
    }

    /// The cells that two windows share, if there are any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (width, height) = (self.right().min(other.right()) - left, self.bottom().min(other.bottom()) - top);
        (width > 0 && height > 0).then_some(Self { left, top, width, height })
    }

    pub fn union_opt(self, other: Option<Self>) -> Self {
        other.map_or(self, |other| self.union(other))
    }

    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Expanded by `cells` on each side.
    pub fn grown(self, cells: i64) -> Self {
        Self {
            left: self.left - cells,
            top: self.top - cells,
            width: self.width + 2 * cells,
            height: self.height + 2 * cells,
        }
    }

    /// A cell's row-major index in this window.
    pub fn index_of(self, x: i64, y: i64) -> usize {
        ((y - self.top) * self.width + x - self.left) as usize
    }

    pub fn cells(self) -> usize {
        (self.width * self.height) as usize
    }

    /// The tile at a row and column, in a grid of tiles of this `side`.
    pub fn of_tile((row, col): (i64, i64), side: i64) -> Self {
        Self { left: col * side, top: row * side, width: side, height: side }
    }

    /// The row and column of each tile that this window overlaps.
    pub fn tiles(self, side: i64) -> impl Iterator<Item = (i64, i64)> {
        let span = move |start: i64, end: i64| start.div_euclid(side)..=(end - 1).div_euclid(side);
        span(self.top, self.bottom()).flat_map(move |row| span(self.left, self.right()).map(move |col| (row, col)))
    }
}

/// A horizontal run of cells in one non-zero state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRun {
    pub x: i64,
    pub y: i64,
    pub length: i64,
    pub state: u8,
}
