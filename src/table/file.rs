//! The table file: a magic number, a version, a header, and the entries. See `docs/tables.md`.

use crate::puzzle::Shape;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt;

const MAGIC: [u8; 8] = *b"EIGHTTBL";
pub const VERSION: u32 = 1;
pub const HEADER_LEN: usize = 28;
/// The checksum is the header's last field.
const CHECKSUM_AT: usize = HEADER_LEN - 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Full = 0,
    SmallPatterns = 1,
    LargePatterns = 2,
}

/// Which table this is. Tiles can be renamed, so of the goal only the blank's cell matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub shape: Shape,
    pub blank: usize,
    pub kind: Kind,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Kind::Full => "table",
            Kind::SmallPatterns => "small pattern tables",
            Kind::LargePatterns => "large pattern tables",
        };
        let (row, col) = self.shape.row_and_col(self.blank);
        write!(
            f,
            "{} {kind} for goals with the blank in row {}, column {}",
            self.shape,
            row + 1,
            col + 1
        )
    }
}

/// Why some bytes are not a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("this is not a table file")]
    Foreign,
    #[error("the table has format version {0}, but this release reads version {VERSION}")]
    Version(u32),
    #[error("the table is truncated: it has {found} bytes of {expected}")]
    Truncated { found: usize, expected: u64 },
    #[error("the table has been altered: its length or checksum is wrong")]
    Altered,
    #[error("the table has a right checksum but wrong contents")]
    Wrong,
}

#[derive(Serialize, Deserialize)]
struct Header {
    magic: [u8; 8],
    version: u32,
    rows: u8,
    cols: u8,
    blank: u8,
    kind: u8,
    entries_len: u64,
    checksum: u32,
}

fn encoding() -> impl bincode::config::Config {
    bincode::config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<HEADER_LEN>()
}

/// The CRC-32 of a whole file but the checksum field.
pub fn checksum(file: &[u8]) -> u32 {
    /// Starting threads costs more than it saves on anything smaller.
    const CHUNK: usize = 4 << 20;
    let hash = |bytes: &[u8]| {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(bytes);
        hasher
    };
    let (mut whole, entries) = (hash(&file[..CHECKSUM_AT]), &file[HEADER_LEN..]);
    if entries.len() <= CHUNK {
        whole.update(entries);
    } else {
        let parts: Vec<_> = entries.par_chunks(CHUNK).map(hash).collect();
        parts.iter().for_each(|part| whole.combine(part));
    }
    whole.finalize()
}

/// Makes a file, whose zeroed entries `fill` writes in place.
pub fn write(key: Key, entries_len: usize, fill: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut file = vec![0; HEADER_LEN + entries_len];
    fill(&mut file[HEADER_LEN..]);
    let header = Header {
        magic: MAGIC,
        version: VERSION,
        rows: key.shape.rows() as u8,
        cols: key.shape.cols() as u8,
        blank: key.blank as u8,
        kind: key.kind as u8,
        entries_len: entries_len as u64,
        checksum: 0,
    };
    bincode::serde::encode_into_slice(header, &mut file, encoding()).expect("the header fits");
    let checksum = checksum(&file);
    file[CHECKSUM_AT..HEADER_LEN].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// Verifies a file, and says which table it holds.
pub fn read(file: &[u8]) -> Result<Key, Damage> {
    if !file.starts_with(&MAGIC[..file.len().min(MAGIC.len())]) {
        return Err(Damage::Foreign);
    }
    let truncated = |expected| Damage::Truncated { found: file.len(), expected };
    let (header, _): (Header, _) = bincode::serde::decode_from_slice(file, encoding())
        .map_err(|_| truncated(HEADER_LEN as u64))?;
    if header.version != VERSION {
        return Err(Damage::Version(header.version));
    }
    let expected = header.entries_len.saturating_add(HEADER_LEN as u64);
    if (file.len() as u64) < expected {
        return Err(truncated(expected));
    }
    if file.len() as u64 > expected || checksum(file) != header.checksum {
        return Err(Damage::Altered);
    }
    let kinds = [Kind::Full, Kind::SmallPatterns, Kind::LargePatterns];
    let kind = *kinds.get(usize::from(header.kind)).ok_or(Damage::Wrong)?;
    let shape = Shape::new(header.rows.into(), header.cols.into()).map_err(|_| Damage::Wrong)?;
    let blank =
        Some(header.blank.into()).filter(|&cell| cell < shape.cells()).ok_or(Damage::Wrong)?;
    Ok(Key { shape, blank, kind })
}
