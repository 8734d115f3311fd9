//! The colour behind each of an xlsx file's style numbers.

use palette::{FromColor, Hsl, Srgb};

use super::package::Package;
use super::xml::{self, Node};
use crate::pixel::{Palette, Rgb};
use crate::problem::Result;

/// Office's theme, in the order that styles count it, for a file that has none.
const STOCK_THEME: [u32; 12] = [
    0xFFFFFF, 0x000000, 0xEEECE1, 0x1F497D, 0x4F81BD, 0xC0504D, 0x9BBB59, 0x8064A2, 0x4BACC6, 0xF79646, 0x0000FF,
    0x800080,
];

pub struct Fills {
    theme: Vec<Rgb>,
    indexed: Vec<Rgb>,
    /// The workbook's own 56 colours, if it has changed them.
    pub custom_palette: Option<Palette>,
    pub of_style: Vec<Option<Rgb>>,
    pub half_points_of_style: Vec<u8>,
    pub of_condition: Vec<Option<Rgb>>,
    pub has_borders: bool,
}

impl Fills {
    pub fn read(package: &Package) -> Result<Self> {
        let mut fills = Self {
            theme: STOCK_THEME.map(Rgb::hex).to_vec(),
            indexed: Palette::excel().indexed(),
            custom_palette: None,
            of_style: vec![],
            half_points_of_style: vec![],
            of_condition: vec![],
            has_borders: false,
        };
        let Some(part) = package.part("styles") else { return Ok(fills) };
        if let Some(theme) = package.part("theme") {
            fills.read_theme(xml::parse(&package.archive.text(theme)?, &package.archive.place)?.root_element());
        }
        let text = package.archive.text(part)?;
        let document = xml::parse(&text, &package.archive.place)?;
        let root = document.root_element();
        let custom = xml::child(root, "colors").into_iter().flat_map(|colours| xml::items(colours, "indexedColors"));
        for (slot, colour) in fills.indexed.iter_mut().zip(custom) {
            *slot = xml::attribute(colour, "rgb").and_then(Rgb::parse).unwrap_or(*slot);
        }
        // LibreOffice changes a few entries whenever it saves, which is not the user choosing a palette.
        let changed =
            fills.indexed[8..].iter().zip(Palette::excel().colours()).filter(|(own, stock)| own != stock).count();
        fills.custom_palette = (changed * 2 > crate::pixel::COLOURS).then(|| Palette::of(fills.indexed[8..].to_vec()));
        let colours: Vec<Option<Rgb>> = xml::items(root, "fills").map(|fill| fills.fill(fill, false)).collect();
        let of_style = |style| *colours.get(xml::parsed::<usize>(style, "fillId")?)?;
        fills.of_style = xml::items(root, "cellXfs").map(of_style).collect();
        let sizes: Vec<Option<f64>> =
            xml::items(root, "fonts").map(|font| xml::parsed(xml::child(font, "sz")?, "val")).collect();
        let points = |style| *sizes.get(xml::parsed::<usize>(style, "fontId")?)?;
        fills.half_points_of_style =
            xml::items(root, "cellXfs").map(|style| (points(style).unwrap_or(0.0) * 2.0).round() as u8).collect();
        let of_condition = |format| fills.fill(xml::child(format, "fill")?, true);
        fills.of_condition = xml::items(root, "dxfs").map(of_condition).collect();
        let mut sides = xml::items(root, "borders").flat_map(|border| border.children());
        fills.has_borders = sides.any(|side| xml::attribute(side, "style").is_some_and(|style| style != "none"));
        Ok(fills)
    }

    fn read_theme(&mut self, root: Node<'_, '_>) {
        let Some(scheme) = root.descendants().find(|node| node.tag_name().name() == "clrScheme") else { return };
        // Styles count each light colour before its dark one, the other way round from the theme's own order.
        let names = "lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink";
        for (slot, name) in self.theme.iter_mut().zip(names.split(' ')) {
            let colour = xml::items(scheme, name).next();
            let hex = colour.and_then(|colour| xml::attribute(colour, "lastClr").or(xml::attribute(colour, "val")));
            *slot = hex.and_then(Rgb::parse).unwrap_or(*slot);
        }
    }

    /// A conditional format keeps a solid fill's colour in `bgColor`; a cell keeps it in `fgColor`.
    fn fill(&self, fill: Node<'_, '_>, is_conditional: bool) -> Option<Rgb> {
        let colour =
            |node, name| self.colour(|attribute| Some(xml::attribute(xml::child(node, name)?, attribute)?.into()));
        let Some(pattern) = xml::child(fill, "patternFill") else {
            return colour(xml::items(fill, "gradientFill").next()?, "color");
        };
        let (front, back) = (colour(pattern, "fgColor"), colour(pattern, "bgColor"));
        let ink_share = match xml::attribute(pattern, "patternType") {
            Some("solid") | None if is_conditional => return back.or(front),
            Some("none") | None => return None,
            Some("solid") => return front.or(Some(Rgb::BLACK)),
            Some("gray125" | "gray0625") => return back,
            Some("darkGray") => 0.75,
            Some(light) if light.starts_with("light") => 0.25,
            Some(_) => 0.5,
        };
        Some(back.unwrap_or(Rgb::WHITE).mixed(front.unwrap_or(Rgb::BLACK), ink_share))
    }

    /// The colour that an element's attributes spell.
    pub fn colour(&self, attribute: impl Fn(&str) -> Option<String>) -> Option<Rgb> {
        let from = |table: &[Rgb], name| table.get(attribute(name)?.parse::<usize>().ok()?).copied();
        let base = from(&self.theme, "theme")
            .or_else(|| Rgb::parse(&attribute("rgb")?))
            .or_else(|| from(&self.indexed, "indexed"))
            .or_else(|| (attribute("indexed")? == "65").then_some(Rgb::WHITE))?;
        Some(tinted(base, attribute("tint").and_then(|tint| tint.parse().ok()).unwrap_or(0.0)))
    }
}

/// A tint moves the lightness of a colour towards white, or below 0 towards black.
fn tinted(colour: Rgb, tint: f64) -> Rgb {
    if tint == 0.0 || !tint.is_finite() {
        return colour;
    }
    let mut hsl = Hsl::from_color(Srgb::new(colour.0, colour.1, colour.2).into_format::<f64>());
    let tint = tint.clamp(-1.0, 1.0);
    hsl.lightness = hsl.lightness * (1.0 - tint.abs()) + tint.max(0.0);
    let rgb: Srgb<u8> = Srgb::from_color(hsl).into_format();
    Rgb(rgb.red, rgb.green, rgb.blue)
}
