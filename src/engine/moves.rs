//! Moves as people write them, and the one [`Input`] a tick that they become.

use std::fmt;
use std::sync::Arc;

use crate::problem::quoted;
use crate::util::limits;
use crate::util::numbers::number;

pub const TICKS_PER_SECOND: u32 = 60;
/// Cells walked in one tick: 3 a second.
pub const WALK_PER_TICK: f64 = 0.05;
/// Degrees turned in one tick: 180 a second.
pub const TURN_PER_TICK: f64 = 3.0;
/// A door takes this long to open, so that the move after `use` finds it open.
const USE_TICKS: u32 = 30;
/// The longest weapon cooldown, so that every `fire` shoots.
pub const FIRE_TICKS: u32 = 20;
/// How long a tour shows a page, which has about fifteen words.
pub const READING_TICKS: u32 = 3 * TICKS_PER_SECOND;

const TICK: &str = "tick(";
/// The rules assume that a step is at most one cell.
const MAX_CELLS_PER_TICK: f64 = 1.0;

/// The questions that an answer is right for. Which one it is given to is known only as the game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks(u128);

impl Marks {
    /// From whether it is right for each question, in order.
    pub fn of(each: impl Iterator<Item = bool>) -> Self {
        const { assert!(limits::QUESTIONS <= u128::BITS as usize) };
        Self(each.take(limits::QUESTIONS).zip(0..).map(|(is_right, bit)| u128::from(is_right) << bit).sum())
    }

    /// Questions are numbered from 1.
    pub fn is_right_for(self, question: i64) -> bool {
        self.0.checked_shr((question - 1) as u32).is_some_and(|bits| bits & 1 == 1)
    }
}

/// What the player does during one tick, a sixtieth of a second. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Cells to walk; negative is back.
    pub forward: f64,
    /// Cells to step to the right; negative is left.
    pub strafe: f64,
    /// Degrees to turn to the right; negative is left.
    pub turn: f64,
    /// Use what is ahead, such as a door.
    pub operate: bool,
    /// Fire, or throw.
    pub fire: bool,
    /// In a game in turns, start the level again.
    pub restart: bool,
    pub(crate) answer: Option<Marks>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    StrafeLeft,
    StrafeRight,
    Use,
    Fire,
    Restart,
    Wait,
    /// `use` and `fire` in a single tick, as recordings of live play hold them.
    PressUse,
    PressFire,
    /// An answer to a question, written in square brackets.
    Answer,
    /// Several things at once, in one tick, as a recording of a tour holds them.
    Tick(Input),
}

/// How an action is written.
struct Spelling {
    action: Action,
    word: &'static str,
    key: Option<char>,
    default_amount: f64,
}

const ACTIONS: [Spelling; 12] = [
    Spelling { action: Action::Forward, word: "forward", key: Some('w'), default_amount: 0.5 },
    Spelling { action: Action::Back, word: "back", key: Some('s'), default_amount: 0.5 },
    Spelling { action: Action::Left, word: "left", key: Some('a'), default_amount: 15.0 },
    Spelling { action: Action::Right, word: "right", key: Some('d'), default_amount: 15.0 },
    Spelling { action: Action::StrafeLeft, word: "strafe-left", key: Some('z'), default_amount: 0.5 },
    Spelling { action: Action::StrafeRight, word: "strafe-right", key: Some('c'), default_amount: 0.5 },
    Spelling { action: Action::Use, word: "use", key: Some('e'), default_amount: 1.0 },
    Spelling { action: Action::Fire, word: "fire", key: Some('f'), default_amount: 1.0 },
    Spelling { action: Action::Restart, word: "restart", key: Some('r'), default_amount: 1.0 },
    Spelling { action: Action::Wait, word: "wait", key: None, default_amount: 0.5 },
    Spelling { action: Action::PressUse, word: "press-use", key: None, default_amount: 1.0 },
    Spelling { action: Action::PressFire, word: "press-fire", key: None, default_amount: 1.0 },
];

pub const MOVES_HELP: &str = "the moves are forward, back, left, right, strafe-left, strafe-right, use, fire, restart and wait, \
                              or the keys w s a d z c e f r; like this: \"forward 3, right 90\". An answer is in brackets: \"e [Lima]\"";

