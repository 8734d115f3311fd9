//! Writing workbooks. A new workbook and `--into` share one path: sheets are spliced into a base, ours or the user's.

mod assembly;
mod charts;
mod copy_sheets;
mod crc;
mod dependents;
mod edits;
mod encoder;
mod existing;
mod layout;
mod listing;
mod manifest;
mod patch;
mod record;
mod references;
mod rewrite;
mod shared_formulas;
mod sheet_data;
#[cfg(feature = "page")]
mod sheet_list;
mod spin_button;
mod splice;
mod styles;
mod tables;
mod template;
mod units;
mod value_encoder;
mod xlsxwriter;
pub mod zip;

use std::io::Write;
use std::sync::{Arc, LazyLock};

pub use existing::{Existing, check_replaceable};
pub use layout::Fit;
pub use patch::{NewCell, NewFill};

use crate::book::archive::{Archive, Entry};
use crate::book::model::Workbook;
use crate::book::package::Visibility;
use crate::book::package::{DefinedName, Package};
use crate::book::xml;
use crate::ownership::FrameDigest;
use crate::pixel::{Frame, Palette};
use crate::problem::{Diagnostics, Place, Result};
use crate::sink::spec::{FrameSpec, Label};
use crate::util::threads::{Prefetch, both, cores};
use edits::Edits;
use encoder::SheetEncoder;
use layout::Layout;
use record::sheet_digests;
use splice::{NewSheet, Splice};
use value_encoder::ValueEncoder;
use zip::ZipWriter;

/// An empty workbook of our own, ready to be written any number of times.
#[derive(Clone)]
pub struct Base(Splice);

/// One empty sheet, as rust_xlsxwriter writes it. A test in `xlsxwriter.rs` checks that, and can remake it.
const BLANK_WORKBOOK: &[u8] = include_bytes!("blank.xlsx");

/// The same for every run, so another thread parses it while the input is read.
static BLANK: LazyLock<Prefetch<Result<Splice>>> = LazyLock::new(|| Prefetch::new(Base::blank));

/// Waits for the blank workbook when it is dropped. A process that forked sooner would wait for it for ever.
#[must_use]
pub struct Preparation;

impl Drop for Preparation {
    fn drop(&mut self) {
        let _: &Result<Splice> = &BLANK;
    }
}

impl Base {
    pub fn start_preparing() -> Preparation {
        LazyLock::force(&BLANK);
        Preparation
    }

    /// `command` marks the sheets as ours.
    pub fn new(command: &str, palette: &Palette) -> Result<Self> {
        let mut splice = BLANK.clone()?;
        splice.start_record(command);
        splice.palette = Some(palette.clone());
        Ok(Self(splice))
    }

    fn blank() -> Result<Splice> {
        const PROPERTIES: &str = "docProps/app.xml";
        let place = &Place::default();
        let package = Package::open(Archive::open(BLANK_WORKBOOK.to_vec(), place)?)?;
        let mut splice = Splice::new(package, [0].into())?;

        // The properties would go on listing the placeholder sheet.
        let text = splice.base.archive.text(PROPERTIES)?;
        let document = xml::parse(&text, place)?;
        let mut edits = Edits::new(&document);
        for name in ["HeadingPairs", "TitlesOfParts"] {
            if let Some(list) = xml::child(document.root_element(), name) {
                edits.remove(list);
            }
        }
        splice.parts.insert(PROPERTIES.into(), edits.finish(place)?.into_bytes());
        Ok(splice)
    }

    /// For workbooks that hold only such frames, and so all have the same styles.
    pub fn only_frame_encoder(&mut self, spec: &FrameSpec) -> Result<FrameEncoder> {
        let splice = &mut self.0;
        let encoder = FrameEncoder::new(splice, spec);
        let part = splice.base.part("styles").expect("rust_xlsxwriter writes styles");
        splice.packed_styles = Some(splice.pack_styles(part)?.into());
        Ok(encoder)
    }

    pub fn writer<W: Write>(self, out: W, place: &Place) -> WorkbookWriter<W> {
        WorkbookWriter { splice: self.0, zip: ZipWriter::new(out, place), existing: None, watcher: None }
    }
}

