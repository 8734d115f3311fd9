//! The machine that we run on: its disk and its terminal.

mod access;
mod claim;
mod disk;
mod leftovers;
mod patience;
mod pending;

pub use claim::{Claim, Stamp};
pub use disk::{Disk, is_same_file};
pub use leftovers::abandon_all_and_exit;
pub use pending::PendingFile;

/// Asks the terminal to take escape codes, which Windows's classic console otherwise prints. False if it cannot.
pub fn enable_colours() -> bool {
    anstyle_query::windows::enable_ansi_colors().unwrap_or(true)
}
