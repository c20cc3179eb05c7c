//! `eight solve`, which is also what `eight` does with no command.

use super::input::{self, Input, InputKind};
use super::problem::SolvingFlags;
use super::resources::ResourceFlags;
use super::search::{self, SearchFlags};
use super::usage::Usage;
use super::{Status, advice, status, streams, terminal};
use crate::batch::{AnswerError, Remark};
use crate::judge::ONLY_SLIDING;
use crate::puzzle::{Cost, Goal};
use crate::search::{Algorithm, Heuristic};
use crate::solver::Route;
use crate::text::{Case, counted};
use std::convert::Infallible;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  eight 23415x768
  echo '2 3 4 1 5 x 7 6 8' | eight
  eight --judge hdu3567 cases.in
  eight --goal snail --format length --unsolvable -1 cases.in
  eight --format 'Case {case}: {MOVES}' --keep-going cases.csv
  eight gen --size 7 | eight --algorithm beam --time-limit 2
  eight --moves swap --format '{moves: }' 213759846
  eight --algorithm astar --heuristic misplaced --format boards cases.in";

/// The maximum number of cases that get a note when their search gives up.
const MAX_NOTES: u64 = 10;

#[derive(Default, clap::Args)]
pub struct Args {
    /// Files to read, or a board [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print `invalid` for a bad case, and go on to the next
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    pub problem: SolvingFlags,
    /// auto, beam, astar, bfs... [default: auto]
    ///
    /// `auto` uses a table where there is one, and otherwise the best exact search. `beam` finds a
    /// short solution on any board.
    #[arg(long, value_name = "A", help_heading = "Search", ignore_case = true, value_parser = search::algorithms())]
    algorithm: Option<Algorithm>,
    /// The estimate that guides a search [default: manhattan]
    ///
    /// It is used by layer-best, greedy, astar and idastar.
    #[arg(long, value_name = "H", help_heading = "Search", ignore_case = true, value_parser = search::heuristics())]
    heuristic: Option<Heuristic>,
    /// Print each expanded board on standard error
    ///
    /// Each line also has g (the moves so far), h (the estimate of moves left), and the number of
    /// boards waiting to be expanded.
    #[arg(long, help_heading = "Search")]
    trace: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let has_no_goal = !args.problem.has("goal") && args.problem.judge.is_none();
    let problem = args.problem.resolve()?;
    let is_variant = problem.is_variant();
    let has_algorithm = args.algorithm.as_ref().is_some_and(|it| !matches!(it, Algorithm::Auto));
    let tunings = [
        ("algorithm", has_algorithm),
        ("heuristic", args.heuristic.is_some()),
        ("trace", args.trace),
    ];
    if let Some((flag, _)) = tunings.iter().find(|(_, is_given)| is_variant && *is_given) {
        return Err(Usage(format!("--{flag}: {ONLY_SLIDING}")).into());
    }
    let chosen = args.algorithm.clone().unwrap_or(problem.default_options().algorithm);
    if args.search.weight.is_some_and(|weight| chosen.with_weight(weight).is_none()) {
        return Err(Usage("--weight is for --algorithm astar and idastar".into()).into());
    }
    args.search.check_use(std::slice::from_ref(&chosen))?;
    let algorithm = args.search.tune(&chosen, args.heuristic.as_ref());
    let is_beam = matches!(algorithm, Algorithm::Beam { .. });
    let is_tuned = args.trace || args.heuristic.is_some();
    let options = args.search.options(&problem.options, algorithm).trace(args.trace);
    let algorithm = &options.algorithm;
    match Route::for_size(problem.question, &options, problem.default_size()) {
        _ if is_variant => {}
        Route::Parity if is_tuned || args.algorithm.is_some() => {
            terminal::note("this format is answered by parity, with no search")
        }
        Route::Table(()) if is_tuned => terminal::note(
            "boards of up to 10 cells take no search unless you choose an --algorithm",
        ),
        Route::Search if args.heuristic.is_some() && algorithm.heuristic().is_none() => {
            terminal::note(format_args!(
                "{} has no use for --heuristic, so it is ignored",
                algorithm.name()
            ))
        }
        _ => {}
    }
    if options.cost != Cost::Unit && !algorithm.weighs_costs() {
        terminal::note(format_args!(
            "{} does not weigh costs, so its solutions may not be the cheapest; ucs and astar do",
            algorithm.name()
        ));
    }
    if is_beam && problem.style.format.needs_best_moves() {
        terminal::note(
            "{best} takes a search for shortest solutions, which may be long or give up",
        );
    }
    let solver = args.resources.solver(&problem)?.with_limits(args.search.limits.into());
    if let Some(goal) =
        problem.syntax.size.filter(|_| !is_variant).and_then(|size| problem.syntax.goal_board(size))
    {
        solver.store().check_fit(&goal)?;
    }
    terminal::end_with_output();
    let mut job = problem.job(&solver, &options);
    job.keep_going = args.keep_going;
    job.interleaves_remarks = streams::may_be_one(&io::stdout(), &io::stderr());

