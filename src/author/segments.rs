//! Workbooks that hold segment tables.

use rust_xlsxwriter::{Chart, ChartEmptyCells, ChartLine, ChartType, Formula, IgnoreError, Workbook, Worksheet};

use super::heights::{self, LINE_COLUMNS};
use super::sheets::{self, TextureGrid};
use crate::book::{At, Rect};
use crate::engine::maze::render::atlas::add_at_every_light;
use crate::engine::maze::split::Piece;
use crate::engine::maze::{art, sprite_list};
use crate::import::FloorPlan;
use crate::pixel::{Histogram, Palette, Rgb};
use crate::sink::xlsx::ordinary::{Typing, Written, remark, swatch};

pub const COLUMNS: [&str; 7] = ["X1", "Y1", "X2", "Y2", "Colour", "Texture", "Kind"];
pub const THING_COLUMNS: [&str; 6] = ["X", "Y", "Kind", "Texture", "Heading", "Map"];

/// The chart follows this many rows added to the table.
const SPARE_ROWS: usize = 100;
const ROWS_PER_WALL: usize = 4;
/// Older programs chart no more than 32,000 points.
const MOST_CHARTED: usize = 32_000 / ROWS_PER_WALL;

pub fn write(workbook: &mut Workbook, plan: &FloorPlan) -> Written {
    map_sheet(workbook, plan)?;
    let things = workbook.add_worksheet().set_name("THINGS")?.set_freeze_panes(1, 0)?;
    things.headings(At::default(), &THING_COLUMNS[..5])?;
    for (row, thing) in (1..).zip(&plan.things) {
        things.write_row(row, 0, thing.pos)?.write_string(row, 2, thing.kind)?.write(row, 4, thing.heading)?;
    }
    if !plan.rooms.is_empty() {
        heights::rooms(workbook, &plan.rooms)?;
    }
    let optional = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let mut settings = vec![
        ("wall height", plan.wall_height.to_string()),
        ("radius", optional(plan.radius)),
        ("look", "textured".into()),
        ("fov", "75".into()),
    ];
    settings.extend(plan.settings.clone());
    let layout = plan.textures.first().map(|texture| TextureGrid::for_size(texture.width()));
    settings.extend(layout.into_iter().flat_map(TextureGrid::settings));
    sheets::config(workbook, &settings)?;
    if let Some(layout) = layout {
        let palette = best_palette(plan);
        sheets::textures(workbook, &plan.textures, layout, &palette)?;
        sheets::palette(workbook, &palette)?;
    }
    chart_points(workbook, &ends_of(plan))
}

/// The best colours for the level's textures, by how much wall each covers, with our floor, ceiling and sprites.
fn best_palette(plan: &FloorPlan) -> Palette {
    let mut lengths = vec![0.0; plan.textures.len()];
    for wall in &plan.walls {
        if let Some(number) = wall.texture {
            lengths[number - 1] += (wall.ends[2] - wall.ends[0]).abs() + (wall.ends[3] - wall.ends[1]).abs();
        }
    }
    let mut histogram = Histogram::default();
    let total = lengths.iter().sum::<f64>().max(1.0);
    for (texture, length) in plan.textures.iter().zip(lengths) {
        // A small copy has the same colours, and far fewer to count.
        add_at_every_light(&mut histogram, &texture.resized(16, 16), 0.5 + 100.0 * length / total);
    }
    for picture in &[art::walls::floor(), art::walls::ceiling()] {
        add_at_every_light(&mut histogram, picture, 15.0);
    }
    for picture in &sprite_list::pictures() {
        add_at_every_light(&mut histogram, picture, 1.0);
    }
    histogram.palette(&[Rgb::BLACK, Rgb::WHITE, Rgb(200, 200, 200)])
}

fn ends_of(plan: &FloorPlan) -> Vec<[f64; 4]> {
    plan.walls.iter().map(|wall| wall.ends).collect()
}

fn charted(walls: &[[f64; 4]]) -> usize {
    (walls.len() + SPARE_ROWS).min(MOST_CHARTED)
}

fn map_sheet(workbook: &mut Workbook, plan: &FloorPlan) -> Written {
    let sheet = workbook.add_worksheet().set_name("MAP")?.set_freeze_panes(1, 0)?;
    let columns = [&COLUMNS, &LINE_COLUMNS[..if plan.rooms.is_empty() { 0 } else { 2 }]].concat();
    sheet.headings(At::default(), &columns)?;
    for (row, wall) in (1..).zip(&plan.walls) {
        sheet.write_row(row, 0, wall.ends)?.write(row, 5, wall.texture.map(|number| number as u32))?.write(
            row,
            6,
            Some(wall.kind).filter(|kind| !kind.is_empty()),
        )?;
        sheet.write_row(
            row,
            COLUMNS.len() as u16,
            wall.rooms.map(|room| Some(room).filter(|room| !room.is_empty())),
        )?;
        wall.colour
            .into_iter()
            .try_for_each(|colour| sheet.text(At::new(row, 4), &colour.to_string(), &swatch(colour)))?;
    }
    add_chart(sheet, &ends_of(plan), columns.len() as u16 + 1)
}