impl Action {
    fn spelling(self) -> Option<&'static Spelling> {
        ACTIONS.iter().find(|row| row.action == self)
    }

    /// One tick of this action. `amount` is in cells or degrees, and only walks and turns have one.
    pub fn input(self, amount: f64) -> Input {
        let idle = Input::default();
        match self {
            Self::Forward => Input { forward: amount, ..idle },
            Self::Back => Input { forward: -amount, ..idle },
            Self::Left => Input { turn: -amount, ..idle },
            Self::Right => Input { turn: amount, ..idle },
            Self::StrafeLeft => Input { strafe: -amount, ..idle },
            Self::StrafeRight => Input { strafe: amount, ..idle },
            Self::Use | Self::PressUse => Input { operate: true, ..idle },
            Self::Fire | Self::PressFire => Input { fire: true, ..idle },
            Self::Restart => Input { restart: true, ..idle },
            Self::Wait | Self::Answer => idle,
            Self::Tick(input) => input,
        }
    }

    /// Parses the inside of `tick(0.05 0 -3 use fire)`: forward, strafe, turn, then flags.
    fn of_tick(inside: &str) -> Option<Self> {
        let mut words = inside.split_whitespace();
        let mut next = |max: f64| words.next()?.parse::<f64>().ok().filter(|number| number.abs() <= max);
        let (forward, strafe, turn) = (next(MAX_CELLS_PER_TICK)?, next(MAX_CELLS_PER_TICK)?, next(360.0)?);
        let rest: Vec<&str> = words.collect();
        let flags @ [operate, fire, restart] = ["use", "fire", "restart"].map(|word| rest.contains(&word));
        let is_whole = rest.len() == flags.into_iter().filter(|&is_on| is_on).count();
        is_whole.then_some(Self::Tick(Input { forward, strafe, turn, operate, fire, restart, answer: None }))
    }

    pub fn of_key(key: char) -> Option<Self> {
        ACTIONS.iter().find(|row| row.key == Some(key.to_ascii_lowercase())).map(|row| row.action)
    }

    pub fn of_live_key(key: char) -> Option<Self> {
        if key == ' ' { Some(Self::Fire) } else { Self::of_key(key) }
    }

    fn of_word(word: &str) -> Option<Self> {
        let word = match word {
            "forwards" | "up" => "forward",
            "backward" | "backwards" | "down" => "back",
            _ => word.trim_start_matches("turn-"),
        };
        ACTIONS.iter().find(|row| row.word == word).map(|row| row.action)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub action: Action,
    /// Cells, degrees, seconds or times.
    pub amount: Option<f64>,
    /// The text of an [`Action::Answer`].
    pub answer: Option<Arc<str>>,
}

impl Move {
    pub fn bare(action: Action) -> Self {
        Self { action, amount: None, answer: None }
    }

    pub fn new(action: Action, amount: f64) -> Self {
        Self { amount: Some(amount), ..Self::bare(action) }
    }

    /// A recording has a line for each move, so line breaks become spaces, as they do in marking.
    pub fn of_answer(text: &str) -> Self {
        Self { answer: Some(text.replace(['\n', '\r'], " ").into()), ..Self::bare(Action::Answer) }
    }

    pub fn amount(&self) -> f64 {
        self.amount.or(self.action.spelling().map(|row| row.default_amount)).unwrap_or(1.0)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(answer) = &self.answer {
            return write!(f, "[{}]", answer.replace(']', "]]"));
        }
        if let Action::Tick(Input { forward, strafe, turn, operate, fire, restart, .. }) = self.action {
            let flags = [(operate, " use"), (fire, " fire"), (restart, " restart")];
            let words: String = flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
            write!(f, "{TICK}{forward} {strafe} {turn}{words})")?;
        }
        f.write_str(self.action.spelling().map_or("", |row| row.word))?;
        self.amount.map_or(Ok(()), |amount| write!(f, " {}", (amount * 1e6).round() / 1e6))
    }
}

/// Reads words, keys with amounts, bare keys, and answers in square brackets. `#` starts a comment.
pub fn parse(text: &str) -> Result<Vec<Move>, String> {
    let mut moves = vec![];
    for mut line in text.lines() {
        loop {
            let (keys, rest) = line.split_at(line.find(['#', '[']).unwrap_or(line.len()));
            add_keys(keys, &mut moves)?;
            let Some(opened) = rest.strip_prefix('[') else { break };
            let (answer, after) = split_answer(opened).ok_or_else(|| format!("{} has no ] to end it", quoted(rest)))?;
            moves.push(Move::of_answer(&answer.replace("]]", "]")));
            line = after;
        }
    }
    check_length(&moves).map(|()| moves)
}

