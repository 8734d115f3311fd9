//! A BSP tree, which orders segments front to back from any viewpoint.

use std::ops::Range;

use glam::DVec2;

use super::bounds::Bounds;
use super::spatial_grid::Edge;

/// An endpoint this near a splitter is on it.
const ON_LINE: f64 = 1e-9;
/// How many of the edges' own lines are tried as the splitter, besides one along each axis.
const CANDIDATE_SPLITTERS: usize = 6;
/// The cost of splitting an edge, relative to one edge of imbalance.
const SPLIT_COST: usize = 4;
/// Without a limit, segments that all cross each other would be split endlessly.
const MAX_SPLITS_PER_EDGE: usize = 32;
const MAX_DEPTH: usize = 128;

#[derive(Clone, Copy)]
struct Splitter {
    through: DVec2,
    normal: DVec2,
}

#[derive(Clone)]
struct Node {
    splitter: Splitter,
    /// The edges that lie on the splitter.
    edges: Range<usize>,
    /// Front and back.
    children: [Option<usize>; 2],
    bounds: Bounds,
}

#[derive(Clone, Default)]
pub struct Bsp {
    /// The root is last.
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

pub trait BspVisitor {
    /// Whether anything in a box could still be seen.
    fn may_see(&self, bounds: Bounds) -> bool;
    fn visit(&mut self, edge: &Edge);
}

impl Splitter {
    fn along(edge: &Edge) -> Self {
        Self { through: edge.a, normal: (edge.b - edge.a).perp().normalize_or(DVec2::X) }
    }

    /// An axis-aligned splitter through the median endpoint.
    fn across(axis: usize, edges: &[Edge]) -> Self {
        let mut ends: Vec<DVec2> = edges.iter().map(|edge| edge.a).collect();
        let through = *ends.select_nth_unstable_by(edges.len() / 2, |a, b| a[axis].total_cmp(&b[axis])).1;
        Self { through: DVec2::AXES[axis] * through[axis], normal: DVec2::AXES[axis] }
    }

    /// The signed distances of an edge's endpoints.
    fn offsets(self, edge: &Edge) -> [f64; 2] {
        [edge.a, edge.b]
            .map(|end| self.normal.dot(end - self.through))
            .map(|far| if far.abs() < ON_LINE { 0.0 } else { far })
    }

    /// None if every edge would be on one side.
    fn cost(self, edges: &[Edge]) -> Option<usize> {
        let (mut ahead, mut behind, mut cuts) = (0usize, 0usize, 0);
        for [a, b] in edges.iter().map(|edge| self.offsets(edge)) {
            ahead += usize::from(a.max(b) > 0.0);
            behind += usize::from(a.min(b) < 0.0);
            cuts += usize::from(a * b < 0.0);
        }
        (ahead.max(behind) < edges.len()).then(|| ahead.max(behind) + SPLIT_COST * cuts / 2)
    }
}

impl Bsp {
    /// None if the edges cross each other too often.
    pub fn new(edges: Vec<Edge>) -> Option<Self> {
        let (mut bsp, mut budget) = (Self::default(), MAX_SPLITS_PER_EDGE * edges.len());
        if !edges.is_empty() {
            bsp.add(edges, 0, &mut budget)?;
        }
        Some(bsp)
    }

    /// Returns the new node's index. `budget` is how many more splits are allowed.
    fn add(&mut self, edges: Vec<Edge>, depth: usize, budget: &mut usize) -> Option<usize> {
        let own = edges.iter().step_by(edges.len().div_ceil(CANDIDATE_SPLITTERS)).map(Splitter::along);
        let tried = own.chain([0, 1].map(|axis| Splitter::across(axis, &edges)));
        let costs = tried.filter_map(|splitter| Some((splitter.cost(&edges)?, splitter)));
        let (_, splitter) = costs.min_by_key(|&(cost, _)| cost).filter(|_| depth < MAX_DEPTH)?;
        let bounds = Bounds::around(edges.iter().flat_map(|edge| [edge.a, edge.b]));
        let (first, mut sides) = (self.edges.len(), [vec![], vec![]]);
        for edge in edges {
            match splitter.offsets(&edge) {
                [0.0, 0.0] => self.edges.push(edge),
                [a, b] if a * b >= 0.0 => sides[usize::from(a + b < 0.0)].push(edge),
                [a, b] => {
                    *budget = budget.checked_sub(1)?;
                    let cut = edge.a.lerp(edge.b, a / (a - b));
                    sides[usize::from(a < 0.0)].push(Edge { b: cut, ..edge });
                    sides[usize::from(b < 0.0)].push(Edge { a: cut, ..edge });
                }
            }
        }
        let (edges, mut children) = (first..self.edges.len(), [None; 2]);
        for (child, side) in children.iter_mut().zip(sides).filter(|(_, side)| !side.is_empty()) {
            *child = Some(self.add(side, depth + 1, budget)?);
        }
        self.nodes.push(Node { splitter, edges, children, bounds });
        Some(self.nodes.len() - 1)
    }

    /// Visits the edges front to back, as seen `from` a point.
    #[inline(always)]
    pub fn walk(&self, from: DVec2, visitor: &mut impl BspVisitor) {
        // The nodes whose near child is being visited, each with its far child.
        let mut stack: Vec<(&Node, Option<usize>)> = vec![];
        let mut next = self.nodes.len().checked_sub(1);
        loop {
            while let Some(node) = next.map(|index| &self.nodes[index]).filter(|node| visitor.may_see(node.bounds)) {
                let near = usize::from(node.splitter.normal.dot(from - node.splitter.through) < 0.0);
                stack.push((node, node.children[1 - near]));
                next = node.children[near];
            }
            let Some((node, far)) = stack.pop() else { return };
            for edge in &self.edges[node.edges.clone()] {
                visitor.visit(edge);
            }
            next = far;
        }
    }
}
