//! A game of grids that is played in turns.

use std::sync::Arc;

use glam::DVec2;

use super::Maze;
use super::alphabet::Symbol;
use super::geometry::grid::Grid;
use super::geometry::{Doors, Pose, Walls, direction, way_of};
use super::level::{Kind, Level};
use super::render::camera::Camera;
use super::render::sprites::{self, COMPILED_LAYERS, Placed};
use super::render::{self, AutomapView, Look, exact};
use super::rules::Rules;
use super::species::{Stats, USUAL_CELLS_PER_TICK};
use super::sprite_list::FIREBALL;
use super::top_view::TopView;
use crate::engine::game::story::{AMMO, HEALTH, SHOTGUN, Story};
use crate::engine::hud::Hud;
use crate::engine::moves::{Input, Move, Script};
use crate::engine::tiles::{Quest, Tiles};
use crate::engine::turns::board::{self, Board, Foe, Layout, Piece};
use crate::engine::turns::state::DEAD;
use crate::engine::turns::{Pace, Play, show};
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
    /// Set for the view from above.
    pub top: Option<Arc<TopView>>,
    /// For each level, the places of its things, excluding monsters. With rules, a thing may be at any place.
    props: Arc<Vec<Vec<i64>>>,
}

fn foe(strength: Stats) -> Foe {
    let speed = (strength.cells_per_tick / USUAL_CELLS_PER_TICK * board::USUAL_SPEED as f64).round() as i64;
    let (speed, attack) = (speed.min(board::MAX_SPEED), strength.attack as i64);
    Foe { health: strength.health.into(), damage: strength.damage.into(), speed, attack, is_guard: false }
}

fn is_prop(kind: Kind) -> bool {
    kind.is_thing() && !kind.is_monster()
}

