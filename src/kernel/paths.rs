//! Every solution to some goals, ready-made, so that a query is one load.
//!
//! A path has two bits for each move, with the first in the lowest, and then a 1. It takes one
//! word on 3x3, where no solution has more than 31 moves, and two on 2x4 and 2x5.

use super::lanes::{LANES, MOST_CELLS};
use super::solutions::{Blanks, Places, Solutions, blanks};
use super::walk::{Moves, Tables, best_moves};
use crate::puzzle::{Shape, rank};
use crate::table::file::Damage;
use crate::table::full::Entries;
use std::borrow::Cow;

/// The path of no moves.
const EMPTY: u8 = 1;

/// Which boards' paths are kept.
#[derive(Clone)]
pub struct Scope {
    pub shape: Shape,
    /// The cells of the goals' blanks.
    pub homes: std::ops::Range<u8>,
    /// Only those whose blank is an odd number of steps from cell 0. Any move from another cell leads
    /// there, so this halves the memory for one step of a walk. It is for paths of one word.
    pub is_half: bool,
}

impl Scope {
    fn words_per_path(&self) -> usize {
        if matches!(self.shape.cells(), 4 | 6 | 9) { 1 } else { 2 }
    }

    /// A section is the solvable boards that share their blanks.
    fn section_len(&self) -> usize {
        rank::factorial(self.shape.cells() - 1) as usize / 2
    }

    fn sections(&self) -> impl Iterator<Item = Blanks> {
        let is_kept = |&cell: &usize| !self.is_half || self.shape.distance(0, cell) % 2 == 1;
        let cells = (0..self.shape.cells()).filter(is_kept);
        self.homes
            .clone()
            .flat_map(move |home| cells.clone().map(move |cell| blanks(home, cell as u8)))
    }

    pub fn paths(&self) -> usize {
        self.sections().count() * self.section_len()
    }

    pub fn bytes(&self) -> usize {
        8 * self.words_per_path() * (1 + self.paths())
    }
}

pub struct Paths {
    scope: Scope,
    /// The empty path, and then each section by half rank. They are little-endian, so that the build
    /// can make them for any processor.
    pub words: Cow<'static, [[u8; 8]]>,
    /// Where each section starts, by its [`Blanks`]; 0 for one that is not kept.
    starts: [u32; 256],
}

/// A board's rank and its path, in 20 bytes.
#[derive(Clone, Copy, Default)]
struct Node(u32, [u8; 16]);

/// The boards at one distance from a goal, in the order of their blank's cell.
struct Layer {
    nodes: Vec<Node>,
    starts: [usize; MOST_CELLS + 1],
}

impl Layer {
    fn at(&self, cell: usize) -> &[Node] {
        &self.nodes[self.starts[cell]..self.starts[cell + 1]]
    }

    /// Becomes the layer after `parents`.
    ///
    /// A board's parent is where its first best move leads, and its path is that move and then the
    /// parent's path. So this tries every board one move out, and keeps those whose first best move
    /// comes straight back.
    fn grow(&mut self, parents: &Self, shape: Shape, moves: &Moves, table: Entries) {
        let mut count = 0;
        for cell in 0..shape.cells() {
            for (back, from) in shape.neighbours(cell) {
                let leads_back: [bool; 16] =
                    std::array::from_fn(|set| set > 0 && moves.first(set as u8) == back as u8);
                let reorder = moves.reorder(from, back.opposite());
                self.nodes
                    .resize(self.nodes.len().max(count + parents.at(from).len()), Node::default());
                let children = &mut self.nodes[..];
                for &Node(rank, path) in parents.at(from) {
                    let rank = reorder.apply(rank);
                    children[count] =
                        Node(rank, (u128::from_le_bytes(path) << 2 | back as u128).to_le_bytes());
                    // Keeping a child by counting it avoids a branch that cannot be predicted.
                    count += usize::from(
                        leads_back[usize::from(table.nearer(cell, rank as usize / 2).0)],
                    );
                }
            }
            self.starts[cell + 1] = count;
        }
    }
}

impl Paths {
    /// From the words of paths that had this scope.
    pub fn of_words(scope: Scope, words: Cow<'static, [[u8; 8]]>) -> Self {
        let mut starts = [0; 256];
        for (blanks, start) in scope.sections().zip((1..).step_by(scope.section_len())) {
            starts[usize::from(blanks)] = start;
        }
        Self { scope, words, starts }
    }

