//! The ways in which a pupil may choose to type a right answer.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::amount::{self, DecimalMark};
use super::normaliser::{self, Normaliser};
use crate::book::rich_text::Script;
use crate::engine::game::question::{Question, choice_label};

/// Characters that keyboards lack, each with a substitute that may be typed instead.
#[rustfmt::skip]
const SUBSTITUTES: [(&str, &str); 15] = [
    ("×", "x"), ("×", "*"), ("÷", "/"), ("°", ""), ("°", "º"), ("—", "--"), ("π", "pi"), ("œ", "oe"), ("æ", "ae"),
    // The micro sign and the Greek letter look the same.
    ("\u{B5}", "\u{3BC}"), ("\u{3BC}", "\u{B5}"), ("\u{B5}", "u"),
    // French has a space before these.
    (" ?", "?"), (" !", "!"), ("¿", ""),
];
/// A spreadsheet changes the case of the first two, and none of them has another meaning in another case.
const CASELESS: [&str; 4] = ["true", "false", "yes", "no"];

/// Nobody types out a longer choice after its letter, and each character adds to the formulas.
const MAX_LABELLED_BYTES: usize = 30;

/// What counts as right for one question.
pub struct Accepted {
    pub normaliser: Normaliser,
    /// The accepted spellings, after tidying.
    pub spellings: BTreeSet<String>,
}

impl Accepted {
    pub fn accepts(&self, typed: &str) -> bool {
        self.spellings.contains(&self.normaliser.of(typed))
    }
}

pub fn decimal_mark(questions: &[Question]) -> DecimalMark {
    DecimalMark::of(questions.iter().flat_map(|question| &question.answers).map(String::as_str)).unwrap_or_default()
}

pub fn of_all(questions: &[Question], mark: DecimalMark) -> Vec<Accepted> {
    let accepted = |(question, minds_case): (&Question, Vec<bool>)| {
        let has_double_minus = question.answers.iter().any(|answer| Normaliser::default().of(answer).contains("--"));
        let normaliser = Normaliser { keeps_case: minds_case.contains(&true), has_double_minus };
        let mut typed = BTreeSet::new();
        for (answer, minds_case) in question.answers.iter().zip(minds_case) {
            let mut own = ways_to_type(answer, mark);
            own.extend(ways_to_name_choice(question, answer));
            typed.extend(own.iter().filter(|_| normaliser.keeps_case && !minds_case).flat_map(|way| cases(way)));
            typed.extend(own);
        }
        Accepted { normaliser, spellings: typed.iter().map(|way| normaliser.of(way)).collect() }
    };
    questions.iter().zip(case_sensitivity(questions)).map(accepted).collect()
}

/// For each answer of each question, whether it differs only in case from another answer or a wrong choice.
pub fn case_sensitivity(questions: &[Question]) -> Vec<Vec<bool>> {
    let with_case = |answer: &str| Normaliser { keeps_case: true, ..Normaliser::default() }.of(answer);
    // A choice's letter is never case-sensitive.
    let words = |question: &Question| -> Vec<Option<String>> {
        question.answers.iter().map(|answer| (!question.is_label(answer)).then(|| with_case(answer))).collect()
    };
    let answers: Vec<Vec<Option<String>>> = questions.iter().map(words).collect();
    let of_question = |(question, own): (&Question, &Vec<Option<String>>)| {
        let choices: Vec<String> = question.choices().into_iter().map(with_case).collect();
        let others = answers.iter().flatten().flatten().chain(&choices);
        let wrong: BTreeSet<String> = others
            .filter(|&other| !own.iter().flatten().any(|word| word == other))
            .map(|other| other.to_lowercase())
            .collect();
        let has_rival = |word: String| wrong.contains(&word) && !CASELESS.contains(&&*word);
        own.iter().map(|word| word.as_ref().is_some_and(|word| has_rival(word.to_lowercase()))).collect()
    };
    questions.iter().zip(&answers).map(of_question).collect()
}