/// Writes a workbook that is the user's from the start, and so has no marks.
pub fn write<W: Write>(workbook: Workbook, out: W, place: &Place) -> Result<W> {
    let mut writer = Base(BLANK.clone()?).writer(out, place);
    writer.write_sheets(workbook)?;
    writer.finish(&mut Diagnostics::default())
}

enum Encoder {
    Empty(Box<SheetEncoder>),
    WithValues(Box<ValueEncoder>),
}

/// Turns frames into zip entries, on any thread.
pub struct FrameEncoder {
    sheets: Encoder,
    digests: FrameDigest,
    folder: String,
    first_number: usize,
    print_area: String,
}

/// The metadata that the writer needs for an encoded frame.
pub struct EncodedFrame {
    entry: Entry,
    sheet: NewSheet,
    digest: u64,
    delay_ms: f64,
    print_area: String,
}

impl EncodedFrame {
    pub fn sheet_name(&self) -> &str {
        &self.sheet.name
    }
}

impl FrameEncoder {
    fn new(splice: &mut Splice, spec: &FrameSpec) -> Self {
        if let Some(record) = splice.records.last_mut() {
            record.add_frame_palette(&spec.palette);
            spec.life_run.iter().for_each(|run| record.add_life_run(run));
        }
        let margin_style = splice.styles.margin_style();
        let styles = [splice.styles.frame_styles(&spec.palette, spec.hidden.is_some()), margin_style];
        let namespace = splice.conformance.namespace(rewrite::MAIN_NAMESPACE);
        let layout = Layout::new(spec, styles, splice.styles.digit_pixels, &namespace);
        Self {
            sheets: match &spec.hidden {
                Some(numbers) => Encoder::WithValues(ValueEncoder::new(&layout, numbers).into()),
                None => Encoder::Empty(SheetEncoder::new(&layout).into()),
            },
            digests: FrameDigest::new(&spec.palette, spec.hidden, spec.origin),
            folder: splice.folder().to_owned(),
            first_number: splice.first_number,
            print_area: layout.print_area(),
        }
    }

    /// Appends a frame's zip entry. The label's index is the frame's index among the workbook's new sheets.
    pub fn encode(&self, frame: &Frame, label: Label, name: String, out: &mut Vec<u8>) -> EncodedFrame {
        let number = self.first_number + label.index;
        let part = Splice::sheet_part(&self.folder, number);
        // The header holds the data's length and CRC, so room is left for it.
        let header_start = out.len();
        let data_start = header_start + zip::header_length(&part);
        out.resize(data_start, 0);
        let (crc, size) = match &self.sheets {
            Encoder::Empty(encoder) => encoder.encode(frame, out),
            Encoder::WithValues(encoder) => encoder.encode(frame, out),
        };
        let entry = Entry::deflated(part, crc, size, &out[data_start..]);
        out[header_start..data_start].copy_from_slice(&zip::local_header(&entry));
        EncodedFrame {
            entry,
            digest: self.digests.of(frame),
            delay_ms: label.delay_ms,
            print_area: format!("'{}'!{}", name.replace('\'', "''"), self.print_area),
            sheet: NewSheet { name, number, crc, visibility: Visibility::Visible },
        }
    }
}

pub struct WorkbookWriter<W> {
    splice: Splice,
    zip: ZipWriter<W>,
    /// The user's workbook, if that is the base.
    existing: Option<Existing>,
    pub watcher: Option<Watcher>,
}

/// Is shown each workbook whose sheets are added.
pub type Watcher = Arc<dyn Fn(&Workbook) + Send + Sync>;

impl<W: Write> WorkbookWriter<W> {
    /// Starts on the user's workbook, without the sheets from an earlier run of `command`.
    pub fn into_existing(existing: Existing, command: Option<&str>, out: W) -> Result<Self> {
        let splice = existing.splice(command)?;
        Ok(Self { zip: ZipWriter::new(out, splice.place()), splice, existing: Some(existing), watcher: None })
    }

    pub fn frame_encoder(&mut self, spec: &FrameSpec) -> FrameEncoder {
        FrameEncoder::new(&mut self.splice, spec)
    }

    /// The sheets that follow are those of another `command`, and replace its earlier ones.
    pub fn start_next(&mut self, command: &str) -> Result<()> {
        if let Some(existing) = &self.existing {
            self.splice.dropped.extend(existing.sheets_of(command)?);
        }
        self.splice.start_record(command);
        Ok(())
    }

