//! Reading an OpenDocument spreadsheet. calamine gives no fills for one, and holds each sheet densely.

use std::collections::{BTreeMap, HashMap};

use super::address::{SHEET_COLS, SHEET_ROWS};
use super::archive::Archive;
use super::borders::{NO_SIDES, Sides, Strength};
use super::budget::{COPY_THE_PART, Cost};
use super::parts;
use super::rich_text::{self, Run, Script};
use super::sheet::{DATE_FORMAT, SheetBuilder};
use super::xml::{self, Step, Tag};
use super::{At, Budget, Cell, NumberFormat, Origin, Rect, Sheet};
use crate::pixel::Rgb;
use crate::problem::{Place, Result};
use crate::util::limits;

/// Blank cells that repeat this often are a row's or column's fill running to the end of the sheet.
const MIN_FILLER_REPEATS: u32 = 900;
const PARTS: [&str; 2] = ["styles.xml", "content.xml"];
/// A longer run of spaces is cut to this, since more would change nothing.
const MAX_SPACES: u32 = 256;
const REPEATS: &str = "what repeated rows and cells fill";
const FEWER_REPEATS: &str = "clear the cells that you do not need, or save it as xlsx";

pub fn read(archive: &Archive, budget: &Budget) -> Result<Vec<Sheet>> {
    let manifest = "META-INF/manifest.xml";
    parts::check_size(archive, manifest, budget)?;
    if archive.entry(manifest).is_some() && archive.text(manifest)?.contains("encryption-data") {
        return Err(super::password_problem(&archive.place));
    }
    let unpacked = PARTS.iter().map(|part| parts::unpacked_size(archive, part)).fold(0, u64::saturating_add);
    budget
        .check(unpacked, limits::ODS_UNPACKED_PER_BYTE, "bytes")
        .map_err(|excess| excess.at(&archive.place, "the unpacked size of its sheets", COPY_THE_PART))?;
    let mut reader = OdsReader { place: archive.place.clone(), budget: budget.clone(), ..OdsReader::default() };
    for part in PARTS {
        if part == "content.xml" || archive.entry(part).is_some() {
            xml::walk(archive.stream(part, limits::SHEET_BYTES)?, &archive.place, |step| reader.handle(step))?;
        }
    }
    Ok(reader.sheets)
}

#[derive(Clone, Copy, Default)]
struct CellStyle {
    fill: Option<Rgb>,
    sides: Sides,
    /// For the style of a text span.
    script: Script,
}

impl CellStyle {
    fn add_properties(&mut self, tag: Tag<'_>) {
        if let Some(colour) = tag.get("background-color") {
            self.fill = Rgb::parse(&colour);
        }
        for (side, name) in self.sides.iter_mut().zip(["border-top", "border-bottom", "border-left", "border-right"]) {
            if let Some(line) = tag.get(name).or_else(|| tag.get("border")) {
                *side = strength(&line);
            }
        }
    }
}

/// Parses a text position such as `super 58%` or `-33% 58%`.
fn script(position: &str) -> Script {
    match position.split(' ').next().unwrap_or_default() {
        "0%" | "" => Script::Plain,
        height if height == "sub" || height.starts_with('-') => Script::Lowered,
        _ => Script::Raised,
    }
}

/// Parses a border such as `0.74pt solid #000000`.
fn strength(line: &str) -> Strength {
    const POINTS_PER_UNIT: [(&str, f64); 4] = [("pt", 1.0), ("in", 72.0), ("cm", 28.35), ("mm", 2.835)];
    let [width, pattern, colour] = line.split(' ').collect::<Vec<_>>()[..] else { return Strength::NONE };
    let in_points = |(unit, points): (&str, f64)| Some(width.strip_suffix(unit)?.parse::<f64>().ok()? * points);
    // LibreOffice writes 0.06, 0.74, 1.76 and 2.49 points for the four widths.
    let style = match POINTS_PER_UNIT.into_iter().find_map(in_points).unwrap_or(1.0) {
        2.2.. => "thick",
        1.2.. => "medium",
        0.4.. if pattern == "solid" => "thin",
        _ => "hair",
    };
    Strength::of(style, Rgb::parse(colour))
}

#[derive(Default)]
struct OdsReader {
    place: Place,
    budget: Budget,
    styles: HashMap<String, CellStyle>,
    style_name: String,
    sheets: Vec<Sheet>,
    builder: Option<SheetBuilder>,
    column_styles: Vec<CellStyle>,
    merged: Vec<Rect>,
    at: At,
    row: Vec<Cell>,
    row_repeats: u32,
    cell: Option<OpenCell>,
    /// The cells of this row that have borders.
    bordered: Vec<(u32, Sides)>,
    /// Nesting depth inside a comment, text box or other object, whose text is not the cell's value.
    object_depth: usize,
    in_paragraph: bool,
    /// The current sheet's formats, without the general format at index 0.
    number_formats: Vec<NumberFormat>,
    scripted_texts: BTreeMap<At, String>,
}

