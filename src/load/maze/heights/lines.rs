//! The terrain of a table of segments.

use std::collections::HashMap;

use glam::DVec2;

use super::super::loader::Loader;
use super::super::texture::texture_in;
use super::builder::{Builder, STOREY};
use super::enclosure::{self, ON_LINE_EPSILON, SideRooms};
use super::rooms::Rooms;
use crate::book::table::Row;
use crate::engine::game::story::InteractionId;
use crate::engine::maze::geometry::segments::{Role, Segment, Segments};
use crate::engine::maze::heights::{
    Action, Activation, Anchor, Barrier, Border, Effect, EffectId, Face, OUTSIDE, RoomId, Terrain, Trigger, USUAL_EYE,
    When,
};
use crate::engine::maze::level::{BARREL_HALF_WIDTH, Surface, Thing, outlines};
use crate::engine::maze::render::atlas::FIRST_WALL;
use crate::problem::{Result, quoted};
use crate::schema::{FACE_COLUMNS, SIDE_COLUMNS};
use crate::util::choices::choices;

const DOOM_EYE: f64 = 41.0 / 96.0;
/// Doom's barrels may be blown out of the way, and ours cannot, so they are thin.
const DOOM_BARREL_HALF_WIDTH: f64 = 0.05;
/// Rays are cast from each segment to the edge of the level.
const MAX_SEGMENTS: usize = 200_000;

// A curtain is visible but passable. A fence is invisible but solid.
choices!(Passage { Wall = "wall", Door = "door", Window = "window", Open = "open", Curtain = "curtain", Fence = "fence" });
choices!(Unpegged { Upper = "upper", Lower = "lower", Both = "both" });

pub struct BorderRow<'a> {
    pub row: Row<'a>,
    pub segment: Segment,
    pub passage: Passage,
    /// Whether the row gives a texture or colour.
    pub has_look: bool,
    pub interaction: InteractionId,
}

/// A teleporter's destination, from a row of `THINGS`.
pub struct Arrival {
    pub pos: DVec2,
    pub heading: Option<f64>,
}

struct LineReader<'r, 'l, 'a, 'b> {
    builder: Builder<'r, 'l, 'a, 'b>,
    is_doom: bool,
    unit: f64,
    /// Indexed by row of `ROOMS`.
    room_of_row: Vec<Option<RoomId>>,
    effects: HashMap<(String, Vec<RoomId>), EffectId>,
}

