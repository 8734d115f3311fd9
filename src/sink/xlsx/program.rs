//! The formulas of a workbook that runs by itself, which are kept beside it until its sheets are written.
//!
//! They are most of its bytes. rust_xlsxwriter is slow to check and escape so many, and cannot store once a formula
//! that is filled down a column. So it is given a short stand-in for each.

use std::collections::HashMap;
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
    /// What its sheet knows it by, if it has several cells.
    shared_as: Option<usize>,
}

#[derive(Default)]
pub struct Formulas {
    groups: Vec<Group>,
    /// For each stand-in: its group, and how far down that it is.
    cells: Vec<(usize, u32)>,
    /// On the sheet that is being written: the last group in each column, and how many are shared.
    lowest: HashMap<u32, usize>,
    shared: usize,
}

impl Formulas {
    pub fn start_sheet(&mut self) {
        self.lowest.clear();
        self.shared = 0;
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
                self.groups.push(Group { template: Template::of(text), cells: Rect::cell(at), shared_as: None });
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
        if group.shared_as.is_none() {
            group.shared_as = Some(self.shared);
            self.shared += 1;
        }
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
            let Group { template, cells, shared_as } = &self.groups[group];
            let text = || quick_xml::escape::partial_escape(template.text());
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
