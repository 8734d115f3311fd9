//! Size checks for the parts that are loaded whole, before any is decompressed.

use super::Budget;
use super::archive::Archive;
use super::budget::COPY_THE_PART;
use super::package::{self, Package};
use crate::problem::Result;
use crate::util::limits;

/// Fails if the workbook part, the styles or the shared strings are too large for the file's size.
pub fn check_sizes(archive: &Archive, budget: &Budget) -> Result<()> {
    let limit = budget.limit(limits::HELD_WHOLE_PER_BYTE);
    if archive.entries().iter().all(|entry| entry.size <= limit) {
        return Ok(());
    }
    // The large part may be a sheet, which is streamed. Only the relationships tell, so check and then follow them.
    let check = |part: &str| check_size(archive, part, budget);
    check(&package::rels_part(""))?;
    let workbook = Package::main_part(archive)?;
    check(&workbook)?;
    check(&package::rels_part(&workbook))?;
    for rel in package::rels(archive, &workbook)? {
        match &*rel.kind {
            "styles" | "theme" => check(&rel.part)?,
            // Strings take little more memory than their XML, and those of a flipbook compress very well.
            "sharedStrings" => check_against(limits::TEXT_PER_BYTE, archive, &rel.part, budget)?,
            _ => {}
        }
    }
    Ok(())
}

pub fn check_size(archive: &Archive, part: &str, budget: &Budget) -> Result<()> {
    check_against(limits::HELD_WHOLE_PER_BYTE, archive, part, budget)
}

fn check_against(per_byte: u64, archive: &Archive, part: &str, budget: &Budget) -> Result<()> {
    budget
        .check(unpacked_size(archive, part), per_byte, "bytes")
        .map_err(|excess| excess.at(&archive.place, format!("the unpacked size of {part}"), COPY_THE_PART))
}

/// 0 for a missing part.
pub fn unpacked_size(archive: &Archive, part: &str) -> u64 {
    archive.entry(part).map_or(0, |entry| entry.size)
}
