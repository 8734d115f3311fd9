//! Small helpers that any layer may use.

pub mod bytes;
pub mod choices;
pub mod cpu;
pub mod guard;
pub mod limits;
pub mod numbers;
pub mod random;
pub mod threads;
