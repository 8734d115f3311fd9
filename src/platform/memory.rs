//! Allocator tuning.

/// Makes the allocator keep freed memory. Runs are so short that unmapping and remapping pages is a large share of the
/// time. Only the command calls this, since a library must not tune its host's allocator.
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
    start_heap_on_a_huge_page();
}

/// A short run touches about 300 pages of heap, and each costs a fault. One huge page holds them all.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn start_heap_on_a_huge_page() {
    const HUGE_PAGE: usize = 2 << 20;
    /// More than the heap has free at the start, so that it has to grow.
    const MIN_GAP: usize = 256 << 10;
    // SAFETY: an increment of 0 only asks where the heap ends.
    let end = unsafe { libc::sbrk(0) }.addr();
    let Some(start) = end.saturating_add(MIN_GAP).checked_next_multiple_of(HUGE_PAGE) else { return };
    // The heap up to there is taken and never touched, so that what follows comes from the huge page.
    std::hint::black_box(Vec::<u8>::with_capacity(start - end)).leak();
    // SAFETY: the advice changes no contents, and one that fails changes nothing.
    unsafe { libc::madvise(start as *mut libc::c_void, HUGE_PAGE, libc::MADV_HUGEPAGE) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}
