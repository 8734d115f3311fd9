//! Copies a replaced file's metadata, above all its permissions, to the new file.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::create_like;
#[cfg(windows)]
pub use windows::create_like;

/// Other platforms have no metadata to copy.
#[cfg(not(any(unix, windows)))]
pub fn create_like(path: &std::path::Path, _: &std::fs::File, _: &std::path::Path) -> std::io::Result<std::fs::File> {
    std::fs::File::create_new(path)
}
