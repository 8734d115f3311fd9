//! A game of grids, seen from above. It is drawn as a tile world, with a sprite for each symbol.

use std::sync::Arc;

use super::alphabet::Symbol;
use super::level::Level;
use super::render::Art;
use super::render::atlas::FIRST_WALL;
use super::render::scenery::TopArt;
use crate::engine::game::Mode;
use crate::engine::tiles::{Code, Figure, Map, Role, Sprite, World};
use crate::engine::turns::board::Layout;
use crate::pixel::Frame;

/// Texture numbers in the world. The player has four poses. Each level's floor follows, and then each symbol's picture.
pub const BACKDROP_TEXTURE: usize = 1;
const PLAYER_TEXTURE: usize = 2;
const FIRST_FLOOR_TEXTURE: usize = PLAYER_TEXTURE + 4;

pub struct TopView {
    pub world: Arc<World>,
    /// By symbol.
    pub figures: Arc<Vec<Figure>>,
}

impl TopView {
    pub fn new(
        art: &Art,
        top: &TopArt,
        symbols: &[Symbol],
        (levels, layout): (&[Level], &Layout),
        has_hud: bool,
    ) -> Self {
        let floor = &top.textures[0];
        let mut backdrop = Frame::new(floor.size());
        backdrop.fill(art.inks.black);
        let floors = levels.iter().map(|level| top.textures[level.planes.floor].clone());
        let fixed = [backdrop].into_iter().chain(top.player.clone()).chain(floors);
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
        let map = |(texture, [width, height]): (u32, [i64; 2])| {
            Map::new(width as usize, vec![Code { texture, is_walkable: true }; (width * height) as usize])
        };
        let world = World {
            maps: (FIRST_FLOOR_TEXTURE as u32..).zip(layout.sizes()).map(map).collect(),
            textures,
            size: floor.width() as i64,
            textures_per_row: 1,
            spare_sprites: vec![],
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
