use super::{TableError, TableErrorKind};

/// Tries to get so many bytes, and gives them back. An allocation that fails ends the process, so
/// work that takes much memory asks here first.
pub fn ensure_memory(needed: usize) -> Result<(), TableError> {
    let mut trial = Vec::<u8>::new();
    let has_memory = trial.try_reserve_exact(needed).is_ok();
    drop(std::hint::black_box(trial));
    has_memory
        .then_some(())
        .ok_or_else(|| TableError::new(None, TableErrorKind::OutOfMemory { needed }))
}
