use super::bfs::{Cancelled, Progress};
use super::file::{self, Damage, HEADER_LEN, Key};
use super::{TableError, TableErrorKind, catalogue, ensure_memory};
use crate::puzzle::{Board, Shape};
use crate::scheduler::Scheduler;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// The nine 3x3 table files, end to end; or nothing, in WebAssembly.
static BUILT_IN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.tables"));

/// The bytes of a table file whose header, length and checksum are right. Clones share them.
///
/// Up to 12 cells, a table holds the best moves of every board. On 14 to 25 cells it holds pattern
/// tables, which speed up a search. Either way it changes no solution, only the time.
///
/// ```
/// use eight::{Goal, Solver, Table};
///
/// let goal = Goal::Last.board("2x4".parse()?);
/// let built = Solver::new().build_table(&goal)?;
///
/// let table = Table::from_bytes(built.as_bytes().to_vec())?;
/// assert!(table.fits(&goal));
/// let solver = Solver::builder().table(table).build();
/// assert_eq!(solver.distance(&"1 2 3 4/0 5 6 7".parse()?, &goal)?, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table {
    key: Key,
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    path: Option<Arc<Path>>,
}

impl Table {
    /// Checks the bytes of a table file, such as a download or those of `include_bytes!`.
    ///
    /// # Errors
    ///
    /// [`TableErrorKind::Damaged`] says what is wrong with them.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, TableError> {
        Self::new(bytes, None, Scheduler::alone())
    }

    /// The one that the build made, if there is one. The key is that of a full table.
    /// It needs no checksum, any more than the code beside it does.
    pub(crate) fn built_in(key: Key) -> Option<Self> {
        if key.shape != Shape::EIGHT || BUILT_IN.is_empty() {
            return None;
        }
        let bytes = BUILT_IN.chunks(BUILT_IN.len() / 9).nth(key.blank)?;
        Some(Self { key, bytes: Arc::new(bytes), path: None })
    }

    pub(crate) fn is_built_in(&self) -> bool {
        BUILT_IN.as_ptr_range().contains(&self.as_bytes().as_ptr())
    }

    /// Mapped and downloaded tables both come this way.
    pub(super) fn new(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        path: Option<&Path>,
        scheduler: &Scheduler,
    ) -> Result<Self, TableError> {
        let damaged = |damage: Damage| TableError::new(path, damage);
        let key = file::read(bytes.as_ref(), scheduler).map_err(damaged)?;
        if Some(bytes.as_ref().len() - HEADER_LEN) != catalogue::size(key).map(|size| size.bytes) {
            return Err(damaged(Damage::Wrong));
        }
        Ok(Self { key, bytes: Arc::new(bytes), path: path.map(Into::into) })
    }

    /// Runs the search. With the table come the numbers of its states at each distance.
    pub(crate) fn build(
        key: Key,
        scheduler: &Scheduler,
        progress: Progress,
    ) -> Result<(Self, Vec<u64>), TableError> {
        ensure_memory(catalogue::bytes_to_build(key))?;
        let built = catalogue::build(key, scheduler, progress)
            .map_err(|Cancelled| TableError::new(None, TableErrorKind::Cancelled))?;
        Ok((Self { key, bytes: Arc::new(built.bytes), path: None }, built.counts))
    }

    /// The shape that it was built for. Pattern tables serve that shape turned, too.
    pub fn shape(&self) -> Shape {
        self.key.shape
    }

    /// Whether it serves this goal. Tiles can be renamed, so only the shape and the blank matter.
    pub fn fits(&self, goal: &Board) -> bool {
        catalogue::key(goal, self.key.kind) == Some(self.key)
    }

    /// The name under which a solver finds it in its table directory, such as `3x4.table`.
    pub fn file_name(&self) -> String {
        self.key.file_name()
    }

    /// The whole file.
    pub fn as_bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    pub(crate) fn key(&self) -> Key {
        self.key
    }

    pub(super) fn entries(&self) -> &[u8] {
        &self.as_bytes()[HEADER_LEN..]
    }

    pub(crate) fn error(&self, kind: impl Into<TableErrorKind>) -> TableError {
        TableError::new(self.path.as_deref(), kind)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key.fmt(f)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("key", &self.key).field("path", &self.path).finish()
    }
}
