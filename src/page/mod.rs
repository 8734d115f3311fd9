//! What the web page asks of the library: requests in JSON, each with some bytes, and replies of the same kind.
//!
//! `protocol.rs` writes their types for the page, which is built with the library, so they need not last.

mod book_copy;
mod brushes;
mod call;
mod changes;
mod editor;
mod extract;
mod fields;
mod forms;
mod heights;
mod intake;
mod link;
mod messages;
mod mystery;
mod options;
mod own_picture;
mod plan;
mod preview;
mod products;
#[cfg(test)]
mod protocol;
mod reading;
mod references;
mod report;
mod rows;
mod sheet_picture;
mod sheet_view;
mod source;
mod source_workbook;
mod strokes;
mod structure;
mod things;
mod verdict;
mod widths;
mod work_file;
mod workspace;

pub use workspace::{Reply, Workspace};
