//! Maps table files, and replaces them atomically.

use memmap2::Mmap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

const UNFINISHED: &str = ".eight-unfinished-";

#[allow(unsafe_code)]
pub fn map(path: &Path) -> io::Result<Mmap> {
    require_file(&fs::metadata(path)?)?;
    let file = File::open(path)?;
    // SAFETY: the file must not be written or truncated while it is mapped. `save` never does
    // either: it renames a new file over the old one, whose bytes stay as they are.
    unsafe { Mmap::map(&file) }
}

/// Opening a pipe would hang, and renaming over a device would destroy it.
fn require_file(metadata: &fs::Metadata) -> io::Result<()> {
    metadata.is_file().then_some(()).ok_or_else(|| io::Error::other("not a regular file"))
}

/// Leaves either the old file or the whole new one at `path`, whatever happens.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = match fs::metadata(path) {
        Ok(old) => require_file(&old).and_then(|()| fs::canonicalize(path))?,
        Err(_) => std::path::absolute(path)?,
    };
    let folder = path.parent().unwrap_or(&path);
    let _writing = sweep_and_claim(folder);

    let mut temporary = tempfile::Builder::new();
    #[cfg(unix)]
    temporary.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = temporary.prefix(UNFINISHED).tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// Removes what killed writers left, and keeps others from sweeping until the result is dropped.
///
/// Every writer shares a lock on the folder, so whoever gets it alone sees only dead files.
fn sweep_and_claim(folder: &Path) -> io::Result<File> {
    let lock = File::open(folder)?;
    if lock.try_lock().is_ok() {
        for entry in fs::read_dir(folder)?.flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(UNFINISHED.as_bytes()) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }
    lock.lock_shared()?;
    Ok(lock)
}
