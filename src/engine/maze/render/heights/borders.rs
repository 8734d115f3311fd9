//! Draws borders front to back, each with the floor and ceiling in front of it.

use super::columns::{Columns, Link, MaskedStrip, Stretch};
use super::paint::{FrameColumn, Painter, Scale, Strip};
use super::planes::Plane;
use crate::engine::maze::geometry::bsp::BspVisitor;
use crate::engine::maze::geometry::{Bounds, Doors, Edge};
use crate::engine::maze::heights::{Anchor, Barrier, Face, RoomId, Span, Terrain, facing};
use crate::pixel::Frame;

/// The depth for a ray that hits nothing, so that floor and ceiling meet at the horizon.
const HORIZON: f64 = 1e9;

pub struct BorderRenderer<'a> {
    pub frame: &'a mut Frame,
    pub terrain: &'a Terrain,
    pub heights: &'a [Span],
    pub doors: &'a Doors,
    pub columns: Columns<'a>,
    pub painter: Painter<'a>,
}

/// The room that a border is seen from.
struct Near {
    id: RoomId,
    floor: Plane,
    /// None under the sky.
    ceiling: Option<Plane>,
    /// The height at which the ceiling or the sky seems to end.
    top: f64,
}

/// A texture, and the height of its top edge.
#[derive(Clone, Copy)]
struct AnchoredTexture {
    skin: u16,
    top: f64,
}

/// One side of a border at its current heights, shared by all columns that see it from the same room.
struct SideView {
    near: Near,
    far: RoomId,
    opening: Span,
    upper: AnchoredTexture,
    lower: AnchoredTexture,
    middle: Option<AnchoredTexture>,
    /// The height of a see-through middle texture, which does not tile vertically.
    masked_height: Option<f64>,
}

impl BspVisitor for BorderRenderer<'_> {
    #[inline(always)]
    fn may_see(&self, bounds: Bounds) -> bool {
        self.columns.any_open(self.columns.over(bounds))
    }

    #[inline(always)]
    fn visit(&mut self, edge: &Edge) {
        let (segment, border) =
            (&self.terrain.lines.list[edge.index as usize], &self.terrain.borders[edge.index as usize]);
        let (from, along) = (segment.a - self.columns.pos, segment.b - segment.a);
        let met = facing(segment, from);
        let covered =
            if met == 0 { self.columns.between(edge.a, edge.b) } else { self.columns.between(edge.b, edge.a) };
        if !self.columns.any_open(covered.clone()) {
            return;
        }
        let side = &border.sides[met];
        let openness = if let Barrier::Door(door) = border.barrier { Some(self.doors.openness(door)) } else { None };
        let mut side_view = self.side_view(edge, met, side.room.unwrap_or(self.columns.list[covered.start].room));
        for x in covered {
            let column = &self.columns.list[x];
            if column.open.is_empty() {
                continue;
            }
            if side.room.is_none() && column.room != side_view.near.id {
                side_view = self.side_view(edge, met, column.room);
            }
            let per_slant = column.ray.perp_dot(along).recip();
            let share = from.perp_dot(column.ray) * per_slant;
            let across = side.across + segment.length * if met == 0 { share } else { 1.0 - share };
            let slid =
                |openness: f64| Some(segment.door_share(share) + openness).filter(|&own| own < 1.0 || openness == 0.0);
            let scale = self.painter.scale(from.perp_dot(along) * per_slant);
            self.cross(x, &side_view, scale, (across, openness.map_or(Some(across), slid)), segment.shade);
        }
    }
}

