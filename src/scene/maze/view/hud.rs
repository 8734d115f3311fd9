//! What is drawn over the view: the weapon, the counters, the plan, and the screens at the end.

use glam::DVec2;

use super::atlas::LIGHT_LEVELS;
use super::{Art, Inks};
use crate::pixel::{Frame, font};
use crate::scene::maze::art::sprites::IN_HAND;
use crate::scene::maze::level::{Kind, Walls, direction};
use crate::scene::maze::play::{Maze, Phase};
use crate::scene::maze::segments::Role;

/// Cells for each dot of the font, so that the HUD covers the same share of any frame.
fn scale(frame: &Frame) -> i64 {
    (frame.height() / 64).min(frame.width() / 80).max(1) as i64
}

fn shadowed(frame: &mut Frame, text: &str, (x, y): (i64, i64), scale: i64, colour: u8, inks: &Inks) {
    font::draw(frame, text, (x + scale.min(2), y + scale.min(2)), scale, inks.black);
    font::draw(frame, text, (x, y), scale, colour);
}

pub fn counters(frame: &mut Frame, maze: &Maze, art: &Art) {
    let (player, inks, scale) = (&maze.player, &art.inks, scale(frame));
    let (width, height, bar) = (frame.width() as i64, frame.height() as i64, (font::HEIGHT + 2) * scale);
    let weapon = &art.sprites[IN_HAND + 2 * usize::from(player.has_shotgun) + usize::from(player.is_firing())].picture;
    if height >= 40 {
        frame.overlay(
            weapon,
            ((width - weapon.width() as i64 * scale) / 2, height - bar - (weapon.height() as i64 - 2) * scale),
            scale,
        );
    }
    if player.is_hurting() {
        for (corner, size) in
            [((0, 0), (width, scale)), ((0, 0), (scale, height)), ((width - scale, 0), (scale, height))]
        {
            frame.fill_rect(corner, size, inks.red);
        }
    }
    frame.fill_rect((0, height - bar), (width, bar), inks.panel);
    let counters = [("♥", player.health, inks.red), ("▮", player.ammo, inks.gold), ("☺", player.lives, inks.green)];
    for (index, (icon, count, colour)) in (0..).zip(counters) {
        let (text, indent) = (count.to_string(), (font::width(icon) + 2) * scale);
        let (x, y) =
            (2 * scale + index * (width - 4 * scale - indent - font::width(&text) * scale) / 2, height - bar + scale);
        font::draw(frame, icon, (x, y), scale, colour);
        font::draw(frame, &text, (x + indent, y), scale, inks.white);
    }
}

/// Dims the view and says how the game, or this life, ended.
pub fn ending(frame: &mut Frame, phase: Phase, art: &Art) {
    let (text, colour) = match phase {
        Phase::Playing => return,
        Phase::Dying(_) => ("YOU DIED", art.inks.red),
        Phase::Lost => ("GAME OVER", art.inks.red),
        Phase::Won => ("YOU WIN!", art.inks.gold),
    };
    let dim = &art.atlas.tables[LIGHT_LEVELS * 2 / 3];
    frame.pixels_mut().iter_mut().for_each(|cell| *cell = dim[usize::from(*cell & 63)]);
    let (width, height) = (frame.width() as i64, frame.height() as i64);
    let scale = (width * 4 / 5 / font::width(text)).min(height / 12).max(1);
    frame.fill_rect((0, height / 2 - 5 * scale), (width, 10 * scale), art.inks.panel);
    shadowed(
        frame,
        text,
        ((width - font::width(text) * scale) / 2, (height - font::HEIGHT * scale) / 2),
        scale,
        colour,
        &art.inks,
    );
}

/// A plan round the player, in the top right corner.
pub fn minimap(frame: &mut Frame, maze: &Maze, art: &Art) {
    let (scale, side) = (scale(frame), (frame.height().min(frame.width()) * 3 / 8).max(3));
    let Ok(size) = crate::pixel::Size::new(side, side) else { return };
    let mut plan = Frame::new(size);
    draw_plan(&mut plan, maze, art, maze.player.pose.pos, 2.0 * scale as f64);
    let left = frame.width() as i64 - side as i64 - 2;
    frame.fill_rect((left - 1, 1), (side as i64 + 2, side as i64 + 2), art.inks.black);
    frame.overlay(&plan, (left, 2), 1);
}

/// Fills `plan` with the level round `middle`, at `zoom` cells of the frame for each of the map.
pub fn draw_plan(plan: &mut Frame, maze: &Maze, art: &Art, middle: DVec2, zoom: f64) {
    let (inks, size) = (&art.inks, DVec2::new(plan.width() as f64, plan.height() as f64));
    let corner = (middle * zoom - size / 2.0).floor();
    plan.fill(inks.panel);
    let dot = |plan: &mut Frame, pos: DVec2, side: f64, colour: u8| {
        let at = (pos * zoom - corner - side / 2.0 + 0.5).floor();
        plan.fill_rect((at.x as i64, at.y as i64), (side as i64, side as i64), colour);
    };
    match &maze.level().walls {
        Walls::Grid(grid) => {
            for (y, row) in plan.rows_mut().enumerate() {
                for (x, cell) in row.iter_mut().enumerate() {
                    let square = grid.square_at((corner + DVec2::new(x as f64, y as f64) + 0.5) / zoom);
                    *cell = square.map_or(inks.black, |square| {
                        square.surface().map_or(inks.panel, |surface| art.surface_inks[usize::from(surface)])
                    });
                }
            }
        }
        Walls::Segments(segments) => segments.near(middle, size.max_element() / zoom, |segment| {
            let window = (corner / zoom, (corner + size) / zoom);
            let Some((enter, leave)) =
                crate::scene::maze::segments::clip(segment.a, segment.b - segment.a, window, (0.0, 1.0))
            else {
                return;
            };
            let steps = ((leave - enter) * segment.length * zoom * 1.5) as u32 + 1;
            for step in (0..=steps).filter(|_| segment.role != Role::Obstacle) {
                let share = enter + (leave - enter) * f64::from(step) / f64::from(steps);
                dot(plan, segment.a.lerp(segment.b, share), 1.0, art.surface_inks[usize::from(segment.surface)]);
            }
        }),
    }
    let side = (zoom / 2.0).floor().max(1.0);
    for (pos, kind) in maze.landmarks() {
        let colour = match kind {
            Kind::Exit => inks.cyan,
            _ if kind.is_monster() => inks.red,
            _ if kind.is_item() => inks.gold,
            _ => inks.green,
        };
        dot(plan, pos, side, colour);
    }
    let pose = maze.player.pose;
    dot(plan, pose.pos + direction(pose.heading) * side * 1.4 / zoom, side, inks.cyan);
    dot(plan, pose.pos, side, inks.white);
}
