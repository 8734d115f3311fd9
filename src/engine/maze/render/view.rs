//! Draws one frame: walls, then sprites, then overlays.

use super::camera::Camera;
use super::scenery::{Look, Scenery};
use super::sprites::{self, Placed};
use super::{automap, heights, hud, walls};
use crate::engine::maze::art::monsters::side_seen;
use crate::engine::maze::fixed::cells::CellArt;
use crate::engine::maze::fixed::units::{facing, in_units};
use crate::engine::maze::geometry::{Walls, direction};
use crate::engine::maze::heights::RoomId;
use crate::engine::maze::rules::Activity;
use crate::engine::maze::rules::State;
use crate::engine::maze::sprite_list::FIREBALL;
use crate::pixel::Frame;

/// Items bob with this amplitude, in wall heights, and a period of a second and a half.
const BOB_HEIGHT: f64 = 0.025;
const BOB_DEGREES_PER_TICK: u64 = 4;
/// A fireball is in the middle of its picture.
const HALF_A_PICTURE: f64 = 0.5;

pub fn draw(frame: &mut Frame, state: &State, scenery: &Scenery, cell_art: Option<&CellArt>) {
    let art = &scenery.art;
    let camera = Camera::new(scenery.lens, state.player.pose, frame.width(), frame.height());
    let sprite_count = state.props().len() + state.monsters.len() + state.fireballs.len();
    let has_sprites = scenery.look != Look::Classic && sprite_count > 0;
    let drawn = match (&state.level().terrain, cell_art) {
        (_, Some(cells)) => in_walk(frame, state, scenery, cells),
        (Some(terrain), _) => {
            heights::draw(frame, &camera, state, terrain, scenery, placed_sprites(state).filter(|_| has_sprites))
        }
        (None, _) => on_level_floor(frame, &camera, state, scenery, has_sprites),
    };
    if let Some(tally) = &scenery.tally {
        tally.add_frame(drawn, sprite_count - drawn);
    }

    hud::ending(frame, state.phase, art);
    if scenery.overlays.hud {
        hud::counters(frame, state, art);
    }
    if scenery.overlays.minimap {
        automap::minimap(frame, &automap::AutomapView::of(state), art);
    }
    hud::story(frame, state, art, scenery.overlays.hud);
}

/// A walk on a grid with heights. Its sprites are not counted as culled.
fn in_walk(frame: &mut Frame, state: &State, scenery: &Scenery, cells: &CellArt) -> usize {
    let (level, width) = (state.level(), cells.relief.width);
    let look_at = |place: i64| {
        let Walls::Grid(grid) = &level.walls else { return 0 };
        let index = grid.index(place % width - 1, place / width - 1);
        let is_open = index.is_some_and(|door| state.doors.is_passable(door as u32));
        cells.look(place, index.map_or(0, |index| level.symbols[index].into()), is_open)
    };
    cells.draw(frame, scenery, (0, state.player.pose), &look_at, placed_sprites(state).map(|(placed, _)| placed));
    state.props().len()
}

/// Returns how many sprites were visible.
fn on_level_floor(frame: &mut Frame, camera: &Camera, state: &State, scenery: &Scenery, has_sprites: bool) -> usize {
    let art = &scenery.art;
    let level = state.level();
    let depths = walls::draw(frame, camera, (&level.walls, level.planes), &state.doors, &art.atlas);
    if let Some(sky) = art.sky.as_ref().filter(|_| level.planes.is_outdoors) {
        sky.draw(frame, camera, &depths);
    }
    if !has_sprites {
        return 0;
    }
    let depths = (!scenery.overlays.xray).then_some(&depths[..]);
    let placed = placed_sprites(state).map(|(placed, _)| placed);
    crate::util::cpu::with_simd(
        #[inline(always)]
        || sprites::draw(frame, camera, placed, &art.sprites, &art.atlas.tables, depths, None),
    )
}

/// At equal depth, the earlier sprite is in front. Each has the room that its lift is relative to, unless it flies.
fn placed_sprites(state: &State) -> impl Iterator<Item = (Placed, Option<RoomId>)> {
    let bob = BOB_HEIGHT * (1.0 - direction((state.tick * BOB_DEGREES_PER_TICK % 360) as f64).x);
    let fireballs = state
        .fireballs
        .iter()
        .map(|ball| (Placed { pos: ball.pos.truncate(), sprite: FIREBALL, lift: ball.pos.z - HALF_A_PICTURE }, None));
    let monsters = state.monsters.iter().enumerate().map(|(number, monster)| {
        let heading = state.rules().heading_of_sides(&state.level().things[monster.thing as usize]);
        let sprite = match heading.filter(|_| monster.activity == Activity::Idle) {
            Some(heading) => {
                let to_eye = (state.player.pose.pos - monster.pos).to_array().map(in_units);
                state.level().things[monster.thing as usize].sprite + side_seen(facing(heading).0, to_eye) as usize
            }
            None => monster.sprite(number, state.tick),
        };
        (Placed { pos: monster.pos, sprite, lift: 0.0 }, Some(monster.room))
    });
    let props = state.props().map(move |thing| {
        let lift = thing.above + if thing.kind.is_item() { bob } else { 0.0 };
        (Placed { pos: thing.pos, sprite: thing.sprite, lift }, Some(thing.room))
    });
    fireballs.chain(monsters).chain(props)
}
