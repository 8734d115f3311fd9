//! A game of grids that is played in turns.

use std::sync::Arc;

use glam::DVec2;

use super::Maze;
use super::alphabet::{Meaning, Symbol};
use super::geometry::{Doors, Pose, Walls, direction};
use super::level::{Kind, Level};
use super::render::camera::Camera;
use super::render::sprites::{self, COMPILED_LAYERS, Placed};
use super::render::{self, AutomapView, Look, exact};
use super::rules::Rules;
use super::species::{Stats, USUAL_CELLS_PER_TICK};
use super::sprite_list::FIREBALL;
use crate::engine::game::story::{AMMO, HEALTH, SHOTGUN, Story};
use crate::engine::hud::Hud;
use crate::engine::moves::{Input, Move, Script};
use crate::engine::turns::board::{self, Board, Foe, Layout, Piece};
use crate::engine::turns::state::DEAD;
use crate::engine::turns::{Play, keys, show};
use crate::engine::{Game, Scene, Tour};
use crate::pixel::{Frame, Palette, Size};

/// A fireball is drawn at this fraction of the way from the player to its thrower.
pub const FIREBALL_SHARE: f64 = 0.5;
const QUARTER_TURN: f64 = 90.0;

/// The board's piece numbers equal the alphabet's symbol numbers.
#[derive(Clone)]
pub struct TurnMaze {
    pub maze: Maze,
    pub play: Play,
    /// For each level, the places of its things, excluding monsters.
    props: Arc<Vec<Vec<i64>>>,
}

fn foe(strength: Stats) -> Foe {
    let speed = (strength.cells_per_tick / USUAL_CELLS_PER_TICK * board::USUAL_SPEED as f64).round() as i64;
    let (speed, attack) = (speed.min(board::MAX_SPEED), strength.attack as i64);
    Foe { health: strength.health.into(), damage: strength.damage.into(), speed, attack, is_guard: false }
}

fn piece(Meaning { kind, interaction, .. }: Meaning, story: &Story, rules: &Rules) -> Piece {
    let (barrier, trigger) = match kind {
        Kind::Wall => (board::WALL, board::ON_USE),
        Kind::Door => (board::DOOR, board::ON_USE),
        _ if kind.is_solid(interaction) => (board::SOLID, board::ON_USE),
        _ if kind.is_item() || kind == Kind::Exit => (board::OPEN, board::ON_ENTRY),
        _ => (board::OPEN, board::NEVER),
    };
    let is_idle = trigger == board::ON_USE && kind != Kind::Door && interaction == 0;
    let mut interaction = story.interactions[interaction].clone();
    match kind {
        Kind::Medkit => interaction.gives.push((HEALTH, rules.medkit.into())),
        Kind::Ammo => interaction.gives.push((AMMO, rules.ammo.into())),
        Kind::Shotgun => interaction.gives.extend([(AMMO, rules.ammo.into()), (SHOTGUN, 1)]),
        _ => {}
    }
    Piece {
        barrier: Some(barrier),
        trigger: if is_idle { board::NEVER } else { trigger },
        interaction,
        leads: if kind == Kind::Exit { board::NEXT_LEVEL } else { 0 },
        vanishes: kind.is_item(),
        foe: if let Kind::Monster(species) = kind { Some(foe(rules.strength(species))) } else { None },
    }
}

/// The compass direction nearest to a heading.
pub fn way_of(heading: f64) -> i64 {
    ((heading / QUARTER_TURN).round() as i64).rem_euclid(keys::WAYS)
}

impl TurnMaze {
    /// None unless every level is a grid.
    pub fn new(maze: Maze) -> Option<Self> {
        let world = &*maze.state.world;
        let size = |level: &Level| match &level.walls {
            Walls::Grid(grid) => Some([grid.width as i64, grid.height as i64]),
            Walls::Segments(_) => None,
        };
        let layout = Layout::new(world.levels.iter().map(size).collect::<Option<Vec<_>>>()?.into_iter());
        let symbols = &world.alphabet.symbols;
        let pieces = symbols.iter().map(|symbol| piece(symbol.meaning, &world.story, &world.rules)).collect();
        let mut board = Board::new(layout.clone(), pieces, world.story.clone(), world.rules.for_turns(true));
        let mut props = vec![];
        for (number, level) in world.levels.iter().enumerate() {
            let cells = || layout.places_of(number).zip(&level.symbols);
            for (place, &symbol) in cells() {
                board.put(place, symbol, board::OPEN);
            }
            let start = layout.place(number, level.start.pos.floor().as_i64vec2().to_array());
            board.add_level(number..number + 1, start, way_of(level.start.heading));
            let is_prop = |kind: Kind| kind.is_thing() && !kind.is_monster();
            let on_level = cells().filter(|&(_, &symbol)| is_prop(symbols[symbol as usize].meaning.kind));
            props.push(on_level.map(|(place, _)| place).collect());
        }
        Some(Self { play: Play::new(board), props: Arc::new(props), maze })
    }

