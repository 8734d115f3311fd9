//! Problems, warnings and notes, as data: a place, a cause and a remedy. Each host words them for itself.

mod error;
mod message;
mod notes;

pub use error::{Fault, Problem};
pub(crate) use error::{Place, Result, messages};
pub use message::{Mention, Message, Part};
pub(crate) use message::{counted, message, printable, quoted};
pub use notes::{Diagnostic, Severity};
pub(crate) use notes::{Diagnostics, Topic};
