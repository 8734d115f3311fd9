//! The picture of a game on a lattice, from its state. Like the rules, this holds in the engine and in formulas.

use glam::{DVec2, I64Vec2};

use super::grounds::Ground;
use super::movers::{Movers, Plane};
use super::nodes::{Nodes, SPACING};
use crate::engine::calc::{Column, IntMap, Number, Raster, Tabulate, Truth, first_of};
use crate::engine::maze::art::monsters::{Stance, side_seen};
use crate::engine::maze::fixed::lighting::ON_SPRITE;
use crate::engine::maze::fixed::mesh::{Mesh, MeshBuilder, MeshLevel};
use crate::engine::maze::fixed::strips::{Strips, StripsBuilder};
use crate::engine::maze::fixed::units::{CELL, Headings, facing, in_units};
use crate::engine::maze::fixed::view::{Eye, View};
use crate::engine::maze::fixed::{Billboard, Picture};
use crate::engine::maze::heights::{RoomId, UNDER_CEILING};
use crate::engine::maze::level::Level;
use crate::engine::maze::render::camera::Lens;
use crate::engine::maze::render::scenery::{Look, Scenery};
use crate::engine::maze::rules::World;
use crate::engine::maze::sprite_list::FIREBALL;
use crate::engine::turns::board::{Board, MELEE, SHOT, Trait};
use crate::engine::turns::lattice::tables::{FACINGS, FATAL, Lattice};
use crate::engine::turns::state::{CHASING, STRIKING, State, THROWING};
use crate::pixel::Size;

pub struct ArtLevel<'a> {
    pub level: &'a Level,
    pub nodes: &'a Nodes,
    pub movers: &'a Movers,
    /// Its first row of nodes, and the spot of each of its things, or 0.
    pub top: usize,
    pub spots: Vec<i64>,
}

/// A thing at the start.
struct Figure {
    level: i64,
    spot: i64,
    pos: [i64; 2],
    room: usize,
    above: i64,
    sprite: i64,
    light: i64,
    /// The way that it faces, if it looks different from each side.
    forward: Option<[i64; 2]>,
}

pub struct LatticeArt {
    pub strips: Strips,
    pub mesh: Mesh,
    lens: Lens,
    rooms: Vec<[Plane; 2]>,
    figures: Vec<Figure>,
    /// By node, by ground, and by level and facing.
    triangles: Raster,
    lights: Column,
    headings: Headings,
    /// By level: the units at which node 0 of all the levels would be, and the point in cells that those count from.
    firsts: [Column; 2],
    origins: Vec<DVec2>,
    eye: i64,
    full_light: i64,
}

