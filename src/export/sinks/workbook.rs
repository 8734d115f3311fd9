//! A sheet for each frame.

use std::collections::HashSet;

use crate::book::model::{Workbook, Worksheet};
use crate::book::{At, Naming, Rect};
use crate::export::numbers::Numbers;
use crate::export::output::{Output, Writer};
use crate::problem::{Diagnostics, Place, Problem, Result, counted, message, quoted};
use crate::sink::xlsx::{Base, FrameEncoder};
use crate::sink::{FileEncoder, FrameSpec, Label, Pipeline, Sink};
use crate::util::limits;

/// A sheet of this many cells takes 10 MB or more, so one is made at a time. The cores share its bands.
const HUGE_CELLS: usize = 1 << 22;

pub struct SheetPerFrame<'a> {
    spec: FrameSpec,
    encoder: FrameEncoder,
    writer: Writer<'a>,
    place: Place,
    written: u64,
    /// Lower-case sheet names so far. Used only if the frames were not known in advance, to check names as they arrive.
    late_names: Option<HashSet<String>>,
}

impl<'a> SheetPerFrame<'a> {
    pub fn new(
        output: &Output<'a>,
        spec: FrameSpec,
        numbers: Option<Numbers>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let place = output.place();
        let count = numbers.map_or(0, Numbers::count);
        check_count(count, &place)?;
        let cells = count * spec.size.cells() as u64;
        if cells > limits::COMFORTABLE_CELLS {
            let remedy = if count == 1 { "a smaller `size`" } else { "`flipbook`, `every` or `@numbered`" };
            diagnostics.note(
                message!("{:.1} million cells are slow to open; ", cells as f64 / 1e6) + remedy + " makes them fewer",
            );
        }
        let names = numbers.into_iter().flat_map(Numbers::iter).map(|number| spec.sheet_name(number));
        let names: Vec<String> = names.collect::<Result<_>>()?;
        let mut writer = output.workbook(&spec.owner(), &spec.palette)?;
        writer.free_names(names.into_iter())?;
        let encoder = writer.frame_encoder(&spec);
        Ok(Self { spec, encoder, writer, place, written: 0, late_names: numbers.is_none().then(HashSet::new) })
    }
}

fn check_count(count: u64, place: &Place) -> Result<()> {
    if count <= limits::SHEETS {
        return Ok(());
    }
    let help = "write fewer with `every`, or use `@numbered`";
    Err(place.too_large(format!("a workbook of {count} sheets"), limits::SHEETS, help))
}

/// Google Sheets is reported to pad each sheet that it imports, and to count the padding towards its limit.
fn note_google_limit(spec: &FrameSpec, frames: u64, has_other_sheet: bool, diagnostics: &mut Diagnostics) {
    const MAX_CELLS: u64 = 10_000_000;
    let padded = |last: At| u64::from((last.row + 1).max(1000)) * u64::from((last.col + 1).max(26));
    let room = MAX_CELLS - if has_other_sheet { padded(At::default()) } else { 0 };
    let fitting = room / padded(Rect::sized(spec.origin, spec.size.width(), spec.size.height()).last);
    if frames > fitting {
        let remedy = if fitting == 0 { "give a smaller `size`" } else { "for it, give `flipbook` or `every`" };
        let room = counted(fitting as usize, "frame");
        diagnostics
            .note(message!("Google Sheets has room for {room} of {}, and this has {frames}; ", spec.size) + remedy);
    }
}

impl Sink for SheetPerFrame<'_> {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        let Self { spec, encoder, writer, place, written, late_names } = self;
        let threads = if spec.size.cells() < HUGE_CELLS || spec.hidden.is_some() { frames.threads } else { 1 };
        Pipeline { threads, ..frames }.run(
            |frame, label, bytes| Ok(encoder.encode(frame, label, spec.sheet_name(label.number)?, bytes)),
            |bytes, receipts| {
                if let Some(names) = late_names {
                    if let Some(twice) =
                        receipts.iter().find(|receipt| !names.insert(receipt.sheet_name().to_lowercase()))
                    {
                        let cause = format!("two sheets are called {}", quoted(twice.sheet_name()));
                        return Err(Problem::call(cause, "give each frame a name of its own"));
                    }
                    check_count(names.len() as u64, place)?;
                }
                *written += receipts.len() as u64;
                writer.write_frames(bytes, receipts)
            },
        )
    }

    fn finish(mut self: Box<Self>, extra_sheet: Option<Worksheet>, diagnostics: &mut Diagnostics) -> Result<()> {
        note_google_limit(&self.spec, self.written, extra_sheet.is_some(), diagnostics);
        if let Some(names) = self.late_names {
            self.writer.free_names(names.into_iter())?;
        }
        if let Some(extra_sheet) = extra_sheet {
            self.writer.write_sheets(Workbook::of([extra_sheet]))?;
        }
        self.writer.finish(diagnostics)?.commit()
    }
}

/// Makes each frame a workbook of its own.
pub fn file_encoder(mut spec: FrameSpec) -> Result<FileEncoder> {
    if spec.naming == Naming::Frames {
        spec.naming = Naming::Single;
    }
    let mut base = Base::new(&spec.owner(), &spec.palette)?;
    let encoder = base.only_frame_encoder(&spec)?;
    Ok(Box::new(move |frame, label| {
        let mut sheet = vec![];
        let receipt = encoder.encode(frame, Label { index: 0, ..label }, spec.sheet_name(label.number)?, &mut sheet);
        let mut writer = base.clone().writer(vec![], &Place::default());
        writer.write_frames(&sheet, vec![receipt])?;
        writer.finish(&mut Diagnostics::default())
    }))
}
