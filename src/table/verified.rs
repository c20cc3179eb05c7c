use super::file::{self, Damage, HEADER_LEN, Key};
use super::{Cause, TableError, catalogue, disk};
use std::path::{Path, PathBuf};

/// The bytes of a table whose header, length and checksum are right, wherever they came from.
pub struct Table {
    key: Key,
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    origin: PathBuf,
}

impl Table {
    pub fn new(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        origin: &Path,
    ) -> Result<Self, TableError> {
        let damaged = |damage: Damage| TableError { path: origin.into(), cause: damage.into() };
        let key = file::read(bytes.as_ref()).map_err(damaged)?;
        if Some(bytes.as_ref().len() - HEADER_LEN) != catalogue::size(key).map(|size| size.bytes) {
            return Err(damaged(Damage::Wrong));
        }
        Ok(Self { key, bytes: Box::new(bytes), origin: origin.into() })
    }

    pub fn open(path: &Path) -> Result<Self, TableError> {
        let unreadable =
            |error: std::io::Error| TableError { path: path.into(), cause: error.into() };
        Self::new(disk::map(path).map_err(unreadable)?, path)
    }

    pub fn key(&self) -> Key {
        self.key
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    pub(super) fn entries(&self) -> &[u8] {
        &self.bytes()[HEADER_LEN..]
    }

    pub fn error(&self, cause: impl Into<Cause>) -> TableError {
        TableError { path: self.origin.clone(), cause: cause.into() }
    }
}