    /// Grows the tree of first shortest solutions outwards from each goal.
    pub fn derive(scope: Scope, moves: &Moves, tables: &Tables) -> Result<Self, Damage> {
        let (shape, mut words) = (scope.shape, bytemuck::zeroed_vec(scope.bytes() / 8));
        words[0] = u64::from(EMPTY).to_le_bytes();
        let mut paths = Self::of_words(scope.clone(), words.into());
        let new_layer =
            || Layer { nodes: Vec::with_capacity(2 * scope.section_len()), starts: [0; _] };
        let (mut layer, mut further) = (new_layer(), new_layer());
        for home in scope.homes.clone() {
            let (table, mut found) = (tables[usize::from(home)], 0);
            layer.nodes.clear();
            layer.nodes.push(Node(0, u128::from(EMPTY).to_le_bytes()));
            layer.starts = std::array::from_fn(|cell| usize::from(cell > home.into()));
            for _ in 0..32 * scope.words_per_path() {
                for cell in 0..shape.cells() {
                    found += paths.keep(blanks(home, cell as u8), layer.at(cell));
                }
                further.grow(&layer, shape, moves, table);
                std::mem::swap(&mut layer, &mut further);
            }
            let is_whole = found == shape.cells() * scope.section_len()
                && table.nearer(home.into(), 0).is_empty();
            is_whole.then_some(()).ok_or(Damage::Wrong)?;
        }
        Ok(paths)
    }

    /// Returns how many nodes there are.
    fn keep(&mut self, blanks: Blanks, nodes: &[Node]) -> usize {
        let (start, words) = (self.starts[usize::from(blanks)] as usize, self.words.to_mut());
        let is_wide = self.scope.words_per_path() == 2;
        for &Node(rank, path) in nodes.iter().filter(|_| start > 0) {
            let (index, path): (_, [[u8; 8]; 2]) =
                (start + rank as usize / 2, bytemuck::cast(path));
            if is_wide { words.as_chunks_mut().0[index] = path } else { words[index] = path[0] }
        }
        nodes.len()
    }

    /// Finds the first shortest solutions. `walk` is called only if the scope is a half.
    #[inline(always)]
    pub fn look_up<'a>(
        &self,
        places: &Places,
        solutions: &mut Solutions,
        walk: impl FnOnce() -> (&'a Moves, Tables<'a>),
    ) {
        let count = places.count.min(LANES);
        if !self.scope.is_half {
            self.load(&places.blanks, &places.ranks, count, solutions);
            return solutions.mark_unsolvable(places);
        }
        let ((moves, tables), mut blanks, mut ranks) = (walk(), places.blanks, places.ranks);
        let (sets, mut firsts) = (best_moves(&tables, &blanks[..count], &ranks), [(0, 0); LANES]);
        for lane in 0..count {
            let step = moves.first(sets[lane]);
            let is_taken = (self.starts[usize::from(blanks[lane])] == 0) & (sets[lane] != 0);
            let (here, next) =
                ((blanks[lane], ranks[lane]), moves.after(blanks[lane], ranks[lane], step));
            (blanks[lane], ranks[lane]) = std::hint::select_unpredictable(is_taken, next, here);
            firsts[lane] = (u8::from(is_taken), step * u8::from(is_taken));
        }
        self.load(&blanks, &ranks, count, solutions);
        for (lane, &(steps, step)) in firsts[..count].iter().enumerate() {
            solutions.words[0][lane] = solutions.words[0][lane] << (2 * steps) | u64::from(step);
            solutions.lens[lane] += steps;
        }
        solutions.mark_unsolvable(places);
    }

    /// Calls `visit` with the words, and the index in them of each of these places' paths.
    /// A board that a half leaves out gets an index of no use, since finding its own takes a step.
    #[inline(always)]
    pub fn foresee(&self, places: &Places, visit: impl Fn(&[[u8; 8]], usize)) {
        let (words, shift) = (&*self.words, self.scope.words_per_path() - 1);
        for index in self.indices(&places.blanks, &places.ranks) {
            visit(words, (index << shift) as usize);
        }
    }

    #[inline(always)]
    fn indices(&self, blanks: &[Blanks; LANES], ranks: &[u32; LANES]) -> [u32; LANES] {
        let mut indices = [0; LANES];
        for lane in 0..LANES {
            indices[lane] = self.starts[usize::from(blanks[lane])] + ranks[lane] / 2;
        }
        indices
    }

    /// The loops that load hold little else, so that many cache misses overlap.
    #[inline(always)]
    fn load(
        &self,
        blanks: &[Blanks; LANES],
        ranks: &[u32; LANES],
        count: usize,
        solutions: &mut Solutions,
    ) {
        let (words, indices) = (&*self.words, self.indices(blanks, ranks));
        let Solutions { lens, words: [low, high, ..], .. } = solutions;
        if self.scope.words_per_path() == 1 {
            for lane in 0..count {
                low[lane] = u64::from_le_bytes(words[indices[lane] as usize]);
                lens[lane] = (63 ^ low[lane].leading_zeros() as u8) / 2;
            }
            return;
        }
        for lane in 0..count {
            [low[lane], high[lane]] =
                words.as_chunks().0[indices[lane] as usize].map(u64::from_le_bytes);
        }
        for lane in 0..count {
            lens[lane] = (127
                ^ (u128::from(high[lane]) << 64 | u128::from(low[lane])).leading_zeros() as u8)
                / 2;
        }
    }
}
