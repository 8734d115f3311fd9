//! The `@TREE` of a `.rule` file.

use super::header::{RuleHeader, number_of_states};
use crate::engine::life::automata::Tree;
use crate::load::life::line::SourceLine;
use crate::problem::Result;

/// The order in which a tree tests the cells of a 3×3 block, for four neighbours and for eight.
const VON_NEUMANN: [usize; 5] = [1, 3, 5, 7, 4];
const MOORE: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];
const HELP: &str = "get a fresh copy, or make the tree again";

pub fn read<'a>(header: &RuleHeader<'_>, lines: impl Iterator<Item = SourceLine<'a>>) -> Result<Tree> {
    let (mut states, mut places) = (0, &[][..]);
    let mut depths: Vec<usize> = vec![];
    let mut branches = vec![];
    for line in lines {
        match line.text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("num_states", value)) if depths.is_empty() => states = number_of_states(value, &line)?,
            Some(("num_neighbors", "4")) => places = &VON_NEUMANN,
            Some(("num_neighbors", "8")) => places = &MOORE,
            Some(("num_nodes", _)) => {}
            None if states > 0 && !places.is_empty() => {
                let (depth, own) = read_node(&line, states, &depths)?;
                depths.push(depth);
                branches.extend(own);
            }
            _ => return Err(line.wrong("a tree starts with num_states, num_neighbors of 4 or 8, and num_nodes", HELP)),
        }
    }
    if depths.last() != Some(&places.len()) || places.is_empty() {
        return Err(header.start.wrong("the tree is cut short: its last node is not its root", HELP));
    }
    let root = (branches.len() - states) as u32;
    Ok(Tree { name: header.name.to_owned(), colours: header.colours(states), places, branches, root })
}

/// A node's depth and its branches. `depths` are those of the nodes before it.
fn read_node(line: &SourceLine<'_>, states: usize, depths: &[usize]) -> Result<(usize, Vec<u32>)> {
    let mut words = line.text.split_whitespace();
    let depth = line.index(words.next().unwrap_or_default(), "a depth", MOORE.len() + 1)?;
    let branch = |word: &str| {
        if depth == 1 {
            return Ok(line.index(word, "a state", states)? as u32);
        }
        let node = line.index(word, "a node", depths.len())?;
        if depths[node] + 1 != depth {
            return Err(line.wrong(format!("node {node} is not one less deep than this one"), HELP));
        }
        Ok((node * states) as u32)
    };
    let branches: Vec<u32> = words.map(branch).collect::<Result<_>>()?;
    if branches.len() != states {
        return Err(line.wrong(format!("a node has its depth and then {states} numbers"), HELP));
    }
    Ok((depth, branches))
}
