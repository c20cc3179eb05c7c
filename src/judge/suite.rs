//! A test set made to reject wrong programs.

use super::edges::{edge_cases, mixed_batch};
use super::{Problem, WriteCasesError};
use crate::generate::{Random, Solvable, Wanted};
use crate::puzzle::{GridPair, grids};
use crate::solver::{Solver, Store};

/// The largest batch for a judge that states no limit: where answers are instant, and elsewhere.
const LARGEST_BATCH: [u64; 2] = [10_000, 20];
/// A suite is made in memory, so a judge's limit counts only up to this.
const MOST_IN_A_FILE: u64 = 1_000_000;

/// The cases of each test file.
pub fn suite(
    problem: &Problem,
    solver: &Solver,
    seed: u64,
) -> Result<Vec<Vec<GridPair>>, WriteCasesError> {
    let (most, largest) = largest_batch(problem, solver, seed)?;
    let groups = edge_cases(problem, solver, &mut Random::new(seed))?;
    let mut files: Vec<Vec<GridPair>> =
        groups.iter().flat_map(|group| group.chunks(most)).map(<[_]>::to_vec).collect();
    files.extend(mixed_batch(problem, solver, &groups.concat()));
    files.push(largest);
    Ok(files)
}

/// The most cases in a file, and a file of random ones.
fn largest_batch(
    problem: &Problem,
    solver: &Solver,
    seed: u64,
) -> Result<(usize, Vec<GridPair>), WriteCasesError> {
    let is_instant = problem.syntax.takes_any_size || Store::always_has_full(problem.shape());
    let most = problem.rules.most_cases.unwrap_or(LARGEST_BATCH[usize::from(!is_instant)]);
    let most = most.min(MOST_IN_A_FILE) as usize;
    if problem.syntax.takes_any_size {
        let cases = problem.parity_cases(seed).take(most.min(problem.most_parity_cases()));
        return Ok((most, cases.collect()));
    }
    if problem.has_far_cases() {
        let (largest, random) =
            (*problem.shapes().last().expect("it has its own"), &mut Random::new(seed ^ 1));
        let count = most.min(LARGEST_BATCH[0] as usize * 16 / largest.cells());
        return Ok((most, (0..count).map(|_| grids(&problem.far_case(largest, random))).collect()));
    }
    // Every answer must be provable, and random boards of the larger shapes are too hard.
    let distances = (!is_instant).then(|| 0..=problem.options.max_moves.unwrap_or(45).min(45));
    let wanted = Wanted { solvable: Solvable::Mixed, distances, ..Wanted::default() };
    let mut generator = problem.generator(solver, wanted, seed)?;
    let cases = (0..most).map(|_| generator.draw().map(|case| grids(&case)));
    Ok((most, cases.collect::<Result<_, _>>()?))
}
