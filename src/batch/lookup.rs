//! From 3x3 boards to their ready-made paths.

use crate::kernel::{CHUNK, Kernels, Names, Tiles};
use crate::puzzle::{Board, Move, MoveOrder, Shape};
use crate::solver::{SolveError, Store};
use crate::table::{Path, Paths};

fn find(kernels: Kernels, boards: &[Tiles], names: &Names, paths: &Paths, found: &mut Vec<Path>) {
    let mut indices = [0; CHUNK];
    let indices = &mut indices[..boards.len()];
    kernels.index(boards, names, indices);
    found.clear();
    found.extend(indices.iter().map(|&index| paths.get(index as usize)));
}

/// A way into a goal: a goal with its blank on an edge, and the move that remains.
pub struct Approach {
    edge: usize,
    names: Names,
    last_move: Option<u64>,
}

pub enum Lookup {
    OneGoal(Names, Paths),
    /// Paths to all nine blank cells would not fit in 16 MB. The four edges are enough, since
    /// every other cell is entered from one of them.
    GoalPerCase(Vec<Paths>, Vec<Vec<Approach>>),
}

impl Lookup {
    pub fn new(store: &Store, goal: Option<&Board>, order: MoveOrder) -> Result<Self, SolveError> {
        goal.map(|goal| store.check_fit(goal)).transpose()?;
        let derive =
            |goal: &Board| Paths::derive(&store.full(goal).expect("3x3 is built in"), order);
        let standard = |blank| Board::standard(Shape::EIGHT, blank);
        let approach = |goal: &Board, step: Option<Move>| {
            let mut before = goal.clone();
            step.map(|step| before.slide(step));
            let last_move = order.0.iter().position(|code| Some(code.opposite()) == step);
            Approach {
                edge: before.blank() / 2,
                names: Names::of(&before),
                last_move: last_move.map(|code| code as u64),
            }
        };
        let approaches = |blank: usize| match blank % 2 {
            1 => vec![approach(&standard(blank), None)],
            _ => Shape::EIGHT
                .neighbours(blank)
                .map(|(step, _)| approach(&standard(blank), Some(step)))
                .collect(),
        };
        Ok(match goal {
            Some(goal) => Self::OneGoal(Names::of(goal), derive(goal)?),
            None => Self::GoalPerCase(
                [1, 3, 5, 7]
                    .into_iter()
                    .map(|edge| derive(&standard(edge)))
                    .collect::<Result<_, _>>()?,
                (0..9).map(approaches).collect(),
            ),
        })
    }

    /// Replaces `found` with a path for each of up to [`CHUNK`] cases.
    pub fn find(&self, kernels: Kernels, boards: &[Tiles], found: &mut Vec<Path>) {
        let (edges, approaches) = match self {
            Self::OneGoal(names, paths) => return find(kernels, boards, names, paths, found),
            Self::GoalPerCase(edges, approaches) => (edges, approaches),
        };
        let (cases, _) = boards.as_chunks::<2>();
        let mut by_blank: [(Vec<usize>, Vec<Tiles>); 9] =
            std::array::from_fn(|_| (Vec::with_capacity(CHUNK / 4), Vec::with_capacity(CHUNK / 4)));
        for (case, &[start, goal]) in cases.iter().enumerate() {
            let (members, starts) = &mut by_blank[goal.blank()];
            members.push(case);
            starts.push(start.relative_to(goal));
        }
        found.clear();
        found.extend(
            cases
                .iter()
                .map(|[start, goal]| if start == goal { Path::EMPTY } else { Path(u64::MAX) }),
        );
        let mut candidates = Vec::new();
        for ((members, starts), approaches) in by_blank.iter().zip(approaches) {
            for Approach { edge, names, last_move } in approaches {
                find(kernels, starts, names, &edges[*edge], &mut candidates);
                for (&case, &path) in members.iter().zip(&candidates) {
                    found[case] =
                        found[case].min(last_move.map_or(path, |code| path.followed_by(code)));
                }
            }
        }
    }
}
