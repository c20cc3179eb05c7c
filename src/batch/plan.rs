//! Decides which cases the kernels (loops over blocks of 128 cases) answer, and prepares what the
//! kernels need for them.

use super::stencil::stencil;
use crate::kernel::{Kernels, MAX_KERNEL_CELLS, SharedGoal, Stencil};
use crate::puzzle::{Cost, Grid, Shape, Size};
use crate::search::Options;
use crate::solver::{Lookup, Route, Solver, Store, WarmUp};
use crate::text::{Case, Style, Syntax};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The settings for answering cases in blocks of 128, with the vectorised loops of [`Kernels`].
#[derive(Clone, Copy)]
pub struct FastPath {
    pub kernels: Kernels,
    /// How many of an input's first cases are answered one at a time. Preparing for blocks costs
    /// more than it saves on only a few cases.
    pub after: u64,
}

impl FastPath {
    pub fn new() -> Self {
        Self { kernels: Kernels::detect(), after: 8 }
    }
}

/// Everything that is needed to answer blocks of cases of one shape, with either one shared goal or
/// a goal for each case.
pub struct Plan {
    pub kernels: Kernels,
    pub solver: Solver,
    pub shape: Shape,
    /// The goal that all the cases share. `None` if each case has its own.
    pub goal: Option<SharedGoal>,
    /// The tables that solve the cases. `None` if parity alone answers them.
    pub lookup: Option<Arc<Lookup>>,
    pub stencil: Stencil,
    /// How much one case counts towards filling a batch. It is roughly the bytes of an answer, but
    /// at least 32, because short answers take time too.
    pub weight: usize,
}

impl Plan {
    /// Returns the number of cells stored for each case: the start's, plus the goal's if the case
    /// has its own goal.
    pub fn width(&self) -> usize {
        self.shape.cells() * if self.goal.is_some() { 1 } else { 2 }
    }
}

/// Returns `size` as a shape if the kernels can handle it. They cannot handle more than 16 cells,
/// or a single row or column.
pub fn kernel_shape(size: Size) -> Option<Shape> {
    size.shape().ok().filter(|shape| shape.cells() <= MAX_KERNEL_CELLS)
}

/// Decides which cases of one input can be answered in blocks, and makes and caches their
/// [`Plan`]s.
pub struct Planner<'a> {
    pub fast_path: FastPath,
    /// Counts the first `fast_path.after` cases, which are answered one at a time.
    warm_up: WarmUp,
    solver: &'a Solver,
    options: &'a Options,
    pub syntax: &'a Syntax,
    style: &'a Style,
    /// A cache of the problem's goal for each size. `None` if the problem has no shared goal.
    goals: FxHashMap<Size, Option<Grid>>,
    /// A cache of plans by size. The flag is true for cases with the problem's goal, and false for
    /// cases with their own goals. `None` records that the kernels cannot answer such cases.
    plans: FxHashMap<(Size, bool), Option<Arc<Plan>>>,
}

impl<'a> Planner<'a> {
    pub fn new(
        fast_path: FastPath,
        solver: &'a Solver,
        options: &'a Options,
        syntax: &'a Syntax,
        style: &'a Style,
    ) -> Self {
        let (goals, plans) = Default::default();
        let warm_up = WarmUp::new(fast_path.after);
        Self { fast_path, warm_up, solver, options, syntax, style, goals, plans }
    }

    /// Returns the [`Plan`] for answering `case` in a block with others like it, or `None` if the
    /// case must be answered alone.
    pub fn plan_for(&mut self, case: &Case) -> Option<&Arc<Plan>> {
        let size = case.start.size();
        if self.warm_up.try_spend(1) || kernel_shape(size).is_none() || case.start.is_variant() {
            return None;
        }
        let is_problem_goal = self.is_problem_goal(&case.goal);
        self.cached_plan(size, is_problem_goal.then_some(&case.goal))
    }

    /// Returns the plan for cases of `size` that share `goal`, or that each have their own goal if
    /// `goal` is `None`. Returns `None` if the kernels cannot answer such cases.
    pub fn plan(&mut self, size: Size, goal: Option<&Grid>) -> Option<Arc<Plan>> {
        // An input can name any number of goals besides the problem's, so their plans are not
        // cached.
        let is_cached = goal.is_none_or(|goal| self.is_problem_goal(goal));
        if is_cached { self.cached_plan(size, goal).cloned() } else { self.new_plan(size, goal) }
    }

    /// Whether `goal` is the goal that the problem sets for boards of its size.
    fn is_problem_goal(&mut self, goal: &Grid) -> bool {
        let size = goal.size();
        self.goals.entry(size).or_insert_with(|| self.syntax.goal(size)).as_ref() == Some(goal)
    }

    /// Returns the cached plan for `size`, and makes it on first use. `problem_goal` is the
    /// problem's goal, or `None` for cases that each have their own.
    fn cached_plan(&mut self, size: Size, problem_goal: Option<&Grid>) -> Option<&Arc<Plan>> {
        let key = (size, problem_goal.is_some());
        if !self.plans.contains_key(&key) {
            self.plans.insert(key, self.new_plan(size, problem_goal));
        }
        self.plans[&key].as_ref()
    }

    /// Makes a plan. Returns `None` if the kernels cannot handle the size, if the cases need a
    /// search, or if some text in the answer format is too long to compile into a [`Stencil`].
    fn new_plan(&self, size: Size, goal: Option<&Grid>) -> Option<Arc<Plan>> {
        let Self { solver, options, style, .. } = *self;
        let shape = kernel_shape(size)?;
        let board = goal.and_then(Grid::board);
        let store = solver.store();
        let has_tables = || match &board {
            _ if options.cost != Cost::Unit => false,
            Some(goal) => store.check_fit(goal).is_ok(),
            None => Store::always_has_full_table(shape) && store.given_table().is_none(),
        };
        let find_lookup =
            || has_tables().then(|| store.lookup(shape, goal.map(Grid::blank), options.order))?;
        let lookup = match Route::choose(style.format.question(), options, find_lookup) {
            Route::Parity => None,
            Route::Table(lookup) => Some(lookup),
            Route::Search => return None,
        };
        let stencil = stencil(style, options, shape)?;
        Some(Arc::new(Plan {
            kernels: self.fast_path.kernels,
            solver: solver.clone(),
            shape,
            goal: board.as_ref().map(SharedGoal::new),
            lookup,
            weight: stencil.max_len(3 * shape.cells()).max(32),
            stencil,
        }))
    }
}
