//! The borders that a column's ray crosses, and the rows that are still open after each.

use super::units::UNIT;
use super::view::{Side, Space, View};
use crate::engine::calc::{Number, Tabulate, Truth};

/// The lists start with an entry for the eye itself. Each but `edges` ascends, so that a row or a depth can be searched for.
pub struct Hits<N: Number, S: Space<N>> {
    pub direction: [N; 2],
    /// With no entry for the eye.
    pub each: Vec<(N, S::Border)>,
    pub edges: N::List,
    pub depths: N::List,
    /// The first open row, and minus the end of the open rows.
    pub tops: N::List,
    pub negated_ends: N::List,
    /// After the last border. Rows that are still open then are fog.
    pub last: Hit<N>,
}

#[derive(Clone, Copy)]
pub struct Hit<N> {
    edge: N,
    pub depth: N,
    pub top: N,
    pub negated_end: N,
}

impl<N: Number, S: Space<N>> Hits<N, S> {
    pub fn new(calc: &mut impl Tabulate<N>, space: &S, view: &View<'_, N>, x: usize) -> Self {
        calc.begin(Some(x), 1);
        let ([ahead_x, ahead_y], slope) = (view.eye.forward, view.slope(x));
        let direction = [
            calc.keep("ray x", ahead_x - (ahead_y * slope).over(UNIT)),
            calc.keep("ray y", ahead_y + (ahead_x * slope).over(UNIT)),
        ];
        let ray = space.aim(calc, direction);

        calc.begin(Some(x), S::HITS + 1);
        let zero = N::default();
        // The eye's record has the same fields as the others.
        let edge = (0..S::STEPS).fold(zero, |_, _| calc.keep("edge", zero));
        space.border(calc, zero);
        let mut last = Hit {
            edge,
            depth: calc.keep("depth", zero),
            top: calc.keep("first open row", zero),
            negated_end: calc.keep("minus the end of the open rows", (-view.height).into()),
        };
        let (mut all, mut each) = (vec![last], vec![]);
        for index in 0..S::HITS {
            let is_closed = (last.top + last.negated_end).is(0);
            if calc.may_stop(is_closed) {
                break;
            }
            calc.next_record();
            let next = if index == 0 { space.first(&ray) } else { space.next(&ray, last.edge) };
            let mut edge = calc.keep("edge", is_closed.then(0, next));
            for _ in 1..S::STEPS {
                edge = calc.keep("edge", space.is_border(edge).choose(|| edge, || space.next(&ray, edge)));
            }
            let border = space.border(calc, edge);
            each.push((edge, border));
            // Each border is deeper than the last, which is how the fields below know that there is one.
            let deeper = || space.depth(direction, edge).max(last.depth + 1);
            let depth = calc.keep("depth", (edge.above(0) & space.is_border(edge)).choose(deeper, || last.depth));
            let (is_border, end) = (depth.above(last.depth), zero - last.negated_end);
            let row = |side: Side, top: N| view.row(space.side(border, side), depth).min(end).max(top);
            let top = calc.keep("first open row", is_border.choose(|| row(Side::OpenTop, last.top), || last.top));
            let negated_end = is_border.choose(|| zero - row(Side::OpenBottom, top), || last.negated_end);
            last = Hit { edge, depth, top, negated_end: calc.keep("minus the end of the open rows", negated_end) };
            all.push(last);
        }
        let field = |get: fn(&Hit<N>) -> N| all.iter().map(get).collect::<Vec<N>>();
        Self {
            direction,
            each,
            edges: calc.list(field(|hit| hit.edge)),
            depths: calc.list(field(|hit| hit.depth)),
            tops: calc.list(field(|hit| hit.top)),
            negated_ends: calc.list(field(|hit| hit.negated_end)),
            last: Hit {
                edge: calc.pinned(last.edge),
                depth: calc.pinned(last.depth),
                top: calc.pinned(last.top),
                negated_end: calc.pinned(last.negated_end),
            },
        }
    }
}
