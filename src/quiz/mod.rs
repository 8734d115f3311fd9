//! A lesson's questions, and what counts as a right answer.

pub mod amount;
mod question;
pub mod spellings;
mod tidying;

pub use question::{Mystery, Question, choice_label, with_choices};
pub use spellings::minding_case;
