//! Cycle detection over a run of generations.
//!
//! Hashing every generation would cost as much as stepping it. So a run is checked once per stride, and at each of its
//! last generations. The two sets of checks are every distance apart, so any period is found.

use std::fmt;

use rustc_hash::FxHashMap;

use super::simulation::Life;

/// In generations. A longer stride would save little, and leave more single steps at the end.
const STRIDE: u64 = 32;
/// Once this many generations are stored, only multiples of the stride are added.
const MAX_SEEN: usize = 1 << 18;

/// The cycle that a run ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first generation that recurs.
    pub from: u64,
    period: u64,
    is_death: bool,
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, period, is_death } = *self;
        match (is_death, period) {
            (true, _) => write!(f, "the board dies out at generation {from}"),
            (false, 1) => write!(f, "the board settles at generation {from}, into a still life (period 1)"),
            (false, _) => write!(f, "the board repeats from generation {from}, with period {period}"),
        }
    }
}

pub struct CycleDetector {
    life: Life,
    start: Life,
    last: u64,
    /// Generations, by their fingerprints.
    seen: FxHashMap<u64, u64>,
    fate: Option<Cycle>,
}

impl CycleDetector {
    /// For a run that ends at generation `last`.
    pub fn new(life: Life, last: u64) -> Self {
        let seen = [(life.fingerprint(), life.generation)].into_iter().collect();
        Self { start: life.clone(), life, last, seen, fate: None }
    }

    pub fn life(&self) -> &Life {
        &self.life
    }

    pub fn fate(&self) -> Option<Cycle> {
        self.fate
    }

    /// The generations to go before the next check, on the way to `generation`.
    fn stride_towards(&self, generation: u64) -> u64 {
        let (now, singly_from) = (self.life.generation, self.last.saturating_sub(STRIDE));
        (now + 1).next_multiple_of(STRIDE).min(singly_from).clamp(now + 1, generation) - now
    }

    /// As [`Self::go_to`], and appends the population of each generation on the way.
    pub fn count_to(&mut self, generation: u64, populations: &mut Vec<u64>) {
        while self.life.generation < generation {
            self.life.advance_counting(self.stride_towards(generation), populations);
            if self.fate.is_none() {
                self.check_for_cycle();
            }
        }
    }

    pub fn go_to(&mut self, generation: u64) {
        while self.life.generation < generation && self.fate.is_none() {
            self.life.advance(self.stride_towards(generation));
            self.check_for_cycle();
        }
        if let Some(Cycle { period, .. }) = self.fate {
            // Whole periods change nothing. The universe tracks its generation's parity, so they are skipped in pairs.
            let skipped = (generation - self.life.generation) / (2 * period) * (2 * period);
            self.life.generation += skipped;
            self.life.advance(generation - self.life.generation);
        }
    }

    fn check_for_cycle(&mut self) {
        let now = self.life.generation;
        let is_dead = self.life.population() == 0 && !self.life.rule.has_b0();
        let earlier = self.seen.get(&self.life.fingerprint()).copied().or(is_dead.then_some(now - 1));
        if let Some(period) = earlier.and_then(|earlier| self.period(now - earlier)) {
            self.fate = Some(Cycle { from: self.cycle_start(period), period, is_death: is_dead });
        } else if self.seen.len() < MAX_SEEN || now.is_multiple_of(STRIDE) {
            self.seen.insert(self.life.fingerprint(), now);
        }
    }

    /// The period of the current generation, checked cell for cell, if it is at most `longest`.
    fn period(&self, longest: u64) -> Option<u64> {
        let streaks = |life: &Life| {
            let mut all = vec![];
            life.for_each_run(|streak| all.push(streak));
            all
        };
        let mut later = self.life.clone();
        (1..=longest).find(|_| {
            later.advance(1);
            later.fingerprint() == self.life.fingerprint() && streaks(&later) == streaks(&self.life)
        })
    }

    /// Runs two copies a period apart until they match: by strides, then singly from the last stride before that.
    fn cycle_start(&self, period: u64) -> u64 {
        let mut pair = [self.start.clone(), self.start.clone()];
        pair[1].advance(period);
        let have_met = |[early, late]: &[Life; 2]| early.fingerprint() == late.fingerprint();
        let advance = |pair: &mut [Life; 2], generations| pair.iter_mut().for_each(|life| life.advance(generations));
        while pair[0].generation + STRIDE < self.life.generation {
            let mut ahead = pair.clone();
            advance(&mut ahead, STRIDE);
            if have_met(&ahead) {
                break;
            }
            pair = ahead;
        }
        while !have_met(&pair) {
            advance(&mut pair, 1);
        }
        pair[0].generation
    }
}
