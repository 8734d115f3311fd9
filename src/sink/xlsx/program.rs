//! The formulas of a workbook that runs by itself, which are kept beside it until its sheets are written.
//!
//! They are most of its bytes. rust_xlsxwriter is slow to check and escape so many, and cannot store once a formula
//! that is filled down a column. So it is given a short stand-in for each.
//!
//! Excel never shares a formula that names a sheet, and is reported to misread one. So a shared formula reaches other
//! sheets through defined names, and any that cannot is written in full in each cell.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use rust_xlsxwriter::{Formula, Workbook};

use super::formula::canonical;
use super::ordinary::Written;
use super::template::Template;
use crate::book::{At, Rect};
use crate::random::text_hash;
use crate::threads;

/// A stand-in is this and a number. No formula of ours starts with it.
const MARK: &str = "¤";
/// So many formulas are enough work to hand to another thread.
const FORMULAS_A_TASK: usize = 512;
/// A table gets a name if so many cells look things up in it. Fewer cost little to write in full, and each name
/// lengthens the list in the Name Box.
const MIN_CELLS_FOR_A_NAME: usize = 200;
/// It puts such a name after those that people look for.
pub const TABLE_PREFIX: &str = "table_";

/// Fills a workbook with sheets of formulas.
pub type Program = Box<dyn FnOnce(&mut FormulaBook) -> Written + Send>;

pub struct FormulaBook {
    pub workbook: Workbook,
    pub formulas: Formulas,
}

/// One formula in some cells of a column. Its references move down with it.
struct Group {
    template: Template,
    cells: Rect,
    sheet: usize,
    /// What its sheet knows it by, if it is stored once for all its cells.
    shared_as: Option<usize>,
}

#[derive(Default)]
pub struct Formulas {
    groups: Vec<Group>,
    /// For each stand-in: its group, and how far down that it is.
    cells: Vec<(usize, u32)>,
    /// The sheet that is being written, and the last group in each of its columns.
    sheet: usize,
    lowest: HashMap<u32, usize>,
}

impl FormulaBook {
    /// Decides which formulas are shared, and defines the names that those need. For after the last sheet.
    pub fn share_formulas(&mut self) -> Written {
        for (reference, name) in self.formulas.name_tables() {
            self.workbook.define_name(name, &format!("={reference}"))?;
        }
        for groups in self.formulas.groups.chunk_by_mut(|one, next| one.sheet == next.sheet) {
            let is_shared =
                |group: &&mut Group| group.cells.height() > 1 && group.template.sheet_references().next().is_none();
            for (number, group) in groups.iter_mut().filter(is_shared).enumerate() {
                group.shared_as = Some(number);
            }
        }
        Ok(())
    }
}

impl Group {
    /// Whether it has several cells, and names could stand for all that it takes from other sheets.
    fn can_use_names(&self) -> bool {
        let is_absolute = |reference: &str| {
            let cells = reference.rsplit('!').next().unwrap_or_default();
            cells.split(':').all(|corner| corner.matches('$').count() == 2)
        };
        self.cells.height() > 1 && self.template.sheet_references().all(is_absolute)
    }
}

/// Such as `table_Rule_A3_A20`.
fn table_name(reference: &str) -> String {
    format!("{TABLE_PREFIX}{}", reference.replace(['$', '\''], "").replace(['!', ':', ' '], "_"))
}

impl Formulas {
    pub fn start_sheet(&mut self) {
        self.lowest.clear();
        self.sheet += 1;
    }

    /// Puts names in place of the references that many cells make. Gives each reference with its name.
    fn name_tables(&mut self) -> BTreeMap<String, String> {
        let mut users: HashMap<String, usize> = HashMap::new();
        for group in self.groups.iter().filter(|group| group.can_use_names()) {
            for reference in group.template.sheet_references() {
                *users.entry(reference.to_owned()).or_default() += group.cells.height();
            }
        }
        let mut names = BTreeMap::new();
        for group in self.groups.iter_mut().filter(|group| group.can_use_names()) {
            let references = || group.template.sheet_references();
            if references().all(|reference| users[reference] >= MIN_CELLS_FOR_A_NAME) {
                names.extend(references().map(|reference| (reference.to_owned(), table_name(reference))));
                group.template = group.template.with_names(table_name);
            }
        }
        names
    }