    pub fn level(&self) -> &Level {
        &self.maze.levels()[self.play.state.level as usize]
    }

    fn middle_of(&self, place: i64) -> DVec2 {
        let (_, [x, y]) = self.play.board.layout.cell(place);
        DVec2::new(x as f64, y as f64) + 0.5
    }

    pub fn pose(&self) -> Pose {
        Pose { pos: self.middle_of(self.play.state.place), heading: self.play.state.facing as f64 * QUARTER_TURN }
    }

    pub fn hud(&self, size: Size) -> Hud<'_> {
        self.maze.scenery.art.hud(&self.play.board.story, size, "TURNS")
    }

    fn symbol_at(&self, place: i64) -> &Symbol {
        &self.maze.state.world.alphabet.symbols[self.play.board.piece_at[place as usize] as usize]
    }

    fn props(&self) -> impl Iterator<Item = i64> {
        let Play { board, state } = &self.play;
        self.props[state.level as usize].iter().copied().filter(move |&place| !show::is_gone(&&**board, state, place))
    }

    fn homes(&self) -> &[i64] {
        &self.play.board.levels[self.play.state.level as usize].monsters
    }

    /// At equal depth, the earlier sprite is in front.
    fn sprites(&self) -> Vec<Placed> {
        let Play { board, state } = &self.play;
        let standing = |pos: DVec2, sprite: usize| Placed { pos, sprite, lift: 0.0 };
        let (pose, thrower) = (self.pose(), show::thrower_distance(&mut &**board, state));
        let fireball = standing(pose.pos + direction(pose.heading) * thrower as f64 * FIREBALL_SHARE, FIREBALL);
        let monsters = self.homes().iter().enumerate().map(|(index, &home)| {
            let sprite = self.symbol_at(home).sprite + show::stance(state, index) as usize;
            standing(self.middle_of(state.monsters[index].place), sprite)
        });
        let props = self.props().map(|place| standing(self.middle_of(place), self.symbol_at(place).sprite));
        [fireball].into_iter().chain(monsters).chain(props).collect()
    }

    fn open_doors(&self) -> Doors {
        let mut doors = Doors::default();
        let Walls::Grid(grid) = &self.level().walls else { return doors };
        for (level, cell) in self.play.state.done.keys().map(|place| self.play.board.layout.cell(place)) {
            if let Some(door) = grid.door_at(cell).filter(|_| level as i64 == self.play.state.level) {
                doors.open_at_once(door);
            }
        }
        doors
    }

    fn sights(&self) -> AutomapView<'_> {
        let living = self.play.state.monsters.iter().zip(self.homes()).filter(|(monster, _)| monster.activity != DEAD);
        let all = self.props().map(|place| (place, place)).chain(living.map(|(monster, &home)| (monster.place, home)));
        let landmarks = all.map(|(place, home)| (self.middle_of(place), self.symbol_at(home).meaning.kind)).collect();
        AutomapView { level: self.level(), player: self.pose(), landmarks }
    }
}

impl Scene for TurnMaze {
    fn palette(&self) -> Palette {
        self.maze.palette()
    }

    fn step(&mut self, input: Input) {
        self.play.press(keys::of_input(input));
    }

    fn draw(&self, frame: &mut Frame) {
        let scenery = &*self.maze.scenery;
        let (art, overlays) = (&scenery.art, scenery.overlays);
        let camera = Camera::new(scenery.lens, self.pose(), frame.width(), frame.height());
        let depths = exact::draw(frame, &camera, &self.level().walls, &self.open_doors(), &art.atlas);
        if let Some(sky) = art.level_sky() {
            sky.draw(frame, &camera, &depths);
        }
        let placed = if scenery.look == Look::Classic { vec![] } else { self.sprites() };
        // The first sprite is the fireball. Unless one is in flight it is at the player's position, and so culled.
        let count = placed.len().saturating_sub(1);
        let depths = (!overlays.xray).then_some(&depths[..]);
        let (lights, layers) = (&art.atlas.tables, Some(COMPILED_LAYERS));
        let drawn = sprites::draw(frame, &camera, placed.into_iter(), &art.sprites, lights, depths, layers);
        if let Some(tally) = &scenery.tally {
            tally.add_frame(drawn, count.saturating_sub(drawn));
        }
        if overlays.minimap {
            render::minimap(frame, &self.sights(), art);
        }
        self.hud(frame.size()).draw(frame, &self.play.readout(overlays.hud));
    }
}

impl Game for TurnMaze {
    fn expand_moves(&self, moves: &[Move]) -> Script {
        let mut script = Script::default();
        for (key, times) in moves.iter().copied().map(keys::of_move) {
            script.push(keys::input(key), times);
        }
        script
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        self.play.tour(max_ticks, |_| 1)
    }

    fn is_turn_based(&self) -> bool {
        true
    }

    fn draw_map(&self, frame: &mut Frame) {
        render::full_map(frame, &self.sights(), &self.maze.scenery.art);
    }
}
