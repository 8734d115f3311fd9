//! Running a film into an output.

mod directing;
mod film;
mod numbers;
mod output;
mod playback;
mod population;
mod pump;

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

pub(crate) use film::DEFAULT_FPS;
pub use film::Film;
pub(crate) use numbers::Numbers;
pub(crate) use output::{Medium, Output};

use crate::formulas;
use crate::host::{self, PendingFile};
use crate::limits;
use crate::pixel::Frame;
use crate::problem::{Fault, Findings, Place, Problem, Result, counted};
use crate::sink::ansi::AnsiEncoder;
use crate::sink::gif::GifEncoder;
use crate::sink::png::PngEncoder;
use crate::sink::xlsx::Base;
use crate::sink::xlsx::ordinary::Pages;
use crate::sink::{Label, Naming, Stock, cannot_encode};
use crate::threads::cores;
use pump::Pump;

/// How many files are on their way to the disk at once, for each core. A file system syncs several as fast as one.
const FILES_A_CORE: usize = 4;

impl Film {
    /// Writes the frames to a `.xlsx`, `.png` or `.gif` file, or to the terminal for `-`. With `{n}` in the name,
    /// each frame gets a file of its own.
    ///
    /// Fails, and leaves the file as it was, if it cannot be written or is a workbook that sheetcast did not write.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let mut output = Output::new(path.as_ref())?;
        output.disk = self.disk.clone();
        self.write(&output, &mut Findings::default(), &|_| {})
    }

    /// Adds the frames to an existing xlsx or xlsm workbook, in place of those from an earlier call.
    ///
    /// Fails, and leaves the workbook as it was, if a sheet that someone else made or changed is in the way.
    pub fn save_into(self, workbook: impl AsRef<Path>) -> Result<()> {
        self.write(&Output::into_workbook(workbook.as_ref()), &mut Findings::default(), &|_| {})
    }

    pub(crate) fn write(self, output: &Output, findings: &mut Findings, progress: &(dyn Fn(u64) + Sync)) -> Result<()> {
        let Self { stock, numbers, shots, pages, .. } = self;
        let pump = Pump { shots, size: stock.size, count: numbers.count(), threads: cores(), progress };
        match output.medium {
            Medium::Rle => {
                Err(Problem::call("only a Life board can be written as RLE", "end the name in .xlsx, .png or .gif"))
            }
            Medium::Terminal => to_terminal(pump, &stock),
            Medium::Workbook if !output.is_numbered() => to_workbook(pump, &stock, numbers, pages, output, findings),
            Medium::Gif if !output.is_numbered() => {
                let encoder = GifEncoder::new(&stock, output.scale, &output.place())?;
                let mut writer = encoder.writer(output.create()?, &output.place())?;
                pump.run(|frame, _, label, _| Ok(encoder.encode(frame, label)), |_, frames| writer.write(&frames))?;
                writer.finish()?.commit()
            }
            _ if !output.is_numbered() && numbers.count() > 1 => {
                let help = "put {n} in the name for a file each, or write a .gif, or choose one frame with --last";
                Err(output.place().problem(
                    Fault::Call,
                    format!("a PNG holds one frame, and there are {}", numbers.count()),
                    help,
                ))
            }
            _ => to_files(pump, stock, numbers, output, findings),
        }
    }

    /// One screen and the frames as text, in place of a sheet for each.
    pub(crate) fn write_flipbook(
        self,
        output: &Output,
        findings: &mut Findings,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let Self { stock, numbers, shots, pages, .. } = self;
        formulas::check_flipbook(stock.size, numbers.count(), &output.place())?;
        let mut writer = output.workbook(command_of(stock.naming), &stock.palette)?;
        let (pump, mut frames, mut last) =
            (Pump { shots, size: stock.size, count: numbers.count(), threads: cores(), progress }, vec![], None);
        pump.run(
            |frame, _, label, _| Ok((formulas::flipbook::spelt(frame), label)),
            |_, batch| {
                last = batch.last().map(|(_, label)| *label);
                frames.extend(batch.into_iter().map(|(frame, _)| frame));
                Ok(())
            },
        )?;
        let fps = last
            .map_or(DEFAULT_FPS, |last: Label| 1000.0 * frames.len() as f64 / (last.start_ms + last.delay_ms).max(1.0));
        writer.write_pages(Box::new(move |workbook| {
            formulas::flipbook::write(workbook, frames, &stock, (numbers.first, numbers.step), fps)?;
            pages.map_or(Ok(()), |pages| pages(workbook))
        }))?;
        writer.finish(findings)?.commit()
    }
}

/// The command whose sheets these are, to a later run.
pub(crate) fn command_of(naming: Naming) -> &'static str {
    match naming {
        Naming::Single => "render",
        Naming::Frames => "export",
        Naming::Generations => "life",
    }
}

