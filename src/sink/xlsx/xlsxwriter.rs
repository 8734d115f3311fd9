//! Writing the model of a workbook with rust_xlsxwriter. No other module uses that crate.

use rust_xlsxwriter as xlsx;
use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, XlsxError};

use super::spin_button;
use crate::book::archive::Archive;
use crate::book::model::{
    Align, Axis, Border, Condition, Rule, ScatterChart, Style, Validation, Value, Workbook, Worksheet,
};
use crate::book::package::Visibility;
use crate::book::{Rect, SHEET_COLS};
use crate::pixel::Rgb;
use crate::problem::{Place, Result};
use crate::sink::spec::cannot_encode;

type Written<T = ()> = Result<T, XlsxError>;
type Setter = fn(Format) -> Format;

/// rust_xlsxwriter gives its XML only as a zip, and this level makes that soonest.
const QUICKEST_LEVEL: u8 = 1;

/// The workbook with no cells, to be copied into another. So that its formats are there, each sheet's last column has a
/// blank for each of [`Worksheet::all_styles`].
pub fn skeleton(workbook: &Workbook, place: &Place) -> Result<Archive> {
    Archive::open(bytes(workbook).map_err(|error| cannot_encode(place, error))?, place)
}

fn bytes(model: &Workbook) -> Written<Vec<u8>> {
    let mut workbook = xlsx::Workbook::new();
    workbook.set_default_format(&format(&Style::default()), 17, 64)?;
    // A fixed date, so that the same input gives the same bytes.
    let date = xlsx::ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&xlsx::DocProperties::new().set_creation_datetime(&date));
    workbook.set_zip_compression_level(QUICKEST_LEVEL);
    for (name, reference) in &model.names {
        workbook.define_name(name, &format!("={reference}"))?;
    }
    for sheet in &model.sheets {
        let written = workbook.add_worksheet().set_name(&sheet.name)?;
        write_layout(sheet, written)?;
        for (row, style) in (0..).zip(sheet.all_styles()) {
            written.write_blank(row, SHEET_COLS as u16 - 1, &format(&style))?;
        }
        write_features(sheet, written)?;
    }
    workbook.save_to_buffer()
}

fn colour(rgb: Rgb) -> Color {
    Color::RGB(rgb.packed())
}

fn corners(Rect { first, last }: Rect) -> (u32, u16, u32, u16) {
    (first.row, first.col as u16, last.row, last.col as u16)
}

/// Applies a setter, if there is a value for it.
fn with<T, V>(target: T, value: Option<V>, set: impl FnOnce(T, V) -> T) -> T {
    match value {
        Some(value) => set(target, value),
        None => target,
    }
}

fn format(style: &Style) -> Format {
    // Nearly every system has Arial or a font of the same widths, and square cells depend on the width of its digits.
    let mut format = Format::new().set_font_name("Arial").set_font_size(style.font_points.unwrap_or(10));
    format = with(format, style.font_colour.map(colour), Format::set_font_color);
    format = with(format, style.fill.map(colour), Format::set_background_color);
    format = with(format, style.number_format, Format::set_num_format).set_indent(style.indent);
    let switches: [(bool, Setter); 3] = [
        (style.is_bold, Format::set_bold),
        (style.is_wrapped, Format::set_text_wrap),
        (style.is_unlocked, Format::set_unlocked),
    ];
    format = switches.into_iter().filter(|(is_on, _)| *is_on).fold(format, |format, (_, set)| set(format));
    for align in style.horizontal.into_iter().chain(style.vertical) {
        format = format.set_align(match align {
            Align::Left => FormatAlign::Left,
            Align::Center => FormatAlign::Center,
            Align::Right => FormatAlign::Right,
            Align::Top => FormatAlign::Top,
            Align::VerticalCenter => FormatAlign::VerticalCenter,
            Align::Bottom => FormatAlign::Bottom,
        });
    }
    let [left, right, top, bottom] = style.borders.map(|side| side.map(|(line, rgb)| (border(line), colour(rgb))));
    format = with(format, left, |format, (line, rgb)| format.set_border_left(line).set_border_left_color(rgb));
    format = with(format, right, |format, (line, rgb)| format.set_border_right(line).set_border_right_color(rgb));
    format = with(format, top, |format, (line, rgb)| format.set_border_top(line).set_border_top_color(rgb));
    with(format, bottom, |format, (line, rgb)| format.set_border_bottom(line).set_border_bottom_color(rgb))
}

fn border(line: Border) -> FormatBorder {
    match line {
        Border::Hair => FormatBorder::Hair,
        Border::Thin => FormatBorder::Thin,
        Border::Medium => FormatBorder::Medium,
        Border::Thick => FormatBorder::Thick,
    }
}

