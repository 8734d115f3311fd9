//! One frame: the walls, then the sprites, then all that is laid over them.

use super::camera::Camera;
use super::scenery::{Look, Scenery};
use super::sprites::{self, Placed};
use super::{hud, plan, walls};
use crate::engine::maze::geometry::direction;
use crate::engine::maze::rules::State;
use crate::engine::maze::sprite_list::FIREBALL;
use crate::pixel::Frame;

/// An item rises twice this many wall heights and falls again, in a second and a half.
const BOB_HEIGHT: f64 = 0.025;
const BOB_DEGREES_PER_TICK: u64 = 4;

pub fn draw(frame: &mut Frame, state: &State, scenery: &Scenery) {
    let art = &scenery.art;
    let camera = Camera::new(scenery.lens, state.player.pose, frame.width(), frame.height());
    let depths = walls::draw(frame, &camera, &state.level().walls, &state.doors, &art.atlas);

    let sprite_count = state.props().len() + state.monsters.len() + state.fireballs.len();
    let mut drawn = 0;
    if scenery.look != Look::Classic && sprite_count > 0 {
        let depths = (!scenery.overlays.xray).then_some(&depths[..]);
        drawn = crate::cpu::tuned(
            #[inline(always)]
            || sprites::draw(frame, &camera, placed_sprites(state), &art.sprites, &art.atlas.tables, depths, None),
        );
    }
    if let Some(tally) = &scenery.tally {
        tally.add_frame(drawn, sprite_count - drawn);
    }

    hud::ending(frame, state.phase, art);
    if scenery.overlays.hud {
        hud::counters(frame, state, art);
    }
    if scenery.overlays.minimap {
        plan::minimap(frame, &plan::Sights::of(state), art);
    }
    hud::story(frame, state, art, scenery.overlays.hud);
}

/// Of two at one depth, the earlier is in front.
fn placed_sprites(state: &State) -> impl Iterator<Item = Placed> {
    let bob = BOB_HEIGHT * (1.0 - direction((state.tick * BOB_DEGREES_PER_TICK % 360) as f64).x);
    let fireballs = state.fireballs.iter().map(|ball| Placed { pos: ball.pos, sprite: FIREBALL, lift: 0.0 });
    let monsters = state.monsters.iter().enumerate().map(|(number, monster)| Placed {
        pos: monster.pos,
        sprite: monster.sprite(number, state.tick),
        lift: 0.0,
    });
    let props = state.props().map(move |thing| Placed {
        pos: thing.pos,
        sprite: thing.sprite,
        lift: if thing.kind.is_item() { bob } else { 0.0 },
    });
    fireballs.chain(monsters).chain(props)
}
