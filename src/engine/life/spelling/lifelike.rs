//! `B3/S23`, `23/3`, `B2-a/S12`, `B2/S34H`, `345/2/4`, `B2/S/C3`, `W110` and `MAP…`.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::letters;
use super::scanner::{Parsed, RuleScanner};
use crate::engine::life::automata::{Automaton, Lifelike, MAX_STATES, RING};
use crate::problem::quoted;

const SLASHES: &str = "/_";
const COUNTS: &str = "012345678";
/// Neighbourhood masks, as rings. The hexagonal one lacks the north-east and the south-west.
const MOORE: u8 = 0xFF;
const HEXAGONAL: u8 = 0b1101_1101;
const VON_NEUMANN: u8 = 0b0101_0101;

/// A neighbour count, with the Hensel letters that it includes or, if negated, excludes.
struct Term {
    count: u32,
    letters: String,
    is_negated: bool,
}

impl Term {
    fn fits(&self, ring: u8) -> bool {
        let has_letter = || letters::of_ring(ring).is_some_and(|letter| self.letters.contains(letter));
        ring.count_ones() == self.count && (self.letters.is_empty() || has_letter() != self.is_negated)
    }

    fn notation(&self) -> String {
        format!("{}{}{}", self.count, if self.is_negated { "-" } else { "" }, self.letters)
    }
}

fn terms(scanner: &mut RuleScanner<'_>) -> Parsed<Vec<Term>> {
    let mut terms = vec![];
    while let Some(count) = scanner.take(COUNTS).and_then(|digit| digit.to_digit(10)) {
        let known = letters::of_count(count);
        let is_negated = !known.is_empty() && scanner.take("-").is_some();
        let letters: String = std::iter::from_fn(|| scanner.take(&known)).collect();
        if scanner.peek().is_some_and(|next| letters::ALL.contains(next)) && !known.is_empty()
            || is_negated && letters.is_empty()
        {
            return Err(scanner.unexpected(&format!("one of the letters for {count} neighbours ({known})")));
        }
        terms.push(Term { count, letters, is_negated });
    }
    if scanner.peek().is_none_or(|next| "/_bshv".contains(next)) {
        Ok(terms)
    } else {
        Err(scanner.unexpected("a count from 0 to 8"))
    }
}

/// Returns whether any were skipped.
fn skip_slashes(scanner: &mut RuleScanner<'_>) -> bool {
    std::iter::from_fn(|| scanner.take(SLASHES)).count() > 0
}

/// The terms for a birth, and for survival.
fn both_halves(scanner: &mut RuleScanner<'_>) -> Parsed<[Vec<Term>; 2]> {
    let letter = scanner.take("bs");
    let first = terms(scanner)?;
    let second = match letter {
        None => {
            scanner.take(SLASHES).ok_or_else(|| scanner.unexpected("a slash"))?;
            terms(scanner)?
        }
        Some(letter) => {
            skip_slashes(scanner);
            match scanner.take(if letter == 'b' { "s" } else { "b" }) {
                Some(_) => terms(scanner)?,
                None if scanner.peek().is_none_or(|next| "hv".contains(next)) => vec![],
                None => return Err(scanner.unexpected(if letter == 'b' { "an S" } else { "a B" })),
            }
        }
    };
    Ok(if letter == Some('b') { [first, second] } else { [second, first] })
}

pub fn parse(mut scanner: RuleScanner<'_>) -> Parsed<Lifelike> {
    let [birth, survival] = both_halves(&mut scanner)?;
    let mut states = 2;
    if skip_slashes(&mut scanner) && scanner.peek().is_some() {
        scanner.take("cg");
        states = scanner.number("a number of states", 2..=MAX_STATES as u32)? as usize;
    }
    let (counted, suffix) = match scanner.peek() {
        Some('h') => (HEXAGONAL, "H"),
        Some('v') => (VON_NEUMANN, "V"),
        _ => (MOORE, ""),
    };
    let suits = |term: &Term| counted == MOORE || term.letters.is_empty() && term.count <= counted.count_ones();
    if !birth.iter().chain(&survival).all(suits) {
        let max = counted.count_ones();
        return Err(scanner.unexpected(&format!("its end (with {suffix}, counts are up to {max} and have no letters)")));
    }
    scanner.take("hv");
    scanner.end()?;

    let notation = |terms: &[Term]| terms.iter().map(Term::notation).collect::<String>();
    let name = Lifelike::name_of(&notation(&birth), &notation(&survival), states) + suffix;
    let rule = Lifelike::new(name, states, |cells, is_alive| {
        let ring: u8 = (0..).zip(RING).map(|(place, bit)| u8::from(cells & bit != 0) << place).sum();
        (if is_alive { &survival } else { &birth }).iter().any(|term| term.fits(ring & counted))
    });
    // Give a totalistic rule its canonical name, however it was typed.
    Ok(rule.counts().map_or(rule, |counts| Lifelike::of_counts(counts, states)))
}

/// An elementary (Wolfram) rule. Each new row appears under the last, which stays.
pub fn of_wolfram(mut scanner: RuleScanner<'_>) -> Parsed<Lifelike> {
    scanner.expect("W")?;
    let odd_error = scanner.unexpected("an even number");
    let number = scanner.number("an even number", 0..=254)?;
    scanner.end()?;
    if number % 2 == 1 {
        return Err(odd_error);
    }
    let row_above = |cells: usize| cells >> 6;
    Ok(Lifelike::new(format!("W{number}"), 2, |cells, is_alive| is_alive || number >> row_above(cells) & 1 == 1))
}

/// A MAP rule, which lists each neighbourhood's outcome in base 64.
pub fn of_map(text: &str) -> Parsed<Lifelike> {
    /// For each length of the list in bytes, the mask of the cells that index it.
    const LISTED: [(usize, usize); 3] = [(64, 0b111_111_111), (16, 0b110_111_011), (4, 0b010_111_010)];
    let config = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let with_states = |(list, states): (&str, &str)| {
        let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(list).ok()?;
        let &(_, listed) = LISTED.iter().find(|(length, _)| *length == bytes.len())?;
        Some((bytes, listed, states.parse().ok().filter(|states| (2..=MAX_STATES).contains(states))?))
    };
    // A slash is also a digit of base 64.
    let after_map = &text["MAP".len()..];
    let (bytes, listed, states) = with_states((after_map, "2"))
        .or_else(|| with_states(after_map.rsplit_once('/')?))
        .ok_or_else(|| format!("the rule {} does not have 86, 22 or 6 digits of base 64 after MAP", quoted(text)))?;
    Ok(Lifelike::new(text.to_owned(), states, |cells, _| {
        let bits = (0..9).rev().filter(|bit| listed >> bit & 1 == 1);
        let entry = bits.fold(0, |entry, bit| entry << 1 | cells >> bit & 1);
        bytes[entry / 8] >> (7 - entry % 8) & 1 == 1
    }))
}
