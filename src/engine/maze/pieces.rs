//! What each kind of cell or thing does in a game in turns.

use super::alphabet::Symbol;
use super::level::Kind;
use super::rules::Rules;
use super::species::{Stats, USUAL_CELLS_PER_TICK};
use crate::engine::game::story::{AMMO, HEALTH, InteractionId, SHOTGUN, Story};
use crate::engine::turns::board::{self, Foe, Piece};

fn foe(strength: Stats) -> Foe {
    let speed = (strength.cells_per_tick / USUAL_CELLS_PER_TICK * board::USUAL_SPEED as f64).round() as i64;
    let (speed, attack) = (speed.min(board::MAX_SPEED), strength.attack as i64);
    Foe { health: strength.health.into(), damage: strength.damage.into(), speed, attack, is_guard: false }
}

pub fn of_symbol(symbol: &Symbol, story: &Story, rules: &Rules, is_from_above: bool) -> Piece {
    let kind = symbol.meaning.kind;
    let piece = Piece {
        is_floor: symbol.is_plain_floor() || kind.is_monster(),
        ..of_thing(kind, symbol.meaning.interaction, story, rules)
    };
    // From above, a door is like a tile world's gate: walking into it opens it.
    if kind == Kind::Door && is_from_above {
        Piece { trigger: board::ON_EITHER, vanishes: true, ..piece }
    } else {
        piece
    }
}

pub fn of_thing(kind: Kind, interaction: InteractionId, story: &Story, rules: &Rules) -> Piece {
    let (barrier, trigger) = match kind {
        Kind::Wall => (board::WALL, board::ON_USE),
        Kind::Door => (board::DOOR, board::ON_USE),
        _ if kind.is_solid(interaction) => (board::SOLID, board::ON_USE),
        _ if kind.is_item() || kind == Kind::Exit => (board::OPEN, board::ON_ENTRY),
        _ => (board::OPEN, board::NEVER),
    };
    let is_idle = trigger == board::ON_USE && kind != Kind::Door && interaction == 0;
    let mut interaction = story.interactions[interaction].clone();
    match kind {
        Kind::Medkit => interaction.gives.push((HEALTH, rules.medkit.into())),
        Kind::Ammo => interaction.gives.push((AMMO, rules.ammo.into())),
        Kind::Shotgun => interaction.gives.extend([(AMMO, rules.ammo.into()), (SHOTGUN, 1)]),
        _ => {}
    }
    Piece {
        barrier: Some(barrier),
        trigger: if is_idle { board::NEVER } else { trigger },
        interaction,
        leads: if kind == Kind::Exit { board::NEXT_LEVEL } else { 0 },
        vanishes: kind.is_item(),
        is_floor: false,
        foe: if let Kind::Monster(species) = kind { Some(foe(rules.strength(species))) } else { None },
    }
}
