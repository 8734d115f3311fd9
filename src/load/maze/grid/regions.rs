//! Connected regions of a map's floor.

#[derive(Clone, Copy, Default)]
pub struct Region {
    pub cells: usize,
    /// Its first cell in reading order.
    pub first: usize,
    pub touches_edge: bool,
}

pub struct Regions {
    /// For each cell in reading order, its region.
    of_cell: Vec<Option<u32>>,
    regions: Vec<Region>,
}

impl Regions {
    /// Cells are indexed in reading order. `is_passage` is called for adjacent cells.
    pub fn new(
        width: usize,
        height: usize,
        is_floor: impl Fn(usize) -> bool,
        is_passage: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let mut of_cell = vec![None; width * height];
        let mut regions = vec![];
        for first in (0..of_cell.len()).filter(|&cell| is_floor(cell)) {
            if of_cell[first].is_some() {
                continue;
            }
            let number = Some(regions.len() as u32);
            of_cell[first] = number;
            let mut stack = vec![first];
            let mut cells = 0;
            let mut touches_edge = false;
            while let Some(cell) = stack.pop() {
                let (x, y) = (cell % width, cell / width);
                cells += 1;
                touches_edge |= x == 0 || y == 0 || x + 1 == width || y + 1 == height;
                for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                    let next = (x < width && y < height).then(|| y * width + x);
                    if let Some(next) =
                        next.filter(|&next| of_cell[next].is_none() && is_floor(next) && is_passage(cell, next))
                    {
                        of_cell[next] = number;
                        stack.push(next);
                    }
                }
            }
            regions.push(Region { cells, first, touches_edge });
        }
        Self { of_cell, regions }
    }

    pub fn largest(&self) -> Region {
        self.regions.iter().copied().max_by_key(|region| region.cells).unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = &Region> {
        self.regions.iter()
    }

    pub fn are_joined(&self, cell: usize, other: usize) -> bool {
        self.of_cell[cell] == self.of_cell[other]
    }
}
