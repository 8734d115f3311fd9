//! Each table that users fill in, with all its columns.

use crate::book::Sheet;
use crate::book::table::Table;
use crate::problem::Result;

type Columns = &'static [&'static str];

pub struct TableSchema {
    pub sheet: &'static str,
    /// The header row is found by these. A table with no header has them in this order.
    pub columns: Columns,
    /// How many of the leading columns are required.
    pub required: usize,
    /// Groups of columns that are read only under a header.
    pub optional: &'static [Columns],
}

pub const INTERACTION_COLUMNS: Columns = &["Needs", "Gives", "Says", "Ends", "Costs"];
pub const QUESTION_COLUMNS: Columns = &["Asks", "Answer", "Hint"];
/// A monster's pictures, by stance.
pub const POSE_COLUMNS: Columns = &["Texture", "Step texture", "Attack texture", "Pain texture", "Dead texture"];
pub const SIDES_COLUMN: &str = "Side textures";
/// The room on each side of a segment.
pub const SIDE_COLUMNS: [&str; 2] = ["Front", "Back"];
/// For each side: the middle, upper and lower textures, and their offsets.
pub const FACE_COLUMNS: [[&str; 5]; 2] = [
    ["Texture", "Upper", "Lower", "Across", "Down"],
    ["Back texture", "Back upper", "Back lower", "Back across", "Back down"],
];
/// The extra columns of a segment in a level with heights.
pub const HEIGHT_COLUMNS: [Columns; 4] =
    [&SIDE_COLUMNS, FACE_COLUMNS[0].split_at(1).1, &FACE_COLUMNS[1], &["Unpegged", "When", "Does", "Tag"]];

const fn table(sheet: &'static str, columns: Columns, required: usize, optional: &'static [Columns]) -> TableSchema {
    TableSchema { sheet, columns, required, optional }
}

pub const LEGEND: TableSchema = table(
    "LEGEND",
    &["Symbol", "Kind", "Texture"],
    2,
    &[INTERACTION_COLUMNS, QUESTION_COLUMNS, &["Floor texture", "Name"]],
);
pub const MONSTERS: TableSchema = table(
    "MONSTERS",
    &["Name", "Health", "Speed", "Damage", "Attack", "Texture"],
    1,
    &[POSE_COLUMNS.split_at(1).1, &[SIDES_COLUMN]],
);
pub const SEGMENTS: TableSchema = table(
    "MAP",
    &["X1", "Y1", "X2", "Y2", "Colour", "Texture", "Kind"],
    4,
    &[
        INTERACTION_COLUMNS,
        QUESTION_COLUMNS,
        HEIGHT_COLUMNS[0],
        HEIGHT_COLUMNS[1],
        HEIGHT_COLUMNS[2],
        HEIGHT_COLUMNS[3],
    ],
);
pub const THINGS: TableSchema = table(
    "THINGS",
    &["X", "Y", "Kind", "Texture", "Heading", "Map"],
    3,
    &[INTERACTION_COLUMNS, QUESTION_COLUMNS, &["Hangs", "Flat only", "Name"]],
);
pub const ROOMS: TableSchema = table(
    "ROOMS",
    &[
        "Room",
        "Floor",
        "Ceiling",
        "Floor texture",
        "Ceiling texture",
        "Light",
        "Wall texture",
        "Lift",
        "Teleport",
        "Tag",
    ],
    1,
    &[],
);
pub const SPRITES: TableSchema = table(
    "SPRITES",
    &["X", "Y", "Number", "Type", "Tag", "Map"],
    3,
    &[INTERACTION_COLUMNS, QUESTION_COLUMNS, &["Health", "Damage", "Speed"]],
);
pub const RULES: TableSchema = table("RULES", &["When", "What", "If", "Then", "Says"], 1, &[&["Replies"]]);
pub const LEVELS: TableSchema = table("LEVELS", &["Map", "Floor texture", "Ceiling texture"], 1, &[]);
pub const COUNTERS: TableSchema = table("COUNTERS", &["Name", "Start", "Shown"], 1, &[]);
pub const CUTOUTS: TableSchema = table("CUTOUTS", &["Texture", "Cells"], 2, &[]);
pub const MOVES: TableSchema = table("MOVES", &["Action", "Amount"], 1, &[]);
pub const CHANGES: TableSchema = table("CHANGES", &["State", "Neighbours", "Of", "Becomes", "Colour"], 4, &[&["Note"]]);

impl TableSchema {
    /// The table on a sheet that holds nothing else: by its header, or failing that by position.
    pub fn on<'a>(&self, sheet: &'a Sheet) -> Result<Table<'a>> {
        Ok(self.with_optional(Table::on(sheet, self.columns, self.required)?))
    }

    /// The table under the first row that has at least `min_headers` of the columns.
    pub fn find<'a>(&self, sheet: &'a Sheet, min_headers: usize) -> Option<Table<'a>> {
        Some(self.with_optional(Table::with_header(sheet, None, self.columns, min_headers)?))
    }

    pub fn with_optional<'a>(&self, table: Table<'a>) -> Table<'a> {
        self.optional.iter().fold(table, |table, names| table.with_more(names))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_names_every_column() {
        let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
        let manual: String = pages.filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok()).collect();
        let tables =
            [LEGEND, MONSTERS, SEGMENTS, THINGS, ROOMS, SPRITES, RULES, LEVELS, COUNTERS, CUTOUTS, MOVES, CHANGES];
        let names = tables.iter().flat_map(|table| [&[table.sheet], table.columns, &table.optional.concat()].concat());
        assert_eq!(names.filter(|name| !manual.contains(&format!("`{name}`"))).collect::<Vec<_>>(), [""; 0]);
    }
}