/// Splits a text at its first `]` that is not doubled.
fn split_answer(text: &str) -> Option<(&str, &str)> {
    let mut end = text.find(']')?;
    while text[end..].starts_with("]]") {
        end += 2 + text[end + 2..].find(']')?;
    }
    Some((&text[..end], &text[end + 1..]))
}

fn add_keys(text: &str, moves: &mut Vec<Move>) -> Result<(), String> {
    let text = text.to_lowercase().replace('_', "-").replace("strafe ", "strafe-").replace("turn ", "turn-");
    let mut rest = text.as_str();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '°'));
        let Some(first) = rest.chars().next() else { return Ok(()) };
        if let Some((inside, after)) = rest.strip_prefix(TICK).and_then(|rest| rest.split_once(')')) {
            let action = Action::of_tick(inside).ok_or_else(|| format!("{} is not one tick", quoted(inside)))?;
            moves.push(Move::bare(action));
            rest = after;
            continue;
        }
        let (token, after) = rest.split_at(token_length(rest).max(first.len_utf8()));
        rest = after;
        if let Some(action) = Action::of_word(token) {
            moves.push(Move::bare(action));
        } else if let Some(keys) = token.chars().map(Action::of_key).collect::<Option<Vec<_>>>() {
            moves.extend(keys.into_iter().map(Move::bare));
        } else if let (Some(amount), false) = (number(token), first.is_alphabetic()) {
            let open = moves.last_mut().filter(|last| last.amount.is_none() && last.answer.is_none());
            open.ok_or_else(|| format!("the amount {token} has no move before it"))?.amount = Some(amount);
        } else {
            return Err(format!("{} is not a move", quoted(token)));
        }
    }
}

/// The length of the word or number that `text` starts with.
fn token_length(text: &str) -> usize {
    let is_word = text.starts_with(char::is_alphabetic);
    let belongs = |&(at, c): &(usize, char)| {
        let next = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        if is_word {
            c.is_alphabetic() || c == '-' && next.is_alphabetic()
        } else {
            c.is_ascii_digit() || c == '.' || c == '-' && at == 0 || c == ',' && next.is_ascii_digit()
        }
    };
    text.char_indices().find(|next| !belongs(next)).map_or(text.len(), |(at, _)| at)
}

pub fn check_length(moves: &[Move]) -> Result<(), String> {
    let mut ticks = 0.0;
    for step in moves {
        ticks += step.amount().abs()
            * match step.action {
                Action::Left | Action::Right => 1.0 / TURN_PER_TICK,
                Action::Wait => f64::from(TICKS_PER_SECOND),
                Action::PressUse | Action::PressFire | Action::Restart | Action::Tick(_) => 1.0,
                Action::Use | Action::Answer => f64::from(USE_TICKS),
                _ => 1.0 / WALK_PER_TICK,
            };
        let has_opposite = matches!(
            step.action,
            Action::Forward | Action::Back | Action::Left | Action::Right | Action::StrafeLeft | Action::StrafeRight
        );
        if step.amount() < 0.0 && !has_opposite {
            return Err(format!("\"{step}\" cannot have a negative amount"));
        }
    }
    if ticks > limits::TICKS as f64 { Err("the moves are past the limit of 24 hours".into()) } else { Ok(()) }
}

/// One input per tick, run-length encoded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    runs: Vec<(Input, u32)>,
    /// The text of each input that is an answer, for a recording.
    answers: Vec<Arc<str>>,
}

impl Script {
    pub fn of(moves: &[Move]) -> Self {
        let mut script = Self::default();
        for step in moves {
            let (action, amount) = (step.action, step.amount());
            let (input, times) = (action.input(amount), amount.round() as u32);
            match action {
                Action::Forward | Action::Back => script.push_evenly(action, amount, WALK_PER_TICK),
                Action::StrafeLeft | Action::StrafeRight => script.push_evenly(action, amount, WALK_PER_TICK),
                Action::Left | Action::Right => script.push_evenly(action, amount, TURN_PER_TICK),
                Action::Wait => script.push(input, (amount * f64::from(TICKS_PER_SECOND)).round() as u32),
                Action::Use | Action::Answer => script.press(input, USE_TICKS, times),
                Action::Fire => script.press(input, FIRE_TICKS, times),
                Action::PressUse | Action::PressFire | Action::Restart | Action::Tick(_) => script.push(input, times),
            }
        }
        script
    }

