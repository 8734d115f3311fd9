//! Telling what a compiled workbook leaves out of a game.

use crate::engine::maze::Maze;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::level::Kind;
use crate::engine::maze::render::Overlays;
use crate::engine::story::Deal;
use crate::engine::tiles::{Role, Sprite, Tiles};
use crate::problem::{Findings, message};

fn tell(parts: &[(bool, &str)], remedy: &'static str, findings: &mut Findings) {
    let left_out: Vec<&str> = parts.iter().filter(|(is_there, _)| *is_there).map(|(_, part)| *part).collect();
    if !left_out.is_empty() {
        findings.note(message!("left out of the workbook: {}; ", left_out.join(", ")) + remedy);
    }
}

pub fn of_walk(maze: &Maze, findings: &mut Findings) {
    let story = &maze.state.world.story;
    let has = |is_wanted: fn(Kind) -> bool| maze.level().things.iter().any(|thing| is_wanted(thing.kind));
    let deals = |is_wanted: fn(&Deal) -> bool| story.deals.iter().any(is_wanted);
    let parts = [
        (has(Kind::is_monster), "the monsters' moves"),
        (has(Kind::is_item), "picking up items"),
        (deals(|deal| !deal.needs.is_empty()), "locks"),
        (deals(|deal| deal.speech > 0), "speech"),
        (deals(|deal| deal.ending > 0), "the ending"),
        (story.title.is_some(), "the title"),
        (story.has_tally, "the tally"),
    ];
    let is_grid = matches!(maze.level().walls, Walls::Grid(_));
    tell(
        &parts,
        if is_grid {
            "`@compile game` has the whole game"
        } else {
            "only grids and tile worlds compile with `@compile game`"
        },
        findings,
    );
    if maze.levels().len() > 1 {
        let name = &maze.level().name;
        findings
            .note(message!("without `game` a compiled workbook holds one level, here {name}; `level` chooses another"));
    }
}

pub fn of_game(Overlays { minimap, xray, .. }: Overlays, findings: &mut Findings) {
    tell(&[(minimap, "the minimap"), (xray, "xray")], "render and export have them", findings);
}

pub fn of_tile_walk(tiles: &Tiles, findings: &mut Findings) {
    let has = |is_wanted: fn(&Sprite) -> bool| tiles.world.maps.iter().flat_map(|map| &map.sprites).any(is_wanted);
    let parts = [
        (has(|sprite| sprite.part.as_ref().is_some_and(|part| part.foe.is_some())), "fights"),
        (has(|sprite| sprite.role == Role::Item), "picking up items"),
        (has(|sprite| matches!(sprite.role, Role::Sign(_))), "signs"),
        (
            has(|sprite| sprite.role != Role::Item && sprite.part.as_ref().is_some_and(|part| part.deal > 0)),
            "speech and quests",
        ),
        (has(|sprite| matches!(sprite.role, Role::Door(..))), "doors"),
        (tiles.world.maps.len() > 1, "the other maps"),
    ];
    tell(&parts, "`@compile game` has the whole game", findings);
}
