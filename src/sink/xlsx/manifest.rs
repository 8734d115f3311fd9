//! Editing the workbook's relationships and the package's content types.

use std::collections::HashSet;

use super::edits::{Edits, escaped, prefixed};
use super::rewrite::RELATIONSHIPS_NAMESPACE;
use super::splice::Splice;
use crate::book::package;
use crate::book::xml;
use crate::problem::Result;

pub const CONTENT_TYPES: &str = "[Content_Types].xml";
const SHEET_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml";
/// Excel gives these parts their type by their extension, and not one by one.
const TYPES_BY_EXTENSION: [(&str, &str); 3] = [
    ("png", "image/png"),
    ("rels", "application/vnd.openxmlformats-package.relationships+xml"),
    ("vml", "application/vnd.openxmlformats-officedocument.vmlDrawing"),
];

/// A relationship from the workbook to a new part.
pub struct NewRel {
    pub kind: &'static str,
    /// Relative to the workbook's folder.
    pub target: String,
}

/// The workbook's relationships, less those to the parts that are `removed`, and with `new` ones.
pub fn rels(
    splice: &Splice,
    new: &[NewRel],
    id: impl Fn(usize) -> String,
    removed: &HashSet<String>,
) -> Result<String> {
    let text = splice.base.archive.text(&package::rels_part(&splice.base.workbook))?;
    let document = xml::parse(&text, splice.place())?;
    let root = document.root_element();
    let mut edits = Edits::new(&document);
    let dead = splice.base.rels.iter().filter(|rel| removed.contains(&rel.part.to_lowercase()));
    let dead: HashSet<&str> = dead.map(|rel| &*rel.id).collect();
    for rel in root.children().filter(|rel| xml::attribute(*rel, "Id").is_some_and(|id| dead.contains(id))) {
        edits.remove(rel);
    }
    let namespace = splice.conformance.namespace(RELATIONSHIPS_NAMESPACE);
    let mut added = String::new();
    for (index, NewRel { kind, target }) in new.iter().enumerate() {
        added += &format!(r#"<Relationship Id="{}" Type="{namespace}/{kind}" Target="{target}"/>"#, id(index));
    }
    edits.append(root, &prefixed(root, &added));
    splice.edited(edits)
}

/// The content types, less those of the parts that are `removed`, and with one for each new part.
pub fn content_types(splice: &Splice, removed: &HashSet<String>) -> Result<String> {
    let text = splice.base.archive.text(CONTENT_TYPES)?;
    let document = xml::parse(&text, splice.place())?;
    let root = document.root_element();
    let mut edits = Edits::new(&document);

    let sheets = splice.sheets.iter().map(|sheet| (Splice::sheet_part(splice.folder(), sheet.number), SHEET_TYPE));
    let others = splice.content_types.iter().map(|(part, kind)| (part.clone(), &**kind));
    let new: Vec<(String, &str)> = sheets.chain(others).collect();
    for listed in xml::children(root, "Override") {
        let part = xml::attribute(listed, "PartName").unwrap_or_default().trim_start_matches('/');
        // A type may be listed for a part that is not there, under a name that we now use.
        let is_taken_over =
            || splice.base.archive.entry(part).is_none() && new.iter().any(|(new, _)| new.eq_ignore_ascii_case(part));
        if removed.contains(&part.to_lowercase()) || is_taken_over() {
            edits.remove(listed);
        }
    }

    let mut added = String::new();
    for (extension, kind) in TYPES_BY_EXTENSION {
        let is_listed =
            |node| xml::attribute(node, "Extension").is_some_and(|listed| listed.eq_ignore_ascii_case(extension));
        let is_used = splice.parts.keys().any(|part| part.ends_with(extension));
        if is_used && !xml::children(root, "Default").any(is_listed) {
            added += &format!(r#"<Default Extension="{extension}" ContentType="{kind}"/>"#);
        }
    }
    // Excel lists these first.
    match root.first_element_child() {
        Some(first) => edits.insert_before(first, &prefixed(root, &std::mem::take(&mut added))),
        None => return Err(splice.place().damaged("it lists no content types")),
    }
    for (part, kind) in new.iter().filter(|(_, kind)| TYPES_BY_EXTENSION.iter().all(|(_, own)| own != kind)) {
        added += &format!(r#"<Override PartName="/{}" ContentType="{kind}"/>"#, escaped(part));
    }
    edits.append(root, &prefixed(root, &added));
    splice.edited(edits)
}
