//! The sprites and see-through walls in front of each column's spans.

use super::hits::Hits;
use super::rows::Row;
use super::spans::{strip_origin, strip_pace, texel_at};
use super::units::{CELL, FAR, UNIT};
use super::view::{Side, Space, View};
use crate::engine::calc::{Layer, List, Number, Tabulate, Truth, first_of};

/// The nearest so many sprites that no wall hides are drawn, and a column shows its nearest `LAYERS`.
const MAX_SHOWN: usize = 24;
const LAYERS: usize = 3;
/// A nearer sprite would be a few huge texels.
const NEAREST: i64 = CELL / 5;
/// Half the width of the largest sprite that is still drawn as it enters the view.
const MAX_HALF_WIDTH: i64 = 2 * CELL;
/// As a layer's source.
const MASKED: i64 = -1;
/// More than any colour.
const IN_FRONT: i64 = 64;

pub struct Billboard<N: Number> {
    pub shows: N::Truth,
    pub pos: [N; 2],
    /// The height of its bottom edge.
    pub foot: N,
    pub sprite: N,
    pub light: N,
}

/// The sprites that are drawn, nearest first, after an entry for none.
pub struct Shown<N: Number> {
    depths: N::List,
    /// How far right of the middle of the view each one's left edge is.
    lefts: N::List,
    textures: N::List,
    tops: N::List,
    lights: N::List,
    /// For each column, the rank of its nearest sprite; then that of its second, and so on.
    ranks: Vec<N::Layer>,
}

/// How many columns are left of a point.
fn columns_before<N: Number>(view: &View<'_, N>, right: N, depth: N) -> N {
    (right * UNIT).over(depth).rank_in(&view.slopes) - 1
}

/// For each billboard: its sort key, how far right it is, and its texture, foot and light.
fn project<N: Number>(
    calc: &mut impl Tabulate<N>,
    view: &View<'_, N>,
    billboards: &[Billboard<N>],
    reach: &N::List,
) -> [N::List; 5] {
    let (count, [ahead_x, ahead_y]) = (billboards.len() as i64, view.eye.forward);
    let widest_slope = Ord::max(-view.slope(0), view.slope(view.width as usize - 1));
    calc.begin(None, billboards.len());
    let mut records = vec![];
    for (index, billboard) in (0..).zip(billboards) {
        let [east, south] = [0, 1].map(|axis| billboard.pos[axis] - view.eye.pos[axis]);
        let depth = calc.keep("thing's depth", (east * ahead_x + south * ahead_y).over(UNIT));
        let right = calc.keep("to the right", (south * ahead_x - east * ahead_y).over(UNIT));
        let texture = calc.keep("texture", billboard.sprite + view.strips.first_sprite);
        let is_ahead = depth.above(NEAREST) & (right.abs() - MAX_HALF_WIDTH).below((depth * widest_slope).over(UNIT));
        let is_unhidden = |halves: i64| {
            let edge = right + (texture.of(&view.strips.widths) * halves).over(2);
            reach.nth((columns_before(view, edge, depth) + 1).min(view.width)).above(depth)
        };
        let shows = (is_ahead & billboard.shows).and(|| is_unhidden(0) | is_unhidden(-1) | is_unhidden(1));
        let key = calc.keep("order", shows.then(depth * count + index, FAR * count));
        records.push([key, right, texture, calc.keep("foot", billboard.foot), calc.keep("light", billboard.light)]);
        calc.next_record();
    }
    [0, 1, 2, 3, 4].map(|field| calc.list(records.iter().map(|record| record[field]).collect()))
}

