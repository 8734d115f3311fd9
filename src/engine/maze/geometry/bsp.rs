//! A binary partition of space, which gives segments in order from near to far, from wherever they are seen.

use std::ops::Range;

use glam::DVec2;

use super::bounds::Bounds;

/// An end this near a dividing line is on it.
const ON_LINE: f64 = 1e-9;
/// So many of the pieces' own lines are tried as the divider, besides one along each axis.
const CANDIDATE_SPLITTERS: usize = 6;
/// Cutting a piece counts as so many pieces of imbalance.
const SPLIT_COST: usize = 4;
/// Segments that cross each other everywhere would be cut without end.
const MAX_SPLITS_PER_EDGE: usize = 32;
const MAX_DEPTH: usize = 128;

/// A part of a segment, or all of it.
#[derive(Clone, Copy)]
pub struct Piece {
    pub a: DVec2,
    pub b: DVec2,
    pub index: u32,
}

#[derive(Clone, Copy)]
struct Splitter {
    through: DVec2,
    normal: DVec2,
}

struct Node {
    splitter: Splitter,
    /// Those that lie along it.
    pieces: Range<usize>,
    /// Ahead of it, and behind.
    children: [Option<usize>; 2],
    bounds: Bounds,
}

#[derive(Default)]
pub struct Bsp {
    /// The root is the last.
    nodes: Vec<Node>,
    pieces: Vec<Piece>,
}

pub trait BspVisitor {
    /// Whether anything in a box could still be seen.
    fn may_see(&self, bounds: Bounds) -> bool;
    fn visit(&mut self, piece: &Piece);
}

impl Splitter {
    fn along(piece: &Piece) -> Self {
        Self { through: piece.a, normal: (piece.b - piece.a).perp().normalize_or(DVec2::X) }
    }

    /// Through the middle one of the pieces' ends.
    fn across(axis: usize, pieces: &[Piece]) -> Self {
        let mut ends: Vec<DVec2> = pieces.iter().map(|piece| piece.a).collect();
        let through = *ends.select_nth_unstable_by(pieces.len() / 2, |a, b| a[axis].total_cmp(&b[axis])).1;
        Self { through: DVec2::AXES[axis] * through[axis], normal: DVec2::AXES[axis] }
    }

    /// How far ahead a piece's ends are.
    fn offsets(self, piece: &Piece) -> [f64; 2] {
        [piece.a, piece.b]
            .map(|end| self.normal.dot(end - self.through))
            .map(|far| if far.abs() < ON_LINE { 0.0 } else { far })
    }

    /// None if it would leave all the pieces on one side.
    fn cost(self, pieces: &[Piece]) -> Option<usize> {
        let (mut ahead, mut behind, mut cuts) = (0usize, 0usize, 0);
        for [a, b] in pieces.iter().map(|piece| self.offsets(piece)) {
            ahead += usize::from(a.max(b) > 0.0);
            behind += usize::from(a.min(b) < 0.0);
            cuts += usize::from(a * b < 0.0);
        }
        (ahead.max(behind) < pieces.len()).then(|| ahead.max(behind) + SPLIT_COST * cuts / 2)
    }
}

impl Bsp {
    /// None if the pieces cross each other too often.
    pub fn new(pieces: Vec<Piece>) -> Option<Self> {
        let (mut bsp, mut budget) = (Self::default(), MAX_SPLITS_PER_EDGE * pieces.len());
        if !pieces.is_empty() {
            bsp.add(pieces, 0, &mut budget)?;
        }
        Some(bsp)
    }

    /// Gives the new node. `budget` is how many more cuts may be made.
    fn add(&mut self, pieces: Vec<Piece>, depth: usize, budget: &mut usize) -> Option<usize> {
        let own = pieces.iter().step_by(pieces.len().div_ceil(CANDIDATE_SPLITTERS)).map(Splitter::along);
        let tried = own.chain([0, 1].map(|axis| Splitter::across(axis, &pieces)));
        let costs = tried.filter_map(|splitter| Some((splitter.cost(&pieces)?, splitter)));
        let (_, splitter) = costs.min_by_key(|&(cost, _)| cost).filter(|_| depth < MAX_DEPTH)?;
        let bounds = Bounds::around(pieces.iter().flat_map(|piece| [piece.a, piece.b]));
        let (first, mut sides) = (self.pieces.len(), [vec![], vec![]]);
        for piece in pieces {
            match splitter.offsets(&piece) {
                [0.0, 0.0] => self.pieces.push(piece),
                [a, b] if a * b >= 0.0 => sides[usize::from(a + b < 0.0)].push(piece),
                [a, b] => {
                    *budget = budget.checked_sub(1)?;
                    let cut = piece.a.lerp(piece.b, a / (a - b));
                    sides[usize::from(a < 0.0)].push(Piece { b: cut, ..piece });
                    sides[usize::from(b < 0.0)].push(Piece { a: cut, ..piece });
                }
            }
        }
        let (pieces, mut children) = (first..self.pieces.len(), [None; 2]);
        for (child, side) in children.iter_mut().zip(sides).filter(|(_, side)| !side.is_empty()) {
            *child = Some(self.add(side, depth + 1, budget)?);
        }
        self.nodes.push(Node { splitter, pieces, children, bounds });
        Some(self.nodes.len() - 1)
    }

    /// Of two pieces that one ray `from` a place meets, the nearer comes first.
    #[inline(always)]
    pub fn walk(&self, from: DVec2, visitor: &mut impl BspVisitor) {
        // The nodes whose near half is being walked, each with its far half.
        let mut stack: Vec<(&Node, Option<usize>)> = vec![];
        let mut next = self.nodes.len().checked_sub(1);
        loop {
            while let Some(node) = next.map(|index| &self.nodes[index]).filter(|node| visitor.may_see(node.bounds)) {
                let near = usize::from(node.splitter.normal.dot(from - node.splitter.through) < 0.0);
                stack.push((node, node.children[1 - near]));
                next = node.children[near];
            }
            let Some((node, far)) = stack.pop() else { return };
            for piece in &self.pieces[node.pieces.clone()] {
                visitor.visit(piece);
            }
            next = far;
        }
    }
}
