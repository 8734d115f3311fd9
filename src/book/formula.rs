//! A formula tokenizer, for comparing formulas and finding their references.

use crate::util::numbers::to_significant_digits;
use std::borrow::Cow;
use std::fmt::Write;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// A string literal, unquoted.
    Text(Cow<'a, str>),
    Number(f64),
    /// A name, an address, a function or a sheet, without the single quotes that it may have had.
    Word(Cow<'a, str>),
    /// The text in square brackets: a table's column, or an external workbook's number.
    Bracketed(&'a str),
    Punct(char),
}

/// Skips whitespace. Never fails, even on an invalid formula.
pub fn tokens(formula: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = formula;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (token, length) = first_token(rest)?;
        rest = &rest[length..];
        Some(token)
    })
}

/// The first token and its length in bytes.
fn first_token(text: &str) -> Option<(Token<'_>, usize)> {
    let first = text.chars().next()?;
    Some(match first {
        '"' | '\'' => {
            let (inside, length) = unquoted(text, first);
            (if first == '"' { Token::Text(inside.into()) } else { Token::Word(inside.into()) }, length)
        }
        '[' => {
            let length = bracketed_length(text);
            (Token::Bracketed(&text[..length]), length)
        }
        _ if is_in_word(first) => word_or_number(text),
        _ => (Token::Punct(first), first.len_utf8()),
    })
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '$' | '\\')
}

/// Unescapes the quoted string that starts `text`. Also returns its length, including the quotes.
fn unquoted(text: &str, quote: char) -> (String, usize) {
    let mut inside = String::new();
    let mut characters = text.char_indices().skip(1).peekable();
    while let Some((at, c)) = characters.next() {
        if c == quote && characters.next_if(|&(_, next)| next == quote).is_none() {
            return (inside, at + 1);
        }
        inside.push(c);
    }
    (inside, text.len())
}

fn bracketed_length(text: &str) -> usize {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        match c {
            '[' => depth += 1,
            ']' if depth == 1 => return at + 1,
            ']' => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

fn word_or_number(text: &str) -> (Token<'_>, usize) {
    let word_end = |from: usize| text[from..].find(|c| !is_in_word(c)).map_or(text.len(), |length| from + length);
    let end = word_end(0);
    if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        let has_signed_exponent = text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['+', '-']);
        let end = if has_signed_exponent { word_end(end + 1) } else { end };
        if let Ok(number) = text[..end].parse() {
            return (Token::Number(number), end);
        }
    }
    (Token::Word(text[..end].into()), end)
}

/// Rounds to ten significant digits. Programs save 15 or more, and rounding to 15 first gives the same ten whether or
/// not a program has already done so.
pub fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 && number.abs() < 1e10 {
        return number;
    }
    to_significant_digits(to_significant_digits(number, 15), 10)
}

/// Normalises what saving may change: spaces, case, quotes round sheets, the spelling of numbers, and whether `TRUE` is
/// `TRUE()` or `1`. Stored marks depend on the result, so it must not change.
pub fn canonical(formula: &str) -> String {
    let mut result = String::with_capacity(formula.len());
    for token in tokens(formula) {
        match token {
            Token::Text(text) => result.extend(["\"", &text, "\""]),
            // Fast path, with the same digits.
            Token::Number(number) if f64::from(number as u32) == number => {
                write!(result, "{}", number as u32).expect("memory takes any write");
            }
            Token::Number(number) => write!(result, "{}", rounded(number)).expect("memory takes any write"),
            Token::Word(word) if word.eq_ignore_ascii_case("TRUE") => result.push('1'),
            // Fast path: a compiled workbook has a million words.
            Token::Word(word) if word.is_ascii() => {
                let start = result.len();
                result += &word;
                result[start..].make_ascii_uppercase();
            }
            Token::Word(word) => result += &word.to_uppercase(),
            Token::Bracketed(word) => result += &word.to_uppercase(),
            Token::Punct(')') if result.ends_with('(') => drop(result.pop()),
            Token::Punct(sign) => result.push(sign),
        }
    }
    result
}

/// What a formula refers to, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Sheet(String),
    /// The first and last sheets of a 3D reference, as in `SUM(Jan:Dec!B2)`.
    SheetRange(String, String),
    /// A defined name, or a cell's address.
    Name(String),
    /// An address that is computed, and so may be anywhere.
    Dynamic,
}

/// The functions that read a string as a reference.
const ADDRESS_FUNCTIONS: [&str; 3] = ["INDIRECT", "HYPERLINK", "EVALUATE"];

