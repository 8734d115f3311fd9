//! What every reader is given, and where it leaves what it found.

use crate::book::{Allowance, Book, Rect, Sheet};
use crate::pixel::Palette;
use crate::problem::{Findings, Result};
use crate::settings::{InputFormat, Settings};

/// What a scene is read from, and where its reader leaves what it found.
pub struct Reading<'a> {
    pub book: &'a Book,
    pub settings: &'a Settings,
    /// The palette that `--palette` names, unless that is `auto`.
    pub palette: Option<&'a Palette>,
    pub findings: &'a mut Findings,
    pub summary: &'a mut Summary,
}

/// What `check` tells of an input.
#[derive(Debug, Default)]
pub struct Summary {
    pub kind: Option<crate::settings::InputKind>,
    pub format: Option<InputFormat>,
    /// What the file may ask for.
    pub allowance: Allowance,
    /// The `level` setting chose the sheet that was looked at first.
    pub is_level_chosen: bool,
    pub has_monsters: bool,
    pub sheet: Option<String>,
    pub range: Option<Rect>,
    pub facts: Vec<(&'static str, Fact)>,
}

#[derive(Debug)]
pub enum Fact {
    Count(u64),
    Text(String),
}

impl Summary {
    pub fn found(&mut self, sheet: &Sheet, range: Rect) {
        self.sheet = sheet.name().map(str::to_owned);
        self.range = Some(range);
    }

    pub fn count(&mut self, name: &'static str, count: usize) {
        self.facts.push((name, Fact::Count(count as u64)));
    }

    pub fn tell(&mut self, name: &'static str, text: impl ToString) {
        self.facts.push((name, Fact::Text(text.to_string())));
    }
}

const HELPER_SHEETS: [&str; 10] =
    ["KEY", "PLAN", "CONFIG", "LEGEND", "PALETTE", "TEXTURES", "MOVES", "THINGS", "SPRITES", "Population"];
/// A search of a workbook reads no more sheets than this.
const MOST_SHEETS_SEARCHED: usize = 64;

/// The sheets to look on: the one asked for, or the first that has one of the `usual` names, or else all but our
/// helpers and frames.
pub fn candidates<'a>(book: &'a Book, settings: &Settings, usual: &[&str]) -> Result<Vec<&'a Sheet>> {
    if let Some(name) = settings.sheet.as_deref().or(usual.iter().copied().find(|name| book.has(name))) {
        return Ok(vec![book.sheet(name)?]);
    }
    let is_helper = |name: &&str| HELPER_SHEETS.iter().any(|helper| crate::book::same_name(helper, name));
    let mut names: Vec<&str> = book.names().filter(|name| !is_helper(name) && !book.is_aside(name)).collect();
    if names.is_empty() {
        names.extend(book.names().filter(|name| !is_helper(name)).last());
    }
    names.into_iter().take(MOST_SHEETS_SEARCHED).map(|name| book.sheet(name)).collect()
}

/// A range as a message names it: with its sheet, if the file has sheets.
pub fn named_range(sheet: &Sheet, range: impl std::fmt::Display) -> String {
    crate::problem::Place::default().sheet(sheet.name().unwrap_or_default()).cell(range).to_string()
}
