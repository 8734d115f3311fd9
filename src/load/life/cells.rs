//! The cells of a first generation, before there is a universe to put them in.

use rustc_hash::FxHashSet;

use crate::engine::life::Window;

/// Cells rightwards from a place. The first and the last are not dead.
#[derive(Clone, Copy, Debug)]
struct Strip {
    x: i64,
    y: i64,
    /// Where its states end, and those of the next strip start.
    end: usize,
}

#[derive(Debug, Default)]
struct Block {
    strips: Vec<Strip>,
    states: Vec<u8>,
}

/// So many states fill a block. Memory that is taken in such pieces is never copied to make it longer.
const BLOCK_STATES: usize = 1 << 16;

#[derive(Debug, Default)]
pub struct Cells {
    blocks: Vec<Block>,
}

impl Cells {
    /// Adds cells rightwards from a place, and gives the window round those that are not dead.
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

    /// How many tiles of a `side` they are in.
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
