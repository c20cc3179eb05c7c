//! Builds the C++ programs, and times whole processes from file to file.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub const EIGHT: &str = env!("CARGO_BIN_EXE_eight");

pub struct Rig {
    data: tempfile::TempDir,
    programs: tempfile::TempDir,
}

/// A command with its standard input.
#[derive(Clone)]
pub struct Run {
    words: Vec<String>,
    input: PathBuf,
    status: i32,
    is_portable: bool,
}

impl Run {
    pub fn new(program: &str, args: &[&str], input: &Path) -> Self {
        Self {
            words: [program].iter().chain(args).map(|word| word.to_string()).collect(),
            input: input.into(),
            status: 0,
            is_portable: false,
        }
    }

    /// For a run that should end with another status than 0.
    pub fn ending(self, status: i32) -> Self {
        Self { status, ..self }
    }

    /// With the kernels in the form for any processor.
    pub fn portable(self) -> Self {
        Self { is_portable: true, ..self }
    }
}

impl Rig {
    pub fn new() -> Result<Self> {
        let data = tempfile::tempdir_in("/dev/shm")
            .context("the benchmark keeps its files in /dev/shm")?;
        let rig = Self { data, programs: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))? };
        for name in ["baseline", "floor", "peak"] {
            let source = format!("{}/benches/cpp/{name}.cpp", env!("CARGO_MANIFEST_DIR"));
            rig.compile(source.as_ref(), name)?;
        }
        Ok(rig)
    }

    /// Returns the program's path.
    pub fn compile(&self, source: &Path, name: &str) -> Result<String> {
        let program = self.program(name);
        let built =
            Command::new("g++").args(["-O2", "-std=c++17", "-o", &program]).arg(source).status();
        ensure!(built.context("the benchmark needs g++")?.success(), "cannot compile {name}");
        Ok(program)
    }

    pub fn program(&self, name: &str) -> String {
        self.programs.path().join(name).display().to_string()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.data.path().join(name)
    }

    pub fn file(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        fs::write(self.path(name), bytes)?;
        Ok(self.path(name))
    }

    /// What the last run wrote.
    pub fn output(&self) -> Result<Vec<u8>> {
        Ok(fs::read(self.path("output"))?)
    }

    /// The numbers that the last run wrote, a line each.
    pub fn lengths(&self) -> Result<Vec<usize>> {
        Ok(String::from_utf8(self.output()?)?.lines().map(str::parse).collect::<Result<_, _>>()?)
    }

    /// The floor for a run's input and output. This makes the run once.
    pub fn floor(&self, run: &Run) -> Result<Run> {
        self.seconds(run)?;
        let len = fs::metadata(self.path("output"))?.len();
        Ok(Run::new(&self.program("floor"), &[&len.to_string()], &run.input))
    }

    fn command(&self, run: &Run) -> Result<Command> {
        let mut command = Command::new(&run.words[0]);
        command.args(&run.words[1..]).env("EIGHT_TABLES", self.path("tables"));
        command.envs(run.is_portable.then_some(("EIGHT_PORTABLE", "1")));
        // Cargo's search path would make every program look for its libraries in vain.
        command.env_remove("LD_LIBRARY_PATH");
        command.stdin(File::open(&run.input)?).stdout(File::create(self.path("output"))?);
        Ok(command)
    }

    pub fn seconds(&self, run: &Run) -> Result<f64> {
        let mut command = self.command(run)?;
        command.stderr(File::create(self.path("errors"))?);
        let began = Instant::now();
        let status = command.status()?;
        let seconds = began.elapsed().as_secs_f64();
        ensure!(
            status.code() == Some(run.status),
            "{:?} failed: {}",
            run.words,
            fs::read_to_string(self.path("errors"))?
        );
        Ok(seconds)
    }

    /// The median time of each run. They take turns, so that noise falls on all alike.
    pub fn medians(&self, runs: &[&Run], rounds: usize) -> Result<Vec<f64>> {
        let mut times = vec![Vec::new(); runs.len()];
        for _ in 0..rounds {
            for (run, times) in runs.iter().zip(&mut times) {
                times.push(self.seconds(run)?);
            }
        }
        Ok(times.into_iter().map(median).collect())
    }

    pub fn peak_megabytes(&self, run: &Run) -> Result<f64> {
        let mut watched = run.clone();
        watched.words.insert(0, self.program("peak"));
        self.seconds(&watched)?;
        let errors = fs::read_to_string(self.path("errors"))?;
        Ok(errors.lines().last().context("no peak was printed")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

/// The ticks that all cores have worked for, and those that they lost to a host's other guests.
pub fn busy_and_stolen() -> Result<(f64, f64)> {
    let stat = fs::read_to_string("/proc/stat")?;
    let ticks =
        stat.split_whitespace().skip(1).take(8).map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    Ok((ticks[0] + ticks[1] + ticks[2], ticks[7]))
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
