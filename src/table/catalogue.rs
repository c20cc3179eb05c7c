//! Which tables there are, and how each is made.

use super::bfs::{Built, Progress};
use super::{Key, Kind, full, patterns};
use crate::puzzle::{Board, Symmetry, rank};

/// The table of one kind that serves a goal, if there can be one.
pub fn key(goal: &Board, kind: Kind) -> Option<Key> {
    let (shape, blank) = (goal.shape(), goal.blank());
    if kind == Kind::Full {
        return (shape.cells() <= full::MOST_CELLS).then_some(Key { shape, blank, kind });
    }
    let symmetry =
        *Symmetry::canonical(goal).first().filter(|_| shape.cells() <= patterns::MOST_CELLS)?;
    Some(Key { shape: symmetry.shape(), blank: symmetry.cell(blank), kind })
}

pub fn best_key(goal: &Board) -> Option<Key> {
    key(goal, Kind::Full).or_else(|| key(goal, Kind::LargePatterns))
}

pub fn build(key: Key, progress: Progress) -> Built {
    match key.kind {
        Kind::Full => full::build(key.shape, key.blank, progress),
        Kind::SmallPatterns | Kind::LargePatterns => patterns::build(key, progress),
    }
}

pub struct Size {
    pub entries: u64,
    pub bytes: usize,
}

/// The size of a table's entries, or `None` if there is no such table.
pub fn size(key: Key) -> Option<Size> {
    let cells = key.shape.cells();
    if key.kind == Kind::Full {
        return (cells <= full::MOST_CELLS).then(|| Size {
            entries: rank::factorial(cells) / 2,
            bytes: cells * full::block_len(key.shape),
        });
    }
    let (_, groups) = patterns::plan(key)?;
    Some(Size {
        entries: groups.iter().map(patterns::Group::entry_count).sum(),
        bytes: groups.last()?.bytes().end,
    })
}
