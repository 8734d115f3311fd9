//! Everything on a sheet except its values: formats, rules, links, charts and the like.
//!
//! Widths, heights, zoom and page layout are left out, because changing them does not count as an edit.

use std::collections::{BTreeMap, HashMap};

use super::chart;
use super::merges::MergedStyles;
use super::styles::{CellStyle, StylePart, StyleTable};
use crate::book::formula;
use crate::book::package::{self, Package};
use crate::book::xml::{self, Node, Step, Tag};
use crate::book::{At, Rect};
use crate::pixel::Rgb;
use crate::problem::Result;
use crate::util::limits;
use crate::util::random::{mix, text_hash};

/// A category of sheet features. Marks store these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Facet {
    Fills = 1,
    Borders = 2,
    TextFormat = 3,
    LineFormats = 4,
    Merges = 5,
    Validation = 6,
    Links = 7,
    Conditions = 8,
    Filters = 9,
    Protection = 10,
    Charts = 11,
    /// Separate from `Charts`, because some programs drop axis limits.
    ChartScales = 12,
    Objects = 13,
    /// Custom header or footer text. We write none, so no mark has this facet.
    Headers = 14,
}

impl Facet {
    /// The facets whose colours may be quantised.
    pub const COLOURED: [Self; 3] = [Self::Fills, Self::Borders, Self::TextFormat];

    pub fn words(self) -> &'static str {
        match self {
            Self::Fills => "fills",
            Self::Borders => "borders",
            Self::TextFormat => "fonts or number formats",
            Self::LineFormats => "formats of whole rows or columns",
            Self::Merges => "merged cells",
            Self::Validation => "data validation",
            Self::Links => "links",
            Self::Conditions => "conditional formats",
            Self::Filters => "filters or saved views",
            Self::Protection => "protection",
            Self::Charts | Self::ChartScales => "charts",
            Self::Headers => "page header or footer",
            Self::Objects => "comments, pictures or other objects",
        }
    }
}

/// A running digest of one facet of a sheet.
#[derive(Default)]
pub struct Tally {
    /// The first cell with this facet, if the facet belongs to cells.
    pub first: Option<At>,
    /// A sum of hashes for each colour, so that order does not matter and a colour can be substituted afterwards.
    sums: BTreeMap<Rgb, u64>,
}

impl Tally {
    pub fn colours(&self) -> Vec<Rgb> {
        self.sums.keys().copied().collect()
    }

    /// `originals` maps quantised colours back to the written ones.
    pub fn digest(&self, originals: &HashMap<Rgb, Rgb>) -> u64 {
        let term = |(colour, sum): (&Rgb, &u64)| {
            let original = originals.get(colour).unwrap_or(colour);
            sum.wrapping_mul(mix(original.packed().into()) | 1)
        };
        self.sums.iter().map(term).fold(0, u64::wrapping_add)
    }
}

/// A conditional format.
#[derive(Default)]
pub struct Rule {
    pub ranges: Vec<Rect>,
    /// The comparison operator; empty for other kinds of rule, since programs rename those.
    pub operator: String,
    pub formula: String,
    pub fill: Option<Rgb>,
}

#[derive(Default)]
pub struct Inventory {
    /// Only the facets that the sheet has.
    pub tallies: BTreeMap<Facet, Tally>,
    pub rules: Vec<Rule>,
    pub merged: Vec<Rect>,
}

impl Inventory {
    /// The inventory of a sheet's related parts: its charts, comments and pictures.
    pub fn of_linked_parts(package: &Package, sheet_part: &str, styles: &StyleTable) -> Result<Self> {
        let mut inventory = Self::default();
        for rel in package::rels(&package.archive, sheet_part)? {
            match &*rel.kind {
                "printerSettings" => {}
                "drawing" => inventory.add_drawing(package, &rel.part, styles)?,
                "vmlDrawing" => inventory.add_legacy_drawing(package, &rel.part)?,
                // A program that saves a control again describes it here as well as in the legacy drawing.
                "ctrlProp" => {}
                kind => inventory.add_text(Facet::Objects, None, kind),
            }
        }
        Ok(inventory)
    }

