//! Rich text: cells with more than one font.

use std::collections::{BTreeMap, HashMap};

use super::At;
use super::package::Package;
use super::xml::{self, Step, Tag};
use crate::problem::Result;
use crate::util::limits;

/// Plain characters, and their small forms in the same order.
const SUPERSCRIPTS: [&str; 2] =
    ["0123456789+-−=()abcdefghijklmnoprstuvwxyz ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ "];
const SUBSCRIPTS: [&str; 2] = ["0123456789+-−=()aehijklmnoprstuvx ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ "];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Script {
    #[default]
    Plain,
    Raised,
    Lowered,
}

impl Script {
    /// `text` in Unicode superscripts or subscripts, or as `^(…)` or `_(…)` if Unicode lacks one.
    pub fn spell(self, text: &str) -> String {
        let ([plain, small], sign) = match self {
            Self::Plain => return text.to_owned(),
            Self::Raised => (SUPERSCRIPTS, '^'),
            Self::Lowered => (SUBSCRIPTS, '_'),
        };
        let shrunk = |c: char| plain.chars().zip(small.chars()).find_map(|(own, small)| (own == c).then_some(small));
        text.chars().map(shrunk).collect::<Option<String>>().unwrap_or_else(|| format!("{sign}({text})"))
    }

    pub fn of_char(c: char) -> Self {
        match c {
            ' ' => Self::Plain,
            _ if SUPERSCRIPTS[1].contains(c) => Self::Raised,
            _ if SUBSCRIPTS[1].contains(c) => Self::Lowered,
            _ => Self::Plain,
        }
    }
}

/// A span of a cell's text in one font.
#[derive(Clone, Default)]
pub struct Run {
    pub text: String,
    pub script: Script,
    /// Weight, slant, lines, size and colour. The typeface is left out, since programs change that for a script.
    pub emphasis: Option<String>,
}

/// The shared strings that have runs, by index.
pub struct RichTexts(HashMap<usize, Vec<Run>>);

impl RichTexts {
    pub fn read(package: &Package) -> Result<Self> {
        let (mut texts, mut count, mut reader) = (HashMap::new(), 0, RunReader::default());
        if let Some(part) = package.part("sharedStrings") {
            xml::walk(package.archive.stream(part, limits::PART_BYTES)?, &package.archive.place, |step| {
                if matches!(step, Step::Close("si")) {
                    texts.extend(reader.finish().map(|runs| (count, runs)));
                    count += 1;
                }
                reader.handle(&step);
                Ok(())
            })?;
        }
        Ok(Self(texts))
    }

    /// Maps `read` over the runs of each rich-text cell in a sheet.
    pub fn of_sheet<T>(
        &self,
        package: &Package,
        part: &str,
        read: impl Fn(&[Run]) -> Option<T>,
    ) -> Result<BTreeMap<At, T>> {
        let (mut cells, mut cursor, mut reader) = (BTreeMap::new(), xml::Cursor::default(), RunReader::default());
        let mut is_shared = false;
        xml::walk(package.archive.stream(part, limits::SHEET_BYTES)?, &package.archive.place, |step| {
            let made = match step {
                Step::Open(tag) => {
                    cursor.follow(tag);
                    is_shared = if tag.name() == "c" { tag.get("t").as_deref() == Some("s") } else { is_shared };
                    None
                }
                Step::Text(number) if is_shared => {
                    number.parse().ok().and_then(|number: usize| read(self.0.get(&number)?))
                }
                Step::Close("is") => reader.finish().and_then(|runs| read(&runs)),
                Step::Text(_) | Step::Close(_) => None,
            };
            cells.extend(made.map(|made| (cursor.at(), made)));
            reader.handle(&step);
            Ok(())
        })?;
        Ok(cells)
    }
}

/// The whole text, if any run is a superscript or subscript.
pub fn with_scripts(runs: &[Run]) -> Option<String> {
    let has_script = runs.iter().any(|run| run.script != Script::Plain);
    has_script.then(|| runs.iter().map(|run| run.script.spell(&run.text)).collect())
}

#[derive(Default)]
struct RunReader {
    runs: Vec<Run>,
    is_in_run: bool,
    is_in_text: bool,
}

impl RunReader {
    fn handle(&mut self, step: &Step<'_>) {
        match (step, self.runs.last_mut().filter(|_| self.is_in_run)) {
            (Step::Open(tag), None) if tag.name() == "r" => {
                self.is_in_run = true;
                self.runs.push(Run::default());
            }
            (Step::Open(tag), Some(_)) if tag.name() == "t" => self.is_in_text = true,
            (Step::Open(tag), Some(run)) => run.add_property(*tag),
            (Step::Text(text), Some(run)) if self.is_in_text => run.text += text,
            (Step::Close("t"), _) => self.is_in_text = false,
            (Step::Close("r"), _) => self.is_in_run = false,
            _ => {}
        }
    }

    fn finish(&mut self) -> Option<Vec<Run>> {
        Some(std::mem::take(&mut self.runs)).filter(|runs| !runs.is_empty())
    }
}

impl Run {
    fn add_property(&mut self, tag: Tag<'_>) {
        let value = ["val", "rgb", "theme", "indexed"].into_iter().find_map(|name| tag.get(name)).unwrap_or_default();
        match (tag.name(), &*value) {
            (_, "false" | "none" | "baseline") | ("b" | "i" | "strike", "0") => {}
            ("vertAlign", "superscript") => self.script = Script::Raised,
            ("vertAlign", _) => self.script = Script::Lowered,
            (name @ ("b" | "i" | "u" | "strike" | "sz" | "color"), value) => {
                self.emphasis.get_or_insert_default().extend([name, value]);
            }
            _ => {}
        }
    }
}
