//! Copying the ordinary sheets that rust_xlsxwriter made, in a donor workbook, into the one that we are writing.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};

use super::edits::Edits;
use super::rewrite::{rewritten, set_attribute};
use super::shared_formulas::SheetFormulas;
use super::splice::{NewSheet, Splice};
use super::styles::Styles;
use super::{charts, spin_button};
use crate::book::fills::custom_number_formats;
use crate::book::package::{self, DefinedName, Package, SheetEntry};
use crate::book::xml::{self, Node, Tag};
use crate::problem::Result;
use crate::util::limits;
use crate::util::threads;

/// Adds every sheet and name of `donor`, with their styles, drawings, charts and controls.
pub fn copy_sheets(
    splice: &mut Splice,
    donor: &Package,
    formulas: &[SheetFormulas],
    hides_headings: bool,
) -> Result<()> {
    let renumbering = &Renumbering::new(&mut splice.styles, donor)?;
    let conformance = splice.conformance;
    let restyle = |(entry, formulas): (&SheetEntry, &SheetFormulas)| {
        let bytes = donor.archive.read(&entry.rel.part, limits::SHEET_BYTES)?;
        let sheet = str::from_utf8(&bytes).expect("rust_xlsxwriter writes UTF-8");
        Ok(conformance.part(renumbering.sheet(sheet, formulas, hides_headings)))
    };
    let texts: Vec<Result<String>> = threads::each(donor.sheets.iter().zip(formulas), restyle);

    let first_sheet = splice.sheets.len();
    for (entry, text) in donor.sheets.iter().zip(texts) {
        let text = text?;
        let number = splice.first_number + splice.sheets.len();
        let part = Splice::sheet_part(splice.folder(), number);
        let crc = crc32fast::hash(text.as_bytes());
        splice.sheets.push(NewSheet { name: entry.name.clone(), number, crc, hidden: entry.hidden });
        splice.parts.insert(part.clone(), text.into_bytes());
        copy_linked(splice, donor, &entry.rel.part, &part)?;
    }
    for name in &donor.names {
        splice.names.push(DefinedName { sheet: name.sheet.map(|position| first_sheet + position), ..name.clone() });
    }
    Ok(())
}

/// Maps the donor's style and string indices to the output's.
struct Renumbering {
    cell_formats: Vec<usize>,
    conditional_formats: Vec<usize>,
    /// The XML inside each shared string.
    strings: Vec<String>,
}

impl Renumbering {
    /// Adds the donor's styles to `styles`.
    fn new(styles: &mut Styles, donor: &Package) -> Result<Self> {
        let text = donor.archive.text(donor.part("styles").unwrap_or_default())?;
        let document = xml::parse(&text, &donor.archive.place)?;
        let root = document.root_element();
        let mut add_list = |list| -> Vec<usize> {
            xml::items(root, list).map(|item| styles.add(list, &without_theme(&text[item.range()]))).collect()
        };
        let ids = [("fontId", add_list("fonts")), ("fillId", add_list("fills")), ("borderId", add_list("borders"))];
        let conditional_formats = add_list("dxfs");

        let codes: HashMap<usize, String> = custom_number_formats(root).collect();
        let mut cell_formats = vec![];
        for format in xml::items(root, "cellXfs") {
            let code = xml::parsed(format, "numFmtId").and_then(|id: usize| codes.get(&id));
            let number_format = code.map(|code| styles.number_format(code).to_string());
            let renumber_format = |tag: &mut BytesStart<'_>| {
                for (name, new) in &ids {
                    renumber(tag, name, new);
                }
                if number_format.is_some() && tag.name().into_inner() == "xf" {
                    set_attribute(tag, "numFmtId", number_format.as_deref());
                }
            };
            let xml = rewritten(&text[format.range()], |event, result| result.put_changed(event, renumber_format));
            cell_formats.push(styles.add("cellXfs", &xml));
        }
        Ok(Self { cell_formats, conditional_formats, strings: shared_strings(donor)? })
    }

    /// Rewrites a sheet with its formulas filled in and its styles renumbered. Strings are written inline, so that the
    /// workbook's shared strings need not change.
    fn sheet(&self, sheet: &str, formulas: &SheetFormulas, hides_headings: bool) -> String {
        let (mut is_in_string_cell, mut is_in_formula) = (false, false);
        let mut formulas = formulas.elements();
        rewritten(sheet, |event, result| match event {
            Event::Start(ref tag) if tag.name().into_inner() == "f" => {
                is_in_formula = true;
                result.put_xml(&formulas.next().expect("both are in reading order"));
            }
            _ if is_in_formula => is_in_formula = !matches!(event, Event::End(_)),
            Event::End(ref tag) if tag.name().into_inner() == "c" => {
                is_in_string_cell = false;
                result.put(event);
            }
            Event::Text(index) if is_in_string_cell => {
                let string = index.parse::<usize>().map_or("", |index| &self.strings[index]);
                result.put_xml(&format!("<is>{string}</is>"));
            }
            _ if is_in_string_cell => {}
            event => result.put_changed(event, |tag| match tag.name().into_inner() {
                "c" => is_in_string_cell = self.cell(tag),
                "row" => renumber(tag, "s", &self.cell_formats),
                "col" => renumber(tag, "style", &self.cell_formats),
                "cfRule" => renumber(tag, "dxfId", &self.conditional_formats),
                // rust_xlsxwriter lets a cell ignore only one kind, where Excel lists several.
                "ignoredError" => {
                    for kind in ["twoDigitTextYear", "formula", "formulaRange"] {
                        set_attribute(tag, kind, Some("1"));
                    }
                }
                "sheetView" => {
                    // Two selected sheets would be a group, and typing in one would change both.
                    set_attribute(tag, "tabSelected", None);
                    set_attribute(tag, "showRowColHeaders", hides_headings.then_some("0"));
                }
                _ => {}
            }),
        })
    }

    /// Rewrites a cell's tag, and returns whether the cell holds a shared string.
    fn cell(&self, tag: &mut BytesStart<'_>) -> bool {
        // A cell with no style has the donor's first, which need not be this workbook's.
        let old = Tag(tag).parsed("s").unwrap_or(0);
        if self.cell_formats[old] != old {
            set_attribute(tag, "s", Some(&self.cell_formats[old].to_string()));
        }
        let is_string = Tag(tag).get("t").as_deref() == Some("s");
        if is_string {
            set_attribute(tag, "t", Some("inlineStr"));
        }
        is_string
    }
}

