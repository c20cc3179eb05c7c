//! Moves that cost the number of their tile, against a plain Dijkstra's algorithm.

use crate::{case, solvable, solver};
use eight::{
    Algorithm, Board, Cost, Cutoff, Goal, Heuristic, Move, Options, Outcome, RandomBoards,
};
use std::collections::{BTreeSet, HashMap};

/// Returns the least cost from each board to `goal`, for costs of up to `max`.
fn least_costs(goal: &Board, max: usize) -> HashMap<Board, usize> {
    let mut costs = HashMap::new();
    let mut queue = BTreeSet::from([(0, goal.cells().to_vec())]);
    while let Some((cost, cells)) = queue.pop_first().filter(|(cost, _)| *cost <= max) {
        let board = Board::new(goal.shape(), &cells).unwrap();
        if costs.contains_key(&board) {
            continue;
        }
        for step in Move::ALL {
            let mut next = board.clone();
            if let Some(tile) = next.slide(step) {
                queue.insert((cost + usize::from(tile), next.cells().to_vec()));
            }
        }
        costs.insert(board, cost);
    }
    costs
}

/// Returns the cheapest solution that comes first in the order `rdlu`.
fn first_cheapest(start: &Board, costs: &HashMap<Board, usize>) -> Vec<Move> {
    let if_best = |step: Move| {
        let mut next = start.clone();
        let tile = usize::from(next.slide(step)?);
        let is_best = costs.get(&next)? + tile == costs[start];
        is_best.then(|| [vec![step], first_cheapest(&next, costs)].concat())
    };
    [Move::Right, Move::Down, Move::Left, Move::Up]
        .into_iter()
        .find_map(if_best)
        .unwrap_or_default()
}

fn check_every_algorithm(starts: &[Board], goal: &Board, costs: &HashMap<Board, usize>) {
    let solver = solver(2);
    let options = Options::new().cost(Cost::Tile).order("rdlu".parse().unwrap());
    let mut algorithms = vec![Algorithm::Auto, Algorithm::Ucs, "idastar".parse().unwrap()];
    let astar: Algorithm = "astar".parse().unwrap();
    algorithms.extend(
        Heuristic::ALL
            .iter()
            .filter(|it| it.name() != "patterns")
            .map(|it| astar.with_heuristic(it.clone()).unwrap()),
    );
    for start in starts {
        for algorithm in &algorithms {
            let options = options.clone().algorithm(algorithm.clone());
            let report = solver.search(start, goal, &options).unwrap();
            let moves = report.moves().unwrap();
            let mut end = start.clone();
            assert!(moves.iter().all(|&step| end.slide(step).is_some()) && end == *goal);
            assert_eq!(Cost::Tile.of_path(start, moves), costs[start], "{algorithm:?} on {start}");
            assert!(
                report.is_shortest()
                    && report.at_least.unwrap() <= solver.distance(start, goal).unwrap().unwrap()
            );
            if ["auto", "idastar"].contains(&algorithm.name()) {
                assert_eq!(moves, first_cheapest(start, costs), "{algorithm:?} on {start}");
            }
        }
    }
}

#[test]
fn small_boards_get_their_cheapest_solutions() {
    for (goal, count) in [("31/02", 12), ("123/450", 100), ("50/13/42", 100), ("283104765", 4)] {
        let goal: Board = goal.parse().unwrap();
        check_every_algorithm(&solvable(&goal, count), &goal, &least_costs(&goal, usize::MAX));
    }
}

#[test]
fn larger_boards_get_them_by_search() {
    for size in ["2x5", "3x4", "4x4"] {
        let goal = Goal::First.board(size.parse().unwrap());
        let costs = least_costs(&goal, 70);
        let near = RandomBoards::builder(&goal, 1).distance(8..=13).build(&solver(1)).unwrap();
        let within = near.take(2000).map(Result::unwrap).filter(|it| costs.contains_key(it));
        let starts = Vec::from_iter(within.take(8));
        assert_eq!(starts.len(), 8);
        check_every_algorithm(&starts, &goal, &costs);
    }
}

#[test]
fn only_a_search_by_cost_claims_the_least() {
    let (start, goal) = case("867254301");
    let options = Options::new().cost(Cost::Tile);
    for name in ["bfs", "bibfs", "greedy", "beam"] {
        let options = options.clone().algorithm(name.parse().unwrap());
        assert!(!solver(1).search(&start, &goal, &options).unwrap().is_shortest(), "{name}");
    }
    for algorithm in [Algorithm::Auto, Algorithm::Ucs] {
        let bounded = options.clone().algorithm(algorithm).max_moves(30);
        let outcome = solver(1).search(&start, &goal, &bounded).unwrap().outcome;
        assert_eq!(outcome, Outcome::GaveUp(Cutoff::Moves));
    }
}
