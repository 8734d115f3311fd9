//! The files that the page has open, and what it may ask about them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::call::{Call, Flags};
use super::changes::{self, Change, Changed};
use super::editor::Editor;
use super::messages::ProblemInfo;
use super::preview::{FrameInfo, Preview, View};
use super::products::{self, Order, Reel};
use super::report::Report;
use super::source::Source;
use super::work_file::{self, Description};
use super::{forms, intake, link, mystery, reading, sheet_view, source_workbook, verdict};
use crate::book::Rect;
use crate::commands::Progress;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostics, Place, Problem, Result};
use crate::settings::Command;
use crate::sink::xlsx;
use crate::templates::blank_picture;
use crate::vfs::GivenFiles;

/// The approximate side, in pixels, of a thumbnail in the list of saved work.
const THUMBNAIL_SIDE: usize = 96;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Request {
    /// The bytes are the file.
    File {
        name: String,
    },
    /// Takes away every file but these.
    KeepFiles {
        names: Vec<String>,
    },
    Choose {
        names: Vec<String>,
    },
    /// The call's input is the kind.
    Starter {
        call: Call,
    },
    /// The game in progress goes on until `Accept`, so a step that is then refused leaves it as it was.
    Read {
        call: Call,
        view: View,
    },
    Accept {},
    Thumbnail {},
    FixReading {},
    /// Does the slow part of a sheet's first stroke beforehand.
    Prepare {
        sheet: String,
    },
    /// The settings to change, so that a sheet's drawing has this range.
    Resize {
        sheet: String,
        range: String,
    },
    Show {
        sheet: String,
    },
    Play {
        keys: String,
        ticks: u32,
    },
    Answer {
        text: String,
    },
    Played {},
    Reel {
        order: Order,
    },
    ReelFrame {
        index: usize,
    },
    /// The bytes are the workbook to add to, if the order has one.
    Make {
        order: Order,
    },
    /// The bytes are the file.
    Quiz {
        name: String,
        is_pair: bool,
    },
    /// The bytes are the file.
    Pupils {
        name: String,
    },
    MysteryPicture {
        order: Order,
    },
    /// The input as an xlsx workbook, to be edited.
    Convert {},
    SourceWorkbook {
        is_whole: bool,
    },
    Pack {
        description: Description,
    },
    Unpack {
        name: String,
    },
    Change {
        change: Change,
    },
    /// One row of a table, or all.
    Form {
        sheet: String,
        row: Option<u32>,
    },
    Judge {
        call: Call,
        has_cells: bool,
    },
    FirstSheet {
        order: Order,
    },
    BlankPicture {
        width: usize,
        height: usize,
    },
    Link {
        title: String,
    },
    Unlink {
        link: String,
    },
}

/// The answer to a request.
#[derive(Default)]
pub struct Reply {
    /// An object with either `done` or `problems`.
    pub json: String,
    /// A file, a frame or a sheet's cells.
    pub bytes: Vec<u8>,
}

impl Reply {
    fn of(done: impl Serialize, bytes: Vec<u8>) -> Self {
        #[derive(Serialize)]
        struct Done<T> {
            done: T,
        }
        Self { json: serde_json::to_string(&Done { done }).expect("every key is text"), bytes }
    }

    fn of_pair((done, bytes): (impl Serialize, Vec<u8>)) -> Self {
        Self::of(done, bytes)
    }
}

/// All that is kept between one request and the next.
pub struct Workspace {
    files: GivenFiles,
    source: Option<Source>,
    /// No file has changed since the source was read.
    is_file_read: bool,
    /// The sheets that have been rewritten, so that their strokes can safely wait. Each says whether the workbook has
    /// formulas.
    proven_sheets: BTreeMap<String, bool>,
    /// The source's pinned reading, once that has been looked for.
    pinned: OnceCell<Option<Flags>>,
    /// From the last load that had no problem and was accepted.
    preview: Option<Preview>,
    next_preview: Option<Preview>,
    thumbnail: Option<(Frame, Palette)>,
    reel: Option<Reel>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            files: GivenFiles::loose(),
            source: None,
            is_file_read: false,
            proven_sheets: BTreeMap::new(),
            pinned: OnceCell::new(),
            preview: None,
            next_preview: None,
            thumbnail: None,
            reel: None,
        }
    }
}

