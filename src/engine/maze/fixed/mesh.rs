//! Levels of segments as tables, with a row for each edge of each triangle.

use glam::{DVec2, I64Vec2};

use super::lighting::{ON_PLANE, ON_WALL, PER_SHADE};
use super::strips::{FOG, StripsBuilder};
use super::triangles::{BorderSide, Triangle, border_of};
use super::units::{CELL, FAR, UNIT, in_units};
use super::view::{Eye, Side, Space};
use crate::engine::calc::{Column, List, Number, Tabulate, Truth};
use crate::engine::maze::heights::{Anchor, Barrier, Face, RoomId, Terrain};

/// The length of a border's direction, which keeps the longest true to a fraction of a texel.
const TANGENT: i64 = 4 * UNIT;

#[derive(Clone, Copy, Default)]
struct Hanging {
    texture: i64,
    anchor: Option<Anchor>,
    /// From the anchor up to the texture's top edge.
    above: i64,
}

/// A border as it is seen from one side. Rooms and doors are counted through all the levels.
#[derive(Clone, Default)]
struct BorderView {
    rooms: [usize; 2],
    is_wall: bool,
    door: Option<usize>,
    /// Between two rooms under the sky there is no wall from one's ceiling to the other's.
    has_sky_beyond: bool,
    headroom: Option<i64>,
    upper: Hanging,
    lower: Hanging,
    middle: Hanging,
    tangent: [i64; 2],
    /// The cross product of any of its points with the tangent, and the texture's offset.
    distance: i64,
    offset: i64,
    flats: [i64; 2],
    light: i64,
    shade: i64,
}

/// What a level adds to a [`Mesh`].
pub struct MeshLevel<'a> {
    pub terrain: &'a Terrain,
    pub origin: DVec2,
    pub triangles: &'a [Triangle],
    /// The numbers of its first room, and of each of its sliding doors.
    pub first_room: usize,
    pub door_number: &'a dyn Fn(u32) -> usize,
    pub moves: &'a dyn Fn(RoomId) -> bool,
}

#[derive(Default)]
pub struct MeshBuilder {
    /// Three for each triangle: its first corner, the edge that is the same seen from beyond, and what shows there.
    edges: Vec<(I64Vec2, Option<usize>, Option<BorderView>)>,
}

/// The edges at which anything shows come first.
pub struct Mesh {
    borders: Vec<BorderView>,
    /// By edge: the far triangle's third corner, and its edges that a ray leaves by if that is to its left or not.
    apex: [Column; 2],
    exits: [Column; 2],
    /// By triangle and corner.
    corners: [Column; 2],
    edges: Column,
    tangent: [Column; 2],
    distance: Column,
    offset: Column,
    flats: [Column; 2],
    lights: [Column; 2],
    upper: Column,
    masked: Column,
}

