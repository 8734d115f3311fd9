//! A tile world as a scene, in any mode.

use std::sync::Arc;

use super::quest::Quest;
use super::roam::Roam;
use super::world::World;
use crate::engine::game::Mode;
use crate::engine::game::question::Prompt;
use crate::engine::game::story::Story;
use crate::engine::moves::{Action, Input, Move, Script};
use crate::engine::turns::Pace;
use crate::engine::turns::board::Rules;
use crate::engine::{Game, Scene, Spot, Tour};
use crate::pixel::{Frame, Palette};

#[derive(Clone)]
pub struct Tiles {
    pub world: Arc<World>,
    pub rules: TileRules,
}

/// A story needs tile-aligned positions. Stored worlds without one may have a player between tiles, or none.
#[derive(Clone)]
pub enum TileRules {
    Roam(Roam),
    Quest(Box<Quest>),
}

impl Tiles {
    pub fn new(world: World, story: Option<(Story, Rules)>) -> Self {
        let world = Arc::new(world);
        let rules = match story.filter(|_| world.player.is_some() && world.mode != Mode::Walk) {
            Some((story, rules)) => TileRules::Quest(Quest::new(world.clone(), story, rules).into()),
            None => TileRules::Roam(Roam::new(world.clone())),
        };
        Self { world, rules }
    }

    pub fn of_quest(quest: Quest) -> Self {
        Self { world: quest.world.clone(), rules: TileRules::Quest(quest.into()) }
    }

    /// The player's map, pixel position and direction.
    pub fn player(&self) -> ((usize, [i64; 2]), usize) {
        match &self.rules {
            TileRules::Roam(roam) => ((roam.map, roam.pos), roam.facing),
            TileRules::Quest(quest) => (quest.player(), quest.play.state.facing as usize),
        }
    }
}

impl Scene for Tiles {
    fn palette(&self) -> Palette {
        self.world.palette.clone()
    }

    fn step(&mut self, input: Input) {
        match &mut self.rules {
            TileRules::Roam(roam) => roam.tick(input),
            TileRules::Quest(quest) => quest.play.tick(input),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (world, ((map, _), facing)) = (&*self.world, self.player());
        let pos = match &self.rules {
            TileRules::Roam(roam) => roam.shown_pos(),
            TileRules::Quest(quest) => quest.shown_pos(),
        };
        let camera = world.camera_for(map, pos, frame.size());
        world.draw_ground(frame, map, camera);
        world.draw_sprites(frame, map, camera, |number| match &self.rules {
            TileRules::Roam(roam) => !roam.taken.contains(&(map, number)),
            TileRules::Quest(_) => {
                world.mode != Mode::Turns && world.is_loose(map, &world.maps[map].sprites[number as usize])
            }
        });
        if let TileRules::Quest(quest) = &self.rules {
            quest.draw_pieces(frame, map, camera);
        }
        world.put(frame, world.pose(facing), pos, camera);
        match &self.rules {
            TileRules::Roam(roam) => roam.draw_hud(frame),
            TileRules::Quest(quest) => quest.hud(frame.size()).draw(frame, &quest.play.readout(world.has_hud)),
        }
    }
}

impl Game for Tiles {
    fn expand_moves(&self, moves: &[Move]) -> Script {
        let mut script = Script::default();
        match &self.rules {
            TileRules::Roam(roam) => moves.iter().for_each(|step| roam.push_move(&mut script, step)),
            TileRules::Quest(quest) => script = quest.play.pace.script(moves),
        }
        script
    }

    fn live_move(&self, action: Action) -> Move {
        let has_clock = matches!(&self.rules, TileRules::Quest(quest) if quest.play.pace == Pace::Clock);
        Move::bare(if matches!(action, Action::Use | Action::Fire) && !has_clock { Action::PressUse } else { action })
    }

    fn prompt(&self) -> Option<(&Story, Prompt<i64>)> {
        if let TileRules::Quest(quest) = &self.rules { Some(quest.play.prompt()) } else { None }
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        match &self.rules {
            TileRules::Roam(roam) => roam.tour(max_ticks),
            TileRules::Quest(quest) => quest.play.tour(max_ticks),
        }
    }

    fn put_player(&mut self, spot: Spot) {
        match &mut self.rules {
            TileRules::Roam(roam) => roam.put_player(spot),
            TileRules::Quest(quest) => quest.play.put_player(spot.map, spot.cell(), spot.way()),
        }
    }

    fn is_turn_based(&self) -> bool {
        self.world.mode == Mode::Turns
    }

    fn draw_map(&self, frame: &mut Frame) {
        let ((map, pos), _) = self.player();
        self.world.draw_map(frame, map, pos);
    }
}