/// The donor's first font takes its face and colour from the theme, and this workbook's may be any other.
fn without_theme(style: &str) -> String {
    rewritten(style, |event, result| match event {
        Event::Empty(ref tag) if tag.name().into_inner() == "scheme" => {}
        Event::Empty(ref tag) if Tag(tag).get("theme").is_some() => result.put_xml(r#"<color rgb="FF000000"/>"#),
        event => result.put(event),
    })
}

/// Maps an attribute's number through `new`, if the tag has that attribute.
fn renumber(tag: &mut BytesStart<'_>, name: &str, new: &[usize]) {
    if let Some(old) = Tag(tag).parsed::<usize>(name) {
        set_attribute(tag, name, Some(&new[old].to_string()));
    }
}

fn shared_strings(donor: &Package) -> Result<Vec<String>> {
    let Some(part) = donor.part("sharedStrings") else { return Ok(vec![]) };
    let text = donor.archive.text(part)?;
    let document = xml::parse(&text, &donor.archive.place)?;
    let inside = |string: Node<'_, '_>| string.children().map(|child| &text[child.range()]).collect();
    Ok(xml::children(document.root_element(), "si").map(inside).collect())
}

/// Copies the parts that the donor's part `from` links to, under new names, and links our part `to` to them.
fn copy_linked(splice: &mut Splice, donor: &Package, from: &str, to: &str) -> Result<()> {
    let archive = &donor.archive;
    let rels = package::rels(archive, from)?;
    if rels.is_empty() {
        return Ok(());
    }
    let text = archive.text(&package::rels_part(from))?;
    let document = xml::parse(&text, &archive.place)?;
    let mut edits = Edits::new(&document);
    for node in xml::children(document.root_element(), "Relationship") {
        let Some(rel) = rels.iter().find(|rel| xml::attribute(node, "Id") == Some(&rel.id)) else { continue };
        let text = archive.text(&rel.part)?;
        let number = splice.first_number + splice.content_types.len();
        let (path, content_type, text) = match &*rel.kind {
            "chart" => {
                (format!("charts/chart{number}.xml"), "drawingml.chart+xml", charts::fix_up(&text, &archive.place)?)
            }
            "vmlDrawing" => (
                format!("drawings/vmlDrawing{number}.vml"),
                "vmlDrawing",
                spin_button::finished(&text, &archive.place)?,
            ),
            _ => (format!("drawings/drawing{number}.xml"), "drawing+xml", text),
        };
        edits.set_attribute(node, "Target", format!("../{path}"));

        let part = format!("{}{path}", splice.folder());
        let content_type = format!("application/vnd.openxmlformats-officedocument.{content_type}");
        splice.content_types.push((part.clone(), content_type));
        splice.parts.insert(part.clone(), splice.conformance.part(text).into_bytes());
        copy_linked(splice, donor, &rel.part, &part)?;
    }
    let list = splice.conformance.part(edits.finish(&archive.place)?);
    splice.parts.insert(package::rels_part(to), list.into_bytes());
    Ok(())
}
