//! Release 1 (commit 37f7a73), frozen. What worked with it must go on working, so these tests and their files are
//! never edited or remade. They share no code with the other tests for that reason.
//!
//! - `stored/` holds inputs as users keep them.
//! - `golden/` holds the frame that the release drew for each line of `golden.tsv`.
//! - `written/` holds the workbook that it wrote for each line of `written.tsv`, and a few more.

mod flags;
mod frames;
mod library;
mod support;
mod workbooks;