#[derive(Default)]
struct OpenCell {
    value: Option<String>,
    text: String,
    /// The byte offset of each change of script.
    scripts: Vec<(usize, Script)>,
    /// None if the cell has no style of its own, and so takes its column's.
    style: Option<CellStyle>,
    origin: Origin,
    value_type: String,
    repeats: u32,
}

impl OpenCell {
    fn scripted_text(&self) -> Option<String> {
        let starts = [(0, Script::Plain)].into_iter().chain(self.scripts.iter().copied());
        let ends = self.scripts.iter().map(|&(start, _)| start).chain([self.text.len()]);
        let run = |((start, script), end)| Run { text: String::from(&self.text[start..end]), script, emphasis: None };
        rich_text::with_scripts(&starts.zip(ends).map(run).collect::<Vec<_>>())
    }
}

impl OdsReader {
    fn handle(&mut self, step: Step<'_>) -> Result<()> {
        match step {
            Step::Open(tag) if self.object_depth > 0 || self.is_object(tag) => self.object_depth += 1,
            Step::Close(_) if self.object_depth > 0 => self.object_depth -= 1,
            Step::Open(tag) => self.open(tag)?,
            Step::Text(text) => self.append(text),
            Step::Close("p") => self.in_paragraph = false,
            Step::Close("span") => self.change_script(Script::Plain),
            Step::Close("table-cell" | "covered-table-cell") => self.close_cell()?,
            Step::Close("table-row") => self.close_row()?,
            Step::Close("table") => {
                if let Some(mut builder) = self.builder.take() {
                    builder.merge(&std::mem::take(&mut self.merged))?;
                    let mut sheet = builder.finish();
                    sheet.number_formats =
                        [NumberFormat::General].into_iter().chain(self.number_formats.drain(..)).collect();
                    sheet.scripted_texts = std::mem::take(&mut self.scripted_texts);
                    self.sheets.push(sheet);
                }
            }
            Step::Close(_) => {}
        }
        Ok(())
    }

    fn is_object(&self, tag: Tag<'_>) -> bool {
        match tag.name() {
            "annotation" | "frame" | "shapes" => true,
            name => self.cell.is_some() && !self.in_paragraph && name != "p",
        }
    }

    fn change_script(&mut self, script: Script) {
        if let Some(cell) = self.cell.as_mut().filter(|cell| script != Script::Plain || !cell.scripts.is_empty()) {
            cell.scripts.push((cell.text.len(), script));
        }
    }

