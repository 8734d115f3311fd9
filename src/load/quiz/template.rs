//! A question that draws its own numbers, such as `{a=2..9} × {b=2..9}` with the answer `{a*b}`.

use super::cells::CellReader;
use crate::book::At;
use crate::engine::game::question::Question;
use crate::engine::game::rulebook::{Action, Class, Counter, Expression, MAX_COUNTER, Operator};
use crate::load::rules::parser::{self, Complaint, Names};
use crate::problem::{Place, Problem, Result, quoted};
use crate::util::random::Rng;

/// How often numbers are drawn again, when they divide by 0, leave a range empty or repeat a question.
const MAX_DRAWS: usize = 200;
/// So many draws show nearly any division that can leave a remainder.
const TRIAL_DRAWS: usize = 20;
const EXAMPLE: &str = "write it like {a=2..9} × {b=2..9}, with the answer {a*b}; {{ and }} are plain braces";

enum Part {
    Text(String),
    Sum(Expression),
}

/// The text of one cell.
struct Pattern {
    parts: Vec<Part>,
    place: Place,
}

/// The lowest and highest values of a name.
struct Range {
    ends: [Expression; 2],
    place: Place,
}

pub struct Template {
    /// In the order of their names.
    ranges: Vec<Range>,
    text: Pattern,
    answers: Vec<Pattern>,
    hint: Pattern,
}

/// The names that a template has given so far.
#[derive(Default)]
struct Variables(Vec<String>);

fn only_for_games(word: &str) -> Complaint {
    (format!("{} is only for a game's rules", quoted(word)), EXAMPLE.into())
}

impl Names for Variables {
    fn counter(&mut self, name: &str, _: bool) -> Result<Counter, Complaint> {
        let index = self.0.iter().position(|own| *own == name.to_lowercase());
        let help = format!("give it one, as in {{{name}=1..9}}");
        index.map(Counter::Own).ok_or((format!("{} has no range", quoted(name)), help))
    }

    fn class(&self, word: &str) -> Result<Class, Complaint> {
        Err(only_for_games(word))
    }

    fn cell_class(&self, word: &str) -> Result<Class, Complaint> {
        Err(only_for_games(word))
    }

    fn needs_cells(&self, word: &str) -> Result<(), Complaint> {
        Err(only_for_games(word))
    }

    fn destination(&self, address: &str) -> Result<Option<Action>, Complaint> {
        Err(only_for_games(address))
    }
}

/// The name and the two ends in `name=low..high`.
fn definition(inside: &str) -> Option<(&str, [&str; 2])> {
    let (name, range) = inside.split_once('=')?;
    let (low, high) = range.split_once("..").or(range.split_once('…'))?;
    let is_word =
        name.trim().starts_with(char::is_alphabetic) && name.trim().chars().all(|c| c.is_alphanumeric() || c == '_');
    is_word.then_some((name.trim(), [low.trim(), high.trim()]))
}

/// The text inside each pair of braces.
fn braced(text: &str) -> impl Iterator<Item = &str> {
    let opened = text.split("{{").flat_map(|piece| piece.split('{').skip(1));
    opened.map(|rest| rest.split('}').next().unwrap_or_default())
}

/// A mathematician's `{i=1..n}` has no number at its end, and stays text.
fn is_template(text: &str) -> bool {
    braced(text).filter_map(definition).any(|(_, ends)| !ends.iter().any(|end| end.contains(char::is_alphabetic)))
}

fn mistake_in(inside: &str, (cause, help): Complaint, place: &Place) -> Problem {
    place.wrong(format!("in {{{inside}}}, {cause}"), help)
}

impl Variables {
    fn sum(&mut self, text: &str) -> Result<Expression, Complaint> {
        let text = text.replace('×', "*").replace('÷', "/").replace(['−', '–'], "-");
        parser::test(&text, self).map_err(|mistake| {
            let is_about_a_name = mistake.help.contains("=1..9}");
            (mistake.cause.replace("counter", "name"), if is_about_a_name { mistake.help } else { EXAMPLE.into() })
        })
    }

