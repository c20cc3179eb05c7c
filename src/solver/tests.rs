//! Every algorithm and heuristic against the tables.

use super::*;
use crate::puzzle::Goal;
use crate::search::Plan;
use crate::seeded;
use crate::table::Census;
use proptest::prelude::*;

const EXACT: [Algorithm; 5] =
    [Algorithm::Bfs, Algorithm::Bibfs, Algorithm::Iddfs, Algorithm::Astar, Algorithm::Idastar];
const ROUGH: [Algorithm; 4] =
    [Algorithm::Dfs, Algorithm::LayerBest, Algorithm::Greedy, Algorithm::Rows];

fn by(algorithm: Algorithm) -> Request {
    Request { plan: Plan { algorithm, ..Plan::default() }, ..Request::default() }
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn outcome(solver: &Solver, start: &Board, goal: &Board, request: Request) -> Outcome {
    let outcome = solver.answer(start, goal, &request).unwrap().outcome;
    if let Some(moves) = outcome.moves() {
        assert_eq!(
            start.along(moves).nth(moves.len()).as_ref(),
            Some(goal),
            "{request:?} on {start}"
        );
    }
    outcome
}

fn check_every_algorithm(
    solver: &Solver,
    start: &Board,
    goal: &Board,
    order: &str,
    heuristics: &[Heuristic],
) {
    let request = |algorithm, heuristic| {
        let plan = Plan { algorithm, order: order.parse().unwrap(), ..Plan::default() };
        Request { plan, heuristic: Some(heuristic), ..Request::default() }
    };
    let truth = outcome(solver, start, goal, request(Algorithm::Auto, Heuristic::Manhattan));
    let length = truth.moves().map(<[Move]>::len);
    for algorithm in EXACT.into_iter().chain(ROUGH) {
        for &heuristic in &heuristics[..if algorithm.is_informed() { heuristics.len() } else { 1 }]
        {
            let request = request(algorithm, heuristic);
            let (found, context) =
                (outcome(solver, start, goal, request), format!("{request:?} on {start}"));
            match (algorithm, &found) {
                _ if length.is_none() => assert_eq!(found, Outcome::Unsolvable),
                (Algorithm::Bfs | Algorithm::Iddfs | Algorithm::Idastar, _) => {
                    assert_eq!(found, truth, "{context}")
                }
                (
                    Algorithm::Bibfs | Algorithm::Astar,
                    Outcome::Solved { moves, shortest: true },
                ) => assert_eq!(Some(moves.len()), length, "{context}"),
                (Algorithm::LayerBest, Outcome::GaveUp(Cutoff::DeadEnd)) => {}
                (_, Outcome::Solved { shortest: false, .. }) => assert!(ROUGH.contains(&algorithm)),
                _ => panic!("{found:?} by {context}"),
            }
            // One move too few is proven too few, or else nothing is claimed.
            if let Some(length) = length.filter(|length| (1..20).contains(length)) {
                let short = outcome(solver, start, goal, request.within(Some(length - 1)));
                let proves = EXACT.contains(&algorithm) || algorithm == Algorithm::Dfs;
                assert!(
                    if proves {
                        short == Outcome::TooLong
                    } else {
                        matches!(short, Outcome::GaveUp(_))
                    },
                    "{context}"
                );
                assert!(
                    !proves
                        || outcome(solver, start, goal, request.within(Some(length)))
                            .moves()
                            .is_some(),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn every_algorithm_on_every_2x3_board() {
    let (solver, shape) = (seeded::solver(), Shape::new(2, 3).unwrap());
    for start in seeded::spread(shape, 0).take(720) {
        check_every_algorithm(
            &solver,
            &start,
            &Goal::Last.board(shape),
            "rdul",
            &Heuristic::NAMED.map(|(_, heuristic)| heuristic),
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
fn every_algorithm_on_the_boards_that_published_programs_got_wrong() {
    let solver = seeded::solver();
    for &(start, goal, length) in crate::judge::PITFALLS {
        let (start, goal) = (board(start), board(goal));
        assert_eq!(solver.distance(&start, &goal, None).unwrap(), length);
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
fn breadth_first_search_gives_the_graders_count() {
    let report = seeded::solver()
        .answer(&board("125340678"), &board("012345678"), &by(Algorithm::Bfs))
        .unwrap();
    assert_eq!(report.outcome.moves(), Some(&[Move::Up, Move::Left, Move::Left][..]));
    assert_eq!(report.effort.unwrap().expanded, 10);
}

#[test]
fn limits_and_weights_claim_no_more_than_is_proven() {
    let (solver, start, goal) = (seeded::solver(), board("867254301"), board("123456780"));
    for algorithm in EXACT.into_iter().chain([Algorithm::Dfs, Algorithm::Greedy]) {
        let limited =
            |limits| solver.answer(&start, &goal, &Request { limits, ..by(algorithm) }).unwrap();
        let report = limited(Limits { nodes: Some(20), time: None });
        assert_eq!(
            (report.outcome, report.effort.unwrap().expanded),
            (Outcome::GaveUp(Cutoff::Nodes), 20)
        );
        assert_eq!(
            limited(Limits { nodes: None, time: Some(std::time::Duration::ZERO) }).outcome,
            Outcome::GaveUp(Cutoff::Time)
        );
    }
    for algorithm in [Algorithm::Astar, Algorithm::Idastar] {
        let mut request = by(algorithm);
        request.plan.weight = "2.5".parse().unwrap();
        let Outcome::Solved { moves, shortest } = outcome(&solver, &start, &goal, request) else {
            panic!()
        };
        assert!(!shortest && (31..=77).contains(&moves.len()));
    }
    // The furthest 2x5 board needs 55 moves, which is past the default bound of dfs.
    let goal = Goal::Last.board(Shape::new(2, 5).unwrap());
    assert_eq!(
        outcome(&solver, &Census::take(&goal, 55..=55).board(0), &goal, by(Algorithm::Dfs)),
        Outcome::GaveUp(Cutoff::Moves)
    );
}

#[test]
fn fifteen_puzzles_have_the_answers_of_plain_idastar() {
    let solver = seeded::solver();
    for (goal, order) in [(Goal::Last, "udlr"), (Goal::First, "dlru"), (Goal::Snail, "rldu")] {
        let goal = goal.board(Shape::FIFTEEN);
        let near = |start: &Board| {
            start.can_reach(&goal) && solver.is_at(start, &goal, &(0..=44)).unwrap()
        };
        for start in seeded::spread(Shape::FIFTEEN, 1).filter(near).take(4) {
            let mut plain = by(Algorithm::Idastar);
            plain.plan.order = order.parse().unwrap();
            let expected = outcome(&solver, &start, &goal, plain);
            plain.plan.algorithm = Algorithm::Auto;
            for heuristic in [None, Some(Heuristic::LinearConflict)] {
                assert_eq!(
                    outcome(&solver, &start, &goal, Request { heuristic, ..plain }),
                    expected,
                    "{start}"
                );
            }
        }
    }
}

#[test]
fn the_shortest_solutions_number_500880() {
    let goal = board("123456780");
    let (census, solver) = (Census::take(&goal, 0..=usize::MAX), seeded::solver());
    let table = solver.store().full(&goal).unwrap();
    let mut counts = std::collections::HashMap::from([(goal.clone(), 1)]);
    for start in (1..census.len()).map(|nth| census.board(nth)) {
        // A move starts a shortest solution exactly when an order that prefers it yields it.
        let preferring =
            |order: &str| table.walk(&start, &goal, order.parse().unwrap()).unwrap()[0];
        let firsts = ["udlr", "dulr", "ludr", "rudl"]
            .map(preferring)
            .into_iter()
            .zip(Move::ALL)
            .filter(|(first, step)| first == step);
        let count: u32 =
            firsts.map(|(step, _)| counts[&start.along(&[step]).last().unwrap()]).sum();
        counts.insert(start, count);
    }
    assert_eq!((counts.values().sum::<u32>() - 1, counts.values().max()), (500_880, Some(&64)));
}

#[test]
fn rows_solves_every_shape() {
    let solver = seeded::solver();
    let mut runner = proptest::test_runner::TestRunner::new(seeded::config(1));
    for shape in
        (2..=128).flat_map(|rows| (2..=256 / rows).map(move |cols| Shape::new(rows, cols).unwrap()))
    {
        let (start, goal) = (seeded::boards(shape), seeded::boards(shape))
            .new_tree(&mut runner)
            .map(|tree| proptest::strategy::ValueTree::current(&tree))
            .unwrap();
        let start = if start.can_reach(&goal) { start } else { start.with_other_parity() };
        assert!(outcome(&solver, &start, &goal, by(Algorithm::Rows)).moves().is_some(), "{shape}");
    }
}
