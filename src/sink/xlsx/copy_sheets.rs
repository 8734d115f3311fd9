//! Adding ordinary sheets to the workbook that we are writing: the skeleton that rust_xlsxwriter made of them, in a donor
//! workbook, with their cells put in.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};

use super::edits::Edits;
use super::rewrite::{rewritten, set_attribute};
use super::shared_formulas::SheetFormulas;
use super::sheet_data::SheetData;
use super::splice::{NewSheet, Splice};
use super::styles::Styles;
use super::{charts, spin_button, xlsxwriter};
use crate::book::fills::custom_number_formats;
use crate::book::model::{Workbook, Worksheet};
use crate::book::package::{self, DefinedName, Package};
use crate::book::xml::{self, Step, Tag};
use crate::book::{At, SHEET_COLS};
use crate::ownership::inventory::Inventory;
use crate::ownership::styles::StyleTable;
use crate::problem::{Place, Result};
use crate::util::threads;

/// Adds every sheet and name of `workbook`, with their styles, drawings, charts and controls. Returns the donor, and
/// each sheet's inventory for the marks.
pub fn copy_sheets(
    splice: &mut Splice,
    workbook: &Workbook,
    formulas: &[SheetFormulas],
    place: &Place,
) -> Result<(Package, Vec<Inventory>)> {
    let donor = Package::open(xlsxwriter::skeleton(workbook, place)?)?;
    let (renumbering, styles) = (Renumbering::new(&mut splice.styles, &donor)?, StyleTable::read(&donor)?);
    let conformance = splice.conformance;
    let write = |index: usize| {
        let (sheet, part) = (&workbook.sheets[index], &donor.sheets[index].rel.part);
        let (skeleton, data) = (donor.archive.text(part)?, SheetData::new(sheet, &formulas[index], place)?);
        let formats = donor_formats(&skeleton, sheet, place)?;
        let mut inventory = Inventory::of_sheet_without_cells(&donor, part, &styles)?;
        for cell in &data.cells {
            inventory.add_cell(cell.at, &styles.of_style[formats[cell.style]], !cell.is_blank());
        }
        let text = conformance.part(renumbering.sheet(&skeleton, &data, &formats, workbook.hides_headings));
        Ok((crc32fast::hash(text.as_bytes()), text, inventory))
    };
    let written: Vec<Result<_>> = threads::each(0..workbook.sheets.len(), write);

    let (first_sheet, mut inventories) = (splice.sheets.len(), vec![]);
    for ((entry, sheet), written) in donor.sheets.iter().zip(&workbook.sheets).zip(written) {
        let (crc, text, inventory) = written?;
        let number = splice.first_number + splice.sheets.len();
        let part = Splice::sheet_part(splice.folder(), number);
        splice.sheets.push(NewSheet { name: entry.name.clone(), number, crc, visibility: entry.visibility });
        splice.parts.insert(part.clone(), text.into_bytes());
        let is_charted = |data: &&Worksheet| sheet.chart.as_ref().is_some_and(|chart| chart.data_sheet == data.name);
        copy_linked(splice, &donor, &entry.rel.part, &part, workbook.sheets.iter().find(is_charted))?;
        inventories.push(inventory);
    }
    for name in &donor.names {
        splice.names.push(DefinedName { sheet: name.sheet.map(|position| first_sheet + position), ..name.clone() });
    }
    Ok((donor, inventories))
}

/// The donor's cell format for each of a sheet's styles, from the blanks in its `skeleton`.
fn donor_formats(skeleton: &str, sheet: &Worksheet, place: &Place) -> Result<Vec<usize>> {
    // A blank of the first format is not written.
    let mut formats = vec![0; sheet.all_styles().count()];
    xml::walk(skeleton.as_bytes(), place, |step| {
        if let Step::Open(tag) = step
            && let Some(at) = tag.with("r", At::parse).filter(|at| at.col == SHEET_COLS - 1)
        {
            formats[at.row as usize] = tag.parsed("s").unwrap_or(0);
        }
        Ok(())
    })?;
    Ok(formats)
}

/// Maps the donor's style indices to the output's.
struct Renumbering {
    cell_formats: Vec<usize>,
    conditional_formats: Vec<usize>,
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
        Ok(Self { cell_formats, conditional_formats })
    }

    /// Rewrites a sheet's skeleton with its cells put in and its styles renumbered. `formats` are the donor's.
    fn sheet(&self, skeleton: &str, data: &SheetData<'_>, formats: &[usize], hides_headings: bool) -> String {
        let formats: Vec<usize> = formats.iter().map(|&format| self.cell_formats[format]).collect();
        let used = if data.used.area() == 1 { data.used.first.to_string() } else { data.used.to_string() };
        let mut is_in_data = false;
        rewritten(skeleton, |event, result| match event {
            Event::Start(ref tag) if tag.name().into_inner() == "sheetData" => is_in_data = true,
            Event::End(ref tag) if tag.name().into_inner() == "sheetData" => {
                is_in_data = false;
                result.put_xml(&data.xml(&formats));
            }
            _ if is_in_data => {}
            event => result.put_changed(event, |tag| match tag.name().into_inner() {
                "dimension" => set_attribute(tag, "ref", Some(&used)),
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

/// Copies the parts that the donor's part `from` links to, under new names, and links our part `to` to them.
/// `charted` has the numbers of any chart.
fn copy_linked(splice: &mut Splice, donor: &Package, from: &str, to: &str, charted: Option<&Worksheet>) -> Result<()> {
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
        let number = splice.first_number + splice.content_types.len();
        if rel.kind == "image" {
            let path = format!("media/image{number}.png");
            edits.set_attribute(node, "Target", format!("../{path}"));
            let part = format!("{}{path}", splice.folder());
            splice.content_types.push((part.clone(), "image/png".into()));
            splice.parts.insert(part, archive.read(&rel.part, u64::MAX)?);
            continue;
        }
        let text = archive.text(&rel.part)?;
        let (path, content_type, text) = match &*rel.kind {
            "chart" => (
                format!("charts/chart{number}.xml"),
                "drawingml.chart+xml",
                charts::fix_up(&text, charted, &archive.place)?,
            ),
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
        copy_linked(splice, donor, &rel.part, &part, charted)?;
    }
    let list = splice.conformance.part(edits.finish(&archive.place)?);
    splice.parts.insert(package::rels_part(to), list.into_bytes());
    Ok(())
}
