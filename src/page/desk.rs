//! The files that the page has open, and what it may ask about them.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::call::Call;
use super::changes::{self, Change};
use super::products::{self, Order, Reel};
use super::report::{self, Report};
use super::source::Source;
use super::stage::Stage;
use super::{intake, link, mystery, sheet_view};
use crate::files::GivenFiles;
use crate::problem::{Findings, Problem, Result};
use crate::settings::Command;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    /// The bytes are the file. The first one takes the place of all that were there.
    File {
        name: String,
        is_first: bool,
    },
    Choose {
        names: Vec<String>,
    },
    /// The call's input is the kind.
    Starter {
        call: Call,
    },
    Read {
        call: Call,
        has_hud: bool,
        keeps_place: bool,
    },
    Show {
        sheet: String,
    },
    Play {
        keys: String,
        ticks: u32,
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
    },
    MysteryPicture {
        order: Order,
    },
    Workbook {},
    Change {
        change: Change,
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

    fn of_both((done, bytes): (impl Serialize, Vec<u8>)) -> Self {
        Self::of(done, bytes)
    }
}

/// All that is kept between one request and the next.
pub struct Desk {
    files: GivenFiles,
    source: Option<Source>,
    /// It is from the last reading that had no problem.
    stage: Option<Stage>,
    reel: Option<Reel>,
}

impl Default for Desk {
    fn default() -> Self {
        Self { files: GivenFiles::loose(), source: None, stage: None, reel: None }
    }
}

fn nothing_open() -> Problem {
    Problem::call("nothing is open", "open a file, or choose a starter")
}

impl Desk {
    /// `progress` is told how many frames are done, and of how many.
    pub fn answer(&mut self, request: &[u8], bytes: Vec<u8>, progress: &(dyn Fn(u64, u64) + Sync)) -> Reply {
        let request = serde_json::from_slice(request)
            .map_err(|error| Problem::call(format!("the request makes no sense ({error})"), "load the page again"));
        request.and_then(|request| self.carry_out(request, bytes, progress)).unwrap_or_else(|problem| {
            let problems: Vec<_> = problem.and_the_rest().map(report::Trouble::of).collect();
            Reply { json: json!({ "problems": problems }).to_string(), bytes: vec![] }
        })
    }

    fn carry_out(&mut self, request: Request, bytes: Vec<u8>, progress: &(dyn Fn(u64, u64) + Sync)) -> Result<Reply> {
        Ok(match request {
            Request::File { name, is_first } => {
                if is_first {
                    *self = Self::default();
                }
                self.files.add(Path::new(&name), bytes);
                Reply::of((), vec![])
            }
            Request::Choose { names } => Reply::of(intake::choose(&names, &self.files), vec![]),
            Request::Starter { call } => {
                let mut workbook = vec![];
                call.job(Command::New, &self.files)?.write_to(&mut workbook, "xlsx")?;
                Reply::of((), workbook)
            }
            Request::Read { call, has_hud, keeps_place } => Reply::of(self.read(call, has_hud, keeps_place)?, vec![]),
            Request::Show { sheet } => Reply::of_both(sheet_view::of(self.source()?, &sheet)?),
            Request::Play { keys, ticks } => {
                Reply::of_both(self.stage.as_mut().ok_or_else(nothing_open)?.play(&keys, ticks))
            }
            Request::Played {} => Reply::of(self.stage.as_mut().ok_or_else(nothing_open)?.played(), vec![]),
            Request::Reel { order } => Reply::of(self.reel.insert(Reel::of(&order, &self.files)?).length(), vec![]),
            Request::ReelFrame { index } => Reply::of_both(self.reel.as_mut().ok_or_else(nothing_open)?.frame(index)?),
            Request::Make { order } => Reply::of_both(products::make(&order, &self.files, bytes, progress)?),
            Request::Quiz { name } => Reply::of(mystery::quiz(&name, bytes)?, vec![]),
            Request::MysteryPicture { order } => Reply::of_both(mystery::picture(&order, &self.files)?),
            Request::Workbook {} => Reply::of((), self.source()?.workbook(&self.files)?),
            Request::Change { change } => {
                let source = self.source.as_ref().ok_or_else(nothing_open)?;
                let (changed, workbook) = changes::make(change, source)?;
                if !workbook.is_empty() {
                    self.files.add(Path::new(&source.call.input), workbook.clone());
                }
                Reply::of(changed, workbook)
            }
            Request::Link { title } => Reply::of(link::of(self.source()?, title, &self.files)?, vec![]),
            Request::Unlink { link } => Reply::of_both(link::open(&link)?),
        })
    }

    fn source(&self) -> Result<&Source> {
        self.source.as_ref().ok_or_else(nothing_open)
    }

    /// Fails only if the file does not open. What is wrong inside it is in the report, to be mended on the page.
    fn read(&mut self, call: Call, has_hud: bool, keeps_place: bool) -> Result<Report> {
        let mut findings = Findings::default();
        // A big sheet must not be in memory twice.
        self.source = None;
        let (mut source, loaded) = Source::read(call, has_hud, &self.files, &mut findings)?;
        if let Some(loaded) = loaded {
            findings.warnings.extend(loaded.warnings().into_iter().chain(source.summary.slips.drain(..)));
            let resumed = self.stage.as_ref().filter(|_| keeps_place).and_then(|stage| stage.resumed(&source));
            let stage = resumed.map_or_else(|| Stage::of(&source, loaded), Ok);
            self.stage = findings.keep(stage).or(self.stage.take());
        }
        Ok(Report::of(self.source.insert(source), findings, self.stage.is_some()))
    }
}
