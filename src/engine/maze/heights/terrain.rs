//! A level's rooms and borders, with collision and line-of-sight queries.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::border::{Barrier, Border, facing};
use super::effect::{Activation, Effect, EffectId, Neighbour, PlaneMove, Trigger};
use super::room::{HEIGHT_EPSILON, MAX_STEP_HEIGHT, OUTSIDE, Room, RoomId, Span};
use crate::engine::calc::Entries;
use crate::engine::game::story::Story;
use crate::engine::maze::geometry::bsp::Bsp;
use crate::engine::maze::geometry::segments::{Crossing, Segment, Segments};
use crate::engine::maze::geometry::{Doors, Edge};

/// Added to ray origins. Maps use round coordinates, so an offset ray never passes exactly through a corner, where the
/// order of the borders would be ambiguous.
pub const RAY_OFFSET: DVec2 = DVec2::new(0.618_034e-7, 0.367_879e-7);
/// The ray for finding a point's room. Any direction will do that is not parallel to typical walls.
const PROBE_RAY: DVec2 = DVec2::new(0.841_471, 0.540_302);
/// From the eye to the top of the head. With Doom's eye of 41 units, that makes its body of 56.
const FOREHEAD: f64 = 15.0 / 96.0;
/// The fraction of a body's radius that counts for support, so that a body stopped by a step is not on it.
pub const FOOTPRINT: f64 = 0.99;

/// The input to [`Terrain::new`].
#[derive(Default)]
pub struct Layout {
    /// The first is [`OUTSIDE`].
    pub rooms: Vec<Room>,
    pub borders: Vec<(Segment, Border)>,
    pub triggers: Vec<Trigger>,
    pub effects: Vec<Effect>,
}

#[derive(Clone)]
pub struct Terrain {
    pub rooms: Vec<Room>,
    /// Indexed like `borders`.
    pub lines: Segments,
    pub borders: Vec<Border>,
    /// Holds only the visible borders.
    pub bsp: Bsp,
    /// Sorted by border.
    pub triggers: Vec<Trigger>,
    pub effects: Vec<Effect>,
    /// Heights above the feet.
    pub eye: f64,
    pub body: f64,
    /// For a grid, each cell's room in reading order. A wall has that of a cell beside it, in case it is edited away.
    pub cell_rooms: Vec<RoomId>,
    around: Vec<Vec<Neighbour>>,
    /// Indices into `triggers`.
    automatic: Vec<usize>,
}

impl Layout {
    pub fn add_effect(&mut self, effect: Effect) -> EffectId {
        self.effects.push(effect);
        self.effects.len() as EffectId - 1
    }
}

impl Terrain {
    /// None if the borders cross each other too often to be put in order.
    pub fn new(Layout { rooms, borders, mut triggers, effects }: Layout, eye: f64) -> Option<Self> {
        let shows = |border: &Border| border.sides.iter().any(|side| side.room.is_some() || side.middle.is_some());
        let shown = (0..).zip(&borders).filter(|(_, (_, border))| shows(border));
        let bsp = Bsp::new(shown.map(|(index, (line, _))| Edge { a: line.a, b: line.b, index }).collect())?;
        let (segments, borders): (Vec<Segment>, Vec<Border>) = borders.into_iter().unzip();
        let mut around = vec![vec![]; rooms.len()];
        for border in borders.iter().filter(|border| border.barrier != Barrier::Wall && !effects.is_empty()) {
            if let [Some(front), Some(back)] = border.sides.map(|side| side.room)
                && front != back
            {
                around[front as usize].push(Neighbour { room: back, is_behind: true });
                around[back as usize].push(Neighbour { room: front, is_behind: false });
            }
        }
        triggers.sort_by_key(|trigger| trigger.border);
        Some(Self {
            automatic: (0..triggers.len()).filter(|&own| triggers[own].when.how() == Activation::Automatic).collect(),
            rooms,
            lines: Segments::new(segments),
            borders,
            bsp,
            triggers,
            effects,
            eye,
            body: eye + FOREHEAD,
            cell_rooms: vec![],
            around,
        })
    }

    pub fn initial_heights(&self) -> Vec<Span> {
        self.rooms.iter().map(|room| room.span).collect()
    }

    pub fn plane_moves(&self, effect: EffectId, heights: &[Span]) -> Vec<PlaneMove> {
        self.effects[effect as usize].plane_moves(&self.rooms, &self.around, heights)
    }

    /// An effect's moves, less those already at their target.
    pub fn changes(&self, effect: EffectId, heights: &[Span]) -> Vec<PlaneMove> {
        let mut plane_moves = self.plane_moves(effect, heights);
        plane_moves.retain(|plane_move| {
            (*plane_move.part.of(&mut { heights[plane_move.room as usize] }) - plane_move.to).abs() > HEIGHT_EPSILON
        });
        plane_moves
    }

    /// A ray's crossings within its length, up to the first opaque border.
    fn look(&self, from: DVec2, ray: DVec2, heights: &[Span], found: &mut Vec<Crossing>) {
        let stops = |index: u32| {
            let border = &self.borders[index as usize];
            border.barrier == Barrier::Wall || border.opening(heights).is_shut()
        };
        self.lines.crossings(from + RAY_OFFSET, ray, 1.0, stops, found);
    }

