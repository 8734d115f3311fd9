//! A level of segments cut into triangles, so that a ray finds its next edge with one cross product.

use glam::{DVec2, I64Vec2};
use spade::handles::{DirectedEdgeHandle, FixedFaceHandle, InnerTag};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

use super::units::CELL;
use crate::engine::maze::heights::{Barrier, Border, RoomId, Terrain};

/// In cells. A ray that leaves an open map ends this far outside it.
const HORIZON: f64 = 64.0;
/// In cells. Rounding moves a corner less than this.
const ON_LINE: f64 = 3.0 / CELL as f64;
/// The cosine of the widest angle between an edge and a border that it is part of.
const PARALLEL: f64 = 0.9;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>>;
type CdtHandle<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

/// One side of a border, by its index in the terrain. 0 is the front.
#[derive(Clone, Copy)]
pub struct BorderSide {
    pub border: usize,
    pub side: usize,
}

/// The edge of a triangle from one corner to the next.
pub struct Edge {
    /// The triangle beyond, and which of its edges this is. None at a wall.
    pub beyond: Option<(usize, usize)>,
    /// Several, where a pane lies in a doorway.
    pub borders: Vec<BorderSide>,
}

pub struct Triangle {
    /// In units from the level's origin, and in the order that makes cross products positive.
    pub corners: [I64Vec2; 3],
    pub edges: [Edge; 3],
    pub room: RoomId,
}

pub fn border_of(terrain: &Terrain, own: BorderSide) -> &Border {
    &terrain.borders[own.border]
}

fn matters(border: &Border) -> bool {
    let [front, back] = &border.sides;
    border.barrier == Barrier::Wall || front.room != back.room || front.middle.or(back.middle).is_some()
}

fn triangulate(terrain: &Terrain, origin: DVec2) -> Option<Cdt> {
    // Corners are even, so that an eye at odd coordinates is never on one.
    let point = |pos: DVec2| <[f64; 2]>::from(((pos - origin) * CELL as f64 / 2.0).round() * 2.0).into();
    let mut cdt = Cdt::new();
    let mut lines = vec![];
    for (line, _) in terrain.lines.list.iter().zip(&terrain.borders).filter(|(_, border)| matters(border)) {
        lines.push([cdt.insert(point(line.a)).ok()?, cdt.insert(point(line.b)).ok()?]);
    }
    let (low, high) = (terrain.lines.bounds.low - HORIZON, terrain.lines.bounds.high + HORIZON);
    for corner in [low, high, low.with_x(high.x), low.with_y(high.y)] {
        cdt.insert(point(corner)).ok()?;
    }
    for [from, to] in lines.into_iter().filter(|[from, to]| from != to) {
        if cdt.try_add_constraint(from, to).is_empty() {
            cdt.add_constraint_and_split(from, to, |crossing| crossing);
        }
    }
    Some(cdt)
}

fn borders_along(terrain: &Terrain, origin: DVec2, edge: CdtHandle<'_>) -> Vec<BorderSide> {
    let [from, to] = edge.positions().map(|end| DVec2::new(end.x, end.y) / CELL as f64 + origin);
    let mut found: Vec<BorderSide> = vec![];
    terrain.lines.touching(from.midpoint(to), ON_LINE, |index| {
        let (border, line) = (index as usize, &terrain.lines.list[index as usize]);
        let cosine = (line.b - line.a).dot((to - from).normalize()) / line.length;
        if cosine.abs() > PARALLEL && matters(&terrain.borders[border]) && found.iter().all(|own| own.border != border)
        {
            found.push(BorderSide { border, side: usize::from(cosine < 0.0) });
        }
    });
    found.sort_by_key(|own| own.border);
    found
}

/// The triangles that can be reached or seen from the `seeds`. None if the level's coordinates are out of range.
pub fn triangles(terrain: &Terrain, origin: DVec2, seeds: &[I64Vec2]) -> Option<Vec<Triangle>> {
    let cdt = triangulate(terrain, origin)?;
    let mut numbers: Vec<Option<usize>> = vec![None; cdt.num_all_faces()];
    let mut faces: Vec<FixedFaceHandle<InnerTag>> = vec![];
    let mut number = |face: FixedFaceHandle<InnerTag>, faces: &mut Vec<_>| {
        *numbers[face.index()].get_or_insert_with(|| {
            faces.push(face);
            faces.len() - 1
        })
    };
    for seed in seeds {
        let face = match cdt.locate(Point2::new(seed.x as f64, seed.y as f64)) {
            spade::PositionInTriangulation::OnFace(face) => Some(face),
            spade::PositionInTriangulation::OnEdge(edge) => {
                cdt.directed_edge(edge).face().as_inner().map(|face| face.fix())
            }
            _ => None,
        };
        number(face?, &mut faces);
    }
    let mut all = vec![];
    while let Some(&face) = faces.get(all.len()) {
        let handles = cdt.face(face).adjacent_edges();
        let edges = handles.map(|edge| {
            let borders = if edge.is_constraint_edge() { borders_along(terrain, origin, edge) } else { vec![] };
            let is_wall = borders.iter().any(|&own| border_of(terrain, own).barrier == Barrier::Wall);
            let beyond = edge.rev().face().as_inner().filter(|_| !is_wall).and_then(|far| {
                Some((number(far.fix(), &mut faces), far.adjacent_edges().iter().position(|&own| own == edge.rev())?))
            });
            Edge { beyond, borders }
        });
        let corners = handles.map(|edge| DVec2::new(edge.from().position().x, edge.from().position().y));
        let named =
            edges.iter().flat_map(|edge| &edge.borders).find_map(|&own| border_of(terrain, own).sides[own.side].room);
        let room = named.unwrap_or_else(|| terrain.room_at(corners.iter().sum::<DVec2>() / 3.0 / CELL as f64 + origin));
        all.push(Triangle { corners: corners.map(|corner| corner.round().as_i64vec2()), edges, room });
    }
    Some(all)
}