/// If an answer is a choice's letter, its spellings with a bracket or full stop, and with the choice's text.
fn ways_to_name_choice(question: &Question, answer: &str) -> Vec<String> {
    let mut choices = question.choices().into_iter().enumerate();
    let Some((_, choice)) = choices.find(|&(index, _)| choice_label(index) == answer) else { return vec![] };
    let labels = [format!("{answer})"), format!("{answer}."), format!("({answer})")];
    let with_choice = labels.iter().map(String::as_str).chain([answer]).map(|label| format!("{label} {choice}"));
    let can_be_hashed = |way: &String| way.len() <= MAX_LABELLED_BYTES && way.chars().all(|c| c.len_utf16() == 1);
    with_choice.filter(can_be_hashed).chain(labels.clone()).collect()
}

fn cases(text: &str) -> [String; 3] {
    let small = text.to_lowercase();
    let mut rest = small.chars();
    let capitalised = rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect();
    [text.to_uppercase(), capitalised, small]
}

fn ways_to_type(answer: &str, mark: DecimalMark) -> BTreeSet<String> {
    let answer = normaliser::plain(&answer.nfc().collect::<String>());
    let mut ways = BTreeSet::from([without_scripts(&answer, true), without_scripts(&answer, false), answer]);
    let mut add = |change: &dyn Fn(&str) -> Vec<String>| ways.extend(ways.clone().iter().flat_map(|way| change(way)));
    add(&amount::exponent_spellings);
    for (sign, substitute) in SUBSTITUTES {
        add(&|way| vec![way.replace(sign, substitute)]);
    }
    // After one word, a full stop is only a habit. In a sentence or in `e.g.` it may be the point of the question.
    add(&|way| {
        Vec::from_iter(way.strip_suffix('.').filter(|word| word.chars().all(char::is_alphabetic)).map(String::from))
    });
    add(&|way| vec![with_gaps(way, ""), with_gaps(way, " ")]);
    add(&|way| amount::spellings(way, mark));
    // An accent may be typed as a character of its own.
    add(&|way| vec![way.nfd().collect()]);
    ways.retain(|way| !way.is_empty());
    ways
}

/// Writes `x²` as `x^2`, or without `has_carets` as `x2`. A digit always gets a caret, since 5² is not 52.
fn without_scripts(answer: &str, has_carets: bool) -> String {
    let characters: Vec<char> = answer.chars().collect();
    let mut result = String::new();
    for run in characters.chunk_by(|a, b| Script::of_char(*a) == Script::of_char(*b)) {
        let script = Script::of_char(run[0]);
        let plain: String =
            if script == Script::Plain { run.iter().collect() } else { run.iter().copied().nfkc().collect() };
        let joins_digits = result.ends_with(|c: char| c.is_ascii_digit()) && !plain.starts_with(char::is_alphabetic);
        match script {
            Script::Raised if has_carets || joins_digits => result.push('^'),
            Script::Lowered if joins_digits => result.push('_'),
            _ => {}
        }
        result += &plain;
    }
    result
}