fn piece(symbol: &Symbol, story: &Story, rules: &Rules, is_from_above: bool) -> Piece {
    let (kind, interaction) = (symbol.meaning.kind, symbol.meaning.interaction);
    let (barrier, trigger) = match kind {
        Kind::Wall => (board::WALL, board::ON_USE),
        // From above, a door is like a tile world's gate: walking into it opens it.
        Kind::Door if is_from_above => (board::DOOR, board::ON_EITHER),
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
        vanishes: kind.is_item() || kind == Kind::Door && is_from_above,
        is_floor: symbol.is_plain_floor() || kind.is_monster(),
        foe: if let Kind::Monster(species) = kind { Some(foe(rules.strength(species))) } else { None },
    }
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
        let (art, has_rules) = (&maze.scenery.art, !world.story.rulebook.is_empty());
        let top = art
            .top
            .as_ref()
            .map(|top| TopView::new(art, top, symbols, (&world.levels, &layout), maze.scenery.overlays.hud).into());
        let pieces = symbols.iter().map(|symbol| piece(symbol, &world.story, &world.rules, top.is_some())).collect();
        let rules = world.rules.for_turns(top.is_none());
        let mut board = Board::new(layout.clone(), pieces, world.story.clone(), rules);
        let mut props = vec![];
        for (number, level) in world.levels.iter().enumerate() {
            let cells = || layout.places_of(number).zip(&level.symbols);
            for (place, &symbol) in cells() {
                board.put(place, symbol, board::OPEN);
            }
            let start = layout.place(number, level.start.pos.floor().as_i64vec2().to_array());
            board.add_level(number..number + 1, start, way_of(level.start.heading));
            let on_level = cells().filter(|&(_, &symbol)| has_rules || is_prop(symbols[symbol as usize].meaning.kind));
            props.push(on_level.map(|(place, _)| place).collect());
        }
        let pace = if top.is_some() { Pace::of(world.rules.mode, true) } else { Pace::Turns };
        Some(Self { play: Play::new(board, pace), props: Arc::new(props), top, maze })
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
        &self.maze.state.world.alphabet.symbols[self.play.state.piece_at(&&*self.play.board, place) as usize]
    }

    /// The symbol of the monster that started at `home`.
    fn monster_from(&self, home: i64) -> &Symbol {
        &self.maze.state.world.alphabet.symbols[self.play.board.piece_at[home as usize] as usize]
    }

    fn props(&self) -> impl Iterator<Item = i64> {
        let Play { board, state, .. } = &self.play;
        let is_there =
            move |&place: &i64| is_prop(self.symbol_at(place).meaning.kind) && !state.is_gone(&&**board, place);
        self.props[state.level as usize].iter().copied().filter(is_there)
    }

    /// The level's walls as rules have left them; none in a game with no rules.
    fn changed_walls(&self) -> Option<Walls> {
        let Play { board, state, .. } = &self.play;
        let Walls::Grid(grid) = &self.level().walls else { return None };
        let square = |place: i64| self.symbol_at(place).meaning.square();
        board
            .has_rules()
            .then(|| Walls::Grid(Grid::new(grid.width, board.places_of(state.level as usize).map(square).collect())))
    }

    fn as_tiles(&self) -> Option<Tiles> {
        let TopView { world, figures } = self.top.as_deref()?;
        Some(Tiles::of_quest(Quest { world: world.clone(), figures: figures.clone(), play: self.play.clone() }))
    }

    fn homes(&self) -> &[i64] {
        &self.play.board.levels[self.play.state.level as usize].monsters
    }

    /// At equal depth, the earlier sprite is in front.
    fn sprites(&self) -> Vec<Placed> {
        let Play { board, state, .. } = &self.play;
        let standing = |pos: DVec2, sprite: usize| Placed { pos, sprite, lift: 0.0 };
        let (pose, thrower) = (self.pose(), show::thrower_distance(&mut &**board, state));
        let fireball = standing(pose.pos + direction(pose.heading) * thrower as f64 * FIREBALL_SHARE, FIREBALL);
        let monsters = self.homes().iter().enumerate().map(|(index, &home)| {
            let sprite = self.monster_from(home).sprite + show::stance(state, index) as usize;
            standing(self.middle_of(state.monsters[index].place), sprite)
        });
        let props = self.props().map(|place| standing(self.middle_of(place), self.symbol_at(place).sprite));
        [fireball].into_iter().chain(monsters).chain(props).collect()
    }

    fn open_doors(&self) -> Doors {
        let mut doors = Doors::default();
        let (Walls::Grid(grid), false) = (&self.level().walls, self.play.board.has_rules()) else { return doors };
        for (level, cell) in self.play.state.done.keys().map(|place| self.play.board.layout.cell(place)) {
            if let Some(door) = grid.door_at(cell).filter(|_| level as i64 == self.play.state.level) {
                doors.open_at_once(door);
            }
        }
        doors
    }

    fn with_automap(&self, draw: impl FnOnce(&AutomapView<'_>)) {
        let living = self.play.state.monsters.iter().zip(self.homes()).filter(|(monster, _)| monster.activity != DEAD);
        let monsters = living.map(|(monster, &home)| (monster.place, self.monster_from(home)));
        let all = self.props().map(|place| (place, self.symbol_at(place))).chain(monsters);
        let landmarks = all.map(|(place, symbol)| (self.middle_of(place), symbol.meaning.kind)).collect();
        let changed = self.changed_walls().map(|walls| Level { walls, ..self.level().clone() });
        draw(&AutomapView { level: changed.as_ref().unwrap_or(self.level()), player: self.pose(), landmarks });
    }
}

impl Scene for TurnMaze {
    fn palette(&self) -> Palette {
        self.maze.palette()
    }

    fn step(&mut self, input: Input) {
        self.play.tick(input);
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(tiles) = self.as_tiles() {
            return tiles.draw(frame);
        }
        let scenery = &*self.maze.scenery;
        let (art, overlays) = (&scenery.art, scenery.overlays);
        let camera = Camera::new(scenery.lens, self.pose(), frame.width(), frame.height());
        let changed = self.changed_walls();
        let Level { walls, planes, .. } = self.level();
        let walls = changed.as_ref().unwrap_or(walls);
        let depths = exact::draw(frame, &camera, (walls, *planes), &self.open_doors(), &art.atlas);
        if let Some(sky) = art.sky.as_ref().filter(|_| planes.is_outdoors) {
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
            self.with_automap(|view| render::minimap(frame, view, art));
        }
        self.hud(frame.size()).draw(frame, &self.play.readout(overlays.hud));
    }
}

impl Game for TurnMaze {
    fn expand_moves(&self, moves: &[Move]) -> Script {
        self.play.pace.script(moves)
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        self.play.tour(max_ticks)
    }

    fn is_turn_based(&self) -> bool {
        self.play.pace == Pace::Turns
    }

    fn draw_map(&self, frame: &mut Frame) {
        self.with_automap(|view| render::full_map(frame, view, &self.maze.scenery.art));
    }
}
