//! Life beside Golly's own command.

use std::process::Command;

use crate::{Call, inputs, seconds, spelt, table};

pub fn beside_golly() {
    table("Life: 1,000 generations of a random 2048x2048 torus", &["program", "time", "times ours", "same result"]);
    let soup = inputs::soup(2048);
    let ours = Call::new("life", &soup, "-n 1000", "ours.rle").time(5).unwrap();
    println!("| **sheetcast** | {} | 1.0 | |", spelt(ours));
    let golly = |input: &str, generations: &str, output: &str| {
        Command::new("bgolly").args(["-q", "-q", "-m", generations, "-o", output, input]).output().is_ok()
    };
    let mut is_installed = false;
    let theirs = seconds(|| is_installed = golly(&soup, "1000", "theirs.rle"));
    if !is_installed {
        return println!("| bgolly | skipped: not installed | | |");
    }
    // Golly respells our file, so that the two can be compared as text.
    golly("ours.rle", "0", "respelt.rle");
    let is_same = std::fs::read("theirs.rle").unwrap() == std::fs::read("respelt.rle").unwrap();
    println!("| bgolly | {} | {:.1} | {} |", spelt(theirs), theirs / ours, if is_same { "yes" } else { "NO" });
}
