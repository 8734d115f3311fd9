//! A random maze, as the symbols of a grid map.

use crate::util::random::Rng;

const WALL: u8 = b'1';
pub const FLOOR: u8 = b'.';

/// Rows of symbols. Both sides must be at least 3, and one at least 5. Places fewer monsters if there is no room.
///
/// Rooms lie at odd places and the walls between them are carved away along a tree, so every floor cell can be
/// reached and no 2×2 block is open. An even side leaves a wall two cells thick.
pub fn maze(width: usize, height: usize, monsters: usize, seed: u64) -> Vec<Vec<u8>> {
    let mut rng = Rng::new(seed);
    let mut rows = vec![vec![WALL; width]; height];
    let mut stack = vec![(1usize, 1usize)];
    let mut farthest = (0, (1, 1));
    rows[1][1] = FLOOR;
    while let Some(&(x, y)) = stack.last() {
        let rooms = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))];
        let mut closed = rooms.into_iter().filter(|&(x, y)| x < width - 1 && y < height - 1 && rows[y][x] == WALL);
        let choice = rng.below(closed.clone().count());
        let Some((next_x, next_y)) = closed.nth(choice) else {
            stack.pop();
            continue;
        };
        (rows[(y + next_y) / 2][(x + next_x) / 2], rows[next_y][next_x]) = (FLOOR, FLOOR);
        stack.push((next_x, next_y));
        farthest = farthest.max((stack.len(), (next_x, next_y)));
    }
    rows[1][1] = b'P';
    rows[farthest.1.1][farthest.1.0] = b'X';

    let mut free: Vec<(usize, usize)> = (0..height)
        .flat_map(|y| (0..width).map(move |x| (x, y)))
        .filter(|&(x, y)| monsters > 0 && rows[y][x] == FLOOR)
        .collect();
    // The cells round the start are used last, so that the game does not open with a fight.
    let mut near_start: Vec<(usize, usize)> = free.extract_if(.., |&mut (x, y)| x + y < 8).collect();
    let enemies = (0..monsters).map(|n| if n % 3 == 2 { b'i' } else { b'z' });
    for symbol in enemies.chain((0..monsters.div_ceil(2)).map(|n| if n % 3 == 2 { b'h' } else { b'a' })) {
        let pool = if free.is_empty() { &mut near_start } else { &mut free };
        if !pool.is_empty() {
            let (x, y) = pool.swap_remove(rng.below(pool.len()));
            rows[y][x] = symbol;
        }
    }
    // Each quarter has its own wall texture, and scattered torches, as landmarks.
    for (y, row) in rows.iter_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate().filter(|(_, cell)| **cell == WALL) {
            *cell = if (x + y) % 2 == 1 && rng.below(9) == 0 {
                b'7'
            } else {
                b"1246"[2 * x / width + 2 * (2 * y / height)]
            };
        }
    }
    rows
}
