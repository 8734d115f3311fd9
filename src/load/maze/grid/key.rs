//! A key beside a map, which says in words where the start and the exit are.

use super::census::{Census, Symbol};
use crate::book::{Cell, Sheet};
use crate::engine::maze::level::Kind;

const START_WORDS: [&str; 7] = ["start", "starting", "begin", "entrance", "entry", "player", "spawn"];
const EXIT_WORDS: [&str; 6] = ["exit", "end", "ending", "finish", "goal", "target"];
/// A longer text is a sentence that only mentions the start.
const MAX_WORDS: usize = 3;
/// A marker may be a patch of 3×3, and a colour on more cells than that is a wall or a path.
const MAX_MARKER: usize = 9;
/// Column offsets from a caption to its sample. A cell in between is blank, or has a sign such as `=`.
const SAMPLE_PLACES: [i32; 5] = [0, -1, 1, -2, 2];
const MAX_CAPTIONS: usize = 16;

pub fn kind_in(text: &str) -> Option<Kind> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let has = |known: &[&str]| words.len() <= MAX_WORDS && words.iter().any(|word| known.contains(word));
    match (has(&START_WORDS), has(&EXIT_WORDS)) {
        (true, false) => Some(Kind::Start),
        (false, true) => Some(Kind::Exit),
        _ => None,
    }
}

/// The indices of the symbols that a key names as start and exit, unless the map has standard ones.
pub fn read(census: &Census, sheet: &Sheet) -> Vec<(usize, Kind)> {
    let kinds: Vec<Option<Kind>> = sheet.texts().map(kind_in).collect();
    if kinds.iter().all(Option::is_none) {
        return vec![];
    }
    let beside = sheet.cells().filter(|cell| !census.rect.contains(cell.at));
    let captions: Vec<(Cell, Kind)> =
        beside.filter_map(|cell| Some((cell, kinds[cell.text as usize]?))).take(MAX_CAPTIONS).collect();
    let entries_with = |across: i32| -> Vec<(usize, Kind)> {
        let entry = |&(caption, kind): &(Cell, Kind)| {
            let sample = sheet.beside(caption.at, 0, across).filter(|cell| !census.rect.contains(cell.at))?;
            Some((marker_like(census, sample, if across == 0 { "" } else { sheet.text(sample) })?, kind))
        };
        captions.iter().filter_map(entry).collect()
    };
    // All the samples of a key are on one side of their captions.
    let entries = SAMPLE_PLACES.into_iter().rev().map(entries_with).max_by_key(Vec::len).unwrap_or_default();
    let first_of = |wanted: Kind| entries.iter().copied().find(|&(_, kind)| kind == wanted && !has_own(census, kind));
    [Kind::Start, Kind::Exit].into_iter().filter_map(first_of).collect()
}

/// The only rare symbol with the sample's `text`, or with its fill if `text` is empty.
fn marker_like(census: &Census, sample: Cell, text: &str) -> Option<usize> {
    let is_like = |symbol: &Symbol| match text {
        "" => sample.paint().is_some() && symbol.paint == sample.paint(),
        _ => symbol.text.eq_ignore_ascii_case(text),
    };
    let mut alike = census.symbols.iter().enumerate().filter(|(_, symbol)| is_like(symbol));
    let (number, symbol) = alike.next()?;
    let is_one_patch = symbol.count <= MAX_MARKER && symbol.joined + 1 >= symbol.count;
    (is_one_patch && alike.next().is_none()).then_some(number)
}

fn has_own(census: &Census, kind: Kind) -> bool {
    let means_it = |symbol: &Symbol| Kind::of_letter(&symbol.text).or(Kind::of_word(&symbol.text)) == Some(kind);
    census.symbols.iter().any(|symbol| symbol.count == 1 && means_it(symbol))
}
