//! Best-first search of any graph. With no priorities it is breadth-first; with costs, Dijkstra's or A*.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::util::cancel;

struct Node<V, P> {
    value: V,
    priority: P,
    /// The first node is its own parent.
    parent: u32,
    /// A better path to this node's key was found.
    is_superseded: bool,
}

/// Expands nodes by lowest priority, then by insertion order. The caller relaxes each node's neighbours.
pub struct Search<K, V, P = ()> {
    nodes: Vec<Node<V, P>>,
    /// None for a key that is blocked.
    best: FxHashMap<K, Option<u32>>,
    /// Nodes that come in order of priority skip the heap. In a breadth-first search that is all of them.
    in_order: VecDeque<u32>,
    out_of_order: BinaryHeap<Reverse<(P, u32)>>,
    current: u32,
}

impl<K: Hash + Eq, V: Copy, P: Ord + Copy> Search<K, V, P> {
    pub fn new(key: K, priority: P, value: V) -> Self {
        let (nodes, best, in_order, out_of_order, current) = Default::default();
        let mut search = Self { nodes, best, in_order, out_of_order, current };
        search.relax(key, priority, || Some(value));
        search
    }

    /// Adds a path from the current node to `key`, unless one as good is known. With no `value`, the key is blocked.
    pub fn relax(&mut self, key: K, priority: P, value: impl FnOnce() -> Option<V>) {
        let best = match self.best.entry(key) {
            Entry::Vacant(entry) => entry.insert(None),
            Entry::Occupied(entry) => match entry.get().map(|known| &mut self.nodes[known as usize]) {
                Some(known) if priority < known.priority => {
                    known.is_superseded = true;
                    entry.into_mut()
                }
                _ => return,
            },
        };
        let Some(value) = value() else { return };
        let index = self.nodes.len() as u32;
        *best = Some(index);
        if self.in_order.back().is_none_or(|&last| self.nodes[last as usize].priority <= priority) {
            self.in_order.push_back(index);
        } else {
            self.out_of_order.push(Reverse((priority, index)));
        }
        self.nodes.push(Node { value, priority, parent: self.current, is_superseded: false });
    }

    /// Makes the next node current.
    pub fn advance(&mut self) -> Option<V> {
        cancel::check();
        loop {
            let queued = self.in_order.front().map(|&index| (self.nodes[index as usize].priority, index));
            let index = match self.out_of_order.peek() {
                Some(&Reverse(top)) if queued.is_none_or(|queued| top < queued) => self.out_of_order.pop()?.0.1,
                _ => self.in_order.pop_front()?,
            };
            if !self.nodes[index as usize].is_superseded {
                self.current = index;
                return Some(self.current());
            }
        }
    }

    pub fn current(&self) -> V {
        self.nodes[self.current as usize].value
    }

    /// From the current node back to the first.
    pub fn path_back(&self) -> impl Iterator<Item = V> {
        let parent = |&index: &u32| (index > 0).then(|| self.nodes[index as usize].parent);
        std::iter::successors(Some(self.current), parent).map(|index| self.nodes[index as usize].value)
    }

    pub fn parent_of(&self, key: &K) -> Option<V> {
        Some(self.nodes[self.node(key)?.parent as usize].value)
    }

    pub fn priority_of(&self, key: &K) -> Option<P> {
        Some(self.node(key)?.priority)
    }

    /// How many keys have been seen, blocked or not.
    pub fn key_count(&self) -> usize {
        self.best.len()
    }

    fn node(&self, key: &K) -> Option<&Node<V, P>> {
        Some(&self.nodes[(*self.best.get(key)?)? as usize])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(200))]

        #[test]
        fn costs_are_those_of_bellman_and_ford(edges in prop::collection::vec((0..9usize, 0..9usize, 0..9u32), 0..40)) {
            let mut wanted = [u32::MAX; 9];
            wanted[0] = 0;
            for &(from, to, cost) in edges.iter().cycle().take(9 * edges.len()) {
                wanted[to] = wanted[to].min(wanted[from].saturating_add(cost));
            }
            let (mut search, mut found) = (Search::new(0, 0, (0, 0)), [u32::MAX; 9]);
            while let Some((here, _)) = search.advance() {
                prop_assert_eq!(found[here], u32::MAX);
                found[here] = search.path_back().map(|(_, cost)| cost).sum();
                for &(_, to, cost) in edges.iter().filter(|edge| edge.0 == here) {
                    search.relax(to, found[here] + cost, || Some((to, cost)));
                }
            }
            prop_assert_eq!(found, wanted);
        }
    }
}
