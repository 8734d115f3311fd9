//! Conditional formats that depend on a cell's own value, which is how people colour maps.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::budget::{Cost, OverBudget};
use super::sheet::Omission;
use super::{At, Budget, Cell, Rect, Sheet, number};
use crate::pixel::Rgb;
use crate::problem::{Place, Result};

pub const FEWER_RULES: &str = "delete the rules that you do not need, or give them smaller ranges";
/// The approximate cost of finding a range's cells, parsing a number or testing a short text.
const STEPS_PER_TASK: usize = 32;
/// A longer range means whole rows or columns, so it is clipped to the used range.
const MAX_BOUNDED_SIDE: usize = 255;

#[derive(Debug, Default)]
pub struct Condition {
    pub ranges: Arc<[Rect]>,
    pub priority: i64,
    pub kind: String,
    pub operator: String,
    pub text: String,
    pub formulas: Vec<String>,
    pub fill: Option<Rgb>,
    /// A colour scale's points, each a kind and a number, and their colours.
    pub points: Vec<(String, f64)>,
    pub colours: Vec<Rgb>,
}

/// Sets the shown fill of each cell that a condition matches.
pub fn apply(sheet: &mut Sheet, conditions: &mut [Condition]) -> Result<()> {
    // The lowest priority number wins, so it paints last.
    conditions.sort_by_key(|condition| std::cmp::Reverse(condition.priority));
    let budget = sheet.budget.clone();
    // Rules nearly always come in runs with the same ranges, and one pass over the cells serves a whole run.
    for run in conditions.chunk_by_mut(|a, b| Arc::ptr_eq(&a.ranges, &b.ranges) || a.ranges == b.ranges) {
        apply_run(sheet, run, &budget).map_err(|excess| {
            let place = run[0].ranges.first().map_or(sheet.place().clone(), |range| sheet.place().cell(range));
            excess.at(&place, "the work of its conditional formats", FEWER_RULES)
        })?;
    }
    let unknown = conditions.iter().filter(|condition| condition.fill.is_some() && !condition.is_supported());
    let place = Place::default().sheet(sheet.name().unwrap_or_default());
    sheet.omissions.extend(unknown.map(|condition| omission(condition, &place)));
    Ok(())
}

fn omission(condition: &Condition, sheet: &Place) -> Omission {
    let range = condition.ranges.iter().copied().reduce(Rect::union);
    let place = range.map_or(sheet.clone(), |range| sheet.cell(range));
    let note =
        format!("a conditional format on {place} is left out; we work out only plain tests of a cell's own value");
    Omission { range, note, is_paint: true }
}

/// Clips a range of whole rows or columns to the `used` range.
fn clip_to_used(range: Rect, used: Rect) -> Option<Rect> {
    let Rect { mut first, mut last } = range;
    if range.height() > MAX_BOUNDED_SIDE {
        first.row = first.row.max(used.first.row);
        last.row = last.row.min(used.last.row);
    }
    if range.width() > MAX_BOUNDED_SIDE {
        first.col = first.col.max(used.first.col);
        last.col = last.col.min(used.last.col);
    }
    (first.row <= last.row && first.col <= last.col).then_some(Rect { first, last })
}

/// Applies rules that all have the same ranges. The last one that holds for a cell wins.
fn apply_run(sheet: &mut Sheet, run: &mut [Condition], budget: &Budget) -> Result<(), OverBudget> {
    let spend = |steps: usize| budget.spend(Cost::Steps, steps as u64);
    let (cells, texts) = sheet.cells_and_texts();
    let ranges = run[0].ranges.clone();
    let Some(whole) = ranges.iter().copied().reduce(Rect::union) else { return Ok(()) };
    let spans: Vec<(Rect, Range<usize>)> = ranges.iter().map(|&range| (range, span_of(cells, range))).collect();
    let steps_per_pass = spans.iter().fold(0, |sum: usize, (_, span)| sum.saturating_add(STEPS_PER_TASK + span.len()));
    spend(steps_per_pass)?;

    let mut scales = Vec::with_capacity(run.len());
    for condition in run.iter_mut() {
        condition.simplify_expression(whole.first);
        let mut values = vec![];
        if !condition.points.is_empty() {
            spend(steps_per_pass)?;
            for (range, span) in &spans {
                for cell in cells[span.clone()].iter().filter(|cell| range.contains(cell.at)) {
                    let text = &texts[cell.text as usize];
                    spend(STEPS_PER_TASK + text.len())?;
                    values.extend(number(text));
                }
            }
        }
        scales.push(condition.scale(values));
    }

    let evaluate = |text: &str| {
        for (condition, scale) in run.iter().zip(&scales).rev() {
            spend(STEPS_PER_TASK + text.len() + condition.size())?;
            if let Some(colour) = condition.colour(text, scale) {
                return Ok(Some(colour));
            }
        }
        Ok(None)
    };
    let mut cache: FxHashMap<u32, Option<Rgb>> = FxHashMap::default();
    for (range, span) in spans {
        for cell in cells[span].iter_mut().filter(|cell| range.contains(cell.at)) {
            let fill = match cache.get(&cell.text) {
                Some(&known) => known,
                None => *cache.entry(cell.text).or_insert(evaluate(&texts[cell.text as usize])?),
            };
            cell.shown = fill.or(cell.shown);
        }
    }
    if let Some(paint) = evaluate("")? {
        spend(cells.len())?;
        let used = Rect::around(cells.iter().map(|cell| cell.at)).unwrap_or(Rect::cell(whole.first));
        sheet.blank_paint.extend(ranges.iter().filter_map(|&range| Some((clip_to_used(range, used)?, paint))));
    }
    Ok(())
}

