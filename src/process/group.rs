//! A program together with whatever it starts, so that all of them can be ended.

use crate::scheduler::lock;
use std::io;
use std::process::{Child, Command};
use std::sync::Mutex;

/// The groups that are running, by the id of each one's leader.
static RUNNING: Mutex<Vec<(u32, Members)>> = Mutex::new(Vec::new());

/// Dropping it ends every process in it.
pub struct Group {
    pub leader: Child,
}

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut running = lock(&RUNNING);
        let (leader, members) = Members::spawn(command)?;
        running.push((leader.id(), members));
        Ok(Self { leader })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.leader.kill().ok();
        self.leader.wait().ok();
        lock(&RUNNING).retain(|&(leader, _)| leader != self.leader.id());
    }
}

/// The processes of a group, as the system knows them. Dropping this ends them.
#[cfg(unix)]
struct Members(rustix::process::Pid);

#[cfg(unix)]
impl Members {
    fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // Processes that leave the group then become our children when their parents end.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let leader = command.spawn()?;
        let group = rustix::process::Pid::from_child(&leader);
        Ok((leader, Self(group)))
    }
}

#[cfg(unix)]
impl Drop for Members {
    fn drop(&mut self) {
        use rustix::process::{Signal, WaitOptions, kill_process_group, waitpgid};
        while kill_process_group(self.0, Signal::KILL).is_ok()
            && waitpgid(self.0, WaitOptions::empty()).is_ok()
        {}
    }
}

/// The same on Windows: a job object, which ends its processes when it is closed.
#[cfg(windows)]
struct Members {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Members {
    fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let leader = command.spawn()?;
        // This fails for a program that has ended already, which is no harm.
        job.assign_process(leader.as_raw_handle() as isize).ok();
        Ok((leader, Self { _job: job }))
    }
}

/// Ends every process that a program has started. None can start while the result is held.
pub fn end_all_programs() -> impl Sized {
    let mut running = lock(&RUNNING);
    running.clear();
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
