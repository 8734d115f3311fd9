//! Where the keys leave the player.

use super::codes::{PER_TEXTURE, RING};
use crate::engine::tiles::{Role, Tiles, WAYS};
use crate::formulas::expr::{Num, Range, all, num, per_axis};
use crate::formulas::keys::{Keys, MOST_KEYS};
use crate::formulas::page::Page;

/// Each key, and which of [`WAYS`] it goes, from 1. The last two do nothing here.
const KEYS: [(char, f64); 8] =
    [('s', 1.0), ('a', 2.0), ('d', 3.0), ('w', 4.0), ('z', 2.0), ('c', 3.0), ('e', STAYS), ('f', STAYS)];
const STAYS: f64 = 0.0;
/// Ends the list of solid sprites, so that it is never empty.
const OFF_ANY_MAP: [f64; 2] = [-1_000_000.0; 2];

pub fn known_keys() -> String {
    KEYS.iter().map(|(key, _)| key).collect()
}

pub struct Walk {
    pub page: Page,
    pub solids_page: Page,
    pub pos: [Num; 2],
    /// Which of [`WAYS`], from 1.
    pub facing: Num,
}

impl Walk {
    pub fn new(tiles: &Tiles, keys: &Keys, codes: &Range<f64>) -> Self {
        let side = tiles.world.size as f64;
        let mut solids_page = Page::new("Solids", "What each key does, and where the solid sprites are.");
        let ways: Vec<f64> = [STAYS].into_iter().chain(KEYS.map(|(_, way)| way)).collect();
        let ways = solids_page.list("way, by key", 0, &ways);
        let steps = solids_page.list_xy("step", 1, &WAYS.map(|way| way.map(|tiles| tiles as f64 * side)));
        let solids = tiles.map().sprites.iter().filter(|sprite| sprite.role == Role::Solid);
        let solids = solids.map(|sprite| sprite.pos.map(|pixel| pixel as f64)).chain([OFF_ANY_MAP]);
        let solids = solids_page.list_xy("solid", 4, &solids.collect::<Vec<_>>());

        let mut page = Page::new(
            "Walk",
            "A row for each key: where it leads, whether the player can stand there, and so where they are.",
        );
        let mut pos = tiles.pos.map(|pixel| num(pixel as f64));
        let mut facing = num(1.0);
        for index in 0..MOST_KEYS {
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

/// 1 if the key is a step, and the player can stand where it leads.
fn goes(tiles: &Tiles, way: &Num, to: &[Num; 2], codes: &Range<f64>, solids: &[Range<f64>; 2]) -> Num {
    let side = tiles.world.size as f64;
    let [x, y] = per_axis(|axis| ((&to[axis] + (tiles.world.size / 2) as f64) / side).int());
    let [width, height] = tiles.map().tiles().map(|count| count as f64);
    let is_step_on_map = all([x.at_least(0.0), y.at_least(0.0), x.below(width), y.below(height), way.above(STAYS)]);
    if tiles.world.player.is_none() {
        return is_step_on_map.flag();
    }
    let [overlaps_x, overlaps_y] = per_axis(|axis| (solids[axis].many() - &to[axis]).abs().below(side));
    let in_way = (overlaps_x * overlaps_y).total();
    let is_walkable = codes.at(y + (RING + 1), x + (RING + 1)).modulo(PER_TEXTURE).is(1.0);
    is_step_on_map.then(all([is_walkable, in_way.is(0.0)]).flag(), 0.0)
}
