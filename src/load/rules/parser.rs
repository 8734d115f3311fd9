//! The language of the columns `If` and `Then`.
//!
//! Any character can be a map's symbol, so there is no separate lexer: what comes next decides how it is read.

use crate::engine::game::rulebook::{Action, Class, Counter, Expression, MAX_COUNTER, Operator, Spot};
use crate::problem::quoted;

/// Each operator, bracket and call can nest a formula one level deeper, and a formula has at most 64 levels.
const MAX_OPERATIONS: usize = 30;
/// Each action is a cell in every turn.
const MAX_ACTIONS: usize = 12;
const ACTIONS_HELP: &str = "an action is like gold = gold - 10, this becomes floor, every gate becomes floor, step, \
                            go to MAP2!C4, next level, win or lose, with ; between them";
const KEYWORDS: [&str; 13] =
    ["and", "or", "not", "this", "beyond", "becomes", "every", "count", "random", "step", "win", "lose", "floor"];

/// From the loosest to the tightest. A longer sign comes before one that it starts with.
const OPERATORS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("<>", Operator::Unequal),
        ("!=", Operator::Unequal),
        ("≠", Operator::Unequal),
        ("<=", Operator::AtMost),
        ("≤", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("≥", Operator::AtLeast),
        ("==", Operator::Equal),
        ("=", Operator::Equal),
        ("<", Operator::Below),
        (">", Operator::Above),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
];
const COMPARISONS: usize = 2;

/// What is wrong, and what to do about it.
pub type Complaint = (String, String);

#[derive(Debug)]
pub struct Mistake {
    /// In characters, from 1.
    pub position: usize,
    pub cause: String,
    pub help: String,
}

type Parsed<T> = Result<T, Mistake>;

/// What the words of one game mean.
pub trait Names {
    fn counter(&mut self, name: &str, is_set: bool) -> Result<Counter, Complaint>;
    fn class(&self, word: &str) -> Result<Class, Complaint>;
    /// A class that a cell can be, which a monster is not.
    fn cell_class(&self, word: &str) -> Result<Class, Complaint>;
    /// Fails in a game that has no cells.
    fn needs_cells(&self, word: &str) -> Result<(), Complaint>;
    /// None for a level that is not being played.
    fn destination(&self, address: &str) -> Result<Option<Action>, Complaint>;
}

struct Parser<'a, N> {
    text: &'a str,
    rest: &'a str,
    names: &'a mut N,
    operations: usize,
}

pub fn test(text: &str, names: &mut impl Names) -> Parsed<Expression> {
    let mut parser = Parser { text, rest: text.trim_start(), names, operations: 0 };
    let test = parser.expression(0)?;
    match parser.rest {
        "" => Ok(test),
        _ => Err(parser.unexpected("an operator", "join tests with and or or")),
    }
}

