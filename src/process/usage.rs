//! The memory that children use, in resident bytes, where the system tells.

/// The most that any child has held, of all that have ended.
pub fn peak_of_children() -> Option<u64> {
    #[cfg(unix)]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Some(getrusage(UsageWho::RUSAGE_CHILDREN).ok()?.max_rss() as u64 * unit)
    }
    #[cfg(not(unix))]
    None
}

/// What a process holds now. Only Linux tells.
pub fn resident(process: u32) -> Option<u64> {
    let status = std::fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kilobytes = status.split_once("\nVmRSS:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}
