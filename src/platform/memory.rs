//! Allocator tuning.

/// Makes the allocator keep freed memory. Runs are so short that unmapping and remapping pages is a large share of the
/// time. Only the command calls this, since a library must not tune its host's allocator.
///
/// A huge page for the heap would save 300 faults. But where a virtual machine has given that memory back, clearing it
/// takes 5 ms, which is a third of an export.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn keep_freed_memory() {
    /// Larger blocks are still mapped and unmapped individually, so a large frame's memory does not linger.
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
