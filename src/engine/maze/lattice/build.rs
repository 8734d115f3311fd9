//! Stacks the levels' lattices into one, and gives their spots a board.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use super::art::{ArtLevel, LatticeArt};
use super::grounds::{Grounds, OPAQUE, gates};
use super::movers::{Groups, Movers, Plane};
use super::nodes::Nodes;
use super::spots::{Spot, Spots};
use super::watch::Watch;
use crate::engine::calc::{Column, Raster};
use crate::engine::game::Mode;
use crate::engine::maze::fixed::units::{FAR, in_units};
use crate::engine::maze::geometry::direction;
use crate::engine::maze::heights::MAX_STEP_HEIGHT;
use crate::engine::maze::level::Level;
use crate::engine::maze::render::scenery::Scenery;
use crate::engine::maze::rules::World;
use crate::engine::turns::board::{Board, Layout, OPEN, Piece};
use crate::engine::turns::lattice::tables::{BLOCK, FACINGS, HEADING, Lattice, Planes, STRIDE, WATCHED};

pub const DEGREES_PER_FACING: f64 = 360.0 / FACINGS as f64;

/// One level, with its own numbers for nodes and spots.
struct Part<'a> {
    level: &'a Level,
    nodes: Nodes,
    movers: Movers,
    start: usize,
    spots: Vec<Spot>,
    /// By node: its ground, its gate, and the spots that entering and using it set off.
    rasters: [Vec<u32>; 4],
    watched: Vec<Vec<[u32; 2]>>,
    /// Its first row among all the levels' nodes.
    top: usize,
}

impl<'a> Part<'a> {
    fn new(
        world: &'a World,
        level: &'a Level,
        earlier: &[Self],
        groups: &mut Groups,
        grounds: &mut Grounds,
    ) -> Option<Self> {
        let terrain = level.terrain.as_ref()?;
        let (nodes, movers) = (Nodes::new(terrain, level.start.pos)?, Movers::new(terrain, groups));
        let start = nodes.near(level.start.pos, level.start.pos, 0.01).next()?.0;
        let first_room = earlier.iter().map(|part| part.movers.rooms.len()).sum();
        let on_nodes =
            grounds.of_nodes((terrain, &nodes), (&movers, groups), [start, first_room], in_units(terrain.body));
        let Spots { list: spots, entered, used, .. } =
            Spots::new((world, level, terrain), (&nodes, &on_nodes), &movers, groups);
        let monsters: Vec<(u32, usize)> =
            (1..).zip(&spots).filter_map(|(number, spot)| Some((number, spot.post?))).collect();
        let watched = Watch::new(terrain, &nodes, &movers).lists(&on_nodes, &grounds.list, &monsters);
        let rasters = [on_nodes, gates(terrain, &nodes, &movers), entered.spots, used.spots];
        let top = earlier.last().map_or(0, |last| last.top + last.nodes.height());
        Some(Self { level, nodes, movers, start, spots, rasters, watched, top })
    }
}

/// The levels' nodes one under another, and their spots as the places of a board.
struct Stack<'a> {
    parts: Vec<Part<'a>>,
    layout: Layout,
    width: usize,
    heights: Vec<i64>,
    /// Where each list of heights starts in `heights`.
    firsts: HashMap<Vec<i64>, i64>,
}

/// The nodes that a step along a heading goes to in turn, each from the last, with the ways to slide if that is blocked.
fn steps(heading: f64) -> impl Iterator<Item = I64Vec2> {
    let forward = direction(heading);
    (1..=STRIDE).flat_map(move |part| {
        // The sine of 30° is the number just under a half, which MinGW's `round` takes up to 1.
        let [before, after] = [part - 1, part].map(|nodes| (forward * nodes as f64).map(libm::round));
        let straight = after - before;
        let turned = |side: f64| (straight + straight.perp() * side).clamp(DVec2::NEG_ONE, DVec2::ONE);
        let lean = if straight.perp_dot(forward) < 0.0 { -1.0 } else { 1.0 };
        [straight, turned(lean), turned(-lean), DVec2::ZERO].map(|step| step.as_i64vec2())
    })
}

