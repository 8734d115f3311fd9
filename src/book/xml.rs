//! Reading XML by local names, because a part may use any namespace prefix.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
pub use roxmltree::{Document, Node};

use super::At;
use crate::problem::{Place, Result};
use crate::util::limits;

/// Parses a small part whole.
pub fn parse<'a>(text: &'a str, place: &Place) -> Result<Document<'a>> {
    // The tree parser recurses, so the depth is checked by one that does not.
    walk(text.as_bytes(), place, |_| Ok(()))?;
    Document::parse(text).map_err(|error| place.damaged(error))
}

pub fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.is_element() && child.tag_name().name() == name)
}

pub fn child<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> Option<Node<'a, 'i>> {
    children(node, name).next()
}

/// The elements inside the child called `list`.
pub fn items<'a, 'i>(node: Node<'a, 'i>, list: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    child(node, list).into_iter().flat_map(|list| list.children().filter(Node::is_element))
}

pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

pub fn parsed<T: std::str::FromStr>(node: Node<'_, '_>, name: &str) -> Option<T> {
    attribute(node, name)?.trim().parse().ok()
}

pub fn is_true(value: &str) -> bool {
    matches!(value.trim(), "1" | "true")
}

/// Whether the child called `element` has one of these attributes, with any value that is not plainly false.
pub fn has_any_set(node: Node<'_, '_>, element: &'static str, names: &[&str]) -> bool {
    let mut values = names.iter().filter_map(|name| attribute(child(node, element)?, name));
    values.any(|value| !matches!(value, "" | "0" | "false"))
}

/// In a workbook's XML, `_x0041_` stands for A.
pub fn starts_with_escape(text: &[u8]) -> bool {
    matches!(text.first_chunk::<7>(), Some([b'_', b'x', digits @ .., b'_']) if digits.iter().all(u8::is_ascii_hexdigit))
}

/// The current cell while streaming a sheet. A row or cell with no address follows the previous one.
#[derive(Default)]
pub struct Cursor {
    /// Both count from 1, so 0 is before the first.
    row: u32,
    col: u32,
}

impl Cursor {
    pub fn follow(&mut self, tag: Tag<'_>) {
        match tag.name() {
            "row" => *self = Self { row: tag.parsed("r").unwrap_or(self.row.saturating_add(1)), col: 0 },
            "c" => self.col = tag.with("r", At::parse).map_or(self.col, |at| at.col).saturating_add(1),
            _ => {}
        }
    }

    pub fn at(&self) -> At {
        At::new(self.row.clamp(1, super::SHEET_ROWS) - 1, self.col.clamp(1, super::SHEET_COLS) - 1)
    }
}

/// An event from the streaming parser.
pub enum Step<'a> {
    Open(Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub struct Tag<'a>(pub &'a BytesStart<'a>);

impl<'a> Tag<'a> {
    pub fn name(self) -> &'a str {
        self.0.local_name().into_inner()
    }

    pub fn get(self, name: &str) -> Option<String> {
        self.with(name, |raw| Some(quick_xml::escape::unescape(raw).ok()?.into_owned()))
    }

    pub fn parsed<T: std::str::FromStr>(self, name: &str) -> Option<T> {
        self.with(name, |raw| raw.trim().parse().ok())
    }

    pub fn is_on(self, name: &str) -> bool {
        self.with(name, |raw| Some(is_true(raw))).unwrap_or(false)
    }

    /// Calls `read` on an attribute's raw, still escaped, value.
    pub fn with<T>(self, name: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let mut attributes = self.0.attributes();
        let mut attributes = attributes.with_checks(false).map_while(std::result::Result::ok);
        read(&attributes.find(|attribute| attribute.key.local_name().into_inner() == name)?.value)
    }
}

/// Streams a part through `visit`. Fails if the XML is truncated, malformed or nested too deeply.
pub fn walk(source: impl BufRead, place: &Place, mut visit: impl FnMut(Step<'_>) -> Result<()>) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(source);
    let mut buffer = Vec::new();
    let mut depth = 0;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(|error| place.damaged(error))? {
            Event::Start(_) if depth >= limits::XML_DEPTH => {
                let limit = format!("{} levels", limits::XML_DEPTH);
                return Err(place.too_large("the nesting of its XML", limit, "save it again from its program"));
            }
            Event::Start(start) => {
                depth += 1;
                visit(Step::Open(Tag(&start)))?;
            }
            Event::Empty(start) => {
                visit(Step::Open(Tag(&start)))?;
                visit(Step::Close(Tag(&start).name()))?;
            }
            Event::End(end) => {
                depth -= 1;
                visit(Step::Close(end.local_name().into_inner()))?;
            }
            Event::Text(text) => visit(Step::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.xml10_content());
                visit(Step::Text(&quick_xml::escape::unescape(&entity).unwrap_or_default()))?;
            }
            Event::Eof if depth > 0 => return Err(place.damaged("its XML is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
