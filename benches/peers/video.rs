//! A video into cells, beside `ffmpeg` decoding and scaling it alone.

use std::process::Command;

use crate::{Call, median, seconds, spelt, table};

const RUNS: usize = 7;
/// The frames that we ask for by default, thrown away.
const DECODE: &str = "-i clip.mp4 -vf fps=10,scale=80:-1:flags=area -pix_fmt rgb24 -f null -";

/// False if it is not installed.
fn ffmpeg(line: &str) -> bool {
    let status = Command::new("ffmpeg").args(["-nostdin", "-v", "error", "-y"]).args(line.split(' ')).status();
    status.inspect(|status| assert!(status.success(), "{line}")).is_ok()
}

pub fn beside_ffmpeg() {
    table(
        "Video at 30 frames a second, into sheets",
        &["video", "ffmpeg alone", "the whole command", "ratio", "memory"],
    );
    for (size, length_s) in [("320x240", 10), ("320x240", 300), ("640x360", 30), ("1280x720", 30)] {
        // The hue turns and there is grain, so that frames have as many colours as a camera's do.
        let source = format!("testsrc2=s={size}:r=30:d={length_s},hue=H=t,noise=alls=6:allf=t");
        if !ffmpeg(&format!("-f lavfi -i {source} -preset veryfast -pix_fmt yuv420p clip.mp4")) {
            return println!("| skipped: no ffmpeg | | | | |");
        }
        let ours = Call::new("export", "clip.mp4", "", "clip.xlsx");
        let in_turn = (0..RUNS).map(|_| (seconds(|| assert!(ffmpeg(DECODE))), ours.once().unwrap()));
        let (theirs, own): (Vec<f64>, Vec<f64>) = in_turn.unzip();
        let (theirs, own) = (median(theirs), median(own));
        println!(
            "| {size}, {length_s} s | {} | {} | {:.2} | {} |",
            spelt(theirs),
            spelt(own),
            own / theirs,
            ours.memory()
        );
    }
}
