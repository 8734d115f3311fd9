//! `--symbol-meanings`, which pins the guessed meanings so that later edits to the map cannot change them.

use super::census::{Census, Symbol};
use super::meanings::Meanings;
use crate::engine::maze::level::Kind;
use crate::load::reading::Summary;
use crate::pixel::Rgb;
use crate::settings::Role;

const KINDS: [(Role, Kind); 4] =
    [(Role::Wall, Kind::Wall), (Role::Floor, Kind::Floor), (Role::Start, Kind::Start), (Role::Exit, Kind::Exit)];

/// An unfilled blank cell is spelt as white.
fn spelling(symbol: &Symbol) -> String {
    if symbol.text.is_empty() { symbol.paint.unwrap_or(Rgb::WHITE).to_string() } else { symbol.text.clone() }
}

/// The index and kind of each symbol that `meanings` names.
pub fn named_in(meanings: &[(String, Role)], census: &Census) -> Vec<(usize, Kind)> {
    let kind_of = |symbol: &Symbol| {
        let own = spelling(symbol);
        let names_it = |item: &str| item == own || symbol.text.is_empty() && item.eq_ignore_ascii_case(&own);
        let (_, role) = meanings.iter().find(|(item, _)| names_it(item))?;
        KINDS.iter().find(|(own, _)| own == role).map(|&(_, kind)| kind)
    };
    census.symbols.iter().enumerate().filter_map(|(number, symbol)| Some((number, kind_of(symbol)?))).collect()
}

/// Records each symbol whose kind depends on a guess.
pub fn note_guessed(census: &Census, unguessed: &Meanings<'_>, summary: &mut Summary) {
    for (number, symbol) in census.symbols.iter().enumerate() {
        let role = KINDS.iter().find(|&&(_, kind)| kind == symbol.meaning.kind && kind != unguessed.kind(number));
        if let Some(&(role, _)) = role {
            summary.add_meaning(spelling(symbol), role);
        }
    }
}
