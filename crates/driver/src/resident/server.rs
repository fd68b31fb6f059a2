//! The resident process. It takes one job at a time, and ends when it is idle, too large or replaced.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, RawFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use nix::sys::stat::{Mode, umask};

use super::{PATIENCE, PULSE, Reply, Request};
use crate::disk::children;
use crate::stamp::Stamp;
use crate::{Compiler, Job, Outcome};

const IDLE_SECONDS: u64 = 1800;
const MOST_MEGABYTES: u64 = 4096;
/// It takes at most this share of the machine's memory.
const MEMORY_DIVISOR: u64 = 4;
const LOOK_AROUND: Duration = Duration::from_secs(1);

/// Serves the socket that is its standard input. It never returns but for an error.
pub fn serve() -> io::Result<()> {
    leave_caller();
    let listener = UnixListener::from(io::stdin().as_fd().try_clone_to_owned()?);
    let socket = listener.local_addr()?.as_pathname().ok_or(io::ErrorKind::InvalidInput)?.into();
    let (life, is_busy) = (Life::begin(socket)?, Arc::new(AtomicBool::new(false)));
    let (callers, mut compiler) = (accept(listener, is_busy.clone())?, Compiler::default());
    let mut last_job = Instant::now();
    loop {
        if let Ok(stream) = callers.recv_timeout(LOOK_AROUND) {
            let outcome = work(&stream, &mut compiler);
            env::set_current_dir("/")?;
            is_busy.store(false, Ordering::SeqCst);
            _ = outcome.and_then(|outcome| send(&stream, &Reply::Ended(outcome)));
            drop(stream);
            compiler.tidy();
            last_job = Instant::now();
        }
        if life.is_over(last_job) && !is_busy.swap(true, Ordering::SeqCst) {
            life.end();
        }
    }
}

/// Lets go of the terminal, and of every file that came with the process, such as make's pipes.
fn leave_caller() {
    _ = nix::unistd::setsid();
    let numbers =
        children(Path::new("/proc/self/fd")).filter_map(|it| it.file_name().to_str()?.parse().ok());
    let numbers: Vec<RawFd> = numbers.collect();
    numbers
        .into_iter()
        .filter(|&number| number > 2)
        .for_each(|number| _ = nix::unistd::close(number));
}

/// A caller that comes during another's job is turned away, and does its own.
fn accept(listener: UnixListener, is_busy: Arc<AtomicBool>) -> io::Result<Receiver<UnixStream>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let welcome = listener
            .incoming()
            .map_while(Result::ok)
            .filter(|_| !is_busy.swap(true, Ordering::SeqCst));
        welcome.for_each(|stream| _ = sender.send(stream));
        process::exit(0)
    })?;
    Ok(receiver)
}

fn work(stream: &UnixStream, compiler: &mut Compiler) -> io::Result<Outcome> {
    stream.set_read_timeout(Some(PATIENCE)).and(stream.set_write_timeout(Some(PATIENCE)))?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    let Request::<Job> { job, folder, mask } = serde_json::from_str(&line)?;
    // A caller that has tired of waiting has done the job itself.
    send(stream, &Reply::Progress(String::new()))?;
    env::set_current_dir(folder)?;
    umask(Mode::from_bits_truncate(mask));
    thread::scope(|scope| {
        let ((_running, end), progress) = (mpsc::channel::<()>(), &job.backend.progress);
        thread::Builder::new().spawn_scoped(scope, move || {
            while end.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout) {
                // Nobody wants the output any more, and only ending stops LLVM.
                send(stream, &Reply::Progress(progress.to_string()))
                    .unwrap_or_else(|_| process::exit(0));
            }
        })?;
        Ok(compiler.compile(&job))
    })
}

fn send(mut stream: &UnixStream, reply: &Reply) -> io::Result<()> {
    stream.write_all((serde_json::to_string(reply)? + "\n").as_bytes())
}

/// What the process may outlast.
struct Life {
    /// The socket and the compiler's file, as they were at the start.
    files: [(PathBuf, Option<Stamp>); 2],
    idle_limit: Duration,
    most_kilobytes: u64,
}

impl Life {
    fn begin(socket: PathBuf) -> io::Result<Life> {
        let setting = |name| env::var(name).ok()?.parse::<u64>().ok();
        let share =
            kilobytes("/proc/meminfo", "MemTotal:").map_or(u64::MAX, |all| all / MEMORY_DIVISOR);
        let most = setting("WAGER_RESIDENT_MEGABYTES").map(|it| it.saturating_mul(1024));
        Ok(Life {
            files: [socket, env::current_exe()?].map(|path| (path.clone(), Stamp::of(&path))),
            idle_limit: Duration::from_secs(
                setting("WAGER_RESIDENT_SECONDS").unwrap_or(IDLE_SECONDS),
            ),
            most_kilobytes: most.unwrap_or(share.min(MOST_MEGABYTES << 10)),
        })
    }

    fn is_over(&self, last_job: Instant) -> bool {
        last_job.elapsed() >= self.idle_limit
            || self.files.iter().any(|(path, stamp)| stamp.is_none() || Stamp::of(path) != *stamp)
            || kilobytes("/proc/self/status", "VmRSS:").is_some_and(|it| it > self.most_kilobytes)
    }

    /// The system frees memory far more quickly than the process would.
    fn end(&self) -> ! {
        let (socket, stamp) = &self.files[0];
        if Stamp::of(socket) == *stamp {
            _ = fs::remove_file(socket);
        }
        process::exit(0)
    }
}

fn kilobytes(file: &str, field: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse().ok()
}
