//! Searches that a closure guides, with estimates that are real numbers or come in batches.

use crate::{HOPELESS, case, solvable, solver};
use eight::{
    Algorithm, Audit, Board, Cancel, Cutoff, Heuristic, Limits, Options, Outcome, Report, Weight,
};
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Sums `distance(rows, columns)` over the tiles, for how far each is from its cell in the goal.
fn sum_over_tiles(board: &Board, goal: &Board, distance: fn(f64, f64) -> f64) -> f64 {
    let cols = goal.shape().cols();
    let term = |(cell, tile): (usize, &u8)| {
        let home = goal.cells().iter().position(|it| it == tile).unwrap();
        distance(
            (cell / cols).abs_diff(home / cols) as f64,
            (cell % cols).abs_diff(home % cols) as f64,
        )
    };
    board.cells().iter().enumerate().filter(|(_, tile)| **tile != 0).map(term).sum()
}

fn manhattan(board: &Board, goal: &Board) -> f64 {
    sum_over_tiles(board, goal, |down, across| down + across)
}

/// Returns a batched heuristic, and the number of calls that it has had.
fn batched(estimate: fn(&Board, &Board) -> f64) -> (Heuristic, Arc<AtomicU64>) {
    let calls = Arc::new(AtomicU64::new(0));
    let counter = calls.clone();
    let heuristic = Heuristic::batched(move |boards, goal, estimates| {
        counter.fetch_add(1, Relaxed);
        boards.iter().zip(estimates).for_each(|(board, out)| *out = estimate(board, goal));
    });
    (heuristic, calls)
}

fn search(start: &Board, goal: &Board, algorithm: &str, heuristic: Heuristic) -> Report {
    let algorithm = algorithm.parse::<Algorithm>().unwrap().with_heuristic(heuristic).unwrap();
    solver(1).search(start, goal, &Options::new().algorithm(algorithm)).unwrap()
}

#[test]
fn only_the_order_of_estimates_matters_to_a_search_that_compares_them() {
    let (start, goal) = case("234150768");
    let greedy = search(&start, &goal, "greedy", Heuristic::Manhattan);
    assert_eq!(greedy.moves().unwrap().len(), 55);
    let scales: [fn(f64) -> f64; 3] = [|h| h / 100.0, |h| h - 100.0, |h| h * 1e7];
    for algorithm in ["greedy", "layer-best", "beam"] {
        let plain = search(&start, &goal, algorithm, Heuristic::real(manhattan));
        assert!(algorithm != "greedy" || plain == greedy);
        for scale in scales {
            let scaled = Heuristic::real(move |board, goal| scale(manhattan(board, goal)));
            assert_eq!(search(&start, &goal, algorithm, scaled), plain, "{algorithm}");
        }
    }
}

#[test]
fn a_copy_of_a_built_in_heuristic_does_the_same_work() {
    let goal = case("123456780").1;
    for start in solvable(&goal, 20) {
        for algorithm in ["astar", "idastar", "greedy", "layer-best"] {
            let own = search(&start, &goal, algorithm, Heuristic::real(manhattan));
            let built_in = search(&start, &goal, algorithm, Heuristic::Manhattan);
            assert_eq!((own.moves(), own.effort), (built_in.moves(), built_in.effort));
        }
    }
}

#[test]
fn the_euclidean_distance_keeps_its_fractions() {
    let goal = case("123456780").1;
    let plain = |board: &Board| sum_over_tiles(board, &goal, f64::hypot);
    let plain = Audit::of_function(&solver(1), plain, &goal).unwrap();
    let audit = Audit::new(&solver(2), &Heuristic::Euclidean, &goal).unwrap();
    assert!(audit.is_admissible() && audit.is_consistent());
    assert!((audit.mean_estimate - plain.mean_estimate).abs() < 1e-6);
}

#[test]
fn the_bound_of_a_euclidean_search_starts_at_its_estimate_and_only_rises() {
    let (start, goal) = case("867254301");
    let astar = Algorithm::AStar { heuristic: Heuristic::Euclidean, weight: Weight::ONE };
    let options = Options::new().algorithm(astar);
    let bounds = [1, 10, 100, 1000, 10_000].map(|nodes| {
        let solver = solver(1).with_limits(Limits::new().nodes(nodes));
        solver.search(&start, &goal, &options).unwrap().at_least.unwrap()
    });
    assert!(bounds[0] as f64 >= sum_over_tiles(&start, &goal, f64::hypot), "{bounds:?}");
    assert!(bounds.is_sorted() && bounds[0] < bounds[4] && bounds[4] <= 31, "{bounds:?}");
}

#[test]
fn batches_give_shortest_solutions_in_few_calls() {
    let goal = case("123456780").1;
    // Leaving out the estimate of some boards keeps it admissible, but not consistent.
    let patchy =
        |board: &Board, goal: &Board| manhattan(board, goal) * f64::from(board.cells()[0] % 2);
    for estimate in [manhattan, patchy] {
        for start in solvable(&goal, 30) {
            let (heuristic, calls) = batched(estimate);
            let report = search(&start, &goal, "astar", heuristic);
            assert_eq!(report.moves().map(<[_]>::len), solver(1).distance(&start, &goal).unwrap());
            assert!(calls.load(Relaxed) < 40 + report.effort.unwrap().expanded / 64);
        }
    }
    let (heuristic, calls) = batched(manhattan);
    let audit = Audit::new(&solver(2), &heuristic, &goal).unwrap();
    assert_eq!(audit, Audit::new(&solver(1), &Heuristic::Manhattan, &goal).unwrap());
    assert_eq!(calls.load(Relaxed), 3);
}

#[test]
fn a_guided_beam_keeps_its_width_and_asks_once_for_each_layer() {
    let (start, goal) = case(HOPELESS);
    let (heuristic, calls) =
        batched(|board, goal| sum_over_tiles(board, goal, |r, c| (r + c).powi(2)));
    let beam = Algorithm::Beam { width: NonZero::new(300) }.with_heuristic(heuristic).unwrap();
    let limited = solver(1).with_limits(Limits::new().nodes(300 * 60));
    let report = limited.search(&start, &goal, &Options::new().algorithm(beam)).unwrap();
    assert_eq!(report.outcome, Outcome::GaveUp(Cutoff::Nodes));
    // The first layers are narrower than the width.
    assert!((60..70).contains(&calls.load(Relaxed)), "{calls:?}");
    assert!(Algorithm::Beam { width: None }.with_heuristic(Heuristic::Manhattan).is_none());
}

#[test]
fn a_closure_is_not_called_again_once_the_search_must_stop() {
    let (start, goal) = case(HOPELESS);
    let heuristic = Heuristic::Manhattan;
    for algorithm in [
        Algorithm::Auto,
        Algorithm::AStar { heuristic: heuristic.clone(), weight: Weight::ONE },
        Algorithm::IdaStar { heuristic, weight: Weight::ONE },
        Algorithm::Beam { width: None },
    ] {
        let (cancel, calls) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
        let solver = solver(1).with_limits(Limits::new().cancelled_by(&cancel));
        let counter = calls.clone();
        let heuristic = Heuristic::real(move |board, goal| {
            if counter.fetch_add(1, Relaxed) == 99 {
                cancel.cancel();
            }
            manhattan(board, goal)
        });
        let options = Options::new().algorithm(algorithm.with_heuristic(heuristic).unwrap());
        let report = solver.search(&start, &goal, &options).unwrap();
        assert_eq!(
            (report.outcome, calls.load(Relaxed)),
            (Outcome::GaveUp(Cutoff::Cancelled), 100)
        );
    }
}
