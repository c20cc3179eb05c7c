//! Checks every algorithm and heuristic against the exact answers from the tables.

use super::*;
use crate::puzzle::{Goal, Shape};
use crate::search::{Algorithm, Cutoff, GoalTest, Weight};
use crate::seeded;
use proptest::prelude::*;

const MANHATTAN: Heuristic = Heuristic::Manhattan;

fn options_for(algorithm: Algorithm) -> Options {
    Options::new().algorithm(algorithm)
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Returns the algorithms that take no heuristic, and each of the others with each of `heuristics`.
/// `Auto` and `Beam` are left out.
fn algorithms(heuristics: &[Heuristic]) -> Vec<Algorithm> {
    let informed = |heuristic: &Heuristic| {
        let heuristic = || heuristic.clone();
        let weight = Weight::ONE;
        [
            Algorithm::LayerBest { heuristic: heuristic() },
            Algorithm::Greedy { heuristic: heuristic() },
            Algorithm::AStar { heuristic: heuristic(), weight },
            Algorithm::IdaStar { heuristic: heuristic(), weight },
        ]
    };
    let blind = [
        Algorithm::Bfs,
        Algorithm::Ucs,
        Algorithm::Bibfs,
        Algorithm::Dfs,
        Algorithm::Iddfs,
        Algorithm::Rows,
    ];
    blind.into_iter().chain(heuristics.iter().flat_map(informed)).collect()
}

/// Runs a search and returns its outcome. It asserts that any solution reaches the goal, and that
/// the lower bound agrees with the true distance if the shape has a full table.
fn outcome(solver: &Solver, start: &Board, goal: &Board, options: &Options) -> Outcome {
    let report = solver.search(start, goal, options).unwrap();
    if let Some(moves) = report.moves() {
        assert_eq!(
            start.along(moves).nth(moves.len()).as_ref(),
            Some(goal),
            "{options:?} on {start}"
        );
    }
    if Store::always_has_full_table(goal.shape()) {
        let distance = solver.distance(start, goal).unwrap();
        assert!(report.at_least <= distance, "{report:?} by {options:?} on {start}");
        assert_eq!(report.at_least.map(|moves| moves % 2), distance.map(|moves| moves % 2));
        assert!(!report.is_shortest() || report.at_least == distance);
    }
    report.outcome
}

/// Asserts that each algorithm keeps its guarantee, such as finding a shortest solution, on one
/// case, by comparing it with `Auto`.
fn check_every_algorithm(
    solver: &Solver,
    start: &Board,
    goal: &Board,
    order: &str,
    heuristics: &[Heuristic],
) {
    let options = Options::new().order(order.parse().unwrap());
    let truth = outcome(solver, start, goal, &options);
    let length = solver.distance(start, goal).unwrap();
    for algorithm in algorithms(heuristics) {
        let options = options.clone().algorithm(algorithm.clone());
        let found = outcome(solver, start, goal, &options);
        let context = format!("{options:?} on {start}");
        use Algorithm::*;
        match (&algorithm, &found) {
            _ if length.is_none() => assert_eq!(found, Outcome::Unsolvable),
            (Bfs | Ucs | Iddfs | IdaStar { .. }, _) => assert_eq!(found, truth, "{context}"),
            (Bibfs | AStar { .. }, Outcome::Solved { moves, shortest: true }) => {
                assert_eq!(Some(moves.len()), length, "{context}")
            }
            (LayerBest { .. }, Outcome::GaveUp(Cutoff::DeadEnd)) => {}
            (
                Dfs | LayerBest { .. } | Greedy { .. } | Rows,
                Outcome::Solved { shortest: false, .. },
            ) => {}
            _ => panic!("{found:?} by {context}"),
        }
        if algorithm.takes_goal_test() {
            let early = options.clone().goal_test(GoalTest::Generation);
            assert_eq!(outcome(solver, start, goal, &early), found, "{context}");
        }
        // With `max_moves` one below the distance, an algorithm that can try every path must prove
        // that there is no such solution. The others must give up.
        if let Some(length) = length.filter(|length| (1..20).contains(length)) {
            let within = |max_moves: usize| {
                outcome(solver, start, goal, &options.clone().max_moves(max_moves))
            };
            if matches!(algorithm, LayerBest { .. } | Greedy { .. } | Rows) {
                assert!(matches!(within(length - 1), Outcome::GaveUp(_)), "{context}");
            } else {
                assert_eq!(within(length - 1), Outcome::TooLong, "{context}");
                assert!(matches!(within(length), Outcome::Solved { .. }), "{context}");
            }
        }
    }
}

#[test]
fn every_algorithm_on_every_2x3_board() {
    let solver = seeded::solver();
    let shape = Shape::new(2, 3).unwrap();
    for start in seeded::spread(shape, 0).take(720) {
        check_every_algorithm(
            &solver,
            &start,
            &Goal::Last.board(shape),
            "rdul",
            &seeded::HEURISTICS,
        );
    }
}

#[test]
fn every_algorithm_on_a_3x3_sample_for_each_class_of_goal() {
    let solver = seeded::solver();
    for (goal, order) in [("123456780", "udlr"), ("123804765", "dlru"), ("876051234", "lrdu")] {
        for start in seeded::spread(Shape::EIGHT, 7).take(24) {
            check_every_algorithm(
                &solver,
                &start,
                &board(goal),
                order,
                &[Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Patterns],
            );
        }
    }
}

#[test]
#[cfg(feature = "cli")]
fn every_algorithm_on_the_boards_that_published_programs_got_wrong() {
    let solver = seeded::solver();
    for &(start, goal, length) in crate::setter::PITFALLS {
        let (start, goal) = (board(start), board(goal));
        assert_eq!(solver.distance(&start, &goal).unwrap(), length);
        if start.shape() != Shape::FIFTEEN {
            check_every_algorithm(
                &solver,
                &start,
                &goal,
                "udlr",
                &[Heuristic::Manhattan, Heuristic::LinearConflict, Heuristic::Misplaced],
            );
        }
    }
}

#[test]
fn blind_searches_give_the_counts_that_graders_expect() {
    let (start, goal) = (board("125340678"), board("012345678"));
    for (options, expanded) in [
        (options_for(Algorithm::Bfs), 10),
        (options_for(Algorithm::Ucs), 10),
        (options_for(Algorithm::Bfs).goal_test(GoalTest::Generation), 5),
        (options_for(Algorithm::Dfs), 181_437),
        (options_for(Algorithm::Dfs).goal_test(GoalTest::Generation), 3),
        (options_for(Algorithm::Dfs).max_moves(100_000), 181_437),
    ] {
        let report = seeded::solver().search(&start, &goal, &options).unwrap();
        assert_eq!(report.moves(), Some(&[Move::Up, Move::Left, Move::Left][..]));
        assert_eq!(report.effort.unwrap().expanded, expanded);
    }
}

#[test]
fn depth_first_search_is_complete_under_every_bound() {
    let solver = seeded::solver();
    let goal = board("123/450");
    for start in seeded::spread(goal.shape(), 0).filter(|start| start.can_reach(&goal)).take(60) {
        let distance = solver.distance(&start, &goal).unwrap().unwrap();
        for max_moves in 0..200 {
            let found =
                outcome(&solver, &start, &goal, &options_for(Algorithm::Dfs).max_moves(max_moves));
            assert_eq!(
                matches!(found, Outcome::Solved { .. }),
                distance <= max_moves,
                "{start} in {max_moves}"
            );
        }
    }
}

#[test]
fn limits_and_weights_claim_no_more_than_is_proven() {
    let solver = seeded::solver();
    let start = board("867254301");
    let goal = board("123456780");
    for algorithm in
        algorithms(&[MANHATTAN]).into_iter().filter(|one| !matches!(one, Algorithm::Rows))
    {
        let options = options_for(algorithm.clone());
        let limited = |limits| outcome(&solver.with_limits(limits), &start, &goal, &options);
        let report =
            solver.with_limits(Limits::new().nodes(20)).search(&start, &goal, &options).unwrap();
        assert_eq!(
            (report.outcome, report.effort.unwrap().expanded),
            (Outcome::GaveUp(Cutoff::Nodes), 20)
        );
        assert_eq!(
            limited(Limits::new().time(std::time::Duration::ZERO)),
            Outcome::GaveUp(Cutoff::Time)
        );
        let is_short_of_memory =
            limited(Limits::new().memory(1000)) == Outcome::GaveUp(Cutoff::Memory);
        assert_eq!(is_short_of_memory, algorithm.stores_boards(), "{algorithm:?}");
        // `outcome` also checks the lower bound of a search that is stopped midway.
        limited(Limits::new().nodes(3000));
    }
    for weight in [0.0, 0.5, 2.5].map(|weight| Weight::new(weight).unwrap()) {
        for algorithm in [
            Algorithm::AStar { heuristic: MANHATTAN, weight },
            Algorithm::IdaStar { heuristic: MANHATTAN, weight },
        ] {
            let Outcome::Solved { moves, shortest } =
                outcome(&solver, &start, &goal, &options_for(algorithm))
            else {
                panic!()
            };
            assert!(shortest == (weight <= Weight::ONE) && (31..=77).contains(&moves.len()));
        }
    }
}

#[test]
fn fifteen_puzzles_have_the_answers_of_plain_idastar() {
    let solver = seeded::solver();
    for (goal, order) in [(Goal::Last, "udlr"), (Goal::First, "dlru"), (Goal::Snail, "rldu")] {
        let goal = goal.board(Shape::FIFTEEN);
        let near = |start: &Board| {
            start.can_reach(&goal) && solver.has_distance_in(start, &goal, &(0..=44)).unwrap()
        };
        for start in seeded::spread(Shape::FIFTEEN, 1).filter(near).take(4) {
            let found = |algorithm| {
                outcome(
                    &solver,
                    &start,
                    &goal,
                    &options_for(algorithm).order(order.parse().unwrap()),
                )
            };
            let expected = found(Algorithm::IdaStar { heuristic: MANHATTAN, weight: Weight::ONE });
            assert_eq!(found(Algorithm::Auto), expected, "{start}");
            assert_eq!(
                found(Algorithm::AutoWith { heuristic: Heuristic::LinearConflict }),
                expected,
                "{start}"
            );
        }
    }
}

#[test]
fn every_algorithm_agrees_on_each_width_of_cells() {
    let solver = seeded::solver();
    for size in ["4x4", "3x6", "4x8", "6x6", "8x8", "9x9", "8x16", "12x12", "16x16"] {
        let goal = Goal::Last.board(size.parse().unwrap());
        let scramble: Vec<Move> = "ulluurdldr".bytes().filter_map(Move::from_letter).collect();
        let start = goal.along(&scramble).last().unwrap();
        let expected = outcome(&solver, &start, &goal, &Options::new());
        let Outcome::Solved { moves, .. } = &expected else { panic!("{expected:?}") };
        for algorithm in algorithms(&[MANHATTAN])
            .into_iter()
            .filter(|it| options_for(it.clone()).proves_shortest())
        {
            assert_eq!(
                outcome(&solver, &start, &goal, &options_for(algorithm).max_moves(moves.len())),
                expected
            );
        }
    }
}

#[test]
fn rows_solves_every_shape() {
    let solver = seeded::solver();
    let mut runner = proptest::test_runner::TestRunner::new(seeded::config(1));
    for shape in seeded::every_shape() {
        let (start, goal) = (seeded::boards(shape), seeded::boards(shape))
            .new_tree(&mut runner)
            .map(|tree| proptest::strategy::ValueTree::current(&tree))
            .unwrap();
        let start = if start.can_reach(&goal) { start } else { start.twin() };
        assert!(
            matches!(
                outcome(&solver, &start, &goal, &options_for(Algorithm::Rows)),
                Outcome::Solved { .. }
            ),
            "{shape}"
        );
    }
}
