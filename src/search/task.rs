//! The input of a search (`Task`), and the types with which it steps from a board to its children.

use super::memory::Memory;
use crate::puzzle::{Board, Cost, Move, MoveOrder, Packed, Shape};
use std::hash::Hash;

/// A board as a search stores it: one `u64` for up to 16 cells, and otherwise a fixed-size array.
///
/// Neither form allocates, so a search that holds millions of boards frees them all at once.
pub trait Cells: Clone + Eq + Hash + Send + Sync {
    /// The maximum number of cells that this type holds.
    const CAPACITY: usize;

    fn from_board(board: &Board) -> Self;
    /// Returns the tile in a cell, or 0 for the blank.
    fn tile(&self, cell: usize) -> u8;
    /// Makes a move in place.
    fn apply(&mut self, slide: Slide);
    /// Returns the board packed in one `u64`, or `None` if this type is an array.
    fn packed(&self) -> Option<Packed>;

    /// Converts the cells back to a `Board`.
    fn board(&self, shape: Shape) -> Board {
        Board::from_permutation(shape, (0..shape.cells()).map(|cell| self.tile(cell)))
    }
}

impl Cells for Packed {
    const CAPACITY: usize = Packed::MAX_CELLS;

    fn from_board(board: &Board) -> Self {
        board.into()
    }

    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        Packed::tile(*self, cell)
    }

    #[inline]
    fn apply(&mut self, slide: Slide) {
        *self = self.slid(slide.from.into(), slide.to.into());
    }

    #[inline]
    fn packed(&self) -> Option<Packed> {
        Some(*self)
    }
}

impl<const N: usize> Cells for [u8; N] {
    const CAPACITY: usize = N;

    fn from_board(board: &Board) -> Self {
        std::array::from_fn(|cell| board.cells().get(cell).copied().unwrap_or(0))
    }

    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        self[cell]
    }

    #[inline]
    fn apply(&mut self, slide: Slide) {
        self.swap(slide.from.into(), slide.to.into());
    }

    fn packed(&self) -> Option<Packed> {
        None
    }
}

/// One move, with the two cells that it changes.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Slide {
    /// The direction in which the blank moves.
    pub step: Move,
    /// The cell that the tile leaves, which is where the blank ends up.
    pub from: u8,
    /// The cell that the tile enters, which is where the blank was.
    pub to: u8,
}

impl Slide {
    /// A placeholder for the unused elements of a list of slides.
    const NONE: Self = Self { step: Move::Up, from: 0, to: 0 };

    /// Returns the slide that reverses this one.
    pub fn undone(self) -> Self {
        Self { step: self.step.opposite(), from: self.to, to: self.from }
    }
}

/// The state at the end of a path: the blank's cell, the last move, and the number of moves.
///
/// The three are packed in one `u64`, so that they are always stored together. Loading a whole
/// struct just after storing its fields one by one would stall the processor.
///
/// ```text
/// bits 32-63   the number of moves
/// bits  3-10   the blank's cell
/// bits  0-2    the last move, or NO_MOVE
/// ```
#[derive(Clone, Copy)]
pub struct PathEnd(u64);

impl PathEnd {
    /// The code for the last move of an empty path. The real moves are 0 to 3.
    const NO_MOVE: u64 = 4;

    pub fn blank(self) -> usize {
        usize::from((self.0 >> 3) as u8)
    }

    /// Returns the path's last move, or `None` if the path is empty.
    pub fn last(self) -> Option<Move> {
        Move::ALL.get(self.0 as usize & 7).copied()
    }

    /// Returns the number of moves from the start, `g`.
    pub fn depth(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Returns the end of the path that is one slide longer.
    #[inline]
    pub fn after(self, slide: Slide) -> Self {
        Self(u64::from(self.depth() + 1) << 32 | u64::from(slide.from) << 3 | slide.step as u64)
    }
}

/// A board in a search, with the depth and the last move of the path that reached it.
#[derive(Clone)]
pub struct Node<C> {
    pub cells: C,
    pub end: PathEnd,
}

impl<C: Cells> Node<C> {
    /// Makes the node at which a search begins, with depth 0 and no last move.
    fn root(board: &Board) -> Self {
        Self {
            cells: C::from_board(board),
            end: PathEnd((board.blank() as u64) << 3 | PathEnd::NO_MOVE),
        }
    }

