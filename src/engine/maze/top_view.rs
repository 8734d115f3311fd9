//! A game of grids, seen from above. It is drawn as a tile world, with a sprite for each symbol.

use std::collections::BTreeMap;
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

/// Texture numbers in the world. The player has four poses. Each symbol's picture follows, and then the floors.
pub const BACKDROP_TEXTURE: usize = 1;
const PLAYER_TEXTURE: usize = 2;

pub struct TopView {
    pub world: Arc<World>,
    /// By symbol.
    pub figures: Arc<Vec<Figure>>,
}

/// Adds a texture for each symbol as it looks on a floor, and returns the number of the first, which is the bare floor.
/// With those, formulas look most cells of the screen up once.
fn add_floor(floor: &Frame, figures: &[Figure], textures: &mut Vec<Option<Frame>>) -> u32 {
    let first = textures.len();
    for figure in figures {
        let mut tile = floor.clone();
        figure.textures.iter().flat_map(|&own| &textures[own]).for_each(|picture| tile.overlay(picture, (0, 0), 1));
        textures.push(Some(tile));
    }
    // For an unknown symbol that is typed into a compiled map.
    textures.push(Some(floor.clone()));
    first as u32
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
        let fixed = [backdrop].into_iter().chain(top.player.clone());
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
        let figures: Vec<Figure> = symbols.iter().map(&mut figure).collect();
        let mut known = BTreeMap::new();
        let mut floor_of = |level: &Level| {
            let floor = level.planes.floor;
            *known.entry(floor).or_insert_with(|| add_floor(&top.textures[floor], &figures, &mut textures))
        };
        let map = |(texture, [width, height]): (u32, [i64; 2])| {
            Map::new(width as usize, vec![Code { texture, is_walkable: true }; (width * height) as usize])
        };
        let world = World {
            maps: levels.iter().map(&mut floor_of).zip(layout.sizes()).map(map).collect(),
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
