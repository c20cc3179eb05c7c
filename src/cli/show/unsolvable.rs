//! Why a board cannot reach its goal, and what it can reach.

use crate::puzzle::{Board, Goal};
use crate::solver::Solver;
use crate::text::{Alphabet, counted};
use std::io::Write;

pub fn explain(
    out: &mut impl Write,
    start: &Board,
    goal: &Board,
    names: &Alphabet,
) -> anyhow::Result<()> {
    let shape = start.shape();
    let inversions = inversions(start, goal);
    writeln!(out, "Unsolvable.")?;
    writeln!(
        out,
        "Read row by row, it has {} (pairs of tiles in the opposite order to the goal).",
        counted(inversions, "inversion")
    )?;
    if shape.cols() % 2 == 1 {
        writeln!(
            out,
            "With {} columns every move keeps that number odd, and the goal has 0.",
            shape.cols()
        )?;
    } else {
        let (row, home) = (start.blank() / shape.cols() + 1, goal.blank() / shape.cols() + 1);
        let sum = inversions + row.abs_diff(home);
        writeln!(
            out,
            "The blank is in row {row}, {} from row {home}, where it belongs.",
            counted(row.abs_diff(home), "row")
        )?;
        writeln!(
            out,
            "With {} columns every move keeps the sum of the two, {sum}, odd, and the goal has 0.",
            shape.cols()
        )?;
    }
    let (low, high) = best_swap(start, goal);
    let [low, high] = [low, high].map(|tile| names.name(tile as u32));
    Ok(writeln!(out, "Swapping tiles {low} and {high} would make it solvable.")?)
}

pub fn list_named_goals(
    out: &mut impl Write,
    start: &Board,
    solver: &Solver,
) -> anyhow::Result<()> {
    let goals =
        Vec::from_iter(Goal::ALL.iter().map(|goal| (goal.name(), goal.board(start.shape()))));
    // The goals share the one case's time.
    let reachable = goals.iter().filter(|(_, goal)| start.can_reach(goal)).count().max(1);
    let mut limits = solver.limits().clone();
    limits.time = limits.time.map(|time| time / reachable as u32);
    let solver = solver.with_limits(limits).best_effort(start.shape());

    writeln!(out, "\nThe named goals:")?;
    for (name, goal) in goals {
        let verdict = if start.can_reach(&goal) {
            // Besides giving up, a table given for the real goal may not fit this one.
            let length = solver.distance(start, &goal).ok().flatten();
            length.map_or("reachable; the distance takes a longer search".into(), |length| {
                format!("reachable in {}", counted(length, "move"))
            })
        } else {
            "unreachable".into()
        };
        writeln!(out, "  --goal {name:<5}  {verdict}")?;
    }
    Ok(())
}

fn inversions(start: &Board, goal: &Board) -> usize {
    let homes = goal.homes();
    let order: Vec<u8> = start.tiles().map(|tile| homes[usize::from(tile)]).collect();
    (0..order.len())
        .map(|at| order[at + 1..].iter().filter(|&&later| later < order[at]).count())
        .sum()
}

/// Any swap mends the parity. This is the one that leaves the tiles nearest their homes.
fn best_swap(start: &Board, goal: &Board) -> (usize, usize) {
    let (shape, cells, homes) = (start.shape(), start.homes(), goal.homes());
    let away = |tile: usize, place_of: usize| {
        shape.distance(cells[place_of].into(), homes[tile].into()) as isize
    };
    let pairs =
        (1..shape.cells()).flat_map(|low| (low + 1..shape.cells()).map(move |high| (low, high)));
    pairs
        .min_by_key(|&(low, high)| {
            away(low, high) + away(high, low) - away(low, low) - away(high, high)
        })
        .unwrap_or((1, 2))
}
