//! `eight show` for a *variant*, a puzzle other than the sliding one.

use super::Args;
use super::picture::{Picture, write_side_by_side};
use crate::cli::{Status, advice, files, terminal};
use crate::draw;
use crate::judge::Problem;
use crate::solver::{SolveErrorKind, Solver};
use crate::text::{Case, counted};
use crate::variant::{Cells, OwnedCells, Rules, Session, Solutions, StepId};
use std::io::Write;

/// The most boards that each search for another shortest solution expands.
const MAX_NODES_FOR_OTHERS: u64 = 20_000;

pub fn run(args: &Args, problem: &Problem, solver: &Solver, case: &Case) -> anyhow::Result<Status> {
    let owned = OwnedCells::new(&case.start, &case.goal);
    let case = owned.cells();
    let names = &problem.syntax.alphabet;
    let rules = &problem.variant.rules(case.size, case.start);
    let is_farthest = problem.variant.seeks_farthest;
    let picture =
        Picture { cols: case.size.cols(), names, hides_blank: problem.variant.moves.need_blank() };
    let session = &mut Session::new(&problem.variant, solver);
    let found = session.solve(case, None, true);
    let path = std::mem::take(&mut session.path);
    let goal =
        &if is_farthest && found.is_ok() { rules.end(case.start, &path) } else { case.goal.into() };
    let out = &mut terminal::Output;
    let ends = [(case.start, "start"), (goal, if is_farthest { "farthest" } else { "goal" })];
    write_side_by_side(
        out,
        &ends.map(|(board, caption)| picture.lines(board, caption, |_| false)),
    )?;
    let mut status = Status::DONE;
    let is_within = |length| problem.options.max_moves.is_none_or(|max| length <= max);
    match found.as_ref().map_err(|error| error.kind()) {
        Ok(Some(0)) => writeln!(out, "Already solved: 0 moves.")?,
        Ok(&Some(length)) if is_within(length) => {
            writeln!(out, "Shortest: {}, {}", counted(length, "move"), spelt(rules, &path))?;
            list_others(out, args.all, problem, solver, Cells { goal, ..case }, length)?;
            let boards = Vec::from_iter(rules.along(case.start, &path));
            let pictures = path.iter().zip(1..).map(|(&id, nth)| {
                let has_changed = |cell: usize| boards[nth][cell] != boards[nth - 1][cell];
                picture.lines(&boards[nth], &format!("{nth}: {}", rules.step(id).name), has_changed)
            });
            writeln!(out)?;
            write_side_by_side(out, &Vec::from_iter(pictures))?;
        }
        Ok(&Some(length)) => {
            writeln!(out, "Solvable in {}, but not within --max-moves.", counted(length, "move"))?
        }
        Ok(None) => writeln!(out, "Unsolvable: no moves lead from the start to the goal.")?,
        Err(&SolveErrorKind::GaveUp { cutoff, at_least, .. }) => {
            let advice = advice::for_variant_cutoff(cutoff);
            writeln!(
                out,
                "No solution has fewer than {}. The search gave up: {cutoff}; {advice}.",
                counted(at_least, "move")
            )?;
            status = Status::GAVE_UP;
        }
        Err(_) => return Err(found.expect_err("it failed").into()),
    }
    if let Some(file) = &args.svg {
        if matches!(found, Ok(Some(length)) if is_within(length)) {
            let tiles =
                (0..).zip(case.start).filter(|(_, tile)| **tile != 0 || !picture.hides_blank);
            let pieces = Vec::from_iter(tiles.map(|(cell, &tile)| (names.name(tile.into()), cell)));
            let moves =
                Vec::from_iter(path.iter().map(|&id| rules.step(id).permutation.moved().collect()));
            let title =
                Vec::from_iter(case.start.iter().map(|&tile| names.name(tile.into()))).join(" ");
            files::replace(
                file,
                draw::animate(case.size, &title, &pieces, &moves, moves.len()).as_bytes(),
            )?;
        } else {
            super::note_no_picture(file);
        }
    }
    Ok(status)
}

fn spelt(rules: &Rules, path: &[StepId]) -> String {
    let gap =
        if path.iter().all(|&id| rules.step(id).name.chars().count() == 1) { "" } else { " " };
    Vec::from_iter(path.iter().map(|&id| rules.step(id).name.as_str())).join(gap)
}

/// Counts the shortest solutions of a case, and lists them if `all` were asked for.
fn list_others(
    out: &mut impl Write,
    all: bool,
    problem: &Problem,
    solver: &Solver,
    case: Cells,
    length: usize,
) -> anyhow::Result<()> {
    let brief = solver.with_limits(solver.limits_with_max_nodes(MAX_NODES_FOR_OTHERS));
    let session = &mut Session::new(&problem.variant, if all { solver } else { &brief });
    let solutions = match Solutions::find(session, case, length) {
        Err(error) if matches!(error.kind(), SolveErrorKind::GaveUp { .. }) => None,
        solutions => solutions?,
    };
    let Some(solutions) = solutions else {
        return Ok(writeln!(out, "The search for the other shortest solutions gave up.")?);
    };
    let rules = &problem.variant.rules(case.size, case.start);
    let first = Vec::from_iter(solutions.first_moves().map(|id| spelt(rules, &[id])));
    writeln!(
        out,
        "{}, starting with {}",
        counted(solutions.count(), "shortest solution"),
        first.join(" or ")
    )?;
    for solution in solutions.iter().take_while(|_| all) {
        writeln!(out, "  {}", spelt(rules, &solution))?;
    }
    Ok(())
}
