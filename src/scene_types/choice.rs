//! Choosing the input's sheet and kind, by how well each scene type explains each sheet.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::loaded::SceneKind;
use crate::book::{Book, Origin, Rect, Sheet, same_name};
use crate::engine::life::automata::changes;
use crate::load::Reading;
use crate::load::candidates::{Candidate, Detector, Fit, asks_for_life, is_reserved};
use crate::load::evidence::{Flags, choice_of};
use crate::load::life::has_changes;
use crate::load::maze::map_of_heights;
use crate::problem::{Fault, Result, message};
use crate::settings::InputKind;

/// Auxiliary sheets have these names, but a user's map may too.
const SIDE_SHEETS: [&str; 7] = ["ROOMS", "CUTOUTS", "KEY", "PLAN", "THINGS", "SPRITES", "Population"];
/// A search of a workbook reads no more sheets than this.
const MAX_SHEETS_SEARCHED: usize = 64;
/// From this many cells a side, a drawing is large enough to be a workbook's main content.
const FULL_SIDE: usize = 8;

struct SheetCandidate<'a> {
    sheet: &'a Sheet,
    candidate: Candidate,
}

/// Sorts by fit. Among sheets that fit alike, a full drawing that is typed comes before a sample or a working copy,
/// and the picture with the most paint before the others.
fn best_first(mut found: Vec<SheetCandidate<'_>>) -> Vec<SheetCandidate<'_>> {
    found.sort_by_cached_key(|SheetCandidate { sheet, candidate }| {
        let is_side_sheet = SIDE_SHEETS.iter().any(|side| same_name(side, sheet.name().unwrap_or_default()));
        let is_typed = sheet.cells().filter(|cell| cell.origin == Origin::Formula).count() * 2 <= sheet.cell_count();
        let is_full = candidate.range.is_none_or(|range| range.shorter_side() >= FULL_SIDE);
        let is_alone = candidate.range.is_none_or(|range| sheet.cells().all(|cell| range.contains(cell.at)));
        let paint =
            (candidate.kind == InputKind::Picture).then(|| sheet.cells().filter(|cell| cell.shown.is_some()).count());
        Reverse((candidate.fit, paint.is_none(), paint, is_full, is_typed, is_alone, !is_side_sheet))
    });
    found
}

/// Sets `reading.sheet`, and returns the input's kind.
pub fn choose(kinds: &[SceneKind], forced_kind: Option<InputKind>, reading: &mut Reading<'_>) -> Result<InputKind> {
    let Reading { book, options, .. } = *reading;
    let is_allowed = |kind: &&SceneKind| forced_kind.is_none_or(|forced_kind| kind.input_kinds.contains(&forced_kind));
    let kinds: Vec<&SceneKind> = kinds.iter().filter(is_allowed).collect();
    let named: Vec<(&str, InputKind)> = match &options.input.sheet {
        Some(_) => vec![],
        None => kinds
            .iter()
            .filter_map(|kind| Some(((kind.default_sheet)(book, options, forced_kind)?, kind.input_kinds[0])))
            .collect(),
    };
    let mut names: Vec<&str> = named.iter().map(|&(name, _)| name).collect();
    match &options.input.sheet {
        Some(name) => names.push(name),
        None => names.extend(other_sheets(book).filter(|name| !named.iter().any(|(own, _)| same_name(own, name)))),
    }

    let mut found = vec![];
    for (position, &name) in names.iter().enumerate().take(MAX_SHEETS_SEARCHED) {
        found.extend(candidates(&kinds, book.sheet(name)?, forced_kind, reading));
        // A sure picture does not end the search, since art may be on any number of sheets.
        let is_sure =
            |found: &SheetCandidate<'_>| found.candidate.fit >= Fit::Sure && found.candidate.kind != InputKind::Picture;
        if position < named.len() && found.iter().any(is_sure) {
            break;
        }
    }
    let found = if found.len() > 1 { best_first(found) } else { found };
    let Some(best) = found.first() else {
        // Nothing is drawn, and the reader of the likeliest kind will say what is missing.
        reading.sheet = names.first().map(|name| book.sheet(name)).transpose()?;
        let unnamed = if asks_for_life(book, options) { InputKind::Life } else { InputKind::Grid };
        return Ok(forced_kind.or(named.first().map(|&(_, kind)| kind)).unwrap_or(unnamed));
    };
    reading.sheet = Some(best.sheet);
    let is_asked_for = forced_kind.is_some() || asks_for_life(book, options) || options.input.implies_map;
    let is_usual = named
        .iter()
        .any(|&(name, kind)| kind == best.candidate.kind && same_name(name, best.sheet.name().unwrap_or_default()));
    if best.candidate.fit == Fit::Possible && !is_asked_for && !is_usual {
        let cause = "nothing here is plainly a map, a Life board or a picture";
        let help =
            message!("to read it all the same, ") + choice_of(found.iter().map(|other| flags_for(other, &found)));
        return Err(best.sheet.place().problem(Fault::Ambiguous, cause, help));
    }
    reading.summary.evidence = best.candidate.reason.to_owned();
    suggest_others(&found, !is_asked_for && !is_usual && best.candidate.fit < Fit::Named, reading);
    Ok(best.candidate.kind)
}

/// Whether a workbook has paint, and no sheet whose name or setting says that it is something else.
pub fn may_be_art(kinds: &[SceneKind], reading: &Reading<'_>) -> bool {
    let Reading { book, options, .. } = *reading;
    let is_named_otherwise = kinds.iter().any(|kind| (kind.default_sheet)(book, options, None).is_some());
    let has_paint = |name: &str| book.sheet(name).is_ok_and(|sheet| sheet.cells().any(|cell| cell.paint().is_some()));
    match &options.input.sheet {
        _ if options.input.implies_map || is_named_otherwise => false,
        Some(name) => has_paint(name),
        None => other_sheets(book).take(MAX_SHEETS_SEARCHED).any(has_paint),
    }
}

/// The user's own sheets; failing those, an exported sheet, and then any reserved one but `CONFIG`.
fn other_sheets(book: &Book) -> impl Iterator<Item = &str> {
    let mut names: Vec<&str> = book
        .names()
        .filter(|name| !is_reserved(name) && !book.is_output(name) && map_of_heights(book, name).is_none())
        .filter(|name| !(same_name(name, changes::SHEET) && has_changes(book)))
        .collect();
    if names.iter().all(|name| SIDE_SHEETS.iter().any(|side| same_name(side, name))) {
        let ours = book.names().filter(|name| book.is_output(name) && !name.to_lowercase().ends_with("population"));
        names.extend(ours.last());
    }
    if names.is_empty() {
        names.extend(book.names().filter(|name| !same_name(name, "CONFIG")));
    }
    names.into_iter()
}

fn candidates<'a>(
    kinds: &[&SceneKind],
    sheet: &'a Sheet,
    forced_kind: Option<InputKind>,
    reading: &Reading<'_>,
) -> Vec<SheetCandidate<'a>> {
    let expanded = OnceCell::new();
    let detector = Detector::new(reading.book, reading.options, sheet, forced_kind, &expanded);
    let mut candidates = vec![];
    for kind in kinds {
        candidates.extend((kind.candidates)(&detector));
        if candidates.iter().any(|candidate| candidate.fit >= Fit::Sure) {
            break;
        }
    }
    candidates.into_iter().map(|candidate| SheetCandidate { sheet, candidate }).collect()
}

