//! Writing a spin button: a form control that steps the number in a cell, with no macro.
//!
//! rust_xlsxwriter has only push buttons. So it writes one whose caption holds the spin button's settings, and that is
//! converted as its sheet is copied.

use super::edits::Edits;
use crate::book::column_letters;
use crate::book::model::SpinButton;
use crate::book::xml::{self, Node};
use crate::problem::{Place, Result};

/// Excel's control goes no higher.
const HIGHEST: u64 = 30_000;
/// A push button has these, and a spin button has not.
const BUTTON_ELEMENTS: [&str; 6] = ["fill", "textbox", "AutoFill", "FmlaMacro", "TextHAlign", "TextVAlign"];
const BUTTON_ATTRIBUTES: [&str; 2] = ["button", "fillcolor"];

/// The placeholder button's caption. None if the numbers are too high for a spin button.
pub fn caption(SpinButton { cell, first, last, step, .. }: SpinButton) -> Option<String> {
    let link = format!("${}${}", column_letters(cell.col), cell.row + 1);
    (last.max(step) <= HIGHEST)
        .then(|| format!("FmlaLink={link} Val={first} Min={first} Max={last} Inc={step} Page=10 Dx=22"))
}

/// Converts the placeholder in a sheet's legacy drawing to a spin button.
pub fn finished(drawing: &str, place: &Place) -> Result<String> {
    let document = xml::parse(drawing, place)?;
    let named =
        |name: &str| document.descendants().find(|node| node.tag_name().name() == name).expect("a button has one");
    let (shape, data) = (named("shape"), named("ClientData"));
    let mut edits = Edits::new(&document);
    for node in
        shape.descendants().filter(Node::is_element).filter(|node| BUTTON_ELEMENTS.contains(&node.tag_name().name()))
    {
        edits.remove(node);
    }
    for name in BUTTON_ATTRIBUTES {
        edits.remove_attribute(shape, name);
    }
    edits.set_attribute(xml::child(shape, "lock").expect("a button has one"), "text", "t");
    edits.set_attribute(data, "ObjectType", "Spin");
    let fields = named("font").text().unwrap_or_default().split(' ').filter_map(|field| field.split_once('='));
    edits.append(data, &fields.map(|(name, value)| format!("<x:{name}>{value}</x:{name}>")).collect::<String>());
    edits.finish_unchecked(place)
}
