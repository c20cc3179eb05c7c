//! Takes cases from text for as long as they fit some layouts.

use super::Kernels;
use super::lanes::{Column, LANES};
use super::layout::{Layout, Workspace};

/// After so many cases of one layout in a row, it is likely to fit a whole block.
const STREAK: usize = 24;

/// Cases that were taken. Keep it for the next scan, since it remembers how the last one went.
#[derive(Default)]
pub struct Scan {
    /// For each block, a column for each cell.
    pub cells: Vec<Column>,
    /// Where each case ends.
    pub ends: Vec<u32>,
    /// The layout of the last case.
    last: usize,
    /// How many more must be taken singly, with that layout, before a block is tried.
    singles_due: usize,
    workspace: Option<Box<Workspace>>,
    /// The cases that were taken a block at a time.
    #[cfg(test)]
    pub in_blocks: usize,
}

impl Kernels {
    /// Takes up to `most` cases from the start of `text`, and leaves at least its last 16 bytes. There
    /// must be a layout, and all must have the same width.
    pub fn scan(self, layouts: &[Layout], text: &[u8], most: usize, scan: &mut Scan) {
        self.run(
            #[inline(always)]
            |kernels| scan.fill(kernels, layouts, text, most),
        )
    }
}

impl Scan {
    #[inline(always)]
    fn fill(&mut self, kernels: Kernels, layouts: &[Layout], text: &[u8], most: usize) {
        let (width, mut at) = (layouts[0].width, 0);
        self.last = self.last.min(layouts.len() - 1);
        self.cells.clear();
        self.ends.clear();
        while self.ends.len() < most {
            let (first, lane) = (self.ends.len() / LANES * width, self.ends.len() % LANES);
            if self.ends.len() == LANES {
                // Growing by steps would copy the columns, and touch twice the memory.
                self.cells.reserve_exact(width * most.div_ceil(LANES).min(text.len() / at));
            }
            self.cells.resize(first + width, [0; LANES]);
            let cells = &mut self.cells[first..];
            if lane == 0 && self.singles_due == 0 {
                let workspace = self.workspace.get_or_insert_default();
                let ends = layouts[self.last].take_block(kernels, text, at, cells, workspace);
                self.ends.extend(ends);
                #[cfg(test)]
                {
                    self.in_blocks += ends.len();
                }
                if let Some(&end) = ends.last() {
                    at = end as usize;
                    continue;
                }
            }
            let mut order = (self.last..layouts.len()).chain(0..self.last);
            let Some((nth, end)) =
                order.find_map(|nth| Some((nth, layouts[nth].take_one(text, at, cells, lane)?)))
            else {
                // Near its end, the text has more likely run out than changed.
                if text.len() - at > 1024 {
                    self.singles_due = STREAK.saturating_sub(self.ends.len()).max(self.singles_due);
                }
                break;
            };
            self.singles_due =
                if nth == self.last { self.singles_due.saturating_sub(1) } else { STREAK };
            (self.last, at) = (nth, end);
            self.ends.push(end as u32);
        }
        self.ends.truncate(most);
    }
}
