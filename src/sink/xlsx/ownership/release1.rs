//! What release 1 wrote. Its marks cover only values and whether a cell is filled, so the rest of one of its ordinary
//! sheets is judged by what that release could have put there.

use super::chart;
use super::colours;
use super::digest;
use super::inventory::{Facet, Inventory, Rule, Tally};
use super::looks::Looks;
use crate::book::package::{DefinedName, Package};
use crate::book::{Rect, Sheet};
use crate::pixel::Rgb;
use crate::sink::xlsx::formula::{self, Target};

/// The sheets that people look at and type in, each with the names that it may come with.
const NAMES: [(&str, &[&str]); 3] = [
    ("Play", &["Screen", "Status", "Keys", "Map", "Board", "Generation", "Seed"]),
    ("Flipbook", &["Screen", "Status", "Frame"]),
    ("Art", &["Textures"]),
];
/// A cell to type in, a map, and a Life board.
const STAGE_FILLS: [Rgb; 3] = [Rgb::hex(0xFFF4B0), Rgb::hex(0xF4F0E4), Rgb::hex(0x14223F)];
const STAGE_BORDERS: [Rgb; 3] = [Rgb::hex(0xD1A62A), Rgb::hex(0xC8C8C8), Rgb::hex(0x1D335C)];
const HEADING_FILL: Rgb = Rgb::hex(0x3B3A44);
const INKS: [Rgb; 3] = [Rgb::BLACK, Rgb::WHITE, Rgb::hex(0xB54A32)];
/// Of the chart on `Population`, less its ranges and its scales.
const CHART_CHOICES: [&str; 6] =
    ["scatterChart", "title Live cells", "title Generation", "tx Alive", "spPr 4A7D37 2.25 solid", "majorGridlines l"];
/// The chart does not say that it lacks these, so in some workbooks a program takes it to have them.
const UNSAID_CHOICES: [&str; 2] = ["smooth", "delete"];

pub fn page_digest(sheet: &Sheet) -> u64 {
    let spell_value = |text: &str| match text.parse::<f64>() {
        Ok(number) if text.contains('.') => format!("{number:.9e}"),
        _ => text.to_owned(),
    };
    digest::of_page_spelt(sheet, gist, spell_value)
}

/// A formula without spaces, quotes, brackets, case, and the digits of fractions.
fn gist(formula: &str) -> String {
    let bare = without_exponents(formula).replace([' ', '\'', '(', ')'], "").to_uppercase();
    bare.split('.').map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

/// The release wrote every number out in full, and programs shorten the smallest to the likes of `1E-018`.
fn without_exponents(formula: &str) -> String {
    let mut result = formula.to_owned();
    for token in formula::tokens(formula) {
        if let formula::Token::Number(number) = token {
            let short = format!("{number:E}");
            let Some((digits, exponent)) = short.split_once("E-") else { continue };
            for width in [3, 2] {
                result = result.replace(&format!("{digits}E-{exponent:0>width$}"), &number.to_string());
            }
        }
    }
    result
}

/// The sheet that a name was written for, if the release could have written that name.
pub fn sheet_of_name(name: &DefinedName) -> Option<&'static str> {
    let targets = formula::targets(&name.formula);
    let fits = |(sheet, names): &&(&str, &[&str])| {
        names.contains(&&*name.name) && targets.contains(&Target::Sheet(sheet.to_lowercase()))
    };
    NAMES.iter().find(fits).map(|(sheet, _)| *sheet)
}

/// An ordinary sheet that the release marked.
pub struct Page<'a> {
    pub name: &'a str,
    pub package: &'a Package,
    pub inventory: &'a Inventory,
    pub looks: &'a Looks,
}

impl Page<'_> {
    /// Whether the release could have written all that the sheet has of a facet.
    pub fn could_have(&self, facet: Facet, tally: &Tally) -> bool {
        let is_stage = self.name == "Play" || self.name == "Flipbook";
        match facet {
            Facet::Fills if is_stage => self.has_only(tally, &STAGE_FILLS),
            Facet::Fills => self.has_only(tally, &[HEADING_FILL]),
            Facet::Borders => is_stage && self.has_only(tally, &STAGE_BORDERS),
            Facet::Lettering => self.has_only(tally, &[&INKS[..], &self.looks.default_inks].concat()),
            Facet::Conditions => self.inventory.rules.iter().all(|rule| self.could_have_rule(rule)),
            Facet::Charts => self.name == "Population" && self.has_our_chart(),
            Facet::ChartScales => self.has_our_scales(),
            _ => false,
        }
    }

    fn has_only(&self, tally: &Tally, written: &[Rgb]) -> bool {
        let found = tally.colours();
        let originals = colours::originals(&found, written, &self.looks.blur_targets);
        found.iter().all(|colour| written.contains(colour) || originals[0].contains_key(colour))
    }

    /// Its rules colour the cells of a name by their value, or when they are not blank.
    fn could_have_rule(&self, rule: &Rule) -> bool {
        let is_usual = matches!(&*rule.operator, "equal" | "between") || rule.formula.contains("TRIM(");
        let [range] = rule.ranges[..] else { return false };
        let is_named = |name: &DefinedName| {
            let cells = name.formula.rsplit_once('!').and_then(|(_, cells)| Rect::parse(cells));
            sheet_of_name(name) == Some(self.name) && cells.is_some_and(|cells| cells.first == range.first)
        };
        let is_sector_block = self.name == "MAP1" && self.inventory.rules.len() == 1;
        is_usual && (is_sector_block || self.package.names.iter().any(is_named))
    }

    fn choices(&self) -> impl Iterator<Item = &str> {
        self.inventory.chart_choices.iter().map(String::as_str)
    }

    fn has_our_chart(&self) -> bool {
        let is_our_range =
            |choice: &str| choice.starts_with("xVal POPULATION!$A$2") || choice.starts_with("yVal POPULATION!$B$2");
        let is_left_out =
            |choice: &str| is_our_range(choice) || chart::is_scale(choice) || UNSAID_CHOICES.contains(&choice);
        let rest: Vec<&str> = self.choices().filter(|choice| !is_left_out(choice)).collect();
        rest.len() == CHART_CHOICES.len() && rest.iter().all(|choice| CHART_CHOICES.contains(choice))
    }

    /// Both axes start at 0, and the generations end with the run's last.
    fn has_our_scales(&self) -> bool {
        let mut scales = self.choices().filter(|choice| chart::is_scale(choice));
        scales.all(|scale| scale == "min b 0" || scale == "min l 0" || scale.starts_with("max b "))
    }
}
