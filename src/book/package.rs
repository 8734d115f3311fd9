//! The parts of an xlsx file, found by following its relationships.

use super::archive::Archive;
use super::xml;
use crate::problem::{Fault, Result};

/// A relationship from one part to another inside the package.
#[derive(Clone, Default)]
pub struct Relationship {
    pub id: String,
    /// The last word of its type: `worksheet`, `styles`, ….
    pub kind: String,
    pub part: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Visible,
    Hidden,
    /// It is also left out of the menu that unhides sheets.
    VeryHidden,
}

#[derive(Clone)]
pub struct SheetEntry {
    pub name: String,
    pub id: u32,
    pub rel: Relationship,
    pub visibility: Visibility,
}

impl SheetEntry {
    pub fn is_visible(&self) -> bool {
        self.visibility == Visibility::Visible
    }
}

#[derive(Clone)]
pub struct DefinedName {
    pub name: String,
    /// The position of the sheet that the name is local to.
    pub sheet: Option<usize>,
    pub formula: String,
}

impl DefinedName {
    /// Whether programs define this name automatically, as they do a print area.
    pub fn is_built_in(&self) -> bool {
        self.name.starts_with("_xl")
    }
}

#[derive(Clone)]
pub struct Package {
    pub archive: Archive,
    /// The name of the workbook part, and the namespace that it is in.
    pub workbook: String,
    pub namespace: String,
    pub rels: Vec<Relationship>,
    pub sheets: Vec<SheetEntry>,
    pub names: Vec<DefinedName>,
    /// Whether adding, moving and deleting sheets is turned off.
    pub is_structure_locked: bool,
    /// Whether the file comes straight from a library that calculates no formulas, such as XlsxWriter.
    pub is_uncalculated: bool,
}

impl Package {
    /// The name of a package's workbook part.
    pub fn main_part(archive: &Archive) -> Result<String> {
        let main = rels(archive, "")?.into_iter().find(|rel| rel.kind == "officeDocument");
        main.map(|rel| rel.part).ok_or_else(|| not_a_workbook(archive))
    }

    pub fn open(archive: Archive) -> Result<Self> {
        let workbook = Self::main_part(&archive)?;
        let text = archive.text(&workbook)?;
        let document = xml::parse(&text, &archive.place)?;
        let root = document.root_element();
        if root.tag_name().name() != "workbook" {
            return Err(not_a_workbook(&archive));
        }
        let rels = rels(&archive, &workbook)?;
        let by_id: std::collections::HashMap<&str, &Relationship> = rels.iter().map(|rel| (&*rel.id, rel)).collect();
        let sheets = xml::items(root, "sheets").map(|sheet| {
            let name = xml::attribute(sheet, "name").unwrap_or_default().to_owned();
            // Old macro modules are listed as sheets, with no part behind them.
            let rel = xml::attribute(sheet, "id").and_then(|id| by_id.get(id).copied()).cloned().unwrap_or_default();
            let visibility = match xml::attribute(sheet, "state") {
                None | Some("visible") => Visibility::Visible,
                Some("veryHidden") => Visibility::VeryHidden,
                Some(_) => Visibility::Hidden,
            };
            SheetEntry { name, id: xml::parsed(sheet, "sheetId").unwrap_or(0), rel, visibility }
        });
        let names = xml::items(root, "definedNames").map(|name| DefinedName {
            name: xml::attribute(name, "name").unwrap_or_default().to_owned(),
            sheet: xml::parsed(name, "localSheetId"),
            formula: name.text().unwrap_or_default().to_owned(),
        });
        let sheets = sheets.collect();
        let names = names.collect();
        let namespace = root.tag_name().namespace().unwrap_or_default().to_owned();
        let is_structure_locked = xml::has_any_set(root, "workbookProtection", &["lockStructure"]);
        // Those libraries all claim this version of Excel, and ask for a calculation. A spreadsheet's save changes both.
        let calculation = |name| xml::attribute(xml::child(root, "calcPr")?, name);
        let is_uncalculated = calculation("calcId") == Some("124519") && calculation("fullCalcOnLoad") == Some("1");
        Ok(Self { archive, workbook, namespace, rels, sheets, names, is_structure_locked, is_uncalculated })
    }

    /// The zip CRC of a part; 0 if the part is missing.
    pub fn crc(&self, part: &str) -> u32 {
        self.archive.entry(part).map_or(0, |entry| entry.crc)
    }

    /// Each sheet's name, and the CRC of its part.
    pub fn sheet_crcs(&self) -> impl Iterator<Item = (&str, u32)> {
        self.sheets.iter().map(|sheet| (&*sheet.name, self.crc(&sheet.rel.part)))
    }

    /// The workbook's part of this kind, such as `styles`, if it has one.
    pub fn part(&self, kind: &str) -> Option<&str> {
        part_of_kind(&self.archive, &self.rels, kind)
    }
}

/// The first existing part of this kind among `rels`.
pub fn part_of_kind<'a>(archive: &Archive, rels: &'a [Relationship], kind: &str) -> Option<&'a str> {
    rels.iter().find(|rel| rel.kind == kind && archive.entry(&rel.part).is_some()).map(|rel| &*rel.part)
}

fn not_a_workbook(archive: &Archive) -> crate::problem::Problem {
    let help = "give an xlsx, xlsm, xlsb, xls, ods or CSV file";
    archive.place.problem(Fault::Unreadable, "this is a zip file, but not a workbook", help)
}

/// The folder of a part, ending in a slash unless it is the root.
pub fn folder(part: &str) -> &str {
    &part[..part.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The part that lists the relationships of `part`.
pub fn rels_part(part: &str) -> String {
    format!("{}_rels/{}.rels", folder(part), &part[folder(part).len()..])
}

/// The internal relationships of `part`, or of the package root for "".
pub fn rels(archive: &Archive, part: &str) -> Result<Vec<Relationship>> {
    if archive.entry(&rels_part(part)).is_none() {
        return Ok(vec![]);
    }
    let text = archive.text(&rels_part(part))?;
    let document = xml::parse(&text, &archive.place)?;
    let inside = xml::children(document.root_element(), "Relationship")
        .filter(|rel| xml::attribute(*rel, "TargetMode") != Some("External"));
    let rel = |node| {
        let get = |name| xml::attribute(node, name).unwrap_or_default();
        let kind = get("Type").rsplit('/').next().unwrap_or_default().to_owned();
        let target = resolve(folder(part), get("Target"));
        let part = if archive.entry(&target).is_some() { target } else { target.replace("%20", " ") };
        Relationship { id: get("Id").to_owned(), kind, part }
    };
    Ok(inside.map(rel).collect())
}

fn resolve(folder: &str, target: &str) -> String {
    let path = if target.starts_with('/') { target.to_owned() } else { format!("{folder}{target}") };
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