fn write_layout(model: &Worksheet, sheet: &mut xlsx::Worksheet) -> Written {
    if let Some(pixels) = model.default_row_height {
        sheet.set_default_row_height_pixels(pixels);
    }
    for (&col, &pixels) in &model.column_widths {
        sheet.set_column_width_pixels(col as u16, pixels)?;
    }
    if let Some((columns, style)) = &model.column_style {
        sheet.set_column_range_format(columns.first.col as u16, columns.last.col as u16, &format(style))?;
    }
    for (top, left, bottom, right) in model.merged.iter().copied().map(corners) {
        sheet.merge_range(top, left, bottom, right, "", &format(&Style::default()))?;
    }
    // These decide where a chart or a button is.
    for (&row, &pixels) in &model.row_heights {
        sheet.set_row_height_pixels(row, pixels)?;
    }
    for &row in &model.hidden_rows {
        sheet.set_row_hidden(row)?;
    }
    sheet.hide_unused_rows(model.hides_unused_rows);
    match model.visibility {
        Visibility::VeryHidden => sheet.set_very_hidden(true),
        other => sheet.set_hidden(other == Visibility::Hidden),
    };
    sheet.set_screen_gridlines(!model.hides_grid_lines).set_zoom(model.zoom_percent.unwrap_or(100));
    sheet.set_freeze_panes(model.frozen_rows, 0)?;
    if let Some((top, left, bottom, right)) = model.selection.map(corners) {
        sheet.set_selection(top, left, bottom, right)?;
    }
    if let Some(rgb) = model.tab_colour {
        sheet.set_tab_color(colour(rgb));
    }
    if model.is_protected {
        sheet.protect();
    }

    if model.print.is_landscape {
        sheet.set_landscape();
    }
    if let Some(pages) = model.print.pages_down {
        sheet.set_print_fit_to_pages(1, pages);
    }
    if let Some((top, left, bottom, right)) = model.print.area.map(corners) {
        sheet.set_print_area(top, left, bottom, right)?;
    }
    let (rows, columns) = &model.print.breaks;
    sheet.set_page_breaks(rows)?.set_vertical_page_breaks(columns)?;
    if let Some(last) = model.print.titles_to {
        sheet.set_repeat_rows(0, last.row)?.set_repeat_columns(0, last.col as u16)?;
    }
    if let Some(inches) = model.print.margin_inches {
        sheet.set_margins(inches, inches, inches, inches, 0.0, 0.0).set_print_center_horizontally(true);
    }
    Ok(())
}

fn write_features(model: &Worksheet, sheet: &mut xlsx::Worksheet) -> Written {
    for rule in &model.rules {
        write_rule(rule, sheet)?;
    }
    for (range, validation) in &model.validations {
        let validation = match validation {
            Validation::OneOf(words) => xlsx::DataValidation::new().allow_list_strings(words)?,
            Validation::Offered(list) => {
                let (top, left, bottom, right) = corners(*list);
                let cells = xlsx::cell_range_absolute(top, left, bottom, right);
                xlsx::DataValidation::new().allow_list_formula(xlsx::Formula::new(cells)).show_error_message(false)
            }
            Validation::UpTo { max, message } => xlsx::DataValidation::new()
                .allow_whole_number(xlsx::DataValidationRule::Between(0, *max))
                .set_error_message(message)?,
        };
        let (top, left, bottom, right) = corners(*range);
        sheet.add_data_validation(top, left, bottom, right, &validation)?;
    }
    for (range, error) in [
        (model.ignores_numbers_as_text, xlsx::IgnoreError::NumberStoredAsText),
        (model.ignores_uneven_formulas, xlsx::IgnoreError::FormulaDiffers),
    ] {
        if let Some((top, left, bottom, right)) = range.map(corners) {
            sheet.ignore_error_range(top, left, bottom, right, error)?;
        }
    }
    if let Some(model) = &model.chart {
        sheet.insert_chart(model.at.row, model.at.col as u16, &chart(model))?;
    }
    for image in &model.images {
        let scaled =
            xlsx::Image::new_from_buffer(&image.png)?.set_scale_to_size(image.side_pixels, image.side_pixels, true);
        let (across, down) = image.offset_pixels;
        sheet.insert_image_with_offset(image.at.row, image.at.col as u16, &scaled, across, down)?;
    }
    if let Some((spin, caption)) = model.spin_button.and_then(|spin| Some((spin, spin_button::caption(spin)?))) {
        let button = xlsx::Button::new().set_caption(caption).set_width(spin.pixels.0).set_height(spin.pixels.1);
        sheet.insert_button(spin.cell.row, spin.cell.col as u16 + 1, &button)?;
    }
    Ok(())
}

