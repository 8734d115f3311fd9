//! One column of the frame, from near to far.

use std::ops::Range;

use glam::DVec2;

use super::paint::{Cells, Painter, Scale, Strip};
use super::planes::Plane;
use crate::engine::maze::geometry::Doors;
use crate::engine::maze::geometry::segments::Crossing;
use crate::engine::maze::heights::{Anchor, Barrier, Face, RoomId, Span, Terrain};

/// Where a ray that meets nothing ends. Its floor and ceiling then meet at the horizon.
const HORIZON: f64 = 1e9;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub heights: &'a [Span],
    pub doors: &'a Doors,
    /// The camera's.
    pub first_room: RoomId,
}

/// A column's way through one room.
#[derive(Clone)]
pub struct Stretch {
    /// Where it leaves.
    pub depth: f64,
    /// The rows that nothing nearer hides.
    pub open: Range<usize>,
    /// Under the sky, it has no ceiling.
    pub span: Span,
}

/// A strip that can be seen through.
#[derive(Clone)]
pub struct Pane {
    pub depth: f64,
    pub rows: Range<usize>,
    pub strip: Strip,
}

/// What the sprites need to know of the columns. Each list is from near to far.
pub struct Behind {
    pub stretches: Vec<Stretch>,
    pub panes: Vec<Pane>,
    /// For each column, its part of each.
    pub columns: Vec<[Range<usize>; 2]>,
}

pub struct Caster<'a> {
    scene: Scene<'a>,
    crossings: Vec<Crossing>,
    pub behind: Behind,
}

/// The column that is being drawn.
struct Column<'a, 'b> {
    cells: Cells<'a>,
    ray: DVec2,
    open: Range<usize>,
    painter: &'a mut Painter<'b>,
}

impl Column<'_, '_> {
    /// Takes the open rows that are above `row`, if there are any.
    #[inline(always)]
    fn take_above(&mut self, row: usize) -> Option<Range<usize>> {
        let taken = self.open.start..row.min(self.open.end);
        self.open.start = self.open.start.max(taken.end);
        (!taken.is_empty()).then_some(taken)
    }

    #[inline(always)]
    fn take_below(&mut self, row: usize) -> Option<Range<usize>> {
        let taken = row.max(self.open.start)..self.open.end;
        self.open.end = self.open.end.min(taken.start);
        (!taken.is_empty()).then_some(taken)
    }
}

/// How the textures of one side of a border hang, where a column meets it.
struct Hanging {
    near: Span,
    far: Span,
    opening: Span,
    down: f64,
    scale: Scale,
    light: Option<f64>,
    shade: u8,
}

impl Hanging {
    /// The height of a face's top edge.
    #[inline(always)]
    fn top(&self, face: Face, above_anchor: f64) -> f64 {
        face.anchor.height(self.near, self.far, self.opening) + above_anchor + self.down
    }

    #[inline(always)]
    fn strip(&self, painter: &Painter<'_>, face: Face, along: f64, above_anchor: f64) -> Strip {
        let table = painter.table(self.light, self.scale, Some(self.shade));
        painter.strip(face.skin, along, self.top(face, above_anchor), self.scale, table)
    }
}

impl<'a> Caster<'a> {
    pub fn new(scene: Scene<'a>, width: usize) -> Self {
        /// About as many as a column of Doom has.
        const USUAL_STRETCHES: usize = 16;
        let (stretches, columns) = (Vec::with_capacity(USUAL_STRETCHES * width), Vec::with_capacity(width));
        Self { scene, crossings: vec![], behind: Behind { stretches, panes: vec![], columns } }
    }

    #[inline(always)]
    pub fn cast(&mut self, cells: Cells<'_>, ray: DVec2, painter: &mut Painter<'_>) {
        let Self { scene, crossings, behind } = self;
        let firsts = [behind.stretches.len(), behind.panes.len()];
        scene.terrain.look(painter.camera.pos, ray, f64::INFINITY, scene.heights, crossings);
        let mut column = Column { open: 0..painter.camera.height as usize, cells, ray, painter };
        let mut room = scene.first_room;
        for crossing in crossings.iter() {
            room = scene.cross(&mut column, crossing, room, behind);
            if column.open.is_empty() {
                break;
            }
        }
        if !column.open.is_empty() {
            let scale = column.painter.scale(HORIZON);
            scene.leave_room(&mut column, room, scene.heights[room as usize], scale, behind);
            // A row that is on the horizon itself.
            scene.floor(&mut column, room, 0);
        }
        behind.columns.push([firsts[0]..behind.stretches.len(), firsts[1]..behind.panes.len()]);
    }
}

