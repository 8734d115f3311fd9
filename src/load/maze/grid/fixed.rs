//! `--symbol-meanings`, which pins the guessed meanings so that later edits to the map cannot change them.

use super::census::{Census, Symbol};
use super::meanings::Meanings;
use crate::book::Sheet;
use crate::engine::maze::level::Kind;
use crate::load::options::SymbolOptions;
use crate::load::reading::Summary;
use crate::pixel::Rgb;
use crate::settings::Role;

const KINDS: [(Role, Kind); 4] =
    [(Role::Wall, Kind::Wall), (Role::Floor, Kind::Floor), (Role::Start, Kind::Start), (Role::Exit, Kind::Exit)];

/// Two spellings: a text on its fill, as in `1 on #FF0000`, and the text alone. A blank cell is spelt as its fill, and
/// no fill as white.
fn spellings(symbol: &Symbol) -> [String; 2] {
    let fill = symbol.paint.unwrap_or(Rgb::WHITE).to_string();
    if symbol.text.is_empty() {
        [fill.clone(), fill]
    } else {
        [format!("{} on {fill}", symbol.text), symbol.text.clone()]
    }
}

/// The index and kind of each symbol that `--symbol-meanings` names.
pub fn named_in(named: &SymbolOptions, census: &Census, sheet: &Sheet) -> Vec<(usize, Kind)> {
    let meanings: Vec<(&str, Role)> = named.meanings_on(sheet).collect();
    let kind_of = |symbol: &Symbol| {
        let is_alike = |item: &str, own: &str| item == own || symbol.text.is_empty() && item.eq_ignore_ascii_case(own);
        let (_, role) =
            spellings(symbol).iter().find_map(|own| meanings.iter().find(|(item, _)| is_alike(item, own)))?;
        KINDS.iter().find(|(own, _)| own == role).map(|&(_, kind)| kind)
    };
    census.symbols.iter().enumerate().filter_map(|(number, symbol)| Some((number, kind_of(symbol)?))).collect()
}

/// The text, the fill and the kind of each symbol that `--symbol-meanings` names for a sheet.
#[cfg(feature = "page")]
pub fn fixed_symbols<'a>(
    named: &'a SymbolOptions,
    sheet: &'a Sheet,
    book: &'a crate::book::Book,
) -> impl Iterator<Item = (&'a str, Option<Rgb>, Kind)> {
    use crate::load::drawing::as_paint;
    let names_a_sheet = |item: &str| item.rsplit_once('!').is_some_and(|(name, _)| book.has(name.trim_matches('\'')));
    named.meanings_on(sheet).filter(move |(item, _)| !names_a_sheet(item)).filter_map(|(item, role)| {
        let on_fill = item.rsplit_once(" on ").and_then(|(text, fill)| Some((text, Some(as_paint(fill)?))));
        let (text, fill) = on_fill.or(as_paint(item).map(|fill| ("", Some(fill)))).unwrap_or((item, None));
        let (_, kind) = KINDS.into_iter().find(|&(own, _)| own == role)?;
        Some((text, fill.filter(|&fill| fill != Rgb::WHITE), kind))
    })
}

/// Records each symbol whose kind depends on a guess.
pub fn note_guessed(census: &Census, unguessed: &Meanings<'_>, sheet: &Sheet, summary: &mut Summary) {
    for (number, symbol) in census.symbols.iter().enumerate() {
        let role = KINDS.iter().find(|&&(_, kind)| kind == symbol.meaning.kind && kind != unguessed.kind(number));
        if let Some(&(role, _)) = role {
            let differs = |other: &Symbol| other.text == symbol.text && other.meaning.kind != symbol.meaning.kind;
            let [on_fill, alone] = spellings(symbol);
            summary.add_meaning(sheet, if census.symbols.iter().any(differs) { on_fill } else { alone }, role);
        }
    }
}
