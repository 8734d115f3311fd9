//! A pilot who walks to the exit, or to the farthest cell, opening doors and fighting on the way.

use glam::DVec2;

use super::player::FIST_REACH;
use super::routes::{Routes, is_straight_walk};
use super::{Maze, Phase};
use crate::moves::{Input, Script, TICKS_PER_SECOND, TURN_PER_TICK, WALK_PER_TICK};
use crate::scene::Scene;
use crate::scene::maze::level::{Level, Walls, direction, heading_of};

/// A search of a level stops at this many points.
const MOST_POINTS: usize = 3_000_000;
/// A pilot who gets no nearer for this long looks for the way again, and after a few tries gives up.
const PATIENCE: u32 = 4 * TICKS_PER_SECOND;
const TRIES: u32 = 4;
const FIGHTING_RANGE: f64 = 7.0;

/// The ways from `from`, searched until they reach an exit.
pub fn routes_to_exit(level: &Level, from: DVec2) -> Routes {
    let exits: Vec<DVec2> = level.exits().take(64).collect();
    let most = if matches!(level.walls, Walls::Grid(_)) { MOST_POINTS } else { MOST_POINTS / 6 };
    Routes::search(level, from, most, |pos| exits.iter().any(|&exit| level.is_at_exit(exit, pos)))
}

/// The corners of the way, last first, with every bend cut that leaves some room to spare.
fn waypoints(level: &Level, from: DVec2) -> Vec<DVec2> {
    const LONGEST_CUT: f64 = 5.0;
    let routes = routes_to_exit(level, from);
    let (mut path, mut corners) = (routes.path(), vec![from]);
    let end = path[path.len() - 1];
    path.extend(level.exits().find(|&exit| routes.found_goal && exit != end && level.is_at_exit(exit, end)));
    for pair in path.windows(2) {
        let corner = corners[corners.len() - 1];
        if corner.distance(pair[1]) > LONGEST_CUT
            || !is_straight_walk(level, corner, pair[1], (level.radius * 1.5).min(level.radius + 0.15).min(0.499))
        {
            corners.push(pair[0]);
        }
    }
    corners.extend(path.last());
    corners.reverse();
    corners
}

/// Degrees to the right from one heading to another, from −180 to 180.
fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

pub fn tour(mut maze: Maze, most_ticks: u64) -> Script {
    let (mut script, mut ticks) = (Script::default(), 0);
    let mut record = |maze: &mut Maze, input: Input| {
        if ticks < most_ticks {
            maze.step(input);
            script.push(input, 1);
            ticks += 1;
        }
        ticks < most_ticks
    };
    let (mut way, mut planned_for, mut waited, mut tries) = (vec![], None, 0, 0);
    while matches!(maze.phase, Phase::Playing | Phase::Dying(_)) && tries < TRIES {
        let (pos, life) = (maze.player.pose.pos, Some((maze.level, maze.player.lives)));
        if planned_for != life || waited > PATIENCE {
            tries = if planned_for == life { tries + 1 } else { 0 };
            (way, planned_for, waited) = (waypoints(maze.level(), pos), life, 0);
        }
        while way.last().is_some_and(|next| next.distance(pos) < if way.len() > 1 { 0.3 } else { 0.15 }) {
            (_, waited) = (way.pop(), 0);
        }
        let input = match (fight(&maze), way.last()) {
            _ if maze.phase != Phase::Playing => Input::default(),
            (Some(input), _) => input,
            (None, Some(&next)) => {
                waited += 1;
                walk(&maze, next)
            }
            (None, None) => break,
        };
        if !record(&mut maze, input) {
            break;
        }
    }
    // It ends on something to look at: the last screen, or the longest view.
    if maze.phase == Phase::Playing {
        let view = maze.level().walls.longest_view(maze.player.pose.pos, 24);
        while let turn = turn_between(maze.player.pose.heading, view).clamp(-TURN_PER_TICK, TURN_PER_TICK)
            && turn.abs() > 1e-3
            && record(&mut maze, Input { turn, ..Input::default() })
        {}
    } else {
        (0..TICKS_PER_SECOND).for_each(|_| _ = record(&mut maze, Input::default()));
    }
    script
}

fn walk(maze: &Maze, to: DVec2) -> Input {
    let (pose, walls) = (maze.player.pose, &maze.level().walls);
    let error = turn_between(pose.heading, heading_of(to - pose.pos));
    let ahead = walls.has_doors().then(|| walls.cast(pose.pos, direction(pose.heading), &maze.doors)).flatten();
    let door = ahead.filter(|hit| hit.depth <= 1.0 && error.abs() < 30.0).and_then(|hit| hit.door);
    // The body goes straight for the corner while the head comes round, which makes a bend look smooth.
    let step = direction(error) * WALK_PER_TICK * (1.15 - error.abs() / 100.0).clamp(0.0, 1.0);
    let turn = (error / 5.0).clamp(-TURN_PER_TICK, TURN_PER_TICK);
    Input {
        forward: step.x,
        strafe: step.y,
        turn,
        operate: door.is_some_and(|door| !maze.doors.is_opening(door)),
        fire: false,
    }
}

/// Turns to the nearest monster in sight, and fires once it is lined up.
fn fight(maze: &Maze) -> Option<Input> {
    let (pose, rules) = (maze.player.pose, &maze.world.rules);
    let range = if maze.player.ammo > 0 || rules.is_god { FIGHTING_RANGE } else { FIST_REACH };
    let can_harm = !rules.is_still && maze.player.damage(rules, 0.0) > 0;
    let near =
        maze.monsters.iter().filter(|monster| can_harm && monster.is_alive() && monster.pos.distance(pose.pos) < range);
    let seen = near.filter(|monster| maze.level().walls.is_in_sight(pose.pos, monster.pos, &maze.doors));
    let target = seen.min_by(|a, b| a.pos.distance(pose.pos).total_cmp(&b.pos.distance(pose.pos)))?;
    let error = turn_between(pose.heading, heading_of(target.pos - pose.pos));
    Some(Input {
        turn: error.clamp(-TURN_PER_TICK, TURN_PER_TICK),
        fire: error.abs() < TURN_PER_TICK,
        ..Input::default()
    })
}
