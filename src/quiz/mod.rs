//! A lesson's questions, and what counts as a right answer.

pub mod amount;
mod normaliser;
mod question;
pub mod spellings;

pub use question::{Mystery, Question, choice_label, with_choices};
pub use spellings::case_sensitivity;
