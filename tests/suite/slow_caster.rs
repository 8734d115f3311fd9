//! Pictures of levels with heights, beside those of a caster that follows a ray in three dimensions for every cell.

use glam::{DVec2, DVec3};
use proptest::prelude::*;

use crate::support::*;

/// At 90° across its cells are square, as a sprite's are taken to be.
const SIZE: (usize, usize) = (56, 28);
const SIDE: usize = 6;
/// Textures 1 to 3 are the walls, the steps and a sprite. Each room's floor and ceiling follow.
const WALL: usize = 1;
const STEP: usize = 2;
const SPRITE: usize = 3;
const ROOMS: usize = 12;

fn colour(texture: usize) -> u32 {
    0x10_0000 + texture as u32 * 0x0709
}

#[derive(Clone, Copy, Debug)]
struct Room {
    floor: f64,
    ceiling: f64,
}

/// Triangles that fill the level, each with its room, or none if it is solid.
struct World {
    rooms: Vec<Room>,
    triangles: Vec<([DVec2; 3], Option<usize>)>,
    sprites: Vec<DVec2>,
}

impl World {
    fn room_at(&self, pos: DVec2) -> Option<usize> {
        let holds = |corners: &[DVec2; 3]| {
            (0..3).all(|n| (corners[(n + 1) % 3] - corners[n]).perp_dot(pos - corners[n]) >= 0.0)
        };
        self.triangles.iter().find(|(corners, _)| holds(corners))?.1
    }

    /// The texture that is nearest along a ray. Every edge, plane and sprite is tried.
    fn seen(&self, eye: DVec3, ray: DVec3, forward: DVec2) -> usize {
        let (from, way) = (eye.truncate(), ray.truncate());
        let mut hits: Vec<(f64, usize)> = vec![];
        for (corners, _) in &self.triangles {
            for (a, b) in (0..3).map(|n| (corners[n], corners[(n + 1) % 3])) {
                let (depth, share) =
                    ((a - from).perp_dot(b - a) / way.perp_dot(b - a), (a - from).perp_dot(way) / way.perp_dot(b - a));
                let height = eye.z + ray.z * depth;
                match self.room_at(from + way * (depth + 1e-9)).map(|room| self.rooms[room]) {
                    _ if !(0.0..=1.0).contains(&share) => {}
                    None => hits.push((depth, WALL)),
                    Some(room) if height < room.floor || height > room.ceiling => hits.push((depth, STEP)),
                    Some(_) => {}
                }
            }
        }
        for (number, room) in self.rooms.iter().enumerate() {
            for (part, height) in [room.floor, room.ceiling].into_iter().enumerate() {
                let depth = (height - eye.z) / ray.z;
                hits.extend(
                    (self.room_at(from + way * depth) == Some(number))
                        .then_some((depth, SPRITE + 1 + 2 * number + part)),
                );
            }
        }
        for &pos in &self.sprites {
            let (depth, floor) = ((pos - from).dot(forward), self.rooms[self.room_at(pos).unwrap()].floor);
            let is_on_it =
                (from + way * depth).distance(pos) < 0.5 && (floor..floor + 1.0).contains(&(eye.z + ray.z * depth));
            hits.extend((is_on_it && depth > 0.2).then_some((depth, SPRITE)));
        }
        hits.into_iter().filter(|hit| hit.0 > 0.0).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    }

    /// Asserts that our picture of `level.xlsx` is this world's.
    fn assert_drawn(&self, folder: &Folder, pos: DVec2, heading: f64) {
        let flags = format!("size={}x{} fov=90 pos={},{} heading={heading} radius=0.001", SIZE.0, SIZE.1, pos.x, pos.y);
        let eye = pos.extend(self.rooms[self.room_at(pos).unwrap()].floor + 0.5);
        let forward = DVec2::from_angle(heading.to_radians());
        let cell = |x: usize, y: usize| {
            let way = forward + forward.perp() * ((2 * x + 1) as f64 / SIZE.0 as f64 - 1.0);
            Some(colour(self.seen(eye, way.extend(0.5 - (y as f64 + 0.5) / SIZE.1 as f64), forward)))
        };
        let wanted: Image = (0..SIZE.1).map(|y| (0..SIZE.0).map(|x| cell(x, y)).collect()).collect();
        assert_eq!(differences(&folder.frame("level.xlsx", &flags), &wanted), []);
    }

