//! A game of grids that is played in turns.

use std::sync::Arc;

use glam::DVec2;

use super::Maze;
use super::alphabet::Symbol;
use super::fixed::cells::CellArt;
use super::geometry::grid::Grid;
use super::geometry::{Doors, Pose, Walls, direction, way_of};
use super::level::{Kind, Level};
use super::render::camera::Camera;
use super::render::sprites::{self, COMPILED_LAYERS, Placed};
use super::render::{self, AutomapView, Look, exact};
use super::sprite_list::FIREBALL;
use super::top_view::TopView;
use super::{pieces, relief};
use crate::engine::game::question::Prompt;
use crate::engine::game::story::Story;
use crate::engine::hud::Hud;
use crate::engine::moves::{Input, Move, Script};
use crate::engine::tiles::{Quest, Tiles};
use crate::engine::turns::board::{self, Board, Piece};
use crate::engine::turns::state::DEAD;
use crate::engine::turns::{Pace, Play, show};
use crate::engine::{Game, Scene, Spot, Tour};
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

fn is_prop(kind: Kind) -> bool {
    kind.is_thing() && !kind.is_monster()
}

impl TurnMaze {
    /// None unless every level is a grid.
    pub fn new(maze: Maze) -> Option<Self> {
        let world = &*maze.state.world;
        let layout = relief::layout_of(&world.levels)?;
        let symbols = &world.alphabet.symbols;
        let (art, has_rules) = (&maze.scenery.art, !world.story.rulebook.is_empty());
        let top = art
            .top
            .as_ref()
            .map(|top| TopView::new(art, top, symbols, (&world.levels, &layout), maze.scenery.overlays.hud).into());
        let piece = |symbol: &Symbol| {
            let piece = pieces::of_symbol(symbol, &world.story, &world.rules, top.is_some());
            let is_window = symbol.meaning.surface.is_some_and(|own| maze.scenery.surfaces[usize::from(own)].is_window);
            // Only with heights can a window be seen through.
            if is_window && world.relief.is_some() { Piece { barrier: Some(board::SOLID), ..piece } } else { piece }
        };
        let pieces = symbols.iter().map(piece).collect();
        let rules = world.rules.for_turns(top.is_none());
        let mut board = Board::new(layout.clone(), pieces, world.story.clone(), rules);
        board.relief.clone_from(&world.relief);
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
        match &self.maze.cell_art {
            Some(cells) => self.draw_with_heights(frame, cells),
            None => self.draw_flat(frame),
        }
        if overlays.minimap {
            self.with_automap(|view| render::minimap(frame, view, art));
        }
        self.hud(frame.size()).draw(frame, &self.play.readout(overlays.hud));
    }
}

impl TurnMaze {
    fn draw_with_heights(&self, frame: &mut Frame, cells: &CellArt) {
        let Play { board, state, .. } = &self.play;
        let first = board.layout.place(state.level as usize, [-1, -1]);
        let look_at = |cell: i64| {
            cells.look(
                first + cell,
                state.piece_at(&&**board, first + cell),
                state.is_open_door(&&**board, first + cell),
            )
        };
        cells.draw(frame, &self.maze.scenery, (first, self.pose()), &look_at, self.sprites().into_iter());
    }

    fn draw_flat(&self, frame: &mut Frame) {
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
    }
}

impl Game for TurnMaze {
    fn expand_moves(&self, moves: &[Move]) -> Script {
        self.play.pace.script(moves)
    }

    fn prompt(&self) -> Option<(&Story, Prompt<i64>)> {
        Some(self.play.prompt())
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        self.play.tour(max_ticks)
    }

    fn put_player(&mut self, spot: Spot) {
        self.play.put_player(spot.map, spot.cell(), spot.way());
    }

    fn is_turn_based(&self) -> bool {
        self.play.pace == Pace::Turns
    }

    fn draw_map(&self, frame: &mut Frame) {
        self.with_automap(|view| render::full_map(frame, view, &self.maze.scenery.art));
    }
}
