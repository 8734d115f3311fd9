//! Which frames of a run are written.

use crate::problem::{Problem, Result};
use crate::settings::{Settings, on};
use crate::sink::Label;
use crate::util::limits;

/// The numbers of the frames to write.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub first: u64,
    last: u64,
    pub step: u64,
}

impl Numbers {
    pub fn all(first: u64, last: u64) -> Self {
        Self { first, last, step: 1 }
    }

    /// Those of the frames from `first` to `last` that the settings choose.
    pub fn chosen(first: u64, last: u64, settings: &Settings) -> Result<Self> {
        let (from, to) = (settings.from.unwrap_or(first), settings.to.unwrap_or(last).min(last));
        let help = format!("the frames run from {first} to {last}");
        if from < first || from > last {
            return Err(settings.wrong("from", format!("there is no frame {from}"), help));
        }
        if to < from {
            return Err(settings.wrong("to", format!("{to} comes before {from}"), help));
        }
        let chosen = if on(settings.last) {
            Self::all(to, to)
        } else {
            Self { first: from, last: to, step: settings.every.unwrap_or(1) }
        };
        if chosen.count() > limits::FRAMES + 1 {
            let cause = format!("{} frames are past the limit of {}", chosen.count(), limits::FRAMES);
            return Err(Problem::call(cause, "write fewer, with `frames` or `every`"));
        }
        Ok(chosen)
    }

    pub fn count(self) -> u64 {
        (self.last - self.first) / self.step + 1
    }

    pub fn final_number(self) -> u64 {
        self.first + (self.count() - 1) * self.step
    }

    pub fn contains(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number) && (number - self.first).is_multiple_of(self.step)
    }

    pub fn iter(self) -> impl Iterator<Item = u64> + Clone + Send {
        (self.first..=self.last).step_by(self.step as usize)
    }

    /// Each number with its timing, when the whole run has `fps` frames a second.
    pub fn labels(self, fps: f64) -> impl Iterator<Item = Label> + Send {
        labels(self.iter(), 1000.0 / fps * self.step as f64)
    }
}

/// Each number with its timing, when each frame shows for `delay_ms`.
pub fn labels(numbers: impl Iterator<Item = u64> + Send, delay_ms: f64) -> impl Iterator<Item = Label> + Send {
    numbers.enumerate().map(move |(index, number)| Label { index, number, start_ms: index as f64 * delay_ms, delay_ms })
}
