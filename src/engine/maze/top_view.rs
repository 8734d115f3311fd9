//! A game of grids, seen from above. It is drawn as a tile world, with a sprite for each symbol.

use std::sync::Arc;

use super::alphabet::Symbol;
use super::render::Art;
use super::render::atlas::FIRST_WALL;
use super::render::scenery::TopArt;
use crate::engine::game::Mode;
use crate::engine::tiles::{Code, Figure, Map, Role, Sprite, World};
use crate::engine::turns::board::Layout;
use crate::pixel::Frame;

/// Texture numbers in the world. The player's four poses follow, and then each symbol's picture.
pub const FLOOR_TEXTURE: usize = 1;
pub const BACKDROP_TEXTURE: usize = 2;
const PLAYER_TEXTURE: usize = 3;

pub struct TopView {
    pub world: Arc<World>,
    /// By symbol.
    pub figures: Arc<Vec<Figure>>,
}

impl TopView {
    pub fn new(art: &Art, top: &TopArt, symbols: &[Symbol], layout: &Layout, has_hud: bool) -> Self {
        let floor = &top.textures[0];
        let mut backdrop = Frame::new(floor.size());
        backdrop.fill(art.inks.black);
        let fixed = [floor.clone(), backdrop].into_iter().chain(top.player.clone());
        let mut textures: Vec<Option<Frame>> = [None].into_iter().chain(fixed.map(Some)).collect();
        let mut figure = |symbol: &Symbol| {
            let picture = match symbol.meaning.surface {
                Some(surface) => &top.textures[FIRST_WALL + usize::from(surface)],
                None if symbol.meaning.kind.is_thing() => &top.sprites[symbol.sprite],
                None => return Figure::default(),
            };
            textures.push(Some(picture.clone()));
            match textures.len() - 1 {
                foe if symbol.meaning.kind.is_monster() => Figure { foe, ..Figure::default() },
                texture => Figure { textures: vec![texture], ..Figure::default() },
            }
        };
        let figures = symbols.iter().map(&mut figure).collect();
        let code = Code { texture: FLOOR_TEXTURE as u32, is_walkable: true };
        let map = |[width, height]: [i64; 2]| Map::new(width as usize, vec![code; (width * height) as usize]);
        let world = World {
            maps: layout.sizes().map(map).collect(),
            textures,
            size: floor.width() as i64,
            textures_per_row: 1,
            player: Some((0, Sprite { pos: [0; 2], texture: PLAYER_TEXTURE, role: Role::Player, part: None })),
            palette: art.palette.clone(),
            inks: art.inks,
            camera: None,
            backdrop: Some(BACKDROP_TEXTURE),
            mode: Mode::Turns,
            is_whole: false,
            has_hud,
        };
        Self { world: Arc::new(world), figures: Arc::new(figures) }
    }
}