/// The plan of the `walls`, in column `left` of their table's sheet.
pub fn add_chart(sheet: &mut Worksheet, walls: &[[f64; 4]], left: u16) -> Written {
    sheet.text(
        At::new(0, left.into()),
        "Each row is a wall from X1,Y1 to X2,Y2; X runs east and Y south. The plan follows the table.",
        &remark(),
    )?;
    let mut chart = Chart::new(ChartType::ScatterStraight);
    let last = (ROWS_PER_WALL * charted(walls)) as u32;
    let series = chart.add_series().set_categories(("PLAN", 1, 0, last, 0)).set_values(("PLAN", 1, 1, last, 1));
    series.set_name("Walls").set_format(ChartLine::new().set_color("#3B3A44").set_width(if walls.len() > 300 {
        0.75
    } else {
        2.0
    }));
    chart.show_empty_cells_as(ChartEmptyCells::Gaps).title().set_hidden();
    chart.legend().set_hidden();
    chart.y_axis().set_reverse().set_major_gridlines_line(ChartLine::new().set_color("#E8E8E8"));
    chart.x_axis().set_major_gridlines(true).set_major_gridlines_line(ChartLine::new().set_color("#E8E8E8"));
    let extent = |axis: usize| {
        let values = || walls.iter().flat_map(|wall| [wall[axis], wall[axis + 2]]);
        (values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)).max(1e-9)
    };
    let fit = (720.0 / extent(0)).min(500.0 / extent(1));
    sheet
        .insert_chart(
            2,
            left,
            chart.set_width((extent(0) * fit).max(240.0) as u32).set_height((extent(1) * fit).max(200.0) as u32),
        )
        .map(drop)
}

/// A chart breaks its line at an empty cell, so each segment is its middle, its two ends and a gap. It starts in the
/// middle because LibreOffice drops a point that repeats the one before the gap. `INDEX` goes by row number, and so
/// survives rows being added and deleted; an empty row becomes a point on the first wall.
pub fn chart_points(workbook: &mut Workbook, walls: &[[f64; 4]]) -> Written {
    let sheet = workbook.add_worksheet().set_name("PLAN")?;
    sheet.headings(At::default(), &["X", "Y"])?;
    sheet.text(
        At::new(0, 3),
        "The points of the plan on MAP. They follow that table, and need no editing.",
        &remark(),
    )?;
    for (index, axis) in (0..charted(walls)).flat_map(|index| [(index, 0), (index, 1)]) {
        let letters = ["A", "B"];
        let row = index + 2;
        let top = (1 + ROWS_PER_WALL * index) as u32;
        let first = walls.first().map_or(0.0, |wall| wall[axis]);
        let ends = [axis, axis + 2].map(|end| {
            let formula = format!(
                "=IF(COUNT(INDEX(MAP!$A:$D,{row},0))=4,INDEX(MAP!$A:$D,{row},{}),INDEX(MAP!$A:$D,2,{}))",
                end + 1,
                axis + 1
            );
            (formula, walls.get(index).map_or(first, |wall| wall[end]))
        });
        let middle = (format!("=({0}{1}+{0}{2})/2", letters[axis], top + 2, top + 3), (ends[0].1 + ends[1].1) / 2.0);
        for (row, (formula, result)) in (top..).zip([middle].into_iter().chain(ends)) {
            sheet.write_formula(row, axis as u16, Formula::new(formula).set_result(result.to_string()))?;
        }
    }
    sheet.ignore(Rect::sized(At::new(1, 0), 2, ROWS_PER_WALL * charted(walls)), IgnoreError::FormulaDiffers)
}

/// The split table in A to F, and from column H a block that is TRUE for each sector that holds a piece.
/// `corner` is the sector that H1 stands for, and `size` how many there are across and down.
pub fn sectors(workbook: &mut Workbook, pieces: &[Piece], corner: [i64; 2], size: [i64; 2]) -> Written {
    let sheet = workbook.add_worksheet().set_name("MAP1")?;
    for (row, Piece { a, b, sector }) in (0..).zip(pieces) {
        sheet.write_row(row, 0, [a.x, a.y, b.x, b.y, sector[0] as f64, sector[1] as f64])?;
    }
    let occupied: std::collections::HashSet<[i64; 2]> = pieces.iter().map(|piece| piece.sector).collect();
    let block = crate::book::Rect::sized(At::new(0, 7), size[0] as usize, size[1] as usize);
    for at in block.places() {
        let (x, y) = block.offset(at);
        sheet.write_boolean(at.row, at.col as u16, occupied.contains(&[corner[0] + x as i64, corner[1] + y as i64]))?;
    }
    sheet.colour_by_value(block, Formula::new("TRUE"), Rgb::hex(0x4F86C4), rust_xlsxwriter::Color::White)
}
