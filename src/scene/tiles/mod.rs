//! A world of tiles and sprites, seen from above. Places are in pixels unless they are said to be tiles.

pub mod read;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use glam::IVec2;

use super::points::PointMap;
use super::{Game, Reading, Scene};
use crate::book::Rect;
use crate::moves::{Action, Input, Move, Script, WALK_PER_TICK};
use crate::pixel::{Frame, Palette, Size, font};
use crate::problem::Result;

const TICKS_PER_TILE: i64 = 20;
/// Sprites are filed by squares of this many tiles a side.
const SQUARE_TILES: i64 = 16;
/// The ways that the player can face, in the order of the four poses.
pub const WAYS: [[i64; 2]; 4] = [[0, 1], [-1, 0], [1, 0], [0, -1]];

#[derive(Clone, Copy, Default)]
pub struct Code {
    /// 0 for none.
    pub texture: u32,
    pub is_walkable: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Role {
    Scenery,
    Player,
    Solid,
    Item,
    Sign(String),
    /// The chart and the tile that it leads to.
    Door(usize, [i64; 2]),
}

#[derive(Clone)]
pub struct Sprite {
    pub pos: [i64; 2],
    pub texture: usize,
    pub role: Role,
}

/// One sheet of tiles, and the sprites on it.
pub struct Chart {
    pub name: String,
    pub rect: Rect,
    pub codes: Vec<Code>,
    pub sprites: Vec<Sprite>,
    /// The sprites whose corners are in each square, with those corners, so that a miss reads no sprite.
    near: PointMap<Vec<(u32, [i64; 2])>>,
}

pub struct World {
    pub charts: Vec<Chart>,
    /// By number; none where nothing is drawn.
    pub textures: Vec<Option<Frame>>,
    /// Pixels along one side of a tile.
    pub size: i64,
    pub textures_per_row: usize,
    /// With none, the keys move only the camera.
    pub player: Option<(usize, Sprite)>,
    palette: Palette,
    /// Black, white and gold.
    inks: [u8; 3],
    pub camera: Option<[i64; 2]>,
    is_still: bool,
    is_whole: bool,
    has_hud: bool,
}

#[derive(Clone)]
pub struct Tiles {
    pub world: Arc<World>,
    pub chart: usize,
    /// Where the player stands, or last stood.
    pub pos: [i64; 2],
    facing: usize,
    /// How far into a step the player is.
    stride_ticks: i64,
    /// The chart and number of each item that was picked up.
    taken: Arc<BTreeSet<(usize, u32)>>,
    /// The sign that is being read.
    sign: Option<u32>,
}

impl Chart {
    fn index_sprites(&mut self, size: i64) {
        for (number, sprite) in (0..).zip(&self.sprites) {
            self.near.entry(square_of(sprite.pos, size)).or_default().push((number, sprite.pos));
        }
    }

    pub fn tiles(&self) -> [i64; 2] {
        [self.rect.width() as i64, self.rect.height() as i64]
    }

    fn code(&self, [x, y]: [i64; 2]) -> Option<Code> {
        let [width, height] = self.tiles();
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| self.codes[(y * width + x) as usize])
    }

    /// The numbers of the sprites that overlap a rectangle, in no order.
    fn overlapping(&self, corner: [i64; 2], extent: [i64; 2], size: i64) -> impl Iterator<Item = u32> {
        let (first, last) = (
            square_of(corner.map(|pixel| pixel + 1 - size), size),
            square_of([0, 1].map(|axis| corner[axis] + extent[axis]), size),
        );
        let squares = (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).filter_map(move |x| self.near.get(&IVec2::new(x, y))));
        let overlaps =
            move |pos: [i64; 2]| (0..2).all(|axis| (1 - size..extent[axis]).contains(&(pos[axis] - corner[axis])));
        squares.flatten().filter(move |entry| overlaps(entry.1)).map(|entry| entry.0)
    }
}

fn square_of(pos: [i64; 2], tile_size: i64) -> IVec2 {
    pos.map(|pixel| pixel.div_euclid(tile_size * SQUARE_TILES).clamp(i32::MIN.into(), i32::MAX.into()) as i32).into()
}

