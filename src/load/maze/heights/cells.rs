//! The terrain of a map of cells.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use super::super::loader::Loader;
use super::builder::Builder;
use super::rooms::{RoomRow, Rooms};
use super::sheet::{HeightEntry, entries, heights_of};
use crate::book::{Rect, Sheet};
use crate::engine::maze::art::walls::STONE;
use crate::engine::maze::geometry::segments::{Role, Segment};
use crate::engine::maze::heights::{Anchor, Barrier, Face, OUTSIDE, RoomId, Terrain, USUAL_EYE};
use crate::engine::maze::level::{Surface, Thing};
use crate::engine::maze::render::atlas::FIRST_WALL;
use crate::problem::Result;

/// Each cell has up to two borders, of about 250 bytes in all.
const MAX_CELLS: usize = 1024 * 1024;
const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The properties that a symbol gives its cell.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// The surface of a wall, door or window.
    pub surface: Option<u16>,
    pub is_door: bool,
    pub is_window: bool,
    /// A solid thing occupies the cell.
    pub is_reserved: bool,
    pub floor_texture: Option<usize>,
}

impl Cell {
    fn is_doorway(self) -> bool {
        self.is_door || self.is_window
    }

    fn skin(self) -> Option<u16> {
        Some(FIRST_WALL as u16 + self.surface?)
    }

    fn wall_skin(self) -> Option<u16> {
        self.skin().filter(|_| !self.is_doorway())
    }
}

struct CellGrid<'a> {
    range: Rect,
    /// `kinds` is indexed by symbol, and `symbols` by cell.
    kinds: &'a [Cell],
    symbols: &'a [u32],
    /// Indexed by cell; none for a wall.
    rooms: Vec<Option<RoomId>>,
}

impl CellGrid<'_> {
    fn index(&self, at: IVec2) -> Option<usize> {
        let (x, y) = (at.x as usize, at.y as usize);
        (x < self.range.width() && y < self.range.height()).then(|| y * self.range.width() + x)
    }

    fn cell(&self, at: IVec2) -> Option<Cell> {
        Some(self.kinds[self.symbols[self.index(at)?] as usize])
    }

    fn places(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (width, height) = (self.range.width() as i32, self.range.height() as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| IVec2::new(x, y)))
    }
}

/// A cell's edge in the direction `way`, with the cell on its front side.
fn edge(at: IVec2, way: IVec2) -> Segment {
    let (middle, along) = (at.as_dvec2() + 0.5 + way.as_dvec2() / 2.0, DVec2::perp(way.as_dvec2()) / 2.0);
    Segment::new(middle - along, middle + along, 0, Role::Wall)
}

/// None if the map has a flat, untextured floor and no window. `thin_walls` stand between cells.
pub fn of_cells(
    (sheet, range): (&Sheet, Rect),
    (kinds, symbols): (&[Cell], &[u32]),
    thin_walls: &[Segment],
    things: &mut [Thing],
    loader: &mut Loader<'_, '_>,
) -> Result<Option<Terrain>> {
    if !loader.reading.options.map.has_heights {
        return Ok(None);
    }
    let mut map = CellGrid { range, kinds, symbols, rooms: vec![] };
    let heights = heights_of(loader.reading.book, sheet, loader.reading.diagnostics)?;
    let rooms = if heights.is_some() { Rooms::read(loader.reading, &loader.artwork)? } else { Rooms::default() };
    let is_floor = |at| {
        let (x, y) = range.offset(at);
        map.cell(IVec2::new(x as i32, y as i32)).is_some_and(|cell| cell.wall_skin().is_none())
    };
    let entries = heights
        .map(|heights| entries(heights, (sheet, range), &rooms, is_floor, loader.reading.diagnostics))
        .unwrap_or_default();
    let is_special = |kind: &Cell| kind.is_window || kind.floor_texture.is_some();
    let has_special = kinds.iter().any(is_special) && symbols.iter().any(|&symbol| is_special(&kinds[symbol as usize]));
    if !has_special && entries.values().all(|&entry| entry == HeightEntry::Floor(0)) {
        return Ok(None);
    }
    if range.area() > MAX_CELLS {
        let place = sheet.place().cell(range);
        return Err(place.too_large("for heights, the number of cells", MAX_CELLS, "use `heights no`"));
    }

    let radius = loader.cell_radius();
    let mut builder = Builder::new(loader, &rooms);
    let mut known = HashMap::new();
    let entry_at = |at: IVec2| entries.get(&range.first.plus(at.y as usize, at.x as usize)).copied();
    for at in map.places() {
        let entry =
            entry_at(at).or_else(|| threshold(&map, at, |beside| entry_at(beside).unwrap_or_default().floor(&rooms)));
        let room = add_room(&mut builder, &map, at, entry.unwrap_or_default(), &mut known);
        map.rooms.push(room);
    }
    add_borders(&mut builder, &map);
    for &wall in thin_walls {
        let skin = FIRST_WALL as u16 + wall.surface;
        builder.add_wall(wall, [None; 2], skin, skin);
    }
    let room_at = |at: IVec2| map.rooms[map.index(at)?];
    let beside = |at: IVec2| {
        DIRECTIONS
            .iter()
            .filter(|&&way| map.cell(at + way).is_some_and(|own| !own.is_doorway()))
            .find_map(|&way| room_at(at + way))
    };
    let mut terrain = builder.finish(USUAL_EYE, things, radius)?;
    terrain.cell_rooms = map.places().map(|at| room_at(at).or_else(|| beside(at)).unwrap_or(OUTSIDE)).collect();
    Ok(Some(terrain))
}

