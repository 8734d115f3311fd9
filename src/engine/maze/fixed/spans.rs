//! A column from top to bottom, as spans of rows that each show one wall, floor, ceiling or sky.

use super::hits::Hits;
use super::lighting::FULL_LIGHT;
use super::rows::Row;
use super::strips::{FOG, SKY};
use super::view::{PARTS, Side, Space, View};
use crate::engine::calc::{List, Number, Tabulate, Truth, first_of};

/// A place along a strip is counted in so many parts of a texel.
const FRACTION: i64 = 4096;
/// What a span shows. Walls come first.
const UPPER: i64 = 0;
const LOWER: i64 = 1;
const CEILING: i64 = 2;
const FLOOR: i64 = 3;

/// A strip on the screen: the place along it at the horizon, and how that grows with each half row.
pub fn strip_origin<N: Number>(view: &View<'_, N>, texture: N, top: N) -> N {
    ((top - view.eye.height) * (view.strips.length * FRACTION)).over(texture.of(&view.strips.heights))
}

pub fn strip_pace<N: Number>(view: &View<'_, N>, texture: N, depth: N) -> N {
    (depth * (PARTS / 2 * view.strips.length * FRACTION)).over(texture.of(&view.strips.heights) * view.focal).max(1)
}

/// The texel of a strip that a row shows, before it is wrapped or clamped.
pub fn texel_at<N: Number>(origin: N, pace: N, row: &Row<N>) -> N {
    (origin + pace * row.below_horizon).over(FRACTION)
}

/// A plane has a pace of 0, its distance from the eye as its origin, and its room's light in place of a colour map.
/// Strips and lights are kept plus 1, as a formula looks them up.
pub struct Spans<N: Number> {
    strips: N::List,
    origins: N::List,
    paces: N::List,
    lights: N::List,
    /// The column's direction, times the focal length.
    reach: [N; 2],
    /// By row: its span.
    of_row: Vec<N>,
}

/// Which border a span belongs to, and which part of it.
struct Source<N: Number, S: Space<N>> {
    /// False for fog, and below the last row.
    is_there: N::Truth,
    edge: N,
    border: S::Border,
    depth: N,
    part: N,
    end: N,
}

impl<N: Number, S: Space<N>> Source<N, S> {
    fn at(calc: &mut impl Tabulate<N>, space: &S, view: &View<'_, N>, hits: &Hits<N, S>, row: N) -> Self {
        let zero = N::default();
        let (is_above, fog_end) = (row.below(hits.last.top), zero - hits.last.negated_end);
        let from_below = || row.below(fog_end).choose(|| zero, || hits.negated_ends.count_at_most(zero - row - 1) + 1);
        let found = || is_above.choose(|| hits.tops.count_at_most(row) + 1, from_below);
        let hit = calc.keep("border", row.below(view.height).choose(found, || zero));
        let is_there = hit.above(0);
        let edge = calc.keep("its edge", is_there.choose(|| hits.edges.nth(hit), || zero));
        let border = space.border(calc, edge);
        let depth = calc.keep("its depth", is_there.choose(|| hits.depths.nth(hit), || zero));
        let plane = || is_above.choose(|| space.side(border, Side::Ceiling), || space.side(border, Side::Floor));
        let corner = calc.keep("where plane and wall meet", is_there.choose(|| view.row(plane(), depth), || zero));
        let is_first = row.below(corner);
        let part = is_above.then(is_first.then(CEILING, UPPER), is_first.then(LOWER, FLOOR));
        let part = calc.keep("part", is_there.then(part, UPPER));
        let end = is_above.choose(|| hits.tops.nth(hit), || zero - hits.negated_ends.nth(hit - 1));
        let end = is_there.then(end.min(is_first.then(corner, view.height)), row.max(fog_end));
        Self { is_there, edge, border, depth, part, end }
    }