impl LatticeArt {
    /// `triangles` makes the raster of triangles from the number of each level's first.
    pub fn new(
        (world, scenery): (&World, &Scenery),
        levels: &[ArtLevel<'_>],
        grounds: &[Ground],
        headings: impl Iterator<Item = f64>,
        triangles: impl Fn(&[usize]) -> Raster,
    ) -> Option<Self> {
        let first = levels[0].level.terrain.as_ref()?;
        let usual_flat = first.rooms[first.room_at(levels[0].level.start.pos) as usize].floor_skin;
        let mut art = StripsBuilder::new(scenery, scenery.art.skins.as_ref()?, usual_flat);
        let (mut mesh, mut first_triangles) = (MeshBuilder::default(), vec![]);
        let (mut rooms, mut lights, mut figures) = (vec![], vec![], vec![]);
        for (number, ArtLevel { level, nodes, movers, spots, .. }) in (0..).zip(levels) {
            let (terrain, first_room) = (level.terrain.as_ref()?, rooms.len());
            let moves = &|room: RoomId| movers.rooms[room as usize].iter().any(|plane| plane.group > 0);
            let (origin, triangles, door_number) = (nodes.origin, &nodes.triangles, &|door: u32| movers.doors[&door]);
            first_triangles
                .push(mesh.add(&MeshLevel { terrain, origin, triangles, first_room, door_number, moves }, &mut art));
            rooms.extend(movers.rooms.iter().cloned());
            lights.extend(terrain.rooms.iter().map(|room| art.lights.number(room.light) + ON_SPRITE));
            let shown = level.things.iter().zip(spots).filter(|_| scenery.look != Look::Classic);
            figures.extend(shown.map(|(thing, &spot)| Figure {
                level: number,
                spot,
                pos: nodes.units(thing.pos).to_array(),
                room: first_room + thing.room as usize,
                above: in_units(thing.above),
                sprite: thing.sprite as i64,
                light: lights[first_room + thing.room as usize],
                forward: world.rules.heading_of_sides(thing).map(|heading| facing(heading).0),
            }));
        }
        let first_of = |level: &ArtLevel<'_>| level.nodes.first - I64Vec2::Y * level.top as i64 * SPACING;
        Some(Self {
            full_light: art.lights.number(Some(1.0)) + ON_SPRITE,
            strips: art.finish(),
            mesh: mesh.finish(),
            lens: scenery.lens,
            rooms,
            figures,
            triangles: triangles(&first_triangles),
            lights: Column::new("light, by ground", grounds.iter().map(|ground| lights[ground.room])),
            headings: Headings::new(headings),
            firsts: [("level's x", 0), ("level's y", 1)]
                .map(|(name, axis)| Column::new(name, levels.iter().map(|level| first_of(level)[axis]))),
            origins: levels.iter().map(|level| level.nodes.origin).collect(),
            eye: in_units(first.eye),
        })
    }

    fn units<N: Number>(&self, level: N, node: [N; 2]) -> [N; 2] {
        [0, 1].map(|axis| node[axis] * SPACING + level.of(&self.firsts[axis]))
    }

    /// Where a node is on its level, in cells.
    pub fn pos(&self, level: i64, node: [i64; 2]) -> DVec2 {
        I64Vec2::from(self.units(level, node)).as_dvec2() / CELL as f64 + self.origins[level as usize]
    }

    /// The spot of each of a level's things that shows, or 0.
    pub fn spots_of(&self, level: i64) -> impl Iterator<Item = i64> {
        self.figures.iter().filter(move |figure| figure.level == level).map(|figure| figure.spot)
    }

    /// Each room's floor and ceiling as they are now.
    fn rooms_now<N: Number>(&self, calc: &mut impl Tabulate<N>, moved: &N::IntMap) -> Vec<[N; 2]> {
        calc.begin(None, self.rooms.iter().flatten().filter(|plane| plane.group > 0).count());
        let mut height = |plane: &Plane| {
            if plane.group == 0 {
                return plane.heights[0].into();
            }
            let position = moved.get((plane.group as i64).into());
            let others =
                (1..).zip(&plane.heights[1..]).map(|(own, &height): (i64, _)| (position.is(own), height.into()));
            let height = calc.keep("a moving plane's height", first_of(others, plane.heights[0]));
            calc.next_record();
            height
        };
        self.rooms.iter().map(|planes| planes.each_ref().map(&mut height)).collect()
    }

    fn monster<N: Number>(
        &self,
        calc: &mut impl Tabulate<N>,
        (lattice, state): (&Lattice, &State<N>),
        (figure, at_post): (&Figure, Billboard<N>),
    ) -> Billboard<N> {
        let (roaming, spot) = (state.roaming(), N::from(figure.spot));
        let entry = calc.keep("monster's offset", roaming.whereabouts.get(spot));
        let offset = Lattice::offset(entry);
        let post = lattice.node(lattice.posts.get(figure.spot));
        let ground = entry
            .is(0)
            .choose(N::default, || N::sample(&lattice.grounds, [0, 1].map(|axis| offset[axis] + post[axis])));
        let ground = calc.keep("its ground, if it has moved", ground);
        let activity =
            calc.keep("its mood", first_of(roaming.actors.iter().map(|own| (own.spot.is(spot), own.activity)), 0));
        calc.next_record();
        let is_dead = state.wounds.get(spot).is(FATAL);
        let stances = [
            (is_dead, Stance::Corpse),
            (state.target.is(spot), Stance::Pain),
            (activity.is(THROWING) | activity.is(STRIKING), Stance::Attack),
            (activity.is(CHASING) & state.turn.modulo(2).is(1), Stance::RightStep),
            (activity.above(0) | entry.above(0), Stance::LeftStep),
        ];
        Billboard {
            pos: [0, 1].map(|axis| offset[axis] * SPACING + figure.pos[axis]),
            foot: ground.is(0).choose(|| at_post.foot, || lattice.height(&lattice.floors, ground, &roaming.moved)),
            light: ground.is(0).then(at_post.light, ground.of(&self.lights)),
            sprite: first_of(
                stances.map(|(test, stance)| (test, (figure.sprite + stance as i64).into())),
                at_post.sprite,
            ),
            shows: at_post.shows,
        }
    }

    fn billboards<N: Number>(
        &self,
        calc: &mut impl Tabulate<N>,
        (board, lattice, state): (&Board, &Lattice, &State<N>),
        eye: &Eye<N>,
        rooms: &[[N; 2]],
    ) -> Vec<Billboard<N>> {
        let is_monster = |figure: &Figure| board.piece(figure.spot).foe.is_some();
        calc.begin(None, self.figures.iter().filter(|figure| is_monster(figure)).count());
        let mut all = vec![];
        for figure in &self.figures {
            let is_here = N::Truth::from(self.origins.len() == 1) | state.level.is(figure.level);
            let is_taken = N::Truth::from(board.piece(figure.spot).vanishes) & state.done.has(figure.spot.into());
            let to_eye = [0, 1].map(|axis| eye.pos[axis] - figure.pos[axis]);
            let side = figure.forward.map_or(N::default(), |forward| side_seen(forward, to_eye));
            let at_post = Billboard {
                shows: is_here & !is_taken,
                pos: figure.pos.map(N::from),
                foot: rooms[figure.room][0] + figure.above,
                sprite: side + figure.sprite,
                light: figure.light.into(),
            };
            all.push(if is_monster(figure) {
                self.monster(calc, (lattice, state), (figure, at_post))
            } else {
                at_post
            });
        }
        // A fireball that is in the air is halfway to the player.
        for actor in state.roaming().actors.iter().filter(|_| !self.figures.is_empty()) {
            let (attack, from) =
                (board.trait_at(actor.spot, Trait::Attack), self.units(state.level, lattice.node(actor.place)));
            all.push(Billboard {
                shows: actor.activity.is(THROWING) & !attack.is(MELEE) & !attack.is(SHOT),
                pos: [0, 1].map(|axis| (from[axis] + eye.pos[axis]).over(2)),
                foot: eye.height - (CELL / 2 + CELL / 12),
                sprite: (FIREBALL as i64).into(),
                light: self.full_light.into(),
            });
        }
        all
    }

    pub fn picture<N: Number>(
        &self,
        calc: &mut impl Tabulate<N>,
        (board, lattice, state): (&Board, &Lattice, &State<N>),
        size: Size,
    ) -> Picture<'_, N> {
        let moved = &state.roaming().moved;
        calc.begin(None, 1);
        let node = lattice.node(state.place).map(|part| calc.keep("player's node", part));
        let ground = calc.keep("player's ground", N::sample(&lattice.grounds, node));
        let under_ceiling = lattice.height(&lattice.ceilings, ground, moved) - in_units(UNDER_CEILING);
        let height = (lattice.height(&lattice.floors, ground, moved) + self.eye).min(under_ceiling);
        let eye = Eye::new(
            calc,
            self.units(state.level, node),
            height,
            self.headings.get(state.level * FACINGS + state.facing),
        );
        let rooms = self.rooms_now(calc, moved);
        let is_open = |door: usize| moved.has((door as i64).into());
        let space = self.mesh.seen_from(calc, (&eye, N::sample(&self.triangles, node)), &rooms, &is_open);
        let billboards = self.billboards(calc, (board, lattice, state), &eye, &rooms);
        Picture::new(calc, &space, View::new(eye, &self.strips, self.lens, size), &billboards)
    }
}
