//! The levels that the starter workbooks hold.

use glam::{DVec2, dvec2};

use super::heights;
use crate::engine::maze::geometry::direction;
use crate::import::{FloorPlan, Marker, Wall};

pub const HALLS: &[&str] = &[
    "1111711114444444444444",
    "1.......14....4......4",
    "1..P....14.44.4.4444.4",
    "1.......14.4.......4.4",
    "127...2114.4.44444.4.4",
    "112...8114...4.......4",
    "117...7114444444.44444",
    "555...5556666666.66666",
    "5.......56...........6",
    "5..5.5..56..6...6..6.6",
    "3333333.36...........7",
    "3.......36..6...6..6.6",
    "3.3333333666666.666666",
    "2.2222222999999.999999",
    "2.......29...........9",
    "2..2.7.......9...9...9",
    "2222222229999999999999",
];

/// Sentinel texture numbers.
const DOOR: usize = 0;
const WINDOW: usize = usize::MAX;
const ROOMS: [&str; 6] = [
    "arcade,  0,     1.3, ,      3, ,  6",
    "lawn,    0,     ,    grass, ,  ,  6",
    "step,    0.12,  ,    ,      ,  ,  6",
    "rim,     0.24,  ,    ,      ,  ,  6",
    "pool,    0.16,  ,    water",
    "tower,   0.6,   ,    9,     ,  ,  ,   0",
];

/// A round court with an arcade and a pool, a slanted passage, an octagon with a lift, and a pointed chapel.
pub fn rotunda() -> FloorPlan {
    let mut walls = vec![];
    let ends_of = |pair: &[DVec2]| [pair[0].x, pair[0].y, pair[1].x, pair[1].y];
    let mut chain = |points: &[DVec2], textures: &[usize]| {
        for (pair, &texture) in points.windows(2).zip(textures.iter().cycle()) {
            let (texture, kind) = match texture {
                DOOR => (None, "door"),
                WINDOW => (None, "window"),
                _ => (Some(texture), ""),
            };
            walls.push(Wall { ends: ends_of(pair), texture, kind, ..Wall::default() });
        }
    };
    let on =
        |middle: DVec2, radius: f64, degrees: f64| ((middle + direction(degrees) * radius) * 100.0).round() / 100.0;
    let arc = |middle, radius, from: f64, step: f64, count: u32| {
        (0..=count).map(|n| on(middle, radius, from + step * f64::from(n))).collect::<Vec<_>>()
    };
    let hall = dvec2(12.0, 12.0);
    let octagon = dvec2(34.0, 26.0);

    let east = arc(hall, 10.0, 37.5, 15.0, 3);
    let west = arc(hall, 10.0, 97.5, 15.0, 19);
    chain(&east, &[1, 7, 1]);
    chain(&west, &[1, 7, 1, 8]);
    for n in 0..6 {
        chain(&arc(on(hall, 5.5, 60.0 * f64::from(n)), 0.8, 0.0, 45.0, 8), &[6]);
    }
    let room = arc(octagon, 7.0, 225.0, 45.0, 6);
    chain(&room, &[5]);
    let upper = on(octagon, 7.0, 180.0).lerp(room[0], 0.75);
    let lower = on(octagon, 7.0, 180.0).lerp(room[0], 0.25);
    let [upper, lower] = [upper, lower].map(|point| (point * 100.0).round() / 100.0);
    chain(&[west[19], upper, room[0]], &[2, 5]);
    chain(&[east[0], lower, on(octagon, 7.0, 180.0), dvec2(27.6, 27.4)], &[2, 5, 5]);
    chain(&[dvec2(27.6, 27.4), dvec2(28.4, 29.4), room[6]], &[DOOR, 5]);
    chain(&[dvec2(27.6, 27.4), dvec2(21.0, 30.0), dvec2(17.0, 27.0), east[3]], &[3, 4, 4]);
    chain(&[dvec2(28.4, 29.4), dvec2(21.0, 34.0), dvec2(13.0, 34.0)], &[3, 4]);
    chain(
        &[dvec2(13.0, 34.0), dvec2(9.0, 38.0), dvec2(3.0, 36.0), dvec2(3.0, 30.0), dvec2(9.0, 27.0), west[0]],
        &[8, 7, 8, 2, 4],
    );
    chain(&[west[0], east[3]], &[WINDOW]);
    for (middle, radius, sides, rooms) in [
        (hall, 6.8, 12, ["arcade", ""]),
        (hall, 4.3, 12, ["lawn", "arcade"]),
        (hall, 3.0, 12, ["step", "lawn"]),
        (hall, 2.3, 12, ["rim", "step"]),
        (hall, 1.6, 12, ["pool", "rim"]),
        (octagon, 1.6, 4, ["tower", ""]),
    ] {
        for pair in arc(middle, radius, 0.0, 360.0 / f64::from(sides), sides).windows(2) {
            walls.push(Wall { ends: ends_of(pair), kind: "open", rooms, ..Wall::default() });
        }
    }

    let thing = |x, y, kind| Marker { pos: [x, y], kind, heading: None };
    let things = vec![
        Marker { heading: Some(30.0), ..thing(5.0, 8.0, "start") },
        thing(12.0, 12.0, "floating"),
        thing(5.5, 33.0, "exit"),
        thing(18.5, 18.0, "sprite"),
        thing(20.0, 14.0, "sprite"),
        thing(38.0, 26.0, "barrel"),
        thing(34.0, 26.0, "medkit"),
    ];
    let settings = vec![("floor texture", "flagstones".into()), ("ceiling texture", "sky".into())];
    FloorPlan {
        walls,
        things,
        wall_height: 2.4,
        rooms: ROOMS.map(heights::room).into(),
        settings,
        ..FloorPlan::default()
    }
}
