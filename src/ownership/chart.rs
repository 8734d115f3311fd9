//! A chart's explicit settings, without the defaults that each program writes in its own way.

use std::collections::BTreeSet;

use super::colours::is_near;
use super::styles::StyleTable;
use crate::book::formula;
use crate::book::xml::{self, Node};
use crate::pixel::Rgb;

/// A line's width is counted in 12,700ths of a point, and programs round it. Their dialogs go by quarter points.
const QUARTER_POINT: f64 = 3175.0;

/// Each setting as text, such as `title Live cells`. Stored marks depend on these texts, so they must not change.
pub fn settings(chart: Node<'_, '_>, styles: &StyleTable) -> BTreeSet<String> {
    let is_font = |node: &Node<'_, '_>| ["rPr", "defRPr"].contains(&node.tag_name().name());
    // LibreOffice gives data labels a font even when they are hidden. Showing them is already a setting.
    let is_of_labels = |font: &Node<'_, '_>| font.ancestors().any(|node| node.tag_name().name() == "dLbls");
    let own_font = chart
        .descendants()
        .filter(|node| is_font(node) && !is_of_labels(node))
        .find(|&font| !is_default_font(font, styles));
    chart.descendants().filter(Node::is_element).filter_map(setting).chain(own_font.map(|_| "font".into())).collect()
}

/// Whether a font has only default values. We write no font, and LibreOffice writes the defaults out.
fn is_default_font(font: Node<'_, '_>, styles: &StyleTable) -> bool {
    let title = font.ancestors().find(|node| node.tag_name().name() == "title");
    let is_main_title =
        title.and_then(|title| title.parent_element()).is_some_and(|of| of.tag_name().name() == "chart");
    let defaults = [
        ("sz", if is_main_title { "1800" } else { "1000" }),
        ("b", if title.is_some() { "1" } else { "0" }),
        ("i", "0"),
        ("u", "none"),
        ("strike", "noStrike"),
    ];
    // LibreOffice may quantise the colours of cells, but leaves a chart's exact.
    let is_default_colour =
        |colour: Rgb| colour == Rgb::BLACK || styles.default_colours.iter().any(|&own| is_near(own, colour));
    let face = xml::child(font, "latin").and_then(|latin| xml::attribute(latin, "typeface"));
    defaults.iter().all(|&(name, default)| xml::attribute(font, name).is_none_or(|value| value == default))
        && fill(font).is_none_or(|colour| colour == "TX1" || Rgb::parse(&colour).is_some_and(is_default_colour))
        && face.is_none_or(|face| face == "+mn-lt" || styles.default_faces.iter().any(|own| own == face))
}

/// Whether a setting is an axis limit.
pub fn is_scale(setting: &str) -> bool {
    setting.starts_with("min ") || setting.starts_with("max ")
}

fn setting(node: Node<'_, '_>) -> Option<String> {
    let name = node.tag_name().name();
    let parent = node.parent_element()?;
    let value = xml::attribute(node, "val");
    let is_on = !matches!(value, Some("0" | "false"));
    let detail = match (parent.tag_name().name(), name) {
        ("plotArea", _) if name.ends_with("Chart") => String::new(),
        (_, "title") => text_of(node, "t"),
        ("ser", "tx") => text_of(node, "v"),
        ("ser", "xVal" | "yVal" | "cat" | "val") => formula::canonical(&text_of(node, "f")),
        ("ser", "spPr") => line(xml::child(node, "ln")?),
        ("chartSpace" | "plotArea", "spPr") => fill(node).filter(|colour| colour != "FFFFFF" && colour != "BG1")?,
        ("marker", "symbol") => value.filter(|&symbol| symbol != "none")?.to_owned(),
        ("ser", "smooth") | ("dLbls", "showVal" | "showCatName" | "showSerName") if is_on => String::new(),
        (_, "legend" | "trendline" | "errBars" | "dPt" | "dTable" | "userShapes") => String::new(),
        (_, "majorGridlines" | "minorGridlines") => axis_side(parent)?.to_owned(),
        ("valAx" | "catAx", "delete") if is_on => String::new(),
        ("valAx" | "catAx", "numFmt") => {
            xml::attribute(node, "formatCode").filter(|code| !code.eq_ignore_ascii_case("general"))?.to_owned()
        }
        ("scaling", "min" | "max" | "logBase") => {
            format!("{} {}", axis_side(parent.parent_element()?)?, xml::parsed::<f64>(node, "val")?)
        }
        ("scaling", "orientation") if value == Some("maxMin") => axis_side(parent.parent_element()?)?.to_owned(),
        (_, "majorUnit") => format!("{} {}", axis_side(parent)?, xml::parsed::<f64>(node, "val")?),
        _ => return None,
    };
    Some(format!("{name} {detail}").trim_end().to_owned())
}

/// The text of all the elements called `name` within `node`.
fn text_of(node: Node<'_, '_>, name: &str) -> String {
    node.descendants().filter(|inner| inner.tag_name().name() == name).filter_map(|inner| inner.text()).collect()
}

fn axis_side<'a>(axis: Node<'a, '_>) -> Option<&'a str> {
    xml::attribute(xml::child(axis, "axPos")?, "val")
}

fn fill(node: Node<'_, '_>) -> Option<String> {
    Some(xml::attribute(xml::items(node, "solidFill").next()?, "val")?.to_uppercase())
}

fn line(node: Node<'_, '_>) -> String {
    let points = (xml::parsed::<f64>(node, "w").unwrap_or(0.0) / QUARTER_POINT).round() / 4.0;
    let dashes = xml::child(node, "prstDash").and_then(|dashes| xml::attribute(dashes, "val")).unwrap_or("solid");
    format!("{} {points} {dashes}", fill(node).unwrap_or_default())
}
