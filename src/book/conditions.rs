//! Conditional formats that depend on a cell's own value, which is how people colour maps.

use std::cmp::Ordering;

use super::{At, Rect, Sheet, number};
use crate::pixel::Rgb;

#[derive(Default)]
pub struct Condition {
    pub ranges: Vec<Rect>,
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

/// Sets what shows in each cell that a condition holds for.
pub fn apply(sheet: &mut Sheet, mut conditions: Vec<Condition>) {
    // The lowest priority number wins, so it paints last.
    conditions.sort_by_key(|condition| std::cmp::Reverse(condition.priority));
    let (cells, texts) = sheet.cells_and_texts();
    for mut condition in conditions {
        condition.simplify_expression();
        let spans: Vec<_> = (condition.ranges.iter())
            .map(|&r| (r, cells.partition_point(|c| c.at < r.first)..cells.partition_point(|c| c.at <= r.last)))
            .collect();
        let covered =
            spans.iter().flat_map(|(range, span)| cells[span.clone()].iter().filter(|c| range.contains(c.at)));
        let scale = condition.scale(covered.filter_map(|cell| number(&texts[cell.text as usize])));
        let mut verdicts: std::collections::HashMap<u32, Option<Rgb>> = std::collections::HashMap::new();
        let mut latest = (u32::MAX, None);
        for (range, span) in spans {
            for cell in cells[span].iter_mut().filter(|cell| range.contains(cell.at)) {
                if latest.0 != cell.text {
                    let judge = || condition.colour(&texts[cell.text as usize], &scale);
                    latest = (cell.text, *verdicts.entry(cell.text).or_insert_with(judge));
                }
                cell.shown = latest.1.or(cell.shown);
            }
        }
    }
}

impl Condition {
    /// Rewrites a formula such as `B2=1`, about the range's own first cell, as the plain comparison that it is.
    fn simplify_expression(&mut self) {
        let operators = [
            ("<>", "notEqual"),
            (">=", "greaterThanOrEqual"),
            ("<=", "lessThanOrEqual"),
            ("=", "equal"),
            (">", "greaterThan"),
            ("<", "lessThan"),
        ];
        let (Some(formula), "expression") = (self.formulas.first(), &*self.kind) else { return };
        let first = self.ranges.iter().copied().reduce(Rect::union).map(|range| range.first);
        let comparison = operators.iter().find_map(|(sign, name)| Some((formula.split_once(sign)?, name)));
        if let Some(((cell, operand), name)) = comparison
            && !cell.contains('$')
            && At::parse(cell) == first
        {
            (self.kind, self.operator, self.formulas) = ("cellIs".into(), (*name).into(), vec![operand.into()]);
        }
    }

    /// Where a colour scale's points lie among the values that it covers.
    fn scale(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        if self.points.is_empty() {
            return vec![];
        }
        let mut values: Vec<f64> = values.collect();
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
        let (lower, wanted) = (value.to_lowercase(), self.text.to_lowercase());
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
    let constant: f64 = constant.parse().ok()?;
    let value = if value.is_empty() { Some(0.0) } else { number(value) };
    value.map_or(Some(Ordering::Greater), |value| value.partial_cmp(&constant))
}
