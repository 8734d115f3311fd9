//! Reading any table, from a workbook or from text, into sparse cells that keep their addresses.

mod address;
pub mod archive;
mod blank_cells;
pub mod borders;
pub mod budget;
mod colours;
mod components;
mod conditions;
pub mod contents;
mod dense;
#[cfg(feature = "page")]
pub mod editing;
pub mod fills;
pub mod formula;
mod lines;
pub mod model;
mod naming;
mod number_format;
mod ods;
pub mod package;
mod parts;
pub mod rich_text;
mod sheet;
pub mod table;
pub mod text;
mod xls;
mod xlsb;
mod xlsx;
mod xlsx_borders;
pub mod xml;

use std::collections::BTreeMap;
use std::sync::OnceLock;

pub use crate::util::numbers::{number, whole_number};
pub use address::{At, Rect, SHEET_COLS, SHEET_ROWS, column_letters};
pub use budget::{Budget, Cost};
pub use components::{Block, components};
pub use naming::Naming;
pub use number_format::NumberFormat;
pub use sheet::{Cell, Omission, Origin, Sheet, SheetBuilder, TextId};

use crate::pixel::Palette;
use crate::problem::{Fault, Place, Problem, Result, message, quoted};
use archive::Archive;
use borders::Borders;
use contents::Contents;
use package::Package;
use rich_text::RichTexts;
use xlsx::Xlsx;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Xlsx,
    Xlsb,
    Xls,
    Ods,
    Text,
    Cub,
}

/// A workbook, or a text file as a workbook of one sheet. Sheets of an xlsx are read lazily.
pub struct Book {
    pub place: Place,
    pub format: Format,
    /// The workbook's indexed palette, if it is not Excel's default.
    pub custom_palette: Option<Palette>,
    pub budget: Budget,
    /// An xls or xlsb file has a superscript or subscript font, and we do not read which text uses it.
    pub has_unread_scripts: bool,
    xlsx: Option<Xlsx>,
    slots: Vec<Slot>,
}

struct Slot {
    name: String,
    /// The index among the package's sheets, which include chart sheets.
    position: usize,
    hidden: bool,
    /// The sheet is our output, not something that the user drew.
    is_output: bool,
    sheet: OnceLock<Sheet>,
}

pub const ZIP_START: &[u8] = b"PK\x03\x04";
/// The signature of an xls file, and of any workbook with a password.
const COMPOUND_FILE_START: &[u8] = b"\xD0\xCF\x11\xE0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_START) || bytes.starts_with(COMPOUND_FILE_START)
}

fn password_problem(place: &Place) -> Problem {
    let help = "open it with the password, and save a copy without one";
    place.problem(Fault::Password, "the workbook is protected by a password", help)
}

/// Whether two sheet names are the same to a user.
pub fn same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

impl Book {
    /// Opens a workbook of any format, detected from its content.
    pub fn open(contents: impl Into<Contents>, place: &Place) -> Result<Self> {
        let contents = contents.into();
        let budget = Budget::for_file(contents.length());
        Self::open_within(contents, &budget, place)
    }

    /// As [`open`](Self::open), with a given budget, for bytes that may have been decompressed from a smaller file.
    pub fn open_within(contents: impl Into<Contents>, budget: &Budget, place: &Place) -> Result<Self> {
        let contents = contents.into();
        if let Contents::InMemory(bytes) = &contents
            && bytes.starts_with(COMPOUND_FILE_START)
        {
            return xls::read(bytes, budget, place);
        }
        if !contents.is_workbook() {
            return Err(place.problem(Fault::Unreadable, "this is not a workbook", "give an xlsx or xlsm file"));
        }
        let archive = Archive::open(contents, place)?;
        if archive.entry("mimetype").is_some() {
            return Ok(Self::of_sheets(ods::read(&archive, budget)?, Format::Ods, budget, place));
        }
        parts::check_sizes(&archive, budget)?;
        let workbook_part = Package::main_part(&archive)?;
        if workbook_part.ends_with(".bin") {
            return xlsb::read(&archive, &workbook_part, budget);
        }
        let xlsx = Xlsx::open(Package::open(archive)?, budget)?;
        let worksheets = xlsx.package.sheets.iter().enumerate().filter(|(_, entry)| entry.rel.kind == "worksheet");
        let slots = worksheets
            .map(|(position, entry)| Slot {
                name: entry.name.clone(),
                position,
                hidden: !entry.is_visible(),
                is_output: false,
                sheet: OnceLock::new(),
            })
            .collect();
        let custom_palette = xlsx.fills.colours.custom_palette();
        Ok(Self { custom_palette, xlsx: Some(xlsx), slots, ..Self::of_sheets(vec![], Format::Xlsx, budget, place) })
    }

    pub fn of_sheets(sheets: Vec<Sheet>, format: Format, budget: &Budget, place: &Place) -> Self {
        let slot = |(position, sheet): (usize, Sheet)| Slot {
            name: sheet.name().unwrap_or_default().to_owned(),
            position,
            hidden: false,
            is_output: false,
            sheet: sheet.into(),
        };
        Self {
            place: place.clone(),
            format,
            custom_palette: None,
            budget: budget.clone(),
            has_unread_scripts: false,
            xlsx: None,
            slots: sheets.into_iter().enumerate().map(slot).collect(),
        }
    }

    pub fn package(&self) -> Option<&Package> {
        self.xlsx.as_ref().map(|xlsx| &xlsx.package)
    }

