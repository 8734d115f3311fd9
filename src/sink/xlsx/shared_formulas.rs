//! Serialising a workbook's formulas, which are most of its bytes. rust_xlsxwriter cannot write shared formulas.
//!
//! Excel never shares a formula that names a sheet, and is reported to misread one. So a shared formula reaches other
//! sheets through defined names, and any that cannot is written in full in each cell.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::sync::OnceLock;

use super::edits::with_excel_escapes;
use super::template::Template;
use crate::book::formula::canonical;
use crate::book::model::{Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::util::random::text_hashes;
use crate::util::threads;

/// Enough work to be worth handing to another thread.
const FORMULAS_PER_TASK: usize = 512;
/// A lookup table gets a name if at least this many cells use it. Fewer cost little to write in full, and each name
/// lengthens the list in the Name Box.
const MIN_CELLS_FOR_A_NAME: usize = 200;
/// The prefix sorts these names after those that people look for.
pub const TABLE_PREFIX: &str = "table_";

/// One formula in some cells of a column. Its references move down with it.
struct Group {
    template: Template,
    /// The same, as XML.
    escaped: OnceLock<Template>,
    cells: Rect,
    /// The `si` index, if the group is written as a shared formula.
    shared_as: Option<usize>,
}

/// The formulas of one sheet.
#[derive(Default)]
pub struct SheetFormulas {
    groups: Vec<Group>,
    /// Each cell that has a formula, in reading order, with its group and its index in [`Worksheet::formulas`].
    cells: Vec<(At, usize, usize)>,
}

/// Extracts every formula's text, decides which are shared, and defines the names that those need.
pub fn take_from(workbook: &mut Workbook) -> Vec<SheetFormulas> {
    let mut sheets = threads::each(&mut workbook.sheets, SheetFormulas::take_from);
    workbook.names.extend(name_tables(&mut sheets).into_iter().map(|(reference, name)| (name, reference)));
    for sheet in &mut sheets {
        let is_shared =
            |group: &&mut Group| group.cells.height() > 1 && group.template.sheet_references().next().is_none();
        for (number, group) in sheet.groups.iter_mut().filter(is_shared).enumerate() {
            group.shared_as = Some(number);
        }
    }
    sheets
}

/// Replaces widely used references with defined names. Returns each reference with its name.
fn name_tables(sheets: &mut [SheetFormulas]) -> BTreeMap<String, String> {
    let groups = sheets.iter_mut().flat_map(|sheet| &mut sheet.groups);
    let groups: Vec<&mut Group> = groups.filter(|group| group.can_use_names()).collect();
    let mut users: HashMap<String, usize> = HashMap::new();
    for group in &groups {
        for reference in group.template.sheet_references() {
            *users.entry(reference.to_owned()).or_default() += group.cells.height();
        }
    }
    let mut names = BTreeMap::new();
    for group in groups {
        let references = || group.template.sheet_references();
        if references().all(|reference| users[reference] >= MIN_CELLS_FOR_A_NAME) {
            names.extend(references().map(|reference| (reference.to_owned(), table_name(reference))));
            group.template = group.template.with_names(table_name);
        }
    }
    names
}

/// Such as `table_Rule_A3_A20`.
fn table_name(reference: &str) -> String {
    format!("{TABLE_PREFIX}{}", reference.replace(['$', '\''], "").replace(['!', ':', ' '], "_"))
}

impl Group {
    /// Whether the group has several cells, and names could replace all its references to other sheets.
    fn can_use_names(&self) -> bool {
        let is_absolute = |reference: &str| {
            let cells = reference.rsplit('!').next().unwrap_or_default();
            cells.split(':').all(|corner| corner.matches('$').count() == 2)
        };
        self.cells.height() > 1 && self.template.sheet_references().all(is_absolute)
    }

    /// The hash of each cell's canonical formula.
    fn hashes(&self) -> Vec<u64> {
        // Normalising once is far quicker, unless that has made a text look like an address.
        let normalised = Template::of(canonical(self.template.text()));
        let is_alike = normalised.has_rows_of(&self.template);
        let text_at = |down| if is_alike { normalised.moved(down) } else { canonical(&self.template.moved(down)) };
        text_hashes((0..self.cells.height() as u32).map(text_at))
    }
}

impl SheetFormulas {
    fn take_from(sheet: &mut Worksheet) -> Self {
        let mut all = Self::default();
        let mut lowest_in_column: HashMap<u32, usize> = HashMap::new();
        for (index, formula) in sheet.formulas.iter_mut().enumerate() {
            let (cells, text) = (formula.cells, with_excel_escapes(std::mem::take(&mut formula.text)));
            let continues = |group: &Group| {
                group.cells.last.row + 1 == cells.first.row
                    && group.template.equals_moved(cells.first.row - group.cells.first.row, &text)
            };
            let above = lowest_in_column.get(&cells.first.col).copied().filter(|&group| continues(&all.groups[group]));
            let group = above.unwrap_or_else(|| {
                all.groups.push(Group {
                    template: Template::of(text),
                    escaped: OnceLock::new(),
                    cells,
                    shared_as: None,
                });
                lowest_in_column.insert(cells.first.col, all.groups.len() - 1);
                all.groups.len() - 1
            });
            all.groups[group].cells.last = cells.last;
            all.cells.extend(cells.places().map(|at| (at, group, index)));
        }
        all.cells.sort_by_key(|&(at, ..)| at);
        all
    }

    /// Each cell that has a formula, in reading order, with that formula's hash.
    pub fn hashes(&self) -> Vec<(At, u64)> {
        let mut in_task = 0;
        let tasks = self.groups.split_inclusive(|group| {
            in_task = in_task % FORMULAS_PER_TASK + group.cells.height().min(FORMULAS_PER_TASK);
            in_task >= FORMULAS_PER_TASK
        });
        let by_group = threads::each(tasks, |groups| groups.iter().map(Group::hashes).collect::<Vec<_>>()).concat();
        let hash = |&(at, group, _): &(At, usize, usize)| {
            (at, by_group[group][(at.row - self.groups[group].cells.first.row) as usize])
        };
        self.cells.iter().map(hash).collect()
    }

    /// Each cell that has a formula, in reading order, with that formula's index in [`Worksheet::formulas`].
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (At, usize)> {
        self.cells.iter().map(|&(at, _, formula)| (at, formula))
    }

    /// Writes the `<f>` of one of [`Self::cells`].
    pub fn put_element(&self, index: usize, xml: &mut String) {
        let (at, group, _) = self.cells[index];
        let Group { escaped, cells, shared_as, .. } = &self.groups[group];
        let down = at.row - cells.first.row;
        match (shared_as, down) {
            (None, _) => *xml += "<f>",
            (Some(id), 0) => write!(xml, r#"<f t="shared" ref="{cells}" si="{id}">"#).expect("memory takes any write"),
            (Some(id), _) => return xml.extend([r#"<f t="shared" si=""#, itoa::Buffer::new().format(*id), r#""/>"#]),
        }
        escaped.get_or_init(|| self.groups[group].template.escaped()).put_moved(down, xml);
        *xml += "</f>";
    }
}
