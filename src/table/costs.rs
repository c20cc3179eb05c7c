//! The table of least costs, for moves that cost the number of their tile.
//!
//! Renaming tiles would change their costs, so a table serves only the goal that it was built for.
//! It is never saved, since 3x3 takes about 10 ms to build, and 2x5 a fifth of a second.

use super::{TableError, ensure_memory};
use crate::puzzle::{Board, Move, MoveOrder, Packed, rank};

/// One more than the greatest cost of a move, on a board that is small enough for a table.
const BUCKETS: usize = Packed::MAX_CELLS;

/// The least cost from each solvable board to one goal.
pub struct CostTable {
    goal: Board,
    /// For each cell and each move in the order `udlr`, the cell that the blank goes to, if any.
    neighbours: Vec<[Option<usize>; 4]>,
    /// The costs, at the positions that `index` gives.
    costs: Vec<u16>,
}

impl CostTable {
    /// Builds the table by Dijkstra's algorithm from the goal, which must have at most 10 cells. A
    /// move and its reverse slide the same tile, so the cost from the goal is also the cost to it.
    ///
    /// Costs are small whole numbers, so the queue is a ring with a bucket for each (Dial, 1969).
    pub fn build(goal: &Board) -> Result<Self, TableError> {
        let shape = goal.shape();
        let boards = rank::factorial(shape.cells()) as usize / 2;
        // The queue takes less than the table does.
        ensure_memory(2 * boards * size_of::<u16>())?;
        let around = |cell| Move::ALL.map(|step| shape.neighbour(cell, step));
        let neighbours = (0..shape.cells()).map(around).collect();
        let mut table = Self { goal: goal.clone(), neighbours, costs: vec![u16::MAX; boards] };

        let mut buckets: [Vec<(Packed, usize, usize)>; BUCKETS] = Default::default();
        let root = table.index(goal.into(), goal.blank());
        table.costs[root] = 0;
        buckets[0].push((goal.into(), goal.blank(), root));
        let mut cost = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some((board, blank, index)) = buckets[usize::from(cost) % BUCKETS].pop() {
                // A board is queued again for each cheaper path, and only its last entry counts.
                if table.costs[index] < cost {
                    continue;
                }
                for from in table.neighbours[blank].into_iter().flatten() {
                    let next = board.slid(from, blank);
                    let index = table.index(next, from);
                    let cost = cost + u16::from(board.tile(from));
                    if cost < table.costs[index] {
                        table.costs[index] = cost;
                        buckets[usize::from(cost) % BUCKETS].push((next, from, index));
                    }
                }
            }
            cost += 1;
        }
        Ok(table)
    }

    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Returns a solvable board's position in the table.
    fn index(&self, board: Packed, blank: usize) -> usize {
        let cells = self.neighbours.len();
        board.half_rank(blank, cells) * cells + blank
    }

    /// Returns a cheapest solution of a solvable board. Of several, it returns the first in
    /// dictionary order, where the moves are ordered as in `order`.
    pub fn walk(&self, start: &Board, order: MoveOrder) -> Vec<Move> {
        let mut board = Packed::from(start);
        let mut blank = start.blank();
        let mut left = self.costs[self.index(board, blank)];
        let mut moves = Vec::with_capacity(32);
        while left > 0 {
            let if_best = |step: Move| {
                let from = self.neighbours[blank][step as usize]?;
                let next = board.slid(from, blank);
                let rest = self.costs[self.index(next, from)];
                (rest + u16::from(board.tile(from)) == left).then_some((step, next, from, rest))
            };
            let step;
            (step, board, blank, left) =
                order.0.into_iter().find_map(if_best).expect("some move begins a cheapest path");
            moves.push(step);
        }
        moves
    }
}
