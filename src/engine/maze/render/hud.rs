//! What is drawn over the view: the weapon, the counters, and the screens at the end.

use super::atlas::LIGHT_LEVELS;
use super::scenery::{Art, Inks};
use crate::engine::maze::rules::{Phase, State};
use crate::engine::maze::sprite_list;
use crate::pixel::{Frame, font, slot};

/// On a lower frame the weapon would hide the view.
const LEAST_ROWS_FOR_WEAPON: i64 = 40;

/// Cells for each dot of the font, so that the HUD covers the same share of any frame.
pub fn scale(frame: &Frame) -> i64 {
    (frame.height() / 64).min(frame.width() / 80).max(1) as i64
}

fn shadowed(frame: &mut Frame, text: &str, (x, y): (i64, i64), scale: i64, colour: u8, inks: &Inks) {
    font::draw(frame, text, (x + scale.min(2), y + scale.min(2)), scale, inks.black);
    font::draw(frame, text, (x, y), scale, colour);
}

pub fn counters(frame: &mut Frame, state: &State, art: &Art) {
    let player = &state.player;
    let inks = &art.inks;
    let scale = scale(frame);
    let (width, height) = (frame.width() as i64, frame.height() as i64);
    let bar_height = (font::HEIGHT + 2) * scale;
    let bar_top = height - bar_height;
    if height >= LEAST_ROWS_FOR_WEAPON {
        let weapon = &art.sprites[sprite_list::in_hand(player.has_shotgun, player.is_firing())].picture;
        let left = (width - weapon.width() as i64 * scale) / 2;
        frame.overlay(weapon, (left, bar_top - (weapon.height() as i64 - 2) * scale), scale);
    }
    if player.is_hurting() {
        frame.fill_rect((0, 0), (width, scale), inks.red);
        frame.fill_rect((0, 0), (scale, height), inks.red);
        frame.fill_rect((width - scale, 0), (scale, height), inks.red);
    }
    frame.fill_rect((0, bar_top), (width, bar_height), inks.panel);
    let counters = [("♥", player.health, inks.red), ("▮", player.ammo, inks.gold), ("☺", player.lives, inks.green)];
    for (index, (icon, count, colour)) in (0..).zip(counters) {
        let text = count.to_string();
        let indent = (font::width(icon) + 2) * scale;
        // One on the left, one in the middle and one on the right.
        let spare = width - 4 * scale - indent - font::width(&text) * scale;
        let x = 2 * scale + index * spare / 2;
        font::draw(frame, icon, (x, bar_top + scale), scale, colour);
        font::draw(frame, &text, (x + indent, bar_top + scale), scale, inks.white);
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
    for cell in frame.pixels_mut().iter_mut() {
        *cell = dim[slot(*cell)];
    }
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