/// Puts exactly `gap` wherever a digit meets a letter: `5 cm` or `5cm`.
fn with_gaps(answer: &str, gap: &str) -> String {
    let (mut result, mut spaces) = (String::new(), "");
    for c in answer.chars() {
        if c == ' ' {
            spaces = " ";
            continue;
        }
        let meets =
            |last: char| last.is_ascii_digit() && c.is_alphabetic() || last.is_alphabetic() && c.is_ascii_digit();
        result += if result.ends_with(meets) { gap } else { spaces };
        result.push(c);
        spaces = "";
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether `typed` is right for the first of some questions, each given as its answers with `|` between.
    fn is_right(answers: &[&str], typed: &str) -> bool {
        let question = |answers: &&str| Question {
            answers: answers.split('|').map(String::from).collect(),
            ..Question::default()
        };
        let questions: Vec<Question> = answers.iter().map(question).collect();
        of_all(&questions, decimal_mark(&questions))[0].accepts(typed)
    }

    /// The answers of a lesson, what is right for the first, and what is wrong.
    #[rustfmt::skip]
    const CASES: [(&[&str], &[&str], &[&str]); 42] = [
        (&["5015"], &["5,015", "5015.0"], &["50,15", "5.015", "$5015"]),
        (&["5,015"], &["5 015,00", "5015"], &["5.015"]),
        (&["5.015"], &["5,0150"], &["5,015"]),
        (&["5"], &["5.0"], &["5,000", "50"]),
        (&["0.5"], &[".50", "0,5"], &["1/2"]),
        (&["3,5"], &["3.5"], &["35"]),
        (&["-2"], &["−2", "- 2"], &["2"]),
        (&["12"], &["12,0"], &["1,2"]),
        (&["0"], &["0.0"], &["", "."]),
        (&["6.02e+23"], &["6.02e23", "6.02E+23", "6.02 x 10^23", "6.02*10^23"], &["6.02e-23", "6.02e2", "6.02"]),
        (&["-1e-07"], &["-1e-7", "-1.0 x 10^-7", "-1×10⁻⁷", "-10^-7"], &["1e-7", "-1e7"]),
        (&["Be4"], &["be4"], &["Be+4"]),
        (&["007"], &["007"], &["7"]),
        (&["1, 5"], &["1,5"], &["1.5"]),
        (&["3/4"], &["¾", "3 / 4"], &["6/8"]),
        (&["1 1/2"], &["1½"], &["11/2"]),
        (&["-1/2"], &["-½"], &["½"]),
        (&["x = 4"], &["X=4"], &["4"]),
        (&["(3/4,2)"], &["(¾, 2)"], &["(2,3/4)"]),
        (&["it's"], &[" IT’S "], &["its"]),
        (&["a part"], &["a  part"], &["apart"]),
        (&["e\u{301}te\u{301}"], &["ÉTÉ"], &["ete"]),
        (&["οδος"], &["ΟΔΟΣ"], &["οδο"]),
        (&["£12.00"], &["£12", "12", "£ 12.0", "12 £"], &["$12", "£1200", "£"]),
        (&["$3.50"], &["3.50", "$3.5"], &["€3.50", "R$3.50"]),
        (&["-3,50 €"], &["-€3.5", "€-3,50", "-3.5"], &["3,50 €"]),
        (&["12.50%"], &["12.5 %", "12,5%"], &["12.5", "0.125"]),
        (&["5 cm"], &["5cm", "5.0 CM"], &["5", "5 m", "50 cm"]),
        (&["x < 4"], &["x<4"], &["x>4", "x<=4"]),
        (&["3:4"], &["3 : 4"], &["4:3"]),
        (&["3 × 4"], &["3x4", "3 x 4", "3*4"], &["34"]),
        (&["90°"], &["90", "90 °"], &["9"]),
        (&["x²"], &["x^2", "x2", "X²"], &["x"]),
        (&["5²"], &["5^2"], &["52"]),
        (&["H₂O"], &["h2o"], &["ho"]),
        (&["1,250", "2,5"], &["1,25", "1.25", "1.250"], &["1250"]),
        (&["1250", "2,5"], &["1.250", "1 250"], &["1,250"]),
        (&["Paris\u{200B}"], &["\u{200F}paris"], &["pari"]),
        (&["Bb|hybrid", "bb"], &["Bb", "Hybrid"], &["bb", "BB"]),
        (&["True", "TRUE"], &["true"], &["false"]),
        (&["5 - -3"], &["5--3", "5–3", "5 – -3"], &["5-3", "5 – 3"]),
        (&["5-3"], &["5 – 3", "5–3"], &["5--3"]),
    ];

    #[test]
    fn an_answer_is_right_in_its_own_spellings_and_no_others() {
        for (answers, right, wrong) in CASES {
            for (typed, wanted) in
                right.iter().map(|typed| (typed, true)).chain(wrong.iter().map(|typed| (typed, false)))
            {
                assert_eq!(is_right(answers, typed), wanted, "{typed:?} for {answers:?}");
            }
        }
    }
}
