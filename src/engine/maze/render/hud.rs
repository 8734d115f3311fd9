//! The real-time HUD: the weapon, the counters and the end screens.

use super::atlas::LIGHT_LEVELS;
use super::scenery::Art;
use crate::engine::game::Mode;
use crate::engine::hud::{Card, Gauges, Readout, scale};
use crate::engine::maze::rules::{Phase, State};
use crate::engine::moves::TICKS_PER_SECOND;
use crate::pixel::{Frame, font, slot};

/// How long the title card or a finished level's tally shows.
const CARD_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;
const TIME_UNIT: &str = "SECONDS";

pub fn counters(frame: &mut Frame, state: &State, art: &Art) {
    let player = &state.player;
    let inks = &art.inks;
    let scale = scale(frame.size());
    let (width, height) = (frame.width() as i64, frame.height() as i64);
    let bar_height = (font::HEIGHT + 2) * scale;
    let bar_top = height - bar_height;
    let hands =
        1 + i64::from(player.is_firing()) + 2 * i64::from(state.has_shotgun()) + 4 * i64::from(player.is_hurting());
    let hud = art.hud(&state.world.story, frame.size(), TIME_UNIT);
    if hud.own_bar().is_some() {
        let gauges = Gauges {
            health: player.health.into(),
            full_health: state.rules().health.into(),
            lives: player.lives.into(),
            middle: if state.world.story.hud.ammo { player.ammo.into() } else { -1 },
            has_shotgun: state.has_shotgun(),
            is_firing: player.is_firing(),
            is_hurt: player.is_hurting(),
        };
        let readout = Readout {
            gauges: Some(gauges),
            counters: vec![],
            items: None,
            page: 0,
            card: 0,
            tally: Default::default(),
        };
        return hud.draw(frame, &readout);
    }
    hud.draw_hands(frame, hands);
    let parts = state.world.story.hud;
    if !parts.bar {
        return;
    }
    frame.fill_rect((0, bar_top), (width, bar_height), inks.panel);
    let counters = [("♥", player.health, inks.red), ("▮", player.ammo, inks.gold), ("☺", player.lives, inks.green)];
    for (index, (icon, count, colour)) in (0..).zip(counters).filter(|&(index, _)| index != 1 || parts.ammo) {
        let text = count.to_string();
        let indent = (font::width(icon) + 2) * scale;
        // One on the left, one in the middle and one on the right.
        let spare = width - 4 * scale - indent - font::width(&text) * scale;
        let x = 2 * scale + index * spare / 2;
        font::draw(frame, icon, (x, bar_top + scale), scale, colour);
        font::draw(frame, &text, (x + indent, bar_top + scale), scale, inks.white);
    }
}

/// Draws the inventory, dialogue, and any title, tally or custom ending card.
pub fn story(frame: &mut Frame, state: &State, art: &Art, has_hud: bool) {
    let (story, progress) = (&*state.world.story, &state.progress);
    let has_story = story.has_interactions() || story.has_tally || story.title.is_some() || !story.rulebook.is_empty();
    if state.rules().mode == Mode::Walk || !has_story {
        return;
    }
    let is_new = has_hud && state.phase == Phase::Playing && state.tick < progress.level_began + CARD_TICKS;
    let has_own_end = story.has_tally || progress.ending > 0;
    let whole_game = || state.tally().plus_if(true, progress.earlier);
    let (card, tally) = match (state.phase, progress.last_tally) {
        _ if progress.page > 0 => (0, None),
        (Phase::Won, _) if has_own_end => (Card::Won as i64 + progress.ending, Some(whole_game())),
        (Phase::Lost, _) if has_own_end => (Card::Lost as i64, Some(whole_game())),
        (_, Some(last)) if is_new => (Card::LevelDone as i64, Some(last)),
        _ if is_new && progress.level_began == 0 && story.title.is_some() => (Card::Title as i64, None),
        _ => (0, None),
    };
    let items = has_hud.then(|| progress.items.clone());
    let counters = story.rulebook.shown().filter(|_| has_hud).map(|shown| state.counter(shown.counter)).collect();
    let readout =
        Readout { gauges: None, counters, items, page: progress.page, card, tally: tally.unwrap_or_default() };
    art.hud(story, frame.size(), TIME_UNIT).draw(frame, &readout);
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
    let (x, y) = ((width - font::width(text) * scale) / 2, (height - font::HEIGHT * scale) / 2);
    let shadow = scale.min(2);
    font::draw(frame, text, (x + shadow, y + shadow), scale, art.inks.black);
    font::draw(frame, text, (x, y), scale, colour);
}