impl<N: Number> Shown<N> {
    /// `reach` has the depth at which each column's ray ends.
    pub fn new(calc: &mut impl Tabulate<N>, view: &View<'_, N>, billboards: &[Billboard<N>], reach: &N::List) -> Self {
        let projected = (!billboards.is_empty()).then(|| project(calc, view, billboards, reach));
        let (count, ranks) = (billboards.len() as i64, Ord::min(billboards.len(), MAX_SHOWN));
        calc.begin(None, ranks + 1);
        let (zero, mut records, mut columns) = (N::default(), vec![], vec![]);
        for rank in 0..=ranks {
            let lists = projected.as_ref().filter(|_| rank > 0);
            let key = calc.keep("nearest", lists.map_or(zero, |lists| lists[0].smallest(rank)));
            let depth = calc.keep("depth", if rank == 0 { FAR.into() } else { key.over(count) });
            let field = |field: usize| lists.map_or(zero, |lists| lists[field].nth(key.modulo(count) + 1));
            let texture = calc.keep("texture", field(2));
            let width = texture.of(&view.strips.widths);
            let left = calc.keep("left edge", field(1) - width.over(2));
            let top = calc.keep("top", field(3) + texture.of(&view.strips.heights));
            records.push([depth, left, texture, top, calc.keep("light", field(4))]);
            let first = calc.keep("first column", columns_before(view, left, depth));
            let length = calc.keep("columns", columns_before(view, left + width, depth) - first);
            columns.push((depth.below(FAR) & length.above(0), [first, length]));
            calc.next_record();
            if rank > 0 && calc.may_stop(depth.at_least(FAR)) {
                break;
            }
        }

        // Painted from far to near, each sprite pushes back what is in its columns.
        calc.begin(None, columns.len());
        let mut layers = vec![calc.blank_layer(view.width as usize); LAYERS];
        for (rank, &(shows, span)) in columns.iter().enumerate().skip(1).rev() {
            for layer in (1..LAYERS).rev() {
                let pushed_back = layers[layer].clone().copied_if(shows, span, &layers[layer - 1]);
                layers[layer] = calc.keep_layer("a farther sprite, by column", pushed_back);
            }
            layers[0] =
                calc.keep_layer("nearest sprite, by column", layers[0].clone().filled_if(shows, span, rank as u32));
            calc.next_record();
        }
        layers.truncate(if ranks == 0 { 0 } else { LAYERS });
        let [depths, lefts, textures, tops, lights] =
            [0, 1, 2, 3, 4].map(|field| calc.list(records.iter().map(|record| record[field]).collect()));
        Self { depths, lefts, textures, tops, lights, ranks: layers }
    }
}

/// A strip with transparent texels, on the rows from `first` to before `end`.
struct Overlay<N> {
    first: N,
    end: N,
    strip: N,
    origin: N,
    pace: N,
    light: N,
}

/// A column's overlays, and the rows that they all lie between.
pub struct Overlays<N> {
    nearest_first: Vec<Overlay<N>>,
    first: N,
    end: N,
}

/// A column's nearest see-through wall.
#[derive(Clone, Copy)]
struct Masked<N, Border> {
    edge: N,
    border: Border,
    /// [`FAR`] if there is none.
    depth: N,
}

fn nearest_masked<N: Number, S: Space<N>>(
    calc: &mut impl Tabulate<N>,
    space: &S,
    hits: &Hits<N, S>,
) -> Masked<N, S::Border> {
    let is_last = |(edge, border): (N, S::Border)| {
        edge.is(0) | space.is_border(edge).and(|| space.side(border, Side::Masked).above(0))
    };
    let cases = (2..).zip(&hits.each).map(|(position, &own): (i64, _)| (is_last(own), position.into()));
    let hit = calc.keep("see-through border", first_of(cases, 1));
    let edge = calc.keep("its edge", hits.edges.nth(hit));
    let depth = calc.keep("its depth", edge.above(0).then(hits.depths.nth(hit), FAR));
    Masked { edge, border: space.border(calc, edge), depth }
}