fn nothing_open() -> Problem {
    Problem::call("nothing is open", "open a file, or choose a starter")
}

impl Workspace {
    /// `progress` is told how many frames are done, and of how many.
    pub fn answer(&mut self, request: &[u8], bytes: Vec<u8>, progress: &(dyn Fn(u64, u64) + Sync)) -> Reply {
        let request = serde_json::from_slice(request)
            .map_err(|error| Problem::call(format!("the request makes no sense ({error})"), "load the page again"));
        request.and_then(|request| self.handle(request, bytes, progress)).unwrap_or_else(|problem| {
            let problems: Vec<_> = problem.all().map(ProblemInfo::of).collect();
            Reply { json: json!({ "problems": problems }).to_string(), bytes: vec![] }
        })
    }

    fn handle(&mut self, request: Request, bytes: Vec<u8>, progress: Progress<'_>) -> Result<Reply> {
        Ok(match request {
            Request::File { name } => {
                self.files.add(Path::new(&name), bytes);
                self.is_file_read = false;
                Reply::of((), vec![])
            }
            Request::KeepFiles { names } => {
                self.files.keep_only(&names);
                Reply::of((), vec![])
            }
            Request::Choose { names } => Reply::of(intake::choose(&names, &self.files), vec![]),
            Request::Starter { call } => Reply::of((), call.job(Command::New, &self.files)?.to_bytes("xlsx")?),
            Request::Read { call, view } => Reply::of_pair(self.read(call, &view)?),
            Request::Accept {} => {
                self.preview = self.next_preview.take().or(self.preview.take());
                Reply::of((), vec![])
            }
            Request::Thumbnail {} => match &self.thumbnail {
                Some((frame, palette)) => Reply::of_pair(FrameInfo::of(frame, palette)),
                None => Reply::of((), vec![]),
            },
            Request::FixReading {} => Reply::of(self.pinned()?, vec![]),
            Request::Prepare { sheet } => Reply::of(self.prepare(sheet)?, vec![]),
            Request::Resize { sheet, range } => {
                let range =
                    Rect::parse(&range).ok_or_else(|| Problem::call("that is no range", "choose another size"))?;
                Reply::of(reading::resized(self.source()?, &sheet, range), vec![])
            }
            Request::Show { sheet } => Reply::of_pair(sheet_view::of(self.source()?, &sheet)?),
            Request::Play { keys, ticks } => {
                Reply::of_pair(self.preview.as_mut().ok_or_else(nothing_open)?.play(&keys, ticks))
            }
            Request::Answer { text } => Reply::of_pair(self.preview.as_mut().ok_or_else(nothing_open)?.answer(&text)),
            Request::Played {} => Reply::of(self.preview.as_mut().ok_or_else(nothing_open)?.played(), vec![]),
            Request::Reel { order } => Reply::of(self.reel.insert(Reel::of(&order, &self.files)?).length, vec![]),
            Request::ReelFrame { index } => Reply::of_pair(self.reel.as_mut().ok_or_else(nothing_open)?.frame(index)?),
            Request::Make { order } => Reply::of_pair(products::make(&order, &self.files, bytes, progress)?),
            Request::Quiz { name, is_pair } => Reply::of(mystery::quiz(&name, bytes, is_pair)?, vec![]),
            Request::Pupils { name } => Reply::of(mystery::pupils(&name, bytes)?, vec![]),
            Request::MysteryPicture { order } => Reply::of_pair(mystery::picture(&order, &self.files)?),
            Request::Convert {} => Reply::of(self.source()?.needs_copy(), self.source()?.workbook(&self.files)?),
            Request::SourceWorkbook { is_whole } => {
                Reply::of_pair(self.with_written(|source| source_workbook::of(source, is_whole, &self.files))?)
            }
            Request::Pack { description } => Reply::of((), work_file::packed(description, &self.files)?),
            Request::Unpack { name } => Reply::of_pair(work_file::unpacked(&name, &self.files)?),
            Request::Change { change } => Reply::of_pair(self.change(change)?),
            Request::Form { sheet, row } => Reply::of(forms::of(self.source()?, &sheet, row)?, vec![]),
            Request::Judge { call, has_cells } => Reply::of(verdict::of(&call, has_cells, &self.files)?, vec![]),
            Request::FirstSheet { order } => Reply::of(products::first_sheet(&order, &self.files)?, vec![]),
            Request::BlankPicture { width, height } => {
                let workbook = blank_picture::workbook(Size::new(width, height)?);
                Reply::of((), xlsx::write(workbook, vec![], &Place::default())?)
            }
            Request::Link { title } => Reply::of(link::of(self.source()?, title, &self.files)?, vec![]),
            Request::Unlink { link } => Reply::of_pair(link::open(&link)?),
        })
    }

