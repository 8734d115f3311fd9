//! Notes about the features that a compiled workbook leaves out of a game.

use crate::engine::game::story::Interaction;
use crate::engine::maze::Maze;
use crate::engine::maze::level::Kind;
use crate::engine::maze::render::Overlays;
use crate::engine::tiles::{Role, Sprite, World};
use crate::problem::{Diagnostics, message};

const COMPILE_GAME: &str = "`@compile game` has the whole game";

fn note_omitted(parts: &[(bool, &str)], remedy: &'static str, diagnostics: &mut Diagnostics) {
    let left_out: Vec<&str> = parts.iter().filter(|(is_there, _)| *is_there).map(|(_, part)| *part).collect();
    if !left_out.is_empty() {
        diagnostics.note(message!("left out of the workbook: {}; ", left_out.join(", ")) + remedy);
    }
}

pub fn of_walk(maze: &Maze, diagnostics: &mut Diagnostics) {
    let story = &maze.state.world.story;
    let has = |is_wanted: fn(Kind) -> bool| maze.level().things.iter().any(|thing| is_wanted(thing.kind));
    let interactions = |is_wanted: fn(&Interaction) -> bool| story.interactions.iter().any(is_wanted);
    let parts = [
        (has(Kind::is_monster), "the monsters' moves"),
        (has(Kind::is_item), "picking up items"),
        (interactions(|interaction| !interaction.needs.is_empty()), "locks"),
        (interactions(|interaction| interaction.speech > 0), "speech"),
        (interactions(|interaction| interaction.ending > 0), "the ending"),
        (!story.rulebook.is_empty(), "RULES"),
        (story.title.is_some(), "the title"),
        (story.has_tally, "the tally"),
    ];
    note_omitted(&parts, COMPILE_GAME, diagnostics);
    if maze.levels().len() > 1 {
        let name = &maze.level().name;
        diagnostics
            .note(message!("without `game` a compiled workbook holds one level, here {name}; `level` chooses another"));
    }
}

pub fn of_game(Overlays { minimap, xray, .. }: Overlays, diagnostics: &mut Diagnostics) {
    note_omitted(&[(minimap, "the minimap"), (xray, "xray")], "render and export have them", diagnostics);
}

pub fn of_tile_walk(world: &World, diagnostics: &mut Diagnostics) {
    let has = |is_wanted: fn(&Sprite) -> bool| world.maps.iter().flat_map(|map| &map.sprites).any(is_wanted);
    let parts = [
        (has(|sprite| sprite.part.as_ref().is_some_and(|part| part.foe.is_some())), "fights"),
        (has(|sprite| sprite.role == Role::Item), "picking up items"),
        (has(|sprite| matches!(sprite.role, Role::Sign(_))), "signs"),
        (
            has(|sprite| sprite.role != Role::Item && sprite.part.as_ref().is_some_and(|part| part.interaction > 0)),
            "speech and quests",
        ),
        (has(|sprite| matches!(sprite.role, Role::Door(..))), "doors"),
        (world.maps.len() > 1, "the other maps"),
    ];
    note_omitted(&parts, COMPILE_GAME, diagnostics);
}
