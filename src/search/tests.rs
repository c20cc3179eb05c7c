//! Tests searches directly, with no `Solver`. Above all, the tuned IDA* (branches, blocks and the
//! transposition table) must give the same solutions as full tables and plain IDA*.

use super::*;
use crate::generate::{Random, RandomBoards};
use crate::puzzle::{Board, Goal, Move, MoveOrder};
use crate::scheduler::Scheduler;
use crate::seeded;
use crate::solver::Solver;

/// Memory limits to test, in bytes. The first is the default. The last forces blocks of one board
/// and a transposition table of one slot.
const MEMORIES: [usize; 3] = [1 << 30, 1 << 17, 0];

fn random_order(random: &mut Random) -> MoveOrder {
    let mut moves = Move::ALL;
    random.shuffle(&mut moves);
    MoveOrder(moves)
}

/// Runs a search without a `Solver`, which would answer these small shapes from a full table.
fn search_directly(start: &Board, goal: &Board, options: &Options, memory: usize) -> Report {
    let limits = Limits::new().memory(memory);
    let scheduler = Scheduler::new(2);
    let heuristic = options.algorithm.heuristic().unwrap();
    let evaluator = AnyEvaluator::new(heuristic, start, goal, options.cost, None).unwrap();
    let budget = Budget::new(&limits, &scheduler);
    run(start, goal, options, Some(&evaluator), Meter::new(&budget, u64::MAX, &|_| ()))
}

#[test]
fn long_passes_find_the_first_shortest_solution_and_no_shorter() {
    let solver = seeded::solver();
    let mut random = seeded::random();
    for (size, goal, distances, heuristic) in [
        ("3x3", Goal::Last, 26..=28, Heuristic::Misplaced),
        ("3x3", Goal::Snail, 21..=23, Heuristic::Blank),
        ("2x5", Goal::First, 48..=52, Heuristic::Manhattan),
        ("5x2", Goal::Last, 51..=55, Heuristic::LinearConflict),
    ] {
        let goal = goal.board(size.parse().unwrap());
        let boards = RandomBoards::builder(&goal, 1).distance(distances).build(&solver).unwrap();
        let mut expanded = [0; MEMORIES.len()];
        for start in boards.take(6).map(Result::unwrap) {
            let options = Options::new().order(random_order(&mut random));
            let exact = solver.search(&start, &goal, &options).unwrap();
            let options = options.algorithm(Algorithm::AutoWith { heuristic: heuristic.clone() });
            for (memory, expanded) in MEMORIES.into_iter().zip(&mut expanded) {
                let report = search_directly(&start, &goal, &options, memory);
                assert_eq!(report.outcome, exact.outcome, "{start:#} with {options:?}");
                *expanded += report.effort.unwrap().expanded;
            }
            let short = options.max_moves(exact.at_least.unwrap() - 1);
            assert_eq!(
                search_directly(&start, &goal, &short, MEMORIES[0]).outcome,
                Outcome::TooLong
            );
        }
        assert!(expanded[0] < expanded[2], "nothing was pruned on {size}");
    }
}

/// Asserts that the tuned IDA* (which `Auto` runs) and plain IDA* give the same solution for each
/// start. Returns the total number of boards that each expanded, the tuned one first.
fn compare_with_plain_idastar(solver: &Solver, starts: &[Board], goal: &Board) -> [u64; 2] {
    let mut random = seeded::random();
    let mut expanded = [0; 2];
    for start in starts {
        let heuristic = Heuristic::Patterns;
        let options = Options::new().order(random_order(&mut random));
        let reports = [
            Algorithm::AutoWith { heuristic: heuristic.clone() },
            Algorithm::IdaStar { heuristic, weight: Weight::ONE },
        ]
        .map(|algorithm| {
            solver.search(start, goal, &options.clone().algorithm(algorithm)).unwrap()
        });
        assert_eq!(reports[0].outcome, reports[1].outcome, "{start:#}");
        expanded = [0, 1].map(|nth| expanded[nth] + reports[nth].effort.unwrap().expanded);
    }
    expanded
}

