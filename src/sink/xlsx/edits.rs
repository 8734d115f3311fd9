//! Changing a few places in an XML part, and keeping every other byte.

use std::ops::Range;

use crate::book::xml::Node;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

/// Text as it must be written inside XML. XML cannot hold most control characters at all.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text.replace(|c: char| c.is_control() && !c.is_whitespace(), " ")).into_owned()
}

/// The name of an element as it is written, with its prefix.
fn written_name<'a>(node: Node<'_, 'a>) -> &'a str {
    let from_name = &node.document().input_text()[node.range().start + 1..];
    from_name.split(|c: char| c.is_whitespace() || c == '/' || c == '>').next().unwrap_or_default()
}

/// Our own elements, given the namespace prefix that `parent` is written with.
pub fn prefixed(parent: Node<'_, '_>, xml: &str) -> String {
    with_prefix(prefix(parent), xml)
}

/// An element's namespace prefix with its colon, or nothing.
pub fn prefix<'a>(node: Node<'_, 'a>) -> &'a str {
    let name = written_name(node);
    &name[..name.find(':').map_or(0, |colon| colon + 1)]
}

pub fn with_prefix(prefix: &str, xml: &str) -> String {
    match prefix {
        "" => xml.to_owned(),
        _ => xml.replace('<', &format!("<{prefix}")).replace(&format!("<{prefix}/"), &format!("</{prefix}")),
    }
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, changes: vec![] }
    }

    /// Changes must not overlap. Insertions at one place keep their order.
    pub fn replace(&mut self, range: Range<usize>, with: impl Into<String>) {
        self.changes.push((range, with.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn remove(&mut self, node: Node<'_, '_>) {
        self.replace(node.range(), "");
    }

    pub fn set_attribute(&mut self, node: Node<'_, '_>, name: &str, value: impl std::fmt::Display) {
        match node.attributes().find(|attribute| attribute.name() == name) {
            Some(attribute) => self.replace(attribute.range_value(), value.to_string()),
            None => self.insert(node.range().start + 1 + written_name(node).len(), format!(" {name}=\"{value}\"")),
        }
    }

    /// Adds `xml` as the last thing inside `parent`. Once only for a parent that is written as `<empty/>`.
    pub fn append(&mut self, parent: Node<'_, '_>, xml: &str) {
        let range = parent.range();
        if self.text[range.clone()].ends_with("/>") {
            self.replace(range.end - 2..range.end, format!(">{xml}</{}>", written_name(parent)));
        } else {
            self.insert(self.text[..range.end].rfind("</").unwrap_or(range.end), xml);
        }
    }

    /// Adds `xml` inside `parent`, after the last child that has one of the names in `earlier`, or else first.
    pub fn insert_after(&mut self, parent: Node<'_, '_>, earlier: &[&str], xml: &str) {
        let last_earlier = parent.children().rfind(|child| earlier.contains(&child.tag_name().name()));
        match (last_earlier, parent.first_child()) {
            (Some(child), _) => self.insert(child.range().end, xml),
            (None, Some(first)) => self.insert(first.range().start, xml),
            (None, None) => self.append(parent, xml),
        }
    }

    pub fn finish(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut copied) = (String::new(), 0);
        for (range, text) in &self.changes {
            result += &self.text[copied..range.start.max(copied)];
            result += text;
            copied = range.end.max(copied);
        }
        result + &self.text[copied..]
    }
}
