//! Recognising the sheets and names that we wrote, and detecting later edits to them.

mod chart;
mod colours;
pub mod digest;
pub mod inventory;
pub mod marks;
mod merges;
mod properties;
pub mod styles;

use std::cell::OnceCell;
use std::collections::BTreeMap;

pub use digest::{FrameDigest, half_points};
pub use marks::command_of;
pub use properties::workbook_edit;

use crate::book::formula;
use crate::book::package::{DefinedName, Package};
use crate::book::rich_text::{RichTexts, Run, Script};
use crate::book::{At, Book, Sheet};
use crate::pixel::Rgb;
use crate::problem::Result;
use crate::util::random::{mix, text_hash};
use inventory::{Facet, Inventory, Tally};
use marks::{Key, Marks};
use styles::StyleTable;

/// The format of the marks that we write.
pub const VERSION: u64 = 3;

/// A digest of sheets, each a name and its part's CRC, and of the CRCs of the styles and the shared strings.
/// While it matches, those parts are byte for byte as we wrote them.
pub fn checksum<'a>(sheets: impl Iterator<Item = (&'a str, u32)>, styles_crc: u32, strings_crc: u32) -> u64 {
    let start = mix(u64::from(styles_crc) << 32 | u64::from(strings_crc));
    sheets.fold(start, |checksum, (name, crc)| mix(checksum ^ text_hash(name)).wrapping_add(crc.into()))
}

/// What a later run needs to resume from a frame of Life.
#[derive(Clone)]
pub struct LifeRun {
    /// With any surface, as in `B2/S:T20,20`.
    pub rule: String,
    /// The number of the first frame that crops live cells.
    pub first_cropped: Option<u64>,
}

/// A change that a user made to a sheet.
pub struct UserEdit {
    /// What changed, such as "borders".
    pub what: &'static str,
    pub at: Option<At>,
}

const VALUES: UserEdit = UserEdit { what: "values or fills", at: None };

/// Version 1 marks cannot tell a save from an edit.
pub const SAVED_SINCE_VERSION_1: &str =
    "this sheet is from sheetcast 0.1 and has been saved since, so it may hold your work";

pub enum Owner {
    User,
    Us,
    /// We wrote the sheet, and the user has edited it since.
    UsThenUser(UserEdit),
}

/// The fill that a sheet's conditional formats give to each small whole number, as those of a screen do.
pub fn fills_by_number(package: &Package, sheet: &str) -> Result<BTreeMap<u8, Rgb>> {
    let Some(entry) = package.sheets.iter().find(|entry| entry.name == sheet) else { return Ok(BTreeMap::new()) };
    let rules = Inventory::of_sheet(package, &entry.rel.part, &StyleTable::read(package)?)?.rules;
    let equalities = rules.into_iter().filter(|rule| rule.operator == "equal");
    Ok(equalities.filter_map(|rule| Some((rule.formula.parse().ok()?, rule.fill?))).collect())
}

/// The marks in a workbook.
pub struct Ownership {
    package: Package,
    by_command: BTreeMap<String, Marks>,
    checksum: u64,
    styles: OnceCell<Result<StyleTable>>,
    rich_texts: OnceCell<Result<RichTexts>>,
}

impl Ownership {
    pub fn of(package: &Package) -> Self {
        let mut by_command: BTreeMap<String, Marks> = BTreeMap::new();
        for name in &package.names {
            if let Some(command) = command_of(&name.name) {
                by_command.entry(command.to_owned()).or_default().read(name);
            }
        }
        let crc_of_kind = |kind| package.crc(package.part(kind).unwrap_or_default());
        let checksum = checksum(package.sheet_crcs(), crc_of_kind("styles"), crc_of_kind("sharedStrings"));
        Self { package: package.clone(), by_command, checksum, styles: OnceCell::new(), rich_texts: OnceCell::new() }
    }

    /// The marks of `command`, or with none of every command.
    fn marks(&self, command: Option<&str>) -> impl Iterator<Item = &Marks> {
        let chosen = self.by_command.iter().filter(move |(own, _)| command.is_none_or(|command| command == *own));
        chosen.map(|(_, marks)| marks)
    }