    fn append(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|_| self.in_paragraph && self.object_depth == 0) {
            cell.text.push_str(text);
        }
    }

    fn open(&mut self, tag: Tag<'_>) -> Result<()> {
        let count = |name, max: u32| tag.parsed::<u32>(name).unwrap_or(1).clamp(1, max);
        let style = |name| tag.get(name).map(|style| self.styles.get(&style).copied().unwrap_or_default());
        match tag.name() {
            "style" => {
                let inherited = style("parent-style-name").unwrap_or_default();
                self.style_name = tag.get("name").unwrap_or_default();
                self.styles.insert(self.style_name.clone(), inherited);
            }
            "table-cell-properties" => self.styles.entry(self.style_name.clone()).or_default().add_properties(tag),
            "text-properties" => {
                self.styles.entry(self.style_name.clone()).or_default().script =
                    script(&tag.get("text-position").unwrap_or_default());
            }
            "span" => self.change_script(style("style-name").unwrap_or_default().script),
            "conditional-formats" => self.builder.iter_mut().for_each(SheetBuilder::omit_rules),
            "table" => {
                let place = self.place.sheet(&tag.get("name").unwrap_or_default());
                self.budget.spend_on_sheet(0, &place)?;
                self.builder = Some(SheetBuilder::new(place, &self.budget));
                self.at = At::default();
                self.column_styles = vec![];
            }
            "table-column" => {
                let end =
                    (self.column_styles.len() as u32 + count("number-columns-repeated", SHEET_COLS)).min(SHEET_COLS);
                self.column_styles.resize(end as usize, style("default-cell-style-name").unwrap_or_default());
            }
            "table-row" => {
                self.row_repeats = count("number-rows-repeated", SHEET_ROWS);
                let is_hidden = tag.get("visibility").is_some_and(|visibility| visibility != "visible");
                if let Some(builder) = self.builder.as_mut().filter(|_| is_hidden) {
                    builder.hide_rows(self.at.row..self.at.row + self.row_repeats);
                }
            }
            "table-cell" | "covered-table-cell" => {
                let (width, height) =
                    (count("number-columns-spanned", SHEET_COLS), count("number-rows-spanned", SHEET_ROWS));
                if width.max(height) > 1 {
                    self.merged.push(Rect::sized(self.at, width as usize, height as usize));
                }
                let origin = match (tag.get("formula"), tag.get("value-type")) {
                    (Some(_), None) => Origin::NoResult,
                    (Some(_), Some(_)) => Origin::Formula,
                    (None, _) => Origin::Typed,
                };
                // Cell references use OpenFormula's syntax, which we do not parse.
                let formula = tag.get("formula").filter(|formula| !formula.contains('['));
                if let (Some((_, expression)), Some(builder)) =
                    (formula.as_ref().and_then(|text| text.split_once('=')), &mut self.builder)
                {
                    builder.push_formula(self.at, expression.to_owned())?;
                }
                let value = tag.get("value").or_else(|| Some(tag.get("boolean-value")?.to_uppercase()));
                let repeats = count("number-columns-repeated", SHEET_COLS);
                let value_type = tag.get("value-type").unwrap_or_default();
                let style = style("style-name");
                self.cell = Some(OpenCell { value, style, origin, value_type, repeats, ..OpenCell::default() });
            }
            "p" => {
                self.in_paragraph = true;
                if self.cell.as_ref().is_some_and(|cell| !cell.text.is_empty()) {
                    self.append("\n");
                }
            }
            "s" => {
                let spaces = count("c", MAX_SPACES) as usize;
                if let Some(builder) = &self.builder {
                    builder.pay_for_text(self.at, spaces)?;
                }
                self.append(&" ".repeat(spaces));
            }
            _ => {}
        }
        Ok(())
    }

    fn close_cell(&mut self) -> Result<()> {
        let (Some(cell), Some(builder)) = (self.cell.take(), &mut self.builder) else { return Ok(()) };
        let text = builder.intern(cell.value.as_deref().unwrap_or(&cell.text));
        // LibreOffice gives no type to a formula whose result is empty text, but it does write a paragraph.
        let origin = if cell.origin == Origin::NoResult && text != 0 { Origin::Formula } else { cell.origin };
        let number_format =
            match NumberFormat::of_ods(&cell.value_type, cell.value.as_deref().unwrap_or_default(), &cell.text) {
                NumberFormat::Date => DATE_FORMAT,
                // Only a quiz table is read as displayed, and none has this many numbers.
                shown @ NumberFormat::Shown(_) if self.number_formats.len() + 1 < usize::from(DATE_FORMAT) => {
                    self.number_formats.push(shown);
                    self.number_formats.len() as u16
                }
                _ => 0,
            };
        if !cell.scripts.is_empty() {
            self.scripted_texts.extend(cell.scripted_text().map(|text| (self.at, text)));
        }
        let end = (self.at.col + cell.repeats).min(SHEET_COLS);
        if text != 0 || cell.repeats < MIN_FILLER_REPEATS {
            // These cells cost time even if their row turns out to be filler, or past the sheet's end.
            self.budget
                .spend(Cost::Steps, u64::from(end - self.at.col))
                .map_err(|excess| excess.at(&builder.place().cell(self.at), REPEATS, FEWER_REPEATS))?;
            for col in self.at.col..end {
                let CellStyle { fill, sides, .. } =
                    cell.style.or(self.column_styles.get(col as usize).copied()).unwrap_or_default();
                self.bordered.extend((sides != NO_SIDES).then_some((col, sides)));
                if text != 0 || fill.is_some() || origin == Origin::NoResult {
                    let at = At::new(self.at.row, col);
                    self.row.push(Cell { at, text, fill, shown: fill, origin, number_format, ..Cell::default() });
                }
            }
        }
        self.at.col = end;
        Ok(())
    }

    fn close_row(&mut self) -> Result<()> {
        let end = (self.at.row + self.row_repeats).min(SHEET_ROWS);
        let height = (end - self.at.row) as usize;
        let is_filler = self.row_repeats >= MIN_FILLER_REPEATS && self.row.iter().all(|cell| cell.text == 0);
        if let Some(builder) = self.builder.as_mut().filter(|_| !is_filler && !self.row.is_empty()) {
            for run in self.row.chunk_by(|a, b| a.text == b.text && a.at.col + 1 == b.at.col) {
                let range = Rect::sized(run[0].at, run.len(), height);
                // A single cell is written out in the file, so its bytes were already charged.
                if range.area() > 1 {
                    builder.pay_for_copies(range, run[0].text, REPEATS, FEWER_REPEATS)?;
                }
            }
            builder.check_room(self.row.len() * height)?;
            for row in self.at.row..end {
                self.row
                    .iter()
                    .try_for_each(|cell| builder.push_cell(Cell { at: At::new(row, cell.at.col), ..*cell }))?;
            }
        }
        if let Some(builder) = self.builder.as_mut().filter(|_| !is_filler && height > 0) {
            for run in self.bordered.chunk_by(|(col, sides), (next, same)| col + 1 == *next && sides == same) {
                let (col, sides) = run[0];
                builder.add_borders(Rect::sized(At::new(self.at.row, col), run.len(), height), sides);
            }
        }
        self.bordered.clear();
        self.row.clear();
        self.at = At::new(end, 0);
        Ok(())
    }
}
