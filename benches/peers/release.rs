//! Today's build, command and compiled workbook beside those of release 1, which is built from this clone's history.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::office::last_keys;
use crate::waiting::IN_MEMORY;
use crate::{Call, ROOT, compare, in_turn, seconds, table};

const RELEASE_1: &str = "37f7a73";

pub fn beside_release_1() {
    table("Beside release 1", &["today", "takes", "release 1", "takes", "ratio"]);
    let (Some(today), Some(then)) = (check_out("HEAD"), check_out(RELEASE_1)) else {
        return println!("| skipped: release 1 is not in this clone | | | | |");
    };
    let times = (build(&today, "quick"), build(&then, "release"));
    compare("the build of the README's first command", "the same", times);

    let released = then.join("target/release/sheetcast").display().to_string();
    let folder = tempfile::tempdir_in(IN_MEMORY).or_else(|_| tempfile::tempdir_in(".")).unwrap();
    let both = |command: &str, input: &str, output: &str| {
        let input = then.join("workbooks").join(input).display().to_string();
        let call = |name: &str| Call::new(command, &input, "", &folder.path().join(name).display().to_string());
        let (ours, mut theirs) = (call(output), call(&format!("released-{output}")));
        theirs.words[0].clone_from(&released);
        (ours, theirs)
    };
    let (ours, theirs) = both("render", "grid.xlsx", "frame.xlsx");
    compare("one small frame", "the same", in_turn(101, || ours.once().unwrap(), || theirs.once().unwrap()));
    let (ours, theirs) = both("compile", "dungeon.xlsx", "playable.xlsx");
    let times = in_turn(11, || ours.once().unwrap(), || theirs.once().unwrap());
    compare("`compile` of release 1's dungeon", "the same", times);

    // Each line beside the screen is three rows.
    let keys: Vec<String> =
        ["w", "d", "w", "a"].iter().enumerate().map(|(line, key)| format!("Keys@{},0={key}", 3 * line)).collect();
    let key = |call: &Call| last_keys(&call.output.display().to_string(), &keys);
    match key(&ours) {
        None => println!("| skipped: no LibreOffice | | | | |"),
        Some(_) => {
            let times = in_turn(5, || key(&ours).unwrap(), || key(&theirs).unwrap());
            compare("a key in it, in LibreOffice", "the same", times);
        }
    }
}

/// A fresh copy of a commit's files, outside this project so that cargo does not take it for a part.
fn check_out(commit: &str) -> Option<PathBuf> {
    let folder = std::env::temp_dir().join(format!("sheetcast-bench-{commit}"));
    std::fs::remove_dir_all(&folder).ok();
    let git = |place: &Path, words: &[&str]| {
        Command::new("git").current_dir(place).args(words).output().is_ok_and(|output| output.status.success())
    };
    let is_cloned = git(Path::new(ROOT), &["clone", ".", &folder.display().to_string()]);
    (is_cloned && git(&folder, &["checkout", commit])).then_some(folder)
}

/// The seconds to build the command, with the crates already fetched.
fn build(folder: &Path, profile: &str) -> f64 {
    let cargo = |words: &[&str]| {
        let output = Command::new(env!("CARGO")).current_dir(folder).args(words).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    cargo(&["fetch"]);
    seconds(|| cargo(&["build", "--profile", profile]))
}