impl MeshLevel<'_> {
    /// None if the edge is in the open.
    fn view(&self, triangle: &Triangle, index: usize, art: &mut StripsBuilder<'_>) -> Option<BorderView> {
        let (terrain, edge) = (self.terrain, &triangle.edges[index]);
        let side_of = |own: BorderSide| &border_of(terrain, own).sides[own.side];
        let rank = |&own: &BorderSide| (border_of(terrain, own).barrier != Barrier::Wall, side_of(own).room.is_none());
        let main = edge.borders.iter().copied().min_by_key(rank);
        let pane = main.into_iter().chain(edge.borders.iter().copied()).find(|&own| side_of(own).middle.is_some());
        let near = main.and_then(|own| side_of(own).room).unwrap_or(triangle.room);
        let named_far = main.and_then(|own| border_of(terrain, own).sides[1 - own.side].room);
        let far = edge.beyond.map_or(near, |(beyond, _)| named_far.unwrap_or(self.triangles[beyond].room));
        let [own, other] = [near, far].map(|room| &terrain.rooms[room as usize]);
        let is_alike = (own.span, own.floor_skin, own.ceiling_skin, own.light)
            == (other.span, other.floor_skin, other.ceiling_skin, other.light);
        if edge.beyond.is_some()
            && pane.is_none()
            && (near == far || is_alike && !(self.moves)(near) && !(self.moves)(far))
        {
            return None;
        }

        let [from, to] = [index, (index + 1) % 3].map(|corner| triangle.corners[corner].as_dvec2());
        let tangent = ((to - from).normalize_or_zero() * TANGENT as f64).round();
        let mut view = BorderView {
            rooms: [near, far].map(|room| self.first_room + room as usize),
            is_wall: edge.beyond.is_none(),
            has_sky_beyond: own.ceiling_skin.is_none() && other.ceiling_skin.is_none(),
            tangent: tangent.as_i64vec2().to_array(),
            distance: from.midpoint(to).perp_dot(tangent).round() as i64,
            flats: [art.flat(own.ceiling_skin), art.flat(Some(own.floor_skin))],
            light: art.lights.number(own.light),
            ..BorderView::default()
        };
        let mut hanging = |face: Face, down: f64| {
            let texture = art.wall(face.skin);
            let own_height = if face.anchor == Anchor::OpeningBottom { art.height_of(texture) } else { 0 };
            Hanging { texture, anchor: Some(face.anchor), above: own_height + in_units(down) }
        };
        if let Some(main) = main {
            let (side, line, headroom) =
                (side_of(main), &terrain.lines.list[main.border], border_of(terrain, main).headroom);
            (view.upper, view.lower) = (hanging(side.upper, side.down), hanging(side.lower, side.down));
            view.headroom = headroom.is_finite().then(|| in_units(headroom));
            view.shade = line.shade.into();
            let start = ([line.a, line.b][main.side] - self.origin) * CELL as f64;
            let along = side.across * CELL as f64 + (from - start).dot(tangent) / TANGENT as f64;
            view.offset = (along - from.dot(tangent) / TANGENT as f64).round() as i64;
        }
        if let Some((pane, face)) = pane.and_then(|own| Some((own, side_of(own).middle?))) {
            view.middle = hanging(face, side_of(pane).down);
            if let Barrier::Door(door) = border_of(terrain, pane).barrier {
                view.door = Some((self.door_number)(door));
            }
        }
        Some(view)
    }
}

impl MeshBuilder {
    /// Returns the number of the level's first triangle.
    pub fn add(&mut self, level: &MeshLevel<'_>, art: &mut StripsBuilder<'_>) -> usize {
        let first = self.edges.len() / 3;
        for (triangle, index) in level.triangles.iter().flat_map(|triangle| [0, 1, 2].map(|index| (triangle, index))) {
            let twin = triangle.edges[index].beyond.map(|(far, index)| 3 * (first + far) + index);
            self.edges.push((triangle.corners[index], twin, level.view(triangle, index, art)));
        }
        first
    }

    pub fn finish(self) -> Mesh {
        let edges = &self.edges;
        let (shown, open): (Vec<usize>, Vec<usize>) = (0..edges.len()).partition(|&edge| edges[edge].2.is_some());
        let order = [shown, open].concat();
        let mut numbers = vec![0; edges.len()];
        (1..).zip(&order).for_each(|(number, &edge)| numbers[edge] = number);
        let turned = |edge: usize, by: usize| edge - edge % 3 + (edge + by) % 3;
        let of_twins = |name: &'static str, get: &dyn Fn(usize) -> i64| {
            Column::new(name, [0].into_iter().chain(order.iter().map(|&edge| edges[edge].1.map_or(0, get))))
        };
        let borders: Vec<BorderView> =
            [BorderView::default()].into_iter().chain(edges.iter().filter_map(|edge| edge.2.clone())).collect();
        let column = |name: &'static str, get: &dyn Fn(&BorderView) -> i64| Column::new(name, borders.iter().map(get));
        let is_masked = |view: &BorderView| !view.is_wall && view.door.is_none();
        Mesh {
            apex: [("far corner x", 0), ("far corner y", 1)]
                .map(|(name, axis)| of_twins(name, &|twin| edges[turned(twin, 2)].0[axis])),
            exits: [("next edge, if that is to the left", 1), ("next edge, if not", 2)]
                .map(|(name, by)| of_twins(name, &|twin| numbers[turned(twin, by)])),
            corners: [("corner x", 0), ("corner y", 1)]
                .map(|(name, axis)| Column::new(name, edges.iter().map(|edge| edge.0[axis]))),
            edges: Column::new("edge from that corner", numbers.iter().copied()),
            tangent: [column("border's x", &|view| view.tangent[0]), column("border's y", &|view| view.tangent[1])],
            distance: column("border's distance", &|view| view.distance),
            offset: column("texture's offset", &|view| view.offset),
            flats: [column("ceiling's flat", &|view| view.flats[0]), column("floor's flat", &|view| view.flats[1])],
            lights: [
                column("planes' light", &|view| view.light + ON_PLANE),
                column("wall's light", &|view| view.light + ON_WALL + PER_SHADE * view.shade),
            ],
            upper: column("upper texture", &|view| view.upper.texture),
            masked: column("see-through texture", &|view| if is_masked(view) { view.middle.texture } else { FOG }),
            borders,
        }
    }
}