    /// What to write in a cell. Each column's cells come from the top down.
    pub fn add(&mut self, at: At, text: String) -> Formula {
        // These are spelt otherwise in a file, as rust_xlsxwriter knows.
        let has_control = text.bytes().fold(false, |found, byte| found | byte.is_ascii_control());
        if has_control || text.contains("UNICODE") || text.contains("_x") {
            return Formula::new(text);
        }
        let goes_on = |group: &Group| {
            group.cells.last.row + 1 == at.row && group.template.is_when_moved(at.row - group.cells.first.row, &text)
        };
        match self.lowest.get(&at.col).filter(|&&group| goes_on(&self.groups[group])) {
            Some(&group) => self.lengthen(group),
            None => {
                self.lowest.insert(at.col, self.groups.len());
                let template = Template::of(text);
                self.groups.push(Group { template, cells: Rect::cell(at), sheet: self.sheet, shared_as: None });
                self.stand_in(self.groups.len() - 1, 0)
            }
        }
    }

    /// What to write in a cell and in so many `rows` under it.
    pub fn add_filled_down(&mut self, at: At, text: String, rows: u32) -> Vec<Formula> {
        let mut all = vec![self.add(at, text.clone())];
        let group = self.lowest.get(&at.col).copied().filter(|&group| self.groups[group].cells.last == at);
        let template = Template::of(text);
        all.extend(
            (1..=rows)
                .map(|down| group.map_or_else(|| Formula::new(template.moved(down)), |group| self.lengthen(group))),
        );
        all
    }

    fn lengthen(&mut self, number: usize) -> Formula {
        let group = &mut self.groups[number];
        group.cells.last.row += 1;
        let down = group.cells.last.row - group.cells.first.row;
        self.stand_in(number, down)
    }

    fn stand_in(&mut self, group: usize, down: u32) -> Formula {
        self.cells.push((group, down));
        Formula::new(format!("{MARK}{}", self.cells.len() - 1))
    }

    /// Which stand-in a formula is, if it is one.
    pub fn number_of(formula: &str) -> Option<usize> {
        formula.strip_prefix(MARK)?.parse().ok()
    }

    /// By stand-in, the hash of its formula as a digest takes it.
    pub fn hashes(&self) -> Vec<u64> {
        let of_group = |group: &Group| {
            // To tidy the formula once is far quicker, unless that has made a text look like an address.
            let tidied = Template::of(canonical(group.template.text()));
            let is_alike = tidied.has_rows_of(&group.template);
            let spelt = |down| if is_alike { tidied.moved(down) } else { canonical(&group.template.moved(down)) };
            (0..group.cells.height() as u32).map(|down| text_hash(&spelt(down))).collect::<Vec<u64>>()
        };
        let mut in_task = 0;
        let tasks = self.groups.split_inclusive(|group| {
            in_task = in_task % FORMULAS_A_TASK + group.cells.height().min(FORMULAS_A_TASK);
            in_task >= FORMULAS_A_TASK
        });
        let by_group = threads::each(tasks, |groups| groups.iter().map(of_group).collect::<Vec<_>>()).concat();
        self.cells.iter().map(|&(group, down)| by_group[group][down as usize]).collect()
    }

    /// A sheet's XML, with the formulas in place of their stand-ins.
    pub fn put_into(&self, sheet: &str) -> String {
        let start = format!("<f>{MARK}");
        let mut pieces = sheet.split(&start);
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (number, rest) = piece.split_once("</f>").expect("rust_xlsxwriter closes its tags");
            let (group, down) = self.cells[number.parse::<usize>().expect("a stand-in is a number")];
            let Group { template, cells, shared_as, .. } = &self.groups[group];
            let text = || quick_xml::escape::partial_escape(template.moved(down));
            let written = match (shared_as, down) {
                (None, _) => write!(result, "<f>{}</f>", text()),
                (Some(id), 0) => write!(result, r#"<f t="shared" ref="{cells}" si="{id}">{}</f>"#, text()),
                (Some(id), _) => write!(result, r#"<f t="shared" si="{id}"/>"#),
            };
            written.expect("memory takes any write");
            result += rest;
        }
        result
    }
}
