//! Golly's macrocell files: a quadtree in which identical nodes are stored once.
//!
//! A few lines can describe more cells than fit in memory, so cells are counted before any node is expanded.

use super::{Pattern, SQUARE_SIDE};
use crate::engine::life::automata::MAX_STATES;
use crate::load::life::line::{MAX_COORDINATE, SourceLine};
use crate::problem::{Place, Result};
use crate::util::numbers::set_bits;

/// A node of level n is 2ⁿ cells a side. These are the levels of a two-state leaf and of a `SQUARE_SIDE` square.
const LEAF_LEVEL: u32 = 3;
const SQUARE_LEVEL: u32 = SQUARE_SIDE.ilog2();
/// With fewer levels than this, any node's coordinates fit in 128 bits.
const LEVELS: usize = 126;
const HELP: &str = "get a fresh copy, or save it again from Golly";

enum NodeContent {
    /// A bit for each of 8×8 cells in reading order.
    Leaf(u64),
    /// Quadrants, here and in `Nodes`, are in the order NW, NE, SW, SE.
    States([u8; 4]),
    Nodes([usize; 4]),
}

struct Node {
    level: u32,
    parts: NodeContent,
    alive: u64,
    /// The number of `SQUARE_SIDE` squares with a live cell.
    squares: u64,
}

pub fn read<'a>(pattern: &mut Pattern, lines: impl Iterator<Item = SourceLine<'a>>, file: &Place) -> Result<()> {
    // Node 0 is the empty node of any level.
    let mut nodes = vec![Node { level: 0, parts: NodeContent::Leaf(0), alive: 0, squares: 0 }];
    let mut last_line = None;
    for line in lines {
        if let Some(rule) = line.text.strip_prefix("#R") {
            pattern.set_rule(rule, &line);
        } else if line.text.starts_with("#FRAME") {
            return Err(line.wrong("this file holds a timeline of many patterns", "save one of them from Golly"));
        } else if !line.text.is_empty() && !line.text.starts_with(['#', '[']) {
            let node = if line.text.starts_with(['.', '*', '$']) { leaf(&line)? } else { branch(&line, &nodes)? };
            if let NodeContent::States(states) = node.parts {
                pattern.note_state(states.into_iter().max().unwrap_or(0), &line);
            }
            nodes.push(node);
            last_line = Some(line);
        }
    }
    let (Some(line), Some(root)) = (last_line, nodes.last()) else { return Ok(()) };
    check_all_used(&nodes, file)?;
    pattern.check_size(root.alive, root.squares, || file.clone())?;
    pattern.is_placed = true;
    // Golly has the south-east quarter start at 0, 1.
    let half = 1i128 << (root.level - 1);
    expand(pattern, &nodes, root, (-half, 1 - half), &line)
}

/// The last node must be the root. Any other unreferenced node means that the file is truncated.
fn check_all_used(nodes: &[Node], file: &Place) -> Result<()> {
    let mut is_used = vec![false; nodes.len()];
    for node in nodes {
        if let NodeContent::Nodes(parts) = node.parts {
            parts.into_iter().for_each(|part| is_used[part] = true);
        }
    }
    if is_used[1..nodes.len() - 1].contains(&false) { Err(file.damaged("the pattern is cut short")) } else { Ok(()) }
}

fn leaf(line: &SourceLine<'_>) -> Result<Node> {
    let mut bits = 0u64;
    for (y, row) in line.text.split('$').enumerate() {
        for (x, cell) in row.chars().enumerate() {
            if x.max(y) >= 8 || !".*".contains(cell) {
                return Err(line.wrong("this is no picture of 8x8 cells, in . and * and $", HELP));
            }
            bits |= u64::from(cell == '*') << (8 * y + x);
        }
    }
    Ok(Node { level: LEAF_LEVEL, parts: NodeContent::Leaf(bits), alive: bits.count_ones().into(), squares: 1 })
}

fn branch(line: &SourceLine<'_>, nodes: &[Node]) -> Result<Node> {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    let [level, quarters @ ..] =
        <[&str; 5]>::try_from(words).map_err(|_| line.wrong("a node has five numbers", HELP))?;
    let level = line.index(level, "a level", LEVELS)? as u32;
    let (what, end) = if level == 1 { ("a state", MAX_STATES) } else { ("a node", nodes.len()) };
    let mut parts = [0; 4];
    for (part, text) in parts.iter_mut().zip(quarters) {
        *part = line.index(text, what, end)?;
    }
    if level == 1 {
        let alive = parts.iter().filter(|&&state| state != 0).count() as u64;
        return Ok(Node { level, parts: NodeContent::States(parts.map(|state| state as u8)), alive, squares: 1 });
    }
    if level == 0 || parts.iter().any(|&part| part != 0 && nodes[part].level + 1 != level) {
        return Err(line.wrong("this node is not twice as wide as its parts", HELP));
    }
    let total = |of: fn(&Node) -> u64| parts.iter().map(|&part| of(&nodes[part])).fold(0, u64::saturating_add);
    let alive = total(|node| node.alive);
    let squares = if level <= SQUARE_LEVEL { alive.min(1) } else { total(|node| node.squares) };
    Ok(Node { level, parts: NodeContent::Nodes(parts), alive, squares })
}

/// Adds a node's cells to the pattern, one square at a time.
fn expand(
    pattern: &mut Pattern,
    nodes: &[Node],
    node: &Node,
    (x, y): (i128, i128),
    line: &SourceLine<'_>,
) -> Result<()> {
    const SIDE: usize = SQUARE_SIDE as usize;
    match node.parts {
        _ if node.alive == 0 => Ok(()),
        NodeContent::Nodes(parts) if node.level > SQUARE_LEVEL => (0..).zip(parts).try_for_each(|(quarter, part)| {
            let half = 1i128 << (node.level - 1);
            expand(pattern, nodes, &nodes[part], (x + quarter % 2 * half, y + quarter / 2 * half), line)
        }),
        _ if x.abs().max(y.abs()) > MAX_COORDINATE.into() => {
            Err(line.too_large("the distance of a cell", MAX_COORDINATE))
        }
        _ => {
            let mut square = [[0; SIDE]; SIDE];
            draw(nodes, node, &mut square, 0);
            (y as i64..).zip(square).try_for_each(|(y, row)| pattern.push(x as i64, y, &row, line))
        }
    }
}

fn draw<const WIDTH: usize>(nodes: &[Node], node: &Node, rows: &mut [[u8; WIDTH]], left: usize) {
    match node.parts {
        NodeContent::Leaf(bits) => set_bits(bits).for_each(|bit| rows[bit / 8][left + bit % 8] = 1),
        NodeContent::States(states) => {
            (0..4).for_each(|quarter| rows[quarter / 2][left + quarter % 2] = states[quarter])
        }
        NodeContent::Nodes(parts) => {
            let half = 1 << (node.level - 1);
            for (quarter, part) in parts.into_iter().enumerate() {
                draw(nodes, &nodes[part], &mut rows[quarter / 2 * half..], left + quarter % 2 * half);
            }
        }
    }
}