/// The fields of a border that change when a room moves or a door opens.
const CHANGING: [&str; 8] = [
    "ceiling",
    "floor",
    "top of the opening",
    "its bottom",
    "upper's top",
    "lower texture",
    "lower's top",
    "middle's top",
];

impl BorderView {
    /// The fields of [`CHANGING`]. `rooms` has each room's floor and ceiling.
    fn now<N: Number>(&self, rooms: &[[N; 2]], is_open: &dyn Fn(usize) -> N::Truth) -> [N; 8] {
        let [[floor, own_ceiling], [far_floor, far_ceiling]] = self.rooms.map(|room| rooms[room]);
        let ceiling = if self.has_sky_beyond { far_ceiling } else { own_ceiling };
        let (sill, lintel) = (floor.max(far_floor), ceiling.min(far_ceiling));
        let lintel = self.headroom.map_or(lintel, |headroom| lintel.min(sill + headroom));
        let top_of = |hanging: Hanging| {
            let anchor = match hanging.anchor {
                None | Some(Anchor::Zero) => N::default(),
                Some(Anchor::NearFloor) => floor,
                Some(Anchor::NearCeiling) => ceiling,
                Some(Anchor::FarFloor) => far_floor,
                Some(Anchor::FarCeiling) => far_ceiling,
                Some(Anchor::OpeningBottom) => sill,
                Some(Anchor::OpeningTop) => lintel,
            };
            anchor + hanging.above
        };
        let bottom = sill.min(ceiling);
        let top = lintel.max(bottom);
        // A wall or a shut door is drawn as a step up to its lintel.
        let is_solid = self.door.map_or(self.is_wall.into(), |door| !is_open(door));
        let lower = is_solid.then(self.middle.texture, self.lower.texture);
        let lower_top = is_solid.then(top_of(self.middle), top_of(self.lower));
        [ceiling, floor, top, is_solid.then(top, bottom), top_of(self.upper), lower, lower_top, top_of(self.middle)]
    }
}

/// A mesh as it is now, seen from inside one triangle.
pub struct MeshSpace<'a, N: Number> {
    mesh: &'a Mesh,
    pos: [N; 2],
    /// Those of the eye's triangle.
    corners: [[N; 2]; 3],
    edges: [N; 3],
    changing: [N::List; 8],
}