    /// Whole ticks at full speed, then one for the remainder. Counting in millionths keeps 0.35 at seven ticks.
    fn push_evenly(&mut self, action: Action, amount: f64, per_tick: f64) {
        let total = (amount.abs() * 1e6).round() as u64;
        let step = (per_tick * 1e6).round() as u64;
        let rest = total % step;
        self.push(action.input(per_tick.copysign(amount)), (total / step) as u32);
        self.push(action.input((rest as f64 / 1e6).copysign(amount)), u32::from(rest > 0));
    }

    /// Pushes `input` for one tick and idles for the rest of `ticks`, `times` times.
    pub fn press(&mut self, input: Input, ticks: u32, times: u32) {
        for _ in 0..times {
            self.push(input, 1);
            self.push(Input::default(), ticks - 1);
        }
    }

    pub fn push(&mut self, input: Input, ticks: u32) {
        match self.runs.last_mut() {
            _ if ticks == 0 => {}
            Some((last, count)) if *last == input && input.answer.is_none() => *count += ticks,
            _ => self.runs.push((input, ticks)),
        }
    }

    /// Adds one tick, and returns its input.
    pub fn push_answer(&mut self, text: Arc<str>, marks: Marks) -> Input {
        let input = Input { answer: Some(marks), ..Input::default() };
        self.push(input, 1);
        self.answers.push(text);
        input
    }

    pub fn append(&mut self, other: Self) {
        self.answers.extend(other.answers);
        for (input, ticks) in other.runs {
            self.push(input, ticks);
        }
    }

    /// One key under `--still`: a whole step at once, and then the rest of a tenth of a second, which is one frame.
    pub fn push_whole_step(&mut self, input: Input) {
        self.press(input, TICKS_PER_SECOND / 10, 1);
    }

    /// Moves that reproduce this script exactly, in any game.
    pub fn moves(&self) -> Vec<Move> {
        let mut answers = self.answers.iter();
        let step = |&(input, ticks): &(Input, u32)| match input.answer.and_then(|_| answers.next()) {
            Some(text) => Move::of_answer(text),
            None => Move { amount: (ticks > 1).then_some(ticks.into()), ..Move::bare(Action::Tick(input)) },
        };
        self.runs.iter().map(step).collect()
    }

    pub fn cut(self, max_ticks: u64) -> Self {
        let mut script = Self { runs: vec![], answers: self.answers.clone() };
        for input in self.inputs().take(max_ticks.try_into().unwrap_or(usize::MAX)) {
            script.push(input, 1);
        }
        script
    }

    pub fn answers(&self) -> impl Iterator<Item = &str> {
        self.answers.iter().map(|answer| &**answer)
    }

    pub fn ticks(&self) -> u64 {
        self.runs.iter().map(|&(_, ticks)| u64::from(ticks)).sum()
    }

    pub fn inputs(self) -> impl Iterator<Item = Input> + Send {
        self.runs.into_iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks as usize))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(64))]

        #[test]
        fn a_script_is_written_and_read_back_to_the_last_bit(
            runs in prop::collection::vec((-1.0..1.0, -1e-9..1e-9, -360.0..360.0, any::<[bool; 3]>(), 1..5u32), 0..20)
        ) {
            let mut script = Script::default();
            for (forward, strafe, turn, [operate, fire, restart], ticks) in runs {
                script.push(Input { forward, strafe, turn, operate, fire, restart, answer: None }, ticks);
            }
            let text: Vec<String> = script.moves().iter().map(Move::to_string).collect();
            prop_assert_eq!(Script::of(&parse(&text.join("\n")).unwrap()), script);
        }

        #[test]
        fn an_answer_is_written_and_read_back(answer in "[a-c\\[\\],#; é東]{0,12}") {
            let moves = parse(&format!("e [{}] w", answer.replace(']', "]]"))).unwrap();
            let text: Vec<String> = moves.iter().map(Move::to_string).collect();
            prop_assert_eq!(moves.len(), 3);
            prop_assert_eq!(moves[1].answer.as_deref(), Some(&*answer));
            prop_assert_eq!(parse(&text.join("\n")).unwrap(), moves);
        }
    }

    #[test]
    fn a_tick_that_is_not_whole_is_refused() {
        for text in ["tick(0 0)", "tick(2 0 0)", "tick(nan 0 0)", "tick(0 0 0 jump)", "tick(0 0 0", "tick(0 0 0) -1"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
