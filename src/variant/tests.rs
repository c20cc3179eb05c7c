//! Tests that the search and the table agree, and that a table serves only its own space.
//! `tests/library/puzzles.rs` tests the answers against a search of its own.

use super::bfs::UNREACHED;
use super::engine::engine;
use super::search::Meter;
use super::space::{ANY, Renamed, Space, arrangements};
use super::table::{DistanceTable, identity};
use super::{Cells, MoveKind, Moves, NamedMove, Rules, Session, Variant};
use crate::generate::Random;
use crate::puzzle::Size;
use crate::search::{Cutoff, Limits};
use crate::solver::{SolveErrorKind, Solver};
use crate::table::TableErrorKind;

fn moves(kind: MoveKind) -> Moves {
    Moves { kind: Some(kind), ..Moves::default() }
}

fn space(moves: &Moves, size: Size, start: &[u8], goal: &[u8]) -> Space {
    let rules = Rules::new(moves, size, start.iter().filter(|&&tile| tile == 0).count() == 1);
    let key = Renamed::new(start, goal, moves.need_blank()).key;
    Space::new(size, &key, rules.steps.into_iter().map(|step| step.permutation).collect())
}

/// Returns a space of at most 4,100 boards. Some have so many cells that a board takes several
/// words.
fn random_space(random: &mut Random) -> Space {
    let (rows, cols) = [(1, 6), (2, 3), (3, 3), (2, 5), (5, 7), (8, 8)][random.below(6)];
    let size = Size::new(rows, cols).unwrap();
    let kinds =
        [MoveKind::Slide, MoveKind::Multi, MoveKind::Knight, MoveKind::Leap(2), MoveKind::Swap];
    let mut moves = Moves { kind: kinds.get(random.below(7)).copied(), ..Moves::default() };
    for name in
        ["A", "B", "C"].into_iter().take(random.below(3) + usize::from(moves.kind.is_none()))
    {
        let mut sources = Vec::from_iter(0..size.cells() as u8);
        random.shuffle(&mut sources);
        moves.named.push(NamedMove { name: name.into(), sources });
    }
    let mut start = vec![1; size.cells()];
    (0..size.cells())
        .take(1 + random.below(6))
        .for_each(|cell| start[cell] = random.below(6) as u8);
    let mut goal = start.clone();
    random.shuffle(&mut goal);
    for _ in 0..random.below(2) * random.below(size.cells()) {
        goal[random.below(size.cells())] = ANY;
    }
    let space = space(&moves, size, &start, &goal);
    if space.boards() <= 4100 { space } else { random_space(random) }
}

#[test]
fn the_search_finds_the_solution_that_the_table_has() {
    let random = &mut crate::seeded::random();
    let solver = Solver::builder().threads(2).build();
    let budget = &solver.budget().unwrap();
    for _ in 0..150 {
        let space = random_space(random);
        let engine = engine(&space);
        let Ok(table) = DistanceTable::build(&identity(space.clone()), &solver) else {
            // One permutation alone may have so long a cycle that no byte holds its distances.
            continue;
        };
        for _ in 0..30 {
            let rank = random.below(table.distances().len());
            let (board, distance) = (engine.unrank(rank), table.distances()[rank]);
            assert_eq!(engine.rank(&board), rank, "{space:?}");
            let mut path = Vec::new();
            let walked = (distance != UNREACHED)
                .then(|| engine.walk(table.distances(), &board, distance, &mut path).unwrap());
            for max_moves in [usize::MAX, distance.into(), distance.saturating_sub(1).into()] {
                let meter = &mut Meter::new(budget, solver.store(), u64::MAX);
                let expected = walked.filter(|_| path.len() <= max_moves).map(|()| path.clone());
                assert_eq!(
                    engine.search(&board, max_moves, meter),
                    Ok(expected),
                    "{space:?} {board:?}"
                );
            }
        }
        if !space.goal.contains(&ANY) {
            let meter = &mut Meter::new(budget, solver.store(), u64::MAX);
            assert_eq!(engine.search_farthest(meter).ok(), engine.walk_farthest(table.distances()));
        }
    }
}

