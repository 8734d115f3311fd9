//! Finding all that refers to a sheet or a name: formulas, rules, links, charts, controls and pivot tables.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::vba::VbaProject;

use crate::book::At;
use crate::book::formula::{self, Target};
use crate::book::package::Package;
use crate::book::xml::{self, Step, Tag};
use crate::problem::Result;
use crate::util::guard::guarded;
use crate::util::limits;
use crate::util::threads::{Task, cores, run_tasks};

/// The elements whose text is a formula, outside a sheet's cells.
const FORMULA_ELEMENTS: [&str; 8] =
    ["f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula", "FmlaLink", "FmlaRange"];
/// The attributes that hold a formula: of a control, and of a text box that shows a cell.
const FORMULA_ATTRIBUTES: [&str; 5] = ["fmlaLink", "fmlaRange", "linkedCell", "listFillRange", "textlink"];

pub struct Reference {
    /// The sheet whose own part holds the reference, if any.
    pub sheet: Option<String>,
    pub at: Option<At>,
    /// A description, such as "a formula".
    pub what: &'static str,
    /// Whether the reference is in a cell's formula, which has a stored result.
    pub has_result: bool,
    pub target: Target,
}

/// The first reference of each kind to each target that `is_wanted`, in each part that is not `skipped`.
pub fn find(
    package: &Package,
    skipped: &HashSet<String>,
    is_wanted: &(dyn Fn(&Target) -> bool + Sync),
) -> Result<Vec<Reference>> {
    let sheet_parts: HashSet<String> = package.sheets.iter().map(|sheet| sheet.rel.part.to_lowercase()).collect();
    let mut tasks: Vec<Task<'_, Result<Vec<Reference>>>> = vec![];
    for entry in package.archive.entries() {
        let part = entry.name.to_lowercase();
        if skipped.contains(&part) {
            continue;
        }
        if sheet_parts.contains(&part) {
            let sheet = package.sheets.iter().find(|sheet| sheet.rel.part.to_lowercase() == part);
            let reader = ReferenceParser::new(sheet.map(|sheet| &*sheet.name), "a rule", is_wanted);
            tasks.push(Box::new(move || reader.read(package, &entry.name)));
        } else if let Some(what) = holder(&part) {
            tasks.push(Box::new(move || ReferenceParser::new(None, what, is_wanted).read(package, &entry.name)));
        }
    }
    let found = run_tasks(cores(), tasks).into_iter().collect::<Result<Vec<_>>>()?;
    Ok(found.into_iter().flatten().collect())
}

/// The string literals in a workbook's macros, in lower case. None if it has macros that cannot be read.
pub fn macro_texts(package: &Package) -> Option<Vec<String>> {
    let Some(part) = package.part("vbaProject") else { return Some(vec![]) };
    let bytes = package.archive.read(part, limits::PART_BYTES).ok()?;
    let project = guarded(|| VbaProject::new(&mut Cursor::new(&bytes[..]))).ok()?;
    let mut texts = vec![];
    for module in project.get_module_names() {
        let source = project.get_module(module).ok()?;
        texts.extend(source.lines().flat_map(|line| line.split('"').skip(1).step_by(2)).map(str::to_lowercase));
    }
    Some(texts)
}

/// What a part other than a sheet holds, if it is of a kind that can refer to cells.
fn holder(part: &str) -> Option<&'static str> {
    let kinds = [
        ("workbook.xml.rels", None),
        (".rels", Some("a link")),
        ("chart", Some("a chart")),
        ("pivotcachedefinition", Some("a pivot table")),
        ("tables/", Some("a table")),
        ("ctrlprop", Some("a control")),
        (".vml", Some("a control")),
        ("drawing", Some("a shape")),
    ];
    let is_xml = [".xml", ".rels", ".vml"].iter().any(|ending| part.ends_with(ending));
    kinds.into_iter().find(|(word, _)| is_xml && part.contains(word))?.1
}

struct ReferenceParser<'a> {
    sheet: Option<&'a str>,
    /// What a formula outside a cell belongs to.
    holder: &'static str,
    is_wanted: &'a (dyn Fn(&Target) -> bool + Sync),
    cursor: xml::Cursor,
    is_in_cell: bool,
    formula: Option<String>,
    found: Vec<Reference>,
    known: HashSet<(Target, bool)>,
}

impl<'a> ReferenceParser<'a> {
    fn new(sheet: Option<&'a str>, holder: &'static str, is_wanted: &'a (dyn Fn(&Target) -> bool + Sync)) -> Self {
        let (cursor, known) = Default::default();
        Self { sheet, holder, is_wanted, cursor, is_in_cell: false, formula: None, found: vec![], known }
    }

    fn read(mut self, package: &Package, part: &str) -> Result<Vec<Reference>> {
        let archive = &package.archive;
        let place = archive.place.sheet(self.sheet.unwrap_or_default());
        let walked = xml::walk(archive.stream(part, limits::SHEET_BYTES)?, &place, |step| {
            self.handle(step);
            Ok(())
        });
        // Excel's old drawings are often not well formed, and only a sheet that cannot be read is cause to stop.
        if self.sheet.is_some() {
            walked?;
        }
        Ok(self.found)
    }

    fn handle(&mut self, step: Step<'_>) {
        match step {
            Step::Open(tag) => self.open(tag),
            Step::Text(text) => {
                if let Some(formula) = &mut self.formula {
                    *formula += text;
                }
            }
            Step::Close("c") => self.is_in_cell = false,
            Step::Close(_) => match self.formula.take() {
                Some(formula) if self.is_in_cell => self.add("a formula", Some(self.cursor.at()), &formula),
                Some(formula) => self.add(self.holder, None, &formula),
                None => {}
            },
        }
    }

    fn open(&mut self, tag: Tag<'_>) {
        self.cursor.follow(tag);
        let text = |name| tag.get(name).unwrap_or_default();
        match tag.name() {
            "c" => self.is_in_cell = true,
            "row" | "v" | "is" | "t" => {}
            "hyperlink" => {
                let at = text("ref").split(':').next().and_then(At::parse);
                self.add("a link", at, &text("location"));
            }
            // One end of a colour scale or a data bar.
            "cfvo" => self.add(self.holder, None, &text("val")),
            "Relationship" => {
                if let Some(location) = text("Target").strip_prefix('#') {
                    self.add("a link", None, &location.replace("%20", " "));
                }
            }
            "worksheetSource" | "dataRef" | "rangeSet" if tag.get("id").is_none() => {
                let source = format!("'{}'!A1,{}", text("sheet").replace('\'', "''"), text("name"));
                self.add(self.holder, None, &source);
            }
            name if FORMULA_ELEMENTS.contains(&name) => self.formula = Some(String::new()),
            _ => {
                for formula in FORMULA_ATTRIBUTES.iter().filter_map(|name| tag.get(name)) {
                    self.add("a control", None, &formula);
                }
            }
        }
    }

    fn add(&mut self, what: &'static str, at: Option<At>, formula: &str) {
        let has_result = self.is_in_cell;
        for target in formula::targets(formula) {
            if (self.is_wanted)(&target) && self.known.insert((target.clone(), has_result)) {
                self.found.push(Reference { sheet: self.sheet.map(str::to_owned), at, what, has_result, target });
            }
        }
    }
}
