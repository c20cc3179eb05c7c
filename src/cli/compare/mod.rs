//! `eight compare` runs several algorithms on the same boards, and tabulates their work.

mod tables;

use super::input::{self, Input};
use super::problem::SolvingFlags;
use super::resources::ResourceFlags;
use super::search::{self, SearchFlags};
use super::values::{positive, svg_path};
use super::{Status, files, terminal};
use crate::draw::{self, Series};
use crate::generate::{Random, boards_at};
use crate::judge::Problem;
use crate::lab::{Measurement, Summary, TrueDistances};
use crate::puzzle::{Cost, Goal, Grid};
use crate::search::{Algorithm, Heuristic, Limits};
use crate::solver::{Solver, Store};
use crate::table::Census;
use crate::text::Case;
use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use tables::name;

pub const EXAMPLES: &str = "\
Examples:
  eight compare --sample --svg nodes.svg
  eight compare --by-depth --per-depth 100
  eight compare --algorithm astar,idastar --heuristic misplaced,manhattan a.in
  eight gen -n 50 --distance 20 | eight compare --csv";

/// The number of boards at each depth of `--by-depth`, as in Russell and Norvig's table.
const BOARDS_PER_DEPTH: usize = 100;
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
    /// The default is bfs,bibfs,dfs,iddfs,layer-best,greedy,astar,idastar. It is bfs,astar with
    /// --by-depth, and bfs,ucs,greedy,astar with --cost tile.
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = search::algorithms())]
    algorithm: Vec<Algorithm>,
    /// Heuristics to try [default: manhattan]
    ///
    /// With --by-depth and no --cost, the default is misplaced,manhattan.
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = search::heuristics())]
    heuristic: Vec<Heuristic>,
    /// Print a row for each depth, and columns for each algorithm
    ///
    /// A board's depth is the length of its shortest solution. If no boards are given, a sample is
    /// used.
    #[arg(long)]
    by_depth: bool,
    /// Use a sample of N boards at each even depth
    ///
    /// A depth that has fewer boards repeats them. With --by-depth, the default is 100.
    #[arg(long, value_name = "N", conflicts_with = "files", value_parser = positive)]
    per_depth: Option<NonZeroUsize>,
    /// Use a sample, up to depth D [default: 24, or 16 on over 10 cells]
    #[arg(long, value_name = "D", conflicts_with = "files", value_parser = clap::value_parser!(u16).range(2..))]
    max_depth: Option<u16>,
    /// Use a seeded sample across distances
    #[arg(long, conflicts_with = "files")]
    sample: bool,
    /// The seed of the sample
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print CSV: a row for each board and algorithm, or for each depth
    #[arg(long)]
    csv: bool,
    /// Chart nodes expanded against distance
    #[arg(long, value_name = "FILE", value_parser = svg_path())]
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
fn contenders(args: &Args, cost: Cost) -> Vec<Algorithm> {
    let (algorithms, heuristics) = match (args.by_depth, cost) {
        (true, Cost::Unit) => ("bfs,astar", "misplaced,manhattan"),
        (false, Cost::Unit) => ("bfs,bibfs,dfs,iddfs,layer-best,greedy,astar,idastar", "manhattan"),
        _ => ("bfs,ucs,greedy,astar", "manhattan"),
    };
    let mut contenders = Vec::new();
    for algorithm in &given_or(&args.algorithm, algorithms) {
        for heuristic in &given_or(&args.heuristic, heuristics) {
            let contender = args.search.tune(algorithm, algorithm.heuristic().and(Some(heuristic)));
            if contenders.iter().all(|other| name(other) != name(&contender)) {
                contenders.push(contender);
            }
        }
    }
    contenders
}

/// Returns the values of a flag, or if it has none, those that `default` names.
fn given_or<T: Clone + std::str::FromStr>(given: &[T], default: &str) -> Vec<T> {
    if given.is_empty() { default.split(',').flat_map(str::parse).collect() } else { given.into() }
}

/// The state of a comparison: what is compared, and the results so far.
struct Comparison<'a> {
    args: &'a Args,
    problem: &'a Problem,
    solver: &'a Solver,
    contenders: Vec<Algorithm>,
    distances: TrueDistances,
    /// The results on all boards, for each contender.
    totals: Vec<Summary>,
    /// The same, for the boards at each distance. A board whose distance is unknown is in none.
    depths: BTreeMap<usize, Vec<Summary>>,
    cases: usize,
    unsolvable: usize,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    args.problem.note_unused("compare", &["quick"]);
    let problem = &args.problem.resolve_sliding("compare")?;
    let contenders = contenders(&args, problem.options.cost);
    args.search.check_use(&contenders)?;
    let mut comparison = Comparison {
        args: &args,
        problem,
        solver: &args.resources.solver(problem)?,
        totals: vec![Summary::default(); contenders.len()],
        contenders,
        distances: TrueDistances::default(),
        depths: BTreeMap::new(),
        cases: 0,
        unsolvable: 0,
    };
    terminal::end_with_output();
    let read = comparison.add_all();
    if comparison.cases > 0 {
        comparison.write_table(&mut terminal::Output)?;
    }
    read?;
    anyhow::ensure!(
        comparison.cases > 0,
        "no cases to compare; give some boards, or pass --sample"
    );
    if let Some(path) = &args.svg {
        files::replace(path, comparison.chart().as_bytes())?;
    }
    Ok(Status::DONE)
}

