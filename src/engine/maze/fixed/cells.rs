//! Grids with heights. A ray goes from cell to cell, and each cell is looked up as it now is, so that maps can be edited.

use std::collections::HashMap;

use glam::DVec2;

use super::layers::Billboard;
use super::lighting::{ON_PLANE, ON_SPRITE, ON_WALL, PER_SHADE};
use super::picture::{self, Picture};
use super::strips::{FOG, SKY, Strips, StripsBuilder};
use super::units::{CELL, FAR, UNIT, facing, in_units};
use super::view::{Eye, Side, Space, View};
use crate::engine::calc::{Column, Number, Plain, Tabulate, Truth};
use crate::engine::game::relief::Relief;
use crate::engine::maze::alphabet::Meaning;
use crate::engine::maze::geometry::{NORTH_SOUTH_SHADE, Pose};
use crate::engine::maze::heights::{Barrier, Room, UNDER_CEILING, USUAL_EYE};
use crate::engine::maze::level::{Kind, Level};
use crate::engine::maze::render::atlas::FIRST_WALL;
use crate::engine::maze::render::scenery::{Look, Scenery};
use crate::engine::maze::render::sprites::Placed;
use crate::pixel::Frame;

/// How a piece fills its cell. Those from `DOOR` on hide what is behind them.
const OPEN: i64 = 0;
const WINDOW: i64 = 1;
const DOOR: i64 = 2;
const WALL: i64 = 3;
/// An edge is four times the number of the cell that a ray enters, plus its way in quarter turns from east.
const WAYS: i64 = 4;

/// A cell's *look* is its room's number times the count of shapes, plus its shape's. Shape 0 is open floor.
pub struct CellArt {
    pub strips: Strips,
    pub relief: Relief,
    shape_of_piece: Column,
    /// By shape. `bare` is the wall above a texture that must not repeat, or else the same.
    kinds: Column,
    textures: Column,
    bare: Column,
    /// By room.
    flats: [Column; 2],
    lights: Column,
    steps_texture: Column,
    /// By way: the change in a cell's number.
    strides: Column,
}

/// For each wall with a torch or a banner, its skin without that.
fn bare_skins(levels: &[Level]) -> HashMap<u16, u16> {
    let borders = levels.iter().flat_map(|level| &level.terrain).flat_map(|terrain| &terrain.borders);
    let walls = borders.filter(|border| border.barrier == Barrier::Wall).map(|border| &border.sides[0]);
    walls.filter_map(|side| Some((side.middle?.skin, side.upper.skin))).collect()
}

impl CellArt {
    /// `rooms` are those of the `relief`, and `pieces` the meanings of the map's symbols.
    pub fn new(
        scenery: &Scenery,
        levels: &[Level],
        (relief, rooms): (Relief, &[Room]),
        pieces: impl Iterator<Item = Meaning>,
    ) -> Option<Self> {
        let mut art = StripsBuilder::new(scenery, scenery.art.skins.as_ref()?, levels[0].planes.floor as u16);
        let (bare_skins, mut shapes) = (bare_skins(levels), vec![[OPEN, FOG, FOG]]);
        let shape_of = |meaning: Meaning| {
            let Some(surface) = meaning.surface else { return 0 };
            let skin = FIRST_WALL as u16 + surface;
            let kind = match meaning.kind {
                Kind::Door => DOOR,
                _ if scenery.surfaces[usize::from(surface)].is_window => WINDOW,
                _ => WALL,
            };
            let shape = [kind, art.wall(skin), art.wall(bare_skins.get(&skin).copied().unwrap_or(skin))];
            shapes.iter().position(|&known| known == shape).unwrap_or_else(|| {
                shapes.push(shape);
                shapes.len() - 1
            }) as i64
        };
        // Formulas have one more piece, for a symbol with no meaning.
        let shape_of_piece = Column::new("shape, by piece", pieces.map(shape_of).chain([0]));
        let [kinds, textures, bare] = [("kind of shape", 0), ("its texture", 1), ("its texture above", 2)]
            .map(|(name, field)| Column::new(name, shapes.iter().map(|shape| shape[field])));
        Some(Self {
            flats: [
                Column::new("ceiling's flat", rooms.iter().map(|room| art.flat(room.ceiling_skin))),
                Column::new("floor's flat", rooms.iter().map(|room| art.flat(Some(room.floor_skin)))),
            ],
            lights: Column::new("room's light", rooms.iter().map(|room| art.lights.number(room.light))),
            steps_texture: Column::new("texture of its steps", rooms.iter().map(|room| art.wall(room.wall_skin))),
            strides: Column::new("stride", [1, relief.width, -1, -relief.width]),
            strips: art.finish(),
            relief,
            shape_of_piece,
            kinds,
            textures,
            bare,
        })
    }

    fn shape_count(&self) -> i64 {
        self.kinds.values.len() as i64
    }

