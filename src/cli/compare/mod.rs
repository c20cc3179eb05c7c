//! `eight compare` runs several algorithms on the same boards, and tabulates their work.

use super::input::{self, Input};
use super::problem::SolvingFlags;
use super::resources::ResourceFlags;
use super::search::{self, SearchFlags};
use super::{Status, files, terminal};
use crate::draw::{self, Series};
use crate::generate::{Random, boards_at};
use crate::judge::Problem;
use crate::lab::{Measurement, Summary, TrueDistances};
use crate::puzzle::{Goal, Grid};
use crate::search::{Algorithm, Effort, Heuristic, Limits};
use crate::solver::{Solver, Store};
use crate::table::Census;
use crate::text::{Case, counted};

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  eight compare --sample --svg nodes.svg
  eight compare --algorithm astar,idastar --heuristic misplaced,manhattan a.in
  eight gen -n 50 --distance 20 | eight compare --csv";

const CLASSICS: &str = "bfs,bibfs,dfs,iddfs,layer-best,greedy,astar,idastar";
/// The size of `--sample` on shapes of up to 10 cells: 5 boards at each even distance from 2 to 24.
const SAMPLE: (usize, usize) = (5, 24);
/// The default limit on expanded boards, for shapes of up to 10 cells. It is enough for every
/// algorithm on 3x3, and is about a second of `iddfs` on 2x5.
const MAX_NODES_ON_SMALL_SHAPES: u64 = 150_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Files of cases [default: standard input, or --sample]
    ///
    /// With no file, --sample is assumed if standard input is a terminal.
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The algorithms, such as bfs,astar
    ///
    /// The default is bfs,bibfs,dfs,iddfs,layer-best,greedy,astar,idastar.
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = CLASSICS, hide_default_value = true, ignore_case = true, value_parser = search::algorithms())]
    algorithm: Vec<Algorithm>,
    /// Heuristics to try
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "manhattan", value_parser = search::heuristics())]
    heuristic: Vec<Heuristic>,
    /// Use a seeded sample across distances
    #[arg(long, conflicts_with = "files")]
    sample: bool,
    /// The seed of the sample
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print a row for each board and algorithm
    #[arg(long)]
    csv: bool,
    /// Chart nodes expanded against distance
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    problem: SolvingFlags,
    #[command(flatten)]
    resources: ResourceFlags,
}

/// Pairs each algorithm with each heuristic that it takes, with no repeats. An algorithm that takes
/// none, such as `bfs` or `auto`, appears once.
fn contenders(args: &Args) -> Vec<Algorithm> {
    let mut contenders = Vec::new();
    for algorithm in &args.algorithm {
        for heuristic in &args.heuristic {
            let contender = args.search.tune(algorithm, algorithm.heuristic().and(Some(heuristic)));
            if contenders.iter().all(|other| name(other) != name(&contender)) {
                contenders.push(contender);
            }
        }
    }
    contenders
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    args.problem.note_unused("compare", &["quick"]);
    let mut entries: Vec<_> =
        contenders(&args).into_iter().map(|contender| (contender, Summary::default())).collect();
    let problem = args.problem.resolve_sliding("compare")?;
    args.search.check_use(&args.algorithm)?;
    let unlimited = args.resources.solver(&problem)?;
    let limits = Limits::from(args.search.limits);
    let solver_for = |shape| match (limits.nodes, limits.time) {
        (None, None) if Store::always_has_full_table(shape) => {
            unlimited.with_limits(limits.clone().nodes(MAX_NODES_ON_SMALL_SHAPES))
        }
        _ => unlimited.with_limits(limits.clone()),
    };
    terminal::end_with_output();
    let out = &mut terminal::Output;
    if args.csv {
        writeln!(
            out,
            "case,algorithm,heuristic,status,length,distance,expanded,generated,frontier,seconds"
        )?;
    }

    let mut unsolvable = 0;
    let mut distances = TrueDistances::default();
    let mut compare = |case: Case| -> anyhow::Result<()> {
        anyhow::ensure!(
            !case.start.is_variant(),
            "case {}: compare takes no goal with ?",
            case.number
        );
        let (start, goal) = case.boards();
        let solver = solver_for(start.shape());
        let distance = distances.of(&solver, &start, &goal)?;
        unsolvable += usize::from(!start.can_reach(&goal));
        let mut trials = Vec::new();
        for (contender, _) in &entries {
            terminal::progress(format_args!("case {}: {}", case.number, name(contender)), None);
            let options = args.search.options(&problem.options, contender.clone());
            trials.push(Measurement::run(&solver, &start, &goal, distance, &options)?);
        }
        // If any algorithm has proven the distance, the others are measured against it too.
        let distance = trials.iter().find_map(|trial| trial.distance);
        for ((contender, summary), trial) in entries.iter_mut().zip(trials) {
            let trial = Measurement { distance, ..trial };
            summary.add(&trial);
            if args.csv {
                write_row(out, case.number, contender, &trial)?;
            }
        }
        Ok(())
    };
    let read = if args.sample || (args.files.is_empty() && std::io::stdin().is_terminal()) {
        sample(&problem, &unlimited, args.seed)?.into_iter().try_for_each(compare)
    } else {
        input::or_standard_input(args.files).iter().try_for_each(|path| {
            Input::open_or_case(path, &problem.syntax)?.for_each_case(&problem.syntax, &mut compare)
        })
    };

    if !args.csv && (read.is_ok() || entries[0].1.boards > 0) {
        write_table(out, &entries, unsolvable)?;
    }
    read?;
    if let Some(path) = args.svg {
        let series: Vec<_> = entries
            .iter()
            .map(|(contender, summary)| Series { name: name(contender), points: summary.curve() })
            .collect();
        files::replace(&path, draw::chart(&series).as_bytes())?;
    }
    Ok(Status::DONE)
}

