//! Where the keys leave the player.

use super::codes::{PER_TEXTURE, RING};
use crate::engine::still::{self, TileGround};
use crate::engine::tiles::{Role, Tiles, WAYS};
use crate::engine::turns::keys;
use crate::formulas::expr::whole::{Pool, Test, Whole};
use crate::formulas::expr::{Num, Range, num, per_axis};
use crate::formulas::keys::{Keys, MAX_KEYS};
use crate::formulas::worksheet::FormulaSheet;

/// The way of a key that takes no step.
const STAYS: f64 = 0.0;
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
    pub fn new(tiles: &Tiles, keys: &Keys, codes: &Range<f64>) -> Self {
        let side = tiles.world.size as f64;
        let mut solids_page = FormulaSheet::new("Solids", "What each key does, and where the solid sprites are.");
        let ways: Vec<f64> = (0..=keys::FIRE).map(way_of).collect();
        let ways = solids_page.list("way, by key", 0, &ways);
        let steps = solids_page.list_xy("step", 1, &WAYS.map(|way| way.map(|tiles| tiles as f64 * side)));
        let solids = tiles.map().sprites.iter().filter(|sprite| sprite.role == Role::Solid);
        let solids = solids.map(|sprite| sprite.pos.map(|pixel| pixel as f64)).chain([OFF_ANY_MAP]);
        let solids = solids_page.list_xy("solid", 4, &solids.collect::<Vec<_>>());

        let mut page = FormulaSheet::new(
            "Walk",
            "A row for each key: where it leads, whether the player can stand there, and so where they are.",
        );
        let mut pos = tiles.pos.map(|pixel| num(pixel as f64));
        let mut facing = num(1.0);
        for index in 0..MAX_KEYS {
            let mut row = page.row(index);
            let way = row.put("way", ways.nth(keys.nth(index) + 1.0));
            facing = row.put("facing", way.is(STAYS).then(&facing, &way));
            let to = row.put_xy("to", per_axis(|axis| &pos[axis] + steps[axis].nth(&facing)));
            let goes = row.put("goes", goes(tiles, &way, &to, codes, &solids));
            pos = row.put_xy("", per_axis(|axis| goes.is(1.0).then(&to[axis], &pos[axis])));
        }
        Self { page, solids_page, pos, facing }
    }
}

/// Which of [`WAYS`] a key goes, from 1.
fn way_of(key: i64) -> f64 {
    /// From east, clockwise.
    const PLACES: [f64; 4] = [3.0, 1.0, 2.0, 4.0];
    usize::try_from(keys::way(key, false)).map_or(STAYS, |way| PLACES[way])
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
fn goes(tiles: &Tiles, way: &Num, to: &[Num; 2], codes: &Range<f64>, solids: &[Range<f64>; 2]) -> Num {
    let (pool, size) = (&Pool::default(), tiles.world.size);
    let ground = tiles.world.player.as_ref().map(|_| Ground { pool, side: size as f64, codes, solids });
    let can_stand =
        still::can_stand(to.clone().map(|pixel| pool.whole(pixel)), size, tiles.map().tiles(), ground.as_ref());
    way.above(STAYS).and(&can_stand.expr()).flag()
}
