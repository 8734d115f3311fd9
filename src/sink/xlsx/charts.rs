//! Fixes for the charts that rust_xlsxwriter writes.

use super::edits::Edits;
use super::sheet_data::put_number;
use crate::book::At;
use crate::book::model::{Value, Worksheet};
use crate::book::xml::{self, Node};
use crate::problem::{Place, Result};

/// An omitted element that defaults to `value` only in a workbook that claims to be from Excel 2007. In any other,
/// omitting these gives curved lines, no axes, and titles on top of the plot.
struct ImplicitDefault {
    parent: &'static str,
    /// The preceding element in the schema.
    after: &'static str,
    name: &'static str,
    value: &'static str,
}

const IMPLICIT_DEFAULTS: [ImplicitDefault; 7] = [
    ImplicitDefault { parent: "chartSpace", after: "lang", name: "roundedCorners", value: "0" },
    ImplicitDefault { parent: "title", after: "layout", name: "overlay", value: "0" },
    ImplicitDefault { parent: "scatterChart", after: "scatterStyle", name: "varyColors", value: "0" },
    ImplicitDefault { parent: "ser", after: "yVal", name: "smooth", value: "0" },
    ImplicitDefault { parent: "valAx", after: "scaling", name: "delete", value: "0" },
    ImplicitDefault { parent: "valAx", after: "numFmt", name: "majorTickMark", value: "out" },
    ImplicitDefault { parent: "valAx", after: "numFmt", name: "minorTickMark", value: "none" },
];

/// Makes a chart valid, and makes it look the same in any workbook. It gets its copy of the numbers from `data`.
pub fn fix_up(chart: &str, data: Option<&Worksheet>, place: &Place) -> Result<String> {
    let document = xml::parse(chart, place)?;
    let mut edits = Edits::new(&document);
    for node in document.descendants().filter(Node::is_element) {
        put_line_before_marker(node, &mut edits);
        let col = ["xVal", "yVal"].iter().position(|&name| name == node.tag_name().name());
        if let (Some(sheet), Some(col), Some(reference)) = (data, col, xml::child(node, "numRef")) {
            xml::children(reference, "numCache").for_each(|empty| edits.remove(empty));
            edits.append(reference, &cache(sheet, col as u32));
        }
        for default in IMPLICIT_DEFAULTS.iter().filter(|default| default.parent == node.tag_name().name()) {
            if let (Some(before), None) = (xml::child(node, default.after), xml::child(node, default.name)) {
                edits.insert_after(before, &format!(r#"<c:{} val="{}"/>"#, default.name, default.value));
            }
        }
    }
    edits.finish_unchecked(place)
}

/// A scatter series comes with its marker first. The schema forbids that, so Office would offer a repair.
fn put_line_before_marker(series: Node<'_, '_>, edits: &mut Edits<'_>) {
    let text = series.document().input_text();
    if let (Some(marker), Some(line)) = (xml::child(series, "marker"), xml::child(series, "spPr"))
        && marker.range().start < line.range().start
    {
        edits.replace(marker, &text[line.range()]);
        edits.replace(line, &text[marker.range()]);
    }
}

/// The numbers under a column's header, for programs that draw a chart without reading its cells.
fn cache(sheet: &Worksheet, col: u32) -> String {
    let typed = sheet.cells.iter().filter_map(|(at, value, _)| match value {
        Value::Number(number) => Some((*at, *number)),
        _ => None,
    });
    let computed =
        sheet.formulas.iter().filter_map(|formula| Some((formula.cells.first, formula.result.parse().ok()?)));
    let mut points: Vec<(At, f64)> = typed.chain(computed).filter(|(at, _)| at.col == col && at.row > 0).collect();
    points.sort_by_key(|(at, _)| at.row);
    let count = points.last().map_or(0, |(at, _)| at.row);
    let mut xml = format!(r#"<c:numCache><c:formatCode>General</c:formatCode><c:ptCount val="{count}"/>"#);
    for (at, number) in points {
        xml.extend([r#"<c:pt idx=""#, itoa::Buffer::new().format(at.row - 1), r#""><c:v>"#]);
        put_number(number, &mut xml);
        xml += "</c:v></c:pt>";
    }
    xml + "</c:numCache>"
}
