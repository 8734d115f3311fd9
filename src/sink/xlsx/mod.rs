//! Workbooks out. A new workbook and `--into` are one path: sheets are spliced into a base, ours or the user's.

mod crc;
mod edits;
mod encoder;
mod graft;
mod host;
mod layout;
mod listing;
mod marks;
pub mod ordinary;
mod patch;
mod plan;
mod splice;
mod styles;
mod zip;

use std::path::Path;
use std::sync::LazyLock;

pub use host::check_replaceable;
pub use layout::Fit;
pub use marks::Ownership;
pub use patch::{NewCell, NewValue};

use super::file::{PendingFile, Stamp};
use super::{Stock, cannot_encode};
use crate::book::archive::Archive;
use crate::book::package::Package;
use crate::book::{Book, xml};
use crate::pixel::{Frame, Palette};
use crate::problem::{Place, Result};
use crate::threads::Ahead;
use encoder::SheetEncoder;
use host::Host;
use layout::Layout;
use marks::FrameDigest;
use ordinary::Pages;
use splice::{NewName, NewSheet, Splice};
use zip::{Header, ZipWriter};

/// An empty workbook of our own, ready to be written any number of times.
#[derive(Clone)]
pub struct Base(Splice);

/// The same for every run, and slow enough to be worth making while the input is read.
static BLANK: LazyLock<Ahead<Result<Splice>>> = LazyLock::new(|| Ahead::new(Base::blank));

impl Base {
    pub fn start_preparing() {
        LazyLock::force(&BLANK);
    }

    /// `command` marks the sheets as ours.
    pub fn new(command: &'static str, palette: &Palette) -> Result<Self> {
        let mut splice = BLANK.clone()?;
        (splice.command, splice.palette) = (Some(command), Some(palette.clone()));
        Ok(Self(splice))
    }

    fn blank() -> Result<Splice> {
        let place = &Place::default();
        let bytes = ordinary::build(|workbook| {
            workbook.add_worksheet();
            workbook.set_zip_compression_level(1);
            Ok(())
        });
        let package = Package::open(Archive::open(bytes.map_err(|error| cannot_encode(place, error))?.into(), place)?)?;
        // The properties would go on listing the placeholder sheet.
        let (part, mut splice) = ("docProps/app.xml", Splice::new(package, [0].into())?);
        let text = splice.base.archive.text(part)?;
        let (document, mut edits) = (xml::parse(&text, place)?, edits::Edits::new(&text));
        let lists = ["HeadingPairs", "TitlesOfParts"].map(|name| xml::child(document.root_element(), name));
        lists.into_iter().flatten().for_each(|list| edits.remove(list));
        splice.parts.insert(part.into(), edits.finish().into_bytes());
        Ok(splice)
    }

    pub fn frame_encoder(&mut self, stock: &Stock) -> FrameEncoder {
        FrameEncoder::new(&mut self.0, stock)
    }

    pub fn writer(self, file: PendingFile) -> WorkbookWriter {
        WorkbookWriter { splice: self.0, zip: ZipWriter::new(file), host: None }
    }
}

/// Turns frames into zip entries, on any thread.
pub struct FrameEncoder {
    sheets: SheetEncoder,
    digests: FrameDigest,
    folder: String,
    first_number: usize,
    print_area: String,
}

/// What the writer must know of an encoded frame.
pub struct Receipt {
    header: Header,
    sheet: NewSheet,
    print_area: String,
}

impl FrameEncoder {
    fn new(splice: &mut Splice, stock: &Stock) -> Self {
        splice.frame_palette = Some(stock.palette.clone());
        let margin_style = splice.styles.margin_style();
        let styles = [splice.styles.frame_styles(&stock.palette, stock.counted.is_some()), margin_style];
        let layout = Layout::new(stock, styles, splice.styles.digit_pixels, &splice.in_dialect(splice::MAIN_NAMESPACE));
        let (folder, first_number) = (splice.folder().to_owned(), splice.first_number);
        Self {
            sheets: SheetEncoder::new(&layout),
            digests: FrameDigest::new(stock),
            folder,
            first_number,
            print_area: layout.print_area(),
        }
    }