    fn source(&self) -> Result<&Source> {
        self.source.as_ref().ok_or_else(nothing_open)
    }

    /// Calls `read` with a source whose file has all the strokes.
    fn with_written<T>(&self, read: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
        let source = self.source()?;
        read(source.written(&self.files)?.as_ref().unwrap_or(source))
    }

    fn pinned(&self) -> Result<&Option<Flags>> {
        let source = self.source()?;
        Ok(self.pinned.get_or_init(|| reading::pinned(source, &self.files)))
    }

    fn prepare(&mut self, sheet: String) -> Result<()> {
        self.pinned()?;
        let source = self.source()?;
        if source.is_xlsx() && !self.proven_sheets.contains_key(&sheet) {
            let mut editor = Editor::of(&source.book)?;
            editor.write(|writer| writer.set_cells(&sheet, vec![]))?;
            self.proven_sheets.insert(sheet, editor.has_formulas);
        }
        Ok(())
    }

    fn change(&mut self, change: Change) -> Result<(Changed, Vec<u8>)> {
        let Change::Cells(stroke) = &change else { return self.with_written(|source| changes::make(change, source)) };
        let (source, sheet) = (self.source()?, stroke.sheet.clone());
        if let Some(&has_formulas) = self.proven_sheets.get(&sheet)
            && stroke.can_wait(&source.call.strokes, &source.book)
        {
            return Ok((Changed::of_waiting_stroke(has_formulas), vec![]));
        }
        let (changed, workbook) = self.with_written(|source| changes::make(change, source))?;
        self.proven_sheets.insert(sheet, changed.has_formulas);
        Ok((changed, workbook))
    }

    /// Fails only if the file does not open. Errors in its contents go in the report, to be fixed on the page.
    /// The bytes are the first frame's, if it has one.
    fn read(&mut self, call: Call, view: &View) -> Result<(Report, Vec<u8>)> {
        let mut diagnostics = Diagnostics::default();
        // A big sheet must not be in memory twice.
        let old = self.source.take().filter(|old| self.is_file_read && old.leads_to(&call));
        (self.next_preview, self.thumbnail, self.is_file_read) = (None, None, true);
        self.pinned.take();
        let (mut source, loaded) = match old {
            Some(old) => old.read_on(call, view.is_in_play, &self.files, &mut diagnostics)?,
            None => Source::read(call, view.is_in_play, &self.files, &mut diagnostics)?,
        };
        if let Some(loaded) = loaded {
            diagnostics.warnings.append(&mut source.summary.lints);
            self.thumbnail = loaded.thumbnail(THUMBNAIL_SIDE);
            let preview = Preview::of(&mut source, loaded, view, self.preview.as_ref(), &mut diagnostics);
            self.next_preview = diagnostics.keep(preview);
        }
        let (picture, pixels) = self.next_preview.as_mut().map(|preview| preview.play("", 0)).unzip();
        Ok((Report::of(self.source.insert(source), diagnostics, picture), pixels.unwrap_or_default()))
    }
}