    let mut any_invalid = false;
    let mut gave_up = 0;
    let mut any_unsolvable = false;
    for path in input::joined_if_case(input::or_standard_input(args.files), &problem.syntax) {
        let input = Input::open_or_case(&path, &problem.syntax)?;
        job.syntax = input.syntax(&problem.syntax);
        let name = input.name.clone();
        // The note that an unsolvable board could reach another goal is for people, not scripts. So
        // consider every board typed at a terminal, but only a file's first board, and that only if
        // standard error is a terminal.
        job.unsolvable_remarks = match (has_no_goal, input.kind == InputKind::Terminal) {
            (false, _) => 0,
            (true, true) => u64::MAX,
            (true, false) => io::stderr().is_terminal().into(),
        };
        let mut remark = |remark| match remark {
            Remark::Note(note) => input::note(&name, &note),
            Remark::Unsolvable(case) => {
                if !std::mem::replace(&mut any_unsolvable, true) {
                    note_other_goals(&case);
                }
            }
            Remark::Invalid(fault) => {
                any_invalid = true;
                terminal::error(format_args!("{name}: {}", advice::for_input(&fault)));
            }
            Remark::GaveUp { case, cutoff, at_least } => {
                gave_up += 1;
                // The advice is the same for every case, so only the first note has it.
                let advice = match gave_up {
                    1 if is_variant => format!("; {}", advice::for_variant_cutoff(cutoff)),
                    1 => format!("; {}", advice::for_cutoff(cutoff, is_beam)),
                    2..MAX_NOTES => String::new(),
                    MAX_NOTES => "; for later cases, --format json has the bound".into(),
                    _ => return,
                };
                let needs = counted(at_least, "move");
                terminal::note(format_args!(
                    "{name}: case {case} needs at least {needs}, and the search gave up: {cutoff}{advice}"
                ));
            }
        };
        let tell =
            |remarks: Vec<Remark>| terminal::together(|| remarks.into_iter().for_each(&mut remark));
        let exit = |error| -> Infallible {
            status::exit(match error {
                AnswerError::Write(error) => error.into(),
                AnswerError::Solver(error) => error.into(),
                AnswerError::Input(_) | AnswerError::Read(_) => {
                    anyhow::Error::new(error).context(name.clone())
                }
            })
        };
        let Ok(()) = job.run(input, &mut terminal::Output, tell, exit);
    }
    Ok(match (any_invalid, gave_up > 0) {
        (true, _) => Status::FAULT,
        (_, true) => Status::GAVE_UP,
        _ => Status::DONE,
    })
}

/// Names the goals that an unsolvable board could reach. Files from a course often assume another
/// goal, and do not say so.
fn note_other_goals(case: &Case) {
    let Some(start) = case.start.board() else { return };
    let reached = Goal::named(start.shape()).filter(|(_, goal)| start.can_reach(goal));
    let flags: Vec<String> = reached.map(|(goal, _)| format!("--goal {}", goal.name())).collect();
    if !flags.is_empty() && case.goal == Goal::Last.grid(case.goal.size()) {
        let number = case.number;
        let flags = flags.join(" or ");
        terminal::note(format_args!(
            "case {number} cannot reach the goal last, but is solvable with {flags}"
        ));
    }
}