pub fn overlays<N: Number, S: Space<N>>(
    calc: &mut impl Tabulate<N>,
    space: &S,
    view: &View<'_, N>,
    (hits, shown): (&Hits<N, S>, &Shown<N>),
    x: usize,
) -> Overlays<N> {
    calc.begin(Some(x), 1);
    let masked = space.has_masked().then(|| nearest_masked(calc, space, hits));
    let mut sources: Vec<N> =
        shown.ranks.iter().map(|ranks| calc.keep("sprite", ranks.get((x as i64).into()))).collect();
    if let Some(Masked { depth, .. }) = masked {
        sources.resize(Ord::max(sources.len(), 1), N::default());
        let is_in_front = |rank: N| shown.depths.nth(rank + 1).at_most(depth);
        let source = |layer: usize| {
            let pushed_back = layer.checked_sub(1).map(|nearer| sources[nearer]);
            let pushed_back = pushed_back.map_or(MASKED.into(), |rank| is_in_front(rank).then(MASKED, rank));
            calc.keep("sprite, or -1 for that border", is_in_front(sources[layer]).then(sources[layer], pushed_back))
        };
        sources = (0..sources.len()).map(source).collect();
    }

    let (strips, zero, mut overlays) = (view.strips, N::default(), vec![]);
    for source in sources {
        let is_none = source.is(0);
        if calc.may_stop(is_none) {
            break;
        }
        calc.begin(Some(x), 1);
        let either = |of_sprite: &dyn Fn(N) -> N, of_masked: &dyn Fn(Masked<N, S::Border>) -> N| match masked {
            Some(masked) => source.is(MASKED).choose(|| of_masked(masked), || of_sprite(source + 1)),
            None => of_sprite(source + 1),
        };
        let field = |list: &N::List, side: Side| {
            either(&|position| list.nth(position), &|masked| space.side(masked.border, side))
        };
        let mut keep = |name: &str, number: N| calc.keep(name, is_none.then(0, number));
        let depth = keep("layer's depth", either(&|position| shown.depths.nth(position), &|masked| masked.depth));
        let texture = keep("texture", field(&shown.textures, Side::Masked));
        let top = keep("top", field(&shown.tops, Side::MaskedTop));
        let hit = keep("last border before it", hits.depths.count_at_most(depth));
        let detail = keep("detail", strips.detail_of(texture, depth.rank_in(&view.detail_depths)));
        let in_sprite = |position: N| ((depth * view.slope(x)).over(UNIT) - shown.lefts.nth(position)).max(0);
        let along = either(&in_sprite, &|masked| space.along(masked.edge, view.eye.along_ray(hits.direction, depth)));
        overlays.push(Overlay {
            first: keep("first row", view.row(top, depth).max(hits.tops.nth(hit))),
            end: keep("end", view.row(top - texture.of(&strips.heights), depth).min(zero - hits.negated_ends.nth(hit))),
            strip: keep("strip", strips.strip(texture, detail, along)),
            origin: keep("origin", strip_origin(view, texture, top)),
            pace: keep("pace", strip_pace(view, texture, depth)),
            light: keep("light", strips.lights.map(field(&shown.lights, Side::WallLight), depth)),
        });
    }
    calc.begin(Some(x), 1);
    let first =
        overlays.iter().fold(N::from(view.height), |first, own| first.min(own.end.is(0).then(view.height, own.first)));
    let end = overlays.iter().fold(zero, |end, own| end.max(own.end));
    Overlays { first: calc.keep("first row of any", first), end: calc.keep("end of all", end), nearest_first: overlays }
}

impl<N: Number> Overlays<N> {
    /// The colour in a row of the nearest overlay that is opaque there, or else what is `behind`.
    pub fn colour(&self, view: &View<'_, N>, row: &Row<N>, behind: N) -> N {
        if self.nearest_first.is_empty() {
            return behind;
        }
        // Most cells have no overlay, and this way one test tells.
        let above_end = || self.first.at_most(row.y).choose(|| in_front(view, &self.nearest_first, row), N::default);
        behind.max(self.end.above(row.y).choose(above_end, N::default)).modulo(IN_FRONT)
    }
}

/// [`IN_FRONT`] plus a colour, or 0 where all are transparent.
fn in_front<N: Number>(view: &View<'_, N>, overlays: &[Overlay<N>], row: &Row<N>) -> N {
    let Some((own, farther)) = overlays.split_first() else { return N::default() };
    let strips = view.strips;
    let texel = || strips.texel(own.strip, texel_at(own.origin, own.pace, row).max(0).min(strips.length - 1));
    let is_opaque = (own.end.above(row.y) & own.first.at_most(row.y)).and(|| texel().above(0));
    is_opaque.choose(|| strips.lights.lit(own.light + texel()) + IN_FRONT, || in_front(view, farther, row))
}