/// The cells from a range's first to its last in reading order, which include those to either side of it.
fn span_of(cells: &[Cell], range: Rect) -> Range<usize> {
    cells.partition_point(|cell| cell.at < range.first)..cells.partition_point(|cell| cell.at <= range.last)
}

impl Condition {
    /// The cost of testing one text against this condition.
    fn size(&self) -> usize {
        self.text.len() + self.points.len() + self.formulas.iter().take(2).map(String::len).sum::<usize>()
    }

    /// Rewrites an expression on the range's first cell, such as `B2=1`, as the equivalent built-in rule.
    fn simplify_expression(&mut self, first: At) {
        let operators = [
            ("<>", "notEqual"),
            (">=", "greaterThanOrEqual"),
            ("<=", "lessThanOrEqual"),
            ("=", "equal"),
            (">", "greaterThan"),
            ("<", "lessThan"),
        ];
        let (Some(formula), "expression") = (self.formulas.first(), &*self.kind) else { return };
        let own = |pattern: &str| formula.eq_ignore_ascii_case(&pattern.replace('@', &first.to_string()));
        if own("ISBLANK(@)") || own("LEN(TRIM(@))=0") {
            self.kind = "containsBlanks".into();
            return;
        }
        if own("NOT(ISBLANK(@))") || own("LEN(TRIM(@))>0") {
            self.kind = "notContainsBlanks".into();
            return;
        }
        let comparison = operators.iter().find_map(|(sign, name)| Some((formula.split_once(sign)?, name)));
        if let Some(((cell, operand), name)) = comparison
            && !cell.contains('$')
            && At::parse(cell) == Some(first)
        {
            self.kind = "cellIs".into();
            self.operator = (*name).into();
            self.formulas = vec![operand.into()];
        }
    }

    /// Whether [`Self::colour`] can evaluate this condition.
    fn is_supported(&self) -> bool {
        let is_known = match &*self.kind {
            "cellIs" => self.formulas.iter().all(|operand| compare("", operand.trim()).is_some()),
            "colorScale" | "containsBlanks" | "notContainsBlanks" => true,
            "containsText" | "notContainsText" | "beginsWith" | "endsWith" => true,
            _ => false,
        };
        is_known && !self.ranges.is_empty()
    }

    /// The threshold for each of a colour scale's points, given the `values` in its range.
    fn scale(&self, mut values: Vec<f64>) -> Vec<f64> {
        values.sort_by(f64::total_cmp);
        let (Some(&low), Some(&high)) = (values.first(), values.last()) else { return vec![] };
        let place = |(kind, amount): &(String, f64)| match &**kind {
            "min" => low,
            "max" => high,
            "percent" => low + (high - low) * amount / 100.0,
            "percentile" => values[((values.len() - 1) as f64 * amount.clamp(0.0, 100.0) / 100.0) as usize],
            _ => *amount,
        };
        self.points.iter().map(place).collect()
    }

    fn colour(&self, value: &str, scale: &[f64]) -> Option<Rgb> {
        let lower = value.to_lowercase();
        let wanted = self.text.to_lowercase();
        let holds = match &*self.kind {
            "colorScale" => return self.on_scale(number(value)?, scale),
            "cellIs" => self.compares(value)?,
            "containsText" => lower.contains(&wanted),
            "notContainsText" => !lower.contains(&wanted),
            "beginsWith" => lower.starts_with(&wanted),
            "endsWith" => lower.ends_with(&wanted),
            "containsBlanks" => value.trim().is_empty(),
            "notContainsBlanks" => !value.trim().is_empty(),
            _ => false,
        };
        self.fill.filter(|_| holds)
    }

    fn on_scale(&self, value: f64, scale: &[f64]) -> Option<Rgb> {
        match scale.iter().position(|&point| value < point) {
            None => self.colours.last().copied(),
            Some(0) => self.colours.first().copied(),
            Some(next) => {
                let share = (value - scale[next - 1]) / (scale[next] - scale[next - 1]);
                Some(self.colours.get(next - 1)?.mixed(*self.colours.get(next)?, share))
            }
        }
    }

    fn compares(&self, value: &str) -> Option<bool> {
        let against = |index: usize| compare(value, self.formulas.get(index)?.trim());
        Some(match &*self.operator {
            "equal" => against(0)?.is_eq(),
            "notEqual" => against(0)?.is_ne(),
            "greaterThan" => against(0)?.is_gt(),
            "greaterThanOrEqual" => against(0)?.is_ge(),
            "lessThan" => against(0)?.is_lt(),
            "lessThanOrEqual" => against(0)?.is_le(),
            "between" => against(0)?.is_ge() && against(1)?.is_le(),
            "notBetween" => against(0)?.is_lt() || against(1)?.is_gt(),
            _ => false,
        })
    }
}

/// Compares as a spreadsheet does: case is ignored, and any text is greater than any number.
fn compare(value: &str, constant: &str) -> Option<Ordering> {
    if let Some(text) = constant.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return Some(value.to_lowercase().cmp(&text.replace("\"\"", "\"").to_lowercase()));
    }
    if ["TRUE", "FALSE"].contains(&constant) {
        return Some(value.cmp(constant));
    }
    let constant: f64 = constant.parse().ok()?;
    let value = if value.is_empty() { Some(0.0) } else { number(value) };
    value.map_or(Some(Ordering::Greater), |value| value.partial_cmp(&constant))
}
