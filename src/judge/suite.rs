//! A test set made to reject wrong programs.

use super::edges::{edge_cases, mixed_batch};
use super::{Problem, WriteCasesError};
use crate::generate::{Random, Solvable, Wanted};
use crate::puzzle::Pair;
use crate::solver::{Solver, Store};

/// The largest batch for a judge that states no limit: where answers are instant, and elsewhere.
const LARGEST_BATCH: [u64; 2] = [10_000, 20];

/// The cases of each test file.
pub fn suite(
    problem: &Problem,
    solver: &Solver,
    seed: u64,
) -> Result<Vec<Vec<Pair>>, WriteCasesError> {
    let has_table = Store::always_has_full(problem.shape());
    let most = problem.rules.most_cases.unwrap_or(LARGEST_BATCH[usize::from(!has_table)]);
    // Every answer must be provable, and random boards of the larger shapes are too hard.
    let distances = (!has_table).then(|| 0..=problem.options.max_moves.unwrap_or(45).min(45));
    let wanted = Wanted { solvable: Solvable::Mixed, distances, ..Wanted::default() };
    let mut generator = problem.generator(solver, wanted, seed)?;

    let groups = edge_cases(problem, solver, &mut Random::new(seed))?;
    let mut files: Vec<Vec<Pair>> =
        groups.iter().flat_map(|group| group.chunks(most as usize)).map(<[Pair]>::to_vec).collect();
    files.extend(mixed_batch(problem, solver, &groups.concat()));
    files.push((0..most).map(|_| generator.draw()).collect::<Result<_, _>>()?);
    Ok(files)
}
