//! Questions, and what counts as a right answer.

pub mod amount;
mod item;
mod mystery;
mod normaliser;
pub mod spellings;
pub mod sums;

pub use item::{Item, secret_rng};
pub use mystery::Mystery;
pub use normaliser::Normaliser;
pub use spellings::case_sensitivity;
