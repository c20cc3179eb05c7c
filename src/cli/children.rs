use super::terminal;
use crate::process::end_all_programs;

/// The status that a shell gives a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Does work that starts programs, and sees that none outlives it, even after a signal.
pub fn supervise<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    ctrlc::set_handler(|| {
        let _no_more = end_all_programs();
        terminal::clear_progress();
        std::process::exit(INTERRUPTED);
    })?;
    let result = work();
    drop(end_all_programs());
    result
}
