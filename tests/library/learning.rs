//! The calls for training and testing an agent: moves in bulk, scrambles, balanced boards, labels
//! that survive an error, and episodes.

use crate::{HOPELESS, case, solvable, solver};
use eight::{
    Board, BoardError, Episodes, GenerateError, Goal, Label, Limits, Move, MoveSet, RandomBoards,
    Scrambles, Shape, Solvable, SolveErrorKind,
};
use std::collections::HashSet;

fn cells_of(boards: &[Board]) -> Vec<u8> {
    boards.iter().flat_map(Board::cells).copied().collect()
}

#[test]
fn moves_in_bulk_are_those_of_each_board() {
    for (size, count) in
        [("2x2", 50), ("3x3", 300_000), ("4x4", 500), ("5x6", 500), ("4x8", 500), ("16x16", 500)]
    {
        let goal = Goal::Last.board(size.parse().unwrap());
        let mut boards = solvable(&goal, count);
        let cells = cells_of(&boards);
        let moves = Vec::from_iter((0..count).map(|nth| Move::ALL[nth % 7 % 4]));

        let legal = |board: &Board| {
            MoveSet::from_iter(
                Move::ALL.into_iter().filter(|&step| board.clone().slide(step).is_some()),
            )
        };
        assert_eq!(
            solver(2).legal_moves(goal.shape(), &cells).unwrap(),
            Vec::from_iter(boards.iter().map(legal))
        );
        let mut next = vec![0; cells.len()];
        solver(2).step(goal.shape(), &cells, &moves, &mut next).unwrap();
        boards.iter_mut().zip(&moves).for_each(|(board, &step)| _ = board.slide(step));
        assert_eq!(next, cells_of(&boards), "{size}");

        // Spoil a tile of the last board, by repeating another and by one that is too high.
        for tile in
            [cells[cells.len() - 2], 255].into_iter().filter(|&it| it != cells[cells.len() - 1])
        {
            let spoilt = [&cells[..cells.len() - 1], &[tile]].concat();
            let error = solver(2).step(goal.shape(), &spoilt, &moves, &mut next).unwrap_err();
            assert!(
                matches!(error.kind(), SolveErrorKind::Board(_))
                    && error.index() == Some(count - 1)
            );
        }
    }
    let error = solver(1).legal_moves(Shape::EIGHT, &[1, 2, 3, 0]).unwrap_err();
    assert!(matches!(error.kind(), SolveErrorKind::Board(BoardError::CellCount { found: 4, .. })));
}

#[test]
fn a_short_scramble_reaches_every_board_at_its_distance_and_no_other() {
    // The shortest cycle of moves has 12, so a walk of 5 that never turns back cannot be shortened.
    let goal = Goal::Snail.board(Shape::EIGHT);
    let drawn = HashSet::<Board>::from_iter(Scrambles::new(&goal, 2..=5, 1).unwrap().take(5000));
    let all = solver(1).all_boards(&goal).unwrap();
    let near = all.filter(|(_, distance)| (2..=5).contains(distance)).map(|(board, _)| board);
    assert_eq!(drawn, near.collect());
    assert_eq!(drawn.len(), 8 + 8 + 16 + 32);
    assert!(Scrambles::new(&goal, 0..=usize::MAX, 1).is_err());
}

#[test]
fn balanced_boards_take_the_distances_in_turn() {
    let solver = solver(1);
    let goal = Goal::Last.board(Shape::EIGHT);
    let balanced = || RandomBoards::builder(&goal, 1).balanced(true);
    let distances = |boards: RandomBoards| {
        Vec::from_iter(
            boards.take(100).map(|board| solver.distance(&board.unwrap(), &goal).unwrap().unwrap()),
        )
    };
    assert_eq!(
        distances(balanced().build(&solver).unwrap()),
        Vec::from_iter((0..=31).cycle().take(100))
    );
    // Only two boards are at distance 31.
    let distinct = balanced().distance(30..).distinct(true).build(&solver).unwrap();
    assert_eq!(distances(distinct), [30, 31, 30, 31, 30]);
    let beyond = balanced().distance(32..).build(&solver);
    assert!(matches!(beyond, Err(GenerateError::NoSuchBoards(_))));
    let mixed = balanced().solvable(Solvable::Mixed).build(&solver);
    assert!(matches!(mixed, Err(GenerateError::UnsolvableAtDistance)));

    let endless = RandomBoards::builder(&Goal::Last.board(Shape::FIFTEEN), 1).balanced(true);
    assert!(matches!(endless.build(&solver), Err(GenerateError::NoLastDistance(_))));
}

#[test]
fn a_search_that_gives_up_loses_no_other_label() {
    let (hard, goal) = case(HOPELESS);
    let easy = Scrambles::new(&goal, 3..=3, 1).unwrap().next().unwrap();
    let cells = cells_of(&[easy.clone(), hard.clone(), easy.clone(), hard, easy]);
    let solver = solver(2).with_limits(Limits::new().nodes(1000));
    let found = solver.label_distances(&cells, &goal);
    let (known, unknown) = (Label::Solvable(3), Label::Unknown);
    assert_eq!(found.labels, [known, unknown, known, unknown, known]);
    let error = found.error.unwrap();
    assert!(
        matches!(error.kind(), SolveErrorKind::GaveUp { effort, .. } if effort.expanded == 1000)
    );
    assert_eq!(error.index(), Some(1));
    let best = solver.label_best_moves(&cells, &goal).labels;
    assert!(matches!(best[..], [Label::Solvable(_), Label::Unknown, .., Label::Solvable(_)]));
}

#[test]
fn an_agent_that_makes_best_moves_wastes_none() {
    let solver = solver(2);
    let goal = Goal::Snail.board(Shape::EIGHT);
    let cells = cells_of(&[solvable(&goal, 200), vec![goal.clone()]].concat());
    let mut episodes = Episodes::new(&solver, &cells, &goal).unwrap();
    while !episodes.unsolved().is_empty() {
        let best = solver.best_move_sets(episodes.unsolved(), &goal).unwrap();
        episodes.step(&Vec::from_iter(best.iter().map(|set| set.unwrap().iter().next().unwrap())));
    }
    let distances = solver.distances(&cells, &goal).unwrap();
    for (score, distance) in episodes.scores(&solver).unwrap().into_iter().zip(distances) {
        assert_eq!(
            (score.solved, Some(score.length as u16), score.excess),
            (true, distance, Some(0))
        );
    }
}

#[test]
fn a_path_is_judged_as_an_answer_is() {
    let (start, goal) = case("123405786");
    for (path, expected) in [
        ("rd", (true, 2, Some(0))),
        ("rdlr", (true, 4, Some(2))),
        ("rdl", (false, 3, None)),
        ("rdd", (false, 2, None)),
        ("rdlrlr", (false, 5, None)),
    ] {
        let mut episodes = Episodes::new(&solver(1), start.cells(), &goal).unwrap();
        episodes.follow([path.chars().map(|letter| letter.try_into().unwrap())], 5);
        let score = episodes.scores(&solver(1)).unwrap()[0];
        assert_eq!((score.solved, score.length, score.excess), expected, "{path}");
    }
}