    /// Fails if a sheet that we may not remove has one of these names.
    pub fn free_names(&mut self, names: impl Iterator<Item = String>) -> Result<()> {
        self.existing.as_ref().map_or(Ok(()), |existing| existing.free_names(&mut self.splice, names))
    }

    pub fn write_frames(&mut self, bytes: &[u8], frames: Vec<EncodedFrame>) -> Result<()> {
        self.zip.add_framed(bytes, frames.iter().map(|encoded| &encoded.entry))?;
        for EncodedFrame { sheet, digest, delay_ms, print_area, .. } in frames {
            // Without a print area, LibreOffice takes a sheet of nothing but fills for an empty one.
            let index = Some(self.splice.sheets.len());
            self.splice.names.push(DefinedName { name: "_xlnm.Print_Area".into(), sheet: index, formula: print_area });
            if let Some(record) = self.splice.records.last_mut() {
                record.add_frame(&sheet.name, digest, delay_ms);
            }
            self.splice.sheets.push(sheet);
        }
        Ok(())
    }

    /// Adds one frame, as the sheet `name`.
    pub fn write_still(&mut self, spec: &FrameSpec, frame: &Frame, name: String) -> Result<()> {
        self.free_names([name.clone()].into_iter())?;
        let label = Label { index: self.splice.sheets.len(), ..Label::default() };
        let mut bytes = vec![];
        let encoded = self.frame_encoder(spec).encode(frame, label, name, &mut bytes);
        self.write_frames(&bytes, vec![encoded])
    }

    /// It loses its print area too, since LibreOffice prints a hidden sheet that has one.
    pub fn hide_last_sheet(&mut self) {
        let Some(last) = self.splice.sheets.len().checked_sub(1) else { return };
        self.splice.sheets[last].visibility = Visibility::Hidden;
        self.splice.names.retain(|name| name.sheet != Some(last));
    }

    /// Adds the sheets and names of a `workbook`.
    pub fn write_sheets(&mut self, mut workbook: Workbook) -> Result<()> {
        self.free_names(workbook.sheets.iter().map(|sheet| sheet.name.clone()))?;
        self.watcher.iter().for_each(|watch| watch(&workbook));
        let formulas = &shared_formulas::take_from(&mut workbook);
        let (workbook, place, splice) = (&workbook, &self.zip.place, &mut self.splice);
        let is_marked = !splice.records.is_empty();
        let (copied, digests) = both(
            cores(),
            || copy_sheets::copy_sheets(splice, workbook, formulas, place),
            || is_marked.then(|| sheet_digests(workbook, formulas, place)).transpose(),
        );
        let (donor, inventories) = copied?;
        if let (Some(record), Some(digests)) = (self.splice.records.last_mut(), digests?) {
            record.add_worksheets(&donor, digests, inventories);
        }
        Ok(())
    }

    /// Sets some cells of one of the user's sheets, given in any order, and keeps the rest of it byte for byte.
    pub fn set_cells(&mut self, sheet: &str, cells: Vec<NewCell>) -> Result<()> {
        patch::patch(&mut self.splice, sheet, cells)
    }

    /// Call after `set_cells`, since a formula may use one of those cells.
    pub fn ask_for_recalculation(&mut self) {
        self.splice.asks_for_recalculation = true;
    }

    /// Ends the workbook, and returns the underlying writer.
    pub fn finish(mut self, diagnostics: &mut Diagnostics) -> Result<W> {
        self.zip.flush()?;
        let changes_sheets = !self.splice.sheets.is_empty() || !self.splice.dropped.is_empty();
        if let Some(existing) = self.existing.as_ref().filter(|_| changes_sheets) {
            existing.resolve_dependents(&mut self.splice, diagnostics)?;
        }
        if self.splice.kept_sheets().count() + self.splice.sheets.len() > listing::OFFICE_SHEETS {
            diagnostics.note(
                "Office allows 32,767 sheets, so Excel may not open this workbook, and those past that have no print \
                 area; `flipbook`, `every` or `@numbered` makes them fewer",
            );
        }
        self.splice.finish(self.zip)
    }
}