    pub fn room_at(&self, pos: DVec2) -> RoomId {
        let room =
            |index: u32| self.borders[index as usize].sides[facing(&self.lines.list[index as usize], PROBE_RAY)].room;
        let mut found = vec![];
        self.lines.crossings(pos + RAY_OFFSET, PROBE_RAY, f64::INFINITY, |index| room(index).is_some(), &mut found);
        found.last().and_then(|crossing| room(crossing.index)).unwrap_or(OUTSIDE)
    }

    /// Calls `visit` with the room under a body's centre, then each room it overlaps, perhaps more than once.
    pub fn rooms_under(&self, pos: DVec2, radius: f64, mut visit: impl FnMut(RoomId)) {
        visit(self.room_at(pos));
        self.lines.touching(pos, radius * FOOTPRINT, |index| {
            let border = &self.borders[index as usize];
            if matches!(border.barrier, Barrier::Open | Barrier::Door(_)) {
                border.rooms().for_each(&mut visit);
            }
        });
    }

    /// The room that a body stands on: the highest under it that its `feet` can step up to, or else its centre's.
    pub fn support(&self, pos: DVec2, feet: f64, radius: f64, heights: &[Span]) -> RoomId {
        let mut highest: Option<RoomId> = None;
        self.rooms_under(pos, radius, |room| {
            let floor = heights[room as usize].floor;
            if highest.is_none_or(|known| {
                floor > heights[known as usize].floor && floor - feet < MAX_STEP_HEIGHT + HEIGHT_EPSILON
            }) {
                highest = Some(room);
            }
        });
        highest.unwrap_or(OUTSIDE)
    }

    /// The position after a step, sliding along borders whose openings do not admit the body.
    pub fn slide(&self, from: DVec3, step: DVec2, radius: f64, heights: &[Span], doors: &Doors) -> DVec2 {
        self.lines.slide_among(from.truncate(), step, radius, |index| {
            let border = &self.borders[index as usize];
            let is_barred = match border.barrier {
                Barrier::Open => false,
                Barrier::Door(door) => !doors.is_passable(door),
                Barrier::Fence | Barrier::Wall => true,
            };
            is_barred || !border.opening(heights).admits(from.z, self.body)
        })
    }

    /// Whether there is a line of sight between two points.
    pub fn is_clear(&self, from: DVec3, to: DVec3, heights: &[Span], doors: &Doors) -> bool {
        let mut found = vec![];
        if from.truncate() != to.truncate() {
            self.look(from.truncate(), (to - from).truncate(), heights, &mut found);
        }
        found.iter().all(|crossing| {
            let border = &self.borders[crossing.index as usize];
            let (opening, height) = (border.opening(heights), from.z + (to.z - from.z) * crossing.depth);
            let is_barred = match border.barrier {
                Barrier::Open | Barrier::Fence => false,
                Barrier::Door(door) => !doors.is_passable(door),
                Barrier::Wall => true,
            };
            !is_barred && opening.floor < height && height < opening.ceiling
        })
    }

    pub fn has_automatic(&self) -> bool {
        !self.automatic.is_empty()
    }

    /// The automatic triggers whose needs are met by `items`, and that are not yet `spent`.
    pub fn due(&self, story: &Story, items: &Entries, spent: &[usize]) -> Vec<usize> {
        let is_due = |number: &usize| {
            !spent.contains(number) && story.interactions[self.triggers[*number].interaction].is_met(items)
        };
        self.automatic.iter().copied().filter(is_due).collect()
    }

    /// The indices of a border's triggers.
    pub fn triggers_on(&self, border: u32) -> Range<usize> {
        let first_from = |border: u32| self.triggers.partition_point(|trigger| trigger.border < border);
        first_from(border)..first_from(border + 1)
    }

    /// The triggers that a ray activates where it crosses a border.
    fn triggers_met(&self, crossing: &Crossing, ray: DVec2, activation: Activation) -> impl Iterator<Item = usize> {
        let side = facing(&self.lines.list[crossing.index as usize], ray);
        self.triggers_on(crossing.index).filter(move |&number| {
            let trigger = &self.triggers[number];
            trigger.from[side] && trigger.when.how() == activation
        })
    }

    /// The nearest switch along a ray, within its length. As in Doom, it may be at any height.
    pub fn switch_ahead(&self, from: DVec2, ray: DVec2, activation: Activation, heights: &[Span]) -> Option<usize> {
        let mut found = vec![];
        self.look(from, ray, heights, &mut found);
        found.iter().find_map(|crossing| self.triggers_met(crossing, ray, activation).next())
    }

    /// The triggers that a step activates.
    pub fn lines_crossed(&self, from: DVec2, to: DVec2) -> Vec<usize> {
        let mut found = vec![];
        if from != to && !self.triggers.is_empty() {
            self.lines.crossings(from + RAY_OFFSET, to - from, 1.0, |_| false, &mut found);
        }
        found.iter().flat_map(|crossing| self.triggers_met(crossing, to - from, Activation::Walk)).collect()
    }
}