fn to_workbook(
    pump: Pump<'_>,
    stock: &Stock,
    numbers: Numbers,
    pages: Option<Pages>,
    output: &Output,
    findings: &mut Findings,
) -> Result<()> {
    if numbers.count() > limits::SHEETS {
        let (what, limit) = (format!("a workbook of {} sheets", numbers.count()), limits::SHEETS);
        return Err(output.place().too_large(what, limit, "write fewer with --every, or put {n} in the name"));
    }
    let cells = numbers.count() * stock.size.cells() as u64;
    if cells > limits::COMFORTABLE_CELLS {
        findings.note(format!(
            "{:.1} million cells are slow to open, and Google Sheets stops at 10 million; --flipbook, --every or {{n}} in the name makes them fewer",
            cells as f64 / 1e6
        ));
    }
    let mut writer = output.workbook(command_of(stock.naming), &stock.palette)?;
    writer.make_way(numbers.iter().map(|number| stock.naming.sheet(number)))?;
    let encoder = writer.frame_encoder(stock);
    pump.run(
        |frame, index, label, bytes| Ok(encoder.encode(frame, index, stock.naming.sheet(label.number), bytes)),
        |bytes, receipts| writer.write_frames(bytes, receipts),
    )?;
    pages.into_iter().try_for_each(|pages| writer.write_pages(pages))?;
    writer.finish(findings)?.commit()
}

/// A file for each frame. Each thread finishes its own, so that their waits for the disk overlap.
fn to_files(pump: Pump<'_>, stock: Stock, numbers: Numbers, output: &Output, findings: &mut Findings) -> Result<()> {
    type Save<'a> = Box<dyn Fn(&Frame, Label, PendingFile) -> Result<()> + Sync + 'a>;
    output.check_numbered(numbers)?;
    let place = output.place();
    let save: Save<'_> = match output.medium {
        Medium::Png => {
            let encoder = PngEncoder::new(&stock, output.scale, &place)?;
            Box::new(move |frame, _, file| {
                let mut bytes = vec![];
                encoder.encode(frame, &mut bytes).map_err(|error| cannot_encode(file.place(), error))?;
                file.commit_with(&bytes)
            })
        }
        Medium::Gif => {
            let encoder = GifEncoder::new(&stock, output.scale, &place)?;
            Box::new(move |frame, label, file| {
                let place = file.place().clone();
                let mut writer = encoder.writer(file, &place)?;
                writer.write(&[encoder.encode(frame, label)])?;
                writer.finish()?.commit()
            })
        }
        _ => {
            let naming = if stock.naming == Naming::Frames { Naming::Single } else { stock.naming };
            let mut base = Base::new(command_of(naming), &stock.palette)?;
            let encoder = base.frame_encoder(&stock);
            Box::new(move |frame, label, file| {
                let place = file.place().clone();
                let mut writer = base.clone().writer(file, &place);
                let mut bytes = vec![];
                let receipt = encoder.encode(frame, 0, naming.sheet(label.number), &mut bytes);
                writer.write_frames(&bytes, vec![receipt])?;
                writer.finish(&mut Findings::default())?.commit()
            })
        }
    };
    Pump { threads: pump.threads * FILES_A_CORE, ..pump }.run(
        |frame, _, label, _| save(frame, label, PendingFile::at(&output.numbered(label.number))?),
        |_, _| Ok(()),
    )?;
    let left_over = output.left_over(|number| numbers.contains(number));
    if let (Some(first), Some(last)) = (left_over.first(), left_over.last()) {
        let names = if first == last { first.clone() } else { format!("{first} to {last}") };
        findings.note(format!("{} left over from an earlier run: {names}", counted(left_over.len(), "file")));
    }
    Ok(())
}

/// On a terminal each frame is drawn over the last, in time. Into a pipe they follow one another at once.
fn to_terminal(pump: Pump<'_>, stock: &Stock) -> Result<()> {
    host::enable_colours();
    let (encoder, is_live) = (AnsiEncoder::new(&stock.palette), std::io::stdout().is_terminal() && pump.count > 1);
    let (start, mut has_reader) = (Instant::now(), true);
    let encode = |frame: &Frame, index: usize, label: Label, bytes: &mut Vec<u8>| {
        let from = bytes.len();
        match index {
            0 => {}
            _ if is_live => bytes.extend(format!("\x1b[{}F", frame.height().div_ceil(2)).bytes()),
            _ => bytes.push(b'\n'),
        }
        encoder.encode(frame, "\n", bytes);
        Ok((from..bytes.len(), label.start_ms))
    };
    let result = pump.run(encode, |bytes, frames| {
        frames.into_iter().try_for_each(|(range, start_ms)| {
            if is_live {
                std::thread::sleep(Duration::from_secs_f64(start_ms / 1000.0).saturating_sub(start.elapsed()));
            }
            std::io::stdout().write_all(&bytes[range]).map_err(|error| {
                has_reader = error.kind() != std::io::ErrorKind::BrokenPipe;
                Place::default().unwritable(&error)
            })
        })
    });
    // A reader that has seen enough, such as `head`, is no fault.
    if has_reader { result } else { Ok(()) }
}
