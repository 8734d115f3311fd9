//! Frames as an MP4 video, which `ffmpeg` encodes.

use std::io::{self, Write};
use std::process::Stdio;

use super::ffmpeg::{self, Process};
use super::temp_files::Temporary;
use crate::book::model::Worksheet;
use crate::import::video::{INSTALL_FFMPEG, first_error};
use crate::pixel::{Frame, slot};
use crate::problem::{Diagnostics, Fault, Place, Problem, Result};
use crate::sink::signature::{self, UNSIGNED};
use crate::sink::{FrameSpec, Label, Pipeline, Sink};
use crate::vfs::{Target, write_whole};

/// The longest side that H.264's highest level allows.
const MAX_SIDE: usize = 8192;
/// Frames with unequal delays are repeated at this rate, which matches a GIF's timing to a hundredth of a second.
const UNEVEN_FPS: f64 = 50.0;

/// The H.264 encoders that a build of `ffmpeg` may have, best first, each with options for a sharp picture. By
/// default, a build with neither writes MPEG-4 Part 2, which browsers do not play.
const H264_CODECS: [&str; 2] = ["-c:v libx264 -crf 18", "-c:v libopenh264 -b:v 100M -qmin 12 -qmax 20"];

pub struct Mp4Sink<'a> {
    spec: FrameSpec,
    scale: usize,
    /// One of [`H264_CODECS`].
    codec: &'static str,
    /// Started at the first frame, whose delay gives the frame rate.
    encoder: Option<Encoder>,
    /// An MP4's index is moved to its front at the end, so `ffmpeg` needs a file and not a pipe.
    temp_video: Temporary,
    file: Box<dyn Target + 'a>,
    place: Place,
}

struct Encoder {
    process: Process,
    fps: f64,
}

impl<'a> Mp4Sink<'a> {
    pub fn new(spec: FrameSpec, file: Box<dyn Target + 'a>, place: Place) -> Result<Self> {
        let scale = spec.image_scale(MAX_SIDE, &place)?;
        // Chroma is subsampled 2x2, so an even scale keeps the cells' edges sharp.
        let is_free = spec.scale.is_none() && scale > 1;
        let scale = if is_free { scale - scale % 2 } else { scale };
        let (_, temp_video) = Temporary::create(|names| names.tempfile())
            .map_err(|error| place.unwritable(&ffmpeg::no_temporary_file(error)))?;
        Ok(Self { spec, scale, codec: h264_codec(&place)?, encoder: None, temp_video, file, place })
    }

    fn start(&self, fps: f64) -> io::Result<Encoder> {
        let (scale, codec) = (self.scale, self.codec);
        let filters = format!(
            "scale=iw*{scale}:ih*{scale}:flags=neighbor,pad=ceil(iw/2)*2:ceil(ih/2)*2,\
             scale=out_color_matrix=bt709:flags=area+accurate_rnd+bitexact,format=yuv420p,\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
        );
        let mut command = ffmpeg::command();
        command
            .args(["-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", &self.spec.size.to_string()])
            .args(["-framerate", &fps.to_string(), "-i", "pipe:0", "-vf", &filters])
            .args(["-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"])
            .args(codec.split(' '))
            .args(["-metadata", &format!("comment={UNSIGNED}")])
            // A fixed number of threads gives the same bytes on any number of cores.
            .args(["-threads", "2", "-fflags", "+bitexact", "-movflags", "+faststart+write_colr", "-f", "mp4", "-y"])
            .arg(ffmpeg::as_file(&self.temp_video.path))
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        Ok(Encoder { process: Process::start(&mut command)?, fps })
    }

    fn add(&mut self, pixels: &[u8], label: Label) -> Result<()> {
        let encoder = match self.encoder.take() {
            Some(encoder) => encoder,
            None => {
                let fps = if self.spec.is_uneven { UNEVEN_FPS } else { 1000.0 / label.delay_ms };
                self.start(fps).map_err(|error| cannot_start(&self.place, &error))?
            }
        };
        let Encoder { process, fps } = self.encoder.insert(encoder);
        // Rounding the start and end times, not the delay, prevents drift in a long run.
        let frames_before = |time_ms: f64| (time_ms * *fps / 1000.0).round() as u64;
        let repeats = (frames_before(label.start_ms + label.delay_ms) - frames_before(label.start_ms)).max(1);
        let input = process.child.stdin.as_mut().expect("it is open until the end");
        if let Err(error) = (0..repeats).try_for_each(|_| input.write_all(pixels)) {
            // `ffmpeg` has exited, and its error is more useful than the broken pipe.
            self.wait()?;
            return Err(self.place.unwritable(&error));
        }
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        let Some(mut encoder) = self.encoder.take() else { return Ok(()) };
        let log = encoder.process.finish().map_err(|error| self.place.unwritable(&error))?;
        if log.has_succeeded {
            return Ok(());
        }
        let cause = format!("ffmpeg could not make it ({})", first_error(&log.text).unwrap_or("it gave no reason"));
        Err(self.place.problem(Fault::Unwritable, cause, "try a smaller `scale`, or write a .gif"))
    }
}

fn h264_codec(place: &Place) -> Result<&'static str> {
    let listing = ffmpeg::command()
        .arg("-encoders")
        .stdin(Stdio::null())
        .output()
        .map_err(|error| cannot_start(place, &error))?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    let is_listed =
        |codec: &&str| listing.lines().any(|line| line.split_whitespace().nth(1) == codec.split(' ').nth(1));
    H264_CODECS.into_iter().find(is_listed).ok_or_else(|| {
        let cause = "this ffmpeg has no encoder for H.264, the kind of video that every player shows";
        place.problem(Fault::Unwritable, cause, format!("it needs one with libx264: {INSTALL_FFMPEG}; or write a .gif"))
    })
}

fn cannot_start(place: &Place, error: &io::Error) -> Problem {
    if error.kind() != io::ErrorKind::NotFound {
        return place.unwritable(error);
    }
    let cause = "writing a video needs the program ffmpeg, which is not on the PATH";
    place.problem(Fault::Unwritable, cause, format!("{INSTALL_FFMPEG}; or write a .gif"))
}

impl Sink for Mp4Sink<'_> {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        let table = self.spec.colour_table();
        let colours = table.as_chunks::<3>().0;
        let encode = |frame: &Frame, label: Label, bytes: &mut Vec<u8>| {
            bytes.extend(frame.pixels().iter().flat_map(|&number| colours[slot(number)]));
            Ok(label)
        };
        frames.run(encode, |bytes, labels| {
            let frames = bytes.chunks(bytes.len() / labels.len());
            frames.zip(labels).try_for_each(|(pixels, label)| self.add(pixels, label))
        })
    }

    fn finish(mut self: Box<Self>, _: Option<Worksheet>, _: &mut Diagnostics) -> Result<()> {
        self.wait()?;
        let mut video = std::fs::read(&self.temp_video.path).map_err(|error| self.place.unwritable(&error))?;
        signature::sign(&mut video);
        write_whole(self.file, &video, &self.place)
    }
}
