//! Cases in the form that the kernels take: in blocks, with a column for each cell.

use super::plan::Plan;
use crate::kernel::{Block, Column, Goals, LANES, Places, Scratch, Solutions, Step};
use crate::puzzle::Grid;
use crate::solver::SolveError;
use crate::text::Case;
use std::ops::Range;
use std::sync::Arc;

/// Cases that follow each other in the input.
pub struct Cases {
    pub plan: Arc<Plan>,
    pub first: u64,
    pub count: usize,
    /// For each block, those of the starts and then of any goals.
    columns: Vec<Column>,
    /// Those that came from the reader.
    #[cfg(test)]
    pub pushed: usize,
}

impl Cases {
    /// Columns past those of `count` cases are dropped.
    pub fn new(plan: Arc<Plan>, first: u64, count: usize, columns: Vec<Column>) -> Self {
        let mut cases = Self {
            plan,
            first,
            count,
            columns,
            #[cfg(test)]
            pushed: 0,
        };
        cases.columns.truncate(cases.blocks() * cases.width());
        cases
    }

    fn blocks(&self) -> usize {
        self.count.div_ceil(LANES)
    }

    fn width(&self) -> usize {
        self.plan.shape.cells() * if self.plan.goal.is_some() { 1 } else { 2 }
    }

    /// The case comes next, and fits the plan.
    pub fn push(&mut self, case: &Case) {
        let (from, lane) = (self.count / LANES * self.width(), self.count % LANES);
        self.columns.resize(from + self.width(), [0; LANES]);
        let tiles = case.start.cells().iter().chain(case.goal.cells());
        self.columns[from..]
            .iter_mut()
            .zip(tiles)
            .for_each(|(cell, &tile)| cell[lane] = tile as u8);
        self.count += 1;
        #[cfg(test)]
        {
            self.pushed += 1;
        }
    }

    /// Takes off the cases after so many blocks, if there are any.
    pub fn split_off(&mut self, blocks: usize) -> Option<Self> {
        let count = self.count.checked_sub(blocks * LANES).filter(|&count| count > 0)?;
        self.count -= count;
        let columns = self.columns.split_off(blocks * self.width());
        Some(Self::new(self.plan.clone(), self.first + self.count as u64, count, columns))
    }

    /// Solves each block in turn.
    pub fn solve<E: From<SolveError>>(
        &self,
        mut visit: impl FnMut(Solved) -> Result<(), E>,
    ) -> Result<(), E> {
        let (plan, mut solutions, mut scratch) = (&*self.plan, Solutions::new(), Scratch::new());
        let Plan { kernels, shape, .. } = *plan;
        let boards = |nth: usize| {
            let columns = &self.columns[nth * self.width()..][..self.width()];
            let (starts, own_goals) = columns.split_at(shape.cells());
            (starts, plan.goal.as_ref().map_or(Goals::Own(own_goals), Goals::Shared))
        };
        // A block is placed one turn early, so that its paths load while the one before is written.
        let prepare = |nth: usize, places: &mut Places| {
            if nth < self.blocks() {
                let (starts, goals) = boards(nth);
                kernels.place(shape, starts, goals, LANES.min(self.count - nth * LANES), places);
                plan.lookup.as_ref().inspect(|lookup| lookup.prefetch(kernels, places));
            }
        };
        let (mut places, mut next) = (&mut Places::new(), &mut Places::new());
        prepare(0, next);
        for nth in 0..self.blocks() {
            (places, next) = (next, places);
            prepare(nth + 1, next);
            let (starts, goals) = boards(nth);
            match &plan.lookup {
                Some(lookup) => {
                    lookup
                        .solve(kernels, plan.solver.scheduler(), places, &mut solutions)
                        .map_err(SolveError::from)?;
                    if plan.stencil.has_step(|step| matches!(step, Step::Best(_))) {
                        solutions.best = lookup.best_moves(places);
                    }
                    if plan.stencil.has_step(|step| matches!(step, Step::Tiles(..))) {
                        kernels.find_tiles(shape, starts, places, &mut solutions);
                    }
                }
                None => {
                    solutions.lens = [0; LANES];
                    solutions.mark_unsolvable(places);
                }
            }
            let (first_case, lanes, goals) =
                (self.first + (nth * LANES) as u64, 0..places.count, goals.cells());
            let block = Block {
                first_case,
                lanes,
                shape,
                starts,
                goals,
                blanks: &places.blanks,
                solutions: &solutions,
            };
            visit(Solved { plan, block, scratch: &mut scratch })?;
        }
        Ok(())
    }
}

/// A block of cases with their solutions.
pub struct Solved<'a> {
    plan: &'a Plan,
    pub block: Block<'a>,
    scratch: &'a mut Scratch,
}

impl Solved<'_> {
    pub fn lanes(&self) -> Range<usize> {
        self.block.lanes.clone()
    }

    /// Appends some of the answers. Returns where the last moves begin that are bare letters.
    pub fn write(&mut self, lanes: Range<usize>, out: &mut Vec<u8>) -> usize {
        self.plan.kernels.write(
            &self.plan.stencil,
            &Block { lanes, ..self.block },
            self.scratch,
            out,
        )
    }

    pub fn case(&self, lane: usize) -> Case {
        let Block { first_case, shape, starts, goals, .. } = self.block;
        let grid = |cells: &[Column]| {
            Grid::from_permutation(shape.into(), cells.iter().map(|cell| cell[lane].into()))
        };
        Case { number: first_case + lane as u64, start: grid(starts), goal: grid(goals) }
    }
}
