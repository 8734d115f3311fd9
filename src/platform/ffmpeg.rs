//! Running `ffmpeg`, which reads and writes video for us.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::vfs::{ByteStream, Decoding, Log, STANDARD_STREAM};

/// A damaged video can get a complaint for every frame.
const MAX_LOG_BYTES: u64 = 1 << 20;

/// An `ffmpeg` process, which is killed on drop.
pub struct Process {
    pub child: Child,
    /// Standard error goes to a file. A pipe could fill and block `ffmpeg` while we handle its frames.
    log: File,
}

/// An `ffmpeg` command that logs only errors.
pub fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-nostdin", "-loglevel", "repeat+error"]);
    command
}

/// A path that cannot be mistaken for an option or a URL.
pub fn as_file(path: &Path) -> OsString {
    let mut name = OsString::from("file:");
    name.push(path);
    name
}

/// Keeps a missing temporary folder from being taken for a missing program.
pub fn no_temporary_file(error: io::Error) -> io::Error {
    io::Error::other(format!("there is no room for a temporary file: {error}"))
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let log = tempfile::tempfile().map_err(no_temporary_file)?;
        Ok(Self { child: command.stderr(log.try_clone()?).spawn()?, log })
    }

    /// Closes standard input, and waits for the process to exit.
    pub fn finish(&mut self) -> io::Result<Log> {
        let has_succeeded = self.child.wait()?.success();
        let mut bytes = vec![];
        self.log.rewind()?;
        (&self.log).take(MAX_LOG_BYTES).read_to_end(&mut bytes)?;
        Ok(Log { has_succeeded, text: String::from_utf8_lossy(&bytes).into_owned() })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if the process has already exited.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Decoder {
    frames: BufReader<ChildStdout>,
    process: Process,
}

pub fn decode(
    path: &Path,
    mut contents: ByteStream,
    decoder: Option<&str>,
    outputs: &[String],
) -> io::Result<Box<dyn Decoding>> {
    let mut command = command();
    // Whatever the file turns out to be, it must not reach the network.
    command.args(["-protocol_whitelist", "file,pipe,cache"]);
    command.args(decoder.iter().flat_map(|name| ["-c:v", name]));
    if path != Path::new(STANDARD_STREAM) && path.is_file() {
        command.arg("-i").arg(as_file(path)).stdin(Stdio::null());
    } else {
        // The pipe's first bytes are consumed, so it cannot be handed on. `cache:` allows a seek to a trailing index.
        let mut copy = tempfile::tempfile().map_err(no_temporary_file)?;
        io::copy(&mut contents, &mut copy)?;
        copy.rewind()?;
        command.args(["-read_ahead_limit", "-1", "-i", "cache:pipe:0"]).stdin(copy);
    }
    let mut process = Process::start(command.args(outputs).stdout(Stdio::piped()))?;
    let frames = BufReader::new(process.child.stdout.take().expect("it was asked for"));
    Ok(Box::new(Decoder { frames, process }))
}

impl Decoding for Decoder {
    fn frames(&mut self) -> &mut dyn BufRead {
        &mut self.frames
    }

    fn finish(&mut self) -> io::Result<Log> {
        // Drain the output, or the process would block and never exit.
        io::copy(&mut self.frames, &mut io::sink())?;
        self.process.finish()
    }
}
