//! Moving the ordinary sheets that rust_xlsxwriter made into the workbook that we are writing.

use super::edits::Edits;
use super::marks;
use super::splice::{NewName, NewSheet, Splice};
use crate::book::Book;
use crate::book::package::{self, Package};
use crate::book::xml::{self, Node};
use crate::limits;
use crate::problem::Result;

/// Adds every sheet and name of `donor`, with their styles, drawings and charts.
pub fn graft(splice: &mut Splice, donor: &Book) -> Result<()> {
    let Some(package) = donor.package() else { return Ok(()) };
    let graft = Graft::new(splice, package)?;
    let first_sheet = splice.sheets.len();
    for (position, entry) in package.sheets.iter().enumerate() {
        let number = splice.first_number + splice.sheets.len();
        let part = Splice::sheet_part(splice.folder(), number);
        let text = String::from_utf8_lossy(&package.archive.read(&entry.link.part, limits::SHEET_BYTES)?).into_owned();
        let text = splice.in_dialect(&graft.restyled(&text));
        let digest = if splice.command.is_some() {
            donor.read_once(position)?.map_or(0, |sheet| marks::page_digest(&sheet))
        } else {
            0
        };
        let crc = crc32fast::hash(text.as_bytes());
        splice.sheets.push(NewSheet { name: entry.name.clone(), number, crc, digest, hidden: entry.hidden });
        splice.parts.insert(part.clone(), text.into_bytes());
        graft.copy_linked(splice, &entry.link.part, &part)?;
    }
    splice.names.extend(package.names.iter().map(|name| NewName {
        name: name.name.clone(),
        sheet: name.sheet.map(|position| first_sheet + position),
        formula: name.formula.clone(),
        hidden: false,
    }));
    Ok(())
}

struct Graft<'a> {
    donor: &'a Package,
    /// The new number of each of the donor's cell formats, and of each conditional one.
    formats: Vec<usize>,
    conditions: Vec<usize>,
    /// The inner XML of each shared string.
    strings: Vec<String>,
}

impl<'a> Graft<'a> {
    fn new(splice: &mut Splice, donor: &'a Package) -> Result<Self> {
        let (archive, styles) = (&donor.archive, &mut splice.styles);
        let text = archive.text(donor.part("styles").unwrap_or_default())?;
        let document = xml::parse(&text, &archive.place)?;
        let root = document.root_element();
        let mut moved =
            |list| -> Vec<usize> { xml::items(root, list).map(|item| styles.add(list, &text[item.range()])).collect() };
        let (fonts, fills, borders, conditions) = (moved("fonts"), moved("fills"), moved("borders"), moved("dxfs"));
        let mut format = |node: Node<'_, '_>| {
            let mut edits = Edits::new(&text[..node.range().end]);
            edits.replace(0..node.range().start, "");
            for (name, list) in [("fontId", &fonts), ("fillId", &fills), ("borderId", &borders)] {
                edits.set_attribute(node, name, list[xml::parsed(node, name).unwrap_or(0)]);
            }
            let custom = xml::items(root, "numFmts")
                .find(|custom| xml::attribute(*custom, "numFmtId") == xml::attribute(node, "numFmtId"));
            if let Some(code) = custom.and_then(|custom| xml::attribute(custom, "formatCode")) {
                edits.set_attribute(node, "numFmtId", styles.number_format(code));
            }
            styles.add("cellXfs", &edits.finish())
        };
        let formats = xml::items(root, "cellXfs").map(&mut format).collect();
        let shared = donor.part("sharedStrings").map(|part| archive.text(part)).transpose()?.unwrap_or_default();
        let strings =
            shared.split("<si>").skip(1).filter_map(|rest| Some(rest.split_once("</si>")?.0.to_owned())).collect();
        Ok(Self { donor, formats, conditions, strings })
    }

    /// A sheet with its style numbers changed and its strings written in place. rust_xlsxwriter escapes `<` and
    /// `>` in text and always spells a tag one way, so the tags can be told by looking.
    fn restyled(&self, sheet: &str) -> String {
        let mut result = String::with_capacity(sheet.len() + sheet.len() / 8);
        let mut pieces = sheet.split('<');
        result += pieces.next().unwrap_or_default();
        while let Some(piece) = pieces.next() {
            result.push('<');
            let tag = match piece.split(' ').next() {
                Some("c" | "row") => renumbered(piece, " s=\"", &self.formats),
                Some("col") => renumbered(piece, " style=\"", &self.formats),
                Some("cfRule") => renumbered(piece, " dxfId=\"", &self.conditions),
                // Two selected sheets would be a group, and typing in one would change both.
                Some("sheetView") => piece.replace(" tabSelected=\"1\"", "").into(),
                _ => piece.into(),
            };
            match tag.strip_suffix(" t=\"s\">").filter(|_| tag.starts_with("c ")) {
                Some(start) => {
                    let index = pieces.next().and_then(|value| value.strip_prefix("v>")?.parse::<usize>().ok());
                    pieces.next();
                    result +=
                        &format!("{start} t=\"inlineStr\"><is>{}</is>", index.map_or("", |index| &self.strings[index]));
                }
                None => result += &tag,
            }
        }
        result
    }

    /// Copies the parts that `from` links to, under new names, and links `to` to them.
    fn copy_linked(&self, splice: &mut Splice, from: &str, to: &str) -> Result<()> {
        let archive = &self.donor.archive;
        let links = package::links(archive, from)?;
        if links.is_empty() {
            return Ok(());
        }
        let mut list = archive.text(&package::links_part(from))?;
        for link in links {
            let (folder, kind) =
                if link.kind == "chart" { ("charts", "drawingml.chart") } else { ("drawings", "drawing") };
            let name = format!("{}{}.xml", link.kind, splice.first_number + splice.content_types.len());
            let part = format!("{}{folder}/{name}", splice.folder());
            list = list
                .replace(&format!("/{}\"", &link.part[package::folder(&link.part).len()..]), &format!("/{name}\" "));
            splice
                .content_types
                .push((part.clone(), format!("application/vnd.openxmlformats-officedocument.{kind}+xml")));
            splice.parts.insert(part.clone(), splice.in_dialect(&archive.text(&link.part)?).into_bytes());
            self.copy_linked(splice, &link.part, &part)?;
        }
        splice.parts.insert(package::links_part(to), splice.in_dialect(&list).into_bytes());
        Ok(())
    }
}

/// A tag with the number after `key` looked up in `new`.
fn renumbered<'t>(tag: &'t str, key: &str, new: &[usize]) -> std::borrow::Cow<'t, str> {
    let changed = tag.split_once(key).and_then(|(before, rest)| {
        let (old, after) = rest.split_once('"')?;
        Some(format!("{before}{key}{}\"{after}", new.get(old.parse::<usize>().ok()?)?))
    });
    changed.map_or(tag.into(), Into::into)
}
