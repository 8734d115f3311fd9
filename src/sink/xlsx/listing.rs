//! Editing the workbook part: its sheets, its defined names and every index of a sheet.

use super::edits::{Edits, escaped, prefixed};
use super::rewrite::RELATIONSHIPS_NAMESPACE;
use super::splice::Splice;
use crate::book::package::DefinedName;
use crate::book::package::Visibility;
use crate::book::xml::{self, Node};
use crate::ownership::command_of;
use crate::problem::Result;

/// The most sheets that Office's schema allows. A later sheet cannot be active, or have a name such as a print area.
pub const OFFICE_SHEETS: usize = 32_767;
const LAST_NAMED_POSITION: usize = OFFICE_SHEETS - 1;
/// What the schema puts before the protection, before the names, and before the settings for calculation.
const BEFORE_PROTECTION: [&str; 2] = ["fileVersion", "workbookPr"];
const BEFORE_NAMES: [&str; 3] = ["sheets", "functionGroups", "externalReferences"];
const BEFORE_CALCULATION: [&str; 4] = ["sheets", "functionGroups", "externalReferences", "definedNames"];

/// The workbook part after a splice. `rel_id` gives the relationship of each new sheet.
pub fn workbook(splice: &Splice, rel_id: impl Fn(usize) -> String) -> Result<String> {
    let text = splice.base.archive.text(&splice.base.workbook)?;
    let document = xml::parse(&text, splice.place())?;
    let root = document.root_element();
    let mut edits = Edits::new(&document);
    let list = xml::child(root, "sheets").ok_or_else(|| splice.place().damaged("it lists no sheets"))?;
    // LibreOffice offers to unhide even a very hidden sheet, unless the structure is locked. A user's own is left alone.
    if splice.is_our_base() && splice.sheets.iter().any(|sheet| sheet.visibility == Visibility::VeryHidden) {
        edits.insert_child(root, &BEFORE_PROTECTION, r#"<workbookProtection lockStructure="1"/>"#);
    }
    edit_views(splice, root, list, &mut edits);
    edit_sheets(splice, list, &prefixed(list, &new_sheets(splice, list, rel_id)), &mut edits);
    edit_names(splice, root, &mut edits)?;
    if splice.asks_for_recalculation {
        match xml::child(root, "calcPr") {
            Some(settings) => edits.set_attribute(settings, "fullCalcOnLoad", 1),
            None => edits.insert_child(root, &BEFORE_CALCULATION, &prefixed(root, r#"<calcPr fullCalcOnLoad="1"/>"#)),
        }
    }
    splice.edited(edits)
}

/// The new position of the sheet at `old`; none if it is dropped.
fn moved(splice: &Splice, old: usize) -> Option<usize> {
    let added = if old >= splice.insertion_point() { splice.sheets.len() } else { 0 };
    (!splice.dropped.contains(&old)).then(|| old - splice.dropped.range(..old).count() + added)
}

fn edit_views(splice: &Splice, root: Node<'_, '_>, sheets: Node<'_, '_>, edits: &mut Edits<'_>) {
    for view in xml::items(root, "bookViews") {
        for name in ["activeTab", "firstSheet"] {
            if let Some(old) = xml::parsed(view, name) {
                let new = moved(splice, old).unwrap_or(splice.insertion_point());
                let last = (splice.kept_sheets().count() + splice.sheets.len()).saturating_sub(1);
                edits.set_attribute(view, name, new.min(last).min(LAST_NAMED_POSITION));
            }
        }
    }
    if splice.sheets.is_empty() {
        return;
    }
    // Our sheets' views refer to the workbook's first.
    match xml::child(root, "bookViews") {
        None => edits.insert_before(sheets, &prefixed(root, "<bookViews><workbookView/></bookViews>")),
        Some(views) if views.first_element_child().is_none() => {
            edits.append(views, &prefixed(views, "<workbookView/>"));
        }
        Some(_) => {}
    }
}

fn edit_sheets(splice: &Splice, list: Node<'_, '_>, added: &str, edits: &mut Edits<'_>) {
    let sheets: Vec<Node<'_, '_>> = list.children().filter(Node::is_element).collect();
    edits.insert_into(list, sheets.get(splice.insertion_point()).copied(), added);
    for &position in &splice.dropped {
        edits.remove(sheets[position]);
    }
    if let Some((position, name)) = &splice.renamed {
        edits.set_attribute(sheets[*position], "name", name);
    }
}

fn new_sheets(splice: &Splice, list: Node<'_, '_>, rel_id: impl Fn(usize) -> String) -> String {
    let first_id = splice.kept_sheets().map(|sheet| sheet.id as usize).max().unwrap_or(0) + 1;
    let namespace = splice.conformance.namespace(RELATIONSHIPS_NAMESPACE);
    let link = match list.lookup_prefix(&namespace) {
        Some(prefix) => format!("{prefix}:id"),
        None => format!("xmlns:r=\"{namespace}\" r:id"),
    };
    let mut xml = String::new();
    for (index, sheet) in splice.sheets.iter().enumerate() {
        let name = escaped(&sheet.name);
        let state = match sheet.visibility {
            Visibility::Visible => "",
            Visibility::Hidden => " state=\"hidden\"",
            Visibility::VeryHidden => " state=\"veryHidden\"",
        };
        xml += &format!(r#"<sheet name="{name}" sheetId="{}"{state} {link}="{}"/>"#, first_id + index, rel_id(index));
    }
    xml
}

fn edit_names(splice: &Splice, root: Node<'_, '_>, edits: &mut Edits<'_>) -> Result<()> {
    let added: String = splice.names.iter().filter_map(|name| new_name(splice, name)).collect();
    let Some(list) = xml::child(root, "definedNames") else {
        if !added.is_empty() {
            edits.insert_child(root, &BEFORE_NAMES, &prefixed(root, &format!("<definedNames>{added}</definedNames>")));
        }
        return Ok(());
    };
    if splice.sheets.is_empty() && splice.dropped_names.is_empty() && added.is_empty() && splice.dropped.is_empty() {
        return Ok(());
    }
    // The list may not be empty.
    if added.is_empty() && splice.dropped_names.len() == splice.base.names.len() {
        edits.remove(list);
        return Ok(());
    }
    for (index, (node, name)) in xml::items(root, "definedNames").zip(&splice.base.names).enumerate() {
        if splice.dropped_names.contains(&index) {
            edits.remove(node);
            continue;
        }
        match name.sheet.and_then(|old| moved(splice, old)).filter(|&new| Some(new) != name.sheet) {
            Some(new) if new > LAST_NAMED_POSITION => {
                let what =
                    format!("with these sheets before it, the position of the sheet with the name {}", name.name);
                return Err(splice.place().too_large(what, OFFICE_SHEETS, "write fewer with `every`"));
            }
            Some(new) => edits.set_attribute(node, "localSheetId", new),
            None => {}
        }
    }
    edits.append(list, &prefixed(list, &added));
    Ok(())
}

/// None for the print area of a sheet past [`LAST_NAMED_POSITION`].
fn new_name(splice: &Splice, DefinedName { name, sheet, formula }: &DefinedName) -> Option<String> {
    let local = match sheet.map(|index| splice.insertion_point() + index) {
        Some(position) if position > LAST_NAMED_POSITION => return None,
        Some(position) => format!(" localSheetId=\"{position}\""),
        None => String::new(),
    };
    let is_of_marks = command_of(name).is_some();
    let hidden = if is_of_marks { " hidden=\"1\"" } else { "" };
    let formula = quick_xml::escape::partial_escape(formula);
    Some(format!("<definedName name=\"{}\"{local}{hidden}>{formula}</definedName>", escaped(name)))
}