    #[inline]
    pub fn child(&self, slide: Slide) -> Self {
        let mut cells = self.cells.clone();
        cells.apply(slide);
        Self { cells, end: self.end.after(slide) }
    }
}

/// A node in a block, which is a list of boards at one depth that are expanded together (see
/// `blocks.rs`).
#[derive(Clone)]
pub struct BlockNode<C, M> {
    pub node: Node<C>,
    /// The heuristic's state for this board, from which it computes the children's estimates.
    pub memo: M,
    /// The index of this node's parent in the block that was expanded to make it.
    pub parent: u32,
}

/// A child that is described by its parent and a move. Its board is built later, and perhaps only
/// if its estimate is low enough.
#[derive(Clone, Copy)]
pub struct PendingChild {
    /// The index of the parent in its block.
    pub parent: u32,
    pub slide: Slide,
}

impl PendingChild {
    /// Lists the children of every board in `block`, by parent and then in the order in which the
    /// task tries moves.
    pub fn all<C: Cells, M>(task: &Task<C>, block: &[BlockNode<C, M>]) -> Vec<Self> {
        let none = Self { parent: 0, slide: Slide::NONE };
        let mut children = vec![none; 3 * block.len() + 4];
        let mut len = 0;
        for (entry, parent) in block.iter().zip(0..) {
            // Always write four children, but advance only past the real ones. This avoids a
            // branch.
            let SlideList { slides, count } = task.slide_list(entry.node.end);
            children[len..len + 4].copy_from_slice(&slides.map(|slide| Self { parent, slide }));
            len += count;
        }
        children.truncate(len);
        children
    }

    /// Turns `copy`, a copy of the parent, into this child. The caller must update `copy.memo`,
    /// which still holds the heuristic's state for the parent.
    #[inline]
    pub fn make<C: Cells, M>(self, copy: &mut BlockNode<C, M>) {
        copy.node.cells.apply(self.slide);
        (copy.node.end, copy.parent) = (copy.node.end.after(self.slide), self.parent);
    }
}

/// The moves that can be made from one node. Only the first `count` slides are real.
#[derive(Clone, Copy)]
struct SlideList {
    slides: [Slide; 4],
    count: usize,
}

/// The input of one search: a start, a goal that it can reach, and the bounds on moves and memory.
pub struct Task<C> {
    pub shape: Shape,
    pub start: Node<C>,
    pub goal: Node<C>,
    /// The length of the longest solution to look for, or `u32::MAX` for any.
    pub max_moves: u32,
    /// What a move costs, for the algorithms that weigh costs.
    pub cost: Cost,
    /// The allowance from which the search allocates the boards that it stores.
    pub memory: Memory,
    /// The moves to try, indexed by the blank's cell and then by the last move (0 to 3, or
    /// `PathEnd::NO_MOVE`). There are 8 lists a cell so that a 3-bit index needs no bounds check.
    slide_lists: Vec<[SlideList; 8]>,
}

impl<C: Cells> Task<C> {
    /// Makes a task whose searches try moves in `order`, and may store up to `memory` bytes.
    pub fn new(
        start: &Board,
        goal: &Board,
        order: MoveOrder,
        max_moves: u32,
        cost: Cost,
        memory: usize,
    ) -> Self {
        let shape = start.shape();
        let lists_for = |blank: usize| {
            let mut by_last = [SlideList { slides: [Slide::NONE; 4], count: 0 }; 8];
            for step in order.0 {
                let Some(next) = shape.neighbour(blank, step) else { continue };
                for (last, list) in by_last[..=PathEnd::NO_MOVE as usize].iter_mut().enumerate() {
                    list.slides[list.count % 4] = Slide { step, from: next as u8, to: blank as u8 };
                    // A slide that undoes the last move is written but not counted, so it is never
                    // tried.
                    list.count += usize::from(step.opposite() as usize != last);
                }
            }
            by_last
        };
        Self {
            shape,
            start: Node::root(start),
            goal: Node::root(goal),
            max_moves,
            cost,
            memory: Memory::new(memory),
            slide_lists: (0..shape.cells()).map(lists_for).collect(),
        }
    }

    /// Returns the moves that can extend a path, in the order in which they are tried. The move
    /// that would undo the last one is left out.
    #[inline]
    pub fn slides(&self, end: PathEnd) -> &[Slide] {
        let list = self.slide_list(end);
        &list.slides[..list.count]
    }

    #[inline]
    fn slide_list(&self, end: PathEnd) -> &SlideList {
        &self.slide_lists[end.blank()][end.0 as usize & 7]
    }

    #[inline]
    pub fn is_goal(&self, cells: &C) -> bool {
        *cells == self.goal.cells
    }
}