fn write_rule(rule: &Rule, sheet: &mut xlsx::Worksheet) -> Written {
    use xlsx::ConditionalFormatCellRule::{Between, EqualTo};
    use xlsx::ConditionalFormatType::Number;
    let look = with(Format::new(), rule.fill.map(colour), Format::set_background_color);
    let look = with(look, rule.font_colour.map(colour), Format::set_font_color);
    let (top, left, bottom, right) = corners(rule.range);
    let comparison = xlsx::ConditionalFormatCell::new().set_format(&look);
    let comparison = match &rule.condition {
        Condition::Equals(Value::Number(number)) => comparison.set_rule(EqualTo(*number)),
        Condition::Equals(truth @ Value::Boolean(_)) => {
            comparison.set_rule(EqualTo(xlsx::Formula::new(truth.to_string())))
        }
        Condition::Equals(text) => comparison.set_rule(EqualTo(text.to_string())),
        Condition::Between(min, max) => comparison.set_rule(Between(*min, *max)),
        Condition::Contains(text) => {
            let rule =
                xlsx::ConditionalFormatText::new().set_rule(xlsx::ConditionalFormatTextRule::Contains((*text).into()));
            return sheet.add_conditional_format(top, left, bottom, right, &rule.set_format(look)).map(drop);
        }
        Condition::Formula { text, stops_later_rules } => {
            let rule = xlsx::ConditionalFormatFormula::new().set_rule(&**text).set_stop_if_true(*stops_later_rules);
            return sheet.add_conditional_format(top, left, bottom, right, &rule.set_format(look)).map(drop);
        }
        Condition::Scale([low, middle, high]) => {
            let scale = xlsx::ConditionalFormat3ColorScale::new()
                .set_minimum(Number, low.0)
                .set_midpoint(Number, middle.0)
                .set_maximum(Number, high.0)
                .set_minimum_color(colour(low.1))
                .set_midpoint_color(colour(middle.1))
                .set_maximum_color(colour(high.1));
            return sheet.add_conditional_format(top, left, bottom, right, &scale).map(drop);
        }
    };
    sheet.add_conditional_format(top, left, bottom, right, &comparison).map(drop)
}

fn chart(model: &ScatterChart) -> xlsx::Chart {
    fn set_axis(axis: &mut xlsx::ChartAxis, model: &Axis) {
        let axis = with(axis, model.title, xlsx::ChartAxis::set_name);
        let axis = with(with(axis, model.min, xlsx::ChartAxis::set_min), model.max, xlsx::ChartAxis::set_max);
        if model.is_reversed {
            axis.set_reverse();
        }
        if let Some(rgb) = model.grid_lines {
            axis.set_major_gridlines(true).set_major_gridlines_line(xlsx::ChartLine::new().set_color(colour(rgb)));
        }
    }
    let mut chart = xlsx::Chart::new(xlsx::ChartType::ScatterStraight);
    let column = |col: u16| (&*model.data_sheet, 1, col, model.point_count, col);
    let series = chart.add_series().set_categories(column(0)).set_values(column(1)).set_name(model.series_name);
    series.set_format(xlsx::ChartLine::new().set_color(colour(model.line_colour)).set_width(model.line_points));
    match model.title {
        Some(title) => chart.title().set_name(title),
        None => chart.title().set_hidden(),
    };
    chart.legend().set_hidden();
    set_axis(chart.x_axis(), &model.x_axis);
    set_axis(chart.y_axis(), &model.y_axis);
    chart.show_empty_cells_as(xlsx::ChartEmptyCells::Gaps).set_width(model.pixels.0).set_height(model.pixels.1);
    chart
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `SHEETCAST_REMAKE` set, regenerates `blank.xlsx` instead.
    #[test]
    fn the_blank_workbook_is_what_rust_xlsxwriter_writes() {
        let archive = skeleton(&Workbook::of([Worksheet::new("Sheet1")]), &Place::default()).unwrap();
        // Zipped again, because the zip crate records the host system, and the bytes would differ on Windows.
        let mut zip = super::super::ZipWriter::new(vec![], &Place::default());
        for entry in archive.entries() {
            let (entry, packed) = super::super::zip::pack(&entry.name, archive.text(&entry.name).unwrap().as_bytes());
            zip.add_packed(&entry, &packed).unwrap();
        }
        let blank = zip.finish().unwrap();
        if std::env::var_os("SHEETCAST_REMAKE").is_some() {
            return std::fs::write("src/sink/xlsx/blank.xlsx", blank).unwrap();
        }
        assert!(blank == super::super::BLANK_WORKBOOK);
    }
}