impl Stack<'_> {
    fn place(&self, part: &Part<'_>, node: usize) -> i64 {
        ((part.top + node / part.nodes.width) * self.width + node % part.nodes.width) as i64
    }

    /// `spot` counts from 1 within its level, and 0 stays none.
    fn spot(&self, level: usize, spot: u32) -> u32 {
        if spot == 0 { 0 } else { self.layout.place(level, [i64::from(spot) - 1, 0]) as u32 }
    }

    /// `value` gets a level's index, and that of one of its squares of `side` nodes. A narrow level is padded with `padding`.
    fn raster(
        &self,
        name: &'static str,
        (side, padding): (usize, u32),
        mut value: impl FnMut(usize, usize) -> u32,
    ) -> Raster {
        let (width, mut values) = (self.width / side, vec![]);
        for (level, part) in self.parts.iter().enumerate() {
            let own = part.nodes.width / side;
            for row in 0..part.nodes.height() / side {
                values.extend((0..width).map(|x| if x < own { value(level, row * own + x) } else { padding }));
            }
        }
        Raster::new(name, width, values)
    }

    /// A value for each place of the board.
    fn by_spot<T: Clone>(&self, otherwise: T, value: impl Fn(&Part<'_>, &Spot) -> Option<T>) -> Vec<T> {
        let mut values = vec![otherwise; self.layout.places()];
        for (level, part) in self.parts.iter().enumerate() {
            for (place, own) in self
                .layout
                .places_of(level)
                .zip(&part.spots)
                .filter_map(|(place, spot)| Some((place, value(part, spot)?)))
            {
                values[place as usize] = own;
            }
        }
        values
    }

    fn planes(&mut self, planes: Vec<Plane>) -> Planes {
        let first = |plane: &Plane| {
            *self.firsts.entry(plane.heights.clone()).or_insert_with(|| {
                self.heights.extend(&plane.heights);
                (self.heights.len() - plane.heights.len()) as i64
            })
        };
        let group = Column::new("its group", planes.iter().map(|plane| plane.group as i64));
        Planes { first: Column::new("a plane's first height", planes.iter().map(first)), group }
    }

    fn watch_tables(&self) -> (Raster, [Raster; 2]) {
        let mut lists = vec![vec![]];
        let mut numbers: HashMap<Vec<[u32; 2]>, u32> = HashMap::from([(vec![], 0)]);
        let rows = self.raster("list of monsters, by block", (BLOCK as usize, 0), |level, block| {
            let list =
                self.parts[level].watched[block].iter().map(|&[spot, gate]| [self.spot(level, spot), gate]).collect();
            *numbers.entry(list).or_insert_with_key(|list| {
                lists.push(list.clone());
                lists.len() as u32 - 1
            })
        });
        let field = |name: &'static str, field: usize| {
            let padded =
                lists.iter().flat_map(|list| (0..WATCHED).map(move |rank| list.get(rank).map_or(0, |own| own[field])));
            Raster::new(name, WATCHED, padded.collect::<Vec<u32>>())
        };
        (rows, [field("monsters in each list", 0), field("the gate before each", 1)])
    }

    fn headings(&self) -> impl Iterator<Item = f64> {
        let turned = |first: f64| (0..FACINGS).map(move |facing| first + facing as f64 * DEGREES_PER_FACING);
        self.parts.iter().map(|part| part.level.start.heading).flat_map(turned)
    }

    fn automatic(&self) -> Vec<Column> {
        let of_level = |(level, part): (usize, &Part<'_>)| -> Vec<i64> {
            self.layout
                .places_of(level)
                .zip(&part.spots)
                .filter(|(_, spot)| spot.is_automatic)
                .map(|(place, _)| place)
                .collect()
        };
        let lists: Vec<Vec<i64>> = self.parts.iter().enumerate().map(of_level).collect();
        let column =
            |rank: usize| Column::new("automatic spot", lists.iter().map(|list| list.get(rank).copied().unwrap_or(0)));
        (0..lists.iter().map(Vec::len).max().unwrap_or(0)).map(column).collect()
    }

    fn lattice(&mut self, groups: Groups, grounds: &Grounds, is_walk: bool) -> Lattice {
        let floors = self.planes(grounds.list.iter().map(|ground| ground.floor.clone()).collect());
        let ceilings = self.planes(grounds.list.iter().map(|ground| ground.ceiling.clone()).collect());
        let shelf = |part: &Part<'_>, spot: &Spot| {
            Some(part.movers.rooms[part.level.things[spot.thing?].room as usize][0].clone())
        };
        let shelves = self.planes(self.by_spot(Plane::fixed(-FAR), shelf));
        let (parts, never) = (&self.parts, groups.position_counts.len() as u32);
        let spots_in = |name, raster: usize| {
            self.raster(name, (1, 0), |level, node| self.spot(level, parts[level].rasters[raster][node]))
        };
        let max_moves = parts.iter().flat_map(|part| &part.spots).map(|spot| spot.moves.len()).max().unwrap_or(0);
        let moves = |rank: usize| {
            [("group that a spot moves", 0), ("its new position", 1)]
                .map(|(name, field)| Column::new(name, self.by_spot(0, |_, spot| Some(spot.moves.get(rank)?[field]))))
        };
        let facing = |part: &Part<'_>, spot: &Spot| {
            Some(
                (((spot.arrival?.1? - part.level.start.heading) / DEGREES_PER_FACING).round() as i64)
                    .rem_euclid(FACINGS),
            )
        };
        let vector = |heading: f64, axis: usize| (direction(heading)[axis] * HEADING as f64).round() as i64;
        let (watch_rows, watched) = self.watch_tables();
        let gate = |level: usize, node: usize| {
            Some(parts[level].rasters[1][node]).filter(|&gate| gate != OPAQUE).unwrap_or(never)
        };
        Lattice {
            width: self.width as i64,
            grounds: self.raster("ground, by node", (1, 0), |level, node| parts[level].rasters[0][node]),
            gates: self.raster("gate, by node", (1, never), gate),
            entered: spots_in("spot entered, by node", 2),
            used: spots_in("spot used, by node", 3),
            watch_rows,
            watched,
            floors,
            ceilings,
            treads: Column::new("floor for a monster", grounds.list.iter().map(|ground| ground.tread)),
            lifts: Column::new("lift, by ground", grounds.list.iter().map(|ground| ground.lift as i64)),
            heights: Column::new("heights", self.heights.clone()),
            lift_positions: Column::new("a lift's other position", groups.lift_positions),
            position_counts: groups.position_counts,
            moves: (0..max_moves).map(moves).collect(),
            manners: Column::new("how a spot is set off", self.by_spot(0, |_, spot| Some(spot.manner))),
            shelves,
            posts: Column::new("a monster's post", self.by_spot(0, |part, spot| Some(self.place(part, spot.post?)))),
            facings: Column::new("facing after a teleporter", self.by_spot(-1, facing)),
            automatic: self.automatic(),
            headings: [("heading x", 0), ("heading y", 1)]
                .map(|(name, axis)| Column::new(name, self.headings().map(|heading| vector(heading, axis)))),
            steps: [("step x", 0), ("step y", 1)]
                .map(|(name, axis)| Column::new(name, self.headings().flat_map(steps).map(|step| step[axis]))),
            // Each of two heights may have been rounded the other way.
            max_step: in_units(MAX_STEP_HEIGHT) + 1,
            body: parts[0].level.terrain.as_ref().map_or(0, |terrain| in_units(terrain.body) - 1),
            is_walk,
        }
    }

    fn board(&self, world: &World, is_walk: bool) -> Board {
        let piece_of = |part: &Part<'_>, spot: &Spot| {
            let arrival = spot.arrival.filter(|_| spot.piece.leads == 0).map(|(node, _)| self.place(part, node));
            Some(Piece { leads: arrival.unwrap_or(spot.piece.leads), ..spot.piece.clone() })
        };
        let mut pieces = vec![Piece::default()];
        let mut numbers = vec![];
        for piece in self.by_spot(Piece::default(), piece_of) {
            numbers.push(pieces.iter().position(|known| *known == piece).unwrap_or(pieces.len()) as u32);
            pieces.extend((numbers[numbers.len() - 1] as usize == pieces.len()).then_some(piece));
        }
        let story = if is_walk { Arc::default() } else { world.story.clone() };
        let mut board = Board::new(self.layout.clone(), pieces, story, world.rules.for_turns(true));
        for (level, part) in self.parts.iter().enumerate() {
            self.layout.places_of(level).for_each(|place| board.put(place, numbers[place as usize], OPEN));
            board.add_level(level..level + 1, self.place(part, part.start), 0);
        }
        board
    }
}

