//! Workbooks that hold segment tables.

use super::heights;
use super::sheets;
use crate::book::model::style::{remark, swatch};
use crate::book::model::{Axis, Formula, ScatterChart, Value, Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::engine::maze::render::atlas::add_at_every_light;
use crate::engine::maze::split::Piece;
use crate::engine::maze::{art, sprite_list};
use crate::import::FloorPlan;
use crate::pixel::{Histogram, Palette, Rgb};
use crate::schema::{SEGMENTS, SIDE_COLUMNS, THINGS, TextureGrid};

/// The chart follows this many rows added to the table.
const SPARE_ROWS: usize = 100;
const ROWS_PER_WALL: usize = 4;
/// Older programs chart no more than 32,000 points.
const MAX_CHARTED: usize = 32_000 / ROWS_PER_WALL;

pub fn workbook(plan: &FloorPlan) -> Workbook {
    let mut things = Worksheet::with_headers(THINGS.sheet, &THINGS.columns[..5]);
    for (row, thing) in (1..).zip(&plan.things) {
        let [x, y] = thing.pos.map(Value::Number);
        let heading = thing.heading.map_or(Value::Empty, Value::Number);
        things.set_row(At::new(row, 0), [x, y, thing.kind.into(), Value::Empty, heading]);
    }
    let mut all = vec![map_sheet(plan), things];
    all.extend((!plan.rooms.is_empty()).then(|| heights::rooms(&plan.rooms)));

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
    all.push(sheets::config(&settings));
    if let Some(layout) = layout {
        let palette = best_palette(plan);
        all.extend([sheets::textures(&plan.textures, layout, &palette), sheets::palette(&palette)]);
    }
    all.push(chart_points(&ends_of(plan)));
    Workbook::of(all)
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
    (walls.len() + SPARE_ROWS).min(MAX_CHARTED)
}

fn map_sheet(plan: &FloorPlan) -> Worksheet {
    let columns = [SEGMENTS.columns, &SIDE_COLUMNS[..if plan.rooms.is_empty() { 0 } else { 2 }]].concat();
    let mut sheet = Worksheet::with_headers(SEGMENTS.sheet, &columns);
    for (row, wall) in (1..).zip(&plan.walls) {
        sheet.set_row(At::new(row, 0), wall.ends);
        if let Some(colour) = wall.colour {
            sheet.put(At::new(row, 4), colour.to_string(), swatch(colour));
        }
        sheet.set(At::new(row, 5), wall.texture.map_or(Value::Empty, |number| Value::Number(number as f64)));
        sheet.set_row(At::new(row, 6), [wall.kind].into_iter().chain(wall.rooms));
    }
    add_chart(&mut sheet, &ends_of(plan), columns.len() as u32 + 1);
    sheet
}

/// Adds a chart of the `walls` at column `left` of their table's sheet.
pub fn add_chart(sheet: &mut Worksheet, walls: &[[f64; 4]], left: u32) {
    let about = "Each row is a wall from X1,Y1 to X2,Y2; X runs east and Y south. The plan follows the table.";
    sheet.put(At::new(0, left), about, remark());
    let extent = |axis: usize| {
        let values = || walls.iter().flat_map(|wall| [wall[axis], wall[axis + 2]]);
        (values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)).max(1e-9)
    };
    let fit = (720.0 / extent(0)).min(500.0 / extent(1));
    let axis = Axis { grid_lines: Some(Rgb::hex(0xE8E8E8)), ..Axis::default() };
    sheet.chart = Some(ScatterChart {
        at: At::new(2, left),
        pixels: ((extent(0) * fit).max(240.0) as u32, (extent(1) * fit).max(200.0) as u32),
        title: None,
        data_sheet: "PLAN".into(),
        point_count: (ROWS_PER_WALL * charted(walls)) as u32,
        series_name: "Walls",
        line_colour: Rgb::hex(0x3B3A44),
        line_points: if walls.len() > 300 { 0.75 } else { 2.0 },
        x_axis: axis,
        y_axis: Axis { is_reversed: true, ..axis },
    });
}

/// A chart breaks its line at an empty cell, so each segment is its middle, its two ends and a gap. It starts in the
/// middle because LibreOffice drops a point that repeats the one before the gap. `INDEX` goes by row number, and so
/// survives rows being added and deleted; an empty row becomes a point on the first wall.
pub fn chart_points(walls: &[[f64; 4]]) -> Worksheet {
    let mut sheet = Worksheet::with_headers("PLAN", &["X", "Y"]);
    sheet.put(At::new(0, 3), "The points of the plan on MAP. They follow that table, and need no editing.", remark());
    for (index, axis) in (0..charted(walls)).flat_map(|index| [(index, 0), (index, 1)]) {
        let letters = ["A", "B"];
        let row = index + 2;
        let top = (1 + ROWS_PER_WALL * index) as u32;
        let first = walls.first().map_or(0.0, |wall| wall[axis]);
        let ends = [axis, axis + 2].map(|end| {
            let formula = format!(
                "IF(COUNT(INDEX(MAP!$A:$D,{row},0))=4,INDEX(MAP!$A:$D,{row},{}),INDEX(MAP!$A:$D,2,{}))",
                end + 1,
                axis + 1
            );
            (formula, walls.get(index).map_or(first, |wall| wall[end]))
        });
        let middle = (format!("({0}{1}+{0}{2})/2", letters[axis], top + 2, top + 3), (ends[0].1 + ends[1].1) / 2.0);
        for (row, (formula, result)) in (top..).zip([middle].into_iter().chain(ends)) {
            let cells = Rect::cell(At::new(row, axis as u32));
            sheet.formulas.push(Formula { cells, text: formula, result: result.to_string(), style: None });
        }
    }
    sheet.ignores_uneven_formulas = Some(Rect::sized(At::new(1, 0), 2, ROWS_PER_WALL * charted(walls)));
    sheet
}

/// The split table in A to F, and from column H a block that is TRUE for each sector that holds a piece.
/// `corner` is the sector that H1 stands for, and `size` how many there are across and down.
pub fn sectors(pieces: &[Piece], corner: [i64; 2], size: [i64; 2]) -> Worksheet {
    let mut sheet = Worksheet::new("MAP1");
    for (row, Piece { a, b, sector }) in (0..).zip(pieces) {
        sheet.set_row(At::new(row, 0), [a.x, a.y, b.x, b.y, sector[0] as f64, sector[1] as f64]);
    }
    let occupied: std::collections::HashSet<[i64; 2]> = pieces.iter().map(|piece| piece.sector).collect();
    let block = Rect::sized(At::new(0, 7), size[0] as usize, size[1] as usize);
    for at in block.places() {
        let (x, y) = block.offset(at);
        sheet.set(at, Value::Boolean(occupied.contains(&[corner[0] + x as i64, corner[1] + y as i64])));
    }
    sheet.colour_by_value(block, Value::Boolean(true), Rgb::hex(0x4F86C4));
    sheet
}
