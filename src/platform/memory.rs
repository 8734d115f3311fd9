//! How the process takes its memory from the system.

/// Has the allocator keep what is freed. A run is so short that to give pages back and take them again is a good part
/// of it. This is for the command alone, since a library must leave its program's allocator be.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn keep_freed_memory() {
    /// A larger block is still taken and given back by itself, so a large frame's memory does not linger.
    const MAX_KEPT: i32 = 4 << 20;
    // SAFETY: the calls take no pointer, and one that fails changes nothing.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAX_KEPT);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 * MAX_KEPT);
        libc::mallopt(libc::M_TOP_PAD, MAX_KEPT);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}