    pub fn look<N: Number>(&self, place: N, piece: N, is_open_door: N::Truth) -> N {
        self.relief.room_at(place) * self.shape_count() + is_open_door.then(0, piece.of(&self.shape_of_piece))
    }

    /// The number of the cell at a position, on a map with a ring round it.
    fn cell_at<N: Number>(&self, [x, y]: [N; 2]) -> N {
        self.relief.place_of([x.over(CELL), y.over(CELL)])
    }

    /// `first` is the place of the top left cell of the ring round the level.
    pub fn seen_from<'a, N: Number>(
        &'a self,
        calc: &mut impl Tabulate<N>,
        (first, pos): (N, [N; 2]),
        facing: ([N; 2], N),
        look_at: &'a dyn Fn(N) -> N,
    ) -> CellSpace<'a, N> {
        calc.begin(None, 1);
        let cell = calc.keep("the eye's cell", self.cell_at(pos));
        let room = calc.keep("its room", self.relief.room_at(first + cell));
        let height = room.of(&self.relief.tops) + in_units(USUAL_EYE);
        let eye = Eye::new(calc, pos, height.min(room.of(&self.relief.ceilings) - in_units(UNDER_CEILING)), facing);
        CellSpace { art: self, eye, first, cell, room, look_at }
    }
}

impl CellArt {
    /// The engine's frame. `first` and `look_at` are as for [`Self::seen_from`].
    pub fn draw(
        &self,
        frame: &mut Frame,
        scenery: &Scenery,
        (first, pose): (i64, Pose),
        look_at: &dyn Fn(i64) -> i64,
        sprites: impl Iterator<Item = Placed>,
    ) {
        let units = |pos: DVec2| pos.to_array().map(|cells| (cells * CELL as f64).floor() as i64);
        let space = self.seen_from(&mut Plain, (first, units(pose.pos)), facing(pose.heading), look_at);
        let sprites = sprites.filter(|_| scenery.look != Look::Classic);
        let billboards: Vec<_> = sprites.map(|own| space.billboard(units(own.pos), own.sprite as i64, true)).collect();
        let view = View::new(space.eye, &self.strips, scenery.lens, frame.size());
        picture::draw(&Picture::new(&mut Plain, &space, view, &billboards), frame);
    }
}

pub struct CellSpace<'a, N: Number> {
    art: &'a CellArt,
    pub eye: Eye<N>,
    first: N,
    /// Where the eye is.
    cell: N,
    room: N,
    /// By the number of a cell.
    look_at: &'a dyn Fn(N) -> N,
}

pub struct CellRay<N> {
    /// It leaves a cell by an upright side if the cell's column and row, with these weights, sum to less than `limit`.
    weights: [N; 2],
    limit: N,
    /// What that adds to four times the cell's number, and what the other side does.
    exits: [N; 2],
}

#[derive(Clone, Copy)]
pub struct CellBorder<N> {
    edge: N,
    /// The rooms before and beyond it, and the shape beyond.
    near: N,
    far: N,
    shape: N,
}

impl<N: Number> CellSpace<'_, N> {
    /// A lift is at its top while the player is on it.
    fn floor(&self, room: N) -> N {
        let relief = &self.art.relief;
        let at_rest = room.of(&relief.floors);
        if relief.has_lifts { room.is(self.room).then(room.of(&relief.tops), at_rest) } else { at_rest }
    }

    pub fn billboard(&self, pos: [N; 2], sprite: N, shows: N::Truth) -> Billboard<N> {
        let room = self.art.relief.room_at(self.first + self.art.cell_at(pos));
        Billboard { shows, pos, foot: self.floor(room), sprite, light: room.of(&self.art.lights) + ON_SPRITE }
    }

    /// The looks of the cells before and beyond an edge.
    fn looks(&self, edge: N) -> [N; 2] {
        let beyond = edge.over(WAYS);
        [beyond - edge.modulo(WAYS).of(&self.art.strides), beyond].map(self.look_at)
    }

    fn leave(&self, ray: &CellRay<N>, cell: N) -> N {
        let width = self.art.relief.width;
        let sum = cell.modulo(width) * ray.weights[0] + cell.over(width) * ray.weights[1];
        cell * WAYS + sum.below(ray.limit).then(ray.exits[0], ray.exits[1])
    }
}

