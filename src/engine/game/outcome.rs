//! The outcome of an interaction. Generic over `calc`, so real time, turns and formulas share it.

use crate::engine::calc::{IntMap, MAX_MAP_VALUE, Number, Truth, first_of};

/// One numeric field of an interaction. Each need and gift has a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Need(usize),
    NeedCount(usize),
    Gift(usize),
    GiftCount(usize),
    Heals,
    Rounds,
    Refusal,
    Speech,
    Reminder,
    Ending,
    Repeats,
    Question,
}

const UNANSWERED: i64 = -1;
const UNTRIED: i64 = 0;
const REFUSED: i64 = 1;
const DONE_NOW: i64 = 2;
const DONE_BEFORE: i64 = 3;

#[derive(Clone, Copy)]
pub struct Outcome<N>(pub N);

/// Whether `items` fail any of the first `needs` requirements.
pub fn lacks<N: Number>(term: impl Fn(Term) -> N, needs: usize, items: &N::IntMap) -> N::Truth {
    let lacks = |column: usize| items.get(term(Term::Need(column))).below(term(Term::NeedCount(column)));
    (0..needs).fold(N::Truth::from(false), |any, column| any | lacks(column))
}

/// A cost is a gift of less than nothing.
pub fn with_gift<N: Number>(items: N::IntMap, item: N, count: N) -> N::IntMap {
    let total = (items.get(item) + count).min(MAX_MAP_VALUE);
    items.replaced_if(!count.is(0), item, total)
}

impl<N: Number> Outcome<N> {
    pub fn new(term: impl Fn(Term) -> N, is_untried: N::Truth, was_done: N::Truth, lacks: N::Truth) -> Self {
        let is_spent = was_done & term(Term::Repeats).is(0);
        let outcomes = [(is_untried, UNTRIED), (is_spent, DONE_BEFORE), (lacks, REFUSED)];
        Self(first_of(outcomes.map(|(test, outcome)| (test, outcome.into())), DONE_NOW))
    }

    /// What would be done now waits, if it `needs_answer`.
    pub fn held_if(self, needs_answer: N::Truth) -> Self {
        Self((needs_answer & self.is_done_now()).then(UNANSWERED, self.0))
    }

    pub fn is_unanswered(self) -> N::Truth {
        self.0.is(UNANSWERED)
    }

    pub fn is_refused(self) -> N::Truth {
        self.0.is(REFUSED)
    }

    pub fn is_done_now(self) -> N::Truth {
        self.0.is(DONE_NOW)
    }

    /// `number` if the needs are met, or else 0.
    pub fn if_met(self, number: N) -> N {
        self.0.at_least(DONE_NOW).then(number, 0)
    }

    /// `number` the first time that the needs are met, or else 0.
    pub fn once(self, number: N) -> N {
        self.is_done_now().then(number, 0)
    }

    /// The page of speech to show, or 0.
    pub fn page(self, term: impl Fn(Term) -> N) -> N {
        let pages = [(REFUSED, Term::Refusal), (DONE_NOW, Term::Speech), (DONE_BEFORE, Term::Reminder)];
        first_of(pages.map(|(outcome, page)| (self.0.is(outcome), term(page))), 0)
    }
}