impl Comparison<'_> {
    /// Runs the contenders on every board of the input, or of the sample.
    fn add_all(&mut self) -> anyhow::Result<()> {
        let Self { args, problem: Problem { syntax, .. }, .. } = *self;
        let asks_for_sample = args.sample || args.per_depth.is_some() || args.max_depth.is_some();
        if asks_for_sample || (args.files.is_empty() && std::io::stdin().is_terminal()) {
            return self.add_sample();
        }
        for path in input::or_standard_input(args.files.clone()) {
            Input::open_or_case(&path, syntax)?.for_each_case(syntax, |case| self.add(case))?;
        }
        if args.by_depth && args.files.is_empty() && self.cases == 0 {
            terminal::note("no boards were given, so the table is of a sample");
            self.add_sample()
        } else {
            Ok(())
        }
    }

    /// Runs the contenders on seeded boards at each even depth. `--sample` alone takes a few
    /// different boards at each. A number that is asked for is always reached, by repeats if need
    /// be, so that every depth weighs the same.
    fn add_sample(&mut self) -> anyhow::Result<()> {
        let shape = self.problem.shape();
        let goal = self.problem.syntax.goal_board(shape).unwrap_or_else(|| Goal::Last.board(shape));
        let (few, deepest) = if Census::is_small(shape) { (5, 24) } else { (3, 16) };
        let asked =
            self.args.per_depth.map(usize::from).or(self.args.by_depth.then_some(BOARDS_PER_DEPTH));
        let deepest = self.args.max_depth.map_or(deepest, usize::from);
        let random = &mut Random::new(self.args.seed);
        let layers = boards_at(&goal, deepest, asked.unwrap_or(few), self.solver, random)?;
        for layer in layers.iter().step_by(2).skip(1) {
            for start in layer.iter().cycle().take(asked.unwrap_or(layer.len())) {
                let number = self.cases as u64 + 1;
                self.add(Case { number, start: Grid::from(start), goal: Grid::from(&goal) })?;
            }
        }
        Ok(())
    }

    /// Runs the contenders on one case, and records their work.
    fn add(&mut self, case: Case) -> anyhow::Result<()> {
        anyhow::ensure!(
            !case.start.is_variant(),
            "case {}: compare takes no goal with ?",
            case.number
        );
        let (start, goal) = case.boards();
        let cost = self.problem.options.cost;
        let mut limits = Limits::from(self.args.search.limits);
        if limits.time.is_none() && Store::always_has_full_table(start.shape()) {
            limits.nodes.get_or_insert(MAX_NODES_ON_SMALL_SHAPES);
        }
        let solver = &self.solver.with_limits(limits);

        let mut truth = self.distances.of(solver, &start, &goal, cost)?;
        let mut trials = Vec::new();
        for contender in &self.contenders {
            terminal::progress(format_args!("case {}: {}", case.number, name(contender)), None);
            let options = self.args.search.options(&self.problem.options, contender.clone());
            let trial = Measurement::run(solver, &start, &goal, truth, &options)?;
            truth = trial.truth;
            trials.push(trial);
        }

        let lists_trials = self.args.csv && !self.args.by_depth;
        if lists_trials && self.cases == 0 {
            tables::write_csv_header(&mut terminal::Output, cost)?;
        }
        self.cases += 1;
        self.unsolvable += usize::from(!start.can_reach(&goal));
        for (nth, trial) in trials.into_iter().enumerate() {
            // If any algorithm has proven the distance, the others are measured against it too.
            let trial = Measurement { truth, ..trial };
            self.totals[nth].add(&trial);
            if let Some(depth) = truth.distance {
                let fresh = || vec![Summary::default(); self.contenders.len()];
                self.depths.entry(depth).or_insert_with(fresh)[nth].add(&trial);
            }
            if lists_trials {
                tables::write_csv_row(
                    &mut terminal::Output,
                    case.number,
                    &self.contenders[nth],
                    &trial,
                    cost,
                )?;
            }
        }
        Ok(())
    }

    fn write_table(&self, out: &mut impl Write) -> std::io::Result<()> {
        let Self { contenders, totals, depths, .. } = self;
        match (self.args.by_depth, self.args.csv) {
            (false, true) => return Ok(()),
            (true, true) => return tables::write_depths_as_csv(out, contenders, depths),
            (false, false) => {
                tables::write_totals(out, contenders, totals, self.problem.options.cost)?
            }
            (true, false) => {
                tables::write_depths(out, contenders, depths)?;
                let placed: usize = depths.values().map(|summaries| summaries[0].boards).sum();
                let why = "whose depth is too costly to find";
                tables::write_left_out(out, totals[0].boards - placed, "board", why)?;
            }
        }
        let why = "which parity answers with no search";
        tables::write_left_out(out, self.unsolvable, "unsolvable board", why)
    }

    /// Returns the SVG chart of each contender's work against the distance.
    fn chart(&self) -> String {
        let series = |(nth, contender)| {
            let point = |(&depth, summaries): (&usize, &Vec<Summary>)| {
                Some((depth, Summary::mean_expanded_if_solved(&summaries[nth])?))
            };
            Series { name: name(contender), points: self.depths.iter().filter_map(point).collect() }
        };
        draw::chart(&Vec::from_iter(self.contenders.iter().enumerate().map(series)))
    }
}
