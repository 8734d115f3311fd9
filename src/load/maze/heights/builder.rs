//! Building a level's rooms and borders, from cells or segments, and adding their lifts and teleporters.

use std::collections::BTreeMap;

use glam::DVec2;

use super::super::loader::Loader;
use super::rooms::{RoomRow, Rooms};
use crate::engine::game::story::NO_INTERACTION;
use crate::engine::maze::art::outdoors::SKY;
use crate::engine::maze::art::walls::{self, DECORATED, STEEL, STONE};
use crate::engine::maze::geometry::Bounds;
use crate::engine::maze::geometry::segments::Segment;
use crate::engine::maze::heights::{
    Action, Anchor, Barrier, Border, Effect, Face, Layout, OUTSIDE, Room, RoomId, Side, Span, Terrain, Trigger, When,
};
use crate::engine::maze::level::{Surface, Thing};
use crate::engine::maze::render::atlas::FIRST_WALL;
use crate::problem::{Result, quoted};

/// A door or a window is one wall height high, under a lintel.
pub const STOREY: f64 = 1.0;

struct RoomDraft {
    row: Option<usize>,
    ceiling: Option<f64>,
    is_doorway: bool,
}

pub struct Builder<'r, 'l, 'a, 'b> {
    pub loader: &'l mut Loader<'a, 'b>,
    pub rooms: &'r Rooms<'b>,
    pub layout: Layout,
    /// Parallel to `layout.rooms`.
    drafts: Vec<RoomDraft>,
    /// Whether the area outside all rooms is walkable, so that its floor counts towards the default ceiling.
    pub uses_outside: bool,
}

impl<'r, 'l, 'a, 'b> Builder<'r, 'l, 'a, 'b> {
    pub fn new(loader: &'l mut Loader<'a, 'b>, rooms: &'r Rooms<'b>) -> Self {
        let mut builder = Self { loader, rooms, layout: Layout::default(), drafts: vec![], uses_outside: false };
        builder.add_room(&RoomRow::default(), None, None);
        builder
    }

    /// `row` is the room's index on `ROOMS`. `lintel` is the skin above a doorway, and none for other rooms.
    pub fn add_room(&mut self, room: &RoomRow, row: Option<usize>, lintel: Option<u16>) -> RoomId {
        let (planes, loader) = (self.loader.planes, &mut *self.loader);
        let is_open_air = room.ceiling_texture.map_or(planes.is_outdoors, |number| number == SKY);
        let mut skin = |texture: Option<usize>, usual: usize| {
            texture.map_or(usual as u16, |number| loader.skin(Surface::of(number)))
        };
        let floor_skin = skin(room.floor_texture, planes.floor);
        let ceiling_skin = if is_open_air { lintel } else { Some(skin(room.ceiling_texture, planes.ceiling)) };
        let wall_texture = room.wall_texture.unwrap_or(if room.lift.is_some() { STEEL } else { STONE });
        let wall_skin = lintel.unwrap_or_else(|| loader.skin(Surface::of(wall_texture)));
        self.drafts.push(RoomDraft { row, ceiling: room.ceiling, is_doorway: lintel.is_some() });
        let span = Span { floor: room.floor, ceiling: room.floor };
        self.layout.rooms.push(Room { span, floor_skin, ceiling_skin, wall_skin, light: room.light, lift: room.lift });
        self.drafts.len() as RoomId - 1
    }

    /// The skin of a room's steps and lintels.
    pub fn wall_skin(&self, room: RoomId) -> u16 {
        self.layout.rooms[room as usize].wall_skin
    }

    /// A wall's skin without its torch or banner.
    pub fn bare(&mut self, skin: u16) -> u16 {
        let surface = self.loader.surfaces.list[usize::from(skin) - FIRST_WALL];
        let is_built_in =
            |&number: &usize| self.loader.artwork.texture(number).is_none_or(|own| *own == walls::wall(number));
        let is_decorated = surface.texture.filter(|number| DECORATED.contains(number)).filter(is_built_in).is_some();
        if is_decorated { self.loader.skin(Surface { texture: Some(STONE), ..surface }) } else { skin }
    }

    /// A border with the skins `rims`, one per side, above and below its opening.
    pub fn border(segment: &Segment, rooms: [Option<RoomId>; 2], barrier: Barrier, rims: [u16; 2]) -> Border {
        let side = |index: usize| Side {
            room: rooms[index],
            upper: Face { skin: rims[index], anchor: Anchor::Zero },
            lower: Face { skin: rims[index], anchor: Anchor::FarFloor },
            middle: None,
            across: if index == 0 { segment.offset } else { -(segment.offset + segment.length) },
            down: 0.0,
        };
        Border { sides: [side(0), side(1)], barrier, headroom: f64::INFINITY }
    }

    /// `bare` is what [`Self::bare`] gives for the skin.
    pub fn add_wall(&mut self, segment: Segment, rooms: [Option<RoomId>; 2], skin: u16, bare: u16) {
        let mut border = Self::border(&segment, rooms, Barrier::Wall, [bare; 2]);
        for side in &mut border.sides {
            side.middle = Some(Face { skin, anchor: if bare == skin { Anchor::Zero } else { Anchor::NearFloor } });
        }
        border.headroom = if bare == skin { f64::INFINITY } else { STOREY };
        self.layout.borders.push((segment, border));
    }

