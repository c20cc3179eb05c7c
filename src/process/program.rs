//! Runs someone's program as a judge does: from a file, to a file, under limits.

use super::group::Group;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant};

/// Standard error may hold this much before it counts as a flood.
const MOST_ERROR_BYTES: u64 = 256 << 20;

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
            let status = group.leader.try_wait()?;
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