    /// With textures of one cell, in full light, so that each has one colour.
    fn write(&self, folder: &Folder, sheets: &[(&str, &str)]) {
        let numbers = 1..=SPRITE + 2 * ROOMS;
        let palette: String = numbers.clone().map(|number| format!("#{:06X}\n", colour(number))).collect();
        let textures: String = numbers.map(|number| format!("{number},")).collect();
        let row = |(n, room): (usize, &Room)| {
            format!("r{n},{},{},{},{},1,{STEP}\n", room.floor, room.ceiling, SPRITE + 1 + 2 * n, SPRITE + 2 + 2 * n)
        };
        let rooms = "Room,Floor,Ceiling,Floor texture,Ceiling texture,Light,Wall texture\n".to_owned()
            + &self.rooms.iter().enumerate().map(row).collect::<String>();
        let shared = [
            ("ROOMS", &*rooms),
            ("PALETTE", &palette),
            ("TEXTURES", &textures),
            ("CONFIG", "texture size,1\nwall height,1"),
        ];
        folder.book("level.xlsx", &[sheets, &shared].concat());
    }
}

/// No two planes of different rooms need be level, and some rooms are shut.
fn rooms() -> impl Strategy<Value = Vec<Room>> {
    let room = (-0.6..0.6, 0.0..2.0).prop_map(|(floor, height): (f64, f64)| Room { floor, ceiling: floor + height });
    prop::collection::vec(room, ROOMS).prop_map(|mut rooms| {
        rooms[0].ceiling = rooms[0].floor + 1.3;
        rooms
    })
}