impl World {
    /// The player's texture when facing a way. A pose that is not drawn is the first.
    pub fn pose(&self, facing: usize) -> usize {
        let first = self.player.as_ref().map_or(0, |player| player.1.texture);
        if first > 0 && self.textures.get(first + facing).is_some_and(Option::is_some) { first + facing } else { first }
    }
}

impl Tiles {
    pub fn read(reading: &mut Reading<'_>) -> Result<Self> {
        let world = read::read(reading)?;
        let (chart, pos) = world.player.as_ref().map_or((0, [0; 2]), |(chart, sprite)| (*chart, sprite.pos));
        Ok(Self { world: Arc::new(world), chart, pos, facing: 0, stride_ticks: 0, taken: Arc::default(), sign: None })
    }

    pub fn chart(&self) -> &Chart {
        &self.world.charts[self.chart]
    }

    /// The size of the entire map, if that is what is to be drawn.
    pub fn whole_size(&self) -> Result<Option<Size>> {
        let [width, height] = self.chart().tiles().map(|tiles| (tiles * self.world.size) as usize);
        self.world.is_whole.then(|| Size::new(width, height)).transpose()
    }

    fn ahead(&self, pos: [i64; 2], way: usize) -> [i64; 2] {
        [0, 1].map(|axis| pos[axis] + WAYS[way][axis] * self.world.size)
    }

    /// The sprites that someone at `pos` touches, with their numbers.
    fn touching(&self, pos: [i64; 2]) -> impl Iterator<Item = (u32, &Role)> {
        let (chart, size) = (self.chart(), self.world.size);
        chart.overlapping(pos, [size; 2], size).map(|number| (number, &chart.sprites[number as usize].role))
    }

    fn door_at(&self, pos: [i64; 2]) -> Option<(usize, [i64; 2])> {
        let doors = self.touching(pos).filter_map(|(number, role)| {
            if let Role::Door(chart, tile) = role { Some((number, (*chart, *tile))) } else { None }
        });
        doors.min().map(|door| door.1).filter(|_| !self.world.is_still && self.world.player.is_some())
    }

    fn can_stand(&self, pos: [i64; 2]) -> bool {
        let code = self.chart().code(pos.map(|pixel| (pixel + self.world.size / 2).div_euclid(self.world.size)));
        let is_free =
            || code.is_some_and(|code| code.is_walkable) && self.touching(pos).all(|(_, role)| *role != Role::Solid);
        if self.world.player.is_none() { code.is_some() } else { is_free() || self.door_at(pos).is_some() }
    }

    fn enter(&mut self, (chart, tile): (usize, [i64; 2])) {
        (self.chart, self.pos) = (chart, tile.map(|tile| tile * self.world.size));
    }

    fn arrive(&mut self) {
        (self.pos, self.stride_ticks) = (self.ahead(self.pos, self.facing), 0);
        let items = self
            .touching(self.pos)
            .filter(|(_, role)| **role == Role::Item && !self.world.is_still && self.world.player.is_some());
        let items: Vec<(usize, u32)> =
            items.map(|(number, _)| (self.chart, number)).filter(|item| !self.taken.contains(item)).collect();
        if !items.is_empty() {
            Arc::make_mut(&mut self.taken).extend(items);
        }
        self.door_at(self.pos).into_iter().for_each(|door| self.enter(door));
    }

    /// Reads a sign that is ahead or underfoot, or puts it away; or goes through a door that is ahead.
    fn operate(&mut self) {
        let ahead = self.ahead(self.pos, self.facing);
        let sign_at =
            |pos| self.touching(pos).filter(|(_, role)| matches!(role, Role::Sign(_))).map(|(number, _)| number).min();
        match (self.sign, sign_at(ahead).or_else(|| sign_at(self.pos))) {
            (None, None) => self.door_at(ahead).into_iter().for_each(|door| self.enter(door)),
            (None, sign) => self.sign = sign,
            (Some(_), _) => self.sign = None,
        }
    }

    fn shown_pos(&self) -> [i64; 2] {
        [0, 1].map(|axis| {
            self.pos[axis] + WAYS[self.facing][axis] * (self.world.size * self.stride_ticks / TICKS_PER_TILE)
        })
    }

