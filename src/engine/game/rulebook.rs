//! A game's own rules, as the sheet `RULES` gives them, with every name resolved.

use crate::util::choices::choices;

/// No counter, number or product goes past this, either way. So every sum is exact in a cell.
pub const MAX_COUNTER: i64 = 9_999_999;
/// Plain, empty floor is this piece.
pub const FLOOR: u32 = 0;

choices!(Event { Start = "start", Enter = "enter", Bump = "bump", Use = "use", Kill = "kill", Reply = "reply", Turn = "turn" });

/// The cell that an event is about, or the next one in the same direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    This,
    Beyond,
}

/// The pieces that a symbol or a name stands for. There is at least one.
pub type Class = Vec<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Health,
    Lives,
    Ammo,
    Damage,
    Turn,
    Level,
    /// By its index in the story's items.
    Item(i64),
    /// An index into [`Rulebook::own_starts`].
    Own(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Equal,
    Unequal,
    Below,
    Above,
    AtMost,
    AtLeast,
    And,
    Or,
}

/// As in a spreadsheet, a test counts as 1 or 0, and any number but 0 is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Number(i64),
    Counter(Counter),
    Count(Class),
    Random(Box<Self>),
    Is(Spot, Class),
    /// Whether the player chose this reply, by its number from 1.
    Replied(i64),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Set(Counter, Expression),
    Become(Spot, u32),
    Every(Class, u32),
    Step,
    GoTo { map: usize, cell: [i64; 2] },
    NextLevel,
    Win,
    Lose,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub event: Event,
    /// Both `What` and `If`.
    pub test: Expression,
    pub actions: Vec<Action>,
    /// The first page of what it says, or 0.
    pub page: i64,
}

/// A row of `COUNTERS`.
#[derive(Clone, Debug)]
pub struct ListedCounter {
    pub name: String,
    pub counter: Counter,
    pub is_shown: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    pub rules: Vec<Rule>,
    /// What the game's own counters start at, and what the player holds at the start.
    pub own_starts: Vec<i64>,
    pub own_names: Vec<String>,
    pub item_starts: Vec<(i64, i64)>,
    pub listed: Vec<ListedCounter>,
    /// The own counter that makes monsters flee while it is above 0, if the game has it.
    pub fear: Option<usize>,
    /// The number of the level that the game starts on.
    pub first_level: i64,
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// This expression, and all those inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inside = match self {
            Self::Random(inner) | Self::Not(inner) => inner.parts(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::parts).collect(),
            _ => vec![],
        };
        [vec![self], inside].concat()
    }

    /// The counters that it reads.
    pub fn counters(&self) -> impl Iterator<Item = Counter> {
        self.parts()
            .into_iter()
            .filter_map(|part| if let Self::Counter(counter) = part { Some(*counter) } else { None })
    }
}

impl Rule {
    /// The pieces that `What` allows `this` to be; none if it may be anything.
    pub fn subjects(&self) -> Option<&Class> {
        let first = if let Expression::Binary(Operator::And, sides) = &self.test { &sides[0] } else { &self.test };
        if let Expression::Is(Spot::This, class) = first { Some(class) } else { None }
    }
}

impl Rulebook {
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn has_rules_for(&self, events: &[Event]) -> bool {
        self.rules.iter().any(|rule| events.contains(&rule.event))
    }

    /// Whether a rule may put down or take away a piece that `is_meant`.
    pub fn may_change(&self, is_meant: impl Fn(u32) -> bool) -> bool {
        let has_any = |class: &Class| class.iter().copied().any(&is_meant);
        let changes = |rule: &Rule, action: &Action| match *action {
            Action::Become(Spot::This, new) => is_meant(new) || rule.subjects().is_none_or(has_any),
            Action::Become(Spot::Beyond, _) => true,
            Action::Every(ref old, new) => is_meant(new) || has_any(old),
            _ => false,
        };
        self.rules.iter().any(|rule| rule.actions.iter().any(|action| changes(rule, action)))
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.rules.iter().flat_map(|rule| &rule.actions)
    }

    pub fn assignments(&self) -> impl Iterator<Item = (Counter, &Expression)> {
        self.actions()
            .filter_map(|action| if let Action::Set(counter, value) = action { Some((*counter, value)) } else { None })
    }

    /// Every test and assigned value, and every part of one.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let tests = self.rules.iter().map(|rule| &rule.test);
        tests.chain(self.assignments().map(|(_, value)| value)).flat_map(Expression::parts)
    }

    pub fn sets(&self, counter: Counter) -> bool {
        self.assignments().any(|(own, _)| own == counter)
    }

    pub fn is_random(&self) -> bool {
        self.expressions().any(|part| matches!(part, Expression::Random(_)))
    }

    pub fn shown(&self) -> impl Iterator<Item = &ListedCounter> {
        self.listed.iter().filter(|listed| listed.is_shown)
    }
}
