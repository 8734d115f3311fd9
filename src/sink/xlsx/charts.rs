//! Mending the charts that rust_xlsxwriter writes.

use super::edits::Edits;
use crate::book::xml;
use crate::problem::{Place, Result};

/// In a scatter series it puts the marker before the line. The schema forbids that, so Office would offer a repair.
pub fn mended(chart: &str, place: &Place) -> Result<String> {
    let document = xml::parse(chart, place)?;
    let mut edits = Edits::new(&document);
    for series in document.descendants().filter(|node| node.tag_name().name() == "ser") {
        if let (Some(marker), Some(line)) = (xml::child(series, "marker"), xml::child(series, "spPr"))
            && marker.range().start < line.range().start
        {
            edits.replace(marker, &chart[line.range()]);
            edits.replace(line, &chart[marker.range()]);
        }
    }
    edits.finish(place)
}