    /// Whether we ever wrote a sheet of this name.
    pub fn has(&self, sheet: &str) -> bool {
        self.marks(None).any(|marks| marks.get(Key::Sheet(sheet)).is_some())
    }

    /// The delay of one of our frames, if the marks record it.
    pub fn delay_ms(&self, sheet: &str) -> Option<f64> {
        let marks = self.marks(None).find(|marks| marks.get(Key::Sheet(sheet)).is_some())?;
        let delay_us = marks.get(Key::Delay(sheet)).or(marks.get(Key::DefaultDelay))?;
        (delay_us > 0).then(|| delay_us as f64 / 1000.0)
    }

    /// The run that made one of our frames of Life, if the marks say.
    pub fn life_run(&self, sheet: &str) -> Option<LifeRun> {
        let marks = self.marks(None).find(|marks| marks.get(Key::Sheet(sheet)).is_some())?;
        Some(LifeRun { rule: marks.text(Key::LifeRule)?, first_cropped: marks.get(Key::FirstCropped) })
    }

    /// The sheets that are byte for byte as we wrote them, and so hold no formula of the user's.
    pub fn untouched_sheets(&self) -> Vec<&str> {
        let mut untouched = vec![];
        for marks in self.marks(None) {
            let own = || self.package.sheet_crcs().filter(|(name, _)| marks.get(Key::Sheet(name)).is_some());
            if marks.get(Key::OwnChecksum) == Some(checksum(own(), 0, 0)) {
                untouched.extend(own().map(|(name, _)| name));
            }
        }
        untouched
    }

    /// Whether a name is unchanged since `command`, or with none any command, defined it.
    pub fn has_name(&self, name: &DefinedName, command: Option<&str>) -> bool {
        if let Some(marked) = command_of(&name.name) {
            return command.is_none_or(|command| command == marked);
        }
        let defined_it = |marks: &Marks| match marks.version() {
            // Version 1 marked no names. Until the file is saved again, a name that refers to our sheets is ours.
            1 => {
                let targets = formula::targets(&name.formula);
                let mut own = self.package.sheets.iter().filter(|sheet| marks.get(Key::Sheet(&sheet.name)).is_some());
                marks.get(Key::FileChecksum) == Some(self.checksum)
                    && own.any(|sheet| targets.contains(&formula::Target::Sheet(sheet.name.to_lowercase())))
            }
            _ => marks.get(Key::Name(&name.name)) == Some(text_hash(&formula::canonical(&name.formula))),
        };
        name.sheet.is_none() && self.marks(command).any(defined_it)
    }

    /// Who owns the sheet at `position`. If a command is given, only that command's sheets count as ours.
    pub fn owner(&self, book: &Book, position: usize, command: Option<&str>) -> Result<Owner> {
        let name = &self.package.sheets[position].name;
        let mut owner = Owner::User;
        for marks in self.marks(command).filter(|marks| marks.get(Key::Sheet(name)).is_some()) {
            match self.edit_since(book, position, marks)? {
                Some(edit) => owner = Owner::UsThenUser(edit),
                None => return Ok(Owner::Us),
            }
        }
        Ok(owner)
    }

    /// Any content or formatting on the sheet at `position`.
    pub fn any_edit(&self, book: &Book, position: usize) -> Result<Option<UserEdit>> {
        let Some(sheet) = book.read_once(position)? else { return Ok(Some(UserEdit { what: "charts", at: None })) };
        if let Some(cell) = sheet.cells().next() {
            return Ok(Some(UserEdit { at: Some(cell.at), ..VALUES }));
        }
        Ok(first_edit(&self.inventory(position)?, |_, _| false))
    }

    fn styles(&self) -> Result<&StyleTable> {
        self.styles.get_or_init(|| StyleTable::read(&self.package)).as_ref().map_err(Clone::clone)
    }

    fn inventory(&self, position: usize) -> Result<Inventory> {
        Inventory::of_sheet(&self.package, &self.package.sheets[position].rel.part, self.styles()?)
    }

