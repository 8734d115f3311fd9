//! The ACL and the alternate data streams, such as the one that marks a file as downloaded.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{GENERIC_WRITE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, GetKernelObjectSecurity, SECURITY_ATTRIBUTES};
use windows_sys::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateFileW, FILE_ATTRIBUTE_NORMAL, FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, FindClose,
    FindFirstStreamW, FindNextStreamW, FindStreamInfoStandard, WIN32_FIND_STREAM_DATA,
};

/// The stream that is a file's contents.
const CONTENTS: &str = "::$DATA";

/// Creates the file at `path`, with the access and streams of `original`.
pub fn create_like(path: &Path, original: &File, original_path: &Path) -> io::Result<File> {
    let file = match access_list(original) {
        Some(mut descriptor) => create_with(path, &mut descriptor)?,
        None => File::create_new(path)?,
    };
    copy_streams(original_path, path).inspect_err(|_| drop(std::fs::remove_file(path)))?;
    Ok(file)
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

/// A security descriptor with a file's ACL, as `u32`s for alignment. None on a file system without ACLs.
fn access_list(file: &File) -> Option<Vec<u32>> {
    let handle = file.as_raw_handle();
    let mut length = 0;
    // SAFETY: the handle is open, and with no buffer the call only gives the length that it needs.
    unsafe { GetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, null_mut(), 0, &mut length) };
    let mut descriptor = vec![0u32; (length as usize).div_ceil(size_of::<u32>())];
    let buffer = descriptor.as_mut_ptr().cast();
    // SAFETY: the buffer has at least `length` bytes.
    let status = unsafe { GetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, buffer, length, &mut length) };
    (status != 0).then_some(descriptor)
}

/// Sets the ACL at creation, so that nobody else can open the file first.
fn create_with(path: &Path, descriptor: &mut [u32]) -> io::Result<File> {
    let security = SECURITY_ATTRIBUTES {
        nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
        lpSecurityDescriptor: descriptor.as_mut_ptr().cast(),
        bInheritHandle: 0,
    };
    let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    let name = wide(path);
    // SAFETY: the name ends in a zero, and it and the descriptor outlive the call.
    let handle = unsafe {
        CreateFileW(name.as_ptr(), GENERIC_WRITE, sharing, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, null_mut())
    };
    if handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and nothing else owns it.
    Ok(unsafe { File::from_raw_handle(handle) })
}

fn copy_streams(from: &Path, to: &Path) -> io::Result<()> {
    for name in stream_names(from).into_iter().filter(|name| name != CONTENTS) {
        let stream_of = |file: &Path| [file.as_os_str(), &name].into_iter().collect::<OsString>();
        io::copy(&mut File::open(stream_of(from))?, &mut File::create(stream_of(to))?)?;
    }
    Ok(())
}

/// Each like `:Zone.Identifier:$DATA`. None on a disk with no streams.
fn stream_names(path: &Path) -> Vec<OsString> {
    let mut names = vec![];
    let mut found = WIN32_FIND_STREAM_DATA::default();
    // SAFETY: the name ends in a zero, and `found` is the structure that this level of information fills.
    let search = unsafe { FindFirstStreamW(wide(path).as_ptr(), FindStreamInfoStandard, (&raw mut found).cast(), 0) };
    if search == INVALID_HANDLE_VALUE {
        return names;
    }
    loop {
        names.push(OsString::from_wide(found.cStreamName.split(|&unit| unit == 0).next().unwrap_or_default()));
        // SAFETY: the search is open, and `found` is as before.
        if unsafe { FindNextStreamW(search, (&raw mut found).cast()) } == 0 {
            break;
        }
    }
    // SAFETY: the search is open, and is not used again.
    unsafe { FindClose(search) };
    names
}