#[test]
fn ranks_follow_dictionary_order() {
    for start in [&[0, 1, 1, 2][..], &[0, 1, 2, 3, 4, 5, 6], &[0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1]] {
        let size = Size::new(1, start.len()).unwrap();
        let space = space(&moves(MoveKind::Swap), size, start, start);
        let engine = engine(&space);
        let boards = Vec::from_iter((0..space.boards() as usize).map(|rank| engine.unrank(rank)));
        assert!(boards[0] == start && boards.is_sorted_by(|one, next| one < next));
        assert!(boards.iter().enumerate().all(|(rank, board)| engine.rank(board) == rank));
    }
    assert_eq!(arrangements(&[1, 12, 12]), 67_603_900);
    assert_eq!(arrangements(&[1; 21]), u64::MAX);
}

#[test]
fn a_table_with_any_byte_changed_or_missing_is_refused() {
    let solver = Solver::builder().threads(1).build();
    let board = [1, 1, 2, 0];
    let space =
        identity(space(&moves(MoveKind::Leap(2)), Size::new(1, 4).unwrap(), &board, &board));
    let bytes = DistanceTable::build(&space, &solver).unwrap().as_bytes().to_vec();
    let open = |bytes: Vec<u8>| DistanceTable::from_bytes(bytes, None, &solver);
    open(bytes.clone()).unwrap().verify(&solver).unwrap();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(open(changed).and_then(|table| table.verify(&solver)).is_err(), "byte {at}");
        assert!(open(bytes[..at].to_vec()).is_err(), "{at} bytes");
    }
}

#[test]
fn a_given_table_is_refused_for_any_other_rules() {
    let solver = Solver::builder().threads(1).build();
    let size = Size::new(2, 2).unwrap();
    let own = Cells { size, start: &[2, 1, 1, 0], goal: &[1, 1, 2, 0] };
    let table = Variant::new(moves(MoveKind::Slide), false).space_of(own);
    let table = std::sync::Arc::new(DistanceTable::build(&table, &solver).unwrap());
    let solve = |kind, case| {
        let variant = Variant::new(moves(kind), false);
        variant.given_table.get_or_init(|| table.clone());
        Session::new(&variant, &solver).solve(case, None, true)
    };
    assert_eq!(solve(MoveKind::Slide, own).unwrap(), Some(4));
    for (kind, case) in [
        (MoveKind::Swap, own),
        (MoveKind::Slide, Cells { goal: &[1, 2, 1, 0], ..own }),
        (MoveKind::Slide, Cells { goal: &[1, 1, ANY, ANY], ..own }),
        (MoveKind::Slide, Cells { start: &[2, 2, 1, 0], ..own }),
        (MoveKind::Slide, Cells { size: Size::new(1, 4).unwrap(), ..own }),
    ] {
        let error = solve(kind, case).unwrap_err();
        assert!(
            matches!(error.kind(), SolveErrorKind::Table(it) if matches!(it.kind(), TableErrorKind::OtherRules))
        );
    }
}

#[test]
fn a_puzzle_too_large_for_a_table_gives_up_at_its_limits() {
    let goal = Vec::from_iter(1..=25);
    let start = Vec::from_iter((1..=25).rev());
    let case = Cells { size: Size::new(5, 5).unwrap(), start: &start, goal: &goal };
    let variant = Variant::new(moves(MoveKind::Swap), false);
    for (limits, expected) in [
        (Limits::new().nodes(1000), Cutoff::Nodes),
        (Limits::new().memory(1 << 20), Cutoff::Memory),
    ] {
        let solver = Solver::new().with_limits(limits);
        let error = Session::new(&variant, &solver).solve(case, None, false).unwrap_err();
        assert!(
            matches!(*error.kind(), SolveErrorKind::GaveUp { cutoff, at_least: 4.., .. } if cutoff == expected),
            "{error}"
        );
    }
}
