//! Video, downscaled and resampled as it is decoded: y4m by the y4m crate, and any other format by `ffmpeg`.

mod ffmpeg;
mod options;
mod y4m;

use std::path::{Path, PathBuf};

pub use self::ffmpeg::{INSTALL_FFMPEG, first_error};
pub use self::options::{Decimator, DecodeOptions, OnFrame, VideoInfo};
use super::formats::{self, KnownFormat};
use crate::problem::{Diagnostics, Place, Problem, Result};
use crate::vfs::{ByteStream, SharedFiles};

/// A file with another extension is also tried as video, if no other format matches.
const EXTENSIONS: [&str; 19] = [
    "mp4", "m4v", "mov", "mkv", "webm", "avi", "wmv", "flv", "mpg", "mpeg", "ts", "mts", "m2ts", "vob", "ogv", "3gp",
    "mjpeg", "h264", "y4m",
];
const Y4M_SIGNATURE: &[u8] = b"YUV4MPEG2 ";

/// A video that is not yet decoded.
pub struct Video {
    pub path: PathBuf,
    pub contents: ByteStream,
    pub files: SharedFiles,
}

pub fn has_video_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn is_y4m(head: &[u8]) -> bool {
    head.starts_with(Y4M_SIGNATURE)
}

impl Video {
    /// Passes each frame to `on_frame`, then returns the video's properties.
    pub fn decode(
        mut self,
        options: &DecodeOptions,
        on_frame: OnFrame<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Result<VideoInfo> {
        let place = Place::file(&self.path);
        let is_surely_video = has_video_extension(&self.path);
        let head = self.contents.fill_buf().map_err(|error| place.unreadable(&error))?;
        if is_y4m(head) {
            return y4m::decode(self.contents, options, on_frame, &place);
        }
        let known = KnownFormat::of_binary(head);
        // `ffmpeg` gives each tile as a stream of its own, so we would show only a corner.
        if let Some(known) = known.as_ref().filter(|_| formats::is_tiled_heif(head)) {
            return Err(known.refusal(&place));
        }
        let named = |problem: Problem| match &known {
            Some(known) if problem.cause() == ffmpeg::UNSUPPORTED => known.refusal(&place),
            _ => problem,
        };
        ffmpeg::refuse_playlist(head, is_surely_video, &place).map_err(named)?;
        let decoder = ffmpeg::decoder(head);
        let decoding = self.files.decode_video(&self.path, self.contents, decoder, &ffmpeg::outputs(options));
        let decoding = decoding.map_err(|error| named(ffmpeg::cannot_start(&error, is_surely_video, &place)))?;
        ffmpeg::decode(decoding, options, on_frame, is_surely_video, &place, diagnostics).map_err(named)
    }
}