/// Whether a call such as `INDIRECT` or `HYPERLINK` may refer to a computed address in its own workbook.
fn is_dynamic_call(function: &str, arguments: &[Token<'_>]) -> bool {
    match (&*function.to_uppercase(), arguments) {
        (_, [Token::Text(_), Token::Punct(')' | ','), ..]) => false,
        // A link within the workbook starts with # or [.
        ("HYPERLINK", [Token::Text(start), ..]) => start.is_empty() || start.starts_with(['#', '[']),
        (function, _) => ADDRESS_FUNCTIONS.contains(&function),
    }
}

/// The sheets and names of its own workbook that a formula refers to.
pub fn targets(formula: &str) -> Vec<Target> {
    let tokens: Vec<Token<'_>> = tokens(formula).collect();
    let is_word = |token: &Token<'_>, name: &str| matches!(token, Token::Word(word) if word.eq_ignore_ascii_case(name));
    let takes_text_as_reference = tokens.iter().any(|token| ADDRESS_FUNCTIONS.iter().any(|name| is_word(token, name)));
    let mut found = vec![];
    for (index, token) in tokens.iter().enumerate() {
        match (&tokens[..index], token, tokens.get(index + 1)) {
            (_, Token::Text(text), _) if takes_text_as_reference => found.extend(targets(text)),
            // A sheet or a name in another workbook.
            ([.., Token::Bracketed(_)] | [.., Token::Bracketed(_), Token::Punct('!')], _, _) => {}
            (before, Token::Word(word), Some(Token::Punct('!'))) => {
                let word = word.to_lowercase();
                if let [.., Token::Word(first), Token::Punct(':')] = before {
                    found.push(Target::SheetRange(first.to_lowercase(), word));
                } else if let Some((first, last)) = word.split_once(':') {
                    found.push(Target::SheetRange(first.to_owned(), last.to_owned()));
                } else {
                    found.push(Target::Sheet(word));
                }
            }
            (_, Token::Word(function), Some(Token::Punct('('))) if is_dynamic_call(function, &tokens[index + 2..]) => {
                found.push(Target::Dynamic);
            }
            // A function, or a table with its column.
            (_, Token::Word(_), Some(Token::Punct('(') | Token::Bracketed(_))) => {}
            (_, Token::Word(word), _) => found.push(Target::Name(word.to_lowercase())),
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn named(formula: &str) -> String {
        let spelt = |target| match target {
            Target::Sheet(sheet) => format!("{sheet}!"),
            Target::SheetRange(first, last) => format!("{first}..{last}!"),
            Target::Name(name) => name,
            Target::Dynamic => "*".into(),
        };
        targets(formula).into_iter().map(spelt).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_formula_names_only_what_it_uses() {
        assert_eq!(named("SUM(Screen)+Frame"), "screen frame");
        assert_eq!(named("'It''s 1'!B2&RENDER!$A$1"), "it's 1! b2 render! $a$1");
        assert_eq!(named("SUM('Gen 0:Gen 9'!B2,Jan:Dec!B2)"), "gen 0..gen 9! b2 jan jan..dec! b2");
        assert_eq!(named("IF(Jobs[Status]=\"Screen\",MAP(1),[1]RENDER!A1+[1]!Keys)"), "a1");
        assert_eq!(named("HYPERLINK(\"#'Frame 3'!B2\")&INDIRECT(\"Board\")"), "frame 3! b2 board");
        assert_eq!(named("INDIRECT(A1)+indirect(\"x\"&1)&HYPERLINK(\"https://\"&1,2)"), "* a1 * x https");
    }

    #[test]
    fn saving_does_not_change_a_canonical_formula_and_editing_does() {
        let ours = canonical("IF(Seen!$B$4<0.000000000000000001,0.25881904510252074,TRUE)&\"a b\"");
        assert_eq!(ours, canonical("if('Seen'!$B$4 < 1E-018, 0.258819045102521, TRUE()) & \"a b\""));
        assert_ne!(canonical("A1*0.5"), canonical("A1*0.7"));
        assert_ne!(canonical("(A1+1)*2"), canonical("A1+1*2"));
        assert_ne!(canonical("\"a b\""), canonical("\"AB\""));
    }

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(2000))]

        #[test]
        fn any_text_has_tokens_and_any_sheet_is_found(noise in "[ \"'\\[\\]!:(eE+.1aé]{0,12}", sheet in "[ '!(é1a]{1,8}") {
            prop_assert!(tokens(&noise).count() <= noise.len() && targets(&noise).len() <= noise.len());
            let formula = format!("1+'{}'!B2", sheet.replace('\'', "''"));
            prop_assert_eq!(&targets(&formula)[0], &Target::Sheet(sheet));
        }

        #[test]
        fn a_number_kept_to_15_digits_rounds_alike(number in -1e6..1e6f64) {
            prop_assert_eq!(rounded(number), rounded(format!("{number:.14e}").parse().unwrap()));
        }
    }
}
