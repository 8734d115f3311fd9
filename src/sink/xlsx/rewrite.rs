//! Copying XML that we or rust_xlsxwriter wrote, with some of its tags changed on the way.

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesEnd, BytesStart, Event};
use quick_xml::{Reader, Writer};

pub const MAIN_NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
pub const RELATIONSHIPS_NAMESPACE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// The start of each namespace that our parts use, and what Strict OOXML has in its place.
const STRICT: [(&str, &str); 3] = [
    (MAIN_NAMESPACE, "http://purl.oclc.org/ooxml/spreadsheetml/main"),
    (RELATIONSHIPS_NAMESPACE, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
    ("http://schemas.openxmlformats.org/drawingml/2006", "http://purl.oclc.org/ooxml/drawingml"),
];

/// The output of [`rewritten`].
pub struct XmlWriter(Writer<Vec<u8>>);

impl XmlWriter {
    pub fn put(&mut self, event: Event<'_>) {
        self.0.write_event(event).expect("memory takes any write");
    }

    /// Writes an event, first applying `change` if the event is a start tag.
    pub fn put_changed(&mut self, mut event: Event<'_>, change: impl FnOnce(&mut BytesStart<'_>)) {
        if let Event::Start(tag) | Event::Empty(tag) = &mut event {
            change(tag);
        }
        self.put(event);
    }

    pub fn put_xml(&mut self, xml: &str) {
        self.0.get_mut().extend(xml.as_bytes());
    }
}

/// Passes each event of `xml` to `copy`, which writes the output. Not for a user's file: malformed XML panics.
pub fn rewritten(xml: &str, mut copy: impl FnMut(Event<'_>, &mut XmlWriter)) -> String {
    let mut reader = Reader::from_str(xml);
    let mut result = XmlWriter(Writer::new(Vec::with_capacity(xml.len() + xml.len() / 8)));
    loop {
        match reader.read_event().expect("our own XML is well formed") {
            Event::Eof => return String::from_utf8(result.0.into_inner()).expect("text was copied as text"),
            event => copy(event, &mut result),
        }
    }
}

/// Sets an attribute, keeping its position; or with no value, removes it.
pub fn set_attribute(tag: &mut BytesStart<'_>, name: &str, mut value: Option<&str>) {
    let old = tag.to_owned();
    tag.clear_attributes();
    for attribute in old.attributes().with_checks(false).flatten() {
        if attribute.key.into_inner() == name {
            tag.extend_attributes(value.take().map(|value| Attribute::from((name, value))));
        } else {
            tag.push_attribute(attribute);
        }
    }
    tag.extend_attributes(value.map(|value| (name, value)));
}

/// Adds a namespace prefix to every tag in a sequence of whole elements.
pub fn with_prefix(prefix: Option<&str>, xml: &str) -> String {
    let Some(prefix) = prefix else { return xml.to_owned() };
    rewritten(xml, |event, result| match event {
        Event::End(tag) => result.put(Event::End(BytesEnd::new(format!("{prefix}:{}", tag.name().into_inner())))),
        event => result.put_changed(event, |tag| {
            tag.set_name(&format!("{prefix}:{}", tag.name().into_inner()));
        }),
    })
}

/// The OOXML conformance class, which decides a workbook's namespaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conformance {
    Transitional,
    Strict,
}

impl Conformance {
    /// The class of a workbook part whose root is in this namespace.
    pub fn of(namespace: &str) -> Self {
        if namespace == Self::Strict.namespace(MAIN_NAMESPACE) { Self::Strict } else { Self::Transitional }
    }

    /// Translates a Transitional namespace or relationship type to this class.
    pub fn namespace(self, usual: &str) -> String {
        let strict = STRICT.iter().find_map(|(start, strict)| Some(format!("{strict}{}", usual.strip_prefix(start)?)));
        strict.filter(|_| self == Self::Strict).unwrap_or_else(|| usual.to_owned())
    }

    /// Translates a whole part to this class.
    pub fn part(self, xml: String) -> String {
        if self == Self::Transitional {
            return xml;
        }
        let translate = |tag: &mut BytesStart<'_>| {
            for attribute in tag.to_owned().attributes().flatten() {
                let name = attribute.key.into_inner();
                if attribute.key.as_namespace_binding().is_some() || name == "Type" || name == "uri" {
                    set_attribute(tag, name, Some(&self.namespace(&attribute.value)));
                }
            }
        };
        rewritten(&xml, |event, result| result.put_changed(event, translate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_goes_on_tags_and_not_on_text() {
        assert_eq!(
            with_prefix(Some("x"), r#"<a b="&lt;c>"><d/>1 &lt; 2</a>"#),
            r#"<x:a b="&lt;c>"><x:d/>1 &lt; 2</x:a>"#
        );
    }

    #[test]
    fn a_dialect_changes_namespaces_and_not_text() {
        let part = |namespace: &str| format!(r#"<a xmlns="{namespace}"><t>{MAIN_NAMESPACE}</t></a>"#);
        assert_eq!(
            Conformance::Strict.part(part(MAIN_NAMESPACE)),
            part("http://purl.oclc.org/ooxml/spreadsheetml/main")
        );
    }
}
