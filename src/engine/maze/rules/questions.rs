//! Asking and answering questions in real time.

use super::progress::{Asked, Interactable};
use super::state::State;
use crate::engine::game::question::{ASKING, Prompt, RIGHT, WRONG};
use crate::engine::moves::Input;

impl State {
    pub fn prompt(&self) -> Prompt<i64> {
        self.progress.asked.map(|asked| asked.prompt).unwrap_or_default()
    }

    /// Whether a question has just been answered, so that what asked it now acts.
    pub(super) fn has_answered(&self, question: i64) -> bool {
        self.progress.asked.is_some_and(|asked| asked.is_unspent && asked.prompt.question == question)
    }

    pub(super) fn ask(&mut self, by: Interactable, question: i64) {
        // Someone who stands on an exit touches it every tick, and must be able to leave it after a wrong answer.
        if self.progress.asked.is_none_or(|asked| asked.by != by) {
            self.progress.asked = Some(Asked { by, prompt: Prompt { stage: ASKING, question }, is_unspent: false });
            self.progress.spoken_at = self.player.pose.pos;
        }
    }

    /// Marks an answer, or drops a question that the player turns from. Returns whether the tick goes on, since the
    /// world waits for an answer.
    pub(super) fn follow_question(&mut self, input: Input) -> bool {
        let Some(asked) = &mut self.progress.asked else { return true };
        asked.is_unspent = false;
        match (asked.prompt.stage, input.answer) {
            (ASKING, None) if input == Input::default() => return false,
            (ASKING, Some(marks)) if marks.is_right_for(asked.prompt.question) => {
                (asked.prompt.stage, asked.is_unspent) = (RIGHT, true);
                let by = asked.by;
                match by {
                    Interactable::Switch(number) => self.activate(number as usize),
                    // What is underfoot is touched later in this tick.
                    Interactable::Thing(number) if !self.level().things[number as usize].is_solid() => {}
                    _ => self.operate(),
                }
            }
            (ASKING, Some(_)) => asked.prompt.stage = WRONG,
            (stage, None) if stage == ASKING || input.operate => self.progress.asked = None,
            _ => {}
        }
        true
    }
}
