//! Appending to a workbook's styles. Existing entries are kept, and identical ones are reused.

use std::collections::HashMap;

use super::edits::{self, Edits};
use super::rewrite::with_prefix;
use crate::book::fills::custom_number_formats;
use crate::book::xml;
use crate::ownership;
use crate::pixel::{COLOURS, Palette, Rgb};
use crate::problem::{Place, Result};

const SCHEMA_ORDER: [&str; 10] =
    ["numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs", "tableStyles", "colors"];
/// Excel opens no workbook with more.
const MAX_CELL_FORMATS: usize = 65_430;
const FIRST_CUSTOM_NUMBER_FORMAT: usize = 164;
const PLAIN: &str = r#"<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>"#;

/// What a list must start with before anything is added to it.
const REQUIRED_ITEMS: [(&str, &[&str]); 5] = [
    ("fonts", &[r#"<font><sz val="10"/><name val="Arial"/></font>"#]),
    (
        "fills",
        &[r#"<fill><patternFill patternType="none"/></fill>"#, r#"<fill><patternFill patternType="gray125"/></fill>"#],
    ),
    ("borders", &["<border><left/><right/><top/><bottom/><diagonal/></border>"]),
    ("cellStyleXfs", &[r#"<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>"#]),
    ("cellXfs", &[PLAIN]),
];

#[derive(Clone, Default)]
struct List {
    items: Vec<String>,
    existing: usize,
    positions: HashMap<String, usize>,
}

impl List {
    fn push(&mut self, item: String) -> usize {
        self.positions.entry(item.clone()).or_insert(self.items.len());
        self.items.push(item);
        self.items.len() - 1
    }

    fn intern(&mut self, item: String) -> usize {
        self.positions.get(&item).copied().unwrap_or_else(|| self.push(item))
    }
}

#[derive(Clone)]
pub struct Styles {
    text: String,
    /// The namespace prefix that its elements are written with.
    prefix: Option<String>,
    lists: HashMap<&'static str, List>,
    number_formats: Vec<(usize, String)>,
    /// The width of a digit in the default font, which column widths are counted in.
    pub digit_pixels: u32,
}

impl Styles {
    pub fn parse(text: String, place: &Place) -> Result<Self> {
        let document = xml::parse(&text, place)?;
        let root = document.root_element();
        let mut lists = HashMap::new();
        for name in &SCHEMA_ORDER[..8] {
            let mut list = List::default();
            for item in xml::items(root, name) {
                list.existing = list.push(text[item.range()].to_owned()) + 1;
            }
            lists.insert(*name, list);
        }
        let number_formats = custom_number_formats(root).collect();
        let font = |name| xml::attribute(xml::child(xml::items(root, "fonts").next()?, name)?, "val");
        let digit_pixels = digit_pixels(font("name").unwrap_or("Arial"), font("sz").and_then(|size| size.parse().ok()));
        let prefix = edits::prefix(root);
        let mut styles = Self { text, prefix, lists, number_formats, digit_pixels };
        for (name, items) in REQUIRED_ITEMS {
            for item in items.iter().skip(styles.list(name).items.len()) {
                let item = with_prefix(styles.prefix.as_deref(), item);
                styles.list(name).push(item);
            }
        }
        Ok(styles)
    }

    fn list(&mut self, name: &'static str) -> &mut List {
        self.lists.entry(name).or_default()
    }

    /// The index of `item` in a list, after appending it if it is new.
    pub fn add(&mut self, list: &'static str, item: &str) -> usize {
        let item = with_prefix(self.prefix.as_deref(), item);
        self.list(list).intern(item)
    }

    pub fn number_format(&mut self, code: &str) -> usize {
        if let Some(&(id, _)) = self.number_formats.iter().find(|(_, known)| known == code) {
            return id;
        }
        let id =
            self.number_formats.iter().map(|(id, _)| id.saturating_add(1)).fold(FIRST_CUSTOM_NUMBER_FORMAT, usize::max);
        self.add("numFmts", &format!(r#"<numFmt numFmtId="{id}" formatCode="{}"/>"#, edits::escaped(code)));
        self.number_formats.push((id, code.to_owned()));
        id
    }

    fn fill(&mut self, fill: Option<Rgb>) -> usize {
        let solid = |rgb: Rgb| {
            format!(
                r#"<fill><patternFill patternType="solid"><fgColor rgb="FF{:06X}"/><bgColor indexed="64"/></patternFill></fill>"#,
                rgb.packed()
            )
        };
        fill.map_or(0, |rgb| self.add("fills", &solid(rgb)))
    }

    fn fill_format(&mut self, fill: Option<Rgb>, font: usize, hides_value: bool) -> String {
        let fill = self.fill(fill);
        let (number, applies) =
            if hides_value { (self.number_format(";;;"), r#" applyNumberFormat="1""#) } else { (0, "") };
        format!(
            r#"<xf numFmtId="{number}" fontId="{font}" fillId="{fill}" borderId="0" xfId="0"{applies} applyFont="1" applyFill="1"/>"#
        )
    }

    /// The index of a copy of `style` with another fill.
    pub fn refilled(&mut self, style: usize, fill: Option<Rgb>) -> usize {
        let fill = self.fill(fill);
        let prefix = self.prefix.clone();
        let list = self.list("cellXfs");
        let old = list.items.get(style).unwrap_or(&list.items[0]);
        with_fill(old, fill, prefix.as_deref()).map_or(style, |new| list.intern(new))
    }

    /// The style of a frame's margin, which has a white line down its left. It never shows, but LibreOffice prints
    /// no page that has neither a value nor a line on it.
    pub fn margin_style(&mut self) -> usize {
        let border = self.add(
            "borders",
            r#"<border><left style="hair"><color rgb="FFFFFFFF"/></left><right/><top/><bottom/><diagonal/></border>"#,
        );
        self.add(
            "cellXfs",
            &format!(r#"<xf numFmtId="0" fontId="0" fillId="0" borderId="{border}" xfId="0" applyBorder="1"/>"#),
        )
    }

    /// The first of 57 consecutive styles, for transparent and each colour, whose indices have equally many digits.
    pub fn frame_styles(&mut self, palette: &Palette, hides_values: bool) -> usize {
        let format = |number: u8| {
            let points = f64::from(ownership::half_points(number)) / 2.0;
            let font = self.add("fonts", &format!(r#"<font><sz val="{points}"/><name val="Arial"/></font>"#));
            self.fill_format(palette.colour(number), font, hides_values)
        };
        let formats: Vec<String> = (0..=COLOURS as u8).map(format).collect();
        let formats: Vec<String> = formats.iter().map(|format| with_prefix(self.prefix.as_deref(), format)).collect();
        let same_width = |first: usize| first.max(1).ilog10() == (first + COLOURS).ilog10();
        let filler = with_prefix(self.prefix.as_deref(), PLAIN);
        let list = self.list("cellXfs");
        let known =
            list.items.windows(formats.len()).enumerate().find(|(first, run)| **run == formats && same_width(*first));
        known.map(|(first, _)| first).unwrap_or_else(|| {
            while !same_width(list.items.len()) {
                list.push(filler.clone());
            }
            formats.into_iter().map(|format| list.push(format)).min().unwrap_or(0)
        })
    }

    /// The new part. `palette` becomes the workbook's own, which is only for a workbook that has none.
    pub fn finish(&self, palette: Option<&Palette>, place: &Place) -> Result<String> {
        if self.lists["cellXfs"].items.len() > MAX_CELL_FORMATS {
            return Err(place.too_large("the number of cell formats", MAX_CELL_FORMATS, "write to `@new-workbook`"));
        }
        let document = xml::parse(&self.text, place)?;
        let root = document.root_element();
        let mut edits = Edits::new(&document);
        for (rank, name) in SCHEMA_ORDER.into_iter().enumerate() {
            let Some(list) = self.lists.get(name).filter(|list| list.items.len() > list.existing) else { continue };
            let added = list.items[list.existing..].concat();
            let count = list.items.len();
            if let Some(node) = xml::child(root, name) {
                edits.set_attribute(node, "count", count);
                edits.append(node, &added);
            } else {
                let tag = self.prefix.as_ref().map_or(name.to_owned(), |prefix| format!("{prefix}:{name}"));
                edits.insert_child(root, &SCHEMA_ORDER[..rank], &format!("<{tag} count=\"{count}\">{added}</{tag}>"));
            }
        }
        if let Some(palette) = palette {
            // With an alpha of FF, LibreOffice shows these as white.
            let entries: String =
                palette.indexed().iter().map(|rgb| format!("<rgbColor rgb=\"00{:06X}\"/>", rgb.packed())).collect();
            edits.insert_child(
                root,
                &SCHEMA_ORDER,
                &format!("<colors><indexedColors>{entries}</indexedColors></colors>"),
            );
        }
        // Only a workbook of our own gets a palette.
        if palette.is_some() { edits.finish_unchecked(place) } else { edits.finish(place) }
    }
}

/// A cell format's XML with another fill. None if it has that fill already.
fn with_fill(format: &str, fill: usize, prefix: Option<&str>) -> Option<String> {
    const END: &str = "</list>";
    // By itself the format is no document, since its prefix is declared further out.
    let start = prefix.map_or("<list>".to_owned(), |prefix| format!("<list xmlns:{prefix}=\"main\">"));
    let text = format!("{start}{format}{END}");
    let place = Place::default();
    let Ok(document) = xml::parse(&text, &place) else {
        // The format uses another program's namespace, so fall back to a plain one with the fill.
        return with_fill(&with_prefix(prefix, PLAIN), fill, prefix).or_else(|| Some(with_prefix(prefix, PLAIN)));
    };
    let format = document.root_element().first_element_child()?;
    if xml::parsed(format, "fillId").unwrap_or(0) == fill {
        return None;
    }
    let mut edits = Edits::new(&document);
    edits.set_attribute(format, "fillId", fill);
    edits.set_attribute(format, "applyFill", 1);
    let edited = edits.finish(&place).ok()?;
    Some(edited[start.len()..edited.len() - END.len()].to_owned())
}

fn digit_pixels(font: &str, points: Option<f64>) -> u32 {
    let share_of_em = match font.to_lowercase().as_str() {
        "verdana" | "dejavu sans" => 0.636,
        name if name.contains("calibri") || name.contains("narrow") || name.contains("times") || name == "carlito" => {
            0.507
        }
        _ => 0.556,
    };
    ((points.unwrap_or(10.0) * 96.0 / 72.0 * share_of_em).round() as u32).clamp(3, 60)
}