    fn camera(&self, view: [i64; 2]) -> [i64; 2] {
        let (world, pos, tiles) = (&self.world, self.shown_pos(), self.chart().tiles());
        let margin = |axis: usize| if world.player.is_some() { view[axis] / 2 - world.size / 2 } else { 0 };
        let following = [0, 1].map(|axis| (pos[axis] - margin(axis)).min(tiles[axis] * world.size - view[axis]).max(0));
        if world.is_whole { [0; 2] } else { world.camera.unwrap_or(following) }
    }

    fn draw_text_box(&self, frame: &mut Frame, text: &str) {
        let ([black, white, _], width, height) = (self.world.inks, frame.width() as i64, frame.height() as i64);
        let scale = (width / 160).min(height / 120).max(1);
        let (line_height, mut lines) = ((font::HEIGHT + 2) * scale, font::wrapped(text, width / scale - 10));
        let most = ((height - 8 * scale) / line_height).max(1) as usize;
        if lines.len() > most {
            lines.truncate(most);
            lines[most - 1] = "…".into();
        }
        let box_height = lines.len().max(1) as i64 * line_height + 6 * scale;
        let top = (height - box_height - scale).max(0);
        for (inset, ink) in [(0, black), (1, white), (2, black)] {
            frame.fill_rect(
                ((1 + inset) * scale, top + inset * scale),
                (width - 2 * (1 + inset) * scale, box_height - 2 * inset * scale),
                ink,
            );
        }
        (0..).zip(&lines).for_each(|(row, line)| {
            font::draw(frame, line, (5 * scale, top + 4 * scale + row * line_height), scale, white)
        });
    }
}

impl Scene for Tiles {
    fn palette(&self) -> Palette {
        self.world.palette.clone()
    }

    fn step(&mut self, input: Input) {
        let way = [input.forward < 0.0, input.strafe < 0.0, input.strafe > 0.0, input.forward > 0.0]
            .iter()
            .position(|&is_pressed| is_pressed);
        if self.stride_ticks > 0 {
            self.stride_ticks += 1;
        } else if let Some(way) = way {
            (self.facing, self.sign) = (way, None);
            self.stride_ticks = i64::from(self.can_stand(self.ahead(self.pos, way)))
                * if self.world.is_still { TICKS_PER_TILE } else { 1 };
        } else if input.operate && !self.world.is_still {
            self.operate();
        }
        if self.stride_ticks == TICKS_PER_TILE {
            self.arrive();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (world, chart, size) = (&*self.world, self.chart(), self.world.size);
        let view = [frame.width() as i64, frame.height() as i64];
        let camera = self.camera(view);
        let mut put = |texture: usize, pos: [i64; 2]| {
            world.textures[texture]
                .iter()
                .for_each(|picture| frame.overlay(picture, (pos[0] - camera[0], pos[1] - camera[1]), 1));
        };
        let tiles = |axis: usize| camera[axis].div_euclid(size)..=(camera[axis] + view[axis] - 1).div_euclid(size);
        for (x, y) in tiles(1).flat_map(|y| tiles(0).map(move |x| (x, y))) {
            put(chart.code([x, y]).map_or(0, |code| code.texture as usize), [x * size, y * size]);
        }
        let mut seen: Vec<u32> = chart
            .overlapping(camera, view, size)
            .filter(|&number| !self.taken.contains(&(self.chart, number)))
            .collect();
        seen.sort_unstable();
        seen.iter().map(|&number| &chart.sprites[number as usize]).for_each(|sprite| put(sprite.texture, sprite.pos));
        put(world.pose(self.facing), self.shown_pos());
        if world.has_hud && !self.taken.is_empty() {
            let text = format!("ITEMS {}", self.taken.len());
            frame.fill_rect((0, 0), (font::width(&text) + 2, font::HEIGHT + 2), world.inks[0]);
            font::draw(frame, &text, (1, 1), 1, world.inks[2]);
        }
        if let Some(Role::Sign(text)) = self.sign.map(|number| &chart.sprites[number as usize].role) {
            self.draw_text_box(frame, text);
        }
    }
}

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
