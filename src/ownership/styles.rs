//! A workbook's cell styles, normalised so that they do not depend on which program saved it.

use std::collections::HashMap;

use super::colours::is_near;
use crate::book::fills::Fills;
use crate::book::package::Package;
use crate::book::xml::{self, Node};
use crate::pixel::Rgb;
use crate::problem::Result;
use crate::util::random::text_hash;

/// The sides of a cell, each with the name that Strict OOXML has for it.
const SIDES: [(&str, &str); 5] =
    [("left", "start"), ("right", "end"), ("top", "top"), ("bottom", "bottom"), ("diagonal", "diagonal")];
/// The number formats of ours that programs may write either by number or by code.
const BUILT_IN_NUMBER_FORMATS: [(&str, &str); 2] = [("0", "general"), ("49", "@")];
/// The style attributes that are hashed: element, name and default value.
const LAYOUT: [(&str, &str, &str); 7] = [
    ("alignment", "horizontal", "general"),
    ("alignment", "vertical", "bottom"),
    ("alignment", "wrapText", "0"),
    ("alignment", "textRotation", "0"),
    ("alignment", "indent", "0"),
    ("protection", "locked", "1"),
    ("protection", "hidden", "0"),
];
/// The theme index of the text colour.
const THEME_TEXT: usize = 1;

/// One part of a style: a fill, a side of a border, or the text format.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StylePart {
    /// A hash of everything but the colour, which is separate because it may have been quantised.
    pub shape: u64,
    pub colour: Rgb,
}

#[derive(Clone, Default)]
pub struct CellStyle {
    pub fill: Option<StylePart>,
    pub border: Vec<StylePart>,
    /// The font, number format, alignment and protection.
    pub text_format: Option<StylePart>,
}

#[derive(Default)]
pub struct StyleTable {
    pub of_style: Vec<CellStyle>,
    pub fill_of_condition: Vec<Option<Rgb>>,
    /// The colours that LibreOffice may quantise to: its indexed palette, and patterns of two of those.
    pub lossy_colours: Vec<Rgb>,
    /// The default text colours: the first style's, and the theme's.
    pub default_colours: Vec<Rgb>,
    /// The default typefaces, from the same two sources.
    pub default_faces: Vec<String>,
}

impl StyleTable {
    pub fn read(package: &Package) -> Result<Self> {
        let Some(part) = package.part("styles") else { return Ok(Self::default()) };
        let fills = Fills::read(package)?;
        let text = package.archive.text(part)?;
        let document = xml::parse(&text, &package.archive.place)?;
        let root = document.root_element();
        let fonts: Vec<Node<'_, '_>> = xml::items(root, "fonts").collect();
        let borders: Vec<Vec<StylePart>> = xml::items(root, "borders").map(|node| border(node, &fills)).collect();
        let number_format = |node| Some((xml::attribute(node, "numFmtId")?, xml::attribute(node, "formatCode")?));
        let custom_formats = xml::items(root, "numFmts").filter_map(number_format);
        let number_formats: HashMap<&str, &str> = BUILT_IN_NUMBER_FORMATS.into_iter().chain(custom_formats).collect();

        let cell_style = |(style, fill): (Node<'_, '_>, &Option<Rgb>)| {
            let id = |name| xml::parsed::<usize>(style, name).unwrap_or(0);
            let number_format = xml::attribute(style, "numFmtId").unwrap_or("0");
            let number_format = number_formats.get(number_format).unwrap_or(&number_format);
            CellStyle {
                fill: fill.map(|colour| StylePart { shape: 0, colour }),
                border: borders.get(id("borderId")).cloned().unwrap_or_default(),
                text_format: fonts.get(id("fontId")).map(|&font| text_format(style, font, number_format, &fills)),
            }
        };
        let of_style: Vec<CellStyle> = xml::items(root, "cellXfs").zip(&fills.of_style).map(cell_style).collect();

        let pattern = |fill| xml::attribute(xml::child(fill, "patternFill")?, "patternType");
        let is_patterned: Vec<bool> = xml::items(root, "fills").map(|fill| pattern(fill) != Some("solid")).collect();
        let mixture = |(style, fill): (Node<'_, '_>, &Option<Rgb>)| {
            fill.filter(|_| xml::parsed(style, "fillId").and_then(|id: usize| is_patterned.get(id)) == Some(&true))
        };
        let mut lossy_colours = fills.colours.indexed.clone();
        lossy_colours.extend(xml::items(root, "cellXfs").zip(&fills.of_style).filter_map(mixture));
        let first_colour = of_style.first().and_then(|style| style.text_format).map(|format| format.colour);
        let default_colours = first_colour.into_iter().chain(fills.colours.theme.get(THEME_TEXT).copied()).collect();
        let default_faces = fonts.first().map(|&font| face(font).to_owned()).into_iter().chain([theme_face(package)?]);
        let default_faces = default_faces.collect();
        Ok(Self { of_style, fill_of_condition: fills.of_condition, lossy_colours, default_colours, default_faces })
    }
}

