//! The standard streams, whatever the parent has made of them.

use std::io::{self, Read, Write};

/// A stream that waits even if it has been made non-blocking, as Node makes its pipes.
pub struct Blocking<S>(pub S);

impl<S: Read + Stream> Read for Blocking<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(Direction::Read, |stream| stream.read(buffer))
    }
}

impl<S: Write + Stream> Write for Blocking<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Write, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(Direction::Write, Write::flush)
    }
}

enum Direction {
    Read,
    Write,
}

impl<S: Stream> Blocking<S> {
    fn retry<T>(
        &mut self,
        direction: Direction,
        mut act: impl FnMut(&mut S) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match act(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    system::wait(&self.0, &direction)
                }
                result => return result,
            }
        }
    }
}

use system::Stream;
pub use system::{is_closed, may_be_one};

/// Lets a pipe hold several batches, so that its two ends seldom wait for each other. Anything but a
/// pipe on Linux stays as it is, and so does one that is wide enough.
pub fn widen(_stream: &impl Stream) {
    #[cfg(target_os = "linux")]
    {
        // This is the most that the system allows by default.
        const LEN: usize = 1 << 20;
        if rustix::pipe::fcntl_getpipe_size(_stream).is_ok_and(|len| len < LEN) {
            rustix::pipe::fcntl_setpipe_size(_stream, LEN).ok();
        }
    }
}

#[cfg(unix)]
mod system {
    use super::Direction;
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    pub use std::os::fd::AsFd as Stream;

    /// A wait that fails, as after a signal, only means one more try.
    pub(super) fn wait(stream: &impl Stream, direction: &Direction) {
        let ready = match direction {
            Direction::Read => PollFlags::IN,
            Direction::Write => PollFlags::OUT,
        };
        poll(&mut [PollFd::new(stream, ready)], None).ok();
    }

    /// Whether two streams may lead to the same file, pipe or terminal.
    pub fn may_be_one(one: &impl Stream, other: &impl Stream) -> bool {
        let identity = |fd| rustix::fs::fstat(fd).ok().map(|it| (it.st_dev, it.st_ino));
        identity(one.as_fd()) == identity(other.as_fd())
    }

    /// Whether an output has lost its reader, found out without writing to it.
    pub fn is_closed(stream: &impl Stream) -> bool {
        let mut polled = [PollFd::new(stream, PollFlags::OUT)];
        poll(&mut polled, Some(&Timespec::default())).is_ok()
            && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
    }
}

/// There is no `poll` here, so a closed pipe shows at the next write.
#[cfg(not(unix))]
mod system {
    pub use std::any::Any as Stream;

    pub(super) fn wait(_: &impl Stream, _: &super::Direction) {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }

    pub fn may_be_one(_: &impl Stream, _: &impl Stream) -> bool {
        true
    }

    pub fn is_closed(_: &impl Stream) -> bool {
        false
    }
}