/// None if the level has a flat floor and no window or curtain.
pub fn of_lines(
    lines: &mut [BorderRow<'_>],
    (things, arrivals): (&mut [Thing], &[Arrival]),
    (unit, radius): (f64, f64),
    loader: &mut Loader<'_, '_>,
) -> Result<Option<Terrain>> {
    let has_table = Rooms::table(loader.reading.book)?.is_some();
    let names_room = |line: &BorderRow<'_>| has_table && SIDE_COLUMNS.iter().any(|side| line.row.has(side));
    let has_rooms = lines.iter().any(names_room);
    let is_special = |line: &BorderRow<'_>| matches!(line.passage, Passage::Window | Passage::Curtain);
    if !loader.reading.options.map.has_heights || !has_rooms && !lines.iter().any(is_special) {
        return Ok(None);
    }
    if lines.len() > MAX_SEGMENTS {
        let place = lines[0].row.sheet().place();
        return Err(place.too_large("for heights, the number of segments", MAX_SEGMENTS, "use `heights no`"));
    }
    let rooms = if has_rooms { Rooms::read(loader.reading, &loader.artwork)? } else { Rooms::default() };
    let is_doom = loader.reading.options.map.has_doom_rules;
    let (room_of_row, builder) = (vec![None; rooms.rows.len()], Builder::new(loader, &rooms));
    let mut reader = LineReader { builder, is_doom, unit, room_of_row, effects: HashMap::new() };

    let named: Vec<SideRooms> =
        lines.iter().map(|line| if has_rooms { reader.rooms_in(line.row) } else { [None; 2] }).collect();
    let sides = if is_doom || !reader.builder.loader.reading.diagnostics.problems.is_empty() {
        named
    } else {
        sides_of(lines, &named, unit)?
    };
    for (line, &rooms) in lines.iter().zip(&sides) {
        let added = reader
            .add_border(line, rooms)
            .and_then(|()| if has_rooms { reader.add_trigger(line, rooms) } else { Ok(()) });
        reader.builder.loader.reading.diagnostics.keep(added);
    }
    let half_width = if is_doom { DOOM_BARREL_HALF_WIDTH } else { BARREL_HALF_WIDTH };
    for side in outlines(things, half_width) {
        reader.builder.add_fence(side);
    }
    let mut terrain = reader.builder.finish(if is_doom { DOOM_EYE } else { USUAL_EYE }, things, radius)?;
    for arrival in arrivals {
        let room = terrain.room_at(arrival.pos);
        let leads_here = |effect: &&mut Effect| effect.does == Action::Teleport && effect.rooms.contains(&room);
        for effect in terrain.effects.iter_mut().filter(leads_here) {
            effect.arrival.get_or_insert((arrival.pos, arrival.heading));
        }
    }
    Ok(Some(terrain))
}

/// Each line's rooms, front first. Fails if a room's outline does not close, or crosses another.
fn sides_of(lines: &mut [BorderRow<'_>], named: &[SideRooms], unit: f64) -> Result<Vec<SideRooms>> {
    let all = Segments::new(lines.iter().map(|line| line.segment).collect());
    if let Some((index, side, end)) = enclosure::loose_end(&all.list, named) {
        let (row, end) = (lines[index].row, (end * unit).as_vec2());
        let name = quoted(row.text(SIDE_COLUMNS[side]));
        let help = format!("name {name} in Front or Back of each segment round it, once, so that they join end to end");
        let cause = format!("the segments of {name} do not close: none goes on from {},{}", end.x, end.y);
        return Err(row.wrong(SIDE_COLUMNS[side], cause, help));
    }
    if let Some([one, other]) = enclosure::crossing(&all, named) {
        let cause =
            format!("this segment crosses that of row {}, so their rooms overlap", lines[other].row.at("X1").row + 1);
        return Err(lines[one].row.wrong("X1", cause, "move one, or cut both where they meet"));
    }
    let sides = enclosure::sides(&all, named);
    // A platform edge along a wall becomes a copy of that wall, just in front of it, so that a ray hits it first.
    for index in 0..lines.len() {
        let (own, [Some(room), None] | [None, Some(room)]) = (all.list[index], named[index]) else { continue };
        let is_wall = |other: usize| lines[other].passage == Passage::Wall;
        if let Some(wall) = enclosure::wall_along(&all, &own, is_wall).filter(|_| lines[index].passage == Passage::Open)
        {
            let inward = own.normal() * if sides[index][0] == Some(room) { 2.0 } else { -2.0 } * ON_LINE_EPSILON;
            lines[index].segment = Segment::new(own.a + inward, own.b + inward, all.list[wall].surface, Role::Wall);
            lines[index].passage = Passage::Wall;
        }
    }
    Ok(sides)
}

impl LineReader<'_, '_, '_, '_> {
    fn room(&mut self, row: usize) -> RoomId {
        let builder = &mut self.builder;
        *self.room_of_row[row].get_or_insert_with(|| builder.add_room(&builder.rooms.rows[row], Some(row), None))
    }

    fn rooms_in(&mut self, row: Row<'_>) -> SideRooms {
        SIDE_COLUMNS.map(|side| {
            let named = |name: &str| {
                (!name.is_empty()).then(|| self.builder.rooms.named(name, (row.sheet(), row.at(side)), "")).transpose()
            };
            let found = row.value(side).and_then(named);
            let number = self.builder.loader.reading.diagnostics.keep(found)??;
            Some(self.room(number))
        })
    }

    fn add_border(&mut self, line: &BorderRow<'_>, mut rooms: SideRooms) -> Result<()> {
        let (segment, skin) = (line.segment, FIRST_WALL as u16 + line.segment.surface);
        let barrier = match (line.passage, segment.role) {
            (_, Role::Door(door)) => Barrier::Door(door),
            (Passage::Wall | Passage::Door, _) => Barrier::Wall,
            (Passage::Window | Passage::Fence, _) => Barrier::Fence,
            (Passage::Open | Passage::Curtain, _) => Barrier::Open,
        };
        if barrier != Barrier::Wall && rooms != [None; 2] {
            rooms = rooms.map(|room| room.or(Some(OUTSIDE)));
        }
        self.builder.uses_outside |=
            if barrier == Barrier::Wall { rooms == [None; 2] } else { rooms.contains(&Some(OUTSIDE)) };
        if barrier == Barrier::Wall && !self.is_doom {
            let bare = self.builder.bare(skin);
            self.builder.add_wall(segment, rooms, skin, bare);
            return Ok(());
        }
        let has_middle = !matches!(line.passage, Passage::Open | Passage::Fence);
        let rim = |far: Option<RoomId>| {
            if line.has_look && !has_middle { skin } else { self.builder.wall_skin(far.unwrap_or(OUTSIDE)) }
        };
        let mut border = Builder::border(&segment, rooms, barrier, [rim(rooms[1]), rim(rooms[0])]);
        for side in &mut border.sides {
            side.middle = has_middle.then_some(Face { skin, anchor: Anchor::OpeningBottom });
        }
        if self.is_doom {
            self.apply_doom_textures(&mut border, line.row)?;
        } else if matches!(line.passage, Passage::Door | Passage::Window) {
            border.headroom = STOREY;
        }
        self.builder.layout.borders.push((segment, border));
        Ok(())
    }

    fn apply_doom_textures(&mut self, border: &mut Border, row: Row<'_>) -> Result<()> {
        let unpegged = choice_in(row, "Unpegged", Unpegged::parse)?;
        let [is_upper, is_lower] =
            [Unpegged::Upper, Unpegged::Lower].map(|part| unpegged == Some(part) || unpegged == Some(Unpegged::Both));
        let middle_anchor = match (border.barrier, is_lower) {
            (Barrier::Wall, false) => Anchor::NearCeiling,
            (Barrier::Wall, true) => Anchor::NearFloor,
            (_, false) => Anchor::OpeningTop,
            (_, true) => Anchor::OpeningBottom,
        };
        for (side, [middle, upper, lower, across, down]) in border.sides.iter_mut().zip(FACE_COLUMNS) {
            let loader = &mut *self.builder.loader;
            let is_window = border.barrier != Barrier::Wall;
            let mut skin = |column: &str, is_window: bool| -> Result<Option<u16>> {
                let texture = texture_in(row, column, true, &loader.artwork)?;
                Ok(texture.map(|number| loader.skin(Surface { is_window, ..Surface::of(number) })))
            };
            let (middle, upper, lower) = (skin(middle, is_window)?, skin(upper, false)?, skin(lower, false)?);
            let middle = middle.or(side.middle.filter(|_| !is_window).map(|usual| usual.skin));
            side.middle = middle.map(|skin| Face { skin, anchor: middle_anchor });
            side.upper = Face {
                skin: upper.or(lower).unwrap_or(side.upper.skin),
                anchor: if is_upper { Anchor::NearCeiling } else { Anchor::FarCeiling },
            };
            side.lower = Face {
                skin: lower.or(upper).unwrap_or(side.lower.skin),
                anchor: if is_lower { Anchor::NearCeiling } else { Anchor::FarFloor },
            };
            let offset = |column: &str| Ok(row.number_within(column, -1e6, 1e6)?.unwrap_or(0.0) / self.unit);
            (side.across, side.down) = (offset(across)?, offset(down)?);
        }
        Ok(())
    }

    fn add_trigger(&mut self, line: &BorderRow<'_>, rooms: SideRooms) -> Result<()> {
        let row = line.row;
        let Some(does) = choice_in(row, "Does", Action::parse)? else { return Ok(()) };
        let when = choice_in(row, "When", When::parse)?.unwrap_or(if line.passage == Passage::Open {
            When::Walk
        } else {
            When::Use
        });
        let (tag, table) = (row.value("Tag")?.to_lowercase(), self.builder.rooms);
        let moved: Vec<RoomId> = match (does, &*tag) {
            (Action::Exit, _) => vec![],
            (_, "") if self.is_doom => rooms[1].into_iter().collect(),
            (_, "") => self.rooms_in(row)[1].into_iter().collect(),
            _ => {
                let is_tagged = |&number: &usize| {
                    table.rows[number].tag == tag || table.rows[number].name.to_lowercase() == tag && !self.is_doom
                };
                let tagged: Vec<usize> = (0..table.rows.len()).filter(is_tagged).collect();
                tagged.into_iter().map(|number| self.room(number)).collect()
            }
        };
        if moved.is_empty() && does != Action::Exit {
            return Err(row.wrong("Tag", "this names no room to work on", "type a Room or a Tag of ROOMS"));
        }
        let layout = &mut self.builder.layout;
        let effect = self.effects.entry((does.to_string(), moved.clone()));
        let effect = *effect.or_insert_with(|| layout.add_effect(Effect { does, rooms: moved, arrival: None }));
        let works_from_back = !self.is_doom || when.how() != Activation::Use && does != Action::Teleport;
        let border = layout.borders.len() as u32 - 1;
        layout.triggers.push(Trigger {
            border,
            from: [true, works_from_back],
            when,
            effect,
            interaction: line.interaction,
        });
        Ok(())
    }
}

fn choice_in<T>(row: Row<'_>, column: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>> {
    let text = Some(row.value(column)?).filter(|text| !text.is_empty());
    text.map(|text| parse(text).map_err(|cause| row.wrong(column, cause, "type one of those, or clear the cell")))
        .transpose()
}
