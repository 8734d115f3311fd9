//! Giving a new file all that the one it replaces has besides its contents, above all who may read it.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::create_like;
#[cfg(windows)]
pub use windows::create_like;
