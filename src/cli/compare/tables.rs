//! The tables and the CSV rows that `eight compare` prints.

use crate::lab::{Measurement, Summary};
use crate::puzzle::Cost;
use crate::search::{Algorithm, Effort, Heuristic};
use crate::text::counted;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// Returns an algorithm's name, followed by that of its heuristic if it has one.
pub fn name(contender: &Algorithm) -> String {
    let [algorithm, heuristic] = names(contender);
    format!("{algorithm} {heuristic}").trim_end().into()
}

fn names(contender: &Algorithm) -> [&'static str; 2] {
    [contender.name(), contender.heuristic().map_or("", Heuristic::name)]
}

/// Writes the header of the CSV that has a row for each board and algorithm.
pub fn write_csv_header(out: &mut impl Write, cost: Cost) -> io::Result<()> {
    let costs = if cost == Cost::Unit { "" } else { ",cost,least_cost" };
    writeln!(
        out,
        "case,algorithm,heuristic,status,length,distance,expanded,generated,frontier,seconds{costs}"
    )
}

pub fn write_csv_row(
    out: &mut impl Write,
    case: u64,
    contender: &Algorithm,
    trial: &Measurement,
    cost: Cost,
) -> io::Result<()> {
    let [algorithm, heuristic] = names(contender);
    let [length, distance, own_cost, least_cost] =
        [trial.length, trial.truth.distance, trial.cost, trial.truth.least_cost]
            .map(|number| number.map(|number| number.to_string()).unwrap_or_default());
    let costs =
        if cost == Cost::Unit { String::new() } else { format!(",{own_cost},{least_cost}") };
    let Effort { expanded, generated, peak_frontier: frontier, .. } = trial.effort;
    let seconds = trial.time.as_secs_f64();
    writeln!(
        out,
        "{case},{algorithm},{heuristic},{},{length},{distance},{expanded},{generated},{frontier},{seconds:.6}{costs}",
        trial.outcome.status()
    )
}

/// Writes the table that has a row for each algorithm.
pub fn write_totals(
    out: &mut impl Write,
    contenders: &[Algorithm],
    totals: &[Summary],
    cost: Cost,
) -> io::Result<()> {
    let best = if cost == Cost::Unit { "shortest" } else { "cheapest" };
    let titles = format!(
        "algorithm heuristic solved {best} excess expanded generated frontier branching ms length"
    );
    let row = |(contender, summary): (&Algorithm, &Summary)| {
        vec![
            contender.name().into(),
            contender.heuristic().map_or("-", Heuristic::name).into(),
            format!("{}/{}", summary.solved, summary.boards),
            match summary.with_least_cost {
                known if known == summary.solved => summary.shortest.to_string(),
                0 => "?".into(),
                known => format!("{}/{known}", summary.shortest),
            },
            optional(summary.mean_excess()),
            format!("{:.0}", summary.per_board(summary.effort.expanded as f64)),
            format!("{:.0}", summary.per_board(summary.effort.generated as f64)),
            summary.effort.peak_frontier.to_string(),
            optional(summary.mean_branching_factor()),
            format!("{:.3}", summary.per_board(summary.time.as_secs_f64() * 1e3)),
            optional(summary.mean_length()),
        ]
    };
    let mut rows = vec![titles.split(' ').map(String::from).collect()];
    rows.extend(contenders.iter().zip(totals).map(row));
    write_columns(out, &rows, 2)?;
    writeln!(
        out,
        "\nExcess, expanded, generated, branching, ms and length are means; frontier is the peak."
    )?;
    if totals.iter().any(|summary| summary.with_least_cost < summary.solved) {
        writeln!(
            out,
            "The columns {best} and excess leave out boards whose best solution is too costly to find."
        )?;
    }
    Ok(())
}

/// Writes the textbook's table: for each depth, the boards that each algorithm generated, and its
/// effective branching factor.
pub fn write_depths(
    out: &mut impl Write,
    contenders: &[Algorithm],
    depths: &BTreeMap<usize, Vec<Summary>>,
) -> io::Result<()> {
    let twice = || {
        contenders
            .iter()
            .enumerate()
            .map(|it| ("generated", it))
            .chain(contenders.iter().enumerate().map(|it| ("branching", it)))
    };
    // The heading has three lines: the figure, the algorithm and the heuristic.
    let mut rows =
        vec![vec![String::new(); 2], vec![String::new(); 2], vec!["depth".into(), "boards".into()]];
    for (figure, (nth, contender)) in twice() {
        let [algorithm, heuristic] = names(contender);
        rows[0].push(if nth == 0 { figure } else { "" }.into());
        rows[1].push(algorithm.into());
        rows[2].push(heuristic.into());
    }
    let has_gaps = |summary: &Summary| summary.solved < summary.boards;
    for (depth, summaries) in depths {
        let generated = summaries.iter().map(|summary| {
            let mark = if has_gaps(summary) { "*" } else { "" };
            format!("{mark}{:.0}", summary.per_board(summary.effort.generated as f64))
        });
        let branching = summaries.iter().map(|summary| optional(summary.mean_branching_factor()));
        let start = [depth, &summaries[0].boards].map(usize::to_string);
        rows.push(start.into_iter().chain(generated).chain(branching).collect());
    }
    write_columns(out, &rows, 0)?;
    writeln!(out, "\nA depth is the length of a shortest solution. Each figure is a mean.")?;
    if depths.values().flatten().any(has_gaps) {
        writeln!(out, "* The algorithm gave up on some boards. Its work on them is counted.")?;
    }
    Ok(())
}

/// Writes the figures of `write_depths` as CSV, with the expanded boards too.
pub fn write_depths_as_csv(
    out: &mut impl Write,
    contenders: &[Algorithm],
    depths: &BTreeMap<usize, Vec<Summary>>,
) -> io::Result<()> {
    write!(out, "depth,boards")?;
    for name in contenders.iter().map(name) {
        write!(out, ",{name} solved,{name} expanded,{name} generated,{name} branching")?;
    }
    for (depth, summaries) in depths {
        write!(out, "\n{depth},{}", summaries[0].boards)?;
        for summary in summaries {
            let Effort { expanded, generated, .. } = summary.effort;
            let [expanded, generated] =
                [expanded, generated].map(|it| summary.per_board(it as f64));
            let branching = summary.mean_branching_factor().map(|it| format!("{it:.3}"));
            write!(
                out,
                ",{},{expanded:.2},{generated:.2},{}",
                summary.solved,
                branching.unwrap_or_default()
            )?;
        }
    }
    writeln!(out)
}

/// Writes a line on the boards that a table leaves out, if there are any.
pub fn write_left_out(out: &mut impl Write, count: usize, kind: &str, why: &str) -> io::Result<()> {
    if count == 0 { Ok(()) } else { writeln!(out, "Left out: {}, {why}.", counted(count, kind)) }
}

fn optional(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}"))
}

/// Writes rows in aligned columns. The first `texts` columns keep left, and the others right.
fn write_columns(out: &mut impl Write, rows: &[Vec<String>], texts: usize) -> io::Result<()> {
    for row in rows {
        let cell = |(column, text): (usize, &String)| {
            let width = rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
            if column < texts { format!("{text:<width$}") } else { format!("{text:>width$}") }
        };
        writeln!(
            out,
            "{}",
            Vec::from_iter(row.iter().enumerate().map(cell)).join("  ").trim_end()
        )?;
    }
    Ok(())
}