fn face<'a>(font: Node<'a, '_>) -> &'a str {
    xml::child(font, "name").and_then(|name| xml::attribute(name, "val")).unwrap_or_default()
}

/// LibreOffice may save no theme. It then leaves its typeface in each chart, and that of our own theme is Calibri.
fn theme_face(package: &Package) -> Result<String> {
    let Some(part) = package.part("theme") else { return Ok("Calibri".into()) };
    let text = package.archive.text(part)?;
    let theme = xml::parse(&text, &package.archive.place)?;
    let body_font = theme.descendants().find(|node| node.tag_name().name() == "minorFont");
    Ok(body_font.and_then(|font| xml::attribute(xml::child(font, "latin")?, "typeface")).unwrap_or_default().into())
}

/// The colour of a font or a border; black by default.
fn colour_of(node: Node<'_, '_>, fills: &Fills) -> Rgb {
    fills.colour(|name| Some(xml::attribute(xml::child(node, "color")?, name)?.to_owned())).unwrap_or(Rgb::BLACK)
}

fn border(node: Node<'_, '_>, fills: &Fills) -> Vec<StylePart> {
    let shape = |side: &str, style: &str| text_hash(&format!("{side} {style}"));
    let part = |(name, strict_name): (&'static str, &'static str)| {
        let side = xml::child(node, name).or(xml::child(node, strict_name))?;
        let style = xml::attribute(side, "style").filter(|&style| style != "none")?;
        Some(StylePart { shape: shape(name, style), colour: colour_of(side, fills) })
    };
    let parts: Vec<StylePart> = SIDES.into_iter().filter_map(part).collect();
    match parts[..] {
        // The line in a frame's margin, which never shows. Programs move it between the column and its cells.
        [only] if only.shape == shape("left", "hair") && is_near(only.colour, Rgb::WHITE) => vec![],
        _ => parts,
    }
}

fn text_format(style: Node<'_, '_>, font: Node<'_, '_>, number_format: &str, fills: &Fills) -> StylePart {
    let is_on = |name| {
        xml::child(font, name).is_some_and(|flag| !matches!(xml::attribute(flag, "val"), Some("0" | "false" | "none")))
    };
    let emphasis = ["b", "i", "u", "strike"].map(|name| if is_on(name) { name } else { "" }).join(",");
    let points = xml::child(font, "sz").and_then(|size| xml::parsed::<f64>(size, "val")).unwrap_or(0.0);
    let face = face(font);
    let layout = LAYOUT.map(|(element, name, default)| {
        match xml::child(style, element).and_then(|element| xml::attribute(element, name)).unwrap_or(default) {
            "true" => "1",
            "false" => "0",
            value => value,
        }
    });
    let shape = format!("{face} {emphasis} {points} {} {}", layout.join(","), number_format.to_lowercase());
    StylePart { shape: text_hash(&shape), colour: colour_of(font, fills) }
}
