//! The player's position after the typed keys.

use super::codes::{PER_TEXTURE, RING};
use crate::engine::game::walk::{self, TileGround};
use crate::engine::tiles::{Role, WAYS, World};
use crate::engine::turns::keys;
use crate::expr::integer::{BoolExpr, IntExpr, Pool};
use crate::expr::{Num, Range, num, per_axis};
use crate::formulas::keys::{Keys, MAX_KEYS};
use crate::formulas::worksheet::FormulaSheet;

/// The direction of a key that takes no step.
const NO_STEP: f64 = keys::NO_WAY as f64 + 1.0;
/// Ends the list of solid sprites, so that it is never empty.
const OFF_ANY_MAP: [f64; 2] = [-1_000_000.0; 2];

pub struct Walk {
    pub sheet: FormulaSheet,
    pub solids_sheet: FormulaSheet,
    pub pos: [Num; 2],
    /// Which of [`WAYS`], from 1.
    pub facing: Num,
}

impl Walk {
    pub fn new(world: &World, keys: &Keys, codes: &Range<f64>) -> Self {
        let side = world.size as f64;
        let mut solids_sheet = FormulaSheet::new("Solids", "What each key does, and where the solid sprites are.");
        let ways = solids_sheet.list("way, by key", 0, (0..=keys::FIRE).map(|key| keys::way(key, false) as f64 + 1.0));
        let steps = solids_sheet.list_xy("step", 1, &WAYS.map(|way| way.map(|tiles| tiles as f64 * side)));
        let solids = world.maps[world.start().0].sprites.iter().filter(|sprite| sprite.role == Role::Solid);
        let solids = solids.map(|sprite| sprite.pos.map(|pixel| pixel as f64)).chain([OFF_ANY_MAP]);
        let solids = solids_sheet.list_xy("solid", 4, &solids.collect::<Vec<_>>());

        let about = "A row for each key: where it leads, whether the player can stand there, and so where they are.";
        let mut sheet = FormulaSheet::new("Walk", about);
        let mut pos = world.start().1.map(|pixel| num(pixel as f64));
        let mut facing = num(keys::SOUTH as f64 + 1.0);
        for index in 0..MAX_KEYS {
            let mut row = sheet.row(index);
            let way = row.put("way", ways.nth(keys.nth(index) + 1.0));
            facing = row.put("facing", way.is(NO_STEP).then(&facing, &way));
            let to = row.put_xy("to", per_axis(|axis| &pos[axis] + steps[axis].nth(&facing)));
            let can_move = row.put("goes", can_move(world, &way, &to, codes, &solids));
            pos = row.put_xy("", per_axis(|axis| can_move.is(1.0).then(&to[axis], &pos[axis])));
        }
        Self { sheet, solids_sheet, pos, facing }
    }
}

struct Ground<'a> {
    pool: &'a Pool,
    side: f64,
    codes: &'a Range<f64>,
    solids: &'a [Range<f64>; 2],
}

impl<'a> TileGround<IntExpr<'a>> for Ground<'a> {
    fn is_walkable(&self, tile: [IntExpr<'a>; 2]) -> BoolExpr<'a> {
        let [x, y] = tile.map(IntExpr::expr);
        self.pool.boolean(self.codes.at(y + (RING + 1), x + (RING + 1)).modulo(PER_TEXTURE).is(1.0))
    }

    fn has_solid_at(&self, pos: [IntExpr<'a>; 2]) -> BoolExpr<'a> {
        let [across, down] = per_axis(|axis| (self.solids[axis].array() - &pos[axis].expr()).abs().below(self.side));
        self.pool.boolean((across * down).sum_product().above(0.0))
    }
}

/// 1 if the key is a step, and the player can stand where it leads.
fn can_move(world: &World, way: &Num, to: &[Num; 2], codes: &Range<f64>, solids: &[Range<f64>; 2]) -> Num {
    let (pool, size) = (&Pool::default(), world.size);
    let ground = world.player.as_ref().map(|_| Ground { pool, side: size as f64, codes, solids });
    let to = to.clone().map(|pixel| pool.integer(pixel));
    let can_stand = walk::can_stand(to, size, world.maps[world.start().0].tiles(), ground.as_ref());
    way.above(NO_STEP).and(&can_stand.expr()).flag()
}