    /// The first edit found on a sheet since `marks` were written.
    fn edit_since(&self, book: &Book, position: usize, marks: &Marks) -> Result<Option<UserEdit>> {
        let entry = &self.package.sheets[position];
        let is_unchanged = marks.get(Key::FileChecksum) == Some(self.checksum);
        if marks.version() == 1 {
            return Ok((!is_unchanged).then_some(UserEdit { what: SAVED_SINCE_VERSION_1, at: None }));
        }
        if is_unchanged {
            // The checksum does not cover charts and pictures.
            let linked = Inventory::of_linked_parts(&self.package, &entry.rel.part, &StyleTable::default())?;
            return Ok(self.format_edit(&entry.name, &linked, marks, &StyleTable::default()));
        }
        let Some(sheet) = book.read_once(position)? else { return Ok(Some(VALUES)) };
        // Earlier marks do not say which numbers we wrote as text.
        if marks.version() >= 3 && marks.get(Key::NumbersAsText(&entry.name)) != digest::of_numbers_as_text(&sheet) {
            return Ok(Some(VALUES));
        }
        if is_the_frame(&sheet, &entry.name, marks) {
            // A frame's digest covers its fills, and its fonts never show.
            let is_ours = |facet, _: &Tally| facet == Facet::Fills || facet == Facet::TextFormat;
            return Ok(first_edit(&self.inventory(position)?, is_ours));
        }
        if marks.get(Key::Sheet(&entry.name)) != Some(digest::of_worksheet(&sheet, &[])) {
            return Ok(Some(VALUES));
        }
        if let Some(at) = self.first_mixed_text(&entry.rel.part)? {
            return Ok(Some(UserEdit { what: Facet::TextFormat.words(), at: Some(at) }));
        }
        let (inventory, styles) = (self.inventory(position)?, self.styles()?);
        let edit = self.format_edit(&entry.name, &inventory, marks, styles);
        if edit.is_none() || inventory.merged.is_empty() {
            return Ok(edit);
        }
        let restored = Inventory::of_restored_sheet(&self.package, &entry.rel.part, styles, &inventory.merged)?;
        Ok(self.format_edit(&entry.name, &restored, marks, styles))
    }

    /// The first cell with mixed fonts. We write no such text.
    fn first_mixed_text(&self, part: &str) -> Result<Option<At>> {
        let is_mixed =
            |runs: &[Run]| runs.iter().any(|run| run.script != Script::Plain || run.emphasis != runs[0].emphasis);
        let rich_texts =
            self.rich_texts.get_or_init(|| RichTexts::read(&self.package)).as_ref().map_err(Clone::clone)?;
        Ok(rich_texts.of_sheet(&self.package, part, |runs| is_mixed(runs).then_some(()))?.into_keys().next())
    }

    fn format_edit(&self, name: &str, inventory: &Inventory, marks: &Marks, styles: &StyleTable) -> Option<UserEdit> {
        let is_ours = |facet, tally: &Tally| {
            let originals =
                colours::originals(&tally.colours(), &marks.worksheet_colours(facet), &styles.lossy_colours);
            originals.iter().any(|pairing| marks.get(Key::Facet(name, facet)) == Some(tally.digest(pairing)))
        };
        // We may have written part of this facet, so its first cell need not be the edited one.
        first_edit(inventory, is_ours).map(|edit| UserEdit { at: None, ..edit })
    }
}

fn is_the_frame(sheet: &Sheet, name: &str, marks: &Marks) -> bool {
    let claimed = marks.get(Key::Sheet(name));
    let colour_of = |number| marks.colour(Key::FrameColour(number));
    // With no fill, an ordinary sheet has the digest that a frame would.
    let has_fills = sheet.cells().any(|cell| cell.fill.is_some());
    has_fills && (claimed == Some(digest::of_frame(sheet)) || claimed == digest::of_quantised_frame(sheet, colour_of))
}

/// The first facet of a sheet that is not ours. A missing facet, such as a chart that a program dropped, is no loss.
fn first_edit(inventory: &Inventory, is_ours: impl Fn(Facet, &Tally) -> bool) -> Option<UserEdit> {
    let (facet, tally) = inventory.tallies.iter().find(|(facet, tally)| !is_ours(**facet, tally))?;
    Some(UserEdit { what: facet.words(), at: tally.first })
}