/// The two triangles of each square of a lattice.
fn halves(corner: impl Fn(usize, usize) -> DVec2) -> Vec<[DVec2; 3]> {
    let square = |n: usize| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(n % SIDE + x, n / SIDE + y));
    (0..SIDE * SIDE).map(square).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn middle(corners: &[DVec2; 3]) -> DVec2 {
    corners.iter().sum::<DVec2>() / 3.0
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_grid(rooms in rooms(), mut cells in prop::collection::vec(prop::option::weighted(0.9, 0..ROOMS), SIDE * SIDE), eye in (0.1..0.9, 0.1..0.9), heading in 0.0..360.0) {
        cells[2 * SIDE + 2] = Some(0);
        let has_sprite = |n: usize| n % 5 == 3 && cells[n].is_some();
        let sheet = |wall: &str, cell: &dyn Fn(usize) -> Option<String>| -> String {
            let at = |x: usize, y: usize| ((1..=SIDE).contains(&x) && (1..=SIDE).contains(&y)).then(|| cell((y - 1) * SIDE + x - 1)).flatten();
            (0..SIDE + 2).map(|y| (0..SIDE + 2).map(|x| at(x, y).unwrap_or(wall.into()) + ",").collect::<String>() + "\n").collect()
        };
        let map = sheet("1", &|n| cells[n].map(|_| if has_sprite(n) { "s" } else { "." }.into()));
        let heights = sheet("", &|n| cells[n].map(|room| format!("r{room}")));
        let corner = |x: usize, y: usize| DVec2::new(x as f64, y as f64) + 1.0;
        let triangles = halves(corner).into_iter().enumerate().map(|(n, corners)| (corners, cells[n / 2])).collect();
        let sprites = (0..SIDE * SIDE).filter(|&n| has_sprite(n)).map(|n| corner(n % SIDE, n / SIDE) + 0.5).collect();
        let (world, folder) = (World { rooms, triangles, sprites }, Folder::new());
        world.write(&folder, &[("MAP", &map), ("MAP HEIGHTS", &heights), ("LEGEND", "Symbol,Kind,Texture\ns,sprite,3")]);
        world.assert_drawn(&folder, DVec2::new(3.0 + eye.0, 3.0 + eye.1), heading);
    }

    #[test]
    fn segments_drawn_either_way_round(
        rooms in rooms(),
        mut cells in prop::collection::vec(0..ROOMS, 2 * SIDE * SIDE),
        nudges in prop::collection::vec((-0.2..0.2, -0.2..0.2), (SIDE + 1) * (SIDE + 1)),
        turned in prop::collection::vec(any::<bool>(), 6 * SIDE * SIDE),
        heading in 0.0..360.0,
    ) {
        const OWN: usize = 2 * (2 * SIDE + 2);
        cells[OWN] = 0;
        let corner = |x: usize, y: usize| ((DVec2::new(x as f64, y as f64) + DVec2::from(nudges[y * (SIDE + 1) + x])) * 1000.0).round() / 1000.0;
        let triangles: Vec<_> = halves(corner).into_iter().zip(cells.iter().copied().map(Some)).collect();
        let sprites: Vec<DVec2> = triangles.iter().step_by(11).map(|(corners, _)| middle(corners)).collect();
        let world = World { rooms, triangles, sprites };
        let mut map = "X1,Y1,X2,Y2,Texture,Front,Back\n".to_owned();
        for (n, &(corners, room)) in world.triangles.iter().enumerate().flat_map(|(n, own)| (0..3).map(move |side| (3 * n + side, own))) {
            let (a, b) = (corners[n % 3], corners[(n + 1) % 3]);
            let beyond = world.room_at(a.midpoint(b) - (b - a).perp() * 1e-6);
            let (a, b) = if turned[n] { (b, a) } else { (a, b) };
            if beyond < room {
                let (texture, back) = beyond.map_or((WALL, String::new()), |back| (STEP, format!("r{back}")));
                map += &format!("{},{},{},{},{texture},r{},{back}\n", a.x, a.y, b.x, b.y, room.unwrap());
            }
        }
        let things: String = world.sprites.iter().map(|pos| format!("{},{},sprite,3\n", pos.x, pos.y)).collect();
        let folder = Folder::new();
        world.write(&folder, &[("MAP", &map), ("THINGS", &format!("X,Y,Kind,Texture\n{things}"))]);
        world.assert_drawn(&folder, middle(&world.triangles[OWN].0), heading);
    }
}

#[test]
fn rays_through_the_very_corners_of_rooms_find_no_crack() {
    let rooms = (0..ROOMS).map(|n| Room { floor: -0.01 * n as f64, ceiling: 1.0 + 0.01 * n as f64 }).collect();
    let (world, folder) = (World { rooms, triangles: vec![], sprites: vec![] }, Folder::new());
    let line = |y: usize| (0..7).map(|x| format!("r{},", (x * 5 + y * 3) % ROOMS)).collect::<String>() + "\n";
    let map = csv(&format!("1111111\n{}1111111", "1.....1\n".repeat(5)));
    world.write(&folder, &[("MAP", &map), ("MAP HEIGHTS", &(0..7).map(line).collect::<String>())]);
    // The middle column goes through every corner of a diagonal, and the player stands on one.
    for heading in [45, 135, 225, 315] {
        let column = |x: f64| -> Vec<Option<u32>> {
            let picture = folder.frame("level.xlsx", &format!("size=41x60 pos={x},3 heading={heading}"));
            picture.iter().map(|row| row[20]).collect()
        };
        assert!([column(2.99999), column(3.00001)].contains(&column(3.0)), "{heading}");
    }
}