    pub fn of_sheet(package: &Package, sheet_part: &str, styles: &StyleTable) -> Result<Self> {
        Self::read(package, sheet_part, styles, true, MergedStyles::default())
    }

    /// Like [`Self::of_sheet`], but with the styles that openpyxl strips from these `merged` ranges put back.
    pub fn of_restored_sheet(
        package: &Package,
        sheet_part: &str,
        styles: &StyleTable,
        merged: &[Rect],
    ) -> Result<Self> {
        Self::read(package, sheet_part, styles, true, MergedStyles::of(merged))
    }

    /// For a sheet that is being written, whose cells [`Self::add_cell`] then adds.
    pub fn of_sheet_without_cells(package: &Package, sheet_part: &str, styles: &StyleTable) -> Result<Self> {
        Self::read(package, sheet_part, styles, false, MergedStyles::default())
    }

    fn read<'a>(
        package: &Package,
        sheet_part: &str,
        styles: &'a StyleTable,
        has_cells: bool,
        merged_styles: MergedStyles<'a>,
    ) -> Result<Self> {
        let inventory = Self::of_linked_parts(package, sheet_part, styles)?;
        let (cursor, open) = Default::default();
        let mut reader = SheetReader { inventory, styles, has_cells, merged_styles, cursor, open };
        let archive = &package.archive;
        xml::walk(archive.stream(sheet_part, limits::SHEET_BYTES)?, &archive.place, |step| {
            reader.handle(step);
            Ok(())
        })?;
        reader.merged_styles.restored().for_each(|(at, style)| reader.inventory.add_cell(at, style, false));
        Ok(reader.inventory)
    }

    /// An empty cell's text format is invisible, and so does not count.
    pub fn add_cell(&mut self, at: At, style: &CellStyle, has_value: bool) {
        if let Some(fill) = style.fill {
            self.add(Facet::Fills, Some(at), fill);
        }
        for &side in &style.border {
            self.add(Facet::Borders, Some(at), side);
        }
        if let Some(text_format) = style.text_format.filter(|_| has_value) {
            self.add(Facet::TextFormat, Some(at), text_format);
        }
    }

    fn add(&mut self, facet: Facet, at: Option<At>, part: StylePart) {
        let tally = self.tallies.entry(facet).or_default();
        tally.first = tally.first.or(at);
        let place = at.map_or(u64::MAX, |at| u64::from(at.row) << 32 | u64::from(at.col));
        let sum = tally.sums.entry(part.colour).or_default();
        *sum = sum.wrapping_add(mix(mix(place) ^ part.shape));
    }

    fn add_text(&mut self, facet: Facet, at: Option<At>, text: &str) {
        self.add(facet, at, StylePart { shape: text_hash(text), colour: Rgb::BLACK });
    }

    /// A legacy (VML) drawing holds comments and controls. The only one that we write is a spin button.
    fn add_legacy_drawing(&mut self, package: &Package, part: &str) -> Result<()> {
        let bytes = package.archive.read(part, limits::PART_BYTES)?;
        let is_one_spin_button = is_one_spin_button(&String::from_utf8_lossy(&bytes));
        self.add_text(Facet::Objects, None, if is_one_spin_button { "spin button" } else { "vmlDrawing" });
        Ok(())
    }

    fn add_drawing(&mut self, package: &Package, part: &str, styles: &StyleTable) -> Result<()> {
        let archive = &package.archive;
        let mut chart_count = 0;
        for rel in package::rels(archive, part)?.iter().filter(|rel| rel.kind == "chart") {
            let text = archive.text(&rel.part)?;
            let settings = chart::settings(xml::parse(&text, &archive.place)?.root_element(), styles);
            for setting in &settings {
                let facet = if chart::is_scale(setting) { Facet::ChartScales } else { Facet::Charts };
                self.add_text(facet, None, setting);
            }
            chart_count += 1;
        }
        let text = archive.text(part)?;
        let drawing = xml::parse(&text, &archive.place)?;
        let shapes =
            drawing.root_element().children().filter(|shape| shape.is_element() && !is_control_placeholder(*shape));
        // We never put a second chart on a sheet.
        if shapes.count() > chart_count.min(1) {
            self.add_text(Facet::Objects, None, "drawing");
        }
        Ok(())
    }
}

