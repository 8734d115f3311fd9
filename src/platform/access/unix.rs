//! The owner, group, mode, ACL and extended attributes.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use xattr::FileExt;

/// Creates the file at `path`, with the access and attributes of `original`.
pub fn create_like(path: &Path, original: &File, _original_path: &Path) -> io::Result<File> {
    // Mode 0600 keeps others out until the real permissions are set.
    let file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    copy_access(original, &file).inspect_err(|_| drop(std::fs::remove_file(path)))?;
    Ok(file)
}

fn copy_access(original: &File, file: &File) -> io::Result<()> {
    let meta = original.metadata()?;
    let has_same_group = copy_owner(&meta, file);
    copy_attributes(original, file)?;
    #[cfg(target_os = "macos")]
    copy_access_list(original, file)?;
    let mode = if has_same_group { meta.mode() } else { with_group_as_others(meta.mode()) };
    file.set_permissions(Permissions::from_mode(mode))
}

/// Only root can change the owner, and others only the group, to one of theirs. Returns whether the group was kept.
fn copy_owner(meta: &Metadata, file: &File) -> bool {
    let _ = fchown(file, Some(meta.uid()), Some(meta.gid())).or_else(|_| fchown(file, None, Some(meta.gid())));
    file.metadata().is_ok_and(|own| own.gid() == meta.gid())
}

/// If the group has changed, its permissions are limited to those of others.
fn with_group_as_others(mode: u32) -> u32 {
    mode & (!0o070 | (mode & 0o007) << 3)
}

/// Copies the extended attributes, which on Linux include the ACL.
fn copy_attributes(original: &File, file: &File) -> io::Result<()> {
    // A file system without extended attributes returns an error.
    let names = |file: &File| file.list_xattr().into_iter().flatten();
    // The system sets these attributes itself, and may forbid writing them.
    let is_systems = |name: &str| ["security.", "trusted.", "com.apple."].iter().any(|start| name.starts_with(start));
    // A new file inherits its folder's default ACL, which the original need not have.
    for name in names(file).filter(|name| name == "system.posix_acl_access") {
        file.remove_xattr(name)?;
    }
    for name in names(original) {
        let copied = original.get_xattr(&name).and_then(|value| file.set_xattr(&name, &value.unwrap_or_default()));
        if !is_systems(&name.to_string_lossy()) {
            copied?;
        }
    }
    Ok(())
}

#[cfg(target_os = "macos")]
fn copy_access_list(original: &File, file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    // SAFETY: both descriptors are open, and the state may be null.
    let status =
        unsafe { libc::fcopyfile(original.as_raw_fd(), file.as_raw_fd(), std::ptr::null_mut(), libc::COPYFILE_ACL) };
    let error = io::Error::last_os_error();
    if status == 0 || error.raw_os_error() == Some(libc::ENOTSUP) { Ok(()) } else { Err(error) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn another_group_gains_nothing() {
        assert_eq!([0o660, 0o664, 0o606].map(super::with_group_as_others), [0o600, 0o644, 0o606]);
    }
}
