//! Keeps the memory of the process close to what is in use.

/// Hands freed memory back to the system. The GNU allocator would keep blocks of up to 32 MB,
/// which are too small for the next, larger request, and so would add to the peak.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call is thread-safe, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}
