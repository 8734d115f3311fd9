//! A formula that is filled down a column, stored once.
//!
//! rust_xlsxwriter has no shared formulas. So it is given formulas with a mark in them, which are turned into shared
//! ones once it has written the workbook.

use super::zip::{self, ZipWriter};
use crate::book::Rect;
use crate::book::archive::{Archive, Bytes};
use crate::limits;
use crate::problem::{Place, Result};

/// No formula of ours starts with it.
const MARK: char = '¤';

/// For the first of some `cells`. `group` tells it from the others on its sheet.
pub fn first(group: usize, cells: Rect, formula: &str) -> String {
    format!("{MARK}{group}{MARK}{cells}{MARK}{formula}")
}

/// For each of the others.
pub fn follower(group: usize) -> String {
    format!("{MARK}{group}")
}

/// The workbook with its marked formulas shared.
pub fn finished(workbook: Bytes, place: &Place) -> Result<Bytes> {
    let archive = Archive::open(workbook.clone(), place)?;
    let start = format!("<f>{MARK}");
    let mut zip = ZipWriter::new(vec![], place);
    for entry in archive.entries() {
        let is_sheet = entry.name.starts_with("xl/worksheets/sheet");
        let bytes = if is_sheet { archive.read(&entry.name, limits::SHEET_BYTES)? } else { vec![] };
        let text = String::from_utf8_lossy(&bytes);
        if text.contains(&start) {
            let (header, packed) = zip::pack(&entry.name, shared(&text, &start).as_bytes());
            zip.add_packed(&header, &packed)?;
        } else {
            zip.copy(&archive, entry)?;
        }
    }
    Ok(zip.finish()?.into())
}

fn shared(sheet: &str, start: &str) -> String {
    let mut pieces = sheet.split(start);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (marked, rest) = piece.split_once("</f>").unwrap_or((piece, ""));
        result += &match marked.splitn(3, MARK).collect::<Vec<_>>()[..] {
            [group, cells, formula] => format!(r#"<f t="shared" ref="{cells}" si="{group}">{formula}</f>"#),
            _ => format!(r#"<f t="shared" si="{marked}"/>"#),
        };
        result += rest;
    }
    result
}
