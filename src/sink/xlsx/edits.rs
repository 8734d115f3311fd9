//! In-place edits to an XML part, at byte ranges from the parser. Every other byte is kept.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

use quick_xml::events::Event;

use super::rewrite;
use crate::book::xml::starts_with_escape;
use crate::book::xml::{Document, Node};
use crate::problem::{Fault, Place, Problem, Result};

/// The order of changes that start at one byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    NewAttribute,
    /// The `>` that opens an element which was written as `<empty/>`.
    Opening,
    NewContent,
    Replacement,
}

struct Change {
    range: Range<usize>,
    stage: Stage,
    text: String,
}

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<Change>,
    /// Where each `<empty/>` element that has been given content ends.
    opened: HashSet<usize>,
}

/// Escapes text for XML, which cannot hold most control characters at all.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text.replace(|c: char| c.is_control() && !c.is_whitespace(), " ")).into_owned()
}

/// Applies Excel's `_x0041_` escape to control characters, and to the first underscore of any text that looks like such
/// an escape.
pub fn with_excel_escapes(text: String) -> String {
    let is_control = |byte: u8| byte < b' ' && byte != b'\n' && byte != b'\t';
    if !text.contains("_x") && !text.bytes().fold(false, |found, byte| found | is_control(byte)) {
        return text;
    }
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if character.is_ascii() && is_control(character as u8) || starts_with_escape(&text.as_bytes()[at..]) {
            escaped += &format!("_x{:04X}_", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

struct StartTag {
    /// With its prefix.
    name: String,
    is_self_closing: bool,
    /// Where its closing `>` or `/>` starts.
    end: usize,
}

impl StartTag {
    fn of(node: Node<'_, '_>) -> Self {
        let mut reader = quick_xml::Reader::from_str(&node.document().input_text()[node.range()]);
        let (tag, is_self_closing) = match reader.read_event() {
            Ok(Event::Empty(tag)) => (tag, true),
            Ok(Event::Start(tag)) => (tag, false),
            _ => unreachable!("an element that was parsed starts with a tag"),
        };
        let end = node.range().start + "<".len() + tag.len();
        Self { name: tag.name().into_inner().to_owned(), is_self_closing, end }
    }
}

/// The namespace prefix that an element is written with, if any.
pub fn prefix(node: Node<'_, '_>) -> Option<String> {
    StartTag::of(node).name.split_once(':').map(|(prefix, _)| prefix.to_owned())
}

/// Gives the elements in `xml` the namespace prefix of `parent`.
pub fn prefixed(parent: Node<'_, '_>, xml: &str) -> String {
    rewrite::with_prefix(prefix(parent).as_deref(), xml)
}

impl<'a> Edits<'a> {
    pub fn new(document: &Document<'a>) -> Self {
        Self { text: document.input_text(), changes: vec![], opened: HashSet::new() }
    }

    fn change(&mut self, range: Range<usize>, stage: Stage, text: impl Into<String>) {
        self.changes.push(Change { range, stage, text: text.into() });
    }

    pub fn replace(&mut self, node: Node<'_, '_>, xml: &str) {
        self.change(node.range(), Stage::Replacement, xml);
    }

    pub fn remove(&mut self, node: Node<'_, '_>) {
        self.replace(node, "");
    }

    /// Insertions at one place keep the order in which they were made.
    fn insert(&mut self, at: usize, xml: &str) {
        self.change(at..at, Stage::NewContent, xml);
    }

    pub fn insert_before(&mut self, node: Node<'_, '_>, xml: &str) {
        self.insert(node.range().start, xml);
    }

    pub fn insert_after(&mut self, node: Node<'_, '_>, xml: &str) {
        self.insert(node.range().end, xml);
    }

    pub fn set_attribute(&mut self, node: Node<'_, '_>, name: &str, value: impl Display) {
        let value = escaped(&value.to_string());
        if let Some(attribute) = node.attribute_node(name) {
            self.change(attribute.range_value(), Stage::Replacement, value);
        } else {
            let end = StartTag::of(node).end;
            self.change(end..end, Stage::NewAttribute, format!(" {name}=\"{value}\""));
        }
    }

    pub fn remove_attribute(&mut self, node: Node<'_, '_>, name: &str) {
        if let Some(attribute) = node.attribute_node(name) {
            self.change(attribute.range(), Stage::Replacement, "");
        }
    }

    /// Adds `xml` as the last thing inside `parent`.
    pub fn append(&mut self, parent: Node<'_, '_>, xml: &str) {
        let tag = StartTag::of(parent);
        if !tag.is_self_closing {
            let content_start = tag.end + ">".len();
            let closing_tag = self.text[content_start..parent.range().end].rfind('<').unwrap_or(0);
            return self.insert(content_start + closing_tag, xml);
        }
        if self.opened.insert(tag.end) {
            self.change(tag.end..tag.end, Stage::Opening, ">");
            self.change(tag.end..parent.range().end, Stage::Replacement, format!("</{}>", tag.name));
        }
        self.insert(tag.end, xml);
    }

    /// Adds `xml` inside `parent`: before its child `next`, or with none at the end.
    pub fn insert_into(&mut self, parent: Node<'_, '_>, next: Option<Node<'_, '_>>, xml: &str) {
        match next {
            Some(next) => self.insert_before(next, xml),
            None => self.append(parent, xml),
        }
    }

    /// Adds `xml` inside `parent`, after the last child that has one of the names in `earlier`, or else first.
    pub fn insert_child(&mut self, parent: Node<'_, '_>, earlier: &[&str], xml: &str) {
        match parent.children().rfind(|child| earlier.contains(&child.tag_name().name())) {
            Some(child) => self.insert_after(child, xml),
            None => self.insert_into(parent, parent.first_element_child(), xml),
        }
    }

    /// The edited part. It is parsed again, so that a bug of ours fails the run and never reaches a user's file.
    pub fn finish(self, place: &Place) -> Result<String> {
        let result = self.finish_unchecked(place)?;
        Document::parse(&result).map_err(|error| bad_edit(place, error))?;
        Ok(result)
    }

    /// Skips the check, for a part of our own that is the same in every run.
    pub fn finish_unchecked(mut self, place: &Place) -> Result<String> {
        self.changes.sort_by_key(|change| (change.range.start, change.stage));
        let mut result = String::new();
        let mut copied = 0;
        for change in &self.changes {
            result +=
                self.text.get(copied..change.range.start).ok_or_else(|| bad_edit(place, "two of them overlap"))?;
            result += &change.text;
            copied = change.range.end;
        }
        result += &self.text[copied..];
        Ok(result)
    }
}

fn bad_edit(place: &Place, detail: impl Display) -> Problem {
    let cause = format!("our changes would have damaged the workbook ({detail}), so it was left as it was");
    place.problem(Fault::Unwritable, cause, "write to `@new-workbook`, and please report this")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn edited(text: &str, edit: impl Fn(&mut Edits<'_>, Node<'_, '_>)) -> Result<String> {
        let document = Document::parse(text).unwrap();
        let mut edits = Edits::new(&document);
        edit(&mut edits, document.root_element());
        edits.finish(&Place::default())
    }

    #[test]
    fn a_change_that_would_break_the_part_is_an_error() {
        assert!(edited("<a/>", |edits, root| edits.append(root, "<b>")).is_err());
        assert!(edited("<a/>", |edits, root| edits.append(root, "<unbound:b/>")).is_err());
        let overlapping = edited("<a><b><c/></b></a>", |edits, root| {
            for node in root.descendants().skip(1) {
                edits.remove(node);
            }
        });
        assert!(overlapping.is_err());
    }

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(300))]

        #[test]
        fn additions_land_in_order_however_the_element_is_written(
            prefix in prop::sample::select(vec!["", "x:"]),
            attributes in prop::sample::select(vec!["", " n='0'", " a=\"/>\"\n", " n = \"0\" a='>' "]),
            content in prop::option::of(prop::sample::select(vec!["", "\n", "<!-- </a> -->", "<old a='/>'/>"])),
            count in 1..4usize,
        ) {
            let start = format!("<{prefix}list xmlns='u' xmlns:x='u'{attributes}");
            let text = content.map_or(format!("{start}/>"), |content| format!("{start}>{content}</{prefix}list >"));
            let result = edited(&text, |edits, root| {
                for number in 0..count {
                    edits.append(root, &prefixed(root, &format!("<new{number}>a&amp;b</new{number}>")));
                }
                edits.set_attribute(root, "n", "<\"'");
            });
            let result = result.unwrap();
            let document = Document::parse(&result).unwrap();
            let root = document.root_element();
            let added: Vec<_> = root.children().filter(|child| child.text() == Some("a&b")).collect();
            prop_assert_eq!(added.len(), count);
            for (number, child) in added.into_iter().enumerate() {
                let name = format!("new{number}");
                prop_assert!(child.has_tag_name(("u", &*name)));
            }
            prop_assert_eq!(root.attribute("n"), Some("<\"'"));
            prop_assert!(result.contains(content.unwrap_or_default()));
        }
    }
}
