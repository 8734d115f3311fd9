//! Release 1 (commit 37f7a73), frozen. What worked with it must go on working, so its files are never edited or
//! remade. These tests share no code with the others for that reason.
//!
//! - `stored/` holds inputs as users keep them.
//! - `golden/` holds the frame that the release drew for each line of `golden.tsv`.
//! - `corrected/` holds the right frame where the release's was wrong, drawn by another program. There is one:
//!   the release took the top row of `map.tmx` for a ruler, so `tiled-whole.png` is from Tiled's `tmxrasterizer`.
//! - `written/` holds the workbook that it wrote for each line of `written.tsv`, and a few more.
//! - `second/` holds the same for what release 2 added. Its `recording.png` ends with the last level's tally beside
//!   the whole game's time. The corrected one has the sums of the two tallies that the release showed: 6/6 and 5/5
//!   kills, and 7/13 and 4/11 finds.

mod commands;
mod frames;
mod second;
mod support;
mod workbooks;