    /// The strip, origin, pace and light.
    fn paint(
        &self,
        calc: &mut impl Tabulate<N>,
        space: &S,
        view: &View<'_, N>,
        (x, direction): (usize, [N; 2]),
    ) -> [N; 4] {
        let Self { is_there, edge, border, depth, part, .. } = *self;
        let (strips, side) = (view.strips, |wanted: Side| space.side(border, wanted));
        let by_part = |[upper, lower, ceiling]: [Side; 3], floor: Side| {
            first_of(
                [(part.is(UPPER), side(upper)), (part.is(LOWER), side(lower)), (part.is(CEILING), side(ceiling))],
                side(floor),
            )
        };
        let textures = || by_part([Side::Upper, Side::Lower, Side::CeilingFlat], Side::FloorFlat);
        let texture = calc.keep("texture", is_there.choose(textures, || FOG.into()));
        let height = || by_part([Side::UpperTop, Side::LowerTop, Side::Ceiling], Side::Floor);
        let detail = || strips.detail_of(texture, depth.rank_in(&view.detail_depths));
        let detail = calc.keep("its detail", (is_there & part.below(CEILING)).choose(detail, N::default));
        // Fog is drawn as the sky is, from a strip of its own.
        let select = |of_fog: i64, of_wall: &dyn Fn() -> N, of_sky: N, of_plane: &dyn Fn() -> N| {
            let otherwise = || texture.is(SKY).choose(|| of_sky, of_plane);
            is_there.choose(|| part.below(CEILING).choose(of_wall, otherwise), || of_fog.into())
        };
        let along = || space.along(edge, view.eye.along_ray(direction, depth));
        let strip = select(FOG, &|| strips.strip(texture, detail, along()), strips.sky(view.bearing(x)), &|| texture);
        let (sky_origin, sky_pace) =
            (strips.length * FRACTION / 2, Ord::max(strips.length * FRACTION / (2 * view.height), 1));
        let distance = || (height() - view.eye.height).abs();
        let origin = select(0, &|| strip_origin(view, texture, height()), sky_origin.into(), &distance);
        let pace = select(1, &|| strip_pace(view, texture, depth), sky_pace.into(), &N::default);
        let wall_light = || strips.lights.map(side(Side::WallLight), depth);
        let light = select(FULL_LIGHT, &wall_light, FULL_LIGHT.into(), &|| side(Side::PlaneLight));
        [("strip", strip + 1), ("origin", origin), ("pace", pace), ("light", light + 1)]
            .map(|(name, own)| calc.keep(name, own))
    }
}

impl<N: Number> Spans<N> {
    pub fn new<S: Space<N>>(
        calc: &mut impl Tabulate<N>,
        space: &S,
        view: &View<'_, N>,
        (hits, rows): (&Hits<N, S>, &[Row<N>]),
        x: usize,
    ) -> Self {
        calc.begin(Some(x), S::SPANS);
        let (mut start, mut ends, mut paints) = (N::default(), vec![], vec![]);
        for index in 0..S::SPANS {
            if calc.may_stop(start.at_least(view.height)) {
                break;
            }
            // Where spans run out, the nearest floor covers the rest.
            let row = if index + 1 == S::SPANS { start.max(view.height - 1) } else { start };
            let source = Source::at(calc, space, view, hits, row);
            paints.push(source.paint(calc, space, view, (x, hits.direction)));
            start = calc.keep("the next span's first row", source.end);
            ends.push(start);
            calc.next_record();
        }
        let ends = calc.list(ends);
        let [strips, origins, paces, lights] =
            [0, 1, 2, 3].map(|field| calc.list(paints.iter().map(|paint| paint[field]).collect()));

        calc.begin(Some(x), 1);
        let reach = hits.direction.map(|part| calc.keep("ray by focal length", part * view.focal));
        calc.begin(Some(x), view.height as usize);
        // No span is empty. Stepping is quicker than a search, and LibreOffice then never works out the idle spans.
        let mut span = N::from(1);
        let span_of = |(y, row): (usize, &Row<N>)| {
            span =
                calc.keep("span, by row", if y == 0 { span } else { ends.nth(span).above(row.y).then(span, span + 1) });
            calc.next_record();
            span
        };
        let of_row = rows.iter().enumerate().map(span_of).collect();
        Self { strips, origins, paces, lights, reach, of_row }
    }

    pub fn colour(&self, view: &View<'_, N>, row: &Row<N>, y: usize) -> N {
        let (span, strips) = (self.of_row[y], view.strips);
        let (strip, origin, pace, light) =
            (self.strips.nth(span) - 1, self.origins.nth(span), self.paces.nth(span), self.lights.nth(span) - 1);
        let of_wall = || light + strips.texel(strip, texel_at(origin, pace, row).modulo(strips.length));
        let of_plane = || {
            let texel_along = |axis: usize| (row.eye[axis] + self.reach[axis] * origin).over(row.texel[axis]);
            let strip = strip + texel_along(0).modulo(row.flat_strips) + row.strips_before;
            let steps = origin.over(row.light_step);
            strips.lights.map_at(light, steps) + strips.texel(strip, texel_along(1).modulo(strips.length))
        };
        pace.above(0).choose(|| strips.lights.lit(of_wall()), || strips.lights.lit(of_plane()))
    }
}