/// Suggests the other readings of a workbook whose chosen sheet is ambiguous.
pub fn suggest_other_sheets(kinds: &[SceneKind], reading: &mut Reading<'_>) {
    const MAX_SUGGESTED: usize = 3;
    let (book, tried) = (reading.book, reading.sheet.and_then(Sheet::name));
    if reading.sheet.is_some_and(|sheet| sheet.cells().any(|cell| cell.paint().is_some())) {
        reading.suggest("the paint may be a picture", Flags::one("as", InputKind::Picture));
    }
    let kinds: Vec<&SceneKind> = kinds.iter().collect();
    let names = other_sheets(book).filter(|&name| Some(name) != tried).take(MAX_SHEETS_SEARCHED);
    let best_on = |sheet| best_first(candidates(&kinds, sheet, None, reading)).into_iter().next();
    let found = best_first(names.filter_map(|name| book.sheet(name).ok()).filter_map(best_on).collect());
    for other in found.iter().filter(|other| other.candidate.fit >= Fit::Likely).take(MAX_SUGGESTED) {
        let (Some(range), Some(name)) = (other.candidate.range, other.sheet.name()) else { continue };
        reading.suggest(describe(other, range), Flags::one("sheet", name));
    }
}

fn kind_name(kind: InputKind) -> &'static str {
    match kind {
        InputKind::Grid => "a map",
        InputKind::Segments => "a map of thin walls",
        InputKind::Life => "a Life board",
        InputKind::Tiles => "a tile world",
        InputKind::Picture => "a picture",
        InputKind::Match => "the match game",
    }
}

fn describe(found: &SheetCandidate<'_>, range: Rect) -> String {
    format!("{} may be {}", found.sheet.reference(range), kind_name(found.candidate.kind))
}

/// The flags that select one of the candidates that were `found`.
fn flags_for(wanted: &SheetCandidate<'_>, found: &[SheetCandidate<'_>]) -> Flags {
    let is_on_other_sheet = |other: &SheetCandidate<'_>| other.sheet.name() != wanted.sheet.name();
    let kind = Flags::one("as", wanted.candidate.kind);
    match wanted.sheet.name().filter(|_| found.iter().any(is_on_other_sheet)) {
        Some(name) => kind.with("sheet", name),
        None => kind,
    }
}

/// Suggests the best rival of each kind. `is_guess` is set if nothing asked for the winning kind.
fn suggest_others(found: &[SheetCandidate<'_>], is_guess: bool, reading: &mut Reading<'_>) {
    let best = &found[0];
    let taken = best.candidate.kind;
    if is_guess && matches!(taken, InputKind::Life | InputKind::Picture) {
        let what = format!("took it for {}, but it may be a map", kind_name(taken));
        reading.suggest(what, Flags::one("as", InputKind::Grid));
    }
    let is_rival = |other: &&SheetCandidate<'_>| match other.sheet.name() == best.sheet.name() {
        true => is_guess && other.candidate.kind != InputKind::Grid,
        false => best.candidate.fit < Fit::Named && other.candidate.fit >= Fit::Likely,
    };
    let mut suggested_kinds = vec![];
    for other in found[1..].iter().filter(is_rival) {
        let kind = other.candidate.kind;
        let Some(range) = other.candidate.range.filter(|_| !suggested_kinds.contains(&kind)) else { continue };
        suggested_kinds.push(kind);
        let flags = match other.sheet.name().filter(|_| reading.options.input.kind == Some(kind)) {
            Some(name) => Flags::one("sheet", name),
            None => flags_for(other, found),
        };
        reading.suggest(describe(other, range), flags);
    }
}
