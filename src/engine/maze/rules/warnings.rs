//! Whether a game can be won, even by someone who wins every fight.

use super::objectives::Navigator;
use super::planner::Planner;
use super::progress::Progress;
use super::state::World;
use crate::engine::maze::heights::Machinery;
use crate::engine::plan::Objectives;

/// A warning for each level whose exit cannot be reached.
pub fn of(world: &World) -> Vec<String> {
    let mut progress = Progress::default();
    let mut warnings = vec![];
    for (index, level) in world.levels.iter().enumerate() {
        let mut navigator = Navigator::new(world, index, progress);
        let fault =
            if level.terrain.is_some() { with_heights(world, &mut navigator) } else { on_level_floor(&mut navigator) };
        let sheet = if level.name.is_empty() { String::new() } else { format!("{}: ", level.name) };
        warnings.extend(fault.map(|fault| format!("{sheet}{fault}")));
        progress = navigator.progress;
    }
    warnings
}

/// This and `with_heights` leave the collected items in `navigator`.
fn on_level_floor(navigator: &mut Navigator<'_>) -> Option<String> {
    let objective = navigator.play_through().err()?;
    let exit =
        navigator.goals.iter().find(|goal| goal.is_end() && objective.routes.is_complete)?.pos * navigator.level.unit;
    let reason = navigator.obstacle(&objective).map(|reason| format!(", so the game cannot be won: {reason}"));
    let place = format!("{},{}", exit.x as f32, exit.y as f32);
    Some(format!("the exit at {place} cannot be reached from the start{}", reason.unwrap_or_default()))
}

fn with_heights(world: &World, navigator: &mut Navigator<'_>) -> Option<String> {
    let level = navigator.level;
    let planner = Planner::new(world, navigator.level_index, level.start.pos)?;
    let plan =
        planner.plan(&planner.situation(navigator, &Machinery::new(level.terrain.as_ref()?), level.start.pos)?);
    navigator.progress = plan.progress;
    Some(format!("the exit cannot be reached from the start, so the game cannot be won: {}", plan.obstacle?))
}