/// None unless every level has a terrain that can be cut into triangles. A walk has only the first level.
pub fn game(world: &World, scenery: &Scenery) -> Option<(Board, LatticeArt)> {
    let (mut groups, mut grounds, mut parts) = (Groups::new(), Grounds::new(), vec![]);
    let is_walk = world.rules.mode == Mode::Walk;
    for level in world.levels.iter().take(if is_walk { 1 } else { usize::MAX }) {
        parts.push(Part::new(world, level, &parts, &mut groups, &mut grounds)?);
    }
    let layout = Layout::new(parts.iter().map(|part| [Ord::max(part.spots.len(), 1) as i64, 1]));
    let width = parts.iter().map(|part| part.nodes.width).max()?;
    let mut stack = Stack { parts, layout, width, heights: vec![], firsts: HashMap::new() };
    let (mut board, lattice) = (stack.board(world, is_walk), stack.lattice(groups, &grounds, is_walk));
    let levels = stack.parts.iter().enumerate().map(|(number, part)| {
        let mut spots = vec![0; part.level.things.len()];
        for (place, spot) in stack.layout.places_of(number).zip(&part.spots) {
            spot.thing.into_iter().for_each(|thing| spots[thing] = place);
        }
        ArtLevel { level: part.level, nodes: &part.nodes, movers: &part.movers, top: part.top, spots }
    });
    let triangles = |firsts: &[usize]| {
        let triangle =
            |level: usize, node: usize| firsts[level] as u32 + stack.parts[level].nodes.triangle_of[node].unwrap_or(0);
        stack.raster("triangle, by node", (1, 0), triangle)
    };
    let art = LatticeArt::new((world, scenery), &Vec::from_iter(levels), &grounds.list, stack.headings(), triangles)?;
    board.lattice = Some(lattice);
    Some((board, art))
}