impl Scene<'_> {
    /// Draws a room's ceiling and floor as far as the ray goes in it. The ceiling seems to end at that of `seen`.
    #[inline(always)]
    fn leave_room(&self, column: &mut Column<'_, '_>, id: RoomId, seen: Span, scale: Scale, behind: &mut Behind) {
        let (room, span) = (&self.terrain.rooms[id as usize], self.heights[id as usize]);
        let ceiling = if room.ceiling_skin.is_some() { span.ceiling } else { f64::INFINITY };
        behind.stretches.push(Stretch {
            depth: scale.depth,
            open: column.open.clone(),
            span: Span { ceiling, ..span },
        });
        if let Some(rows) = column.take_above(scale.row(seen.ceiling)) {
            match room.ceiling_skin {
                Some(skin) => column.painter.plane(
                    &mut column.cells,
                    rows,
                    column.ray,
                    &Plane { key: 2 * id + 1, height: span.ceiling, skin, light: room.light },
                ),
                None => column.painter.sky(&mut column.cells, rows, column.ray),
            }
        }
        self.floor(column, id, scale.row(span.floor));
    }

    #[inline(always)]
    fn floor(&self, column: &mut Column<'_, '_>, id: RoomId, first_row: usize) {
        if let Some(rows) = column.take_below(first_row) {
            let (room, height) = (&self.terrain.rooms[id as usize], self.heights[id as usize].floor);
            column.painter.plane(
                &mut column.cells,
                rows,
                column.ray,
                &Plane { key: 2 * id, height, skin: room.floor_skin, light: room.light },
            );
        }
    }

    /// Draws up to a border, and the border. Gives the room beyond it.
    #[inline(always)]
    fn cross(&self, column: &mut Column<'_, '_>, crossing: &Crossing, room: RoomId, behind: &mut Behind) -> RoomId {
        let Self { terrain, heights, doors, .. } = *self;
        let (segment, border) =
            (&terrain.lines.list[crossing.index as usize], &terrain.borders[crossing.index as usize]);
        let met = terrain.side_met(crossing, column.ray);
        let side = &border.sides[met];
        let near_id = side.room.unwrap_or(room);
        let far_id = border.sides[1 - met].room.filter(|_| border.barrier != Barrier::Wall).unwrap_or(near_id);
        let (mut near, far) = (heights[near_id as usize], heights[far_id as usize]);
        // Between two rooms under the sky there is no wall from one's ceiling to the other's.
        let has_sky = |id: RoomId| terrain.rooms[id as usize].ceiling_skin.is_none();
        if has_sky(near_id) && has_sky(far_id) {
            near.ceiling = far.ceiling;
        }
        let scale = column.painter.scale(crossing.depth);
        self.leave_room(column, near_id, near, scale, behind);

        let mut opening = near.within(far);
        opening.ceiling = opening.ceiling.min(opening.floor + border.headroom);
        let along = side.across + segment.length * if met == 0 { crossing.share } else { 1.0 - crossing.share };
        let light = terrain.rooms[near_id as usize].light;
        let hanging = Hanging { near, far, opening, down: side.down, scale, light, shade: segment.shade };
        if let Some(rows) = column.take_above(scale.row(opening.ceiling)) {
            column.painter.wall(&mut column.cells, rows, hanging.strip(column.painter, side.upper, along, 0.0));
        }
        if let Some(rows) = column.take_below(scale.row(opening.floor)) {
            column.painter.wall(&mut column.cells, rows, hanging.strip(column.painter, side.lower, along, 0.0));
        }
        let Some(face) = side.middle.filter(|_| !column.open.is_empty()) else { return far_id };
        let solid_at = match border.barrier {
            Barrier::Wall => Some(along),
            Barrier::Door(door) => {
                let openness = doors.openness(door);
                Some(segment.door_share(crossing.share) + openness).filter(|&share| share < 1.0 || openness == 0.0)
            }
            Barrier::Open | Barrier::Fence => {
                // It hangs once, and does not repeat downwards.
                let height = column.painter.skins.list[usize::from(face.skin)].size.y;
                let above_anchor = if face.anchor == Anchor::OpeningBottom { height } else { 0.0 };
                let top = hanging.top(face, above_anchor);
                let rows = scale.row(top).max(column.open.start)..scale.row(top - height).min(column.open.end);
                if !rows.is_empty() {
                    behind.panes.push(Pane {
                        depth: scale.depth,
                        rows,
                        strip: hanging.strip(column.painter, face, along, above_anchor),
                    });
                }
                None
            }
        };
        if let Some(along) = solid_at {
            column.painter.wall(
                &mut column.cells,
                std::mem::take(&mut column.open),
                hanging.strip(column.painter, face, along, 0.0),
            );
        }
        far_id
    }
}