/// Excel repeats each control among a drawing's shapes, and marks the copy so. LibreOffice cannot save a spin button,
/// and leaves a shape of no size in its place.
fn is_control_placeholder(shape: Node<'_, '_>) -> bool {
    let find = |name: &str| shape.descendants().find(|node| node.tag_name().name() == name);
    let attribute = |element: &str, name: &str| xml::attribute(find(element)?, name);
    let is_spinner = attribute("cNvPr", "name").is_some_and(|name| name.starts_with("Spinner "));
    find("compatExt").is_some() || is_spinner && attribute("ext", "cx") == Some("0")
}

/// Parser state for the elements that are open.
#[derive(Default)]
struct Pending {
    /// The current cell's text format, until the cell has a value.
    text_format: Option<StylePart>,
    ranges: Vec<Rect>,
    rule: Option<Rule>,
    header: Option<String>,
}

struct SheetReader<'a> {
    inventory: Inventory,
    styles: &'a StyleTable,
    has_cells: bool,
    merged_styles: MergedStyles<'a>,
    cursor: xml::Cursor,
    open: Pending,
}

impl<'a> SheetReader<'a> {
    fn handle(&mut self, step: Step<'_>) {
        match step {
            Step::Open(tag) => self.open(tag),
            Step::Text(text) => self.text(text),
            Step::Close("c") => self.open.text_format = None,
            Step::Close("cfRule") => self.close_rule(),
            Step::Close(_) => {
                if let Some(header) = self.open.header.take().filter(|header| has_custom_text(header)) {
                    self.inventory.add_text(Facet::Headers, None, &header);
                }
            }
        }
    }

