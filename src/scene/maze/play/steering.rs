//! What moves, keys and a tour mean in a first-person level.

use super::{Maze, Phase, tour};
use crate::moves::{Action, Input, Move, Script};
use crate::scene::Game;

impl Game for Maze {
    fn script(&self, moves: &[Move]) -> Script {
        if !self.world.rules.is_still {
            return Script::of(moves);
        }
        let (mut script, idle) = (Script::default(), Input::default());
        for step in moves {
            let (amount, whole) = (step.amount(), Move::bare(step.action).amount());
            for part in (0..(amount.abs() / whole).ceil() as u32)
                .map(|n| (amount.abs() - f64::from(n) * whole).min(whole).copysign(amount))
            {
                let input = match step.action {
                    Action::Forward => Input { forward: part, ..idle },
                    Action::Back => Input { forward: -part, ..idle },
                    Action::Left => Input { turn: -part, ..idle },
                    Action::Right => Input { turn: part, ..idle },
                    Action::StrafeLeft => Input { strafe: -part, ..idle },
                    Action::StrafeRight => Input { strafe: part, ..idle },
                    action => Input { operate: matches!(action, Action::Use | Action::PressUse), ..idle },
                };
                script.push_whole_step(input);
            }
        }
        script
    }

    /// Short moves, so that letting go of a key stops the player soon.
    fn live_move(&self, action: Action) -> Move {
        match action {
            Action::Use => Move::bare(Action::PressUse),
            Action::Fire => Move::bare(Action::PressFire),
            Action::Left | Action::Right => Move { action, amount: Some(9.0) },
            _ => Move { action, amount: Some(0.25) },
        }
    }

    fn tour(&self, most_ticks: u64) -> Script {
        tour::tour(self.clone(), most_ticks)
    }

    fn glide(&mut self, next: Input, share: f64) {
        if self.phase == Phase::Playing && !self.world.rules.is_still {
            self.walk(Input {
                forward: next.forward * share,
                strafe: next.strafe * share,
                turn: next.turn * share,
                ..Input::default()
            });
        }
    }

    fn turned(&self, degrees: f64) -> Option<Self> {
        let mut turned = self.clone();
        turned.walk(Input { turn: degrees, ..Input::default() });
        Some(turned)
    }
}