    /// Adds the names that a cell's text gives ranges to. A range may use the names before it.
    fn define(&mut self, text: &str, place: &Place) -> Result<Vec<Range>> {
        let mut ranges = vec![];
        for inside in braced(text) {
            let Some((name, [low, high])) = definition(inside) else { continue };
            let wrong = |complaint: Complaint| mistake_in(inside, complaint, place);
            if !parser::is_name(name) {
                return Err(wrong((format!("{} is a word of the rules", quoted(name)), "choose another name".into())));
            }
            if self.0.contains(&name.to_lowercase()) {
                return Err(wrong((
                    format!("{} has two ranges", quoted(name)),
                    format!("to repeat it, write {{{name}}}"),
                )));
            }
            ranges.push(Range {
                ends: [self.sum(low).map_err(wrong)?, self.sum(high).map_err(wrong)?],
                place: place.clone(),
            });
            self.0.push(name.to_lowercase());
        }
        Ok(ranges)
    }

    fn part(&mut self, inside: &str) -> Result<Part, Complaint> {
        // A set such as {1, 2} is no sum.
        let is_set = !inside.contains(char::is_alphabetic) && !inside.contains(['*', '/', '+']);
        match self.sum(definition(inside).map_or(inside, |(name, _)| name)) {
            Err(_) if is_set => Ok(Part::Text(format!("{{{inside}}}"))),
            sum => sum.map(Part::Sum),
        }
    }

    fn pattern(&mut self, mut text: &str, place: Place) -> Result<Pattern> {
        let mut parts = vec![];
        while let Some((before, rest)) = text.split_once('{') {
            parts.push(Part::Text(before.replace("}}", "}")));
            if let Some(after) = rest.strip_prefix('{') {
                parts.push(Part::Text("{".into()));
                text = after;
                continue;
            }
            let (inside, after) = rest.split_once('}').ok_or_else(|| place.wrong("a { has no } to end it", EXAMPLE))?;
            parts.push(self.part(inside).map_err(|complaint| mistake_in(inside, complaint, &place))?);
            text = after;
        }
        parts.push(Part::Text(text.replace("}}", "}")));
        Ok(Pattern { parts, place })
    }
}

/// The numbers of one attempt at a question.
struct Draw<'a> {
    rng: &'a mut Rng,
    values: Vec<i64>,
    /// The cell of a division that left a remainder.
    inexact: Option<Place>,
}

impl Draw<'_> {
    /// The arithmetic is that of `RULES`. But where a rule goes on with 0 or its limit, a question would be wrong.
    fn value(&mut self, sum: &Expression, place: &Place) -> Result<i64> {
        let value = match sum {
            Expression::Number(number) => *number,
            Expression::Counter(Counter::Own(index)) => self.values[*index],
            Expression::Random(sides) => {
                let sides = self.value(sides, place)?.max(1);
                self.rng.below(sides as usize) as i64 + 1
            }
            Expression::Not(inner) => (self.value(inner, place)? == 0).into(),
            Expression::Binary(operator, sides) => {
                let (left, right) = (self.value(&sides[0], place)?, self.value(&sides[1], place)?);
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => left * right,
                    Operator::Divide if right == 0 => return Err(place.wrong("this divides by 0", "change its ranges")),
                    Operator::Divide => {
                        self.inexact = self.inexact.take().or((left % right != 0).then(|| place.clone()));
                        left / right
                    }
                    Operator::Equal => (left == right).into(),
                    Operator::Unequal => (left != right).into(),
                    Operator::Below => (left < right).into(),
                    Operator::Above => (left > right).into(),
                    Operator::AtMost => (left <= right).into(),
                    Operator::AtLeast => (left >= right).into(),
                    Operator::And => (left != 0 && right != 0).into(),
                    Operator::Or => (left != 0 || right != 0).into(),
                }
            }
            _ => unreachable!("the names of a template are only its own"),
        };
        if value.abs() > MAX_COUNTER {
            return Err(place.too_large(format!("the result {value}"), MAX_COUNTER, "make its ranges smaller"));
        }
        Ok(value)
    }

    fn text(&mut self, Pattern { parts, place }: &Pattern) -> Result<String> {
        let mut text = String::new();
        for part in parts {
            text += &match part {
                Part::Text(plain) => plain.clone(),
                Part::Sum(sum) => self.value(sum, place)?.to_string(),
            };
        }
        Ok(text)
    }

    fn question(&mut self, template: &Template) -> Result<Question> {
        for Range { ends: [low, high], place } in &template.ranges {
            let (low, high) = (self.value(low, place)?, self.value(high, place)?);
            if low > high {
                return Err(place.wrong(format!("the range {low}..{high} is empty"), "put the lower number first"));
            }
            self.values.push(low + self.rng.below((high - low) as usize + 1) as i64);
        }
        let text = self.text(&template.text)?;
        let answers = template.answers.iter().map(|answer| self.text(answer)).collect::<Result<_>>()?;
        let question = Question { text, answers, hint: self.text(&template.hint)? };
        let choices = question.choices();
        if (1..choices.len()).any(|index| choices[..index].contains(&choices[index])) {
            return Err(template.text.place.wrong("two of its choices come out the same", "change one of them"));
        }
        Ok(question)
    }
}

