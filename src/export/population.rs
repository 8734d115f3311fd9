//! The `Population` sheet of a Life run.

use crate::book::model::{Axis, ScatterChart, Worksheet};
use crate::book::{At, same_name};
use crate::pixel::{Ramp, Rgb, ramp};
use crate::sink::spec::{MAX_SHEET_NAME, shortened};

const SHEET: &str = "Population";
/// A longer run is sampled evenly, because older programs chart no more points than this.
pub const MAX_ROWS: u64 = 30_000;

/// What the sheet is called, in a run that may have a name.
pub fn sheet_name(run_name: Option<&str>) -> String {
    let Some(run_name) = run_name.filter(|name| !same_name(name, "Gen")) else { return SHEET.into() };
    format!("{} {SHEET}", shortened(run_name, MAX_SHEET_NAME - SHEET.len() - 1))
}

/// `counts` has the live cells of generation 0, and then of every `spacing`th.
pub fn sheet(name: &str, counts: &[u64], spacing: u64) -> Worksheet {
    let mut sheet = Worksheet::with_headers(name, &["Generation", "Alive"]);
    sheet.set_widths(0, [90, 90]);
    sheet.print.pages_down = Some(0);
    for (index, &alive) in (0..).zip(counts) {
        sheet.set_row(At::new(index + 1, 0), [(u64::from(index) * spacing) as f64, alive as f64]);
    }
    let from_zero = Axis { min: Some(0.0), ..Axis::default() };
    let last = (counts.len().saturating_sub(1) as u64 * spacing).max(1) as f64;
    sheet.chart = Some(ScatterChart {
        at: At::new(1, 3),
        pixels: (680, 380),
        title: Some("Live cells"),
        data_sheet: name.into(),
        point_count: counts.len() as u32,
        series_name: "Alive",
        line_colour: ramp(Ramp::Green, 4),
        line_points: 2.25,
        x_axis: Axis { title: Some("Generation"), max: Some(last), ..from_zero },
        y_axis: Axis { grid_lines: Some(Rgb::hex(0xDDDDDD)), ..from_zero },
    });
    sheet
}
