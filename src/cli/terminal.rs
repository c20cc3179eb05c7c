//! Standard output, messages and the progress bar, kept from writing over each other.

use super::streams::{self, Blocking};
use console::{StyledObject, Term, style, truncate_str};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

enum Bar {
    None,
    Due(Instant),
    Shown(ProgressBar),
}

static HOLDS_NOTES: AtomicBool = AtomicBool::new(false);
static WORKS_FOR_OUTPUT: AtomicBool = AtomicBool::new(false);
static BAR: Mutex<Bar> = Mutex::new(Bar::None);
static SHOWS_PROGRESS: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());

fn bar() -> MutexGuard<'static, Bar> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows what is going on, and how much of it is done if that is known.
pub fn progress(doing: impl Display, part: Option<(u64, u64)>) {
    exit_if_unread();
    if !*SHOWS_PROGRESS {
        return;
    }
    let mut bar = bar();
    match &*bar {
        Bar::None => *bar = Bar::Due(Instant::now() + PATIENCE),
        Bar::Due(time) if Instant::now() < *time => {}
        Bar::Due(_) => {
            *bar = Bar::Shown(ProgressBar::no_length().with_finish(ProgressFinish::AndClear))
        }
        Bar::Shown(_) => {}
    }
    if let Bar::Shown(bar) = &*bar {
        let template =
            if part.is_some() { "{msg} {wide_bar} {percent:>3}%" } else { "{spinner} {wide_msg}" };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        let (done, total) = part.unwrap_or_default();
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        // The bar and the percentage keep some room.
        let room = usize::from(Term::stderr().size().1).saturating_sub(if part.is_some() {
            16
        } else {
            2
        });
        bar.set_message(truncate_str(&doing.to_string(), room.max(3), "...").into_owned());
    }
}

/// Says that standard output is all that the work is for. From here on, long work ends the program
/// as soon as nobody is left to read it.
pub fn end_with_output() {
    WORKS_FOR_OUTPUT.store(true, Relaxed);
}

fn exit_if_unread() {
    if WORKS_FOR_OUTPUT.load(Relaxed) && streams::is_closed(&io::stdout()) {
        clear_progress();
        std::process::exit(0);
    }
}

pub fn clear_progress() {
    drop(clear_shown_bar());
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _cleared = clear_shown_bar();
    Blocking(io::stderr()).write_all(format!("{line}\n").as_bytes()).ok();
}

/// Writes a line of a trace, which is output in all but name: a closed pipe ends the program.
pub fn trace(line: impl Display) {
    exit_if_unread();
    if Blocking(io::stderr())
        .write_all(format!("{line}\n").as_bytes())
        .is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        std::process::exit(0);
    }
}

pub fn note(message: impl Display) {
    aside(style("note:").cyan(), message);
}

pub fn warning(message: impl Display) {
    aside(style("warning:").yellow(), message);
}

pub fn error(message: impl Display) {
    say(format_args!("{} {message}", style("error:").for_stderr().red().bold()));
}

fn aside(label: StyledObject<&str>, message: impl Display) {
    if !HOLDS_NOTES.load(Relaxed) {
        say(format_args!("{} {message}", label.for_stderr().bold()));
    }
}

/// Silences notes and warnings for the rest of the run.
pub fn hold_notes() {
    HOLDS_NOTES.store(true, Relaxed);
}

/// No bar is drawn while the result is held.
fn clear_shown_bar() -> MutexGuard<'static, Bar> {
    let mut bar = bar();
    *bar = Bar::None;
    bar
}

/// Standard output, whose errors say what they are about.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        static SHARES_SCREEN: LazyLock<bool> =
            LazyLock::new(|| *SHOWS_PROGRESS && io::stdout().is_terminal());
        let _cleared = SHARES_SCREEN.then(clear_shown_bar);
        Blocking(io::stdout()).write(bytes).map_err(about_output)
    }

    fn flush(&mut self) -> io::Result<()> {
        Blocking(io::stdout()).flush().map_err(about_output)
    }
}

fn about_output(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// A word as a POSIX shell needs it, to be pasted into a command.
pub fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:,+".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
