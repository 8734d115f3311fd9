//! A binary partition of space, which gives segments in order from near to far, from wherever they are seen.

use std::ops::Range;

use glam::DVec2;

use super::bounds::Bounds;

/// An end this near a dividing line is on it.
const ON_LINE: f64 = 1e-9;
/// So many of the pieces' own lines are tried as the divider, besides one along each axis.
const LINES_TRIED: usize = 6;
/// Cutting a piece counts as so many pieces of imbalance.
const COST_OF_A_CUT: usize = 4;
/// Segments that cross each other everywhere would be cut without end.
const MAX_PIECES_EACH: usize = 32;
const MAX_DEPTH: usize = 128;

/// A part of a segment, or all of it.
#[derive(Clone, Copy)]
pub struct Piece {
    pub a: DVec2,
    pub b: DVec2,
    pub index: u32,
}

#[derive(Clone, Copy)]
struct Divider {
    through: DVec2,
    normal: DVec2,
}

struct Node {
    divider: Divider,
    /// Those that lie along it.
    pieces: Range<usize>,
    /// Ahead of it, and behind.
    halves: [Option<usize>; 2],
    bounds: Bounds,
}

#[derive(Default)]
pub struct Partition {
    /// The root is the last.
    nodes: Vec<Node>,
    pieces: Vec<Piece>,
}

pub trait Viewer {
    /// Whether anything in a box could still be seen.
    fn may_see(&self, bounds: Bounds) -> bool;
    fn meet(&mut self, piece: &Piece);
}

impl Divider {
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
        (ahead.max(behind) < pieces.len()).then(|| ahead.max(behind) + COST_OF_A_CUT * cuts / 2)
    }
}

impl Partition {
    /// None if the pieces cross each other too often.
    pub fn new(pieces: Vec<Piece>) -> Option<Self> {
        let (mut partition, mut room) = (Self::default(), MAX_PIECES_EACH * pieces.len());
        if !pieces.is_empty() {
            partition.add(pieces, 0, &mut room)?;
        }
        Some(partition)
    }

    /// Gives the new node. `room` is how many more cuts may be made.
    fn add(&mut self, pieces: Vec<Piece>, depth: usize, room: &mut usize) -> Option<usize> {
        let own = pieces.iter().step_by(pieces.len().div_ceil(LINES_TRIED)).map(Divider::along);
        let tried = own.chain([0, 1].map(|axis| Divider::across(axis, &pieces)));
        let costs = tried.filter_map(|divider| Some((divider.cost(&pieces)?, divider)));
        let (_, divider) = costs.min_by_key(|&(cost, _)| cost).filter(|_| depth < MAX_DEPTH)?;
        let bounds = Bounds::around(pieces.iter().flat_map(|piece| [piece.a, piece.b]));
        let (first, mut sides) = (self.pieces.len(), [vec![], vec![]]);
        for piece in pieces {
            match divider.offsets(&piece) {
                [0.0, 0.0] => self.pieces.push(piece),
                [a, b] if a * b >= 0.0 => sides[usize::from(a + b < 0.0)].push(piece),
                [a, b] => {
                    *room = room.checked_sub(1)?;
                    let cut = piece.a.lerp(piece.b, a / (a - b));
                    sides[usize::from(a < 0.0)].push(Piece { b: cut, ..piece });
                    sides[usize::from(b < 0.0)].push(Piece { a: cut, ..piece });
                }
            }
        }
        let (pieces, mut halves) = (first..self.pieces.len(), [None; 2]);
        for (half, side) in halves.iter_mut().zip(sides).filter(|(_, side)| !side.is_empty()) {
            *half = Some(self.add(side, depth + 1, room)?);
        }
        self.nodes.push(Node { divider, pieces, halves, bounds });
        Some(self.nodes.len() - 1)
    }

    /// Of two pieces that one ray `from` a place meets, the nearer comes first.
    #[inline(always)]
    pub fn walk(&self, from: DVec2, viewer: &mut impl Viewer) {
        // The nodes whose near half is being walked, each with its far half.
        let mut waiting: Vec<(&Node, Option<usize>)> = vec![];
        let mut next = self.nodes.len().checked_sub(1);
        loop {
            while let Some(node) = next.map(|index| &self.nodes[index]).filter(|node| viewer.may_see(node.bounds)) {
                let near = usize::from(node.divider.normal.dot(from - node.divider.through) < 0.0);
                waiting.push((node, node.halves[1 - near]));
                next = node.halves[near];
            }
            let Some((node, far)) = waiting.pop() else { return };
            for piece in &self.pieces[node.pieces.clone()] {
                viewer.meet(piece);
            }
            next = far;
        }
    }
}