    /// Adds an invisible barrier.
    pub fn add_fence(&mut self, segment: Segment) {
        self.layout.borders.push((segment, Self::border(&segment, [None; 2], Barrier::Fence, [0; 2])));
    }

    /// Builds the terrain, and sets the room of each of the `things`.
    pub fn finish(mut self, eye: f64, things: &mut [Thing], radius: f64) -> Result<Terrain> {
        self.set_ceilings();
        let teleports = self.add_lifts_and_teleporters()?;
        let place = &self.loader.reading.book.place;
        let tangled = || place.wrong("for heights, too many of its walls cross each other", "use `heights no`");
        let mut terrain = Terrain::new(self.layout, eye).ok_or_else(tangled)?;
        for (effect, (row, at)) in teleports {
            let is_in_it = |room: RoomId| self.drafts[room as usize].row == Some(row);
            match (middle_of(&terrain, is_in_it, radius), self.rooms.sheet) {
                (None, Some(sheet)) => {
                    let cause =
                        format!("there is nowhere to stand in {} on this level", quoted(&self.rooms.rows[row].name));
                    return Err(sheet.wrong(at, cause, "put that room on the same map, or name another"));
                }
                (middle, _) => terrain.effects[effect].arrival = middle.map(|pos| (pos, None)),
            }
        }
        for thing in things {
            thing.room = terrain.room_at(thing.pos);
        }
        Ok(terrain)
    }

    fn set_ceilings(&mut self) {
        let rooms = &mut self.layout.rooms;
        let used = &rooms[usize::from(!self.uses_outside && rooms.len() > 1)..];
        let highest =
            used.iter().flat_map(|room| [Some(room.span.floor), room.lift]).flatten().fold(f64::MIN, f64::max);
        rooms[OUTSIDE as usize].span.floor = highest.min(0.0);
        for (room, draft) in rooms.iter_mut().zip(&self.drafts) {
            let max = if draft.is_doorway { room.span.floor + STOREY } else { f64::INFINITY };
            room.span.ceiling = draft.ceiling.unwrap_or(highest + STOREY).min(max);
        }
    }

    /// Returns each teleporter's effect index, with its destination row and the cell that names it.
    fn add_lifts_and_teleporters(&mut self) -> Result<Vec<(usize, (usize, crate::book::At))>> {
        let mut rooms_of_row: BTreeMap<usize, Vec<RoomId>> = BTreeMap::new();
        for (room, draft) in (0..).zip(&self.drafts) {
            draft.row.into_iter().for_each(|row| rooms_of_row.entry(row).or_default().push(room));
        }
        let mut teleports = vec![];
        let mut effects_of_row: BTreeMap<usize, Vec<(u32, When)>> = BTreeMap::new();
        for (row, rooms) in rooms_of_row {
            let own = &self.rooms.rows[row];
            if own.lift.is_some() {
                let effect = self.layout.add_effect(Effect { does: Action::Lift, rooms, arrival: None });
                effects_of_row.entry(row).or_default().extend([(effect, When::Walk), (effect, When::Use)]);
            }
            if let (Some((name, at)), Some(sheet)) = (&own.teleport, self.rooms.sheet) {
                let effect = self.layout.add_effect(Effect { does: Action::Teleport, rooms: vec![], arrival: None });
                effects_of_row.entry(row).or_default().push((effect, When::Walk));
                teleports.push((effect as usize, (self.rooms.named(name, (sheet, *at), "")?, *at)));
            }
        }
        for (number, (_, border)) in
            (0..).zip(&self.layout.borders).filter(|(_, (_, own))| own.barrier == Barrier::Open)
        {
            let rows = border.sides.map(|side| self.drafts[side.room? as usize].row);
            for from in (0..2).filter(|_| rows[0] != rows[1]) {
                for &(effect, when) in rows[1 - from].and_then(|row| effects_of_row.get(&row)).into_iter().flatten() {
                    self.layout.triggers.push(Trigger {
                        border: number,
                        from: [from == 0, from == 1],
                        when,
                        effect,
                        interaction: NO_INTERACTION,
                    });
                }
            }
        }
        Ok(teleports)
    }
}

/// The point nearest the centre of some rooms that is inside them and at least `radius` from every border.
fn middle_of(terrain: &Terrain, is_in_it: impl Fn(RoomId) -> bool, radius: f64) -> Option<DVec2> {
    let edges = terrain
        .lines
        .list
        .iter()
        .zip(&terrain.borders)
        .filter(|(_, border)| border.rooms().any(&is_in_it))
        .map(|(edge, _)| edge);
    let bounds = Bounds::around(edges.clone().flat_map(|edge| [edge.a, edge.b]));
    let middle = bounds.low.midpoint(bounds.high);
    let beside = edges.flat_map(|edge| [-0.5, 0.5].map(|side| edge.a.midpoint(edge.b) + edge.normal() * side));
    let mut places: Vec<DVec2> = beside.chain([middle]).collect();
    places.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
    places.into_iter().find(|&pos| {
        let mut is_clear = true;
        terrain.lines.touching(pos, radius, |_| is_clear = false);
        is_clear && is_in_it(terrain.room_at(pos))
    })
}
