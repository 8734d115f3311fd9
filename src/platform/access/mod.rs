//! Giving a new file all that the one it replaces has besides its contents, above all who may read it.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::create_like;
#[cfg(windows)]
pub use windows::create_like;

/// Elsewhere a file has nothing besides its contents.
#[cfg(not(any(unix, windows)))]
pub fn create_like(path: &std::path::Path, _: &std::fs::File, _: &std::path::Path) -> std::io::Result<std::fs::File> {
    std::fs::File::create_new(path)
}
