//! A tile world as a scene: what moves, keys and a tour mean in it.

use std::collections::{HashMap, VecDeque};

use super::state::{TICKS_PER_TILE, Tiles, WAYS, opposite};
use crate::engine::moves::{Action, Input, Move, Script, WALK_PER_TICK};
use crate::engine::{Game, Scene, Tour, TourEnd};
use crate::pixel::{Frame, Palette};
use crate::util::limits;

/// A tour's search stops at this many places, which bounds its memory.
const MAX_PLACES: usize = 4_000_000;

impl Scene for Tiles {
    fn palette(&self) -> Palette {
        self.world.palette.clone()
    }

    fn step(&mut self, input: Input) {
        self.tick(input);
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_view(frame);
    }
}

impl Tiles {
    fn push_steps(&self, script: &mut Script, way: usize, tiles: u32) {
        let [across, down] = WAYS[way];
        let input =
            Input { forward: -down as f64 * WALK_PER_TICK, strafe: across as f64 * WALK_PER_TICK, ..Input::default() };
        for _ in 0..tiles {
            if self.world.is_still { script.push_whole_step(input) } else { script.push(input, TICKS_PER_TILE as u32) }
        }
    }

    /// The steps to the farthest tile that can be reached without going through a door.
    fn ways_to_farthest(&self) -> Vec<usize> {
        let mut came_by = HashMap::from([(self.pos, None)]);
        let mut waiting = VecDeque::from([self.pos]);
        let mut farthest = self.pos;
        while let Some(pos) = waiting.pop_front().filter(|_| came_by.len() < MAX_PLACES) {
            farthest = pos;
            for way in 0..WAYS.len() {
                let next = self.ahead(pos, way);
                if !came_by.contains_key(&next) && self.can_stand(next) && self.door_at(next).is_none() {
                    came_by.insert(next, Some(way));
                    waiting.push_back(next);
                }
            }
        }
        let mut ways = vec![];
        let mut pos = farthest;
        while let Some(way) = came_by[&pos] {
            ways.push(way);
            pos = self.ahead(pos, opposite(way));
        }
        ways.reverse();
        ways
    }
}

impl Game for Tiles {
    fn own_script(&self, moves: &[Move]) -> Script {
        let mut script = Script::default();
        for step in moves {
            let way = match step.action {
                Action::Back => 0,
                Action::Left | Action::StrafeLeft => 1,
                Action::Right | Action::StrafeRight => 2,
                Action::Forward => 3,
                _ => {
                    script.extend(Script::of(&[*step]).inputs());
                    continue;
                }
            };
            let tiles = step.amount.unwrap_or(1.0);
            let count = tiles.abs().ceil().min(limits::TICKS as f64 / TICKS_PER_TILE as f64) as u32;
            self.push_steps(&mut script, if tiles < 0.0 { opposite(way) } else { way }, count);
        }
        script
    }

    fn live_move(&self, action: Action) -> Move {
        Move::bare(if matches!(action, Action::Use | Action::Fire) { Action::PressUse } else { action })
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        let mut whole = Script::default();
        for way in self.ways_to_farthest() {
            self.push_steps(&mut whole, way, 1);
        }
        let end = if whole.ticks() > max_ticks { TourEnd::OutOfTime } else { TourEnd::Farthest };
        Tour { script: whole.cut(max_ticks), end, keys: None }
    }

    fn draw_map(&self, frame: &mut Frame) {
        self.world.draw_map(frame, self.map, self.pos);
    }
}
