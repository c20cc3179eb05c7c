//! The best that can be had of a hard board in a second: the shortest solution if the search ends
//! in time, and otherwise a longer one, with a bound on how much longer it is.
//!
//!     cargo run --release --example deadline -- '1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12'

use eight::{Algorithm, Board, Goal, Heuristic, Limits, Options, Outcome, Solver, Weight};
use std::error::Error;
use std::time::Duration;

const HARD: &str = "0 20 17 24 12/6 13 21 16 7/23 15 18 8 3/5 10 11 19 14/2 22 1 9 4";

fn main() -> Result<(), Box<dyn Error>> {
    let start: Board = std::env::args().nth(1).as_deref().unwrap_or(HARD).parse()?;
    let goal = Goal::Last.board(start.shape());
    let limits = Limits::new().time(Duration::from_millis(500)).memory(256 << 20);
    let solver = Solver::new().with_limits(limits);

    // From the best solutions to the quickest. The last never gives up.
    let weighted =
        Algorithm::AStar { heuristic: Heuristic::LinearConflict, weight: Weight::new(2.0)? };
    let mut at_least = 0;
    for algorithm in [Algorithm::Auto, weighted, Algorithm::Rows] {
        let report = solver.search(&start, &goal, &Options::new().algorithm(algorithm))?;
        at_least = at_least.max(report.at_least.unwrap_or(0));
        match report.outcome {
            Outcome::GaveUp(cutoff) => eprintln!("a search gave up: {cutoff}"),
            Outcome::Unsolvable | Outcome::TooLong => return Err("there is no solution".into()),
            Outcome::Solved { moves, .. } => {
                println!("{} moves, where at least {at_least} are needed", moves.len());
                println!("{}", String::from_iter(moves));
                break;
            }
        }
    }
    Ok(())
}
