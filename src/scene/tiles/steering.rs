//! What moves, keys and a tour mean in a tile world.

use std::collections::VecDeque;

use super::{TICKS_PER_TILE, Tiles, WAYS};
use crate::moves::{Action, Input, Move, Script, WALK_PER_TICK};
use crate::scene::Game;

impl Tiles {
    fn push_steps(&self, script: &mut Script, way: usize, tiles: u32) {
        let input = Input {
            forward: -WAYS[way][1] as f64 * WALK_PER_TICK,
            strafe: WAYS[way][0] as f64 * WALK_PER_TICK,
            ..Input::default()
        };
        (0..tiles).for_each(|_| {
            if self.world.is_still { script.push_whole_step(input) } else { script.push(input, TICKS_PER_TILE as u32) }
        });
    }
}

impl Game for Tiles {
    fn script(&self, moves: &[Move]) -> Script {
        let mut script = Script::default();
        for step in moves {
            let way = match step.action {
                Action::Back => 0,
                Action::Left | Action::StrafeLeft => 1,
                Action::Right | Action::StrafeRight => 2,
                Action::Forward => 3,
                _ => {
                    Script::of(&[*step]).inputs().for_each(|input| script.push(input, 1));
                    continue;
                }
            };
            let tiles = step.amount.unwrap_or(1.0);
            self.push_steps(
                &mut script,
                if tiles < 0.0 { 3 - way } else { way },
                tiles.abs().ceil().min(crate::limits::TICKS as f64 / 20.0) as u32,
            );
        }
        script
    }

    fn live_move(&self, action: Action) -> Move {
        Move::bare(if matches!(action, Action::Use | Action::Fire) { Action::PressUse } else { action })
    }

    /// To the farthest tile that can be reached without going through a door.
    fn tour(&self, most_ticks: u64) -> Script {
        let (mut came_by, mut waiting, mut last) =
            (std::collections::HashMap::from([(self.pos, None)]), VecDeque::from([self.pos]), self.pos);
        while let Some(pos) = waiting.pop_front().filter(|_| came_by.len() < 4_000_000) {
            last = pos;
            for (way, next) in (0..4).map(|way| (way, self.ahead(pos, way))) {
                if !came_by.contains_key(&next) && self.can_stand(next) && self.door_at(next).is_none() {
                    came_by.insert(next, Some(way));
                    waiting.push_back(next);
                }
            }
        }
        let back = std::iter::from_fn(|| came_by[&last].inspect(|&way| last = self.ahead(last, 3 - way)));
        let (ways, mut script): (Vec<usize>, _) = (back.collect(), Script::default());
        ways.iter().rev().for_each(|&way| self.push_steps(&mut script, way, 1));
        let mut cut = Script::default();
        script.inputs().take(most_ticks as usize).for_each(|input| cut.push(input, 1));
        cut
    }
}