pub fn actions(text: &str, names: &mut impl Names) -> Parsed<Vec<Action>> {
    // A line break parts actions as a semicolon does, and has the same length.
    let text = &text.replace('\n', ";");
    let mut parser = Parser { text, rest: text.trim_start(), names, operations: 0 };
    let mut actions = vec![];
    loop {
        while parser.take(";") {}
        if parser.rest.is_empty() {
            return Ok(actions);
        }
        if actions.len() == MAX_ACTIONS {
            return Err(
                parser.mistake(format!("there are more than {MAX_ACTIONS} actions"), "share them among several rules")
            );
        }
        parser.operations = 0;
        actions.extend(parser.action()?);
        if !parser.rest.is_empty() && !parser.rest.starts_with(';') {
            return Err(parser.unexpected("a ;", ACTIONS_HELP));
        }
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether a text can be the name of a counter.
pub fn is_name(text: &str) -> bool {
    let is_keyword = KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    text.starts_with(char::is_alphabetic) && text.chars().all(is_in_name) && !is_keyword
}

impl<'a, N: Names> Parser<'a, N> {
    fn mistake(&self, cause: impl Into<String>, help: impl Into<String>) -> Mistake {
        let position = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        Mistake { position, cause: cause.into(), help: help.into() }
    }

    fn unexpected(&self, wanted: &str, help: &str) -> Mistake {
        match self.rest.split_whitespace().next() {
            Some(found) => self.mistake(format!("{} stands where {wanted} should be", quoted(found)), help),
            None => self.mistake(format!("it ends where {wanted} should be"), help),
        }
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    /// The word or number that comes next, which may be empty.
    fn word(&self) -> &'a str {
        &self.rest[..self.rest.find(|c| !is_in_name(c)).unwrap_or(self.rest.len())]
    }

    /// Takes a sign, or a whole word in any case, if that comes next.
    fn take(&mut self, wanted: &str) -> bool {
        let is_next = if wanted.starts_with(is_in_name) {
            self.word().eq_ignore_ascii_case(wanted)
        } else {
            self.rest.starts_with(wanted)
        };
        if is_next {
            self.skip(wanted.len());
        }
        is_next
    }

    fn expect(&mut self, wanted: &str, help: &str) -> Parsed<()> {
        if self.take(wanted) { Ok(()) } else { Err(self.unexpected(&quoted(wanted), help)) }
    }

    /// Resolves the next `bytes`. A mistake is placed at their start.
    fn resolve<T>(&mut self, bytes: usize, resolve: impl FnOnce(&mut N) -> Result<T, Complaint>) -> Parsed<T> {
        let resolved = resolve(self.names).map_err(|(cause, help)| self.mistake(cause, help))?;
        self.skip(bytes);
        Ok(resolved)
    }

    fn count_operation(&mut self) -> Parsed<()> {
        self.operations += 1;
        if self.operations <= MAX_OPERATIONS {
            return Ok(());
        }
        Err(self.mistake(
            format!("there are more than {MAX_OPERATIONS} operators and brackets"),
            "work out a part in a counter",
        ))
    }

    fn operator(&mut self, level: usize) -> Option<Operator> {
        OPERATORS[level].iter().find(|(sign, _)| self.take(sign)).map(|&(_, operator)| operator)
    }

    fn expression(&mut self, level: usize) -> Parsed<Expression> {
        if level == OPERATORS.len() {
            return self.operand();
        }
        if level == COMPARISONS && self.take("not") {
            self.count_operation()?;
            return Ok(Expression::Not(self.expression(level)?.into()));
        }
        let mut left = self.expression(level + 1)?;
        while let Some(operator) = self.operator(level) {
            self.count_operation()?;
            left = Expression::binary(operator, left, self.expression(level + 1)?);
            if level == COMPARISONS && self.rest.starts_with(['<', '>', '=']) {
                return Err(self.mistake("one comparison follows another", "write two, as in 1 < gold and gold < 9"));
            }
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expression> {
        let word = self.word();
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let after_point = self.rest[word.len()..].strip_prefix(['.', ',']);
            let has_fraction = after_point.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            let number = word.parse().ok().filter(|&number| number <= MAX_COUNTER && !has_fraction);
            let help = format!("type a whole number up to {MAX_COUNTER}, with * to multiply");
            return self.resolve(word.len(), |_| {
                number.map(Expression::Number).ok_or(("this is not a whole number that can be used here".into(), help))
            });
        }
        if is_name(word) {
            return self.resolve(word.len(), |names| names.counter(word, false)).map(Expression::Counter);
        }
        self.count_operation()?;
        if self.take("-") {
            return Ok(Expression::binary(Operator::Subtract, Expression::Number(0), self.operand()?));
        }
        if let Some(spot) = self.spot()? {
            return self.cell_test(spot);
        }
        let inside = if self.take("count") {
            self.expect("(", "write it like count(coin)")?;
            Expression::Count(self.class(N::class)?)
        } else if self.take("random") {
            self.expect("(", "write it like random(6)")?;
            Expression::Random(self.expression(0)?.into())
        } else if self.take("(") {
            self.expression(0)?
        } else {
            return Err(self.unexpected("a number or a counter", "write it like gold >= 10, or beyond = floor"));
        };
        self.expect(")", "close each bracket")?;
        Ok(inside)
    }

    /// Like [`Self::take`], for a word that is about a neighbouring cell.
    fn take_for_cells(&mut self, wanted: &str) -> Parsed<bool> {
        let is_next = self.word().eq_ignore_ascii_case(wanted);
        if is_next {
            self.resolve(wanted.len(), |names| names.needs_cells(wanted))?;
        }
        Ok(is_next)
    }

    fn spot(&mut self) -> Parsed<Option<Spot>> {
        Ok(if self.take("this") { Some(Spot::This) } else { self.take_for_cells("beyond")?.then_some(Spot::Beyond) })
    }

    fn cell_test(&mut self, spot: Spot) -> Parsed<Expression> {
        let mistake = self.unexpected("= or <>", "compare a cell with a symbol or a name, as in beyond = floor");
        match self.operator(COMPARISONS) {
            Some(Operator::Equal) => Ok(Expression::Is(spot, self.class(N::class)?)),
            Some(Operator::Unequal) => Ok(Expression::Not(Expression::Is(spot, self.class(N::class)?).into())),
            _ => Err(mistake),
        }
    }

    /// A symbol or a name. It is in quotes, or else ends at a space, a semicolon or a closing bracket.
    fn class(&mut self, resolve: fn(&N, &str) -> Result<Class, Complaint>) -> Parsed<Class> {
        let in_quotes = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"')).map(|(word, _)| word);
        let bare = self.rest.split(|c: char| c.is_whitespace() || ";)".contains(c)).next().unwrap_or_default();
        let (word, bytes) = in_quotes.map_or((bare, bare.len()), |word| (word, word.len() + 2));
        if word.is_empty() {
            return Err(self.unexpected("a symbol or a name", "name one from LEGEND, or floor"));
        }
        self.resolve(bytes, |names| resolve(names, word))
    }

    /// The piece after `becomes`. Where several share a name, it is the first.
    fn new_piece(&mut self) -> Parsed<u32> {
        self.expect("becomes", ACTIONS_HELP)?;
        Ok(self.class(N::cell_class)?[0])
    }

    fn action(&mut self) -> Parsed<Option<Action>> {
        let word = self.word();
        let after_word = self.rest[word.len()..].trim_start();
        if is_name(word) && after_word.starts_with('=') {
            let counter = self.resolve(word.len(), |names| names.counter(word, true))?;
            self.skip(1);
            // An `and` here is far more likely to be meant for a `;`, so a value that has one needs brackets.
            return Ok(Some(Action::Set(counter, self.expression(COMPARISONS)?)));
        }
        if let Some(spot) = self.spot()? {
            return Ok(Some(Action::Become(spot, self.new_piece()?)));
        }
        if self.take("every") {
            return Ok(Some(Action::Every(self.class(N::cell_class)?, self.new_piece()?)));
        }
        if self.take("go") {
            self.expect("to", ACTIONS_HELP)?;
            let address = self.rest.split(';').next().unwrap_or_default();
            return self.resolve(address.len(), |names| names.destination(address.trim()));
        }
        if self.take("next") {
            return self.expect("level", ACTIONS_HELP).map(|()| Some(Action::NextLevel));
        }
        if self.take_for_cells("step")? {
            return Ok(Some(Action::Step));
        }
        let bare = [("win", Action::Win), ("lose", Action::Lose)];
        let found = bare.into_iter().find(|(word, _)| self.take(word));
        found.map(|(_, action)| Some(action)).ok_or_else(|| self.unexpected("an action", ACTIONS_HELP))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    struct AnyNames;

    impl Names for AnyNames {
        fn counter(&mut self, name: &str, _: bool) -> Result<Counter, Complaint> {
            Ok(Counter::Own(name.len()))
        }

        fn class(&self, word: &str) -> Result<Class, Complaint> {
            Ok(vec![word.len() as u32])
        }

        fn cell_class(&self, word: &str) -> Result<Class, Complaint> {
            self.class(word)
        }

        fn needs_cells(&self, _: &str) -> Result<(), Complaint> {
            Ok(())
        }

        fn destination(&self, _: &str) -> Result<Option<Action>, Complaint> {
            Ok(Some(Action::GoTo { map: 0, cell: [0, 0] }))
        }
    }

    fn expressions() -> impl Strategy<Value = (String, Expression)> {
        let leaves = prop_oneof![
            (0..=MAX_COUNTER).prop_map(|number| (number.to_string(), Expression::Number(number))),
            "q[a-z_0-9]{0,5}".prop_map(|name| (name.clone(), Expression::Counter(Counter::Own(name.len())))),
            "[$*#.=a-z]{1,3}"
                .prop_map(|word| (format!("BEYOND = {word} "), Expression::Is(Spot::Beyond, vec![word.len() as u32]))),
            "[ ;)a]{1,3}".prop_map(|word| (format!("count(\"{word}\")"), Expression::Count(vec![word.len() as u32]))),
        ];
        leaves.prop_recursive(3, 8, 2, |inner| {
            (inner.clone(), prop::sample::select(OPERATORS.concat()), inner).prop_map(
                |(left, (sign, operator), right)| {
                    (format!("({} {sign} {})", left.0, right.0), Expression::binary(operator, left.1, right.1))
                },
            )
        })
    }

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(500))]

        #[test]
        fn an_expression_is_read_back((text, wanted) in expressions()) {
            prop_assert_eq!(test(&text, &mut AnyNames).unwrap(), wanted);
        }

        #[test]
        fn any_text_is_read_or_has_a_mistake_inside_it(
            text in "(this|beyond|every|becomes|count|random|not|and|go to|next|step|é|≤|[ab0-9 ();\"=<>*/+!.\n-]){0,60}"
        ) {
            for mistake in [test(&text, &mut AnyNames).err(), actions(&text, &mut AnyNames).err()].into_iter().flatten() {
                prop_assert!((1..=text.chars().count() + 1).contains(&mistake.position));
            }
        }
    }
}
