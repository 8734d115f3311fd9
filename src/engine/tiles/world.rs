//! The immutable data of a tile world.

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::engine::game::Mode;
use crate::engine::game::story::InteractionId;
use crate::engine::hud::Inks;
use crate::engine::turns::board::Foe;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::Result;

/// Three tiles a second.
pub const TICKS_PER_TILE: i64 = 20;
/// The unit step in each direction, clockwise from east.
pub const WAYS: [[i64; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// The spatial hash of sprites has buckets this many tiles a side.
const SQUARE_TILES: i64 = 16;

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
    /// The map and the tile that it leads to.
    Door(usize, [i64; 2]),
}

#[derive(Clone)]
pub struct Sprite {
    pub pos: [i64; 2],
    pub texture: usize,
    pub role: Role,
    /// Boxed, since most sprites have none and a world may have a million.
    pub part: Option<Box<Part>>,
}

/// What a sprite does in a game with a story.
#[derive(Clone, Default)]
pub struct Part {
    pub interaction: InteractionId,
    pub foe: Option<Foe>,
    /// A door that opens in place, instead of leading to another tile.
    pub is_gate: bool,
    /// The label in a map's legend.
    pub label: String,
    /// What rules may call it; empty in a game with none.
    pub names: Vec<String>,
}

/// One sheet of tiles, and the sprites on it.
pub struct Map {
    /// In tiles.
    pub width: usize,
    pub height: usize,
    pub codes: Vec<Code>,
    pub sprites: Vec<Sprite>,
    /// A spatial hash of sprites by top left corner. It stores the corners too, so that a miss reads no sprite.
    near: FxHashMap<IVec2, Vec<(u32, [i64; 2])>>,
}

pub struct World {
    pub maps: Vec<Map>,
    /// By number; none where nothing is drawn.
    pub textures: Vec<Option<Frame>>,
    /// Pixels along one side of a tile.
    pub size: i64,
    pub textures_per_row: usize,
    /// Sprites that are on no map, for rules to put down.
    pub spare_sprites: Vec<Sprite>,
    /// With none, the keys move only the camera.
    pub player: Option<(usize, Sprite)>,
    pub palette: Palette,
    pub inks: Inks,
    pub camera: Option<[i64; 2]>,
    /// The texture round the maps. With one, a map that is smaller than the view is in its middle.
    pub backdrop: Option<usize>,
    pub mode: Mode,
    pub is_whole: bool,
    pub has_hud: bool,
}

impl Map {
    pub fn new(width: usize, codes: Vec<Code>) -> Self {
        Self { width, height: codes.len() / width, codes, sprites: vec![], near: FxHashMap::default() }
    }

    pub fn index_sprites(&mut self, size: i64) {
        for (number, sprite) in (0..).zip(&self.sprites) {
            self.near.entry(square_of(sprite.pos, size)).or_default().push((number, sprite.pos));
        }
    }

    pub fn tiles(&self) -> [i64; 2] {
        [self.width as i64, self.height as i64]
    }

    pub fn code(&self, [x, y]: [i64; 2]) -> Option<Code> {
        let [width, height] = self.tiles();
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| self.codes[(y * width + x) as usize])
    }

    /// The numbers of the sprites that overlap a rectangle, in no order.
    pub fn overlapping(&self, corner: [i64; 2], extent: [i64; 2], size: i64) -> impl Iterator<Item = u32> {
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
    /// The size of an entire map, if that is what is to be drawn.
    pub fn whole_size(&self, map: usize) -> Result<Option<Size>> {
        let [width, height] = self.maps[map].tiles().map(|tiles| (tiles * self.size) as usize);
        self.is_whole.then(|| Size::new(width, height)).transpose()
    }

    /// The player's texture for a direction. A missing pose falls back to the first.
    pub fn pose(&self, way: usize) -> usize {
        /// The poses are drawn in the order down, left, right, up.
        const POSE_BY_WAY: [usize; 4] = [2, 0, 1, 3];
        let first = self.player.as_ref().map_or(0, |player| player.1.texture);
        let own = first + POSE_BY_WAY[way];
        if first > 0 && self.textures.get(own).is_some_and(Option::is_some) { own } else { first }
    }

    /// The player's starting map and pixel position.
    pub fn start(&self) -> (usize, [i64; 2]) {
        self.player.as_ref().map_or((0, [0; 2]), |(map, sprite)| (*map, sprite.pos))
    }
}
