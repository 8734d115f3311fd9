//! The cells of the first generation, held until the universe is built.

use rustc_hash::FxHashSet;

use crate::engine::life::Window;

/// A horizontal run of cells. The first and last are alive.
#[derive(Clone, Copy, Debug)]
struct Strip {
    x: i64,
    y: i64,
    /// The end of this strip in `Block::states`, and the start of the next.
    end: usize,
}

#[derive(Debug, Default)]
struct Block {
    strips: Vec<Strip>,
    states: Vec<u8>,
}

/// States per block. Fixed-size blocks are never reallocated and copied as the pattern grows.
const BLOCK_STATES: usize = 1 << 16;

#[derive(Debug, Default)]
pub struct Cells {
    blocks: Vec<Block>,
}

impl Cells {
    /// Adds a row of cells starting at `x`, `y`. Returns the bounds of the live ones.
    pub fn push(&mut self, x: i64, y: i64, states: &[u8]) -> Option<Window> {
        let is_alive = |&state: &u8| state != 0;
        let (first, last) = (states.iter().position(is_alive)?, states.iter().rposition(is_alive)?);
        let left = x + first as i64;
        if self.blocks.last().is_none_or(|block| block.states.len() + (last - first) >= BLOCK_STATES) {
            self.blocks.push(Block { strips: vec![], states: Vec::with_capacity(BLOCK_STATES) });
        }
        let block = self.blocks.last_mut()?;
        block.states.extend(&states[first..=last]);
        block.strips.push(Strip { x: left, y, end: block.states.len() });
        Some(Window { left, top: y, width: (last - first + 1) as i64, height: 1 })
    }

    pub fn append(&mut self, later: Self) {
        self.blocks.extend(later.blocks);
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn strips(&self) -> impl Iterator<Item = (i64, i64, &[u8])> {
        self.blocks.iter().flat_map(|Block { strips, states }| {
            let starts = [0].into_iter().chain(strips.iter().map(|strip| strip.end));
            strips.iter().zip(starts).map(|(strip, start)| (strip.x, strip.y, &states[start..strip.end]))
        })
    }

    fn windows(&self) -> impl Iterator<Item = Window> {
        self.strips().map(|(left, top, states)| Window { left, top, width: states.len() as i64, height: 1 })
    }

    pub fn bounds(&self) -> Option<Window> {
        self.windows().reduce(Window::union)
    }

    /// The number of square tiles of this `side` that the strips touch.
    pub fn tiles(&self, side: i64) -> usize {
        self.windows().flat_map(|window| window.tiles(side)).collect::<FxHashSet<_>>().len()
    }

    pub fn move_by(&mut self, across: i64, down: i64) {
        for strip in self.blocks.iter_mut().flat_map(|block| &mut block.strips) {
            strip.x += across;
            strip.y += down;
        }
    }
}
