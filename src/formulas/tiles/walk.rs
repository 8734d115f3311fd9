//! Where the keys leave the player.

use super::codes::{PER_TEXTURE, RING};
use crate::engine::game::walk::{self, TileGround};
use crate::engine::tiles::{Role, WAYS, World};
use crate::engine::turns::keys;
use crate::expr::whole::{Pool, Test, Whole};
use crate::expr::{Num, Range, num, per_axis};
use crate::formulas::keys::{Keys, MAX_KEYS};
use crate::formulas::worksheet::FormulaSheet;

/// The way of a key that takes no step.
const STAYS: f64 = keys::NO_WAY as f64 + 1.0;
/// Ends the list of solid sprites, so that it is never empty.
const OFF_ANY_MAP: [f64; 2] = [-1_000_000.0; 2];

pub struct Walk {
    pub page: FormulaSheet,
    pub solids_page: FormulaSheet,
    pub pos: [Num; 2],
    /// Which of [`WAYS`], from 1.
    pub facing: Num,
}

impl Walk {
    pub fn new(world: &World, keys: &Keys, codes: &Range<f64>) -> Self {
        let side = world.size as f64;
        let mut solids_page = FormulaSheet::new("Solids", "What each key does, and where the solid sprites are.");
        let ways: Vec<f64> = (0..=keys::FIRE).map(|key| keys::way(key, false) as f64 + 1.0).collect();
        let ways = solids_page.list("way, by key", 0, &ways);
        let steps = solids_page.list_xy("step", 1, &WAYS.map(|way| way.map(|tiles| tiles as f64 * side)));
        let solids = world.maps[world.start().0].sprites.iter().filter(|sprite| sprite.role == Role::Solid);
        let solids = solids.map(|sprite| sprite.pos.map(|pixel| pixel as f64)).chain([OFF_ANY_MAP]);
        let solids = solids_page.list_xy("solid", 4, &solids.collect::<Vec<_>>());

        let mut page = FormulaSheet::new(
            "Walk",
            "A row for each key: where it leads, whether the player can stand there, and so where they are.",
        );
        let mut pos = world.start().1.map(|pixel| num(pixel as f64));
        let mut facing = num(keys::SOUTH as f64 + 1.0);
        for index in 0..MAX_KEYS {
            let mut row = page.row(index);
            let way = row.put("way", ways.nth(keys.nth(index) + 1.0));
            facing = row.put("facing", way.is(STAYS).then(&facing, &way));
            let to = row.put_xy("to", per_axis(|axis| &pos[axis] + steps[axis].nth(&facing)));
            let goes = row.put("goes", goes(world, &way, &to, codes, &solids));
            pos = row.put_xy("", per_axis(|axis| goes.is(1.0).then(&to[axis], &pos[axis])));
        }
        Self { page, solids_page, pos, facing }
    }
}

struct Ground<'a> {
    pool: &'a Pool,
    side: f64,
    codes: &'a Range<f64>,
    solids: &'a [Range<f64>; 2],
}

impl<'a> TileGround<Whole<'a>> for Ground<'a> {
    fn is_walkable(&self, tile: [Whole<'a>; 2]) -> Test<'a> {
        let [x, y] = tile.map(Whole::expr);
        self.pool.test(self.codes.at(y + (RING + 1), x + (RING + 1)).modulo(PER_TEXTURE).is(1.0))
    }

    fn has_solid_at(&self, pos: [Whole<'a>; 2]) -> Test<'a> {
        let [across, down] = per_axis(|axis| (self.solids[axis].many() - &pos[axis].expr()).abs().below(self.side));
        self.pool.test((across * down).total().above(0.0))
    }
}

/// 1 if the key is a step, and the player can stand where it leads.
fn goes(world: &World, way: &Num, to: &[Num; 2], codes: &Range<f64>, solids: &[Range<f64>; 2]) -> Num {
    let (pool, size) = (&Pool::default(), world.size);
    let ground = world.player.as_ref().map(|_| Ground { pool, side: size as f64, codes, solids });
    let can_stand = walk::can_stand(
        to.clone().map(|pixel| pool.whole(pixel)),
        size,
        world.maps[world.start().0].tiles(),
        ground.as_ref(),
    );
    way.above(STAYS).and(&can_stand.expr()).flag()
}