impl Template {
    /// Draws a question, and one whose text `is_new` if it can.
    pub fn draw(&self, rng: &mut Rng, is_new: impl Fn(&str) -> bool) -> Result<Question> {
        let mut best: Option<Result<Question, Problem>> = None;
        for _ in 0..MAX_DRAWS {
            match (Draw { rng, values: vec![], inexact: None }).question(self) {
                Ok(question) if is_new(&question.text) => return Ok(question),
                drawn if !matches!(best, Some(Ok(_))) => best = Some(drawn),
                _ => {}
            }
        }
        best.expect("there was a draw")
    }

    /// Fails if no numbers can be drawn. Gives the cell of a division that may leave a remainder.
    fn trial(&self) -> Result<Option<Place>> {
        let mut rng = Rng::new(0);
        self.draw(&mut rng, |_| true)?;
        let inexact = |_| {
            let mut draw = Draw { rng: &mut rng, values: vec![], inexact: None };
            draw.question(self).ok().and(draw.inexact)
        };
        Ok((0..TRIAL_DRAWS).find_map(inexact))
    }
}

/// Checks a question that was read from these cells, and gives it its hint. It comes with its template, if it is one.
pub fn completed(
    question: Question,
    cells: &mut CellReader<'_>,
    at: At,
    answer_at: At,
    hint_at: Option<At>,
) -> Result<(Question, Option<Template>)> {
    if question.answers.is_empty() {
        let cause = format!("the question {} has no answer", quoted(&question.text));
        return Err(cells.sheet.wrong(answer_at, cause, "type its answer, or clear the whole row"));
    }
    let question = Question { hint: hint_at.map(|at| cells.hint(at)).transpose()?.unwrap_or_default(), ..question };
    if !is_template(&question.text) {
        if braced(&question.text).any(|inside| inside.contains('=')) && question.answers[0].starts_with('{') {
            cells.note(at, "this has no range like {a=2..9}, so it is no template, and its braces stay text".into());
        }
        return Ok((question, None));
    }
    let (mut names, place) = (Variables::default(), |at: At| cells.sheet.place().cell(at));
    let mut ranges = names.define(&question.text, &place(at))?;
    // A range in the answer is a number that the question does not show. A choice's is in the question already.
    for answer in question.answers.iter().filter(|answer| !question.choices().contains(&answer.as_str())) {
        ranges.extend(names.define(answer, &place(answer_at))?);
    }
    let text = names.pattern(&question.text, place(at))?;
    let answers =
        question.answers.iter().map(|answer| names.pattern(answer, place(answer_at))).collect::<Result<_>>()?;
    let hint = names.pattern(&question.hint, place(hint_at.unwrap_or(at)))?;
    let template = Template { ranges, text, answers, hint };
    if question.choices().is_empty() && !question.answers.iter().any(|answer| answer.contains('{')) {
        cells.note(answer_at, "this answer has no braces, so it is the same whatever numbers are drawn".into());
    }
    if let Some(place) = template.trial()? {
        let note = "this division drops its remainder; it comes out even in {a*b} ÷ {b=2..9}, with the answer {a=2..9}";
        cells.diagnostics.add(place.note(note.to_owned()));
    }
    Ok((question, Some(template)))
}