#[test]
fn pattern_tables_by_blocks_give_the_solutions_of_plain_idastar() {
    let solver = seeded::solver();
    let mut random = seeded::random();
    for (size, goal) in [("4x4", Goal::First), ("3x5", Goal::Snail), ("2x7", Goal::Last)] {
        let goal = goal.board(size.parse().unwrap());
        let is_hard = |start: &Board| {
            solver.with_limits(Limits::new().nodes(150_000)).solve(start, &goal).is_err()
        };
        let boards = std::iter::repeat_with(|| random.solvable(&goal));
        let starts: Vec<Board> = boards.filter(is_hard).take(3).collect();
        let [by_blocks, plain] = compare_with_plain_idastar(&solver, &starts, &goal);
        assert_ne!(by_blocks, plain, "no pass was long enough on {size}");
    }
}

/// Builds the large pattern tables for a size, and checks that they change no solution.
///
/// For each goal, `count` boards are scrambled by `steps` moves, which is few enough to compare
/// with a search by linear conflicts. Some harder boards compare the tuned IDA* with the plain one.
fn check_large_tables(size: &str, goals: &[Goal], steps: usize, count: usize) {
    let shape = size.parse().unwrap();
    let table = seeded::solver().build_table(&goals[0].board(shape)).unwrap();
    let solver = Solver::builder().threads(2).table(table).build();
    for goal in goals.iter().map(|goal| goal.board(shape)) {
        let starts = Vec::from_iter(seeded::scrambles(&goal, steps).take(count));
        let far = seeded::scrambles(&goal, 3 * steps);
        let within = |nodes, start: &Board| {
            solver.with_limits(Limits::new().nodes(nodes)).solve(start, &goal).is_ok()
        };
        let hard = far.filter(|start| !within(200_000, start) && within(1_000_000, start));
        let [by_blocks, plain] =
            compare_with_plain_idastar(&solver, &Vec::from_iter(hard.take(count / 5)), &goal);
        assert_ne!(by_blocks, plain, "no pass was long enough on {size}");
        for start in &starts {
            let by = |algorithm| solver.search(start, &goal, &Options::new().algorithm(algorithm));
            let heuristic = Heuristic::LinearConflict;
            let weight = Weight::ONE;
            let plain = by(Algorithm::IdaStar { heuristic, weight }).unwrap();
            let with_tables = by(Algorithm::AutoWith { heuristic: Heuristic::Patterns }).unwrap();
            assert_eq!(with_tables.outcome, plain.outcome, "{start:#}");
            let estimate = |heuristic| solver.estimate(&heuristic, start, &goal).unwrap();
            assert!(estimate(Heuristic::Manhattan) <= estimate(Heuristic::Patterns));
            assert!(estimate(Heuristic::Patterns) <= plain.at_least);
        }
    }
}

#[test]
fn tables_past_16_cells_change_no_solution() {
    check_large_tables("4x5", &[Goal::Last, Goal::First], 50, 10);
    check_large_tables("2x9", &[Goal::Snail], 60, 10);
}

#[test]
#[ignore = "builds 300 MB of tables"]
fn tables_for_24_and_25_cells_change_no_solution() {
    check_large_tables("5x5", &[Goal::Last, Goal::First], 54, 60);
    check_large_tables("5x5", &[Goal::Snail], 50, 30);
    check_large_tables("4x6", &[Goal::Last], 50, 30);
}

#[test]
fn the_end_of_a_budget_changes_no_euclidean_estimate() {
    let start: Board = "867254301".parse().unwrap();
    let goal = Goal::Last.board(start.shape());
    let (cancel, scheduler) = (Cancel::new(), Scheduler::new(1));
    let (limits, cancelled) = (Limits::new(), Limits::new().cancelled_by(&cancel));
    cancel.cancel();
    let (running, ended) = (Budget::new(&limits, &scheduler), Budget::new(&cancelled, &scheduler));
    let heuristic = &Heuristic::Euclidean;
    let astar = Algorithm::AStar { heuristic: heuristic.clone(), weight: Weight::ONE };
    let options = &Options::new().algorithm(astar);
    // A meter checks its budget only now and then. Here it never sees that the budget has ended.
    let [wanted, got] = [&running, &ended].map(|budget| {
        let evaluator = AnyEvaluator::new(heuristic, &start, &goal, options.cost, None).unwrap();
        let meter = Meter::new(&running, u64::MAX, &|_| ());
        run(&start, &goal, options, Some(&evaluator.within(heuristic, budget)), meter).effort
    });
    assert_eq!(got, wanted);
}