    /// Appends the entry for the workbook's new sheet number `index`, counted from 0.
    pub fn encode(&self, frame: &Frame, index: usize, name: String, out: &mut Vec<u8>) -> Receipt {
        let number = self.first_number + index;
        let part = Splice::sheet_part(&self.folder, number);
        let (start, data) = (out.len(), out.len() + Header::local_length(&part));
        out.resize(data, 0);
        let crc = self.sheets.encode(frame, out);
        let header = Header {
            name: part,
            crc,
            size: self.sheets.length(),
            packed_size: (out.len() - data) as u64,
            is_deflated: true,
        };
        out[start..data].copy_from_slice(&header.local());
        let print_area = format!("'{name}'!{}", self.print_area);
        Receipt {
            header,
            sheet: NewSheet { name, number, crc, digest: self.digests.of(frame), hidden: false },
            print_area,
        }
    }
}

pub struct WorkbookWriter {
    splice: Splice,
    zip: ZipWriter,
    host: Option<Host>,
}

impl WorkbookWriter {
    /// Starts on the user's workbook, without the sheets from an earlier run of `command`.
    pub fn into_existing(path: &Path, seen: Option<Stamp>, command: Option<&'static str>, force: bool) -> Result<Self> {
        // The file is watched from before it is read, but one that is not there is no place to start writing.
        std::fs::metadata(path).map_err(|error| Place::file(path).unreadable(&error))?;
        let file = PendingFile::create(path)?.unchanged_since(seen);
        let host = Host::open(path, force)?;
        Ok(Self { splice: host.splice(command)?, zip: ZipWriter::new(file), host: Some(host) })
    }

    pub fn frame_encoder(&mut self, stock: &Stock) -> FrameEncoder {
        FrameEncoder::new(&mut self.splice, stock)
    }

    /// Fails if a sheet that is not ours to remove has one of these names.
    pub fn make_way(&mut self, names: impl Iterator<Item = String>) -> Result<()> {
        self.host.as_ref().map_or(Ok(()), |host| host.make_way(&mut self.splice, names))
    }

    pub fn write_frames(&mut self, bytes: &[u8], receipts: Vec<Receipt>) -> Result<()> {
        self.zip.add_framed(bytes, receipts.iter().map(|receipt| &receipt.header))?;
        for Receipt { sheet, print_area, .. } in receipts {
            // Without a print area, LibreOffice takes a sheet of nothing but fills for an empty one.
            self.splice.names.push(NewName {
                name: "_xlnm.Print_Area".into(),
                sheet: Some(self.splice.sheets.len()),
                formula: print_area,
                hidden: false,
            });
            self.splice.sheets.push(sheet);
        }
        Ok(())
    }

    pub fn write_pages(&mut self, pages: Pages) -> Result<()> {
        let place = self.zip.file.place.clone();
        let quickly_packed = |workbook: &mut rust_xlsxwriter::Workbook| pages(workbook.set_zip_compression_level(1));
        let donor =
            Book::open(ordinary::build(quickly_packed).map_err(|error| cannot_encode(&place, error))?.into(), &place)?;
        self.make_way(donor.names().map(str::to_owned))?;
        graft::graft(&mut self.splice, &donor)
    }

    /// Sets some cells of one of the user's sheets, and keeps the rest of it byte for byte.
    pub fn set_cells(&mut self, sheet: &str, cells: Vec<NewCell>) -> Result<()> {
        patch::patch(&mut self.splice, sheet, cells)
    }

    pub fn finish(mut self) -> Result<()> {
        self.zip.file.send();
        self.host.iter().try_for_each(|host| host.check_references(&self.splice))?;
        self.splice.finish(self.zip)
    }
}
