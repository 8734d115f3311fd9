//! The `Population` sheet of a Life run.

use rust_xlsxwriter::{Chart, ChartLine, ChartType, Workbook};

use crate::book::{At, same_name};
use crate::pixel::{Ramp, ramp};
use crate::sink::spec::{LONGEST_SHEET_NAME, shortened};
use crate::sink::xlsx::ordinary::{Typing, Written, colour};

const SHEET: &str = "Population";
/// A longer run is sampled evenly, because older programs chart no more points than this.
pub const MOST_ROWS: u64 = 30_000;

/// What the sheet is called, in a run that may have a name.
pub fn sheet_name(run_name: Option<&str>) -> String {
    let Some(run_name) = run_name.filter(|name| !same_name(name, "Gen")) else { return SHEET.into() };
    format!("{} {SHEET}", shortened(run_name, LONGEST_SHEET_NAME - SHEET.len() - 1))
}

/// `counts` holds generations, each with its live cells.
pub fn write(workbook: &mut Workbook, name: &str, counts: &[(u64, u64)]) -> Written {
    let sheet = workbook.add_worksheet().set_name(name)?;
    sheet.headings(At::default(), &["Generation", "Alive"])?;
    sheet.set_column_range_width_pixels(0, 1, 90)?.set_freeze_panes(1, 0)?.set_print_fit_to_pages(1, 0);
    for (row, &(generation, alive)) in (1..).zip(counts) {
        sheet.write_row(row, 0, [generation as f64, alive as f64])?;
    }
    let mut chart = Chart::new(ChartType::ScatterStraight);
    let last = counts.len() as u32;
    let series = chart.add_series().set_categories((name, 1, 0, last, 0)).set_values((name, 1, 1, last, 1));
    series.set_name("Alive").set_format(ChartLine::new().set_color(colour(ramp(Ramp::Green, 4))).set_width(2.25));
    chart.title().set_name("Live cells");
    chart.legend().set_hidden();
    chart.x_axis().set_name("Generation").set_min(0).set_max(counts.last().map_or(1, |count| count.0.max(1)) as f64);
    chart.y_axis().set_min(0).set_major_gridlines_line(ChartLine::new().set_color("#DDDDDD"));
    sheet.insert_chart(1, 3, chart.set_width(680).set_height(380)).map(drop)
}