impl<N: Number> Space<N> for CellSpace<'_, N> {
    const HITS: usize = 14;
    const STEPS: usize = 4;
    const SPANS: usize = 14;
    type Ray = CellRay<N>;
    type Border = CellBorder<N>;

    fn aim(&self, calc: &mut impl Tabulate<N>, [x, y]: [N; 2]) -> CellRay<N> {
        let (is_east, is_south, width) = (x.above(0), y.above(0), self.art.relief.width);
        let across = calc.keep("weight of a column", is_east.then(y.abs(), N::default() - y.abs()));
        let down = calc.keep("weight of a row", is_south.then(N::default() - x.abs(), x.abs()));
        // The corner that the ray heads for, less the ring's one cell.
        let [to_x, to_y] = [(is_east, 0), (is_south, 1)].map(|(is_on, axis)| self.eye.pos[axis] + is_on.then(0, CELL));
        CellRay {
            limit: calc.keep("limit", (to_x * across + to_y * down + CELL - 1).over(CELL)),
            weights: [across, down],
            exits: [
                calc.keep("across", is_east.then(WAYS, 2 - WAYS)),
                calc.keep("up or down", is_south.then(WAYS * width + 1, 3 - WAYS * width)),
            ],
        }
    }

    fn first(&self, ray: &CellRay<N>) -> N {
        self.leave(ray, self.cell)
    }

    fn next(&self, ray: &CellRay<N>, edge: N) -> N {
        self.leave(ray, edge.over(WAYS))
    }

    fn is_border(&self, edge: N) -> N::Truth {
        let [near, far] = self.looks(edge);
        edge.is(0) | !near.is(far)
    }

    fn depth(&self, direction: [N; 2], border: N) -> N {
        let (cell, way, width) = (border.over(WAYS), border.modulo(WAYS), self.art.relief.width);
        let to_line = |line: N, axis: usize| {
            let gap = (line + way.over(2) - 1) * CELL - self.eye.pos[axis];
            (gap.abs() * UNIT).over(direction[axis].abs().max(1))
        };
        let depth = border.modulo(2).is(0).choose(|| to_line(cell.modulo(width), 0), || to_line(cell.over(width), 1));
        // Past the edge of the map, the ground goes on to the horizon.
        (self.look_at)(cell).below(self.art.shape_count()).then(FAR / 2, depth)
    }

    fn along(&self, border: N, [x, y]: [N; 2]) -> N {
        border.modulo(2).is(0).then(y, x) * (border + 1).modulo(WAYS).below(2).then(1, -1)
    }

    fn border(&self, calc: &mut impl Tabulate<N>, edge: N) -> CellBorder<N> {
        let shapes = self.art.shape_count();
        let mut keep = |name: &str, of_looks: &dyn Fn([N; 2]) -> N| {
            calc.keep(name, edge.is(0).choose(N::default, || of_looks(self.looks(edge))))
        };
        CellBorder {
            edge,
            near: keep("room before", &|[near, _]| near.over(shapes)),
            far: keep("room beyond", &|[_, far]| far.over(shapes)),
            shape: keep("shape beyond", &|[_, far]| far.modulo(shapes)),
        }
    }

    fn side(&self, CellBorder { edge, near, far, shape }: CellBorder<N>, wanted: Side) -> N {
        let (art, near_shape) = (self.art, || self.looks(edge)[0].modulo(self.art.shape_count()));
        let (kind, ceiling_of) = (shape.of(&art.kinds), |room: N| room.of(&art.relief.ceilings));
        let is_wall = || far.is(0) | kind.is(WALL);
        let ceiling = || {
            let is_sky = |room: N| room.of(&art.flats[0]).is(SKY);
            ceiling_of((is_sky(near) & is_sky(far) & !is_wall()).then(far, near))
        };
        // A wall is drawn as a step one storey high, under its bare texture.
        let wall_top = || (self.floor(near) + CELL).min(ceiling_of(near));
        let lintel = || ceiling().min(ceiling_of(far));
        let sill = || self.floor(near).max(self.floor(far));
        match wanted {
            Side::Ceiling => ceiling(),
            Side::Floor => self.floor(near),
            Side::CeilingFlat => near.of(&art.flats[0]),
            Side::FloorFlat => near.of(&art.flats[1]),
            Side::PlaneLight => near.of(&art.lights) + ON_PLANE,
            Side::WallLight => {
                near.of(&art.lights) + edge.modulo(2) * (PER_SHADE * i64::from(NORTH_SOUTH_SHADE)) + ON_WALL
            }
            Side::OpenTop => is_wall().choose(wall_top, || lintel().max(self.floor(near))),
            Side::OpenBottom => is_wall().choose(wall_top, || kind.is(DOOR).choose(|| FAR.into(), sill)),
            Side::Upper => is_wall().then(shape.of(&art.bare), far.of(&art.steps_texture)),
            Side::UpperTop => N::default(),
            Side::Lower => kind.at_least(DOOR).then(shape.of(&art.textures), far.of(&art.steps_texture)),
            Side::LowerTop => {
                let is_decorated = !shape.of(&art.bare).is(shape.of(&art.textures));
                is_wall().then(is_decorated.then(self.floor(near), 0), self.floor(far))
            }
            Side::Masked => {
                kind.is(WINDOW).and(|| !near_shape().of(&art.kinds).is(WINDOW)).then(shape.of(&art.textures), FOG)
            }
            Side::MaskedTop => sill() + shape.of(&art.textures).of(&art.strips.heights),
        }
    }

    fn has_masked(&self) -> bool {
        self.art.kinds.values.contains(&WINDOW)
    }
}
