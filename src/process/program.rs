//! Runs someone's program as a judge does: from a file, to a file, under limits.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Standard error may hold this much before it counts as a flood.
const MOST_ERROR_BYTES: u64 = 256 << 20;

/// The programs that are running, each the leader of its own process group.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub struct Program {
    /// The command and its arguments. No shell sees them.
    pub words: Vec<OsString>,
    pub timeout: Duration,
}

pub struct Run {
    pub output: File,
    /// What went wrong, if the program did not exit with status 0.
    pub mishap: Option<String>,
    pub timed_out: bool,
    pub read_input: bool,
    pub elapsed: Duration,
}

impl Program {
    pub fn run(&self, input: &[u8], most_output: u64) -> io::Result<Run> {
        let [stdin, mut output, mut errors] =
            [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
        (&stdin).write_all(input)?;
        (&stdin).rewind()?;
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(stdin.try_clone()?)
            .stdout(output.try_clone()?)
            .stderr(errors.try_clone()?);
        let cannot_run = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot run {}: {error}", self.words[0].display()))
        };
        let (mut group, began) = (Group::spawn(command).map_err(cannot_run)?, Instant::now());

        let (mishap, timed_out) = loop {
            let status = group.0.try_wait()?;
            if output.metadata()?.len() > most_output || errors.metadata()?.len() > MOST_ERROR_BYTES
            {
                break (Some("the program floods its output".into()), false);
            } else if let Some(status) = status {
                break (
                    (!status.success()).then(|| format!("the program crashed ({status})")),
                    false,
                );
            } else if began.elapsed() > self.timeout {
                break (Some(format!("the program timed out after {:?}", self.timeout)), true);
            }
            std::thread::sleep(
                (began.elapsed() / 10).clamp(Duration::from_micros(50), Duration::from_millis(5)),
            );
        };
        let elapsed = began.elapsed();
        drop(group);
        output.rewind()?;
        let last_words = last_line(&mut errors)?
            .map(|line| format!("; its standard error ends {}", crate::text::excerpt(&line)));
        let mishap = mishap.map(|mishap: String| mishap + &last_words.unwrap_or_default());
        Ok(Run { output, mishap, timed_out, read_input: (&stdin).stream_position()? > 0, elapsed })
    }
}

fn last_line(file: &mut File) -> io::Result<Option<String>> {
    let mut tail = Vec::new();
    file.seek(io::SeekFrom::Start(file.metadata()?.len().saturating_sub(1000)))?;
    file.take(1000).read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail)
        .lines()
        .map(str::trim)
        .rfind(|line| !line.is_empty())
        .map(Into::into))
}

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A program and whatever it has started. Dropping it ends them all.
struct Group(Child);

impl Group {
    fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // Processes that leave the group then become our children when their parents end.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let mut running = running();
        let child = command.spawn()?;
        running.push(child.id());
        Ok(Self(child))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
        end_group(self.0.id());
        running().retain(|&leader| leader != self.0.id());
    }
}

fn end_group(leader: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(leader as i32) {
        use rustix::process::{Signal, WaitOptions, kill_process_group, waitpgid};
        while kill_process_group(group, Signal::KILL).is_ok()
            && waitpgid(group, WaitOptions::empty()).is_ok()
        {}
    }
}

/// Ends every process that a program has started. None can start while the result is held.
pub fn end_all_programs() -> impl Sized {
    let running = running();
    running.iter().copied().for_each(end_group);
    #[cfg(target_os = "linux")]
    while let Some(stray) = any_child() {
        rustix::process::kill_process(stray, rustix::process::Signal::KILL).ok();
        rustix::process::waitpid(Some(stray), rustix::process::WaitOptions::empty()).ok();
    }
    running
}

#[cfg(target_os = "linux")]
fn any_child() -> Option<rustix::process::Pid> {
    let us = std::process::id().to_string();
    std::fs::read_dir("/proc").ok()?.flatten().find_map(|entry| {
        // The fields are the id, the name in parentheses, the state and the parent's id.
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let parent = stat.rsplit_once(") ")?.1.split(' ').nth(1)?;
        rustix::process::Pid::from_raw(
            stat.split(' ').next().filter(|_| parent == us)?.parse().ok()?,
        )
    })
}