    /// The names of the worksheets, the visible ones first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let with = |hidden: bool| self.slots.iter().filter(move |slot| slot.hidden == hidden).map(|slot| &*slot.name);
        with(false).chain(with(true))
    }

    /// Flags the sheets that a search for a map or board should skip.
    pub fn mark_outputs(&mut self, is_result: impl Fn(&str) -> bool) {
        for slot in &mut self.slots {
            slot.is_output = is_result(&slot.name);
        }
    }

    /// Whether our marks say that we wrote a sheet.
    pub fn is_ours(&self, name: &str) -> bool {
        self.slot(name).is_some_and(|slot| slot.is_output)
    }

    pub fn is_output(&self, name: &str) -> bool {
        Naming::of_sheet(name).is_some() || self.is_ours(name)
    }

    /// Whether any sheet of an xlsx may have a formula. Searching the XML is far quicker than parsing it.
    #[cfg(feature = "page")]
    pub fn has_formulas(&self) -> bool {
        let Some(package) = self.package() else { return false };
        package.sheets.iter().filter(|sheet| Naming::of_sheet(&sheet.name).is_none()).any(|sheet| {
            let text = package.archive.text(&sheet.rel.part).unwrap_or_default();
            text.contains("</f>") || text.contains(":f>")
        })
    }

    /// The readable sheets that have one of these lower-case words in their names.
    pub fn sheets_named_with(&self, words: &[&str]) -> impl Iterator<Item = &Sheet> {
        let names = self.names().filter(|name| words.iter().any(|word| name.to_lowercase().contains(word)));
        names.filter_map(|name| self.sheet(name).ok())
    }

    pub fn has(&self, name: &str) -> bool {
        self.slot(name).is_some()
    }

    fn slot(&self, name: &str) -> Option<&Slot> {
        let exact = self.slots.iter().find(|slot| slot.name == name);
        exact.or_else(|| self.slots.iter().find(|slot| same_name(&slot.name, name)))
    }

    /// The sheet of this name, whatever its case, if there is one.
    pub fn find(&self, name: &str) -> Result<Option<&Sheet>> {
        let Some(slot) = self.slot(name) else { return Ok(None) };
        if let (None, Some(xlsx)) = (slot.sheet.get(), &self.xlsx) {
            let sheet = xlsx.sheet(slot.position)?;
            return Ok(Some(slot.sheet.get_or_init(|| sheet)));
        }
        Ok(slot.sheet.get())
    }

    /// The sheet of this name. A text file has one sheet, which matches any name.
    pub fn sheet(&self, name: &str) -> Result<&Sheet> {
        let name = if matches!(self.format, Format::Text | Format::Cub) { "" } else { name };
        self.find(name)?.ok_or_else(|| {
            const MAX_LISTED: usize = 12;
            let more = self.names().nth(MAX_LISTED).map(|_| "…");
            let names: Vec<&str> = self.names().take(MAX_LISTED).chain(more).collect();
            let help = message!("give `sheet` one of: {}", names.join(", "));
            self.place.wrong(format!("there is no sheet {}", quoted(name)), help)
        })
    }

    /// Reads an xlsx sheet without caching it, for a pass over many sheets.
    pub fn read_once(&self, position: usize) -> Result<Option<Sheet>> {
        let worksheet = self.xlsx.as_ref().filter(|xlsx| xlsx.package.sheets[position].rel.kind == "worksheet");
        worksheet.map(|xlsx| xlsx.sheet(position)).transpose()
    }

    /// Notes on what was not read of the sheets so far: huge merged ranges, and stray cells.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let sheets = self.slots.iter().filter_map(|slot| Some((Place::default().sheet(&slot.name), slot.sheet.get()?)));
        sheets.flat_map(|(place, sheet)| {
            let ranges = &sheet.oversized_merges;
            let on_merges = ranges.first().map(|first| {
                let others =
                    if ranges.len() > 1 { format!(", as of {} more", ranges.len() - 1) } else { String::new() };
                format!("the merged range {} is huge, so only its first cell is read{others}", place.cell(first))
            });
            let on_strays = sheet.first_stray.map(|first| {
                let first = place.cell(first);
                format!("the cells from {first} on are far below the rest, and are not read; in an xlsx they are")
            });
            on_merges.into_iter().chain(on_strays)
        })
    }

    /// The text of each cell that has a superscript or subscript, such as `x²`.
    pub fn scripted_texts(&self, sheet: &Sheet) -> Result<BTreeMap<At, String>> {
        let Some((package, slot)) = self.package().zip(sheet.name().and_then(|name| self.slot(name))) else {
            return Ok(sheet.scripted_texts.clone());
        };
        RichTexts::read(package)?.of_sheet(package, &package.sheets[slot.position].rel.part, rich_text::with_scripts)
    }

    /// A sheet's borders. None if it has borders that cannot be read.
    pub fn borders<'a>(&self, sheet: &'a Sheet) -> Option<&'a Borders> {
        let read = || match &self.xlsx {
            Some(xlsx) if sheet.cells_with_borders > 0 => {
                let cells = xlsx_borders::read(xlsx, sheet.name()?)?;
                // umya finds nothing in Strict files, and piles cells that have no address onto one.
                (cells.len() * 2 > sheet.cells_with_borders).then(|| Borders::of(&cells))
            }
            _ => Some(Borders::of(&sheet.bordered_ranges)),
        };
        sheet.borders.get_or_init(read).as_ref()
    }
}