/// The floor of a doorway that was left blank, if all the floors beside it are at one height.
fn threshold(map: &CellGrid<'_>, at: IVec2, floor_at: impl Fn(IVec2) -> f64) -> Option<HeightEntry> {
    map.cell(at).filter(|cell| cell.is_doorway())?;
    let beside = DIRECTIONS
        .into_iter()
        .map(|way| at + way)
        .filter(|&next| map.cell(next).is_some_and(|cell| cell.surface.is_none()));
    let mut floors = beside.map(floor_at);
    let first = floors.next()?;
    floors.all(|floor| floor == first).then_some(HeightEntry::Floor(first.to_bits()))
}

type RoomCache = HashMap<(HeightEntry, Option<usize>, Option<u16>), RoomId>;

/// Cells that are alike share a room.
fn add_room(
    builder: &mut Builder<'_, '_, '_, '_>,
    map: &CellGrid<'_>,
    at: IVec2,
    entry: HeightEntry,
    known: &mut RoomCache,
) -> Option<RoomId> {
    let cell = map.cell(at).filter(|cell| cell.wall_skin().is_none())?;
    let lintel = cell.is_doorway().then(|| match DIRECTIONS.iter().find_map(|&way| map.cell(at + way)?.wall_skin()) {
        Some(beside) => builder.bare(beside),
        None => builder.loader.skin(Surface::of(STONE)),
    });
    Some(*known.entry((entry, cell.floor_texture, lintel)).or_insert_with(|| {
        let (room, row) = match entry {
            HeightEntry::Blank => (RoomRow::default(), None),
            HeightEntry::Floor(bits) => (RoomRow { floor: f64::from_bits(bits), ..RoomRow::default() }, None),
            HeightEntry::Row(row) => (builder.rooms.rows[row].clone(), Some(row)),
        };
        builder.add_room(&RoomRow { floor_texture: cell.floor_texture.or(room.floor_texture), ..room }, row, lintel)
    }))
}

fn add_borders(builder: &mut Builder<'_, '_, '_, '_>, map: &CellGrid<'_>) {
    let mut bare_skins = HashMap::new();
    let with_rooms = || map.places().zip(&map.rooms).filter_map(|(at, room)| Some((at, (*room)?)));
    for ((at, room), way) in with_rooms().flat_map(|cell| DIRECTIONS.map(|way| (cell, way))) {
        let (beyond, barrier) = match map.index(at + way).map(|index| map.rooms[index]) {
            // As on a level floor, the ground goes on past an open edge, but nobody can leave the map.
            None => (OUTSIDE, Barrier::Fence),
            Some(Some(beyond)) if beyond > room => (beyond, Barrier::Open),
            Some(Some(_)) => continue,
            Some(None) => {
                let Some(skin) = map.cell(at + way).and_then(Cell::skin) else { continue };
                let bare = *bare_skins.entry(skin).or_insert_with(|| builder.bare(skin));
                builder.add_wall(edge(at, way), [Some(room), None], skin, bare);
                continue;
            }
        };
        let (segment, rims) = (edge(at, way), [beyond, room].map(|far| builder.wall_skin(far)));
        builder.layout.borders.push((segment, Builder::border(&segment, [Some(room), Some(beyond)], barrier, rims)));
    }
    for ((at, _), way) in with_rooms().flat_map(|cell| DIRECTIONS.map(|way| (cell, way))) {
        let (Some(cell), Some(next)) = (map.cell(at), map.cell(at + way)) else { continue };
        if cell.is_reserved {
            builder.add_fence(edge(at, way));
        } else if let Some(skin) =
            cell.skin().filter(|_| next.wall_skin().is_none() && !(cell.is_window && next.is_window))
        {
            add_pane(builder, edge(at, way), skin, map.index(at).filter(|_| cell.is_door));
        }
    }
}

/// Adds the outward face of a door or window. It is inset slightly, so that a ray hits the lintel first.
fn add_pane(builder: &mut Builder<'_, '_, '_, '_>, edge: Segment, skin: u16, door: Option<usize>) {
    const INSET: f64 = 1e-5;
    let inward = (edge.b - edge.a).perp() * INSET;
    let segment = Segment::new(edge.a + inward, edge.b + inward, 0, Role::Wall);
    let barrier = door.map_or(Barrier::Fence, |door| Barrier::Door(door as u32));
    let mut border = Builder::border(&segment, [None; 2], barrier, [skin; 2]);
    border.sides[1].middle = Some(Face { skin, anchor: Anchor::OpeningBottom });
    builder.layout.borders.push((segment, border));
}
