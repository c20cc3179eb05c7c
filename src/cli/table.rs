//! `eight table`

use super::problem::ProblemFlags;
use super::resources::Threads;
use super::status::Usage;
use super::{Status, terminal};
use crate::puzzle::{Board, Shape};
use crate::solver::Store;
use crate::table::{self, Built, Key, Table, catalogue, file};
use anyhow::Context;
use std::io::Write;
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  eight table build -o data/3x3.table
  eight table build --size 3x4
  eight table verify data/3x3.table
  eight table info data/3x3.table";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run the search and write a table
    #[command(after_help = EXAMPLES)]
    Build {
        /// Rows by columns, or the side of a square [default: 3x3]
        #[arg(long, value_name = "RxC")]
        size: Option<Shape>,
        /// last, first, snail or a board [default: last]
        #[arg(long, value_name = "G", allow_hyphen_values = true)]
        goal: Option<String>,
        /// Where to write it [default: in $EIGHT_TABLES, else the cache directory]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        threads: Threads,
    },
    /// Check a table's checksum, then every entry against a new search
    #[command(after_help = EXAMPLES)]
    Verify { file: PathBuf },
    /// Check a table's checksum, and describe it
    #[command(after_help = EXAMPLES)]
    Info { file: PathBuf },
}

pub fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Build { size, goal, output, threads } => {
            threads.apply()?;
            let mut flags = ProblemFlags::default();
            (flags.size, flags.goal) = (size, goal);
            let problem = flags.resolve()?;
            let goal = problem.syntax.goals.shared(problem.shape());
            build(
                &goal.ok_or(Usage("a table is for one goal, so --goal cannot be input".into()))?,
                output,
            )
        }
        Command::Verify { file } => verify(&file),
        Command::Info { file } => info(&file),
    }?;
    Ok(Status::DONE)
}

fn build(goal: &Board, output: Option<PathBuf>) -> anyhow::Result<()> {
    let key = catalogue::best_key(goal).ok_or_else(|| {
        Usage(format!("there are no tables for {}: they go up to 16 cells", goal.shape()))
    })?;
    let path = match output {
        Some(path) => path,
        None => {
            let folder = Store::default_directory()
                .context("there is no cache directory; set EIGHT_TABLES or pass -o")?;
            std::fs::create_dir_all(&folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            folder.join(Store::file_name(key))
        }
    };
    let built = search(key);
    table::save(&path, &built.bytes).with_context(|| format!("cannot write {}", path.display()))?;
    writeln!(terminal::Output, "wrote {}: the {key}, {} bytes", path.display(), built.bytes.len())?;
    write_counts(&built)
}

fn verify(path: &Path) -> anyhow::Result<()> {
    let table = Table::open(path)?;
    let built = search(table.key());
    if built.bytes != table.bytes() {
        return Err(table.error(file::Damage::Wrong).into());
    }
    writeln!(terminal::Output, "{}: ok, the {}", path.display(), table.key())?;
    write_counts(&built)
}

fn search(key: Key) -> Built {
    catalogue::build(key, &|done, total| terminal::progress("searching", Some((done, total))))
}

fn write_counts(Built { counts, .. }: &Built) -> anyhow::Result<()> {
    let each: Vec<String> = counts.iter().map(u64::to_string).collect();
    let (total, deepest) = (counts.iter().sum::<u64>(), counts.len() - 1);
    Ok(writeln!(
        terminal::Output,
        "{total} entries; at each distance from 0 to {deepest}: {}",
        each.join(",")
    )?)
}

fn info(path: &Path) -> anyhow::Result<()> {
    let table = Table::open(path)?;
    let (key, bytes) = (table.key(), table.bytes());
    let out = &mut terminal::Output;
    writeln!(out, "holds     the {key}")?;
    writeln!(out, "entries   {}", catalogue::size(key).map_or(0, |size| size.entries))?;
    writeln!(out, "format    version {}", file::VERSION)?;
    writeln!(out, "size      {} bytes", bytes.len())?;
    Ok(writeln!(out, "checksum  {:08x}", file::checksum(bytes))?)
}