    fn style(&self, tag: Tag<'_>, attribute: &str) -> Option<&'a CellStyle> {
        self.styles.of_style.get(tag.parsed::<usize>(attribute).unwrap_or(0))
    }

    fn open(&mut self, tag: Tag<'_>) {
        self.cursor.follow(tag);
        match tag.name() {
            "c" if self.has_cells => self.cell(tag),
            "row" if tag.is_on("customFormat") => self.line(tag, "s", self.cursor.at()),
            "col" => self.line(tag, "style", At::new(0, tag.parsed::<u32>("min").unwrap_or(1).saturating_sub(1))),
            "mergeCell" => {
                self.inventory.merged.extend(ranges(tag, "ref"));
                self.presence(Facet::Merges, tag, "ref");
            }
            "dataValidation" => self.presence(Facet::Validation, tag, "sqref"),
            "hyperlink" => self.presence(Facet::Links, tag, "ref"),
            "autoFilter" | "customSheetView" | "scenario" => self.presence(Facet::Filters, tag, "ref"),
            "sheetProtection" if tag.is_on("sheet") => {
                self.presence(Facet::Protection, tag, "ref");
                if ["password", "hashValue"].into_iter().any(|name| tag.get(name).is_some_and(|hash| !hash.is_empty()))
                {
                    self.inventory.add_text(Facet::Protection, None, "password");
                }
            }
            "oddHeader" | "oddFooter" | "evenHeader" | "evenFooter" | "firstHeader" | "firstFooter" => {
                self.open.header = Some(String::new());
            }
            "protectedRange" => self.presence(Facet::Protection, tag, "sqref"),
            "sparkline" => self.presence(Facet::Objects, tag, "sqref"),
            "conditionalFormatting" => self.open.ranges = ranges(tag, "sqref"),
            "cfRule" => self.open_rule(tag),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if let Some(header) = &mut self.open.header {
            *header += text;
        }
        if text.trim().is_empty() {
            return;
        }
        if let Some(text_format) = self.open.text_format.take() {
            self.inventory.add(Facet::TextFormat, Some(self.cursor.at()), text_format);
        }
        if let Some(rule) = &mut self.open.rule {
            rule.formula += text;
        }
    }

    fn cell(&mut self, tag: Tag<'_>) {
        let Some(style) = self.style(tag, "s") else { return };
        if !self.merged_styles.take(self.cursor.at(), style) {
            self.inventory.add_cell(self.cursor.at(), style, false);
        }
        self.open.text_format = style.text_format;
    }

    /// A row or some columns, whose style is in `attribute`.
    fn line(&mut self, tag: Tag<'_>, attribute: &str, first: At) {
        let Some(style) = self.style(tag, attribute).filter(|_| tag.parsed(attribute).unwrap_or(0usize) != 0) else {
            return;
        };
        for &part in style.fill.iter().chain(&style.border) {
            self.inventory.add(Facet::LineFormats, Some(first), part);
        }
    }

    /// Records a feature by its presence and by the ranges in `attribute` alone.
    fn presence(&mut self, facet: Facet, tag: Tag<'_>, attribute: &str) {
        let ranges = ranges(tag, attribute);
        self.inventory.add_text(facet, ranges.first().map(|range| range.first), &join_ranges(&ranges));
    }

    fn open_rule(&mut self, tag: Tag<'_>) {
        let is_comparison = tag.get("type").as_deref() == Some("cellIs");
        self.open.rule = Some(Rule {
            ranges: self.open.ranges.clone(),
            operator: tag.get("operator").filter(|_| is_comparison).unwrap_or_default(),
            formula: String::new(),
            fill: tag.parsed::<usize>("dxfId").and_then(|id| *self.styles.fill_of_condition.get(id)?),
        });
    }

    fn close_rule(&mut self) {
        let Some(mut rule) = self.open.rule.take() else { return };
        rule.formula = formula::canonical(&rule.formula);
        let fill = rule.fill.map(|fill| fill.to_string()).unwrap_or_default();
        let text = format!("{} {} {} {fill}", join_ranges(&rule.ranges), rule.operator, rule.formula);
        self.inventory.add_text(Facet::Conditions, rule.ranges.first().map(|range| range.first), &text);
        self.inventory.rules.push(rule);
    }
}

/// Whether a header or footer has more than automatic text: the sheet's name, a word and the page number, or our
/// `Generation 7`.
fn has_custom_text(header: &str) -> bool {
    let mut pieces = header.split('&');
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // A code is a font's name in quotes, a size, a colour of six digits after K, or one letter.
        words += match piece.as_bytes() {
            [b'"', ..] => piece.rsplit('"').next().unwrap_or_default(),
            [b'0'..=b'9', ..] => piece.trim_start_matches(|c: char| c.is_ascii_digit()),
            [b'K', ..] => piece.get(7..).unwrap_or_default(),
            _ => piece.get(1..).unwrap_or(piece),
        };
    }
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        [] => false,
        ["Generation", number] => number.parse::<u64>().is_err(),
        [_] => !header.ends_with(" &P"),
        _ => true,
    }
}

fn ranges(tag: Tag<'_>, attribute: &str) -> Vec<Rect> {
    tag.get(attribute).unwrap_or_default().split(' ').filter_map(Rect::parse).collect()
}

fn join_ranges(ranges: &[Rect]) -> String {
    ranges.iter().map(Rect::to_string).collect::<Vec<_>>().join(" ")
}

/// Whether a legacy drawing holds one spin button, finished or not, and nothing else. It is searched and not parsed,
/// because other programs' are often not well-formed.
fn is_one_spin_button(drawing: &str) -> bool {
    let is_spin_button = drawing.contains(r#"ObjectType="Spin""#) || drawing.contains(">FmlaLink=");
    is_spin_button && drawing.matches("ObjectType=").count() == 1
}
