//! Builds the arguments for `ffmpeg` and parses its output. The host runs the process.

use std::io;

use super::options::{DecodeOptions, OnFrame, VideoInfo};
use crate::import::picture::{next_pnm, picture_of};
use crate::pixel::{AspectRatio, SizeSpec};
use crate::problem::{Diagnostics, Fault, Place, Problem, Result};
use crate::vfs::Decoding;

pub const INSTALL_FFMPEG: &str =
    "install it with: winget install ffmpeg (Windows), brew install ffmpeg (macOS) or apt install ffmpeg (Debian)";
pub const UNSUPPORTED: &str = "this is not a workbook, nor any other file that we read";

/// Fails for a file that would make `ffmpeg` open other files, whose pictures would then be in the result.
pub fn refuse_playlist(head: &[u8], is_surely_video: bool, place: &Place) -> Result<()> {
    // ffconcat, HLS, the XML of DASH and IMF, and a tag behind which ffmpeg would look for any of those.
    const STARTS: [&[u8]; 5] = [b"ffconcat", b"#EXTM3U", b"<", b"\xEF\xBB\xBF", b"ID3"];
    match STARTS.into_iter().find(|start| head.trim_ascii_start().starts_with(start)) {
        None => Ok(()),
        Some(_) if !is_surely_video => Err(unsupported(place)),
        Some(b"ID3") => Err(only_sound(place)),
        Some(_) => {
            let cause = "this is a playlist or a web page, and a video may not name other files";
            Err(place.problem(Fault::Unreadable, cause, "give the video itself"))
        }
    }
}

/// The decoder to force, if any. `ffmpeg`'s built-in VP8 and VP9 decoders drop a WebM's alpha channel.
pub fn decoder(head: &[u8]) -> Option<&'static str> {
    const MATROSKA: &[u8] = b"\x1A\x45\xDF\xA3";
    const ALPHA_MODE_ON: &[u8] = b"\x53\xC0\x81\x01";
    let has = |bytes: &[u8]| memchr::memmem::find(head, bytes).is_some();
    let (_, name) = [(b"V_VP9", "libvpx-vp9"), (b"V_VP8", "libvpx")].into_iter().find(|(codec, _)| has(*codec))?;
    (head.starts_with(MATROSKA) && has(ALPHA_MODE_ON)).then_some(name)
}

/// The frames go to standard output, as PAM pictures. A list of one frame's checksums goes to standard error, for the
/// sake of its header, which has the video's own size and rate. To ask `ffprobe` would take as long as a short video does.
pub fn outputs(options: &DecodeOptions) -> Vec<String> {
    let (width, height) = match options.size {
        Some(SizeSpec::Both(size)) => (size.width().to_string(), size.height().to_string()),
        Some(SizeSpec::Width(width)) => (width.to_string(), format!("{width}/dar")),
        Some(SizeSpec::Height(height)) => (format!("{height}*dar"), height.to_string()),
        None => {
            let width = format!("min(ih*dar,min({},{}*dar))", options.largest.width(), options.largest.height());
            (width.clone(), format!("{width}/dar"))
        }
    };
    let scaling =
        format!("scale=w='max(1,round({width}))':h='max(1,round({height}))':flags=area+accurate_rnd+full_chroma_int");
    let choice = match options.wants_all {
        true => format!("-vf fps={}:eof_action=pass,{scaling}", options.fps),
        false => format!("-vf {scaling} -frames:v 1"),
    };
    // The capital V leaves out a song's cover picture.
    let line = format!(
        "-map 0:V:0 -frames:v 1 -f framecrc pipe:2 -map 0:V:0 {choice} -pix_fmt rgba -c:v pam -f image2pipe pipe:1"
    );
    line.split_whitespace().map(String::from).collect()
}

pub fn cannot_start(error: &io::Error, is_surely_video: bool, place: &Place) -> Problem {
    let refuse = |cause: &'static str, help: String| place.problem(Fault::Unreadable, cause, help);
    match (error.kind(), is_surely_video) {
        (io::ErrorKind::NotFound, true) => {
            refuse("reading a video needs the program ffmpeg, which is not on the PATH", INSTALL_FFMPEG.into())
        }
        (io::ErrorKind::NotFound, false) => {
            refuse(UNSUPPORTED, format!("if it is a video, it needs the program ffmpeg; {INSTALL_FFMPEG}"))
        }
        (io::ErrorKind::Unsupported, true) => {
            refuse("ffmpeg reads a video only from the disk", "save it as a file, or give its frames as y4m".into())
        }
        (io::ErrorKind::Unsupported, false) => unsupported(place),
        _ => place.unreadable(error),
    }
}

fn only_sound(place: &Place) -> Problem {
    place.wrong("there is no moving picture in it", "give a video, not just its sound")
}

fn unsupported(place: &Place) -> Problem {
    let help = "give a workbook (xlsx, xlsm, xlsb, xls, ods), a CSV or text file, a picture or a video";
    place.problem(Fault::Unreadable, UNSUPPORTED, help)
}

pub fn decode(
    mut decoding: Box<dyn Decoding>,
    options: &DecodeOptions,
    on_frame: OnFrame<'_>,
    is_surely_video: bool,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<VideoInfo> {
    let mut proportions = None;
    while let Some(image) = next_pnm(decoding.frames(), place)? {
        proportions = Some(AspectRatio::of(image.width() as usize, image.height() as usize));
        on_frame(picture_of(&image, options.background))?;
    }
    let log = decoding.finish().map_err(|error| place.unreadable(&error))?;
    let message = first_error(&log.text);
    let Some(proportions) = proportions.filter(|_| log.has_succeeded) else {
        return Err(match message {
            Some(message) if message.contains("matches no streams") && is_surely_video => only_sound(place),
            Some(message) if message.starts_with("Unknown decoder 'libvpx") => {
                let cause = "this ffmpeg lacks libvpx, without which the video's transparency is lost";
                place.problem(Fault::Unreadable, cause, format!("get a full build; {INSTALL_FFMPEG}"))
            }
            _ if is_surely_video => place.damaged(format!("ffmpeg says: {}", message.unwrap_or("it has no frames"))),
            _ => unsupported(place),
        });
    };
    if let Some(message) = message {
        diagnostics.note(format!("the video is damaged, and frames may be missing or wrong; ffmpeg says: {message}"));
    }
    let ratio = |name: &str, between: char| {
        let (one, other) = log.text.lines().find_map(|line| line.strip_prefix(name))?.trim().split_once(between)?;
        Some(one.parse::<f64>().ok()? / other.parse::<f64>().ok()?).filter(|ratio| ratio.is_normal())
    };
    let own_proportions = ratio("#dimensions 0:", 'x').map(|shape| shape * ratio("#sar 0:", '/').unwrap_or(1.0));
    Ok(VideoInfo {
        proportions: own_proportions.map_or(proportions, AspectRatio),
        source_fps: ratio("#tb 0:", '/').map_or(options.fps, f64::recip),
        output_fps: options.fps,
    })
}

/// The first error in a log, without its `[component @ address]` prefix.
pub fn first_error(log: &str) -> Option<&str> {
    // The cache protocol, which pipes are read through, logs a harmless error at the end of every file.
    let is_error = |line: &&str| !line.is_empty() && !["#", "0,", "[cache"].iter().any(|start| line.starts_with(start));
    let line = log.lines().map(str::trim).find(is_error)?;
    Some(line.strip_prefix('[').and_then(|rest| rest.split_once("] ")).map_or(line, |(_, words)| words))
}
