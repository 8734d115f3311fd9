//! Connected components of cells.

use super::{At, Rect};

/// One connected component: its bounding box and its number of cells.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub rect: Rect,
    pub marks: usize,
}

impl Block {
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { rect: self.rect.union(other.rect), marks: self.marks + other.marks }
    }
}

/// Extends the last horizontal run if `at` follows it, or else starts a new run.
pub fn add_to_runs(runs: &mut Vec<Rect>, at: At) {
    match runs.last_mut() {
        Some(run) if run.last.moved(0, 1) == Some(at) => run.last = at,
        _ => runs.push(Rect::cell(at)),
    }
}

/// The 8-connected components of `places`, which are in row-major order.
pub fn components(places: impl Iterator<Item = At>) -> Vec<Block> {
    let mut runs: Vec<Rect> = Vec::new();
    for at in places {
        add_to_runs(&mut runs, at);
    }
    let mut parent: Vec<usize> = (0..runs.len()).collect();
    let root = |parent: &mut Vec<usize>, mut run: usize| {
        while parent[run] != run {
            parent[run] = parent[parent[run]];
            run = parent[run];
        }
        run
    };
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while runs[above].last.plus(1, 1) < run.first {
            above += 1;
        }
        for other in (above..index).take_while(|&other| runs[other].first.plus(1, 0) <= run.last.plus(0, 1)) {
            let one = root(&mut parent, index);
            let two = root(&mut parent, other);
            parent[one.max(two)] = one.min(two);
        }
    }
    let mut blocks = Vec::<Block>::new();
    let mut block_of = vec![0; runs.len()];
    for (index, &run) in runs.iter().enumerate() {
        let first = root(&mut parent, index);
        if first == index {
            block_of[index] = blocks.len();
            blocks.push(Block { rect: run, marks: 0 });
        }
        let block = &mut blocks[block_of[first]];
        *block = block.union(Block { rect: run, marks: run.width() });
    }
    blocks
}
