//! The fill, font size, number format and border of each style in an xlsx file.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use super::NumberFormat;
use super::colours::{Colours, apply_tint, gradient_colour, pattern_colour};
use super::package::Package;
use super::xml::{self, Node};
use crate::pixel::Rgb;
use crate::problem::Result;

#[derive(Default)]
pub struct Fills {
    pub colours: Colours,
    pub of_style: Vec<Option<Rgb>>,
    pub half_points_of_style: Vec<u8>,
    pub number_formats: Arc<[NumberFormat]>,
    pub of_condition: Vec<Option<Rgb>>,
    /// Each style's border id, if that border draws a line.
    pub border_of_style: Vec<Option<usize>>,
}

impl Fills {
    pub fn read(package: &Package) -> Result<Self> {
        let Some(part) = package.part("styles") else { return Ok(Self::default()) };
        let colours = Colours::with_theme(&package.archive, package.part("theme"))?;
        let mut fills = Self { colours, ..Self::default() };
        let text = package.archive.text(part)?;
        let document = xml::parse(&text, &package.archive.place)?;
        let root = document.root_element();
        let custom = xml::child(root, "colors").into_iter().flat_map(|colours| xml::items(colours, "indexedColors"));
        for (slot, colour) in fills.colours.indexed.iter_mut().zip(custom) {
            *slot = xml::attribute(colour, "rgb").and_then(Rgb::parse).unwrap_or(*slot);
        }
        let colours: Vec<Option<Rgb>> = xml::items(root, "fills").map(|fill| fills.fill(fill, false)).collect();
        let of_style = |style| *colours.get(xml::parsed::<usize>(style, "fillId")?)?;
        fills.of_style = xml::items(root, "cellXfs").map(of_style).collect();
        let sizes: Vec<Option<f64>> =
            xml::items(root, "fonts").map(|font| xml::parsed(xml::child(font, "sz")?, "val")).collect();
        let points = |style| *sizes.get(xml::parsed::<usize>(style, "fontId")?)?;
        fills.half_points_of_style =
            xml::items(root, "cellXfs").map(|style| (points(style).unwrap_or(0.0) * 2.0).round() as u8).collect();
        let codes: HashMap<u32, String> = custom_number_formats(root).collect();
        let format_ids = xml::items(root, "cellXfs").map(|style| xml::parsed(style, "numFmtId").unwrap_or(0));
        fills.number_formats = format_ids.map(|id| NumberFormat::of_id(id, &codes)).collect();
        let of_condition = |format| fills.fill(xml::child(format, "fill")?, true);
        fills.of_condition = xml::items(root, "dxfs").map(of_condition).collect();
        let is_drawn = |side| xml::attribute(side, "style").is_some_and(|style| style != "none");
        let drawn: Vec<bool> = xml::items(root, "borders").map(|border| border.children().any(is_drawn)).collect();
        let border = |style| xml::parsed(style, "borderId").filter(|&id: &usize| drawn.get(id) == Some(&true));
        fills.border_of_style = xml::items(root, "cellXfs").map(border).collect();
        Ok(fills)
    }

    /// A conditional format keeps a solid fill's colour in `bgColor`; a cell keeps it in `fgColor`.
    fn fill(&self, fill: Node<'_, '_>, is_conditional: bool) -> Option<Rgb> {
        let colour =
            |node, name| self.colour(|attribute| Some(xml::attribute(xml::child(node, name)?, attribute)?.into()));
        let Some(pattern) = xml::child(fill, "patternFill") else {
            let stop = |stop| Some((xml::parsed(stop, "position")?, colour(stop, "color")?));
            return gradient_colour(xml::items(fill, "gradientFill").filter_map(stop).collect());
        };
        let fg = colour(pattern, "fgColor");
        let bg = colour(pattern, "bgColor");
        match xml::attribute(pattern, "patternType") {
            Some("solid") | None if is_conditional => bg.or(fg),
            kind => pattern_colour(kind?, fg, bg),
        }
    }

    /// Resolves a colour element from its attributes.
    pub fn colour(&self, attribute: impl Fn(&str) -> Option<String>) -> Option<Rgb> {
        let number = |name| attribute(name)?.parse::<usize>().ok();
        let base = number("theme")
            .and_then(|slot| self.colours.theme.get(slot).copied())
            .or_else(|| Rgb::parse(&attribute("rgb")?))
            .or_else(|| self.colours.of_index(number("indexed")?))?;
        Some(apply_tint(base, attribute("tint").and_then(|tint| tint.parse().ok()).unwrap_or(0.0)))
    }
}

/// The id and the code of each number format that a styles part defines.
pub fn custom_number_formats<Id: FromStr>(styles: Node<'_, '_>) -> impl Iterator<Item = (Id, String)> {
    let format = |node| Some((xml::parsed(node, "numFmtId")?, xml::attribute(node, "formatCode")?.to_owned()));
    xml::items(styles, "numFmts").filter_map(format)
}