impl BorderRenderer<'_> {
    #[inline(always)]
    pub fn draw(&mut self) {
        self.terrain.bsp.walk(self.columns.pos, self);
        let scale = self.painter.scale(HORIZON);
        for x in 0..self.columns.list.len() {
            if !self.columns.list[x].open.is_empty() {
                let near = self.near(self.columns.list[x].room);
                // A row that is on the horizon itself is floor.
                self.leave_room(x, &near, scale, [self.frame.height() / 2; 2]);
            }
        }
    }

    fn near(&self, id: RoomId) -> Near {
        let (room, span) = (&self.terrain.rooms[id as usize], self.heights[id as usize]);
        let floor = Plane { key: 2 * id, height: span.floor, skin: room.floor_skin, light: room.light };
        let ceiling = room.ceiling_skin.map(|skin| Plane { key: 2 * id + 1, height: span.ceiling, skin, ..floor });
        Near { id, floor, ceiling, top: span.ceiling }
    }

    fn side_view(&self, edge: &Edge, met: usize, near_id: RoomId) -> SideView {
        let border = &self.terrain.borders[edge.index as usize];
        let (side, mut near) = (&border.sides[met], self.near(near_id));
        let far_id = border.sides[1 - met].room.filter(|_| border.barrier != Barrier::Wall).unwrap_or(near_id);
        let far = self.heights[far_id as usize];
        // Between two rooms under the sky there is no wall from one's ceiling to the other's.
        if near.ceiling.is_none() && self.terrain.rooms[far_id as usize].ceiling_skin.is_none() {
            near.top = far.ceiling;
        }
        let own = Span { floor: near.floor.height, ceiling: near.top };
        let mut opening = own.within(far);
        opening.ceiling = opening.ceiling.min(opening.floor + border.headroom);
        let height = |face: Face| self.painter.skins.list[usize::from(face.skin)].size.y;
        let anchored = |face: Face| {
            let above_anchor = if face.anchor == Anchor::OpeningBottom { height(face) } else { 0.0 };
            AnchoredTexture { skin: face.skin, top: face.anchor.height(own, far, opening) + above_anchor + side.down }
        };
        let masked_height =
            side.middle.filter(|_| matches!(border.barrier, Barrier::Open | Barrier::Fence)).map(height);
        SideView {
            near,
            far: far_id,
            opening,
            upper: anchored(side.upper),
            lower: anchored(side.lower),
            middle: side.middle.map(anchored),
            masked_height,
        }
    }

    /// Draws a room's ceiling down to `ceiling_row`, and its floor up to `floor_row`.
    #[inline(always)]
    fn leave_room(&mut self, x: usize, near: &Near, scale: Scale, [ceiling_row, floor_row]: [usize; 2]) {
        let Self { frame, columns, painter, .. } = self;
        let (column, cells) = (&mut columns.list[x], &mut FrameColumn::of(frame, x));
        let span = Span { floor: near.floor.height, ceiling: near.ceiling.map_or(f64::INFINITY, |plane| plane.height) };
        let nearer = std::mem::replace(&mut column.stretch, columns.stretches.len() as Link);
        columns.stretches.push(Stretch {
            depth: scale.depth,
            open: [column.open.start as u32, column.open.end as u32],
            span,
            nearer,
        });
        match (column.take_above(ceiling_row), &near.ceiling) {
            (Some(rows), Some(plane)) => painter.plane(cells, rows, column.ray, plane),
            (Some(rows), None) => painter.sky(cells, rows, column.ray),
            (None, _) => {}
        }
        if let Some(rows) = column.take_below(floor_row) {
            painter.plane(cells, rows, column.ray, &near.floor);
        }
    }

    /// Draws one column up to and including a border. `across` is the texture x of the upper and lower parts, and
    /// `across_middle` that of the middle, or none where a door has slid away.
    #[inline(always)]
    fn cross(
        &mut self,
        x: usize,
        side_view: &SideView,
        scale: Scale,
        (across, across_middle): (f64, Option<f64>),
        shade: u8,
    ) {
        let SideView { near, opening, .. } = side_view;
        self.leave_room(x, near, scale, [scale.row(near.top), scale.row(near.floor.height)]);
        let Self { frame, columns, painter, .. } = self;
        let (column, cells) = (&mut columns.list[x], &mut FrameColumn::of(frame, x));
        let strip = StripBuilder { painter, scale, light: near.floor.light, shade };
        if opening.ceiling < near.top
            && let Some(rows) = column.take_above(scale.row(opening.ceiling))
        {
            painter.wall(cells, rows, strip.of(side_view.upper, across));
        }
        if opening.floor > near.floor.height
            && let Some(rows) = column.take_below(scale.row(opening.floor))
        {
            painter.wall(cells, rows, strip.of(side_view.lower, across));
        }
        match (side_view.middle.zip(across_middle), side_view.masked_height) {
            (Some((anchored, across)), Some(height)) => {
                let rows = scale.row(anchored.top).max(column.open.start)
                    ..scale.row(anchored.top - height).min(column.open.end);
                if !rows.is_empty() {
                    let nearer = std::mem::replace(&mut column.masked, columns.masked_strips.len() as Link);
                    columns.masked_strips.push(MaskedStrip {
                        depth: scale.depth,
                        rows,
                        strip: strip.of(anchored, across),
                        nearer,
                    });
                }
            }
            (Some((anchored, across)), None) => {
                painter.wall(cells, std::mem::take(&mut column.open), strip.of(anchored, across))
            }
            (None, _) => {}
        }
        column.room = side_view.far;
        if column.open.is_empty() {
            columns.close(x);
        }
    }
}

/// The scale and lighting shared by a border's strips in one column.
struct StripBuilder<'a, 'b> {
    painter: &'a Painter<'b>,
    scale: Scale,
    light: Option<f64>,
    shade: u8,
}

impl StripBuilder<'_, '_> {
    #[inline(always)]
    fn of(&self, AnchoredTexture { skin, top }: AnchoredTexture, across: f64) -> Strip {
        self.painter.strip(skin, across, top, self.scale, self.painter.table(self.light, self.scale, Some(self.shade)))
    }
}
