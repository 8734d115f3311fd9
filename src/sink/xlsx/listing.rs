//! The workbook part's lists of sheets and names, and all that counts sheets by position.

use std::collections::HashSet;
use std::fmt::Write;

use super::edits::{Edits, escaped, prefixed};
use super::marks;
use super::splice::{NewName, Splice};
use crate::book::xml::{self, Node};
use crate::problem::Result;

/// The workbook part after a splice. `link_id` gives the relationship of each new sheet.
pub fn workbook(splice: &Splice, link_id: impl Fn(usize) -> String) -> Result<String> {
    let text = splice.base.archive.text(&splice.base.workbook)?;
    let document = xml::parse(&text, splice.place())?;
    let (root, mut edits) = (document.root_element(), Edits::new(&text));
    let list = xml::child(root, "sheets").ok_or_else(|| splice.place().damaged("it lists no sheets"))?;
    let added = prefixed(list, &new_sheets(splice, list, link_id));
    let sheets: Vec<Node<'_, '_>> = xml::items(root, "sheets").collect();
    match sheets.get(splice.insertion_point()) {
        Some(first_to_go) => edits.insert(first_to_go.range().start, added),
        None => edits.append(list, &added),
    }
    splice.dropped.iter().for_each(|&position| edits.remove(sheets[position]));

    for view in xml::items(root, "bookViews") {
        for name in ["activeTab", "firstSheet"] {
            if let Some(old) = xml::parsed(view, name) {
                edits.set_attribute(view, name, moved(splice, old).unwrap_or(splice.insertion_point()));
            }
        }
    }
    if xml::child(root, "bookViews").is_none() && !splice.sheets.is_empty() {
        // Our sheets' views refer to the first of these.
        edits.insert(list.range().start, prefixed(root, "<bookViews><workbookView/></bookViews>"));
    }
    edit_names(splice, root, &mut edits);
    Ok(edits.finish())
}

/// Where the sheet at `old` will be; none if it goes.
fn moved(splice: &Splice, old: usize) -> Option<usize> {
    let added = if old >= splice.insertion_point() { splice.sheets.len() } else { 0 };
    (!splice.dropped.contains(&old)).then(|| old - splice.dropped.range(..old).count() + added)
}

fn new_sheets(splice: &Splice, list: Node<'_, '_>, link_id: impl Fn(usize) -> String) -> String {
    let kept = splice.base.sheets.iter().enumerate().filter(|(position, _)| !splice.dropped.contains(position));
    let first_id = kept.map(|(_, sheet)| sheet.id as usize).max().unwrap_or(0) + 1;
    let namespace = splice.link_namespace();
    let link = match list.lookup_prefix(&namespace) {
        Some(prefix) => format!("{prefix}:id"),
        None => format!("xmlns:r=\"{namespace}\" r:id"),
    };
    let mut xml = String::new();
    for (index, sheet) in splice.sheets.iter().enumerate() {
        let (name, state) = (escaped(&sheet.name), if sheet.hidden { " state=\"hidden\"" } else { "" });
        // Writing to a string cannot fail.
        let _ =
            write!(xml, r#"<sheet name="{name}" sheetId="{}"{state} {link}="{}"/>"#, first_id + index, link_id(index));
    }
    xml
}

fn edit_names(splice: &Splice, root: Node<'_, '_>, edits: &mut Edits<'_>) {
    let gone: Vec<&str> = splice.dropped.iter().map(|&position| &*splice.base.sheets[position].name).collect();
    let global: HashSet<String> =
        splice.names.iter().filter(|new| new.sheet.is_none()).map(|new| new.name.to_lowercase()).collect();
    let mut removed = vec![];
    for (node, name) in xml::items(root, "definedNames").zip(&splice.base.names) {
        let is_replaced = global.contains(&name.name.to_lowercase());
        let is_old_mark = splice.command.is_some() && marks::command_of(&name.name) == splice.command;
        let is_orphan = || {
            gone.iter().any(|sheet| {
                super::host::refers_to(&name.formula, sheet) && !splice.sheets.iter().any(|new| new.name == *sheet)
            })
        };
        match name.sheet.map(|old| (old, moved(splice, old))) {
            Some((old, Some(new))) if old != new => edits.set_attribute(node, "localSheetId", new),
            Some((_, None)) => removed.push(node),
            None if is_replaced || is_old_mark || is_orphan() => removed.push(node),
            _ => {}
        }
    }
    let element = |NewName { name, sheet, formula, hidden }: &NewName| {
        let local =
            sheet.map(|index| format!(" localSheetId=\"{}\"", splice.insertion_point() + index)).unwrap_or_default();
        let (hidden, formula) =
            (if *hidden { " hidden=\"1\"" } else { "" }, quick_xml::escape::partial_escape(formula));
        format!("<definedName name=\"{}\"{local}{hidden}>{formula}</definedName>", escaped(name))
    };
    let added: String = splice.names.iter().map(element).collect();
    match xml::child(root, "definedNames") {
        // The list may not be empty.
        Some(list) if added.is_empty() && removed.len() == splice.base.names.len() => edits.remove(list),
        Some(list) => {
            removed.into_iter().for_each(|node| edits.remove(node));
            edits.append(list, &prefixed(list, &added));
        }
        None if added.is_empty() => {}
        None => {
            let earlier = ["sheets", "functionGroups", "externalReferences"];
            edits.insert_after(root, &earlier, &prefixed(root, &format!("<definedNames>{added}</definedNames>")));
        }
    }
}
