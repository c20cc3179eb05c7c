//! What a signal does while other people's programs are running.

/// Makes Ctrl-C and its like wait until every program has been ended. After any other end of this
/// process, the supervisors do that within a moment. A hang-up is left alone, so that `nohup` works.
pub fn end_programs_first() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};
        /// The status that a shell gives a command ended by Ctrl-C.
        const INTERRUPTED: i32 = 130;

        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
        std::thread::Builder::new().spawn(move || {
            signals.forever().next();
            let _no_more = crate::process::end_all_programs();
            super::terminal::clear_progress();
            std::process::exit(INTERRUPTED);
        })?;
    }
    Ok(())
}
