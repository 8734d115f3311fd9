//! Edits to a workbook as a whole: its protection and its document properties.

use crate::book::package::{self, Package, Visibility};
use crate::book::xml::{self, Node};
use crate::problem::Result;

/// The properties that only a person fills in.
const USER_PROPERTIES: [&str; 8] =
    ["title", "subject", "keywords", "description", "category", "contentStatus", "Manager", "Company"];
/// Libraries give themselves as the author of a workbook that has none.
const LIBRARIES: [&str; 4] = ["openpyxl", "Apache POI", "Unknown", "Microsoft Office User"];
/// Prefixes of the custom properties that Office, SharePoint, WPS and LibreOffice add when they save.
const AUTOMATIC_PREFIXES: [&str; 13] = [
    "MSIP_",
    "ContentTypeId",
    "MediaService",
    "_",
    "KSO",
    "ICV",
    "AppVersion",
    "DocSecurity",
    "HyperlinksChanged",
    "LinksUpToDate",
    "ScaleCrop",
    "ShareDoc",
    "Company",
];

/// What a user has added to the workbook, such as "a password", if anything.
pub fn workbook_edit(package: &Package) -> Result<Option<&'static str>> {
    let archive = &package.archive;
    let text = archive.text(&package.workbook)?;
    let workbook = xml::parse(&text, &archive.place)?;
    let root = workbook.root_element();
    // We lock a workbook that has very hidden sheets, but with no password.
    let is_locked_by_us = package.sheets.iter().any(|sheet| sheet.visibility == Visibility::VeryHidden);
    let others = ["lockWindows", "workbookPassword", "workbookHashValue"];
    if package.is_structure_locked && !is_locked_by_us || xml::has_any_set(root, "workbookProtection", &others) {
        return Ok(Some("a lock on its structure"));
    }
    if xml::has_any_set(root, "fileSharing", &["reservationPassword", "hashValue", "readOnlyRecommended"]) {
        return Ok(Some("a password or a warning against changes"));
    }
    for rel in package::rels(archive, "")? {
        if rel.kind.to_lowercase().ends_with("properties") && archive.entry(&rel.part).is_some() {
            let text = archive.text(&rel.part)?;
            if has_user_property(xml::parse(&text, &archive.place)?.root_element()) {
                return Ok(Some("document properties, such as a title"));
            }
        }
    }
    Ok(None)
}

fn has_user_property(properties: Node<'_, '_>) -> bool {
    let value =
        |name: &'static str| xml::child(properties, name).and_then(|node| node.text()).unwrap_or_default().trim();
    // A program may record whoever saves as the author.
    let has_author =
        !["", value("lastModifiedBy")].contains(&value("creator")) && !LIBRARIES.contains(&value("creator"));
    let mut custom = xml::children(properties, "property").filter_map(|node| xml::attribute(node, "name"));
    has_author
        || USER_PROPERTIES.iter().any(|name| !value(name).is_empty())
        || custom.any(|name| !AUTOMATIC_PREFIXES.iter().any(|start| name.starts_with(start)))
}