impl Mesh {
    pub fn seen_from<N: Number>(
        &self,
        calc: &mut impl Tabulate<N>,
        (eye, triangle): (&Eye<N>, N),
        rooms: &[[N; 2]],
        is_open: &dyn Fn(usize) -> N::Truth,
    ) -> MeshSpace<'_, N> {
        calc.begin(None, 1);
        let first = calc.keep("the eye's triangle, times 3", triangle * 3);
        let corners =
            [0, 1, 2].map(|corner| self.corners.each_ref().map(|axis| calc.keep("corner", (first + corner).of(axis))));
        let edges = [0, 1, 2].map(|corner| calc.keep("edge", (first + corner).of(&self.edges)));
        calc.begin(None, self.borders.len());
        let mut fields: [Vec<N>; 8] = Default::default();
        for border in &self.borders {
            for ((field, name), number) in fields.iter_mut().zip(CHANGING).zip(border.now(rooms, is_open)) {
                field.push(calc.keep(name, number));
            }
            calc.next_record();
        }
        MeshSpace { mesh: self, pos: eye.pos, corners, edges, changing: fields.map(|field| calc.list(field)) }
    }
}

pub struct MeshRay<N> {
    direction: [N; 2],
    /// The cross product of the direction with any of the ray's points.
    offset: N,
}

impl<N: Number> MeshRay<N> {
    fn has_on_left(&self, [x, y]: [N; 2]) -> N::Truth {
        (self.direction[0] * y - self.direction[1] * x).above(self.offset)
    }
}

impl<N: Number> Space<N> for MeshSpace<'_, N> {
    const HITS: usize = 24;
    const STEPS: usize = 3;
    const SPANS: usize = 18;
    type Ray = MeshRay<N>;
    type Border = N;

    fn aim(&self, calc: &mut impl Tabulate<N>, direction: [N; 2]) -> MeshRay<N> {
        MeshRay {
            direction,
            offset: calc.keep("ray's offset", direction[0] * self.pos[1] - direction[1] * self.pos[0]),
        }
    }

    fn first(&self, ray: &MeshRay<N>) -> N {
        let ([first, second, third], edges) = (self.corners.map(|corner| ray.has_on_left(corner)), self.edges);
        second.then(first.then(edges[2], edges[0]), third.then(edges[1], edges[2]))
    }

    fn next(&self, ray: &MeshRay<N>, edge: N) -> N {
        let Mesh { apex, exits, .. } = self.mesh;
        ray.has_on_left(apex.each_ref().map(|axis| edge.of(axis))).then(edge.of(&exits[0]), edge.of(&exits[1]))
    }

    fn is_border(&self, edge: N) -> N::Truth {
        edge.below(self.mesh.borders.len() as i64)
    }

    fn depth(&self, direction: [N; 2], border: N) -> N {
        let [along_x, along_y] = self.mesh.tangent.each_ref().map(|axis| border.of(axis));
        let across = |[x, y]: [N; 2]| x * along_y - y * along_x;
        ((border.of(&self.mesh.distance) - across(self.pos)) * UNIT).over(across(direction).max(1)).min(FAR / 2)
    }

    fn along(&self, border: N, [x, y]: [N; 2]) -> N {
        let [along_x, along_y] = self.mesh.tangent.each_ref().map(|axis| border.of(axis));
        (x * along_x + y * along_y).over(TANGENT) + border.of(&self.mesh.offset)
    }

    fn border(&self, _: &mut impl Tabulate<N>, edge: N) -> N {
        edge
    }

    fn side(&self, border: N, wanted: Side) -> N {
        let (mesh, changing) = (self.mesh, |field: usize| self.changing[field].nth(border + 1));
        match wanted {
            Side::Ceiling => changing(0),
            Side::Floor => changing(1),
            Side::OpenTop => changing(2),
            Side::OpenBottom => changing(3),
            Side::UpperTop => changing(4),
            Side::Lower => changing(5),
            Side::LowerTop => changing(6),
            Side::MaskedTop => changing(7),
            Side::CeilingFlat => border.of(&mesh.flats[0]),
            Side::FloorFlat => border.of(&mesh.flats[1]),
            Side::PlaneLight => border.of(&mesh.lights[0]),
            Side::WallLight => border.of(&mesh.lights[1]),
            Side::Upper => border.of(&mesh.upper),
            Side::Masked => border.of(&mesh.masked),
        }
    }

    fn has_masked(&self) -> bool {
        self.mesh.masked.values.iter().any(|&texture| texture != FOG)
    }
}
