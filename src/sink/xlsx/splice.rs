//! A base workbook with sheets taken out and put in. Every part that need not change is copied raw.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::edits::Edits;
use super::marks;
use super::styles::Styles;
use super::zip::{Header, Packed, ZipWriter, pack};
use crate::book::package::{self, Package};
use crate::book::xml;
use crate::pixel::Palette;
use crate::problem::{Place, Result};
use crate::threads::{Task, cores, share_out};

pub const MAIN_NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const LINK_NAMESPACE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// Each namespace that our parts use, and its name in Strict OOXML.
const STRICT: [(&str, &str); 3] = [
    (MAIN_NAMESPACE, "http://purl.oclc.org/ooxml/spreadsheetml/main"),
    (LINK_NAMESPACE, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
    ("http://schemas.openxmlformats.org/drawingml/2006", "http://purl.oclc.org/ooxml/drawingml"),
];
const CONTENT_TYPES: &str = "[Content_Types].xml";
const SHEET_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml";
const STYLES_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml";
/// A workbook with no more than these is packed sooner than another thread could start.
const FEW_SHEETS: usize = 32;
const FEW_PARTS: usize = 3;

#[derive(Clone)]
pub struct NewSheet {
    pub name: String,
    /// The number in its part's name.
    pub number: usize,
    pub crc: u32,
    pub digest: u64,
    pub hidden: bool,
}

#[derive(Clone)]
pub struct NewName {
    pub name: String,
    /// Which of the new sheets it is local to.
    pub sheet: Option<usize>,
    pub formula: String,
    pub hidden: bool,
}

#[derive(Clone)]
pub struct Splice {
    pub base: Package,
    pub styles: Styles,
    /// Positions of the base's sheets that go.
    pub dropped: BTreeSet<usize>,
    pub sheets: Vec<NewSheet>,
    pub names: Vec<NewName>,
    /// Parts to write, new or in place of the base's.
    pub parts: BTreeMap<String, Vec<u8>>,
    pub content_types: Vec<(String, String)>,
    /// The command that the new sheets are marked with; none if they are the user's from the start.
    pub command: Option<&'static str>,
    /// Set for a base of our own, whose indexed palette this becomes.
    pub palette: Option<Palette>,
    /// The colours of the new frames, if there are any.
    pub frame_palette: Option<Palette>,
    is_strict: bool,
    /// New parts are numbered from here, clear of all that stay.
    pub first_number: usize,
}

impl Splice {
    /// `dropped` are the sheets that are known to go.
    pub fn new(base: Package, dropped: BTreeSet<usize>) -> Result<Self> {
        let is_strict = base.archive.text(&base.workbook)?.contains(STRICT[0].1);
        let namespace = if is_strict { STRICT[0].1 } else { MAIN_NAMESPACE };
        let no_styles = || {
            Ok(format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<styleSheet xmlns=\"{namespace}\"></styleSheet>"))
        };
        let styles = Styles::parse(
            base.part("styles").map_or_else(no_styles, |part| base.archive.text(part))?,
            &base.archive.place,
        )?;
        let (sheets, names, parts, content_types) = Default::default();
        let mut splice = Self {
            base,
            styles,
            dropped,
            sheets,
            names,
            parts,
            content_types,
            command: None,
            palette: None,
            frame_palette: None,
            is_strict,
            first_number: 1,
        };
        let gone = splice.dropped_parts()?;
        let kept = splice.base.archive.entries().iter().filter(|entry| !gone.contains(&entry.name.to_lowercase()));
        let number =
            |name: &str| name.strip_suffix(".xml")?.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
        splice.first_number += kept
            .filter(|entry| !entry.name.contains("theme"))
            .filter_map(|entry| number(&entry.name))
            .max()
            .unwrap_or(0) as usize;
        Ok(splice)
    }

    pub fn place(&self) -> &Place {
        &self.base.archive.place
    }

    /// Our XML in the namespaces that the base uses.
    pub fn in_dialect(&self, xml: &str) -> String {
        STRICT.iter().filter(|_| self.is_strict).fold(xml.to_owned(), |xml, (usual, strict)| xml.replace(usual, strict))
    }

    pub fn folder(&self) -> &str {
        package::folder(&self.base.workbook)
    }

    pub fn sheet_part(folder: &str, number: usize) -> String {
        format!("{folder}worksheets/sheet{number}.xml")
    }

    /// The parts, in lower case, that only the dropped sheets lead to.
    pub fn dropped_parts(&self) -> Result<HashSet<String>> {
        let archive = &self.base.archive;
        let reach = |mut next: Vec<String>, barred: &HashSet<String>| -> Result<HashSet<String>> {
            let mut reached = HashSet::new();
            while let Some(part) = next.pop() {
                if !barred.contains(&part.to_lowercase()) && reached.insert(part.to_lowercase()) {
                    reached.insert(package::links_part(&part).to_lowercase());
                    next.extend(package::links(archive, &part)?.into_iter().map(|link| link.part));
                }
            }
            Ok(reached)
        };
        let sheets: Vec<String> =
            self.dropped.iter().map(|&position| self.base.sheets[position].link.part.clone()).collect();
        let mut gone = reach(sheets.clone(), &HashSet::new())?;
        if gone.len() > 2 * sheets.len() {
            gone = &gone - &reach(vec![String::new()], &sheets.iter().map(|part| part.to_lowercase()).collect())?;
        }
        // A calculation chain that lists a missing cell makes Excel offer a repair. Without one, Excel builds its own.
        if let Some(chain) = self.base.part("calcChain").filter(|_| !sheets.is_empty()) {
            let text = archive.text(chain)?;
            let ids: HashSet<&str> = text.split(" i=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
            if self.dropped.iter().any(|&position| ids.contains(&*self.base.sheets[position].id.to_string())) {
                gone.insert(chain.to_lowercase());
            }
        }
        Ok(gone)
    }

    /// Writes everything but the frames, which are in `zip` already.
    pub fn finish(mut self, mut zip: ZipWriter) -> Result<()> {
        let gone = self.dropped_parts()?;
        let styles = self.styles.finish(self.palette.as_ref(), self.place())?;
        self.mark(crc32fast::hash(styles.as_bytes()));
        let folder = self.folder().to_owned();
        let mut links: Vec<(&str, String)> =
            self.sheets.iter().map(|sheet| ("worksheet", Self::sheet_part("", sheet.number))).collect();
        let styles_part = self.base.part("styles").map(str::to_owned).unwrap_or_else(|| {
            let name = format!("styles{}.xml", self.first_number);
            self.content_types.push((format!("{folder}{name}"), STYLES_TYPE.into()));
            links.push(("styles", name.clone()));
            format!("{folder}{name}")
        });
        let kept_links = self.base.links.iter().filter(|link| !gone.contains(&link.part.to_lowercase()));
        let links_part = package::links_part(&self.base.workbook);
        let prefix = (0..)
            .map(|n| format!("sc{n}_"))
            .find(|prefix| !kept_links.clone().any(|link| link.id.starts_with(prefix)))
            .unwrap_or_default();
        let id = |index: usize| format!("{prefix}{index}");
        self.parts.insert(styles_part, styles.into_bytes());
        let (splice, archive) = (&self, &self.base.archive);
        let pack =
            |name: &str, contents: &[u8]| Ok(pack(archive.entry(name).map_or(name, |entry| &entry.name), contents));
        let mut tasks: Vec<Task<'_, Result<Packed>>> = vec![
            Box::new(|| pack(&splice.base.workbook, super::listing::workbook(splice, id)?.as_bytes())),
            Box::new(|| pack(&links_part, splice.edit_links(&links_part, &links, id, &gone)?.as_bytes())),
            Box::new(|| pack(CONTENT_TYPES, splice.edit_content_types(&gone)?.as_bytes())),
        ];
        splice.parts.iter().for_each(|(name, contents)| tasks.push(Box::new(move || pack(name, contents))));
        let is_long = splice.sheets.len() > FEW_SHEETS || splice.parts.len() > FEW_PARTS;
        let new: Vec<_> = share_out(if is_long { cores() } else { 1 }, tasks).into_iter().collect::<Result<_>>()?;
        let replaced: HashSet<String> = new.iter().map(|(header, _)| header.name.to_lowercase()).chain(gone).collect();
        for entry in archive.entries().iter().filter(|entry| !replaced.contains(&entry.name.to_lowercase())) {
            let (packed, name) = (archive.packed(entry), entry.name.clone());
            let header = Header {
                name,
                crc: entry.crc,
                size: entry.size,
                packed_size: packed.len() as u64,
                is_deflated: entry.is_deflated,
            };
            zip.add_packed(&header, packed)?;
        }
        new.iter().try_for_each(|(header, packed)| zip.add_packed(header, packed))?;
        zip.finish()
    }

    /// How many of the base's sheets stay in front of the new ones, which take the place of the first that goes.
    pub fn insertion_point(&self) -> usize {
        self.dropped.first().copied().unwrap_or(self.base.sheets.len())
    }

    fn mark(&mut self, styles_crc: u32) {
        let Some(command) = self.command else { return };
        let kept = self.base.sheets.iter().enumerate().filter(|(position, _)| !self.dropped.contains(position));
        let mut all: Vec<(&str, u32)> =
            kept.map(|(_, sheet)| (&*sheet.name, marks::crc_of(&self.base, Some(&sheet.link.part)))).collect();
        all.splice(
            self.insertion_point()..self.insertion_point(),
            self.sheets.iter().map(|sheet| (&*sheet.name, sheet.crc)),
        );
        let seal = marks::seal(all.into_iter(), styles_crc, marks::crc_of(&self.base, self.base.part("sharedStrings")));
        let names = marks::names(
            command,
            seal,
            self.frame_palette.as_ref(),
            self.sheets.iter().map(|sheet| (&*sheet.name, sheet.digest)),
        );
        self.names.extend(names.into_iter().map(|(name, formula)| NewName {
            name,
            sheet: None,
            formula,
            hidden: true,
        }));
    }

    fn edit_links(
        &self,
        part: &str,
        new: &[(&str, String)],
        id: impl Fn(usize) -> String,
        gone: &HashSet<String>,
    ) -> Result<String> {
        let dead = self.base.links.iter().filter(|link| gone.contains(&link.part.to_lowercase()));
        let dead: HashSet<&str> = dead.map(|link| &*link.id).collect();
        let namespace = self.in_dialect(LINK_NAMESPACE);
        let link = |(index, (kind, target)): (usize, &(&str, String))| {
            format!(r#"<Relationship Id="{}" Type="{namespace}/{kind}" Target="{target}"/>"#, id(index))
        };
        self.edit_list(part, "Id", |id| dead.contains(id), &new.iter().enumerate().map(link).collect::<String>())
    }

    fn edit_content_types(&self, gone: &HashSet<String>) -> Result<String> {
        let sheets = self.sheets.iter().map(|sheet| (Self::sheet_part(self.folder(), sheet.number), SHEET_TYPE));
        let all = sheets.chain(self.content_types.iter().map(|(part, kind)| (part.clone(), &**kind)));
        let all: Vec<(String, &str)> = all.collect();
        let added: String =
            all.iter().map(|(part, kind)| format!(r#"<Override PartName="/{part}" ContentType="{kind}"/>"#)).collect();
        // A type may be listed for a part that is not there, under a name that we now use.
        let is_stale = |part: &str| {
            self.base.archive.entry(part).is_none() && all.iter().any(|(new, _)| new.eq_ignore_ascii_case(part))
        };
        let is_dead = |name: &str| {
            gone.contains(&name.trim_start_matches('/').to_lowercase()) || is_stale(name.trim_start_matches('/'))
        };
        self.edit_list(CONTENT_TYPES, "PartName", is_dead, &added)
    }

    /// A part that is one flat list, less the items whose `key` is dead, and with `added` at its end.
    fn edit_list(&self, part: &str, key: &str, is_dead: impl Fn(&str) -> bool, added: &str) -> Result<String> {
        let text = self.base.archive.text(part)?;
        let document = xml::parse(&text, self.place())?;
        let (root, mut edits) = (document.root_element(), Edits::new(&text));
        root.children()
            .filter(|item| xml::attribute(*item, key).is_some_and(&is_dead))
            .for_each(|item| edits.remove(item));
        edits.append(root, &super::edits::prefixed(root, added));
        Ok(edits.finish())
    }

    pub fn link_namespace(&self) -> String {
        self.in_dialect(LINK_NAMESPACE)
    }
}
