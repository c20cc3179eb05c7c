//! Tests that updating an estimate move by move gives the same value as computing it from scratch.

use super::*;
use crate::puzzle::{Move, Packed, Shape};
use crate::scheduler::Scheduler;
use crate::seeded;
use crate::table::{Kind, Table, catalogue};
use proptest::prelude::*;
use std::collections::HashMap;

/// Plays `moves` from `start`, skipping any that leave the board. Returns each board on the way,
/// with the estimate that incremental updates give for it.
fn follow<C: Cells, E: Evaluator>(
    evaluator: &E,
    start: &Board,
    moves: &[Move],
) -> Vec<(Board, u32)> {
    let mut board = start.clone();
    let mut memo = evaluator.start();
    let mut seen = Vec::new();
    for &step in moves {
        let to = board.blank() as u8;
        if board.slide(step).is_some() {
            let cells = C::from_board(&board);
            let slide = Slide { step, from: board.blank() as u8, to };
            let shortcut = evaluator.after_if(&memo, &cells, slide, |_| true);
            memo = evaluator.after(&memo, &cells, slide);
            assert_eq!(shortcut.as_ref().map(E::estimate), Some(E::estimate(&memo)));
            seen.push((board.clone(), E::estimate(&memo)));
        }
    }
    seen
}

/// Asserts that the updated estimate equals one computed from scratch, on every board that `moves`
/// reach from `start`.
fn check_updates<C: Cells>(
    heuristic: &Heuristic,
    (start, goal, moves): &Scenario,
    tables: Option<&PatternTables>,
) {
    let fresh =
        |board: &Board| AnyEvaluator::new(heuristic, board, goal, Cost::Unit, tables).unwrap();
    let updated = match fresh(start) {
        AnyEvaluator::Sum(sum) => follow::<C, _>(&sum, start, moves),
        AnyEvaluator::Conflicts(conflicts) => follow::<C, _>(&*conflicts, start, moves),
        AnyEvaluator::Patterns(patterns) => follow::<C, _>(&*patterns, start, moves),
        AnyEvaluator::Custom(custom) => follow::<C, _>(&custom, start, moves),
    };
    assert!(!updated.is_empty());
    for (board, estimate) in updated {
        assert_eq!(
            estimate as usize,
            rounded_up(fresh(&board).value()),
            "{heuristic:?} on {board:#} to {goal:#}"
        );
    }
}

/// A start, a goal that it can reach, and random moves to play from the start.
type Scenario = (Board, Board, Vec<Move>);

fn scenarios(shapes: impl Strategy<Value = Shape>) -> impl Strategy<Value = Scenario> {
    let moves = || prop::collection::vec(prop::sample::select(Move::ALL.to_vec()), 80);
    let scenarios =
        shapes.prop_flat_map(move |shape| (seeded::boards(shape), seeded::boards(shape), moves()));
    scenarios.prop_map(|(start, goal, moves)| {
        (if start.can_reach(&goal) { start } else { start.twin() }, goal, moves)
    })
}

proptest! {
    #![proptest_config(seeded::config(60))]

    #[test]
    fn an_update_equals_a_fresh_estimate(scenario in scenarios(seeded::shapes(9))) {
        let first_tile = Heuristic::custom(|board, _| board.cells()[0].into());
        for heuristic in seeded::HEURISTICS[..4].iter().chain([&first_tile]) {
            check_updates::<[u8; 128]>(heuristic, &scenario, None);
            if scenario.0.cells().len() <= Packed::MAX_CELLS {
                check_updates::<Packed>(heuristic, &scenario, None);
            }
        }
    }
}

/// Includes the large tables of 3x3, because their single group of eight tiles has permutation
/// numbers that need all 16 bits.
#[test]
fn an_update_of_patterns_equals_a_fresh_lookup() {
    let mut runner = proptest::test_runner::TestRunner::new(seeded::config(1));
    let mut built = HashMap::new();
    let small = ["2x3", "3x3", "3x4", "2x7", "5x3"].map(|size| (size, Kind::SmallPatterns, 9));
    for (size, kind, count) in small.into_iter().chain([
        ("3x3", Kind::LargePatterns, 4),
        ("4x4", Kind::SmallPatterns, 1),
        ("3x6", Kind::LargePatterns, 1),
    ]) {
        for _ in 0..count {
            let scenario = scenarios(Just(size.parse().unwrap())).new_tree(&mut runner).unwrap();
            let scenario = proptest::strategy::ValueTree::current(&scenario);
            let tables = built
                .entry(catalogue::key(&scenario.1, kind).unwrap())
                .or_insert_with_key(|&key| {
                    PatternTables::new(
                        Table::build(key, Scheduler::alone(), &|_, _| Ok(())).unwrap().0,
                    )
                });
            check_updates::<[u8; 32]>(&Heuristic::Patterns, &scenario, Some(tables));
            if scenario.0.cells().len() <= Packed::MAX_CELLS {
                check_updates::<Packed>(&Heuristic::Patterns, &scenario, Some(tables));
            }
        }
    }
}