fn sample(problem: &Problem, solver: &Solver, seed: u64) -> anyhow::Result<Vec<Case>> {
    let goal = problem
        .syntax
        .goal_board(problem.shape())
        .unwrap_or_else(|| Goal::Last.board(problem.shape()));
    let (each, furthest) = if Census::is_small(goal.shape()) { SAMPLE } else { (3, 16) };
    let layers = boards_at(&goal, furthest, each, solver, &mut Random::new(seed))?;
    let starts = layers.into_iter().step_by(2).skip(1).flatten();
    let case =
        |(start, number)| Case { number, start: Grid::from(&start), goal: Grid::from(&goal) };
    Ok(starts.zip(1..).map(case).collect())
}

fn name(contender: &Algorithm) -> String {
    format!("{} {}", contender.name(), contender.heuristic().map_or("", Heuristic::name))
        .trim_end()
        .into()
}

fn write_row(
    out: &mut impl Write,
    case: u64,
    contender: &Algorithm,
    trial: &Measurement,
) -> std::io::Result<()> {
    let algorithm = contender.name();
    let heuristic = contender.heuristic().map_or("", Heuristic::name);
    let [length, distance] = [trial.length, trial.distance]
        .map(|number| number.map(|number| number.to_string()).unwrap_or_default());
    let Effort { expanded, generated, peak_frontier: frontier, .. } = trial.effort;
    let seconds = trial.time.as_secs_f64();
    writeln!(
        out,
        "{case},{algorithm},{heuristic},{},{length},{distance},{expanded},{generated},{frontier},{seconds:.6}",
        trial.outcome.status()
    )
}

fn write_table(
    out: &mut impl Write,
    entries: &[(Algorithm, Summary)],
    unsolvable: usize,
) -> std::io::Result<()> {
    let titles = [
        "algorithm",
        "heuristic",
        "solved",
        "shortest",
        "excess",
        "expanded",
        "generated",
        "frontier",
        "branching",
        "ms",
        "length",
    ];
    let row = |(contender, summary): &(Algorithm, Summary)| {
        let mean = |sum: f64| sum / summary.boards.max(1) as f64;
        let optional = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.2}"));
        [
            contender.name().into(),
            contender.heuristic().map_or("-", Heuristic::name).into(),
            format!("{}/{}", summary.solved, summary.boards),
            match summary.with_distance {
                known if known == summary.solved => summary.shortest.to_string(),
                0 => "?".into(),
                known => format!("{}/{known}", summary.shortest),
            },
            optional(summary.mean_excess()),
            format!("{:.0}", mean(summary.effort.expanded as f64)),
            format!("{:.0}", mean(summary.effort.generated as f64)),
            summary.effort.peak_frontier.to_string(),
            optional(summary.mean_branching_factor()),
            format!("{:.3}", mean(summary.time.as_secs_f64() * 1e3)),
            optional(summary.mean_length()),
        ]
    };
    let rows: Vec<[String; 11]> =
        [titles.map(String::from)].into_iter().chain(entries.iter().map(row)).collect();
    for row in &rows {
        let cell = |column: usize| {
            let text = &row[column];
            let width = rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
            if column < 2 { format!("{text:<width$}") } else { format!("{text:>width$}") }
        };
        writeln!(out, "{}", (0..titles.len()).map(cell).collect::<Vec<_>>().join("  "))?;
    }
    writeln!(
        out,
        "\nExcess, expanded, generated, branching, ms and length are means; frontier is the peak."
    )?;
    if entries.iter().any(|(_, summary)| summary.with_distance < summary.solved) {
        writeln!(
            out,
            "Shortest and excess leave out boards whose distance is too costly to find."
        )?;
    }
    if unsolvable > 0 {
        writeln!(
            out,
            "Left out: {}, which parity answers with no search.",
            counted(unsolvable, "unsolvable board")
        )?;
    }
    Ok(())
}
